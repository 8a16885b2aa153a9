/* A bot that plays with the mouse: it clicks foes and places, and steps out of marked ground. */
#include "modes/dungeon/rules/game.h"

#define DANGER_MARGIN 0.7f
#define ESCAPE_DISTANCE 3.0f
#define SKILL_RANGE 8.0f
#define SWING_RANGE 1.6f
#define CLOSE_RANGE 3.5f
#define HUNGRY 0.7f /* of full health */
#define DROP_RANGE 14.0f
#define ELBOW_ROOM 1.3f
#define FOLLOWING_DISTANCE 2.0f
#define SLACK 0.6f        /* metres from its place at which it stands still */
#define OWN_BUSINESS 9.0f /* metres from whoever leads, within which it picks fights */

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
    const sw_abilities *abilities = game->battle.abilities;
    for (const sw_ability_instance *at = NULL; (at = sw_abilities_next(abilities, at));) {
        if (at->casting.team != TEAM_PLAYER && at->casting.ability->movement == SW_MOVE_AREA) {
            danger +=
                fmaxf(at->radius + DANGER_MARGIN - sw_vec3_ground_distance(at->position, place), 0);
        }
    }
    SW_EACH (const dungeon_foe, foe, game->foes) {
        const dungeon_move *move = dungeon_foe_windup(foe);
        const sw_ability *blow = move && move->scatter == 0 ? move->ability : NULL;
        if (blow && blow->movement == SW_MOVE_AREA && blow->arc == 0) {
            danger +=
                fmaxf(blow->radius + DANGER_MARGIN - sw_vec3_ground_distance(FEET(foe), place), 0);
        }
    }
    return danger;
}

static sw_vec3 safest_place(const dungeon_game *game, const dungeon_hero *hero)
{
    sw_vec3 feet = FEET(hero);
    sw_vec3 best = feet;
    float least = INFINITY;
    for (int i = 0; i < ESCAPE_WAYS; i++) {
        sw_vec3 way = sw_vec3_forward(hero->body.yaw + SW_TAU * (float)i / ESCAPE_WAYS, 0);
        sw_vec3 place;
        sw_nav_in_sight(game->battle.nav, feet, sw_vec3_along(feet, way, ESCAPE_DISTANCE), &place);
        float danger = danger_at(game, place) + danger_at(game, glms_vec3_center(feet, place));
        if (danger < least) {
            least = danger;
            best = place;
        }
    }
    return best;
}

static bool find_drop(const sw_battle *battle, sw_vec3 feet, sw_vec3 *place)
{
    float nearest = DROP_RANGE;
    SW_EACH (const sw_pickup, drop, battle->pickups) {
        sw_vec3 at = sw_battle_position(battle, sw_store_owner(battle->pickups, drop));
        if (glms_vec3_distance(at, feet) < nearest && sw_nav_connected(battle->nav, feet, at)) {
            nearest = glms_vec3_distance(at, feet);
            *place = at;
        }
    }
    return nearest < DROP_RANGE;
}

/* Holds the button, but lets go now and then so that the next click is a new order. */
static sw_command click(const dungeon_game *game, sw_vec3 place)
{
    sw_command command = {.buttons = DUNGEON_POINTING};
    command.buttons |= sw_sim_ticks(game->sim) % CLICK_TICKS != 0 ? DUNGEON_CLICK : 0;
    sw_command_set_aim(&command, DUNGEON_VIEW_YAW, DUNGEON_VIEW_PITCH);
    sw_command_set_point(&command, place);
    return command;
}

