/* A bot that plays with the mouse: it clicks foes and places, and steps out of marked ground. */
#include "modes/dungeon/rules/game.h"

#define DANGER_MARGIN 0.7f
#define ESCAPE_DISTANCE 3.0f
#define SKILL_RANGE 8.0f
#define SWING_RANGE 1.6f
#define CLOSE_RANGE 3.5f
#define HUNGRY 0.7f /* of full health */
#define DROP_RANGE 14.0f

enum {
    READING_TICKS = 45, /* between presses in a scene */
    REACTION_TICKS = 14,
    MOST_WARY_TICKS = 60,
    CLICK_TICKS = 8,
    ESCAPE_WAYS = 12,
};

/* Returns how deep a place lies in ground that is about to be struck. */
static float danger_at(const dungeon_game *game, sw_vec3 place)
{
    float danger = 0;
    const sw_abilities *abilities = game->fight.abilities;
    for (const sw_ability_instance *at = NULL; (at = sw_abilities_next(abilities, at));) {
        if (at->casting.team != TEAM_PLAYER && at->casting.ability->movement == SW_MOVE_AREA) {
            danger +=
                fmaxf(at->radius + DANGER_MARGIN - sw_vec3_ground_distance(at->position, place), 0);
        }
    }
    SW_EACH (const dungeon_foe, foe, game->floor.foes) {
        if (foe->state != FOE_WINDING_UP) {
            continue;
        }
        const dungeon_move *move = &foe->kind->moves.items[foe->move];
        if (move->cast->movement == SW_MOVE_AREA && move->cast->arc == 0 && move->scatter == 0) {
            float distance = sw_vec3_ground_distance(foe->position, place);
            danger += fmaxf(move->cast->radius + DANGER_MARGIN - distance, 0);
        }
    }
    return danger;
}

static sw_vec3 safest_place(const dungeon_game *game)
{
    sw_vec3 feet = game->hero.position;
    sw_vec3 best = feet;
    float least = INFINITY;
    for (int i = 0; i < ESCAPE_WAYS; i++) {
        sw_vec3 way = sw_vec3_forward(game->hero.yaw + SW_TAU * (float)i / ESCAPE_WAYS, 0);
        sw_vec3 place;
        sw_nav_in_sight(game->floor.nav, feet, sw_vec3_along(feet, way, ESCAPE_DISTANCE), &place);
        float danger = danger_at(game, place) + danger_at(game, glms_vec3_center(feet, place));
        if (danger < least) {
            least = danger;
            best = place;
        }
    }
    return best;
}

/* Returns the nearest hunter, or with none the nearest foe in the first room that has any. */
static const dungeon_foe *choose_foe(const dungeon_game *game, const dungeon_bot *bot)
{
    const dungeon_foe *best = NULL;
    float least = INFINITY;
    SW_EACH (const dungeon_foe, foe, game->floor.foes) {
        float cost = glms_vec3_distance(foe->position, game->hero.position);
        cost += dungeon_foe_hunts(foe) ? 0 : 1000 * (float)foe->group;
        cost -= foe->entity.id == bot->target.id ? CLOSE_RANGE : 0;
        if (dungeon_foe_fights(foe) && cost < least &&
            sw_nav_connected(game->floor.nav, game->hero.position, foe->position)) {
            least = cost;
            best = foe;
        }
    }
    return best;
}

static bool find_drop(const dungeon_game *game, sw_vec3 *place)
{
    if (sw_health_share(dungeon_hero_health(game)) > HUNGRY) {
        return false;
    }
    float nearest = DROP_RANGE;
    SW_EACH (const pickup, drop, game->floor.pickups) {
        sw_vec3 at = sw_battle_position(&game->fight, sw_store_owner(game->floor.pickups, drop));
        float distance = glms_vec3_distance(at, game->hero.position);
        if (distance < nearest && sw_nav_connected(game->floor.nav, game->hero.position, at)) {
            nearest = distance;
            *place = at;
        }
    }
    return nearest < DROP_RANGE;
}

static bool find_fixture(const dungeon_game *game, dungeon_fixture_type type, sw_vec3 *place)
{
    for (int i = 0; i < game->floor.fixture_count; i++) {
        const dungeon_fixture *fixture = &game->floor.fixtures[i];
        if (fixture->type == type && !fixture->spent &&
            (type == FIXTURE_LOOT || game->floor.cleared[fixture->group])) {
            *place = fixture->position;
            return true;
        }
    }
    return false;
}

