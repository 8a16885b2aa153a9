/* The heroes, the foes, their warnings, and the floor's fixtures. */
#include "modes/dungeon/show/show.h"

#include "rules/looks.h"

#define SHOWN_DISTANCE 24.0f
#define DETOUR 27.0f /* metres within which a chest is pointed out */
#define ELITE_SCALE 1.3f
#define HERO_OUTLINE ((sw_color){0.05f, 0.8f, 0.75f, 1})
#define HOVER_OUTLINE ((sw_color){1, 0.2f, 0.15f, 1})
#define WINDUP_GLOW ((sw_color){1, 0.12f, 0.04f, 0.5f})
#define SHIELD_GLOW ((sw_color){1, 0.8f, 0.5f, 0.5f})
#define LANTERN ((sw_color){1, 0.92f, 0.8f, 1})
#define LANTERN_RANGE 16.0f
#define FURNACE_LIGHT ((sw_color){1, 0.5f, 0.2f, 1})
#define MOLTEN ((sw_color){1, 0.42f, 0.1f, 1})
#define BOSS_FLASH 0.2f /* it is hit all the time, and must keep its colours */
#define SQUASH 0.4f     /* of a foe's height, at the whitest of a hit's flash */
#define KETTLE_HEIGHT 1.5f
#define KETTLE_DISTANCE 1.5f
#define KETTLE_TACT 2.4f
#define KETTLE_LAG 2.5f /* shares of the way a second */
#define CLOSE_UP_RATE 1.6f
#define ZOOM_RATE 0.8f
#define BACKSWING_SECONDS 0.06f
#define TRAIL_LEAD 0.16f /* seconds before a foe's blow lands */

void dungeon_show_ease(dungeon_game *game, bool playing)
{
    game->zoom = sw_float_approach(game->zoom, dungeon_boss(game) ? 1 : 0, ZOOM_RATE * SW_TICK);
    game->close_up = sw_float_approach(game->close_up, sw_dialogue_holds(game->story) ? 1 : 0,
                                       CLOSE_UP_RATE * SW_TICK);
    /* It leaves the places beside the first hero to their friends. */
    float distance = KETTLE_DISTANCE * (sw_sim_player_count(game->sim) > 1 ? KETTLE_TACT : 1);
    sw_vec3 beside = glms_vec3_scale(sw_vec3_right(DUNGEON_VIEW_YAW), -distance);
    beside = sw_nav_move(game->battle.nav, FEET(game->heroes), beside);
    bool arrives = game->act <= ACT_ARRIVING;
    game->kettle = glms_vec3_lerp(game->kettle, beside, arrives ? 1 : KETTLE_LAG * SW_TICK);
    if (!playing) {
        SW_EACH (sw_health, each, game->battle.healths) {
            each->flash = 0;
        }
        SW_EACH (dungeon_foe, foe, game->foes) {
            foe->body.legs.time += dungeon_foe_windup(foe) ? 0 : SW_TICK;
        }
    }
}

static void add_effect(sw_snapshot *out, uint32_t id, const char *effect, sw_vec3 at, float size)
{
    sw_snapshot_add_actor(out, &(sw_actor){id, .effect = effect, .position = at,
                                           .scale = glms_vec3_broadcast(sw_nonzero(size))});
}

static void show_party(const dungeon_game *game, sw_snapshot *out)
{
    EACH_HERO (const dungeon_hero, hero, game) {
        sw_actor actor = sw_fighter_actor(&hero->body);
        actor.outline = sw_sim_player_count(game->sim) == 1 ? HERO_OUTLINE : actor.outline;
        actor.flags = SW_ACTOR_SILHOUETTE;
        bool swinging = hero->body.act.id >= HERO_SWINGING &&
                        hero->body.act.time > BACKSWING_SECONDS && !sw_fighter_done(&hero->body);
        actor.effect = swinging ? "dungeon_wrench_trail" : actor.effect;
        sw_fighter_show(&hero->body, &actor, out);
    }
    float bob = sinf((float)sw_sim_ticks(game->sim) * SW_TICK * 2);
    sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(game->heroes->body.entity.id, "kettle", 0),
                                           "models/dungeon_kettle",
                                           game->act == ACT_WON ? "dungeon_steam" : NULL,
                                           sw_vec3_raise(game->kettle, KETTLE_HEIGHT + bob / 8),
                                           sw_quat_facing(DUNGEON_VIEW_YAW + SW_PI + bob / 3, 0)});
    add_effect(out, sw_actor_id(0, "embers", 0), "dungeon_embers", out->focus.position, 1);
    sw_vec3 lamp = sw_vec3_along(out->focus.position, sw_vec3_forward(DUNGEON_VIEW_YAW, -1.1f), -6);
    float range = LANTERN_RANGE * (sw_party_shares(out) ? out->focus.zoom : 1);
    sw_snapshot_add_light(out,
                          &(sw_light){lamp, .color = LANTERN, .strength = 0.8f, .range = range});
}