/* Returns the button of the latest skill that suits the distance, if it is worth waiting for. */
static uint32_t choose_skill(const sw_caster *caster, float distance)
{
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

/* Returns whether it stands on a friend's toes, and is the one to make way. */
static bool is_in_the_way(const dungeon_game *game, const dungeon_hero *hero)
{
    bool crowds = false;
    for (const dungeon_hero *other = game->heroes; other < hero; other++) {
        crowds |= glms_vec3_distance(FEET(hero), FEET(other)) < ELBOW_ROOM;
    }
    return crowds;
}

static sw_command attack(const dungeon_game *game, const dungeon_hero *hero, const dungeon_foe *foe)
{
    sw_vec3 feet = FEET(hero);
    float distance = glms_vec3_distance(feet, FEET(foe)) - foe->body.desc.radius;
    bool seen = dungeon_sees(&hero->body, FEET(foe), SKILL_RANGE + foe->body.desc.radius);
    bool casts = sw_sim_ticks(game->sim) % REACTION_TICKS == 1;
    /* It waits at the edge of marked ground rather than walk back in. */
    bool waits = distance > SWING_RANGE && danger_at(game, feet) == 0 &&
                 danger_at(game, sw_vec3_approach(feet, FEET(foe), DANGER_MARGIN)) > 0;
    sw_vec3 own_side = sw_party_place(&game->battle, hero->body.desc.player, FEET(foe),
                                      foe->body.desc.radius + ELBOW_ROOM);
    bool sidesteps =
        !waits && is_in_the_way(game, hero) && glms_vec3_distance(feet, own_side) > SLACK;
    sw_command command = click(game, waits ? feet : (sidesteps ? own_side : FEET(foe)));
    command.actor = seen && (casts || !(waits || sidesteps)) ? foe->body.entity.id : 0;
    command.buttons |= seen && casts ? choose_skill(sw_fighter_caster(&hero->body), distance) : 0;
    return command;
}

/* The leader clears the floor. The rest keep their places beside it, and join in its fights. */
static sw_command press_on(const dungeon_game *game, const dungeon_hero *hero, dungeon_bot *bot)
{
    const dungeon_hero *leader =
        &game->heroes[sw_party_leader(&game->battle, hero->body.desc.player)];
    const dungeon_foe *foe = dungeon_foe_next(game, FEET(hero), 0, bot->target);
    const dungeon_fixture *prize = dungeon_fixture_prize(game, !foe);
    bool near =
        foe && (leader == hero || glms_vec3_distance(FEET(leader), FEET(foe)) < OWN_BUSINESS);
    if (foe && ((!prize && near) || dungeon_foe_hunts(foe))) {
        bot->target = foe->body.entity;
        return attack(game, hero, foe);
    }
    if (leader == hero) {
        return prize ? click(game, prize->position) : (sw_command){0};
    }
    sw_vec3 place =
        sw_party_place(&game->battle, hero->body.desc.player, FEET(leader), FOLLOWING_DISTANCE);
    return glms_vec3_distance(FEET(hero), place) > SLACK ? click(game, place) : (sw_command){0};
}

sw_command dungeon_bot_play(const void *state, void *memory, sw_random *random)
{
    const dungeon_game *game = state;
    const dungeon_hero *hero = &game->heroes[sw_sim_bot_player(game->sim)];
    dungeon_bot *bot = memory;
    bool has_read = sw_sim_ticks(game->sim) % READING_TICKS == 0;
    if (sw_dialogue_holds(game->story)) {
        /* Beside a person, it leaves the pace of a scene to them. */
        bool leads =
            sw_party_leader(&game->battle, hero->body.desc.player) == hero->body.desc.player;
        return (sw_command){.buttons = has_read && leads ? DUNGEON_CONTINUE : 0};
    }
    if (hero->offer.open) {
        int choice = 1 + sw_random_index(random, sw_int_max(hero->offer.count, 1));
        return (sw_command){.choice = has_read ? (uint8_t)choice : 0};
    }
    float danger = danger_at(game, FEET(hero));
    /* Wariness fades slowly, so that a mark that it has just left does not surprise it again. */
    bot->wary_ticks = sw_int_clamp(bot->wary_ticks + (danger > 0 ? 1 : -1), 0, MOST_WARY_TICKS);
    if (danger > 0 && bot->wary_ticks > REACTION_TICKS) {
        sw_command command = click(game, safest_place(game, hero));
        command.buttons |= danger > 2 * DANGER_MARGIN ? DUNGEON_DASH : 0;
        return command;
    }
    sw_vec3 drop = {0};
    if (sw_health_share(sw_fighter_health(&hero->body)) <= HUNGRY &&
        find_drop(&game->battle, FEET(hero), &drop)) {
        return click(game, drop);
    }
    sw_vec3 fallen = {0};
    float rescue = sw_party_rescue(&game->battle, hero->body.desc.player, &fallen);
    if (rescue >= 0) {
        sw_command command = click(game, rescue > 0 ? fallen : FEET(hero));
        command.buttons |= rescue == 0 ? DUNGEON_ATTACK : 0;
        return command;
    }
    return press_on(game, hero, bot);
}
