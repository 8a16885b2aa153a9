/* What foes do: wander, notice, seek, wind up and strike, and keep out of one another's way. */
#include "modes/dungeon/rules/game.h"

#define AWAKE_DISTANCE 26.0f /* a wanderer farther from the hero stands still */
#define STROLL_RADIUS 3.5f
#define STROLL_PACE 0.35f
#define LONGEST_REST 3.0f
#define RETREAT_PACE 0.6f
#define TURN_RATE 9.0f
#define CLIP_CONTACT 0.6f   /* seconds into every attack clip */
#define TRACKING_SHARE 0.4f /* of a wind-up, after which the aim is fixed */
#define KNOCK_DRAG 9.0f
#define CROWDING 0.3f /* of an overlap that is undone in a tick */
#define SUMMON_RADIUS 6.0f

enum {
    LOOK_TICKS = 10, /* between a wanderer's looks round */
    /* A hero who does nothing for this long is found, so that an unattended run ends. */
    PATIENCE_TICKS = 120 * SW_TICK_RATE,
    MOST_SUMMONED = 10,
};

static float haste_of(const dungeon_foe *foe)
{
    float own = foe->phase > 1 ? foe->kind->phases.items[foe->phase - 2].haste : 1;
    return own * (foe->elite ? foe->elite->haste : 1);
}

static bool sees_hero(const dungeon_game *game, const dungeon_foe *foe)
{
    return sw_physics_sees(game->fight.physics, sw_vec3_raise(foe->position, SHOT_HEIGHT),
                           sw_vec3_raise(game->hero.position, SHOT_HEIGHT));
}

static bool loiters(const dungeon_game *game)
{
    return game->hero.idle_ticks > PATIENCE_TICKS;
}

static void face(dungeon_foe *foe, sw_vec3 direction)
{
    if (glms_vec3_norm2(direction) > 0) {
        foe->yaw = sw_angle_approach(foe->yaw, sw_vec3_yaw(direction), TURN_RATE * SW_TICK);
    }
}

static sw_vec3 stride(dungeon_foe *foe, sw_vec3 step)
{
    float speed = glms_vec3_norm(step) / SW_TICK;
    face(foe, step);
    if (speed > 0) {
        sw_playback_loop(&foe->clip, "run", speed / (foe->kind->gait * foe->kind->scale));
    } else {
        sw_playback_loop(&foe->clip, "idle", 1);
    }
    return step;
}

static sw_vec3 wander(dungeon_game *game, dungeon_foe *foe, float distance, float pace)
{
    sw_nav *nav = game->floor.nav;
    if ((sw_sim_ticks(game->sim) + foe->entity.id) % LOOK_TICKS == 0 &&
        (loiters(game) || (distance < foe->kind->notice && sees_hero(game, foe))) &&
        sw_nav_connected(nav, foe->position, game->hero.position)) {
        dungeon_foe_alert(game, foe);
    }
    if (foe->timer > 0 || foe->kind->phases.count > 0) {
        return stride(foe, glms_vec3_zero());
    }
    sw_vec3 step = sw_nav_follow(nav, &foe->way, foe->position, foe->goal, pace * STROLL_PACE);
    /* The timer runs on below zero, which ends a stroll to a place that another has taken. */
    if (foe->way.arrived || foe->timer < -2 * LONGEST_REST) {
        foe->goal = sw_nav_random_point(nav, game->fight.random, foe->home, STROLL_RADIUS);
        foe->timer = sw_random_range(game->fight.random, 0, LONGEST_REST);
    }
    return stride(foe, step);
}

/* Starts the first move that is ready and in range. */
static bool start_move(dungeon_game *game, dungeon_foe *foe, float distance)
{
    const sw_caster *caster = sw_abilities_caster(game->fight.abilities, foe->entity);
    for (int i = 0; i < foe->kind->moves.count; i++) {
        const dungeon_move *move = &foe->kind->moves.items[i];
        if (move->phase <= foe->phase && distance < move->range &&
            sw_caster_readiness(caster, i) == SW_READY && sees_hero(game, foe)) {
            foe->state = FOE_WINDING_UP;
            foe->move = i;
            foe->timer = move->windup;
            foe->goal = game->hero.position;
            foe->clip = (sw_playback){.clip = move->clip};
            sw_battle_emit(&game->fight, move->event, foe->position, 0);
            return true;
        }
    }
    return false;
}

static sw_vec3 seek(dungeon_game *game, dungeon_foe *foe, float distance, float pace)
{
    sw_vec3 hero = game->hero.position;
    sw_vec3 to_hero = sw_vec3_flat(sw_vec3_direction(foe->position, hero));
    if (start_move(game, foe, distance)) {
        return glms_vec3_zero();
    }
    float wanted = fmaxf(foe->kind->keep_away, foe->kind->radius + 2 * HERO_RADIUS);
    if (distance > wanted || !sees_hero(game, foe)) {
        return stride(foe, sw_nav_follow(game->floor.nav, &foe->way, foe->position, hero, pace));
    }
    if (distance < foe->kind->keep_away / 2) {
        return stride(foe, glms_vec3_scale(to_hero, -pace * RETREAT_PACE));
    }
    face(foe, to_hero);
    return stride(foe, glms_vec3_zero());
}

static void summon(dungeon_game *game, const dungeon_foe *foe, const dungeon_move *move)
{
    for (int i = 0; i < move->casts && game->floor.alive[foe->group] + i < MOST_SUMMONED; i++) {
        sw_vec3 at =
            sw_nav_random_point(game->floor.nav, game->fight.random, foe->position, SUMMON_RADIUS);
        dungeon_foe *helper = dungeon_foe_spawn(game, move->summoned, at, foe->group);
        if (helper) {
            dungeon_foe_raise(game, helper);
        }
    }
}

