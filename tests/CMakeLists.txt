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

# No test may listen beyond this machine, or send a broadcast.
set(environment TEST_SOURCE=${PROJECT_SOURCE_DIR} TEST_BUILD=${PROJECT_BINARY_DIR} SWARF_LOOPBACK=1
    LANGUAGE=en)
if(SWARF_SANITIZE)
    # Clang 14 now and then misreads the thread-local storage of a library that was loaded late, such
    # as Mesa, and its leak check then crashes.
    list(APPEND environment ASAN_OPTIONS=intercept_tls_get_addr=0
        "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt':print_suppressions=0")
endif()

function(swarf_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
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
swarf_test_folder(net Swarf::net PkgConfig::SWARF_NET)
swarf_test_folder(view Swarf::view PkgConfig::SWARF_VIEW)
swarf_test_folder(app view_support)
swarf_test_folder(tool Swarf::sim PkgConfig::SWARF_CORE)
add_executable(dump_model dump/model.c)
target_include_directories(dump_model PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(dump_model PRIVATE Swarf::asset)
swarf_test(art/clips python3 ${CMAKE_CURRENT_SOURCE_DIR}/art/test_clips.py)
swarf_test_folder(examples)
# scripts/check-exports runs export/. What only it builds is compiled here to meet the warnings and the linter.
add_library(export_saver OBJECT export/saver.c ${PROJECT_SOURCE_DIR}/engine/app/inspector/absent.c)
target_include_directories(export_saver PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(export_saver PRIVATE Swarf::core)
if(SWARF_INSTALL AND NOT SWARF_SANITIZE)
    # These build other programs against this build, which a sanitized one could not link with.
    swarf_test_folder(install)
    set_tests_properties(install/fetch install/first_game install/game install/parts install/project
        install/starters PROPERTIES LABELS install)
    set_tests_properties(install/fetch PROPERTIES COST 1000 TIMEOUT 1800)
endif()
if(SWARF_GAME)
    swarf_test_folder(rules scrapstorm_rules)
    swarf_test_folder(game scrapstorm_shell view_support PkgConfig::SWARF_VIEW PkgConfig::SWARF_CORE)
    foreach(watched malloc calloc realloc aligned_alloc strdup qsort fopen
            sw_file_read sw_gfx_draw sw_gfx_geometry_create sw_gfx_texture_create)
        target_link_options(steady_test PRIVATE LINKER:--wrap=${watched})
    endforeach()
    target_link_options(waiting_test PRIVATE LINKER:--wrap=sw_os_has_pack)
    if(SWARF_SANITIZE MATCHES address)
        # Under ASan an arena takes each allocation from the heap, so that overruns are caught.
        set_tests_properties(game/steady PROPERTIES DISABLED TRUE)
    endif()
    swarf_test_folder(fuzz game_support asset_support)
    add_dependencies(fuzz_support scrapstorm_content)
endif()
if(SWARF_SANITIZE MATCHES fuzzer)
    add_executable(fuzzer fuzz/fuzzer.c)
    target_link_libraries(fuzzer PRIVATE fuzz_support -fsanitize=fuzzer)
endif()
