// The widget: draws the tree that Python sends, and sends back which control was used.
// dom.js, browser.js and piles.js are joined in front of this file (see screen.py).

const REPLY_PAUSE = 700; // the pause is here because sleeping in the kernel would block it
const SLOW = 700;
const SILENT = 6000;

// Parts that need the browser. Each turns a node from Python into ordinary elements.
const PARTS = {
  piles({ attrs, action }, local, screen) {
    if (!attrs.computersTurn) return drawPiles(attrs, local, screen, { action });
    const reply = (event) => screen.send(action, {}, event?.currentTarget);
    if (isPresenting()) return drawPiles(attrs, local, screen, { reply });
    if (!screen.waiting) screen.timers.push(setTimeout(reply, REPLY_PAUSE));
    return drawPiles(attrs, local, screen, {});
  },

  facts({ attrs, action }, local, screen) {
    const facts = storedFacts();
    const [ours, known] = [facts.join(), attrs.known.join()];
    // Say it once, unless it was not heard: two browsers on one kernel would argue for ever.
    const said = ours === local.said && known !== local.over;
    if (ours === known) local.over = null;
    if (screen.waiting || ours === known || said) return;
    Object.assign(local, { said: ours, over: known });
    screen.send(action, { facts });
  },

  done: ({ attrs }) =>
    storedFacts().some((fact) => attrs.facts.includes(fact)) && h("span.nim-done", {}, "✓ Done"),

  speak: ({ attrs }) =>
    localVoice() && h("button.nim-button", { type: "button", onclick: () => speak(attrs.text) }, "Read it to me"),

  copy({ attrs }, local, screen) {
    async function onclick({ currentTarget }) {
      local.copied = (await copyText(currentTarget.previousSibling)) && attrs.text;
      screen.draw();
    }
    const label = local.copied === attrs.text ? "Copied" : "Copy";
    return h(
      "div.nim-copy",
      {},
      h("code.nim-code", {}, attrs.text),
      h("button.nim-button", { type: "button", "aria-label": `${label} ${attrs.name}`, onclick }, label),
    );
  },
};

function fieldsOf(form, submitter) {
  const fields = {};
  for (const [name, value] of new FormData(form, submitter)) (fields[name] ??= []).push(value);
  return fields;
}

// Not offsetParent, which would make the browser lay the page out there and then.
const isShown = (element) => element.isConnected && !element.closest("[hidden], details:not([open]) > div");

class Screen {
  locals = {};
  timers = []; // the computer's pause, which starts again with each drawing
  alarms = []; // for a kernel that is slow or silent
  waiting = null;

  constructor(model, root) {
    this.model = model;
    this.root = root;
  }

  expand(node, parts) {
    if (typeof node === "string") return node;
    const [tag, attrs, children, action] = node;
    if (PARTS[tag]) {
      const number = (parts[tag] = (parts[tag] ?? 0) + 1);
      return PARTS[tag]({ attrs, action }, (this.locals[tag + number] ??= {}), this);
    }
    const send = (event, fields) => action && this.send(action, fields, event.currentTarget);
    if (tag === "form") {
      attrs.onsubmit = (event) => {
        event.preventDefault();
        send(event, fieldsOf(event.currentTarget, event.submitter));
      };
    } else if (action && tag === "select") {
      attrs.onchange = (event) => send(event, { value: [event.currentTarget.value] });
    } else if (action) attrs.onclick = (event) => send(event, {});
    return { tag, attrs, children: children.map((child) => this.expand(child, parts)).filter(Boolean) };
  }

  draw() {
    const { tree, error, revision } = JSON.parse(this.model.get("view"));
    this.revision = revision;
    const focused = this.root.contains(document.activeElement) && document.activeElement;
    const family = [];
    for (let element = focused; element && element !== this.root; element = element.parentElement) family.push(element);
    this.timers.splice(0).forEach(clearTimeout);
    this.showNotice(null); // it stands among the drawn elements, and is not one of them
    const drawn = this.drawn;
    patchChildren(this.root, (this.drawn = [this.expand(tree, {})]), drawn);
    if (focused && !isShown(focused)) this.refocus(family);
    this.showNotice(this.waiting?.notice ?? (error && h("p.nim-notice.nim-error", { role: "alert" }, error)));
  }