/* Marks the ground that an attack will strike. */
static void show_warning(const dungeon_foe *foe, const dungeon_move *move, sw_snapshot *out)
{
    const sw_ability *ability = move->ability;
    sw_actor mark = {sw_actor_id(foe->body.entity.id, "warning", 0), .position = FEET(foe),
                     .rotation = sw_quat_facing(foe->body.yaw, 0)};
    if (ability->movement == SW_MOVE_STRAIGHT && ability->fan * (float)ability->count < SW_PI) {
        mark.effect = "aim_line";
        mark.position.y += SHOT_HEIGHT;
        mark.scale = sw_v3(1, 1, move->range);
    } else if (ability->movement == SW_MOVE_AREA && move->scatter == 0 && ability->damage > 0) {
        mark.effect = ability->arc > 0 ? "dungeon_arc_warning" : "warning_ring";
        mark.scale = glms_vec3_broadcast(sw_nonzero(ability->radius));
    }
    sw_snapshot_add_actor(out, &mark);
}

static bool is_swinging(const dungeon_foe *foe, const dungeon_move *move)
{
    return move->ability->movement == SW_MOVE_AREA && move->scatter == 0 &&
           foe->body.act.time > move->windup - TRAIL_LEAD &&
           sw_model_find_joint(foe->body.model, "hand.R") >= 0;
}

static void show_foe(const dungeon_foe *foe, bool marked, sw_snapshot *out)
{
    const sw_fighter *body = &foe->body;
    const sw_health *health = sw_fighter_health(body);
    const sw_combatant *combatant = sw_fighter_combatant(body);
    const dungeon_move *move = dungeon_foe_windup(foe);
    float size = foe->elite ? ELITE_SCALE : 1;
    sw_actor actor = sw_fighter_actor(body);
    actor.tint = sw_health_tint(health);
    actor.glow = combatant->status_count > 0 ? combatant->statuses[0].kind->glow : actor.glow;
    actor.glow = health->shield > 0 && !combatant->dead ? SHIELD_GLOW : actor.glow;
    actor.flags = combatant->dead ? 0 : SW_ACTOR_PICKABLE;
    actor.marker_value = sw_health_share(health);
    actor.marker_height = body->desc.height * size + 0.4f;
    if (move) {
        actor.glow = WINDUP_GLOW;
        actor.glow.a *= body->act.time / move->windup;
        actor.effect = is_swinging(foe, move) ? "dungeon_foe_trail" : actor.effect;
        show_warning(foe, move, out);
    }
    if (foe->kind->phases.count > 0) {
        actor.tint.a *= BOSS_FLASH;
        actor.glow.a *= BOSS_FLASH;
        sw_snapshot_add_light(out, &(sw_light){sw_vec3_raise(FEET(foe), body->desc.height + 2),
                                               .color = FURNACE_LIGHT, 1.2f, .range = 10});
    } else if (foe->elite) {
        actor.marker = "elite";
        actor.outline = foe->elite->color;
        add_effect(out, sw_actor_id(actor.id, "aura", 0), "dungeon_aura", FEET(foe),
                   body->desc.radius * 2.4f);
    } else if (dungeon_foe_hunts(foe)) {
        actor.marker = health->value < health->max ? "foe" : "hunter";
    }
    float squash = SQUASH * actor.tint.a;
    actor.scale =
        glms_vec3_scale(sw_v3(1 + squash / 2, 1 - squash, 1 + squash / 2), body->desc.scale * size);
    actor.outline = marked ? HOVER_OUTLINE : actor.outline;
    sw_snapshot_add_actor(out, &actor);
    if (body->act.id == FOE_RISING) {
        float height = body->desc.height / body->desc.scale;
        arrival_show(actor.id, (arrival){body->act.time / body->act.seconds, height, MOLTEN}, out);
    }
    sw_nav_follower_debug(&body->way, FEET(foe), out);
}

