#!/usr/bin/env python3
"""Checks that every #include respects the layers in docs/architecture.md, and that the files
of a mode's rules do not call each other in a circle."""
import graphlib
import re
import sys
from pathlib import Path
from typing import Iterator, Optional

ENGINE_LAYERS = ["os", "core", "asset", "sim", "net", "view", "app"]

# Each third-party header, by the start of its name, and the only places that may include it.
WRAPPERS: dict[str, list[str]] = {
    "SDL": ["engine/view/platform", "engine/view/input", "engine/view/gfx/gl."],
    "GL/": [],
    "AL/": ["engine/view/audio"],
    "vorbis/": ["engine/view/audio", "tool/cooker"],
    "sndfile": ["tool/cooker"],
    "samplerate": ["tool/cooker"],
    "ft2build": ["engine/view/draw", "engine/view/text"],
    "freetype/": ["engine/view/draw", "engine/view/text"],
    "hb.h": ["engine/view/draw"],
    "jansson": ["engine/core", "tool"],
    "zstd": ["engine/asset/model", "engine/sim/replay", "engine/sim/world", "tool/cooker"],
    "stb": ["engine/asset"],
    "btBullet": ["engine/sim/physics"],
    "Bullet": ["engine/sim/physics"],
    "LinearMath/": ["engine/sim/physics"],
    "enet/": ["engine/net"],
    "libwebsockets": ["engine/net"],
    "Recast": ["engine/sim/nav"],
    "Detour": [],
    "assimp/": ["tool"],
    "draco/": ["tool/import/gltf"],
    "meshoptimizer": ["engine/asset", "tool"],
    "webp/decode": ["engine/asset"],
    "webp/encode": ["tool"],
    "cglm/": ["engine", "tool"],
}
# The system's own headers.
WRAPPERS |= dict.fromkeys(
    ["unistd.h", "fcntl.h", "dirent.h", "pthread.h", "sched.h", "signal.h", "spawn.h", "iconv.h",
     "dlfcn.h", "link.h", "ftw.h", "utime.h", "poll.h", "sys/", "windows.h", "winsock2.h"],
    ["engine/os", "tool"])
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
MODE_DEFINITION = re.compile(r"^const sw_mode \w+ =", re.MULTILINE)
SHARED_FUNCTION = re.compile(
    r"^(?!static|typedef)\w[\w *]*?\b([a-z]\w*)\([^;{]*\)\n\{", re.MULTILINE)
NAME = re.compile(r"(?<![.>])\b\w+")  # but not a member's
COMMENT_OR_TEXT = re.compile(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)


def public_layers(root: Path) -> dict[str, int]:
    """Maps each public header to its layer, which is the one that holds the sources of its name."""
    layers = {"base": 0, "swarm": ENGINE_LAYERS.index("sim")}
    for header in (root / "engine/include/swarf").glob("*.h"):
        for rank, layer in list(enumerate(ENGINE_LAYERS))[1:]:
            if any((root / "engine" / layer).rglob(header.stem + ".c")) or (
                    root / "engine" / layer / header.stem).is_dir():
                layers.setdefault(header.stem, rank)
    return layers


def deepest_layer(path: Path, public: dict[str, int]) -> int:
    """Returns the last engine layer that a file may use."""
    parts = path.parts
    if parts[:2] == ("engine", "include"):
        return public.get(path.stem, ENGINE_LAYERS.index("core"))
    if parts[0] == "engine":
        return ENGINE_LAYERS.index(parts[1])
    return ENGINE_LAYERS.index("sim" if "rules" in parts or "show" in parts else "app")


def game_fault(path: Path, name: str, defines_mode: bool) -> Optional[str]:
    ours, theirs = path.parts[1:], Path(name).parts
    if theirs[0] not in ("rules", "modes", "shell", "view"):
        return "the game includes only public headers and its own"
    if ours[0] == "shell" or theirs[0] == "rules":
        return None
    if theirs[0] != "view" and (ours[0] != "modes" or theirs[:2] != ours[:2]):
        return "only the shell may use the shell or another mode"
    if "view" in theirs and ("rules" in ours or "show" in ours):
        return "only a view may use a view"
    if "show" in theirs and "rules" in ours and not defines_mode:
        return "of the rules, only the file that defines the sw_mode may use show/"
    return None


def fault(path: Path, include: re.Match[str], public: dict[str, int],
          defines_mode: bool) -> Optional[str]:
    bracket, name = include[1], include[2]
    top = name.split("/")[0]
    if top == "swarf" or (bracket == '"' and top in ENGINE_LAYERS and path.parts[0] == "engine"):
        rank = public.get(Path(name).stem) if top == "swarf" else ENGINE_LAYERS.index(top)
        if rank is None:
            return "this header has no sources of its name in any layer"
        too_deep = rank > deepest_layer(path, public)
        return f"the {ENGINE_LAYERS[rank]} layer is out of this file's reach" if too_deep else None
    if bracket == '"':
        if ".." in name:
            return "an include may not climb out of its folder"
        return game_fault(path, name, defines_mode) if path.parts[0] == "game" else None
    for start, places in WRAPPERS.items():
        if name.startswith(start) and not any(str(path).startswith(place) for place in places):
            return "this library stays inside the module that wraps it"
    return None


def faults(root: Path) -> Iterator[str]:
    public = public_layers(root)
    for folder in ("engine", "tool", "game", "examples"):
        for file in sorted((root / folder).rglob("*")):
            if file.suffix not in (".c", ".h", ".cpp"):
                continue
            path = file.relative_to(root)
            text = file.read_text()
            defines_mode = MODE_DEFINITION.search(text) is not None
            for number, line in enumerate(text.splitlines(), 1):
                found = INCLUDE.match(line)
                cause = fault(path, found, public, defines_mode) if found else None
                if found and cause:
                    yield f"{path}:{number}: {found[2]}: {cause}"


def circle(folder: Path) -> Optional[str]:
    """Returns files of a folder that name each other's functions in a circle."""
    texts = {file.name: COMMENT_OR_TEXT.sub("", file.read_text())
             for file in sorted(folder.glob("*.c"))}
    homes = {name: file for file, text in texts.items() for name in SHARED_FUNCTION.findall(text)}
    calls = {file: sorted({homes.get(word, file) for word in NAME.findall(text)} - {file})
             for file, text in texts.items()}
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as error:
        return " calls ".join(reversed(error.args[1]))
    return None


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    found = list(faults(root))
    for folder in sorted(root.glob("game/modes/*/rules")):
        if files := circle(folder):
            found.append(f"{folder.relative_to(root)}: a circle: {files}")
    for line in found:
        print(line, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
