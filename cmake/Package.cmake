# `cpack` makes a .deb and a tarball, each with the game and the engine.

if(SWARF_GAME)
    set(CPACK_PACKAGE_NAME scrapstorm)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "robot action game in five modes, and its engine")
    set(CPACK_PACKAGE_DESCRIPTION
"A small maintenance robot against the machines that took over: a wave shooter,
a runner, a dungeon crawl, a brawler and a first-person raid. Includes Swarf,
the C engine that it is built on, with its tool, headers and libraries.")
    set(CPACK_DEBIAN_PACKAGE_SECTION games)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS swarf)
else()
    set(CPACK_PACKAGE_NAME swarf)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "engine for 3D action games")
    set(CPACK_PACKAGE_DESCRIPTION "The tool, headers and libraries of Swarf, an engine in C.")
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The Swarf authors")
set(CPACK_PACKAGE_CONTACT "The Swarf authors")
set(CPACK_PACKAGE_FILE_NAME ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/packaging/debian.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# shlibdeps cannot see the font, gettext's programs, or what SDL opens while the game runs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-play, gettext, libgl1, libegl1, libgl1-mesa-dri")

# Only someone who builds a game needs these.
file(STRINGS scripts/packages rows REGEX "^build ")
string(REGEX MATCHALL "cmake|pkg-config|g\\+\\+|lib[a-z0-9]+-dev" needed "${rows}")
list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
