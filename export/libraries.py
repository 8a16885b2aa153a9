"""The libraries that an export links, each after those that it needs.

Most are compiled from a list of the files that the engine uses: a library's own build system would
spend longer asking the compiler questions than compiling.
"""

from dataclasses import replace
from pathlib import Path

from cache import RECIPES
from debian import Source
from recipe import Library

SDL = Source("libsdl2", "trixie")
SDL_FOR_DESKTOPS = """SDL_SHARED=OFF SDL_TEST=OFF SDL2_DISABLE_SDL2MAIN=ON SDL_RENDER=OFF
    SDL_AUDIO=OFF SDL_VULKAN=OFF SDL_HIDAPI_LIBUSB=OFF"""
SDL_INCLUDES = "@include-config-release/SDL2 @include/SDL2 @include"
SDL_FOLDERS_FOR_WEB = """. atomic audio audio/disk audio/dummy audio/emscripten cpuinfo dynapi
    events file filesystem/emscripten haptic haptic/dummy joystick joystick/emscripten loadso/dlopen
    locale locale/emscripten misc misc/emscripten power power/emscripten render sensor sensor/dummy
    stdlib thread thread/generic timer timer/unix video video/dummy video/emscripten"""

# CMake 3.25 lacks the expression that is replaced.
OPENAL = Source("openal-soft", "trixie",
                (("CMakeLists.txt", "BUILD_LOCAL_INTERFACE", "BUILD_INTERFACE"),))
OPENAL_OPTIONS = "LIBTYPE=STATIC " + " ".join(f"ALSOFT_{option}=OFF" for option in """INSTALL UTILS
    EXAMPLES EAX UPDATE_BUILD_VERSION BACKEND_JACK BACKEND_OSS BACKEND_PORTAUDIO BACKEND_WINMM
    """.split())
OPENAL_LICENCES = "COPYING BSD-3Clause LICENSE-pffft fmt-*/LICENSE"

FREETYPE_MODULES = [("FT_Module_Class", "autofit_module"), ("FT_Driver_ClassRec", "tt_driver"),
                    ("FT_Driver_ClassRec", "cff_driver"), ("FT_Module_Class", "psaux_module"),
                    ("FT_Module_Class", "psnames_module"), ("FT_Module_Class", "pshinter_module"),
                    ("FT_Module_Class", "sfnt_module"), ("FT_Renderer_Class", "ft_smooth_renderer")]

# Only the shaping of OpenType fonts, which is a third of the whole.
HARFBUZZ_FLAGS = "-Os -std=c++17 -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHB_TINY"

# The functions of cmake/Math.cmake and their helpers, for float and for double.
MUSL_FUNCTIONS = """sin cos sincos tan asin acos atan atan2 sinh cosh tanh exp exp2 expm1 log log2
    log10 log1p pow cbrt hypot fmin fmax __expo2 __rem_pio2 __math_divzero __math_invalid
    __math_oflow __math_uflow __math_xflow"""
MUSL_OTHERS = "__sin __sindf __cos __cosdf __tan __tandf __rem_pio2_large *_data"


# Bookworm's release cannot wait for more than 63 sockets on Windows. This one is built with no TLS,
# which is a proxy's work.
WEBSOCKETS = Library(
    "libwebsockets", Source("libwebsockets", "trixie"), "LICENSE", includes="include @",
    compiled="""lib/core/*.c lib/core-net/*.c lib/core-net/client/*.c lib/event-libs/poll/*.c
        lib/misc/base64-decode.c lib/misc/sha-1.c lib/system/system.c lib/roles/h1/*.c
        lib/roles/http/*.c lib/roles/http/client/*.c lib/roles/http/server/server.c
        lib/roles/listen/*.c lib/roles/pipe/*.c lib/roles/raw-skt/*.c lib/roles/ws/*.c""",
    skipped="""lib/core/vfs.c lib/core-net/lws-dsh.c lib/core-net/route.c lib/core-net/sequencer.c
        lib/core-net/socks5-client.c lib/core-net/state.c lib/core-net/client/conmon.c
        lib/roles/http/cookie.c lib/roles/http/minilex.c""",
    private_includes="""lib lib/core lib/core-net lib/event-libs lib/event-libs/poll lib/roles
        lib/roles/h1 lib/roles/http lib/roles/ws lib/system/metrics lib/system/smd lib/tls""",
    files={"lws_config.h": (RECIPES / "include/lws_config.h").read_text(),
           "lws_config_private.h": ""}, flags="-Os -DNDEBUG")


