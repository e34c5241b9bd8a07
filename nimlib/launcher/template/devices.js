// What Safari and older browsers need from a Voilà page.

// anywidget calls this unguarded, and it came only with Safari 17.4, Firefox 124 and Chrome 116.
AbortSignal.any ??= (signals) => {
  const either = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) either.abort(signal.reason);
    signal.addEventListener("abort", () => either.abort(signal.reason), { signal: either.signal });
  }
  return either.signal;
};

// After Back, WebKit shows the page as it was, though its kernel has gone. The work is in storage.
addEventListener("pageshow", (event) => event.persisted && location.reload());
