#include "support/test.h"

#include <swarf/content.h>
#include <swarf/dialogue.h>

#include "sim/world/visit.h"

#define SCRIPT                                                                                              \
    "{\"reveal_rate\": 10, \"reading_rate\": 5, \"pause\": 1,"                                              \
    " \"speakers\": {\"a\": {\"title\": \"Ada\", \"portrait\": \"ui/ada\"}}, \"scenes\": {"                 \
    " \"talk\": {\"lines\": [{\"speaker\": \"a\", \"text\": \"десятьбукв\", \"voice\": \"one\"}," \
    "                        {\"speaker\": \"a\", \"text\": \"Second\"}]},"                                 \
    " \"mutter\": {\"style\": \"aside\", \"lines\": {\"speaker\": \"a\", \"text\": \"Hm\"}},"               \
    " \"intro\": {\"style\": \"crawl\", \"lines\": [{\"speaker\": \"a\", \"text\": \"Once\","               \
    "   \"seconds\": 1}, {\"speaker\": \"a\", \"text\": \"upon\", \"seconds\": 3}]}}}"

enum {
    NEXT = 1,
    SKIP = 2
};

static void *create(sw_sim *sim, sw_error *error)
{
    return sw_dialogue_create(sw_sim_arena(sim), sim, "script.json", error);
}

static void tick(void *state, const sw_command *command)
{
    sw_dialogue_tick(state, (sw_dialogue_input){command->buttons & NEXT, command->buttons & SKIP});
}

static void snapshot(const void *state, sw_snapshot *out)
{
    sw_dialogue_snapshot(state, out);
}

static sw_status status(const void *state)
{
    (void)state;
    return (sw_status){0};
}

static void hash(const void *state, sw_state_hash *out)
{
    sw_visit_hash(NULL, "dialogue", &sw_dialogue_description, state, out);
}

static sw_content *content_of(const char *script)
{
    test_write("script.json", script);
    return sw_content_create(test_arena(), &(sw_content_desc){.folder = test_scratch("")}, NULL);
}

static sw_sim *start(const char *scene)
{
    static const sw_mode mode = {"story", 1, create, tick, snapshot, status, hash};
    sw_error error = {0};
    sw_sim *sim = sw_sim_create(test_arena(), &(sw_sim_desc){&mode, content_of(SCRIPT)}, &error);
    assert_ok(sim, &error);
    sw_dialogue_start(sw_sim_state(sim), scene);
    return sim;
}

static const sw_snapshot *after(sw_sim *sim, int ticks, uint32_t buttons)
{
    for (int i = 0; i < ticks; i++) {
        sw_sim_tick(sim, &(sw_command){.buttons = buttons});
    }
    sw_snapshot *out = sw_snapshot_create(test_arena());
    sw_sim_snapshot(sim, out);
    return out;
}

TEST(lines_appear_letter_by_letter_and_move_on_when_read)
{
    sw_sim *sim = start("talk");
    assert_string_equal(sw_sim_tick(sim, &(sw_command){0}).items[0].text, "one");
    const sw_snapshot *half = after(sim, 28, 0);
    assert_near(sw_snapshot_value(half, "line"), 0.5, 0.02);
    assert_string_equal(sw_snapshot_gauge(half, "speaker")->text, "Ada");
    assert_string_equal(sw_snapshot_gauge(after(sim, 145, 0), "line")->text, "десятьбукв");
    assert_string_equal(sw_snapshot_gauge(after(sim, 10, 0), "line")->text, "Second");
    assert_null(sw_snapshot_gauge(after(sim, 140, 0), "line"));
    assert_int_equal(sw_sim_count(sim, "dialogue"), 2);
    assert_int_equal(sw_sim_count(sim, "dialogue.skipped"), 0);
}

TEST(a_press_reveals_then_advances_but_not_at_once)
{
    sw_sim *sim = start("talk");
    assert_between(sw_snapshot_value(after(sim, 20, NEXT | SKIP), "line"), 0.3, 0.4);
    after(sim, 10, 0);
    assert_near(sw_snapshot_value(after(sim, 1, NEXT), "line"), 1, 0);
    assert_string_equal(sw_snapshot_gauge(after(sim, 1, NEXT), "line")->text, "Second");
    after(sim, 1, SKIP);
    assert_false(sw_dialogue_holds(sw_sim_state(sim)));
    assert_int_equal(sw_sim_count(sim, "dialogue.skipped"), 1);
}

TEST(an_aside_neither_holds_the_game_nor_takes_presses)
{
    sw_sim *sim = start("mutter");
    assert_non_null(sw_snapshot_gauge(after(sim, 60, NEXT | SKIP), "aside"));
    assert_false(sw_dialogue_holds(sw_sim_state(sim)));
}

TEST(a_crawl_shows_all_its_lines_and_marks_the_spoken_one)
{
    const sw_snapshot *shown = after(start("intro"), 120, 0);
    assert_near(sw_snapshot_value(shown, "crawl") / sw_snapshot_gauge(shown, "crawl")->max, 0.5,
                0.01);
    assert_near(sw_snapshot_value(shown, "crawl1"), 1, 0);
    assert_near(sw_snapshot_value(shown, "crawl2"), 2, 0);
}

TEST(a_press_takes_a_crawl_on_by_one_line_and_without_a_jump)
{
    sw_sim *sim = start("intro");
    double before = sw_snapshot_value(after(sim, 30, 0), "crawl");
    const sw_snapshot *shown = after(sim, 1, NEXT);
    assert_near(sw_snapshot_value(shown, "crawl2"), 2, 0);
    assert_near(sw_snapshot_value(shown, "crawl"), before, 0.05);
    assert_true(sw_snapshot_value(after(sim, 30, 0), "crawl") > before + 0.8);
    after(sim, 1, SKIP);
    assert_false(sw_dialogue_holds(sw_sim_state(sim)));
}

TEST(an_unknown_speaker_is_named)
{
    sw_error error = {0};
    sw_content *content = content_of("{\"speakers\": {\"kettle\": {}}, \"scenes\": {\"a\": "
                                     "{\"lines\": {\"speaker\": \"ketle\", \"text\": \"\"}}}}");
    assert_false(sw_dialogue_check(content, "script.json", &error));
    assert_contains(error.message, "ketle");
    assert_contains(error.message, "kettle");
}

TEST_MAIN(RUN(lines_appear_letter_by_letter_and_move_on_when_read),
          RUN(a_press_reveals_then_advances_but_not_at_once),
          RUN(an_aside_neither_holds_the_game_nor_takes_presses),
          RUN(a_press_takes_a_crawl_on_by_one_line_and_without_a_jump),
          RUN(a_crawl_shows_all_its_lines_and_marks_the_spoken_one),
          RUN(an_unknown_speaker_is_named))
