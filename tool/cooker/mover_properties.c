/* From the custom properties of a level's object to those that a battle makes a mover of, which
 * are checked, complete and in the engine's terms. Their names begin with "mover.". */
#include "cooker/assembly.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <swarf/names.h>

#include "core/text.h"
#include "sim/mover/private.h"

#define LIFT_RISE 3.0f
#define LIFT_SPEED 2.0f /* metres a second */
#define SPIN_SECONDS 4.0f
#define CRATE_MASS 30.0f
#define LONGEST 10000.0f /* metres, seconds, degrees or kilograms */

enum {
    SLIDE,
    SWING,
    LIFT,
    SPIN,
    ANIMATION,
    CRATE,
    RULES
};

static const char *const kinds[] = {"slide",     "swing", "lift", "spin",
                                    "animation", "crate", "rules"};
static const char *const whens[] = {"told", "near", "ridden", "always", "loop", "carried"};
static const char *const axes[] = {"x", "y", "z"};
static const sw_mover_when usual_whens[SW_COUNT(kinds)] = {
    SW_WHEN_NEAR, SW_WHEN_NEAR, SW_WHEN_RIDDEN, SW_WHEN_LOOP, SW_WHEN_LOOP};

typedef struct reader {
    const sw_model *level;
    const sw_model_entity *object;
    source *file;
} reader;

static int find_word(const char *word, const char *const *words, int count)
{
    while (count > 0 && strcasecmp(word, words[count - 1]) != 0) {
        count--;
    }
    return count - 1;
}

bool movers_is_kind(const char *text)
{
    return find_word(text, kinds, SW_COUNT(kinds)) >= 0;
}

static const char *text_of(const reader *from, const char *key)
{
    const char *text = sw_properties_text(from->object->properties, key, "");
    return text[0] ? text : NULL;
}

static void refuse(const reader *from, const char *key, const char *wanted, const char *nearest)
{
    source_warn(from->file, "object \"%s\": %s must be %s, not \"%s\"%s%s%s", from->object->name,
                key, wanted, text_of(from, key), nearest ? "; the nearest is \"" : "",
                nearest ? nearest : "", nearest ? "\"" : "");
}

static int read_word(const reader *from, const char *key, const char *const *words, int count,
                     int usual)
{
    const char *word = text_of(from, key);
    int found = word ? find_word(word, words, count) : usual;
    if (word && found < 0) {
        char all[SW_ERROR_SIZE] = "one of";
        for (int i = 0; i < count; i++) {
            size_t used = strlen(all);
            snprintf(all + used, sizeof all - used, "%s %s", i > 0 ? "," : "", words[i]);
        }
        refuse(from, key, all, sw_names_nearest(word, words, count, sizeof *words));
    }
    return found < 0 ? usual : found;
}

static float read_number(const reader *from, const char *key, float least, float usual)
{
    float number = sw_properties_number(from->object->properties, key, NAN);
    bool good = number >= least && number <= LONGEST;
    if (!good && text_of(from, key)) {
        refuse(from, key, least < 0 ? "a number within 10,000" : "a number from 0 to 10,000", NULL);
    }
    return good ? sw_nonzero(number) : usual;
}

/* The editor shows an object's axes with Z up. */
static sw_vec3 from_editor(sw_vec3 vector)
{
    return sw_v3(vector.x, vector.z, -vector.y);
}

static sw_vec3 read_travel(const reader *from, float usual_rise)
{
    sw_vec3 travel = sw_properties_vector(from->object->properties, "travel", glms_vec3_fill(NAN));
    if (glms_vec3_norm(travel) <= LONGEST) {
        return from_editor(travel);
    }
    if (text_of(from, "travel")) {
        refuse(from, "travel", "three numbers, in metres along its X, Y and Z", NULL);
    }
    return glms_quat_rotatev(glms_quat_conjugate(from->object->rotation), sw_v3(0, usual_rise, 0));
}

static sw_vec3 read_turn(const reader *from, float usual_degrees)
{
    sw_vec3 turn = {0};
    turn.raw[read_word(from, "axis", axes, SW_COUNT(axes), 2)] =
        glm_rad(read_number(from, "angle", -LONGEST, usual_degrees));
    return from_editor(turn);
}

static float height_of(const reader *from)
{
    float low = INFINITY;
    float high = -INFINITY;
    for (int i = 0; i < from->level->mesh_count; i++) {
        const sw_model_mesh *mesh = &from->level->meshes[i];
        if (mesh->entity == from->object - from->level->entities) {
            low = fminf(low, mesh->bounds.min.y);
            high = fmaxf(high, mesh->bounds.max.y);
        }
    }
    sw_aabb own = from->object->volume.bounds;
    return high >= low ? high - low : own.max.y - own.min.y;
}

static bool moves_joint(const sw_model_clip *clip, int joint)
{
    for (int i = 0; i < clip->track_count; i++) {
        if (clip->tracks[i].joint == joint) {
            return true;
        }
    }
    return false;
}

/* Returns the first clip that moves a joint, or else the nearest above it. Blender's FBX has every
 * action for every object, as "Object|Action", so one that is named after the joint wins. */
