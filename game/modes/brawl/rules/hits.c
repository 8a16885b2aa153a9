/* The one place where hits reach fighters: dodged, countered, blocked or taken. */
#include "modes/brawl/rules/game.h"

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
#define LAST_BLOW_STOP 12

/* The event is the player's who took the hit, or who dealt it. */
static void emit_at(const char *name, const brawl_fighter *self, const sw_hit *hit, float value)
{
    const sw_battle *battle = self->body.battle;
    uint32_t attacker = sw_party_bit(battle, sw_target_entity(hit->attacker));
    sw_sim_emit(battle->sim,
                &(sw_event){name, hit->point, sw_fighter_towards(&self->body, hit->source),
                            roundf(value), self->body.entity.id, .players = attacker});
}

/* The push is left to `reel`: one who does not flinch does not budge. */
static sw_wound wound(const brawl_fighter *self, sw_hit hit, float damage)
{
    hit.target = sw_target_of_entity(self->body.entity);
    hit.damage = damage;
    hit.push = glms_vec3_zero();
    return sw_battle_hit(self->body.battle, &hit);
}

static void reel(brawl_game *game, brawl_fighter *self, const sw_hit *hit, brawl_action action)
{
    sw_fighter *body = &self->body;
    /* Heads snap from side to side under a chain, and do so before the hit-stop. */
    self->flinched_right =
        action == ACTION_FLINCH && body->act.id == ACTION_FLINCH && !self->flinched_right;
    brawl_item_drop(game, self);
    brawl_begin(self, action);
    body->act.clip = self->flinched_right ? "flinch_right" : body->act.clip;
    body->legs = (sw_playback){body->act.clip, .fade = body->act.fade};
    body->yaw = sw_vec3_yaw(sw_fighter_towards(body, hit->source));
    body->knock = sw_vec3_flat(hit->push);
    self->strain = 0;
}

/* A counter answers a blow with a riposte. */
static void counter(brawl_game *game, brawl_fighter *self, const sw_hit *hit)
{
    const brawl_move *riposte = game->hero->counter;
    brawl_fighter *attacker = brawl_fighter_of(game, sw_target_entity(hit->attacker));
    emit_at("counter", self, hit, 0);
    sw_sim_hit_stop(game->battle.sim, riposte->stop);
    sw_fighter_health(&self->body)->shield = riposte->seconds;
    if (attacker && brawl_upright(attacker)) {
        reel(game, attacker, &(sw_hit){.source = self->body.motor.position}, ACTION_FLINCH);
        brawl_strike(self, riposte, attacker->body.entity);
    }
}

static void hurt_hero(brawl_game *game, brawl_fighter *self, const sw_hit *hit, sw_entity thrower)
{
    float share = game->difficulty->damage * (thrower.id ? THROWN_AT_PLAYER : 1) *
                  sw_party_scaling(&game->battle).damage;
    sw_wound result = wound(self, *hit, hit->damage * share);
    if (result.taken == 0) {
        return;
    }
    bool last = sw_party_standing(&game->battle) == 0;
    sw_sim_emit(game->battle.sim,
                &(sw_event){last ? "player.died" : "player.hurt", hit->point,
                            sw_fighter_towards(&self->body, hit->source), roundf(result.taken),
                            self->body.entity.id, .players = last ? SW_ALL_PLAYERS : 0});
    sw_sim_hit_stop(game->battle.sim, hit->tag);
    game->bout.damage += result.taken;
    game->bout.combo = 0;
    game->bout.lapse = 0;
    sw_director_note(game->director, -game->tuning->campaign->blow_taken);
    if (thrower.id) {
        sw_director_pass(game->director, thrower, TOKEN_GRAB);
    }
    bool floored = (hit->traits & BLOW_FLOORS) && !thrower.id;
    reel(game, self, hit, result.killed ? ACTION_DIE : (floored ? ACTION_FALL : ACTION_FLINCH));
    self->body.act.seconds = floored ? PLAYER_FALL : PLAYER_FLINCH;
    float down = floored ? 2 * PLAYER_FALL : PLAYER_FLINCH;
    sw_fighter_health(&self->body)->shield = down + game->hero->grace_seconds;
}

static void knock_out(brawl_game *game, brawl_fighter *self, const sw_hit *hit)
{
    sw_fighter *body = &self->body;
    reel(game, self, hit, ACTION_DIE);
    body->knock = glms_vec3_scale(sw_vec3_forward(body->yaw, 0),
                                  -fmaxf(glms_vec3_norm(body->knock), DEATH_SPEED));
    game->points += (int64_t)self->kind->points * (1 + brawl_score_tier(game));
    emit_at("kill", self, hit, (float)self->kind->points);
    if (--game->bout.left == 0) {
        sw_sim_hit_stop(game->battle.sim, LAST_BLOW_STOP);
        game->floor.wait = LAST_BLOW_SECONDS;
        emit_at("last.blow", self, &(sw_hit){.point = hit->point, .source = hit->source}, 0);
    }
    const sw_fighter *hero = &brawl_nearest_hero(game, body->motor.position)->body;
    sw_pickup_drop(&game->battle, &game->tuning->cast->pickups, body->motor.position,
                   2 * (1 - sw_health_share(sw_fighter_health(hero))));
}

