/* Tables of path queries, as people and spreadsheets write them. */
#ifndef TOOL_QUERIES_H
#define TOOL_QUERIES_H

#include <swarf/nav.h>

typedef struct queries {
    sw_nav_query *items;
    int count;
} queries;

/* Reads the columns sx sy sz gx gy gz of a table that is separated by tabs, semicolons, commas or
 * spaces. Lines above its header, empty rows and comments are skipped. */
bool queries_read(sw_arena *arena, const char *path, queries *out, sw_error *error);

#endif
