// What the browser keeps for the page between visits.

/** A notebook's frame, or a browser that keeps nothing, refuses even to say whether it has any. */
export function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
