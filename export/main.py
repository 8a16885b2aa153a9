"""`swarf export`, after tool/export.c has checked its arguments."""

import os
import re
import sys
from pathlib import Path

import cache
import desktop
import folder
import game
import libraries
import notices
import recipe
import toolchains
from web import page

FILES_BY_TARGET = {"web": page.files, "windows": desktop.windows, "linux": desktop.linux}
INTERRUPTED = 130


def is_project(path: Path) -> bool:
    lists = path / "CMakeLists.txt"
    return lists.is_file() and bool(re.search(rb"(?i)\bproject\s*\(", lists.read_bytes()))


def find_project(named: str) -> Path:
    path = Path(named).resolve()
    if not path.is_dir():
        raise cache.Failure(f"{named}: there is no such folder")
    for candidate in [path] if named else [path, *path.parents]:
        if is_project(candidate):
            return candidate
    raise cache.Failure(f"{path}: has no CMakeLists.txt with a project; name a game's folder")


def export(target: str, request: game.Request, output: Path) -> None:
    folder.exported_files(output)  # to refuse a folder before the long wait
    tools = toolchains.install(target)
    built = recipe.build_all(libraries.TABLE, tools)
    with cache.locked(request.home()):
        made = game.build(request, tools, built)
        for source in made.sources:
            if output.resolve().is_relative_to(source.resolve()):
                raise cache.Failure(f"{output}: lies in the game's content; name another folder")
        files = {**FILES_BY_TARGET[target](made), **notices.licences(made)}
        folder.deliver(files, output)
    size = sum(path.stat().st_size for path in files.values())
    print(f"Wrote {made.name} for {target} into {output}: {len(files)} files, {size / 1e6:.0f} MB.")


def main(target: str, project: str, output: str, program: str, node: str, tool: str,
         engine_content: str) -> int:
    try:
        request = game.Request(find_project(project), Path(tool), Path(engine_content),
                               program or None, bool(node))
        export(target, request, Path(output))
    except (cache.Failure, OSError) as failure:
        cache.say(f"swarf export: {failure}")
        return 1
    except KeyboardInterrupt:
        cache.say("swarf export: interrupted; what was finished is kept")
        os._exit(INTERRUPTED)  # without the compilations that are still queued
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
