/* The one place where hits reach fighters: dodged, countered, blocked or taken. */
#include "modes/brawl/rules/game.h"

#include <swarf/names.h>

#define BLOCK_COSINE 0.2f /* a guard covers blows from within this of straight ahead */
#define BLOCK_SLIDE 0.5f
#define FRESH_DODGE 0.28f     /* seconds of an enemy's dodge in which it cannot be hit */
#define THROWN_AT_PLAYER 0.5f /* of an item's damage */
#define PLAYER_FLINCH 0.28f
#define PLAYER_FALL 0.75f
#define BOSS_FLINCH 0.8f
#define STRIKING_POISE 2.0f /* a heavy enemy is harder to stop in mid-blow */
#define HEAVY_DAMAGE 14.0f
#define DEATH_SPEED 7.0f       /* the least with which a knocked-out robot flies */
#define LAST_BLOW_SECONDS 0.6f /* in which it plays out, before the room is ranked */

enum {
    LAST_BLOW_STOP = 12
};

static void emit_at(brawl_game *game, const char *name, const brawl_fighter *self,
                    const sw_hit *hit, float value)
{
    sw_sim_emit(game->fight.sim, &(sw_event){.name = name,
                                             .position = hit->point,
                                             .direction = brawl_fighter_towards(self, hit->source),
                                             .value = roundf(value),
                                             .actor = self->entity.id});
}

static void reel(brawl_game *game, brawl_fighter *self, const sw_hit *hit, brawl_action action)
{
    bool again = sw_names_equal(self->clip.clip, "flinch_left");
    brawl_item_drop(game, self);
    brawl_fighter_begin(self, action);
    if (action == ACTION_FLINCH && again) {
        /* Heads snap from side to side under a chain. */
        self->clip.clip = "flinch_right";
    }
    self->yaw = sw_vec3_yaw(brawl_fighter_towards(self, hit->source));
    self->slide = sw_vec3_flat(hit->push);
    self->strain = 0;
}

/* A counter answers a blow with a riposte. */
static void counter(brawl_game *game, brawl_fighter *self, const sw_hit *hit)
{
    const brawl_move *riposte = brawl_tuning_move(&game->tuning, self->kind->counter);
    brawl_fighter *attacker = brawl_fighter_of(game, sw_target_entity(hit->attacker));
    emit_at(game, "counter", self, hit, 0);
    sw_sim_hit_stop(game->fight.sim, riposte->stop);
    brawl_fighter_health(game, self)->shield = riposte->seconds;
    game->player.finished = false;
    if (attacker && brawl_fighter_upright(attacker)) {
        reel(game, attacker, &(sw_hit){.source = self->position}, ACTION_FLINCH);
        brawl_strike_begin(game, self, riposte, attacker->entity);
    }
}

static void hit_player(brawl_game *game, brawl_fighter *self, const sw_hit *hit)
{
    sw_health *life = brawl_fighter_health(game, self);
    if (self->action == ACTION_DODGE && self->time < BRAWL_ROLL_SECONDS) {
        emit_at(game, "evade", self, hit, 0);
        return;
    }
    if (brawl_player_parrying(game) && !(hit->tag & BLOW_UNBLOCKABLE)) {
        counter(game, self, hit);
        return;
    }
    bool thrown = hit->tag & BLOW_THROWN;
    float damage = sw_health_hurt(life, hit->damage * game->difficulty->damage *
                                            (thrown ? THROWN_AT_PLAYER : 1));
    if (damage == 0) {
        return;
    }
    emit_at(game, life->value > 0 ? "player.hurt" : "player.died", self, hit, damage);
    sw_sim_hit_stop(game->fight.sim, hit->tag >> BLOW_STOP_SHIFT);
    brawl_score_hurt(game, damage);
    if (thrown) {
        sw_director_pass(game->director, sw_target_entity(hit->attacker), TOKEN_GRAB);
    }
    if (life->value <= 0) {
        reel(game, self, hit, ACTION_DIE);
        return;
    }
    bool floored = (hit->tag & BLOW_FLOORS) && !thrown;
    reel(game, self, hit, floored ? ACTION_FALL : ACTION_FLINCH);
    self->seconds = floored ? PLAYER_FALL : PLAYER_FLINCH;
    life->shield = self->seconds * (floored ? 2.0f : 1.0f) + self->kind->grace_seconds;
}

