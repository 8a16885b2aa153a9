/* Turns an emitter's description into particles. */
#include "view/vfx/state.h"

static const float puff_size = 0.3f;     /* metres across, from which a particle is sorted */
static const float full_detail = 25;     /* metres, up to which an effect of scale 1 is whole */
static const float least_detail = 0.2f;  /* however far it is */
static const float thinning_from = 0.5f; /* the share of the pools in use */
static const float oldest_prewarmed = 0.98f;
static const float golden_angle = 2.399963f; /* steps of it spread even a few particles all round */

/* What the particles that an emitter makes in one step have in common. */
typedef struct batch {
    const sw_vfx_emitter *emitter;
    sw_vfx_pool *pool;
    sw_vec3 from, to; /* they start along this line */
    sw_vec3 velocity;
    sw_quat rotation; /* of the emitter's frame */
    float scale, size, floor;
    float seconds; /* over which they are born */
    bool prewarm;
} batch;

float sw_vfx_detail(const sw_vfx *vfx, const sw_vfx_place *place)
{
    float distance = glms_vec3_distance(place->position, vfx->eye);
    float detail = full_detail * place->scale / fmaxf(distance, 1);
    return glm_clamp(detail, least_detail, 1);
}

static bool makes_puffs(const sw_vfx_emitter *emitter, const sw_vfx_place *place)
{
    return emitter->frame != SW_VFX_CAMERA &&
           emitter->largest * powf(place->scale, emitter->growth) >= puff_size;
}

static int free_particles(const sw_vfx *vfx)
{
    int room = vfx->desc.max_particles;
    for (int i = 0; i < SW_VFX_POOL_COUNT; i++) {
        room -= vfx->pools[i].count;
    }
    return room;
}

/* Returns a unit vector between the emitter's hollow and its spread from its axis. */
static sw_vec3 pick_direction(sw_random *random, const sw_vfx_emitter *emitter, float turn)
{
    float along = sw_random_range(random, cosf(emitter->spread), cosf(emitter->hollow));
    float across = sqrtf(fmaxf(0, 1 - along * along));
    float x = across * cosf(turn);
    float y = across * sinf(turn);
    return emitter->frame == SW_VFX_EFFECT ? sw_v3(x, y, along) : sw_v3(x, along, y);
}

static float pick(sw_random *random, sw_vec2 range)
{
    return sw_random_range(random, range.x, range.y);
}

/* `along` is the particle's place in the batch, from 0 to 1, and `turn` its angle round the axis.
 */
static sw_vfx_particle make_particle(sw_vfx *vfx, const batch *common, float along, float turn)
{
    const sw_vfx_emitter *emitter = common->emitter;
    sw_random *random = &vfx->random;
    sw_vec3 direction = pick_direction(random, emitter, turn);
    float radius = sqrtf(pick(random, glms_vec2_mul(emitter->radius, emitter->radius)));
    sw_vec3 offset = glms_vec3_add(emitter->offset, sw_vfx_deviate(random, emitter->deviation));
    offset = sw_vec3_along(offset, direction, radius);
    if (emitter->frame == SW_VFX_EFFECT) {
        offset = glms_quat_rotatev(common->rotation, offset);
        direction = glms_quat_rotatev(common->rotation, direction);
    }
    sw_vfx_particle particle = {
        .position =
            sw_vec3_along(glms_vec3_lerp(common->from, common->to, along), offset, common->scale),
        .gravity = emitter->gravity * common->scale,
        .drag = emitter->drag,
        .floor = common->floor,
        .bounce = emitter->bounce,
        .look.style = (uint16_t)emitter->style,
    };
    float speed = pick(random, emitter->speed) * common->scale;
    particle.velocity = sw_vec3_along(common->velocity, direction, speed);
    particle.aging = 1 / pick(random, emitter->life);
    particle.look.scale =
        common->size * (1 + emitter->size_deviation * sw_random_range(random, -1, 1));
    uint32_t bits = sw_random_bits(random);
    particle.look.seed = (uint8_t)bits;
    particle.look.rank = (uint8_t)((float)(bits >> 24) * (1 - emitter->priority));

    float head_start = (1 - along) * common->seconds;
    particle.position = sw_vec3_along(particle.position, particle.velocity, head_start);
    particle.age = common->prewarm ? sw_random_range(random, 0, oldest_prewarmed)
                                   : head_start * particle.aging;
    return particle;
}

static void make_particles(sw_vfx *vfx, const batch *common, int count)
{
    const sw_vfx_emitter *emitter = common->emitter;
    float turn = sw_random_range(&vfx->random, 0, SW_TAU);
    for (int i = 0; i < count; i++) {
        turn += turn < SW_PI ? golden_angle : golden_angle - SW_TAU;
        float along = ((float)i + 0.5f) / (float)count;
        sw_vfx_particle particle = make_particle(vfx, common, along, turn);
        if (emitter->scatter) {
            particle.floor = sw_vfx_floor_at(vfx, particle.position);
            particle.position.y = particle.floor;
        }
        if (i == 0 && emitter->burst > 0) {
            particle.look.rank = 0;
        }
        if (particle.age < 1 && particle.position.y > SW_VFX_NO_FLOOR) {
            sw_vfx_pool_add(common->pool, &particle);
        }
    }
}

