/* The snapshot: all that can be seen of a run. */
#include "modes/dungeon/rules/game.h"

#define SCENE_DISTANCE 11.0f
#define BOSS_SCENE_DISTANCE 19.0f
#define SCENE_PITCH (-0.62f)
#define HUD_SHIFT 0.9f     /* metres down the screen, to centre the hero in what the HUD leaves */
#define BOSS_DISTANCE 4.0f /* metres that the camera draws back */
#define BOSS_LEAN 0.35f    /* of the way from the hero to the boss */
#define LONGEST_LEAN 3.0f
#define SHOWN_DISTANCE 24.0f
#define HERO_SCALE 1.15f
#define ELITE_SCALE 1.3f
#define HERO_OUTLINE ((sw_color){0.05f, 0.8f, 0.75f, 1})
#define HOVER_OUTLINE ((sw_color){1, 0.2f, 0.15f, 1})
#define WINDUP_GLOW ((sw_color){1, 0.12f, 0.04f, 0.5f})
#define SHIELD_GLOW ((sw_color){1, 0.8f, 0.5f, 0.5f})
#define LANTERN ((sw_color){1, 0.92f, 0.8f, 1})
#define FURNACE_LIGHT ((sw_color){1, 0.5f, 0.2f, 1})
#define BOSS_FLASH 0.2f /* it is hit all the time, and must keep its colours */
#define KETTLE_HEIGHT 1.5f
#define GATE_SINK_RATE 3.0f /* metres a second */
#define GATE_HEIGHT 2.7f
#define PEAK_CROWD 9.0f
#define DETOUR 27.0f /* metres within which a chest is pointed out */
#define SCENERY_DISTANCE 20.0f
#define SQUASH 0.4f /* of a foe's height, at the whitest of a hit's flash */

enum {
    ID_RANGE = 0x1000000,
    MOST_SCENERY = 0x10000, /* on one floor */
};

static void show_hero(const dungeon_game *game, sw_snapshot *out)
{
    const dungeon_hero *hero = &game->hero;
    const status_kinds *kinds = &game->tuning.hero->statuses;
    const sw_health *life = dungeon_hero_health(game);
    sw_playback upper = {.fade = 0.05f};
    if (hero->swing > 0) {
        upper.clip = hero->backswing ? "backswing" : "swing";
        upper.time = SWING_SECONDS - hero->swing;
    } else if (hero->cast > 0) {
        upper.clip = "cast";
        upper.time = CAST_SECONDS - hero->cast;
    }
    sw_snapshot_add_actor(out, &(sw_actor){
                                   .id = ACTOR_HEROES + (uint32_t)game->stage,
                                   .model = "models/dungeon_hero",
                                   .position = hero->position,
                                   .rotation = sw_quat_facing(hero->yaw, 0),
                                   .scale = glms_vec3_broadcast(HERO_SCALE),
                                   .base = hero->clip,
                                   .upper = upper.clip ? upper : (sw_playback){0},
                                   .tint = sw_health_tint(life),
                                   .glow = statuses_glow(&hero->statuses, kinds),
                                   .outline = HERO_OUTLINE,
                                   .flags = SW_ACTOR_SILHOUETTE,
                               });
    out->focus = (sw_focus){out->actors[out->actor_count - 1].id, hero->position, DUNGEON_VIEW_YAW,
                            DUNGEON_VIEW_PITCH, (uint32_t)game->stage};
    statuses_snapshot(&hero->statuses, kinds, out->focus.actor, ACTOR_STATUSES, out);
    float bob = sinf((float)sw_sim_ticks(game->sim) * SW_TICK * 2);
    sw_snapshot_add_actor(out,
                          &(sw_actor){
                              .id = ACTOR_KETTLE,
                              .model = "models/dungeon_kettle",
                              .effect = game->act == ACT_WON ? "dungeon_steam" : NULL,
                              .position = sw_vec3_raise(hero->kettle, KETTLE_HEIGHT + bob / 8),
                              .rotation = sw_quat_facing(DUNGEON_VIEW_YAW + SW_PI + bob / 3, 0),
                          });
    sw_snapshot_add_actor(
        out,
        &(sw_actor){.id = ACTOR_EMBERS, .effect = "dungeon_embers", .position = hero->position});
    sw_vec3 lantern = sw_vec3_along(hero->position, sw_vec3_forward(DUNGEON_VIEW_YAW, -1.1f), -6);
    sw_snapshot_add_light(
        out, &(sw_light){.position = lantern, .color = LANTERN, .strength = 0.8f, .range = 16});
}

