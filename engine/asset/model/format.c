/* The plain layout of a cooked model, whose arrays are used where they lie in the file. */
#include <swarf/model.h>

#include <string.h>

#include <swarf/hash.h>

#include "asset/model/packed.h"

_Static_assert(sizeof(sw_model_vertex) == 64, "vertices are stored as they lie in memory");

#define ARRAY(carrier, items, count) \
    ((items) = sw_carry_array((carrier), (items), &(count), sizeof *(items)))
#define LIST(carrier, items, count, carry) \
    ((items) = sw_carry_list((carrier), (items), &(count), sizeof *(items), (carry)))

static void carry_mesh(sw_carrier *carrier, void *item)
{
    sw_model_mesh *mesh = item;
    sw_carry_text(carrier, &mesh->name);
    SW_CARRY(carrier, mesh->material);
    SW_CARRY(carrier, mesh->entity);
    sw_carry_flag(carrier, &mesh->skinned);
    sw_carry_flag(carrier, &mesh->light_mapped);
    SW_CARRY(carrier, mesh->bounds);
    SW_CARRY(carrier, mesh->lods);
}

static void carry_material(sw_carrier *carrier, void *item)
{
    sw_model_material *material = item;
    sw_carry_text(carrier, &material->name);
    SW_CARRY(carrier, material->color);
    SW_CARRY(carrier, material->emissive);
    SW_CARRY(carrier, material->roughness);
    SW_CARRY(carrier, material->metallic);
    SW_CARRY(carrier, material->texture);
    SW_CARRY(carrier, material->emissive_texture);
    SW_CARRY(carrier, material->alpha);
    SW_CARRY(carrier, material->alpha_cutoff);
    sw_carry_flag(carrier, &material->double_sided);
    sw_carry_flag(carrier, &material->unlit);
}

static void carry_image(sw_carrier *carrier, sw_image *image)
{
    SW_CARRY(carrier, image->width);
    SW_CARRY(carrier, image->height);
    int64_t count = (int64_t)image->width * image->height;
    image->pixels = sw_carry_block(carrier, image->pixels, count, 4);
}

static void carry_texture(sw_carrier *carrier, void *item)
{
    sw_model_texture *texture = item;
    sw_carry_text(carrier, &texture->name);
    carry_image(carrier, &texture->image);
    sw_carry_flag(carrier, &texture->nearest);
    sw_carry_flag(carrier, &texture->clamp);
}

static void carry_joint(sw_carrier *carrier, void *item)
{
    sw_model_joint *joint = item;
    sw_carry_text(carrier, &joint->name);
    SW_CARRY(carrier, joint->parent);
    SW_CARRY(carrier, joint->descendants);
    SW_CARRY(carrier, joint->rest.rotation);
    SW_CARRY(carrier, joint->rest.position);
    SW_CARRY(carrier, joint->rest.scale);
    SW_CARRY(carrier, joint->inverse_bind);
}

static void carry_track(sw_carrier *carrier, void *item)
{
    sw_model_track *track = item;
    SW_CARRY(carrier, track->joint);
    SW_CARRY(carrier, track->channel);
    ARRAY(carrier, track->times, track->key_count);
    size_t width = track->channel == SW_CHANNEL_ROTATION ? 4 : 3;
    track->values = sw_carry_block(carrier, track->values, track->key_count, width * sizeof(float));
}

static void carry_clip(sw_carrier *carrier, void *item)
{
    sw_model_clip *clip = item;
    sw_carry_text(carrier, &clip->name);
    SW_CARRY(carrier, clip->seconds);
    LIST(carrier, clip->tracks, clip->track_count, carry_track);
}

static void carry_property(sw_carrier *carrier, void *item)
{
    sw_property *property = item;
    sw_carry_text(carrier, &property->name);
    SW_CARRY(carrier, property->type);
    sw_carry_text(carrier, &property->text);
    SW_CARRY(carrier, property->number);
    SW_CARRY(carrier, property->vector);
}

static void carry_volume(sw_carrier *carrier, sw_volume *volume)
{
    SW_CARRY(carrier, volume->kind);
    SW_CARRY(carrier, volume->center);
    SW_CARRY(carrier, volume->rotation);
    SW_CARRY(carrier, volume->half_size);
    SW_CARRY(carrier, volume->radius);
    SW_CARRY(carrier, volume->half_height);
    ARRAY(carrier, volume->points, volume->point_count);
    ARRAY(carrier, volume->indices, volume->index_count);
    SW_CARRY(carrier, volume->bounds);
}

