/* What stops the camera, the pointer and debris: the level's colliders, and those of the actors
 * that are solid. It is made from snapshots alone, so a replay has it too. */
#include "view/stage/stage.h"

#include "sim/physics/solid.h"

void sw_walls_create(sw_stage *stage)
{
    const sw_model *level = stage->level;
    int bodies = (level ? level->collider_count : 0) + MOST_SOLID_ACTORS;
    sw_physics_desc desc = {.capacity = sw_int_min(bodies, SW_MAX_BODIES)};
    sw_error error = {0};
    stage->solid_count = 0;
    stage->walls = level ? sw_physics_create(stage->level_arena, &desc, &error) : NULL;
    if (stage->walls && !sw_physics_add_level(stage->walls, level, &error)) {
        sw_view_complain(stage->view, &error);
    }
}

static sw_body add_body(const sw_stage *stage, const sw_actor *actor)
{
    const sw_model *model =
        sw_content_model(sw_content_peek(stage->view->content), actor->model, NULL);
    const sw_model_entity *object = model ? sw_model_find_entity(model, actor->object) : NULL;
    if (!model || (actor->object && !object)) {
        return (sw_body){0};
    }
    sw_arena *scratch = sw_arena_create(NULL);
    sw_solid solid = sw_solid_of(scratch, model, object);
    sw_body body =
        sw_physics_add(stage->walls, &(sw_body_desc){.shape = solid.shape, .layer = solid.layer});
    sw_arena_destroy(scratch);
    return body;
}

/* Returns what is known of an actor, or NULL if there is no room. Ids are used again after a seek,
 * so the names are part of the key. Those with no id take the bodies of their like in turn. */
static sw_solid_actor *find_solid(sw_stage *stage, const sw_actor *actor)
{
    sw_hash key = {actor->id};
    sw_hash_text(&key, actor->model);
    sw_hash_text(&key, actor->object);
    for (int i = 0; i < stage->solid_count; i++) {
        if (stage->solids[i].key == key.value && !stage->solids[i].seen) {
            return &stage->solids[i];
        }
    }
    if (stage->solid_count == MOST_SOLID_ACTORS) {
        return NULL;
    }
    stage->solids[stage->solid_count] = (sw_solid_actor){key.value, add_body(stage, actor)};
    return &stage->solids[stage->solid_count++];
}

static sw_transform place_of(const sw_actor *actor, const sw_stage_frame *frame)
{
    const sw_actor *before =
        frame->previous && actor->id ? sw_snapshot_actor(frame->previous, actor->id) : NULL;
    before = before ? before : actor;
    return (sw_transform){glms_vec3_lerp(before->position, actor->position, frame->fraction),
                          glms_quat_nlerp(before->rotation, actor->rotation, frame->fraction)};
}

void sw_walls_update(sw_stage *stage, const sw_stage_frame *frame)
{
    for (int i = 0; stage->walls && i < frame->current->actor_count; i++) {
        const sw_actor *actor = &frame->current->actors[i];
        bool solid = (actor->flags & SW_ACTOR_SOLID) && !actor->parent && actor->transparency < 1;
        sw_solid_actor *known = solid ? find_solid(stage, actor) : NULL;
        if (known) {
            known->seen = true;
            sw_physics_teleport(stage->walls, known->body, place_of(actor, frame));
        }
    }
    for (int i = stage->solid_count - 1; i >= 0; i--) {
        sw_solid_actor *known = &stage->solids[i];
        if (!known->seen) {
            sw_physics_remove(stage->walls, known->body);
            *known = stage->solids[--stage->solid_count];
        }
        known->seen = false;
    }
}
