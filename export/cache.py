"""The cache, and running the programs that fill it."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Callable, Iterable, Iterator, Optional, Union

RECIPES = Path(__file__).resolve().parent
ENGINE = RECIPES.parent
JOBS = len(os.sched_getaffinity(0))
LINES_SHOWN = 40  # of what a program printed before it failed

Argument = Union[str, Path]


class Failure(Exception):
    """What stops an export, in words for its user."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def root() -> Path:
    if os.environ.get("SWARF_EXPORT_CACHE"):
        return Path(os.environ["SWARF_EXPORT_CACHE"]).resolve()
    base = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return ((base if base.is_absolute() else Path.home() / ".cache") / "swarf/export").resolve()


def key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def run(command: Iterable[Argument], folder: Optional[Path] = None, shown: bool = False) -> str:
    """Returns what a program printed, unless that is `shown` as it comes."""
    words = [str(word) for word in command]
    # It inherits our locks, so they hold for as long as it writes, even if we are killed.
    ended = subprocess.run(words, cwd=folder, stdout=sys.stderr if shown else subprocess.PIPE,
                           stderr=subprocess.STDOUT, close_fds=False, errors="replace")
    output = ended.stdout or ""
    if ended.returncode != 0:
        raise Failure("\n".join([f"{Path(words[0]).name} failed",
                                 *output.splitlines()[-LINES_SHOWN:]]))
    return output


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other exports out of a folder."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"Waiting for another export, which is using {folder}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        os.set_inheritable(lock.fileno(), True)
        yield


def empty(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def once(name: str, recipe: object, make: Callable[[Path], None]) -> Path:
    """Returns the folder that `make` has filled for this recipe. One left half made is redone."""
    folder = root() / f"{name}-{key(recipe)}"
    done = folder / ".done"
    if not done.exists():
        with locked(folder):
            if not done.exists():
                make(empty(folder))
                done.touch()
    return folder


def write(path: Path, data: Union[str, bytes]) -> Path:
    """Writes a file unless it holds this already, so that what is made from it stays fresh."""
    data = data.encode() if isinstance(data, str) else data
    if not path.is_file() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return path


def refresh(output: Path, inputs: Iterable[Argument], make: Callable[[], object]) -> Path:
    """Calls `make` unless it has made `output` from these words and files as they are."""
    state = key([(str(word), os.path.isfile(word) and os.stat(word).st_mtime_ns)
                 for word in inputs])
    stamp = Path(f"{output}.made")
    if not (output.exists() and stamp.exists() and stamp.read_text() == state):
        stamp.unlink(missing_ok=True)
        output.parent.mkdir(parents=True, exist_ok=True)
        make()
        stamp.write_text(state)
    return output
