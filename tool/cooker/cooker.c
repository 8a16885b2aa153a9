#include "cooker/cooker.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "asset/formats.h"
#include "cooker/assembly.h"
#include "cooker/compress.h"
#include "cooker/po.h"
#include "cooker/sound.h"
#include "core/text.h"
#include "import/assimp/assimp.h"
#include "import/gltf/gltf.h"
#include "import/textures.h"

enum {
    USUAL_SECONDS = 20,
    SOUND_SECONDS = 120, /* ten minutes of music take longer than any model */
    USUAL_MEGABYTES = 900,
    /* A child that is not running at all is given this many times its seconds by the clock. */
    IDLE_FACTOR = 30,
    LOOKS_A_SECOND = 500,
    LONGEST_LOG = 64 << 10
};

/* Files in memory that the child fills. */
typedef struct channels {
    int model, stamp, log;
} channels;

void cooker_import(source *from)
{
    from->folder = sw_file_folder(from->arena, sw_cooked_absolute(from->arena, from->path));
    from->left_out = sw_names_create(from->arena);
    from->images = sw_names_create(from->arena);
    sw_stamp_add(from->arena, &from->stamp, from->path);
    if (sw_file_ends_with(from->path, ".glb") || sw_file_ends_with(from->path, ".gltf")) {
        gltf_import(from);
    } else {
        assimp_import(from);
    }
    textures_tell_of_cuts(from);
}

static sw_bytes cook_model(source *from)
{
    cooker_import(from);
    return compress_model(from, assemble_model(from));
}

__attribute__((noreturn)) static void run_child(const char *path, const char *clips, channels out)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    dup2(out.log, STDOUT_FILENO);
    dup2(out.log, STDERR_FILENO);
    source from = {
        .arena = sw_arena_create(NULL), .path = path, .stamp_file = out.stamp, .clips_path = clips};
    sw_bytes bytes = sw_cooked_is_sound(path)                     ? sound_cook(&from)
                     : sw_file_ends_with(path, SW_CATALOG_SOURCE) ? po_cook(&from)
                                                                  : cook_model(&from);
    if (write(out.model, bytes.data, bytes.size) != (ssize_t)bytes.size) {
        source_refuse(&from, "cannot hand over the cooked file: %s", strerror(errno));
    }
    source_end(&from, EXIT_SUCCESS);
}

static double processor_seconds(pid_t child)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(child, &clock) == 0) {
        clock_gettime(clock, &used);
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* Memory in use is watched instead of address space being limited, which the sanitizers and a
 * threaded malloc both reserve far more of than they touch. */
static double resident_megabytes(pid_t child)
{
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", (int)child);
    FILE *file = fopen(text, "re");
    const char *second = file && fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    if (file) {
        fclose(file);
    }
    return second ? (double)strtol(second, NULL, 10) * (double)sysconf(_SC_PAGESIZE) / 1e6 : 0;
}

/* Returns false if the child had to be ended. */
static bool watch(pid_t child, cooker_options options, int *status, sw_error *error)
{
    double seconds = sw_float_or(options.seconds, USUAL_SECONDS);
    int megabytes = sw_int_or(options.megabytes, USUAL_MEGABYTES);
    bool within = true;
    for (int64_t looks = 0; within && waitpid(child, status, WNOHANG) == 0; looks++) {
        if (processor_seconds(child) > seconds ||
            (double)looks > seconds * IDLE_FACTOR * LOOKS_A_SECOND) {
            within = sw_error_set(error, "takes more than the limit of %g s to import", seconds);
        } else if (resident_megabytes(child) > megabytes) {
            within = sw_error_set(error, "needs more than the limit of %d MB to import", megabytes);
        } else {
            nanosleep(&(struct timespec){.tv_nsec = 1000000000 / LOOKS_A_SECOND}, NULL);
        }
    }
    if (!within) {
        kill(child, SIGKILL);
        waitpid(child, status, 0);
    }
    return within;
}

/* Returns at most the last `limit` bytes. */
static sw_bytes take(sw_arena *arena, int file, off_t limit)
{
    off_t end = lseek(file, 0, SEEK_END);
    off_t size = end < limit ? end : limit;
    sw_bytes bytes = {SW_ARRAY(arena, uint8_t, size + 1), 0};
    ssize_t got = pread(file, bytes.data, (size_t)size, end - size);
    bytes.size = got > 0 ? (size_t)got : 0;
    return bytes;
}

static bool judge(const char *path, int status, char *log, sw_error *error)
{
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0) {
        return true;
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == SOURCE_REFUSED && log[0]) {
        log[strlen(log) - 1] = '\0';
        char *last = strrchr(log, '\n') ? strrchr(log, '\n') + 1 : log;
        sw_error_set(error, "%s", last);
        *last = '\0';
        return false;
    }
    return sw_error_set(error, "%s: the importer crashed on it (%s); it may be damaged", path,
                        WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave up");
}

static void sort_lines(sw_arena *arena, const char *log, cooker_result *out)
{
    char *warnings = SW_ARRAY(arena, char, strlen(log) + 1);
    char *notes = SW_ARRAY(arena, char, strlen(log) + 1);
    char *advice = SW_ARRAY(arena, char, strlen(log) + 1);
    while (*log) {
        bool harmless = log[0] == SOURCE_HARMLESS[0];
        log += harmless;
        size_t length = strcspn(log, "\n");
        length += log[length] != '\0';
        char *kind = harmless ? notes : warnings;
        strncat(sw_starts_with(log, COOKER_ADVICE) ? advice : kind, log, length);
        log += length;
    }
    out->warnings = warnings;
    out->notes = notes;
    out->advice = advice;
}

static bool run_contained(sw_arena *arena, const char *path, cooker_options options, channels files,
                          cooker_result *out, sw_error *error)
{
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL);
    pid_t child = files.model < 0 || files.stamp < 0 || files.log < 0 ? -1 : fork();
    if (child < 0) {
        return sw_error_set(error, "%s: cannot start the importer: %s", path, strerror(errno));
    }
    if (child == 0) {
        run_child(path, options.clips, files);
    }
    int status = 0;
    if (!watch(child, options, &status, error)) {
        return sw_error_prefix(error, "%s", path);
    }
    char *log = (char *)take(arena, files.log, LONGEST_LOG).data;
    bool ok = judge(path, status, log, error);
    sort_lines(arena, log, out);
    out->bytes = take(arena, files.model, SW_MODEL_MAX_FILE);
    out->stamp = sw_stamp_parse(arena, (char *)take(arena, files.stamp, SW_MODEL_MAX_FILE).data);
    return ok;
}