/* Marks the ground that an attack will strike. */
static void show_warning(const dungeon_foe *foe, sw_snapshot *out)
{
    const dungeon_move *move = &foe->kind->moves.items[foe->move];
    const sw_ability *ability = move->cast;
    sw_actor mark = {.id = ACTOR_WARNINGS + foe->entity.id,
                     .position = foe->position,
                     .rotation = sw_quat_facing(foe->yaw, 0)};
    if (ability->movement == SW_MOVE_STRAIGHT && ability->fan * (float)ability->count < SW_PI) {
        mark.effect = "aim_line";
        mark.position.y += SHOT_HEIGHT;
        mark.scale = sw_v3(1, 1, move->range);
    } else if (ability->movement == SW_MOVE_AREA && move->scatter == 0 && ability->damage > 0) {
        mark.effect = ability->arc > 0 ? "dungeon_arc_warning" : "warning_ring";
        mark.scale = glms_vec3_broadcast(sw_nonzero(ability->radius));
    }
    if (mark.effect) {
        sw_snapshot_add_actor(out, &mark);
    }
}

static const dungeon_foe *marked_foe(const dungeon_game *game)
{
    const dungeon_foe *hovered = dungeon_foe_of(game, game->hero.hovered);
    return hovered ? hovered : dungeon_foe_of(game, game->hero.target);
}

static void show_foe(const dungeon_game *game, const dungeon_foe *foe, sw_snapshot *out)
{
    const sw_health *life = dungeon_foe_health(game, foe);
    const dungeon_kind *kind = foe->kind;
    float scale = foe->elite ? ELITE_SCALE : 1;
    sw_actor actor = {
        .id = foe->entity.id,
        .model = kind->model,
        .position = foe->position,
        .rotation = sw_quat_facing(foe->yaw, 0),
        .scale = glms_vec3_broadcast(kind->scale * scale),
        .base = foe->clip,
        .tint = sw_health_tint(life),
        .glow = life->shield > 0 && foe->state != FOE_BEATEN
                    ? SHIELD_GLOW
                    : statuses_glow(&foe->statuses, &game->tuning.hero->statuses),
        .flags = foe->state != FOE_BEATEN ? SW_ACTOR_PICKABLE : 0,
        .marker_value = sw_health_share(life),
        .marker_height = kind->height * scale + 0.4f,
    };
    if (foe->state == FOE_RISING) {
        actor.position.y -= actor.marker_height * foe->timer * foe->timer;
    } else if (foe->state == FOE_WINDING_UP) {
        actor.glow = WINDUP_GLOW;
        actor.glow.a *= (1 - foe->timer / kind->moves.items[foe->move].windup);
        show_warning(foe, out);
    }
    if (kind->phases.count > 0) {
        actor.tint.a *= BOSS_FLASH;
        actor.glow.a *= BOSS_FLASH;
        sw_snapshot_add_light(
            out, &(sw_light){.position = sw_vec3_raise(foe->position, kind->height + 2),
                             .color = FURNACE_LIGHT,
                             .strength = 1.2f,
                             .range = 10});
    } else if (foe->elite) {
        actor.marker = "elite";
        actor.outline = foe->elite->color;
        sw_snapshot_add_actor(out, &(sw_actor){.id = ACTOR_AURAS + foe->entity.id,
                                               .effect = "dungeon_aura",
                                               .position = foe->position,
                                               .scale = glms_vec3_broadcast(kind->radius * 2.4f)});
    } else if (dungeon_foe_hunts(foe)) {
        actor.marker = life->value < life->max ? "foe" : "hunter";
    }
    float squash = SQUASH * actor.tint.a;
    actor.scale = glms_vec3_mul(actor.scale, sw_v3(1 + squash / 2, 1 - squash, 1 + squash / 2));
    if (foe == marked_foe(game)) {
        actor.outline = HOVER_OUTLINE;
    }
    sw_snapshot_add_actor(out, &actor);
}

static bool worth_a_detour(const dungeon_game *game, const dungeon_fixture *chest)
{
    return !chest->spent && game->floor.hunters == 0 &&
           glms_vec3_distance(chest->position, game->hero.position) < DETOUR &&
           sw_nav_connected(game->floor.nav, game->hero.position, chest->position);
}

