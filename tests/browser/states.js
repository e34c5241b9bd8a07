// Opens the states of the step that is showing, as a teacher might, and says which did not fit.
async (pressing) => {
  const PATIENCE = 60_000; // Python on a busy machine is slow, not dead
  const faults = new Set();
  const column = document.querySelector("#rendered_cells > div");
  const frame = () => new Promise(requestAnimationFrame);
  const all = (selector, scope = document) =>
    [...scope.querySelectorAll(selector)].filter((e) => e.closest(".nim-step") && e.checkVisibility() && e.ariaDisabled !== "true");
  const named = (scope, name) => all("button", scope).find((button) => name.test(button.textContent.trim()));
  const opened = [];
  const IN_VIEW = ".nim-ask, .nim-table, .nim-take, .nim-message, .nim-panel, .nim-settings, .nim-controls > *, .nim-help-sign, .nim-move-list li:first-child";
  const UNCUT = ".nim-fit, .nim-table, .nim-controls .nim-button";
  let smallest = Infinity;
  let rowBottom;

  async function measure(state) {
    for (let wait = 0; wait < 3 || (wait < 9 && column.scrollHeight > column.clientHeight); wait++) await frame();
    const hasText = (e) => !e.closest(".nim-unseen, svg, mjx-container, sub, sup") && [...e.childNodes].some((n) => n.data?.trim());
    smallest = Math.min(smallest, ...all(".nim-step *").filter(hasText).map((e) => parseFloat(getComputedStyle(e).fontSize)));
    const [tall, wide] = [column.scrollHeight - column.clientHeight, column.scrollWidth - column.clientWidth];
    if (tall > 0 || wide > 0) faults.add(`${state}: ${tall} px too tall, ${wide} too wide`);
    for (const part of all(IN_VIEW)) if (hiddenOf(part) > 1) faults.add(`${state}: ${hiddenOf(part)} px of ${part.className} is out of sight`);
    for (const part of all(UNCUT)) {
      const cut = Math.max(part.scrollHeight - part.clientHeight, part.scrollWidth - part.clientWidth);
      if (cut > 4) faults.add(`${state}: ${part.className} is cut short by ${cut} px`);
    }
    // The row of buttons stays put. It is lower by a margin until the sign for help comes.
    for (const row of all(".nim-controls")) {
      const { bottom } = row.getBoundingClientRect();
      if (Math.abs(bottom - (rowBottom ??= bottom)) > 12) faults.add(`${state}: the buttons moved`);
    }
    opened.push(state);
  }

  // How much of it lies beyond the window, or beyond a box that scrolls.
  function hiddenOf(part) {
    const box = part.getBoundingClientRect();
    let hidden = 0;
    for (let outer = part.parentElement; outer !== document.body; outer = outer.parentElement) {
      const { overflowY, display } = getComputedStyle(outer);
      const edge = outer.getBoundingClientRect();
      if (overflowY !== "visible" && display !== "contents") hidden = Math.max(hidden, edge.top - box.top, box.bottom - edge.bottom, box.right - edge.right);
    }
    return Math.round(hidden);
  }

  // What Python has said, without the browser's own notices about waiting for it.
  function face(widget) {
    const copy = widget.cloneNode(true);
    for (const notice of copy.querySelectorAll(".nim-notice")) if (notice.querySelector("progress, button")) notice.remove();
    return copy.innerHTML;
  }

  // False if there is no such button. One that is there must change the widget.
  async function press(widget, button, state = button?.textContent.trim()) {
    if (!button) return false;
    const [before, until] = [face(widget), Date.now() + PATIENCE];
    button.click();
    while (face(widget) === before || widget.querySelector(".nim-notice progress")) {
      if (Date.now() > until) throw new Error(`Pressing "${state}" did nothing in: ${widget.innerText}`);
      await frame();
    }
    if (widget.innerText.includes("Something went wrong")) throw new Error(`Pressing "${state}" failed: ${widget.innerText}`);
    await measure(state);
    return true;
  }

  async function move(widget) {
    if (await press(widget, named(widget, /^Let the computer move/))) return true;
    const spots = all("button.nim-spot", widget);
    const pile = spots.filter((spot) => spot.dataset.heap === spots[0].dataset.heap);
    for (const spot of pile.slice(0, 3)) if (spot.ariaPressed !== "true") spot.click();
    if (!all(".nim-take", widget).length) for (const spot of pile.slice(1, 3)) spot.click();
    return press(widget, all(".nim-take", widget)[0], "a move");
  }

  async function use(widget) {
    const once = (name) => press(widget, named(widget, name));
    if (all(".nim-exercise", widget).length) await once(/^(Another|Shuffle again|Play again)/);
    const watch = async () => {
      for (let step = 0; step < 12 && (await once(/^Next step/)); step++);
    };
    await watch();
    await once(/^My turn/);
    for (let hint = 0; hint < 3; hint++) await once(/^(Next h|H)int/);
    await press(widget, all(".nim-message summary", widget)[0]);
    await once(/^(Binary|Bundles)/);
    for (const box of all(".nim-blanks input", widget)) box.value = "1";
    all("label.nim-choice", widget)[0]?.click();
    for (const partner of all(".nim-partner", widget).slice(0, 2)) await press(widget, partner, "a bundle");
    await press(widget, all("button.nim-choice:has(.nim-order)", widget)[0], "first or second");
    for (const line of all("button.nim-choice", widget).keys()) await press(widget, all("button.nim-choice[aria-pressed=false]", widget)[0], `line ${line}`);
    for (let turn = 0; turn < 30 && (await move(widget)); turn++) if (named(widget, /^Check/)) break;
    await once(/^(Check|Lock it in|Test it|Show the|Try all the rest|Play 1,000|Run the|Start this lesson|How did I do)/);
    await once(/^Look back/);
    await press(widget, all(".nim-cell", widget).at(-1), "the map");
    await once(/^Bring it back/);
    if (await once(/^Options/)) {
      await press(widget, all(".nim-settings summary", widget)[0], "the moves");
      await once(/^Options/);
    }
    if (await once(/^Play it out/)) {
      await move(widget);
      await once(/^Back to the question/);
    }
    await once(/^Solution/);
    await watch();
    await once(/^Back to the question/);
  }

  await measure("as shown");
  if (pressing === "a move") {
    for (const widget of all(".nim")) if (await move(widget)) break;
  } else if (pressing === "everything") {
    for (const reveal of all(".jp-RenderedMarkdown details")) reveal.open = true;
    await measure("reveals");
    for (const widget of all(".nim")) await use(widget);
  }
  return { faults: [...faults], smallest, opened };
}
