/* The hero: orders from the pointer, steering by stick, the wrench and the skills. */
#include "modes/dungeon/rules/game.h"

#include <swarf/names.h>

#define GAIT_SPEED 6.0f /* that the run clip was made for */
#define TURN_RATE 18.0f
#define SCENE_TURN_RATE 6.0f
#define SCENE_YAW (DUNGEON_VIEW_YAW + 2.6f) /* between the camera and the companion */
#define STRIDE 1.56f
#define SWING_CONTACT 0.14f /* seconds into the swing */
#define SWING_PACE 0.55f    /* of walking speed, while swinging */
#define SWING_COSINE 0.5f   /* of the angle from its middle within which it is sure to hit */
#define REACH_SHARE 0.8f    /* of the wrench's radius: how near the hero walks before a swing */
#define SHOVE_SPEED 20.0f   /* out from under the boss */
#define STICK_DEAD_ZONE 0.1f
#define AUTO_AIM_RANGE 11.0f
#define AUTO_AIM_BEHIND 3.0f /* metres farther that a foe seems for being behind the hero */
#define KETTLE_LAG 2.5f      /* shares of the way a second */
#define KETTLE_DISTANCE 1.5f

sw_health *dungeon_hero_health(const dungeon_game *game)
{
    return sw_store_get(game->fight.healths, game->hero.entity);
}

sw_caster *dungeon_hero_caster(const dungeon_game *game)
{
    return sw_abilities_caster(game->fight.abilities, game->hero.entity);
}

void dungeon_hero_create(dungeon_game *game, sw_vec3 at, float yaw)
{
    sw_battle *fight = &game->fight;
    sw_entity entity = sw_world_spawn(fight->world, (sw_transform){.position = at});
    game->hero = (dungeon_hero){
        .entity = entity, .position = at, .yaw = yaw, .kettle = at, .clip = {.clip = "idle"}};
    sw_health_add(fight->healths, entity, game->tuning.hero->health);
    sw_targets_add(fight->targets, entity, &(sw_hurtbox){TEAM_PLAYER, HERO_RADIUS, 0.5f, 1.3f});
    sw_caster *caster = sw_abilities_add_caster(fight->abilities, entity, TEAM_PLAYER);
    caster->max_energy = game->tuning.hero->energy;
    caster->energy = caster->max_energy;
    caster->recharge = game->tuning.hero->recharge;
    dungeon_growth_apply(game);
}

void dungeon_hero_heal(dungeon_game *game, float amount)
{
    float gained = sw_health_heal(dungeon_hero_health(game), amount);
    if (gained >= 1) {
        sw_battle_emit(&game->fight, "heal", sw_vec3_raise(game->hero.position, 2), gained);
    }
}

/* Returns the foe that a pad's attacks go for, or NULL. */
static const dungeon_foe *handiest_foe(const dungeon_game *game)
{
    const dungeon_hero *hero = &game->hero;
    sw_vec3 ahead = sw_vec3_forward(hero->yaw, 0);
    const dungeon_foe *best = NULL;
    float least = AUTO_AIM_RANGE;
    SW_EACH (const dungeon_foe, foe, game->floor.foes) {
        float alignment = glms_vec3_dot(ahead, sw_vec3_direction(hero->position, foe->position));
        float cost = glms_vec3_distance(hero->position, foe->position) - foe->kind->radius +
                     AUTO_AIM_BEHIND * (1 - alignment) / 2;
        if (dungeon_foe_fights(foe) && cost < least &&
            sw_physics_sees(game->fight.physics, sw_vec3_raise(hero->position, SHOT_HEIGHT),
                            sw_vec3_raise(foe->position, SHOT_HEIGHT))) {
            least = cost;
            best = foe;
        }
    }
    return best;
}

