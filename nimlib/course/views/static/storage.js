// What the browser keeps: progress facts, and each activity's work. docs/formats.md describes both.

export const FACTS = "nimlib.1."; // the 1 is the format's version
export const WORK = "nimlib.work.1.";
export const STORAGE_CHANGED = "nimlib-progress";
// Where storage is blocked or full, things still last as long as the page.
const unsaved = (globalThis.nimlibUnsaved ??= new Map());

function tryStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const stored = (key) => (unsaved.has(key) ? unsaved.get(key) : (tryStorage((all) => all.getItem(key)) ?? null));
export const outlastsThePage = (key) => !unsaved.has(key) && tryStorage(() => true);

export function store(key, value) {
  const saved = tryStorage((all) => (value === null ? all.removeItem(key) : all.setItem(key, value), true));
  if (saved || value === null) unsaved.delete(key);
  else unsaved.set(key, value);
}

export const storedKeys = (prefix) =>
  [...new Set([...(tryStorage(Object.keys) ?? []), ...unsaved.keys()])].filter((key) => key.startsWith(prefix)).sort();

export const storedFacts = () => storedKeys(FACTS).map((key) => key.slice(FACTS.length));

// Clearing reaches every tab, so that the next pupil finds nothing on any screen.
export const CLEARED = "nimlib-cleared";
const tellPage = (detail) => dispatchEvent(new CustomEvent(CLEARED, { detail }));
const tabs = (globalThis.nimlibTabs ??= Object.assign(new BroadcastChannel(CLEARED), { onmessage: ({ data }) => tellPage(data) }));

export function clear(keys, detail) {
  for (const key of keys) store(key, null);
  tabs.postMessage({ ...detail, keys });
  tellPage({ ...detail, keys });
}
