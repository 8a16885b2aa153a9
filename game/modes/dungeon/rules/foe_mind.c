/* What foes do: wander, notice, seek, wind up and strike. */
#include "modes/dungeon/rules/game.h"

#define AWAKE_DISTANCE 26.0f /* a wanderer farther from every hero stands still */
#define STROLL_RADIUS 3.5f
#define STROLL_PACE 0.35f
#define LONGEST_REST 3.0f
#define LONGEST_STROLL 6.0f /* another may have taken the place */
#define RETREAT_PACE 0.6f
#define ELBOW_ROOM 0.8f
#define CLIP_CONTACT 0.6f   /* seconds into every attack clip */
#define TRACKING_SHARE 0.4f /* of a wind-up, after which the aim is fixed */
#define SUMMON_RADIUS 6.0f

enum {
    LOOK_TICKS = 10, /* between a wanderer's looks round */
    /* Heroes who do nothing for this long are found, so that an unattended run ends. */
    PATIENCE_TICKS = 120 * SW_TICK_RATE,
    MOST_SUMMONED = 10,
    GRUDGE_TICKS = 6 * SW_TICK_RATE,
};

static sw_vec3 wander(dungeon_game *game, dungeon_foe *foe, sw_vec3 hero)
{
    sw_battle *battle = &game->battle;
    sw_fighter *body = &foe->body;
    if ((sw_sim_ticks(game->sim) + body->entity.id) % LOOK_TICKS == 0 &&
        (game->idle_ticks > PATIENCE_TICKS || dungeon_sees(body, hero, foe->kind->notice)) &&
        sw_nav_connected(battle->nav, FEET(foe), hero)) {
        dungeon_foe_alert(game, foe);
    }
    if (body->act.id != FOE_WANDERING || !sw_fighter_done(body) || foe->kind->phases.count > 0) {
        return glms_vec3_zero();
    }
    sw_vec3 way = sw_fighter_route(body, foe->goal);
    if (body->way.arrived || body->act.time > body->act.seconds + LONGEST_STROLL) {
        foe->goal = sw_nav_random_point(battle->nav, battle->random, foe->home, STROLL_RADIUS);
        body->act = (sw_act){FOE_WANDERING, sw_random_range(battle->random, 0, LONGEST_REST)};
    }
    return glms_vec3_scale(way, STROLL_PACE);
}

/* Starts the first move that is ready and in range, or else goes to where one will be. */
static sw_vec3 seek(dungeon_foe *foe, sw_vec3 hero)
{
    sw_fighter *body = &foe->body;
    for (int i = 0; i < foe->kind->moves.count; i++) {
        const dungeon_move *move = &foe->kind->moves.items[i];
        if (move->phase <= foe->phase &&
            sw_caster_readiness(sw_fighter_caster(body), i) == SW_READY &&
            dungeon_sees(body, hero, move->range)) {
            foe->move = i;
            foe->goal = hero;
            body->act = (sw_act){FOE_WINDING_UP, move->windup, move->clip,
                                 .rate = CLIP_CONTACT / move->windup};
            sw_battle_emit(body->battle, move->event, FEET(foe), 0);
            return glms_vec3_zero();
        }
    }
    if (!dungeon_sees(body, hero, fmaxf(foe->kind->keep_away, body->desc.radius + ELBOW_ROOM))) {
        return sw_fighter_route(body, hero);
    }
    if (glms_vec3_distance(FEET(foe), hero) < foe->kind->keep_away / 2) {
        return glms_vec3_scale(sw_fighter_towards(body, hero), -RETREAT_PACE);
    }
    sw_fighter_turn(body, sw_fighter_towards(body, hero), body->desc.turn_rate);
    return glms_vec3_zero();
}

