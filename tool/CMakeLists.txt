# The swarf command. Only it links the importer.
file(GLOB commands CONFIGURE_DEPENDS *.c)
swarf_sources(sources import cooker viewer words)
add_executable(swarf ${commands} ${sources})
add_executable(Swarf::tool ALIAS swarf)
set_target_properties(swarf PROPERTIES EXPORT_NAME tool)
target_include_directories(swarf PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(swarf PRIVATE Swarf::view PkgConfig::SWARF_TOOL meshoptimizer::meshoptimizer)
add_dependencies(swarf swarf_share)
swarf_precompile(swarf)

# The starters' code is compiled as it stands, so that it meets the warnings and the linter.
if(SWARF_TESTS)
    swarf_sources(starters starter)
    add_library(swarf_starter OBJECT ${starters})
    target_link_libraries(swarf_starter PRIVATE Swarf::swarf)
endif()
