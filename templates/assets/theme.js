/** The theme's script. It runs before the first paint, so the page never flashes the other theme. */
(() => {
  const KEY = "metricviz:theme";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const mark = () => document.querySelector(".theme-switch")?.setAttribute("aria-pressed", `${isDark()}`);
  /** With storage blocked, the choice lasts for this page. @param {() => void} action */
  const attempt = (action) => {
    try {
      action();
    } catch {}
  };

  // Fonts that arrive after the first layout cost a second one. From disk, a preload would be refused.
  const fonts = location.protocol.startsWith("http") && document.currentScript?.dataset.fonts;
  for (const href of fonts ? fonts.trim().split(" ") : []) {
    const preload = { rel: "preload", as: "font", crossOrigin: "", href };
    document.head.append(Object.assign(document.createElement("link"), preload));
  }

  // The first paint skips what is far down the page, unless the browser has a place to go to, which takes true heights.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const opening = new AbortController();
  root.classList.toggle("opening", arrival?.type === "navigate" && !`${arrival.name}${location.hash}`.includes("#"));
  const stopSkipping = () => {
    opening.abort();
    if (!root.classList.contains("opening")) return;
    const block = [...document.querySelectorAll("article > *")].find((each) => each.getBoundingClientRect().top >= 0);
    const top = () => (scrollY > 0 && block ? block.getBoundingClientRect().top : 0);
    const before = top();
    root.classList.remove("opening");
    if (top() !== before) scrollBy(0, top() - before);
  };
  const pastFirstFigure = () => (document.querySelector(".mv-figure")?.getBoundingClientRect().bottom ?? 0) < 0;
  addEventListener("scroll", () => pastFirstFigure() && stopSkipping(), { signal: opening.signal });
  addEventListener("DOMContentLoaded", () => requestAnimationFrame(() => setTimeout(stopSkipping)));

  root.dataset.theme = "";
  attempt(() => {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  });
  system.addEventListener("change", mark);
  addEventListener("DOMContentLoaded", mark);
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.matches(".theme-switch"))) return;
    const dark = !isDark();
    // Switching back to the system's theme means following the system again.
    root.dataset.theme = dark === system.matches ? "" : dark ? "dark" : "light";
    attempt(() => localStorage.setItem(KEY, root.dataset.theme ?? ""));
    mark();
  });
  addEventListener("beforeprint", () => {
    const folded = [...document.querySelectorAll("details")].filter((each) => !each.open);
    for (const each of folded) each.open = true;
    addEventListener("afterprint", () => folded.map((each) => each.removeAttribute("open")), { once: true });
  });
})();
