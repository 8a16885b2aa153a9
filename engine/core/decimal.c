#include "core/decimal.h"

#include <locale.h>

static void restore(void *earlier)
{
    freelocale(uselocale(earlier));
}

void sw_decimal_use_point(sw_arena *arena)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    SW_ASSERT(plain);
    sw_arena_defer(arena, restore, uselocale(plain));
}
