// Numbers and names as a reader expects them.

export const number = new Intl.NumberFormat("en").format;

/**
 * @param {number} value
 * @param {string} noun
 */
export function count(value, noun, plural = `${noun}s`) {
  return `${number(value)} ${value === 1 ? noun : plural}`;
}

/**
 * "3 of 8 arrows", or "8 arrows" when none is left out.
 * @param {number} shown
 * @param {number} total
 * @param {string} noun
 */
export function portion(shown, total, noun) {
  return `${shown < total ? `${number(shown)} of ` : ""}${count(total, noun)}`;
}

/** @param {number} fraction */
export function percent(fraction) {
  return fraction > 0 && fraction < 0.005 ? "<1%" : `${Math.round(100 * fraction)}%`;
}

/**
 * @param {string} text
 * @param {number} width
 */
export function shortened(text, width) {
  const letters = [...text];
  if (letters.length <= width) return text;
  const kept = letters.slice(0, width - 1).join("");
  return `${kept.trimEnd()}…`;
}

const NUMBERING =
  /^(?:(?:chapter|book|part|volume|letter|act|scene)?[\s,:.]*\b(?:[IVXLC]+|\d+)\b(?=[,:.]|\s*$|\s+[-–—·]))+/i;

/**
 * The part of a chapter's title that only numbers it, if there is one. The rest is long, and can tell what happens.
 * @param {string} title
 */
export function numbering(title) {
  const found = NUMBERING.exec(title)?.[0];
  return found?.replace(/\b(?![IVXLC]+\b)([A-Z])([A-Z]+)/g, (_, first, rest) => first + rest.toLowerCase());
}

/** @param {string[]} names */
export function joined(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/**
 * The first few of a list, and how many are left out.
 * @param {string[]} names
 */
export function listed(names, most = 6) {
  const rest = names.length - most;
  return rest > 1 ? `${names.slice(0, most).join(", ")} and ${rest} more` : names.join(", ");
}

/** @type {Record<string, string>} WordNet's supersenses of verbs */
const KINDS = {
  body: "bodily acts",
  change: "changing",
  cognition: "thinking",
  communication: "speaking",
  competition: "fighting",
  consumption: "eating and using",
  contact: "touching",
  creation: "making",
  emotion: "feeling",
  motion: "moving",
  perception: "seeing and hearing",
  possession: "giving and having",
  social: "social dealings",
  stative: "being",
};

/** @param {string} supersense */
export function kindOfAction(supersense) {
  return KINDS[supersense] ?? supersense;
}

/** @type {Record<string, string>} */
const STATUSES = { negated: "denied", hypothetical: "only imagined", asked: "only asked" };

/**
 * Why an event is not a fact, or "" if it is one.
 * @param {string | undefined} status
 */
export function unreality(status = "asserted") {
  return status === "asserted" ? "" : (STATUSES[status] ?? status);
}

/**
 * A folder's name as words.
 * @param {string} name
 */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/**
 * Lower case with plain apostrophes, as people type.
 * @param {string} text
 */
export function typed(text) {
  return text.toLowerCase().replaceAll("’", "'");
}

/**
 * A name for searching, without accents or full stops either.
 * @param {string} text
 */
export function folded(text) {
  return typed(text)
    .normalize("NFKD")
    .replace(/[\p{M}.]/gu, "")
    .trim();
}
