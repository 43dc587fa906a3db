// The lab as a link. docs/sharing.md describes the formats, and webapp/state/links.py reads them.

import { strFromU8, strToU8, zlibSync } from "fflate";
import { element } from "../dom.js";
import { state, store } from "./lab.js";
import { changed, pairs, without } from "./params.js";
import { getBeta } from "./ticks.js";

const LONGEST_QUERY = 3000;
const LONGEST_LINK = 60_000;
/** A table of numbers that is longer than this would not pack into the longest link. */
const MOST_PACKED = 600_000;
/** The fragment of an address whose table is too large for a link. */
export const HELD = "held";

/**
 * All that another page needs to show this lab. Defaults may change between releases, so the
 * reading, the model and the starting β are spelled out.
 */
export function wholeState(changes = {}) {
  const { scopes, explicit, version } = state.payload;
  const typing = store.waiting().some(({ name }) => name === "type");
  let { params } = state;
  if (store.isCurrent()) {
    const beta = params.beta ?? (params.reveal?.[0] === "1" ? null : getBeta().join());
    const implicit = without(params, [...scopes.reading, ...scopes.columns, ...scopes.fitting]);
    params = changed(implicit, { ...explicit, beta });
  }
  const data = typing ? store.boxText() : state.text;
  return changed(params, { v: version, grid: null, data, ...changes });
}

/** The table comes last and its size before it, so that a link that is cut short can be told. */
function queryOf({ data, ...rest }) {
  const table = data && { size: new Blob(data).size, data };
  return new URLSearchParams(pairs(changed(rest, table ?? {}))).toString();
}

function pack(query) {
  const bytes = zlibSync(strToU8(query));
  const base64 = btoa(strFromU8(bytes, true));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${state.payload.version}.${text}`;
}

/** A lesson makes several links at once that hold the same table. */
let latest = {};
function packOnce(query) {
  if (latest.query !== query) latest = { query, packed: pack(query) };
  return latest.packed;
}

/**
 * The link to `page` with these parameters, or null if they are too large for one. A query of over
 * `longest` characters is packed into the fragment, except for the parameters of `outer`.
 */
export function linkTo(page, params, { longest = LONGEST_QUERY, outer } = {}) {
  if (params.data?.[0].length > MOST_PACKED) return null;
  const base = new URL(element("app").dataset.root + page, location.href).href;
  const query = queryOf({ ...outer, ...params });
  if (query.length <= longest) return `${base}?${query.replaceAll("%2C", ",")}`;
  if (query.length > MOST_PACKED) return null;
  const link = `${base}?${queryOf(outer ?? { lang: params.lang })}#${packOnce(queryOf(params))}`;
  return link.length <= LONGEST_LINK ? link : null;
}
