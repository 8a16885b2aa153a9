/* Finds the files that nothing reads and nothing names, and the name that each was meant to have.
 */
#include "app/check/survey.h"

#include <string.h>

#include "asset/catalog.h"
#include "asset/cooked.h"
#include "view/draw/draw.h"

typedef enum file_use {
    USED,
    MAYBE_USED, /* or no content at all: a problem only if it just misses a right name */
    UNUSED,
} file_use;

/* How a name misses a right one, the likeliest first. */
typedef enum miss {
    EXTRA_FOLDER,
    EXTRA_ENDING,
    ONE_TYPO,
    OTHER_FOLDER,
    OTHER_ENDING,
    TWO_TYPOS,
    FAR_OFF,
} miss;

/* Whatever else lies in the folder, such as a licence or a .blend, is taken to be for people. */
static bool is_for_games(const char *file)
{
    static const char *const endings[] = {".json", ".glsl", ".png",  ".jpg", ".jpeg", ".tga",
                                          ".bmp",  ".gif",  ".webp", ".dds", ".ogg",  ".wav",
                                          ".mp3",  ".flac", ".ttf",  ".otf", ".bin",  ".mtl"};
    for (int i = 0; i < SW_COUNT(endings); i++) {
        if (sw_file_ends_with(file, endings[i])) {
            return true;
        }
    }
    return sw_cooked_is_model(file);
}

static bool is_named(const sw_survey *survey, const char *name)
{
    return sw_names_get(survey->named, name) ||
           sw_program_names(survey->program, survey->audit->words, name);
}

/* Pictures and looks are named without their endings, and a level brings its look. */
static bool is_named_by_stem(const sw_survey *survey, const char *name)
{
    const char *stem = sw_cooked_stem(survey->arena, name);
    if (sw_file_ends_with(name, ".png")) {
        return is_named(survey, stem) && !sw_content_exists(survey->content, stem);
    }
    bool among_looks = sw_starts_with(name, "levels/") || sw_starts_with(name, "looks/");
    return sw_file_ends_with(name, ".json") &&
           ((among_looks && is_named(survey, stem)) || sw_survey_is_level(survey, stem));
}

