/** The page's state in a URL's fragment: #mv1.<deflated JSON, in base64url>.<element to scroll to> */
import { sameValues, targetOf } from "../dom.js";
import { Outdated, snapshotOf, valuesFrom } from "./snapshot.js";

/** @typedef {import("../input/inbox.js").Page} Page */

const LINK = /^#mv(\d+)\.([^.]*)(?:\.(.*))?$/;
const LONGEST_LINK = 64000; // characters
const LONGEST_STATE = 2000000; // bytes, once inflated

class Oversized extends Error {}

/** @param {BlobPart} input @param {CompressionStream | DecompressionStream} stream */
async function through(input, stream) {
  const reader = new Blob([input]).stream().pipeThrough(stream).getReader();
  const chunks = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > LONGEST_STATE) throw new Oversized();
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @param {Page} page @param {HTMLElement} button */
async function copyLink({ store, messages }, button) {
  const samples = [...store.samples.values()];
  const changed = samples.map((sample) => [
    sample.name,
    sameValues(sample.values, sample.initial) ? null : snapshotOf(sample),
  ]);
  const json = JSON.stringify(Object.fromEntries(changed));
  const bytes = json.length > LONGEST_STATE / 2 ? null : await through(json, new CompressionStream("deflate"));
  if (!bytes || bytes.length * 1.34 + 200 > LONGEST_LINK)
    return messages.notice("Too many rows have changed to fit in a link.");
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const anchor = (
    button.closest("figure[id], .mv-exercise[id]") ?? button.closest(".mv-controls")?.previousElementSibling
  )?.id;
  const url = new URL(location.href);
  url.hash = `mv1.${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}${anchor ? `.${anchor}` : ""}`;
  history.replaceState(history.state, "", url);
  try {
    await navigator.clipboard.writeText(url.href);
    messages.notice("Link copied. It opens this page as it is now.");
  } catch {
    messages.notice("Copy this link to share the page as it is now:", url.href);
  }
}

/** Take all of the link's state or none of it. True if there was one to take. @param {Page} page */
export async function openLink({ store, messages }) {
  const [, version, code, anchor] = LINK.exec(location.hash) ?? [];
  if (!version) return false;
  try {
    if (version !== "1") throw new Outdated();
    if (code.length > LONGEST_LINK) throw new Oversized();
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    const json = JSON.parse(new TextDecoder().decode(await through(bytes, new DecompressionStream("deflate"))));
    const changes = Object.entries(json).flatMap(([name, snapshot]) => {
      const sample = store.samples.get(name);
      if (!sample && snapshot) throw new Outdated();
      return sample ? [{ sample, values: snapshot ? valuesFrom(sample, snapshot) : sample.initial }] : [];
    });
    await Promise.all(changes.map(({ sample, values }) => store.change(sample, values)));
  } catch (error) {
    const fault = error instanceof Outdated ? "was made for another version of this page" : "is damaged";
    messages.notice(`This link ${error instanceof Oversized ? "is too large" : fault}, so its state was not loaded.`);
    return false;
  }
  const ids = Array.from(document.querySelectorAll("[id]"));
  ids.find((element) => [element.id, encodeURI(element.id)].includes(anchor))?.scrollIntoView();
  return true;
}

/** Once the reader moves on from a link's state, a reload must not bring it back. @param {Page} page */
export function forgetLinkOnChange({ store }) {
  for (const sample of store.samples.values()) {
    sample.listeners.push(() => {
      if (!opening && LINK.test(location.hash)) history.replaceState(history.state, "", location.href.split("#")[0]);
    });
  }
}

let opening = false;

/** @param {import("../input/inbox.js").Inbox} inbox */
export function listenToLinks(inbox) {
  inbox.on("click", (event) => {
    const button = targetOf(event, "[data-control=link]");
    if (button) inbox.act((page) => copyLink(page, button));
  });
  /** @param {Page} page */
  const reopen = async (page) => {
    opening = true;
    await openLink(page);
    opening = false;
  };
  addEventListener("hashchange", () => inbox.act(reopen), { signal: inbox.ending.signal });
}
