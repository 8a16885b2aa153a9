/* Where the reader is in a JSON file, and how it reports what it finds there. */
#ifndef SWARF_CORE_JSON_CHECK_H
#define SWARF_CORE_JSON_CHECK_H

#include <swarf/json.h>

enum {
    SW_JSON_DEPTH = 48,
    SW_JSON_MOST_REPORTED = 24 /* finding each one's line takes a walk through the file */
};

/* A step down from an object by `key`, or from an array by `index` if that is NULL. */
typedef struct sw_json_step {
    const char *key;
    int index;
    const char *name; /* of the array's item, if it has one */
} sw_json_step;

struct sw_json_check {
    sw_arena *arena;
    sw_arena *scratch; /* ends with the reading */
    const sw_json_desc *desc;
    sw_definitions *definitions;
    const char *text;
    sw_json_step path[SW_JSON_DEPTH + 1];
    int depth;
    int problems, repeats;
    sw_texts keys; /* of the object whose keys are being checked */
    int key_capacity;
    size_t allocated; /* bytes of structs so far */
    sw_error *error;
};

/* Returns "FILE:LINE: KEY" for `key` of the present value, or for all of it if `key` is NULL. */
char *sw_json_place(sw_json_check *check, const char *key, sw_arena *arena);

/* Returns where the value that `steps` lead to begins in a text that is valid JSON, or the last
 * value on the way to it. */
const char *sw_json_find(const char *text, const sw_json_step *steps, int depth);

/* Parses with Jansson's `flags` added to the usual ones. `path` names the text in the error. */
struct json_t *sw_json_parse(const char *path, const char *text, size_t flags, sw_error *error);

#endif
