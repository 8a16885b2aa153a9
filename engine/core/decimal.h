/* Any library may call setlocale, and a decimal comma would then spoil reports, shaders and OBJ
 * files. A thread's own locale is out of its reach. */
#ifndef SWARF_CORE_DECIMAL_H
#define SWARF_CORE_DECIMAL_H

#include <swarf/arena.h>

/* Has this thread write and read numbers with a decimal point until `arena` ends. */
void sw_decimal_use_point(sw_arena *arena);

#endif
