// Reading the tables that explorer/columns.py writes.

import { bisect } from "../lists.js";

/**
 * The rows of a table that was sent as columns.
 * @template Row
 * @param {Table<Row>} table
 * @param {number} [end] to keep only those that start before this, from a table in text order
 * @returns {Row[]}
 */
export function rows(table, end) {
  const columns = Object.entries(table).map(([name, values]) => ({ name, values: decoded(values) }));
  const starts = columns.find(({ name }) => name === "start")?.values ?? [];
  const size = end === undefined ? columns[0].values.length : bisect(starts, end - 1, Number);
  return Array.from({ length: size }, (_, index) => {
    /** @type {any} */
    const row = {};
    for (const { name, values } of columns) row[name] = values[index];
    return row;
  });
}

/**
 * @template Value
 * @param {Column<Value>} column
 * @returns {Value[]}
 */
export function decoded(column) {
  if (Array.isArray(column)) return column;
  if ("sizes" in column) return /** @type {Value[]} */ (dealt(decoded(column.items), numbers(column.sizes)));
  if ("codes" in column) return numbers(column.codes).map((code) => column.values[code]);
  return /** @type {Value[]} */ (numbers(column));
}

/**
 * Items cut into runs of these sizes.
 * @template Item
 * @param {Item[]} items
 * @param {number[]} sizes
 */
export function dealt(items, sizes) {
  let next = 0;
  return sizes.map((size) => {
    next += size;
    return items.slice(next - size, next);
  });
}

/** @param {Numbers} column */
function numbers({ bytes, base64 }) {
  const binary = atob(base64);
  /** @type {number[]} */
  const values = new Array(binary.length / bytes).fill(0);
  for (let at = 0; at < binary.length; at++)
    values[Math.floor(at / bytes)] += binary.charCodeAt(at) << (8 * (at % bytes));
  return values;
}
