# The libraries that the engine links, for this build and for the installed package. Sets
# SWARF_MISSING to a message if any is not found. Bullet's own CMake package is broken in Debian 12,
# and Recast has none, so everything is found through pkg-config or by name.

set(SWARF_CORE_PACKAGES jansson)
set(SWARF_ASSET_PACKAGES stb)
set(SWARF_SIM_PACKAGES bullet libzstd)
set(SWARF_VIEW_PACKAGES sdl2 epoxy freetype2 openal vorbisfile ogg)

set(SWARF_MISSING "")
find_package(PkgConfig QUIET)
find_package(Threads QUIET)
foreach(swarf_layer CORE ASSET SIM VIEW)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(SWARF_${swarf_layer} QUIET IMPORTED_TARGET GLOBAL
            ${SWARF_${swarf_layer}_PACKAGES})
    endif()
    if(NOT SWARF_${swarf_layer}_FOUND)
        list(APPEND SWARF_MISSING ${SWARF_${swarf_layer}_PACKAGES})
    endif()
endforeach()

find_path(SWARF_CGLM_INCLUDE cglm/cglm.h)
if(NOT SWARF_CGLM_INCLUDE)
    list(APPEND SWARF_MISSING cglm)
elseif(NOT TARGET Swarf::cglm)
    add_library(Swarf::cglm INTERFACE IMPORTED GLOBAL)
    target_include_directories(Swarf::cglm INTERFACE "${SWARF_CGLM_INCLUDE}")
endif()

find_library(SWARF_RECAST_LIBRARY Recast)
if(NOT SWARF_RECAST_LIBRARY)
    list(APPEND SWARF_MISSING Recast)
elseif(NOT TARGET Swarf::recast)
    add_library(Swarf::recast INTERFACE IMPORTED GLOBAL)
    target_link_libraries(Swarf::recast INTERFACE "${SWARF_RECAST_LIBRARY}")
endif()

if(SWARF_MISSING)
    list(JOIN SWARF_MISSING ", " SWARF_MISSING)
    set(SWARF_MISSING "Swarf needs pkg-config and the development files of: ${SWARF_MISSING}")
endif()
