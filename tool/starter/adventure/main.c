/* Find the key, open the gate and light the beacon before night falls. The numbers are in
 * content/tuning.json. Rules use no clock, no rand() and no globals, so that a run can be replayed.
 */
#include <swarf/app.h>
#include <swarf/checkpoint.h>
#include <swarf/item.h>
#include <swarf/mover.h>
#include <swarf/names.h>
#include <swarf/pickup.h>

enum team {
    HEROES = 1 << 0,
    GUARDS = 1 << 1
};

/* The first two also name what a fighter is doing. */
enum button {
    ATTACK = 1 << 0,
    ROLL = 1 << 1,
    JUMP = 1 << 2,
    REPAIR = 1 << 3
};

#define REACH 2.4f    /* metres, of a hero's sword and hands */
#define PITCH (-0.3f) /* at which the camera starts */

typedef struct tuning {
    const char *level;
    float seconds, sight, fall_damage;
    sw_fighter_desc hero;
    sw_fighter_kinds guards;
    SW_LIST_OF(sw_item) items;
    sw_pickup_kinds pickups;
} tuning;
SW_SCHEMA(tuning_schema, tuning,
          SW_FIELD(tuning, level, SW_TEXT, .refers = SW_REFERS_LEVEL, .required = true),
          SW_FIELD(tuning, seconds, SW_FLOAT, .min = 1, .max = 3600, .required = true),
          SW_FIELD(tuning, sight, SW_FLOAT, .max = 100, .required = true),
          SW_FIELD(tuning, fall_damage, SW_FLOAT, .max = 1000, .required = true),
          SW_FIELD(tuning, hero, SW_OBJECT, .schema = &sw_fighter_schema),
          SW_FIELD(tuning, guards, SW_OBJECT, SW_TABLE, .schema = &sw_fighter_kind_schema),
          SW_FIELD(tuning, items, SW_OBJECT, SW_TABLE, .schema = &sw_item_schema),
          SW_FIELD(tuning, pickups, SW_OBJECT, SW_TABLE, .schema = &sw_pickup_kind_schema));

typedef struct quest {
    sw_battle battle;
    const tuning *tuning;
    sw_fighter heroes[SW_MAX_PLAYERS];
    sw_checkpoint checkpoints[SW_MAX_PLAYERS];
    int players;
    sw_store *guards;
    const char *goal; /* the type of the level's object to make for */
    float seconds;    /* until night falls */
    int score;
    bool won;
} quest;
/* This gives saves, co-op and the inspector. Leave a member out and it will not compile. */
SW_DESCRIBE(quest, battle, SW_FIXED(tuning), SW_COUNTED(heroes, players), SW_ARRAY_OF(checkpoints),
            SW_FIXED(players), guards, goal, seconds, SW_WITHIN(score, 0, 2e9), won);

static void *create(sw_sim *sim, sw_error *error)
{
    quest *game = SW_NEW(sw_sim_arena(sim), quest);
    sw_battle *battle = &game->battle;
    const char *level = sw_sim_setup(sim)->level;
    sw_battle_desc desc = {sim, .book = "abilities/game.json", .navigate = true,
                           .nav = {.drop = 4, .jump = 1.4f, .gap = 2.8f}, .ragdolls.capacity = 8};
    if (!sw_battle_open(battle, sw_sim_arena(sim), &desc, error) ||
        !(game->tuning = sw_sim_json(sim, "tuning.json", &tuning_schema, NULL, error)) ||
        !sw_battle_enter(battle, level ? level : game->tuning->level, error)) {
        return NULL;
    }
    if (!sw_model_next_entity(battle->level, "beacon", NULL)) {
        sw_error_set(error, "%s: has no object of the type \"beacon\"", battle->level->label);
        return NULL;
    }
    sw_fighter_desc hero = {.team = HEROES,
                            .abilities = {"sword"},
                            .turn_rate = 18,
                            .clip_events = true,
                            .events = {"hurt", .died = "died"},
                            .tuning = &game->tuning->hero};
    for (; hero.player < sw_sim_player_count(sim); hero.player++) {
        if (!sw_fighter_spawn(&game->heroes[hero.player], battle, &hero, error)) {
            return NULL;
        }
        sw_party_join(&game->heroes[game->players++]);
    }
    sw_fighter_desc guard = {
        .team = GUARDS, .on_navmesh = true, .clip_events = true, .events = {"hit", .died = "kill"}};
    game->guards = SW_STORE(battle->world, sw_fighter);
    sw_fighter_add_all(game->guards, battle, &guard, &game->tuning->guards);
    sw_pickup_place_all(battle, &game->tuning->pickups);
    SW_EACH_OF_TYPE (door, battle->level, "door") {
        sw_mover_open(sw_mover_find(battle, door->name), false);
    }
    game->goal = sw_model_next_entity(battle->level, "key", NULL) ? "key" : "beacon";
    game->seconds = game->tuning->seconds;
    return game;
}