static const char *clip_of(const sw_model *level, int joint)
{
    const char *found = NULL;
    for (int i = 0; joint >= 0 && i < level->clip_count; i++) {
        const char *name = level->clips[i].name;
        const char *bar = strrchr(name, '|');
        if (moves_joint(&level->clips[i], joint) &&
            (!found || (bar && sw_starts_with(bar + 1, level->joints[joint].name)))) {
            found = name;
        }
    }
    return found || joint < 0 ? found : clip_of(level, level->joints[joint].parent);
}

static bool carries_any(const reader *from)
{
    for (int i = 0; i < from->level->entity_count; i++) {
        const char *carrier =
            sw_properties_text(from->level->entities[i].properties, "mover.carrier", "");
        if (sw_names_equal(carrier, from->object->name)) {
            return true;
        }
    }
    return false;
}

static const char *read_clip(const reader *from)
{
    const sw_model *level = from->level;
    const char *name = text_of(from, "clip");
    const char *own = clip_of(level, from->object->joint);
    if (name && !sw_model_find_clip(level, name)) {
        refuse(from, "clip", "an animation of the level",
               sw_names_nearest(name, level->clips, level->clip_count, sizeof *level->clips));
        return own;
    }
    if (!own && !carries_any(from)) {
        source_warn(from->file, "object \"%s\": moves by animation, but nothing animates it",
                    from->object->name);
    }
    return name ? name : own;
}

static void read_way(const reader *from, int kind, sw_mover_desc *desc)
{
    if (kind == SLIDE || kind == LIFT) {
        desc->travel = read_travel(from, kind == LIFT ? LIFT_RISE : height_of(from));
        desc->seconds = kind == LIFT ? glms_vec3_norm(desc->travel) / LIFT_SPEED : 0;
    } else if (kind == SWING || kind == SPIN) {
        desc->turn = read_turn(from, kind == SPIN ? 360 : 90);
        desc->seconds = kind == SPIN ? SPIN_SECONDS : 0;
    } else if (kind == ANIMATION) {
        desc->clip = read_clip(from);
    } else if (kind == CRATE) {
        desc->mass = read_number(from, "mass", 0, CRATE_MASS);
    }
}

static sw_mover_desc read_desc(const reader *from, int kind)
{
    const sw_model *level = from->level;
    sw_mover_desc desc = {0};
    read_way(from, kind, &desc);
    desc.when = (sw_mover_when)read_word(from, "when", whens, SW_COUNT(whens), usual_whens[kind]);
    desc.seconds = read_number(from, "seconds", 0, desc.seconds);
    desc.reach = read_number(from, "reach", 0, 0);
    desc.wait = read_number(from, "wait", 0, 0);
    desc.event = text_of(from, "event");
    desc.sound = text_of(from, "sound");
    desc.zone = text_of(from, "zone");
    if (desc.zone && !sw_model_find_entity(level, desc.zone)) {
        refuse(from, "zone", "the name of an entity",
               sw_names_nearest(desc.zone, level->entities, level->entity_count,
                                sizeof *level->entities));
    }
    return desc;
}

static void write_desc(source *file, const sw_mover_desc *desc, sw_properties *all)
{
    const sw_property others[] = {
        source_vector(file, "mover.travel", desc->travel),
        source_vector(file, "mover.turn", desc->turn),
        source_number(file, "mover.seconds", desc->seconds),
        source_number(file, "mover.mass", desc->mass),
        source_number(file, "mover.reach", desc->reach),
        source_number(file, "mover.wait", desc->wait),
        {"mover.clip", SW_PROPERTY_TEXT, desc->clip},
        {"mover.zone", SW_PROPERTY_TEXT, desc->zone},
        {"mover.event", SW_PROPERTY_TEXT, desc->event},
        {"mover.sound", SW_PROPERTY_TEXT, desc->sound},
    };
    source_set_property(file, all, source_number(file, "mover.when", desc->when));
    for (const sw_property *at = others; at < others + SW_COUNT(others); at++) {
        bool given = at->type == SW_PROPERTY_TEXT ? at->text != NULL
                                                  : at->number != 0 || !glms_vec3_eq(at->vector, 0);
        if (given) {
            source_set_property(file, all, *at);
        }
    }
}

static void warn_of_typos(const reader *from)
{
    sw_properties all = from->object->properties;
    for (int i = 0; i < all.count; i++) {
        const char *name = all.items[i].name;
        source_warn_of_typo(from->file, from->object->name, name, sw_mover_nearest_key(name));
    }
}

void movers_describe(const assembly *work)
{
    sw_model *model = work->model;
    int count = 0;
    for (int i = 0; i < model->entity_count; i++) {
        sw_model_entity *at = &model->entities[i];
        reader from = {model, at, work->from};
        int kind = read_word(&from, "moves", kinds, SW_COUNT(kinds), -1);
        /* Otherwise a game may have given the other names meanings of its own. */
        if (kind >= 0) {
            warn_of_typos(&from);
            sw_mover_desc desc = read_desc(&from, kind);
            write_desc(work->from, &desc, &at->properties);
            count++;
        }
    }
    source_limit(work->from, count, SW_MAX_MOVERS, "objects that move");
}
