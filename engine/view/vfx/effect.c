#include "view/vfx/effect.h"

#include "asset/content/audit.h"
#include "view/vfx/vfx.h"

enum {
    MAX_KEYS = 16,
    MAX_PARTS = 16,
    MAX_BURST = 100000
};

#define FAR 1000 /* metres, and metres a second */
#define LONG 600 /* seconds */
#define BRIEF 0.01

#define CURVE(low, high) SW_FLOAT, SW_LIST, .min = (low), .max = (high), .max_count = MAX_KEYS
#define RANGE SW_VEC2, .check = sw_json_check_range
#define GRADIENT SW_COLOR, SW_LIST, .max_count = MAX_KEYS
#define LAYERS                                                                                   \
    SW_OBJECT, SW_LIST, .schema = &layer_schema, .min_count = 1, .max_count = SW_VFX_MAX_LAYERS, \
                        .required = true
#define PARTS(part) SW_OBJECT, SW_LIST, .schema = &(part), .max_count = MAX_PARTS

static const char *const frames[] = {"effect", "up", "ground", "camera", NULL};
static const char *const shapes[] = {"quad",     "disc", "ring", "arc", "sphere",
                                     "cylinder", "cone", "beam", NULL};

SW_SCHEMA(paint_schema, sw_vfx_paint, SW_FIELD(sw_vfx_paint, color, GRADIENT),
          SW_FIELD(sw_vfx_paint, edge, GRADIENT), SW_FIELD(sw_vfx_paint, glow, CURVE(0, 64)),
          SW_FIELD(sw_vfx_paint, additive, CURVE(0, 1)), SW_FIELD(sw_vfx_paint, erode, CURVE(0, 1)),
          SW_FIELD(sw_vfx_paint, sharpness, SW_FLOAT, .min = 0.1, .max = 64, .fallback = 1),
          SW_FIELD(sw_vfx_paint, lit, SW_FLOAT, .max = 1), SW_FIELD(sw_vfx_paint, flash, SW_BOOL));

SW_SCHEMA(timing_schema, sw_vfx_timing, SW_FIELD(sw_vfx_timing, delay, SW_FLOAT, .max = LONG),
          SW_FIELD(sw_vfx_timing, life, SW_FLOAT, .min = BRIEF, .max = LONG, .fallback = 1),
          SW_FIELD(sw_vfx_timing, hold, SW_BOOL));

static void check_texture(sw_json_check *check, void *value)
{
    sw_error error = {0};
    if (!sw_content_path(sw_json_content(check), *(const char **)value, &error)) {
        sw_json_problem(check, NULL, "%s", error.message);
    }
}

static void check_emitter(sw_json_check *check, void *value)
{
    sw_vfx_emitter *emitter = value;
    if (emitter->burst == 0 && emitter->rate == 0 && emitter->per_metre == 0) {
        sw_json_problem(check, NULL, "emits nothing: give it a burst, a rate or per_metre");
    }
    if (emitter->hollow > emitter->spread) {
        sw_json_problem(check, "hollow", "must not be wider than the spread");
    }
    if (emitter->frame == SW_VFX_CAMERA && glms_vec3_min(emitter->deviation) <= 0) {
        sw_json_problem(check, "deviation", "weather needs a box: give it three sizes above zero");
    }
    for (int i = 0; i < emitter->size.count; i++) {
        emitter->largest = fmaxf(emitter->largest, emitter->size.items[i]);
    }
}

