# What `cmake --install` gives: the components `engine` and `game`. No installed file holds the
# prefix, so an installation can be moved.

include(CMakePackageConfigHelpers)

# Sets `variable` to the way from one install folder to another; each may be absolute.
function(swarf_way variable from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
    file(RELATIVE_PATH way "${from}" "${to}")
    string(REGEX REPLACE "/$" "" way "${way}")
    string(REPLACE " " "\\ " way "${way}")
    set(${variable} "${way}" PARENT_SCOPE)
endfunction()

# Installs a program's man page and its completions.
function(swarf_install_help program section component)
    set(page "${PROJECT_BINARY_DIR}/packaging/${program}.${section}")
    install(CODE "
        set(PROGRAM [[$<TARGET_FILE:${program}>]])
        set(TEMPLATE [[${PROJECT_SOURCE_DIR}/packaging/${program}.${section}.in]])
        set(OUTPUT [[${page}]])
        set(VERSION ${PROJECT_VERSION})
        include([[${PROJECT_SOURCE_DIR}/packaging/manual.cmake]])"
        COMPONENT ${component})
    install(FILES "${page}"
        DESTINATION "${CMAKE_INSTALL_MANDIR}/man${section}" COMPONENT ${component})
    install(FILES packaging/completion.bash RENAME ${program}
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" COMPONENT ${component})
    install(FILES packaging/completion.zsh RENAME _${program}
        DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" COMPONENT ${component})
endfunction()

# ---- The engine ----

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/Swarf")
set(staged "${PROJECT_BINARY_DIR}/packaging")
install(TARGETS swarf_core swarf_asset swarf_sim swarf_net swarf_view swarf_engine
    swarf_swarm swarf_nav swarf EXPORT Swarf
    COMPONENT engine INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY engine/include/swarf TYPE INCLUDE COMPONENT engine)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/swarf" "${PROJECT_BINARY_DIR}/share/swarf-sdk"
    DESTINATION share COMPONENT engine REGEX "/swarf-sdk/source$" EXCLUDE)
# An older release's would be taken for a game's own, in place of the pause and the results.
install(CODE [[file(REMOVE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/swarf/ui/run_menu.json")]]
    COMPONENT engine)
# What `swarf export` builds from.
set(source share/swarf-sdk/source)
install(DIRECTORY cmake engine export DESTINATION ${source} USE_SOURCE_PERMISSIONS COMPONENT engine
    PATTERN __pycache__ EXCLUDE)
install(FILES CMakeLists.txt LICENSE DESTINATION ${source} COMPONENT engine)
install(FILES content/ui/icon.png DESTINATION ${source}/content/ui COMPONENT engine)
install(FILES scripts/packages DESTINATION ${source}/scripts COMPONENT engine)
install(PROGRAMS scripts/install-packages DESTINATION ${source}/scripts COMPONENT engine)
install(DIRECTORY docs/ examples DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/swarf" COMPONENT engine)
install(FILES LICENSE packaging/NOTICES.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/swarf"
    COMPONENT engine)
swarf_install_help(swarf 1 engine)

configure_package_config_file(cmake/SwarfConfig.cmake.in "${staged}/SwarfConfig.cmake.out"
    INSTALL_DESTINATION "${package}" NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
install(FILES "${staged}/SwarfConfig.cmake.out" RENAME SwarfConfig.cmake DESTINATION "${package}"
    COMPONENT engine)
install(EXPORT Swarf NAMESPACE Swarf:: FILE SwarfTargets.cmake DESTINATION "${package}"
    COMPONENT engine)

# The build folder is a prefix too, so a game can be built against a checkout.
set(built "${PROJECT_BINARY_DIR}/lib/cmake/Swarf")
configure_package_config_file(cmake/SwarfConfig.cmake.in "${built}/SwarfConfig.cmake"
    INSTALL_DESTINATION lib/cmake/Swarf INSTALL_PREFIX "${PROJECT_BINARY_DIR}"
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file("${built}/SwarfConfigVersion.cmake" COMPATIBILITY SameMajorVersion)
export(EXPORT Swarf NAMESPACE Swarf:: FILE "${built}/SwarfTargets.cmake")
configure_file(cmake/Dependencies.cmake "${built}" COPYONLY)
configure_file(cmake/SwarfCook.cmake "${built}" COPYONLY)
install(FILES cmake/Dependencies.cmake cmake/SwarfCook.cmake "${built}/SwarfConfigVersion.cmake"
    DESTINATION "${package}" COMPONENT engine)

swarf_way(pc_prefix "${CMAKE_INSTALL_LIBDIR}/pkgconfig" .)
swarf_way(pc_includedir "${CMAKE_INSTALL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_INCLUDEDIR}")
string(PREPEND pc_prefix "\${pcfiledir}/")
string(PREPEND pc_includedir "\${pcfiledir}/")
string(JOIN " " pc_requires
    ${SWARF_VIEW_PACKAGES} ${SWARF_NET_PACKAGES} ${SWARF_SIM_PACKAGES} ${SWARF_ASSET_PACKAGES}
    ${SWARF_CORE_PACKAGES})
string(REPLACE ">=" " >= " pc_requires "${SWARF_MATH_PACKAGES} ${pc_requires}")
list(JOIN SWARF_MATH_FLAGS " " pc_flags)
configure_file(cmake/swarf.pc.in packaging/swarf.pc @ONLY)
install(FILES "${staged}/swarf.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT engine)

# ---- The game ----

if(SWARF_GAME)
    # The tool comes with it, to cook a player's own levels.
    install(TARGETS scrapstorm swarf COMPONENT game)
    swarf_install_content(scrapstorm COMPONENT game)
    swarf_install_help(scrapstorm 6 game)
    install(FILES packaging/scrapstorm.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications"
        COMPONENT game)
    install(FILES content/ui/icon.png RENAME scrapstorm.png
        DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps" COMPONENT game)
    install(FILES LICENSE RENAME copyright DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/scrapstorm"
        COMPONENT game)
    install(FILES packaging/NOTICES.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/scrapstorm"
        COMPONENT game)
endif()
