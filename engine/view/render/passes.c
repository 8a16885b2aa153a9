/* The order of a frame. */
#include "view/render/renderer.h"

static const float NEAR_PLANE = 0.08f;
static const float FIRST_PERSON_NEAR_PLANE = 0.01f;
static const float FIRST_PERSON_FOV = 55 * SW_PI / 180;
static const float NEAREST_DEPTH = -0.999f;
static const float HIDDEN_LINE_OPACITY = 0.25f;

/* The layout matches frame.glsl. */
typedef struct sw_frame_block {
    sw_mat4 view_projection;
    sw_vec4 camera_position, camera_right, camera_up, camera_forward;
    sw_vec4 viewport;
    sw_vec4 fog_color, fog_range;
    sw_vec4 sun_direction, sun_color;
    sw_vec4 ambient_sky, ambient_ground, rim_color;
    sw_vec4 exposure;
} sw_frame_block;

void sw_passes_set_eye(sw_renderer *renderer, const sw_eye *eye)
{
    const sw_look *look = renderer->look;
    float width = (float)eye->width;
    float height = (float)eye->height;
    sw_frame_block block = {
        .view_projection = eye->view_projection,
        .camera_position = glms_vec4(eye->camera.position, renderer->clock),
        .camera_right = glms_vec4(eye->right, eye->tangent.x),
        .camera_up = glms_vec4(eye->up, eye->tangent.y),
        .camera_forward = glms_vec4(eye->forward, 0),
        .viewport = {{width, height, 1 / width, 1 / height}},
        .fog_color = glms_vec4(look->fog, 1),
        .fog_range = {{look->fog_start, 1 / (look->fog_end - look->fog_start),
                       1 / fmaxf(eye->detail_distance, 1e-3f)}},
        .sun_direction = glms_vec4(look->sun_direction, 0),
        .sun_color = glms_vec4(look->sun, 1),
        .ambient_sky = glms_vec4(look->ambient_sky, look->from_probe),
        .ambient_ground = glms_vec4(look->ambient_ground, look->wetness),
        .rim_color = glms_vec4(look->rim, look->fill),
        .exposure = {{look->exposure, eye->tone_later ? 0 : 1, look->neutral}},
    };
    sw_gfx_buffer_write(renderer->frame_block, &block, sizeof block);
    sw_gfx_set_block(renderer->gfx, "Frame", renderer->frame_block);
}

static void draw_halos(sw_renderer *renderer)
{
    float strength = renderer->preset->halos * fminf(renderer->look->bloom, 1.5f);
    for (int i = 0; i < renderer->queue.object_count; i++) {
        const sw_object *object = &renderer->queue.objects[i];
        if (object->batch.layer == SW_QUEUE_SCENERY) {
            sw_halos_draw(renderer->gfx, object->batch.asset->halos, &object->matrix, strength);
        }
    }
}

static bool has_layer(const sw_queue *queue, sw_queue_layer layer)
{
    for (int i = 0; i < queue->batch_count; i++) {
        if (queue->batches[i].layer == layer) {
            return true;
        }
    }
    return false;
}

void sw_passes_draw_world(sw_renderer *renderer, const sw_eye *eye)
{
    /* Scenery is cheaper to draw after the actors that hide some of it, but silhouettes need it
     * first. */
    bool silhouettes = has_layer(&renderer->queue, SW_QUEUE_SILHOUETTES);
    if (silhouettes) {
        sw_surfaces_draw(renderer, eye, SW_QUEUE_SCENERY);
        sw_outlines_draw_silhouettes(renderer, eye);
    }
    sw_surfaces_draw(renderer, eye, SW_QUEUE_ACTORS);
    sw_crowds_draw_impostors(renderer, SW_GFX_OPAQUE);
    if (!silhouettes) {
        sw_surfaces_draw(renderer, eye, SW_QUEUE_SCENERY);
    }
    sw_shadows_draw_blobs(renderer);
    sw_sky_draw(renderer);
    sw_blended_draw(renderer, eye, SW_QUEUE_SCENERY, SW_QUEUE_GHOSTS);
    sw_outlines_draw(renderer, eye);
    draw_halos(renderer);
}

static void draw_lines(sw_renderer *renderer)
{
    const sw_snapshot *snapshot = renderer->snapshot;
    if (snapshot->line_count == 0) {
        return;
    }
    sw_gfx_buffer_write(renderer->line_buffer, snapshot->lines,
                        sizeof(sw_debug_line) * (size_t)snapshot->line_count);
    float opacity = HIDDEN_LINE_OPACITY;
    sw_gfx_call call = {
        .shader = sw_gfx_shader_get(renderer->gfx, "shaders/line.glsl", NULL),
        .geometry = renderer->lines,
        .state = {SW_GFX_ALPHA, SW_GFX_DEPTH_BEHIND},
        .primitive = SW_GFX_LINES,
        .count = 2,
        .instances = snapshot->line_count,
        .uniforms = {{"opacity", &opacity}},
    };
    sw_gfx_draw(renderer->gfx, &call);
    opacity = 1;
    call.state.depth = SW_GFX_DEPTH_TEST;
    sw_gfx_draw(renderer->gfx, &call);
}