/* The staff go down with their boss, so that its fall is the end of the fight. */
static void topple(brawl_game *game, const brawl_fighter *boss, const sw_hit *hit)
{
    emit_at("boss.killed", boss, &(sw_hit){.point = hit->point, .source = hit->source}, 0);
    sw_battle_emit(&game->battle, "boss.defeated", hit->point, 0);
    SW_EACH (brawl_fighter, other, game->enemies) {
        sw_hit shock = {.point = brawl_chest(other), .source = boss->body.motor.position};
        if (!other->kind->boss && wound(other, shock, INFINITY).killed) {
            knock_out(game, other, &shock);
        }
    }
}

/* The first blow of a finisher to land makes the chain a combo. */
static void note_finisher(brawl_game *game, brawl_fighter *hero)
{
    if (hero && hero->move && hero->move->title && !hero->finished) {
        hero->finished = true;
        brawl_score_trick(game, hero->move);
        sw_sim_emit(game->battle.sim,
                    &(sw_event){"combo", hero->body.motor.position,
                                .value = (float)game->bout.combo, .text = hero->move->title,
                                .players = 1u << hero->body.desc.player});
    }
}

static void hit_enemy(brawl_game *game, brawl_fighter *self, const sw_hit *hit, bool thrown)
{
    sw_fighter *body = &self->body;
    const brawl_kind *kind = self->kind;
    sw_vec3 from = sw_fighter_towards(body, hit->source);
    bool guarded = body->act.id == ACTION_BLOCK &&
                   glms_vec3_dot(sw_vec3_forward(body->yaw, 0), from) > BLOCK_COSINE;
    bool floors = hit->traits & BLOW_FLOORS;
    sw_sim_hit_stop(game->battle.sim, hit->tag);
    if (guarded && !thrown && !(hit->traits & BLOW_UNBLOCKABLE)) {
        emit_at("block", self, hit, 0);
        body->knock = glms_vec3_scale(sw_vec3_flat(hit->push), BLOCK_SLIDE);
        return;
    }
    float share = game->tuning->campaign->tiers.items[brawl_score_tier(game)].damage;
    sw_wound result = wound(self, *hit, hit->damage * share);
    brawl_score_landed(game, result.taken, hit->point);
    emit_at(result.damage >= HEAVY_DAMAGE ? "hit.heavy" : "hit", self, hit, result.damage);
    emit_at(guarded ? "guard.broken" : NULL, self, hit, 0);
    if (thrown) {
        brawl_score_trick(game, NULL);
    } else {
        note_finisher(game, brawl_fighter_of(game, sw_target_entity(hit->attacker)));
    }
    self->strain += result.damage;
    bool strained = self->strain > kind->poise * (self->move ? STRIKING_POISE : 1);
    if (result.killed) {
        knock_out(game, self, hit);
        if (kind->boss) {
            topple(game, self, hit);
        }
    } else if (!kind->boss && (guarded || floors || strained)) {
        reel(game, self, hit, floors ? ACTION_FALL : ACTION_FLINCH);
    } else if (guarded || (floors && strained && !self->move)) {
        /* A boss stays on its feet, and only a heavy blow on top of much strain stops it. */
        reel(game, self, hit, ACTION_FLINCH);
        body->act.seconds = BOSS_FLINCH;
        body->knock = glms_vec3_scale(body->knock, BLOCK_SLIDE);
    }
}

void brawl_hit(brawl_game *game, const sw_hit *hit)
{
    brawl_fighter *self = brawl_fighter_of(game, sw_target_entity(hit->target));
    sw_entity attacker = sw_target_entity(hit->attacker);
    const brawl_item *thrown = sw_store_get(game->items, attacker);
    if (!self || !brawl_upright(self) ||
        (thrown &&
         (!sw_world_alive(game->battle.world, attacker) || self->body.act.id == ACTION_DODGE))) {
        return;
    }
    bool parrying =
        !self->kind && brawl_just_began(self, ACTION_BLOCK, game->hero->counter_seconds);
    if (thrown && !parrying) {
        brawl_item_break(game, thrown);
    }
    if (thrown && parrying) {
        /* A catch ends the counter, so a shield stands in for the rest of that. */
        brawl_item_take(game, self, thrown);
        brawl_begin(self, ACTION_FREE);
        sw_fighter_health(&self->body)->shield = game->hero->counter_seconds;
        sw_party_emit(&game->battle, self->body.entity, "item.caught", brawl_chest(self), 0);
    } else if (brawl_just_began(self, ACTION_DODGE,
                                self->kind ? FRESH_DODGE : BRAWL_ROLL_SECONDS)) {
        emit_at(self->kind ? NULL : "evade", self, hit, 0);
    } else if (self->kind) {
        sw_hit dealt = *hit;
        dealt.attacker = thrown ? sw_target_of_entity(thrown->thrower) : hit->attacker;
        hit_enemy(game, self, &dealt, thrown != NULL);
    } else if (parrying && !(hit->traits & BLOW_UNBLOCKABLE)) {
        counter(game, self, hit);
    } else {
        hurt_hero(game, self, hit, thrown ? thrown->thrower : (sw_entity){0});
    }
}
