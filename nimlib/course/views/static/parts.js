// Small parts that need the browser. Each turns a node from Python into ordinary elements.
import { PARTS, h } from "./dom.js";
import { copyText } from "./effects.js";
import { storedFacts } from "./storage.js";

PARTS.done = ({ attrs }) => storedFacts().some((fact) => attrs.facts.includes(fact)) && h("span.nim-done", {}, "✓ Done");

// Reads `text`, or else all that the activity is saying. A screen with one may also speak unasked.
PARTS.speak = ({ attrs }, _local, screen) => {
  screen.speaks = true;
  const onclick = () => nimlibSpeech.say(speechSynthesis.speaking ? "" : (attrs.text ?? nimlibSpeech.sayings(screen.root).join(" ")));
  return nimlibSpeech.available() && h("button.nim-button.nim-speak", { type: "button", "data-icon": "🔊", onclick }, "Read it to me");
};

// stage.css shows this only where there is no room for the settings themselves.
PARTS.options = (_node, local, screen) => {
  function onclick() {
    local.open = !local.open;
    screen.draw();
  }
  return h("button.nim-button.nim-options", { type: "button", "data-icon": "⚙️", "aria-expanded": String(Boolean(local.open)), onclick }, "Options");
};

PARTS.share = ({ attrs }) =>
  globalThis.nimlibHost?.share &&
  h("button.nim-button", { type: "button", "data-icon": "🔗", onclick: () => nimlibHost.share(attrs.code) }, "Send this game to a friend");

PARTS.copy = ({ attrs }, local, screen) => {
  async function onclick({ currentTarget }) {
    const isCopied = await copyText(currentTarget.previousSibling);
    local.copied = isCopied && attrs.text;
    local.refused = !isCopied && attrs.text;
    screen.draw();
  }
  const button = (label, onclick) => h("button.nim-button", { type: "button", "aria-label": `${label} ${attrs.name}`, onclick }, label);
  const share = /^[GP]/.test(attrs.text) && globalThis.nimlibHost?.share;
  return h(
    "div.nim-copy",
    {},
    h("code.nim-code", {}, attrs.text),
    button(local.copied === attrs.text ? "Copied" : "Copy", onclick),
    share && button("Share", () => nimlibHost.share(attrs.text)),
    local.refused === attrs.text && h("p.nim-notice", { role: "alert" }, "This browser will not copy it for you. Copy the code by hand, or write it down."),
  );
};