SW_CHECKED_SCHEMA(
    emitter_schema, sw_vfx_emitter, check_emitter,
    SW_FIELD(sw_vfx_emitter, texture, SW_TEXT, .required = true, .check = check_texture),
    SW_FIELD(sw_vfx_emitter, paint, SW_OBJECT, SW_MERGED, .schema = &paint_schema),
    SW_FIELD(sw_vfx_emitter, burst, SW_INT, .max = MAX_BURST),
    SW_FIELD(sw_vfx_emitter, rate, SW_FLOAT, .max = MAX_BURST),
    SW_FIELD(sw_vfx_emitter, per_metre, SW_FLOAT, .max = 100),
    SW_FIELD(sw_vfx_emitter, delay, SW_FLOAT, .max = LONG),
    SW_FIELD(sw_vfx_emitter, duration, SW_FLOAT, .min = BRIEF, .max = LONG, .fallback = 1),
    SW_FIELD(sw_vfx_emitter, prewarm, SW_BOOL), SW_FIELD(sw_vfx_emitter, scatter, SW_BOOL),
    SW_FIELD(sw_vfx_emitter, frame, SW_CHOICE, .choices = frames),
    SW_FIELD(sw_vfx_emitter, offset, SW_VEC3, .min = -FAR, .max = FAR),
    SW_FIELD(sw_vfx_emitter, deviation, SW_VEC3, .max = FAR),
    SW_FIELD(sw_vfx_emitter, velocity, SW_VEC3, .min = -FAR, .max = FAR),
    SW_FIELD(sw_vfx_emitter, radius, RANGE, .max = FAR),
    SW_FIELD(sw_vfx_emitter, speed, RANGE, .min = -FAR, .max = FAR),
    SW_FIELD(sw_vfx_emitter, life, RANGE, .min = BRIEF, .max = LONG, .fallback = 1),
    SW_FIELD(sw_vfx_emitter, spread, SW_DEGREES, .max = 180, .fallback = 180),
    SW_FIELD(sw_vfx_emitter, hollow, SW_DEGREES, .max = 180),
    SW_FIELD(sw_vfx_emitter, inherit, SW_FLOAT, .max = 1),
    SW_FIELD(sw_vfx_emitter, gravity, SW_FLOAT, .min = -FAR, .max = FAR),
    SW_FIELD(sw_vfx_emitter, drag, SW_FLOAT, .max = 100),
    SW_FIELD(sw_vfx_emitter, bounce, SW_FLOAT, .max = 1, .fallback = -1),
    SW_FIELD(sw_vfx_emitter, blown, SW_FLOAT, .max = 4),
    SW_FIELD(sw_vfx_emitter, size, CURVE(0, FAR), .min_count = 1, .required = true),
    SW_FIELD(sw_vfx_emitter, size_deviation, SW_FLOAT, .max = 1, .fallback = 0.25),
    SW_FIELD(sw_vfx_emitter, growth, SW_FLOAT, .max = 1, .fallback = 1),
    SW_FIELD(sw_vfx_emitter, turn, SW_DEGREES, .max = 180, .fallback = 180),
    SW_FIELD(sw_vfx_emitter, spin, SW_DEGREES, .max = 7200),
    SW_FIELD(sw_vfx_emitter, tumble, SW_DEGREES, .max = 7200),
    SW_FIELD(sw_vfx_emitter, stretch, SW_FLOAT, .max = 1),
    SW_FIELD(sw_vfx_emitter, sway, SW_FLOAT, .max = 10),
    SW_FIELD(sw_vfx_emitter, twinkle, SW_FLOAT, .max = 64),
    SW_FIELD(sw_vfx_emitter, priority, SW_FLOAT, .max = 1),
    SW_FIELD(sw_vfx_emitter, near, SW_FLOAT, .min = 0.05, .max = 100, .fallback = 0.6));

SW_SCHEMA(layer_schema, sw_vfx_layer,
          SW_FIELD(sw_vfx_layer, texture, SW_TEXT, .required = true, .check = check_texture),
          SW_FIELD(sw_vfx_layer, tiles, SW_VEC2, .min = -256, .max = 256, .fallback = 1),
          SW_FIELD(sw_vfx_layer, scroll, SW_VEC2, .min = -256, .max = 256),
          SW_FIELD(sw_vfx_layer, per_metre, SW_BOOL));

SW_SCHEMA(mesh_schema, sw_vfx_mesh, SW_FIELD(sw_vfx_mesh, shape, SW_CHOICE, .choices = shapes),
          SW_FIELD(sw_vfx_mesh, layers, LAYERS),
          SW_FIELD(sw_vfx_mesh, paint, SW_OBJECT, SW_MERGED, .schema = &paint_schema),
          SW_FIELD(sw_vfx_mesh, timing, SW_OBJECT, SW_MERGED, .schema = &timing_schema),
          SW_FIELD(sw_vfx_mesh, frame, SW_CHOICE, .choices = frames),
          SW_FIELD(sw_vfx_mesh, offset, SW_VEC3, .min = -FAR, .max = FAR),
          SW_FIELD(sw_vfx_mesh, size, CURVE(0, FAR)),
          SW_FIELD(sw_vfx_mesh, length, CURVE(-FAR, FAR)),
          SW_FIELD(sw_vfx_mesh, start, CURVE(-FAR, FAR)), SW_FIELD(sw_vfx_mesh, span, SW_BOOL),
          SW_FIELD(sw_vfx_mesh, inner, SW_FLOAT, .max = 1, .fallback = 0.7),
          SW_FIELD(sw_vfx_mesh, angle, SW_DEGREES, .max = 360, .fallback = 140),
          SW_FIELD(sw_vfx_mesh, rim, SW_FLOAT, .min = -1, .max = 1),
          SW_FIELD(sw_vfx_mesh, turn, SW_DEGREES, .max = 180),
          SW_FIELD(sw_vfx_mesh, spin, SW_DEGREES, .min = -7200, .max = 7200));