static void read_pointer(dungeon_game *game, const sw_command *command)
{
    dungeon_hero *hero = &game->hero;
    bool pointing = command->buttons & DUNGEON_POINTING;
    const dungeon_foe *hovered =
        pointing ? dungeon_foe_of(game, (sw_entity){command->actor}) : handiest_foe(game);
    hero->hovered = hovered ? hovered->entity : (sw_entity){0};
    if (!pointing) {
        sw_vec3 ahead = glms_vec3_add(hero->position, sw_vec3_forward(hero->yaw, 0));
        hero->aim = hovered ? hovered->position : ahead;
        return;
    }
    sw_vec3 ray = sw_vec3_forward(sw_command_yaw(command), sw_command_pitch(command));
    hero->aim =
        hovered ? hovered->position : dungeon_floor_pick(game, sw_command_point(command), ray);
    bool pressed = sw_sim_pressed(game->sim, DUNGEON_CLICK);
    hero->heedless &= !pressed;
    if (!(command->buttons & DUNGEON_CLICK) || hero->heedless) {
        hero->dragging = false;
        return;
    }
    /* A held button keeps to what it began on, so that running past a foe starts no fight. */
    if (pressed || (!hero->dragging && !dungeon_foe_of(game, hero->target))) {
        hero->target = hero->hovered;
        hero->dragging = pressed && !hovered;
    }
    hero->walking = !hero->target.id;
    hero->goal = hero->aim;
    if (pressed && hero->walking) {
        sw_battle_emit(&game->fight, "order.move", sw_nav_nearest(game->floor.nav, hero->goal), 0);
    }
}

static sw_readiness use_slot(dungeon_game *game, int slot, sw_vec3 direction)
{
    dungeon_hero *hero = &game->hero;
    sw_vec3 from = sw_vec3_raise(hero->position, SHOT_HEIGHT);
    sw_vec3 at = glms_vec3_add(from, direction);
    sw_readiness result = sw_abilities_use(game->fight.abilities, hero->entity, slot, from, at);
    for (int i = 0; result == SW_READY && i < MOST_LOOT; i++) {
        const dungeon_loot *item = dungeon_growth_item(game, i);
        if (item && item->slot == slot && item->extra) {
            sw_casting extra = {item->extra, sw_target_of_entity(hero->entity), TEAM_PLAYER, from,
                                at};
            extra.boost.damage = dungeon_hero_caster(game)->slots[slot].boost.damage;
            sw_abilities_cast(game->fight.abilities, &extra);
        }
    }
    return result;
}

/* Returns the level direction to a place, or the hero's facing if it is underfoot. */
static sw_vec3 towards(const dungeon_hero *hero, sw_vec3 place)
{
    sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(place, hero->position));
    return glms_vec3_norm(offset) > STICK_DEAD_ZONE ? glms_vec3_normalize(offset)
                                                    : sw_vec3_forward(hero->yaw, 0);
}

static void use_skills(dungeon_game *game, const sw_command *command, sw_vec3 stick)
{
    dungeon_hero *hero = &game->hero;
    sw_vec3 direction = towards(hero, hero->aim);
    for (int slot = SLOT_WRENCH + 1; slot < SLOT_DASH; slot++) {
        uint32_t button = (uint32_t)DUNGEON_ATTACK << slot;
        sw_readiness result =
            command->buttons & button ? use_slot(game, slot, direction) : SW_NO_ABILITY;
        if (result == SW_READY) {
            hero->cast = CAST_SECONDS;
            hero->yaw = hero->swing > 0 ? hero->yaw : sw_vec3_yaw(direction);
        } else if (result == SW_NO_ENERGY && sw_sim_pressed(game->sim, button)) {
            sw_sim_emit(game->sim, &(sw_event){.name = "no_energy"});
        }
    }
    if (glms_vec3_norm(stick) > STICK_DEAD_ZONE) {
        direction = glms_vec3_normalize(stick);
    } else if (!(command->buttons & DUNGEON_POINTING)) {
        direction = sw_vec3_forward(hero->yaw, 0);
    }
    if ((command->buttons & DUNGEON_DASH) && use_slot(game, SLOT_DASH, direction) == SW_READY) {
        hero->dash = game->tuning.hero->dash_seconds;
        hero->dash_direction = direction;
        hero->swing = 0;
        hero->walking = false;
        hero->target = (sw_entity){0};
        dungeon_hero_health(game)->shield = hero->dash;
    }
}

