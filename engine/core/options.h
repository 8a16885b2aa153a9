/* Command-line options, defined in one table that serves both parsing and --help. */
#ifndef SWARF_CORE_OPTIONS_H
#define SWARF_CORE_OPTIONS_H

#include <stdio.h>

#include <swarf/file.h>

/* Exactly one of the destinations is set. It is left alone when the option is absent. */
typedef struct sw_option {
    const char *name;  /* "--seed"; its value follows as the next argument or after "=" */
    const char *alias; /* "-s", or NULL */
    const char *value; /* what --help calls the value: "N" */
    const char *help;
    bool *flag;
    const char **text;
    int *integer;
    uint64_t *natural;          /* any whole number from zero up */
    float *number;              /* takes a decimal point or a decimal comma */
    int *choice;                /* the index in `choices`, in any letter case */
    const char *const *choices; /* ends with NULL */
    double min, max;            /* of an integer, a number or a size's sides, as in sw_field */
    int *size;                  /* two numbers, from "1280x720" */
} sw_option;

/* Parses `arguments`, which do not include the program's name. Those that are not options are
 * listed in `rest`; if that is NULL they are refused. Fails with a one-line message. */
bool sw_options_parse(sw_arena *arena, const sw_option *options, int count, sw_texts arguments,
                      sw_texts *rest, sw_error *error);

/* Stores one value as the option would, for values that are given by position. */
bool sw_options_assign(const sw_option *option, const char *value, sw_error *error);

/* Prints the options, a line each. */
void sw_options_print(const sw_option *options, int count, FILE *stream);

#endif
