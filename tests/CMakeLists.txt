# Each FOLDER/NAME_test.c is a cmocka program and the test FOLDER/NAME; each NAME_test.sh is a
# script. A folder's other sources are shared by its tests.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

swarf_sources(sources support)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(test_support PUBLIC Swarf::asset PkgConfig::CMOCKA)
set_source_files_properties(support/paths.c PROPERTIES COMPILE_DEFINITIONS
    "TEST_SOURCE=\"${PROJECT_SOURCE_DIR}\";TEST_BUILD=\"${PROJECT_BINARY_DIR}\"")

function(swarf_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT
        "TEST_SOURCE=${PROJECT_SOURCE_DIR};TEST_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

# Adds the tests of a folder, linked with the given libraries.
function(swarf_test_folder folder)
    swarf_sources(shared ${folder})
    set(programs ${shared})
    list(FILTER programs INCLUDE REGEX "_test\\.c$")
    list(FILTER shared EXCLUDE REGEX "_test\\.c$")
    set(libraries test_support ${ARGN})
    if(shared)
        add_library(${folder}_support STATIC ${shared})
        target_link_libraries(${folder}_support PUBLIC ${libraries})
        list(PREPEND libraries ${folder}_support)
    endif()
    foreach(program ${programs})
        get_filename_component(target ${program} NAME_WE)
        add_executable(${target} ${program})
        target_link_libraries(${target} PRIVATE ${libraries})
        string(REGEX REPLACE "_test$" "" name ${target})
        swarf_test(${folder}/${name} ${target})
    endforeach()
    file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*_test.sh)
    foreach(script ${scripts})
        string(REGEX REPLACE ".*/(.*)_test\\.sh$" "\\1" name ${script})
        swarf_test(${folder}/${name} bash ${script})
    endforeach()
endfunction()

swarf_test_folder(core Swarf::core)
swarf_test_folder(asset Swarf::asset)
swarf_test_folder(sim Swarf::sim)
swarf_test_folder(view Swarf::view PkgConfig::SWARF_VIEW)
swarf_test_folder(tool Swarf::sim PkgConfig::SWARF_CORE)
swarf_test(art/clips python3 ${CMAKE_CURRENT_SOURCE_DIR}/art/test_clips.py)
if(SWARF_GAME)
    swarf_test_folder(rules scrapstorm_rules)
    swarf_test_folder(game scrapstorm_shell view_support PkgConfig::SWARF_VIEW PkgConfig::SWARF_CORE)
endif()

# Built only by scripts/fuzz. Each links what its own line below names.
function(swarf_fuzz name)
    if(SWARF_SANITIZE MATCHES fuzzer)
        add_executable(${name}_fuzz fuzz/${name}_fuzz.c)
        target_link_libraries(${name}_fuzz PRIVATE ${ARGN} -fsanitize=fuzzer)
    endif()
endfunction()

swarf_fuzz(model asset_support)
