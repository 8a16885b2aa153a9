#include <swarf/horde.h>

#define HEIGHT 1.5f
#define TARGET_RADIUS 0.5f
#define TURN_RATE 9.0f
#define FADE_SECONDS 0.15f
#define SLOWEST_GAIT 0.3f
#define SHELTER_GAP 0.8f /* from their ground */
#define GROUND_WORTH \
    4.0f /* seconds off it that one on it makes up for, so that jumps do not count */
#define MENACE_GLOW ((sw_color){1, 0.15f, 0.05f, 1})

typedef enum activity {
    APPEARING,
    RUNNING,
    ATTACKING,
    ACTIVITIES
} activity;

static const char *const clips[ACTIVITIES] = {"spawn", "run", "attack"};

typedef struct chaser {
    sw_health health;
    float speed, yaw;
    activity activity, last_activity;
    float time;       /* seconds into the activity's clip */
    float last_phase; /* where the last one was left, from 0 to 1 */
    float fade;       /* how much of the pose that still has */
} chaser;

struct sw_horde {
    sw_battle *battle;
    sw_horde_desc desc;
    const sw_ability *attack;
    sw_swarm *swarm;
    float seconds[ACTIVITIES];
    float health, speed; /* of the next to be spawned */
    chaser *slots;
    float sheltered;   /* seconds for which the target has been off their ground */
    sw_member avenger; /* whose present attack lands at `mark` */
    sw_vec3 mark;
};

static bool read_content(sw_horde *horde, sw_error *error)
{
    const sw_horde_desc *desc = &horde->desc;
    const sw_model *model =
        sw_content_model(sw_sim_content(horde->battle->sim), desc->model, error);
    if (!model) {
        return false;
    }
    for (int i = 0; i < ACTIVITIES; i++) {
        const sw_model_clip *clip = sw_model_find_clip(model, clips[i]);
        horde->seconds[i] = clip ? fmaxf(clip->seconds, SW_TICK) : 1;
    }
    horde->seconds[ATTACKING] = fmaxf(horde->seconds[ATTACKING], desc->windup);
    horde->attack = desc->attack ? sw_abilities_find(horde->battle->abilities, desc->attack) : NULL;
    return !desc->attack || horde->attack ||
           sw_error_set(error, "the book of abilities lacks \"%s\"", desc->attack);
}

static bool survey(sw_horde *horde, sw_arena *arena, sw_error *error)
{
    const sw_battle *battle = horde->battle;
    if (!battle->level) {
        return sw_error_set(error, "a horde needs a level to walk on");
    }
    sw_aabb bounds = sw_physics_bounds(battle->physics, SW_LAYERS_SOLID);
    sw_swarm_desc desc = {.capacity = horde->desc.capacity, .bounds = bounds, .height = HEIGHT};
    horde->swarm = sw_swarm_create(arena, &desc, error);
    if (!horde->swarm) {
        return sw_error_prefix(error, "%s", battle->level->label);
    }
    const sw_model_entity *start = sw_model_next_entity(battle->level, "player_start", NULL);
    if (!sw_swarm_survey(horde->swarm, battle->physics,
                         start ? start->position : glms_vec3_zero())) {
        return sw_error_set(
            error,
            "%s: has no floor for a horde; put an object whose `type` is player_start above one",
            battle->level->label);
    }
    return sw_targets_add_swarm(battle->targets, horde->swarm, horde->desc.team) ||
           sw_error_set(error, "a battle has one horde at most; for more kinds, use swarm.h");
}

sw_horde *sw_horde_create(sw_arena *arena, sw_battle *battle, const sw_horde_desc *desc,
                          sw_error *error)
{
    if (!desc->team) {
        sw_error_set(error, "a horde needs a team, such as 1 << 1, or nothing could hit it");
        return NULL;
    }
    sw_horde *horde = SW_NEW(arena, sw_horde);
    *horde = (sw_horde){.battle = battle, .desc = *desc};
    horde->desc.capacity = sw_int_or(desc->capacity, 1024);
    horde->desc.health = sw_float_or(desc->health, 30);
    horde->desc.speed = sw_float_or(desc->speed, 4);
    horde->desc.reach = sw_float_or(desc->reach, 1.6f);
    horde->desc.windup = sw_float_or(desc->windup, 0.55f);
    if (!read_content(horde, error) || !survey(horde, arena, error)) {
        return NULL;
    }
    horde->slots = SW_ARRAY(arena, chaser, horde->desc.capacity);
    sw_horde_set_strength(horde, 1, 1);
    return horde;
}

void sw_horde_set_strength(sw_horde *horde, float health, float speed)
{
    horde->health = horde->desc.health * health;
    horde->speed = horde->desc.speed * speed;
}

