/** Changes to the insides of our own copy of BokehJS: work that our plots never need, and two faults. */

/** The only styles of a glyph that change after it is built. */
export const COLOR_PROPERTIES = ["line_color", "fill_color", "hatch_color"];

/**
 * @param {Untyped} owner a class @param {string} name one of its methods
 * @param {(original: Untyped, self: Untyped, ...args: Untyped[]) => unknown} body what runs in its place
 */
function wrap({ prototype }, name, body) {
  const original = prototype[name];
  if (!original) throw new Error(`BokehJS has no ${name}`);
  /** @param {Untyped[]} args */
  prototype[name] = function (...args) {
    return body(original.bind(this), this, ...args);
  };
}

/** @param {Untyped} bokeh */
export function patchBokeh(bokeh) {
  const { GlyphRendererView } = bokeh.require("models/renderers/glyph_renderer");
  const { GlyphView } = bokeh.require("models/glyphs/glyph");
  const { PlotView } = bokeh.require("models/plots/plot_canvas");
  const { CanvasLayer } = bokeh.require("core/util/canvas");
  const { Indices } = bokeh.require("core/types");

  // Looking for styles in CSS variables forces a layout in the middle of a paint.
  wrap(bokeh.require("core/visuals/visual").VisualProperties, "_get_css_value", () => "");

  // Each paint writes the same style sheets again.
  wrap(bokeh.require("core/dom").InlineStyleSheet, "_update", (update, sheet, css) => sheet.css === css || update(css));

  // Each mark has four spare glyphs, for selections and the like.
  const idle = { set_data() {}, set_visuals() {}, map_data() {} };
  wrap(GlyphRendererView, "build_glyph_view", async (build, renderer, glyph) =>
    Object.assign(await build(glyph), renderer.glyph ? idle : {}),
  );

  // Nothing is picked or culled by its position, so no spatial index is kept up.
  wrap(GlyphView, "index_data", (index, view) => view._index ?? index());
  wrap(GlyphView, "mask_data", (_, view) => Indices.all_set(view.data_size));

  // No rows are filtered out, so the list of rows changes only with their number.
  wrap(bokeh.require("models/sources/cds_view").CDSViewView, "compute_indices", (compute, view) => {
    const rows = view.parent.data_source.get_value().get_length();
    if (rows !== view.rows) compute();
    view.rows = rows;
  });

  // Styles never come from the data, so they are read again only when a colour or the number of rows changes.
  wrap(GlyphRendererView, "set_visuals", async (set, view) => {
    const styles = JSON.stringify([view.all_indices.size, ...COLOR_PROPERTIES.map((name) => view.model.glyph[name])]);
    const changed = styles !== view.styles;
    view.styles = styles;
    if (changed) await set();
  });

  // A mark has one style, which Bokeh would set again for each of its lines.
  /** @type {unknown} */
  let styled = null;
  wrap(bokeh.require("core/visuals/line").LineVector, "set_vectorize", (set, line, context, i) => {
    if (styled !== line) set(context, i);
    styled = line;
  });
  wrap(CanvasLayer, "finish", (finish) => {
    styled = null;
    finish();
  });

  // Bokeh draws half a pixel down and to the right of the still picture and the handles.
  wrap(CanvasLayer, "prepare", (prepare) => {
    const context = prepare();
    context.translate(-0.5, -0.5);
    return context;
  });

  // A plot never stops listening to the viewport, which would keep every removed view in memory.
  wrap(PlotView, "connect_signals", (connect, view) => {
    const viewport = visualViewport ?? new EventTarget();
    const add = viewport.addEventListener.bind(viewport);
    view.leaving = new AbortController();
    /** @param {string} type @param {EventListener} listener */
    const addEventListener = (type, listener) => add(type, listener, { signal: view.leaving.signal });
    Object.assign(viewport, { addEventListener });
    connect();
    Reflect.deleteProperty(viewport, "addEventListener");
  });
  wrap(PlotView, "remove", (remove, view) => {
    view.leaving.abort();
    remove();
  });
}