  // The focused control has gone, so move to one close by rather than to the top of the page.
  refocus(family) {
    for (const selector of ['.nim-counter[tabindex="0"]', "button:not([aria-disabled=true]), input"]) {
      for (const element of family.filter((element) => element.isConnected)) {
        const target = [...element.querySelectorAll(selector)].find(isShown);
        if (target) return target.focus({ preventScroll: true });
      }
    }
  }

  // Notices stand beside the control that was used, where the eye already is.
  showNotice(notice) {
    this.notice?.remove();
    if (!notice) return;
    if (!notice.element) patch(notice);
    const near = this.sender?.isConnected && this.sender.closest("form, .nim-piles, .nim-tools");
    (near || this.root.querySelector("[role=status]") || this.root.lastChild).after((this.notice = notice.element));
  }

  send(action, fields, sender) {
    this.sender = sender;
    // The revision lets Python ignore a click that arrives twice, or was made on an older board.
    try {
      this.model.send({ revision: this.revision, action, fields });
    } catch {
      this.waiting ??= {}; // Lab refuses to send once the kernel has restarted
      return this.showNotice((this.waiting.notice = this.silenceNotice(sender)));
    }
    if (this.waiting) return;
    const waiting = (this.waiting = {});
    const after = (delay, notice) => setTimeout(() => this.showNotice((waiting.notice = notice())), delay);
    const working = () => h("p.nim-notice", {}, "Working… ", h("progress", { "aria-label": "Working" }));
    this.alarms = [after(SLOW, working), after(SILENT, () => this.silenceNotice(sender))];
  }

  silenceNotice(sender) {
    const code = (sender?.closest("[data-code]") ?? this.root.querySelector("[data-code]"))?.dataset.code;
    const remedy = document.body.dataset.voila
      ? "Reload this page to start again."
      : "Choose Run ▸ Restart Kernel and Run All Cells.";
    const rescue = code ? ` To carry on with this game, paste this game code: ${code}` : "";
    const text = `Python is not answering: its kernel has stopped, or is still busy. ${remedy}${rescue}`;
    return h("p.nim-notice.nim-error", { role: "alert" }, text);
  }

  stopWaiting() {
    this.waiting = null;
    [...this.alarms.splice(0), ...this.timers.splice(0)].forEach(clearTimeout);
  }
}

export default {
  initialize({ model }) {
    model.on("msg:custom", ({ effect, value }) => EFFECTS[effect]?.(value));
  },

  render({ model, el }) {
    const root = el.appendChild(Object.assign(document.createElement("div"), { className: "nim" }));
    const screen = new Screen(model, root);
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const redraw = () => screen.draw();
    const answered = () => {
      screen.stopWaiting();
      screen.draw();
    };
    model.on("change:view", answered);
    for (const event of [FACTS_CHANGED, "storage", "nimlib-presenting"]) addEventListener(event, redraw, options);
    globalThis.speechSynthesis?.addEventListener?.("voiceschanged", redraw, options);

    // The second half of a double click on Take must not land on whatever replaces the button.
    let tookLast = false;
    const swallowEcho = (event) => {
      if (event.detail > 1 && tookLast) event.stopPropagation();
      else tookLast = Boolean(event.target.closest(".nim-take"));
    };
    root.addEventListener("click", swallowEcho, { ...options, capture: true });

    // If Lab hears Enter, it cancels it, and a text box then never sends its form.
    root.addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation(), options);

    screen.draw();
    return () => {
      listening.abort();
      screen.stopWaiting();
      model.off("change:view", answered);
    };
  },
};
