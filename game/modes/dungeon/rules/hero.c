/* A hero: orders from the pointer, steering by stick, the wrench and the skills. */
#include "modes/dungeon/rules/game.h"

#define SWING_SECONDS 0.36f
#define SWING_CONTACT 0.14f /* seconds into the swing */
#define SWING_PACE 0.55f    /* of walking speed, while swinging */
#define SWING_COSINE 0.5f   /* of the angle from its middle within which it is sure to hit */
#define CAST_SECONDS 0.15f  /* for which the hero faces a skill's aim */
#define ARMS_FADE 0.05f
#define REACH_SHARE 0.8f /* of the wrench's radius: how near the hero walks before a swing */
#define STICK_DEAD_ZONE 0.1f
#define AUTO_AIM_RANGE 11.0f
#define AUTO_AIM_BEHIND 3.0f /* metres farther that a foe seems for being behind the hero */
#define DROP_REACH 2.2f

/* Returns the foe within `reach` that is nearest, and most nearly `ahead`, or NULL. */
static const dungeon_foe *handiest_foe(const dungeon_game *game, const dungeon_hero *hero,
                                       sw_vec3 ahead, float reach)
{
    const dungeon_foe *best = NULL;
    float least = AUTO_AIM_RANGE;
    SW_EACH (const dungeon_foe, foe, game->foes) {
        float alignment = glms_vec3_dot(ahead, sw_fighter_towards(&hero->body, FEET(foe)));
        float cost = glms_vec3_distance(FEET(hero), FEET(foe)) - foe->body.desc.radius +
                     AUTO_AIM_BEHIND * (1 - alignment) / 2;
        if (cost < least && dungeon_foe_fights(foe) &&
            dungeon_sees(&hero->body, FEET(foe), reach + foe->body.desc.radius)) {
            least = cost;
            best = foe;
        }
    }
    return best;
}

static bool pressed(const dungeon_game *game, const dungeon_hero *hero, uint32_t buttons)
{
    return sw_sim_player_pressed(game->sim, (int)(hero - game->heroes), buttons);
}

/* Takes the orders of a click, and returns the place that the player aims at. */
static sw_vec3 read_pointer(dungeon_game *game, dungeon_hero *hero, const sw_command *command)
{
    bool pointing = command->buttons & DUNGEON_POINTING;
    sw_vec3 ahead = sw_vec3_forward(hero->body.yaw, 0);
    const dungeon_foe *hovered = pointing ? dungeon_foe_of(game, (sw_entity){command->actor})
                                          : handiest_foe(game, hero, ahead, INFINITY);
    hero->hovered = hovered ? hovered->body.entity : (sw_entity){0};
    if (!pointing) {
        return hovered ? FEET(hovered) : FEET(hero);
    }
    const sw_nav *nav = game->battle.nav;
    sw_vec3 ray = sw_vec3_forward(sw_command_yaw(command), sw_command_pitch(command));
    sw_vec3 aim =
        hovered ? FEET(hovered) : sw_nav_pick(nav, FEET(hero), sw_command_point(command), ray);
    bool clicked = pressed(game, hero, DUNGEON_CLICK);
    hero->heedless &= !clicked;
    if (!(command->buttons & DUNGEON_CLICK) || hero->heedless) {
        hero->dragging = false;
        return aim;
    }
    /* A held button keeps to what it began on, so that running past a foe starts no fight. */
    if (clicked || (!hero->dragging && !dungeon_foe_of(game, hero->target))) {
        hero->target = hero->hovered;
        hero->dragging = clicked && !hovered;
    }
    hero->walking = !hero->target.id;
    hero->goal = aim;
    if (clicked && hero->walking) {
        sw_party_emit(&game->battle, hero->body.entity, "order.move", sw_nav_nearest(nav, aim), 0);
    }
    return aim;
}

static sw_readiness use_slot(dungeon_hero *hero, int slot, sw_vec3 direction)
{
    sw_vec3 from = sw_vec3_raise(FEET(hero), SHOT_HEIGHT);
    return sw_fighter_cast(&hero->body, slot, from, glms_vec3_add(from, direction));
}

static void use_skills(dungeon_game *game, dungeon_hero *hero, uint32_t buttons, sw_vec3 aim)
{
    for (int slot = SLOT_WRENCH + 1; slot < SLOT_DASH; slot++) {
        uint32_t button = (uint32_t)DUNGEON_ATTACK << slot;
        sw_readiness result = buttons & button ? use_slot(hero, slot, aim) : SW_NO_ABILITY;
        if (result == SW_READY && hero->body.act.id < HERO_SWINGING) {
            hero->body.act = (sw_act){HERO_CASTING, CAST_SECONDS};
            hero->body.arms = (sw_playback){"cast", .fade = ARMS_FADE};
            hero->body.yaw = sw_vec3_yaw(aim);
        } else if (result == SW_NO_ENERGY && pressed(game, hero, button)) {
            sw_sim_emit(game->sim, &(sw_event){"no_energy", .actor = hero->body.entity.id});
        }
    }
}

