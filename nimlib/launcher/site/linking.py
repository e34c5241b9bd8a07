"""Make a page's links and pictures work on the site, and publish the files that they lead to."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from ...course.syllabus import packaged_folder
from .folder import LINKED, Files

GUIDE = "teacher-guide"


@dataclass
class Linker:
    names: Collection[str]  # of the site's pages
    folder: Path  # the course's, resolved
    files: Files
    for_teachers: bool
    warn: Callable[[Tag, str], None]

    def link(self, page: BeautifulSoup) -> None:
        ids = {_slug(str(each["id"])): each["id"] for each in page.select(".jp-MarkdownCell [id]")}
        for link in page.select("[data-place] a[href^='#']"):
            anchor = str(link["href"])[1:]
            link["href"] = f"#{ids.get(_slug(anchor), anchor)}"
        for attribute in ("href", "src", "poster", "data"):
            for element in page.select(f"[data-place] [{attribute}]"):
                parts = urlsplit(str(element[attribute]))
                if parts.scheme or parts.netloc or not parts.path:
                    continue
                address = self._on_site(element, unquote(parts.path))
                if address is None:
                    element.unwrap()
                else:
                    element[attribute] = parts._replace(path=address).geturl()

    def _on_site(self, element: Tag, path: str) -> str | None:
        """None for a link that must become plain text."""
        file = (self.folder / path).resolve()
        is_ours = file.is_relative_to(self.folder) and file.is_file()
        if path in self.files or path.removesuffix(".html") in {*self.names, "index"}:
            return quote(path)
        if file.name == "teaching.md" and not is_ours:
            return f"{GUIDE}.html"
        if file.suffix == ".ipynb" and element.name == "a" and not element.has_attr("download"):
            return self._page_of(element, path)
        if not is_ours:
            self.warn(element, f"points to {path}, which is no file in the course's folder.")
            return None if file.suffix == ".md" else quote(path)
        kind = mimetypes.guess_type(file.name)[0]
        if element.name == "img" and kind:
            return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"
        home = f"teacher-{LINKED}" if self.for_teachers else LINKED
        address = f"{home}/{file.relative_to(self.folder).as_posix()}"
        self.files[address] = file.read_bytes()
        return quote(address)

    def _page_of(self, link: Tag, path: str) -> str | None:
        notebook = self.folder / path
        if notebook.parent.resolve() != self.folder:
            self.warn(link, f"links to {path}, but only notebooks beside it become pages.")
        elif notebook.stem in self.names:
            return quote(f"{notebook.stem}.html")
        elif not (packaged_folder() / notebook.name).is_file():  # ours may be left out on purpose
            self.warn(link, f"links to {path}, which is not there.")
        return None


def _slug(anchor: str) -> str:
    """As GitHub names a heading, which is how the guide links to its own."""
    return re.sub(r"[^\w-]", "", unquote(anchor).lower())
