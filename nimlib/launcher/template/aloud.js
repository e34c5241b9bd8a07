// For a child who cannot read yet. The widgets bring the voice, and speak their own replies.

const speech = () => (settings.aloud && globalThis.nimlibSpeech?.available() ? globalThis.nimlibSpeech : null);
const wordsOf = (parts) => parts.map((part) => part.innerText.replace(/[←→·]/g, "").trim()).filter(Boolean).join("\n");

const listen = addButton(
  "listen",
  () => speech() && [speech().on ? "sound" : "silence", "Listen"],
  () => speech().setOn(!speech().on),
);

let heard = {};
refreshers.push(() => {
  listen.ariaPressed = Boolean(speech()?.on);
  if (!speech()?.on || !isStepping()) return (heard = {});
  const question = wordsOf(within(state.step, ".nim-question"));
  const isNewStep = heard.step !== state.step;
  if (!isNewStep && question === heard.question) return;
  // A question that has only now arrived would cut off the text before it, so that starts again.
  const text = isNewStep || !heard.question ? wordsOf(within(state.step, ".jp-RenderedMarkdown")) : "";
  heard = { step: state.step, question };
  speech().say(`${text}\n${question}`.trim());
});
addEventListener("nimlib-speech", refresh);

for (const reveal of page.querySelectorAll(".jp-RenderedMarkdown details")) {
  reveal.addEventListener("toggle", () => {
    if (reveal.open && speech()?.on) speech().say(wordsOf([...reveal.querySelectorAll(":scope > :not(summary)")]));
  });
}
