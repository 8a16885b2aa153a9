/* The players of a battle together: who is down, who leads, and whom enemies go for. */
#include "sim/battle/private.h"

#include "sim/players.h"

#define FAVOUR 0.4f        /* of its distance, at which an enemy's own player seems to be */
#define FORGETTING 0.4f    /* how fast a revival runs down, against how fast one friend builds it */
#define REVIVAL_BEATS 6.0f /* of sound, on the way to getting up */
#define NEGLECT_SECONDS 3.0f /* after which a rescue is everybody's business */
#define WELL_WITHIN 0.7f     /* of the reach, to which a bot goes */
#define ELBOW_ROOM 1.2f
/* Seconds for which somebody may stand idle and still lead ... */
#define LEASH_PATIENCE 1.5f /* ... those who share their screen, ... */
#define BOT_PATIENCE 12.0f  /* ... and bots */

#define SHARE(member, usual) \
    SW_FIELD(sw_party_scale, member, SW_FLOAT, .max = 4, .fallback = (usual))
#define RULE(member, low, high, usual) \
    SW_FIELD(sw_party_rules, member, SW_FLOAT, .min = (low), .max = (high), .fallback = (usual))

SW_SCHEMA(scale_schema, sw_party_scale, SHARE(enemies, 0.5), SHARE(attacks, 0.8),
          SHARE(health, 0.25), SHARE(boss_health, 0.9), SHARE(damage, 0.1));

static const sw_field rules_fields[] = {
    SW_FIELD(sw_party_rules, each_friend, SW_OBJECT, .schema = &scale_schema),
    RULE(revive_seconds, 0.1, 600, 2.5),
    RULE(revive_reach, 0, 100, 2.4),
    RULE(revive_health, 0.01, 1, 0.4),
    RULE(revive_shield, 0, 60, 1.5),
};
const sw_schema sw_party_rules_schema = {SW_FIELDS(sw_party_rules, rules_fields)};

static int count_of(const sw_battle *battle)
{
    return sw_sim_player_count(battle->sim);
}

sw_entity sw_party_body(const sw_battle *battle, int player)
{
    return (sw_entity){sw_sim_players(battle->sim)->actors[player]};
}

static sw_vec3 feet_of(const sw_battle *battle, int player)
{
    return sw_battle_position(battle, sw_party_body(battle, player));
}

static bool stands(const sw_battle *battle, int player)
{
    return sw_health_of(battle, sw_party_body(battle, player))->value > 0;
}

static bool fights(const sw_battle *battle, int player)
{
    return stands(battle, player) && sw_combatant_of(battle, sw_party_body(battle, player))->team;
}

bool sw_party_is_down(const sw_battle *battle, int player)
{
    const sw_health *health = sw_health_of(battle, sw_party_body(battle, player));
    return health->value <= 0 && health->max > 0;
}

void sw_party_set_rules(sw_battle *battle, const sw_party_rules *rules)
{
    battle->own->party_rules = *rules;
}

sw_party_scale sw_party_scaling(const sw_battle *battle)
{
    sw_party_scale each = battle->own->party_rules.each_friend;
    float friends = (float)(count_of(battle) - 1);
    return (sw_party_scale){1 + friends * each.enemies, 1 + friends * each.attacks,
                            1 + friends * each.health, 1 + friends * each.boss_health,
                            1 + friends * each.damage};
}

void sw_party_join(const sw_fighter *fighter)
{
    static const char *const figures[] = {SW_FIGURE_KILLS, SW_FIGURE_DAMAGE, SW_FIGURE_REVIVES,
                                          SW_FIGURE_DOWNS};
    sw_battle *battle = fighter->battle;
    int player = fighter->desc.player;
    SW_ASSERT(player >= 0 && player < count_of(battle));
    sw_sim_players(battle->sim)->actors[player] = fighter->entity.id;
    battle->own->seats[player] = (sw_party_seat){0};
    for (int i = 0; i < SW_COUNT(figures) && count_of(battle) > 1; i++) {
        sw_sim_credit(battle->sim, player, figures[i], 0);
    }
}

