// A lesson whose code can be edited and run. cell.js and notebook_file.js are joined in front of this file.

const HOW = "Click in a cell, change it, and press Run or Shift+Enter. Work down the page: a green Run is waiting to be pressed. Tab pushes a line in, and Escape leaves the cell.";
const STOPPED = "You stopped this cell. If it seemed stuck, look for a loop that never ends. Then run it again.";
const CRASHED = "This was too much for the browser, so Python has been started again. Most likely, a function keeps calling itself. Each call must ask about something smaller.";
const NOT_KEPT = "This browser is not keeping your code. Press Download before you leave.";
const NEW_CELL = '<div class="jp-Cell-inputWrapper"><div class="jp-InputArea"><div class="jp-InputArea-editor"></div></div></div>';

class Notebook {
  cells = []; // in the page's order
  #status = element("p", { className: "nim-code-status", role: "status" });
  #isSafe = true;

  constructor(site, lesson) {
    Object.assign(this, site, { lesson, name: site.python.settings.page.name });
    this.prefix = `${WORK}cell.${this.name}/`;
    const shown = [...document.querySelectorAll("[data-place]")];
    this.places = new Map(shown.map((place) => [lesson.cells[place.dataset.place - 1].id, place]));
    for (const cell of codeCells(lesson)) {
      const box = this.places.get(cell.id)?.querySelector(".jp-CodeCell:has(.jp-InputArea-editor)");
      if (box) this.cells.push(new Cell(this, box, { id: cell.id, original: sourceOf(cell) }));
    }
    this.#addKeptCells();
    this.#addTools();
    this.isTouched = this.cells.some((cell) => cell.isStale);
    if (this.isTouched) this.say("Your code is back. Press Run all to use it.");

    this.python.onCrash = () => this.cells.some(({ box }) => box.matches(".nim-code-running")) && (this.stop(CRASHED), true);
    const listen = (type, listener) => addEventListener(type, listener, { signal: site.signal });
    listen("storage", () => {
      for (const cell of this.cells) cell.load();
      this.#addKeptCells();
    });
    // The last pupil's functions are still in Python, and their typing in each editor's undo.
    listen(CLEARED, ({ detail }) => {
      if (!detail.forget || !this.isTouched) return;
      this.#isSafe = true;
      location.reload();
    });
    listen("beforeunload", (event) => this.#isSafe || event.preventDefault());
  }

  // Also those that the lesson no longer has, so that an author's change loses nobody's code.
  #addKeptCells() {
    for (const key of storedKeys(this.prefix)) {
      const [id, kept] = [key.slice(this.prefix.length), keptCell(key)];
      if (kept && !this.cells.some((cell) => cell.id === id)) this.addCell(kept.after, id);
    }
  }

  // Ids sort in the order that their cells were added.
  addCell(after, id = `own-${Date.now().toString(36)}-${String(this.cells.length).padStart(3, "0")}`) {
    if (!this.places.has(after)) after = [...this.places.keys()].at(-1);
    const box = this.places.get(after).appendChild(element("div", { className: "jp-Cell jp-CodeCell", innerHTML: NEW_CELL }));
    const cell = new Cell(this, box, { id, after });
    const below = this.cells.findIndex((other) => box.compareDocumentPosition(other.box) & Node.DOCUMENT_POSITION_FOLLOWING);
    this.cells.splice(below < 0 ? this.cells.length : below, 0, cell);
    return cell;
  }

  #addTools() {
    const chooser = element("input", { type: "file", hidden: true });
    chooser.onchange = () => openNotebook(chooser.files[0], this).finally(() => (chooser.value = ""));
    const download = () => {
      downloadNotebook(this);
      this.#isSafe = true;
      this.say("Downloaded. Open it here again, or in JupyterLab with nimlib installed. It does not run in Colab.");
    };
    const tools = element(
      "div",
      { className: "nim-code-bar nim-code-tools", role: "group", ariaLabel: "Code" },
      button("Run all", () => this.runAll()),
      button("Stop", () => this.stop()),
      button("Download", download),
      button("Open a file", () => chooser.click()),
      chooser,
      this.#status,
    );
    const top = this.cells[0].box.closest("[data-place]");
    top.before(tools);
    top.prepend(Object.assign(note(HOW), { id: "nim-code-keys" }));
    const link = document.querySelector(".nim-site-download a");
    link.onclick = (event) => (event.preventDefault(), download());
    const add = button("Add a cell", () => this.addCell().editor.textarea.focus());
    link.parentElement.before(element("div", { className: "nim-code-tools nim-code-end" }, add));
  }

  say(words) {
    this.#status.textContent = this.#isSafe ? words : NOT_KEPT;
  }

  edited(isKept) {
    this.isTouched = true;
    if (Boolean(isKept) === this.#isSafe) return;
    this.#isSafe = Boolean(isKept);
    this.say("");
  }

  async run(cell, { reveal } = {}) {
    this.isTouched = true;
    this.say("");
    if (cell.code !== (cell.ranCode ?? cell.original)) {
      for (const later of this.cells.slice(this.cells.indexOf(cell) + 1)) Object.assign(later, { isStale: true }).refresh();
    }
    const finished = await cell.run(cell.code);
    // Unless they have moved on while it ran.
    if (!finished || (reveal && cell.box.contains(document.activeElement))) cell.reveal();
    return finished;
  }

  async runAll() {
    for (const cell of [...this.cells]) {
      if (!(await this.run(cell))) return this.say("A cell has an error, so the cells after it were not run.");
    }
    this.say("All the cells have run.");
  }

  // Only ending the worker can stop any loop. A new one runs again what had been run, in the page's order.
  stop(words = STOPPED) {
    if (this.python.isStarting || !this.python.isBusy) return this.say("None of your code is running.");
    this.python.restart();
    for (const cell of this.cells) cell.stopped(words);
    for (const activity of this.activities) if (activity.el.isConnected) activity.render();
    // All are asked at once, so that whatever the pupil runs next comes after them.
    const ran = this.cells.filter((cell) => cell.ranCode !== null);
    for (const cell of ran) cell.run(cell.ranCode);
    this.say("Stopped. Your code and your games are safe.");
  }
}

export default function addEditors(site, lesson) {
  new Notebook(site, lesson);
}
