/* Where the reader is in a JSON file, and how it reports what it finds there. */
#ifndef SWARF_CORE_JSON_CHECK_H
#define SWARF_CORE_JSON_CHECK_H

#include <swarf/json.h>

enum {
    SW_JSON_DEPTH = 48
};

/* A step down from an object by `key`, or from an array by `index` if that is NULL. */
typedef struct sw_json_step {
    const char *key;
    int index;
} sw_json_step;

struct sw_json_check {
    sw_arena *arena;
    const sw_json_desc *desc;
    const char *text;
    sw_json_step path[SW_JSON_DEPTH + 1];
    int depth;
    int problems;
    size_t allocated; /* bytes of structs so far */
    sw_error *error;
};

#endif
