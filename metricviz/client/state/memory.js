/** Keeps the reader's changes in the browser, so that a sample follows them around the site. */
import { sameValues } from "../dom.js";
import { snapshotOf, valuesFrom } from "./snapshot.js";

/** @typedef {import("./sample.js").Sample} Sample */

const SAVE_DELAY = 250; // milliseconds

export class Memory {
  /** @param {import("../input/inbox.js").Page} page @param {string} site what tells this site from others on its host */
  constructor(page, site) {
    this.page = page;
    this.site = site;
    /** @type {Map<Sample, Values>} */
    this.saved = new Map();
    this.timer = 0;
    this.warned = false;
  }

  /** The fingerprint keeps apart samples that only share a name. @param {Sample} sample */
  key(sample) {
    return `metricviz:1:${this.site}:${sample.name}:${sample.spec.fingerprint}`;
  }

  warn() {
    if (!this.warned)
      this.page.messages.notice("This browser’s storage is blocked or full, so your changes stay on this page.");
    this.warned = true;
  }

  /** True if anything differs from how the page was built. */
  restore() {
    let restored = false;
    for (const sample of this.page.store.samples.values()) {
      let values = sample.initial;
      try {
        const stored = localStorage.getItem(this.key(sample));
        if (stored) values = valuesFrom(sample, JSON.parse(stored));
      } catch (error) {
        if (error instanceof DOMException) this.warn();
        else this.page.messages.notice("Your earlier changes could not be read, so the figures start afresh.");
      }
      restored ||= values !== sample.initial;
      if (!sameValues(values, sample.values)) sample.write(values);
      this.saved.set(sample, sample.values);
    }
    return restored;
  }

  save() {
    clearTimeout(this.timer);
    for (const sample of this.page.store.samples.values()) {
      if (this.saved.get(sample) === sample.values) continue;
      this.saved.set(sample, sample.values);
      try {
        if (sameValues(sample.values, sample.initial)) localStorage.removeItem(this.key(sample));
        else localStorage.setItem(this.key(sample), JSON.stringify(snapshotOf(sample)));
      } catch {
        this.warn();
      }
    }
  }

  /** @param {AbortSignal} signal */
  keep(signal) {
    for (const sample of this.page.store.samples.values()) {
      sample.listeners.push(() => {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.save(), SAVE_DELAY);
      });
    }
    addEventListener("pagehide", () => this.save(), { signal });
    addEventListener("pageshow", (event) => event.persisted && !this.warned && this.restore(), { signal });
    signal.addEventListener("abort", () => this.save());
  }
}
