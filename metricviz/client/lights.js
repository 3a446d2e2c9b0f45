/** Pointing at an observation or a metric lights it in every panel, and says something about it. */
import { all, dataOf, targetOf } from "./dom.js";
import { show } from "./format.js";

/** @typedef {import("./session.js").Page} Page */

/** @param {Values} values @param {number} row */
function without(values, row) {
  const drop = (/** @type {number | Vector} */ x) => (typeof x === "object" ? x.filter((_, i) => i !== row) : x);
  return Object.fromEntries(Object.entries(values).map(([key, x]) => [key, drop(x)]));
}

/**
 * Its share of each metric that the page draws. A metric with no shares tells its value without the row.
 * @param {import("./panels.js").Panel} panel @param {number} row
 */
export function aboutRow({ sample, element }, row) {
  /** @param {ParentNode} root */
  const drawn = (root) =>
    new Set(all(root, `.mv-readout output[data-sample="${sample.name}"]`).map((each) => dataOf(each, "metric")));
  const shares = [...drawn(document)].flatMap((name) => {
    const share = sample.formulas[`share:${name}`] ? sample.run(`share:${name}`, { ...sample.values, row }) : null;
    return Number.isFinite(share) ? [`${show(share, "0%")} of ${sample.spec.metrics[name].shareOf}`] : [];
  });
  const others = [...drawn(element.closest(".mv-figure") ?? element)].flatMap((name) => {
    const { title, style } = sample.spec.metrics[name];
    if (sample.formulas[`share:${name}`]) return [];
    return [`${title} would be ${show(sample.metric(name, without(sample.values, row)), style)}`];
  });
  const first = `Point ${show(row + 1, "0")}${shares.length ? `: ${shares.join(", ")}` : ""}.`;
  return others.length ? `${first} Without it, ${others.join(" and ")}.` : first;
}

/** @param {Page} page */
export function darken({ panels, messages }) {
  for (const [sample, light] of panels.lights) if (light) panels.shine(sample, null);
  for (const term of all(document, ".mv-term.mv-active")) term.classList.remove("mv-active");
  messages.tip("");
}

/** @param {Page} page @param {Element} box @param {number} row @param {string} [hint] */
export function lightRow(page, box, row, hint = "") {
  const panel = page.panels.of(box);
  page.panels.shine(panel.sample, { row });
  page.messages.tip(`${aboutRow(panel, row)} ${hint}`.trim(), box.parentElement?.querySelector(".mv-x") ?? box);
}

/** @param {Page} page @param {HTMLElement} term */
function lightMetric(page, term) {
  const [sample, name] = [page.store.sample(dataOf(term, "sample")), dataOf(term, "term")];
  const { parts } = sample.spec.metrics[name];
  darken(page);
  term.classList.add("mv-active");
  page.panels.shine(sample, parts && { parts });
  const sentence = sample.formulas[`explain:${name}`] ? (sample.run(`explain:${name}`) ?? "") : "";
  page.messages.tip(sentence, term);
  page.messages.announce(() => sentence);
}

/** A tapped or focused metric stays lit, so that a phone's reader can scroll to the picture. @param {import("./session.js").Session} session */
export function listenToTerms(session) {
  /** @param {Event} event */
  const enter = (event) => {
    const term = targetOf(event, ".mv-term");
    if (term) session.act((page) => lightMetric(page, term));
  };
  session.on("pointerover", (event) => event.pointerType !== "touch" && enter(event));
  session.on("focusin", enter);
  session.on("click", (event) => {
    if (!targetOf(event, ".mv-box, .mv-term") && session.page) darken(session.page);
    enter(event);
  });
  session.on("pointerout", (event) => {
    const term = targetOf(event, ".mv-term");
    if (!term || event.pointerType === "touch" || term.contains(/** @type {Node} */ (event.relatedTarget))) return;
    const focused = document.activeElement;
    session.act((page) =>
      focused instanceof HTMLElement && focused.matches(".mv-term") ? lightMetric(page, focused) : darken(page),
    );
  });
  session.on("focusout", (event) => targetOf(event, ".mv-term, .mv-handle") && session.act(darken));
  session.on("keydown", (event) => event.key === "Escape" && session.page && darken(session.page));
  session.on("scroll", () => {
    const term = document.querySelector(".mv-term.mv-active");
    const tip = session.page?.messages.tipElement;
    const seen = term && term.getBoundingClientRect().bottom > 0 && term.getBoundingClientRect().top < innerHeight;
    if (tip && !tip.hidden) session.page?.messages.tip(seen ? (tip.textContent ?? "") : "", term ?? undefined);
  });
}
