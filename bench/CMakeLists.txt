# Each folder NAME with a NAME_bench.c is one program, made of all the sources in it.

swarf_sources(sources support)
add_library(bench_support STATIC ${sources})
target_include_directories(bench_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bench_support PUBLIC Swarf::sim)

file(GLOB programs CONFIGURE_DEPENDS */*_bench.c)
foreach(program ${programs})
    get_filename_component(target ${program} NAME_WE)
    get_filename_component(folder ${program} DIRECTORY)
    swarf_sources(sources ${folder})
    add_executable(${target} ${sources})
    target_link_libraries(${target} PRIVATE bench_support)
endforeach()

# What each needs besides the simulation layer.
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
target_include_directories(horde_bench SYSTEM PRIVATE ${SWARF_RECAST_INCLUDE})
target_link_libraries(horde_bench PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY} ${SWARF_RECAST_LIBRARY})
target_link_libraries(physics_bench PRIVATE PkgConfig::SWARF_SIM)
target_link_libraries(particles_bench PRIVATE Swarf::view)
target_compile_definitions(particles_bench PRIVATE "BENCH_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
find_library(IRRLICHT_LIBRARY Irrlicht REQUIRED)
target_link_libraries(skinning_bench PRIVATE Swarf::view ${IRRLICHT_LIBRARY})
target_compile_definitions(skinning_bench PRIVATE "BENCH_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(skinning_bench swarf)
