// Goes to the site's other pages inside this document, so that Python and the full screen last.
// The new page's body takes the old one's place, and its scripts run as they would on loading.
// Whatever a page has set up must end at the event nimlib-leave.

const PAGE_PATIENCE = 10_000; // after which the browser tries, and tells of any trouble in its own way

const withoutHash = ({ pathname, search }) => pathname + search;
const folderOf = (path) => path.replace(/[^/]*$/, "");
const scrollPlaces = new Map();
let pageShown = withoutHash(location);
let latestMove;
let scriptsHaveRun;
let isUntapped = false;

// Some hosts leave .html out of a page's address.
const isSitePage = ({ origin, pathname }) => origin === location.origin && folderOf(pathname) === folderOf(location.pathname) && /\/[^./]*$|\.html$/.test(pathname);
// There is no telling what an author's own script leaves behind.
const hasOwnScript = (page) => page.querySelector("[data-place] script:not([type*=json])");
// Whether the page has something to lose, which only the browser may ask about.
const wantsToStay = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));

// The styles and modules that `page` has and `other` has not, such as the editor's.
function linksOnlyIn(page, other) {
  const linksOf = ({ head }) => [...head.querySelectorAll("link[rel=stylesheet], link[rel=modulepreload]")];
  const shared = linksOf(other).map((link) => link.getAttribute("href"));
  return linksOf(page).filter((link) => !shared.includes(link.getAttribute("href")));
}

// Only styles are waited for, since Safari 16 never preloads a module.
function addLink(link) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(link.cloneNode(), { onload, onerror }));
    if (link.rel !== "stylesheet") onload();
  });
}

// Null for a page that needs a document of its own, such as one from a newer edition.
async function fetchPage(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(PAGE_PATIENCE) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const isWhole = response.ok && page.getElementById("nim-site-end");
    if (!isWhole || page.body.dataset.edition !== document.body.dataset.edition || [page, document].some(hasOwnScript)) return null;
    await Promise.all(linksOnlyIn(page, document).map(addLink));
    return page;
  } catch {
    return null;
  }
}

function leavePage() {
  scrollPlaces.set(pageShown, scrollY);
  pageShown = null;
  globalThis.nimlibSpeech?.say("");
  dispatchEvent(new Event("nimlib-leave"));
}

function showPage(page) {
  pageShown = withoutHash(location);
  document.title = page.title;
  for (const link of linksOnlyIn(document, page)) link.remove();
  document.querySelector("head style").replaceWith(page.querySelector("head style"));
  document.body = page.body;
  isUntapped = true;
  dispatchEvent(new Event("nimlib-arrive"));
  scriptsHaveRun = new Promise((done) => addEventListener("nimlib-loaded", done, { once: true }));
  // A script that came from a parser never runs, but a copy of it does.
  for (const script of document.body.querySelectorAll("script")) {
    const copy = element("script", { async: false, textContent: script.textContent });
    for (const { name, value } of script.attributes) copy.setAttribute(name, value);
    script.replaceWith(copy);
  }
  // So that a screen reader tells of the new page, and Tab starts at its top.
  Object.assign(document.querySelector("main"), { tabIndex: -1, ariaLabel: document.title }).focus({ preventScroll: true });
  return scriptsHaveRun;
}

// `arrival` is as the browser's own navigation timing has it: "navigate", "back_forward" or "reload".
async function moveTo(address, arrival = "navigate", keepsScroll = arrival === "back_forward") {
  const isNew = arrival === "navigate";
  const move = (latestMove = Symbol());
  document.body.ariaBusy = true;
  const [page] = await Promise.all([fetchPage(address), scriptsHaveRun]);
  if (move !== latestMove) return;
  document.body.ariaBusy = null;
  if (!page || wantsToStay()) return isNew ? location.assign(address) : location.reload();
  leavePage();
  if (isNew) history.pushState(null, "", address);
  page.body.dataset.arrival = arrival;
  await showPage(page);
  if (keepsScroll && scrollPlaces.has(pageShown)) scrollTo(0, scrollPlaces.get(pageShown));
  else document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

// The next page can come so soon that the second half of a double tap would land on it.
function ignoreSecondTap(event) {
  isUntapped &&= event.detail > 1;
  if (!isUntapped) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
addEventListener("click", ignoreSecondTap, { capture: true });

addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]:not([download], [target])");
  if (!link || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!isSitePage(link) || withoutHash(link) === withoutHash(location)) return;
  event.preventDefault();
  moveTo(link.href);
});

addEventListener("popstate", () => {
  latestMove = document.body.ariaBusy = null;
  if (withoutHash(location) === pageShown) return;
  leavePage(); // at once, or it would take the other page's hash for its own
  moveTo(location.href, "back_forward");
});
