# One library a layer. Each links only the layer above it and the libraries that it wraps.
function(swarf_layer name)
    swarf_sources(sources ${name})
    add_library(swarf_${name} STATIC ${sources})
    add_library(Swarf::${name} ALIAS swarf_${name})
    target_include_directories(swarf_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

swarf_layer(core)
target_include_directories(swarf_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(swarf_core SYSTEM PUBLIC ${SWARF_CGLM_INCLUDE})
# A fused multiply-add rounds differently, so rules would play differently from build to build.
target_compile_options(swarf_core PUBLIC -ffp-contract=off)
target_link_libraries(swarf_core PUBLIC m Threads::Threads PRIVATE PkgConfig::SWARF_CORE)

swarf_layer(asset)
target_link_libraries(swarf_asset PUBLIC swarf_core PRIVATE PkgConfig::SWARF_ASSET)

swarf_layer(sim)
target_include_directories(swarf_sim SYSTEM PRIVATE ${SWARF_RECAST_INCLUDE})
target_link_libraries(swarf_sim PUBLIC swarf_asset PRIVATE PkgConfig::SWARF_SIM ${SWARF_RECAST_LIBRARY})

swarf_layer(view)
target_link_libraries(swarf_view PUBLIC swarf_sim PRIVATE PkgConfig::SWARF_VIEW)
set_source_files_properties(view/draw/font.c PROPERTIES COMPILE_DEFINITIONS
    "SW_FONT_FOLDER=\"${SWARF_FONT_FOLDER}\"")
