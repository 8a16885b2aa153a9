# swarf_cook(NAME FOLDER...) cooks content folders into share/NAME of the build folder, where a
# program in bin/ looks for them. It adds the target NAME_content.
function(swarf_cook name)
    set(destination ${PROJECT_BINARY_DIR}/share/${name})
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}_content.stamp)
    list(TRANSFORM ARGN APPEND /* OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_custom_command(
        OUTPUT ${stamp}
        COMMAND Swarf::tool cook ${ARGN} -o ${destination}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        DEPENDS Swarf::tool ${sources}
        COMMENT "Cooking ${name}"
        VERBATIM)
    add_custom_target(${name}_content ALL DEPENDS ${stamp})
endfunction()
