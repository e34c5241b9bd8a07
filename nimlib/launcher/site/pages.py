"""A notebook as a web page, with the structure, look and scripts of its page in Voilà."""

import logging
import mimetypes
import re
from base64 import b64encode
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

GUIDE = "teacher-guide"
_HERE = Path(__file__).parent
_LAB_STYLES = {"lab": "index.css", "light": "theme-light.css", "dark": "theme-dark.css"}


class _WithMathML(IPythonRenderer):
    """Browsers draw MathML themselves, where Jupyter needs megabytes of MathJax."""

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline") or super().inline_math(body)

    def block_math(self, body: str) -> str:
        return _mathml(body, "block") or super().block_math(body)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")


def _mathml(latex: str, display: str) -> str | None:
    from latex2mathml.converter import convert

    try:
        return str(convert(latex, display=display))
    except Exception:  # its errors have no common base. The LaTeX is shown as it was typed.
        return None


def _slug(anchor: str) -> str:
    """As GitHub names a heading, which is how the guide links to its own."""
    return re.sub(r"[^\w-]", "", unquote(anchor).lower())


class _Exporter(HTMLExporter):
    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        # Not embed_images, which closes each tag that spans paragraphs, and so empties <details>.
        renderer = _WithMathML(
            escape=False, attachments=context.get("cell", {}).get("attachments", {})
        )
        return MarkdownWithMath(renderer=renderer).render(source)


class PageWriter:
    def __init__(self, names: Collection[str], folder: Path) -> None:
        """`names` are the site's pages, and `folder` holds the pictures that they show."""
        self._names, self._folder = names, folder
        self._exporter = _Exporter(
            template_file="site.html.j2",
            extra_template_paths=[str(_HERE), str(_HERE.parent / "template")],
            exclude_input=True,
            exclude_input_prompt=True,
            exclude_output_prompt=True,
        )
        self._exporter.log.setLevel(logging.ERROR)

    def lab_styles(self) -> dict[str, str]:
        environment = self._exporter.environment
        return {
            name: environment.loader.get_source(environment, f"static/{file}")[0]
            for name, file in _LAB_STYLES.items()
        }

    def page(self, name: str, node: NotebookNode, site: dict[str, Any]) -> bytes:
        resources = {"metadata": {"name": name}, "site": site}
        soup = BeautifulSoup(self._exporter.from_notebook_node(node, resources)[0], "html.parser")
        for box in soup.select(".jp-Cell-inputWrapper, .jp-OutputArea-output"):
            del box["tabindex"]  # nbconvert makes a tab stop of every cell
        for part in soup.select(".nim-site-only"):
            del part["style"]  # which hides a link to the guide from Lab and Voilà, where it fails
        for picture in soup.select("#rendered_cells img[src]"):
            picture["src"] = self._embedded(str(picture["src"]))
        ids = {_slug(str(each["id"])): each["id"] for each in soup.select(".jp-MarkdownCell [id]")}
        for link in soup.select("#rendered_cells a[href^='#']"):
            anchor = str(link["href"])[1:]
            link["href"] = f"#{ids.get(_slug(anchor), anchor)}"
        for link in soup.select("#rendered_cells a[href]:not([download])"):
            if address := self._on_site(str(link["href"])):
                link["href"] = address
            else:
                link.unwrap()
        return soup.encode()

    def _embedded(self, address: str) -> str:
        parts = urlsplit(address)
        kind = mimetypes.guess_type(parts.path)[0] or ""
        file = self._folder / unquote(parts.path)
        if parts.scheme or parts.netloc or not kind.startswith("image/") or not file.is_file():
            return address
        return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"

    def _on_site(self, address: str) -> str | None:
        """Where a link leads on the site. None if that is a notebook or document that it lacks."""
        parts = urlsplit(address)
        path = PurePosixPath(unquote(parts.path))
        if parts.scheme or parts.netloc or path.suffix not in (".ipynb", ".md"):
            return address
        name = GUIDE if path.name == "teaching.md" else path.name.removesuffix(".ipynb")
        return parts._replace(path=quote(f"{name}.html")).geturl() if name in self._names else None
