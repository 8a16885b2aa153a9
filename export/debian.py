"""Debian's source packages, fetched by an apt with lists of its own, which needs no root."""

import functools
import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cache

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
SUITES = ("bookworm", "trixie")


@dataclass(frozen=True)
class Source:
    package: str
    suite: str = "bookworm"  # which fixes the release, but lets Debian's mends through
    edits: tuple[tuple[str, str, str], ...] = ()  # a file, a text in it, and its replacement


def mirror() -> str:
    if os.environ.get("SWARF_DEBIAN_MIRROR"):
        return os.environ["SWARF_DEBIAN_MIRROR"]
    # apt knows whose a repository is only once it has its lists.
    unlisted = ["--no-release-info", "Release: bookworm", "Component: main"]
    for choice in (["Label: Debian"], unlisted):
        found = cache.run(["apt-get", "indextargets", "--format", "$(REPO_URI)", *choice]).split()
        if found:
            return found[0]
    raise cache.Failure("apt knows no Debian mirror; put the address of one in SWARF_DEBIAN_MIRROR")


@functools.cache
def updated_apt() -> tuple[list[str], tempfile.TemporaryDirectory[str]]:
    """Returns the apt-get command that knows the sources, and the folder that it lives in."""
    if not shutil.which("apt-get"):
        raise cache.Failure("the libraries' sources come through apt-get, which is not installed")
    home = tempfile.TemporaryDirectory(prefix="swarf-apt-")
    folder = Path(home.name)
    for part in ("lists/partial", "cache/archives/partial", "parts"):
        (folder / part).mkdir(parents=True)
    address = mirror()
    cache.write(folder / "sources.list", "".join(
        f"deb-src [signed-by={KEYRING}] {address} {suite} main\n" for suite in SUITES))
    apt = ["apt-get", "-qq", f"-oDir::Etc::SourceList={folder}/sources.list",
           f"-oDir::Etc::SourceParts={folder}/parts", f"-oDir::State::Lists={folder}/lists",
           f"-oDir::Cache={folder}/cache", "-oAPT::Sandbox::User=root", "-oAcquire::Retries=3"]
    cache.say("Reading Debian's lists of sources")
    cache.run([*apt, "update", "--error-on=any"])
    return apt, home


def fetch(source: Source) -> Path:
    """Returns the unpacked tree. The files that it came as lie beside it."""
    def make(folder: Path) -> None:
        apt, _ = updated_apt()
        cache.say(f"Downloading the source of {source.package}")
        cache.run([*apt, "source", "--download-only", "--only-source",
                   f"{source.package}/{source.suite}"], folder)
        # apt has checked the files against the signed lists.
        cache.run(["dpkg-source", "--no-check", "--no-copy", "-x", *folder.glob("*.dsc"), "tree"],
                  folder)
        for name, old, new in source.edits:
            path = folder / "tree" / name
            path.write_text(path.read_text().replace(old, new))

    return cache.once(f"sources/{source.package}", source, make) / "tree"
