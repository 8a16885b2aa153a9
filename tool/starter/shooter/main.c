/* Hold the yard against waves of robots. The rules are here; what they look and sound like is in
 * content/. Rules use no clock, no rand() and no globals, so that every run can be replayed. */
#include <swarf/app.h>
#include <swarf/horde.h>
#include <swarf/party.h>

/* Teams. */
enum {
    PLAYER = 1 << 0,
    ROBOTS = 1 << 1
};

/* The Command's buttons. */
enum {
    FIRE = 1 << 0,
    THROW = 1 << 1,
    JUMP = 1 << 2
};

/* The slots of the hero's abilities. */
enum {
    BLASTER,
    GRENADE
};

enum {
    ROBOTS_A_WAVE = 12,
    SPAWN_TICKS = 10,
    WAVE_HEALING = 30,
    POINTS = 100
};

/* The crosshair looks through this point above and beside the hero. */
#define SIGHT_HEIGHT 1.7f
#define SIGHT_SHOULDER 0.8f

typedef struct yard {
    sw_battle battle;
    sw_fighter heroes[SW_MAX_PLAYERS];
    int players;
    sw_horde *robots;
    int wave;
    int waiting; /* robots of this wave that have yet to appear */
    int score;
} yard;
/* This gives saves, co-op and the inspector. Leave a member out and it will not compile. */
SW_DESCRIBE(yard, battle, SW_COUNTED(heroes, players), SW_FIXED(players), robots,
            SW_WITHIN(wave, 0, 1e6), waiting, SW_WITHIN(score, 0, 2e9));

static void *create(sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    const sw_setup *setup = sw_sim_setup(sim);
    yard *game = SW_NEW(arena, yard);
    sw_battle_desc battle = {.sim = sim,
                             .level = setup->level ? setup->level : "levels/yard",
                             .book = "abilities/game.json"};
    sw_fighter_desc hero = {.model = "models/player",
                            .held = "models/blaster",
                            .team = PLAYER,
                            .clip_events = true,
                            .abilities = {[BLASTER] = "blaster", [GRENADE] = "grenade"}};
    sw_horde_desc robots = {
        .model = "models/melee", .attack = "claw", .team = ROBOTS, .patience = 8};
    bool ok = sw_battle_open(&game->battle, arena, &battle, error);
    hero.tuning = ok ? sw_sim_json(sim, "hero.json", &sw_fighter_schema, NULL, error) : NULL;
    ok = hero.tuning != NULL;
    for (; ok && hero.player < sw_sim_player_count(sim); hero.player++) {
        ok = sw_fighter_spawn(&game->heroes[hero.player], &game->battle, &hero, error);
        sw_party_join(&game->heroes[game->players++]);
    }
    game->wave = sw_int_max(setup->start, 1) - 1;
    game->robots = ok ? sw_horde_create(arena, &game->battle, &robots, error) : NULL;
    return game->robots ? game : NULL;
}

static void send_robots(yard *game)
{
    if (game->waiting == 0 && sw_horde_count(game->robots) == 0) {
        game->wave++;
        for (int i = 0; i < game->players; i++) {
            sw_health_heal(sw_fighter_health(&game->heroes[i]), WAVE_HEALING);
        }
        game->waiting = game->wave * ROBOTS_A_WAVE * game->players;
        sw_battle_emit(&game->battle, "wave", glms_vec3_zero(), (float)game->wave);
    }
    if (game->waiting > 0 && sw_sim_ticks(game->battle.sim) % SPAWN_TICKS == 0) {
        sw_horde_spawn(game->robots, sw_battle_random_place(&game->battle, "enemy_spawn"));
        game->waiting--;
    }
}

/* All that one player's command does. Online, the engine also runs this ahead of time. */
static void steer(void *state, int player, const sw_command *command)
{
    sw_fighter *hero = &((yard *)state)->heroes[player];
    sw_fighter_tick(hero, command, sw_sim_player_pressed(hero->battle->sim, player, JUMP));
    if (command->buttons & FIRE) {
        sw_fighter_use(hero, BLASTER, SIGHT_HEIGHT, SIGHT_SHOULDER);
    }
    if (command->buttons & THROW) {
        sw_fighter_use(hero, GRENADE, SIGHT_HEIGHT, SIGHT_SHOULDER);
    }
}

