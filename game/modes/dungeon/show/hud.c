/* What is the viewers' own: the camera, the gauges, the music, and the arrows that show the way. */
#include "modes/dungeon/show/show.h"

#define SCENE_DISTANCE 11.0f
#define BOSS_SCENE_DISTANCE 19.0f
#define SCENE_PITCH (-0.62f)
#define HUD_SHIFT 0.9f     /* metres down the screen, to centre the hero in what the HUD leaves */
#define BOSS_DISTANCE 4.0f /* metres that the camera draws back */
#define BOSS_LEAN 0.35f    /* of the way from the hero to the boss */
#define LONGEST_LEAN 3.0f
#define PEAK_CROWD 9.0f
#define FIRST_ARROW 2.0f /* metres along the way */
#define ARROW_GAP 1.1f
#define ARROW_HEIGHT 0.12f
#define ARRIVED 3.0f   /* no arrow lies nearer than this to the goal */
#define WAVE_RATE 6.0f /* radians a second of the glow that runs along them */
#define ARROWS 3
#define OWN(ending) SW_PLAYER_GAUGE(player, ending)
#define SLOT(n) "slot" #n, "slot" #n "_locked", "slot" #n "_drained", "slot" #n "_loot"

/* Draws back and leans towards the boss, and swoops in for a scene. */
void dungeon_show_camera(const dungeon_game *game, sw_snapshot *out)
{
    const dungeon_foe *boss = dungeon_boss(game);
    sw_focus *focus = &out->focus;
    sw_fighter_focus(&game->heroes[out->player].body, out);
    focus->position = sw_party_middle(&game->battle, out);
    focus->cut = sw_party_shares(out) ? focus->actor : focus->cut;
    float zoom = glm_smoothstep(0, 1, game->zoom);
    float close_up = glm_smoothstep(0, 1, game->close_up);
    sw_vec3 lean = boss ? glms_vec3_sub(FEET(boss), focus->position) : glms_vec3_zero();
    lean = sw_vec3_limit(sw_v3(lean.x * BOSS_LEAN, 0, lean.z * BOSS_LEAN), LONGEST_LEAN);
    focus->offset = glms_vec3_lerp(
        glms_vec3_scale(sw_vec3_forward(DUNGEON_VIEW_YAW, 0), -HUD_SHIFT), lean, zoom);
    float distance = glm_lerp(DUNGEON_VIEW_DISTANCE + BOSS_DISTANCE * zoom,
                              glm_lerp(SCENE_DISTANCE, BOSS_SCENE_DISTANCE, zoom), close_up);
    focus->yaw = DUNGEON_VIEW_YAW;
    focus->pitch = DUNGEON_VIEW_PITCH;
    focus->zoom = distance / DUNGEON_VIEW_DISTANCE;
    focus->tilt = (SCENE_PITCH - DUNGEON_VIEW_PITCH) * close_up;
    sw_party_fit(&game->battle,
                 (sw_party_lens){DUNGEON_VIEW_YAW, DUNGEON_VIEW_PITCH, DUNGEON_VIEW_DISTANCE,
                                 DUNGEON_VIEW_FOV},
                 out);
    focus->offset.y = DUNGEON_VIEW_HEIGHT * (1 - focus->zoom); /* which the zoom would scale */
}

static void show_arrows(const dungeon_game *game, sw_vec3 goal, sw_snapshot *out)
{
    sw_nav_path path =
        sw_nav_find_path(game->battle.nav,
                         &(sw_nav_query){FEET(&game->heroes[out->player]), goal, .reach = ARRIVED});
    float seconds = (float)sw_sim_ticks(game->sim) * SW_TICK;
    for (uint32_t i = 0; path.status == SW_NAV_FOUND && i < ARROWS; i++) {
        float distance = FIRST_ARROW + ARROW_GAP * (float)i;
        float presence = glm_clamp_zo(path.length - distance - ARRIVED);
        float glow = 0.6f + 0.3f * sinf(seconds * WAVE_RATE - (float)i);
        sw_vec3 ahead = glms_vec3_sub(sw_nav_path_point(&path, distance + ARROW_GAP),
                                      sw_nav_path_point(&path, distance - ARROW_GAP));
        sw_vec3 at = sw_vec3_raise(sw_nav_path_point(&path, distance), ARROW_HEIGHT);
        sw_actor arrow = {sw_actor_id(0, "arrow", i),
                          "models/dungeon_arrow",
                          .position = at,
                          .rotation = sw_quat_facing(sw_vec3_yaw(ahead), 0),
                          .transparency = 1 - presence * glow,
                          .flags = SW_ACTOR_NO_SHADOW};
        sw_snapshot_add_actor(out, &arrow);
    }
}

/* Leads to loot, or to the room that holds the next gate or the exit shut, or else to the exit. */
static void show_way(const dungeon_game *game, sw_snapshot *out)
{
    bool has_exit = sw_model_next_entity(game->battle.level, "exit", NULL);
    int room = 0;
    SW_EACH (const dungeon_fixture, fixture, game->fixtures) {
        bool bars = !has_exit || fixture->type == FIXTURE_GATE || fixture->type == FIXTURE_EXIT;
        if (bars && !game->cleared[fixture->group] && (!room || fixture->group < room)) {
            room = fixture->group;
        }
    }
    const dungeon_fixture *prize = dungeon_fixture_prize(game, !room);
    const dungeon_foe *foe =
        dungeon_foe_next(game, FEET(&game->heroes[out->player]), room, (sw_entity){0});
    bool calm = game->hunters == 0 && game->act == ACT_PLAYING && !sw_dialogue_holds(game->story);
    if (calm && (prize || foe)) {
        show_arrows(game, prize ? prize->position : foe->home, out);
    }
    sw_snapshot_add_gauge(out, "enemies", room ? dungeon_foes_count(game, room) : 0, 0);
    sw_snapshot_add_gauge(out, "exit", !room && has_exit && game->act == ACT_PLAYING, 0);
}