sw_member sw_horde_spawn(sw_horde *horde, sw_vec3 place)
{
    sw_member member = sw_swarm_spawn(horde->swarm, place, 0);
    if (member.id) {
        horde->slots[sw_member_slot(member)] =
            (chaser){.health = {horde->health, horde->health}, .speed = horde->speed};
        sw_battle_emit(horde->battle, "spawn", sw_swarm_position(horde->swarm, member), 0);
    }
    return member;
}

static float phase_of(const sw_horde *horde, const chaser *self)
{
    return fminf(self->time / horde->seconds[self->activity], 1);
}

static void begin(sw_horde *horde, sw_member member, activity next)
{
    chaser *self = &horde->slots[sw_member_slot(member)];
    self->last_activity = self->activity;
    self->last_phase = phase_of(horde, self);
    self->fade = 1;
    self->activity = next;
    self->time = 0;
    sw_swarm_set_speed(horde->swarm, member, next == RUNNING ? self->speed : 0);
}

static void strike(sw_horde *horde, sw_member member, float yaw)
{
    bool avenging = member.id == horde->avenger.id;
    sw_vec3 from =
        sw_vec3_raise(avenging ? horde->mark : sw_swarm_position(horde->swarm, member), HEIGHT / 2);
    horde->avenger = avenging ? (sw_member){0} : horde->avenger;
    sw_abilities_cast(horde->battle->abilities,
                      &(sw_casting){
                          .ability = horde->attack,
                          .owner = sw_target_of_member(member),
                          .team = horde->desc.team,
                          .from = from,
                          .at = sw_vec3_along(from, sw_vec3_forward(yaw, 0), horde->desc.reach),
                      });
}

static void act(sw_horde *horde, sw_member member, sw_vec3 target)
{
    chaser *self = &horde->slots[sw_member_slot(member)];
    sw_vec3 feet = sw_swarm_position(horde->swarm, member);
    sw_vec3 velocity = sw_swarm_velocity(horde->swarm, member);
    float gait = fmaxf(glms_vec3_norm(velocity) / horde->desc.speed, SLOWEST_GAIT);
    bool running = self->activity == RUNNING;
    sw_vec3 ahead = running && gait > SLOWEST_GAIT ? velocity : glms_vec3_sub(target, feet);
    self->yaw = sw_angle_approach(self->yaw, sw_vec3_yaw(ahead), TURN_RATE * SW_TICK);
    self->fade = fmaxf(self->fade - SW_TICK / FADE_SECONDS, 0);
    sw_health_tick(&self->health);

    bool winding_up = self->activity == ATTACKING && self->time < horde->desc.windup;
    self->time += running ? gait * SW_TICK : SW_TICK;
    if (winding_up && self->time >= horde->desc.windup) {
        strike(horde, member, self->yaw);
    }
    if (running) {
        self->time = fmodf(self->time, horde->seconds[RUNNING]);
    }
    if (!running && self->time >= horde->seconds[self->activity]) {
        begin(horde, member, RUNNING);
    } else if (running && horde->attack && glms_vec3_distance(feet, target) < horde->desc.reach) {
        begin(horde, member, ATTACKING);
        sw_battle_emit(horde->battle, "windup", feet, 0);
    }
}

/* Returns the nearest member that is running, or the zero member. */
static sw_member nearest_runner(const sw_horde *horde, sw_vec3 target)
{
    sw_member nearest = {0};
    float least = INFINITY;
    sw_swarm_members members = sw_swarm_read(horde->swarm);
    for (int i = 0; i < members.count; i++) {
        sw_member member = members.ids[i];
        float distance =
            glms_vec3_distance(target, sw_v3(members.x[i], members.y[i], members.z[i]));
        if (member.id && distance < least &&
            horde->slots[sw_member_slot(member)].activity == RUNNING) {
            least = distance;
            nearest = member;
        }
    }
    return nearest;
}

static void besiege(sw_horde *horde, sw_vec3 target)
{
    float gap = glms_vec3_distance(target, sw_swarm_nearest_free(horde->swarm, target));
    bool sheltered = gap > SHELTER_GAP && sw_horde_count(horde) > 0;
    horde->sheltered = fmaxf(horde->sheltered + (sheltered ? SW_TICK : -GROUND_WORTH * SW_TICK), 0);
    if (horde->sheltered < horde->desc.patience) {
        return;
    }
    horde->sheltered -= fminf(horde->seconds[ATTACKING], horde->sheltered);
    sw_member member = nearest_runner(horde, target);
    if (member.id && !sw_swarm_walking(horde->swarm, horde->avenger)) {
        horde->avenger = member;
        horde->mark = target;
        begin(horde, member, ATTACKING);
        sw_battle_emit(horde->battle, "windup", target, 0);
    }
}