static void tick(void *state, const sw_command *commands)
{
    yard *game = state;
    for (int i = 0; i < game->players; i++) {
        steer(game, i, &commands[i]);
    }
    send_robots(game);
    sw_horde_hunt(game->robots, PLAYER);
    sw_battle_tick(&game->battle);
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        game->score += sw_horde_hit(game->robots, &hit) ? POINTS : 0;
        for (int i = 0; i < game->players; i++) {
            sw_fighter_hit(&game->heroes[i], &hit);
        }
    }
    sw_world_flush(game->battle.world);
}

/* All that one player can see. content/ui/hud.json shows the gauges. */
static void snapshot(const void *state, sw_snapshot *out)
{
    const yard *game = state;
    const sw_fighter *hero = &game->heroes[out->player];
    for (int i = 0; i < game->players; i++) {
        sw_fighter_snapshot(&game->heroes[i], out);
    }
    sw_battle_snapshot(&game->battle, out);
    sw_horde_snapshot(game->robots, out);
    sw_combatant_gauges(&game->battle, hero->entity, out);
    sw_snapshot_add_gauge(out, "grenade", sw_caster_progress(sw_fighter_caster(hero), GRENADE), 1);
    sw_snapshot_add_gauge(out, "wave", game->wave, 0);
    sw_snapshot_add_gauge(out, "score", game->score, 0);
    out->music = "arena";
    out->intensity = fminf((float)sw_horde_count(game->robots) / ROBOTS_A_WAVE, 1);
}

static sw_status status(const void *state)
{
    const yard *game = state;
    sw_outcome outcome = sw_party_standing(&game->battle) > 0 ? SW_RUNNING : SW_LOST;
    return (sw_status){outcome, game->score, game->heroes[0].motor.position, game->wave};
}

/* Plays through commands, as a person does: circles the yard, and fires at the nearest robot. */
static sw_command bot(const void *state, void *memory, sw_random *random)
{
    (void)memory;
    const float range = 14;
    const float turn = 8 * SW_TICK;
    const yard *game = state;
    const sw_fighter *hero = &game->heroes[sw_sim_bot_player(game->battle.sim)];
    sw_vec3 head = sw_vec3_raise(hero->motor.position, SIGHT_HEIGHT);
    sw_vec3 target = sw_v3(0, 1, 0);
    sw_command command = {0};
    if (sw_horde_nearest(game->robots, head, range, &target)) {
        command.buttons = FIRE | (sw_random_chance(random, SW_TICK) ? THROW : 0);
    }
    sw_vec3 eye = sw_vec3_along(head, sw_vec3_right(hero->yaw), SIGHT_SHOULDER);
    sw_vec3 aim = sw_vec3_direction(eye, sw_vec3_raise(target, 0.6f));
    sw_command_set_aim(&command, sw_angle_approach(hero->yaw, sw_vec3_yaw(aim), turn),
                       sw_float_approach(hero->pitch, sw_vec3_pitch(aim), turn));
    sw_vec3 way = sw_vec3_along(sw_vec3_right(sw_vec3_yaw(head)), sw_vec3_flat(head), -1 / range);
    float rescue = sw_party_rescue(&game->battle, hero->desc.player, &target);
    way = rescue < 0 ? way : glms_vec3_scale(sw_fighter_towards(hero, target), rescue);
    sw_command_set_world_move(&command, sw_vec3_limit(way, 0.6f), hero->yaw);
    return command;
}

static const sw_mode rules = {
    .name = "@NAME@",
    .version = 1,
    .create = create,
    .tick = tick,
    .steer = steer,
    .snapshot = snapshot,
    .status = status,
    .bot = bot,
    .max_players = SW_MAX_PLAYERS,
    .description = &yard_description,
};

static const sw_action actions[] = {
    {"fire", SW_WORDS("Fire"), "mouse:left pad:right_trigger", FIRE},
    {"throw", SW_WORDS("Grenade"), "mouse:right key:g pad:left_trigger", THROW},
    {"jump", SW_WORDS("Jump"), "key:space pad:south", JUMP},
};

static const sw_play_mode mode = {
    .rules = &rules,
    .summary = SW_WORDS("Hold the yard against waves of robots"),
    .stage = {.hud = "ui/hud.json",
              .cues = {"cues/game.json", "cues/party.json"},
              .camera = {.height = SIGHT_HEIGHT, .shoulder = SIGHT_SHOULDER, .distance = 4.5f}},
    .actions = actions,
    .action_count = SW_COUNT(actions),
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    sw_game game = {.name = "@NAME@", .title = "@TITLE@", .modes = modes, .mode_count = 1};
    return sw_app_main(&game, argc, argv);
}
