"""Typeset a page's LaTeX with KaTeX as the site is built, where Lab needs megabytes of MathJax."""

import json
import re
import shutil
from collections.abc import Callable
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from . import npm
from .folder import ASSETS, Files

KATEX = npm.Package(
    "katex",
    "0.19.4",
    "sha512-A6BFAST8DIJsneMOcyX59AYfUi7CMul1Mr37YVBLGtXNaSvhY0LBLZPffzlrLtWz2eAtV2DYrR6RkK1rvq2aXw==",
)
_FORMULA = re.compile(
    r"""(?P<environment> \\begin\{(?P<name>[a-zA-Z]+\*?)\} .*? \\end\{(?P=name)\} )
    | \$\$ (?P<display>.+?) \$\$ | \\\[ (?P<bracketed>.+?) \\\]
    | (?<!\\)\$ (?P<inline>.+?) (?<!\\)\$ | \\\( (?P<parenthesised>.+?) \\\)""",
    re.DOTALL | re.VERBOSE,
)
_TYPESET_IN = ".jp-RenderedHTMLCommon, .jp-RenderedLatex"
_LEFT_ALONE = ["pre", "code", "script", "style", "textarea", "svg", "math"]


def typeset(page: BeautifulSoup, files: Files, warn: Callable[[Tag, str], None]) -> None:
    """Like MathJax, it looks for formulas in the text of Markdown and of HTML or LaTeX outputs."""
    places = [
        place
        for box in page.select(_TYPESET_IN)
        for text in box.find_all(string=_FORMULA)
        if type(text) is NavigableString and not text.find_parent(_LEFT_ALONE)
        for place in _set_apart(text)
    ]
    if not places:
        return
    katex = KATEX.files()
    for place, result in zip(places, _render(katex, [p.text for p in places]), strict=True):
        if "fault" in result:
            warn(place, f"has a formula that is shown as it was typed. {result['fault']}.")
        else:
            place.replace_with(BeautifulSoup(result["html"], "html.parser"))
    link = page.new_tag("link", rel="stylesheet", href=_add_style(katex, files))
    page.select("head link")[0].insert_before(link)


def _set_apart(text: NavigableString) -> list[Tag]:
    """Puts each formula in the text into an element of its own."""
    html = _FORMULA.sub(r"<span>\g<0></span>", escape(text, quote=False))
    pieces = BeautifulSoup(html, "html.parser")
    places = pieces.select("span")
    text.replace_with(pieces)
    return places


def _render(katex: dict[str, bytes], typed: list[str]) -> list[dict[str, str]]:
    formulas = [
        (match[kind], kind not in ("inline", "parenthesised"))
        for match in map(_FORMULA.match, typed)
        if match and (kind := match.lastgroup)
    ]
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "katex.mjs").write_bytes(katex["dist/katex.mjs"])
        shutil.copy(Path(__file__).with_name("formulas.mjs"), folder)
        printed = npm.run(["node", "formulas.mjs"], folder, "KaTeX failed", json.dumps(formulas))
    return list(json.loads(printed))


def _add_style(katex: dict[str, bytes], files: Files) -> str:
    """With its fonts, since Chrome draws bare MathML without alignment, boxes or bold."""

    def add_font(source: re.Match[str]) -> str:
        address = files.add_asset(source[1], katex[f"dist/{source[1]}"])
        return f"src:url({address.removeprefix(f'{ASSETS}/')})"

    files.add_licence(f"KaTeX {KATEX.version}, which draws formulas", katex["LICENSE"].decode())
    style = katex["dist/katex.min.css"].decode()
    return files.add_asset("katex.css", re.sub(r"src:url\((.+?\.woff2)\)[^;}]*", add_font, style))
