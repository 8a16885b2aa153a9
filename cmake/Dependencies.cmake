# The libraries that the engine links. Bullet's own CMake package is broken in Debian 12, and
# Recast has none, so everything is found through pkg-config or by name.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(SWARF_CORE REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(SWARF_ASSET REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(SWARF_SIM REQUIRED IMPORTED_TARGET GLOBAL bullet libzstd)
pkg_check_modules(SWARF_VIEW REQUIRED IMPORTED_TARGET GLOBAL sdl2 epoxy freetype2 openal vorbisfile ogg)

find_path(SWARF_CGLM_INCLUDE cglm/cglm.h REQUIRED)
find_path(SWARF_RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(SWARF_RECAST_LIBRARY Recast REQUIRED)
find_path(SWARF_FONT_FOLDER Play-Regular.ttf REQUIRED NO_DEFAULT_PATH
    PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/play play TTF)