static void show_fixture(const dungeon_game *game, const dungeon_fixture *fixture, sw_snapshot *out)
{
    sw_vec3 feet = FEET(&game->heroes[out->player]);
    bool open = game->cleared[fixture->group] && !fixture->spent;
    sw_actor actor = {sw_store_owner(game->fixtures, fixture).id, .position = fixture->position,
                      .rotation = sw_quat_facing(fixture->yaw, 0)};
    if (fixture->type == FIXTURE_VENT) {
        actor.model = "models/dungeon_vent";
    } else if (fixture->type == FIXTURE_CHEST) {
        bool tempts = !fixture->spent && game->hunters == 0 &&
                      glms_vec3_distance(fixture->position, feet) < DETOUR &&
                      sw_nav_connected(game->battle.nav, feet, fixture->position);
        actor.model = "models/dungeon_chest";
        actor.base = (sw_playback){"open", fixture->spent ? fixture->clock : 0};
        actor.effect = open ? "dungeon_beacon" : NULL;
        actor.marker = tempts ? "chest" : NULL;
    } else if (fixture->type == FIXTURE_EXIT) {
        actor.model = "models/dungeon_lift";
        actor.effect = open ? "dungeon_lift" : NULL;
        actor.marker = open ? "exit" : NULL;
        actor.marker_height = 1;
    } else if (fixture->type == FIXTURE_LOOT && open) {
        actor = (sw_actor){actor.id,
                           "models/dungeon_loot",
                           "dungeon_beacon",
                           sw_vec3_raise(actor.position, 0.4f),
                           sw_quat_facing(fixture->clock * 3, 0),
                           .marker = "loot"};
    }
    if (actor.model) {
        sw_snapshot_add_actor(out, &actor);
    }
}

/* Marks where each lobbed attack will come down. */
static void show_landings(const sw_abilities *abilities, sw_snapshot *out)
{
    for (const sw_ability_instance *at = NULL; (at = sw_abilities_next(abilities, at));) {
        const sw_ability *lob = at->casting.ability;
        if (lob->movement == SW_MOVE_LOBBED && at->casting.team != TEAM_PLAYER) {
            add_effect(out, sw_actor_id(at->casting.owner.id, "landing", 0), "warning_ring",
                       at->casting.at, lob->successor ? lob->successor->radius : at->radius);
        }
    }
}

static const dungeon_foe *marked_by(const dungeon_game *game, const dungeon_hero *hero)
{
    const dungeon_foe *hovered = dungeon_foe_of(game, hero->hovered);
    return hovered ? hovered : dungeon_foe_of(game, hero->target);
}

static bool is_marked(const dungeon_game *game, const dungeon_foe *foe, const sw_snapshot *out)
{
    bool marked = false;
    EACH_HERO (const dungeon_hero, hero, game) {
        marked |= sw_party_sees(out, hero->body.desc.player) && marked_by(game, hero) == foe;
    }
    return marked;
}

void dungeon_snapshot(const void *state, sw_snapshot *out)
{
    const dungeon_game *game = state;
    const dungeon_hero *hero = &game->heroes[out->player];
    dungeon_show_camera(game, out);
    float range = SHOWN_DISTANCE * (sw_party_shares(out) ? fmaxf(out->focus.zoom, 1) : 1);
    show_party(game, out);
    SW_EACH (const dungeon_foe, foe, game->foes) {
        if (glms_vec3_distance(FEET(foe), out->focus.position) < range) {
            show_foe(foe, is_marked(game, foe, out), out);
        }
    }
    SW_EACH (const dungeon_fixture, fixture, game->fixtures) {
        show_fixture(game, fixture, out);
    }
    show_landings(game->battle.abilities, out);
    sw_battle_snapshot(&game->battle, out);
    wounds_show(sw_health_share(sw_fighter_health(&hero->body)), out);
    dungeon_show_hud(game, sw_party_shares(out) ? NULL : marked_by(game, hero), out);
}
