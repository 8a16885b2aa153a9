/* The command line: the options of every game, and those that modes add. */
#include "app/app.h"

#include <string.h>
#include <strings.h>

#include <swarf/names.h>

#include "app/online/application.h"
#include "asset/catalog.h"
#include "os/page.h"

enum {
    MOST_OPTIONS = 128,
    LATEST_START = 1000
};

/* A table to parse with. Those from `own_count` on belong to modes and keep their values as text.
 */
typedef struct option_table {
    sw_option options[MOST_OPTIONS];
    const char *texts[MOST_OPTIONS];
    bool flags[MOST_OPTIONS];
    int count, own_count;
} option_table;

static void add_online_options(option_table *table, app_online *online)
{
    const sw_option options[] = {
        {"--host", NULL, "[ADDRESS:]PORT",
         "host this run, and start when --players (2) have joined", .text = &online->host},
        {"--server", NULL, "HOST:PORT", "host it in a room on that server instead",
         .text = &online->server},
        {"--code", NULL, "WORD", "the room's code; a host with none makes one and prints it",
         .text = &online->code},
        {"--name", NULL, "NAME", "what the other players call you", .text = &online->name},
        {"--bots", NULL, "N", "host with N more seats, which bots play until somebody joins",
         .integer = &online->bots, .max = SW_MAX_PLAYERS - 1},
        {"--disturb", NULL, "TICK", "to test mending: make this game differ from the others' there",
         .integer = &online->disturb, .min = 1, .max = MOST_TICKS},
    };
    memcpy(table->options + table->count, options, sizeof options);
    table->own_count = table->count += SW_COUNT(options);
}

static void add_own_options(option_table *table, app_request *request)
{
    const sw_option options[] = {
        {"--seed", NULL, "N", "the run's seed", .text = &request->seed},
        {"--bot", NULL, NULL, "the bot plays", .flag = &request->launch.bot},
        {"--players", NULL, "N",
         "1 to 4: at this screen, online with --host, or all bots with --bot",
         .integer = &request->launch.setup.players, .min = 1, .max = SW_MAX_PLAYERS},
        {"--headless", NULL, NULL, "no window or sound: run as fast as possible, to the outcome",
         .flag = &request->headless},
        {"--ticks", NULL, "N", "stop after N ticks (60 a second), or at the outcome if sooner",
         .integer = &request->ticks, .max = MOST_TICKS},
        {"--start", NULL, "N", "practice: begin at round or level N",
         .integer = &request->launch.setup.start, .min = 1, .max = LATEST_START},
        {"--level", NULL, "FILE", "play on your own .glb, .gltf or .fbx", .text = &request->level},
        {"--content", NULL, "DIR", "a folder whose files take the place of the game's",
         .text = &request->content},
        {"--size", NULL, "WxH", "the window's size, for this run only", .size = request->size,
         .min = 1, .max = SW_MAX_WINDOW_SIDE},
        {"--quality", NULL, "PRESET", "low, medium or high, for this run only",
         .choice = &request->quality, .choices = sw_quality_names},
        {"--language", NULL, "CODE", "en, de, es, ja or a game's own, for this run only",
         .text = &request->language},
        {"--fps", NULL, "N", "make every frame last exactly 1/N seconds", .integer = &request->fps,
         .min = 10, .max = 1000},
        {"--screenshot", NULL, "FILE.png", "save the last frame; with --ticks, fast-forward to it",
         .text = &request->screenshot},
        {"--cubemap", NULL, "FILE.png",
         "save the view all round the last frame's camera, as a sky or probe",
         .text = &request->cubemap},
        {"--record", NULL, "FILE", "save the run's replay there, and later runs' beside it",
         .text = &request->record},
        {"--save", NULL, "FILE", "save the run there when it stops", .text = &request->save_file},
        {"--load", NULL, "FILE", "go on from a saved run; --ticks counts from its beginning",
         .text = &request->load_file},
        {"--verify", NULL, NULL, "with replay: play its commands again and compare every hash",
         .flag = &request->verify},
        {"--report", NULL, NULL, "print one line of JSON at the end", .flag = &request->report},
        {"--check-content", NULL, "DIR", "load every mode with DIR as --content and list problems",
         .text = &request->check_content},
        {"--help", "-h", NULL, "show this and exit", .flag = &request->help},
        {"--version", NULL, NULL, "show the version and exit", .flag = &request->version},
    };
    memcpy(table->options, options, sizeof options);
    table->count = table->own_count = SW_COUNT(options);
    add_online_options(table, &request->online);
}

