/* From the level, the actors and the frame's extras to the objects that an eye sees. */
#include "view/render/renderer.h"

/* Scenery with a larger radius is drawn by itself, so that its meshes are culled and lit apart. */
static const float LARGE_SCENERY = 8;
static const float SMALLEST_PIXELS = 0.4f; /* an object's radius, below which it is not drawn */
static const float THICKEST_DECK = 0.6f;
static const sw_color DEFAULT_SILHOUETTE = {1, 1, 1, 1};

void sw_gather_grounds(sw_renderer *renderer)
{
    int count = 0;
    const sw_actor *actors = sw_animator_actors(renderer->animator, &count);
    renderer->ground_count = 0;
    for (int i = 0; i < count && renderer->ground_count < SW_MAX_GROUNDS; i++) {
        bool scenery = actors[i].flags & SW_ACTOR_SCENERY;
        bool object = actors[i].object && actors[i].transparency < 1;
        sw_asset *asset = scenery || object ? sw_objects_asset(renderer, &actors[i]) : NULL;
        if (asset) {
            sw_assets_make_scenery(renderer, asset);
            sw_mat4 matrix = sw_animator_matrix(renderer->animator, i);
            renderer->grounds[renderer->ground_count++] =
                (sw_ground){matrix, glms_mat4_inv(matrix),
                            sw_bounds_transform(asset->bounds, &matrix), asset->floor, object};
        }
    }
}

static bool sample_ground(const sw_ground *ground, sw_vec3 point, sw_vec3 unbaked,
                          sw_floor_spot *out)
{
    if (point.x < ground->bounds.min.x || point.x > ground->bounds.max.x ||
        point.z < ground->bounds.min.z || point.z > ground->bounds.max.z) {
        return false;
    }
    sw_vec3 local = glms_mat4_mulv3(ground->inverse, point, 1);
    if (!sw_floor_sample(ground->floor, local, unbaked, out)) {
        return false;
    }
    out->height = glms_mat4_mulv3(ground->matrix, sw_v3(local.x, out->height, local.z), 1).y;
    sw_vec3 slope = glms_mat4_mulv3(ground->matrix, sw_v3(out->slope.x, 0, out->slope.y), 0);
    out->slope = (sw_vec2){{slope.x, slope.z}};
    return true;
}

bool sw_gather_floor(const sw_renderer *renderer, sw_vec3 point, sw_floor_spot *out)
{
    sw_vec3 unbaked = renderer->look->ambient_sky;
    *out = (sw_floor_spot){.light = unbaked, .sun = 1};
    bool found = renderer->level && sw_floor_sample(renderer->level->floor, point, unbaked, out);
    for (int i = 0; i < renderer->ground_count; i++) {
        sw_floor_spot spot;
        if (sample_ground(&renderer->grounds[i], point, unbaked, &spot) &&
            (!found || spot.height > out->height)) {
            spot.light = renderer->grounds[i].unlit ? out->light : spot.light;
            spot.sun = renderer->grounds[i].unlit ? out->sun : spot.sun;
            *out = spot;
            found = true;
        }
    }
    return found;
}

static sw_object make_object(sw_asset *asset, sw_mat4 matrix, sw_color tint, sw_color glow)
{
    return (sw_object){
        .instance = {.place = sw_rows_of(matrix),
                     .tint = glms_vec4(sw_color_linear(tint), glm_clamp_zo(tint.a)),
                     .glow = glms_vec4(glms_vec3_scale(sw_color_linear(glow), glow.a), 1),
                     .floor = {{0, 0, 0, 1}}},
        .matrix = matrix,
        .batch = {.asset = asset,
                  .bounds =
                      sw_bounds_grow(sw_bounds_transform(asset->bounds, &matrix), asset->reach),
                  .mirrored = glms_mat4_det(matrix) < 0},
    };
}

/* Lights an object by the floor under `position` and gives it a blob. */
static void stand_on_floor(sw_renderer *renderer, sw_object *object, sw_vec3 position, float scale)
{
    sw_floor_spot spot;
    bool found = sw_gather_floor(renderer, position, &spot);
    object->instance.floor = glms_vec4(spot.light, spot.sun);
    object->instance.actor = 1;
    if (found && object->batch.casts_shadow) {
        sw_shadows_add_blob(renderer, position, object->batch.asset->footprint * scale, &spot,
                            object->instance.glow.w);
    }
}

