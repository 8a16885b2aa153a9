/* Crowds: near members as instances of a model, at the detail that their distance needs, and the
 * rest as impostors. A crowd takes a few draw calls, whatever its size. */
#include "view/render/renderer.h"

#include "view/render/crowd_model.h"

#include <swarf/command.h>

/* Members are sorted into rings around the camera, which are narrow near it. Detail is chosen for
 * a ring at a time, and drawing ring by ring spares the pixels that nearer members hide. */
enum {
    RINGS = 255,
    UNSEEN = RINGS,
    CLIP_INDICES = 256,
    COARSEST_LOD = 2,   /* any coarser looks worse than an impostor */
    IMPOSTOR_ROW = 512, /* members in a row of their texture */
};

static const float RINGS_PER_ROOT_METRE = 12;
static const float IMPOSTOR_PIXELS = 22;     /* a member this small is always an impostor */
static const float LARGEST_IMPOSTOR = 110;   /* pixels; a larger one would show its texels */
static const float STEEPEST_IMPOSTOR = 0.6f; /* the camera's height for each metre of distance */
static const float CROWDED_LOD_SLACK = 1.4f; /* meshes are coarser before any are given up */
static const float BLOB_PIXELS = 14;         /* a member smaller than this has no blob */
/* Distances from the camera, in halves of a member's size. */
static const float THROWN_GONE = 1.2f, THROWN_WHOLE = 3.5f;

/* The layout matches impostor.glsl. Three bytes fit a float exactly. */
typedef struct impostor {
    sw_vec3 center;
    float spin;
    float cell, light, shares;
    float margins;
} impostor;

/* One crowd, in the frame that is being gathered. */
typedef struct troop {
    const sw_crowd *crowd;
    const sw_crowd *earlier; /* the same crowd a tick ago, or NULL */
    sw_asset *asset;
    const sw_crowd_model_clip *clips[CLIP_INDICES];
    sw_vec3 glow;
    float rewind;          /* seconds from the snapshot to the frame */
    int *order;            /* its visible members, ring by ring */
    int starts[RINGS + 2]; /* of each ring in `order` */
    int first_impostor, impostor_count;
} troop;

struct sw_crowds {
    troop troops[SW_MAX_CROWDS];
    int troop_count;
    uint8_t rings[SW_MAX_CROWD_MEMBERS];
    int order[SW_MAX_CROWD_MEMBERS];
    int order_count;
    impostor impostors[SW_MAX_CROWD_MEMBERS];
    int impostor_count;
    sw_gfx_texture *texture; /* these two are made for the first crowd */
    sw_gfx_geometry *quads;
};

sw_crowds *sw_crowds_create(sw_arena *arena)
{
    return SW_NEW(arena, sw_crowds);
}

static void make_impostor_storage(sw_crowds *crowds, sw_arena *arena, sw_gfx *gfx)
{
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    sw_arena *scratch = sw_arena_create(NULL);
    size_t count = (size_t)SW_MAX_CROWD_MEMBERS * SW_COUNT(corners);
    uint32_t *indices = SW_ARRAY(scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = i / SW_COUNT(corners) * 4 + corners[i % SW_COUNT(corners)];
    }
    sw_gfx_buffer_desc data = {SW_GFX_INDICES, indices, sizeof *indices * count};
    sw_gfx_geometry_desc quads = {.indices = sw_gfx_buffer_create(arena, gfx, &data)};
    crowds->quads = sw_gfx_geometry_create(arena, gfx, &quads);
    sw_gfx_texture_desc texture = {"impostors", IMPOSTOR_ROW * 2,
                                   SW_MAX_CROWD_MEMBERS / IMPOSTOR_ROW, SW_GFX_RGBA32F};
    crowds->texture = sw_gfx_texture_create(arena, gfx, &texture);
    sw_arena_destroy(scratch);
}

static float ring_distance(int ring)
{
    float root = ((float)ring + 0.5f) / RINGS_PER_ROOT_METRE;
    return root * root;
}