static int find_option(const option_table *table, const char *name)
{
    return sw_names_find(name, table->options, table->count, sizeof(sw_option));
}

static void add_mode_options(option_table *table, const sw_mode_option *options, int count)
{
    for (int i = 0; i < count; i++) {
        const sw_mode_option *option = &options[i];
        if (find_option(table, option->name) >= 0) {
            continue;
        }
        SW_ASSERT(table->count < MOST_OPTIONS);
        int at = table->count++;
        table->options[at] = (sw_option){option->name,
                                         NULL,
                                         option->value,
                                         option->help,
                                         .flag = option->value ? NULL : &table->flags[at],
                                         .text = option->value ? &table->texts[at] : NULL};
    }
}

static bool find_mode(sw_arena *arena, const sw_game *game, const char *word, sw_launch *launch,
                      sw_error *error)
{
    const char **names = SW_ARRAY(arena, const char *, game->mode_count);
    for (int i = 0; i < game->mode_count; i++) {
        names[i] = game->modes[i]->rules->name;
        if (strcasecmp(names[i], word) == 0) {
            launch->mode = game->modes[i];
            return true;
        }
    }
    return sw_error_set(error, "unknown mode '%s'; did you mean %s?", word,
                        sw_names_nearest(word, names, game->mode_count, sizeof *names));
}

const char *sw_request_parameter_name(sw_arena *arena, const sw_mode_option *option)
{
    char *name = sw_arena_text(arena, option->name + strspn(option->name, "-"));
    for (char *dash = name; (dash = strchr(dash, '-'));) {
        *dash = '_';
    }
    return name;
}

static bool set_parameter(sw_arena *arena, const sw_mode_option *option, const char *text,
                          sw_setup *setup, sw_error *error)
{
    int whole = 1;
    float number = 0;
    bool fractional = option->value && !option->whole && !option->choices;
    sw_option typed = {option->name,
                       .integer = option->whole && !option->choices ? &whole : NULL,
                       .number = fractional ? &number : NULL,
                       .choice = option->choices ? &whole : NULL,
                       .choices = option->choices,
                       .min = option->min,
                       .max = option->max};
    if (option->value && !sw_options_assign(&typed, text, error)) {
        return false;
    }
    const char *name = sw_request_parameter_name(arena, option);
    SW_ASSERT(sw_setup_set(setup, name, fractional ? (double)number : whole));
    return true;
}

/* Turns the values given for these options into parameters, and takes them out of the table. */
static bool take_parameters(sw_arena *arena, const sw_mode_option *options, int count,
                            option_table *table, sw_texts words, sw_setup *setup, sw_error *error)
{
    for (int i = 0; i < count; i++) {
        const sw_mode_option *option = &options[i];
        int at = find_option(table, option->name);
        const char *named = table->flags[at] ? "" : table->texts[at];
        bool placed = option->position > 0 && option->position < words.count;
        if ((placed &&
             !set_parameter(arena, option, words.items[option->position], setup, error)) ||
            (named && !set_parameter(arena, option, named, setup, error))) {
            return false;
        }
        table->flags[at] = false;
        table->texts[at] = NULL;
    }
    return true;
}

/* Returns the first of the modes' options that was given and has not been taken, or NULL. */
static const char *leftover(const option_table *table)
{
    for (int i = table->own_count; i < table->count; i++) {
        if (table->flags[i] || table->texts[i]) {
            return table->options[i].name;
        }
    }
    return NULL;
}

static const sw_play_mode *owner_of(const sw_game *game, const char *option)
{
    for (int i = 0; i < game->mode_count; i++) {
        const sw_play_mode *mode = game->modes[i];
        if (sw_names_find(option, mode->options, mode->option_count, sizeof *mode->options) >= 0) {
            return mode;
        }
    }
    return game->modes[0];
}

static int last_position(const sw_play_mode *mode)
{
    int last = 0;
    for (int i = 0; i < mode->option_count; i++) {
        last = sw_int_max(last, mode->options[i].position);
    }
    return last;
}

/* With no mode named, these options can only mean a run, not the menu. */
static bool implies_run(const sw_game *game, const app_request *request)
{
    /* A game of one mode need not be told which. */
    bool shaped = request->seed || request->ticks != NO_LIMIT || request->screenshot ||
                  request->launch.setup.parameter_count;
    return (shaped && game->mode_count == 1 && !game->shell.start) || request->headless ||
           request->launch.bot || request->level || request->record || request->save_file ||
           request->launch.setup.players || request->launch.setup.start || request->cubemap ||
           request->online.host || request->online.server ||
           (request->screenshot && request->report);
}