/* Returns whether an object, or its shadow, shows, and if so chooses its level of detail. */
static bool choose_detail(const sw_renderer *renderer, const sw_eye *eye, sw_object *object,
                          float scale)
{
    sw_batch *batch = &object->batch;
    float radius = batch->asset->sphere.radius * scale;
    sw_vec3 center = glms_vec3_center(batch->bounds.min, batch->bounds.max);
    float pixels = eye->pixels_per_metre /
                   fmaxf(sw_bounds_distance(batch->bounds, eye->camera.position), 1e-3f);
    bool seen = sw_eye_sees_box(eye, batch->bounds) ||
                (batch->casts_shadow && sw_cascades_may_show(renderer, eye, center, radius));
    if (!seen || !(radius * pixels > SMALLEST_PIXELS)) {
        return false;
    }
    if (!renderer->full_detail && !batch->asset->light_map && !object->alone) {
        batch->lod =
            sw_asset_choose_lod(batch->asset, renderer->preset->lod_pixels / (pixels * scale));
    }
    return true;
}

static void add_palette(sw_renderer *renderer, int actor, sw_object *object)
{
    const sw_model *model = object->batch.asset->model;
    const sw_mat4 *joints =
        model->joint_count > 0 ? sw_animator_pose(renderer->animator, actor) : NULL;
    bool posed = joints || (model->joint_count == 0 && model->morph_count > 0);
    if (!posed || !sw_morphs_add_weights(renderer, actor, model)) {
        return;
    }
    object->batch.palettes = renderer->palette_texture;
    object->instance.palette = (float)renderer->palette_count;
    for (int i = 0; i < model->joint_count; i++) {
        renderer->palettes[renderer->palette_count++] =
            sw_rows_of(glms_mat4_mul(joints[i], model->joints[i].inverse_bind));
    }
}

/* Joints that the rules place may lie outside the bounds of every clip. */
static void cover_joints(sw_renderer *renderer, int actor, sw_object *object, float scale)
{
    const sw_asset *asset = object->batch.asset;
    const sw_mat4 *joints = sw_animator_pose(renderer->animator, actor);
    for (int i = 0; joints && i < asset->model->joint_count; i++) {
        sw_vec3 at = glms_mat4_mulv3(object->matrix, glms_vec3(joints[i].col[3]), 1);
        object->batch.bounds =
            sw_bounds_join(object->batch.bounds, sw_bounds_of_sphere(at, asset->footprint * scale));
    }
}

static void add_outline(sw_renderer *renderer, const sw_actor *actor, sw_object shape)
{
    bool through_walls = actor->flags & SW_ACTOR_SILHOUETTE;
    sw_color color = actor->outline.a > 0 ? actor->outline : DEFAULT_SILHOUETTE;
    shape.instance.tint = (sw_vec4){{color.r, color.g, color.b, color.a * shape.instance.glow.w}};
    shape.batch.casts_shadow = false;
    shape.batch.faded = false;
    shape.alone = false;
    if (actor->outline.a > 0) {
        shape.batch.layer = SW_QUEUE_OUTLINES;
        sw_queue_add(&renderer->queue, &shape);
    }
    if (through_walls) {
        shape.batch.layer = SW_QUEUE_SILHOUETTES;
        sw_queue_add(&renderer->queue, &shape);
    }
}

static void add_first_person(sw_renderer *renderer, const sw_eye *eye, int index,
                             const sw_actor *actor, sw_asset *asset)
{
    sw_mat4 camera =
        sw_mat4_compose(eye->camera.position, sw_camera_rotation(&eye->camera), glms_vec3_one());
    sw_object object =
        make_object(asset, glms_mat4_mul(camera, sw_animator_matrix(renderer->animator, index)),
                    actor->tint, actor->glow);
    sw_parts_dress(renderer, index, &object);
    stand_on_floor(renderer, &object, eye->camera.position, 0);
    object.instance.glow.w = 1 - fmaxf(actor->transparency, 0);
    object.batch.faded = actor->transparency > 0;
    object.batch.layer = SW_QUEUE_FIRST_PERSON;
    add_palette(renderer, index, &object);
    sw_queue_add(&renderer->queue, &object);
}

static void add_actor(sw_renderer *renderer, const sw_eye *eye, int index, const sw_actor *actor,
                      sw_asset *asset)
{
    sw_object object =
        make_object(asset, sw_animator_matrix(renderer->animator, index), actor->tint, actor->glow);
    sw_batch *batch = &object.batch;
    bool scenery = actor->flags & SW_ACTOR_SCENERY;
    float scale = glms_vec3_max(glms_vec3_abs(actor->scale));
    object.instance.glow.w = 1 - fmaxf(actor->transparency, 0);
    object.alone = scenery && asset->sphere.radius * scale > LARGE_SCENERY;
    batch->faded = actor->transparency > 0;
    batch->layer = batch->faded ? SW_QUEUE_GHOSTS : scenery ? SW_QUEUE_SCENERY : SW_QUEUE_ACTORS;
    batch->casts_shadow = !(actor->flags & SW_ACTOR_NO_SHADOW);
    sw_parts_dress(renderer, index, &object);
    if (actor->joint_pose_count > 0) {
        cover_joints(renderer, index, &object, scale);
    }
    if (!choose_detail(renderer, eye, &object, scale)) {
        return;
    }
    if (actor->object) {
        /* Its origin may be a hinge in a wall. One as thin as a deck would get its own blob. */
        sw_vec3 foot = glms_vec3_center(batch->bounds.min, batch->bounds.max);
        foot.y = batch->bounds.min.y;
        stand_on_floor(renderer, &object, foot,
                       batch->bounds.max.y - foot.y > THICKEST_DECK ? scale : 0);
    } else if (!scenery) {
        /* What is held shares its parent's blob. */
        stand_on_floor(renderer, &object, actor->position, actor->parent ? 0 : scale);
    }
    add_palette(renderer, index, &object);
    sw_queue_add(&renderer->queue, &object);
    if (actor->outline.a > 0 || (actor->flags & SW_ACTOR_SILHOUETTE)) {
        add_outline(renderer, actor, object);
    }
}

