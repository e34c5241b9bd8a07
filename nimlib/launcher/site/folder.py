"""A site's files, and putting them in a folder that may also hold its owner's."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

RECORD = ".nimlib-site.json"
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


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        if path.exists() and not path.is_dir():
            raise ValueError(f"{path} is a file. Choose a folder for the site.")
        self._ours = self._read_record() if (path / RECORD).exists() else set()

    def _read_record(self) -> set[str]:
        with suppress(ValueError):
            match json.loads((self.path / RECORD).read_bytes()):
                case {"version": 1, "files": list(names)} if all(map(self._is_inside, names)):
                    return set(names)
        raise ValueError(
            f"{self.path / RECORD} is damaged or from a newer nimlib, so I cannot tell which "
            "files are the site's. Choose an empty folder."
        )

    def _is_inside(self, name: object) -> bool:
        home = self.path.resolve()
        return isinstance(name, str) and home in (home / name).resolve().parents

    def replace_site(self, files: Mapping[str, bytes]) -> None:
        """Nothing changes until every new file is on the disk. They then move in, in order."""
        for name in files:
            self._check_room_for(name)
        self.path.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.path, prefix=".nimlib-") as temporary:
            staged = {name: Path(temporary, str(number)) for number, name in enumerate(files)}
            for name, path in staged.items():
                path.write_bytes(files[name])
            # Both sites' files are ours, in case this is cut short.
            self._write_record(self._ours | set(files), Path(temporary))
            for name, path in staged.items():
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                path.replace(self.path / name)
            for name in self._ours - set(files):
                if (self.path / name).is_file():
                    (self.path / name).unlink()
            self._write_record(files, Path(temporary))

    def _check_room_for(self, name: str) -> None:
        target = self.path / name
        if os.path.lexists(target) and (name not in self._ours or target.is_dir()):
            obstacle = target
        elif target.parent != self.path and (target.parent.is_file() or target.parent.is_symlink()):
            obstacle = target.parent
        else:
            return
        raise ValueError(
            f"{obstacle} is in the way, and nimlib did not write it. "
            "Move it, or choose another folder."
        )

    def _write_record(self, names: Iterable[str], temporary: Path) -> None:
        self._ours = set(names)
        record = {"version": 1, "files": sorted(self._ours)}
        (temporary / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
        (temporary / RECORD).replace(self.path / RECORD)
