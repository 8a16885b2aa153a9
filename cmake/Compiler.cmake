# The language, warnings and sanitizers of everything in this project.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)

# A game in plain C links the wrappers over Bullet and Recast, so their runtime is named outright.
set(SWARF_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER SWARF_CXX_RUNTIME INCLUDE REGEX "c\\+\\+$")
list(REMOVE_DUPLICATES SWARF_CXX_RUNTIME)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(
    -fno-math-errno
    -Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wundef -Wpointer-arith -Wfloat-conversion
    # Descriptors leave out the fields whose default they want, and messages may be cut short.
    -Wno-missing-field-initializers -Wno-missing-braces
    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
    "$<$<COMPILE_LANGUAGE:C>:-Wpedantic;-Wstrict-prototypes;-Wmissing-prototypes;-Wwrite-strings>")

if(MINGW)
    # It checks formats against Microsoft's printf, which is not the one in use, and its own isnan
    # narrows a double.
    add_compile_options(-Wformat=0 -Wno-float-conversion)
endif()
if(SWARF_STRICT)
    add_compile_options(-Werror)
endif()
if(SWARF_SANITIZE)
    add_compile_options(-fsanitize=${SWARF_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SWARF_SANITIZE})
endif()

# Sets `variable` to the C and C++ sources in and below the given folders.
function(swarf_sources variable)
    list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE c_patterns)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE cpp_patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${c_patterns} ${cpp_patterns})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Most of an unoptimised file's time goes on reading cglm, so a fetched engine reads it once a target.
# A checkout does without, so that each file is seen to include what it needs.
function(swarf_precompile target)
    if(NOT PROJECT_IS_TOP_LEVEL)
        target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:<swarf/math.h$<ANGLE-R>>")
    endif()
endfunction()
