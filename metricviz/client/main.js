/** The page's API, `window.metricviz`. A theme that swaps pages in place starts a session for each. */
import { np } from "./arrays.js";
import { listen, samplesBySource, start } from "./start.js";

function install() {
  let session = listen();

  /** @param {string} name */
  const sampleOf = (name) => {
    if (!session.page) throw new Error("await metricviz.ready first");
    return session.page.store.sample(name);
  };

  window.metricviz = {
    get ready() {
      return session.ready;
    },
    get: (/** @type {string} */ sample) => sampleOf(sample).plain(true),
    settings: (/** @type {string} */ sample) => sampleOf(sample).plain(false),

    /** @param {string} name @param {Record<string, unknown>} changes */
    async set(name, changes) {
      await session.ready;
      const sample = sampleOf(name);
      await session.page?.store.change(sample, sample.checked(changes));
      session.page?.panels.drawAll();
    },

    /** @param {string} metric @param {string} [sample] */
    value(metric, sample) {
      const candidates = [...(session.page?.store.samples.values() ?? [])].filter(({ spec }) => metric in spec.metrics);
      const own = candidates.find(({ spec }) => spec.metrics[metric].kind === spec.kind) ?? candidates[0];
      if (!sample && session.page && !own) throw new Error(`this page has no metric "${metric}"`);
      return sampleOf(sample ?? own?.name).metric(metric);
    },

    /** For the generated callbacks. */
    _runtime: {
      np,
      /** @param {object} source @param {Formulas} formulas */
      refresh: (source, formulas) => samplesBySource.get(source)?.refresh(formulas),
    },
  };

  customElements.define(
    "metricviz-page",
    class extends HTMLElement {
      connectedCallback() {
        document.documentElement.dataset.metricviz = "on";
        session.settle(start(session, this));
      }

      disconnectedCallback() {
        session.ending.abort();
        session = listen();
      }
    },
  );
  document.documentElement.dataset.metricviz = "on";
}

if (!customElements.get("metricviz-page")) install();
