// The site shows its next page in this same window, so what a page listens to must end with it.
// In this block, addEventListener is the window's, with that done. Give `signal` to the document's.

const lifetime = new AbortController();
const { signal } = lifetime;
window.addEventListener("nimlib-leave", () => lifetime.abort(), { signal });

function addEventListener(type, listener, options) {
  window.addEventListener(type, listener, { ...(options === true ? { capture: true } : options), signal });
}
