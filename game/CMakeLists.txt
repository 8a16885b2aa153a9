# The rules of every mode, and the snapshots that show them, link without SDL, GL or OpenAL.
file(GLOB mode_rules CONFIGURE_DEPENDS modes/*/rules modes/*/show)
swarf_sources(sources rules ${mode_rules})
add_library(scrapstorm_rules STATIC ${sources})
target_include_directories(scrapstorm_rules PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(scrapstorm_rules PUBLIC Swarf::sim)

file(GLOB mode_views CONFIGURE_DEPENDS modes/*/view)
swarf_sources(sources shell ${mode_views})
list(FILTER sources EXCLUDE REGEX "/shell/main\\.c$")
add_library(scrapstorm_shell STATIC ${sources})
target_link_libraries(scrapstorm_shell PUBLIC scrapstorm_rules Swarf::view)

add_executable(scrapstorm shell/main.c)
target_link_libraries(scrapstorm PRIVATE scrapstorm_shell)
swarf_cook(scrapstorm ${PROJECT_SOURCE_DIR}/content)

add_executable(capture EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/scripts/capture.c)
target_link_libraries(capture PRIVATE scrapstorm_shell)
add_dependencies(capture scrapstorm_content)
