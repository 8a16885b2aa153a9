#include "modes/brawl/rules/tuning.h"

#include "rules/schema.h"

#define HEIGHT 1.7f
#define ACCELERATION 55.0f

#define MOVE(member, must) REFERENCE(member, brawl_move, .required = (must))

static void check_move(sw_json_check *check, void *value)
{
    const brawl_move *move = value;
    if (!(move->dash <= move->start && move->start < move->end && move->end <= move->seconds)) {
        sw_json_problem(check, "start", "the times must be in the order dash, start, end, seconds");
    }
}

CHECKED_SCHEMA(move_schema, brawl_move, check_move, MAYBE_TEXT(title), TEXT(joint),
               NUMBER_OR(radius, 0.01, 3, 0.32), NUMBER(start, 0.03, 4), NUMBER(end, 0.03, 4),
               NUMBER(seconds, 0.03, 4), NUMBER_OR(dash, 0, 4, 0), NUMBER_OR(lunge, 0, 10, 0),
               NUMBER(reach, 0.1, 10), NUMBER_OR(rush, 0, 30, 0), NUMBER_OR(damage, 0, 1e6, 0),
               NUMBER_OR(push, 0, 30, 0), WHOLE_OR(stop, 0, 20, 0), FLAG(floors), FLAG(unblockable),
               REFERENCE(ability, sw_ability, ), MOVE(light, false), MOVE(heavy, false));

SCHEMA(moves_schema, brawl_tuning, MANY(moves, SW_TABLE, move_schema, 1, BRAWL_MOST_MOVES));

/* Returns where the bone that ends at a joint starts. A mod's rig may have a wrist in between. */
static int limb_root(const sw_model *model, int tip)
{
    for (int side = 0; side < 2; side++) {
        int elbow = sw_model_role(model, SW_ROLE_FOREARM_L + side);
        if (elbow >= 0 && tip == sw_model_role(model, SW_ROLE_HAND_L + side)) {
            return elbow;
        }
    }
    return tip < 0 ? tip : model->joints[tip].parent;
}

/* Fills in what is the same for every fighter, and finds the moves in its model, which it returns.
 * Of two that overlap, the wider gives way less. */
static const sw_model *complete_body(sw_json_check *check, sw_fighter_desc *body, brawl_limb *limbs)
{
    const brawl_tuning *tuning = sw_json_context(check);
    const sw_model *model = sw_content_model(sw_json_content(check), body->model, NULL);
    body->height = HEIGHT * body->scale;
    body->mass = body->radius;
    body->acceleration = ACCELERATION;
    body->on_navmesh = body->shoves = true;
    for (int i = 0; i < tuning->moves.count; i++) {
        int tip = sw_model_find_joint(model, tuning->moves.items[i].joint);
        limbs[i] = (brawl_limb){sw_model_find_clip(model, tuning->moves.items[i].name),
                                limb_root(model, tip), tip};
    }
    return model;
}

static void check_use(sw_json_check *check, const char *key, const brawl_move *move,
                      const sw_model *model)
{
    if (!sw_model_find_clip(model, move->name) || sw_model_find_joint(model, move->joint) < 0) {
        sw_json_problem(check, key, "%s needs a clip \"%s\" and a joint \"%s\"", model->name,
                        move->name, move->joint);
    }
}

static void check_hero(sw_json_check *check, void *value)
{
    brawl_hero_kind *kind = value;
    const sw_model *model = complete_body(check, &kind->body, kind->limbs);
    check_use(check, "light", kind->light, model);
    check_use(check, "heavy", kind->heavy, model);
    check_use(check, "counter", kind->counter, model);
}

static void check_enemy(sw_json_check *check, void *value)
{
    brawl_kind *kind = value;
    const sw_model *model = complete_body(check, &kind->body, kind->limbs);
    sw_error error = {0};
    if (!sw_ragdoll_check(model, &error)) {
        sw_json_problem(check, "model", "%s", error.message);
    }
    for (int i = 0; i < kind->moves.count; i++) {
        check_use(check, "moves", kind->moves.items[i], model);
    }
}

static void measure_item(sw_json_check *check, void *value)
{
    brawl_item_kind *kind = value;
    kind->bounds = sw_content_model(sw_json_content(check), kind->model, NULL)->bounds;
    sw_vec3 size = glms_vec3_sub(kind->bounds.max, kind->bounds.min);
    kind->radius = (size.x + size.y + size.z) / 6;
}

