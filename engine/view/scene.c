#include <swarf/scene.h>

#include "view/shown.h"

enum {
    MOST_ENDED = 4 * SW_MAX_SCENES
};

typedef struct scene_stack {
    sw_scene scenes[SW_MAX_SCENES];
    bool updated[SW_MAX_SCENES];
    int count;
} scene_stack;

struct sw_scenes {
    sw_arena *arena;
    scene_stack now;
    scene_stack next; /* what it will be; meaningful while `changed` */
    bool changed;
    sw_arena *ended[MOST_ENDED];
    int ended_count;
};

sw_scenes *sw_scenes_create(sw_arena *arena)
{
    sw_scenes *scenes = SW_NEW(arena, sw_scenes);
    scenes->arena = sw_arena_create(arena);
    return scenes;
}

sw_arena *sw_scenes_arena(sw_scenes *scenes)
{
    return sw_arena_create(scenes->arena);
}

static scene_stack *change(sw_scenes *scenes)
{
    if (!scenes->changed) {
        scenes->next = scenes->now;
        scenes->changed = true;
    }
    return &scenes->next;
}

void sw_scenes_push(sw_scenes *scenes, const sw_scene *scene)
{
    scene_stack *next = change(scenes);
    SW_ASSERT(next->count < SW_MAX_SCENES);
    next->updated[next->count] = false;
    next->scenes[next->count++] = *scene;
}

void sw_scenes_pop(sw_scenes *scenes)
{
    if (sw_scenes_count(scenes) > 0) {
        scene_stack *next = change(scenes);
        SW_ASSERT(scenes->ended_count < MOST_ENDED);
        scenes->ended[scenes->ended_count++] = next->scenes[--next->count].arena;
    }
}

void sw_scenes_clear(sw_scenes *scenes)
{
    while (sw_scenes_count(scenes) > 0) {
        sw_scenes_pop(scenes);
    }
}

int sw_scenes_count(const sw_scenes *scenes)
{
    return scenes->changed ? scenes->next.count : scenes->now.count;
}

static bool make_changes(sw_scenes *scenes)
{
    if (!scenes->changed) {
        return false;
    }
    scenes->now = scenes->next;
    scenes->changed = false;
    for (int i = 0; i < scenes->ended_count; i++) {
        sw_arena_destroy(scenes->ended[i]);
    }
    scenes->ended_count = 0;
    return true;
}

static int lowest_shown(const scene_stack *stack)
{
    int index = stack->count - 1;
    while (index > 0 && stack->scenes[index].below != SW_BELOW_HIDDEN) {
        index--;
    }
    return index < 0 ? 0 : index;
}

static bool is_frozen(const scene_stack *stack, int index)
{
    for (int above = index + 1; above < stack->count; above++) {
        if (stack->scenes[above].below == SW_BELOW_FROZEN) {
            return true;
        }
    }
    return false;
}

bool sw_scenes_update(sw_scenes *scenes, float seconds)
{
    if (make_changes(scenes)) {
        return true;
    }
    scene_stack *stack = &scenes->now;
    for (int i = lowest_shown(stack); i < stack->count; i++) {
        const sw_scene *scene = &stack->scenes[i];
        bool frozen = is_frozen(stack, i);
        stack->updated[i] = true;
        if (scene->update) {
            scene->update(scene->state, &(sw_scene_frame){.seconds = frozen ? 0 : seconds,
                                                          .on_top = i == stack->count - 1,
                                                          .frozen = frozen});
        }
    }
    return make_changes(scenes);
}

void sw_scenes_draw(sw_scenes *scenes)
{
    const scene_stack *stack = &scenes->now;
    for (int i = lowest_shown(stack); i < stack->count; i++) {
        if (stack->updated[i] && stack->scenes[i].draw) {
            stack->scenes[i].draw(stack->scenes[i].state);
        }
    }
}
