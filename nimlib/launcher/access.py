"""Who may come in, and what they may see."""

import re
import secrets

from tornado.httputil import HTTPServerRequest

from ..course.syllabus import Notebook
from .sharing import classroom_links

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that a child could mistake for another


class Access:
    def __init__(self, lesson: Notebook, port: int, *, share: bool) -> None:
        if share and "teacher" in lesson.path.name.lower():
            raise ValueError("The teacher's page is never shared. Leave out --share.")
        self.lesson = lesson
        self.token = "".join(secrets.choice(LETTERS) for _ in range(10)) if share else None
        self.query = f"?token={self.token}" if share else ""
        self.port = port
        self.cookie = f"nimlib-{port}"  # browsers share cookies between ports

    def links(self) -> list[str]:
        return classroom_links(self.port, self.query)

    def admits(self, request: HTTPServerRequest) -> bool:
        if self.token is None:
            # Otherwise any web site could read the pages, by pointing its own name at 127.0.0.1.
            return request.host_name in ("127.0.0.1", "localhost")
        offered = list(request.query_arguments.get("token", []))
        if self.cookie in request.cookies:
            offered.append(request.cookies[self.cookie].value.encode())
        token = self.token.encode()
        return any(secrets.compare_digest(offer.strip().lower(), token) for offer in offered)

    def notebooks(self) -> dict[str, Notebook]:
        """What may be opened, by exact name, so that no other spelling reaches a file."""
        found = [Notebook(path) for path in self.lesson.path.parent.glob("*.ipynb")]
        return {each.path.name: each for each in found if not self.token or self._is_public(each)}

    def shows_picture(self, name: str) -> bool:
        """The only files served are pictures that a notebook which may be opened shows."""
        if not re.fullmatch(r"[^\\:]+\.(png|jpe?g|gif|svg)", name, re.IGNORECASE):
            return False
        texts = (text for each in self.notebooks().values() for text in each.sources("markdown"))
        return any(re.search(rf"""src=["'](\./)?{re.escape(name)}["']""", text) for text in texts)

    def _is_public(self, notebook: Notebook) -> bool:
        name = notebook.path.name.lower()
        in_course = notebook.number is not None or name == "play.ipynb" or notebook == self.lesson
        return in_course and "teacher" not in name
