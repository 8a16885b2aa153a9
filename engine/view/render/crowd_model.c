#include "view/render/crowd_model.h"

#include <swarf/pose.h>

#include <cglm/struct/affine.h>

#include "asset/formats.h"

enum {
    /* Frames are not interpolated, which halves what a vertex has to read, so they are many. */
    FRAMES_A_SECOND = 120,
    MAX_BAKED_JOINTS = SW_PALETTE_ROW * 2048,
    CELL_SIZE = 64, /* these two match impostor.glsl */
    MARGIN_BITS = 6,
    CELLS = SW_IMPOSTOR_SIDES * SW_IMPOSTOR_PHASES, /* of one clip */
};

static const float PICTURE_MARGIN = 1.1f; /* room for the limbs to swing */
static const float PICTURE_PITCH = 0.22f; /* impostors are seen from a little above */

static int place_clips(sw_crowd_model *crowd_model, const sw_model *model)
{
    int joints = sw_int_max(model->joint_count, 1);
    float most_frames = (float)sw_int_max(MAX_BAKED_JOINTS / crowd_model->clip_count / joints, 1);
    int total = 0;
    for (int i = 0; i < crowd_model->clip_count; i++) {
        sw_crowd_model_clip *baked = &crowd_model->clips[i];
        float seconds = baked->clip ? baked->clip->seconds : 0;
        baked->first = total;
        baked->frames = (int)glm_clamp(seconds * FRAMES_A_SECOND, 1, most_frames);
        baked->atlas_row = i < SW_IMPOSTOR_CLIPS ? i * SW_IMPOSTOR_PHASES : 0;
        total += baked->frames * joints;
    }
    return total;
}

static void bake_palettes(sw_crowd_model *crowd_model, sw_gfx *gfx, const sw_model *model,
                          sw_arena *scratch)
{
    int rows = (place_clips(crowd_model, model) + SW_PALETTE_ROW - 1) / SW_PALETTE_ROW;
    sw_rows *palettes = SW_ARRAY(scratch, sw_rows, rows * SW_PALETTE_ROW);
    sw_local *pose = SW_ARRAY(scratch, sw_local, model->joint_count);
    sw_mat4 *matrices = SW_ARRAY(scratch, sw_mat4, model->joint_count);
    for (int i = 0; i < crowd_model->clip_count; i++) {
        const sw_crowd_model_clip *baked = &crowd_model->clips[i];
        float step = baked->clip ? baked->clip->seconds / (float)baked->frames : 0;
        for (int frame = 0; frame < baked->frames; frame++) {
            sw_pose_sample(model, baked->clip, step * ((float)frame + 0.5f), false, pose);
            sw_pose_matrices(model, pose, matrices);
            sw_pose_palette(model, matrices, matrices);
            sw_rows *palette = palettes + baked->first + frame * model->joint_count;
            for (int joint = 0; joint < model->joint_count; joint++) {
                palette[joint] = sw_rows_of(matrices[joint]);
            }
        }
    }
    sw_gfx_texture_desc desc = {model->name, SW_PALETTE_ROW * 3, rows, SW_GFX_RGBA32F, palettes};
    crowd_model->palettes = sw_gfx_texture_create(crowd_model->arena, gfx, &desc);
}

/* An instance whose matrix brings the model into a cube from -1 to 1 that is seen along -Z, and
 * whose floor holds the scale and offset from there to its cell. */
static sw_instance pose_for_cell(const sw_asset *asset, const sw_crowd_model_clip *baked, int side,
                                 int row)
{
    const sw_crowd_model *crowd_model = asset->crowd_model;
    int frame = (row * 2 + 1) * baked->frames / (SW_IMPOSTOR_PHASES * 2);
    sw_quat turn = glms_quat_mul(glms_quatv(PICTURE_PITCH, sw_v3(1, 0, 0)),
                                 sw_quat_facing(SW_TAU * (float)side / SW_IMPOSTOR_SIDES, 0));
    sw_mat4 matrix =
        sw_mat4_compose(glms_vec3_zero(), turn, glms_vec3_broadcast(1 / crowd_model->half_size));
    sw_vec2 cell = {{1.0f / SW_IMPOSTOR_SIDES, 1.0f / SW_IMPOSTOR_PHASES}};
    return (sw_instance){
        .place = sw_rows_of(glms_translate(matrix, glms_vec3_negate(crowd_model->center))),
        /* Upside down, because reading the atlas back turns it over. */
        .floor = {{cell.x, -cell.y, (float)(side * 2 + 1) * cell.x - 1,
                   1 - (float)(row * 2 + 1) * cell.y}},
        .palette = (float)(baked->first + frame * asset->model->joint_count),
    };
}

static void draw_cells(sw_renderer *renderer, sw_asset *asset, const sw_crowd_model_clip *baked)
{
    sw_instance instances[CELLS];
    for (int i = 0; i < CELLS; i++) {
        instances[i] = pose_for_cell(asset, baked, i % SW_IMPOSTOR_SIDES, i / SW_IMPOSTOR_SIDES);
    }
    sw_gfx_buffer_write(renderer->instance_buffer, instances, sizeof instances);

    int lod = sw_asset_choose_lod(asset, asset->crowd_model->half_size / CELL_SIZE);
    sw_batch batch = {asset, .lod = lod, .count = CELLS, .palettes = asset->crowd_model->palettes,
                      .mirrored = true};
    for (sw_patch patch = {&batch}; sw_patch_next(&patch);) {
        sw_patch_bake(renderer, &patch);
    }
}

