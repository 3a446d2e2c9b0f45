/** Runs one generated graph on many samples in turn, as a page would. */
import { Evaluator, graphOf } from "../client/numpy/graph.js";
import { packed } from "../client/state/matrix.js";

/** @param {Untyped} tree @returns {unknown} */
function withPlainArrays(tree) {
  if (tree === null || typeof tree !== "object") return tree;
  if ("length" in tree) return Array.from(tree, withPlainArrays);
  if (tree.shape && tree.data instanceof Float64Array) {
    const [rows, ...rest] = tree.shape;
    const size = tree.data.length / rows;
    return Array.from({ length: rows }, (_, i) => {
      const data = tree.data.subarray(i * size, (i + 1) * size);
      return withPlainArrays(rest.length > 1 ? { shape: rest, data } : data);
    });
  }
  return Object.fromEntries(Object.entries(tree).map(([key, each]) => [key, withPlainArrays(each)]));
}

/** @param {Untyped} x a number, a column, or the rows of a matrix */
function typedInput(x) {
  return typeof x === "number" ? x : packed(x.flat(), x[0]?.length);
}

/** Null stands where numpy would raise. @param {string} code @param {Record<string, number | number[]>[]} cases */
function runCases(code, cases) {
  const [{ result }, evaluator] = [graphOf(new Function(`return ${code}`)()), new Evaluator()];
  return cases.map((values) => {
    const entries = Object.entries(values).map(([key, x]) => [key, typedInput(x)]);
    return withPlainArrays(evaluator.run(result, Object.fromEntries(entries)));
  });
}

Object.assign(window, { runCases, Evaluator, graphOf });