def each(pattern: str, words: str) -> str:
    return " ".join(pattern.format(word) for word in words.split())


def ours(*names: str) -> dict[str, str]:
    return {name: (RECIPES / "include" / name).read_text() for name in names}


def websockets(target: str, system: str, parts: str, more: str = "") -> Library:
    return replace(
        WEBSOCKETS, targets=target,
        compiled=f"{WEBSOCKETS.compiled} {more} "
        + each(f"lib/plat/{system}/{system}-{{}}.c", f"fds init misc pipe service sockets {parts}"),
        private_includes=f"{WEBSOCKETS.private_includes} lib/plat/{system} win32port/win32helpers")


TABLE = [
    Library("cglm", Path("/usr/include/cglm"), "../../share/doc/libcglm-dev/copyright",
            includes="@"),
    Library("stb", Source("libstb"), "LICENSE", compiled="@stb.c", includes=".",
            files={"stb.c": "#include <stb_image.h>\n#include <stb_image_write.h>\n"},
            flags="-DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION"),
    Library("Jansson", Source("jansson"), "LICENSE", compiled="src/*.c", includes="src @",
            files={**ours("jansson_config.h"), "jansson_private_config.h": ""},
            flags="-DHAVE_STDINT_H -DHAVE_ATOMIC_BUILTINS -DHAVE_UNISTD_H"),
    Library("Zstandard", Source("libzstd"), "LICENSE", includes="lib",
            compiled="lib/common/*.c lib/compress/*.c lib/decompress/*.c",
            flags="-DZSTD_DISABLE_ASM -DZSTD_LEGACY_SUPPORT=0 -DZSTD_NO_INLINE -DDYNAMIC_BMI2=0"),
    Library("meshoptimizer", Source("meshoptimizer"), "LICENSE.md", includes="src",
            compiled="src/*codec.cpp src/vertexfilter.cpp"),
    Library("libwebp", Source("libwebp"), "COPYING PATENTS", includes="src", private_includes=".",
            compiled="src/dec/*.c src/dsp/*.c src/utils/*.c",
            skipped=each("src/*/*{}*.c", "enc cost ssim mips msa")),
    Library("Bullet", Source("bullet"), "LICENSE.txt", includes="src",
            compiled=each("src/bt{}All.cpp", "BulletDynamics BulletCollision LinearMath")),
    Library("Recast", Source("recastnavigation"), "License.txt", includes="Recast/Include",
            compiled="Recast/Source/*.cpp", files=ours("stable_qsort.h"), private_includes="@",
            flags="-include stable_qsort.h"),
    Library("Ogg", Source("libogg"), "COPYING", compiled="src/*.c", includes="include @",
            files=ours("ogg/config_types.h")),
    Library("Vorbis", Source("libvorbis"), "COPYING", needs="Ogg", includes="include",
            private_includes="lib", compiled="lib/*.c",
            skipped=each("lib/{}.c", "barkmel psytune tone vorbisenc")),
    Library("FreeType", Source("freetype"), "LICENSE.TXT docs/FTL.TXT", includes="include",
            compiled=each("src/base/ft{}.c", "base bitmap debug glyph init mm stroke system") + " "
            + each("src/{0}/{0}.c", "autofit cff psaux pshinter psnames sfnt smooth truetype")
            + " src/gzip/ftgzip.c",
            files={"modules.h": "".join(f"FT_USE_MODULE({kind}, {name}_class)\n"
                                        for kind, name in FREETYPE_MODULES)},
            private_includes="@", flags="-DFT2_BUILD_LIBRARY -DFT_CONFIG_MODULES_H=<modules.h>"),
    Library("HarfBuzz", Source("harfbuzz"), "COPYING", compiled="@harfbuzz.cpp", includes="src",
            files={"harfbuzz.cpp": '#include "harfbuzz.cc"\n'}, flags=HARFBUZZ_FLAGS),
    # Emscripten's C library is musl already.
    Library("musl", Source("musl"), "COPYRIGHT", targets="windows linux",
            compiled=each("src/math/{0}.c src/math/{0}f.c", MUSL_FUNCTIONS) + " "
            + each("src/math/{}.c", MUSL_OTHERS), private_includes="@musl src/internal",
            files={**ours("musl/math.h"), "musl/endian.h": "", "musl/features.h": "",
                   "musl/fp_arch.h": ""},
            flags="-std=c17 -ffreestanding -fno-math-errno -include math.h -Werror=implicit"),

    # A browser has a WebSocket of its own, and no UDP.
    Library("ENet", Source("enet", "trixie"), "LICENSE", targets="linux", compiled="*.c",
            includes="include",
            flags=each("-DHAS_{}", "FCNTL GETADDRINFO GETNAMEINFO INET_NTOP INET_PTON MSGHDR_FLAGS "
                       "POLL SOCKLEN_T")),
    Library("ENet", Source("enet", "trixie"), "LICENSE", targets="windows", compiled="*.c",
            includes="include", links="-lws2_32 -lwinmm"),
    websockets("linux", "unix", "caps"),
    websockets("windows", "windows", "", "win32port/win32helpers/gettimeofday.c"),

    Library("SDL", SDL, "LICENSE.txt", targets="web", includes="include",
            compiled=each("src/{}/*.c", SDL_FOLDERS_FOR_WEB),
            flags="-DSDL_LEAN_AND_MEAN -DSDL_RENDER_DISABLED"),
    Library("SDL", SDL, "LICENSE.txt src/hidapi/LICENSE-bsd.txt", targets="windows",
            cmake=SDL_FOR_DESKTOPS, includes=SDL_INCLUDES, flags="-DSDL_LEAN_AND_MEAN",
            defines="SDL_MAIN_HANDLED",
            links=each("-l{}", "dinput8 gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm")),
    # It loads X11 or Wayland, and OpenGL, as it runs.
    Library("SDL", SDL, "LICENSE.txt src/hidapi/LICENSE-bsd.txt", targets="linux",
            cmake=f"{SDL_FOR_DESKTOPS} SDL_KMSDRM=OFF SDL_RPI=OFF SDL_VIVANTE=OFF",
            includes=SDL_INCLUDES, flags="-DSDL_LEAN_AND_MEAN"),

    # On the web, Emscripten has an OpenAL of its own.
    Library("OpenAL Soft", OPENAL, OPENAL_LICENCES, targets="windows", cmake=OPENAL_OPTIONS,
            includes="include include/AL", flags="-O1 -DNDEBUG", defines="AL_LIBTYPE_STATIC",
            links=each("-l{}", "avrt ole32 shell32 uuid winmm")),
    # It loads PipeWire, PulseAudio or ALSA as it runs.
    Library("OpenAL Soft", OPENAL, OPENAL_LICENCES, targets="linux",
            cmake=f"{OPENAL_OPTIONS} " + each("ALSOFT_REQUIRE_{}=ON", "PIPEWIRE PULSEAUDIO ALSA"),
            includes="include include/AL", flags="-O1 -DNDEBUG", defines="AL_LIBTYPE_STATIC"),
]
