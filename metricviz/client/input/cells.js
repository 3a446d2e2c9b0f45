/** Table cells that the reader types in. A bad entry is explained, and the last good state stays. */
import { all, dataOf, one, setAttributes, setText, targetOf } from "../dom.js";
import { readNumber, show } from "../numpy/format.js";
import { allows } from "../state/sample.js";

let messageCount = 0;

/** @param {string} text @param {number} value @param {Limits} limits */
function complaintAbout(text, value, limits) {
  const noun = limits.whole ? "a whole number" : "a number";
  if (!text.trim()) return `It can’t be empty. Enter ${noun}.`;
  if (limits.whole && /^\s*[1-9]\d{0,2}(\.\d{3})+\s*$/.test(text)) return "Enter a whole number, without dots.";
  if (Number.isNaN(value) || (limits.whole && !Number.isInteger(value))) return `Enter ${noun}.`;
  if (allows(limits, value)) return "";
  return value < 0 && limits.low === 0 ? "It can’t be negative." : `Enter ${limits.words}.`;
}

/** @param {HTMLElement} input @param {string} complaint */
function complain(input, complaint) {
  const message = one(input.closest("td") ?? input, ".mv-complaint");
  message.id ||= `mv-complaint-${messageCount++}`;
  setText(message, complaint);
  setAttributes(input, { "aria-invalid": complaint ? true : null, "aria-describedby": complaint ? message.id : null });
}

/** @param {import("./inbox.js").Inbox} inbox */
export function listenToCells(inbox) {
  /** One visit to a cell. `start` is its value before the visit, or before the latest Enter. */
  let visit = { start: Number.NaN };
  inbox.on("focusin", () => {
    visit = { start: Number.NaN };
  });
  inbox.on("change", () => {
    visit = { start: Number.NaN };
  });
  inbox.on("input", (event) => {
    const input = /** @type {HTMLInputElement | null} */ (targetOf(event, "input[data-edit]"));
    if (!input) return;
    const [text, own] = [input.value, visit];
    inbox.act(({ store, messages }) => {
      const [sample, key] = [store.sample(dataOf(input, "sample")), dataOf(input, "edit")];
      const value = readNumber(text);
      const complaint = complaintAbout(text, value, sample.spec.limits[key]);
      if (Number.isNaN(own.start)) own.start = Number(sample.values[key]);
      // On the way to "2.5" the reader typed "2". That was never meant, so the cell's old value returns.
      store.change(sample, { ...sample.values, [key]: complaint ? own.start : value }, own);
      typed.set(input, sample.values);
      if (input.value !== text) input.value = text; // typed before the page was ready
      complain(input, complaint);
      if (!complaint) messages.announceValues(input);
    });
  });
}

/** The values that each cell's own text produced: until they change, the text is left as typed. @type {WeakMap<Element, Values>} */
const typed = new WeakMap();

/** @param {import("../state/sample.js").Sample} sample */
export function bindCells(sample) {
  const inputs = /** @type {HTMLInputElement[]} */ (all(document, `input[data-edit][data-sample="${sample.name}"]`));
  sample.listeners.push(() => {
    for (const input of inputs) {
      if (typed.get(input) === sample.values) continue;
      const key = dataOf(input, "edit");
      const value = Number(sample.values[key]);
      input.value = sample.spec.limits[key].whole ? show(value, "0") : `${+value.toPrecision(6)}`;
      complain(input, "");
    }
  });
}