int sw_party_standing(const sw_battle *battle)
{
    int count = 0;
    for (int i = 0; i < count_of(battle); i++) {
        count += stands(battle, i);
    }
    return count;
}

uint32_t sw_party_bit(const sw_battle *battle, sw_entity entity)
{
    int player = sw_sim_player_of(battle->sim, entity.id);
    return player >= 0 ? 1u << player : 0;
}

void sw_party_emit(sw_battle *battle, sw_entity whose, const char *name, sw_vec3 at, float value)
{
    sw_sim_emit(battle->sim,
                &(sw_event){name, at, .value = value, .players = sw_party_bit(battle, whose)});
}

void sw_party_excuse(const sw_fighter *fighter, bool away)
{
    sw_combatant *combatant = sw_fighter_combatant(fighter);
    combatant->team = away ? 0 : fighter->desc.team;
    sw_targets_set_team(fighter->battle->targets, fighter->entity,
                        sw_fighter_alive(fighter) ? combatant->team : 0);
}

/* Returns the nearest player who is in the fight, or -1. One of them may seem nearer. */
static int nearest_fighter(const sw_battle *battle, sw_vec3 from, int favourite)
{
    int nearest = -1;
    float least = INFINITY;
    for (int i = 0; i < count_of(battle); i++) {
        float cost = glms_vec3_distance(from, feet_of(battle, i)) * (i == favourite ? FAVOUR : 1);
        if (cost < least && fights(battle, i)) {
            least = cost;
            nearest = i;
        }
    }
    return nearest;
}

int sw_party_quarry(const sw_battle *battle, sw_vec3 from, uint32_t key)
{
    int favourite = (int)(key % (uint32_t)count_of(battle));
    return sw_int_max(nearest_fighter(battle, from, favourite), 0);
}

sw_vec3 sw_party_place(const sw_battle *battle, int player, sw_vec3 around, float distance)
{
    sw_vec3 way = sw_vec3_forward(SW_TAU * (float)player / (float)count_of(battle) + SW_PI / 2, 0);
    return sw_battle_aside(battle, around, glms_vec3_scale(way, distance));
}

void sw_party_bring(sw_fighter *fighter, sw_vec3 friends_feet)
{
    sw_battle *battle = fighter->battle;
    sw_vec3 place = sw_party_place(battle, fighter->desc.player, friends_feet, ELBOW_ROOM);
    sw_fighter_place(fighter, place, fighter->yaw);
    sw_party_emit(battle, fighter->entity, "player.brought", place, 0);
}

/* Returns the first of some players who is on their feet and not idle, or -1. */
static int first_active(const sw_battle *battle, uint32_t players, float patience)
{
    for (int i = 0; i < count_of(battle); i++) {
        if ((players >> i & 1) && stands(battle, i) && battle->own->seats[i].idle < patience) {
            return i;
        }
    }
    return -1;
}

int sw_party_leader(const sw_battle *battle, int player)
{
    uint32_t sharing = sw_sim_setup(battle->sim)->sharing;
    uint32_t earlier = (1u << player) - 1;
    bool shares = sharing >> player & 1;
    int leader = first_active(battle, shares ? sharing & earlier : sharing, BOT_PATIENCE);
    leader = leader >= 0 || shares ? leader : first_active(battle, earlier, BOT_PATIENCE);
    return leader >= 0 ? leader : player;
}

void sw_party_leash(sw_fighter *fighter, float metres)
{
    const sw_battle *battle = fighter->battle;
    uint32_t sharing = sw_sim_setup(battle->sim)->sharing;
    /* Walking to a place that was clicked takes no keys. */
    if (!glms_vec3_eq(sw_vec3_flat(fighter->motor.velocity), 0)) {
        battle->own->seats[fighter->desc.player].idle = 0;
    }
    if (!(sharing >> fighter->desc.player & 1) || count_of(battle) == 1) {
        return;
    }
    int leader = first_active(battle, sharing, LEASH_PATIENCE);
    leader = leader >= 0 ? leader : first_active(battle, sharing, BOT_PATIENCE);
    leader = leader >= 0 ? leader : first_active(battle, SW_ALL_PLAYERS, BOT_PATIENCE);
    if (leader >= 0 &&
        glms_vec3_distance(fighter->motor.position, feet_of(battle, leader)) > metres) {
        sw_party_bring(fighter, feet_of(battle, leader));
    }
}

