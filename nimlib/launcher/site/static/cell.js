// One code cell: its editor, what is kept of it, and what it shows. docs/formats.md has the format.
import { createEditor } from "prism-code-editor/index.js";
import { defaultKeymap, editHistory, editorCommands } from "prism-code-editor/extensions/commands/index.js";
import "prism-code-editor/prism/languages/python.js";
import "prism-code-editor/languages/python.js";
import { button, element } from "host.js";
import { CLEARED, WORK, outlastsThePage, store, stored, storedKeys } from "widget.js";

const note = (words) => element("p", { className: "nim-code-note" }, words);
const output = (content) => element("div", { className: "jp-OutputArea-child" }, content);
// As Lab has them, except that brackets do not close themselves and Shift+Enter is ours.
const { "8+Enter": _shiftEnter, "Mod+Enter": _controlEnter, Tab, "8+Tab": shiftTab, ...KEYS } = defaultKeymap;

function keptCell(key) {
  try {
    const kept = JSON.parse(stored(key));
    return kept.version === 1 && typeof kept.code === "string" ? kept : null;
  } catch {
    return null;
  }
}

class Cell {
  ranCode = null; // what the pupil last ran here to its end
  #runs = 0; // that are under way
  #hasOutputs = false; // from the run that is under way
  #isTyping = false;

  // A cell that the pupil added has no `original`, and comes `after` one of the lesson's.
  constructor(notebook, box, { id, original = "", after }) {
    Object.assign(this, { notebook, box, id, original, after, key: notebook.prefix + id });
    this.oldOutputs = [...box.querySelectorAll(".jp-OutputArea-child:has(.jp-RenderedText, .nim-site-activity)")];
    this.activities = notebook.activities.filter(({ el }) => box.contains(el));
    this.readyMade = [...box.querySelectorAll(".jp-OutputArea-child")].filter((each) => !this.oldOutputs.includes(each));
    this.outputs = element("div", { className: "nim-code-outputs", ariaLive: "polite" });
    this.buttons = {
      run: button("Run", () => notebook.run(this, { reveal: true })),
      stop: button("Stop", () => notebook.stop()),
      reset: button("Put it back", () => this.replace(original)),
      earlier: button("My earlier code", () => this.replace(this.earlier)),
    };
    for (const [name, each] of Object.entries(this.buttons)) each.classList.add(`nim-code-${name}`);
    this.buttons.reset.title = "Put this cell back as it was in the lesson";

    const listing = box.querySelector(".jp-InputArea-editor");
    listing.replaceChildren();
    listing.after(element("div", { className: "nim-code-tools" }, ...Object.values(this.buttons)));
    box.querySelector(".jp-Cell-inputWrapper").after(this.outputs);
    box.classList.remove("jp-mod-noOutputs");
    box.classList.add("nim-code");
    this.#addEditor(listing);
    this.load();
  }

  get code() {
    return this.editor.value;
  }

