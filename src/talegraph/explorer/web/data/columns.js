// Reading the tables that explorer/columns.py writes.

/**
 * The rows of a table that was sent as columns.
 * @template Row
 * @param {Table<Row>} table
 * @returns {Row[]}
 */
export function rows(table) {
  const columns = Object.entries(table).map(([name, values]) => ({ name, values: decoded(values) }));
  return columns[0].values.map((_, index) => {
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
  if ("codes" in column) return numbers(column.codes).map((code) => column.values[code]);
  return /** @type {Value[]} */ (numbers(column));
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
