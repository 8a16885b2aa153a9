#include "os/packs.h"

#if SW_OS_WEB
#include <emscripten.h>

/* clang-format off */
EM_JS_DEPS(packs, "$UTF8ToString")
EM_JS(bool, sw_os_ask_for_pack, (const char *mode), {
    return Module.hasPack?.(UTF8ToString(mode)) ?? true;
})
/* clang-format on */
#endif

bool sw_os_has_pack(const char *mode)
{
#if SW_OS_WEB
    return sw_os_ask_for_pack(mode);
#else
    (void)mode;
    return true;
#endif
}
