/* The layout of a cooked model. Its large arrays are used where they lie in the file. */
#include <swarf/model.h>

#include <string.h>

#include <swarf/hash.h>

#include "asset/model/stream.h"

enum {
    FORMAT_VERSION = 1
};

typedef struct header {
    char magic[8];
    uint32_t version;
} header;

static const header own_header = {{'S', 'W', 'A', 'R', 'F', 'M', 'D', 'L'}, FORMAT_VERSION};

_Static_assert(sizeof(sw_model_vertex) == 64, "vertices are stored as they lie in memory");

#define ARRAY(stream, items, count) \
    ((items) = sw_stream_array((stream), (items), &(count), sizeof *(items)))
#define LIST(stream, items, count, carry) \
    ((items) = sw_stream_list((stream), (items), &(count), sizeof *(items), (carry)))

static void carry_mesh(sw_stream *stream, void *item)
{
    sw_model_mesh *mesh = item;
    sw_stream_text(stream, &mesh->name);
    SW_STREAM(stream, mesh->material);
    SW_STREAM(stream, mesh->entity);
    sw_stream_flag(stream, &mesh->skinned);
    sw_stream_flag(stream, &mesh->light_mapped);
    SW_STREAM(stream, mesh->bounds);
    SW_STREAM(stream, mesh->lods);
}

static void carry_material(sw_stream *stream, void *item)
{
    sw_model_material *material = item;
    sw_stream_text(stream, &material->name);
    SW_STREAM(stream, material->color);
    SW_STREAM(stream, material->emissive);
    SW_STREAM(stream, material->roughness);
    SW_STREAM(stream, material->metallic);
    SW_STREAM(stream, material->texture);
    SW_STREAM(stream, material->emissive_texture);
    SW_STREAM(stream, material->alpha);
    SW_STREAM(stream, material->alpha_cutoff);
    sw_stream_flag(stream, &material->double_sided);
    sw_stream_flag(stream, &material->unlit);
}

static void carry_image(sw_stream *stream, sw_image *image)
{
    SW_STREAM(stream, image->width);
    SW_STREAM(stream, image->height);
    int64_t count = (int64_t)image->width * image->height;
    image->pixels = sw_stream_block(stream, image->pixels, count, 4);
}

static void carry_texture(sw_stream *stream, void *item)
{
    sw_model_texture *texture = item;
    sw_stream_text(stream, &texture->name);
    carry_image(stream, &texture->image);
    sw_stream_flag(stream, &texture->nearest);
    sw_stream_flag(stream, &texture->clamp);
}

static void carry_joint(sw_stream *stream, void *item)
{
    sw_model_joint *joint = item;
    sw_stream_text(stream, &joint->name);
    SW_STREAM(stream, joint->parent);
    SW_STREAM(stream, joint->descendants);
    SW_STREAM(stream, joint->rest.rotation);
    SW_STREAM(stream, joint->rest.position);
    SW_STREAM(stream, joint->rest.scale);
    SW_STREAM(stream, joint->inverse_bind);
}

static void carry_track(sw_stream *stream, void *item)
{
    sw_model_track *track = item;
    SW_STREAM(stream, track->joint);
    SW_STREAM(stream, track->channel);
    ARRAY(stream, track->times, track->key_count);
    size_t width = track->channel == SW_CHANNEL_ROTATION ? 4 : 3;
    track->values = sw_stream_block(stream, track->values, track->key_count, width * sizeof(float));
}

static void carry_clip(sw_stream *stream, void *item)
{
    sw_model_clip *clip = item;
    sw_stream_text(stream, &clip->name);
    SW_STREAM(stream, clip->seconds);
    LIST(stream, clip->tracks, clip->track_count, carry_track);
}

static void carry_property(sw_stream *stream, void *item)
{
    sw_property *property = item;
    sw_stream_text(stream, &property->name);
    SW_STREAM(stream, property->type);
    sw_stream_text(stream, &property->text);
    SW_STREAM(stream, property->number);
    SW_STREAM(stream, property->vector);
}

static void carry_volume(sw_stream *stream, sw_volume *volume)
{
    SW_STREAM(stream, volume->kind);
    SW_STREAM(stream, volume->center);
    SW_STREAM(stream, volume->rotation);
    SW_STREAM(stream, volume->half_size);
    SW_STREAM(stream, volume->radius);
    SW_STREAM(stream, volume->half_height);
    ARRAY(stream, volume->points, volume->point_count);
    ARRAY(stream, volume->indices, volume->index_count);
    SW_STREAM(stream, volume->bounds);
}

static void carry_entity(sw_stream *stream, void *item)
{
    sw_model_entity *entity = item;
    sw_stream_text(stream, &entity->name);
    sw_stream_text(stream, &entity->type);
    SW_STREAM(stream, entity->position);
    SW_STREAM(stream, entity->rotation);
    SW_STREAM(stream, entity->scale);
    SW_STREAM(stream, entity->yaw);
    SW_STREAM(stream, entity->joint);
    carry_volume(stream, &entity->volume);
    LIST(stream, entity->properties.items, entity->properties.count, carry_property);
}

