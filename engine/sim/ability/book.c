#include "sim/ability/system.h"

#include <swarf/content.h>

enum {
    MOST_ABILITIES = 256
};

static const char *const movements[] = {"straight", "lobbed", "homing", "boomerang",
                                        "orbit",    "area",   NULL};

#define NUMBER(member, ...) SW_FIELD(sw_ability, member, SW_FLOAT, __VA_ARGS__)
#define TEXT(member) SW_FIELD(sw_ability, member, SW_TEXT)
#define EVENT(member) SW_FIELD(sw_ability, member, SW_TEXT, .refers = SW_REFERS_EVENT)

static const sw_field ability_fields[] = {
    SW_FIELD(sw_ability, movement, SW_CHOICE, .choices = movements, .required = true),
    NUMBER(cost, .max = 1e6),
    NUMBER(cooldown, .max = 3600),
    SW_FIELD(sw_ability, pool, SW_INT, .min = 1, .max = 512, .fallback = 16),
    SW_FIELD(sw_ability, count, SW_INT, .min = 1, .max = 64, .fallback = 1),
    SW_FIELD(sw_ability, spread, SW_DEGREES, .max = 180),
    SW_FIELD(sw_ability, fan, SW_DEGREES, .max = 180),
    NUMBER(speed, .min = 0.01, .max = 20000, .fallback = 20),
    NUMBER(lifetime, .max = 3600),
    NUMBER(range, .min = 0.01, .max = 1000, .fallback = 20),
    NUMBER(gravity, .max = 200, .fallback = 20),
    NUMBER(bounce, .max = 1),
    SW_FIELD(sw_ability, turn_rate, SW_DEGREES, .max = 3600, .fallback = 180),
    NUMBER(radius, .max = 100, .fallback = 0.1),
    SW_FIELD(sw_ability, arc, SW_DEGREES, .max = 360),
    NUMBER(delay, .max = 60),
    NUMBER(interval, .max = 60),
    SW_FIELD(sw_ability, pierce, SW_INT, .max = 100000),
    SW_FIELD(sw_ability, friendly_fire, SW_BOOL),
    NUMBER(damage, .max = 1e6),
    NUMBER(push, .min = -100, .max = 100),
    NUMBER(lift, .max = 100),
    NUMBER(falloff, .max = 1),
    TEXT(kind),
    {"kind", offsetof(sw_ability, traits), SW_TRAITS},
    SW_FIELD(sw_ability, traits, SW_TRAITS),
    SW_FIELD(sw_ability, model, SW_TEXT, .check = sw_content_check_model),
    SW_FIELD(sw_ability, sound, SW_TEXT, .refers = SW_REFERS_SOUND),
    SW_FIELD(sw_ability, effect, SW_TEXT, .refers = SW_REFERS_EFFECT),
    SW_FIELD(sw_ability, spin, SW_DEGREES, .min = -1e5, .max = 1e5),
    EVENT(cast_event),
    EVENT(wall_event),
    EVENT(end_event),
    EVENT(trail_event),
    TEXT(then),
};

static void check_ability(sw_json_check *check, void *value)
{
    sw_ability *ability = value;
    ability->pool = sw_int_max(ability->pool, ability->count);
    if (ability->movement != SW_MOVE_AREA && ability->lifetime == 0) {
        sw_json_problem(check, "lifetime", "is needed by all but an area");
    }
}

static void check_book(sw_json_check *check, void *value)
{
    sw_ability_book *book = value;
    sw_ability *all = book->abilities.items;
    int count = book->abilities.count;
    for (int i = 0; i < count; i++) {
        int next = all[i].then
                       ? sw_json_resolve(check, "abilities", all[i].then, all, count, sizeof *all)
                       : -1;
        all[i].successor = next >= 0 ? &all[next] : NULL;
    }
    for (int i = 0; i < count; i++) {
        int links = 0;
        double casts = 1;
        for (const sw_ability *at = &all[i]; at && links <= count; at = at->successor, links++) {
            casts *= at->count;
        }
        if (links > count || casts > 4096) {
            sw_json_problem(check, "abilities", "the `then` of \"%s\" leads %s", all[i].name,
                            links > count ? "round in a circle" : "to over 4,096 instances a cast");
        }
    }
}

static const sw_schema ability_schema = {SW_FIELDS(sw_ability, ability_fields),
                                         .check = check_ability};
static const sw_field book_fields[] = {
    SW_FIELD(sw_ability_book, abilities, SW_OBJECT, .shape = SW_TABLE, .schema = &ability_schema,
             .max_count = MOST_ABILITIES),
};
const sw_schema sw_ability_book_schema = {SW_FIELDS(sw_ability_book, book_fields),
                                          .check = check_book};

bool sw_abilities_check(sw_content *content, const char *book, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    bool ok = sw_content_json(content, arena, book, &sw_ability_book_schema, NULL, error) != NULL;
    sw_arena_destroy(arena);
    return ok;
}
