#include "asset/sample.h"

#include <string.h>

#include <swarf/pose.h>

#include "asset/formats.h"

/* Sets an array and its count to a copy of the listed items. */
#define FILL(items, count, type, ...)             \
    ((count) = SW_COUNT(((type[]){__VA_ARGS__})), \
     (items) = sw_arena_copy(arena, (type[]){__VA_ARGS__}, sizeof(type) * (count)))

static void add_rig(sw_arena *arena, sw_model *model)
{
    sw_local none = {glms_quat_identity(), glms_vec3_zero(), glms_vec3_one()};
    sw_local aside = {none.rotation, sw_v3(1, 0, 0), none.scale};
    sw_mat4 back = sw_mat4_compose(sw_v3(-1, 0, 0), none.rotation, none.scale);
    FILL(model->joints, model->joint_count, sw_model_joint,
         {"base", -1, 1, none, glms_mat4_identity()}, {"arm", 0, 0, aside, back},
         {"spare", -1, 0, none, glms_mat4_identity()});

    int numbers = 0;
    sw_model_track turn = {0, SW_CHANNEL_ROTATION};
    FILL(turn.times, turn.key_count, float, 0, 1);
    FILL(turn.values, numbers, float, 0, 0, 0, 1, 0, sqrtf(0.5f), 0, sqrtf(0.5f));
    sw_model_track step = {2, SW_CHANNEL_POSITION};
    FILL(step.times, step.key_count, float, 0.25f, 0.5f, 0.5f);
    FILL(step.values, numbers, float, 0, 0, 0, 0, 0, 0, 0, 1, 0);
    sw_model_clip clip = {"Rig|Swing", 1};
    FILL(clip.tracks, clip.track_count, sw_model_track, turn, step);
    sw_model_track smile = {0, SW_CHANNEL_WEIGHT, 2, turn.times, turn.times};
    FILL(clip.morph_tracks, clip.morph_track_count, sw_model_track, smile);
    FILL(clip.events, clip.event_count, sw_model_event, {"step", 0.5f});
    clip.root_motion = (sw_model_track){0, SW_CHANNEL_ROOT, 2, turn.times, turn.values};
    FILL(model->clips, model->clip_count, sw_model_clip, clip);
    FILL(model->blends, model->blend_count, sw_model_blend, {"move", SW_NEW(arena, int), 1});
    model->humanoid = SW_ARRAY(arena, int, SW_ROLE_COUNT);
    memset(model->humanoid, -1, SW_ROLE_COUNT * sizeof(int));
}

static void add_looks(sw_arena *arena, sw_model *model)
{
    sw_vec4 along = {{1, 0, 0, 1}};
    FILL(model->tangents, model->tangent_count, sw_vec4, along, along, along);
    sw_model_morph smile = {"smile"};
    FILL(smile.deltas, smile.delta_count, sw_model_delta, {0, sw_v3(0, 1, 0)}, {2, sw_v3(0, 0, 1)});
    FILL(model->morphs, model->morph_count, sw_model_morph, smile);
    FILL(model->parts, model->part_count, sw_model_part, {"body"});
    FILL(model->pieces, model->piece_count, sw_model_piece, {0, 0, {{0, 3}, {0, 3}}});
    model->meshes[0].has_tangents = true;
    model->meshes[0].morphed = true;
}

static void add_level(sw_arena *arena, sw_model *model)
{
    sw_properties properties;
    FILL(properties.items, properties.count, sw_property, {"lives", SW_PROPERTY_NUMBER, "3", 3},
         {"speed", SW_PROPERTY_TEXT, " 2.5"}, {"goal", SW_PROPERTY_TEXT, "(1, 2, -3)"});
    sw_volume box = {SW_VOLUME_BOX, sw_v3(5, 0, 0), sw_quat_facing(SW_PI / 2, 0), sw_v3(1, 1, 3)};
    sw_volume mesh = {SW_VOLUME_MESH, .rotation = glms_quat_identity()};
    FILL(mesh.points, mesh.point_count, sw_vec3, {{0, 0, 0}}, {{1, 0, 0}}, {{0, 0, 1}});
    FILL(mesh.indices, mesh.index_count, uint32_t, 0, 2, 1);
    sw_model_entity gate = {.name = "Gate",
                            .type = "trigger",
                            .rotation = box.rotation,
                            .joint = -1,
                            .volume = box,
                            .properties = properties};
    FILL(model->entities, model->entity_count, sw_model_entity, gate);
    FILL(model->colliders, model->collider_count, sw_model_collider,
         {"Floor", true, 0, mesh, 1, mesh, properties});
    FILL(model->lights, model->light_count, sw_model_light, {"Lamp", .direction = sw_v3(0, -1, 0)});
    model->navmesh = (sw_model_navmesh){mesh.points, 3, mesh.indices, 3};
    FILL(model->navmesh.polygon_sizes, model->navmesh.polygon_count, uint32_t, 3);
    model->light_map = sw_image_create(arena, 2, 1);
}

sw_model *sample_model(sw_arena *arena)
{
    sw_model *model = SW_NEW(arena, sw_model);
    sw_model_vertex corner = {.normal = sw_v3(0, 0, 1), .weights = {UINT16_MAX}};
    FILL(model->vertices, model->vertex_count, sw_model_vertex, corner, corner, corner);
    model->vertices[1].position.x = 2;
    model->vertices[1].joints[0] = 1;
    model->vertices[2].position.y = 1;
    FILL(model->indices, model->index_count, uint32_t, 0, 1, 2);
    FILL(model->meshes, model->mesh_count, sw_model_mesh,
         {"body", 0, -1, true, true, .lods = {{0, 3}, {0, 3}}});
    FILL(model->materials, model->material_count, sw_model_material,
         sw_model_plain_material("paint"));
    model->materials[0].maps[SW_MAP_COLOR].texture = 0;
    FILL(model->textures, model->texture_count, sw_model_texture,
         {"dots", sw_image_create(arena, 1, 2)});
    add_rig(arena, model);
    add_looks(arena, model);
    add_level(arena, model);
    return model;
}

