/** An SVG's shapes, as an image. An image has no style sheets, so each shape takes its style with it. */

const PAINT = `display opacity overflow color fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray
  stroke-linejoin vector-effect`.split(/\s+/);
const OVERHANG = 8; // pixels, for a line on the edge

/** @param {Element} source */
function styledCopy(source) {
  const copy = /** @type {SVGElement} */ (source.cloneNode());
  const style = getComputedStyle(source);
  for (const name of PAINT) {
    copy.style.setProperty(name, style.getPropertyValue(name).replace(/url\("?[^#]*(#[\w-]+)"?\)/, "url($1)"));
  }
  for (const child of source.children) if (child.localName !== "text") copy.append(styledCopy(child));
  return copy;
}

/** @param {SVGSVGElement} svg @returns {import("./painter.js").Stroke} */
export function svgShapes(svg) {
  const { x, y, width, height } = svg.getBoundingClientRect();
  const shapes = styledCopy(svg);
  for (const [name, length] of Object.entries({ x: OVERHANG, y: OVERHANG, width, height })) {
    shapes.setAttribute(name, `${length}`);
  }
  shapes.style.opacity = "1"; // the painter has counted it
  const hatches = svg.querySelector(".mv-hatch") && document.querySelector(".mv-services defs");
  const parts = [...(hatches ? [styledCopy(hatches)] : []), shapes];
  const inner = parts.map((each) => new XMLSerializer().serializeToString(each)).join("");
  const [wide, tall] = [width, height].map((length) => Math.ceil(length + 2 * OVERHANG));
  // The image has the size that it has in the page, so strokes that do not scale keep their width.
  const markup = `<svg xmlns="http://www.w3.org/2000/svg" width="${wide}" height="${tall}">${inner}</svg>`;
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  return async (context) => {
    await image.decode();
    context.drawImage(image, x - OVERHANG, y - OVERHANG, wide, tall);
  };
}
