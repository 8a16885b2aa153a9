#include "view/studio.h"

#include <swarf/platform.h>

#include <stdlib.h>

#include <SDL_video.h>

#include "asset/cooked.h"
#include "asset/formats.h"
#include "view/gfx/gl.h"

enum {
    MAX_BOXES = 16,
    BOX_VERTICES = 24,
    BOX_INDICES = 36,
};

studio *studio_open_device(void)
{
    sw_arena *arena = test_arena();
    sw_error error = {0};
    studio *set = SW_NEW(arena, studio);
    test_write(
        "content/looks/studio.json",
        "{\"sun\": {\"direction\": [0, 1, -1], \"color\": \"#ffffff\", \"strength\": 0.7},"
        " \"ambient\": {\"sky\": \"#808080\", \"ground\": \"#808080\"},"
        " \"sky\": {\"top\": \"#000000\", \"horizon\": \"#000000\", \"bottom\": \"#000000\"},"
        " \"fog\": {\"color\": \"#000000\", \"start\": 500, \"end\": 900},"
        " \"rim\": {\"strength\": 0}}");
    sw_content_desc folders = {.folder = test_source("content"),
                               .overlay = test_scratch("content")};
    set->content = sw_content_create(arena, &folders, &error);
    assert_ok(set->content, &error);
    sw_platform_desc window = {.width = STUDIO_WIDTH, .height = STUDIO_HEIGHT, .offscreen = true};
    assert_ok(sw_platform_create(arena, &window, &error), &error);
    set->gfx = sw_gfx_create(arena, &(sw_gfx_desc){set->content}, &error);
    assert_ok(set->gfx, &error);
    sw_gfx_begin_frame(set->gfx, STUDIO_WIDTH, STUDIO_HEIGHT);
    return set;
}

studio *studio_open(sw_quality quality)
{
    sw_error error = {0};
    studio *set = studio_open_device();
    set->renderer = sw_renderer_create(
        test_arena(), &(sw_renderer_desc){set->gfx, set->content, quality}, &error);
    assert_ok(set->renderer, &error);
    set->snapshot = sw_snapshot_create(test_arena());
    set->frame.camera.position = sw_v3(0, 1, -5);
    studio_clear(set);
    return set;
}

void studio_clear(studio *set)
{
    sw_snapshot_clear(set->snapshot);
    set->snapshot->look = "looks/studio";
}

sw_image studio_shoot(studio *set)
{
    sw_gfx_begin_frame(set->gfx, STUDIO_WIDTH, STUDIO_HEIGHT);
    sw_renderer_update(set->renderer, NULL, set->snapshot, 1, 1.0f / 60);
    sw_renderer_draw(set->renderer, &set->frame);
    sw_gfx_rect area = sw_gfx_target_area(set->gfx, set->frame.target);
    sw_image picture = sw_image_create(test_arena(), area.width, area.height);
    sw_gfx_read(set->gfx, set->frame.target, picture.pixels);
    GLenum (*get_error)(void) = NULL;
    *(void **)&get_error = SDL_GL_GetProcAddress("glGetError");
    assert_int_equal(get_error(), GL_NO_ERROR);
    return picture;
}

sw_vec3 studio_pixel(const sw_image *picture, int x, int y)
{
    assert_between(x, 0, picture->width - 1);
    assert_between(y, 0, picture->height - 1);
    const uint8_t *pixel = sw_image_pixel(picture, x, y);
    return glms_vec3_divs(sw_v3(pixel[0], pixel[1], pixel[2]), 255);
}

sw_vec3 studio_color_at(const studio *set, const sw_image *picture, sw_vec3 point)
{
    sw_vec2 size = {{(float)picture->width, (float)picture->height}};
    sw_vec2 pixel;
    assert_true(sw_camera_project(&set->frame.camera, size, point, &pixel));
    return studio_pixel(picture, (int)pixel.x, (int)pixel.y);
}

bool studio_is(sw_vec3 color, sw_vec3 hue)
{
    for (int i = 0; i < 3; i++) {
        if (hue.raw[i] > 0.5f ? color.raw[i] < 0.4f : color.raw[i] > 0.25f) {
            return false;
        }
    }
    return true;
}

int studio_count(const sw_image *picture, sw_vec3 hue)
{
    int count = 0;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            count += studio_is(studio_pixel(picture, x, y), hue);
        }
    }
    return count;
}

double studio_difference(const sw_image *a, const sw_image *b)
{
    double sum = 0;
    for (int i = 0; i < a->width * a->height * 4; i++) {
        sum += i % 4 < 3 ? abs(a->pixels[i] - b->pixels[i]) : 0;
    }
    return sum / (a->width * a->height * 3);
}

sw_model *studio_model(void)
{
    sw_arena *arena = test_arena();
    sw_model *model = SW_NEW(arena, sw_model);
    model->name = "test";
    model->vertices = SW_ARRAY(arena, sw_model_vertex, MAX_BOXES * BOX_VERTICES);
    model->indices = SW_ARRAY(arena, uint32_t, MAX_BOXES * BOX_INDICES);
    model->meshes = SW_ARRAY(arena, sw_model_mesh, MAX_BOXES);
    model->materials = SW_ARRAY(arena, sw_model_material, MAX_BOXES);
    return model;
}

