/**
 * Where a sample's values lie in its source: the columns in `data`, and the numbers in the first of its `tags`.
 * The state of a sample that has no columns is one row of `data`.
 */
import { sameValue } from "../dom.js";

/** The source's own arrays, unchecked. @param {Untyped} source @param {SampleSpec} spec @returns {Record<string, Untyped>} */
export function readSource({ data, tags }, { limits, inData, oneRow }) {
  /** @param {Untyped} holder @param {string} key */
  const from = (holder, key) => (holder instanceof Map ? holder.get(key) : holder?.[key]);
  const entries = Object.keys(limits).map((key) => {
    if (!inData.includes(key)) return [key, from(tags[0], key)];
    const column = from(data, key);
    return [key, oneRow && column?.length === 1 ? column[0] : column];
  });
  return Object.fromEntries(entries);
}

/** Columns that someone else has added stay, cut or padded to the new length. @param {Untyped} source @param {SampleSpec} spec @param {Values} values */
export function writeSource(source, spec, values) {
  const found = readSource(source, spec);
  const changed = spec.inData.filter((key) => !sameValue(found[key], values[key]));
  const copies = changed.map((key) => [key, new Float64Array(spec.oneRow ? [+values[key]] : Object(values[key]))]);
  const numbers = Object.entries(values).filter(([key]) => !spec.inData.includes(key));
  const length = Object(values[spec.inData[0]]).length ?? 1;
  const kept = Object.entries(source.data).map(([key, column]) => {
    return [key, column.length === length ? column : Array.from({ length }, (_, i) => column[i] ?? Number.NaN)];
  });
  const data = changed.length ? { data: Object.fromEntries([...kept, ...copies]) } : {};
  source.setv({ ...data, tags: [Object.fromEntries(numbers), ...source.tags.slice(1)] }, { check_eq: false });
}
