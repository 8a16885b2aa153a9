#include "support/test.h"

#include <swarf/scene.h>

#include "view/shown.h"

/* Scenes are letters. An update writes the letter and "!" on top, "+" running or "=" frozen; a
 * draw writes the letter alone; an end writes "~" and the letter. */
static char diary[256];
static sw_scenes *scenes;
static char leaver; /* pops itself when it is updated */

static void write_down(char first, char second)
{
    size_t length = strlen(diary);
    snprintf(diary + length, sizeof diary - length, "%c%c", first, second);
}

static void update(void *state, const sw_scene_frame *frame)
{
    const char *letter = state;
    if (*letter == leaver) {
        sw_scenes_pop(scenes);
    }
    assert_true(frame->frozen == (frame->seconds == 0));
    write_down(*letter, (char)(frame->on_top ? '!' : frame->frozen ? '=' : '+'));
}

static void draw(void *state)
{
    write_down(*(char *)state, '\0');
}

static void end(void *state)
{
    write_down('~', *(char *)state);
}

static sw_scene *scene(char letter, sw_scene_below below)
{
    sw_arena *arena = sw_scenes_arena(scenes);
    char *state = sw_arena_copy(arena, &letter, 1);
    sw_arena_defer(arena, end, state);
    return sw_arena_copy(arena, &(sw_scene){arena, state, update, draw, below}, sizeof(sw_scene));
}

static const char *frame(void)
{
    diary[0] = '\0';
    while (sw_scenes_update(scenes, 1)) {
    }
    sw_scenes_draw(scenes);
    return diary;
}

static void replace(const sw_scene *top)
{
    sw_scenes_pop(scenes);
    sw_scenes_push(scenes, top);
}

TEST(scenes_below_are_hidden_frozen_or_running)
{
    scenes = sw_scenes_create(test_arena());
    sw_scenes_push(scenes, scene('a', SW_BELOW_HIDDEN));
    sw_scenes_push(scenes, scene('b', SW_BELOW_RUNNING));
    assert_string_equal(frame(), "a+b!ab");
    sw_scenes_push(scenes, scene('c', SW_BELOW_FROZEN));
    sw_scenes_push(scenes, scene('d', SW_BELOW_RUNNING));
    assert_string_equal(frame(), "a=b=c+d!abcd");
    replace(scene('e', SW_BELOW_HIDDEN));
    assert_string_equal(frame(), "~de!e");
    sw_scenes_clear(scenes);
    sw_scenes_pop(scenes);
    assert_int_equal(sw_scenes_count(scenes), 0);
    assert_string_equal(frame(), "~e~c~b~a");
}

TEST(a_scene_that_pops_itself_lasts_through_its_update)
{
    scenes = sw_scenes_create(test_arena());
    sw_scenes_push(scenes, scene('a', SW_BELOW_HIDDEN));
    sw_scenes_push(scenes, scene('z', SW_BELOW_FROZEN));
    leaver = 'z';
    assert_string_equal(frame(), "a=z!~za!a");
}

TEST(ended_scenes_give_their_memory_back)
{
    scenes = sw_scenes_create(test_arena());
    size_t empty = sw_arena_used(test_arena());
    for (int i = 0; i < 100; i++) {
        replace(scene('a', SW_BELOW_HIDDEN));
        replace(scene('b', SW_BELOW_HIDDEN));
        assert_string_equal(frame(), i ? "~b~ab!b" : "~ab!b");
    }
    sw_scenes_pop(scenes);
    frame();
    assert_int_equal(sw_arena_used(test_arena()), empty);
}

TEST_MAIN(RUN(scenes_below_are_hidden_frozen_or_running),
          RUN(a_scene_that_pops_itself_lasts_through_its_update),
          RUN(ended_scenes_give_their_memory_back))
