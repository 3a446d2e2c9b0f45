/** The page's use of BokehJS. Some of it is not Bokeh's public API, so its minor version is pinned. */
import { COLOR_PROPERTIES, ourPlots, patchBokeh } from "./patches.js";

/** Our copy, even on a page that has another Bokeh of its own. @type {Untyped} */
let bokeh = null;
let loadedFrom = "";

/** A theme that swaps pages in place may come to one that needs other parts. @param {string} url @param {string} version */
export async function loadBokeh(url, version) {
  if (url === loadedFrom) return;
  if (bokeh && window.Bokeh === bokeh) window.Bokeh = undefined;
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: url, onload, onerror }));
  }).catch(() => {});
  const loaded = window.Bokeh?.[version];
  if (!loaded || loaded === bokeh) throw new Error("BokehJS did not load");
  [bokeh, loadedFrom] = [loaded, url];
  patchBokeh(bokeh);
}

/** @param {Payload["document"]} json */
export function openDocument(json) {
  return bokeh.require("document").Document.from_json(json);
}

/** @param {Untyped} bokehDocument */
export function closeDocument(bokehDocument) {
  for (const root of bokehDocument.roots()) bokeh.index.get_by_id(root.id)?.remove();
  bokeh.documents.splice(bokeh.documents.indexOf(bokehDocument), 1);
}

/** @param {Untyped} model @param {HTMLElement} host */
export async function mountView(model, host) {
  const view = await new (bokeh.require("core/view_manager").ViewManager)([], bokeh.index).build_view(model);
  view.build(host);
  await view.ready;
  return view;
}

let plotCount = 0;

/** One plot of the page's document, while it is near the screen. */
export class Canvas {
  /** @param {import("../state/sample.js").Sample} sample @param {PlotSpec} spec */
  constructor(sample, { model, marks }) {
    this.sample = sample;
    this.sources = marks.map(({ source }) => (source ? sample.callback.args[source] : sample.source));
    const own = model.replaceAll('"@', `"p${plotCount++}-`);
    const json = JSON.parse(own.replace(/"#(\d+)"/g, (_, mark) => `"${this.sources[mark].id}"`));
    this.document = sample.source.document;
    this.document.apply_json_patch({ events: [{ kind: "RootAdded", model: json }] });
    this.plot = this.document.get_model_by_id(json.id);
    ourPlots.add(this.plot);
    /** @type {Untyped} */
    this.view = null;
  }

  /** @param {string[]} colors one for each mark @param {number[]} sizes likewise */
  paint(colors, sizes) {
    for (const [i, { glyph }] of this.plot.renderers.entries()) {
      if ("size" in glyph.properties) glyph.size = sizes[i];
      for (const name of COLOR_PROPERTIES) {
        if (name in glyph.properties) glyph[name] = colors[i];
      }
    }
  }

  /** @param {PlotScene} scene */
  frame({ x, y }) {
    this.plot.x_range.setv({ start: x.start, end: x.end });
    this.plot.y_range.setv({ start: y.start, end: y.end });
  }

  /** @param {HTMLElement} host */
  async mount(host) {
    await this.sample.watch(this.sources, 1);
    this.view = await mountView(this.plot, host);
    this.view.canvas_view.overlays.el.remove(); // a second canvas, for tools, which our plots do not have
  }

  /** The models go too: they hold on to every view that they have had. */
  remove() {
    this.sample.watch(this.sources, -1);
    this.view.remove();
    this.document.remove_root(this.plot);
    this.document._new_models.clear(); // kept until a server has been told of them
  }
}
