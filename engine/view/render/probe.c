/* Cube maps: the level's reflection probes, captures, and the pictures that looks name. */
#include "view/render/renderer.h"

#include <string.h>

enum {
    FACES = 6,
    MAX_PROBES = 32,
    PROBE_SIZE = 64,
    SHARP_PROBE_SIZE = 128, /* for a room, and on the full path */
    LARGEST_FACE = SW_IMAGE_MAX_SIDE / FACES,
};

static const float NEAR_PLANE = 0.1f;
static const float ROOM_SLACK = 0.01f; /* so that a room holds its own floor */

/* Yaw and pitch of the faces of a picture: +X, -X, +Y, -Y, +Z, -Z. */
static const sw_vec2 face_angles[FACES] = {{{SW_PI / 2, 0}},  {{-SW_PI / 2, 0}}, {{0, SW_PI / 2}},
                                           {{0, -SW_PI / 2}}, {{0, 0}},          {{SW_PI, 0}}};

typedef struct cube_image {
    const sw_image *image;
    const sw_gfx_texture *texture;
    sw_arena *arena;
    bool warned;
} cube_image;

struct sw_probes {
    sw_arena *captures;
    sw_names *images;
    sw_probe probes[MAX_PROBES];
    int count;
    int look_revision;       /* a new level is a new look too */
    bool full;               /* they are for the full path */
    const sw_image *picture; /* the look's, if that is the one probe */
    const sw_gfx_texture *reflectance;
};

sw_probes *sw_probes_create(sw_arena *arena)
{
    sw_probes *probes = SW_NEW(arena, sw_probes);
    probes->captures = sw_arena_create(arena);
    probes->images = sw_names_create(arena);
    probes->look_revision = -1;
    return probes;
}

/* The pictures are as a camera sees them, and GL's faces are mirrored. Looking up with x negated,
 * as frame_cube_direction does, undoes that if the two X faces change places. */
static const sw_gfx_texture *make_cube(sw_gfx *gfx, sw_arena *arena, const sw_image *strip)
{
    int size = strip->height;
    sw_arena *scratch = sw_arena_create(NULL);
    sw_image column = sw_image_create(scratch, size, size * FACES);
    for (int face = 0; face < FACES; face++) {
        int place = face < 2 ? 1 - face : face;
        for (int y = 0; y < size; y++) {
            memcpy(sw_image_pixel(&column, 0, place * size + y),
                   sw_image_pixel(strip, face * size, y), (size_t)size * 4);
        }
    }
    sw_gfx_texture_desc desc = {"cube map",   size,           size, .pixels = column.pixels,
                                .cube = true, .mipmaps = true};
    const sw_gfx_texture *texture = sw_gfx_texture_create(arena, gfx, &desc);
    sw_arena_destroy(scratch);
    return texture;
}

/* Draws what is seen along a face into a square of a strip. `like` says how. */
static void draw_face(sw_renderer *renderer, const sw_eye *like, sw_gfx_target *strip, int face,
                      int place)
{
    int size = sw_gfx_target_area(renderer->gfx, strip).height;
    sw_camera camera = {like->camera.position, face_angles[face].x, face_angles[face].y,
                        .fov = SW_PI / 2};
    sw_eye eye = sw_eye_make(&camera, size, size, NEAR_PLANE);
    eye.level_only = like->level_only;
    eye.tone_later = like->tone_later;
    eye.shadowed = like->shadowed;
    sw_gather(renderer, &eye, &(sw_render_frame){0});
    sw_passes_set_eye(renderer, &eye);
    sw_gfx_begin_pass(
        renderer->gfx,
        &(sw_gfx_pass){strip, {place * size, 0, size, size}, .clear_depth = face == 0});
    sw_passes_draw_world(renderer, &eye);
}

