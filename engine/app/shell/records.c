#include "app/shell/records.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include <swarf/names.h>
#include <swarf/replay.h>

#define LARGEST_STAGE 1e6
#define OLD_BEST "best.json"

typedef struct place {
    char path[256];
} place;

typedef struct score_edit {
    score_table table;
    const score_entry *entry;
    int place;
    score_entry dropped; /* only its replay */
} score_edit;

/* These two are copied to another thread, so they point to nothing. */
typedef struct number_edit {
    place at;
    double value;
} number_edit;

typedef struct progress_edit {
    place at;
    char variant[SCORE_TEXT_SIZE];
    int stage; /* zero forgets the progress */
    int parameter_count;
    number_edit parameters[];
} progress_edit;

player_records sw_records_open(sw_arena *arena, const char *game, sw_error *notice)
{
    const char *folder = game ? sw_file_user_folder(arena, SW_USER_DATA, game) : NULL;
    player_records records = {.folder = folder};
    records.scores = sw_save_open(arena, &(sw_save_desc){folder, "scores.json"}, notice);
    records.progress = sw_save_open(arena, &(sw_save_desc){folder, "progress.json"}, notice);
    records.replays = folder ? sw_arena_format(arena, "%s/replays/best", folder) : NULL;
    return records;
}

bool sw_records_settle(player_records *records, bool wait, sw_error *error)
{
    bool scores = (wait ? sw_save_wait : sw_save_poll)(records->scores, error);
    return (wait ? sw_save_wait : sw_save_poll)(records->progress, error) && scores;
}

static place below(place parent, const char *key)
{
    place child;
    snprintf(child.path, sizeof child.path, "%s/%s", parent.path, key);
    return child;
}

static place numbered(place parent, int index)
{
    char key[16];
    snprintf(key, sizeof key, "%d", index);
    return below(parent, key);
}

static place table_place(score_table table)
{
    const mode_profile *profile = table.profile;
    place tables =
        table.friends ? numbered((place){"together"}, table.friends + 1) : (place){"tables"};
    return below(below(below(tables, profile->name), profile->variants.items[table.variant].name),
                 sw_profile_difficulty(profile, table.difficulty)->name);
}

static place mode_place(const mode_profile *profile, const char *key)
{
    return below(below((place){"modes"}, profile->name), key);
}

static place progress_place(score_table table)
{
    return table.friends
               ? numbered(mode_place(table.profile, "continue_together"), table.friends + 1)
               : mode_place(table.profile, "continue");
}

static double number_at(const sw_save *save, place parent, const char *key, double fallback)
{
    return sw_save_number(save, below(parent, key).path, fallback);
}

/* Anything may have been typed into the file. */
static int count_at(const sw_save *save, place parent, const char *key)
{
    return (int)fmin(fmax(number_at(save, parent, key, 0), 0), LARGEST_STAGE);
}

int sw_records_scores(const player_records *records, score_table table, score_entry out[MAX_SCORES])
{
    const sw_save *save = records->scores;
    place list = table_place(table);
    int count = 0;
    for (int i = 0; i < sw_int_min(sw_save_count(save, list.path), MAX_SCORES); i++) {
        place at = numbered(list, i);
        score_entry *entry = &out[count];
        *entry =
            (score_entry){number_at(save, at, "score", NAN), count_at(save, at, "stage"),
                          number_at(save, at, "seconds", 0), number_at(save, at, "won", 0) != 0};
        snprintf(entry->date, sizeof entry->date, "%.10s",
                 sw_save_text(save, below(at, "date").path, ""));
        snprintf(entry->replay, sizeof entry->replay, "%s",
                 sw_save_text(save, below(at, "replay").path, ""));
        for (int k = 0; k <= table.friends; k++) {
            sw_player_name_clean(sw_save_text(save, numbered(below(at, "names"), k + 1).path, ""),
                                 entry->names[k]);
        }
        entry->marks = sw_play_marks_load(save, below(at, "marks").path);
        count += !isnan(entry->score);
    }
    return count;
}

static void drop_score(sw_save *save, score_edit *edit, place at)
{
    if (sw_save_kind_at(save, at.path) != SW_SAVE_ABSENT) {
        snprintf(edit->dropped.replay, sizeof edit->dropped.replay, "%s",
                 sw_save_text(save, below(at, "replay").path, ""));
        sw_save_remove(save, at.path);
    }
}

/* Drops the score with which the same run was left. Returns false if it has got no further. */
static bool drop_earlier(sw_save *save, score_edit *edit, place list, double seconds)
{
    for (int i = 0; edit->entry->run && i < MAX_SCORES; i++) {
        place at = numbered(list, i);
        if (sw_names_equal(sw_save_text(save, below(at, "run").path, ""), edit->entry->run)) {
            if (number_at(save, at, "seconds", 0) >= seconds) {
                return false;
            }
            drop_score(save, edit, at);
        }
    }
    return true;
}

