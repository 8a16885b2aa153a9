/* The life of an effect: asked for, admitted, run and ended. */
#include "view/vfx/state.h"

static const float least_scale = 1e-6f;
static const float largest_measure = 1e6f; /* metres; beyond it a request is nonsense */
static const float floor_headroom = 0.5f;  /* an effect may lie this far under its floor */
static const float floor_memory = 0.5f;    /* metres that an effect moves before it looks again */
static const float decal_reach = 0.9f; /* of its size: the highest that a floor is marked from */

float sw_vfx_floor_at(const sw_vfx *vfx, sw_vec3 point)
{
    if (!vfx->desc.ground) {
        return 0;
    }
    float height = vfx->desc.ground(vfx->desc.context, sw_vec3_raise(point, floor_headroom));
    return isfinite(height) ? height : SW_VFX_NO_FLOOR;
}

float sw_vfx_floor(const sw_vfx *vfx, sw_vfx_playing *playing)
{
    sw_vfx_place *place = &playing->place;
    if (isnan(place->floor) ||
        glms_vec3_distance(place->position, playing->floor_position) > floor_memory) {
        place->floor = sw_vfx_floor_at(vfx, place->position);
        playing->floor_position = place->position;
    }
    return place->floor;
}

float sw_vfx_share(const sw_vfx_playing *playing, sw_vfx_timing timing)
{
    float share = (playing->age - timing.delay) / timing.life;
    if (share <= 1) {
        return share;
    }
    if (!playing->attached) {
        return -1;
    }
    return timing.hold ? 1 : share - floorf(share);
}

sw_vec3 sw_vfx_deviate(sw_random *random, sw_vec3 limits)
{
    for (int axis = 0; axis < 3; axis++) {
        if (limits.raw[axis] != 0) {
            limits.raw[axis] *= sw_random_range(random, -1, 1);
        }
    }
    return limits;
}

uint16_t sw_vfx_distance_key(float distance)
{
    const float steps = 2048; /* the keys run out at about a kilometre */
    float key = distance > 0 ? sqrtf(distance) * steps : 0;
    return key < UINT16_MAX ? (uint16_t)key : UINT16_MAX;
}

/* Places come from replay files too, so they may hold anything. */
static bool is_sensible(const sw_vfx_place *place)
{
    return glms_vec3_norm(place->position) < largest_measure && place->scale >= least_scale &&
           place->scale < largest_measure && fabsf(place->length) < largest_measure &&
           glms_quat_norm(place->rotation) < 2;
}

/* How far away an effect of scale 1 would look as large. */
static float apparent_distance(const sw_vfx *vfx, const sw_vfx_place *place)
{
    sw_vec3 axis = glms_quat_rotatev(place->rotation, sw_v3(0, 0, 1));
    float along = glms_vec3_dot(glms_vec3_sub(vfx->eye, place->position), axis);
    sw_vec3 nearest = sw_vec3_along(place->position, axis, glm_clamp(along, 0, place->length));
    return glms_vec3_distance(nearest, vfx->eye) / place->scale;
}

void sw_vfx_play(sw_vfx *vfx, const sw_vfx_shot *shot)
{
    float length = glms_vec3_norm(shot->direction);
    sw_vec3 forward = length > 0 ? glms_vec3_divs(shot->direction, length) : sw_v3(0, 1, 0);
    sw_vfx_place place = {.position = shot->position,
                          .rotation = sw_quat_facing(sw_vec3_yaw(forward), sw_vec3_pitch(forward)),
                          .scale = sw_float_or(shot->scale, 1),
                          .length = sw_float_or(length, 1),
                          .floor = NAN};
    if (!shot->effect || !is_sensible(&place)) {
        return;
    }
    sw_vfx_playing request = {.entry = sw_vfx_library_find(vfx, shot->effect),
                              .place = place,
                              .last_position = place.position,
                              .presence = 1,
                              .actor = shot->actor,
                              .joint = shot->joint};
    if (!request.entry->effect) {
        return;
    }
    if (vfx->request_count < SW_VFX_MAX_REQUESTS) {
        vfx->requests[vfx->request_count++] = request;
        return;
    }
    sw_vfx_playing *rival = &vfx->requests[sw_random_index(&vfx->random, SW_VFX_MAX_REQUESTS)];
    if (apparent_distance(vfx, &place) < apparent_distance(vfx, &rival->place)) {
        *rival = request;
    }
    vfx->dropped++;
}