/* Moves a hero or a guard, and lands its blow at the moment that its clip calls "strike". */
static void move(sw_fighter *self, sw_vec3 way, bool jump)
{
    way = self->act.id && self->motor.grounded ? glms_vec3_zero() : way;
    sw_fighter_move(self, &(sw_intent){.move = way, .face = way, .jump = jump});
    if (self->act.id == ATTACK && sw_fighter_passes_event(self, "strike")) {
        sw_vec3 chest = sw_fighter_point(self, 0.5f);
        sw_fighter_cast(self, 0, chest, glms_vec3_add(chest, sw_vec3_forward(self->yaw, 0)));
    }
    self->act = sw_fighter_done(self) ? (sw_act){0} : self->act;
}

/* All that one player's command does. Online, the engine also runs this ahead of time. */
static void steer(void *state, int player, const sw_command *command)
{
    sw_fighter *hero = &((quest *)state)->heroes[player];
    sw_vec3 way = sw_command_move(command, sw_command_yaw(command));
    uint32_t buttons = sw_fighter_alive(hero) ? command->buttons : 0;
    if (buttons & ROLL && hero->act.id != ROLL && hero->motor.grounded) {
        sw_fighter_turn(hero, way, INFINITY);
        sw_fighter_perform(hero, ROLL, "roll");
        sw_fighter_health(hero)->shield = hero->act.seconds * 0.7f;
    } else if (buttons & ATTACK && !hero->act.id) {
        sw_fighter_turn(hero, way, INFINITY);
        sw_fighter_perform(hero, ATTACK, "attack");
    }
    move(hero, way, sw_sim_player_pressed(hero->battle->sim, player, JUMP));
}

static void explore(quest *game, sw_fighter *hero)
{
    sw_battle *battle = &game->battle;
    sw_vec3 feet = hero->motor.position;
    sw_health *health = sw_fighter_health(hero);
    const sw_pickup_kind *taken = sw_pickup_take(battle, hero->entity, REACH);
    game->score += taken ? (int)taken->amount : 0;
    game->goal = taken && sw_names_equal(taken->name, "key") ? "door" : game->goal;
    if (sw_sim_player_pressed(battle->sim, hero->desc.player, REPAIR) && health->value > 0 &&
        health->value < health->max && sw_items_spend(battle, hero->entity, "repair")) {
        sw_party_emit(battle, hero->entity, "heal", feet, sw_health_heal(health, health->max / 2));
    }
    const sw_model_entity *door = sw_battle_near(battle, "door", feet, REACH);
    if (door && sw_items_spend(battle, hero->entity, "key")) {
        sw_mover_open(sw_mover_find(battle, door->name), true);
        sw_battle_emit(battle, "unlock", door->position, 0);
        game->goal = "beacon";
    }
    if (!game->won && game->seconds > 0 && sw_battle_near(battle, "beacon", feet, REACH)) {
        sw_battle_emit(battle, "beacon", feet, 0);
        game->score += (int)game->seconds * 10;
        game->won = true;
    }
}

/* The navmesh takes a guard up stairs, and its links over gaps and ledges. */
static void chase(quest *game, sw_fighter *guard)
{
    int quarry = sw_party_quarry(&game->battle, guard->motor.position, guard->entity.id);
    sw_vec3 there = game->heroes[quarry].motor.position;
    float distance = glms_vec3_distance(guard->motor.position, there);
    const sw_caster_slot *blow = &sw_fighter_caster(guard)->slots[0];
    bool close = blow->ability && distance < blow->ability->radius && guard->motor.grounded;
    if (close && !guard->act.id && blow->wait <= 0) {
        sw_fighter_turn(guard, sw_fighter_towards(guard, there), INFINITY);
        sw_fighter_perform(guard, ATTACK, "attack");
    }
    bool runs = !close && !guard->act.id && distance < game->tuning->sight;
    move(guard, runs ? sw_fighter_route(guard, there) : glms_vec3_zero(), false);
}

static void tick(void *state, const sw_command *commands)
{
    quest *game = state;
    for (int i = 0; i < game->players; i++) {
        steer(game, i, &commands[i]);
        explore(game, &game->heroes[i]);
        sw_checkpoint_tick(&game->checkpoints[i], &game->heroes[i], game->tuning->fall_damage);
    }
    SW_EACH (sw_fighter, guard, game->guards) {
        chase(game, guard);
    }
    sw_battle_tick(&game->battle);
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        sw_fighter *guard = sw_store_get(game->guards, sw_target_entity(hit.target));
        if (sw_battle_hit(&game->battle, &hit).killed && guard) {
            sw_pickup_drop(&game->battle, &game->tuning->pickups, guard->motor.position, 1);
            sw_fighter_collapse(guard, hit.push, (sw_color){0});
            sw_sim_hit_stop(game->battle.sim, 4);
        }
    }
    game->seconds -= game->won ? 0 : SW_TICK;
    sw_world_flush(game->battle.world);
}

