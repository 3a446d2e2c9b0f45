/** Numbers as text, and text as numbers. `show` agrees with `metricviz.show`, and a test holds it to that. */

/** @param {number} size @param {number} decimals */
function fixed(size, decimals) {
  return size.toFixed(decimals).replace(/^\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** @param {number} size @param {string} style @returns {string} */
function digits(size, style) {
  const scientific = () => size.toExponential(2).replace("e+", "e");
  if (size === Number.POSITIVE_INFINITY) return "∞";
  if (size >= 1e12) return scientific();
  if (style.endsWith("%")) return `${fixed(100 * size, +style[0])}%`;
  if (style.length === 1) return fixed(size, +style);
  if (size > 1e-14 && size < 1e-4) return scientific();
  if (style === "short") {
    if (size >= 1e9) return `${digits(size / 1e9, style)}B`;
    if (size >= 1e6) return `${digits(size / 1e6, style)}M`;
    return size >= 1e4 ? `${digits(size / 1e3, style)}k` : fixed(size, 4).replace(/\.?0+$/, "");
  }
  if (size >= 1e-4 && size < 1e-3) return fixed(size, 4);
  return fixed(size, 3 - +(size >= 10) - +(size >= 100) - +(size >= 1000));
}

/** @param {number} value @param {string} style */
export function show(value, style) {
  if (Number.isNaN(value)) return "undefined";
  const text = digits(Math.abs(value), style);
  return value < 0 && /[1-9∞]/.test(text) ? `−${text}` : text;
}

/** NaN unless it is a plain number. Commas and spaces may only group thousands. @param {string} text */
export function readNumber(text) {
  const plain = text.normalize("NFKC").trim().replace("−", "-");
  const valid = /^[-+]?(\d+|[1-9]\d{0,2}([,'\s]\d{3})+)?(\.\d*)?$/.test(plain) && /\d/.test(plain);
  return valid ? Number(plain.replace(/[,'\s]/g, "")) + 0 : Number.NaN;
}
