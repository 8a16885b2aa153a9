# The libraries that the engine links, for this build and for the installed package. Sets
# SWARF_MISSING to a message if any is not found or is too old. The versions are Debian 12's, the
# oldest that have been tested. Bullet's own CMake package is broken there, and Recast has none, so
# everything is found through pkg-config or by name.

set(SWARF_MATH_PACKAGES cglm>=0.8.8)
set(SWARF_CORE_PACKAGES jansson>=2.14)
set(SWARF_ASSET_PACKAGES stb libwebp>=1.2 libzstd>=1.5)
set(SWARF_SIM_PACKAGES bullet>=3.24 libzstd>=1.5)
set(SWARF_NET_PACKAGES libenet>=1.3.17 libwebsockets>=4.1)
# FreeType's number here is that of its library: 24.3 is release 2.12.
set(SWARF_VIEW_PACKAGES sdl2>=2.26 freetype2>=24.3 harfbuzz>=6 openal>=1.19 vorbisfile>=1.3 ogg>=1.3)

# Makes the target PkgConfig::SWARF_`group`, or adds what stands in the way to SWARF_MISSING.
function(swarf_find_packages group)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(SWARF_${group} QUIET IMPORTED_TARGET GLOBAL ${ARGN})
    endif()
    foreach(package IN LISTS ARGN)
        string(REPLACE ">=" " >= " wanted ${package})
        string(REGEX REPLACE ">=.*" "" name ${package})
        execute_process(COMMAND "${PKG_CONFIG_EXECUTABLE}" --exists "${wanted}" RESULT_VARIABLE unmet)
        if(unmet AND NOT SWARF_${group}_FOUND)
            execute_process(COMMAND "${PKG_CONFIG_EXECUTABLE}" --modversion ${name}
                OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
            if(found)
                string(APPEND wanted " (found ${found})")
            endif()
            list(APPEND SWARF_MISSING "${wanted}")
        endif()
    endforeach()
    set(SWARF_MISSING "${SWARF_MISSING}" PARENT_SCOPE)
endfunction()

set(SWARF_MISSING "")
find_package(PkgConfig QUIET)
find_package(Threads QUIET)
# A project that asks only for the components which stand alone needs no other's libraries.
set(swarf_others ${Swarf_FIND_COMPONENTS})
list(REMOVE_ITEM swarf_others swarm nav)
set(swarf_groups MATH CORE ASSET)
if(swarf_others OR NOT Swarf_FIND_COMPONENTS)
    list(APPEND swarf_groups SIM NET VIEW)
endif()
foreach(swarf_group IN LISTS swarf_groups)
    swarf_find_packages(${swarf_group} ${SWARF_${swarf_group}_PACKAGES})
endforeach()

# The engine uses cglm's headers alone.
if(SWARF_MATH_FOUND AND NOT TARGET Swarf::cglm)
    add_library(Swarf::cglm INTERFACE IMPORTED GLOBAL)
    target_include_directories(Swarf::cglm INTERFACE ${SWARF_MATH_INCLUDE_DIRS})
endif()

find_library(SWARF_RECAST_LIBRARY Recast)
if(NOT SWARF_RECAST_LIBRARY)
    if(NOT "${Swarf_FIND_COMPONENTS}" STREQUAL "swarm")
        list(APPEND SWARF_MISSING "Recast >= 1.5")
    endif()
elseif(NOT TARGET Swarf::recast)
    add_library(Swarf::recast INTERFACE IMPORTED GLOBAL)
    target_link_libraries(Swarf::recast INTERFACE "${SWARF_RECAST_LIBRARY}")
endif()

# Asked for a version, its package accepts no later one.
find_package(meshoptimizer QUIET)
if(NOT meshoptimizer_VERSION VERSION_GREATER_EQUAL 0.18)
    list(APPEND SWARF_MISSING "meshoptimizer >= 0.18")
endif()

# Building the engine and its tool takes more than linking with them does.
if(SWARF_BUILDING)
    swarf_find_packages(TOOL assimp>=5.2 draco>=1.5 libwebp>=1.2 libzstd>=1.5
        sndfile>=1.1 samplerate vorbisenc vorbis ogg ${SWARF_CORE_PACKAGES})
    # Recast has no number to ask for. Layer regions came with 1.5.
    find_path(SWARF_RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation)
    if(SWARF_RECAST_INCLUDE)
        file(STRINGS "${SWARF_RECAST_INCLUDE}/Recast.h" swarf_recent REGEX rcBuildLayerRegions)
    endif()
    if(NOT swarf_recent)
        list(APPEND SWARF_MISSING "Recast >= 1.5")
    endif()
    find_program(SWARF_GETTEXT msgattrib)
    if(NOT SWARF_GETTEXT)
        list(APPEND SWARF_MISSING gettext)
    endif()
    find_file(SWARF_MUSL_ARCHIVE libc.a NO_DEFAULT_PATH PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-musl
        /usr/${CMAKE_SYSTEM_PROCESSOR}-linux-musl/lib64 /usr/lib/musl/lib /usr/local/musl/lib)
    if(NOT SWARF_MUSL_ARCHIVE AND NOT EMSCRIPTEN)
        list(APPEND SWARF_MISSING "musl (its libc.a, or set SWARF_MUSL_ARCHIVE)")
    endif()
    find_path(SWARF_FONT_FOLDER Play-Regular.ttf NO_DEFAULT_PATH
        PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/play play TTF)
    if(NOT SWARF_FONT_FOLDER)
        list(APPEND SWARF_MISSING "the font Play")
    endif()
endif()

if(SWARF_MISSING)
    list(REMOVE_DUPLICATES SWARF_MISSING)
    list(JOIN SWARF_MISSING ", " SWARF_MISSING)
    set(SWARF_MISSING "Swarf needs pkg-config and the development files of: ${SWARF_MISSING}")
endif()