static void sort_into_rings(sw_crowds *crowds, troop *group, const sw_eye *eye)
{
    const sw_crowd *crowd = group->crowd;
    const sw_crowd_model *crowd_model = group->asset->crowd_model;
    /* Wide enough for a member that lies down, and for the shadow that it casts. */
    float radius = (crowd_model->center.y + crowd_model->half_size) * (eye->shadowed ? 2.5f : 1.2f);
    int next[RINGS + 1] = {0};
    for (int i = 0; i < crowd->count; i++) {
        sw_vec3 position = crowd->members[i].position;
        float root =
            sqrtf(glms_vec3_distance(position, eye->camera.position)) * RINGS_PER_ROOT_METRE;
        int ring = root < RINGS - 1 ? (int)root : RINGS - 1;
        crowds->rings[i] = (uint8_t)(sw_eye_sees_sphere(eye, position, radius) ? ring : UNSEEN);
        next[crowds->rings[i]]++;
    }
    group->starts[0] = 0;
    for (int ring = 0; ring <= RINGS; ring++) {
        group->starts[ring + 1] = group->starts[ring] + next[ring];
        next[ring] = group->starts[ring];
    }
    group->order = crowds->order + crowds->order_count;
    crowds->order_count += crowd->count;
    for (int i = 0; i < crowd->count; i++) {
        group->order[next[crowds->rings[i]]++] = i;
    }
}

static void add_troop(sw_renderer *renderer, const sw_eye *eye, int index)
{
    sw_crowds *crowds = renderer->crowds;
    const sw_crowd *crowd = &renderer->snapshot->crowds[index];
    sw_asset *asset = sw_assets_get(renderer, crowd->model);
    if (!asset) {
        return;
    }
    sw_crowd_model_prepare(renderer, asset, crowd);
    const sw_snapshot *previous = renderer->previous;
    bool moving = previous && previous->tick != renderer->snapshot->tick;
    troop *group = &crowds->troops[crowds->troop_count++];
    group->crowd = crowd;
    group->earlier = moving && index < previous->crowd_count ? &previous->crowds[index] : NULL;
    group->asset = asset;
    group->glow = glms_vec3_scale(sw_color_linear(crowd->glow), crowd->glow.a);
    group->rewind = moving ? (renderer->fraction - 1) * SW_TICK : 0;
    sort_into_rings(crowds, group, eye);
}

/* Done after every crowd is prepared, because one that shares a model may have it baked anew. */
static void find_clips(troop *group)
{
    const sw_crowd *crowd = group->crowd;
    for (int i = 0; i < CLIP_INDICES; i++) {
        group->clips[i] = i < crowd->clip_count ? sw_crowd_model_find(group->asset, crowd->clips[i])
                                                : &group->asset->crowd_model->clips[0];
    }
}

static int lod_in_ring(const sw_renderer *renderer, const sw_eye *eye, const troop *group, int ring,
                       float slack)
{
    float allowed =
        slack * renderer->preset->lod_pixels * ring_distance(ring) / eye->pixels_per_metre;
    return renderer->full_detail
               ? 0
               : sw_int_min(sw_asset_choose_lod(group->asset, allowed), COARSEST_LOD);
}

static float pixels_in_ring(const sw_eye *eye, const troop *group, int ring)
{
    return 2 * group->asset->crowd_model->half_size * eye->pixels_per_metre / ring_distance(ring);
}

/* Returns the first ring for which the preset's triangles do not last. */
static int count_affordable_rings(const sw_renderer *renderer, const sw_eye *eye, float slack)
{
    const sw_crowds *crowds = renderer->crowds;
    int64_t triangles = 0;
    for (int ring = 0; ring < RINGS; ring++) {
        for (int i = 0; i < crowds->troop_count; i++) {
            const troop *group = &crowds->troops[i];
            int count = group->starts[ring + 1] - group->starts[ring];
            if (count > 0 && pixels_in_ring(eye, group, ring) > IMPOSTOR_PIXELS) {
                int lod = lod_in_ring(renderer, eye, group, ring, slack);
                triangles += (int64_t)count * group->asset->triangles[lod];
            }
        }
        if (triangles > renderer->preset->crowd_triangles) {
            return ring;
        }
    }
    return RINGS;
}