/* Returns false if the emitter stands on the ground and that is out of its reach. */
static bool prepare(sw_vfx *vfx, sw_vfx_playing *playing, float seconds, batch *common)
{
    const sw_vfx_emitter *emitter = common->emitter;
    const sw_vfx_place *place = &playing->place;
    bool weather = emitter->frame == SW_VFX_CAMERA;
    common->from = weather ? vfx->eye : playing->last_position;
    common->to = weather ? vfx->eye : place->position;
    common->rotation = place->rotation;
    common->scale = weather ? 1 : place->scale;
    common->size = powf(common->scale, emitter->growth);
    common->velocity = glms_vec3_scale(emitter->velocity, common->scale);
    if (seconds > 0) {
        sw_vec3 moved = glms_vec3_sub(common->to, common->from);
        common->velocity = sw_vec3_along(common->velocity, moved, emitter->inherit / seconds);
    }
    if (!playing->attached && emitter->per_metre > 0) {
        sw_vec3 beam = glms_quat_rotatev(place->rotation, sw_v3(0, 0, place->length));
        common->to = glms_vec3_add(common->from, beam);
    }

    bool puff = makes_puffs(emitter, place);
    common->pool = &vfx->pools[weather ? SW_VFX_WEATHER : puff ? SW_VFX_PUFFS : SW_VFX_SPECKS];
    bool grounded = emitter->frame == SW_VFX_GROUND;
    bool floored = grounded || emitter->bounce >= 0 || (puff && emitter->per_metre == 0);
    common->floor = floored && !weather ? sw_vfx_floor(vfx, playing) : SW_VFX_NO_FLOOR;
    if (grounded) {
        common->from.y = common->floor;
        common->to.y = common->floor;
    }
    return !grounded || place->position.y - common->floor <= fmaxf(1, place->scale);
}

/* Returns how many whole numbers a count passes on its way from `from` to `to`. */
static float passed(float from, float to)
{
    return fmaxf(0, floorf(to) - floorf(from));
}

/* Returns how many particles a steady emitter makes in a step. Thinning lowers its rates instead of
 * leaving particles out by chance, so that a trail has no gaps. */
static float count_steady(const sw_vfx_playing *playing, const sw_vfx_emitter *emitter,
                          float density, float seconds)
{
    float from = playing->age - emitter->delay;
    float to = playing->attached ? from + seconds : fminf(from + seconds, emitter->duration);
    float rate = emitter->rate * density;
    float count = passed(fmaxf(from, 0) * rate, to * rate);
    if (from >= 0 && emitter->per_metre > 0) {
        float stride = glms_vec3_distance(playing->last_position, playing->place.position);
        float per_metre = emitter->per_metre * density;
        count += passed(playing->trail * per_metre, (playing->trail + stride) * per_metre);
    }
    return count;
}

/* Returns how many particles an emitter makes at its start. */
static float count_opening(const sw_vfx_playing *playing, const sw_vfx_emitter *emitter,
                           float density)
{
    float count = (float)emitter->burst;
    count += emitter->prewarm ? emitter->rate * (emitter->life.x + emitter->life.y) / 2 : 0;
    count += playing->attached ? 0 : emitter->per_metre * playing->place.length;
    return ceilf(count * density);
}

/* Puffs make an effect's shape, so a preset limits their area instead of their number. */
static float emitter_density(const sw_vfx *vfx, const sw_vfx_place *place,
                             const sw_vfx_emitter *emitter)
{
    bool everywhere = emitter->frame == SW_VFX_CAMERA || emitter->scatter;
    float room = (float)free_particles(vfx) / (float)vfx->desc.max_particles;
    return (everywhere ? 1 : sw_vfx_detail(vfx, place)) * fminf(1, room / (1 - thinning_from)) *
           (makes_puffs(emitter, place) ? 1 : vfx->budget.density);
}

void sw_vfx_emit(sw_vfx *vfx, sw_vfx_playing *playing, const sw_vfx_emitter *emitter, float seconds)
{
    bool opens = emitter->delay == 0
                     ? !playing->begun
                     : playing->age < emitter->delay && playing->age + seconds >= emitter->delay;
    if (!opens && emitter->rate == 0 && emitter->per_metre == 0) {
        return;
    }
    float density = emitter_density(vfx, &playing->place, emitter);
    float count = count_steady(playing, emitter, density, seconds);
    count += opens ? count_opening(playing, emitter, density) : 0;
    batch common = {
        .emitter = emitter, .seconds = opens ? 0 : seconds, .prewarm = opens && emitter->prewarm};
    if (count > 0 && prepare(vfx, playing, seconds, &common)) {
        make_particles(vfx, &common, (int)fminf(count, (float)free_particles(vfx)));
    }
}
