# The same bits everywhere. The results of these functions differ from one C library to the next, in
# the last bit or in the sign of a zero, so every build takes them from musl. They stand in for the
# system's in the whole program, and so in Bullet too. Emscripten's C library is musl already.
set(SWARF_MATH_FUNCTIONS
    sin cos sincos tan asin acos atan atan2 sinh cosh tanh exp exp2 expm1 log log2 log10 log1p
    pow cbrt hypot fmin fmax)
list(TRANSFORM SWARF_MATH_FUNCTIONS APPEND f OUTPUT_VARIABLE swarf_floats)
list(APPEND SWARF_MATH_FUNCTIONS ${swarf_floats})

# A fused multiply-add rounds differently, and so does a compiler that works out a call by itself.
list(TRANSFORM SWARF_MATH_FUNCTIONS PREPEND -fno-builtin- OUTPUT_VARIABLE SWARF_MATH_FLAGS)
list(PREPEND SWARF_MATH_FLAGS -ffp-contract=off)
# cglm's SIMD paths round differently from its plain ones, and it picks them by these macros.
list(APPEND SWARF_MATH_FLAGS -U__SSE__ -U__SSE2__ -U__SSE3__ -U__SSE4_1__ -U__SSE4_2__ -U__AVX__
    -U__ARM_NEON -U__ARM_NEON_FP)
if(MINGW)
    # Its header would turn powf and expf into the system's pow and exp.
    list(APPEND SWARF_MATH_FLAGS -D__CRT__NO_INLINE)
endif()

# Puts the functions into a library, as one object that holds nothing else of musl.
function(swarf_own_math target)
    target_compile_options(${target} PUBLIC ${SWARF_MATH_FLAGS})
    if(EMSCRIPTEN)
        return()
    endif()
    set(object "${CMAKE_CURRENT_BINARY_DIR}/musl_math.o")
    list(TRANSFORM SWARF_MATH_FUNCTIONS PREPEND -Wl,--undefined= OUTPUT_VARIABLE wanted)
    list(TRANSFORM SWARF_MATH_FUNCTIONS PREPEND --keep-global-symbol= OUTPUT_VARIABLE kept)
    add_custom_command(OUTPUT "${object}"
        # The stack protector's handler must stay the system's.
        COMMAND "${CMAKE_C_COMPILER}" -r -nostdlib -Wl,--wrap=__stack_chk_fail ${wanted}
            "${SWARF_MUSL_ARCHIVE}" -o "${object}"
        COMMAND "${CMAKE_OBJCOPY}" --redefine-sym __wrap___stack_chk_fail=__stack_chk_fail ${kept}
            "${object}"
        DEPENDS "${SWARF_MUSL_ARCHIVE}"
        COMMENT "Taking musl's maths"
        VERBATIM)
    target_sources(${target} PRIVATE "${object}")
endfunction()
