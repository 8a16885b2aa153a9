/* Short forms for the schemas of the modes' tuning files. Each describes a member of the struct
 * that the macro OWNER names at that point. */
#ifndef RULES_SCHEMA_H
#define RULES_SCHEMA_H

#include <swarf/json.h>
#include <swarf/names.h>

#include "rules/setup.h"

#define SCHEMA(name, ...) SW_SCHEMA(name, OWNER, __VA_ARGS__)
#define CHECKED_SCHEMA(name, function, ...) SW_CHECKED_SCHEMA(name, OWNER, function, __VA_ARGS__)
#define FIELD(member, ...) SW_FIELD(OWNER, member, __VA_ARGS__)

/* Keys that a file must have. */
#define NUMBER(member, low, high) \
    FIELD(member, SW_FLOAT, .min = (low), .max = (high), .required = true)
#define WHOLE(member, low, high) \
    FIELD(member, SW_INT, .min = (low), .max = (high), .required = true)
#define RANGE(member, low, high) \
    FIELD(member, SW_VEC2, .min = (low), .max = (high), .required = true)
#define TEXT(member) FIELD(member, SW_TEXT, .required = true)
#define NAME(member, kind) FIELD(member, SW_TEXT, .refers = SW_REFERS_##kind, .required = true)
#define TEXTS(member, most) \
    FIELD(member, SW_TEXT, SW_LIST, .min_count = 1, .max_count = (most), .required = true)
#define OBJECT(member, of) FIELD(member, SW_OBJECT, .schema = &(of), .required = true)

/* Keys that it may leave out. */
#define NUMBER_OR(member, low, high, otherwise) \
    FIELD(member, SW_FLOAT, .min = (low), .max = (high), .fallback = (otherwise))
#define WHOLE_OR(member, low, high, otherwise) \
    FIELD(member, SW_INT, .min = (low), .max = (high), .fallback = (otherwise))
#define MAYBE_TEXT(member) FIELD(member, SW_TEXT)
#define MAYBE_NAME(member, kind) FIELD(member, SW_TEXT, .refers = SW_REFERS_##kind)
#define FLAG(member) FIELD(member, SW_BOOL)

/* The name of a definition, or a list of them; further arguments are those of a field. */
#define REFERENCE(member, to, ...) FIELD(member, SW_DEFINITION, .defines = #to, __VA_ARGS__)
#define REFERENCES(member, to, most) \
    REFERENCE(member, to, .shape = SW_LIST, .min_count = 1, .max_count = (most), .required = true)

/* A struct whose keys stand among the owner's. */
#define MERGED(member, of) FIELD(member, SW_OBJECT, SW_MERGED, .schema = &(of))

/* A key of the merged fighter `body` that the file must have. */
#define BODY(member, ...)                                                            \
    {                                                                                \
        .key = #member, offsetof(OWNER, body.member), __VA_ARGS__, .required = true, \
        .nonzero = true                                                              \
    }

/* Objects in a list, or in a table by name. One that may be empty may be left out. */
#define MANY(member, shape, of, least, most)                                                    \
    FIELD(member, SW_OBJECT, shape, .schema = &(of), .min_count = (least), .max_count = (most), \
          .required = (least) > 0)

/* Defines the schema of an array of OWNER, one a difficulty, from an object that names them. */
#define DIFFICULTIES_SCHEMA(name, ...)                                                       \
    SCHEMA(name##_one, __VA_ARGS__);                                                         \
    static const sw_field name##_fields[] = {DIFFICULTY_FIELD("easy", EASY, name##_one),     \
                                             DIFFICULTY_FIELD("normal", NORMAL, name##_one), \
                                             DIFFICULTY_FIELD("hard", HARD, name##_one)};    \
    static const sw_schema name = {SW_FIELDS(OWNER[DIFFICULTY_COUNT], name##_fields)}
#define DIFFICULTY_FIELD(name, index, of)                                               \
    {                                                                                   \
        .key = (name), .offset = DIFFICULTY_##index * sizeof(OWNER), .type = SW_OBJECT, \
        .schema = &(of), .required = true                                               \
    }

#endif
