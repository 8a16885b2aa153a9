"""The licences of all that an export holds, taken from the sources' own files."""

import re
import shlex
import zipfile
from pathlib import Path

import cache
from folder import Files
from game import Game

OWN_LICENCE = re.compile(r"(licen[cs]e|copying|copyright|notice|credits)", re.IGNORECASE)

INDEX = """{name} is made with the Swarf engine, and holds the parts below. Each has a folder here
with its licence and notices.

{parts}

Portions of this software are copyright (c) The FreeType Project (www.freetype.org).
All rights reserved.
"""

RELINKING = """
OpenAL Soft is under the GNU Library General Public License, version 2 or later. You may
change it and use your version in this program, and may reverse engineer the program to debug
such changes. Its folder has its whole source, and in relink.zip the rest of the program as
object code, with the commands that join the two.
"""

RELINK_SCRIPT = """#!/bin/sh
# Links {name} with another build of OpenAL Soft: sh relink.sh BUILD_FOLDER
#
# The one in the program was built on Debian from the source beside relink.zip:
#
#   dpkg-source -x openal-soft*.dsc source
{edits}#   cmake -S source -B build {options}
#   ninja -C build
set -e
openal=$(realpath "$1")
cd "$(dirname "$0")"
{command}
"""


def licences(game: Game) -> Files:
    parts = [("Swarf", cache.ENGINE / "LICENSE"), *game.tools.licences]
    parts += [("Play font", game.request.engine_content / "fonts/OFL.txt"),
              ("Noto font", game.request.engine_content / "fonts/fallback/swarf/OFL.txt")]
    if game.request.project != cache.ENGINE:
        parts += [(game.name, path) for path in sorted(game.request.project.iterdir())
                  if OWN_LICENCE.match(path.name) and path.is_file()
                  and path.suffix.lower() in ("", ".txt", ".md")]
    for built in game.libraries:
        # Debian's file also lists the pieces by other authors that a library holds.
        paths = built.matches(built.library.licences) + list(built.tree.glob("debian/copyright"))
        parts += [(built.library.name, path) for path in paths]

    files = {}
    for part, path in parts:
        # With this ending a double click, or a browser, shows it.
        name = path.name if path.suffix.lower() == ".txt" else f"{path.name}.txt"
        files[f"licences/{folder_of(part)}/{name}"] = path
    names = sorted({part for part, _ in parts}, key=str.lower)
    index = INDEX.format(name=game.name, parts="\n".join(f"  {part}" for part in names))
    index += RELINKING if "OpenAL Soft" in names else ""
    return {**files, "licences/README.txt": cache.write(game.build / "swarf-notices.txt", index)}


def folder_of(part: str) -> str:
    return part.replace(" ", "-")


def relinking(game: Game, program: Path, flags: list[cache.Argument]) -> Files:
    """Returns what the LGPL asks of a program that has OpenAL Soft linked into it."""
    openal = next(built for built in game.libraries if built.library.name == "OpenAL Soft")
    theirs = [str(path) for path in openal.archives()]
    paths = {str(word): game.build / word for word in [*game.inputs, *flags]}
    members = {word: f"objects/{index}-{path.name}"
               for index, (word, path) in enumerate(paths.items())
               if path.is_file() and word not in theirs}
    words = ['"$openal"/*.a' if word in theirs else shlex.quote(members.get(word, word))
             for word in map(str, [game.tools.cxx, *game.inputs, *flags, "-o", program.name])]
    script = RELINK_SCRIPT.format(
        name=program.name, command=" ".join(words),
        edits="".join(f"#   sed -i s/{old}/{new}/ source/{name}\n"
                      for name, old, new in getattr(openal.library.source, "edits")),
        options=shlex.join(openal.cmake_options(game.tools)))
    kit = program.with_name("relink.zip")

    def make() -> None:
        with zipfile.ZipFile(kit, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr("relink.sh", script)
            for word, member in members.items():
                archive.write(paths[word], member)

    cache.refresh(kit, [program, cache.key(script)], make)
    return {f"licences/{folder_of(openal.library.name)}/{path.name}": path
            for path in [kit, *openal.tree.parent.glob("openal-soft_*")]}