static bool check_file(const char *path, bool may_be_cooked, sw_error *error)
{
    sw_file_info info = sw_file_stat(path);
    if (!info.exists || info.is_folder) {
        return sw_error_set(error, "%s: %s", path,
                            info.exists ? "is a folder, not a model" : "there is no such file");
    }
    if (!sw_cooked_is_model(path)) {
        return sw_error_set(error, "%s: is not a .glb, .gltf, .fbx or .obj file; export it as one",
                            path);
    }
    if (!may_be_cooked && !sw_cooked_is_source(path)) {
        return sw_error_set(error, "%s: is cooked already; give its source", path);
    }
    return info.size > 0 || sw_error_set(error, "%s: is empty", path);
}

bool cooker_run(sw_arena *arena, const char *path, cooker_options options, cooker_result *out,
                sw_error *error)
{
    *out = (cooker_result){.warnings = "", .notes = "", .advice = ""};
    if (options.any && sw_cooked_keeps_name(path)) {
        options.seconds = sw_float_or(options.seconds, SOUND_SECONDS);
    } else if (!check_file(path, false, error) ||
               (options.clips && !check_file(options.clips, true, error))) {
        return false;
    }
    channels files = {memfd_create("model", 0), memfd_create("stamp", 0), memfd_create("log", 0)};
    bool ok = run_contained(arena, path, options, files, out, error);
    close(files.model);
    close(files.stamp);
    close(files.log);
    return ok;
}

sw_model *cooker_load(sw_arena *arena, const char *path, const char *clips, sw_error *error)
{
    if (!clips && sw_file_ends_with(path, SW_COOKED_ENDING)) {
        return sw_model_load(arena, path, error);
    }
    sw_arena *scratch = sw_arena_create(NULL);
    cooker_result result;
    bool ok = cooker_run(scratch, path, (cooker_options){.clips = clips}, &result, error);
    fprintf(stderr, "%s%s%s", result.warnings, result.notes, result.advice);
    sw_model *model = ok ? sw_model_decode(arena, result.bytes, path, error) : NULL;
    sw_arena_destroy(scratch);
    return model;
}

bool cooker_is_played(const char *name)
{
    return sw_cooked_is_sound(name) && (strncasecmp(name, "sounds/", strlen("sounds/")) == 0 ||
                                        strncasecmp(name, "music/", strlen("music/")) == 0);
}
