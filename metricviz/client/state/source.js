/**
 * Where a sample's values lie in its sources: each group of columns in the `data` of its own, a matrix as a column
 * of rows, and the numbers in the first one's first tag. The state of a sample that has no columns is one row of `data`.
 */
import { sameValue } from "../dom.js";
import { flatItems, nested } from "./matrix.js";

/** @param {SampleSpec} spec @param {string} key */
function homeOf({ groups, inData }, key) {
  return inData.includes(key) ? 0 : groups.findIndex((group) => group.includes(key));
}

/** The sources' own arrays, unchecked. @param {Untyped[]} sources @param {SampleSpec} spec @returns {Record<string, Untyped>} */
export function readSources(sources, spec) {
  /** @param {Untyped} holder @param {string} key */
  const from = (holder, key) => (holder instanceof Map ? holder.get(key) : holder?.[key]);
  const entries = Object.keys(spec.limits).map((key) => {
    const source = sources[homeOf(spec, key)];
    if (!source) return [key, from(sources[0].tags[0], key)];
    const column = from(source.data, key);
    return [key, spec.oneRow && column?.length === 1 ? column[0] : column];
  });
  return Object.fromEntries(entries);
}

/** Whether what a source holds is this value. @param {Untyped} found @param {Untyped} value */
export function holdsValue(found, value) {
  return value.data ? sameValue(flatItems(found, value.shape[1]), value.data) : sameValue(found, value);
}

/**
 * Columns that someone else has added stay, cut or padded to the new length.
 * @param {Untyped[]} sources @param {SampleSpec} spec @param {Untyped} values @param {Values | null} held by them now, if known
 */
export function writeSources(sources, spec, values, held) {
  const found = readSources(sources, spec);
  const numbers = Object.entries(values).filter(([key]) => homeOf(spec, key) < 0);
  /** @param {Untyped} x */
  const copyOf = (x) => (x.data ? nested(x) : new Float64Array(spec.oneRow ? [x] : x));
  // The first goes last, since its callback brings the page up to date.
  for (const [index, source] of [...sources.entries()].reverse()) {
    const keys = spec.groups[index] ?? spec.inData;
    const changed = keys.filter((key) => values[key] !== held?.[key] && !holdsValue(found[key], values[key]));
    const copies = changed.map((key) => [key, copyOf(values[key])]);
    const length = copies[0]?.[1].length;
    const kept = Object.entries(changed.length ? source.data : {}).map(([key, column]) => {
      return [key, column.length === length ? column : Array.from({ length }, (_, i) => column[i] ?? Number.NaN)];
    });
    const data = changed.length ? { data: Object.fromEntries([...kept, ...copies]) } : {};
    const tags = index ? {} : { tags: [Object.fromEntries(numbers), ...source.tags.slice(1)] };
    if (!index || changed.length) source.setv({ ...data, ...tags }, { check_eq: false });
  }
}