static void start_swing(dungeon_game *game, sw_vec3 at)
{
    dungeon_hero *hero = &game->hero;
    if (hero->swing > 0 || hero->dash > 0 ||
        dungeon_hero_caster(game)->slots[SLOT_WRENCH].wait > SWING_CONTACT) {
        return;
    }
    hero->swing = SWING_SECONDS;
    hero->struck = false;
    hero->backswing = !hero->backswing;
    hero->yaw = sw_vec3_yaw(towards(hero, at));
}

static bool in_reach(const dungeon_game *game, const dungeon_foe *foe)
{
    float reach = dungeon_hero_caster(game)->slots[SLOT_WRENCH].ability->radius * REACH_SHARE;
    sw_vec3 feet = game->hero.position;
    return glms_vec3_distance(feet, foe->position) < reach + foe->kind->radius &&
           sw_physics_sees(game->fight.physics, sw_vec3_raise(feet, SHOT_HEIGHT),
                           sw_vec3_raise(foe->position, SHOT_HEIGHT));
}

/* Returns the aim, unless a swing there would miss every foe that is in reach. */
static sw_vec3 swing_aim(const dungeon_game *game)
{
    const dungeon_hero *hero = &game->hero;
    sw_vec3 aim = hero->aim;
    float best = -INFINITY;
    SW_EACH (const dungeon_foe, foe, game->floor.foes) {
        float alignment = glms_vec3_dot(towards(hero, hero->aim), towards(hero, foe->position));
        if (alignment > best && dungeon_foe_fights(foe) && in_reach(game, foe)) {
            best = alignment;
            aim = alignment > SWING_COSINE ? hero->aim : foe->position;
        }
    }
    return aim;
}

/* Carries out the player's orders, and returns this tick's step. */
static sw_vec3 obey(dungeon_game *game, const sw_command *command, sw_vec3 stick)
{
    dungeon_hero *hero = &game->hero;
    float distance = game->tuning.hero->speed * SW_TICK * (hero->swing > 0 ? SWING_PACE : 1) *
                     statuses_speed(&hero->statuses, &game->tuning.hero->statuses);
    bool steering = glms_vec3_norm(stick) > STICK_DEAD_ZONE;
    if (command->buttons & (DUNGEON_ATTACK | (steering ? DUNGEON_CLICK : 0))) {
        start_swing(game, swing_aim(game));
    }
    if (steering) {
        hero->walking = false;
        hero->target = (sw_entity){0};
        return glms_vec3_scale(stick, distance);
    }
    const dungeon_foe *target = dungeon_foe_of(game, hero->target);
    if (target && in_reach(game, target)) {
        start_swing(game, target->position);
    } else if (target || hero->walking) {
        sw_vec3 step = sw_nav_follow(game->floor.nav, &hero->way, hero->position,
                                     target ? target->position : hero->goal, distance);
        hero->walking &= !hero->way.arrived;
        return step;
    }
    return glms_vec3_zero();
}

/* Only a dash goes through the boss. Under it, every shot of a volley would strike at once. */
static sw_vec3 clear_of_boss(const dungeon_game *game, sw_vec3 step)
{
    const dungeon_foe *boss = dungeon_boss(game);
    if (!boss || game->hero.dash > 0) {
        return step;
    }
    sw_vec3 place = glms_vec3_add(game->hero.position, step);
    float depth = boss->kind->radius + HERO_RADIUS - sw_vec3_ground_distance(boss->position, place);
    sw_vec3 out = sw_vec3_forward(sw_vec3_yaw(glms_vec3_sub(place, boss->position)), 0);
    return sw_vec3_along(step, out, glm_clamp(depth, 0, SHOVE_SPEED * SW_TICK));
}

static void walk(dungeon_game *game, sw_vec3 step)
{
    dungeon_hero *hero = &game->hero;
    sw_vec3 before = hero->position;
    hero->position = sw_nav_move(game->floor.nav, before, clear_of_boss(game, step));
    sw_world_transform(game->fight.world, hero->entity)->position = hero->position;
    float moved = sw_vec3_ground_distance(before, hero->position);
    if (glms_vec3_norm(step) > 0 && hero->swing <= 0 && hero->cast < CAST_SECONDS / 2) {
        hero->yaw = sw_angle_approach(hero->yaw, sw_vec3_yaw(step), TURN_RATE * SW_TICK);
    }
    hero->stride += moved;
    if (hero->stride > STRIDE) {
        hero->stride = 0;
        sw_battle_emit(&game->fight, "step", hero->position, 0);
    }
    if (hero->dash > 0) {
        sw_playback_once(&hero->clip, "dash");
    } else if (moved > STICK_DEAD_ZONE * SW_TICK) {
        sw_playback_loop(&hero->clip, "run", moved / SW_TICK / GAIT_SPEED);
    } else {
        sw_playback_loop(&hero->clip, "idle", 1);
    }
}

