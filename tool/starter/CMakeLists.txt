cmake_minimum_required(VERSION 3.21)
project(@NAME@ LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()

# With -DSWARF_GIT=URL the engine is fetched and built here. Otherwise the installed one is used.
if(SWARF_GIT)
    include(FetchContent)
    set(SWARF_GIT_TAG HEAD CACHE STRING "The engine's commit, tag or branch")
    FetchContent_Declare(Swarf GIT_REPOSITORY "${SWARF_GIT}" GIT_TAG "${SWARF_GIT_TAG}")
    FetchContent_MakeAvailable(Swarf)
else()
    find_package(Swarf 1.0 REQUIRED)
endif()

add_executable(@NAME@ main.c)
target_link_libraries(@NAME@ PRIVATE Swarf::swarf)
swarf_cook(@NAME@ content)

install(TARGETS @NAME@)
swarf_install_content(@NAME@)