static void start_swing(dungeon_hero *hero, sw_vec3 direction)
{
    sw_fighter *body = &hero->body;
    if (body->act.id < HERO_SWINGING && body->dash_left <= 0 &&
        sw_fighter_caster(body)->slots[SLOT_WRENCH].wait <= SWING_CONTACT) {
        hero->backswing = !hero->backswing;
        body->act = (sw_act){HERO_SWINGING, SWING_SECONDS};
        body->arms = (sw_playback){hero->backswing ? "backswing" : "swing", .fade = ARMS_FADE};
        body->yaw = sw_vec3_yaw(direction);
    }
}

static float reach_of(const dungeon_hero *hero)
{
    const sw_ability *wrench = sw_fighter_caster(&hero->body)->slots[SLOT_WRENCH].ability;
    return wrench ? wrench->radius * REACH_SHARE : 0;
}

static void cancel_orders(dungeon_hero *hero)
{
    hero->walking = false;
    hero->target = (sw_entity){0};
}

/* Carries out the player's orders, and returns the way to walk. */
static sw_vec3 follow_orders(const dungeon_game *game, dungeon_hero *hero)
{
    const dungeon_foe *target = dungeon_foe_of(game, hero->target);
    sw_vec3 way = {0};
    if (target &&
        dungeon_sees(&hero->body, FEET(target), reach_of(hero) + target->body.desc.radius)) {
        start_swing(hero, sw_fighter_towards(&hero->body, FEET(target)));
    } else if (target || hero->walking) {
        way = sw_fighter_route(&hero->body, target ? FEET(target) : hero->goal);
        hero->walking &= !hero->body.way.arrived;
    }
    return way;
}

static sw_intent obey(dungeon_game *game, dungeon_hero *hero, const sw_command *command)
{
    sw_fighter *body = &hero->body;
    sw_vec3 aim = sw_fighter_towards(body, read_pointer(game, hero, command));
    sw_vec3 way = sw_command_move(command, DUNGEON_VIEW_YAW);
    bool steering = glms_vec3_norm(way) > STICK_DEAD_ZONE;
    if (steering || (command->buttons & ~(uint32_t)DUNGEON_POINTING)) {
        game->idle_ticks = 0;
    }
    use_skills(game, hero, command->buttons, aim);
    sw_vec3 dash = command->buttons & DUNGEON_POINTING ? aim : sw_vec3_forward(body->yaw, 0);
    dash = steering ? glms_vec3_normalize(way) : dash;
    if ((command->buttons & DUNGEON_DASH) && use_slot(hero, SLOT_DASH, dash) == SW_READY) {
        cancel_orders(hero);
        body->act = (sw_act){HERO_FREE};
        body->arms = (sw_playback){0};
        return (sw_intent){.move = dash, .face = dash, .dash = true};
    }
    if (command->buttons & (DUNGEON_ATTACK | (steering ? DUNGEON_CLICK : 0))) {
        /* A swing that would miss turns to a foe in reach. */
        const dungeon_foe *foe = handiest_foe(game, hero, aim, reach_of(hero));
        sw_vec3 to_foe = foe ? sw_fighter_towards(body, FEET(foe)) : aim;
        start_swing(hero, glms_vec3_dot(aim, to_foe) > SWING_COSINE ? aim : to_foe);
    }
    if (steering) {
        cancel_orders(hero);
    } else {
        way = follow_orders(game, hero);
    }
    way = body->dash_left > 0 ? glms_vec3_normalize(body->motor.velocity) : way;
    return (sw_intent){.move = glms_vec3_scale(way, body->act.id < HERO_SWINGING ? 1 : SWING_PACE),
                       .face = body->act.id == HERO_FREE ? way : glms_vec3_zero()};
}

void dungeon_hero_tick(dungeon_game *game, dungeon_hero *hero)
{
    sw_fighter *body = &hero->body;
    if (hero->offer.open || !sw_fighter_alive(body)) {
        dungeon_hero_pose(hero, NULL, 0);
        return;
    }
    body->act = sw_fighter_done(body) ? (sw_act){HERO_FREE} : body->act;
    sw_intent intent = obey(game, hero, sw_sim_command(game->sim, (int)(hero - game->heroes)));
    sw_health *health = sw_fighter_health(body);
    if (sw_fighter_move(body, &intent) & SW_DASHED) {
        health->shield = body->desc.dash_seconds; /* and no longer: the boss is tuned to this */
    }
    if (body->act.id == HERO_SWINGING && body->act.time > SWING_CONTACT &&
        use_slot(hero, SLOT_WRENCH, sw_vec3_forward(body->yaw, 0)) == SW_READY) {
        body->act.id = HERO_FOLLOWING_THROUGH;
    }
    sw_health_heal(health, game->hunters ? 0 : health->max * game->tuning.hero->repair * SW_TICK);
    const sw_pickup_kind *drop = sw_pickup_take(&game->battle, body->entity, DROP_REACH);
    dungeon_party_heal(hero, drop ? drop->amount / 100 : 0);
}

void dungeon_hero_pose(dungeon_hero *hero, const char *clip, float time)
{
    cancel_orders(hero);
    hero->heedless = true;
    hero->hovered = (sw_entity){0};
    hero->body.act = (sw_act){HERO_FREE, .clip = clip, .from = time};
    sw_fighter_move(&hero->body, &(sw_intent){0});
}
