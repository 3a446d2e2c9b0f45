/** Runs before a measured page: notes when its first figure is painted and live, and how much the page shifts. */
(() => {
  const seen = { visible: 0, live: 0, shift: 0 };
  Object.assign(window, { seen });
  new PerformanceObserver((list) => {
    for (const entry of /** @type {Untyped[]} */ (list.getEntries()))
      seen.shift += entry.hadRecentInput ? 0 : entry.value;
  }).observe({ type: "layout-shift", buffered: true });

  const plainIsDrawn = () => Boolean(window.Bokeh?.index?.roots[0]?.has_finished());
  /** @param {"visible" | "live"} name @param {() => boolean} test */
  const watch = (name, test) => {
    if (!test()) return void requestAnimationFrame(() => watch(name, test));
    // A message posted during a frame arrives once that frame has been painted.
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      seen[name] = performance.now();
    };
    channel.port2.postMessage(null);
  };
  watch("visible", () => Boolean(document.querySelector(".mv-x")) || plainIsDrawn());
  watch("live", () => Boolean(document.querySelector(".mv-live")) || plainIsDrawn());
})();
