/* The plain layout of a cooked model, whose arrays are used where they lie in the file. */
#include <swarf/model.h>

#include <string.h>

#include <swarf/hash.h>

#include "asset/formats.h"
#include "asset/model/packed.h"

_Static_assert(sizeof(sw_model_vertex) == 64, "vertices are stored as they lie in memory");

#define ARRAY(archive, items, count) \
    ((items) = sw_archive_array((archive), (items), &(count), sizeof *(items)))
#define LIST(archive, items, count, carry) \
    ((items) = sw_archive_list((archive), (items), &(count), sizeof *(items), (carry)))

static void transfer_mesh(sw_archive *archive, void *item)
{
    sw_model_mesh *mesh = item;
    sw_archive_text(archive, &mesh->name);
    SW_ARCHIVE(archive, mesh->material);
    SW_ARCHIVE(archive, mesh->entity);
    sw_archive_flag(archive, &mesh->skinned);
    sw_archive_flag(archive, &mesh->light_mapped);
    SW_ARCHIVE(archive, mesh->bounds);
    SW_ARCHIVE(archive, mesh->lods);
    if (archive->format > SW_FORMAT_FIRST) {
        sw_archive_flag(archive, &mesh->has_tangents);
        sw_archive_flag(archive, &mesh->morphed);
    }
}

static void transfer_part(sw_archive *archive, void *item)
{
    sw_model_part *part = item;
    sw_archive_text(archive, &part->name);
    sw_archive_flag(archive, &part->hidden);
}

static void transfer_morph(sw_archive *archive, void *item)
{
    sw_model_morph *morph = item;
    sw_archive_text(archive, &morph->name);
    SW_ARCHIVE(archive, morph->weight);
    ARRAY(archive, morph->deltas, morph->delta_count);
}

static void transfer_material(sw_archive *archive, void *item)
{
    sw_model_material *material = item;
    if (archive->arena) {
        *material = sw_model_plain_material("");
    }
    sw_archive_text(archive, &material->name);
    SW_ARCHIVE(archive, material->color);
    SW_ARCHIVE(archive, material->emissive);
    SW_ARCHIVE(archive, material->roughness);
    SW_ARCHIVE(archive, material->metallic);
    if (archive->format > SW_FORMAT_FIRST) {
        SW_ARCHIVE(archive, material->maps);
        SW_ARCHIVE(archive, material->finish_mean);
        SW_ARCHIVE(archive, material->normal_scale);
        SW_ARCHIVE(archive, material->occlusion_strength);
        SW_ARCHIVE(archive, material->transmission);
    } else {
        SW_ARCHIVE(archive, material->maps[SW_MAP_COLOR].texture);
        SW_ARCHIVE(archive, material->maps[SW_MAP_EMISSIVE].texture);
    }
    SW_ARCHIVE(archive, material->alpha);
    SW_ARCHIVE(archive, material->alpha_cutoff);
    sw_archive_flag(archive, &material->double_sided);
    sw_archive_flag(archive, &material->unlit);
}

static void transfer_image(sw_archive *archive, sw_image *image)
{
    SW_ARCHIVE(archive, image->width);
    SW_ARCHIVE(archive, image->height);
    int64_t count = (int64_t)image->width * image->height;
    image->pixels = sw_archive_block(archive, image->pixels, count, 4);
}

static void transfer_texture(sw_archive *archive, void *item)
{
    sw_model_texture *texture = item;
    sw_archive_text(archive, &texture->name);
    transfer_image(archive, &texture->image);
    sw_archive_flag(archive, &texture->nearest);
    SW_ARCHIVE(archive, texture->wrap[0]);
    if (archive->format > SW_FORMAT_FIRST) {
        SW_ARCHIVE(archive, texture->wrap[1]);
        sw_archive_flag(archive, &texture->is_data);
        sw_archive_flag(archive, &texture->nearest_reduced);
        sw_archive_flag(archive, &texture->no_mipmaps);
    } else {
        texture->wrap[1] = texture->wrap[0];
    }
}

static void transfer_joint(sw_archive *archive, void *item)
{
    sw_model_joint *joint = item;
    sw_archive_text(archive, &joint->name);
    SW_ARCHIVE(archive, joint->parent);
    SW_ARCHIVE(archive, joint->descendants);
    SW_ARCHIVE(archive, joint->rest.rotation);
    SW_ARCHIVE(archive, joint->rest.position);
    SW_ARCHIVE(archive, joint->rest.scale);
    SW_ARCHIVE(archive, joint->inverse_bind);
}

static void transfer_track(sw_archive *archive, void *item)
{
    sw_model_track *track = item;
    SW_ARCHIVE(archive, track->joint);
    SW_ARCHIVE(archive, track->channel);
    ARRAY(archive, track->times, track->key_count);
    size_t width = (size_t)sw_model_channel_width(track->channel);
    track->values =
        sw_archive_block(archive, track->values, track->key_count, width * sizeof(float));
}