static void check_decal(sw_json_check *check, void *value)
{
    (void)check;
    sw_vfx_mesh *mesh = value;
    mesh->projected = mesh->shape <= SW_VFX_RING && mesh->frame != SW_VFX_CAMERA;
}

static const sw_field decal_fields[] = {
    {.key = "mesh", .type = SW_OBJECT, .shape = SW_MERGED, .schema = &mesh_schema},
    SW_FIELD(sw_vfx_mesh, depth, SW_FLOAT, .max = FAR),
};
static const sw_schema decal_schema = {SW_FIELDS(sw_vfx_mesh, decal_fields), .check = check_decal};

static void check_trail(sw_json_check *check, void *value)
{
    sw_vfx_trail *trail = value;
    trail->is_blade = trail->tip_joint || !glms_vec3_eq(trail->tip, 0);
    if (!trail->is_blade && trail->size.count == 0) {
        sw_json_problem(check, NULL, "has no width: give it a size, a tip or a tip_joint");
    }
}

SW_CHECKED_SCHEMA(trail_schema, sw_vfx_trail, check_trail, SW_FIELD(sw_vfx_trail, layers, LAYERS),
                  SW_FIELD(sw_vfx_trail, paint, SW_OBJECT, SW_MERGED, .schema = &paint_schema),
                  SW_FIELD(sw_vfx_trail, joint, SW_TEXT, .refers = SW_REFERS_JOINT),
                  SW_FIELD(sw_vfx_trail, tip_joint, SW_TEXT, .refers = SW_REFERS_JOINT),
                  SW_FIELD(sw_vfx_trail, offset, SW_VEC3, .min = -FAR, .max = FAR),
                  SW_FIELD(sw_vfx_trail, tip, SW_VEC3, .min = -FAR, .max = FAR),
                  SW_FIELD(sw_vfx_trail, size, CURVE(0, FAR)),
                  SW_FIELD(sw_vfx_trail, delay, SW_FLOAT, .max = LONG),
                  SW_FIELD(sw_vfx_trail, duration, SW_FLOAT, .min = BRIEF, .max = LONG,
                           .fallback = 0.3),
                  SW_FIELD(sw_vfx_trail, life, SW_FLOAT, .min = BRIEF, .max = LONG,
                           .fallback = 0.2));

SW_SCHEMA(lamp_schema, sw_vfx_lamp,
          SW_FIELD(sw_vfx_lamp, timing, SW_OBJECT, SW_MERGED, .schema = &timing_schema),
          SW_FIELD(sw_vfx_lamp, color, GRADIENT), SW_FIELD(sw_vfx_lamp, strength, CURVE(0, 64)),
          SW_FIELD(sw_vfx_lamp, range, SW_FLOAT, .min = 0.01, .max = FAR, .required = true),
          SW_FIELD(sw_vfx_lamp, offset, SW_VEC3, .min = -FAR, .max = FAR));

SW_SCHEMA(debris_schema, sw_vfx_debris,
          SW_FIELD(sw_vfx_debris, models, SW_TEXT, SW_LIST, .min_count = 1, .max_count = MAX_PARTS,
                   .required = true, .check = sw_content_check_model_exists),
          SW_FIELD(sw_vfx_debris, count, SW_INT, .min = 1, .max = 64, .fallback = 1),
          SW_FIELD(sw_vfx_debris, deviation, SW_VEC3, .max = FAR),
          SW_FIELD(sw_vfx_debris, speed, RANGE, .max = FAR, .fallback = 5),
          SW_FIELD(sw_vfx_debris, life, RANGE, .min = BRIEF, .max = LONG, .fallback = 4),
          SW_FIELD(sw_vfx_debris, size, RANGE, .min = 0.01, .max = 100, .fallback = 1),
          SW_FIELD(sw_vfx_debris, spread, SW_DEGREES, .max = 180, .fallback = 60),
          SW_FIELD(sw_vfx_debris, bounce, SW_FLOAT, .max = 1, .fallback = 0.35),
          SW_FIELD(sw_vfx_debris, glow, SW_COLOR));