/* Returns the six faces side by side, or an empty image if the device cannot draw them. */
static sw_image capture(sw_renderer *renderer, sw_arena *arena, const sw_eye *like, int size)
{
    sw_gfx *gfx = renderer->gfx;
    sw_gfx_target_desc desc = {"cube map", size * FACES, size, .depth = true};
    sw_gfx_target *target = sw_gfx_target_create(arena, gfx, &desc);
    if (!target) {
        return (sw_image){0};
    }
    for (int face = 0; face < FACES; face++) {
        draw_face(renderer, like, target, face, face);
    }
    sw_image strip = sw_image_create(arena, size * FACES, size);
    sw_gfx_read(gfx, target, strip.pixels);
    for (int i = 0; i < strip.width * strip.height; i++) {
        strip.pixels[i * 4 + 3] = 255;
    }
    sw_gfx_begin_pass(gfx, &(sw_gfx_pass){0});
    return strip;
}

/* This stays on the device, with each face upside down. With the Y faces changing places as well
 * as the X ones, that is the whole cube upside down. */
static const sw_gfx_texture *capture_light(sw_renderer *renderer, sw_arena *scratch,
                                           const sw_eye *like)
{
    int size = SHARP_PROBE_SIZE;
    sw_gfx_target_desc desc = {"probe", size * FACES, size, SW_GFX_RGBA16F, .depth = true};
    sw_gfx_target *strip = sw_gfx_target_create(scratch, renderer->gfx, &desc);
    for (int face = 0; face < FACES; face++) {
        draw_face(renderer, like, strip, face, face < 4 ? face ^ 1 : face);
    }
    sw_gfx_texture_desc cube = {"probe", size, size, SW_GFX_RGBA16F, .cube = true, .mipmaps = true};
    sw_gfx_texture *seen = sw_gfx_texture_create(scratch, renderer->gfx, &cube);
    sw_gfx_copy_faces(seen, 0, true);
    return sw_prefilter_cube(renderer, renderer->probes->captures, seen, false);
}

static sw_probe capture_probe(sw_renderer *renderer, const sw_eye *eye, sw_vec3 position,
                              const sw_aabb *room)
{
    sw_eye like = *eye;
    like.camera.position = position;
    like.level_only = true;
    sw_aabb box = room ? *room : (sw_aabb){0};
    sw_probe probe = {
        .place = {glms_vec4(position, room ? 1 : 0), glms_vec4(box.min, 1), glms_vec4(box.max, 0)}};
    sw_arena *scratch = sw_arena_create(NULL);
    if (eye->tone_later) {
        probe.texture = capture_light(renderer, scratch, &like);
    } else {
        sw_image strip = capture(renderer, scratch, &like, room ? SHARP_PROBE_SIZE : PROBE_SIZE);
        probe.texture =
            strip.pixels ? make_cube(renderer->gfx, renderer->probes->captures, &strip) : NULL;
    }
    sw_arena_destroy(scratch);
    return probe;
}

/* None is put to use before all are captured, so that their order does not show. */
static int capture_probes(sw_renderer *renderer, const sw_eye *eye)
{
    sw_probe *probes = renderer->probes->probes;
    int count = 0;
    const sw_model_entity *entity = NULL;
    while (renderer->level && count < MAX_PROBES &&
           (entity = sw_model_next_entity(renderer->level->model, "probe", entity))) {
        bool room = sw_properties_number(entity->properties, "room", 0) != 0;
        probes[count++] =
            capture_probe(renderer, eye, entity->position, room ? &entity->volume.bounds : NULL);
    }
    if (count == 0) {
        probes[count++] = capture_probe(renderer, eye, eye->camera.position, NULL);
    }
    return count;
}