static void transfer_event(sw_archive *archive, void *item)
{
    sw_model_event *event = item;
    sw_archive_text(archive, &event->name);
    SW_ARCHIVE(archive, event->time);
}

static void transfer_clip(sw_archive *archive, void *item)
{
    sw_model_clip *clip = item;
    sw_archive_text(archive, &clip->name);
    SW_ARCHIVE(archive, clip->seconds);
    LIST(archive, clip->tracks, clip->track_count, transfer_track);
    if (archive->format > SW_FORMAT_FIRST) {
        LIST(archive, clip->morph_tracks, clip->morph_track_count, transfer_track);
        LIST(archive, clip->events, clip->event_count, transfer_event);
        SW_ARCHIVE(archive, clip->velocity);
        transfer_track(archive, &clip->root_motion);
        SW_ARCHIVE(archive, clip->contact);
        SW_ARCHIVE(archive, clip->cycles);
    }
}

static void transfer_blend(sw_archive *archive, void *item)
{
    sw_model_blend *blend = item;
    sw_archive_text(archive, &blend->name);
    ARRAY(archive, blend->clips, blend->clip_count);
}

static void transfer_property(sw_archive *archive, void *item)
{
    sw_property *property = item;
    sw_archive_text(archive, &property->name);
    SW_ARCHIVE(archive, property->type);
    sw_archive_text(archive, &property->text);
    SW_ARCHIVE(archive, property->number);
    SW_ARCHIVE(archive, property->vector);
}

static void transfer_volume(sw_archive *archive, sw_volume *volume)
{
    SW_ARCHIVE(archive, volume->kind);
    SW_ARCHIVE(archive, volume->center);
    SW_ARCHIVE(archive, volume->rotation);
    SW_ARCHIVE(archive, volume->half_size);
    SW_ARCHIVE(archive, volume->radius);
    SW_ARCHIVE(archive, volume->half_height);
    ARRAY(archive, volume->points, volume->point_count);
    ARRAY(archive, volume->indices, volume->index_count);
    SW_ARCHIVE(archive, volume->bounds);
}

static void transfer_entity(sw_archive *archive, void *item)
{
    sw_model_entity *entity = item;
    sw_archive_text(archive, &entity->name);
    sw_archive_text(archive, &entity->type);
    SW_ARCHIVE(archive, entity->position);
    SW_ARCHIVE(archive, entity->rotation);
    SW_ARCHIVE(archive, entity->scale);
    SW_ARCHIVE(archive, entity->yaw);
    SW_ARCHIVE(archive, entity->joint);
    transfer_volume(archive, &entity->volume);
    LIST(archive, entity->properties.items, entity->properties.count, transfer_property);
}

static void transfer_collider(sw_archive *archive, void *item)
{
    sw_model_collider *collider = item;
    sw_archive_text(archive, &collider->name);
    sw_archive_flag(archive, &collider->drawn);
    SW_ARCHIVE(archive, collider->entity);
    transfer_volume(archive, &collider->volume);
    SW_ARCHIVE(archive, collider->joint);
    if (collider->joint >= 0) {
        transfer_volume(archive, &collider->local);
    } else {
        collider->local = collider->volume;
    }
    LIST(archive, collider->properties.items, collider->properties.count, transfer_property);
}

static void transfer_light(sw_archive *archive, void *item)
{
    sw_model_light *light = item;
    sw_archive_text(archive, &light->name);
    SW_ARCHIVE(archive, light->kind);
    SW_ARCHIVE(archive, light->position);
    SW_ARCHIVE(archive, light->direction);
    SW_ARCHIVE(archive, light->color);
    SW_ARCHIVE(archive, light->strength);
    SW_ARCHIVE(archive, light->range);
    SW_ARCHIVE(archive, light->angle);
    sw_archive_flag(archive, &light->dynamic);
    LIST(archive, light->properties.items, light->properties.count, transfer_property);
}

static void transfer_alias(sw_archive *archive, void *item)
{
    sw_model_alias *alias = item;
    sw_archive_text(archive, &alias->name);
    SW_ARCHIVE(archive, alias->clip);
}

static void transfer_humanoid(sw_archive *archive, sw_model *model)
{
    bool humanoid = model->humanoid != NULL;
    sw_archive_flag(archive, &humanoid);
    if (humanoid) {
        model->humanoid = sw_archive_block(archive, model->humanoid, SW_ROLE_COUNT, sizeof(int));
    }
}

/* They are copied out, because the file does not align them as their type needs. */
static void transfer_tangent(sw_archive *archive, void *item)
{
    sw_archive_bytes(archive, item, sizeof(sw_vec4));
}