SW_SCHEMA(blast_schema, sw_vfx_blast,
          SW_FIELD(sw_vfx_blast, radius, SW_FLOAT, .min = 0.01, .max = FAR, .required = true),
          SW_FIELD(sw_vfx_blast, speed, SW_FLOAT, .max = FAR, .required = true));

static void measure_duration(sw_json_check *check, void *value)
{
    (void)check;
    sw_vfx_effect *effect = value;
    for (int i = 0; i < effect->emitters.count; i++) {
        const sw_vfx_emitter *emitter = &effect->emitters.items[i];
        float end = emitter->delay + (emitter->rate > 0 ? emitter->duration : 0);
        effect->duration = fmaxf(effect->duration, end);
    }
    for (int i = 0; i < effect->meshes.count; i++) {
        sw_vfx_timing timing = effect->meshes.items[i].timing;
        effect->duration = fmaxf(effect->duration, timing.delay + timing.life);
    }
    for (int i = 0; i < effect->lights.count; i++) {
        sw_vfx_timing timing = effect->lights.items[i].timing;
        effect->duration = fmaxf(effect->duration, timing.delay + timing.life);
    }
}

static const sw_field effect_fields[] = {
    SW_FIELD(sw_vfx_effect, emitters, PARTS(emitter_schema)),
    SW_FIELD(sw_vfx_effect, meshes, PARTS(mesh_schema)),
    SW_FIELD(sw_vfx_effect, decals, PARTS(decal_schema)),
    SW_FIELD(sw_vfx_effect, trails, PARTS(trail_schema)),
    SW_FIELD(sw_vfx_effect, lights, PARTS(lamp_schema)),
    SW_FIELD(sw_vfx_effect, debris, PARTS(debris_schema)),
    SW_FIELD(sw_vfx_effect, blast, SW_OBJECT, SW_OPTIONAL, .schema = &blast_schema),
    SW_FIELD(sw_vfx_effect, limit, SW_INT, .min = 1, .max = 1024, .fallback = 48),
    SW_FIELD(sw_vfx_effect, fade, SW_FLOAT, .max = 10),
};
const sw_schema sw_vfx_effect_schema = {SW_FIELDS(sw_vfx_effect, effect_fields),
                                        .check = measure_duration};

bool sw_vfx_check(sw_content *content, const char *file, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    bool valid = sw_content_json(content, arena, file, &sw_vfx_effect_schema, NULL, error) != NULL;
    sw_arena_destroy(arena);
    return valid;
}

/* Two neighbours among evenly spread values, and how far it is from the first to the second. */
typedef struct between {
    int first, second;
    float amount;
} between;

static between locate(int count, float share)
{
    float place = glm_clamp_zo(share) * (float)(count - 1);
    int first = (int)place;
    return (between){first, sw_int_min(first + 1, count - 1), place - (float)first};
}

float sw_vfx_curve_at(sw_vfx_curve curve, float share, float fallback)
{
    if (curve.count == 0) {
        return fallback;
    }
    between keys = locate(curve.count, share);
    return glm_lerp(curve.items[keys.first], curve.items[keys.second], keys.amount);
}

sw_color sw_vfx_gradient_at(sw_vfx_gradient gradient, float share, sw_color fallback)
{
    if (gradient.count == 0) {
        return fallback;
    }
    between keys = locate(gradient.count, share);
    return sw_color_mix(gradient.items[keys.first], gradient.items[keys.second], keys.amount);
}

sw_vfx_shade sw_vfx_paint_at(const sw_vfx_paint *paint, float share)
{
    sw_color color = sw_vfx_gradient_at(paint->color, share, (sw_color){1, 1, 1, 1});
    sw_color edge = sw_vfx_gradient_at(paint->edge, share, (sw_color){0, 0, 0, 1});
    float glow = sw_vfx_curve_at(paint->glow, share, 1);
    float additive = sw_vfx_curve_at(paint->additive, share, 0);
    float erode = sw_vfx_curve_at(paint->erode, share, 0);
    return (sw_vfx_shade){
        .color = glms_vec4(glms_vec3_scale(sw_color_linear(color), glow), color.a),
        .edge = glms_vec4(glms_vec3_scale(sw_color_linear(edge), glow), additive),
        .mask = {{erode, paint->sharpness, paint->lit, paint->flash ? 1 : 0}},
    };
}
