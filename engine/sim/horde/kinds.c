/* Kinds of chaser, from JSON or from a horde's descriptor. */
#include "sim/horde/horde.h"

#include "asset/content/audit.h"

#define PLAIN_GLOW ((sw_color){1, 0.15f, 0.05f, 0.33f})

static const char *const state_clips[SW_CHASER_STATES] = {"idle",   "run",   "tumble",
                                                          "attack", "getup", "spawn"};

static void check_kind(sw_json_check *check, void *value)
{
    const sw_chaser_kind *kind = value;
    if (kind->windup > kind->attack_seconds) {
        sw_json_problem(check, "windup", "must be no longer than attack_seconds");
    }
}

#define FIELD(...) SW_FIELD(sw_chaser_kind, __VA_ARGS__)
static const sw_field kind_fields[] = {
    FIELD(model, SW_TEXT, .required = true, .check = sw_content_check_model),
    FIELD(health, SW_FLOAT, .min = 1, .max = 1e9, .required = true),
    FIELD(speed, SW_FLOAT, .max = 30, .required = true),
    FIELD(variety, SW_FLOAT, .max = 1, .fallback = 0.12),
    FIELD(gait_speed, SW_FLOAT, .min = 0.1, .max = 30, .required = true),
    FIELD(reach, SW_FLOAT, .min = 0.5, .max = 50, .required = true),
    FIELD(windup, SW_FLOAT, .min = 0.05, .max = 30, .required = true),
    FIELD(attack_seconds, SW_FLOAT, .min = 0.05, .max = 30, .required = true),
    FIELD(creep, SW_FLOAT, .max = 2),
    FIELD(lunge, SW_FLOAT, .max = 30),
    FIELD(explodes, SW_BOOL),
    FIELD(points, SW_INT, .max = 1e6),
    FIELD(ability, SW_DEFINITION, .defines = "sw_ability"),
    FIELD(windup_event, SW_TEXT, .refers = SW_REFERS_EVENT),
    FIELD(tick_event, SW_TEXT, .refers = SW_REFERS_EVENT),
    FIELD(end_event, SW_TEXT, .refers = SW_REFERS_EVENT, .fallback_text = "burst"),
    FIELD(glow, SW_COLOR),
};
const sw_schema sw_chaser_kind_schema = {SW_FIELDS(sw_chaser_kind, kind_fields),
                                         .check = check_kind};

static bool make_plain_kind(sw_horde *horde, sw_arena *arena, sw_error *error)
{
    sw_horde_desc *desc = &horde->desc;
    sw_chaser_kind *kind = SW_NEW(arena, sw_chaser_kind);
    *kind = (sw_chaser_kind){
        .name = "chaser",
        .model = desc->model,
        .health = sw_float_or(desc->health, 30),
        .speed = sw_float_or(desc->speed, 4),
        .gait_speed = sw_float_or(desc->speed, 4),
        .reach = sw_float_or(desc->reach, 1.6f),
        .windup = sw_float_or(desc->windup, 0.55f),
        .ability = desc->attack ? sw_abilities_find(horde->battle->abilities, desc->attack) : NULL,
        .windup_event = "windup",
        .glow = PLAIN_GLOW,
    };
    desc->kinds = kind;
    desc->kind_count = 1;
    return !desc->attack || kind->ability ||
           sw_error_set(error, "the book of abilities lacks \"%s\"", desc->attack);
}

static int ticks_of(float seconds)
{
    return (int)lroundf(glm_clamp(seconds * SW_TICK_RATE, 1, INT16_MAX));
}

static sw_chaser_timing time_kind(const sw_chaser_kind *kind, const sw_model *model)
{
    sw_chaser_timing timing = {.strike = ticks_of(kind->windup)};
    for (int state = 0; state < SW_CHASER_STATES; state++) {
        const sw_model_clip *clip = sw_model_find_clip(model, state_clips[state]);
        float seconds = clip ? clip->seconds : 1;
        if (state == SW_CHASER_ATTACK) {
            seconds = fmaxf(sw_float_or(kind->attack_seconds, seconds), kind->windup);
        }
        timing.lengths[state] = ticks_of(seconds);
        /* The rest pose may be a T. */
        timing.clips[state] = state_clips[clip ? state : SW_CHASER_IDLE];
    }
    return timing;
}

bool sw_horde_read_kinds(sw_horde *horde, sw_arena *arena, sw_error *error)
{
    const sw_horde_desc *desc = &horde->desc;
    if (desc->kind_count < 0 || desc->kind_count > SW_MAX_CHASER_KINDS) {
        return sw_error_set(error, "a horde has up to %d kinds", SW_MAX_CHASER_KINDS);
    }
    if (desc->kind_count == 0 && !make_plain_kind(horde, arena, error)) {
        return false;
    }
    horde->timings = SW_ARRAY(arena, sw_chaser_timing, desc->kind_count);
    for (int i = 0; i < desc->kind_count; i++) {
        const sw_model *model =
            sw_content_model(sw_sim_content(horde->battle->sim), desc->kinds[i].model, error);
        if (!model) {
            return false;
        }
        sw_content_expect(
            sw_sim_content(horde->battle->sim), model,
            &(sw_model_needs){"a chaser", {"idle", "run", "attack"}, NULL, SW_CHASER_HEIGHT});
        horde->timings[i] = time_kind(&desc->kinds[i], model);
    }
    return true;
}