static void show_fixture(const dungeon_game *game, int index, sw_snapshot *out)
{
    static const char *const models[] = {
        [FIXTURE_GATE] = "models/dungeon_gate", [FIXTURE_CHEST] = "models/dungeon_chest",
        [FIXTURE_EXIT] = "models/dungeon_lift", [FIXTURE_VENT] = "models/dungeon_vent",
        [FIXTURE_LOOT] = "models/dungeon_loot",
    };
    const dungeon_fixture *fixture = &game->floor.fixtures[index];
    bool open = game->floor.cleared[fixture->group] && !fixture->spent;
    sw_actor actor = {.id = ACTOR_FIXTURES + (uint32_t)(game->stage * MOST_FIXTURES + index),
                      .model = models[fixture->type],
                      .position = fixture->position,
                      .rotation = sw_quat_facing(fixture->yaw, 0)};
    if (fixture->type == FIXTURE_GATE && fixture->spent) {
        actor.position.y -= fixture->clock * GATE_SINK_RATE;
        actor.model = fixture->clock * GATE_SINK_RATE < GATE_HEIGHT ? actor.model : NULL;
    } else if (fixture->type == FIXTURE_CHEST) {
        actor.base = (sw_playback){"open", fixture->spent ? fixture->clock : 0};
        actor.effect = open ? "dungeon_beacon" : NULL;
        actor.marker = worth_a_detour(game, fixture) ? "chest" : NULL;
    } else if (fixture->type == FIXTURE_EXIT) {
        actor.effect = open ? "dungeon_lift" : NULL;
        actor.marker = open ? "exit" : NULL;
        actor.marker_height = 1;
    } else if (fixture->type == FIXTURE_LOOT) {
        actor.model = fixture->spent ? NULL : actor.model;
        actor.effect = "dungeon_beacon";
        actor.marker = "loot";
        actor.rotation = sw_quat_facing(fixture->clock * 3, 0);
        actor.position.y += 0.4f;
    }
    if (actor.model) {
        sw_snapshot_add_actor(out, &actor);
    }
}

/* Marks where each lobbed attack will come down. */
static void show_landings(const dungeon_game *game, sw_snapshot *out)
{
    const sw_abilities *abilities = game->fight.abilities;
    for (const sw_ability_instance *at = NULL; (at = sw_abilities_next(abilities, at));) {
        const sw_ability *lob = at->casting.ability;
        if (lob->movement == SW_MOVE_LOBBED && at->casting.team != TEAM_PLAYER) {
            float radius = lob->successor ? lob->successor->radius : at->radius;
            uint32_t owner = sw_target_entity(at->casting.owner).id;
            sw_snapshot_add_actor(out,
                                  &(sw_actor){.id = ACTOR_LANDINGS + owner % ID_RANGE,
                                              .effect = "warning_ring",
                                              .position = at->casting.at,
                                              .scale = glms_vec3_broadcast(sw_nonzero(radius))});
        }
    }
}

/* The level's fires, smoke and bubbles. */
static void show_scenery(const dungeon_game *game, sw_snapshot *out)
{
    const sw_model *level = game->fight.level;
    SW_EACH_OF_TYPE (at, level, "effect") {
        uint32_t index = (uint32_t)(at - level->entities) + (uint32_t)game->stage * MOST_SCENERY;
        if (glms_vec3_distance(at->position, game->hero.position) < SCENERY_DISTANCE) {
            sw_snapshot_add_actor(
                out, &(sw_actor){.id = ACTOR_SCENERY + index,
                                 .effect = sw_properties_text(at->properties, "effect", NULL),
                                 .position = at->position});
        }
    }
}

static void show_offer(const dungeon_game *game, sw_snapshot *out)
{
    offer_card cards[OFFER_COUNT];
    for (int i = 0; i < game->offer.count; i++) {
        const dungeon_loot *item = &game->tuning.hero->loot.items[game->offer.picks[i]];
        cards[i] = (offer_card){item->title, item->text, item->icon};
    }
    offer_snapshot(&game->offer, cards, out);
}

static void show_skills(const dungeon_game *game, sw_snapshot *out)
{
    static const char *const names[SLOT_COUNT][4] = {
        {"slot0", "slot0_locked", "slot0_drained", "slot0_loot"},
        {"slot1", "slot1_locked", "slot1_drained", "slot1_loot"},
        {"slot2", "slot2_locked", "slot2_drained", "slot2_loot"},
        {"slot3", "slot3_locked", "slot3_drained", "slot3_loot"},
        {"slot4", "slot4_locked", "slot4_drained", "slot4_loot"},
        {"slot5", "slot5_locked", "slot5_drained", "slot5_loot"},
    };
    const sw_caster *caster = dungeon_hero_caster(game);
    int items[SLOT_COUNT] = {0};
    for (int i = 0; i < MOST_LOOT; i++) {
        const dungeon_loot *item = dungeon_growth_item(game, i);
        if (item) {
            items[item->slot]++;
        }
    }
    for (int i = 0; i < SLOT_COUNT; i++) {
        const dungeon_skill *skill = &game->tuning.hero->skills.items[i];
        const sw_ability *ability = caster->slots[i].ability;
        sw_snapshot_add_titled_gauge(out, names[i][0], ability ? sw_caster_progress(caster, i) : 0,
                                     1, skill->icon);
        sw_snapshot_add_gauge(out, names[i][1], ability ? 0 : skill->level, 0);
        sw_snapshot_add_gauge(out, names[i][2], ability && caster->energy < ability->cost, 0);
        sw_snapshot_add_gauge(out, names[i][3], items[i], 0);
    }
    sw_snapshot_add_gauge(out, "energy", caster->energy, caster->max_energy);
}