static bool check_run(const app_request *request, const sw_mode *rules, sw_error *error)
{
    const sw_launch *launch = &request->launch;
    int most = sw_int_or(rules->max_players, 1);
    if (launch->bot && !rules->bot) {
        return sw_error_set(error, "%s has no bot", rules->name);
    }
    if (launch->setup.players > most) {
        return sw_error_set(error, "%s is for %s%d player%s, not %d", rules->name,
                            most > 1 ? "1 to " : "", most, most > 1 ? "s" : "",
                            launch->setup.players);
    }
    if (launch->setup.players > 1 && !launch->bot && request->headless && !request->online.host &&
        !request->online.server) {
        return sw_error_set(error, "a headless run of more than one player needs --bot");
    }
    if ((request->save_file || request->save) && !sw_savegame_possible(rules)) {
        return sw_error_set(error,
                            "%s cannot be saved or loaded: its sw_mode has no description "
                            "of its state (see swarf/state.h)",
                            rules->name);
    }
    return !request->headless || request->ticks != NO_LIMIT || rules->status ||
           sw_error_set(error, "%s never ends, so --headless needs --ticks", rules->name);
}

static bool parse_mode(sw_arena *arena, const sw_game *game, option_table *table, sw_texts words,
                       app_request *request, sw_error *error)
{
    sw_launch *launch = &request->launch;
    if ((words.count > 0 && !find_mode(arena, game, words.items[0], launch, error)) ||
        !take_parameters(arena, game->options, game->option_count, table, words, &launch->setup,
                         error)) {
        return false;
    }
    if (!launch->mode && (leftover(table) || implies_run(game, request))) {
        launch->mode = owner_of(game, leftover(table));
    }
    const sw_play_mode *mode = launch->mode;
    if (!mode) {
        return true;
    }
    if (words.count > last_position(mode) + 1) {
        return sw_error_set(error, "unexpected argument '%s'",
                            words.items[last_position(mode) + 1]);
    }
    if (!take_parameters(arena, mode->options, mode->option_count, table, words, &launch->setup,
                         error)) {
        return false;
    }
    const char *foreign = leftover(table);
    if (foreign) {
        return sw_error_set(error, "%s is an option of %s, not of %s", foreign,
                            owner_of(game, foreign)->rules->name, mode->rules->name);
    }
    return (!request->save || sw_request_adopt_save(request, error)) &&
           check_run(request, mode->rules, error);
}

/* The save names the mode, unless the command line does too. */
static bool read_save(sw_arena *arena, const sw_game *game, app_request *request, sw_error *error)
{
    const sw_savegame *save = request->save = sw_savegame_read(arena, request->load_file, error);
    if (save && !find_mode(arena, game, save->mode, &request->launch, NULL)) {
        sw_error_set(error, "%s: is a run of \"%.60s\", which is no mode of %s", save->label,
                     save->mode, game->name);
    }
    request->bad_file = !request->launch.mode;
    return !request->bad_file;
}

static bool parse_replay(const option_table *table, sw_texts words, app_request *request,
                         sw_error *error)
{
    if (words.count != 2) {
        return sw_error_set(error, "replay takes one FILE");
    }
    if (leftover(table) || request->seed || request->launch.bot || request->launch.setup.start ||
        request->record || request->launch.setup.players || request->save_file ||
        request->load_file) {
        return sw_error_set(error,
                            "a replay brings its own run, so it takes no options that start one");
    }
    request->replay = words.items[1];
    request->headless |= request->verify;
    return true;
}

/* Content that cannot be opened is reported later, as a bad file. */
static bool check_language(sw_arena *arena, const sw_game *game, const app_request *request,
                           sw_error *error)
{
    sw_content_desc desc = {game->name, game->content, request->content};
    sw_content *content = request->language ? sw_content_create(arena, &desc, NULL) : NULL;
    sw_texts codes = content ? sw_languages_list(content, arena) : (sw_texts){0};
    if (!content || sw_languages_match(codes, request->language)) {
        return true;
    }
    sw_error_set(error, "--language must be %s", codes.items[0]);
    for (int i = 1; error && i < codes.count; i++) {
        sw_error_set(error, "%s%s%s", error->message, i + 1 < codes.count ? ", " : " or ",
                     codes.items[i]);
    }
    return error && sw_error_set(error, "%s, not '%s'", error->message, request->language);
}

