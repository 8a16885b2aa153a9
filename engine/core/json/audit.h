/* What JSON files say of things outside themselves, kept while they are read so that a check of the
 * content can look it all up afterwards. */
#ifndef SWARF_CORE_JSON_AUDIT_H
#define SWARF_CORE_JSON_AUDIT_H

#include <swarf/json.h>
#include <swarf/names.h>

/* The value of a field that has `refers`. */
typedef struct sw_mention {
    const char *name;
    sw_reference kind;
    const char *place; /* "FILE:LINE: KEY" */
} sw_mention;

struct sw_json_audit {
    sw_arena *arena;
    sw_names *mentions; /* each sw_mention once, in the order of reading */
    /* These three are sets. */
    sw_names *words;  /* all other texts, and the names of tables' entries */
    sw_names *doubts; /* faults that a game can play with, a line each */
    sw_names *files;  /* the paths that were read */
};

sw_json_audit *sw_json_audit_create(sw_arena *arena);

/* Reads a file whose schema is unknown, for its syntax. Its texts and keys all count as words. */
bool sw_json_audit_file(sw_json_audit *audit, const char *path, sw_error *error);

#endif
