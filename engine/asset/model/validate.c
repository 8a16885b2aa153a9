/* Each *_fault function returns what is wrong with one item, or NULL. */
#include <swarf/model.h>

#include "asset/formats.h"

static const float unit_tolerance = 0.01f;
static const char *const bad_number = "has a number that is not finite or is too large";

#define SOUND(value) numbers_sound((const float *)&(value), (int)(sizeof(value) / sizeof(float)))

static bool numbers_sound(const float *numbers, int count)
{
    bool sound = true;
    for (int i = 0; i < count; i++) {
        sound &= fabsf(numbers[i]) <= SW_MODEL_MAX_NUMBER;
    }
    return sound;
}

static bool is_unit(const float *numbers, int count)
{
    float square = 0;
    for (int i = 0; i < count; i++) {
        square += numbers[i] * numbers[i];
    }
    return fabsf(square - 1) < unit_tolerance;
}

static bool is_index(int index, int count)
{
    return index >= 0 && index < count;
}

static bool is_index_or_none(int index, int count)
{
    return index >= -1 && index < count;
}

static bool are_indices(const uint32_t *indices, int count, int limit)
{
    bool inside = true;
    for (int i = 0; i < count; i++) {
        inside &= indices[i] < (uint32_t)limit;
    }
    return inside;
}

static bool is_box(const sw_aabb *box)
{
    return SOUND(*box) && box->min.x <= box->max.x && box->min.y <= box->max.y &&
           box->min.z <= box->max.z;
}

static bool is_image(const sw_image *image)
{
    return is_index(image->width - 1u, SW_IMAGE_MAX_SIDE) &&
           is_index(image->height - 1u, SW_IMAGE_MAX_SIDE);
}

static const char *vertex_fault(const sw_model *model, int index)
{
    const sw_model_vertex *vertex = &model->vertices[index];
    if (!SOUND(vertex->position) || !SOUND(vertex->uv) || !SOUND(vertex->light_uv)) {
        return bad_number;
    }
    if (!is_unit(vertex->normal.raw, 3)) {
        return "has a normal that is not of unit length";
    }
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        if (vertex->joints[i] >= sw_int_max(model->joint_count, 1)) {
            return "follows a joint that does not exist";
        }
        if (i > 0 && vertex->weights[i] > vertex->weights[i - 1]) {
            return "has weights out of order";
        }
        sum += vertex->weights[i];
    }
    return sum == (model->joint_count > 0 ? UINT16_MAX : 0) ? NULL
                                                            : "has weights that do not add up";
}

static bool are_triangles(const sw_model *model, const sw_model_range lods[SW_MODEL_LODS])
{
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        sw_model_range range = lods[lod];
        if (range.first < 0 || range.count < 0 || range.count > model->index_count - range.first ||
            range.first % 3 != 0 || range.count % 3 != 0) {
            return false;
        }
    }
    return true;
}

static const char *mesh_fault(const sw_model *model, int index)
{
    const sw_model_mesh *mesh = &model->meshes[index];
    if (!are_triangles(model, mesh->lods)) {
        return "has triangles that do not exist";
    }
    if (!is_index(mesh->material, model->material_count) ||
        !is_index_or_none(mesh->entity, model->entity_count) ||
        (mesh->skinned && model->joint_count == 0) ||
        (mesh->has_tangents && model->tangent_count == 0) ||
        (mesh->morphed && model->morph_count == 0) ||
        (mesh->light_mapped && model->light_map.width == 0)) {
        return "needs a material, an entity or something else that the model lacks";
    }
    return is_box(&mesh->bounds) ? NULL : bad_number;
}

static const char *piece_fault(const sw_model *model, int index)
{
    const sw_model_piece *piece = &model->pieces[index];
    bool placed = is_index(piece->mesh, model->mesh_count) &&
                  is_index(piece->part, model->part_count) && are_triangles(model, piece->lods) &&
                  (index == 0 || piece[-1].mesh <= piece->mesh);
    return placed ? NULL : "is out of order, or has a mesh, a part or triangles that do not exist";
}