static float use_image(const sw_image *image)
{
    return image->width > 0 ? sw_image_pixel(image, image->width - 1, image->height - 1)[3] : 0;
}

static float use_volume(const sw_volume *volume)
{
    float sum = sw_volume_contains(volume, glms_vec3_zero());
    for (int i = 0; i < volume->index_count; i++) {
        sum += volume->points[volume->indices[i]].x;
    }
    return sum;
}

static float use_level(const sw_model *model)
{
    float sum = use_image(&model->light_map);
    for (int i = 0; i < model->entity_count; i++) {
        const sw_model_entity *entity = &model->entities[i];
        sum += (float)strlen(entity->type) + use_volume(&entity->volume) +
               sw_properties_number(entity->properties, "speed", 0) +
               sw_properties_vector(entity->properties, "goal", glms_vec3_zero()).z;
    }
    for (int i = 0; i < model->collider_count; i++) {
        const sw_model_collider *collider = &model->colliders[i];
        sum += use_volume(&collider->volume) + use_volume(&collider->local) +
               sw_pose_joint_matrix(model, model->clips, 0.3f, true, collider->joint).m30;
    }
    const uint32_t *corner = model->navmesh.corners;
    for (int i = 0; i < model->navmesh.polygon_count; i++) {
        for (uint32_t j = 0; j < model->navmesh.polygon_sizes[i]; j++) {
            sum += model->navmesh.points[*corner++].y;
        }
    }
    return sum;
}

static float use_track(const sw_model_track *track)
{
    int last = track->key_count * sw_model_channel_width(track->channel) - 1;
    return last < 0 ? 0 : track->times[track->key_count - 1] + track->values[last];
}

static float use_clip(const sw_model *model, const sw_model_clip *clip)
{
    float sum = use_track(&clip->root_motion) + clip->velocity.z;
    for (int i = 0; i < clip->morph_track_count; i++) {
        const sw_model_track *track = &clip->morph_tracks[i];
        sum += use_track(track) + model->morphs[track->joint].weight;
    }
    for (int i = 0; i < clip->event_count; i++) {
        sum += (float)strlen(clip->events[i].name) + clip->events[i].time;
    }
    return sum;
}

static float use_looks(const sw_model *model)
{
    float sum = model->tangent_count > 0 ? model->tangents[model->vertex_count - 1].w : 0;
    for (int i = 0; i < model->material_count * SW_MAP_COUNT; i++) {
        sw_model_map map = model->materials[i / SW_MAP_COUNT].maps[i % SW_MAP_COUNT];
        sum += map.transform[1].z;
        sum += map.texture < 0 ? 0 : use_image(&model->textures[map.texture].image);
    }
    for (int i = 0; i < model->morph_count; i++) {
        for (int j = 0; j < model->morphs[i].delta_count; j++) {
            const sw_model_delta *delta = &model->morphs[i].deltas[j];
            sum += model->vertices[delta->vertex].position.y + delta->position.y;
        }
    }
    for (int i = 0; i < model->piece_count * SW_MODEL_LODS; i++) {
        const sw_model_piece *piece = &model->pieces[i / SW_MODEL_LODS];
        sw_model_range range = piece->lods[i % SW_MODEL_LODS];
        sum += (float)(model->parts[piece->part].hidden + model->meshes[piece->mesh].material);
        sum += range.count > 0 ? (float)model->indices[range.first + range.count - 1] : 0;
    }
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        int joint = sw_model_role(model, (sw_role)role);
        sum += joint < 0 ? 0 : model->joints[joint].rest.position.x;
    }
    for (int i = 0; i < model->clip_count; i++) {
        sum += use_clip(model, &model->clips[i]);
    }
    for (int i = 0; i < model->blend_count; i++) {
        const sw_model_blend *blend = &model->blends[i];
        sum += model->clips[blend->clips[blend->clip_count - 1]].contact;
    }
    return sum;
}

float sample_use(const sw_model *model)
{
    sw_arena *arena = sw_arena_create(NULL);
    sw_local *pose = SW_ARRAY(arena, sw_local, model->joint_count);
    sw_mat4 *palette = SW_ARRAY(arena, sw_mat4, model->joint_count);
    for (int i = -1; i < model->clip_count; i++) {
        sw_pose_sample(model, i < 0 ? NULL : &model->clips[i], 0.7f, true, pose);
    }
    for (int i = 0; i < model->joint_count; i++) {
        sw_pose_blend_below(model, pose, pose, 0.5f, i);
    }
    sw_pose_matrices(model, pose, palette);
    sw_pose_palette(model, palette, palette);
    float sum = use_level(model) + use_looks(model);
    for (int i = 0; i < model->mesh_count * SW_MODEL_LODS; i++) {
        const sw_model_mesh *mesh = &model->meshes[i / SW_MODEL_LODS];
        sw_model_range range = mesh->lods[i % SW_MODEL_LODS];
        sum += model->materials[mesh->material].roughness;
        for (int j = range.first; j < range.first + range.count; j++) {
            sum += sw_pose_skin(&model->vertices[model->indices[j]], palette).x;
        }
    }
    sw_arena_destroy(arena);
    return sum;
}
