/* One object of a model or a level, drawn alone. It becomes a small model of its own, round its
 * own origin, and the level leaves it out for as long as an actor stands for it. */
#include "view/render/renderer.h"

/* Copies the vertices that a mesh uses. `numbers` has, by old vertex, one more than its new one. */
static sw_model_mesh copy_mesh(sw_model *part, const sw_model *whole, sw_model_mesh mesh,
                               const sw_model_entity *object, int *numbers)
{
    sw_quat back = glms_quat_conjugate(object->rotation);
    sw_model_range old = mesh.lods[0];
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        mesh.lods[lod] = (sw_model_range){part->index_count, old.count};
    }
    for (int i = 0; i < old.count; i++) {
        uint32_t index = whole->indices[old.first + i];
        if (!numbers[index]) {
            sw_model_vertex vertex = whole->vertices[index];
            vertex.position =
                glms_quat_rotatev(back, glms_vec3_sub(vertex.position, object->position));
            vertex.normal = glms_quat_rotatev(back, vertex.normal);
            if (whole->tangent_count > 0) {
                sw_vec4 tangent = whole->tangents[index];
                part->tangents[part->tangent_count++] =
                    glms_vec4(glms_quat_rotatev(back, glms_vec3(tangent)), tangent.w);
            }
            part->vertices[part->vertex_count++] = vertex;
            numbers[index] = part->vertex_count;
        }
        part->indices[part->index_count++] = (uint32_t)numbers[index] - 1;
        sw_aabb point = sw_bounds_of_sphere(part->vertices[numbers[index] - 1].position, 0);
        mesh.bounds = i == 0 ? point : sw_bounds_join(mesh.bounds, point);
    }
    /* Light that was baked where it stood would be wrong anywhere else. */
    mesh.skinned = mesh.morphed = mesh.light_mapped = false;
    mesh.entity = -1;
    return mesh;
}

/* Returns NULL if nothing of the object is drawn. */
static const sw_model *extract(sw_arena *arena, const sw_model *whole, int entity)
{
    int corners = 0;
    int meshes = 0;
    for (int i = 0; i < whole->mesh_count; i++) {
        corners += whole->meshes[i].entity == entity ? whole->meshes[i].lods[0].count : 0;
        meshes += whole->meshes[i].entity == entity;
    }
    int vertices = sw_int_min(corners, whole->vertex_count);
    sw_model part = {.name = whole->name,
                     .label = whole->label,
                     .vertices = SW_ARRAY(arena, sw_model_vertex, vertices),
                     .indices = SW_ARRAY(arena, uint32_t, corners),
                     .meshes = SW_ARRAY(arena, sw_model_mesh, meshes),
                     .materials = whole->materials,
                     .material_count = whole->material_count,
                     .textures = whole->textures,
                     .texture_count = whole->texture_count,
                     .tangents = whole->tangent_count ? SW_ARRAY(arena, sw_vec4, vertices) : NULL};
    sw_arena *scratch = sw_arena_create(NULL);
    int *numbers = SW_ARRAY(scratch, int, whole->vertex_count);
    for (int i = 0; i < whole->mesh_count; i++) {
        if (whole->meshes[i].entity == entity && whole->meshes[i].lods[0].count > 0) {
            sw_model_mesh mesh =
                copy_mesh(&part, whole, whole->meshes[i], &whole->entities[entity], numbers);
            part.bounds = part.mesh_count ? sw_bounds_join(part.bounds, mesh.bounds) : mesh.bounds;
            part.meshes[part.mesh_count++] = mesh;
        }
    }
    sw_arena_destroy(scratch);
    return corners > 0 ? sw_arena_copy(arena, &part, sizeof part) : NULL;
}

/* Returns the place of an asset's object of this name, or NULL. */
static sw_asset_object *find_object(sw_renderer *renderer, sw_asset *whole, const char *name)
{
    const sw_model *model = whole->model;
    const sw_model_entity *entity = sw_model_find_entity(model, name);
    if (!entity) {
        if (!whole->warned) {
            sw_error_warn("%s: has no entity \"%s\" for an actor to draw", model->label, name);
        }
        whole->warned = true;
        return NULL;
    }
    if (!whole->objects) {
        whole->objects = SW_ARRAY(whole->arena, sw_asset_object, model->entity_count);
    }
    sw_asset_object *object = &whole->objects[entity - model->entities];
    if (!object->made) {
        const sw_model *part = extract(whole->arena, model, (int)(entity - model->entities));
        object->asset = part ? sw_assets_derive(renderer, whole, part) : NULL;
        object->made = true;
    }
    return object;
}

sw_asset *sw_objects_asset(sw_renderer *renderer, const sw_actor *actor)
{
    sw_asset *whole = sw_assets_get(renderer, actor->model);
    if (!whole || !actor->object) {
        return whole;
    }
    const sw_asset_object *object = find_object(renderer, whole, actor->object);
    if (object && object->asset) {
        sw_assets_follow_materials(renderer->materials, object->asset);
    }
    return object ? object->asset : NULL;
}

void sw_objects_update(sw_renderer *renderer)
{
    sw_asset *level = renderer->level;
    int count = 0;
    const sw_actor *actors = sw_animator_actors(renderer->animator, &count);
    for (int i = 0; level && i < count; i++) {
        bool of_level = actors[i].object && sw_assets_get(renderer, actors[i].model) == level;
        sw_asset_object *object = of_level ? find_object(renderer, level, actors[i].object) : NULL;
        if (object) {
            object->update = level->update;
        }
    }
}

const sw_model *sw_objects_fixed_part(sw_arena *arena, const sw_model *model)
{
    sw_model *fixed = sw_arena_copy(arena, model, sizeof *model);
    fixed->meshes = SW_ARRAY(arena, sw_model_mesh, model->mesh_count);
    fixed->mesh_count = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        const sw_model_mesh *mesh = &model->meshes[i];
        if (mesh->entity < 0 ||
            !sw_properties_text(model->entities[mesh->entity].properties, "moves", NULL)) {
            fixed->meshes[fixed->mesh_count++] = *mesh;
        }
    }
    return fixed;
}
