/* swarf inspect: what the engine makes of a model, as JSON or for reading. */
#include <swarf/animation.h>
#include <swarf/json.h>
#include <swarf/pose.h>

#include "asset/formats.h"
#include "commands.h"
#include "cooker/cooker.h"

static const char *const shape_names[] = {"box", "sphere", "capsule", "hull", "mesh"};
static const char *const light_names[] = {"point", "spot", "sun"};

static int lod_triangles(const sw_model *model, int lod)
{
    int count = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        count += model->meshes[i].lods[lod].count / 3;
    }
    return count;
}

/* Adding zero turns -0 into 0. */
static const char *vector(sw_arena *arena, sw_vec3 v)
{
    return sw_arena_format(arena, "[%.7g, %.7g, %.7g]", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

static void print_bounds(sw_arena *arena, sw_aabb box)
{
    printf(", \"bounds_min\": %s, \"bounds_max\": %s", vector(arena, box.min),
           vector(arena, box.max));
}

static void print_properties(sw_arena *arena, sw_properties properties)
{
    printf(", \"properties\": {");
    for (int i = 0; i < properties.count; i++) {
        const sw_property *property = &properties.items[i];
        printf("%s%s: ", i ? ", " : "", sw_json_quote(arena, property->name));
        if (property->type == SW_PROPERTY_NUMBER) {
            printf("%.15g", property->number);
        } else {
            fputs(property->type == SW_PROPERTY_VECTOR ? vector(arena, property->vector)
                                                       : sw_json_quote(arena, property->text),
                  stdout);
        }
    }
    printf("}}");
}

static void begin_item(sw_arena *arena, int index, const char *name)
{
    printf("%s{\"name\": %s", index ? ", " : "", sw_json_quote(arena, name));
}

static void print_colliders(sw_arena *arena, const sw_model *model, bool drawn)
{
    for (int i = 0, shown = 0; i < model->collider_count; i++) {
        const sw_model_collider *collider = &model->colliders[i];
        if (collider->drawn == drawn) {
            begin_item(arena, shown++, collider->name);
            printf(", \"shape\": \"%s\"", shape_names[collider->volume.kind]);
            print_bounds(arena, collider->volume.bounds);
            print_properties(arena, collider->properties);
        }
    }
}

static void print_level_json(sw_arena *arena, const sw_model *model)
{
    printf(", \"entities\": [");
    for (int i = 0; i < model->entity_count; i++) {
        const sw_model_entity *entity = &model->entities[i];
        begin_item(arena, i, entity->name);
        printf(", \"type\": %s, \"position\": %s, \"yaw\": %.7g",
               sw_json_quote(arena, entity->type), vector(arena, entity->position),
               entity->yaw + 0.0);
        print_bounds(arena, entity->volume.bounds);
        print_properties(arena, entity->properties);
    }
    printf("], \"colliders\": [");
    print_colliders(arena, model, false);
    printf("], \"solids\": [");
    print_colliders(arena, model, true);
    printf("], \"lights\": [");
    for (int i = 0; i < model->light_count; i++) {
        const sw_model_light *light = &model->lights[i];
        begin_item(arena, i, light->name);
        printf(", \"kind\": \"%s\", \"position\": %s, \"direction\": %s, \"range\": %.7g, "
               "\"strength\": %.7g, \"angle\": %.7g, \"core\": %.7g, \"dynamic\": %s}",
               light_names[light->kind], vector(arena, light->position),
               vector(arena, light->direction), light->range, light->strength, light->angle,
               sw_properties_number(light->properties, "core", 0),
               light->dynamic ? "true" : "false");
    }
    printf("], \"navmesh_polygons\": %d, \"light_map\": %s", model->navmesh.polygon_count,
           model->light_map.width > 0 ? "true" : "false");
}

static const char *role_joint(const sw_model *model, int role)
{
    int joint = sw_model_role(model, (sw_role)role);
    return joint < 0 ? NULL : model->joints[joint].name;
}

static void print_character_json(sw_arena *arena, const sw_model *model)
{
    printf(", \"humanoid\": %s", model->humanoid ? "{" : "null");
    for (int role = 0, shown = 0; role < SW_ROLE_COUNT; role++) {
        if (role_joint(model, role)) {
            printf("%s\"%s\": %s", shown++ ? ", " : "", sw_role_name((sw_role)role),
                   sw_json_quote(arena, role_joint(model, role)));
        }
    }
    printf("%s, \"aliases\": {", model->humanoid ? "}" : "");
    for (int i = 0; i < model->alias_count; i++) {
        printf("%s%s: %s", i ? ", " : "", sw_json_quote(arena, model->aliases[i].name),
               sw_json_quote(arena, model->clips[model->aliases[i].clip].name));
    }
    printf("}, \"morphs\": [");
    for (int i = 0; i < model->morph_count; i++) {
        printf("%s%s", i ? ", " : "", sw_json_quote(arena, model->morphs[i].name));
    }
    printf("], \"parts\": [");
    for (int i = 0; i < model->part_count; i++) {
        begin_item(arena, i, model->parts[i].name);
        printf(", \"hidden\": %s}", model->parts[i].hidden ? "true" : "false");
    }
    printf("]");
}

/* Returns the x, y, z and yaw that a clip's root motion ends at, or NULL if it has none. */
static const float *root_motion_end(const sw_model_clip *clip)
{
    const sw_model_track *track = &clip->root_motion;
    return track->key_count > 0 ? &track->values[4 * (track->key_count - 1)] : NULL;
}

static void print_motion_json(sw_arena *arena, const sw_model_clip *clip)
{
    const float *end = root_motion_end(clip);
    if (end) {
        printf(", \"root_motion\": {\"travel\": %s, \"yaw\": %.7g}",
               vector(arena, sw_v3(end[0], end[1], end[2])), end[3] + 0.0);
    }
    if (clip->cycles > 0) {
        printf(", \"velocity\": %s, \"contact\": %.7g, \"strides\": %d",
               vector(arena, clip->velocity), clip->contact, clip->cycles);
    }
    for (int i = 0; i < clip->event_count; i++) {
        fputs(i ? ", " : ", \"events\": [", stdout);
        begin_item(arena, 0, clip->events[i].name);
        printf(", \"time\": %.7g}%s", clip->events[i].time, i + 1 < clip->event_count ? "" : "]");
    }
}

static void print_blends_json(sw_arena *arena, const sw_model *model)
{
    printf(", \"blends\": {");
    for (int i = 0; i < model->blend_count; i++) {
        const sw_model_blend *blend = &model->blends[i];
        printf("%s%s: [", i ? ", " : "", sw_json_quote(arena, blend->name));
        for (int j = 0; j < blend->clip_count; j++) {
            printf("%s%s", j ? ", " : "", sw_json_quote(arena, model->clips[blend->clips[j]].name));
        }
        printf("]");
    }
    printf("}");
}

static void print_json(sw_arena *arena, const sw_model *model)
{
    printf("{\"triangles\": %d", model->source_triangles);
    print_bounds(arena, model->bounds);
    printf(", \"joints\": %d, \"meshes\": %d, \"lods\": [", model->joint_count, model->mesh_count);
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        printf("%s%d", lod ? ", " : "", lod_triangles(model, lod));
    }
    printf("], \"materials\": [");
    for (int i = 0; i < model->material_count; i++) {
        int texture = model->materials[i].maps[SW_MAP_COLOR].texture;
        begin_item(arena, i, model->materials[i].name);
        printf(", \"texture\": %s}",
               texture < 0 ? "null" : sw_json_quote(arena, model->textures[texture].name));
    }
    printf("], \"clips\": [");
    for (int i = 0; i < model->clip_count; i++) {
        begin_item(arena, i, model->clips[i].name);
        printf(", \"seconds\": %.7g", model->clips[i].seconds);
        print_motion_json(arena, &model->clips[i]);
        printf("}");
    }
    printf("]");
    print_character_json(arena, model);
    print_blends_json(arena, model);
    print_level_json(arena, model);
}

static void print_pose_json(sw_arena *arena, const sw_model *model, const sw_model_clip *clip,
                            float time)
{
    sw_actor actor = {.base = {clip ? clip->name : NULL, time}};
    float *weights = SW_ARRAY(arena, float, model->morph_count);
    sw_pose_morphs(model, &actor, weights);
    const sw_model_vertex *vertices = sw_pose_morph_vertices(arena, model, weights);
    sw_local *pose = SW_ARRAY(arena, sw_local, model->joint_count);
    sw_mat4 *matrices = SW_ARRAY(arena, sw_mat4, model->joint_count);
    sw_pose_sample(model, clip, time, false, pose);
    sw_pose_matrices(model, pose, matrices);
    /* The pose is where the file has it, even if the clip's travel has been taken out. */
    sw_root_motion moved =
        sw_playback_root_motion(model, &(sw_playback){actor.base.clip}, &actor.base);
    sw_mat4 root = sw_mat4_compose(moved.step, sw_quat_facing(moved.yaw, 0), glms_vec3_one());
    for (int i = 0; i < model->joint_count; i++) {
        matrices[i] = glms_mat4_mul(root, matrices[i]);
    }
    printf(", \"pose\": {\"joints\": [");
    for (int i = 0; i < model->joint_count; i++) {
        begin_item(arena, i, model->joints[i].name);
        printf(", \"position\": %s}", vector(arena, glms_vec3(matrices[i].col[3])));
    }
    printf("], \"morphs\": {");
    for (int i = 0; i < model->morph_count; i++) {
        printf("%s%s: %.7g", i ? ", " : "", sw_json_quote(arena, model->morphs[i].name),
               weights[i]);
    }
    printf("}, \"corners\": [");
    sw_pose_palette(model, matrices, matrices);
    for (int i = 0, shown = 0; i < model->mesh_count; i++) {
        sw_model_range range = model->meshes[i].lods[0];
        for (int j = range.first; j < range.first + range.count; j++) {
            sw_vec3 at = sw_pose_skin(&vertices[model->indices[j]], matrices);
            printf("%s[%.7g, %.7g, %.7g]", shown++ ? ", " : "", at.x, at.y, at.z);
        }
    }
    printf("]}");
}

static void print_level_text(sw_arena *arena, const sw_model *model)
{
    for (int i = 0; i < model->entity_count; i++) {
        const sw_model_entity *entity = &model->entities[i];
        printf("entity     %s: %s at %s", entity->name, entity->type,
               vector(arena, entity->position));
        for (int j = 0; j < entity->properties.count; j++) {
            printf(", %s = %s", entity->properties.items[j].name, entity->properties.items[j].text);
        }
        printf("\n");
    }
    for (int i = 0; i < model->collider_count; i++) {
        const sw_model_collider *collider = &model->colliders[i];
        printf("%-10s %s: %s from %s to %s\n", collider->drawn ? "solid" : "collider",
               collider->name, shape_names[collider->volume.kind],
               vector(arena, collider->volume.bounds.min),
               vector(arena, collider->volume.bounds.max));
    }
    for (int i = 0; i < model->light_count; i++) {
        const sw_model_light *light = &model->lights[i];
        printf("light      %s: %s %s at %s\n", light->name, light->dynamic ? "dynamic" : "baked",
               light_names[light->kind], vector(arena, light->position));
    }
    if (model->light_map.width > 0) {
        printf("light map  %d x %d\n", model->light_map.width, model->light_map.height);
    }
    if (model->navmesh.polygon_count > 0) {
        printf("navmesh    %d polygons\n", model->navmesh.polygon_count);
    }
}

static void print_character_text(const sw_model *model)
{
    if (model->joint_count > 0 && !model->humanoid) {
        printf("humanoid   no\n");
    }
    for (int role = 0; model->humanoid && role < SW_ROLE_COUNT; role++) {
        const char *joint = role_joint(model, role);
        printf("humanoid   %s: %s\n", sw_role_name((sw_role)role), joint ? joint : "(none)");
    }
    /* A level's objects would fill the screen. */
    for (int i = 0; model->part_count > 1 && model->light_map.width == 0 && i < model->part_count;
         i++) {
        printf("part       %s%s\n", model->parts[i].name, model->parts[i].hidden ? ": hidden" : "");
    }
    for (int i = 0; i < model->morph_count; i++) {
        printf("morph      %s: %g at rest\n", model->morphs[i].name, model->morphs[i].weight);
    }
    for (int i = 0; i < model->alias_count; i++) {
        printf("alias      %s: %s\n", model->aliases[i].name,
               model->clips[model->aliases[i].clip].name);
    }
}

static void print_motion_text(sw_arena *arena, const sw_model_clip *clip)
{
    const float *end = root_motion_end(clip);
    if (end) {
        printf("           root motion of %s metres and %.0f degrees\n",
               vector(arena, sw_v3(end[0], end[1], end[2])), glm_deg(end[3]) + 0.0);
    }
    if (clip->cycles > 0) {
        printf("           a gait of %.2f m/s at %.0f degrees to the left; the left foot is under "
               "it at %.3f s\n",
               glms_vec3_norm(clip->velocity), glm_deg(sw_vec3_yaw(clip->velocity)) + 0.0,
               clip->contact);
    }
    for (int i = 0; i < clip->event_count; i++) {
        printf("           event %s at %.3f s\n", clip->events[i].name, clip->events[i].time);
    }
}

static void print_blends_text(const sw_model *model)
{
    for (int blend = 0; blend < model->blend_count; blend++) {
        const sw_model_blend *at = &model->blends[blend];
        printf("blend      %s", at->name);
        for (int i = 0; i < at->clip_count; i++) {
            const sw_model_clip *clip = &model->clips[at->clips[i]];
            printf("%s %s%s", i ? "," : ":", clip->name,
                   clip->cycles > 0 ? "" : " (speed unknown)");
        }
        printf("\n");
    }
}

static void print_text(sw_arena *arena, const sw_model *model)
{
    printf("triangles  %d in %d meshes; by level of detail", model->source_triangles,
           model->mesh_count);
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        printf("%s %d", lod ? "," : "", lod_triangles(model, lod));
    }
    printf("\nbounds     %s to %s metres\n", vector(arena, model->bounds.min),
           vector(arena, model->bounds.max));
    printf("joints     %d", model->joint_count);
    for (int i = 0; i < model->joint_count; i++) {
        printf("%s %s", i ? "," : ":", model->joints[i].name);
    }
    printf("\n");
    for (int i = 0; i < model->material_count; i++) {
        printf("material   %s\n", model->materials[i].name);
    }
    for (int i = 0; i < model->texture_count; i++) {
        const sw_model_texture *texture = &model->textures[i];
        printf("texture    %s: %d x %d\n", texture->name, texture->image.width,
               texture->image.height);
    }
    for (int i = 0; i < model->clip_count; i++) {
        printf("clip       %s: %.3f s\n", model->clips[i].name, model->clips[i].seconds);
        print_motion_text(arena, &model->clips[i]);
    }
    print_character_text(model);
    print_blends_text(model);
    print_level_text(arena, model);
}

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    bool json = false;
    const char *clip_name = NULL;
    const char *clips = NULL;
    float time = -1;
    const sw_option options[] = {
        {"--json", .help = "print one JSON object", .flag = &json},
        {"--clips", NULL, "OTHER", "with this file's clips, fitted to the model", .text = &clips},
        {"--clip", NULL, "NAME", "with --json, add where this clip puts joints and triangles",
         .text = &clip_name},
        {"--time", NULL, "S", "... at this time; with no clip, in the rest pose", .number = &time,
         .max = SW_MODEL_MAX_SECONDS},
    };
    sw_texts files = {0};
    int status = 0;
    command_syntax syntax = {options, SW_COUNT(options), 1, 1};
    if (!command_parse(self, arena, arguments, syntax, &files, &status)) {
        return status;
    }
    sw_error error = {0};
    const sw_model *model = cooker_load(arena, files.items[0], clips, &error);
    if (!model) {
        return command_failed(&error);
    }
    const sw_model_clip *clip = sw_model_find_clip(model, clip_name);
    if (clip_name && !clip) {
        return command_lacks_clip(files.items[0], model, clip_name);
    }
    if (!json) {
        print_text(arena, model);
        return SW_EXIT_DONE;
    }
    print_json(arena, model);
    if (clip || time >= 0) {
        print_pose_json(arena, model, clip, glm_max(time, 0));
    }
    printf("}\n");
    return SW_EXIT_DONE;
}

const command inspect_command = {"inspect", "FILE [--json]",
                                 "Says what the engine makes of a model or a level.", run};