/* The light map lies over the box as seen from above. */
static void add_face(sw_model *model, sw_aabb box, int axis, bool positive)
{
    static const uint32_t order[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < SW_COUNT(order); i++) {
        model->indices[model->index_count++] = (uint32_t)model->vertex_count + order[i];
    }
    for (int corner = 0; corner < 4; corner++) {
        sw_vec3 side = {0};
        side.raw[axis] = positive;
        side.raw[(axis + (positive ? 1 : 2)) % 3] = (float)(corner & 1);
        side.raw[(axis + (positive ? 2 : 1)) % 3] = (float)(corner >> 1);
        sw_model_vertex vertex = {
            .position =
                glms_vec3_add(box.min, glms_vec3_mul(side, glms_vec3_sub(box.max, box.min))),
            .light_uv = {{side.x, side.z}},
            .color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX},
        };
        vertex.normal.raw[axis] = positive ? 1 : -1;
        model->vertices[model->vertex_count++] = vertex;
    }
}

sw_model_material *studio_box(sw_model *model, sw_vec3 min, sw_vec3 max, sw_vec3 color)
{
    assert_true(model->mesh_count < MAX_BOXES);
    sw_model_range range = {model->index_count, BOX_INDICES};
    for (int face = 0; face < 6; face++) {
        add_face(model, (sw_aabb){min, max}, face / 2, face % 2);
    }
    bool first = model->mesh_count == 0;
    model->bounds.min = first ? min : glms_vec3_minv(model->bounds.min, min);
    model->bounds.max = first ? max : glms_vec3_maxv(model->bounds.max, max);
    model->meshes[model->mesh_count++] =
        (sw_model_mesh){"box", model->material_count, -1, .bounds = {min, max},
                        .lods = {range, range, range, range}};
    sw_model_material *material = &model->materials[model->material_count++];
    *material = sw_model_plain_material("paint");
    material->color = glms_vec4(color, 1);
    material->roughness = 1;
    return material;
}

static sw_model_joint make_joint(const char *name, int index)
{
    return (sw_model_joint){
        .name = name,
        .parent = index - 1,
        .descendants = 2 - index,
        .rest = {glms_quat_identity(), sw_v3(0, index > 0, 0), glms_vec3_one()},
        .inverse_bind =
            sw_mat4_compose(sw_v3(0, (float)-index, 0), glms_quat_identity(), glms_vec3_one()),
    };
}

static sw_model_clip make_clip(const char *name, int joint, sw_model_channel channel,
                               const float values[8])
{
    sw_arena *arena = test_arena();
    sw_model_track track = {joint, channel, 2,
                            sw_arena_copy(arena, (float[]){0, 1}, 2 * sizeof(float)),
                            sw_arena_copy(arena, values, 8 * sizeof(float))};
    return (sw_model_clip){name, 1, sw_arena_copy(arena, &track, sizeof track), 1};
}

sw_model *studio_post(void)
{
    sw_model *model = studio_model();
    for (int part = 0; part < 2; part++) {
        float bottom = (float)part;
        studio_box(model, sw_v3(-0.25f, bottom, -0.25f), sw_v3(0.25f, bottom + 1, 0.25f),
                   STUDIO_RED)
            ->unlit = true;
        model->meshes[part].skinned = true;
        model->meshes[part].bounds = (sw_aabb){sw_v3(-1.25f, 0, -1), sw_v3(1.25f, 2, 1)};
    }
    for (int i = 0; i < model->vertex_count; i++) {
        model->vertices[i].joints[0] = (uint16_t)(i / BOX_VERTICES);
        model->vertices[i].weights[0] = UINT16_MAX;
    }
    sw_model_joint joints[] = {make_joint("root", 0), make_joint("spine", 1), make_joint("tip", 2)};
    model->joints = sw_arena_copy(test_arena(), joints, sizeof joints);
    model->joint_count = SW_COUNT(joints);
    const float half = sqrtf(0.5f);
    sw_model_clip clips[] = {
        make_clip("bow", 1, SW_CHANNEL_ROTATION, (float[8]){half, 0, 0, half, half, 0, 0, half}),
        make_clip("left", 0, SW_CHANNEL_POSITION, (float[8]){1, 0, 0, 1, 0, 0}),
        make_clip("right", 0, SW_CHANNEL_POSITION, (float[8]){-1, 0, 0, -1, 0, 0}),
        make_clip("sweep", 0, SW_CHANNEL_POSITION, (float[8]){1, 0, 0, -1, 0, 0}),
    };
    model->clips = sw_arena_copy(test_arena(), clips, sizeof clips);
    model->clip_count = SW_COUNT(clips);
    return model;
}

void studio_save(const char *name, const sw_model *model)
{
    sw_error error = {0};
    assert_ok(sw_model_check(model, &error), &error);
    sw_bytes bytes = sw_model_encode(test_arena(), model);
    const char *file = sw_arena_format(test_arena(), "content/%s" SW_COOKED_ENDING, name);
    assert_ok(sw_file_write(test_scratch(file), bytes.data, bytes.size, &error), &error);
}

void studio_save_box(const char *name, sw_vec3 min, sw_vec3 max, sw_vec3 color)
{
    sw_model *model = studio_model();
    studio_box(model, min, max, color)->unlit = true;
    studio_save(name, model);
}
