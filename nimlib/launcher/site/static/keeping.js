// The page's end of the service worker: it has the course kept for offline use, and says how that went.

const READY = "✓ The course is ready to use offline.";
const ANNOUNCED_FOR = 6000;

function sayInFooter(words) {
  document.getElementById("nim-site-offline").textContent = words;
}

// For a moment, since the footer may be out of sight.
function announce(words) {
  const news = document.getElementById("nim-site-news");
  if (news.firstElementChild) return;
  const box = news.appendChild(element("div", { className: "nim-site-box", ariaLive: "polite" }, words));
  setTimeout(() => box.remove(), ANNOUNCED_FOR);
}

// `signal` is aborted when the page is left.
async function keepForOffline(signal) {
  if (signal.aborted) return;
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("offline.js").catch(() => workers.controller && workers.ready);
  if (!registration) return sayInFooter("The course cannot be kept for offline use here.");
  let isRefused = false;

  function hearDamaged(file) {
    isRefused = true;
    if (!registration.active) return sayInFooter(`The course is not ready to use offline, because ${file} did not arrive whole.`);
    const words = `There is a newer course, but ${file} did not arrive whole. You still have the earlier one.`;
    sayInFooter(words);
    announce(words);
  }

  function ask() {
    isRefused = false;
    registration.active?.postMessage("fill gaps");
  }

  workers.onmessage = ({ data }) => {
    if (data.damaged) hearDamaged(data.damaged);
    else if (!isRefused) sayInFooter(READY);
  };
  workers.addEventListener("controllerchange", ask, { signal });
  ask();
  registration.update().catch(() => {}); // there may be no network
}

// When a rebuilt site has arrived, show it at once, unless somebody is at work on this page.
function reloadWhenRebuilt(signal) {
  if (!navigator.serviceWorker?.controller || carriedCode()) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  const stay = () => (navigator.serviceWorker.oncontrollerchange = null);
  for (const event of ["pointerdown", "keydown", "click", "hashchange", "popstate"]) addEventListener(event, stay, { capture: true, signal });
}
