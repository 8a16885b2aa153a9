/* Each mode, tuned in mid-run. */
#include "rules/run.h"

#include "core/output.h"
#include "sim/world/browse.h"
#include "support/editions.h"

extern const sw_mode arena_mode, brawl_mode, breach_mode, dungeon_mode, rush_mode;

static const sw_mode *const fights[] = {&arena_mode, &brawl_mode, &breach_mode, &dungeon_mode};

static edition start(const sw_mode *mode)
{
    const char *overlay = test_scratch(mode->name);
    assert_true(sw_file_make_folder(overlay, NULL));
    return edition_start(mode, run_content(overlay), (sw_setup){.seed = 3});
}

/* Multiplies every number of a name, of the characters and abilities alike. */
static void multiply(edition run, const char *key, double factor)
{
    sw_error error = {0};
    const sw_names *all = run.made.numbers->all;
    for (int i = 0; i < sw_names_count(all); i++) {
        const sw_number *number = sw_names_value(all, i);
        const char *last = strrchr(number->owner, '/');
        bool of_a_kind = !last || last == strchr(number->owner, '/');
        if (strcmp(number->key, key) != 0 || !of_a_kind || number->value * factor > number->max ||
            strstr(number->owner, "difficult") || strstr(number->owner, "elites") ||
            strstr(number->file, "waves") || strstr(number->file, "floors")) {
            continue;
        }
        const char *name =
            sw_arena_format(test_arena(), "%s/%s", sw_sim_mode(run.sim)->name, number->file);
        if (!sw_file_stat(test_scratch(name)).exists) {
            test_write(name, sw_content_text(run.content, test_arena(), number->file, &error));
        }
        assert_ok(sw_number_write(number, test_scratch(name), number->value * factor, &error),
                  &error);
    }
}

/* Adds up the numbers called `key` of all objects called `holder`, wherever they are. */
static double add_up(sw_entry entry, const char *holder, const char *key, bool within)
{
    within = within || strcmp(entry.name, holder) == 0;
    double sum = within ? sw_entry_number(sw_entry_child(entry, key), 0) : 0;
    sw_bytes rest = entry.kind <= SW_ENTRY_LIST ? entry.bytes : (sw_bytes){0};
    for (sw_entry child; (child = sw_entry_next(&rest)).name;) {
        sum += add_up(child, holder, key, within);
    }
    return sum;
}

static double total(edition run, const char *holder, const char *key)
{
    const sw_savegame *save = sw_savegame_take(test_arena(), run.sim, NULL, NULL);
    return add_up((sw_entry){"", .bytes = save->fields}, holder, key, false);
}

TEST(every_fighter_takes_its_new_speed_jump_and_health_and_the_player_stays)
{
    for (int i = 0; i < SW_COUNT(fights); i++) {
        edition old = start(fights[i]);
        run_bot(old.sim, 12 * SW_TICK_RATE);
        multiply(old, "speed", 1.25);
        multiply(old, "jump_speed", 1.5);
        multiply(old, "health", 2);
        edition new = edition_follow(old, fights[i]);
        sw_status status = sw_sim_status(new.sim);
        assert_vec3_near(status.player, sw_sim_status(old.sim).player, 0);
        assert_int_equal(status.score, sw_sim_status(old.sim).score);
        assert_near(total(new, "desc", "speed") / total(old, "desc", "speed"), 1.25, 1e-4);
        assert_near(total(new, "sw_health", "max") / total(old, "sw_health", "max"), 2, 0.1);
        if (fights[i] == &arena_mode || fights[i] == &breach_mode) {
            assert_true(total(new, "desc", "jump_speed") > total(old, "desc", "jump_speed") + 3);
        }
        run_bot(new.sim, SW_TICK_RATE);
    }
}

/* Whatever a mode copies at its start, and however it works that out, must come from the new files.
 */
TEST(a_run_that_is_tuned_at_its_start_is_one_that_began_so)
{
    static const char *const keys[] = {"speed",      "health",   "damage", "energy",
                                       "jump_speed", "recharge", "mass"};
    for (int i = 0; i < SW_COUNT(fights); i++) {
        edition old = start(fights[i]);
        for (int k = 0; k < SW_COUNT(keys); k++) {
            multiply(old, keys[k], 2);
        }
        edition new = edition_follow(old, fights[i]);
        const sw_savegame *tuned = sw_savegame_take(test_arena(), new.sim, NULL, NULL);
        sw_texts lines = sw_savegame_difference(tuned, new.made.fresh, 1, test_arena());
        assert_string_equal(lines.count > 0 ? lines.items[0] : "", "");
        assert_int_not_equal(sw_sim_hash(new.sim, NULL), sw_sim_hash(old.sim, NULL));
    }
}

static float rush_distance(edition run)
{
    double before = total(run, "runner", "distance");
    run_command(run.sim, (sw_command){0}, SW_TICK_RATE / 2);
    return (float)(total(run, "runner", "distance") - before);
}

TEST(the_runner_goes_on_from_its_place_at_the_new_speed)
{
    edition old = start(&rush_mode);
    run_bot(old.sim, SW_TICK_RATE);
    float distance = rush_distance(old);
    multiply(old, "speed", 1.5);
    edition new = edition_follow(old, &rush_mode);
    assert_vec3_near(sw_sim_status(new.sim).player, sw_sim_status(old.sim).player, 0);
    assert_between(rush_distance(new) / distance, 1.2, 1.6);
}

TEST_MAIN(RUN(every_fighter_takes_its_new_speed_jump_and_health_and_the_player_stays),
          RUN(a_run_that_is_tuned_at_its_start_is_one_that_began_so),
          RUN(the_runner_goes_on_from_its_place_at_the_new_speed))
