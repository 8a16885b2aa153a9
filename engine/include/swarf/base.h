/* What every other header needs: the version, assertions and a few macros.
 *
 * Structs gain fields from release to release, so fill them by initialisers, and never store their
 * bytes. Whatever starts with sw_ or SW_ and is in no header here is private.
 *
 * In every module, _create makes an object in an arena, _check reports the faults of content
 * without a device, and _snapshot and _debug add to those outputs of a tick. */
#ifndef SWARF_BASE_H
#define SWARF_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SW_VERSION "1.0.0"

#ifdef __cplusplus
#define SW_BEGIN extern "C" {
#define SW_END }
#else
#define SW_BEGIN
#define SW_END
#endif

/* Marks parameter number `at` as a printf format, with its values straight after it. */
#define SW_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

/* The number of items in an array whose size the compiler knows. */
#define SW_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Ends the program, in every build, if a condition that only a bug can break is false. */
#define SW_ASSERT(condition) \
    ((condition) ? (void)0 : sw_assert_fail(#condition, __FILE__, __LINE__))

SW_BEGIN

/* Reports a failed SW_ASSERT and aborts. */
__attribute__((noreturn)) void sw_assert_fail(const char *condition, const char *file, int line);

SW_END

#endif
