#include "modes/arena/rules/players.h"

#include "modes/arena/rules/arena.h"

enum {
    HEAVY_STOP_TICKS = 3
};

#define START_PITCH (-0.1f) /* puts the crosshair on robots that are some way off */
#define HEAVY_DAMAGE 7.0f
#define THROWING_LIFT 3.0f /* m/s: a push with more leaves a robot reeling */
#define REEL_SECONDS 0.45f
#define REEL_CONTROL 0.25f /* the share of its acceleration that it has meanwhile */
#define FLINCH_FADE 0.05f
#define GADGET_RANGE 22.0f
#define RETURN_HEALTH 0.5f /* the share with which the fallen come back */
#define START_SPACING 2.5f

static const sw_fighter_desc robot = {
    .model = "models/player",
    .team = TEAM_PLAYER,
    .gravity = 24,
    .height = 1.6f,
    .mass = 1,
    .clip_events = true,
    .grace_damage = HEAVY_DAMAGE,
    .events = {"player.hurt", "player.low", "player.died", .statuses = true},
};

bool players_create(arena_players *self, const arena_field *field, sw_error *error)
{
    const arena_tuning *tuning = field->tuning;
    *self = (arena_players){field, .count = sw_sim_player_count(field->battle->sim)};
    sw_fighter_desc desc = robot;
    desc.held = tuning->loadout->weapons.items[0].model;
    desc.tuning = &tuning->player->body;
    for (desc.player = 0; desc.player < self->count; desc.player++) {
        arena_player *player = &self->all[desc.player];
        if (!sw_fighter_spawn(&player->body, field->battle, &desc, error)) {
            return false;
        }
        sw_vec3 aside = sw_party_place(field->battle, desc.player, field->start, START_SPACING);
        sw_fighter_place(&player->body,
                         self->count > 1 ? sw_swarm_nearest_free(field->ground, aside)
                                         : field->start,
                         field->start_yaw);
        sw_party_join(&player->body);
        player->body.pitch = START_PITCH;
        player->weapons = weapons_create(tuning->loadout, &player->body);
        player->footing = field->start;
        sw_caster *caster = sw_fighter_caster(&player->body);
        caster->energy = caster->max_energy = tuning->player->energy;
        caster->recharge = tuning->player->recharge;
    }
    return true;
}

bool player_is_active(const arena_player *self)
{
    return sw_fighter_alive(&self->body) && !self->offer.open;
}

sw_vec3 player_center(const arena_player *self)
{
    return sw_fighter_point(&self->body, 0.5f);
}

const arena_player *players_nearest(const arena_players *self, sw_vec3 from)
{
    const arena_player *nearest = self->all;
    for (const arena_player *each = self->all + 1; each < self->all + self->count; each++) {
        bool nearer = glms_vec3_distance2(from, each->body.motor.position) <
                      glms_vec3_distance2(from, nearest->body.motor.position);
        nearest = player_is_active(each) && (nearer || !player_is_active(nearest)) ? each : nearest;
    }
    return nearest;
}

const arena_player *players_quarry(const arena_players *self, sw_vec3 from, uint32_t key)
{
    return &self->all[sw_party_quarry(self->field->battle, from, key)];
}

arena_player *players_find(arena_players *self, sw_target target)
{
    for (int i = 0; i < self->count; i++) {
        if (self->all[i].body.entity.id == sw_target_entity(target).id) {
            return &self->all[i];
        }
    }
    return NULL;
}

bool players_alive(const arena_players *self)
{
    return sw_party_standing(self->field->battle) > 0;
}

bool players_choosing(const arena_players *self)
{
    bool all = true;
    for (int i = 0; i < self->count; i++) {
        all &= self->all[i].offer.open;
    }
    return all;
}

/* Sets the seconds of overdrive that are left. While there are any, guns fire faster, for free. */
static void set_overdrive(arena_player *self, const player_file *file, float seconds)
{
    sw_caster *caster = sw_fighter_caster(&self->body);
    int change = (seconds > 0) - (self->overdrive > 0);
    if (change != 0) {
        sw_combatant_change(self->body.battle, self->body.entity,
                            (sw_stat){.id = SW_STAT_RATE, .skill = TRAIT_GUN},
                            (float)change * file->overdrive_rate);
    }
    self->overdrive = fmaxf(seconds, 0);
    caster->energy = seconds > 0 ? caster->max_energy : caster->energy;
}

static void take_pickups(arena_player *self, const player_file *file, float reach)
{
    const sw_pickup_kind *taken = sw_pickup_take(self->body.battle, self->body.entity, reach);
    if (!taken) {
        return;
    }
    if (sw_names_equal(taken->name, "health")) {
        sw_health_heal(sw_fighter_health(&self->body), taken->amount);
    } else if (sw_names_equal(taken->name, "energy")) {
        sw_fighter_caster(&self->body)->energy += taken->amount;
        sw_fighter_caster(&self->body)->slots[SLOT_GRENADE].wait = 0;
    } else if (sw_names_equal(taken->name, "overdrive")) {
        set_overdrive(self, file, taken->amount);
    }
}

