"""What a row of the table of libraries means, and building one into the cache."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Union

import cache
import debian
from toolchains import Toolchain


@dataclass(frozen=True)
class Library:
    """Lists are words with spaces between. Paths are from the top of the source, or of what has
    been made if they begin with "@"."""
    name: str
    source: Union[debian.Source, Path]  # a path is a folder of installed headers
    licences: str
    targets: str = "web windows linux"
    compiled: str = ""  # patterns of the files to compile ...
    skipped: str = ""  # ... and of those among them to leave out
    cmake: str = ""  # or else the options for its own CMakeLists.txt
    flags: str = ""
    files: dict[str, str] = field(default_factory=dict)  # written into "@" before it is built
    includes: str = ""  # for it and its users
    private_includes: str = ""
    needs: str = ""  # the earlier libraries whose headers it includes
    defines: str = ""  # for its users
    links: str = ""  # what its users link after it


@dataclass(frozen=True)
class Built:
    library: Library
    tree: Path
    folder: Path

    def paths(self, words: str) -> list[Path]:
        return [self.folder / word[1:] if word[0] == "@" else self.tree / word
                for word in words.split()]

    def matches(self, patterns: str) -> list[Path]:
        found = []
        for pattern in patterns.split():
            base = self.folder if pattern[0] == "@" else self.tree
            files = sorted(base.glob(pattern.lstrip("@")))
            if not files:
                raise cache.Failure(f"{base} has no {pattern}")
            found += files
        return found

    def includes(self) -> list[Path]:
        return self.paths(self.library.includes)

    def archives(self) -> list[Path]:
        return sorted(self.folder.glob("*.a"))

    def cmake_options(self, tools: Toolchain) -> list[str]:
        return [*tools.cmake("-w", *self.library.flags.split()),
                *(f"-D{option}" for option in self.library.cmake.split())]


def compile_files(built: Built, tools: Toolchain, needed: list[Built]) -> None:
    library = built.library
    skipped = built.matches(library.skipped)
    sources = [path for path in built.matches(library.compiled) if path not in skipped]
    includes = [*built.paths(library.private_includes), *built.includes(),
                *(path for other in needed for path in other.includes())]
    flags = [*tools.flags, *(f"-I{path}" for path in includes), *library.flags.split()]
    # Some libraries have one name in several folders.
    objects = [built.folder / f"{path.stem}.{index}.o" for index, path in enumerate(sources)]

    def compile_one(source: Path, output: Path) -> None:
        compiler = tools.cxx if source.suffix == ".cpp" else tools.cc
        cache.run([compiler, *flags, "-c", source, "-o", output])

    with ThreadPoolExecutor(cache.JOBS) as pool:
        list(pool.map(compile_one, sources, objects))
    cache.run([tools.ar, "rcs", built.folder / "library.a", *objects])
    for path in objects:
        path.unlink()


def run_cmake(built: Built, tools: Toolchain) -> None:
    cache.run(["cmake", "-S", built.tree, "-B", built.folder, *built.cmake_options(tools)])
    cache.run(["ninja", "-C", built.folder, f"-j{cache.JOBS}"])
    shutil.rmtree(built.folder / "CMakeFiles")


def build(library: Library, tools: Toolchain, earlier: list[Built], progress: str) -> Built:
    source = library.source
    tree = source if isinstance(source, Path) else debian.fetch(source)
    needed = [other for other in earlier if other.library.name in library.needs.split()]

    def make(folder: Path) -> None:
        cache.say(f"{progress} Building {library.name} for {tools.target}")
        built = Built(library, tree, folder)
        for name, text in library.files.items():
            cache.write(folder / name, text)
        if isinstance(source, Path):
            # The machine's whole include folder must not be on a cross compiler's path.
            shutil.copytree(source, folder / source.name)
        elif library.cmake:
            run_cmake(built, tools)
        else:
            compile_files(built, tools, needed)

    recipe = (replace(library, licences="", targets="", defines="", links=""),
              replace(tools, licences=()), [other.folder for other in needed])
    name = library.name.lower().replace(" ", "-")
    return Built(library, tree, cache.once(f"{tools.target}/{name}", recipe, make))


def build_all(table: list[Library], tools: Toolchain) -> list[Built]:
    wanted = [library for library in table if tools.target in library.targets.split()]
    built: list[Built] = []
    for number, library in enumerate(wanted, 1):
        built.append(build(library, tools, built, f"[{number}/{len(wanted)}]"))
    return built
