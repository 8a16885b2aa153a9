/* JSON read straight into structs, checked against a schema.
 *
 *   typedef struct enemy { const char *name; float health; sw_color eyes; } enemy;
 *   SW_SCHEMA(enemy_schema, enemy,
 *             SW_FIELD(enemy, health, SW_FLOAT, .min = 1, .max = 1e6, .required = true),
 *             SW_FIELD(enemy, eyes, SW_COLOR, .fallback_text = "#ff4020"));
 *
 * Every problem is reported, a line each, with the file, the line, the key and the nearest valid
 * name. A file may say "version" (1 if it does not), and any object may hold a "comment". Objects
 * in a list must differ in their "name": a repeat is a warning, and a problem for --check-content.
 */
#ifndef SWARF_JSON_H
#define SWARF_JSON_H

#include <swarf/file.h>
#include <swarf/math.h>

SW_BEGIN

/* The largest JSON file, in bytes. */
enum {
    SW_JSON_MAX_FILE = 8 << 20
};

/* What a value must be, and the C type that receives it. */
typedef enum sw_field_type {
    SW_BOOL = 1, /* bool */
    SW_INT,      /* int */
    SW_FLOAT,    /* float */
    SW_DOUBLE,   /* double */
    SW_DEGREES,  /* float: written in degrees, as are its limits and fallback; stored in radians */
    SW_TEXT,     /* const char *, NULL if absent */
    SW_CHOICE,   /* int or enum: the index of a string in `choices` */
    SW_VEC2,     /* sw_vec2, from [x, y] or one number for both */
    SW_VEC3,     /* sw_vec3, from [x, y, z] or one number for all */
    SW_VEC4,     /* sw_vec4, from [x, y, z, w] or one number for all */
    SW_COLOR,    /* sw_color, from "#rrggbb" or "#rrggbbaa" */
    SW_OBJECT,   /* the struct that `schema` describes */
    /* A pointer to the object of the type `defines` that has this name, in this file or in an
     * earlier one of the run. It may not have been read yet if it is in the same list. */
    SW_DEFINITION,
    SW_TRAITS,   /* uint64_t: a bit for each word of a list, as sw_battle_desc.traits says */
    SW_UNSIGNED, /* for state.h alone */
} sw_field_type;

/* How many values a field holds. */
typedef enum sw_field_shape {
    SW_ONE,
    SW_OPTIONAL, /* a pointer to one value, NULL if absent */
    SW_LIST,     /* an SW_LIST_OF, from an array or from one bare value */
    SW_TABLE,    /* an SW_LIST_OF structs that start with `const char *name`, from an object whose
                    keys are the names; in the file's order */
    SW_MERGED,   /* a struct whose keys stand among its owner's; a later field may repeat one */
    /* These are for state.h alone. */
    SW_INLINE,  /* an array of `max_count` */
    SW_POINTED, /* a pointer to an array */
} sw_field_shape;

/* What a text is the name of. A game plays on without the thing, so only --check-content looks it
 * up. */
typedef enum sw_reference {
    SW_REFERS_NOTHING,
    SW_REFERS_MODEL, /* "models/player" */
    SW_REFERS_LEVEL, /* a model that the mode which reads the file can play as its setup's level */
    SW_REFERS_IMAGE, /* "levels/sky.png" */
    SW_REFERS_PICTURE,  /* "ui/logo", a PNG file */
    SW_REFERS_ICON,     /* "skull", in ui/icons/ */
    SW_REFERS_EFFECT,   /* "explosion", in effects/ */
    SW_REFERS_MUSIC,    /* "boss", in music/ */
    SW_REFERS_MATERIAL, /* "dissolve", in materials/ */
    SW_REFERS_SOUND,    /* in any bank */
    SW_REFERS_CLIP,     /* of any model */
    SW_REFERS_JOINT,    /* of any model */
    SW_REFERS_EVENT,    /* one to emit, which a cue, a canvas or the program must answer */
    SW_REFERS_GIVEN,   /* what the program or another file must give: an event to answer, a gauge */
    SW_REFERS_IN_PART, /* as the schema's `check` says with sw_json_refer */
} sw_reference;

/* Declares the member that an SW_LIST or SW_TABLE field fills. sw_texts serves for strings. */
#define SW_LIST_OF(type) \
    struct {             \
        type *items;     \
        int count;       \
    }

typedef struct sw_schema sw_schema;
typedef struct sw_visit sw_visit;

/* Collects the problems of the file that is being read. */
typedef struct sw_json_check sw_json_check;

