# What find_package(Swarf) finds during an export: the engine's sources, to be built with the game.
if(NOT TARGET Swarf::swarf)
    get_filename_component(swarf_source "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
    add_subdirectory("${swarf_source}" "${CMAKE_BINARY_DIR}/swarf-engine" EXCLUDE_FROM_ALL)
endif()