static void upgrade(arena_player *self, const sw_item *item)
{
    sw_items_give(self->body.battle, self->body.entity, item);
    sw_sim_emit(self->body.battle->sim,
                &(sw_event){"upgrade", self->body.motor.position, .actor = self->body.entity.id,
                            .text = item->title});
}

static void move(arena_player *self, const arena_field *field, int number)
{
    sw_fighter *body = &self->body;
    const sw_command *command = sw_sim_command(field->battle->sim, number);
    sw_intent intent = {0};
    if (!self->offer.open) {
        intent = sw_fighter_obey(body, command);
        intent.jump = sw_sim_player_pressed(field->battle->sim, number, ARENA_JUMP);
        intent.dash = command->buttons & ARENA_DASH;
    }
    body->idle = self->offer.open ? "cheer" : "idle";
    body->hold = self->offer.open ? NULL : "aim";
    float control = self->reeling > 0 ? REEL_CONTROL : 1;
    body->desc.acceleration = field->tuning->player->body.acceleration * control;
    body->desc.air_acceleration = field->tuning->player->body.air_acceleration * control;
    bool dashed = sw_fighter_move(body, &intent) & SW_DASHED;
    self->reeling = dashed ? 0 : fmaxf(self->reeling - SW_TICK, 0);
    if (field_is_outside(field, body->motor.position)) {
        sw_fighter_place(body, field->start, body->yaw);
    }
    self->footing = body->motor.grounded ? body->motor.position : self->footing;
}

static void run_gadgets(arena_player *self)
{
    sw_vec3 center = player_center(self);
    sw_vec3 way = sw_vec3_forward(self->body.yaw, fmaxf(self->body.pitch, 0));
    sw_occasion ready = {SW_ON_READY, .from = center, sw_vec3_along(center, way, GADGET_RANGE)};
    sw_items_react(self->body.battle, self->body.entity, &ready);
}

void players_steer(arena_players *self, int number, bool fighting, bool looting)
{
    const player_file *file = self->field->tuning->player;
    arena_player *player = &self->all[number];
    move(player, self->field, number);
    if (player_is_active(player)) {
        set_overdrive(player, file, player->overdrive - (fighting ? SW_TICK : 0));
        weapons_tick(&player->weapons, &player->body);
        take_pickups(player, file, looting ? INFINITY : file->magnet);
    }
    if (player_is_active(player) && fighting) {
        run_gadgets(player);
    }
    int choice = sw_sim_command(self->field->battle->sim, number)->choice;
    const sw_item *chosen = sw_offer_tick(&player->offer, choice);
    if (chosen) {
        upgrade(player, chosen);
    }
    sw_party_excuse(&player->body, !player_is_active(player));
}

float player_hit(arena_player *self, const sw_hit *hit)
{
    if (self->offer.open) {
        return 0;
    }
    sw_wound wound = sw_battle_hit(self->body.battle, hit);
    /* Unlike a knock-back, a push is for the legs to work off, and enemies aim by it. */
    self->body.motor.velocity = glms_vec3_add(self->body.motor.velocity, wound.push);
    sw_fighter_combatant(&self->body)->push = glms_vec3_zero();
    self->reeling = wound.push.y > THROWING_LIFT ? REEL_SECONDS : self->reeling;
    if (wound.taken > 0 && !hit->lingering) {
        self->body.flinch = (sw_playback){"hit", .fade = FLINCH_FADE};
    }
    if (wound.taken >= HEAVY_DAMAGE) {
        sw_sim_hit_stop(self->body.battle->sim, HEAVY_STOP_TICKS);
    }
    return hit->lingering ? 0 : wound.taken / fmaxf(sw_fighter_health(&self->body)->max, 1);
}

void players_repair(arena_players *self, float share)
{
    for (arena_player *each = self->all; each < self->all + self->count; each++) {
        sw_health *health = sw_fighter_health(&each->body);
        sw_health_heal(health, health->max * share);
        if (!sw_fighter_alive(&each->body)) {
            sw_vec3 beside = players_nearest(self, each->body.motor.position)->footing;
            sw_party_bring(&each->body, beside);
            health->value = health->max * RETURN_HEALTH;
        }
    }
}

void players_offer(arena_players *self)
{
    const arena_tuning *tuning = self->field->tuning;
    sw_battle *battle = self->field->battle;
    for (arena_player *each = self->all; each < self->all + self->count; each++) {
        /* The others may have played a whole round while this one was choosing. */
        if (each->offer.open && each->offer.count > 0) {
            upgrade(each, each->offer.picks[0]);
        }
        const sw_item *open[SW_MAX_ITEMS];
        int count = 0;
        for (int i = 0; i < tuning->upgrades->upgrades.count; i++) {
            const upgrade_kind *kind = &tuning->upgrades->upgrades.items[i];
            if (sw_items_suit(battle, each->body.entity, &kind->item) &&
                !(kind->rounds_only && tuning->horde)) {
                open[count++] = &kind->item;
            }
        }
        each->offer = sw_offer_draw(battle->random, open, count);
    }
}