static void transfer_model(sw_archive *archive, sw_model *model)
{
    sw_model_header head = {SW_MODEL_MAGIC, SW_FORMAT_PLAIN};
    SW_ARCHIVE(archive, head);
    archive->format = head.version;
    SW_ARCHIVE(archive, model->bounds);
    SW_ARCHIVE(archive, model->source_triangles);
    SW_ARCHIVE(archive, model->lod_errors);
    LIST(archive, model->meshes, model->mesh_count, transfer_mesh);
    LIST(archive, model->materials, model->material_count, transfer_material);
    LIST(archive, model->joints, model->joint_count, transfer_joint);
    LIST(archive, model->clips, model->clip_count, transfer_clip);
    LIST(archive, model->entities, model->entity_count, transfer_entity);
    LIST(archive, model->colliders, model->collider_count, transfer_collider);
    LIST(archive, model->lights, model->light_count, transfer_light);
    ARRAY(archive, model->navmesh.points, model->navmesh.point_count);
    ARRAY(archive, model->navmesh.corners, model->navmesh.corner_count);
    ARRAY(archive, model->navmesh.polygon_sizes, model->navmesh.polygon_count);
    ARRAY(archive, model->vertices, model->vertex_count);
    ARRAY(archive, model->indices, model->index_count);
    LIST(archive, model->textures, model->texture_count, transfer_texture);
    transfer_image(archive, &model->light_map);
    if (archive->format > SW_FORMAT_FIRST) {
        LIST(archive, model->tangents, model->tangent_count, transfer_tangent);
        LIST(archive, model->morphs, model->morph_count, transfer_morph);
        LIST(archive, model->parts, model->part_count, transfer_part);
        ARRAY(archive, model->pieces, model->piece_count);
        LIST(archive, model->blends, model->blend_count, transfer_blend);
        LIST(archive, model->aliases, model->alias_count, transfer_alias);
        transfer_humanoid(archive, model);
    }
}

sw_bytes sw_model_encode(sw_arena *arena, const sw_model *model)
{
    sw_model copy = *model;
    sw_archive measure = {0};
    transfer_model(&measure, &copy);
    sw_archive archive = {.data = SW_ARRAY(arena, uint8_t, measure.at + 1), .size = measure.at};
    transfer_model(&archive, &copy);
    SW_ASSERT(!archive.failed);
    return (sw_bytes){archive.data, archive.size};
}

bool sw_model_parse_plain(sw_arena *arena, sw_bytes bytes, sw_model *model, sw_error *error)
{
    sw_archive archive = {.data = bytes.data, .size = bytes.size, .arena = arena};
    transfer_model(&archive, model);
    if (archive.failed || archive.at != archive.size) {
        return sw_error_set(error, "is damaged or cut short at byte %zu; cook it again",
                            archive.at);
    }
    return true;
}

static bool parse(sw_arena *arena, sw_bytes bytes, sw_model *model, sw_error *error)
{
    sw_model_header head = {0};
    if (bytes.size >= sizeof head) {
        memcpy(&head, bytes.data, sizeof head);
    }
    if (memcmp(head.magic, (char[])SW_MODEL_MAGIC, sizeof head.magic) != 0) {
        return sw_error_set(error, "is not a cooked model");
    }
    if (head.version == SW_FORMAT_PACKED) {
        return sw_model_parse_packed(arena, bytes, model, error);
    }
    if (head.version != SW_FORMAT_PLAIN && head.version != SW_FORMAT_FIRST) {
        return sw_error_set(error, "has format %u, and this program reads up to %d; cook it again",
                            head.version, SW_FORMAT_PLAIN);
    }
    model->hash = sw_hash_of(bytes.data, bytes.size);
    bytes.data = sw_arena_copy(arena, bytes.data, bytes.size);
    return sw_model_parse_plain(arena, bytes, model, error);
}

sw_model *sw_model_decode(sw_arena *arena, sw_bytes bytes, const char *label, sw_error *error)
{
    if (bytes.size > SW_MODEL_MAX_FILE) {
        sw_error_set(error, "%s: has %zu bytes; the limit is %d", label, bytes.size,
                     SW_MODEL_MAX_FILE);
        return NULL;
    }
    sw_arena *own = sw_arena_create(arena);
    sw_model *model = SW_NEW(own, sw_model);
    model->name = sw_arena_text(own, label);
    model->label = model->name;
    if (parse(own, bytes, model, error) && sw_model_check(model, error)) {
        return model;
    }
    sw_error_prefix(error, "%s", label);
    sw_arena_destroy(own);
    return NULL;
}

sw_model *sw_model_load(sw_arena *arena, const char *path, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_bytes bytes = {0};
    sw_model *model = sw_file_read(scratch, path, SW_MODEL_MAX_FILE, &bytes, error)
                          ? sw_model_decode(arena, bytes, path, error)
                          : NULL;
    sw_arena_destroy(scratch);
    return model;
}