static void knock_out(brawl_game *game, brawl_fighter *self, const sw_hit *hit)
{
    reel(game, self, hit, ACTION_DIE);
    self->slide = glms_vec3_scale(sw_vec3_forward(self->yaw, 0),
                                  -fmaxf(glms_vec3_norm(self->slide), DEATH_SPEED));
    game->score.points += (int64_t)self->kind->points * (1 + brawl_score_tier(game));
    emit_at(game, "kill", self, hit, (float)self->kind->points);
    if (brawl_rooms_enemies_left(game) == 0) {
        sw_sim_hit_stop(game->fight.sim, LAST_BLOW_STOP);
        game->floor.wait = LAST_BLOW_SECONDS;
        emit_at(game, "last.blow", self, hit, 0);
    }
    pickups_drop(game->pickups, &game->fight, &game->tuning.cast->pickups, self->position,
                 2 * (1 - sw_health_share(brawl_fighter_health(game, brawl_hero(game)))));
}

/* The staff go down with their boss, so that its fall is the end of the fight. */
static void topple(brawl_game *game, const brawl_fighter *boss, const sw_hit *hit)
{
    emit_at(game, "boss.killed", boss, hit, 0);
    SW_EACH (brawl_fighter, other, game->fighters) {
        if (other->team == boss->team && !other->kind->boss && other->action != ACTION_DIE) {
            knock_out(game, other,
                      &(sw_hit){.point = brawl_fighter_body(other).b, .source = boss->position});
        }
    }
}

static bool blocks(const brawl_fighter *self, const sw_hit *hit)
{
    return self->action == ACTION_BLOCK &&
           glms_vec3_dot(sw_vec3_forward(self->yaw, 0), brawl_fighter_towards(self, hit->source)) >
               BLOCK_COSINE;
}

/* The first blow of a finisher to land makes the chain a combo. */
static void note_trick(brawl_game *game, const sw_hit *hit)
{
    const brawl_fighter *hero = brawl_hero(game);
    brawl_player *player = &game->player;
    if (hit->tag & BLOW_THROWN) {
        brawl_score_trick(game, NULL);
    } else if (hero->move && hero->move->title && !player->finished &&
               sw_target_entity(hit->attacker).id == hero->entity.id) {
        player->finished = true;
        brawl_score_trick(game, hero->move);
        sw_sim_emit(game->fight.sim, &(sw_event){.name = "combo",
                                                 .position = hero->position,
                                                 .value = (float)game->score.hits,
                                                 .text = hero->move->title});
    }
}

static void hit_enemy(brawl_game *game, brawl_fighter *self, const sw_hit *hit)
{
    if (self->action == ACTION_DODGE && self->time < FRESH_DODGE) {
        return;
    }
    sw_sim_hit_stop(game->fight.sim, hit->tag >> BLOW_STOP_SHIFT);
    bool guarded = blocks(self, hit);
    if (guarded && !(hit->tag & (BLOW_UNBLOCKABLE | BLOW_THROWN))) {
        emit_at(game, "block", self, hit, 0);
        self->slide = glms_vec3_scale(sw_vec3_flat(hit->push), BLOCK_SLIDE);
        return;
    }
    sw_health *life = brawl_fighter_health(game, self);
    float damage = hit->damage * game->tuning.campaign->tiers.items[brawl_score_tier(game)].damage;
    brawl_score_landed(game, sw_health_hurt(life, damage));
    emit_at(game, damage >= HEAVY_DAMAGE ? "hit.heavy" : "hit", self, hit, damage);
    if (guarded) {
        emit_at(game, "guard.broken", self, hit, 0);
    }
    note_trick(game, hit);
    self->strain += damage;
    bool floors = hit->tag & BLOW_FLOORS;
    if (life->value <= 0) {
        knock_out(game, self, hit);
        if (self->kind->boss) {
            topple(game, self, hit);
        }
    } else if (self->kind->boss) {
        /* A boss stays on its feet, and only a heavy blow on top of much strain stops it. */
        if (guarded || (floors && self->strain > self->kind->poise && !self->move)) {
            reel(game, self, hit, ACTION_FLINCH);
            self->seconds = BOSS_FLINCH;
            self->slide = glms_vec3_scale(self->slide, BLOCK_SLIDE);
        }
    } else if (floors || guarded ||
               self->strain > self->kind->poise * (self->move ? STRIKING_POISE : 1)) {
        reel(game, self, hit, floors ? ACTION_FALL : ACTION_FLINCH);
    }
}

void brawl_hits_resolve(brawl_game *game)
{
    sw_hit hit;
    while (sw_targets_next_hit(game->fight.targets, &hit)) {
        brawl_fighter *self = brawl_fighter_of(game, sw_target_entity(hit.target));
        if (!self || !brawl_fighter_upright(self)) {
            continue;
        }
        if (self->team == TEAM_PLAYER) {
            hit_player(game, self, &hit);
        } else {
            hit_enemy(game, self, &hit);
        }
    }
}
