/**
 * The singular value decomposition, by Jacobi's rotations of pairs of columns: US, with V below it.
 * @param {Grid} a @returns {Grid}
 */
export function orthogonalise({ shape: [m, n], data: a }) {
  if (!a.every(Number.isFinite)) throw new RangeError("the matrix is not finite");
  const data = new Float64Array((m + n) * n);
  data.set(a);
  for (let j = 0; j < n; j++) data[(m + j) * n + j] = 1;
  /** @param {number} p @param {number} q */
  const dot = (p, q) => {
    let total = 0;
    for (let at = 0; at < m * n; at += n) total += data[at + p] * data[at + q];
    return total;
  };
  for (let sweep = 0, turned = true; turned && sweep < 40; sweep++) {
    turned = false;
    for (let p = 0; p < n; p++) {
      for (let q = p + 1; q < n; q++) {
        const [pp, pq, qq] = [dot(p, p), dot(p, q), dot(q, q)];
        if (Math.abs(pq) <= 1e-15 * Math.sqrt(pp * qq)) continue;
        turned = true;
        const angle = Math.atan((2 * pq) / (qq - pp)) / 2;
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        for (let at = 0; at < data.length; at += n) {
          const first = data[at + p];
          data[at + p] = cos * first - sin * data[at + q];
          data[at + q] = sin * first + cos * data[at + q];
        }
      }
    }
  }
  return { shape: [m + n, n], data };
}