void sw_horde_tick(sw_horde *horde, sw_vec3 target)
{
    sw_swarm_step(horde->swarm, (sw_swarm_target){target, TARGET_RADIUS});
    sw_swarm_members members = sw_swarm_read(horde->swarm);
    for (int i = 0; i < members.count; i++) {
        if (members.ids[i].id) {
            act(horde, members.ids[i], target);
        }
    }
    if (horde->attack && horde->desc.patience > 0) {
        besiege(horde, target);
    }
}

bool sw_horde_hit(sw_horde *horde, const sw_hit *hit)
{
    sw_member member = sw_target_member(hit->target);
    if (!sw_swarm_walking(horde->swarm, member)) {
        return false;
    }
    sw_health *health = &horde->slots[sw_member_slot(member)].health;
    sw_health_hurt(health, hit->damage);
    sw_swarm_push(horde->swarm, member, hit->push);
    sw_battle_emit(horde->battle, "hit", hit->point, hit->damage);
    if (health->value > 0) {
        return false;
    }
    sw_vec3 feet = sw_swarm_position(horde->swarm, member);
    sw_battle_emit(horde->battle, "kill", sw_vec3_raise(feet, HEIGHT / 2), 0);
    sw_swarm_remove(horde->swarm, member);
    return true;
}

int sw_horde_count(const sw_horde *horde)
{
    return sw_swarm_count(horde->swarm);
}

bool sw_horde_nearest(const sw_horde *horde, sw_vec3 from, float range, sw_vec3 *center)
{
    bool found = false;
    sw_swarm_members members = sw_swarm_read(horde->swarm);
    for (int i = 0; i < members.count; i++) {
        sw_vec3 middle = sw_v3(members.x[i], members.y[i] + HEIGHT / 2, members.z[i]);
        float distance = glms_vec3_distance(from, middle);
        if (members.ids[i].id && distance < range &&
            sw_physics_sees(horde->battle->physics, from, middle)) {
            range = distance;
            *center = middle;
            found = true;
        }
    }
    return found;
}

sw_swarm *sw_horde_swarm(const sw_horde *horde)
{
    return horde->swarm;
}

static sw_crowd_member describe(const sw_horde *horde, sw_member member)
{
    const chaser *self = &horde->slots[sw_member_slot(member)];
    float menace = self->activity == ATTACKING ? self->time / horde->desc.windup : 0;
    return (sw_crowd_member){
        .position = sw_swarm_position(horde->swarm, member),
        .velocity = sw_swarm_velocity(horde->swarm, member),
        .yaw = self->yaw,
        .id = member.id,
        .phase = (uint16_t)(phase_of(horde, self) * UINT16_MAX),
        .clip = (uint8_t)self->activity,
        .from_clip = (uint8_t)self->last_activity,
        .from_phase = (uint8_t)(self->last_phase * UINT8_MAX),
        .from_share = (uint8_t)(self->fade * UINT8_MAX),
        .flash = (uint8_t)(sw_health_tint(&self->health).a * UINT8_MAX),
        .glow = (uint8_t)(menace <= 1 ? menace * UINT8_MAX : 0),
    };
}

void sw_horde_snapshot(const sw_horde *horde, sw_snapshot *out)
{
    sw_swarm_members members = sw_swarm_read(horde->swarm);
    sw_crowd crowd = {horde->desc.model, clips, ACTIVITIES, MENACE_GLOW};
    for (int i = 0; i < members.count; i++) {
        crowd.count += members.ids[i].id != 0;
    }
    sw_crowd_member *next = sw_snapshot_add_crowd(out, &crowd);
    for (int i = 0; next && i < members.count; i++) {
        if (members.ids[i].id) {
            *next++ = describe(horde, members.ids[i]);
        }
    }
    sw_swarm_debug(horde->swarm, out);
}

void sw_horde_hash(const sw_horde *horde, sw_state_hash *out)
{
    sw_swarm_hash(horde->swarm, out);
    sw_hash *hash = sw_state_hash_part(out, "horde");
    SW_HASH(hash, horde->health, horde->speed, horde->sheltered, horde->avenger.id,
            SW_XYZ(horde->mark));
    sw_swarm_members members = sw_swarm_read(horde->swarm);
    for (int i = 0; i < members.count; i++) {
        if (members.ids[i].id) {
            const chaser *self = &horde->slots[sw_member_slot(members.ids[i])];
            SW_HASH(hash, self->health.value, self->yaw, self->activity, self->time);
        }
    }
}
