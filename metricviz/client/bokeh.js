/** The page's use of BokehJS. Some of it is not Bokeh's public API, so its minor version is pinned. */
import { sameValues } from "./dom.js";
import { COLOR_PROPERTIES, patchBokeh } from "./patches.js";
import { runsOf } from "./still.js";

/** Our copy, even on a page that has another Bokeh of its own. @type {Untyped} */
let bokeh = null;

/** @param {string} url @param {string} version @returns {Promise<void>} */
export function loadBokeh(url, version) {
  return new Promise((resolve, reject) => {
    if (bokeh) return resolve();
    const fail = () => reject(new Error("BokehJS did not load"));
    const onload = () => {
      bokeh = window.Bokeh?.[version];
      if (!bokeh) return fail();
      patchBokeh(bokeh);
      resolve();
    };
    document.head.append(Object.assign(document.createElement("script"), { src: url, onload, onerror: fail }));
  });
}

/** @param {Payload} payload */
export function openDocument({ models, document }) {
  for (const name of models) bokeh.require("base").register_models(bokeh.require(`models/${name}`), true);
  return bokeh.require("document").Document.from_json(document);
}

/** @param {Untyped} bokehDocument */
export function closeDocument(bokehDocument) {
  const open = bokeh.documents;
  open.splice(open.indexOf(bokehDocument), 1);
}

/** A sample's columns are its source's data, and its numbers are the source's one tag. @param {Untyped} source */
export function readSource(source) {
  /** @type {Values} */
  const values = {};
  for (const part of [source.tags[0], source.data]) {
    for (const [key, value] of part instanceof Map ? part : Object.entries(part)) {
      values[key] = typeof value === "number" ? value : new Float64Array(value);
    }
  }
  return values;
}

/** This runs the source's CustomJS, even if only a number has changed. @param {Untyped} source @param {Values} values */
export function writeSource(source, values) {
  /** @param {string} type */
  const part = (type) => Object.fromEntries(Object.entries(values).filter(([, each]) => `${typeof each}` === type));
  source.setv({ tags: [part("number")], data: part("object") }, { check_eq: false });
}

let plotCount = 0;

/** One plot of the page's document, while it is near the screen. */
export class Canvas {
  /** @param {Untyped} bokehDocument @param {string} model @param {HTMLElement} host */
  constructor(bokehDocument, model, host) {
    const json = JSON.parse(model.replaceAll('"@', `"p${plotCount++}-`));
    bokehDocument.apply_json_patch({ events: [{ kind: "RootAdded", model: json }] });
    this.plot = bokehDocument.get_model_by_id(json.id);
    this.document = bokehDocument;
    this.host = host;
    /** @type {Columns[]} */
    this.drawn = [];
    /** @type {Untyped} */
    this.view = null;
  }

  /** @param {string[]} colors one for each mark */
  paint(colors) {
    for (const [i, { glyph }] of this.plot.renderers.entries()) {
      for (const name of COLOR_PROPERTIES) {
        if (name in glyph.properties) glyph[name] = colors[i];
      }
    }
  }

  /** Fill the derived sources. @param {PlotScene} scene */
  draw(scene) {
    this.plot.x_range.setv({ start: scene.x.start, end: scene.x.end });
    this.plot.y_range.setv({ start: scene.y.start, end: scene.y.end });
    for (const [i, data] of scene.marks.entries()) {
      if (sameValues(data, this.drawn[i])) continue;
      this.drawn[i] = data;
      const { glyph, data_source: source } = this.plot.renderers[i];
      const runs = glyph.type === "Patches" && runsOf(data);
      const columns = runs ? { x: runs.map((run) => run.x), y: runs.map((run) => run.y) } : data;
      source.setv({ data: columns }, { check_eq: false });
    }
  }

  async mount() {
    this.view = await bokeh.require("core/build_views").build_view(this.plot, { parent: null });
    this.view.build(this.host);
    this.view.canvas_view.overlays.el.remove(); // a second canvas, for tools
    await this.view.ready;
  }

  /** The models go too: they hold on to every view that they have had. */
  remove() {
    this.view.remove();
    this.document.remove_root(this.plot);
    this.document._new_models.clear(); // kept until a server has been told of them
  }
}
