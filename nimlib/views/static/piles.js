// The counters and the Take button. Python says what is legal; picking happens here, and only a
// confirmed pick is sent. `local` is this view's own state: the pick, the tab stop and any drag.
// With `action` a person may pick. With `reply` the computer is waiting for a presenter.

const REPLY_PAUSE = 700;
const isPresenting = () => document.body.classList.contains("nim-presenting");
PARTS.piles = ({ attrs, action, stamp }, local, screen) => {
  attrs.stamp = stamp;
  if (!attrs.computersTurn) return drawPiles(attrs, local, screen, { action });
  const reply = (event) => screen.send(action, {}, event?.currentTarget);
  if (isPresenting()) return drawPiles(attrs, local, screen, { reply });
  if (!screen.line.waiting) screen.timers.push(setTimeout(reply, REPLY_PAUSE));
  return drawPiles(attrs, local, screen, {});
};

function drawPiles(data, local, screen, { action, reply }) {
  if (local.stamp !== data.stamp) Object.assign(local, { stamp: data.stamp, pick: null, drag: null });
  const piles = data.rows.flatMap((row) => row.piles);
  const spots = piles.flatMap((pile) => Array.from({ length: pile.size }, (_, index) => ({ pile, index })));
  const distance = ({ pile, index }, row, slot) =>
    100 * Math.abs(pile.row - row) + Math.abs(pile.offset + index - slot);
  const nearest = (among, row, slot) =>
    among.reduce((best, spot) => (!best || distance(spot, row, slot) < distance(best, row, slot) ? spot : best), null);
  const stop = nearest(spots, ...(local.stop ?? [0, 0]));
  const plan = describePick(piles, local.pick, data);

  const redraw = (changes) => {
    Object.assign(local, changes);
    screen.draw();
  };
  const moveStop = ({ pile, index }) => ({ stop: [pile.row, pile.offset + index] });
  const focusStop = (from) =>
    from.closest(".nim-piles").querySelector('.nim-counter[tabindex="0"]')?.focus({ preventScroll: true });

  function confirm(event) {
    if (!action || !plan.legal) return;
    const { heap, from, to } = local.pick;
    // A keyboard player goes back to the counters, ready for the next move.
    if (!event.detail) focusStop(event.currentTarget);
    screen.send(action, { pick: [heap, from, to - from + 1].map(String) }, event.currentTarget);
  }

  function tap(event, spot) {
    local.byPointer = event.detail > 0;
    const place = `${spot.pile.heap}:${spot.index}`;
    const echo = event.detail > 1 && local.lastTap === place; // or a double click would undo itself
    if (!action || echo || (event.detail && local.dragged)) return;
    redraw({ ...moveStop(spot), lastTap: place, pick: afterTap(local.pick, spot.pile.heap, spot.index) });
  }

  function drag(event) {
    if (!local.drag || !event.buttons) return;
    const { heap, index } = document.elementFromPoint(event.clientX, event.clientY)?.closest(".nim-counter")?.dataset ?? {};
    if (Number(heap) !== local.drag.heap || (Number(index) === local.drag.index && !local.dragged)) return;
    const [from, to] = [local.drag.index, Number(index)].sort((a, b) => a - b);
    redraw({ dragged: true, pick: { heap: local.drag.heap, from, to } });
  }

  function key(event, spot) {
    const at = spots.indexOf(spot);
    const { row, offset } = spot.pile;
    const inRows = (test) => nearest(spots.filter(({ pile }) => test(pile.row)), row, offset + spot.index);
    const target = {
      ArrowLeft: () => spots[at - 1],
      ArrowRight: () => spots[at + 1],
      ArrowUp: () => inRows((other) => other < row),
      ArrowDown: () => inRows((other) => other > row),
      Home: () => spots[at - spot.index],
      End: () => spots[at - spot.index + spot.pile.size - 1],
    }[event.key];
    // A presenter who clicked a counter still expects the arrows to turn the page.
    if (target && local.byPointer && isPresenting()) return;
    if (target) {
      redraw(moveStop(target() ?? spot));
      focusStop(event.currentTarget);
    } else if (event.key === "Enter" && local.pick) confirm(event);
    else if (event.key === "Escape" && local.pick) redraw({ pick: null });
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function counter(spot) {
    const { pile, index } = spot;
    const picked = local.pick?.heap === pile.heap && local.pick.from <= index && index <= local.pick.to;
    const hinted = pile.hinted?.includes(index);
    const bundle = bundleLook(pile.bundles, index);
    return h(
      "button.nim-counter.nim-spot",
      {
        key: `counter${pile.offset + index}`,
        type: "button",
        class: [hinted && "nim-hinted", bundle.class].filter(Boolean).join(" "),
        style: bundle.style,
        tabindex: spot === stop ? 0 : -1,
        "aria-label": `Pile ${pile.name}, ${data.noun} ${index + 1} of ${pile.size}`,
        "aria-pressed": String(picked),
        "data-heap": pile.heap,
        "data-index": index,
        onclick: (event) => tap(event, spot),
        onkeydown: (event) => key(event, spot),
        onpointerdown: () => Object.assign(local, { dragged: false, drag: action && { heap: pile.heap, index } }),
      },
      h("span.nim-piece", { "data-bundle": bundle.label }),
    );
  }

  const label = (pile) =>
    h(
      "span.nim-name",
      { key: `name${pile.offset}`, class: pile.pointed && "nim-pointed", "aria-hidden": "true" },
      h("b", {}, pile.name),
      h("span", {}, String(pile.size)),
    );

  function drawRow(row) {
    const slots = Array.from({ length: row.length }, (_, slot) => {
      const gone = row.gone && row.gone[0] <= slot && slot < row.gone[1];
      if (!gone) return h("span.nim-slot", { key: `slot${slot}` });
      return h("span.nim-slot.nim-gone", { key: `gone${slot}:${data.stamp}`, class: data.replied && "nim-leaving" }, h("span.nim-piece"));
    });
    // The right half of a split is a new pile, and its name stands in the gap.
    for (const pile of row.piles.slice(1)) slots[pile.mark].children.unshift(label(pile));
    for (const spot of spots) {
      if (row.piles.includes(spot.pile)) slots[spot.pile.offset + spot.index] = counter(spot);
    }
    return h("div.nim-row", {}, label(row.piles[0]), h("div.nim-slots", {}, slots));
  }

  const longest = Math.max(1, ...data.rows.map((row) => row.length));
  // A lone pile of coins may wrap to stay big. Other rows shrink first, so each reads as one line.
  const least = data.rows.length === 1 && data.noun === "coin" ? 44 : 24;
  const across = least > 24 ? Math.ceil(longest / Math.ceil(longest / 10)) : longest;
  const leave = () => Object.assign(local, { drag: null });
  return h(
    `div.nim-piles.nim-${data.noun}s`,
    { style: `--across:${across};--rows:${data.rows.length};--least:${least}px` },
    h(
      "div.nim-rows",
      {
        role: "group",
        "aria-disabled": String(!action),
        "aria-label": "Piles. Arrow keys move, Space picks, Enter takes, Escape clears.",
        onpointermove: (event) => (event.buttons ? drag(event) : leave()),
      },
      data.rows.map(drawRow),
    ),
    h(
      "div.nim-confirm",
      { hidden: data.finished },
      h(
        "button.nim-take",
        { type: "button", "aria-disabled": String(!reply && !(action && plan.legal)), onclick: reply ?? confirm },
        reply ? "Let the computer move" : plan.label,
      ),
      h("p.nim-plan", { "aria-live": "polite" }, action ? plan.note : ""),
    ),
  );
}

function afterTap(pick, heap, index) {
  if (pick?.heap !== heap) return { heap, from: index, to: index };
  const { from, to } = pick;
  if (index < from || index > to) return { heap, from: Math.min(from, index), to: Math.max(to, index) };
  if (from === to) return null;
  if (index === from) return { heap, from: from + 1, to };
  return index === to ? { heap, from, to: to - 1 } : { heap, from: index, to: index };
}

function describePick(piles, pick, data) {
  if (!pick) return { label: "Take", note: `Tap the ${data.noun}s you want.` };
  const pile = piles[pick.heap];
  const [left, take, right] = [pick.from, pick.to - pick.from + 1, pile.size - pick.to - 1];
  const label = piles.length > 1 ? `Take ${take} from ${pile.name}` : `Take ${take}`;
  if (!pile.takes.includes(take)) return { label, note: data.refusal };
  if (!left || !right) return { label, legal: true, note: `That leaves ${pile.size - take}.` };
  if (!data.splitNote) return { label, legal: true, note: data.closeUpNote };
  return { label: `Take ${take} and split into ${left} + ${right}`, legal: true, note: data.splitNote };
}

function bundleLook(bundles, index) {
  for (const size of bundles ?? []) {
    if (index < size) {
      const ends = `${index === 0 ? " nim-opens" : ""}${index === size - 1 ? " nim-closes" : ""}`;
      const pull = size > 1 ? 1 - (2 * index) / (size - 1) : 0;
      return { class: `nim-bundled${ends}`, style: `--pull:${pull}`, label: index === 0 ? size : null };
    }
    index -= size;
  }
  return {};
}
