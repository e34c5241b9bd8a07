// What only the browser can do: keep progress, speak, copy and save files.

const FACT_PREFIX = "nimlib.1."; // the 1 is the format's version
const FACTS_CHANGED = "nimlib-progress";
// Where storage is blocked, progress still lasts as long as the page.
const unsavedFacts = (globalThis.nimlibUnsavedFacts ??= new Set());

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(FACT_PREFIX));
  } catch {
    return [];
  }
}

function storedFacts() {
  return [...new Set([...storedKeys().map((key) => key.slice(FACT_PREFIX.length)), ...unsavedFacts])].sort();
}

const EFFECTS = {
  remember(facts) {
    for (const fact of facts) {
      try {
        localStorage.setItem(FACT_PREFIX + fact, "");
      } catch {
        unsavedFacts.add(fact);
      }
    }
    dispatchEvent(new Event(FACTS_CHANGED));
  },
  forget() {
    unsavedFacts.clear();
    for (const key of storedKeys()) localStorage.removeItem(key);
    dispatchEvent(new Event(FACTS_CHANGED));
  },
  download({ name, type, base64 }) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

// Only a voice on this device: the others send the text to a server.
const localVoice = () =>
  globalThis.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith("en"));

function speak(text) {
  const wasSpeaking = speechSynthesis.speaking;
  speechSynthesis.cancel();
  if (wasSpeaking) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: localVoice(), rate: 0.85 }));
}

async function copyText(element) {
  getSelection().selectAllChildren(element);
  try {
    await navigator.clipboard.writeText(element.textContent);
    return true;
  } catch {
    return document.execCommand("copy"); // a classroom server is plain http, with no clipboard API
  }
}

const isPresenting = () => document.body.classList.contains("nim-presenting");
