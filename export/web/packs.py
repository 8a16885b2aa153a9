"""Packs the program and the cooked content into the files that packs.js fetches."""

import fnmatch
import gzip
import hashlib
import json
import re
from pathlib import Path, PurePosixPath
from typing import Any

import cache
import folder
from cache import Failure

PLAN = "packs.json"  # in the content, and also the name of the export's index
VERSION = 1
# Each of these is fetched by itself, when the player's language or a missing letter calls for it.
LATE = re.compile(r"(languages/.*\.po)\.catalog|(fonts/fallback/.*\.(?:[ot]tf|ttc))", re.IGNORECASE)
LARGEST_FILE = 20_000_000  # some hosts refuse one of over 25 MB


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = [key for key, _ in pairs]
    for key in keys:
        if keys.count(key) > 1:
            raise ValueError(f'"{key}" is given twice')
    return {key: value for key, value in pairs if key != "comment" and value is not None}


def select(names: list[str], patterns: object, place: str) -> set[str]:
    """Returns the names that any pattern matches, with or without their endings."""
    chosen: set[str] = set()
    for pattern in patterns if isinstance(patterns, list) else [patterns]:
        if not isinstance(pattern, str):
            raise ValueError(f'{place}: must be a list of names, such as "levels/cave_*"')
        found = {name for name in names for form in (name, PurePosixPath(name).with_suffix(""))
                 if fnmatch.fnmatchcase(str(form).lower(), pattern.lower())}
        if not found:
            raise ValueError(f'{place}: "{pattern}" matches nothing in the content')
        chosen |= found
    return chosen


def read_plan(text: bytes, names: list[str]) -> dict[str, set[str]]:
    plan = json.loads(text, object_pairs_hook=unique_keys)
    if not isinstance(plan, dict) or not isinstance(plan.get("modes", {}), dict):
        raise ValueError('must be an object, and so must its "modes"')
    if plan.get("version", VERSION) != VERSION:
        raise ValueError(f"has version {plan['version']!r}, and this program reads {VERSION}")
    for key in plan.keys() - {"version", "base", "modes"}:
        raise ValueError(f'"{key}" is no key; there are "version", "base" and "modes"')
    # The engine reads the documents of all modes when it starts, and they are small.
    base = select(names, plan.get("base", []), "base") | select(names, "*.json", "base")
    return {f"mode-{mode.lower()}": select(names, patterns, f"modes.{mode}") - base
            for mode, patterns in plan.get("modes", {}).items()}


def divide(content: folder.Files) -> dict[str, set[str]]:
    """Returns the names in each pack. All that no mode claims is in the pack "base"."""
    packs: dict[str, set[str]] = {}
    for name in content:
        if name.lower() == PLAN:
            try:
                packs = read_plan(content[name].read_bytes(), list(content))
            except ValueError as fault:
                raise Failure(f"{name}: {fault}") from None
    for late in filter(None, map(LATE.fullmatch, content)):
        packs[f"file-{(late[1] or late[2]).lower()}"] = {late[0]}
    return {"base": set(content).difference(*packs.values()), **packs}


def write_pack(place: Path, files: dict[str, bytes]) -> list[Path]:
    """Writes one gzip stream in as many parts as it takes, each named by its hash."""
    listing = json.dumps([[path, len(data)] for path, data in files.items()], separators=(",", ":"))
    stream = gzip.compress(b"".join([listing.encode(), b"\n", *files.values()]), mtime=0)
    parts = [stream[at:at + LARGEST_FILE] for at in range(0, len(stream), LARGEST_FILE)]
    return [cache.write(place / f"{hashlib.sha256(part).hexdigest()[:16]}.pack", part)
            for part in parts]


def write_all(place: Path, program: folder.Files, content: folder.Files, root: str) -> None:
    packs = {"program": {name: path.read_bytes() for name, path in program.items()}}
    for pack, names in divide(content).items():
        # The base has an empty file for each that comes later, so that the engine can look for
        # files and list them just as it does on a desktop.
        packs[pack] = {f"{root}/{name}": path.read_bytes() if name in names else b""
                       for name, path in content.items() if name in names or pack == "base"}
    cache.empty(place)
    index = {pack: [{"file": f"packs/{part.name}", "size": part.stat().st_size}
                    for part in write_pack(place / "packs", files)]
             for pack, files in packs.items()}
    cache.write(place / PLAN, json.dumps(index, indent=1) + "\n")


def files(place: Path, program: folder.Files, cooked: Path, content_name: str) -> folder.Files:
    """Returns the packs and their index, which are made in the folder `place`."""
    content = folder.below(cooked, "")
    cache.refresh(place, [__file__, content_name, *program.values(), *content.values()],
                  lambda: write_all(place, program, content, f"/share/{content_name}"))
    made = folder.below(place, "")
    # The index comes last, so that a folder that is being served never names a missing pack.
    index = made.pop(PLAN)
    return {**made, PLAN: index}