float sw_party_rescue(const sw_battle *battle, int player, sw_vec3 *place)
{
    float least = INFINITY;
    for (int i = 0; i < count_of(battle) && fights(battle, player); i++) {
        const sw_party_seat *seat = &battle->own->seats[i];
        float distance = glms_vec3_distance(feet_of(battle, player), feet_of(battle, i));
        bool neglected = seat->down > NEGLECT_SECONDS && seat->revival == 0;
        if (sw_party_is_down(battle, i) && distance < least &&
            (neglected || nearest_fighter(battle, feet_of(battle, i), -1) == player)) {
            least = distance;
            *place = feet_of(battle, i);
        }
    }
    return isinf(least) ? -1
                        : fmaxf(least - battle->own->party_rules.revive_reach * WELL_WITHIN, 0);
}

static void announce_fall(sw_battle *battle, int player)
{
    sw_vec3 feet = feet_of(battle, player);
    sw_party_emit(battle, sw_party_body(battle, player), "player.down", feet, 0);
    sw_sim_emit(battle->sim, &(sw_event){"friend.down", feet, .value = (float)player + 1,
                                         .text = sw_sim_player_label(battle->sim, player),
                                         .players = SW_ALL_PLAYERS & ~(1u << player)});
}

static void get_up(sw_battle *battle, int player, uint32_t helpers)
{
    const sw_party_rules *rules = &battle->own->party_rules;
    sw_health *health = sw_health_of(battle, sw_party_body(battle, player));
    health->value = health->max * rules->revive_health;
    health->shield = rules->revive_shield;
    for (int i = 0; i < count_of(battle); i++) {
        sw_sim_credit(battle->sim, i, SW_FIGURE_REVIVES, helpers >> i & 1);
    }
    sw_sim_emit(battle->sim, &(sw_event){"player.revived", feet_of(battle, player),
                                         .players = helpers | 1u << player});
}

/* Friends revive one who is down by staying near. That needs no button, so every game has it. */
static void tend(sw_battle *battle, int player)
{
    const sw_party_rules *rules = &battle->own->party_rules;
    sw_party_seat *seat = &battle->own->seats[player];
    sw_vec3 feet = feet_of(battle, player);
    uint32_t helpers = 0;
    float pace = 0;
    for (int i = 0; i < count_of(battle); i++) {
        if (fights(battle, i) &&
            glms_vec3_distance(feet, feet_of(battle, i)) < rules->revive_reach) {
            helpers |= 1u << i;
            pace++;
        }
    }
    if (seat->down == 0) {
        announce_fall(battle, player);
    }
    float before = seat->revival;
    seat->down += SW_TICK;
    seat->revival =
        glm_clamp_zo(before + (helpers ? pace : -FORGETTING) * SW_TICK / rules->revive_seconds);
    if (seat->revival == 1) {
        get_up(battle, player, helpers);
    } else if (ceilf(seat->revival * REVIVAL_BEATS) > ceilf(before * REVIVAL_BEATS)) {
        sw_sim_emit(battle->sim, &(sw_event){"player.reviving", feet, .value = seat->revival,
                                             .players = helpers | 1u << player});
    }
}

void sw_party_tick(sw_battle *battle)
{
    for (int i = 0; i < count_of(battle) && count_of(battle) > 1; i++) {
        sw_party_seat *seat = &battle->own->seats[i];
        const sw_command *command = sw_sim_command(battle->sim, i);
        bool acts = command->right || command->forward || command->choice ||
                    sw_sim_player_pressed(battle->sim, i, UINT32_MAX);
        seat->idle = acts ? 0 : seat->idle + SW_TICK;
        if (sw_party_is_down(battle, i) && sw_party_standing(battle) > 0) {
            tend(battle, i);
        }
        if (stands(battle, i)) {
            *seat = (sw_party_seat){.idle = seat->idle};
        }
    }
}
