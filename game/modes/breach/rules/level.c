/* From a level's entities to a try at it. */
#include "modes/breach/rules/game.h"

#include <swarf/names.h>

#define MOST_OBJECTS 400 /* which leaves room for guns and corpses */
#define HIGHEST_RISE 8.0f
#define COLUMN (HIGHEST_RISE + 0.3f) /* under a lift, so that nobody else can be */
#define HALF_WIDTH 1.48f
#define MEAN_SPEED 3.6f
#define ANYWHERE 1000.0f

/* It waits at the player's floor. */
static void add_lift(sw_battle *battle, const sw_model_entity *mark, float rise)
{
    sw_mover_desc lift = {
        .model = "models/breach_lift",
        .place = {mark->position, mark->rotation},
        .box = {{{-HALF_WIDTH, -COLUMN, -HALF_WIDTH}}, {{HALF_WIDTH, 0, HALF_WIDTH}}},
        .travel.y = rise,
        .seconds = rise / MEAN_SPEED,
        .when = SW_WHEN_RIDDEN,
        .teams = TEAM_PLAYER,
        .reach = ANYWHERE,
        .event = "lift",
        .sound = "lift_motor"};
    const sw_mover *made = sw_mover_add(battle, &lift);
    if (made) {
        sw_battle_look(battle, made->entity)->flags |= SW_ACTOR_NO_SHADOW;
    }
}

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
        add_lift(&game->battle, mark, rise);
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
