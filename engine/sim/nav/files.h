/* What the tool needs to bake a navmesh into an OBJ file. */
#ifndef SIM_NAV_FILES_H
#define SIM_NAV_FILES_H

#include <swarf/nav.h>

SW_BEGIN

/* As sw_nav_from_level, but bakes even if the level has a navmesh of its own. */
sw_nav *sw_nav_bake_level(sw_arena *arena, const sw_model *level, const sw_nav_desc *desc,
                          sw_error *error);

/* Reads the faces in the text of an OBJ file. `label` names it in errors. */
bool sw_nav_parse(sw_arena *arena, const char *text, const char *label, sw_model_navmesh *out,
                  sw_error *error);

/* Returns the mesh's polygons: convex, and counter-clockwise seen from above. */
sw_model_navmesh sw_nav_polygons(const sw_nav *nav, sw_arena *arena);

/* Writes them as an OBJ file. */
bool sw_nav_save(const sw_nav *nav, const char *path, sw_error *error);

SW_END

#endif
