/** Arrays as generated code sees them: a number, a Float64Array, or a grid of rows and columns. */

/** @param {Value} x @returns {Vector} */
export function ravel(x) {
  if (typeof x === "number") return Float64Array.of(x);
  return "data" in x ? x.data : x;
}

/** @param {Value} x @returns {x is Grid} */
export function isGrid(x) {
  return typeof x !== "number" && "data" in x;
}

/** @param {number[]} sizes */
function commonSize(sizes) {
  const size = sizes.find((each) => each !== 1) ?? 1;
  if (sizes.some((each) => each !== 1 && each !== size)) throw new RangeError("the shapes do not match");
  return size;
}

/**
 * Apply a function to each element of up to three arrays, broadcast as numpy does.
 * @param {(a: number, b: number, c: number) => number} f @param {Value[]} args @returns {Value}
 */
export function map(f, ...args) {
  const widths = args.map((x) => (isGrid(x) ? x.columns : typeof x === "number" ? 1 : x.length));
  const heights = args.map((x) => (isGrid(x) ? x.rows : 1));
  const [columns, rows] = [commonSize(widths), commonSize(heights)];
  const [a, b = a, c = a] = args.map(ravel);
  const [da, db = 0, dc = 0] = widths.map((width) => +(width > 1));
  const [ra, rb = 0, rc = 0] = heights.map((height, i) => (height > 1 ? widths[i] : 0));
  const data = new Float64Array(rows * columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let i = 0; i < columns; i++) {
      data[at++] = f(a[row * ra + i * da], b[row * rb + i * db], c[row * rc + i * dc]);
    }
  }
  if (args.some(isGrid)) return { rows, columns, data };
  return args.every((x) => typeof x === "number") ? data[0] : data;
}

/** @param {Value} x @param {Value[]} others */
export function broadcast(x, ...others) {
  const fits = (/** @type {Value} */ other) =>
    typeof other === "number" ||
    (x instanceof Float64Array && other instanceof Float64Array && [1, x.length].includes(other.length));
  return others.reduce((result, other) => (fits(other) ? result : map((a) => a, result, other)), x);
}

/** Reduce a grid along one axis. @param {(x: Vector) => number} f @param {Grid} grid @param {number} axis */
export function along(f, { rows, columns, data }, axis) {
  const row = (/** @type {number} */ i) => data.subarray(i * columns, (i + 1) * columns);
  const column = (/** @type {number} */ j) => new Float64Array(rows).map((_, i) => data[i * columns + j]);
  return new Float64Array(axis ? rows : columns).map((_, i) => f(axis ? row(i) : column(i)));
}
