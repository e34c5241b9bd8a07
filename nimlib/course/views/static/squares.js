// A game as a strip, a grid or a list of next states, for table.js. views/parts.py lists each move
// with the squares that it changes. The move meant is the least one that changes all that are picked.
import { h } from "./dom.js";

const fitting = (part, chosen) => part.moves.filter(({ changes }) => chosen.every((index) => index in changes));
const isLabel = (text) => text.endsWith(":");
const reach = (move) => Object.keys(move.changes);

function least(moves) {
  const fewest = Math.min(...moves.map((move) => reach(move).length));
  const smallest = moves.filter((move) => reach(move).length === fewest);
  return smallest.every((move) => reach(move).join() === reach(smallest[0]).join()) ? smallest : [];
}

export const SQUARES = {
  spots: ({ cells, across, state }) =>
    cells.flatMap((text, index) => (text === " " || (!state && isLabel(text)) ? [] : { row: Math.floor(index / across), slot: index % across, group: 0, index })),

  // A tap starts another move if it cannot add to the one in hand, or means a smaller one by itself.
  adding(part, chosen, index) {
    const isInMove = chosen.length && least(fitting(part, chosen)).some(({ changes }) => index in changes);
    const startsAgain = isInMove ? least(fitting(part, [index])).length : !fitting(part, [...chosen, index]).length;
    return startsAgain ? [index] : [...chosen, index];
  },

  plan(part, { chosen }) {
    const moves = fitting(part, chosen);
    const meant = least(moves);
    const options = meant.map(({ number, words }) => ({ label: meant.length > 1 || part.state ? `Take the move to ${words}` : "Take this move", pick: [number] }));
    const note = !moves.length ? "No move changes that square." : meant.length ? "" : "Now tap a square with a ring.";
    const changes = meant.length === 1 ? meant[0].changes : {};
    // Rings show how the move can go on, unless that would be most of the board.
    const next = moves.filter((move) => reach(move).length <= chosen.length + 1 || !meant.length).flatMap(reach);
    return { label: "Take", note, options, changes, next: new Set(next.map(Number).filter((index) => !chosen.includes(index))) };
  },

  draw(part, spots, spotAttrs, { plan, replied, stamp }) {
    const { cells, across, state } = part;
    const live = new Set(part.moves.flatMap(reach).map(Number));
    const isLabelRow = Array.from({ length: cells.length / across }, (_, row) => !spots.some((spot) => spot.row === row) && cells.slice(row * across, (row + 1) * across).some(isLabel));
    const playedRows = isLabelRow.filter((is) => !is).length;
    const labels = cells.flatMap((text, index) => (isLabel(text) ? index : []));
    const labelAmong = (fits) => cells[labels.find(fits)]?.slice(0, -1);
    function square(spot) {
      const { index, row, slot } = spot;
      const changing = index in (plan.changes ?? {});
      const text = changing ? plan.changes[index] : cells[index];
      const blank = text === "." || text === " ";
      const moved = part.moved.includes(index);
      const looks = {
        "nim-changing": changing,
        "nim-next": !changing && plan.next?.has(index),
        "nim-hinted": part.hinted.includes(index),
        "nim-moved": moved,
        "nim-fixed": !live.has(index),
      };
      const rowName = labelAmong((other) => Math.floor(other / across) === row && !isLabelRow[row]) ?? (playedRows > 1 && row + 1);
      const slotName = labelAmong((other) => other % across === slot && isLabelRow[Math.floor(other / across)]) ?? spots.filter((other) => other.row === row && other.slot <= slot).length;
      const coins = /^●+$/.test(text) && !state ? text.length : 0;
      const holds = blank ? "empty" : coins ? `${coins} coin${coins > 1 ? "s" : ""}` : text;
      const place = rowName ? `Row ${rowName}, square ${slotName}` : `Square ${slotName}`;
      return h(
        "button.nim-square.nim-spot",
        {
          ...spotAttrs(spot),
          key: `square${index}`,
          class: Object.keys(looks).filter((look) => looks[look]).join(" "),
          style: state ? null : `grid-area:${row + 1}/${slot + 1};--letters:${Math.max(1, [...text].length)}`,
          "aria-label": state ? null : `${place}: ${holds}${looks["nim-hinted"] ? ", marked" : ""}`,
          "data-index": index,
        },
        !blank && h("span", { key: moved && `moved:${stamp}`, class: moved && replied && "nim-arriving" }, coins ? [...text].map(() => h("i.nim-coin")) : text),
      );
    }
    if (state) return h("div.nim-states", {}, h("p.nim-state", {}, state), h("div.nim-next-states", {}, spots.map(square)));
    const others = cells.map((text, index) => {
      const attrs = { key: `other${index}`, style: `grid-area:${Math.floor(index / across) + 1}/${(index % across) + 1}` };
      if (isLabel(text)) return h("span.nim-label", attrs, text.slice(0, -1));
      // A square that has just gone stays as an outline, as a counter does.
      return text === " " && part.moved.includes(index) && h("span.nim-eaten", attrs);
    });
    return h("div.nim-squares", { style: `--across:${across};--rows:${playedRows};grid-template-rows:${isLabelRow.map((is) => (is ? "1.3em" : "var(--high)")).join(" ")}` }, others, spots.map(square));
  },
};
