/* What a fighter is made from, and what of it is state. */
#include "sim/battle/private.h"

#include "asset/content/audit.h"

#define SHOVER_CLEARANCE 0.2f /* of its height: what lies flat is run over, not pushed */
#define SHOVER_WIDTH 0.85f

#define NUMBER(member, low, high) \
    SW_FIELD(sw_fighter_desc, member, SW_FLOAT, .min = (low), .max = (high), .nonzero = true)

static const sw_field fields[] = {
    SW_FIELD(sw_fighter_desc, model, SW_TEXT, .check = sw_content_check_model),
    NUMBER(health, 1, 1e6),
    NUMBER(speed, 0, 100),
    NUMBER(jump_speed, 0, 100),
    NUMBER(acceleration, 0, 1e4),
    NUMBER(air_acceleration, 0, 1e4),
    NUMBER(dash_speed, 0, 100),
    NUMBER(dash_seconds, 0, 10),
    NUMBER(dash_cooldown, 0, 600),
    NUMBER(gravity, 0, 200),
    NUMBER(radius, 0.05, 20),
    NUMBER(height, 0.1, 50),
    NUMBER(mass, 0, 1e6),
    NUMBER(knock_drag, 0, 60),
    NUMBER(scale, 0.01, 100),
    NUMBER(gait, 0.01, 100),
    SW_FIELD(sw_fighter_desc, grace_seconds, SW_FLOAT, .max = 60),
};

const sw_schema sw_fighter_schema = {SW_FIELDS(sw_fighter_desc, fields)};

static const sw_field kind_fields[] = {
    SW_FIELD(sw_fighter_kind, body, SW_OBJECT, SW_MERGED, .schema = &sw_fighter_schema),
    SW_FIELD(sw_fighter_kind, ability, SW_DEFINITION, .defines = "sw_ability"),
};
const sw_schema sw_fighter_kind_schema = {SW_FIELDS(sw_fighter_kind, kind_fields)};

/* Takes the model and the numbers that `from` has in place of those in `into`. */
static void overlay(sw_fighter_desc *into, const sw_fighter_desc *from)
{
    into->model = from->model ? from->model : into->model;
    for (const sw_field *field = fields + 1; field < fields + SW_COUNT(fields); field++) {
        float *number = (float *)(void *)((char *)into + field->offset);
        *number = sw_float_or(*(const float *)(const void *)((const char *)from + field->offset),
                              *number);
    }
}

static sw_fighter_desc complete(sw_fighter_desc desc)
{
    if (desc.tuning) {
        overlay(&desc, desc.tuning);
    }
    desc.tuning = NULL;
    desc.health = sw_float_or(desc.health, 100);
    desc.speed = sw_float_or(desc.speed, 7);
    desc.jump_speed = sw_float_or(desc.jump_speed, 8);
    desc.acceleration = sw_float_or(desc.acceleration, 60);
    desc.air_acceleration = sw_float_or(desc.air_acceleration, desc.acceleration);
    desc.turn_rate = sw_float_or(desc.turn_rate, 9);
    desc.dash_speed = sw_float_or(desc.dash_speed, 20);
    desc.dash_seconds = sw_float_or(desc.dash_seconds, 0.2f);
    desc.gravity = sw_float_or(desc.gravity, 20);
    desc.radius = sw_float_or(desc.radius, 0.4f);
    desc.height = sw_float_or(desc.height, 1.8f);
    desc.knock_drag = sw_float_or(desc.knock_drag, 7);
    desc.scale = sw_float_or(desc.scale, 1);
    return desc;
}

static bool find_content(sw_fighter *fighter, sw_caster *caster, sw_error *error)
{
    const sw_fighter_desc *desc = &fighter->desc;
    sw_content *content = sw_sim_content(fighter->battle->sim);
    for (int slot = 0; slot < SW_CASTER_SLOTS; slot++) {
        const char *name = desc->abilities[slot];
        caster->slots[slot].ability =
            name ? sw_abilities_find(fighter->battle->abilities, name) : NULL;
        if (name && !caster->slots[slot].ability) {
            return sw_error_set(error, "the book of abilities lacks \"%s\"", name);
        }
    }
    fighter->model = desc->model ? sw_content_model(content, desc->model, error) : NULL;
    if (fighter->model) {
        const char *run = sw_model_find_blend(fighter->model, SW_GAIT) ? NULL : "run";
        sw_content_expect(content, fighter->model,
                          &(sw_model_needs){"a fighter",
                                            {"idle", run, desc->held ? "aim" : NULL},
                                            desc->held ? "grip.R" : NULL,
                                            desc->height / desc->scale});
    }
    return (!desc->model || fighter->model) &&
           (!desc->held || sw_content_model(content, desc->held, error));
}

static void add_shover(const sw_fighter *fighter)
{
    float height = fighter->desc.height;
    sw_battle_embody(fighter->battle, fighter->entity,
                     &(sw_body_desc){.type = SW_BODY_KINEMATIC,
                                     .shape = {.type = SW_SHAPE_CAPSULE,
                                               .center.y = height * (1 + SHOVER_CLEARANCE) / 2,
                                               .radius = fighter->desc.radius * SHOVER_WIDTH,
                                               .height = height * (1 - SHOVER_CLEARANCE)},
                                     .layer = SW_LAYER_CHARACTER,
                                     .mask = SW_LAYER_PROP});
}

