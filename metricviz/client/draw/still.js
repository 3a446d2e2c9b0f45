/** Redraws the SVG that `render/still.py` first wrote, for pictures off screen, in print and under a light. */
import { setAttributes } from "../dom.js";
import { polygons } from "../numpy/arrays.js";
import { show } from "../numpy/format.js";

const PATH_BOX = 400;
const TOP = 15;

/** Percent of the plot's width. @param {PlotScene} scene @param {number} value */
export function across({ x }, value) {
  return (100 * (value - x.start)) / (x.end - x.start);
}

/** Percent of the plot's height. @param {PlotScene} scene @param {number} value */
export function down({ y }, value) {
  return (100 * (y.end - value)) / (y.end - y.start);
}

/** @param {number} value */
export function percent(value) {
  return `${+value.toFixed(2)}%`;
}

/** @param {PlotScene} scene @param {Columns} data @param {boolean} closed */
function pathsOf(scene, data, closed) {
  const scaled = (/** @type {number} */ share) => +((share * PATH_BOX) / 100).toFixed(1);
  const runs = polygons(data.x, data.y);
  const paths = runs.x.map((x, run) => {
    const y = runs.y[run];
    const steps = Array.from(x, (_, i) => `${scaled(across(scene, x[i]))},${scaled(down(scene, y[i]))}`);
    return `<path d="M${steps.join("L")}${closed ? "Z" : ""}"/>`;
  });
  return `<svg viewBox="0 0 ${PATH_BOX} ${PATH_BOX}" preserveAspectRatio="none">${paths.join("")}</svg>`;
}

/** @param {MarkSpec} mark @param {number[]} point @returns {Record<string, string | number>} */
function attributesOf({ shape, size }, [x, y, x2, y2]) {
  const p = percent;
  if (shape === "dots") return { cx: p(x), cy: p(y), r: size / 2 };
  if (shape === "segments") return { x1: p(x), y1: p(y), x2: p(x2), y2: p(y2) };
  return { x: p(Math.min(x, x2)), y: p(Math.min(y, y2)), width: p(Math.abs(x2 - x)), height: p(Math.abs(y2 - y)) };
}

/**
 * Moves the shapes that the group already has, which costs less than making new ones.
 * @param {Element} group @param {PlotScene} scene @param {MarkSpec} mark @param {Columns} data
 * @param {(i: number) => boolean} keep
 */
export function drawMark(group, scene, mark, data, keep = () => true) {
  if (mark.shape === "curve" || mark.shape === "area") {
    group.innerHTML = pathsOf(scene, data, mark.shape === "area");
    return;
  }
  const tag = mark.shape === "dots" ? "circle" : mark.shape === "segments" ? "line" : "rect";
  const spare = [...group.children].reverse();
  for (let i = 0; i < data.x.length; i++) {
    if (!keep(i)) continue;
    const far = data.x2 ? [across(scene, data.x2[i]), down(scene, data.y2[i])] : [];
    const point = [across(scene, data.x[i]), down(scene, data.y[i]), ...far];
    if (!point.every(Number.isFinite)) continue;
    const shape = spare.pop() ?? group.appendChild(document.createElementNS(group.namespaceURI, tag));
    setAttributes(shape, attributesOf(mark, point));
  }
  for (const shape of spare) shape.remove();
}

/** @param {string} words @param {number} y */
function upright(words, y) {
  const [at, anchor] = y < TOP ? [2, "end"] : [y, "middle"];
  return `<svg y="${percent(at)}"><text class="mv-upright" dy="-6" text-anchor="${anchor}">${words}</text></svg>`;
}

/** @param {PlotScene} scene */
export function axesSvg(scene) {
  /** @param {AxisScene} axis @param {(tick: number, words: string, length: number) => string[]} draw */
  const ticks = (axis, draw) =>
    Array.from(axis.ticks, (tick, i) => {
      const words = axis.names?.[i] ?? show(tick, axis.style);
      const [line, text] = draw(tick, words.replaceAll("&", "&amp;").replaceAll("<", "&lt;"), words.length);
      return axis.names ? text : line + text;
    }).join("");
  const bottom = ticks(scene.x, (tick, words) => {
    const x = percent(across(scene, tick));
    return [
      `<line x1="${x}" x2="${x}" y1="0" y2="100%"/>`,
      `<text x="${x}" y="100%" dy="1em" text-anchor="middle">${words}</text>`,
    ];
  });
  const left = ticks(scene.y, (tick, words, length) => {
    const y = percent(down(scene, tick));
    return [
      `<line x1="0" x2="100%" y1="${y}" y2="${y}"/>`,
      scene.y.names && length > 3
        ? upright(words, down(scene, tick))
        : `<text y="${y}" dx="-4" dy=".35em" text-anchor="end">${words}</text>`,
    ];
  });
  return bottom + left;
}
