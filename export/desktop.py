"""Linking for Windows and for Linux, and what their folders hold."""

import struct
from pathlib import Path

import cache
import folder
import notices
from game import Game
from toolchains import MINGW

LARGEST_ICON = 256
PNG_HEAD = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def files(game: Game, name: str, flags: list[cache.Argument]) -> folder.Files:
    program = game.link(name, [*flags, "-pthread", "-s"])
    return {name: program, **folder.below(game.content, f"share/{game.content_name}"),
            **notices.relinking(game, program, [*flags, "-pthread", "-s"])}


def linux(game: Game) -> folder.Files:
    return files(game, game.name, ["-static-libstdc++", "-static-libgcc", "-Wl,--gc-sections"])


def icon_from(picture: Path) -> bytes:
    """Returns an .ico file of one picture, which may be a PNG as it is."""
    png = picture.read_bytes()
    if not png.startswith(PNG_HEAD) or len(png) < len(PNG_HEAD) + 8:
        raise cache.Failure(f"{picture}: is not a PNG file")
    sides = struct.unpack_from(">II", png, len(PNG_HEAD))
    if max(sides) > LARGEST_ICON or sides[0] != sides[1]:
        cache.say(f"{picture}: Windows expects a square of at most {LARGEST_ICON} pixels")
    width, height = (side if side < LARGEST_ICON else 0 for side in sides)
    head = struct.Struct("<3H4B2H2I")
    return head.pack(0, 1, 1, width, height, 0, 0, 1, 32, len(png), head.size) + png


def resources(game: Game) -> Path:
    place = game.build / "swarf-resources"
    parts = [cache.write(place / "game.rc", '1 ICON "game.ico"\n1 24 "game.manifest"\n'),
             cache.write(place / "game.ico", icon_from(game.icon())),
             cache.write(place / "game.manifest", (cache.RECIPES / "windows.manifest").read_text())]
    return cache.refresh(place / "resources.o", parts, lambda: cache.run(
        [f"{MINGW}windres", "--preprocessor=cat", "game.rc", "resources.o"], place))


def windows(game: Game) -> folder.Files:
    # MinGW's own library has a second sincosf. Linux gives a program 8 MB of stack, Windows 2.
    return files(game, f"{game.name}.exe",
                 [resources(game), "-static", "-mwindows", "-Wl,--allow-multiple-definition",
                  "-Wl,--stack,0x800000"])
