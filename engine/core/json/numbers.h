/* The numbers that a run's rules have read from JSON files: what each may be, and where it stands,
 * so that it can be tuned. */
#ifndef SWARF_CORE_JSON_NUMBERS_H
#define SWARF_CORE_JSON_NUMBERS_H

#include <swarf/names.h>

#include "core/json/check.h"

typedef struct sw_number {
    const char *file;  /* its content name */
    const char *owner; /* the id (definitions.h) of the object or list that holds it, or "" */
    const char *key;
    double value, min, max;
    bool whole;
    const sw_json_step *steps;
    int depth;
} sw_number;

typedef struct sw_numbers {
    sw_arena *arena;
    sw_names *all;    /* each sw_number, by its file and id, in the order of reading */
    const char *file; /* that is being read */
} sw_numbers;

/* Replaces a number in the JSON file at `path`, and leaves every other byte as it is. */
bool sw_number_write(const sw_number *number, const char *path, double value, sw_error *error);

#endif