/* Actors come in much the same order every frame, so the search seldom goes far. */
sw_vfx_playing *sw_vfx_attached(sw_vfx *vfx, uint32_t actor, const sw_vfx_entry *entry)
{
    for (int i = 0; i < vfx->playing_count; i++) {
        int index = (vfx->attach_cursor + i) % vfx->playing_count;
        sw_vfx_playing *playing = &vfx->playing[index];
        if (playing->actor == actor && playing->entry == entry && playing->attached &&
            !playing->stopped) {
            vfx->attach_cursor = index + 1;
            return playing;
        }
    }
    return NULL;
}

void sw_vfx_attach(sw_vfx *vfx, const sw_actor *actor)
{
    if (!actor->effect) {
        return;
    }
    sw_vec3 scale = glms_vec3_eq(actor->scale, 0) ? glms_vec3_one() : actor->scale;
    sw_vfx_place place = {.position = actor->position,
                          .rotation = sw_quat_or_identity(actor->rotation),
                          .scale = scale.x,
                          .length = scale.z,
                          .floor = NAN};
    sw_vfx_entry *entry = sw_vfx_library_find(vfx, actor->effect);
    if (!entry->effect || !is_sensible(&place)) {
        return;
    }
    sw_vfx_playing *playing = sw_vfx_attached(vfx, actor->id, entry);
    if (playing) {
        place.floor = playing->place.floor;
        place.seed = playing->place.seed;
        playing->place = place;
        playing->named = true;
    } else if (vfx->playing_count < SW_VFX_MAX_PLAYING) {
        place.seed = sw_random_range(&vfx->random, -1, 1);
        vfx->playing[vfx->playing_count++] = (sw_vfx_playing){.entry = entry,
                                                              .place = place,
                                                              .last_position = place.position,
                                                              .actor = actor->id,
                                                              .attached = true,
                                                              .named = true};
    } else {
        vfx->dropped++;
    }
}

/* Returns the place for one more one-shot, or NULL. At an effect's limit it takes over from an
 * earlier one of its kind that has had a while to be seen. */
static sw_vfx_playing *make_room(sw_vfx *vfx, sw_vfx_entry *entry)
{
    /* A quarter of the places is kept for attached effects, which the rules use as cues. */
    bool crowded = vfx->playing_count >= SW_VFX_MAX_PLAYING * 3 / 4;
    if (!crowded && entry->playing < entry->effect->limit) {
        entry->playing++;
        return &vfx->playing[vfx->playing_count++];
    }
    for (int i = 0; i < vfx->playing_count; i++) {
        sw_vfx_playing *playing = &vfx->playing[i];
        if (playing->entry == entry && !playing->attached &&
            playing->age > entry->effect->duration / 3) {
            return playing;
        }
    }
    return NULL;
}

static void admit_requests(sw_vfx *vfx)
{
    for (int i = 0; i < vfx->request_count; i++) {
        float distance = apparent_distance(vfx, &vfx->requests[i].place);
        vfx->order[i] = (sw_sort_item){sw_vfx_distance_key(distance), i};
    }
    sw_sort(vfx->order, vfx->spare, vfx->request_count);
    int started = 0;
    for (int i = 0; i < vfx->request_count && started < vfx->budget.starts; i++) {
        const sw_vfx_playing *request = &vfx->requests[vfx->order[i].index];
        sw_vfx_playing *playing = make_room(vfx, request->entry);
        if (playing) {
            *playing = *request;
            playing->place.seed = sw_random_range(&vfx->random, -1, 1);
            started++;
        }
    }
    vfx->dropped += vfx->request_count - started;
    vfx->request_count = 0;
}

