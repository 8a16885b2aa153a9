"""Linking for the web, and what its folder holds."""

from pathlib import Path

import cache
import folder
from game import Game
from web import packs, shell

HERE = Path(__file__).resolve().parent

# Binaryen is newer than this Emscripten expects: see toolchains.py.
LINK: list[cache.Argument] = [
    "-Wno-version-check", "-lopenal", "-sMIN_WEBGL_VERSION=2", "-sMAX_WEBGL_VERSION=2",
    "-sALLOW_MEMORY_GROWTH", "-sSTACK_SIZE=4MB",
]


def page(game: Game) -> folder.Files:
    script = game.link("page/game.js", [
        *LINK, "-sENVIRONMENT=web", "-sEXPORTED_RUNTIME_METHODS=createContext,FS,AL",
        "-sFORCE_FILESYSTEM"])
    program = {path.name: path for path in (script, script.with_suffix(".wasm"))}
    return {**shell.files(game, script.parent),
            **packs.files(script.parent / "packed", program, game.content, game.content_name)}


def node(game: Game) -> folder.Files:
    """The same code with Node's files and command line, for runs with no window."""
    script = game.link(f"node/{game.name}.cjs", [
        *LINK, "-sENVIRONMENT=node", "-sEXIT_RUNTIME", "-lnodefs.js", "--pre-js", HERE / "node.js"])
    return {**{path.name: path for path in (script, script.with_suffix(".wasm"))},
            **folder.below(game.content, f"share/{game.content_name}")}


def files(game: Game) -> folder.Files:
    return node(game) if game.request.node else page(game)
