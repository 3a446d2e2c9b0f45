/** On a narrow screen, one plot of a figure is large. The others stay live, and a tap enlarges one. */
import { all, setAttributes } from "../dom.js";

/** @param {Element} panel */
export function enlarge(panel) {
  for (const each of all(panel.parentElement ?? panel, "[data-size]")) {
    setAttributes(each, { "data-size": each === panel ? "large" : "small" });
  }
}

export function bindSizes() {
  for (const panel of all(document, ".mv-panel[data-size]")) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "mv-enlarge" });
    setAttributes(button, {
      "aria-label": `Enlarge ${panel.querySelector(".mv-name, .mv-title")?.textContent ?? "plot"}`,
    });
    button.addEventListener("click", () => {
      enlarge(panel);
      all(panel, ".mv-handle[tabindex='0']")[0]?.focus({ preventScroll: true });
    });
    panel.append(button);
  }
}