static void enter_score(sw_save *save, void *context)
{
    score_edit *edit = context;
    const score_entry *entry = edit->entry;
    place list = table_place(edit->table);
    double seconds = round(entry->seconds * 100) / 100;
    if (!drop_earlier(save, edit, list, seconds)) {
        return;
    }
    int index = 0;
    for (; index < MAX_SCORES; index++) {
        double other = number_at(save, numbered(list, index), "score", NAN);
        if (!(edit->table.profile->rank.lowest ? other <= entry->score : other >= entry->score)) {
            break;
        }
    }
    if (index == MAX_SCORES) {
        return;
    }
    place at = numbered(list, index);
    sw_save_insert(save, list.path, index);
    sw_save_set_number(save, below(at, "score").path, entry->score);
    sw_save_set_number(save, below(at, "stage").path, entry->stage);
    sw_save_set_number(save, below(at, "seconds").path, seconds);
    sw_save_set_flag(save, below(at, "won").path, entry->won);
    sw_save_set_text(save, below(at, "date").path, entry->date);
    sw_play_marks_store(save, below(at, "marks").path, entry->marks);
    for (int i = 0; edit->table.friends && i <= edit->table.friends; i++) {
        sw_save_set_text(save, numbered(below(at, "names"), i + 1).path, entry->names[i]);
    }
    if (entry->replay[0]) {
        sw_save_set_text(save, below(at, "replay").path, entry->replay);
    }
    if (entry->run) {
        sw_save_set_text(save, below(at, "run").path, entry->run);
    }
    drop_score(save, edit, numbered(list, MAX_SCORES));
    edit->place = index + 1;
}

const char *sw_records_replay(const player_records *records, sw_arena *arena,
                              const score_entry *entry)
{
    /* Anything may have been typed into the file, and none of it may lead out of the folder. */
    bool plain = !strchr(entry->replay, '/') && sw_file_ends_with(entry->replay, ".replay");
    return plain && records->replays
               ? sw_arena_format(arena, "%s/%s", records->replays, entry->replay)
               : NULL;
}

bool sw_records_add_score(player_records *records, score_table table, const score_entry *entry,
                          const char *replay, int *rank, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    score_entry whole = *entry;
    sw_bytes bytes = {0};
    if (replay && sw_file_read(scratch, replay, SW_REPLAY_MAX_FILE, &bytes, NULL)) {
        snprintf(whole.replay, sizeof whole.replay, "%s-%016" PRIx64 ".replay", table.profile->name,
                 sw_hash_of(bytes.data, bytes.size));
    }
    score_edit edit = {table, &whole};
    /* The two files share one lock, which a slow disk could keep taken for too long. */
    bool settled = sw_records_settle(records, true, error);
    bool saved = sw_save_update(records->scores, enter_score, &edit, error);
    *rank = edit.place;
    const char *dropped = sw_records_replay(records, scratch, &edit.dropped);
    const char *kept = sw_records_replay(records, scratch, &whole);
    if (saved && dropped) {
        remove(dropped);
    }
    saved =
        saved && (!kept || edit.place == 0 || sw_file_write(kept, bytes.data, bytes.size, error));
    sw_arena_destroy(scratch);
    return saved && settled;
}

void sw_records_take_old_best(player_records *records, const mode_profile *profile,
                              sw_error *notice)
{
    const int64_t nanoseconds = 1000000000;
    const mode_statistic *rank = &profile->rank;
    if (!records->folder || rank->event || rank->gauge || rank->lowest) {
        return;
    }
    sw_arena *scratch = sw_arena_create(NULL);
    const sw_save *old = sw_save_open(scratch, &(sw_save_desc){records->folder, OLD_BEST}, notice);
    score_entry entry = {number_at(old, (place){"scores"}, profile->name, 0)};
    entry.marks = sw_play_marks_load(old, below((place){"marks"}, profile->name).path);
    score_table table = {profile, 0, profile->game->usual_difficulty};
    score_entry scores[MAX_SCORES];
    if (entry.score > (sw_records_scores(records, table, scores) ? scores[0].score : 0)) {
        const char *path = sw_arena_format(scratch, "%s/" OLD_BEST, records->folder);
        time_t then = sw_file_stat(path).modified / nanoseconds;
        strftime(entry.date, sizeof entry.date, SCORE_DATE, localtime(&then));
        sw_error error = {0};
        if (!sw_records_add_score(records, table, &entry, NULL, &(int){0}, &error)) {
            sw_error_add(notice, "%s", error.message);
        }
    }
    sw_arena_destroy(scratch);
}

static place stage_place(score_table table, int stage, bool marked)
{
    char key[32];
    snprintf(key, sizeof key, "%sstage_%d", marked ? "marked_" : "", stage);
    return below(below((place){"stage_times"}, table_place(table).path), key);
}