static int count_mesh_rings(const sw_renderer *renderer, const sw_eye *eye, const troop *group,
                            int affordable, float slack)
{
    if (renderer->full_detail || !group->asset->crowd_model->atlas || group->starts[RINGS] == 0) {
        return RINGS;
    }
    float height = eye->camera.position.y - group->crowd->members[group->order[0]].position.y;
    int ring = 0;
    for (; ring < RINGS; ring++) {
        float pixels = pixels_in_ring(eye, group, ring);
        bool passes =
            pixels < LARGEST_IMPOSTOR && fabsf(height) < STEEPEST_IMPOSTOR * ring_distance(ring);
        bool coarse = slack > 1 && lod_in_ring(renderer, eye, group, ring, slack) == COARSEST_LOD;
        if (pixels < IMPOSTOR_PIXELS || (passes && (ring >= affordable || coarse))) {
            break;
        }
    }
    return ring;
}

static sw_vec3 position_of(const troop *group, const sw_crowd_member *member)
{
    return sw_vec3_along(member->position, member->velocity, group->rewind);
}

/* A member that is thrown at the camera shrinks away before it can fill the picture. */
static float size_when_thrown(const sw_eye *eye, const troop *group, sw_vec3 position)
{
    float sizes =
        glms_vec3_distance(position, eye->camera.position) / group->asset->crowd_model->half_size;
    return glm_smoothstep(THROWN_GONE, THROWN_WHOLE, sizes);
}

static sw_rows place_member(const sw_eye *eye, const troop *group, sw_vec3 position, float yaw,
                            const sw_crowd_member *member)
{
    if (member->pitch != 0 || member->roll != 0) {
        sw_quat rotation = glms_quat_mul(sw_quat_facing(yaw, member->pitch),
                                         glms_quatv(member->roll, sw_v3(0, 0, 1)));
        return sw_rows_of(sw_mat4_compose(
            position, rotation, glms_vec3_broadcast(size_when_thrown(eye, group, position))));
    }
    float sine = sinf(yaw);
    float cosine = cosf(yaw);
    return (sw_rows){{{{cosine, 0, sine, position.x}},
                      {{0, 1, 0, position.y}},
                      {{-sine, 0, cosine, position.z}}}};
}

static float palette_at(const troop *group, int clip, int phase)
{
    const sw_crowd_model_clip *baked = group->clips[clip];
    int frame = (int)((int64_t)phase * baked->frames >> 16);
    return (float)(baked->first + frame * group->asset->model->joint_count);
}

/* How much darker than its model a member is, of 255, so that a horde is not one flat colour. */
static int grime_of(const sw_crowd_member *member)
{
    return (int)(member->id * 2654435761u >> 27);
}

static sw_instance make_instance(sw_renderer *renderer, const sw_eye *eye, const troop *group,
                                 int index, bool blob)
{
    const sw_crowd_member *member = &group->crowd->members[index];
    float yaw = member->yaw;
    uint16_t phase = member->phase;
    const sw_crowd *earlier = group->earlier;
    if (earlier && index < earlier->count && earlier->members[index].id == member->id &&
        earlier->members[index].clip == member->clip) {
        const sw_crowd_member *before = &earlier->members[index];
        float back = 1 - renderer->fraction;
        float turn = yaw - before->yaw;
        yaw -= (fabsf(turn) < SW_PI ? turn : sw_angle_wrap(turn)) * back;
        phase -= (uint16_t)(int)((float)(int16_t)(phase - before->phase) * back);
    }
    sw_vec3 position = position_of(group, member);
    sw_floor_spot floor;
    if (sw_gather_floor(renderer, position, &floor) && blob) {
        sw_shadows_add_blob(renderer, position, group->asset->footprint, &floor, 1);
    }
    float flash = (float)member->flash / 255;
    return (sw_instance){
        .place = place_member(eye, group, position, yaw, member),
        .tint = {{flash, flash, flash, fmaxf(flash, (float)grime_of(member) / 255)}},
        .glow = glms_vec4(
            glms_vec3_adds(glms_vec3_scale(group->glow, (float)member->glow / 255), flash * flash),
            1),
        .floor = glms_vec4(floor.light, floor.sun),
        .palette = palette_at(group, member->clip, phase),
        .fading_palette = palette_at(group, member->from_clip, member->from_phase << 8),
        .fading_share = (float)member->from_share / 255,
        .actor = 1,
    };
}