static const char *morph_fault(const sw_model *model, int index)
{
    const sw_model_morph *morph = &model->morphs[index];
    bool sound = SOUND(morph->weight);
    for (int i = 0; i < morph->delta_count; i++) {
        const sw_model_delta *delta = &morph->deltas[i];
        if (delta->vertex >= (uint32_t)model->vertex_count ||
            (i > 0 && delta->vertex <= delta[-1].vertex)) {
            return "moves vertices that are out of order or do not exist";
        }
        sound &= SOUND(delta->position) && SOUND(delta->normal);
    }
    return sound ? NULL : bad_number;
}

static const char *material_fault(const sw_model *model, int index)
{
    const sw_model_material *material = &model->materials[index];
    bool known = is_index((int)material->alpha, SW_ALPHA_BLEND + 1);
    bool sound = SOUND(material->color) && SOUND(material->emissive) &&
                 SOUND(material->roughness) && SOUND(material->metallic) &&
                 SOUND(material->finish_mean) && SOUND(material->normal_scale) &&
                 SOUND(material->occlusion_strength) && SOUND(material->transmission) &&
                 SOUND(material->alpha_cutoff);
    for (int i = 0; i < SW_MAP_COUNT; i++) {
        const sw_model_map *map = &material->maps[i];
        known &= is_index_or_none(map->texture, model->texture_count) && is_index(map->uv_set, 2);
        sound &= SOUND(map->transform[0]) && SOUND(map->transform[1]);
    }
    if (!known) {
        return "has a texture, a UV set or an alpha mode that does not exist";
    }
    return sound ? NULL : bad_number;
}

static const char *texture_fault(const sw_model *model, int index)
{
    const sw_model_texture *texture = &model->textures[index];
    if (!is_index((int)texture->wrap[0], SW_WRAP_MIRROR + 1) ||
        !is_index((int)texture->wrap[1], SW_WRAP_MIRROR + 1)) {
        return "wraps in no known way";
    }
    return is_image(&texture->image) ? NULL : "is empty or too large";
}

static const char *joint_fault(const sw_model *model, int index)
{
    const sw_model_joint *joint = &model->joints[index];
    int ancestor = index - 1;
    while (ancestor >= 0 && ancestor + model->joints[ancestor].descendants < index) {
        ancestor = model->joints[ancestor].parent;
    }
    int end =
        ancestor < 0 ? model->joint_count : ancestor + 1 + model->joints[ancestor].descendants;
    if (joint->parent != ancestor || !is_index(joint->descendants, end - index)) {
        return "is out of place in the skeleton";
    }
    bool sound = is_unit(joint->rest.rotation.raw, 4) && SOUND(joint->rest.position) &&
                 SOUND(joint->rest.scale) && SOUND(joint->inverse_bind);
    return sound ? NULL : bad_number;
}

/* The tracks must be of `targets` joints or morphs, and of the channels from `first` to `last`. */
static const char *tracks_fault(const sw_model_track *tracks, int count, int targets,
                                sw_model_channel first, sw_model_channel last)
{
    int before = -1;
    for (int i = 0; i < count; i++) {
        const sw_model_track *track = &tracks[i];
        if (!is_index(track->joint, targets) || track->channel < first || track->channel > last ||
            track->key_count < 1) {
            return "has a track with no joint, channel or keys";
        }
        int place = (SW_CHANNEL_ROOT + 1) * track->joint + (int)track->channel;
        if (place <= before) {
            return "has tracks out of order";
        }
        before = place;
        int width = sw_model_channel_width(track->channel);
        for (int key = 0; key < track->key_count; key++) {
            const float *time = &track->times[key];
            const float *value = &track->values[width * key];
            if (!SOUND(*time) || (key > 0 && *time < time[-1])) {
                return "has keys out of order";
            }
            if (track->channel == SW_CHANNEL_ROTATION ? !is_unit(value, width)
                                                      : !numbers_sound(value, width)) {
                return bad_number;
            }
        }
    }
    return NULL;
}

