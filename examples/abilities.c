/* Abilities: each way of moving in content/abilities/examples.json, cast at whoever is nearest.
 * The code is the same for all of them. */
#include <swarf/app.h>
#include <swarf/fighter.h>
#include <swarf/horde.h>

enum {
    PLAYER = 1 << 0,
    ROBOTS = 1 << 1
};
enum {
    CROWD = 30
};

#define RANGE 9.0f

typedef struct range {
    sw_battle battle;
    sw_fighter hero;
    sw_horde *robots;
} range;

static void *create(sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    range *self = SW_NEW(arena, range);
    sw_battle_desc battle = {sim, "levels/yard", "abilities/examples.json"};
    sw_fighter_desc hero = {"models/player", "models/blaster", PLAYER,
                            .abilities = {"straight", "lobbed", "homing", "boomerang", "orbit"}};
    if (!sw_battle_open(&self->battle, arena, &battle, error) ||
        !sw_fighter_spawn(&self->hero, &self->battle, &hero, error)) {
        return NULL;
    }
    self->hero.motor.position = glms_vec3_zero();
    self->robots = sw_horde_create(arena, &self->battle,
                                   &(sw_horde_desc){"models/melee", .team = ROBOTS}, error);
    return self->robots ? self : NULL;
}

static void tick(void *state, const sw_command *command)
{
    range *self = state;
    sw_battle *battle = &self->battle;
    sw_vec3 hand = sw_vec3_raise(self->hero.motor.position, 1);
    sw_command aimed = *command;
    sw_vec3 target;
    if (sw_horde_nearest(self->robots, hand, RANGE, &target)) {
        sw_command_set_aim(&aimed, sw_vec3_yaw(glms_vec3_sub(target, hand)), 0);
        sw_command_set_world_move(&aimed, sw_command_move(command, sw_command_yaw(command)),
                                  sw_command_yaw(&aimed));
        /* A slot that is empty or cooling down does nothing. */
        for (int slot = 0; slot < SW_CASTER_SLOTS; slot++) {
            sw_abilities_use(battle->abilities, self->hero.entity, slot, hand, target);
        }
    }
    sw_fighter_tick(&self->hero, &aimed, false);
    if (sw_horde_count(self->robots) < CROWD) {
        sw_horde_spawn(self->robots, sw_random_ring(battle->random, RANGE, 2 * RANGE));
    }
    sw_horde_tick(self->robots, self->hero.motor.position);
    sw_battle_tick(battle);
    for (sw_hit hit; sw_targets_next_hit(battle->targets, &hit);) {
        sw_horde_hit(self->robots, &hit);
    }
    sw_world_flush(battle->world);
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const range *self = state;
    sw_battle_snapshot(&self->battle, out);
    sw_fighter_snapshot(&self->hero, out);
    sw_horde_snapshot(self->robots, out);
    sw_snapshot_add_text(out, "caption",
                         "{@move_forward}{@move_left}{@move_back}{@move_right} Move");
}

static const sw_mode rules = {
    .name = "abilities", .create = create, .tick = tick, .snapshot = snapshot};

static const sw_play_mode mode = {
    .rules = &rules,
    .stage = {.hud = "ui/caption.json",
              .cues = {"cues/game.json"},
              .camera = {SW_RIG_FOLLOW, .distance = 11, .yaw = SW_PI, .pitch = -0.7f}},
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    return sw_app_main(&(sw_game){.name = "examples", .modes = modes, .mode_count = 1}, argc, argv);
}
