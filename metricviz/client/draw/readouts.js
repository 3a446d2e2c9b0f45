/** Every number and sentence in the page that follows a sample. */
import { all, dataOf, setText } from "../dom.js";
import { show } from "../numpy/format.js";

/** @typedef {import("../state/sample.js").Sample} Sample */

/** @param {number} moved @param {string} style */
function movement(moved, style) {
  if (Number.isNaN(moved)) return "";
  if (Math.abs(moved) < 1e-12) return "±0";
  return (moved > 0 ? "+" : "") + show(moved, style);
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
  const measure = () => Object.fromEntries(outputs.map(({ name }) => [name, sample.metric(name)]));
  /** @type {Values | null} */
  let baseline = null;
  let [start, now] = [measure(), measure()];
  sample.listeners.push(() => {
    if (sample.baseline !== baseline) [baseline, start] = [sample.baseline, now];
    now = measure();
    /** @type {Record<string, string[]>} */
    const texts = {};
    for (const { output, name, why, delta } of outputs) {
      const [value, spec] = [now[name], sample.spec.metrics[name]];
      const moved = baseline ? value - start[name] : Number.NaN;
      texts[name] ??= [
        show(value, spec.style),
        Number.isNaN(value) ? ` (${spec.why})` : "",
        movement(moved, spec.style),
      ];
      setText(output, texts[name][0]);
      if (why) setText(why, texts[name][1]);
      if (delta) setText(delta, texts[name][2]);
    }
    for (const element of sayings) setText(element, sample.run(dataOf(element, "say")) ?? "");
  });
}
