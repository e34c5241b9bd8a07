// The presenting view: one step of the lesson at a time. The address keeps the place (#present-3).

const cells = [...document.querySelectorAll("[cell-index]")].filter((cell) =>
  cell.querySelector(".jp-MarkdownCell, .jp-CodeCell:not(.jp-mod-noOutputs)"),
);

// A step is one cell, except that a board or exercise stays with the text that leads into it.
const steps = [];
cells.forEach((cell, index) => {
  const lead = cells[index - 1];
  const leadsIn = lead?.querySelector(".jp-MarkdownCell") && !lead.querySelector("details");
  if (leadsIn && cell.querySelector(".jp-CodeCell")) steps.at(-1).push(cell);
  else steps.push([cell]);
});

const bar = Object.assign(document.createElement("nav"), { className: "nim-steps", ariaLabel: "Presenting" });
const add = (tag, properties) => bar.appendChild(Object.assign(document.createElement(tag), properties));
add("button", { textContent: "←", ariaLabel: "Previous step", onclick: () => turn(-1) });
const place = add("span", { ariaLive: "polite" });
add("button", { textContent: "→", ariaLabel: "Next step", onclick: () => turn(1) });
const toggle = add("button", { onclick: () => go(current() === null ? 0 : null) });
document.body.append(bar);

function current() {
  const found = location.hash.match(/^#present(?:-(\d+))?$/);
  return found && Math.max(0, Math.min(Number(found[1] ?? 1), steps.length) - 1);
}

function go(step) {
  history.replaceState(null, "", step === null ? location.pathname + location.search : `#present-${step + 1}`);
  toggle.blur(); // or a clicker that sends Enter or Space would press it again
  show();
}

function turn(by) {
  go(Math.max(0, Math.min(current() + by, steps.length - 1)));
}

function show() {
  const step = current();
  document.body.classList.toggle("nim-presenting", step !== null);
  for (const cell of cells) cell.classList.toggle("nim-step", Boolean(steps[step]?.includes(cell)));
  place.textContent = `${step + 1}\nof\n${steps.length}`;
  toggle.textContent = step === null ? "Present" : "✕";
  toggle.ariaLabel = step === null ? null : "Stop presenting";
  if (step !== null) for (const scroller of document.querySelectorAll("html, body, #rendered_cells")) scroller.scrollTop = 0;
  dispatchEvent(new Event("nimlib-presenting"));
}

const TURNS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
addEventListener("keydown", (event) => {
  if (current() === null || !TURNS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  // Arrows belong to a text box or a list, but a clicker's page keys always turn the page.
  const editing = event.target.closest?.("input[type=text], input[type=radio]:focus-visible, textarea, select");
  if (editing && event.key.startsWith("Arrow")) return;
  event.preventDefault();
  turn(TURNS[event.key]);
});
addEventListener("hashchange", show);
show();
