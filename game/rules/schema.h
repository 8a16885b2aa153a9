/* Short forms for the schemas of the modes' tuning files:
 *
 *   SCHEMA(gun_schema, gun, TEXT(title), WHOLE(rounds, 1, 99)); */
#ifndef RULES_SCHEMA_H
#define RULES_SCHEMA_H

#include <swarf/content.h>
#include <swarf/names.h>
#include <swarf/party.h>
#include <swarf/state.h>

#include "rules/setup.h"

/* Each field is a bracketed list, which learns its owner here, as the members in SW_DESCRIBE do. */
#define SCHEMA(name, owner, ...) CHECKED_SCHEMA(name, owner, NULL, __VA_ARGS__)
#define CHECKED_SCHEMA(name, owner, function, ...) \
    SW_CHECKED_SCHEMA(name, owner, function, SW_FOR_(OWNED_FIELD, owner, __VA_ARGS__))
#define OWNED_FIELD(owner, name, member, ...) {name, offsetof(owner, member), __VA_ARGS__},
#define KEY(name, member, ...) (name, member, __VA_ARGS__)
#define FIELD(member, ...) KEY(#member, member, __VA_ARGS__)

/* Keys that a file must have. */
#define NUMBER(member, low, high) \
    FIELD(member, SW_FLOAT, .min = (low), .max = (high), .required = true)
#define WHOLE(member, low, high) \
    FIELD(member, SW_INT, .min = (low), .max = (high), .required = true)
#define RANGE(member, low, high) \
    FIELD(member, SW_VEC2, .min = (low), .max = (high), .required = true)
#define TEXT(member) FIELD(member, SW_TEXT, .required = true)
#define NAME(member, kind) FIELD(member, SW_TEXT, .refers = SW_REFERS_##kind, .required = true)
#define MODEL(member) FIELD(member, SW_TEXT, .check = sw_content_check_model, .required = true)
#define OBJECT(member, of) FIELD(member, SW_OBJECT, .schema = &(of), .required = true)

/* Keys that it may leave out. */
#define NUMBER_OR(member, low, high, otherwise) \
    FIELD(member, SW_FLOAT, .min = (low), .max = (high), .fallback = (otherwise))
#define WHOLE_OR(member, low, high, otherwise) \
    FIELD(member, SW_INT, .min = (low), .max = (high), .fallback = (otherwise))
#define MAYBE_TEXT(member) FIELD(member, SW_TEXT)
#define MAYBE_NAME(member, kind) FIELD(member, SW_TEXT, .refers = SW_REFERS_##kind)
#define FLAG(member) FIELD(member, SW_BOOL)
#define PARTY(member) FIELD(member, SW_OBJECT, .schema = &sw_party_rules_schema)

/* The name of a definition, or a list of them; further arguments are those of a field. */
#define REFERENCE(member, to, ...) FIELD(member, SW_DEFINITION, .defines = #to, __VA_ARGS__)
#define REFERENCES(member, to, most) \
    REFERENCE(member, to, .shape = SW_LIST, .min_count = 1, .max_count = (most), .required = true)

/* A struct whose keys stand among the owner's. */
#define MERGED(member, of) FIELD(member, SW_OBJECT, SW_MERGED, .schema = &(of))

/* A key of the merged fighter `body` that the file must have. */
#define BODY(member, ...) KEY(#member, body.member, __VA_ARGS__, .required = true, .nonzero = true)

/* Objects in a list, or in a table by name. One that may be empty may be left out. */
#define MANY(member, shape, of, least, most)                                                    \
    FIELD(member, SW_OBJECT, shape, .schema = &(of), .min_count = (least), .max_count = (most), \
          .required = (least) > 0)

/* Defines the schema of an array of `owner`, one a difficulty, from an object that names them. */
#define DIFFICULTIES_SCHEMA(name, owner, ...)                                                   \
    SCHEMA(name##_one, owner, __VA_ARGS__);                                                     \
    SW_SCHEMA(name, owner[DIFFICULTY_COUNT], DIFFICULTY_FIELD("easy", EASY, owner, name##_one), \
              DIFFICULTY_FIELD("normal", NORMAL, owner, name##_one),                            \
              DIFFICULTY_FIELD("hard", HARD, owner, name##_one))
#define DIFFICULTY_FIELD(name, index, owner, of)                                               \
    {                                                                                          \
        name, DIFFICULTY_##index * sizeof(owner), SW_OBJECT, .schema = &(of), .required = true \
    }

#endif