static void strike(dungeon_game *game, dungeon_foe *foe)
{
    const dungeon_move *move = &foe->kind->moves.items[foe->move];
    sw_abilities *abilities = game->fight.abilities;
    sw_vec3 from = sw_vec3_raise(foe->position, SHOT_HEIGHT);
    sw_vec3 at = sw_vec3_along(from, sw_vec3_forward(foe->yaw, 0), 1);
    if (move->cast->movement == SW_MOVE_LOBBED) {
        at = foe->goal;
    } else if (move->scatter > 0) {
        from = game->hero.position;
    }
    sw_abilities_use(abilities, foe->entity, foe->move, from, at);
    for (int i = 1; move->scatter > 0 && i < move->casts; i++) {
        sw_casting more = {move->cast, sw_target_of_entity(foe->entity), TEAM_MACHINES};
        more.from = sw_nav_random_point(game->floor.nav, game->fight.random, from, move->scatter);
        more.at = more.from;
        more.boost.damage = game->floor.strength.damage - 1;
        sw_abilities_cast(abilities, &more);
    }
    if (move->summoned) {
        summon(game, foe, move);
    }
    if (foe->kind->explodes) {
        sw_world_despawn(game->fight.world, foe->entity);
    }
    foe->state = FOE_RECOVERING;
    foe->timer = move->recover;
}

static void wind_up(dungeon_game *game, dungeon_foe *foe)
{
    float done = 1 - foe->timer / foe->kind->moves.items[foe->move].windup;
    if (done < TRACKING_SHARE) {
        foe->goal = game->hero.position;
    }
    face(foe, sw_vec3_flat(glms_vec3_sub(foe->goal, foe->position)));
    foe->clip.time = done * CLIP_CONTACT;
    if (foe->timer <= 0) {
        strike(game, foe);
    }
}

static sw_vec3 think(dungeon_game *game, dungeon_foe *foe, float distance)
{
    float rate = haste_of(foe) * statuses_speed(&foe->statuses, &game->tuning.hero->statuses);
    float pace = foe->kind->speed * rate * SW_TICK;
    foe->timer -= rate * SW_TICK;
    if (dungeon_foe_hunts(foe)) {
        sw_vec3 from = sw_vec3_raise(foe->position, SHOT_HEIGHT);
        sw_abilities_use(game->fight.abilities, foe->entity, MOST_MOVES, from,
                         sw_vec3_along(from, sw_vec3_forward(foe->yaw, 0), 1));
    }
    switch (foe->state) {
    case FOE_WANDERING:
        return wander(game, foe, distance, pace);
    case FOE_SEEKING:
        return seek(game, foe, distance, pace);
    case FOE_WINDING_UP:
        wind_up(game, foe);
        break;
    default:
        foe->clip.time += SW_TICK;
        foe->state = foe->timer <= 0 ? FOE_SEEKING : foe->state;
    }
    return glms_vec3_zero();
}

/* Returns how far a foe gives way to a body. Overlaps are soft, so no doorway can jam. */
static sw_vec3 give_way(const dungeon_foe *foe, sw_vec3 other, float radius, float mass)
{
    sw_vec3 offset = glms_vec3_sub(foe->position, other);
    float room = foe->kind->radius + radius;
    if (glms_vec3_norm2(offset) >= room * room) {
        return glms_vec3_zero();
    }
    float distance = glms_vec3_norm(offset);
    sw_vec3 away =
        distance > 0 ? glms_vec3_divs(offset, distance) : sw_vec3_forward((float)foe->entity.id, 0);
    return glms_vec3_scale(away, (room - distance) * CROWDING * mass / (mass + foe->kind->mass));
}

static void travel(dungeon_game *game, dungeon_foe *foe, sw_vec3 step)
{
    step = sw_vec3_along(step, foe->knock, SW_TICK);
    foe->knock = sw_vec3_approach(foe->knock, glms_vec3_zero(),
                                  (1 + glms_vec3_norm(foe->knock)) * KNOCK_DRAG * SW_TICK);
    step = glms_vec3_add(step, give_way(foe, game->hero.position, HERO_RADIUS, 2));
    SW_EACH (const dungeon_foe, other, game->floor.foes) {
        /* Far wanderers stand still, and two of them could hold a hunter for good. */
        bool idler = dungeon_foe_fights(other) && !dungeon_foe_hunts(other);
        if (other != foe && !(idler && dungeon_foe_hunts(foe))) {
            step = glms_vec3_add(
                step, give_way(foe, other->position, other->kind->radius, other->kind->mass));
        }
    }
    if (glms_vec3_norm2(step) > 0) {
        foe->position = sw_nav_move(game->floor.nav, foe->position, step);
        sw_world_transform(game->fight.world, foe->entity)->position = foe->position;
    }
}

void dungeon_foes_tick(dungeon_game *game)
{
    SW_EACH (dungeon_foe, foe, game->floor.foes) {
        float distance = glms_vec3_distance(foe->position, game->hero.position);
        if (!dungeon_foe_fights(foe) ||
            (foe->state == FOE_WANDERING && distance > AWAKE_DISTANCE && !loiters(game))) {
            continue;
        }
        travel(game, foe, think(game, foe, distance));
        float burn = statuses_tick(&foe->statuses, &game->tuning.hero->statuses);
        if (burn > 0 && dungeon_foe_of(game, foe->entity)) {
            dungeon_foe_hurt(game, foe, burn * game->floor.strength.health);
        }
    }
}
