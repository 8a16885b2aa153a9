# One library a layer. Each links only the layer above it and the libraries that it wraps.
function(swarf_layer name)
    swarf_sources(sources ${name} ${ARGN})
    # An exported game has no inspector.
    if(SWARF_EXPORT AND name STREQUAL view)
        list(FILTER sources EXCLUDE REGEX "/app/inspector/[^/]*$")
        list(APPEND sources app/inspector/absent.c)
    else()
        list(FILTER sources EXCLUDE REGEX "/app/inspector/absent[.]c$")
    endif()
    add_library(swarf_${name} STATIC ${sources})
    add_library(Swarf::${name} ALIAS swarf_${name})
    set_target_properties(swarf_${name} PROPERTIES EXPORT_NAME ${name})
    swarf_precompile(swarf_${name})
    target_include_directories(swarf_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

swarf_layer(core os)
target_include_directories(swarf_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
swarf_own_math(swarf_core)
target_link_libraries(swarf_core PUBLIC m Threads::Threads Swarf::cglm PRIVATE PkgConfig::SWARF_CORE)

swarf_layer(asset)
target_link_libraries(swarf_asset PUBLIC swarf_core
    PRIVATE PkgConfig::SWARF_ASSET meshoptimizer::meshoptimizer)

swarf_layer(sim)
target_include_directories(swarf_sim SYSTEM PRIVATE ${SWARF_RECAST_INCLUDE})
target_link_libraries(swarf_sim PUBLIC swarf_asset
    PRIVATE PkgConfig::SWARF_SIM Swarf::recast ${SWARF_CXX_RUNTIME})

# Parts of the simulation that stand alone. A linker takes from an archive only what is used, so
# each is that layer's archive with fewer libraries.
function(swarf_part name)
    add_library(swarf_${name} INTERFACE)
    add_library(Swarf::${name} ALIAS swarf_${name})
    set_target_properties(swarf_${name} PROPERTIES EXPORT_NAME ${name})
    add_dependencies(swarf_${name} swarf_sim)
    target_link_libraries(swarf_${name} INTERFACE
        $<TARGET_FILE:Swarf::sim> swarf_asset ${ARGN} ${SWARF_CXX_RUNTIME})
endfunction()

swarf_part(swarm)
swarf_part(nav Swarf::recast)

swarf_layer(net)
target_link_libraries(swarf_net PUBLIC swarf_sim PRIVATE PkgConfig::SWARF_NET)

# The app lies above the view, but nothing needs one without the other, so they share a library.
swarf_layer(view app)
target_link_libraries(swarf_view PUBLIC swarf_net PRIVATE PkgConfig::SWARF_VIEW)
set_source_files_properties(view/draw/faces.c PROPERTIES COMPILE_DEFINITIONS
    "SW_FONT_FOLDER=\"${SWARF_FONT_FOLDER}\"")

add_library(swarf_engine INTERFACE)
add_library(Swarf::swarf ALIAS swarf_engine)
set_target_properties(swarf_engine PROPERTIES EXPORT_NAME swarf)
target_link_libraries(swarf_engine INTERFACE swarf_view)

add_custom_target(swarf_share ALL
    COMMAND ${CMAKE_COMMAND} "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DSHARE=${PROJECT_BINARY_DIR}/share"
        "-DFONTS=${SWARF_FONT_FOLDER}" -P "${PROJECT_SOURCE_DIR}/cmake/Share.cmake"
    COMMENT "Gathering the engine's content"
    VERBATIM)