typedef struct sw_field {
    const char *key;
    size_t offset;
    sw_field_type type;
    sw_field_shape shape;
    bool required;
    double min, max;              /* of each number; both zero is any, and max below min no limit */
    double fallback;              /* for an absent number, bool, choice or vector */
    const char *fallback_text;    /* for an absent text or colour */
    const char *const *choices;   /* for SW_CHOICE; ends with NULL */
    const sw_schema *schema;      /* for SW_OBJECT */
    int min_count, max_count;     /* of a list or table that is there; a zero max_count is 65,536 */
    sw_reference refers;          /* for SW_TEXT, or for the names in an SW_TABLE */
    const char *defines;          /* for SW_DEFINITION: the name of the struct */
    size_t count_at, capacity_at; /* state.h: one more than the offsets of an array's ints */
    bool nonzero;                 /* a float for a descriptor: 0 is read as sw_nonzero(0) */
    bool shown, fixed;            /* state.h: not hashed; not saved either */
    /* Called for each value that was read without fault. It reports with a NULL key. */
    void (*check)(sw_json_check *check, void *value);
} sw_field;

struct sw_schema {
    size_t size;
    const sw_field *fields;
    int field_count;
    int version; /* the newest version that this program reads; zero means 1 */
    bool open;   /* keys that the schema lacks are ignored instead of being reported */
    /* Called for each object that was read without fault, to check what fields alone cannot,
     * or to resolve names. An object that is absent only gets its fallbacks. */
    void (*check)(sw_json_check *check, void *value);
    const char *name;   /* of the struct */
    sw_field_type type; /* state.h: set if this is no struct but one value */
    void (*visit)(sw_visit *visit, void *value); /* the engine's: for state that no field holds */
};

/* A field whose key is the member's name; further arguments are designated initialisers. */
#define SW_FIELD(owner, member, ...)                                           \
    {                                                                          \
        .key = #member, .offset = offsetof(owner, member), .type = __VA_ARGS__ \
    }

/* The one field of an object that is written as that field's value alone. With it, a table can
 * hold texts or lists: {"left": "a", "right": "b"}. */
#define SW_BARE(owner, member, ...)                                       \
    {                                                                     \
        .key = "", .offset = offsetof(owner, member), .type = __VA_ARGS__ \
    }

/* The start of a schema's initialiser, for schemas that also set version, open or check. */
#define SW_FIELDS(owner, array) \
    .size = sizeof(owner), .fields = (array), .field_count = SW_COUNT(array), .name = #owner

/* Defines a static schema from its fields. */
#define SW_SCHEMA(name, owner, ...)                        \
    static const sw_field name##_fields[] = {__VA_ARGS__}; \
    static const sw_schema name = {SW_FIELDS(owner, name##_fields)}

/* The same, with a function as its `check`. */
#define SW_CHECKED_SCHEMA(name, owner, function, ...)      \
    static const sw_field name##_fields[] = {__VA_ARGS__}; \
    static const sw_schema name = {SW_FIELDS(owner, name##_fields), .check = (function)}

typedef struct sw_content sw_content;
typedef struct sw_definitions sw_definitions;
typedef struct sw_json_audit sw_json_audit;

typedef struct sw_json_desc {
    const char *path; /* the file; with `text`, only its name in messages */
    const char *text; /* UTF-8 to parse instead of reading the file */
    const sw_schema *schema;
    void *context;               /* for the schemas' check functions */
    sw_json_audit *audit;        /* set by sw_content_json while content is being checked */
    sw_content *content;         /* set by sw_content_json */
    sw_definitions *definitions; /* set by sw_sim_json */
    struct sw_numbers *numbers;  /* set by sw_content_json, for the inspector */
} sw_json_desc;

/* Returns a new struct of the schema's type, with all its strings and lists in `arena`, or NULL. */
void *sw_json_load(sw_arena *arena, const sw_json_desc *desc, sw_error *error);

/* Fills a struct with its schema's fallbacks. */
void sw_json_defaults(const sw_schema *schema, void *value);

/* Returns the context that was given to sw_json_load. */
void *sw_json_context(const sw_json_check *check);

/* Returns the content that the file is from, or NULL. */
sw_content *sw_json_content(const sw_json_check *check);

/* Reports a problem with `key` of the object being checked, or with all of it if `key` is NULL. */
void sw_json_problem(sw_json_check *check, const char *key, const char *format, ...) SW_PRINTF(3);

/* Looks `name`, the value of `key`, up among items as sw_names_find does. If it is not there,
 * reports that with the nearest name and returns -1. */
int sw_json_resolve(sw_json_check *check, const char *key, const char *name, const void *items,
                    int count, size_t size);

/* A `check` for an SW_VEC2 that goes from its least to its most. */
void sw_json_check_range(sw_json_check *check, void *value);

/* Does for `name`, which is all or part of the value of `key`, what a field's `refers` does. */
void sw_json_refer(sw_json_check *check, const char *key, sw_reference kind, const char *name);

/* Returns `text` as a JSON string, quotes included. */
char *sw_json_quote(sw_arena *arena, const char *text);

SW_END

#endif