static void add_meshes(sw_renderer *renderer, const sw_eye *eye, const troop *group, int rings,
                       float slack)
{
    sw_queue *queue = &renderer->queue;
    sw_batch *batch = NULL;
    for (int ring = 0; ring < rings; ring++) {
        int first = group->starts[ring];
        int count = group->starts[ring + 1] - first;
        if (count == 0) {
            continue;
        }
        int lod = lod_in_ring(renderer, eye, group, ring, slack);
        if (!batch || batch->lod != lod) {
            sw_vec3 start = group->crowd->members[group->order[first]].position;
            batch = &queue->batches[queue->batch_count++];
            *batch = (sw_batch){group->asset,
                                SW_QUEUE_ACTORS,
                                lod,
                                queue->instance_count,
                                .bounds = {start, start},
                                .palettes = group->asset->crowd_model->palettes,
                                .fading = true,
                                .casts_shadow = true};
        }
        bool blob = pixels_in_ring(eye, group, ring) > BLOB_PIXELS;
        for (int i = first; i < first + count; i++) {
            sw_vec3 position = group->crowd->members[group->order[i]].position;
            batch->bounds.min = glms_vec3_minv(batch->bounds.min, position);
            batch->bounds.max =
                glms_vec3_maxv(batch->bounds.max,
                               sw_vec3_raise(position, 2 * group->asset->crowd_model->half_size));
            queue->instances[queue->instance_count++] =
                make_instance(renderer, eye, group, group->order[i], blob);
        }
        batch->count += count;
    }
}

static float pack_bytes(int first, int second, int third)
{
    return (float)(first | second << 8 | third << 16);
}

static impostor make_impostor(const sw_renderer *renderer, const sw_eye *eye, const troop *group,
                              const sw_crowd_member *member, const sw_floor_cell *unbaked)
{
    const sw_crowd_model *crowd_model = group->asset->crowd_model;
    sw_vec3 position = position_of(group, member);
    const sw_floor_cell *floor =
        renderer->level ? sw_floor_nearest(renderer->level->floor, position) : NULL;
    const uint8_t *light = floor && floor->baked ? floor->light : unbaked->light;
    float turns =
        (member->yaw - sw_vec3_yaw(glms_vec3_sub(eye->camera.position, position))) / SW_TAU;
    int side = (int)(lrintf(turns * SW_IMPOSTOR_SIDES) & (SW_IMPOSTOR_SIDES - 1));
    int row = group->clips[member->clip]->atlas_row + (member->phase * SW_IMPOSTOR_PHASES >> 16);
    impostor picture = {
        .center = sw_vec3_raise(position, crowd_model->center.y),
        .cell = pack_bytes(side, row, grime_of(member)),
        .light = pack_bytes(light[0], light[1], light[2]),
        .shares = pack_bytes(light[3], member->flash, member->glow),
        .margins = crowd_model->margins[row * SW_IMPOSTOR_SIDES + side],
    };
    if (member->pitch != 0 || member->roll != 0) {
        sw_rows place = place_member(eye, group, position, member->yaw, member);
        sw_vec3 up = sw_v3(place.row[0].y, place.row[1].y, place.row[2].y);
        picture.spin = atan2f(-glms_vec3_dot(up, eye->right), glms_vec3_dot(up, eye->up));
        picture.center = sw_vec3_along(position, up, crowd_model->center.y);
    }
    return picture;
}