static void carry_entity(sw_carrier *carrier, void *item)
{
    sw_model_entity *entity = item;
    sw_carry_text(carrier, &entity->name);
    sw_carry_text(carrier, &entity->type);
    SW_CARRY(carrier, entity->position);
    SW_CARRY(carrier, entity->rotation);
    SW_CARRY(carrier, entity->scale);
    SW_CARRY(carrier, entity->yaw);
    SW_CARRY(carrier, entity->joint);
    carry_volume(carrier, &entity->volume);
    LIST(carrier, entity->properties.items, entity->properties.count, carry_property);
}

static void carry_collider(sw_carrier *carrier, void *item)
{
    sw_model_collider *collider = item;
    sw_carry_text(carrier, &collider->name);
    sw_carry_flag(carrier, &collider->drawn);
    SW_CARRY(carrier, collider->entity);
    carry_volume(carrier, &collider->volume);
    SW_CARRY(carrier, collider->joint);
    if (collider->joint >= 0) {
        carry_volume(carrier, &collider->local);
    } else {
        collider->local = collider->volume;
    }
    LIST(carrier, collider->properties.items, collider->properties.count, carry_property);
}

static void carry_light(sw_carrier *carrier, void *item)
{
    sw_model_light *light = item;
    sw_carry_text(carrier, &light->name);
    SW_CARRY(carrier, light->kind);
    SW_CARRY(carrier, light->position);
    SW_CARRY(carrier, light->direction);
    SW_CARRY(carrier, light->color);
    SW_CARRY(carrier, light->strength);
    SW_CARRY(carrier, light->range);
    SW_CARRY(carrier, light->angle);
    sw_carry_flag(carrier, &light->dynamic);
    LIST(carrier, light->properties.items, light->properties.count, carry_property);
}

static void carry_model(sw_carrier *carrier, sw_model *model)
{
    sw_model_header head = {SW_MODEL_MAGIC, SW_FORMAT_PLAIN};
    SW_CARRY(carrier, head);
    SW_CARRY(carrier, model->bounds);
    SW_CARRY(carrier, model->source_triangles);
    SW_CARRY(carrier, model->lod_errors);
    LIST(carrier, model->meshes, model->mesh_count, carry_mesh);
    LIST(carrier, model->materials, model->material_count, carry_material);
    LIST(carrier, model->joints, model->joint_count, carry_joint);
    LIST(carrier, model->clips, model->clip_count, carry_clip);
    LIST(carrier, model->entities, model->entity_count, carry_entity);
    LIST(carrier, model->colliders, model->collider_count, carry_collider);
    LIST(carrier, model->lights, model->light_count, carry_light);
    ARRAY(carrier, model->navmesh.points, model->navmesh.point_count);
    ARRAY(carrier, model->navmesh.corners, model->navmesh.corner_count);
    ARRAY(carrier, model->navmesh.polygon_sizes, model->navmesh.polygon_count);
    ARRAY(carrier, model->vertices, model->vertex_count);
    ARRAY(carrier, model->indices, model->index_count);
    LIST(carrier, model->textures, model->texture_count, carry_texture);
    carry_image(carrier, &model->light_map);
}

sw_bytes sw_model_encode(sw_arena *arena, const sw_model *model)
{
    sw_model copy = *model;
    sw_carrier measure = {0};
    carry_model(&measure, &copy);
    sw_carrier carrier = {.data = SW_ARRAY(arena, uint8_t, measure.at + 1), .size = measure.at};
    carry_model(&carrier, &copy);
    SW_ASSERT(!carrier.failed);
    return (sw_bytes){carrier.data, carrier.size};
}

bool sw_model_parse_plain(sw_arena *arena, sw_bytes bytes, sw_model *model, sw_error *error)
{
    sw_carrier carrier = {.data = bytes.data, .size = bytes.size, .arena = arena};
    carry_model(&carrier, model);
    if (carrier.failed || carrier.at != carrier.size) {
        return sw_error_set(error, "is damaged or cut short at byte %zu; cook it again",
                            carrier.at);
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
    if (head.version != SW_FORMAT_PLAIN) {
        return sw_error_set(error, "has format %u, and this program reads up to %d; cook it again",
                            head.version, SW_FORMAT_PACKED);
    }
    sw_hash hash = {0};
    sw_hash_bytes(&hash, bytes.data, bytes.size);
    model->hash = hash.value;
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
