"""A site's files, while it is being built."""

from hashlib import sha256
from pathlib import PurePosixPath

ASSETS = "files"


class Files(dict[str, bytes]):
    """Contents by relative address."""

    def add_asset(self, name: str, content: str | bytes) -> str:
        """Its address depends on its content, so no cache can mix one build with another."""
        data = content.encode() if isinstance(content, str) else content
        path = PurePosixPath(name)
        address = f"{ASSETS}/{path.stem}.{sha256(data).hexdigest()[:12]}{path.suffix}"
        self[address] = data
        return address


def is_for_teachers(address: str) -> bool:
    return "teacher" in address.lower()
