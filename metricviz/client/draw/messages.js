/** The page's three ways of speaking: a tip beside something, a passing notice, and the screen reader's ear. */
import { one, setText } from "../dom.js";

const MARGIN = 8; // pixels
const NOTICE_TIME = 7000; // milliseconds
const QUIET_TIME = 700;

export class Messages {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.tipElement = one(root, ".mv-tip");
    this.noticeElement = one(root, ".mv-notice");
    this.voice = one(root, ".mv-voice");
    this.noticeTimer = 0;
    this.voiceTimer = 0;
  }

  /** Under the anchor, or over it where there is no room. @param {string} text @param {Element} [anchor] */
  tip(text, anchor) {
    const tip = this.tipElement;
    tip.hidden = !text;
    if (!text || !anchor) return;
    setText(tip, text);
    const [around, own] = [anchor.getBoundingClientRect(), tip.getBoundingClientRect()];
    const room = document.documentElement.clientWidth - own.width - MARGIN;
    const left = Math.max(MARGIN, Math.min(around.left + (around.width - own.width) / 2, room));
    const fits = around.bottom + own.height + MARGIN < innerHeight;
    tip.style.translate = `${left}px ${fits ? around.bottom + 4 : Math.max(around.top - own.height - 4, 0)}px`;
  }

  /** @param {string} text @param {string} [link] for the reader to copy themselves */
  notice(text, link) {
    clearTimeout(this.noticeTimer);
    this.noticeElement.textContent = text;
    if (link) {
      const field = Object.assign(document.createElement("input"), { value: link, readOnly: true, ariaLabel: "Link" });
      this.noticeElement.append(field);
      field.select();
      field.addEventListener("blur", () => setTimeout(() => this.noticeElement.replaceChildren()));
      field.focus({ preventScroll: true });
    } else this.noticeTimer = setTimeout(() => this.noticeElement.replaceChildren(), NOTICE_TIME);
  }

  /** Spoken once things are quiet, so a held key is one announcement. @param {() => string} words */
  announce(words) {
    clearTimeout(this.voiceTimer);
    this.voiceTimer = setTimeout(() => setText(this.voice, words()), QUIET_TIME);
  }

  /** @param {Element} near a control or a handle, whose figure's numbers are to be read out */
  announceValues(near) {
    const readouts = near.closest(".mv-figure")?.querySelectorAll(".mv-readout, .mv-entry:not([hidden])") ?? [];
    this.announce(() =>
      Array.from(readouts, (each) => `${one(each, ".mv-name").textContent} ${one(each, "output").textContent}`).join(
        ", ",
      ),
    );
  }
}