static void add_impostors(sw_renderer *renderer, const sw_eye *eye, troop *group, int first_ring)
{
    sw_crowds *crowds = renderer->crowds;
    sw_floor_cell unbaked = {.light[3] = 255};
    for (int i = 0; i < 3; i++) {
        unbaked.light[i] = (uint8_t)(sqrtf(fminf(renderer->look->ambient_sky.raw[i] / 4, 1)) * 255);
    }
    group->first_impostor = crowds->impostor_count;
    for (int i = group->starts[first_ring]; i < group->starts[RINGS]; i++) {
        crowds->impostors[crowds->impostor_count++] =
            make_impostor(renderer, eye, group, &group->crowd->members[group->order[i]], &unbaked);
    }
    group->impostor_count = crowds->impostor_count - group->first_impostor;
}

void sw_crowds_gather(sw_renderer *renderer, const sw_eye *eye)
{
    sw_crowds *crowds = renderer->crowds;
    crowds->troop_count = 0;
    crowds->order_count = 0;
    crowds->impostor_count = 0;
    for (int i = 0; i < renderer->snapshot->crowd_count && !eye->level_only; i++) {
        add_troop(renderer, eye, i);
    }
    if (crowds->troop_count > 0 && !crowds->quads) {
        make_impostor_storage(crowds, renderer->arena, renderer->gfx);
    }
    float slack = count_affordable_rings(renderer, eye, 1) < RINGS ? CROWDED_LOD_SLACK : 1;
    int affordable = count_affordable_rings(renderer, eye, slack);
    for (int i = 0; i < crowds->troop_count; i++) {
        troop *group = &crowds->troops[i];
        int rings = count_mesh_rings(renderer, eye, group, affordable, slack);
        find_clips(group);
        add_meshes(renderer, eye, group, rings, slack);
        add_impostors(renderer, eye, group, rings);
    }
    int rows = (crowds->impostor_count + IMPOSTOR_ROW - 1) / IMPOSTOR_ROW;
    sw_gfx_texture_write(crowds->texture, (sw_gfx_rect){.width = IMPOSTOR_ROW * 2, .height = rows},
                         crowds->impostors);
}

void sw_crowds_draw_impostors(sw_renderer *renderer, sw_gfx_blend blend)
{
    const sw_crowds *crowds = renderer->crowds;
    sw_lamp lamps[SW_DRAW_LAMPS];
    sw_lamps_choose(&renderer->lamps, sw_bounds_of_sphere(glms_vec3_zero(), INFINITY), lamps);
    for (int i = 0; i < crowds->troop_count; i++) {
        const troop *group = &crowds->troops[i];
        const sw_crowd_model *crowd_model = group->asset->crowd_model;
        sw_vec4 layout = {{1.0f / SW_IMPOSTOR_SIDES, 1 / (float)crowd_model->atlas_rows,
                           crowd_model->half_size, crowd_model->half_size}};
        sw_gfx_call call = {
            .shader = sw_gfx_shader_get(renderer->gfx, "shaders/impostor.glsl", NULL),
            .geometry = crowds->quads,
            .state = {blend, SW_GFX_DEPTH_WRITE},
            /* With none to show, a lone corner draws nothing but has the driver compile. */
            .count = group->impostor_count > 0 ? group->impostor_count * 6 : 1,
            .textures = {{"members", crowds->texture}, {"atlas", crowd_model->atlas}},
            .uniforms = {{"first_member", &group->first_impostor},
                         {"atlas_layout", &layout},
                         {"crowd_glow", &group->glow},
                         {"lights", lamps, SW_DRAW_LAMPS * 3}},
        };
        sw_gfx_draw(renderer->gfx, &call);
    }
}