static void add_actors(sw_renderer *renderer, const sw_eye *eye)
{
    int count = 0;
    const sw_actor *actors = sw_animator_actors(renderer->animator, &count);
    for (int i = 0; i < count; i++) {
        const sw_actor *actor = &actors[i];
        sw_asset *asset = sw_objects_asset(renderer, actor);
        if (!asset || actor->transparency >= 1 ||
            (eye->level_only && !(actor->flags & SW_ACTOR_SCENERY))) {
            continue;
        }
        if (actor->flags & SW_ACTOR_FIRST_PERSON) {
            add_first_person(renderer, eye, i, actor, asset);
        } else {
            add_actor(renderer, eye, i, actor, asset);
        }
    }
}

static void add_extra(sw_renderer *renderer, const sw_eye *eye, const sw_render_instance *extra)
{
    sw_asset *asset = sw_assets_get(renderer, extra->model);
    if (!asset) {
        return;
    }
    sw_vec3 scale = glms_vec3_eq(extra->scale, 0) ? glms_vec3_one() : extra->scale;
    sw_mat4 matrix = sw_mat4_compose(extra->position, sw_quat_or_identity(extra->rotation), scale);
    sw_object object = make_object(asset, matrix, extra->tint, extra->glow);
    object.batch.layer = SW_QUEUE_ACTORS;
    object.batch.casts_shadow = eye->shadowed;
    if (choose_detail(renderer, eye, &object, glms_vec3_max(glms_vec3_abs(scale)))) {
        stand_on_floor(renderer, &object, extra->position, 0);
        sw_queue_add(&renderer->queue, &object);
    }
}

static void add_level(sw_renderer *renderer)
{
    sw_object object =
        make_object(renderer->level, glms_mat4_identity(), (sw_color){0}, (sw_color){0});
    object.alone = true;
    object.batch.layer = SW_QUEUE_SCENERY;
    object.batch.casts_shadow = true;
    sw_queue_add(&renderer->queue, &object);
}

static void gather_lamps(sw_renderer *renderer, const sw_eye *eye, const sw_render_frame *frame)
{
    sw_lamps *lamps = &renderer->lamps;
    lamps->count = 0;
    lamps->capacity = renderer->preset->lamps;
    if (renderer->level) {
        sw_lamps_add_level(lamps, eye, renderer->level->model);
    }
    for (int i = 0; i < frame->light_count; i++) {
        sw_lamps_add(lamps, eye, &frame->lights[i]);
    }
    for (int i = 0; !eye->level_only && i < renderer->snapshot->light_count; i++) {
        sw_lamps_add(lamps, eye, &renderer->snapshot->lights[i]);
    }
    if (eye->tone_later) {
        sw_lamps_upload(lamps, renderer->gfx, renderer->lamp_block);
    }
}

void sw_gather(sw_renderer *renderer, const sw_eye *eye, const sw_render_frame *frame)
{
    sw_queue *queue = &renderer->queue;
    queue->object_count = 0;
    renderer->blob_count = 0;
    renderer->palette_count = 0;
    gather_lamps(renderer, eye, frame);
    if (renderer->level) {
        add_level(renderer);
    }
    add_actors(renderer, eye);
    for (int i = 0; i < frame->instance_count; i++) {
        add_extra(renderer, eye, &frame->instances[i]);
    }
    sw_queue_batch(queue, eye->camera.position);
    sw_crowds_gather(renderer, eye);

    int rows = (renderer->palette_count + SW_PALETTE_ROW - 1) / SW_PALETTE_ROW;
    sw_gfx_texture_write(renderer->palette_texture,
                         (sw_gfx_rect){.width = SW_PALETTE_ROW * 3, .height = rows},
                         renderer->palettes);
    sw_gfx_buffer_write(renderer->instance_buffer, queue->instances,
                        sizeof(sw_instance) * (size_t)queue->instance_count);
}
