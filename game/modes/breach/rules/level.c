/* From a level's entities to a try at it, and its lifts. */
#include "modes/breach/rules/game.h"

#include <swarf/names.h>

#define MOST_OBJECTS 400 /* which leaves room for guns and corpses */
#define HIGHEST_RISE 8.0f
#define HALF_COLUMN (HIGHEST_RISE / 2 + 0.15f) /* under a lift, so that nobody else can be */
#define HALF_WIDTH 1.48f
#define MEAN_SPEED 3.6f
#define MIDDLE 1.05f /* from the axis along X and Z; a player within it is clear of the doorway */

static bool add(breach_game *game, const sw_model_entity *mark, int number, sw_error *error)
{
    const breach_tuning *tuning = game->tuning;
    sw_vec3 at = mark->position;
    if (sw_world_count(game->battle.world) > MOST_OBJECTS) {
        return sw_error_set(error, "breach takes %d guards, props, doors and lifts", MOST_OBJECTS);
    }
    if (sw_names_equal(mark->type, "enemy_spawn")) {
        const char *name = sw_properties_text(mark->properties, "guard", NULL);
        int index =
            name ? sw_names_find(name, SW_ITEMS(tuning->guards)) : number % tuning->guards.count;
        if (index < 0) {
            return sw_error_set(error, "breach/tuning.json has no guard '%s'", name);
        }
        breach_guard_add(game, &tuning->guards.items[index], at, mark->yaw);
    } else if (sw_names_equal(mark->type, "prop")) {
        const char *name = sw_properties_text(mark->properties, "prop", "crate");
        int index = sw_names_find(name, SW_ITEMS(tuning->props));
        if (index < 0 || !tuning->props.items[index].model) {
            return sw_error_set(error, "breach/tuning.json has no model for a prop '%s'", name);
        }
        breach_prop_add(game, (breach_prop){&tuning->props.items[index]}, at, mark->rotation);
    } else if (sw_names_equal(mark->type, "exit") && !game->attempt.exit.id) {
        game->attempt.exit = sw_world_spawn(game->battle.world, (sw_transform){at});
    } else if (sw_names_equal(mark->type, "lift")) {
        float rise = sw_properties_number(mark->properties, "rise", 0);
        if (!(rise >= 1 && rise <= HIGHEST_RISE)) {
            return sw_error_set(error, "a lift needs a rise of 1 to %g metres", HIGHEST_RISE);
        }
        sw_actor look = {.model = "models/breach_lift", .flags = SW_ACTOR_NO_SHADOW};
        sw_shape box = {.center = {{0, -HALF_COLUMN, 0}}, {{HALF_WIDTH, HALF_COLUMN, HALF_WIDTH}}};
        sw_entity id = sw_battle_spawn(&game->battle, (sw_transform){at, mark->rotation}, &look);
        sw_battle_embody(&game->battle, id, &(sw_body_desc){SW_BODY_KINEMATIC, box});
        *(breach_lift *)sw_store_add(game->lifts, id) = (breach_lift){at, mark->yaw, rise};
    }
    return true;
}

bool breach_level_enter(breach_game *game, const breach_level *level, sw_error *error)
{
    sw_battle *battle = &game->battle;
    if (!sw_battle_enter(battle, level->level, error)) {
        return false;
    }
    const sw_model *model = battle->level;
    game->attempt = (breach_attempt){level};
    game->times[level->index] = 0;
    sw_director_reset(game->director);
    breach_player_spawn(game);
    breach_prop door = {game->tuning->door, .shut = true};
    SW_EACH_OF_TYPE (mark, model, "door") {
        breach_prop_add(game, door, mark->position, sw_quat_facing(mark->yaw, 0));
        sw_nav_set_gate(battle->nav, door.gate++, true);
    }
    for (int i = 0; i < model->entity_count; i++) {
        const sw_model_entity *mark = &model->entities[i];
        sw_error cause = {0};
        if (!add(game, mark, i, &cause)) {
            return sw_error_set(error, "%s: %s: %s", model->label, mark->name, cause.message);
        }
    }
    return game->attempt.exit.id || sw_store_count(game->guards) > 0 ||
           sw_error_set(error, "%s: breach needs an object of the type enemy_spawn or exit",
                        model->label);
}

/* It sets out when the player stands in its middle, and otherwise waits at the player's floor. */
static bool should_be_up(breach_lift *lift, sw_body deck, const sw_motor *rider)
{
    sw_vec3 offset = glms_vec3_sub(rider->position, lift->foot);
    float aside = fmaxf(fabsf(offset.x), fabsf(offset.z));
    if (aside > HALF_WIDTH + rider->radius) {
        lift->ridden = false;
        return rider->grounded ? offset.y > lift->rise / 2 : lift->up;
    }
    bool boards = lift->share == (float)lift->up && !lift->ridden && aside < MIDDLE &&
                  rider->ground.id == deck.id;
    lift->ridden |= boards;
    return lift->up != boards;
}

void breach_lifts_tick(breach_game *game)
{
    SW_EACH (breach_lift, lift, game->lifts) {
        sw_entity entity = sw_store_owner(game->lifts, lift);
        sw_vec3 *position = &sw_world_transform(game->battle.world, entity)->position;
        bool up = should_be_up(lift, sw_physics_body_of(game->battle.physics, entity),
                               &game->player.body.motor);
        sw_battle_emit(&game->battle, up != lift->up ? "lift" : NULL, *position, 0);
        lift->up = up;
        lift->share = sw_float_approach(lift->share, up, MEAN_SPEED * SW_TICK / lift->rise);
        *position = sw_vec3_raise(lift->foot, lift->rise * glm_smooth(lift->share));
    }
}
