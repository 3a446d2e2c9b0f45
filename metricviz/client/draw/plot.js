/** One plot: a still picture, Bokeh's canvas over it while it is near the screen, and handles over both. */

import { all, dataOf, one, setAttributes, setText } from "../dom.js";
import { Canvas } from "./bokeh.js";
import { Handles } from "./handles.js";
import { across, axesSvg, down, drawMark, percent } from "./still.js";

/** @param {HTMLElement[]} elements @param {Record<string, string>} texts */
export function fillTexts(elements, texts) {
  for (const element of elements) setText(element, texts[dataOf(element, "text")] ?? "");
}

export class Plot {
  /** @param {HTMLElement} element @param {import("../state/sample.js").Sample} sample @param {PlotSpec} spec */
  constructor(element, sample, spec) {
    this.sample = sample;
    this.element = element;
    this.spec = spec;
    this.box = one(element, ".mv-box");
    this.texts = all(element, "[data-text]");
    this.labels = all(element, ".mv-labels text");
    this.groups = all(element, ".mv-marks [data-mark]");
    this.overlay = one(element, ".mv-lit");
    this.handles = new Handles(one(element, ".mv-handles"), spec.handles);
    /** @type {PlotScene | null} */
    this.scene = null;
    /** The scene that the still picture shows, if it is not the one it was built with. @type {PlotScene | null} */
    this.stillScene = null;
    /** @type {Canvas | null} */
    this.canvas = null;
    this.wanted = false;
    /** Mounting takes time, so changes of mind wait their turn. */
    this.turn = Promise.resolve();
    /** @type {Light} */
    this.light = null;
    /** The overlay's copy of each group, kept for as long as the light stays the same. @type {Element[]} */
    this.layers = [];
  }

  /** @param {PlotScene} scene @param {boolean} untouched whether the page was built with this scene */
  draw(scene, untouched) {
    if (scene === this.scene) return;
    const asBuilt = untouched && !this.scene;
    const sameAxes = scene.x === this.scene?.x && scene.y === this.scene.y;
    if (!asBuilt && !sameAxes) one(this.element, ".mv-axes").innerHTML = axesSvg(scene);
    this.scene = scene;
    fillTexts(this.texts, scene.texts);
    for (const [i, { x, y, text }] of scene.labels.entries()) {
      const [left, top] = [across(scene, x), down(scene, y)];
      const place = { x: percent(left), y: percent(top), display: null };
      setAttributes(this.labels[i], Number.isFinite(left + top) ? place : { display: "none" });
      setText(this.labels[i], text);
    }
    this.handles.draw(scene);
    if (asBuilt) this.stillScene = scene;
    if (!sameAxes) this.canvas?.frame(scene);
    if (!this.box.classList.contains("mv-live")) this.drawStill();
    if (this.light) this.shine(this.light);
  }

  drawStill() {
    const scene = this.scene;
    if (!scene || scene === this.stillScene) return;
    this.stillScene = scene;
    for (const group of this.groups) {
      const i = +dataOf(group, "mark");
      drawMark(group, scene, this.spec.marks[i], scene.marks[i]);
    }
  }

  /** A canvas ignores CSS, so it takes its colours from the still picture. */
  paint() {
    const marks = this.groups.filter((group) => group.classList.contains("mv-mark"));
    this.canvas?.paint(marks.map((group) => getComputedStyle(group).color));
  }

  /** @param {boolean} near */
  setNear(near) {
    this.wanted = near;
    this.turn = this.turn.then(async () => {
      if (!this.scene || this.wanted === Boolean(this.canvas)) return;
      if (this.canvas) {
        this.drawStill();
        this.canvas.remove();
        this.canvas = null;
      } else {
        this.canvas = new Canvas(this.sample, this.spec);
        this.paint();
        this.canvas.frame(this.scene);
        await this.canvas.mount(one(this.element, ".mv-canvas"));
      }
      this.box.classList.toggle("mv-live", Boolean(this.canvas));
    });
    return this.turn;
  }

  /** Draw the lit marks again, more strongly, over the picture. @param {Light} light */
  shine(light) {
    const scene = this.scene;
    if (!scene || (!light && !this.light)) return;
    if (light !== this.light) this.layers = [];
    this.light = light;
    const layers = this.groups.flatMap((group, place) => {
      const index = +dataOf(group, "mark");
      const [mark, data] = [this.spec.marks[index], scene.marks[index]];
      if (!light || !("row" in light ? data.row : light.parts.some((parts) => parts.includes(mark.part)))) return [];
      const keep = (/** @type {number} */ i) => !("row" in light) || [data.row[i], data.row2?.[i]].includes(light.row);
      this.layers[place] ??= /** @type {Element} */ (group.cloneNode()); // a hatched mark has two groups
      const layer = this.layers[place];
      drawMark(layer, scene, mark, data, keep);
      if (!layer.firstChild) return [];
      const level = "row" in light ? "row" : light.parts[0].includes(mark.part) ? "numerator" : "denominator";
      setAttributes(layer, { "data-lit": level, "data-mark": null });
      return [layer];
    });
    const inPlace = layers.length === this.overlay.childElementCount && layers.every((layer) => layer.isConnected);
    if (!inPlace) this.overlay.replaceChildren(...layers);
    this.box.classList.toggle("mv-dim", Boolean(light && "parts" in light && layers.length));
  }
}
