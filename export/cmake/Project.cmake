# Included by the project() of the game that is being exported. When all of its CMakeLists.txt has
# been read, this writes programs/TARGET for each program, and contents/NAME for each swarf_cook.
include_guard(GLOBAL)

# The engine's wrappers over Bullet and Recast need it, whatever the game is written in.
enable_language(CXX)

function(swarf_export_programs folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL EXECUTABLE)
            set(recorder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/record-link")
            set_target_properties(${target} PROPERTIES
                C_LINKER_LAUNCHER "${recorder}" CXX_LINKER_LAUNCHER "${recorder}")
            file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/swarf-export/programs/${target}"
                CONTENT "$<TARGET_FILE:${target}>;$<TARGET_FILE_BASE_NAME:${target}>")
        endif()
    endforeach()
    get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(below IN LISTS folders)
        swarf_export_programs("${below}")
    endforeach()
endfunction()

file(REMOVE_RECURSE "${CMAKE_BINARY_DIR}/swarf-export")
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL swarf_export_programs "${CMAKE_SOURCE_DIR}")
