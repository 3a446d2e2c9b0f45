/** Every number and sentence in the page that follows a sample. */
import { all, dataOf, setText } from "./dom.js";
import { show } from "./format.js";

/** @typedef {import("./sample.js").Sample} Sample */

/** @param {Sample} sample @param {string} name */
function movement(sample, name) {
  const moved = sample.baseline ? sample.metric(name) - sample.metric(name, sample.baseline) : Number.NaN;
  if (Number.isNaN(moved)) return "";
  if (Math.abs(moved) < 1e-12) return "±0";
  return (moved > 0 ? "+" : "") + show(moved, sample.spec.metrics[name].style);
}

/** @param {Sample} sample */
export function bindReadouts(sample) {
  const own = `[data-sample="${sample.name}"]`;
  const outputs = all(document, `output[data-metric]${own}`).map((output) => ({
    output,
    name: dataOf(output, "metric"),
    why: output.nextElementSibling,
    delta: output.closest(".mv-readout, .mv-entry")?.querySelector(".mv-delta"),
  }));
  const sayings = all(document, `[data-say]${own}`);
  sample.listeners.push(() => {
    /** @type {Record<string, string[]>} */
    const texts = {};
    for (const { output, name, why, delta } of outputs) {
      const [value, spec] = [sample.metric(name), sample.spec.metrics[name]];
      texts[name] ??= [show(value, spec.style), Number.isNaN(value) ? ` (${spec.why})` : "", movement(sample, name)];
      setText(output, texts[name][0]);
      if (why) setText(why, texts[name][1]);
      if (delta) setText(delta, texts[name][2]);
    }
    for (const element of sayings) setText(element, sample.run(dataOf(element, "say")) ?? "");
  });
}