static bool create(sw_fighter *fighter, sw_battle *battle, const sw_fighter_desc *given, sw_vec3 at,
                   float yaw, sw_error *error)
{
    sw_fighter_desc desc = complete(*given);
    sw_caster caster = {.team = desc.team};
    *fighter = (sw_fighter){
        .battle = battle,
        .desc = desc,
        .motor = {desc.radius, desc.height, .gravity = desc.gravity, .position = at,
                  .grounded = desc.on_navmesh},
        .yaw = yaw,
        .idle = "idle",
    };
    if (!desc.team) {
        return sw_error_set(error,
                            "a fighter needs a team, such as 1 << 0, or nothing could hit it");
    }
    if (!find_content(fighter, &caster, error)) {
        return false;
    }
    if (fighter->model && sw_model_find_clip(fighter->model, "idle")) {
        sw_playback_loop(&fighter->legs, "idle", 1);
    }
    fighter->hold =
        desc.held && fighter->model && sw_model_find_clip(fighter->model, "aim") ? "aim" : NULL;
    fighter->arms = (sw_playback){fighter->hold, .loop = true};
    fighter->entity = sw_world_spawn(battle->world, (sw_transform){at, sw_quat_facing(yaw, 0)});
    if (!fighter->entity.id) {
        return sw_error_set(error, "the world has no room for a fighter");
    }
    *sw_abilities_add_caster(battle->abilities, fighter->entity, desc.team) = caster;
    sw_combatant_add(battle, fighter->entity, desc.health,
                     &(sw_combatant){desc.team, desc.radius, desc.height, desc.mass,
                                     desc.grace_seconds, desc.grace_damage, desc.events});
    if (desc.shoves) {
        add_shover(fighter);
    }
    return true;
}

bool sw_fighter_spawn(sw_fighter *fighter, sw_battle *battle, const sw_fighter_desc *desc,
                      sw_error *error)
{
    float yaw = 0;
    sw_vec3 at = sw_battle_start(battle, desc->player, &yaw);
    return create(fighter, battle, desc, at, yaw, error);
}

void *sw_fighter_add(sw_store *store, sw_battle *battle, const sw_fighter_desc *desc, sw_vec3 at,
                     float yaw)
{
    sw_fighter made;
    return create(&made, battle, desc, at, yaw, NULL)
               ? memcpy(sw_store_add(store, made.entity), &made, sizeof made)
               : NULL;
}

void sw_fighter_add_all(sw_store *store, sw_battle *battle, const sw_fighter_desc *desc,
                        const sw_fighter_kinds *kinds)
{
    for (int i = 0; i < kinds->count; i++) {
        const sw_fighter_kind *kind = &kinds->items[i];
        sw_fighter_desc own = *desc;
        own.tuning = &kind->body;
        own.abilities[0] = kind->ability ? kind->ability->name : desc->abilities[0];
        SW_EACH_OF_TYPE (at, battle->level, kind->name) {
            sw_fighter_add(store, battle, &own, at->position, at->yaw);
        }
    }
}

#define SANE(member) SW_WITHIN(member, -1e6, 1e6)

/* What only sets up the entity's components is not kept. */
SW_DESCRIBE(sw_fighter_desc, SW_SHOWN(model), SW_SHOWN(held), team, health, SANE(speed),
            SANE(jump_speed), SW_FIXED(SW_ARRAY_OF(abilities)), SW_WITHIN(acceleration, 0, 1e6),
            SW_WITHIN(air_acceleration, 0, 1e6), SANE(turn_rate), SANE(dash_speed), dash_seconds,
            dash_cooldown, SANE(gravity), SANE(radius), SANE(height), mass, firmness,
            SANE(knock_drag), SANE(scale), SW_SHOWN(gait), SW_SHOWN(stride), SW_SHOWN(clip_events),
            grace_seconds, grace_damage, SW_FIXED(events), on_navmesh, shoves,
            SW_WITHIN(player, 0, SW_MAX_PLAYERS - 1), SW_FIXED(tuning));
SW_DESCRIBE(sw_act, id, seconds, clip, from, rate, SW_SHOWN(fade), SANE(root_motion), time,
            previous);

static void visit_fighter(sw_visit *visit, void *value)
{
    sw_fighter *fighter = value;
    if (visit->purpose == SW_LOADING) {
        fighter->battle = visit->battle ? visit->battle : fighter->battle;
        sw_visit_check(visit, fighter->battle != NULL,
                       "the save has no battle before this fighter");
    }
}

SW_DESCRIBE_ENGINE(sw_fighter, visit_fighter, battle, SW_PART(desc, sw_fighter_desc), entity, motor,
                   jump, SANE(yaw), SANE(pitch), knock, dash_left, dash_wait, SANE(haste),
                   SW_PART(act, sw_act), way, leap_from, leap_left, SW_SHOWN(cuts), SW_SHOWN(model),
                   SW_SHOWN(idle), SW_SHOWN(hold), SW_SHOWN(legs), SW_SHOWN(arms), SW_SHOWN(flinch),
                   SW_SHOWN(twist), SW_SHOWN(strides));

void sw_fighter_hash(const sw_fighter *fighter, sw_state_hash *out)
{
    sw_visit_hash(fighter->battle->sim, "fighters", &sw_fighter_description, fighter, out);
}
