/* The custom properties that mean something to the engine itself. */
#ifndef SWARF_ASSET_MODEL_PROPERTIES_H
#define SWARF_ASSET_MODEL_PROPERTIES_H

#include <swarf/base.h>

/* Returns the one that `name` is, or is a typo for, or NULL. A light has more of them. */
const char *sw_properties_nearest_builtin(const char *name, bool on_light);

#endif