static void strike(dungeon_game *game, dungeon_foe *foe, const dungeon_move *move, sw_vec3 hero)
{
    sw_battle *battle = &game->battle;
    bool lobbed = move->ability->movement == SW_MOVE_LOBBED;
    sw_vec3 from = sw_vec3_raise(FEET(foe), SHOT_HEIGHT);
    sw_vec3 at = lobbed ? foe->goal : glms_vec3_add(from, sw_vec3_forward(foe->body.yaw, 0));
    from = move->scatter > 0 && !lobbed ? hero : from;
    sw_fighter_cast(&foe->body, foe->move, from, at);
    for (int i = 1; move->scatter > 0 && i < move->casts; i++) {
        at = sw_nav_random_point(battle->nav, battle->random, from, move->scatter);
        sw_casting more = {move->ability,
                           sw_target_of_entity(foe->body.entity),
                           TEAM_MACHINES,
                           at,
                           at,
                           .boost.damage = game->strength.damage - 1};
        sw_abilities_cast(battle->abilities, &more);
    }
    float more = sw_party_scaling(battle).enemies;
    int room =
        move->summons ? (int)(MOST_SUMMONED * more) - dungeon_foes_count(game, foe->group) : 0;
    for (int i = 0; i < sw_int_min((int)((float)move->casts * more), room); i++) {
        at = sw_nav_random_point(battle->nav, battle->random, FEET(foe), SUMMON_RADIUS);
        dungeon_foe_spawn(game, move->summons, at, foe->group, true);
    }
    if (foe->kind->explodes) {
        sw_world_despawn(battle->world, foe->body.entity);
    }
    foe->body.act = (sw_act){FOE_RECOVERING, move->recover, move->clip, CLIP_CONTACT};
}

/* Returns the way that a foe wants to walk. */
static sw_vec3 think(dungeon_game *game, dungeon_foe *foe, sw_vec3 hero)
{
    sw_fighter *body = &foe->body;
    if (body->act.id == FOE_WANDERING) {
        return wander(game, foe, hero);
    }
    sw_vec3 from = sw_vec3_raise(FEET(foe), SHOT_HEIGHT);
    sw_fighter_cast(body, SLOT_PULSE, from, glms_vec3_add(from, sw_vec3_forward(body->yaw, 0)));
    const dungeon_move *move = dungeon_foe_windup(foe);
    if (move && sw_fighter_done(body)) {
        strike(game, foe, move, hero);
    } else if (move) {
        foe->goal = body->act.time < move->windup * TRACKING_SHARE ? hero : foe->goal;
        sw_fighter_turn(body, sw_fighter_towards(body, foe->goal), body->desc.turn_rate);
    } else if (sw_fighter_done(body)) {
        body->act = (sw_act){FOE_SEEKING};
        return seek(foe, hero);
    }
    return glms_vec3_zero();
}

void dungeon_foes_tick(dungeon_game *game)
{
    SW_EACH (dungeon_foe, foe, game->foes) {
        /* A wanderer notices the nearest, and a boss turns from one hero to the next. */
        uint32_t key = foe->kind->phases.count > 0 ? sw_sim_ticks(game->sim) / GRUDGE_TICKS
                                                   : foe->body.entity.id;
        sw_vec3 hero = FEET(foe->body.act.id == FOE_WANDERING
                                ? dungeon_party_nearest(game, FEET(foe))
                                : &game->heroes[sw_party_quarry(&game->battle, FEET(foe), key)]);
        bool dormant = foe->body.act.id == FOE_WANDERING && game->idle_ticks <= PATIENCE_TICKS &&
                       glms_vec3_distance(FEET(foe), hero) > AWAKE_DISTANCE;
        /* Two who stand still could hold a hunter for good. */
        sw_fighter_combatant(&foe->body)->ghost = dormant;
        if (!dormant && dungeon_foe_fights(foe)) {
            sw_vec3 way = think(game, foe, hero);
            sw_fighter_move(&foe->body, &(sw_intent){.move = way, .face = way});
        }
    }
}