/* All that one player can see. content/ui/hud.json shows the gauges and the markers. */
static void snapshot(const void *state, sw_snapshot *out)
{
    const quest *game = state;
    for (int i = 0; i < game->players; i++) {
        sw_fighter_snapshot(&game->heroes[i], out);
    }
    /* The camera goes by the player's aim, not by the way that the hero faces. */
    const sw_command *aim = sw_sim_command(game->battle.sim, out->player);
    out->focus.yaw = out->tick > 0 ? sw_command_yaw(aim) : out->focus.yaw;
    out->focus.pitch = out->tick > 0 ? sw_command_pitch(aim) : PITCH;
    SW_EACH (const sw_fighter, guard, game->guards) {
        sw_actor actor = sw_fighter_actor(guard);
        sw_fighter_show(guard, &actor, out);
    }
    SW_EACH_OF_TYPE (at, game->battle.level, game->goal) {
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, at->name, 0), .marker = "goal",
                                               .position = at->position, .marker_height = 3});
    }
    sw_battle_snapshot(&game->battle, out);
    sw_combatant_gauges(&game->battle, game->heroes[out->player].entity, out);
    sw_items_gauges(&game->battle, game->heroes[out->player].entity, out);
    sw_snapshot_add_text(out, "goal", game->goal);
    sw_snapshot_add_gauge(out, "time", fmaxf(game->seconds, 0), game->tuning->seconds);
    sw_snapshot_add_gauge(out, "score", game->score, 0);
    out->music = "rush_forest";
}

static sw_status status(const void *state)
{
    const quest *game = state;
    sw_outcome outcome = game->won ? SW_WON : game->seconds > 0 ? SW_RUNNING : SW_LOST;
    return (sw_status){outcome, game->score, game->heroes[0].motor.position};
}

/* Plays through commands, as a person does: fights what is near, or helps a friend up, or goes on.
 */
static sw_command bot(const void *state, void *memory, sw_random *random)
{
    const quest *game = state;
    const sw_fighter *hero = &game->heroes[sw_sim_bot_player(game->battle.sim)];
    sw_vec3 feet = hero->motor.position;
    const sw_model_entity *goal = sw_battle_near(&game->battle, game->goal, feet, INFINITY);
    sw_vec3 there = goal ? goal->position : feet;
    sw_party_rescue(&game->battle, hero->desc.player, &there);
    sw_command command = {.buttons = sw_health_share(sw_fighter_health(hero)) < 0.5f ? REPAIR : 0};
    const sw_fighter *foe =
        sw_store_get(game->guards, sw_battle_nearest(&game->battle, feet, GUARDS));
    if (foe && hero->motor.grounded && glms_vec3_distance(feet, foe->motor.position) < REACH) {
        there = foe->motor.position;
        command.buttons |= foe->act.id && sw_random_chance(random, 2 * SW_TICK) ? ROLL : ATTACK;
    }
    sw_intent intent = sw_fighter_pilot(hero, memory, there);
    command.buttons |= intent.jump ? JUMP : 0;
    float yaw = sw_command_yaw(sw_sim_command(game->battle.sim, hero->desc.player));
    sw_command_set_aim(&command, sw_angle_mix(yaw, hero->yaw, 2 * SW_TICK), PITCH);
    sw_command_set_world_move(&command, intent.move, sw_command_yaw(&command));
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
    .bot_description = &sw_nav_follower_description,
    .max_players = SW_MAX_PLAYERS,
    .description = &quest_description,
};

static const sw_action actions[] = {
    {"attack", SW_WORDS("Attack"), "mouse:left pad:west", ATTACK},
    {"roll", SW_WORDS("Roll"), "mouse:right key:left_shift pad:east", ROLL},
    {"jump", SW_WORDS("Jump"), "key:space pad:south", JUMP},
    {"repair", SW_WORDS("Repair"), "key:q pad:north", REPAIR},
};

static const sw_play_mode mode = {
    .rules = &rules,
    .summary = SW_WORDS("Light the beacon before night falls"),
    .stage = {.hud = "ui/hud.json",
              .cues = {"cues/game.json", "cues/party.json"},
              .camera = {.height = 1.7f, .distance = 6}},
    .actions = actions,
    .action_count = SW_COUNT(actions),
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    sw_game game = {.name = "@NAME@", .title = "@TITLE@", .modes = modes, .mode_count = 1};
    return sw_app_main(&game, argc, argv);
}
