// What older browsers need before any board can load.

// anywidget calls this unguarded, and it came only with Safari 17.4, Firefox 124 and Chrome 116.
AbortSignal.any ??= (signals) => {
  const either = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) either.abort(signal.reason);
    signal.addEventListener("abort", () => either.abort(signal.reason), { signal: either.signal });
  }
  return either.signal;
};
