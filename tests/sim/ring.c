#include "sim/ring.h"

SW_SCHEMA(file_schema, ring_file,
          SW_FIELD(ring_file, statuses, SW_OBJECT, SW_TABLE, .schema = &sw_status_kind_schema),
          SW_FIELD(ring_file, criticals, SW_OBJECT, SW_TABLE, .schema = &sw_critical_schema),
          SW_FIELD(ring_file, pickups, SW_OBJECT, SW_TABLE, .schema = &sw_pickup_kind_schema),
          SW_FIELD(ring_file, items, SW_OBJECT, SW_TABLE, .schema = &sw_item_schema),
          SW_FIELD(ring_file, tuning, SW_OBJECT, SW_MERGED, .schema = &sw_fighter_schema));

SW_DESCRIBE(ring_enemy, body, chasing);
SW_DESCRIBE(ring, battle, SW_FIXED(file), hero, SW_FIXED(intent), enemies, kills);

static void *create(sw_sim *sim, sw_error *error)
{
    static const char *const traits[] = {"fire", "gun", NULL};
    static const sw_stat stats[] = {{"gun_rate", SW_STAT_RATE, GUN}, {"greed", SW_STAT_GAME}, {0}};
    ring *game = SW_NEW(sw_sim_arena(sim), ring);
    sw_battle_desc desc = {sim,
                           "levels/yard",
                           "abilities/game.json",
                           .traits = traits,
                           .stats = stats,
                           .navigate = true,
                           .nav = {.drop = 3, .jump = 2.5f}};
    assert_ok(sw_battle_open(&game->battle, sw_sim_arena(sim), &desc, error), error);
    game->file = sw_sim_json(sim, "ring.json", &file_schema, NULL, error);
    if (!game->file) {
        return NULL;
    }
    game->battle.rules = (sw_combat_rules){game->file->statuses, game->file->criticals};
    game->enemies = SW_STORE(game->battle.world, ring_enemy);
    sw_fighter_desc hero = {"models/player", .team = HEROES, .abilities = {"blaster", "grenade"},
                            .events = {"hurt", "low", "died", true}, .tuning = &game->file->tuning};
    assert_ok(sw_fighter_spawn(&game->hero, &game->battle, &hero, error), error);
    sw_fighter_caster(&game->hero)->slots[0].traits = GUN;
    return game;
}

static void tick(void *state, const sw_command *commands)
{
    (void)commands;
    ring *game = state;
    sw_fighter_move(&game->hero, &game->intent);
    SW_EACH (ring_enemy, enemy, game->enemies) {
        sw_vec3 way = enemy->chasing ? sw_fighter_route(&enemy->body, game->hero.motor.position)
                                     : glms_vec3_zero();
        sw_fighter_move(&enemy->body, &(sw_intent){way, way});
    }
    sw_battle_tick(&game->battle);
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        game->kills += sw_battle_hit(&game->battle, &hit).killed;
    }
    sw_world_flush(game->battle.world);
}

ring *ring_start(const char *json, sw_error *error)
{
    static const sw_mode mode = {"ring", 1, create, tick, .description = &ring_description};
    sw_error own = {0};
    test_write("ring.json", json);
    sw_content *content =
        sw_content_create(test_arena(), &(sw_content_desc){"examples", test_scratch("")}, NULL);
    sw_sim *sim = sw_sim_create(test_arena(), &(sw_sim_desc){&mode, content}, error ? error : &own);
    assert_ok(sim || error, &own);
    return sim ? sw_sim_state(sim) : NULL;
}

ring_enemy *ring_add(ring *game, sw_vec3 at, sw_fighter_desc desc)
{
    desc.model = "models/melee";
    desc.team = ENEMIES;
    desc.on_navmesh = true;
    desc.events.hurt = "hit";
    return sw_fighter_add(game->enemies, &game->battle, &desc, at, 0);
}

void ring_play(ring *game, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sw_sim_tick(game->battle.sim, &(sw_command){0});
    }
}

sw_wound ring_hit(ring *game, const sw_fighter *from, const sw_fighter *to, sw_hit hit)
{
    hit.target = sw_target_of_entity(to->entity);
    hit.attacker = sw_target_of_entity(from->entity);
    hit.team = from->desc.team;
    hit.source = sw_fighter_point(from, 0.5f);
    hit.point = sw_fighter_point(to, 0.5f);
    return sw_battle_hit(&game->battle, &hit);
}