static const char *clip_fault(const sw_model *model, int index)
{
    const sw_model_clip *clip = &model->clips[index];
    if (!(clip->seconds >= 0 && clip->seconds <= SW_MODEL_MAX_SECONDS)) {
        return "lasts longer than the limit of an hour";
    }
    for (int i = 0; i < clip->event_count; i++) {
        float time = clip->events[i].time;
        if (!(time >= (i > 0 ? clip->events[i - 1].time : 0) && time <= clip->seconds)) {
            return "has events that are out of order or outside it";
        }
    }
    const char *faults[] = {
        tracks_fault(clip->tracks, clip->track_count, model->joint_count, SW_CHANNEL_POSITION,
                     SW_CHANNEL_SCALE),
        tracks_fault(clip->morph_tracks, clip->morph_track_count, model->morph_count,
                     SW_CHANNEL_WEIGHT, SW_CHANNEL_WEIGHT),
        tracks_fault(&clip->root_motion, clip->root_motion.key_count > 0, SW_MODEL_MAX_JOINTS,
                     SW_CHANNEL_ROOT, SW_CHANNEL_ROOT),
    };
    for (int i = 0; i < SW_COUNT(faults); i++) {
        if (faults[i]) {
            return faults[i];
        }
    }
    bool sound =
        SOUND(clip->velocity) && SOUND(clip->contact) && is_index(clip->cycles, SW_MODEL_MAX_ITEMS);
    return sound ? NULL : bad_number;
}

static const char *blend_fault(const sw_model *model, int index)
{
    const sw_model_blend *blend = &model->blends[index];
    bool known = is_index(blend->clip_count - 1, SW_MODEL_MAX_BLEND_CLIPS) &&
                 are_indices((const uint32_t *)blend->clips, blend->clip_count, model->clip_count);
    return known ? NULL : "has no clips, too many, or one that does not exist";
}

static const char *alias_fault(const sw_model *model, int index)
{
    return is_index(model->aliases[index].clip, model->clip_count) ? NULL : "is for no clip";
}

static bool are_properties(sw_properties properties)
{
    for (int i = 0; i < properties.count; i++) {
        const sw_property *property = &properties.items[i];
        if (!is_index((int)property->type, SW_PROPERTY_VECTOR + 1) ||
            !(fabs(property->number) <= FLT_MAX) || !SOUND(property->vector)) {
            return false;
        }
    }
    return true;
}

static const char *volume_fault(const sw_volume *volume)
{
    if (!is_index((int)volume->kind, SW_VOLUME_MESH + 1) || volume->index_count % 3 != 0 ||
        !are_indices(volume->indices, volume->index_count, volume->point_count) ||
        (volume->kind == SW_VOLUME_HULL && volume->point_count == 0) ||
        (volume->kind == SW_VOLUME_MESH && volume->index_count == 0)) {
        return "has a damaged shape";
    }
    bool sound = SOUND(volume->center) && is_unit(volume->rotation.raw, 4) &&
                 SOUND(volume->half_size) && glms_vec3_min(volume->half_size) >= 0 &&
                 SOUND(volume->radius) && volume->radius >= 0 && SOUND(volume->half_height) &&
                 volume->half_height >= 0 && is_box(&volume->bounds) &&
                 numbers_sound((const float *)volume->points, 3 * volume->point_count);
    return sound ? NULL : bad_number;
}

static const char *entity_fault(const sw_model *model, int index)
{
    const sw_model_entity *entity = &model->entities[index];
    if (!is_index_or_none(entity->joint, model->joint_count)) {
        return "follows a joint that does not exist";
    }
    bool sound = SOUND(entity->position) && is_unit(entity->rotation.raw, 4) &&
                 SOUND(entity->scale) && SOUND(entity->yaw) && are_properties(entity->properties);
    return sound ? volume_fault(&entity->volume) : bad_number;
}

static const char *collider_fault(const sw_model *model, int index)
{
    const sw_model_collider *collider = &model->colliders[index];
    if (!is_index_or_none(collider->joint, model->joint_count) ||
        !is_index_or_none(collider->entity, model->entity_count)) {
        return "belongs to a joint or an entity that does not exist";
    }
    const char *fault = volume_fault(&collider->volume);
    if (!fault && collider->joint >= 0) {
        fault = volume_fault(&collider->local);
    }
    return are_properties(collider->properties) ? fault : bad_number;
}

static const char *light_fault(const sw_model *model, int index)
{
    const sw_model_light *light = &model->lights[index];
    if (!is_index((int)light->kind, SW_MODEL_LIGHT_SUN + 1)) {
        return "is of no known kind";
    }
    bool sound = SOUND(light->position) && is_unit(light->direction.raw, 3) &&
                 SOUND(light->color) && SOUND(light->strength) && SOUND(light->range) &&
                 SOUND(light->angle) && are_properties(light->properties);
    return sound ? NULL : bad_number;
}

