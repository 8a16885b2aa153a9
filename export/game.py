"""Compiling and cooking a project with its own CMakeLists.txt, and linking it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import cache
from recipe import Built
from toolchains import Toolchain


@dataclass(frozen=True)
class Request:
    project: Path
    tool: Path  # the running swarf, which cooks
    engine_content: Path
    program: Optional[str]  # the CMake target, if the user named it
    node: bool

    def home(self) -> Path:
        """Returns the project's folder in the cache."""
        return cache.root() / "games" / cache.key(self.project, cache.ENGINE)


@dataclass(frozen=True)
class Game:
    """A project that lacks only its link."""
    name: str  # of the program
    content_name: str  # the program looks for share/ and this
    content: Path  # cooked
    sources: list[Path]  # the folders that it was cooked from; a later one overlays an earlier
    request: Request
    tools: Toolchain
    libraries: list[Built]
    build: Path
    inputs: list[str]  # the objects, archives and options of the link; paths may be from `build`

    def link(self, name: str, flags: list[cache.Argument]) -> Path:
        """Links into a file of this name, unless nothing that the arguments name has changed."""
        output = self.build / "swarf-linked" / name
        command: list[cache.Argument] = [self.tools.cxx, *self.inputs, *flags]

        def make() -> None:
            cache.say(f"Linking {name}")
            cache.run([*command, "-o", output], self.build)

        return cache.refresh(output, [self.build / word for word in command], make)

    def icon(self) -> Path:
        icons = [folder / "ui/icon.png" for folder in [cache.ENGINE / "content", *self.sources]]
        return [icon for icon in icons if icon.is_file()][-1]


def engine_version() -> str:
    return re.findall(r'define SW_VERSION "(.*)"',
                      (cache.ENGINE / "engine/include/swarf/base.h").read_text())[0]


def configure(request: Request, tools: Toolchain, libraries: list[Built], build: Path) -> None:
    musl = [built.archives()[0] for built in libraries if built.library.name == "musl"]
    variables = {
        "SWARF_EXPORT": tools.target,
        "SWARF_EXPORT_VERSION": engine_version(),
        "SWARF_EXPORT_INCLUDES": ";".join(str(path) for built in libraries
                                          for path in built.includes()),
        "SWARF_EXPORT_DEFINES": ";".join(word for built in libraries
                                         for word in built.library.defines.split()),
        "SWARF_EXPORT_TOOL": request.tool,
        "SWARF_EXPORT_ENGINE_CONTENT": request.engine_content,
        "SWARF_EXPORT_COOKED": request.home() / "cooked",
        "SWARF_MUSL_ARCHIVE": musl[0] if musl else "",
        "SWARF_TESTS": "OFF",
        "SWARF_INSTALL": "OFF",
        "Swarf_DIR": cache.RECIPES / "cmake",
        "FETCHCONTENT_SOURCE_DIR_SWARF": cache.ENGINE,
        "CMAKE_PROJECT_INCLUDE": cache.RECIPES / "cmake/Project.cmake",
    }
    command: list[cache.Argument] = ["cmake", "-S", request.project, "-B", build, *tools.cmake(),
                                     *(f"-D{name}={value}" for name, value in variables.items())]
    log = build / "swarf-configured"
    cache.refresh(log, map(repr, command), lambda: log.write_text(cache.run(command)))
    # The project may have changed, and with it the programs to choose from.
    cache.run(["ninja", "-C", build, "build.ninja"])


def listed(build: Path, kind: str) -> dict[str, list[str]]:
    """Returns the programs or the contents that export/cmake/Project.cmake has written down."""
    return {path.name: path.read_text().split(";")
            for path in sorted((build / "swarf-export" / kind).glob("*"))}


def choose(request: Request, programs: list[str], contents: list[str]) -> tuple[str, str]:
    """Returns the CMake target of the game, and the name of its content."""
    where = request.project / "CMakeLists.txt"
    if not contents or not programs:
        raise cache.Failure(f"{where}: has no add_executable and swarf_cook, so it is not a game")
    choices = [name for name in programs if name in contents] or programs
    program = request.program or choices[0]
    if program not in programs or (len(choices) > 1 and not request.program):
        raise cache.Failure(f"{where}: name one of these with --program: {', '.join(choices)}")
    if program not in contents and len(contents) > 1:
        raise cache.Failure(f"{where}: no swarf_cook has the name {program}, so any of"
                            f" {', '.join(contents)} could be its content")
    return program, program if program in contents else contents[0]


def recorded_inputs(record: Path) -> list[str]:
    words = record.read_text().split("\0")[1:-1]
    del words[words.index("-o"):words.index("-o") + 2]
    return [word for word in words if not word.startswith("-Wl,--out-implib")]


def build(request: Request, tools: Toolchain, libraries: list[Built]) -> Game:
    folder = request.home() / f"{tools.target}-{cache.key(tools.cmake(), tools.version)}"
    configure(request, tools, libraries, folder)
    programs, contents = listed(folder, "programs"), listed(folder, "contents")
    program, content = choose(request, list(programs), list(contents))
    cache.say(f"Building {program} for {tools.target}")
    cache.run(["ninja", "-C", folder, f"-j{cache.JOBS}", program, f"{content}_content"], shown=True)

    record, name = programs[program]
    inputs = recorded_inputs(Path(record))
    inputs += [str(path) for built in reversed(libraries) for path in built.archives()]
    inputs += [word for built in libraries for word in built.library.links.split()]
    return Game(name, content, request.home() / "cooked" / content,
                [Path(path) for path in contents[content]], request, tools, libraries, folder,
                inputs)