void sw_renderer_place_camera(sw_renderer *renderer, const sw_camera *camera,
                              float first_person_fov)
{
    float spread =
        sw_camera_tangent(camera) / tanf(sw_float_or(first_person_fov, FIRST_PERSON_FOV) / 2);
    renderer->camera_rotation = sw_camera_rotation(camera);
    renderer->first_person_to_world =
        sw_mat4_compose(camera->position, renderer->camera_rotation, sw_v3(spread, spread, 1));
}

/* With the depth cleared it is in front of everything, and its own parts still hide each other. */
static void draw_first_person(sw_renderer *renderer, const sw_eye *world, sw_gfx_pass pass,
                              float fov)
{
    sw_camera camera = world->camera;
    camera.fov = sw_float_or(fov, FIRST_PERSON_FOV);
    sw_eye eye = sw_eye_make(&camera, world->width, world->height, FIRST_PERSON_NEAR_PLANE);
    eye.tone_later = world->tone_later;
    eye.shadowed = world->shadowed;
    eye.detail_distance = world->detail_distance;

    renderer->first_person_matrix = eye.view_projection;
    sw_renderer_place_camera(renderer, &world->camera, fov);
    if (has_layer(&renderer->queue, SW_QUEUE_FIRST_PERSON)) {
        sw_passes_set_eye(renderer, &eye);
        sw_gfx_begin_pass(renderer->gfx, &pass);
        sw_surfaces_draw(renderer, &eye, SW_QUEUE_FIRST_PERSON);
        sw_blended_draw(renderer, &eye, SW_QUEUE_FIRST_PERSON, SW_QUEUE_FIRST_PERSON);
    }
}

static void draw_depth(void *context)
{
    sw_renderer *renderer = context;
    sw_mat4 in_front = renderer->first_person_matrix;
    for (int column = 0; column < 4; column++) {
        in_front.col[column].z = in_front.col[column].w * NEAREST_DEPTH;
    }
    for (int i = 0; i < renderer->queue.batch_count; i++) {
        const sw_batch *batch = &renderer->queue.batches[i];
        bool first_person = batch->layer == SW_QUEUE_FIRST_PERSON;
        sw_shape_style style = {{SW_GFX_NO_COLOR, SW_GFX_DEPTH_WRITE},
                                first_person ? &in_front : &renderer->world_matrix};
        if (batch->layer < SW_QUEUE_OUTLINES) {
            sw_surfaces_draw_shape(renderer, batch, &style);
        }
    }
    sw_crowds_draw_impostors(renderer, SW_GFX_NO_COLOR);
}

/* A game may go on drawing in the world after the frame. That must work alike whether or not the
 * world was drawn straight into the output, so the output gets the camera, and depth on demand. */
static void finish_output(sw_renderer *renderer, const sw_eye *world, sw_gfx_target *output)
{
    sw_gfx_rect area = sw_gfx_target_area(renderer->gfx, output);
    sw_eye eye = sw_eye_make(&world->camera, area.width, area.height, NEAR_PLANE);
    eye.detail_distance = world->detail_distance;
    sw_passes_set_eye(renderer, &eye);
    sw_screens_draw(renderer, &eye, output);
    renderer->world_matrix = eye.view_projection;
    bool has_depth = world->to_window && world->width == area.width &&
                     world->height == area.height &&
                     !has_layer(&renderer->queue, SW_QUEUE_FIRST_PERSON);
    if (!has_depth) {
        sw_gfx_owe_depth(renderer->gfx, (sw_gfx_depth_debt){output, draw_depth, renderer});
    }
}

void sw_renderer_draw(sw_renderer *renderer, const sw_render_frame *frame)
{
    SW_ASSERT(renderer->snapshot);
    sw_gfx *gfx = renderer->gfx;
    sw_gfx_owe_depth(gfx, (sw_gfx_depth_debt){0});
    sw_renderer_govern(renderer, frame->target ? 0 : frame->seconds);
    sw_gfx_pass pass = sw_post_begin(renderer, frame->target);
    sw_eye eye = sw_eye_make(&frame->camera, pass.viewport.width, pass.viewport.height, NEAR_PLANE);
    eye.tone_later = pass.target && renderer->preset->bloom_levels > 0;
    eye.to_window = !pass.target;
    eye.shadowed = eye.tone_later && sw_cascades_prepare(renderer);
    eye.detail_distance = renderer->preset->detail_distance;

    sw_probes_refresh(renderer, &eye);
    sw_gather(renderer, &eye, frame);
    sw_passes_set_eye(renderer, &eye);
    if (eye.shadowed) {
        sw_cascades_draw(renderer, &eye);
    }
    sw_gfx_begin_pass(gfx, &pass);
    sw_warm_up(renderer, &eye, &pass);
    /* The sky covers whatever the rest does not, so the colour needs no clearing. */
    pass.clear_depth = true;
    sw_gfx_begin_pass(gfx, &pass);
    sw_passes_draw_world(renderer, &eye);
    if (frame->late_pass) {
        frame->late_pass(frame->context,
                         &(sw_render_view){gfx, frame->camera, eye.view_projection, eye.width,
                                           eye.height, renderer->quality});
    }
    draw_lines(renderer);
    draw_first_person(renderer, &eye, pass, frame->first_person_fov);
    sw_post_finish(renderer, frame->target);
    finish_output(renderer, &eye, frame->target);
}