static void leave_decal(sw_vfx *vfx, sw_vfx_playing *playing, const sw_vfx_mesh *mesh)
{
    if (mesh->frame == SW_VFX_GROUND) {
        float height = playing->place.position.y - sw_vfx_floor(vfx, playing);
        float size = sw_vfx_curve_at(mesh->size, 1, 1) * playing->place.scale;
        if (height > fmaxf(size * decal_reach, 2 * floor_headroom)) {
            return;
        }
    }
    sw_vfx_decal_leave(vfx, mesh, &playing->place);
}

static void blow(sw_vfx *vfx, const sw_vfx_place *place, sw_vfx_blast blast)
{
    blast.radius *= place->scale;
    blast.speed *= sqrtf(place->scale);
    for (int i = 0; i < SW_VFX_POOL_COUNT; i++) {
        sw_vfx_pool_blast(&vfx->pools[i], vfx->styles, place->position, blast);
    }
    sw_vfx_debris_blast(vfx, place->position, blast);
}

/* The blast comes first, so that it spares what the effect itself throws. */
static void begin(sw_vfx *vfx, sw_vfx_playing *playing)
{
    const sw_vfx_effect *effect = playing->entry->effect;
    if (effect->blast) {
        blow(vfx, &playing->place, *effect->blast);
    }
    for (int i = 0; i < effect->decals.count; i++) {
        leave_decal(vfx, playing, &effect->decals.items[i]);
    }
    for (int i = 0; i < effect->trails.count; i++) {
        sw_vfx_trail_start(vfx, playing, &effect->trails.items[i]);
    }
    for (int i = 0; i < effect->debris.count; i++) {
        sw_vfx_debris_throw(vfx, playing, &effect->debris.items[i]);
    }
}

static void run_one(sw_vfx *vfx, sw_vfx_playing *playing, float seconds)
{
    const sw_vfx_effect *effect = playing->entry->effect;
    if (!playing->begun) {
        begin(vfx, playing);
    }
    if (glms_vec3_distance(playing->last_position, playing->place.position) >
        SW_VFX_LONGEST_STRIDE) {
        playing->last_position = playing->place.position;
    }
    for (int i = 0; i < effect->emitters.count; i++) {
        sw_vfx_emit(vfx, playing, &effect->emitters.items[i], seconds);
    }
    for (int i = 0; i < effect->meshes.count; i++) {
        if (effect->meshes.items[i].frame == SW_VFX_GROUND) {
            sw_vfx_floor(vfx, playing);
        }
    }
    playing->trail += glms_vec3_distance(playing->last_position, playing->place.position);
    playing->last_position = playing->place.position;
}

/* Returns whether the effect goes on. */
static bool advance(sw_vfx *vfx, sw_vfx_playing *playing, float seconds)
{
    const sw_vfx_effect *effect = playing->entry->effect;
    /* However slow the frames, an effect is first seen at its start: a muzzle flash is shorter
     * than one of them. */
    float passed = playing->begun ? seconds : 0;
    playing->stopped |= playing->attached && !playing->named;
    if (!playing->stopped) {
        run_one(vfx, playing, passed);
    }
    playing->begun = true;
    playing->age += passed;
    if (!playing->attached) {
        return playing->age <= effect->duration;
    }
    float step = effect->fade > 0 ? seconds / effect->fade : 1;
    playing->presence = sw_float_approach(playing->presence, playing->stopped ? 0 : 1, step);
    return !playing->stopped || playing->presence > 0;
}

void sw_vfx_run(sw_vfx *vfx, float seconds)
{
    admit_requests(vfx);
    int kept = 0;
    for (int i = 0; i < vfx->playing_count; i++) {
        sw_vfx_playing *playing = &vfx->playing[i];
        if (advance(vfx, playing, seconds)) {
            vfx->playing[kept++] = *playing;
        } else if (!playing->attached) {
            playing->entry->playing--;
        }
    }
    vfx->playing_count = kept;
    vfx->attach_cursor = 0;
}
