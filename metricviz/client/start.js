/** Brings one page to life. */
import { closeDocument, loadBokeh, openDocument } from "./bokeh.js";
import { bindCells, listenToCells } from "./cells.js";
import { bindControls, listenToControls } from "./controls.js";
import { all, dataOf } from "./dom.js";
import { bindExercises, listenToExercises } from "./exercises.js";
import { listenToKeys } from "./keys.js";
import { listenToTerms } from "./lights.js";
import { forgetLinkOnChange, listenToLinks, openLink } from "./link.js";
import { Memory } from "./memory.js";
import { Messages } from "./messages.js";
import { Panels } from "./panels.js";
import { listenToPointer } from "./pointer.js";
import { bindReadouts } from "./readouts.js";
import { Session } from "./session.js";
import { Store } from "./store.js";

/** @type {WeakMap<object, import("./sample.js").Sample>} */
export const samplesBySource = new WeakMap();

export function listen() {
  const session = new Session();
  const listeners = [listenToPointer, listenToKeys, listenToControls, listenToCells, listenToTerms];
  for (const listenTo of [...listeners, listenToExercises, listenToLinks]) listenTo(session);
  return session;
}

/** Themes switch by an attribute on the root or the body. @param {Panels} panels @param {AbortSignal} signal */
function followTheme(panels, signal) {
  const observer = new MutationObserver(() => panels.repaint());
  for (const element of [document.documentElement, document.body]) observer.observe(element, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => panels.repaint(), { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Lets the still pictures be painted before BokehJS takes the main thread. A hidden tab paints nothing. */
function afterPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 200);
  });
}

/** @param {Session} session @param {HTMLElement} root the element that follows the page's payload */
export async function start(session, root) {
  const { signal } = session.ending;
  const holder = /** @type {HTMLElement} */ (root.previousElementSibling);
  const messages = new Messages(holder);
  const bokehUrl = new URL(dataOf(root, "bokeh"), location.href);
  // Not a script element: a theme that swaps pages in place would run it.
  const payload = /** @type {Payload} */ (JSON.parse(holder.querySelector("template")?.content.textContent ?? ""));
  const inputs = all(document, "input[data-edit]");
  for (const input of inputs) input.removeAttribute("readonly");
  try {
    await afterPaint();
    await loadBokeh(bokehUrl.href, payload.document.version);
  } catch (error) {
    document.documentElement.dataset.metricviz = "off";
    for (const input of inputs) input.setAttribute("readonly", "");
    session.ending.abort();
    messages.notice("The interactive figures could not load, so these are still pictures.");
    throw error;
  }
  if (signal.aborted) return;

  const bokehDocument = openDocument(payload);
  signal.addEventListener("abort", () => closeDocument(bokehDocument));
  const store = new Store(payload.samples, bokehDocument);
  const samples = [...store.samples.values()];
  for (const sample of samples) samplesBySource.set(sample.source, sample);
  await Promise.all(samples.map((sample) => sample.write(sample.initial))); // each callback brings its formulas

  const panels = new Panels(store, payload.panels, bokehDocument, signal);
  const page = { store, panels, messages };
  bindControls(store);
  for (const sample of samples) {
    bindReadouts(sample);
    bindCells(sample);
    bindExercises(page, sample);
  }
  const memory = new Memory(page, bokehUrl.protocol === "data:" ? location.pathname : bokehUrl.pathname);
  if (memory.restore()) messages.notice("Your changes from before are kept. Reset puts a figure back.");
  memory.keep(signal);
  await openLink(page);
  forgetLinkOnChange(page);
  followTheme(panels, signal);
  session.open(page);
  await panels.start();
}
