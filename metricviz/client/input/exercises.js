/** Goals that follow the sample, worked solutions, and quizzes. */

import { all, dataOf, one, setAttributes, setText, targetOf } from "../dom.js";
import { glide } from "../state/animate.js";

/** @typedef {import("./inbox.js").Page} Page */

/** @param {Page} page @param {HTMLElement} button */
function answer({ panels }, button) {
  const panel = panels.of(button);
  const question = panel.element;
  panel.draw();
  if (question.hasAttribute("data-answered") || !panel.scene) return;
  const choices = all(question, ".mv-choice");
  const right = choices[panel.scene.answer ?? 0];
  const [won, asked] = [+dataOf(question, "won") + +(button === right), +dataOf(question, "asked") + 1];
  setAttributes(question, { "data-answered": "", "data-won": won, "data-asked": asked });
  for (const choice of choices) {
    const verdict = choice === right ? "right" : choice === button ? "wrong" : null;
    setAttributes(choice, { "data-verdict": verdict, "aria-disabled": true });
  }
  const words = button === right ? "Correct." : `Not quite. The answer is “${right.textContent}”.`;
  setText(one(question, ".mv-verdict"), `${words} Your score: ${won} of ${asked}.`);
  panels.setNear(panel, true);
}

/** @param {import("./inbox.js").Inbox} inbox */
export function listenToExercises(inbox) {
  inbox.on("click", (event) => {
    const [choice, showMe] = [targetOf(event, ".mv-choice"), targetOf(event, "[data-solution]")];
    if (choice) inbox.act((page) => answer(page, choice));
    if (!showMe) return;
    inbox.act(({ store }) => {
      const sample = store.sample(dataOf(showMe, "sample"));
      glide(store, sample, sample.checked(JSON.parse(dataOf(showMe, "solution")), sample.initial));
    });
  });
}

/** @param {Page} page @param {import("../state/sample.js").Sample} sample */
export function bindExercises({ panels, messages }, sample) {
  const own = `[data-sample="${sample.name}"]`;
  const goals = all(document, `[data-goal]${own}`).map((element) => ({
    element,
    terms: all(element, "li"),
    status: one(element, ".mv-status"),
  }));
  const questions = all(document, `.mv-question${own}`);
  sample.listeners.push(() => {
    for (const { element, terms, status } of goals) {
      const holds = /** @type {number[]} */ (sample.run(dataOf(element, "goal")) ?? []);
      const count = holds.filter(Boolean).length;
      const done = count === terms.length;
      for (const [i, term] of terms.entries()) setAttributes(term, { "data-met": holds[i] ? "" : null });
      const bench = element.closest(".mv-figure");
      if (done && !element.hasAttribute("data-met") && bench && panels.of(one(bench, ".mv-panel")).near) {
        messages.notice("Goal reached.");
      }
      setAttributes(element, { "data-met": done ? "" : null });
      setText(status, done ? "Done!" : `Not yet: ${count} of ${terms.length}`);
    }
    for (const question of questions) {
      setAttributes(question, { "data-answered": null });
      setText(one(question, ".mv-verdict"), "");
      for (const choice of all(question, ".mv-choice"))
        setAttributes(choice, { "data-verdict": null, "aria-disabled": null });
    }
  });
}
