# What stands in for cmake/Dependencies.cmake, the tool and the engine's content during an export.
# The export links the libraries itself, so only their headers are named here.
foreach(name Swarf::cglm Swarf::recast Threads::Threads meshoptimizer::meshoptimizer
        PkgConfig::SWARF_OS PkgConfig::SWARF_CORE PkgConfig::SWARF_ASSET PkgConfig::SWARF_SIM
        PkgConfig::SWARF_NET PkgConfig::SWARF_VIEW)
    if(NOT TARGET ${name})
        add_library(${name} INTERFACE IMPORTED GLOBAL)
        target_include_directories(${name} INTERFACE ${SWARF_EXPORT_INCLUDES})
        target_compile_definitions(${name} INTERFACE ${SWARF_EXPORT_DEFINES})
    endif()
endforeach()
set(SWARF_CXX_RUNTIME "")

add_executable(Swarf::tool IMPORTED GLOBAL)
set_target_properties(Swarf::tool PROPERTIES IMPORTED_LOCATION "${SWARF_EXPORT_TOOL}")
set_property(GLOBAL PROPERTY SWARF_CONTENT_FOLDER "${SWARF_EXPORT_ENGINE_CONTENT}")