static void carry_collider(sw_stream *stream, void *item)
{
    sw_model_collider *collider = item;
    sw_stream_text(stream, &collider->name);
    sw_stream_flag(stream, &collider->drawn);
    SW_STREAM(stream, collider->entity);
    carry_volume(stream, &collider->volume);
    SW_STREAM(stream, collider->joint);
    if (collider->joint >= 0) {
        carry_volume(stream, &collider->local);
    } else {
        collider->local = collider->volume;
    }
    LIST(stream, collider->properties.items, collider->properties.count, carry_property);
}

static void carry_light(sw_stream *stream, void *item)
{
    sw_model_light *light = item;
    sw_stream_text(stream, &light->name);
    SW_STREAM(stream, light->kind);
    SW_STREAM(stream, light->position);
    SW_STREAM(stream, light->direction);
    SW_STREAM(stream, light->color);
    SW_STREAM(stream, light->strength);
    SW_STREAM(stream, light->range);
    SW_STREAM(stream, light->angle);
    sw_stream_flag(stream, &light->dynamic);
    LIST(stream, light->properties.items, light->properties.count, carry_property);
}

static void carry_model(sw_stream *stream, sw_model *model)
{
    header head = own_header;
    SW_STREAM(stream, head);
    SW_STREAM(stream, model->bounds);
    SW_STREAM(stream, model->source_triangles);
    SW_STREAM(stream, model->lod_errors);
    LIST(stream, model->meshes, model->mesh_count, carry_mesh);
    LIST(stream, model->materials, model->material_count, carry_material);
    LIST(stream, model->joints, model->joint_count, carry_joint);
    LIST(stream, model->clips, model->clip_count, carry_clip);
    LIST(stream, model->entities, model->entity_count, carry_entity);
    LIST(stream, model->colliders, model->collider_count, carry_collider);
    LIST(stream, model->lights, model->light_count, carry_light);
    ARRAY(stream, model->navmesh.points, model->navmesh.point_count);
    ARRAY(stream, model->navmesh.corners, model->navmesh.corner_count);
    ARRAY(stream, model->navmesh.polygon_sizes, model->navmesh.polygon_count);
    ARRAY(stream, model->vertices, model->vertex_count);
    ARRAY(stream, model->indices, model->index_count);
    LIST(stream, model->textures, model->texture_count, carry_texture);
    carry_image(stream, &model->light_map);
}

sw_bytes sw_model_encode(sw_arena *arena, const sw_model *model)
{
    sw_model copy = *model;
    sw_stream measure = {0};
    carry_model(&measure, &copy);
    sw_stream stream = {.data = SW_ARRAY(arena, uint8_t, measure.at + 1), .size = measure.at};
    carry_model(&stream, &copy);
    SW_ASSERT(!stream.failed);
    return (sw_bytes){stream.data, stream.size};
}

/* `bytes` must lie in `arena`, because the model points into them. */
static bool parse(sw_arena *arena, sw_bytes bytes, sw_model *model, sw_error *error)
{
    header head = {0};
    if (bytes.size >= sizeof head) {
        memcpy(&head, bytes.data, sizeof head);
    }
    if (memcmp(head.magic, own_header.magic, sizeof head.magic) != 0) {
        return sw_error_set(error, "is not a cooked model");
    }
    if (head.version != FORMAT_VERSION) {
        return sw_error_set(error, "has format %u, and this program reads %d; cook it again",
                            head.version, FORMAT_VERSION);
    }
    sw_stream stream = {.data = bytes.data, .size = bytes.size, .arena = arena};
    carry_model(&stream, model);
    if (stream.failed || stream.at != stream.size) {
        return sw_error_set(error, "is damaged or cut short at byte %zu; cook it again", stream.at);
    }
    sw_hash hash = {0};
    sw_hash_bytes(&hash, bytes.data, bytes.size);
    model->hash = hash.value;
    return sw_model_check(model, error);
}

/* Ends `own` on failure. */
static sw_model *adopt(sw_arena *own, sw_bytes bytes, const char *label, sw_error *error)
{
    sw_model *model = SW_NEW(own, sw_model);
    model->name = sw_arena_text(own, label);
    model->label = model->name;
    if (parse(own, bytes, model, error)) {
        return model;
    }
    sw_error_prefix(error, "%s", label);
    sw_arena_destroy(own);
    return NULL;
}

sw_model *sw_model_decode(sw_arena *arena, sw_bytes bytes, const char *label, sw_error *error)
{
    if (bytes.size > SW_MODEL_MAX_FILE) {
        sw_error_set(error, "%s: has %zu bytes; the limit is %d", label, bytes.size,
                     SW_MODEL_MAX_FILE);
        return NULL;
    }
    sw_arena *own = sw_arena_create(arena);
    bytes.data = sw_arena_copy(own, bytes.data, bytes.size);
    return adopt(own, bytes, label, error);
}

sw_model *sw_model_load(sw_arena *arena, const char *path, sw_error *error)
{
    sw_arena *own = sw_arena_create(arena);
    sw_bytes bytes = {0};
    if (!sw_file_read(own, path, SW_MODEL_MAX_FILE, &bytes, error)) {
        sw_arena_destroy(own);
        return NULL;
    }
    return adopt(own, bytes, path, error);
}