SCHEMA(body_schema, sw_fighter_desc, MODEL(model), NUMBER_OR(scale, 0.5, 3, 1),
       NUMBER_OR(radius, 0.1, 2, 0.42), NUMBER(health, 1, 1e6), NUMBER(speed, 0.5, 20));

CHECKED_SCHEMA(hero_schema, brawl_hero_kind, check_hero, MERGED(body, body_schema),
               MOVE(light, true), MOVE(heavy, true), MOVE(counter, true),
               NUMBER(buffer_seconds, 0.02, 2), NUMBER(counter_seconds, 0.02, 2),
               NUMBER(grace_seconds, 0, 10), NUMBER(dodge_speed, 0, 30), NUMBER(room_heal, 0, 1e6));

CHECKED_SCHEMA(enemy_schema, brawl_kind, check_enemy, MERGED(body, body_schema),
               REFERENCES(moves, brawl_move, 32), TEXT(title), NUMBER_OR(block, 0, 1, 0),
               NUMBER_OR(dodge, 0, 1, 0), NUMBER_OR(poise, 0, 1e6, 0), NUMBER(distance, 1, 10),
               WHOLE_OR(points, 0, 1e6, 0), FLAG(boss));

CHECKED_SCHEMA(item_schema, brawl_item_kind, measure_item, MODEL(model), NAME(event, EVENT),
               NUMBER(mass, 0.1, 200), NUMBER(damage, 0, 1e6), FLAG(floors));

SCHEMA(cast_schema, brawl_cast, OBJECT(player, hero_schema),
       MANY(enemies, SW_TABLE, enemy_schema, 1, 64), MANY(items, SW_TABLE, item_schema, 0, 64),
       MANY(pickups, SW_TABLE, sw_pickup_kind_schema, 0, 16));

static void check_tiers(sw_json_check *check, void *value)
{
    const brawl_campaign *file = value;
    for (int i = 1; i < file->tiers.count; i++) {
        if (file->tiers.items[i].hits <= file->tiers.items[i - 1].hits) {
            sw_json_problem(check, "tiers", "each needs more hits than the one before");
        }
    }
}

SCHEMA(wave_schema, brawl_wave, WHOLE_OR(when, 0, 50, 0), NUMBER_OR(boss_health, 0, 1, 0),
       REFERENCES(enemies, brawl_kind, 50));

SCHEMA(room_schema, brawl_room_plan, TEXT(title), MANY(waves, SW_LIST, wave_schema, 0, 16));

SCHEMA(floor_schema, brawl_floor_plan, TEXT(title),
       FIELD(level, SW_TEXT, .refers = SW_REFERS_LEVEL, .check = sw_content_check_model,
             .required = true),
       MANY(rooms, SW_LIST, room_schema, 1, 16));

SCHEMA(tier_schema, brawl_tier, TEXT(title), WHOLE_OR(hits, 0, 1000, 0), NUMBER(damage, 0.1, 100));

DIFFICULTIES_SCHEMA(difficulties_schema, brawl_difficulty, NUMBER(damage, 0, 100),
                    NUMBER(health, 0.01, 100));

CHECKED_SCHEMA(campaign_schema, brawl_campaign, check_tiers, OBJECT(attack, sw_token_rules_schema),
               OBJECT(grab, sw_token_rules_schema), NUMBER(patience, 0.1, 600),
               NUMBER(blow_landed, 0, 1), NUMBER(blow_taken, 0, 1), NUMBER(combo_seconds, 0.1, 60),
               MANY(tiers, SW_LIST, tier_schema, 1, 16), OBJECT(difficulties, difficulties_schema),
               MANY(floors, SW_LIST, floor_schema, 1, 64), PARTY(party));

const brawl_tuning *brawl_tuning_load(sw_sim *sim, sw_error *error)
{
    brawl_tuning *all = sw_sim_json(sim, "brawl/moves.json", &moves_schema, NULL, error);
    if (!all || !(all->cast = sw_sim_json(sim, "brawl/cast.json", &cast_schema, all, error))) {
        return NULL;
    }
    all->campaign = sw_sim_json(sim, "brawl/campaign.json", &campaign_schema, NULL, error);
    return all->campaign ? all : NULL;
}
