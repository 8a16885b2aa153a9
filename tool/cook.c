/* swarf cook: models become .model files, and all else in a folder is copied. */
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include <swarf/names.h>

#include "commands.h"
#include "cooker/cooker.h"

typedef struct task {
    const char *name; /* below the output folder */
    const char *source;
    int origin; /* which of the arguments it came from */
} task;

typedef struct batch {
    sw_arena *arena;
    const char *output;
    cooker_limits limits;
    bool force, quiet;
    sw_names *tasks; /* by name */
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
    if (sw_cooked_is_source(name)) {
        name =
            sw_arena_format(work->arena, "%s" SW_COOKED_ENDING, sw_cooked_stem(work->arena, name));
    }
    const task *rival = sw_names_get(work->tasks, name);
    if (rival && rival->origin == origin && strcmp(rival->source, source) != 0) {
        sw_error error = {0};
        sw_error_set(&error, "%s: would be cooked to %s, as %s is; rename one", source, name,
                     rival->source);
        fail(work, &error);
        return;
    }
    task *added = SW_NEW(work->arena, task);
    *added = (task){sw_names_set(work->tasks, name, added), source, origin};
}

/* Returns whether a file of a source folder is there because it was cooked. */
static bool is_output(const batch *work, const char *folder, const char *name)
{
    if (strcmp(folder, work->output) == 0) {
        return sw_stamp_read(work->arena, folder, name).count > 0;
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
        if (!is_output(work, folder, name) && !sw_file_ends_with(name, COOKER_LIGHT_MAP_ENDING)) {
            add_task(work, sw_arena_format(work->arena, "%s%s%s", path, separator, name), name,
                     origin);
        }
    }
}

static bool produce(batch *work, sw_arena *arena, const task *job, cooker_result *result,
                    sw_error *error)
{
    /* A file that is named outright is meant as a model, whatever its ending. */
    if (sw_cooked_is_source(job->source) || job->origin < 0) {
        if (!work->quiet) {
            fprintf(stderr, "cooking %s\n", job->source);
        }
        bool ok = cooker_run(arena, job->source, work->limits, result, error);
        fputs(result->warnings, stderr);
        work->cooked += ok;
        return ok;
    }
    sw_stamp_add(arena, &result->stamp, job->source);
    bool ok = sw_file_read(arena, job->source, SW_MODEL_MAX_FILE, &result->bytes, error);
    work->copied += ok;
    return ok;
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
    const char *stamp =
        sw_arena_format(arena, "%s/%s", sw_stamp_folder(arena, work->output), job->name);
    sw_error error = {0};
    cooker_result result = {0};
    bool ok = produce(work, arena, job, &result, &error);
    if (ok) {
        /* With the stamp gone first, an interruption leaves nothing that passes for fresh. */
        unlink(stamp);
        const char *text = sw_stamp_format(arena, &result.stamp);
        ok = sw_file_write(path, result.bytes.data, result.bytes.size, &error) &&
             sw_file_write(stamp, text, strlen(text), &error);
    }
    if (!ok) {
        fail(work, &error);
    }
}

/* Only files that were cooked from one of these folders are ever removed. */
static void remove_orphans(batch *work, sw_texts arguments)
{
    sw_arena *arena = work->arena;
    const char *stamps = sw_stamp_folder(arena, work->output);
    sw_texts names = sw_file_list(arena, stamps);
    for (int i = 0; i < names.count; i++) {
        if (sw_names_get(work->tasks, names.items[i])) {
            continue;
        }
        sw_stamp stamp = sw_stamp_read(arena, work->output, names.items[i]);
        bool ours = false;
        for (int j = 0; j < arguments.count && stamp.count > 0; j++) {
            ours = ours ||
                   lies_in(stamp.sources[0].path, sw_cooked_absolute(arena, arguments.items[j]));
        }
        if (ours && !sw_file_stat(stamp.sources[0].path).exists) {
            unlink(sw_arena_format(arena, "%s/%s", work->output, names.items[i]));
            unlink(sw_arena_format(arena, "%s/%s", stamps, names.items[i]));
            work->removed++;
        }
    }
}

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    batch work = {.arena = arena, .tasks = sw_names_create(arena)};
    const sw_option options[] = {
        {"--output", "-o", "DIR", "the folder to cook into", .text = &work.output},
        {"--force", .help = "cook what is up to date too", .flag = &work.force},
        {"--quiet", "-q", .help = "show only problems", .flag = &work.quiet},
        {"--time-limit", NULL, "S", "processor seconds that a model may take (20)",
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
    remove_orphans(&work, sources);
    if (!work.quiet) {
        printf("%d cooked, %d copied, %d up to date, %d removed, %d failed\n", work.cooked,
               work.copied, work.fresh, work.removed, work.failed);
    }
    return work.failed > 0 ? SW_EXIT_FAILED : SW_EXIT_DONE;
}

const command cook_command = {
    "cook", "SRC... -o DIR", "Cooks models and content folders, skipping what is up to date.", run};
