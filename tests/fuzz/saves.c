/* Settings, scores and progress, read and written again as the shell does. An input is a file's
 * name and then its text. */
#include "fuzz/fuzz.h"

#include "app/shell/menus.h"
#include "rules/setup.h"
#include "shell/shell.h"

static const char *files[] = {"settings.json", "scores.json", "progress.json"};

typedef struct desk {
    sw_view *view;
    const mode_profile **profiles;
    int profile_count;
} desk;

static void write_progress(const void *state, sw_setup *out)
{
    (void)state;
    (void)out;
}

static void *open_target(fuzz_seeds *seeds)
{
    const sw_game *game = scrapstorm_game();
    sw_arena *arena = test_arena();
    desk *self = SW_NEW(arena, desk);
    *self = (desk){fuzz_view(fuzz_game_content(NULL)),
                   SW_ARRAY(arena, const mode_profile *, game->mode_count), game->mode_count};
    const game_profile *whole = sw_profile_load_game(arena, self->view->content, NULL);
    for (int i = 0; i < game->mode_count; i++) {
        /* So that saved progress is read for every mode. */
        sw_play_mode *mode = sw_arena_copy(arena, game->modes[i], sizeof *mode);
        sw_mode *rules = sw_arena_copy(arena, mode->rules, sizeof *rules);
        rules->progress = write_progress;
        mode->rules = rules;
        sw_input_define(self->view->input, mode->actions, mode->action_count);
        self->profiles[i] = sw_profile_load(arena, self->view->content, whole, mode, NULL);
        assert_non_null(self->profiles[i]);
    }
    for (int i = 0; i < SW_COUNT(files); i++) {
        const char *path = test_source(sw_arena_format(arena, "tests/fixtures/v1/%s", files[i]));
        fuzz_seed_named(seeds, files[i], (const char *)fuzz_read(path).data);
    }
    return self;
}

static void use_settings(const desk *self, sw_arena *arena, sw_error *notice)
{
    sw_preferences preferences = sw_preferences_default();
    player_settings settings = sw_settings_open(arena, scrapstorm_game(), &preferences, notice);
    sw_settings_bind(&settings, self->view->input, notice);
    for (int i = 0; i < settings.row_count; i++) {
        const setting *row = &settings.rows[i];
        if (row->kind == SETTING_SLIDER) {
            assert_between(sw_setting_get(row, &preferences), row->min - 1e-6, row->max + 1e-6);
        }
        if (row->label) {
            sw_setting_nudge(row, &preferences, 1);
        }
    }
    if (sw_settings_store(&settings, &preferences, notice)) {
        sw_preferences again = sw_preferences_default();
        sw_settings_open(arena, scrapstorm_game(), &again, NULL);
        assert_int_equal(again.vsync, preferences.vsync);
    }
}

static void use_scores(const desk *self, sw_arena *arena, sw_error *notice)
{
    player_records records = sw_records_open(arena, "scrapstorm", notice);
    score_entry scores[MAX_SCORES];
    for (int i = 0; i < self->profile_count * DIFFICULTY_COUNT; i++) {
        score_table table = {self->profiles[i / DIFFICULTY_COUNT], 0, i % DIFFICULTY_COUNT, i % 2};
        int count = sw_records_scores(&records, table, scores);
        for (int place = 0; place < count; place++) {
            const char *replay = sw_records_replay(&records, arena, &scores[place]);
            assert_true(!replay || sw_names_equal(sw_file_folder(arena, replay), records.replays));
        }
    }
    score_table table = {self->profiles[0], 0, DIFFICULTY_NORMAL};
    int rank = 0;
    if (sw_records_add_score(&records, table, &(score_entry){777}, NULL, &rank, notice) &&
        rank > 0) {
        records = sw_records_open(arena, "scrapstorm", NULL);
        assert_true(sw_records_scores(&records, table, scores) >= rank);
        assert_near(scores[rank - 1].score, 777, 0);
    }
}

static void use_progress(const desk *self, sw_arena *arena, sw_error *notice)
{
    player_records records = sw_records_open(arena, "scrapstorm", notice);
    for (int i = 0; i < self->profile_count; i++) {
        score_table table = {self->profiles[i]};
        sw_setup setup;
        assert_true(sw_records_hints(&records, table.profile) >= 0);
        if (sw_records_progress(&records, arena, &table, &setup)) {
            assert_between(table.variant, 0, table.profile->variants.count - 1);
            assert_between(table.difficulty, 0, DIFFICULTY_COUNT - 1);
            sw_records_set_progress(&records, table, &setup);
        }
    }
    sw_records_set_hints(&records, self->profiles[0], 1);
    sw_records_settle(&records, true, notice);
}

static bool feed(void *state, sw_arena *arena, sw_bytes input)
{
    static void (*const uses[])(const desk *, sw_arena *, sw_error *) = {use_settings, use_scores,
                                                                         use_progress};
    sw_bytes text;
    int index = fuzz_split_named(input, (sw_texts){files, SW_COUNT(files)}, &text);
    if (index < 0) {
        return false;
    }
    const char *folder =
        sw_file_user_folder(arena, index == 0 ? SW_USER_CONFIG : SW_USER_DATA, "scrapstorm");
    fuzz_write(sw_arena_format(arena, "%s/%s", folder, files[index]), text);
    sw_error notice = {0};
    uses[index](state, arena, &notice);
    sw_texts left = sw_file_list(arena, folder);
    for (int i = 0; i < left.count; i++) {
        remove(sw_arena_format(arena, "%s/%s", folder, left.items[i]));
    }
    return notice.message[0] == '\0';
}

const fuzz_target fuzz_saves = {"saves", open_target, feed, .textual = true};