static void lead_kettle(dungeon_game *game)
{
    dungeon_hero *hero = &game->hero;
    sw_vec3 beside =
        sw_vec3_along(hero->position, sw_vec3_right(DUNGEON_VIEW_YAW), -KETTLE_DISTANCE);
    sw_nav_in_sight(game->floor.nav, hero->position, beside, &beside);
    hero->kettle = glms_vec3_lerp(hero->kettle, beside, KETTLE_LAG * SW_TICK);
}

void dungeon_hero_tick(dungeon_game *game, const sw_command *command)
{
    dungeon_hero *hero = &game->hero;
    hero->swing = fmaxf(hero->swing - SW_TICK, 0);
    hero->cast = fmaxf(hero->cast - SW_TICK, 0);
    hero->dash = fmaxf(hero->dash - SW_TICK, 0);
    sw_vec3 stick = sw_command_move(command, DUNGEON_VIEW_YAW);
    bool busy = (command->buttons & ~(uint32_t)DUNGEON_POINTING) || glms_vec3_norm2(stick) > 0;
    hero->idle_ticks = busy ? 0 : hero->idle_ticks + 1;
    read_pointer(game, command);
    use_skills(game, command, stick);
    sw_vec3 step = obey(game, command, stick);
    if (hero->dash > 0) {
        step = glms_vec3_scale(hero->dash_direction, game->tuning.hero->dash_speed * SW_TICK);
    }
    walk(game, step);
    if (hero->swing > 0 && hero->swing < SWING_SECONDS - SWING_CONTACT && !hero->struck) {
        hero->struck = use_slot(game, SLOT_WRENCH, sw_vec3_forward(hero->yaw, 0)) == SW_READY;
    }
    sw_health *life = dungeon_hero_health(game);
    float burn = statuses_tick(&hero->statuses, &game->tuning.hero->statuses);
    life->value = fmaxf(life->value - burn, 0);
    if (game->floor.hunters == 0) {
        sw_health_heal(life, life->max * game->tuning.hero->repair * SW_TICK);
    }
    lead_kettle(game);
}

void dungeon_hero_pose(dungeon_game *game, const char *clip)
{
    dungeon_hero *hero = &game->hero;
    hero->swing = 0;
    hero->cast = 0;
    hero->walking = false;
    hero->heedless = true;
    hero->hovered = (sw_entity){0};
    hero->target = (sw_entity){0};
    sw_playback_once(&hero->clip, clip);
    hero->clip.loop = sw_names_equal(clip, "idle");
    lead_kettle(game);
}

void dungeon_hero_attend(dungeon_game *game)
{
    dungeon_hero *hero = &game->hero;
    const dungeon_foe *boss = dungeon_boss(game);
    float yaw = boss ? sw_vec3_yaw(towards(hero, boss->position)) : SCENE_YAW;
    hero->yaw = sw_angle_approach(hero->yaw, yaw, SCENE_TURN_RATE * SW_TICK);
}

void dungeon_hero_hash(const dungeon_game *game, sw_hash *hash)
{
    const dungeon_hero *hero = &game->hero;
    SW_HASH(hash, hero->yaw, hero->walking, SW_XYZ(hero->goal), hero->target.id, hero->hovered.id,
            hero->dragging, hero->heedless, hero->swing, hero->cast, hero->dash, hero->backswing,
            hero->struck, SW_XYZ(hero->dash_direction), hero->stride, hero->idle_ticks);
    sw_nav_follower_hash(&hero->way, hash);
    sw_hash_bytes(hash, hero->statuses.ticks, sizeof hero->statuses.ticks);
}
