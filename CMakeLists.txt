cmake_minimum_required(VERSION 3.21)

file(STRINGS engine/include/swarf/base.h version_line REGEX "define SW_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(Swarf VERSION ${version} LANGUAGES C CXX DESCRIPTION "An engine for 3D action games")

option(SWARF_GAME "Build Scrapstorm" ${PROJECT_IS_TOP_LEVEL})
option(SWARF_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(SWARF_BENCH "Build the benchmarks, which need their peers installed" OFF)
option(SWARF_STRICT "Treat warnings as errors" OFF)
set(SWARF_SANITIZE "" CACHE STRING "What to pass to -fsanitize=")

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/SwarfCook.cmake)

# The build folder is laid out like an installation, so programs find their content the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_subdirectory(engine)
add_subdirectory(tool)
if(SWARF_GAME)
    add_subdirectory(game)
endif()
if(SWARF_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SWARF_BENCH)
    add_subdirectory(bench)
endif()