double sw_records_stage_time(const player_records *records, score_table table, int stage,
                             bool marked)
{
    double own =
        fmax(sw_save_number(records->scores, stage_place(table, stage, marked).path, 0), 0);
    double plain = marked ? sw_records_stage_time(records, table, stage, false) : 0;
    return own > 0 && plain > 0 ? fmin(own, plain) : fmax(own, plain);
}

static void enter_stage_time(sw_save *save, void *context)
{
    const number_edit *edit = context;
    double best = sw_save_number(save, edit->at.path, 0);
    if (best <= 0 || edit->value < best) {
        sw_save_set_number(save, edit->at.path, edit->value);
    }
}

void sw_records_add_stage_time(player_records *records, score_table table, int stage, bool marked,
                               double seconds)
{
    number_edit edit = {stage_place(table, stage, marked), seconds};
    sw_save_update_later(records->scores, enter_stage_time, &edit, sizeof edit);
}

bool sw_records_progress(const player_records *records, sw_arena *arena, score_table *table,
                         sw_setup *out)
{
    const sw_save *save = records->progress;
    const mode_profile *profile = table->profile;
    place at = progress_place(*table);
    *out = (sw_setup){.start = count_at(save, at, "stage"), .players = table->friends + 1};
    if (out->start == 0 || !profile->mode->rules->progress) {
        return false;
    }
    place parameters = below(at, "parameters");
    for (int i = 0; i < sw_int_min(sw_save_count(save, parameters.path), SW_MAX_PARAMETERS); i++) {
        /* A list in place of the object has entries, but no keys. */
        const char *name = sw_save_key(save, parameters.path, i);
        if (name) {
            sw_setup_set(out, sw_arena_text(arena, name), number_at(save, parameters, name, 0));
        }
    }
    table->variant =
        sw_profile_variant_named(profile, sw_save_text(save, below(at, "variant").path, ""));
    table->difficulty = sw_profile_difficulty_of(profile, out);
    return true;
}

static void enter_progress(sw_save *save, void *context)
{
    const progress_edit *edit = context;
    sw_save_remove(save, edit->at.path);
    if (edit->stage == 0) {
        return;
    }
    sw_save_set_number(save, below(edit->at, "stage").path, edit->stage);
    sw_save_set_text(save, below(edit->at, "variant").path, edit->variant);
    for (int i = 0; i < edit->parameter_count; i++) {
        sw_save_set_number(save, edit->parameters[i].at.path, edit->parameters[i].value);
    }
}

void sw_records_set_progress(player_records *records, score_table table, const sw_setup *setup)
{
    const mode_profile *profile = table.profile;
    int count = setup ? setup->parameter_count : 0;
    size_t size = sizeof(progress_edit) + (size_t)count * sizeof(number_edit);
    sw_arena *scratch = sw_arena_create(NULL);
    progress_edit *edit = sw_arena_allocate(scratch, 1, size);
    *edit = (progress_edit){progress_place(table), "", setup ? setup->start : 0, count};
    snprintf(edit->variant, sizeof edit->variant, "%s",
             profile->variants.items[table.variant].name);
    for (int i = 0; i < count; i++) {
        const sw_parameter *parameter = &setup->parameters[i];
        edit->parameters[i] =
            (number_edit){below(below(edit->at, "parameters"), parameter->name), parameter->value};
    }
    sw_save_update_later(records->progress, enter_progress, edit, size);
    sw_arena_destroy(scratch);
}

int sw_records_hints(const player_records *records, const mode_profile *profile)
{
    return count_at(records->progress, below((place){"modes"}, profile->name), "hints");
}

static void enter_number(sw_save *save, void *context)
{
    const number_edit *edit = context;
    sw_save_set_number(save, edit->at.path, edit->value);
}

void sw_records_set_hints(player_records *records, const mode_profile *profile, int count)
{
    number_edit edit = {mode_place(profile, "hints"), count};
    sw_save_update_later(records->progress, enter_number, &edit, sizeof edit);
}

bool sw_records_last_choice(const player_records *records, const mode_profile *profile,
                            score_table *table)
{
    const sw_save *save = records->progress;
    if (!sw_names_equal(sw_save_text(save, "last/mode", NULL), profile->name)) {
        return false;
    }
    int variant = sw_profile_variant_named(profile, sw_save_text(save, "last/variant", ""));
    int difficulty = sw_names_find(sw_save_text(save, "last/difficulty", ""),
                                   SW_ITEMS(profile->game->difficulties));
    *table = (score_table){profile, variant,
                           difficulty < 0 ? profile->game->usual_difficulty : difficulty};
    return true;
}

static void enter_last_choice(sw_save *save, void *context)
{
    const score_table *table = context;
    sw_save_set_text(save, "last/mode", table->profile->name);
    sw_save_set_text(save, "last/variant", table->profile->variants.items[table->variant].name);
    sw_save_set_text(save, "last/difficulty",
                     table->profile->game->difficulties.items[table->difficulty].name);
}

bool sw_records_set_last_choice(player_records *records, score_table table, sw_error *error)
{
    return sw_save_update(records->progress, enter_last_choice, &table, error);
}