/* A canvas may name "ui/medal_{rank}". */
static bool is_in_family(const sw_survey *survey, const char *name)
{
    for (int i = 0; name && i < sw_names_count(survey->audit->words); i++) {
        const char *word = sw_names_name(survey->audit->words, i);
        size_t length = strcspn(word, "{$");
        if (length > 0 && word[length] && strncasecmp(word, name, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_for_languages(const char *file)
{
    return sw_font_is_fallback(file) || strcasecmp(sw_file_name(file), SW_WORDS_FILE) == 0 ||
           (sw_starts_with(file, SW_LANGUAGE_FOLDER) && sw_file_ends_with(file, SW_CATALOG_SOURCE));
}

static file_use find_use(const sw_survey *survey, const char *file)
{
    const char *name = sw_cooked_name(survey->arena, file);
    const char *path = sw_cooked_absolute(survey->arena, sw_survey_path(survey, file));
    const char *brief = sw_survey_short_name(survey, name);
    if (sw_names_get(survey->read, path) || is_named(survey, file) || is_for_languages(file) ||
        (brief && (sw_names_get(survey->named, brief) ||
                   sw_program_says(survey->program, survey->audit->words, brief)))) {
        return USED;
    }
    /* Outside all folders, a name with no ending is a plain word, which may mean anything. */
    if (is_named(survey, name) || is_named_by_stem(survey, name)) {
        return strchr(name, '/') ? USED : MAYBE_USED;
    }
    /* Any level may be given to --level, and a game loads all effects and materials. */
    bool at_hand =
        (sw_cooked_is_model(file) && sw_survey_is_level(survey, name)) ||
        (brief && (sw_starts_with(name, "effects/") || sw_starts_with(name, "materials/")));
    bool in_family = sw_file_ends_with(name, ".png") &&
                     (is_in_family(survey, name) || is_in_family(survey, brief));
    return at_hand || in_family || survey->broken || !is_for_games(file) ? MAYBE_USED : UNUSED;
}

static miss compare(sw_arena *scratch, const char *name, const char *right)
{
    const char *stem = sw_cooked_stem(scratch, name);
    if (sw_file_ends_with(name, sw_arena_format(scratch, "/%s", right))) {
        return EXTRA_FOLDER;
    }
    if (strchr(right, '.') && strcasecmp(stem, right) == 0) {
        return EXTRA_ENDING;
    }
    bool typo = sw_survey_is_typo(name, right);
    if (typo && sw_names_distance(name, right) == 1) {
        return ONE_TYPO;
    }
    /* A new level may well be called what some model is. */
    if (strcasecmp(sw_file_name(name), sw_file_name(right)) == 0 &&
        (!sw_starts_with(name, "levels/") || sw_starts_with(right, "levels/"))) {
        return OTHER_FOLDER;
    }
    if (strcasecmp(stem, sw_cooked_stem(scratch, right)) == 0) {
        return OTHER_ENDING;
    }
    return sw_names_alike(name, right) ? TWO_TYPOS : FAR_OFF;
}

/* `held` has the names of the folder's files. */
static const char *find_right_name(const sw_survey *survey, const sw_names *right,
                                   const sw_names *held, const char *file, file_use use)
{
    const char *name = sw_cooked_name(survey->arena, file);
    miss best = use == UNUSED ? FAR_OFF : is_for_games(file) ? TWO_TYPOS : OTHER_FOLDER;
    const char *found = NULL;
    sw_arena *scratch = sw_arena_create(NULL);
    for (int i = 0; i < sw_names_count(right); i++) {
        const char *each = sw_names_name(right, i);
        /* Beside the right file, one that may be wanted is a variant or a spare copy. */
        if (strcasecmp(each, name) == 0 || (use == MAYBE_USED && sw_names_get(held, each))) {
            continue;
        }
        miss how = compare(scratch, name, each);
        found = how < best ? each : found;
        best = how < best ? how : best;
    }
    sw_arena_destroy(scratch);
    return found;
}

/* Returns the set of what the content has and the game reads, and of what it asks for in vain. */
static sw_names *gather_right_names(sw_survey *survey, const sw_names *doubtful)
{
    sw_names *right = sw_names_create_caseless(survey->arena);
    for (int i = 0; i < survey->names.count; i++) {
        if (!sw_names_get(doubtful, survey->names.items[i]) &&
            (is_for_games(survey->names.items[i]) || !strchr(survey->names.items[i], '.'))) {
            sw_names_set(right, survey->names.items[i], survey);
        }
    }
    const char *folder = sw_survey_path(survey, "");
    for (int i = 0; i < sw_names_count(survey->read); i++) {
        const char *path = sw_names_name(survey->read, i);
        if (sw_starts_with(path, folder)) {
            sw_names_set(right, sw_cooked_name(survey->arena, path + strlen(folder)), survey);
        }
    }
    const sw_names *spelt[] = {survey->named, survey->program->names};
    for (int k = 0; k < SW_COUNT(spelt); k++) {
        for (int i = 0; i < sw_names_count(spelt[k]); i++) {
            const char *name = sw_names_name(spelt[k], i);
            if (strchr(name, '/') && !strchr(name, ' ')) {
                sw_names_set(right, name, survey);
            }
        }
    }
    return right;
}

static void report_stray(sw_survey *survey, const char *file, const char *right)
{
    sw_arena *arena = survey->arena;
    const char *hint = "";
    if (right) {
        hint = sw_arena_format(arena, "; the nearest name that is read is \"%s\"", right);
    }
    if (sw_file_ends_with(sw_cooked_name(survey->arena, file), ".light.png")) {
        hint = sw_arena_format(arena, "; a light map must lie beside its model's source%s", hint);
    }
    const char *stem = sw_cooked_stem(arena, file);
    if (sw_file_ends_with(file, SW_SIDECAR_ENDING)) {
        hint = sw_arena_format(arena, "; it must lie beside its model's source%s", hint);
    } else if (sw_file_ends_with(file, ".json") && sw_content_model(survey->content, stem, NULL)) {
        hint = sw_arena_format(arena,
                               "; the file beside a model is called \"%s" SW_SIDECAR_ENDING "\"",
                               sw_cooked_name(arena, stem));
    }
    sw_survey_report(survey, sw_arena_format(arena, "%s: nothing reads this file%s",
                                             sw_survey_path(survey, file), hint));
}

/* The engine's own content is a stock, of which a game uses what it likes. */
static void gather_named(sw_survey *survey)
{
    sw_content *engine = sw_content_create(survey->arena, &(sw_content_desc){0}, NULL);
    sw_texts stock = sw_content_list(engine, survey->arena, "", "");
    for (int i = 0; i < stock.count; i++) {
        sw_names_set(survey->named, stock.items[i], survey);
    }
    sw_names_set(survey->named, "packs.json", survey); /* which `swarf export` reads */
    for (int i = 0; i < sw_names_count(survey->audit->words); i++) {
        sw_names_set(survey->named, sw_names_name(survey->audit->words, i), survey);
    }
}

void sw_survey_strays(sw_survey *survey)
{
    gather_named(survey);
    sw_texts files = survey->files;
    file_use *uses = SW_ARRAY(survey->arena, file_use, files.count);
    sw_names *held = sw_names_create_caseless(survey->arena);
    sw_names *doubtful = sw_names_create_caseless(survey->arena);
    for (int i = 0; i < files.count; i++) {
        const char *name = sw_cooked_name(survey->arena, files.items[i]);
        uses[i] = find_use(survey, files.items[i]);
        sw_names_set(held, name, survey);
        sw_names_set(doubtful, name, uses[i] == USED ? NULL : survey);
    }
    const sw_names *right = gather_right_names(survey, doubtful);
    for (int i = 0; i < files.count; i++) {
        const char *meant =
            uses[i] == USED ? NULL : find_right_name(survey, right, held, files.items[i], uses[i]);
        if (meant || uses[i] == UNUSED) {
            report_stray(survey, files.items[i], meant);
        }
    }
}