static bool is_navmesh(const sw_model_navmesh *navmesh)
{
    int64_t corners = 0;
    for (int i = 0; i < navmesh->polygon_count; i++) {
        if (navmesh->polygon_sizes[i] < 3) {
            return false;
        }
        corners += navmesh->polygon_sizes[i];
    }
    return corners == navmesh->corner_count &&
           are_indices(navmesh->corners, navmesh->corner_count, navmesh->point_count) &&
           numbers_sound((const float *)navmesh->points, 3 * navmesh->point_count);
}

static const char *whole_fault(const sw_model *model)
{
    int64_t indices = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        indices += model->meshes[i].lods[0].count;
    }
    if (indices > model->index_count ||
        !are_indices(model->indices, model->index_count, model->vertex_count)) {
        return "has triangles whose corners do not exist";
    }
    if ((model->light_map.width != 0 || model->light_map.height != 0) &&
        !is_image(&model->light_map)) {
        return "has a light map that is empty or too large";
    }
    if (!is_navmesh(&model->navmesh)) {
        return "has a damaged navmesh";
    }
    if ((model->tangent_count != 0 && model->tangent_count != model->vertex_count) ||
        !numbers_sound((const float *)model->tangents, 4 * model->tangent_count)) {
        return "has tangents that do not fit its vertices";
    }
    for (int role = 0; model->humanoid && role < SW_ROLE_COUNT; role++) {
        if (!is_index_or_none(model->humanoid[role], model->joint_count)) {
            return "gives a role to a joint that does not exist";
        }
    }
    return is_box(&model->bounds) && SOUND(model->lod_errors) ? NULL : bad_number;
}

typedef struct section {
    const char *one, *many;
    int count, limit;
    const char *(*fault)(const sw_model *model, int index); /* NULL if nothing can be wrong */
    const void *named; /* items that start with their name, or NULL */
    size_t size;
} section;

static bool check_section(const sw_model *model, const section *part, sw_error *error)
{
    if (part->count > part->limit) {
        return sw_error_set(error, "has %d %s; the limit is %d", part->count, part->many,
                            part->limit);
    }
    for (int i = 0; part->fault && i < part->count; i++) {
        const char *fault = part->fault(model, i);
        if (fault && part->named) {
            const void *item = (const char *)part->named + (size_t)i * part->size;
            return sw_error_set(error, "%s \"%.200s\" %s", part->one, *(const char *const *)item,
                                fault);
        }
        if (fault) {
            return sw_error_set(error, "%s %d %s", part->one, i, fault);
        }
    }
    return true;
}

#define NAMED(items) (items), sizeof *(items)

bool sw_model_check(const sw_model *model, sw_error *error)
{
    const int most = SW_MODEL_MAX_ITEMS;
    const section sections[] = {
        {"joint", "joints", model->joint_count, SW_MODEL_MAX_JOINTS, joint_fault,
         NAMED(model->joints)},
        {"morph", "morphs", model->morph_count, most, morph_fault, NAMED(model->morphs)},
        {"clip", "clips", model->clip_count, most, clip_fault, NAMED(model->clips)},
        {"blend", "blends", model->blend_count, most, blend_fault, NAMED(model->blends)},
        {"alias", "aliases", model->alias_count, most, alias_fault, NAMED(model->aliases)},
        {"mesh", "meshes", model->mesh_count, most, mesh_fault, NAMED(model->meshes)},
        {"part", "parts", model->part_count, SW_MODEL_MAX_TRIANGLES},
        {"piece", "pieces", model->piece_count, SW_MODEL_MAX_TRIANGLES, piece_fault},
        {"vertex", "vertices", model->vertex_count, SW_MODEL_MAX_VERTICES, vertex_fault},
        {"material", "materials", model->material_count, most, material_fault,
         NAMED(model->materials)},
        {"texture", "textures", model->texture_count, most, texture_fault, NAMED(model->textures)},
        {"entity", "entities", model->entity_count, most, entity_fault, NAMED(model->entities)},
        {"collider", "colliders", model->collider_count, most, collider_fault,
         NAMED(model->colliders)},
        {"light", "lights", model->light_count, most, light_fault, NAMED(model->lights)},
    };
    for (int i = 0; i < SW_COUNT(sections); i++) {
        if (!check_section(model, &sections[i], error)) {
            return false;
        }
    }
    const char *fault = whole_fault(model);
    return !fault || sw_error_set(error, "%s", fault);
}
