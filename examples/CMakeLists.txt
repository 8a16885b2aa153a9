# Each NAME.c is the program examples/NAME of the build folder. They play on the starter's content.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

swarf_cook(examples ${PROJECT_BINARY_DIR}/share/swarf-sdk/starter/content content)
add_custom_target(examples)

file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(program ${programs})
    get_filename_component(name ${program} NAME_WE)
    add_executable(${name}_example ${program})
    set_target_properties(${name}_example PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(${name}_example PRIVATE Swarf::swarf)
    add_dependencies(${name}_example examples_content)
    add_dependencies(examples ${name}_example)
endforeach()
