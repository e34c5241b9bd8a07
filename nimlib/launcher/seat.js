// Runs first in each page of a room, with its `kernelId` and `xsrf` token.

// Voilà says goodbye only once it has loaded, and only at beforeunload, which tablets skip.
addEventListener("pagehide", () => navigator.sendBeacon(`/voila/api/shutdown/${kernelId}?_xsrf=${xsrf}`));

// Voilà would wait for ever for a kernel that died before the boards arrived.
const watch = setInterval(async () => {
  if (window.jupyterapp?.widgetManager?.restoredStatus) return clearInterval(watch);
  const answer = await fetch(`/api/kernels/${kernelId}`).catch(() => null);
  if (answer?.status !== 404) return;
  clearInterval(watch);
  window.stop();
  document.documentElement.innerHTML = notice;
}, 2000);
