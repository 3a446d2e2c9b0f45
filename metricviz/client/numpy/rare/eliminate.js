/**
 * Gaussian elimination with partial pivoting: the x of ax = b, or without b the determinant.
 * @param {Grid} a @param {Grid | null} b @returns {Value}
 */
export function eliminate({ shape: [n, width], data }, b) {
  const [height, extra] = b?.shape ?? [n, 0];
  if (width !== n || height !== n) throw new RangeError("the shapes do not match");
  const rows = Array.from({ length: n }, (_, i) => [
    ...data.subarray(i * n, (i + 1) * n),
    ...(b?.data.subarray(i * extra, (i + 1) * extra) ?? []),
  ]);
  let determinant = 1;
  for (let k = 0; k < n; k++) {
    let pivot = k;
    for (let i = k + 1; i < n; i++) if (Math.abs(rows[i][k]) > Math.abs(rows[pivot][k])) pivot = i;
    [rows[k], rows[pivot]] = [rows[pivot], rows[k]];
    if (rows[k][k] === 0 && b) throw new RangeError("the matrix is singular");
    if (rows[k][k] === 0) return 0;
    determinant *= pivot === k ? rows[k][k] : -rows[k][k];
    for (const row of rows.slice(k + 1)) {
      const factor = row[k] / rows[k][k];
      for (let j = k; j < n + extra; j++) row[j] -= factor * rows[k][j];
    }
  }
  for (let k = n - 1; k >= 0; k--) {
    for (let j = n; j < n + extra; j++) {
      for (let i = k + 1; i < n; i++) rows[k][j] -= rows[k][i] * rows[i][j];
      rows[k][j] /= rows[k][k];
    }
  }
  return b ? { shape: b.shape, data: new Float64Array(rows.flatMap((row) => row.slice(n))) } : determinant;
}
