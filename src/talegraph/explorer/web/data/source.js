// Where the data comes from: blocks of JSON inside the page, or the server that sent it.

import { rows } from "./columns.js";

/** @param {string} id */
function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @type {Overview | null} */
const enclosed = embedded("overview");

export const served = enclosed === null;

/**
 * The address of one of the server's resources.
 * @param {string} path
 * @param {Record<string, string | string[] | undefined>} [parameters]
 */
export function resource(path, parameters = {}) {
  const given = Object.entries(parameters).flatMap(([name, values]) =>
    [values || []].flat().map((value) => [name, value]),
  );
  return `api/${path}?${new URLSearchParams(given)}`;
}

/**
 * @param {string} path
 * @param {Parameters<typeof resource>[1]} [parameters]
 * @param {RequestInit} [options]
 */
export async function request(path, parameters, options) {
  const response = await fetch(resource(path, parameters), options).catch(() => {
    throw new Error("The server has stopped. Start it again with talegraph view.");
  });
  const reply = await response.json();
  if (!response.ok) throw Object.assign(new Error(reply.error), reply);
  return reply;
}

/** @returns {Promise<Library>} */
export async function loadLibrary() {
  /** @type {Overview} */
  const overview = enclosed ?? (await request("explorer/overview"));
  return { ...overview, documents: rows(overview.documents) };
}

/**
 * @param {Library} library
 * @param {string | undefined} id of a document; without one, the series if there is one
 * @returns {Promise<BookData | null>}
 */
export async function loadBook(library, id) {
  if (id === undefined && !library.series.length) return null;
  if (id === undefined) return served ? request("explorer/series") : embedded("series");
  const index = library.documents.findIndex((entry) => entry.id === id);
  const data = served ? await request("explorer/document", { document: id }) : embedded(`document-${index}`);
  if (!data) throw new Error(`This page does not hold “${id}”.`);
  return data;
}
