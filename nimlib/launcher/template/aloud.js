// For a child who cannot read yet. The widgets bring the voice, and speak their own replies.

const speech = () => (settings.aloud && globalThis.nimlibSpeech?.available() ? globalThis.nimlibSpeech : null);
const wordsOf = (parts) =>
  parts.filter((part) => part.offsetParent).map((part) => part.innerText.replace(/·|[○◐●★]+(?= \d)/g, "").trim()).filter(Boolean).join("\n");

const listen = addButton(
  "listen",
  () => speech() && [speech().on ? "sound" : "silence", "Listen"],
  () => speech().setOn(!speech().on),
);

const SPOKEN = ".jp-RenderedMarkdown, .nim-question, .nim-aloud li, .nim-hand-in > p:not(.nim-quiet)";

// A step is read as it is shown, and again if its widget arrives late.
let heard = "";
refreshers.push(() => {
  listen.ariaPressed = Boolean(speech()?.on);
  const showing = speech()?.on && isStepping() ? `${state.step} ${within(state.step, ".nim").length > 0}` : "";
  if (showing && showing !== heard) speech().say(wordsOf(within(state.step, SPOKEN)));
  heard = showing;
});
addEventListener("nimlib-speech", refresh);

for (const reveal of page.querySelectorAll(".jp-RenderedMarkdown details")) {
  reveal.addEventListener("toggle", () => {
    if (reveal.open && speech()?.on) speech().say(wordsOf([...reveal.querySelectorAll(":scope > :not(summary)")]));
  });
}