  #addEditor(listing) {
    // Tab indents only for someone who has clicked or typed here, so tabbing through the page is never trapped.
    const whileTyping = (command) => (editor) => this.#isTyping && command(editor);
    const keys = { ...KEYS, Tab: whileTyping(Tab), "8+Tab": whileTyping(shiftTab) };
    const options = { language: "python", value: this.original, tabSize: 4 };
    this.editor = createEditor(listing, options, editorCommands(keys, []), editHistory());
    this.editor.keyCommandMap.Escape = () => this.buttons.run.focus();
    const { textarea } = this.editor;
    textarea.setAttribute("aria-label", "Python code");
    textarea.setAttribute("aria-describedby", "nim-code-keys");
    textarea.setAttribute("autocorrect", "off");
    textarea.addEventListener("pointerdown", () => (this.#isTyping = true));
    textarea.addEventListener("focusout", () => (this.#isTyping = false));
    textarea.addEventListener("keydown", (event) => {
      if (!["Tab", "Shift", "Escape"].includes(event.key)) this.#isTyping = true;
      if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!event.repeat) this.buttons.run.click();
    });
    this.editor.on("update", () => this.code !== this.keptCode && this.#keep());
  }

  // Takes what the browser has kept, which another tab may have changed.
  load() {
    const kept = keptCell(this.key);
    this.earlier = typeof kept?.earlier === "string" ? kept.earlier : undefined;
    this.keptCode = kept?.code ?? this.original;
    if (this.code !== this.keptCode) {
      this.editor.setOptions({ value: this.keptCode });
      this.#showOnly("This is your code. It has not been run yet.");
      this.isStale = true;
    }
    this.refresh();
  }

  // What it replaces stays one press away.
  replace(code) {
    if (code === this.code) return;
    this.earlier = this.code === this.original ? undefined : this.code;
    const hadFocus = this.box.contains(document.activeElement);
    this.editor.setOptions({ value: code });
    this.#showOnly("This code has not been run yet.");
    if (hadFocus) this.buttons.run.focus();
  }

  #keep() {
    const { code, earlier, after } = this;
    const isUntouched = code === this.original && earlier === undefined;
    store(this.key, isUntouched ? null : JSON.stringify({ version: 1, code, earlier, after }));
    Object.assign(this, { keptCode: code, isStale: true });
    this.#markLine(null);
    this.refresh();
    this.notebook.edited(outlastsThePage(this.key));
  }

  refresh() {
    const { run, stop, reset, earlier } = this.buttons;
    run.classList.toggle("nim-code-next", Boolean(this.isStale) && !this.#runs);
    stop.hidden = !this.#runs;
    reset.hidden = this.code === this.original || this.after !== undefined;
    earlier.hidden = this.earlier === undefined || this.earlier === this.code;
    this.box.classList.toggle("nim-code-running", this.#runs > 0);
  }

  // Whether it ran to its end. After Stop, the promise is never settled.
  async run(code) {
    this.#runs++;
    this.isStale = code !== this.code;
    this.refresh();
    const { finished } = await this.notebook.python.ask({ cell: this.id, code }, (each) => {
      this.#startOutputs();
      this.#show(each, code);
    });
    this.#startOutputs();
    this.#hasOutputs = false;
    if (!this.outputs.hasChildNodes() && !this.readyMade.length) this.outputs.append(note("✓ It ran, and printed nothing."));
    this.ranCode = code;
    this.#runs--;
    this.refresh();
    return finished;
  }

  // The last run's outputs stay until there are new ones, so that the page holds still.
  #startOutputs() {
    if (!this.#hasOutputs) this.#clear();
    this.#hasOutputs = true;
  }

  // Python has been ended, along with every activity that this cell's runs made.
  stopped(words) {
    for (const activity of this.activities) if (this.outputs.contains(activity.el)) activity.retire();
    if (!this.#runs) return;
    if (this.box.contains(document.activeElement)) this.editor.textarea.focus({ preventScroll: true });
    this.#startOutputs();
    this.#hasOutputs = false;
    this.outputs.prepend(element("p", { className: "nim-code-advice" }, words));
    Object.assign(this, { ranCode: null, isStale: true });
    this.#runs = 0;
    this.refresh();
  }

  #clear() {
    for (const activity of this.activities.splice(0)) activity.retire();
    for (const old of this.oldOutputs.splice(0)) old.remove();
    this.outputs.replaceChildren();
    this.#markLine(null);
  }

  #showOnly(words) {
    this.#clear();
    this.outputs.append(note(words));
  }

  #show({ kind, text, line, advice, question, number, view }, code) {
    const printed = (className, ...more) => output(element("div", { className: `jp-RenderedText ${className}` }, element("pre", { tabIndex: 0 }, text), ...more));
    if (kind === "text") {
      const open = this.outputs.lastChild?.querySelector(".nim-code-printed pre");
      if (open) open.append(text);
      else this.outputs.append(printed("nim-code-printed"));
    } else if (kind === "activity") {
      const el = element("div", { className: "jp-OutputArea-output nim-site-activity", ariaLive: "off" });
      this.outputs.append(output(el));
      this.activities.push(this.notebook.showActivity(number, el, view));
      this.#announce(el.querySelector(".nim-exercise [role=status]")?.textContent);
    } else if (kind === "error") {
      const help = [advice, question && `Nothing was marked. Your task: ${question}`].filter(Boolean);
      this.outputs.append(printed("nim-code-error", ...help.map((words) => element("p", { className: "nim-code-advice" }, words))));
      if (code === this.code) this.#markLine(line);
    } else if (!this.readyMade.length) this.outputs.append(note(text));
  }

  // A card that arrives with its verdict already in it is not read out.
  #announce(verdict) {
    if (verdict) this.outputs.append(element("p", { className: "nim-code-unseen" }, verdict));
  }

  #markLine(number) {
    this.box.querySelector(".nim-code-fault")?.classList.remove("nim-code-fault");
    if (number) this.editor.lines[number]?.classList.add("nim-code-fault");
  }

  reveal() {
    this.box.dispatchEvent(new Event("nimlib-ran", { bubbles: true }));
    const result = this.outputs.querySelector(".nim-code-error") ?? this.outputs.querySelector(".nim-exercise [role=status]");
    this.outputs.querySelector(".nim-exercise")?.scrollIntoView({ block: "nearest" }); // with its Hint, if that fits
    (result ?? this.outputs.firstElementChild)?.scrollIntoView({ block: "nearest" });
  }
}
