/* swarf cook: models become .model files, sounds Ogg Vorbis and .po files catalogues. All else in a
 * folder is copied.
 */
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include <swarf/hash.h>
#include <swarf/names.h>

#include "asset/catalog.h"
#include "commands.h"
#include "cooker/cooker.h"
#include "core/output.h"
#include "core/text.h"

/* The most nanoseconds between the writing of a file and of its stamp. */
static const int64_t stamp_delay = 60000000000;

typedef struct task {
    const char *name; /* below the output folder */
    const char *source;
    int origin; /* which of the arguments it came from */
    bool cooks; /* or else it is copied; a file that is named outright is meant to be cooked */
} task;

typedef struct batch {
    sw_arena *arena;
    const char *output;
    cooker_options limits;
    bool force, quiet;
    sw_names *tasks;    /* by name */
    sw_names *caseless; /* the same, as a game finds them */
    int cooked, copied, fresh, removed, failed;
} batch;

static bool lies_in(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

static void fail(batch *work, const sw_error *error)
{
    command_failed(error);
    work->failed++;
}

/* A later folder overlays an earlier one, but two files that are equally meant are a mistake. */
static void add_task(batch *work, const char *source, const char *name, int origin)
{
    /* Outside the audio's folders, a sound is for a game to read as it is. */
    bool cooks =
        sw_cooked_is_source(name) || cooker_is_played(name) || origin < 0 ||
        (sw_starts_with(name, SW_LANGUAGE_FOLDER) && sw_file_ends_with(name, SW_CATALOG_SOURCE));
    if (cooks && (sw_cooked_is_source(name) || sw_cooked_keeps_name(name))) {
        name = sw_cooked_output(work->arena, name);
    }
    const task *overlaid = sw_names_get(work->caseless, name);
    name = overlaid && overlaid->origin != origin ? overlaid->name : name;
    const task *rival = sw_names_get(work->tasks, name);
    if (rival && rival->origin == origin && strcmp(rival->source, source) != 0) {
        sw_error error = {0};
        sw_error_set(&error, "%s: would be cooked to %s, as %s is; rename one", source, name,
                     rival->source);
        fail(work, &error);
        return;
    }
    task *added = SW_NEW(work->arena, task);
    *added = (task){sw_names_set(work->tasks, name, added), source, origin, cooks};
    sw_names_set(work->caseless, name, added);
}

/* Returns whether a file of a source folder is there because it was cooked. */
static bool is_output(const batch *work, const char *folder, const char *name)
{
    if (strcmp(folder, work->output) == 0) {
        return sw_stamp_read(work->arena, folder, name).version > 0;
    }
    return lies_in(work->output, folder) &&
           lies_in(sw_arena_format(work->arena, "%s/%s", folder, name), work->output);
}

static void add_argument(batch *work, const char *path, int origin)
{
    sw_file_info info = sw_file_stat(path);
    if (!info.exists) {
        sw_error error = {0};
        sw_error_set(&error, "%s: there is no such file or folder", path);
        fail(work, &error);
    } else if (!info.is_folder) {
        add_task(work, path, sw_file_name(path), -1);
    }
    const char *folder = sw_cooked_absolute(work->arena, path);
    const char *separator = sw_file_ends_with(path, "/") ? "" : "/";
    sw_texts files = info.is_folder ? sw_file_list(work->arena, path) : (sw_texts){0};
    for (int i = 0; i < files.count; i++) {
        const char *name = files.items[i];
        bool cooked_in = sw_file_ends_with(name, COOKER_LIGHT_MAP_PNG) ||
                         sw_file_ends_with(name, COOKER_LIGHT_MAP_WEBP) ||
                         sw_file_ends_with(name, SW_SIDECAR_ENDING);
        if (!is_output(work, folder, name) && !cooked_in) {
            add_task(work, sw_arena_format(work->arena, "%s%s%s", path, separator, name), name,
                     origin);
        }
    }
}

static bool produce(const batch *work, sw_arena *arena, const task *job, cooker_result *result,
                    sw_error *error)
{
    if (job->cooks) {
        if (!work->quiet) {
            fprintf(stderr, "cooking %s\n", job->source);
        }
        bool ok = cooker_run(arena, job->source, work->limits, result, error);
        fprintf(stderr, "%s%s%s", result->warnings, result->notes, result->advice);
        return ok;
    }
    sw_stamp_add(arena, &result->stamp, job->source);
    return sw_file_read(arena, job->source, SW_MODEL_MAX_FILE, &result->bytes, error);
}

static uint64_t hash_bytes(sw_bytes bytes)
{
    return sw_hash_of(bytes.data, bytes.size);
}

/* What is under a name in the output folder. */
typedef struct occupant {
    const char *path, *stamp_path;
    sw_stamp stamp;
    bool exists;
    uint64_t hash;
    bool ours; /* it was cooked, and has not been changed since */
} occupant;

static occupant find_occupant(const batch *work, sw_arena *arena, const char *name)
{
    occupant found = {sw_arena_format(arena, "%s/%s", work->output, name),
                      sw_stamp_path(arena, work->output, name),
                      sw_stamp_read(arena, work->output, name)};
    sw_file_info info = sw_file_stat(found.path);
    found.exists = info.exists;
    sw_bytes bytes = {0};
    if (!sw_file_read(arena, found.path, SW_MODEL_MAX_FILE, &bytes, NULL)) {
        return found;
    }
    found.hash = hash_bytes(bytes);
    found.ours = found.hash == found.stamp.made;
    if (found.stamp.count > 0 && found.stamp.version > 0 && !found.stamp.made) {
        /* Version 1 kept no hash, but wrote each stamp just after its file. */
        int64_t delay = sw_file_stat(found.stamp_path).modified - info.modified;
        found.ours = delay >= 0 && delay < stamp_delay &&
                     (sw_cooked_is_source(found.stamp.sources[0].path) ||
                      info.size == found.stamp.sources[0].info.size);
    }
    return found;
}

static bool write_stamp(sw_arena *arena, const occupant *old, const sw_stamp *stamp,
                        sw_error *error)
{
    const char *text = sw_stamp_format(arena, stamp);
    return sw_file_write(old->stamp_path, text, strlen(text), error);
}

static bool put(sw_arena *arena, const task *job, const occupant *old, cooker_result *result,
                sw_error *error)
{
    sw_stamp *stamp = &result->stamp;
    stamp->version = SW_COOKED_VERSION;
    stamp->made = hash_bytes(result->bytes);
    if (old->hash == stamp->made) {
        /* A user's own file stays theirs, though it is just what is wanted. */
        return !old->stamp.version || write_stamp(arena, old, stamp, error);
    }
    if (old->exists && !old->ours) {
        return sw_error_set(
            error, "%s: %s, so %s does not replace it; move it away or delete it", old->path,
            old->stamp.version ? "has been changed since it was cooked" : "was not made by cooking",
            job->source);
    }
    /* In this order an interruption leaves no file unstamped, and none wrongly fresh. */
    return (old->exists || write_stamp(arena, old, stamp, error)) &&
           sw_file_write(old->path, result->bytes.data, result->bytes.size, error) &&
           (!old->exists || write_stamp(arena, old, stamp, error));
}

static void run_task(batch *work, sw_arena *arena, const task *job)
{
    const char *path = sw_arena_format(arena, "%s/%s", work->output, job->name);
    if (strcmp(sw_cooked_absolute(arena, job->source), sw_cooked_absolute(arena, path)) == 0 &&
        job->origin >= 0) {
        return;
    }
    if (!work->force && sw_stamp_is_fresh(arena, work->output, job->name, job->source)) {
        work->fresh++;
        return;
    }
    sw_error error = {0};
    cooker_result result = {0};
    bool ok = produce(work, arena, job, &result, &error);
    occupant old = find_occupant(work, arena, job->name);
    if (!ok && !old.exists && result.stamp.count > 0) {
        /* It tells a running game which files could mend the model. */
        write_stamp(arena, &old, &result.stamp, NULL);
    }
    if (ok && put(arena, job, &old, &result, &error)) {
        *(job->cooks ? &work->cooked : &work->copied) += 1;
    } else {
        fail(work, &error);
    }
}

/* Returns whether a file was cooked from one of these folders, and its source has gone. */
static bool is_orphan(const batch *work, sw_arena *arena, const char *name, sw_texts arguments)
{
    sw_stamp stamp = sw_stamp_read(arena, work->output, name);
    for (int i = 0; i < arguments.count && stamp.count > 0; i++) {
        if (lies_in(stamp.sources[0].path, sw_cooked_absolute(arena, arguments.items[i]))) {
            return !sw_file_stat(stamp.sources[0].path).exists;
        }
    }
    return false;
}

static void remove_orphans(batch *work, sw_arena *scratch, sw_texts arguments)
{
    sw_texts names = sw_file_list(work->arena, sw_stamp_path(work->arena, work->output, ""));
    for (int i = 0; i < names.count; i++) {
        sw_arena_reset(scratch);
        if (sw_names_get(work->tasks, names.items[i]) ||
            !is_orphan(work, scratch, names.items[i], arguments)) {
            continue;
        }
        occupant old = find_occupant(work, scratch, names.items[i]);
        if (old.ours) {
            unlink(old.path);
            work->removed++;
        } else if (old.exists && old.stamp.version) {
            sw_error_warn("%s: has been changed since it was cooked, so it stays though its source "
                          "has gone",
                          old.path);
        }
        unlink(old.stamp_path);
    }
}

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    batch work = {.arena = arena,
                  .limits.any = true,
                  .tasks = sw_names_create(arena),
                  .caseless = sw_names_create_caseless(arena)};
    const sw_option options[] = {
        {"--output", "-o", "DIR", "the folder to cook into", .text = &work.output},
        {"--force", .help = "cook what is up to date too", .flag = &work.force},
        {"--quiet", "-q", .help = "show only problems", .flag = &work.quiet},
        {"--time-limit", NULL, "S",
         "processor seconds that a model may take (20), or a sound (120)",
         .number = &work.limits.seconds, .min = 0.001, .max = 1e5},
        {"--memory-limit", NULL, "MB", "memory that a model may take (900)",
         .integer = &work.limits.megabytes, .min = 1, .max = 1e6},
    };
    sw_texts sources = {0};
    int status = 0;
    command_syntax syntax = {options, SW_COUNT(options), 1, INT_MAX};
    if (!command_parse(self, arena, arguments, syntax, &sources, &status)) {
        return status;
    }
    if (!work.output || !work.output[0]) {
        return command_misused(self, "say where to cook into with -o DIR");
    }
    sw_error error = {0};
    if (!sw_file_make_folder(work.output, &error)) {
        return command_failed(&error);
    }
    work.output = sw_cooked_absolute(arena, work.output);
    for (int i = 0; i < sources.count; i++) {
        add_argument(&work, sources.items[i], i);
    }
    sw_arena *scratch = sw_arena_create(arena);
    for (int i = 0; i < sw_names_count(work.tasks); i++) {
        run_task(&work, scratch, sw_names_value(work.tasks, i));
        sw_arena_reset(scratch);
    }
    remove_orphans(&work, scratch, sources);
    if (!work.quiet) {
        printf("%d cooked, %d copied, %d up to date, %d removed, %d failed\n", work.cooked,
               work.copied, work.fresh, work.removed, work.failed);
    }
    return work.failed > 0 ? SW_EXIT_FAILED : SW_EXIT_DONE;
}

const command cook_command = {
    "cook", "SRC... -o DIR",
    "Cooks models, sounds and content folders, skipping what is up to date.", run};
