"""A position as a picture, for a notebook that has not been run."""

from base64 import b64encode
from html import escape

from ..engine.position import Position
from ..play.match import fits_a_board
from ..words.notation import dashed, letter, listed
from ..words.rules import rules_text, uses_sticks

_STEP = 40
_ACROSS = 20


def image(svg: str, alt: str) -> str:
    """An <img>, because an untrusted notebook blanks inline SVG."""
    return f'<img src="{data_address(svg)}" alt="{escape(alt)}">'


def data_address(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def caption(position: Position) -> str:
    return f"{dashed(position.heaps)}. {rules_text(position)}"


def picture(position: Position) -> str | None:
    """HTML showing the piles and the rules, or None if there is too much to draw."""
    if not position.heaps or not fits_a_board(position):
        return None
    sticks, rules = uses_sticks(position), rules_text(position)
    across = min(max(position.heaps), _ACROSS)
    width = max(90 + across * _STEP, 32 + 8 * len(rules))
    shapes, y = [], 62
    for heap, size in enumerate(position.heaps):
        shapes.append(f'<text x="16" y="{y + 6}">{letter(heap)} {size}</text>')
        indent = (across - min(size, across)) * _STEP // 2 if sticks else 0
        for index in range(size):
            line, place = divmod(index, _ACROSS)
            shapes.append(_counter(90 + indent + place * _STEP, y + line * _STEP, sticks))
        y += 4 + _STEP * max(1, -(-size // _ACROSS))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y - 12}" '
        f'viewBox="0 0 {width} {y - 12}" font-family="sans-serif" font-size="15" fill="#fff">'
        '<rect width="100%" height="100%" rx="16" fill="#14554f"/>'
        f'<text x="16" y="26">{rules}</text>{"".join(shapes)}</svg>'
    )
    return image(svg, f"Piles: {listed(position.heaps)}. {rules}")


def _counter(x: int, y: int, stick: bool) -> str:
    if stick:
        return (
            f'<path d="M{x} {y - 13}v26" stroke="#f6cf8d" stroke-width="9" stroke-linecap="round"/>'
        )
    return f'<circle cx="{x}" cy="{y}" r="16" fill="#ffc93c" stroke="#d9950b" stroke-width="3"/>'