/* Holds the button, but lets go now and then so that the next click is a new order. */
static sw_command click(const dungeon_bot *bot, sw_vec3 place, sw_entity actor)
{
    sw_command command = {.buttons = DUNGEON_POINTING, .actor = actor.id};
    command.buttons |= bot->ticks % CLICK_TICKS != 0 ? DUNGEON_CLICK : 0;
    sw_command_set_aim(&command, DUNGEON_VIEW_YAW, DUNGEON_VIEW_PITCH);
    sw_command_set_point(&command, place);
    return command;
}

/* Returns the button of the latest skill that suits the distance, if it is worth waiting for. */
static uint32_t choose_skill(const dungeon_game *game, float distance)
{
    const sw_caster *caster = dungeon_hero_caster(game);
    for (int slot = SLOT_DASH - 1; slot > SLOT_WRENCH; slot--) {
        sw_readiness readiness = sw_caster_readiness(caster, slot);
        if (readiness == SW_NO_ABILITY || readiness == SW_COOLING_DOWN) {
            continue;
        }
        sw_movement movement = caster->slots[slot].ability->movement;
        bool close = movement == SW_MOVE_AREA || movement == SW_MOVE_ORBIT;
        if (distance < (close ? CLOSE_RANGE : SKILL_RANGE)) {
            return readiness == SW_READY ? (uint32_t)DUNGEON_ATTACK << slot : 0;
        }
    }
    return 0;
}

static sw_command attack(const dungeon_game *game, dungeon_bot *bot, const dungeon_foe *foe)
{
    sw_vec3 feet = game->hero.position;
    float distance = glms_vec3_distance(feet, foe->position) - foe->kind->radius;
    bool seen = distance < SKILL_RANGE &&
                sw_physics_sees(game->fight.physics, sw_vec3_raise(feet, SHOT_HEIGHT),
                                sw_vec3_raise(foe->position, SHOT_HEIGHT));
    bot->target = foe->entity;
    sw_command command = click(bot, foe->position, seen ? foe->entity : (sw_entity){0});
    /* It waits at the edge of marked ground rather than walk back in. */
    sw_vec3 ahead = sw_vec3_approach(feet, foe->position, DANGER_MARGIN);
    if (danger_at(game, feet) == 0 && danger_at(game, ahead) > 0 && distance > SWING_RANGE) {
        command = click(bot, feet, (sw_entity){0});
    }
    if (seen && bot->ticks % REACTION_TICKS == 1) {
        command.actor = foe->entity.id;
        command.buttons |= choose_skill(game, distance);
    }
    return command;
}

sw_command dungeon_bot_play(const void *state, void *memory, sw_random *random)
{
    const dungeon_game *game = state;
    dungeon_bot *bot = memory;
    bot->ticks++;
    if (sw_dialogue_holds(game->story)) {
        return (sw_command){.buttons = bot->ticks % READING_TICKS == 0 ? DUNGEON_CONTINUE : 0};
    }
    if (game->offer.open) {
        int choice = 1 + sw_random_index(random, game->offer.count);
        return (sw_command){.choice = bot->ticks % READING_TICKS == 0 ? (uint8_t)choice : 0};
    }
    float danger = danger_at(game, game->hero.position);
    /* Wariness fades slowly, so that a mark that it has just left does not surprise it again. */
    bot->wary_ticks = sw_int_clamp(bot->wary_ticks + (danger > 0 ? 1 : -1), 0, MOST_WARY_TICKS);
    if (danger > 0 && bot->wary_ticks > REACTION_TICKS) {
        sw_command command = click(bot, safest_place(game), (sw_entity){0});
        command.buttons |= danger > 2 * DANGER_MARGIN ? DUNGEON_DASH : 0;
        return command;
    }
    const dungeon_foe *foe = choose_foe(game, bot);
    bool calm = !foe || !dungeon_foe_hunts(foe);
    sw_vec3 place = game->hero.position;
    if (find_drop(game, &place) ||
        (calm &&
         (find_fixture(game, FIXTURE_LOOT, &place) || find_fixture(game, FIXTURE_CHEST, &place))) ||
        (!foe && find_fixture(game, FIXTURE_EXIT, &place))) {
        return click(bot, place, (sw_entity){0});
    }
    return foe ? attack(game, bot, foe) : (sw_command){0};
}
