"""Get a pinned package through npm, once, and run scripts under Node."""

import shutil
import subprocess
import tarfile
from base64 import b64encode
from hashlib import sha512
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_cache_path

_PATIENCE = 900


class Package(NamedTuple):
    name: str
    version: str
    integrity: str  # as `npm view NAME@VERSION dist.integrity` prints it

    def files(self) -> dict[str, bytes]:
        """Contents by path within the package. Its own dependencies are not fetched."""
        archive = user_cache_path("nimlib") / f"{self.name}-{self.version}.tgz"
        if not archive.is_file() or not self._is_genuine(archive):
            self._download(archive)
        with tarfile.open(archive) as package:
            members = ((member.name, package.extractfile(member)) for member in package)
            return {name.removeprefix("package/"): file.read() for name, file in members if file}

    def _is_genuine(self, archive: Path) -> bool:
        checksum = b64encode(sha512(archive.read_bytes()).digest()).decode()
        return f"sha512-{checksum}" == self.integrity

    def _download(self, archive: Path) -> None:
        wanted = f"{self.name}@{self.version}"
        options = ["--ignore-scripts", "--loglevel=error", "--no-update-notifier"]
        print(f"Getting {wanted} through npm, only this once...", flush=True)
        archive.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=archive.parent) as temporary:
            run(["npm", "pack", wanted, *options], Path(temporary), f"npm could not get {wanted}")
            (fetched,) = Path(temporary).glob("*.tgz")
            if not self._is_genuine(fetched):
                raise OSError(f"What npm gave as {wanted} has the wrong checksum.")
            fetched.replace(archive)


def find_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise OSError(f"Building the site needs Node.js, and I cannot find `{name}`. See nodejs.org.")


def run(command: list[str], folder: Path, failure: str, stdin: str = "") -> str:
    """What `node` or `npm` prints. `failure` begins the error if it fails."""
    try:
        ended = subprocess.run(
            [find_program(command[0]), *command[1:]],
            cwd=folder,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE,
        )
    except subprocess.TimeoutExpired:
        raise OSError(f"{failure} in {_PATIENCE // 60} minutes.") from None
    if ended.returncode:
        raise OSError(f"{failure}: {' '.join(ended.stderr.split())[:300]}")
    return ended.stdout
