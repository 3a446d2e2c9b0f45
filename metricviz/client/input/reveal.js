/** Follows links to what a tab or a dropdown hides. */

const SHARED_STATE = /^mv\d+\.[^.]*\./; // it comes before the anchor in a copied link

/** @param {string} hash */
function elementAt(hash) {
  const id = hash.slice(1).replace(SHARED_STATE, "");
  try {
    return document.getElementById(id) ?? document.getElementById(decodeURIComponent(id));
  } catch {
    return null; // it is no URL
  }
}

/**
 * @param {string} closed a selector for what hides its contents
 * @param {(element: HTMLElement) => void} open
 */
export function revealOnLinks(closed, open) {
  /** @param {string} hash */
  const reveal = (hash) => {
    const target = elementAt(hash);
    if (!target?.closest(closed)) return;
    for (let each = /** @type {HTMLElement | null} */ (target); each; each = each.parentElement) {
      if (each.matches(closed)) open(each);
    }
    target.scrollIntoView();
  };
  addEventListener("hashchange", () => reveal(location.hash));
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link?.hash && link.href === location.href) reveal(link.hash); // following it again changes no hash
  });
  reveal(location.hash);
}
