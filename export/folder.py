"""The folder that is handed over. A list in it says which files are an export's to replace."""

import contextlib
import filecmp
import json
import shutil
from pathlib import Path, PurePosixPath

from cache import Failure

LIST = ".swarf-export"

# What a folder is to hold: each file's path in it, and the file to copy there.
Files = dict[str, Path]


def below(source: Path, place: str) -> Files:
    """Returns a folder's files as they would lie in `place`, without the hidden ones."""
    names = [path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file()]
    return {str(PurePosixPath(place, name)): source / name for name in names
            if not any(part.startswith(".") for part in name.parts)}


def exported_files(folder: Path) -> list[str]:
    """Returns what the last export wrote. Fails if the folder is in other use."""
    if folder.exists() and not folder.is_dir():
        raise Failure(f"{folder}: is not a folder")
    if not (folder / LIST).exists():
        if folder.exists() and any(folder.iterdir()):
            raise Failure(f"{folder}: holds files that no export wrote; name a new or empty folder")
        return []
    try:
        names = list(json.loads((folder / LIST).read_text())["files"])
        if all(folder.resolve() in (folder / name).resolve().parents for name in names):
            return names
    except (ValueError, TypeError, KeyError):
        pass
    raise Failure(f"{folder / LIST}: is damaged, or leads out of its folder; name a new folder")


def write_list(folder: Path, names: list[str]) -> None:
    draft = folder / f"{LIST}.new"
    draft.write_text(json.dumps({"files": sorted(set(names))}, indent=0, ensure_ascii=False) + "\n")
    draft.replace(folder / LIST)


def deliver(files: Files, folder: Path) -> None:
    earlier = set(exported_files(folder))
    for name in files.keys() - earlier:
        if (folder / name).is_file() or (folder / name).is_symlink():
            raise Failure(f"{folder / name}: was not written by an export, and is in the way")
    folder.mkdir(parents=True, exist_ok=True)
    # So that an export that is cut short leaves nothing that the next takes for someone else's.
    write_list(folder, [*earlier, *files])
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    for name, source in files.items():
        path = folder / name
        if not (path.is_file() and filecmp.cmp(source, path)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)  # A program that is running cannot be written over.
            shutil.copy2(source, path)
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
    write_list(folder, list(files))
