# swarf_cook(NAME FOLDER...) adds the target NAME_content, which cooks the engine's own content and
# then the folders into share/NAME of the project's build folder. A program finds that from the
# build folder or from up to two folders below it. A target called NAME is made to depend on it.
function(swarf_cook name)
    set(cooked "${PROJECT_BINARY_DIR}/share/${name}")
    get_property(folders GLOBAL PROPERTY SWARF_CONTENT_FOLDER)
    foreach(folder IN LISTS ARGN)
        get_filename_component(folder "${folder}" ABSOLUTE)
        list(APPEND folders "${folder}")
    endforeach()
    if(SWARF_EXPORT)
        # A game's exports share one cooking, and are told here what it is made from.
        set(cooked "${SWARF_EXPORT_COOKED}/${name}")
        file(WRITE "${CMAKE_BINARY_DIR}/swarf-export/contents/${name}" "${folders}")
    endif()
    # It runs at every build: the tool knows best what is stale, and a deleted file counts too.
    add_custom_target(${name}_content ALL
        COMMAND Swarf::tool cook --quiet ${folders} -o "${cooked}"
        # The program cooks with the same tool when it is given sources, as with --content.
        COMMAND "${CMAKE_COMMAND}" -E create_symlink "$<TARGET_FILE:Swarf::tool>" "${cooked}/.tool"
        COMMENT "Cooking ${name}"
        VERBATIM)
    if(TARGET ${name})
        add_dependencies(${name} ${name}_content)
    endif()
endfunction()

# swarf_install_content(NAME [COMPONENT ...]) installs what swarf_cook made into share/NAME, without
# the hidden files that tie it to this build.
function(swarf_install_content name)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/share/${name}" DESTINATION share ${ARGN}
        PATTERN ".*" EXCLUDE)
endfunction()
