/** For `metricviz.testing`, not for pages: runs one generated function on many samples. */
import { np } from "./arrays.js";

/** @param {Untyped} tree @returns {unknown} */
function withPlainArrays(tree) {
  if (tree === null || typeof tree !== "object") return tree;
  if ("length" in tree) return Array.from(tree, withPlainArrays);
  if ("columns" in tree) {
    return Array.from({ length: tree.rows }, (_, i) => [
      ...tree.data.subarray(i * tree.columns, (i + 1) * tree.columns),
    ]);
  }
  return Object.fromEntries(Object.entries(tree).map(([key, each]) => [key, withPlainArrays(each)]));
}

/** Null stands where numpy would raise. @param {string} code @param {Record<string, number | number[]>[]} cases */
function runCases(code, cases) {
  const formula = new Function("np", `return ${code}`)(np);
  return cases.map((values) => {
    const entries = Object.entries(values).map(([key, x]) => [key, typeof x === "number" ? x : new Float64Array(x)]);
    try {
      return withPlainArrays(formula(Object.fromEntries(entries)));
    } catch (error) {
      if (error instanceof RangeError) return null;
      throw error;
    }
  });
}

Object.assign(window, { runCases });
