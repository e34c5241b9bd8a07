// The service worker. A build is cached whole or not at all. offline.py puts VERSION and FILES above.

const FAMILY = `nimlib ${registration.scope} `; // other sites may share this host
const CACHE = FAMILY + VERSION;
const isAsset = (address) => address.startsWith("files/");
// A name such as Zoë's can be written in an address in several ways.
const spelled = (address) => address.split("/").map(decodeURIComponent).map(encodeURIComponent).join("/");

async function fetchFile({ address, integrity }) {
  // An asset's name changes with its content, so any copy will do.
  const kept = isAsset(address) && (await caches.match(address));
  const response = kept || (await fetch(address, { integrity, cache: isAsset(address) ? "default" : "no-cache" }));
  // A copy, since a browser refuses a page that was reached through a redirect.
  return new Response(await response.blob(), { headers: response.headers });
}

async function install() {
  const missing = (file) => (fault) => (file.optional ? null : Promise.reject(fault));
  const responses = await Promise.all(FILES.map((file) => fetchFile(file).catch(missing(file))));
  const cache = await caches.open(CACHE);
  await Promise.all(responses.map((response, index) => response && cache.put(spelled(FILES[index].address), response)));
  await skipWaiting();
}

// The build before stays, for pages of it that are still open.
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function respond(request) {
  const address = spelled(request.url.slice(registration.scope.length).replace(/[?#].*/, "") || "index.html");
  const find = (name) => caches.match(name, isAsset(name) ? {} : { cacheName: CACHE });
  // Some hosts leave .html out of a page's address.
  return (await find(address)) ?? (await find(`${address}.html`)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(registration.scope)) event.respondWith(respond(event.request));
});