/* Returns the texels that a cell's picture leaves clear to its left, right, bottom and top. */
static uint32_t measure_margins(const sw_image *band, int side, int row)
{
    int low[2] = {CELL_SIZE / 2, CELL_SIZE / 2};
    int high[2] = {CELL_SIZE / 2, CELL_SIZE / 2};
    for (int y = 0; y < CELL_SIZE; y++) {
        const uint8_t *texels = sw_image_pixel(band, side * CELL_SIZE, row * CELL_SIZE + y);
        for (int x = 0; x < CELL_SIZE; x++) {
            if (texels[4 * x + 3] > 0) {
                low[0] = sw_int_min(low[0], x);
                high[0] = sw_int_max(high[0], x + 1);
                low[1] = sw_int_min(low[1], y);
                high[1] = sw_int_max(high[1], y + 1);
            }
        }
    }
    return (uint32_t)(low[0] | (CELL_SIZE - high[0]) << MARGIN_BITS | low[1] << 2 * MARGIN_BITS |
                      (CELL_SIZE - high[1]) << 3 * MARGIN_BITS);
}

static void bake_atlas(sw_renderer *renderer, sw_asset *asset, sw_arena *scratch)
{
    sw_gfx *gfx = renderer->gfx;
    sw_crowd_model *crowd_model = asset->crowd_model;
    sw_aabb bounds = asset->model->bounds;
    crowd_model->center = sw_v3(0, (bounds.min.y + bounds.max.y) / 2, 0);
    crowd_model->half_size =
        fmaxf(glms_vec3_max(glms_vec3_sub(bounds.max, bounds.min)) / 2 * PICTURE_MARGIN, 1e-3f);
    crowd_model->atlas_rows =
        sw_int_min(crowd_model->clip_count, SW_IMPOSTOR_CLIPS) * SW_IMPOSTOR_PHASES;

    /* A clip at a time, so that the target stays small. */
    sw_image band =
        sw_image_create(scratch, SW_IMPOSTOR_SIDES * CELL_SIZE, SW_IMPOSTOR_PHASES * CELL_SIZE);
    sw_gfx_target_desc target_desc = {"impostors", band.width, band.height, .depth = true};
    sw_gfx_target *target = sw_gfx_target_create(scratch, gfx, &target_desc);
    bool software = sw_gfx_describe(gfx).software;
    sw_gfx_texture_desc desc = {"impostors", band.width, crowd_model->atlas_rows * CELL_SIZE,
                                .mipmaps = !software, .nearest = software};
    crowd_model->atlas = target ? sw_gfx_texture_create(crowd_model->arena, gfx, &desc) : NULL;
    for (int i = 0; crowd_model->atlas && i < crowd_model->atlas_rows / SW_IMPOSTOR_PHASES; i++) {
        sw_gfx_begin_pass(gfx, &(sw_gfx_pass){target, .clear_color = true, .clear_depth = true});
        draw_cells(renderer, asset, &crowd_model->clips[i]);
        sw_gfx_read(gfx, target, band.pixels);
        sw_gfx_texture_write(crowd_model->atlas,
                             (sw_gfx_rect){0, i * band.height, band.width, band.height},
                             band.pixels);
        for (int cell = 0; cell < CELLS; cell++) {
            crowd_model->margins[i * CELLS + cell] =
                (float)measure_margins(&band, cell % SW_IMPOSTOR_SIDES, cell / SW_IMPOSTOR_SIDES);
        }
    }
}

static int index_of(const sw_crowd_model *crowd_model, const sw_model_clip *clip)
{
    for (int i = 0; i < crowd_model->clip_count; i++) {
        if (crowd_model->clips[i].clip == clip) {
            return i;
        }
    }
    return -1;
}

void sw_crowd_model_prepare(sw_renderer *renderer, sw_asset *asset, const sw_crowd *crowd)
{
    if (!asset->crowd_model) {
        asset->crowd_model = SW_NEW(asset->arena, sw_crowd_model);
        asset->crowd_model->arena = sw_arena_create(asset->arena);
    }
    sw_crowd_model *crowd_model = asset->crowd_model;
    int baked = crowd_model->clip_count;
    for (int i = 0; i < sw_int_max(crowd->clip_count, 1); i++) {
        const sw_model_clip *clip =
            sw_model_find_clip(asset->model, i < crowd->clip_count ? crowd->clips[i] : NULL);
        if (index_of(crowd_model, clip) < 0 && crowd_model->clip_count < SW_CROWD_MODEL_CLIPS) {
            crowd_model->clips[crowd_model->clip_count++].clip = clip;
        }
    }
    if (crowd_model->clip_count > baked) {
        sw_arena *scratch = sw_arena_create(NULL);
        sw_arena_reset(crowd_model->arena);
        bake_palettes(crowd_model, renderer->gfx, asset->model, scratch);
        bake_atlas(renderer, asset, scratch);
        sw_arena_destroy(scratch);
    }
}

const sw_crowd_model_clip *sw_crowd_model_find(const sw_asset *asset, const char *name)
{
    int index = index_of(asset->crowd_model, sw_model_find_clip(asset->model, name));
    return &asset->crowd_model->clips[sw_int_max(index, 0)];
}