void sw_probes_refresh(sw_renderer *renderer, const sw_eye *eye)
{
    sw_probes *probes = renderer->probes;
    const char *name = renderer->look->probe_image;
    const sw_gfx_texture *cube = sw_probes_image(renderer, name);
    const sw_image *picture =
        cube ? ((cube_image *)sw_names_get(probes->images, name))->image : NULL;
    if (probes->look_revision == renderer->looks->revision && probes->full == eye->tone_later &&
        probes->picture == picture) {
        return;
    }
    probes->look_revision = renderer->looks->revision;
    probes->full = eye->tone_later;
    probes->picture = picture;
    probes->count = 0;
    sw_arena_reset(probes->captures);
    sw_passes_set_eye(renderer, eye);
    if (probes->full && !probes->reflectance) {
        probes->reflectance = sw_prefilter_reflectance(renderer, renderer->arena);
    }
    if (cube) {
        cube = probes->full ? sw_prefilter_cube(renderer, probes->captures, cube, true) : cube;
        probes->probes[probes->count++] = (sw_probe){cube, .place[1].w = 1};
    } else {
        probes->count = capture_probes(renderer, eye);
    }
}

static bool room_holds(const sw_probe *probe, sw_vec3 point)
{
    sw_aabb room = {glms_vec3(probe->place[1]), glms_vec3(probe->place[2])};
    return probe->place[0].w != 0 && sw_bounds_distance(room, point) < ROOM_SLACK;
}

sw_probe sw_probes_choose(sw_renderer *renderer, const sw_eye *eye, sw_aabb bounds)
{
    sw_probe best = {0};
    /* One draw has one probe: that of the room that it is in, or else the one for the part that is
     * nearest to the camera. */
    sw_vec3 point = glms_vec3_minv(glms_vec3_maxv(eye->camera.position, bounds.min), bounds.max);
    float nearest = INFINITY;
    for (int i = 0; i < renderer->probes->count; i++) {
        const sw_probe *candidate = &renderer->probes->probes[i];
        if (room_holds(candidate, glms_vec3_center(bounds.min, bounds.max))) {
            best = *candidate;
            break;
        }
        float distance = glms_vec3_distance2(glms_vec3(candidate->place[0]), point);
        if (distance < nearest) {
            nearest = distance;
            best = *candidate;
        }
    }
    best.reflectance = renderer->probes->reflectance;
    return best;
}

const sw_gfx_texture *sw_probes_image(sw_renderer *renderer, const char *name)
{
    if (!name) {
        return NULL;
    }
    sw_probes *probes = renderer->probes;
    cube_image *cube = sw_names_get(probes->images, name);
    if (!cube) {
        cube = SW_NEW(renderer->arena, cube_image);
        cube->arena = sw_arena_create(renderer->arena);
        sw_names_set(probes->images, name, cube);
    }
    sw_content *content = sw_content_peek(renderer->content);
    const sw_image *image = sw_content_image(content, name, NULL);
    bool usable = image && image->width == image->height * FACES;
    if (usable && image != cube->image) {
        sw_arena_reset(cube->arena);
        cube->image =
            sw_content_image(sw_content_track(renderer->content, cube->arena), name, NULL);
        cube->texture = make_cube(renderer->gfx, cube->arena, image);
    } else if (image && !usable && !cube->warned) {
        sw_error_warn("%s: a cube map is six squares side by side, but this is %dx%d", name,
                      image->width, image->height);
    } else if (!image && !cube->warned) {
        sw_error error = {0};
        sw_content_image(content, name, &error);
        sw_error_warn("%s", error.message);
    }
    cube->warned = !usable;
    return cube->texture;
}

bool sw_renderer_save_cubemap(sw_renderer *renderer, sw_vec3 position, int size, const char *path,
                              sw_error *error)
{
    SW_ASSERT(renderer->snapshot);
    if (size < 1 || size > LARGEST_FACE) {
        return sw_error_set(error, "%s: a face must be from 1 to %d pixels, not %d", path,
                            LARGEST_FACE, size);
    }
    sw_arena *scratch = sw_arena_create(NULL);
    sw_image strip = capture(renderer, scratch, &(sw_eye){.camera.position = position}, size);
    bool saved = strip.pixels ? sw_image_save(&strip, path, error)
                              : sw_error_set(error, "%s: the device cannot draw so large", path);
    sw_arena_destroy(scratch);
    return saved;
}