/* Draws back and leans towards the boss, and swoops in for a scene. */
static void place_camera(const dungeon_game *game, const dungeon_foe *boss, sw_focus *focus)
{
    float zoom = glm_smoothstep(0, 1, game->zoom);
    float close_up = glm_smoothstep(0, 1, game->close_up);
    sw_vec3 lean = boss ? glms_vec3_sub(boss->position, focus->position) : glms_vec3_zero();
    lean = sw_vec3_limit(sw_v3(lean.x * BOSS_LEAN, 0, lean.z * BOSS_LEAN), LONGEST_LEAN);
    focus->offset = glms_vec3_lerp(
        glms_vec3_scale(sw_vec3_forward(DUNGEON_VIEW_YAW, 0), -HUD_SHIFT), lean, zoom);
    float distance = glm_lerp(DUNGEON_VIEW_DISTANCE + BOSS_DISTANCE * zoom,
                              glm_lerp(SCENE_DISTANCE, BOSS_SCENE_DISTANCE, zoom), close_up);
    focus->zoom = distance / DUNGEON_VIEW_DISTANCE;
    focus->tilt = (SCENE_PITCH - DUNGEON_VIEW_PITCH) * close_up;
}

static void show_gauges(const dungeon_game *game, sw_snapshot *out)
{
    const sw_health *life = dungeon_hero_health(game);
    sw_snapshot_add_gauge(out, "health", life->value, life->max);
    sw_snapshot_add_gauge(out, "experience", dungeon_growth_share(game), 1);
    sw_snapshot_add_gauge(out, "hero_level", game->growth.level, 0);
    sw_snapshot_add_gauge(out, "score", (double)game->growth.score, 0);
    sw_snapshot_add_text(out, "floor", game->tuning.campaign->floors.items[game->stage - 1].title);
    sw_snapshot_add_gauge(out, "dark",
                          game->act == ACT_LEAVING ||
                              (game->act == ACT_ARRIVING && game->act_time < DARK_SECONDS),
                          1);
    const dungeon_foe *boss = dungeon_boss(game);
    place_camera(game, boss, &out->focus);
    const dungeon_foe *marked = boss ? boss : marked_foe(game);
    if (marked) {
        life = dungeon_foe_health(game, marked);
        sw_snapshot_add_titled_gauge(out, boss ? "boss" : "target", life->value, life->max,
                                     marked->kind->title);
        sw_snapshot_add_text(out, "trait", marked->elite ? marked->elite->title : NULL);
    }
    sw_snapshot_add_gauge(out, "cutscene", game->act != ACT_PLAYING || game->close_up > 0, 1);
    show_skills(game, out);
    show_offer(game, out);
    sw_dialogue_snapshot(game->story, out);
}

void dungeon_snapshot(const void *state, sw_snapshot *out)
{
    const dungeon_game *game = state;
    const dungeon_floor *floor = &game->floor;
    out->level = floor->level;
    show_hero(game, out);
    float hunters = (float)floor->hunters;
    SW_EACH (const dungeon_foe, foe, floor->foes) {
        if (glms_vec3_distance(foe->position, game->hero.position) < SHOWN_DISTANCE) {
            show_foe(game, foe, out);
            sw_nav_follower_debug(&foe->way, foe->position, out);
        }
    }
    for (int i = 0; i < floor->fixture_count; i++) {
        show_fixture(game, i, out);
    }
    show_landings(game, out);
    show_scenery(game, out);
    dungeon_guide_snapshot(game, out);
    pickups_snapshot(floor->pickups, &game->fight, out);
    sw_battle_snapshot(&game->fight, out);
    sw_nav_debug(floor->nav, out);
    sw_nav_follower_debug(&game->hero.way, game->hero.position, out);
    show_gauges(game, out);

    const dungeon_foe *boss = dungeon_boss(game);
    bool duel = boss && boss->state != FOE_BEATEN;
    out->music = duel ? "boss" : "dungeon";
    out->intensity = hunters > 0 ? fminf(0.35f + 0.65f * hunters / PEAK_CROWD, 1) : 0;
    if (duel) {
        out->intensity = (float)boss->phase / (float)(boss->kind->phases.count + 1);
    }
}
