/** The matrix product. @param {Grid} a @param {Grid} b @returns {Grid} */
export function product({ shape: [rows, inner], data: a }, { shape: [height, columns], data: b }) {
  if (inner !== height) throw new RangeError("the shapes do not match");
  const data = new Float64Array(rows * columns);
  for (let i = 0; i < rows; i++) {
    for (let k = 0; k < inner; k++) {
      for (let j = 0; j < columns; j++) data[i * columns + j] += a[i * inner + k] * b[k * columns + j];
    }
  }
  return { shape: [rows, columns], data };
}
