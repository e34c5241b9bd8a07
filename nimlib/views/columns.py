"""The live position in columns: as bundles with their partners, or in binary with its nim-sum."""

from ..engine.formulas import is_misere_endgame, nim_sum, takes_freely
from ..engine.position import Position
from ..teaching.explain import Voice, bundles
from ..words.notation import letter
from .ui import Child, Node, dots, h


def columns(position: Position, biggest: int, voice: Voice) -> Node:
    binary, total = voice >= Voice.NIM_SUM, nim_sum(position.heaps)
    sizes = bundles((1 << max(3, biggest.bit_length())) - 1)

    def row(name: str, cells: list[Child]) -> Node:
        looks = ["td.nim-odd" if total & size else "td" for size in sizes]
        return h("tr", h("th", name, scope="row"), map(h, looks, cells))

    def cell(pile: int, size: int) -> Child:
        if binary:
            return "1" if pile & size else "0"
        return [dots(size), h("span.nim-unseen", "one bundle")] if pile & size else None

    heads = h("tr", h("th", "Pile"), (h("th", f"{size}s", scope="col") for size in sizes))
    piles = (
        row(f"{letter(heap)} = {pile}", [cell(pile, size) for size in sizes])
        for heap, pile in enumerate(position.heaps)
        if pile or len(position.heaps) <= 5
    )
    if binary:
        foot = row(f"Nim-sum = {total}", [cell(total, size) for size in sizes])
    else:
        counts = [sum(bool(pile & size) for pile in position.heaps) for size in sizes]
        foot = row("How many", [str(count) for count in counts])
    table = h("table.nim-columns", h("thead", heads), h("tbody", piles), h("tfoot", foot))
    return h("div.nim-scroll", table, _warning(position))


def _warning(position: Position) -> Node | None:
    if not takes_freely(position):
        return h("p.nim-quiet", "Takes are limited, so these columns do not say who wins.")
    if is_misere_endgame(position) and any(position.heaps):
        return h("p.nim-quiet", "Only piles of 1 are left, and the last one loses. Count them!")
    return None
