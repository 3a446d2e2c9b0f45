/** Finds a place for a tip, near its anchor and clear of whatever the reader may be using. */
import { all } from "../dom.js";

const TIP_GAP = 6; // pixels
const IN_USE =
  ".mv-box, .mv-entry, .mv-readout, .mv-cells, .mv-controls > *, .mv-history, .mv-goal, .mv-try, .mv-offer";

/** The tip's left and top. @param {DOMRect} tip @param {Element} anchor */
export function placeNear({ width, height }, anchor) {
  const own = anchor.getBoundingClientRect();
  const used = [own, ...all(document, IN_USE).map((each) => each.getBoundingClientRect())].filter(
    (rect) => rect.width && rect.bottom > 0 && rect.top < innerHeight,
  );
  /** @param {number} at @param {number} room */
  const onScreen = (at, room) => Math.max(TIP_GAP, Math.min(at, room - TIP_GAP));
  const [x, y] = [own.left + (own.width - width) / 2, own.bottom + TIP_GAP];
  const lefts = new Set([x, ...used.flatMap((rect) => [rect.right + TIP_GAP, rect.left - width - TIP_GAP])]);
  const tops = new Set([y, ...used.flatMap((rect) => [rect.bottom + TIP_GAP, rect.top - height - TIP_GAP])]);
  const room = document.documentElement.clientWidth - width;
  let best = { cost: Number.POSITIVE_INFINITY, place: [x, y] };
  for (const left of [...lefts].map((at) => onScreen(at, room))) {
    for (const top of [...tops].map((at) => onScreen(at, innerHeight - height))) {
      let cost = Math.hypot(left - x, top - y);
      for (const rect of used) {
        const wide = Math.min(left + width, rect.right) - Math.max(left, rect.left);
        const high = Math.min(top + height, rect.bottom) - Math.max(top, rect.top);
        if (wide > 0 && high > 0) cost += (1000 + wide * high) * (rect === own ? 100 : 1);
      }
      if (cost < best.cost) best = { cost, place: [left, top] };
    }
  }
  return best.place;
}