static bool check_whole(sw_arena *arena, app_request *request, const sw_game *game, sw_error *error)
{
    return check_language(arena, game, request, error) && sw_request_check_online(request, error) &&
           sw_request_check_outputs(request, game, NULL, error);
}

bool sw_request_parse(sw_arena *arena, const sw_game *game, sw_texts arguments,
                      app_request *request, sw_error *error)
{
    SW_ASSERT(game->mode_count > 0);
    *request = (app_request){.ticks = NO_LIMIT, .quality = SW_QUALITY_AUTOMATIC};
    option_table *table = SW_NEW(arena, option_table);
    add_own_options(table, request);
    add_mode_options(table, game->options, game->option_count);
    for (int i = 0; i < game->mode_count; i++) {
        add_mode_options(table, game->modes[i]->options, game->modes[i]->option_count);
    }
    if (sw_page_exists()) {
        arguments =
            sw_link_filter(arena, arguments, table->options, table->count, table->own_count);
    }
    sw_texts words = {0};
    if (!sw_options_parse(arena, table->options, table->count, arguments, &words, error)) {
        return false;
    }
    if (request->help || request->version) {
        return true;
    }
    sw_option seed = {"--seed", .natural = &request->launch.setup.seed};
    if (request->seed && !sw_options_assign(&seed, request->seed, error)) {
        return false;
    }
    if (request->cubemap && !sw_file_ends_with(request->cubemap, ".png")) {
        return sw_error_set(error, "--cubemap must name a .png file, not '%s'", request->cubemap);
    }
    if (request->screenshot && !sw_file_ends_with(request->screenshot, ".png")) {
        return sw_error_set(error, "--screenshot must name a .png file, not '%s'",
                            request->screenshot);
    }
    bool replay = words.count > 0 && strcasecmp(words.items[0], "replay") == 0;
    if (request->verify && !replay) {
        return sw_error_set(error, "--verify goes with a replay: %s replay FILE --verify",
                            game->name);
    }
    if (words.count > 0 && strcasecmp(words.items[0], "join") == 0) {
        return sw_request_parse_join(request, words, leftover(table), error) &&
               check_whole(arena, request, game, error);
    }
    if (request->load_file && !replay && !read_save(arena, game, request, error)) {
        return false;
    }
    return (replay ? parse_replay(table, words, request, error)
                   : parse_mode(arena, game, table, words, request, error)) &&
           check_whole(arena, request, game, error);
}

static void print_mode_options(sw_arena *arena, const sw_mode_option *options, int count)
{
    option_table *table = SW_NEW(arena, option_table);
    add_mode_options(table, options, count);
    sw_options_print(table->options, table->count, stdout);
}

static void print_mode(sw_arena *arena, const sw_play_mode *mode)
{
    printf("\n%s", mode->rules->name);
    for (int position = 1; position <= last_position(mode); position++) {
        for (int i = 0; i < mode->option_count; i++) {
            if (mode->options[i].position == position) {
                printf(" [%s]", mode->options[i].name + strspn(mode->options[i].name, "-"));
            }
        }
    }
    printf("%s%s\n", mode->summary ? ": " : "", mode->summary ? mode->summary : "");
    print_mode_options(arena, mode->options, mode->option_count);
}

bool sw_request_pictures(const app_request *request)
{
    return request->screenshot || request->cubemap;
}

void sw_request_help(sw_arena *arena, const sw_game *game)
{
    printf("Usage: %s", game->name);
    for (int i = 0; game->mode_count > 1 && i < game->mode_count; i++) {
        printf("%s%s%s", i ? "|" : " [", game->modes[i]->rules->name,
               i == game->mode_count - 1 ? "]" : "");
    }
    printf(" [options]\n       %s join HOST:PORT --code WORD [options]", game->name);
    printf("\n       %s serve [ADDRESS:]PORT [what serve --help lists]", game->name);
    printf("\n       %s replay FILE [--verify] [options]\n%s\nOptions:\n", game->name,
           game->mode_count > 1 ? "With no mode, it opens the title menu.\n" : "");
    app_request request;
    option_table *table = SW_NEW(arena, option_table);
    add_own_options(table, &request);
    sw_options_print(table->options, table->count, stdout);
    print_mode_options(arena, game->options, game->option_count);
    for (int i = 0; i < game->mode_count; i++) {
        print_mode(arena, game->modes[i]);
    }
}
