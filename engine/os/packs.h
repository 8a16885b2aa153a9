/* Content that comes late. In a browser, export/web/packs.js is the other end. */
#ifndef SWARF_OS_PACKS_H
#define SWARF_OS_PACKS_H

#include "os/os.h"

/* Returns whether a mode's files can be read, and if not has them fetched. Until they come they
 * exist, but are empty. */
bool sw_os_has_pack(const char *mode);

#endif
