/** Arrays as generated code sees them: a number, a Float64Array, or flat data with a shape. */

/** @param {Value} x @returns {Vector} */
export function ravel(x) {
  if (typeof x === "number") return Float64Array.of(x);
  return x instanceof Float64Array ? x : x.data;
}

/** @param {Value} x @returns {number[]} */
export function shapeOf(x) {
  if (typeof x === "number") return [];
  return x instanceof Float64Array ? [x.length] : x.shape;
}

/** @param {number[]} shape */
export function sizeOf(shape) {
  return shape.reduce((size, length) => size * length, 1);
}

/** @param {Value} x @param {number[]} shape @returns {Value} */
export function reshape(x, ...shape) {
  const data = ravel(x);
  if (data.length !== sizeOf(shape)) throw new RangeError("the shape does not fit the array");
  return shape.length > 1 ? { shape, data } : shape.length ? data : data[0];
}

/** The length that these broadcast to. @param {number[]} lengths */
export function common(...lengths) {
  const length = lengths.find((each) => each !== 1) ?? 1;
  if (lengths.some((each) => each !== 1 && each !== length)) throw new RangeError("the shapes do not match");
  return length;
}

/** @param {Value} x @param {number[]} shape */
export function broadcast(x, ...shape) {
  let data = ravel(x);
  const own = shapeOf(x);
  if (data.length === 1) return reshape(new Float64Array(sizeOf(shape)).fill(data[0]), ...shape);
  for (let axis = -1, block = 1; axis >= -shape.length; axis--) {
    const [from, to] = [own.at(axis) ?? 1, shape.at(axis) ?? 1];
    if (common(from, to) !== to) throw new RangeError("the shapes do not match");
    const [source, stride] = [data, block * to];
    if (from !== to) {
      data = new Float64Array(source.length * to);
      for (let at = 0, i = 0; i < data.length; at += block) {
        for (let copy = 0; copy < to; copy++) for (let j = 0; j < block; j++) data[i++] = source[at + j];
      }
    }
    block = stride;
  }
  return reshape(data, ...shape);
}

/**
 * Makes a loop over elements into a function of arrays, which it broadcasts as numpy does.
 * @param {(out: Vector, ...arraysAndStrides: Untyped[]) => void} loop @returns {(...args: Value[]) => Value}
 */
export function each(loop) {
  return (...args) => {
    const shapes = args.map(shapeOf);
    const shape = [];
    for (let axis = -Math.max(...shapes.map((own) => own.length)); axis < 0; axis++) {
      shape.push(common(...shapes.map((own) => own.at(axis) ?? 1)));
    }
    const out = new Float64Array(sizeOf(shape));
    const operands = [];
    for (const x of args) {
      const data = ravel(x);
      operands.push(data.length === 1 || data.length === out.length ? data : ravel(broadcast(x, ...shape)));
      operands.push(+(data.length !== 1));
    }
    loop(out, ...operands);
    return reshape(out, ...shape);
  };
}
