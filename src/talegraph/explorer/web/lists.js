// Small operations on arrays.

/**
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} key
 * @returns {[Key, Item[]][]} the groups, largest first
 */
export function groups(items, key) {
  return [...Map.groupBy(items, key)].sort((a, b) => b[1].length - a[1].length);
}

/**
 * The first few items that have each key, in their order, with their places among those.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} key
 * @param {number} most
 * @returns {[Item, number][]}
 */
export function firstOfEach(items, key, most) {
  const taken = new Map();
  return items.flatMap((item) => {
    const place = taken.get(key(item)) ?? 0;
    taken.set(key(item), place + 1);
    return place < most ? [/** @type {[Item, number]} */ ([item, place])] : [];
  });
}

/**
 * How many items of a sorted list have a key of at most `value`.
 * @template Item
 * @param {Item[]} items
 * @param {number} value
 * @param {(item: Item) => number} key
 */
export function bisect(items, value, key) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The items that start inside a span, from a list in text order.
 * @template {Span} Item
 * @param {Item[]} items
 * @param {Span} span
 */
export function within(items, span) {
  /** @param {number} position */
  const before = (position) => bisect(items, position - 1, (item) => item.start);
  return items.slice(before(span.start), before(span.end));
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} value
 */
export function sum(items, value) {
  return items.reduce((total, item) => total + value(item), 0);
}

/** @param {number[]} values */
export function largest(values) {
  return values.reduce((a, b) => Math.max(a, b), 0);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
