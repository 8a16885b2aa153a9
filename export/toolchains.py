"""The compilers of each target, and the flags that all of its code is built with."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import cache

EMSCRIPTEN = "4.0.9"
BINARYEN = "121"  # Emscripten's package brings 117, with which an optimised link fails
MINGW = "x86_64-w64-mingw32-"

# A fused multiply-add rounds differently, so rules would play differently from target to target.
COMMON_FLAGS = ("-O2", "-ffp-contract=off")


@dataclass(frozen=True)
class Toolchain:
    target: str
    cc: str
    cxx: str
    ar: str
    flags: tuple[str, ...]
    system: tuple[str, ...]  # what tells CMake of the target
    version: str
    licences: tuple[tuple[str, Path], ...] = ()  # of the runtime that it links in, by name

    def cmake(self, *extra_flags: str) -> list[str]:
        """Returns the options that have CMake build with it."""
        flags = " ".join(self.flags + extra_flags)
        return ["-GNinja", *self.system, "-DCMAKE_BUILD_TYPE=Release",
                f"-DCMAKE_C_COMPILER={self.cc}", f"-DCMAKE_CXX_COMPILER={self.cxx}",
                f"-DCMAKE_C_FLAGS_RELEASE={flags}", f"-DCMAKE_CXX_FLAGS_RELEASE={flags}"]


def conda(name: str, version: str) -> Path:
    def make(folder: Path) -> None:
        if not shutil.which("micromamba"):
            raise cache.Failure(
                "the web's compiler, Emscripten, comes from conda-forge through micromamba, which"
                " is not on PATH. It is one file; Mamba's manual says how to install it")
        cache.say(f"Installing {name} {version} from conda-forge")
        cache.run(["micromamba", "create", "--yes", "--quiet", "--prefix", folder / "prefix",
                   "--override-channels", "--channel", "conda-forge", f"{name}={version}"])

    return cache.once(f"tools/{name}", version, make) / "prefix"


def web() -> Toolchain:
    prefix = conda("emscripten", EMSCRIPTEN)
    home = prefix / f"lib/emscripten-{EMSCRIPTEN}"
    for name in [name for name in os.environ if name.startswith(("EM_", "EMCC_", "EMSDK"))]:
        del os.environ[name]  # They would be those of another Emscripten.
    os.environ.update(EM_LLVM_ROOT=str(prefix / "bin"), EM_NODE_JS=str(prefix / "bin/node"),
                      EM_BINARYEN_ROOT=str(conda("binaryen", BINARYEN)), EMCC_SKIP_SANITY_CHECK="1")
    return Toolchain(
        "web", str(home / "emcc"), str(home / "em++"), str(prefix / "bin/llvm-ar"),
        (*COMMON_FLAGS, "-msimd128"),
        (f"-DCMAKE_TOOLCHAIN_FILE={home}/cmake/Modules/Platform/Emscripten.cmake",), EMSCRIPTEN,
        (("Emscripten", home / "LICENSE"), ("musl", home / "system/lib/libc/musl/COPYRIGHT"),
         ("LLVM", home / "system/lib/libcxx/LICENSE.TXT")))


def windows() -> Toolchain:
    cc = f"{MINGW}gcc-posix"
    # With its inline functions, MinGW's math.h turns powf and expf into the platform's own.
    return Toolchain(
        "windows", cc, f"{MINGW}g++-posix", f"{MINGW}ar",
        (*COMMON_FLAGS, "-D__CRT__NO_INLINE", "-D__USE_MINGW_ANSI_STDIO=1"),
        ("-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_SYSTEM_PROCESSOR=AMD64",
         f"-DCMAKE_RC_COMPILER={MINGW}windres", f"-DCMAKE_FIND_ROOT_PATH=/usr/{MINGW[:-1]}",
         *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("LIBRARY", "INCLUDE")),
         "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"),
        cache.run([cc, "--version"]),
        (("MinGW-w64", Path("/usr/share/doc/mingw-w64-common/copyright")),))


def linux() -> Toolchain:
    return Toolchain("linux", "gcc", "g++", "ar",
                     (*COMMON_FLAGS, "-ffunction-sections", "-fdata-sections"), (),
                     cache.run(["gcc", "--version"]))


def install(target: str) -> Toolchain:
    cache.run([cache.ENGINE / "scripts/install-packages", "export", target], shown=True)
    # These are meant for this machine's own programs, and the cache would keep their effect.
    for name in ("CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CPATH", "CMAKE_TOOLCHAIN_FILE"):
        os.environ.pop(name, None)
    return {"web": web, "windows": windows, "linux": linux}[target]()
