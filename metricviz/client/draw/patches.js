/**
 * Changes to the insides of our copy of BokehJS. Each skips work whose result is known, or mends a fault.
 * None takes a feature away, and an author's own Bokeh figures are drawn as Bokeh draws them.
 */

export const COLOR_PROPERTIES = ["line_color", "fill_color", "hatch_color"];
/** The plots that are drawn from marks. @type {WeakSet<object>} */
export const ourPlots = new WeakSet();

/** @param {Untyped} view a plot's, or any below it @returns {boolean} */
function isOurs(view) {
  return ourPlots.has(view.root.model);
}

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

  // Looking for styles in CSS variables forces a layout in the middle of a paint. Our plots have no such sheet.
  wrap(bokeh.require("core/visuals/visual").VisualProperties, "_get_css_value", (get, { obj }, name) =>
    isOurs(obj) && !obj.root.model.stylesheets.length && !obj.model.stylesheets?.length ? "" : get(name),
  );

  // Each paint writes the same style sheets again.
  wrap(bokeh.require("core/dom").InlineStyleSheet, "_update", (update, sheet, css) => sheet.css === css || update(css));

  // Each mark has four spare glyphs, for selections and the like. Ours look the same, so the main one paints.
  wrap(GlyphRendererView, "build_glyph_view", async (build, renderer, glyph) => {
    const view = await build(glyph);
    if (!isOurs(renderer) || glyph.document) return view;
    const paint = (/** @type {Untyped[]} */ ...args) => renderer.glyph.paint(...args);
    return Object.assign(view, { set_data() {}, set_visuals() {}, map_data() {}, paint });
  });

  // The spatial index is built when something is looked up in it, and culling is left to the canvas.
  wrap(GlyphView, "index_data", (build, view) => {
    if (!isOurs(view)) return build();
    view._index = null;
    view.buildIndex = build;
  });
  Object.defineProperty(GlyphView.prototype, "index", {
    get() {
      if (!this._index) this.buildIndex?.();
      return this._index;
    },
  });
  wrap(GlyphView, "mask_data", (mask, view) => (isOurs(view) ? Indices.all_set(view.data_size) : mask()));

  // Where all of a mark's lines have one style, Bokeh would still set it again for each.
  /** @type {unknown} */
  let styled = null;
  const { LineVector } = bokeh.require("core/visuals/line");
  wrap(LineVector, "set_vectorize", (set, line, context, i) => {
    if (styled === line) return;
    set(context, i);
    const uniform = isOurs(line.obj) && [...line].every(({ attr }) => line.obj[attr].is_Scalar());
    styled = uniform ? line : null;
  });
  wrap(GlyphView, "paint", (paint, _, ...args) => {
    paint(...args);
    styled = null;
  });

  // Bokeh draws half a pixel down and to the right of the still picture and the handles.
  wrap(CanvasLayer, "prepare", (prepare, layer) => {
    const context = prepare();
    if (layer.isOurs) context.translate(-0.5, -0.5);
    return context;
  });

  // A plot never stops listening to the viewport, which would keep every removed view in memory.
  wrap(PlotView, "connect_signals", (connect, view) => {
    view.canvas_view.primary.isOurs = isOurs(view);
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