static void show_skills(const dungeon_game *game, const sw_fighter *body, sw_snapshot *out)
{
    static const char *const names[SLOT_COUNT][4] = {{SLOT(0)}, {SLOT(1)}, {SLOT(2)},
                                                     {SLOT(3)}, {SLOT(4)}, {SLOT(5)}};
    const sw_caster *caster = sw_fighter_caster(body);
    const sw_items *items = sw_items_of(&game->battle, body->entity);
    for (int i = 0; i < SLOT_COUNT; i++) {
        const dungeon_skill *skill = &game->tuning.hero->skills.items[i];
        const sw_ability *ability = caster->slots[i].ability;
        int fitted = 0;
        for (int k = 0; k < items->count; k++) {
            fitted += items->owned[k].item->skill & caster->slots[i].traits ? 1 : 0;
        }
        sw_snapshot_add_titled_gauge(out, names[i][0], ability ? sw_caster_progress(caster, i) : 0,
                                     1, skill->icon);
        sw_snapshot_add_gauge(out, names[i][1], ability ? 0 : skill->level, 0);
        sw_snapshot_add_gauge(out, names[i][2], ability && caster->energy < ability->cost, 0);
        sw_snapshot_add_gauge(out, names[i][3], fitted, 0);
    }
}

/* On a shared screen, each hero has a small panel of its own, and chooses loot above that. */
static void show_panel(const dungeon_game *game, const dungeon_hero *hero, sw_snapshot *out)
{
    int player = hero->body.desc.player;
    const char *const slots[SLOT_COUNT] = {NULL,          OWN("_slot1"), OWN("_slot2"),
                                           OWN("_slot3"), OWN("_slot4"), OWN("_slot5")};
    const char *const titles[SW_OFFER_COUNT] = {OWN("_card1"), OWN("_card2"), OWN("_card3")};
    const char *const icons[SW_OFFER_COUNT] = {OWN("_icon1"), OWN("_icon2"), OWN("_icon3")};
    const sw_caster *caster = sw_fighter_caster(&hero->body);
    const sw_offer *offer = &hero->offer;
    sw_snapshot_add_gauge(out, OWN("_energy"), floorf(caster->energy), caster->max_energy);
    for (int i = SLOT_WRENCH + 1; i < SLOT_COUNT; i++) {
        const sw_ability *ability = caster->slots[i].ability;
        float ready =
            ability && caster->energy >= ability->cost ? sw_caster_progress(caster, i) : 0;
        sw_snapshot_add_titled_gauge(out, slots[i], ready, 1,
                                     game->tuning.hero->skills.items[i].icon);
    }
    for (int i = 0; offer->open && sw_party_sees(out, player) && i < offer->count; i++) {
        sw_snapshot_add_text(out, titles[i], offer->picks[i]->title);
        sw_snapshot_add_text(out, icons[i], offer->picks[i]->icon);
        if (i == hero->pick) {
            sw_snapshot_add_titled_gauge(out, OWN("_pick"), i + 1, offer->count,
                                         offer->picks[i]->text);
        }
    }
}

void dungeon_show_hud(const dungeon_game *game, const dungeon_foe *marked, sw_snapshot *out)
{
    const dungeon_hero *hero = &game->heroes[out->player];
    const dungeon_hero_tuning *tuning = game->tuning.hero;
    const dungeon_foe *boss = dungeon_boss(game);
    show_way(game, out);
    show_skills(game, &hero->body, out);
    sw_combatant_gauges(&game->battle, hero->body.entity, out);
    if (sw_party_shares(out)) {
        EACH_HERO (const dungeon_hero, each, game) {
            show_panel(game, each, out);
        }
    } else {
        sw_offer_snapshot(&hero->offer, &game->battle, hero->body.entity, out);
    }
    sw_dialogue_snapshot(game->story, out);

    bool grown = game->level > tuning->levels.count;
    int begun = game->level > 1 && !grown ? tuning->levels.items[game->level - 2] : 0;
    bool dark =
        game->act == ACT_LEAVING || (game->act == ACT_ARRIVING && game->act_time < DARK_SECONDS);
    sw_snapshot_add_gauge(out, "experience", grown ? 1 : game->experience - begun,
                          grown ? 1 : tuning->levels.items[game->level - 1] - begun);
    sw_snapshot_add_gauge(out, "hero_level", game->level, 0);
    sw_snapshot_add_gauge(out, "score", (double)game->score, 0);
    sw_snapshot_add_text(out, "floor", game->floor->title);
    sw_snapshot_add_gauge(out, "dark", dark, 1);
    sw_snapshot_add_gauge(out, "cutscene", game->act != ACT_PLAYING || game->close_up > 0, 1);
    marked = boss ? boss : marked;
    if (marked) {
        const sw_health *health = sw_fighter_health(&marked->body);
        sw_snapshot_add_titled_gauge(out, boss ? "boss" : "target", health->value, health->max,
                                     marked->kind->title);
        sw_snapshot_add_text(out, "trait", marked->elite ? marked->elite->title : NULL);
    }

    bool duel = boss && sw_fighter_alive(&boss->body);
    float crowd = game->hunters ? fminf(0.35f + 0.65f * (float)game->hunters / PEAK_CROWD, 1) : 0;
    out->music = duel ? "boss" : "dungeon";
    out->intensity = duel ? (float)boss->phase / (float)(boss->kind->phases.count + 1) : crowd;
}
