/* In every language, at the usual text size and in the narrowest window, all text fits its box. */
#include "support/test.h"

#include <jansson.h>

#include <swarf/content.h>

#include "core/words.h"
#include "sitting.h"
#include "view/draw/draw.h"
#include "view/ui/canvas.h"

#define WIDTH 960
#define HEIGHT 720
#define SAMPLE 88 /* what a number shows, where nothing else is known of it */

enum {
    MOST_GAUGES = 1024
};

/* The words that rules put into gauges: each text with this key in this file is tried. A gauge's
 * name may start with that of its popup. A key may hold a list of them. */
static const struct {
    const char *canvas, *gauge, *file, *key;
    int part; /* of "title|text" */
} fillings[] = {
    {"ui/arena.json", "choice1_title", "arena/upgrades.json", "title"},
    {"ui/arena.json", "choice1_text", "arena/upgrades.json", "text"},
    {"ui/arena.json", "weapon", "arena/weapons.json", "title"},
    {"ui/arena.json", "boss", "arena/enemies.json", "title"},
    {"ui/arena.json", "subtitle", "sounds/arena.json", "subtitle"},
    {"ui/arena.json", "round text", "arena/waves.json", "headline"},
    {"ui/arena.json", "upgrade text", "arena/upgrades.json", "title"},
    {"ui/brawl.json", "room", "brawl/campaign.json", "title"},
    {"ui/brawl.json", "tier_title", "brawl/campaign.json", "tiers"},
    {"ui/brawl.json", "level text", "brawl/campaign.json", "title"},
    {"ui/brawl.json", "next_heavy", "brawl/moves.json", "title"},
    {"ui/brawl.json", "spawn.boss text", "brawl/cast.json", "title"},
    {"ui/brawl.json", "subtitle", "sounds/brawl.json", "subtitle"},
    {"ui/breach.json", "level", "breach/tuning.json", "title"},
    {"ui/breach.json", "level text", "breach/tuning.json", "title"},
    {"ui/dungeon.json", "choice1_title", "dungeon/hero.json", "title"},
    {"ui/dungeon.json", "choice1_text", "dungeon/hero.json", "text"},
    {"ui/dungeon.json", "player1_pick", "dungeon/hero.json", "text"},
    {"ui/dungeon.json", "player1_card1", "dungeon/hero.json", "title"},
    {"ui/dungeon.json", "skill.unlocked part1", "dungeon/hero.json", "card"},
    {"ui/dungeon.json", "skill.unlocked part2", "dungeon/hero.json", "card", 1},
    {"ui/dungeon.json", "level text", "dungeon/floors.json", "title"},
    {"ui/dungeon.json", "target", "dungeon/foes.json", "title"},
    {"ui/dungeon.json", "speaker", "dialogue/dungeon.json", "title"},
    {"ui/dungeon.json", "line", "dialogue/dungeon.json", "text"},
    {"ui/dungeon.json", "aside", "dialogue/dungeon.json", "text"},
    {"ui/dungeon.json", "crawl1", "dialogue/dungeon.json", "text"},
    {"ui/rush.json", "place", "rush/tuning.json", "name"},
    {"ui/rush.json", "gate text", "rush/tuning.json", "name"},
    {"ui/hints.json", "hint", "menus/arena.json", "text"},
    {"ui/hints.json", "hint", "menus/brawl.json", "text"},
    {"ui/hints.json", "hint", "menus/breach.json", "text"},
    {"ui/hints.json", "hint", "menus/dungeon.json", "text"},
};

typedef struct trial {
    sw_view *view;
    sw_canvas *canvas;
    sw_node *root;
    const char *popup; /* its name, or NULL */
    bool on_screen;    /* and not at a place in the world */
    sw_gauge gauges[MOST_GAUGES];
    int gauge_count;
    sw_names *faults; /* a set of lines */
    bool filled[SW_COUNT(fillings)];
} trial;

static const char *longest_text(const sw_node *node)
{
    const char *found = node->text && node->text[0] ? node->text : NULL;
    for (int i = 0; i < node->child_count; i++) {
        const char *text = node->children[i].wanted ? longest_text(&node->children[i]) : NULL;
        found = text && (!found || strlen(text) > strlen(found)) ? text : found;
    }
    return found;
}

/* Notes the innermost nodes whose text does not fit. Returns whether there is any. */
static bool find_faults(trial *work, const sw_node *node, bool in_list)
{
    const sw_element *element = &node->element;
    bool list = element->scroll || element->crawl;
    bool found = false;
    for (int i = 0; i < node->child_count; i++) {
        found |= node->children[i].wanted && find_faults(work, &node->children[i], in_list || list);
    }
    sw_rect seen = sw_rect_intersect(node->rect, node->clip);
    bool cut = seen.width < node->rect.width - 1 || seen.height < node->rect.height - 1;
    const char *fault =
        node->fit.cramped                                  ? "overflows its box"
        : node->text && work->on_screen && !in_list && cut ? "is off the screen"
        : element->layout == SW_LAYOUT_COLUMN && !list && node->fit.needed.y > node->rect.height + 1
            ? "is too high for its box"
            : NULL;
    if (fault && !found && longest_text(node)) {
        sw_names_set(work->faults,
                     sw_arena_format(test_arena(), "%s in %s: \"%s\" %s", work->canvas->file,
                                     work->view->language, longest_text(node), fault),
                     work);
    }
    return found || fault;
}

static sw_scope scope_of(const trial *work)
{
    sw_scope scope = work->canvas->scope;
    scope.gauges = work->gauges;
    scope.gauge_count = work->gauge_count;
    return scope;
}

static void lay_out(trial *work)
{
    sw_scope scope = scope_of(work);
    sw_node_animate(work->root, (sw_animation){work->canvas, &scope, .snap = true, .ready = true});
    sw_node_lay_out(work->canvas, work->root,
                    work->on_screen ? (sw_rect){0, 0, WIDTH, HEIGHT} : (sw_rect){0});
    find_faults(work, work->root, false);
}

static sw_gauge *gauge_named(trial *work, const char *name)
{
    int index = sw_names_find(name, work->gauges, work->gauge_count, sizeof(sw_gauge));
    if (index < 0) {
        assert_true(work->gauge_count < MOST_GAUGES);
        index = work->gauge_count++;
        work->gauges[index] = (sw_gauge){sw_arena_text(test_arena(), name), SAMPLE, 100};
    }
    return &work->gauges[index];
}

/* Sets the gauges so that a node shows. They stay, so that the canvas grows as crowded as it can.
 */
static void bring_out(trial *work, sw_node *node)
{
    const sw_element *element = &node->element;
    for (int i = 0; i < element->show.count; i++) {
        sw_condition test;
        sw_condition_parse(element->show.items[i], &test);
        sw_gauge *gauge = gauge_named(work, test.gauge);
        sw_scope scope = scope_of(work);
        if (!sw_scope_holds(&scope, (sw_texts){&element->show.items[i], 1})) {
            gauge->value = test.number + (test.if_equal ? 0 : test.if_greater ? 1 : -1);
            gauge->text = test.if_equal ? test.words : NULL;
        }
    }
    if (element->count) {
        gauge_named(work, element->count)->value = node->index;
    }
    for (int i = 0; i < element->react.count; i++) {
        node->reactions[i].left = 1;
    }
    if (node->parent) {
        bring_out(work, node->parent);
    }
}

static void try_words(trial *work, sw_gauge *gauge, int row, json_t *json, bool chosen)
{
    char *rest = chosen && json_is_string(json)
                     ? sw_arena_text(test_arena(), json_string_value(json))
                     : NULL;
    for (int part = 0; rest && part <= fillings[row].part; part++) {
        gauge->text = strsep(&rest, "|");
        work->filled[row] = true;
    }
    if (gauge->text) {
        lay_out(work);
        gauge->text = NULL;
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        try_words(work, gauge, row, json_array_get(json, i), chosen);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        try_words(work, gauge, row, json_object_iter_value(at),
                  chosen || strcmp(json_object_iter_key(at), fillings[row].key) == 0);
    }
}

static void try_gauge(trial *work, const char *placeholder)
{
    int length = (int)strcspn(placeholder + 1, ":}");
    const char *name = sw_arena_format(test_arena(), "%.*s", length, placeholder + 1);
    sw_gauge *gauge = gauge_named(work, name);
    name = work->popup ? sw_arena_format(test_arena(), "%s %s", work->popup, name) : name;
    for (int row = 0; row < SW_COUNT(fillings); row++) {
        if (strcmp(fillings[row].canvas, work->canvas->file) == 0 &&
            strcmp(fillings[row].gauge, name) == 0) {
            const char *file = sw_arena_format(test_arena(), "content/%s", fillings[row].file);
            json_t *json = json_load_file(test_source(file), 0, NULL);
            try_words(work, gauge, row, json, false);
            json_decref(json);
        }
    }
}

static void try_node(trial *work, sw_node *node)
{
    if (node->element.text) {
        const char *placeholders[SW_MAX_PLACEHOLDERS];
        bring_out(work, node);
        for (int i = sw_words_placeholders(node->element.text, placeholders) - 1; i >= 0; i--) {
            try_gauge(work, placeholders[i]);
        }
        lay_out(work);
    }
    /* Later rows of a list are like its first few. */
    for (int i = 0; i < node->child_count; i++) {
        if (node->children[i].element.repeat == 0 || node->children[i].index <= SW_MAX_PLAYERS) {
            try_node(work, &node->children[i]);
        }
    }
}

static void try_tree(trial *work, sw_node *root, const char *popup, bool on_screen)
{
    work->root = root;
    work->popup = popup;
    work->on_screen = on_screen;
    work->gauge_count = 0;
    if (root) {
        try_node(work, root);
    }
}

/* Shows each text of a canvas in turn: its own, its popups' and its markers'. */
static void try_canvas(trial *work, const char *file)
{
    sw_error error = {0};
    sw_arena *arena = sw_arena_create(test_arena());
    work->canvas = sw_canvas_create(arena, work->view->ui, file, &error);
    assert_ok(work->canvas, &error);
    sw_canvas_update(work->canvas, &(sw_canvas_frame){0, WIDTH, HEIGHT});
    const sw_tree *tree = work->canvas->tree;
    try_tree(work, tree->root, NULL, true);
    try_tree(work, tree->subtitle, NULL, true);
    for (int i = 0; i < tree->popup_count; i++) {
        const sw_popup_kind *kind = &tree->popups[i].kind;
        try_tree(work, tree->popups[i].root, kind->name, kind->space == SW_POPUP_SCREEN);
    }
    for (int i = 0; i < sw_names_count(tree->library->markers); i++) {
        const sw_marker_kind *kind = sw_names_value(tree->library->markers, i);
        try_tree(work, kind->on_screen_root, NULL, false);
        try_tree(work, kind->off_screen_root, NULL, false);
    }
    sw_arena_destroy(arena);
}

static trial *begin(const menus *shell)
{
    trial *work = SW_NEW(test_arena(), trial);
    work->view = shell->view;
    work->faults = sw_names_create(test_arena());
    return work;
}

static void speak(sw_view *view, const char *code)
{
    sw_preferences preferences = view->preferences;
    snprintf(preferences.language, sizeof preferences.language, "%s", code);
    sw_view_set_preferences(view, &preferences);
    assert_string_equal(view->language, code);
}

static void assert_no_faults(const trial *work)
{
    for (int i = 0; i < sw_names_count(work->faults); i++) {
        print_error("%s\n", sw_names_name(work->faults, i));
    }
    assert_int_equal(sw_names_count(work->faults), 0);
    assert_true(work->view->languages.count >= 4);
}

TEST(every_text_of_every_canvas_fits)
{
    trial *work = begin(sit("ladder --size 1x1"));
    sw_texts files = sw_content_list(work->view->content, test_arena(), "ui", ".json");
    for (int language = 0; language < work->view->languages.count; language++) {
        speak(work->view, work->view->languages.items[language]);
        for (int i = 0; i < files.count; i++) {
            try_canvas(work, files.items[i]);
        }
    }
    assert_no_faults(work);
    for (int row = 0; row < SW_COUNT(fillings); row++) {
        if (!work->filled[row]) {
            fail_msg("%s shows no \"%s\" from %s", fillings[row].canvas, fillings[row].gauge,
                     fillings[row].file);
        }
    }
}

static void look_at_screen(trial *work, menus *shell)
{
    sit_wait(shell, 1);
    work->canvas = shell->canvas;
    work->on_screen = true;
    sw_canvas_update(shell->canvas, &(sw_canvas_frame){1, WIDTH, HEIGHT, shell->gauges.items,
                                                       shell->gauges.count});
    find_faults(work, shell->canvas->tree->root, false);
}

static void try_screen(trial *work, menus *shell, const screen *kind)
{
    assert_true(sw_screen_open(shell, kind));
    sit_wait(shell, 1);
    look_at_screen(work, shell);
}

/* The focus brings out each row's help, and each group of actions. */
static void try_settings(trial *work, menus *shell)
{
    try_screen(work, shell, &sw_settings_screen);
    for (shell->page = 0; shell->page < PAGE_BINDINGS; shell->page++) {
        for (int row = 1; row <= 10; row++) {
            sw_canvas_focus(shell->canvas, sw_arena_format(test_arena(), "set:%d", row));
            sit_wait(shell, 1);
            look_at_screen(work, shell);
        }
    }
    for (int group = 0; group < shell->mode_count + 3; group++) {
        shell->bindings.group = group;
        look_at_screen(work, shell);
    }
}

TEST(every_screen_fits_with_what_the_shell_gives_it)
{
    static const screen *const screens[] = {&sw_select_screen, &sw_scores_screen, &sw_pause_screen,
                                            &sw_results_screen};
    menus *shell = sit("ladder --size 1x1");
    trial *work = begin(shell);
    sit_tap(shell, SDL_SCANCODE_7);
    sit_tap(shell, SDL_SCANCODE_8);
    for (int language = 0; language < work->view->languages.count; language++) {
        speak(work->view, work->view->languages.items[language]);
        for (int mode = 0; mode < shell->mode_count; mode++) {
            const mode_profile *profile = shell->profiles[mode];
            for (int variant = 0; variant < profile->variants.count * SW_COUNT(screens);
                 variant++) {
                sw_shell_choose(shell, (score_table){profile, variant / SW_COUNT(screens)});
                shell->run.table = shell->table;
                shell->run.result.entry.won = language % 2;
                try_screen(work, shell, screens[variant % SW_COUNT(screens)]);
                shell->run.result.entry.won ^= true;
                look_at_screen(work, shell);
            }
        }
        try_screen(work, shell, &sw_credits_screen);
        try_settings(work, shell);
    }
    assert_no_faults(work);
}

TEST(a_translation_that_is_too_long_is_found)
{
    test_write("mod/languages/long/de.po", "msgid \"Long\"\nmsgstr \"Donaudampfschifffahrt\"\n");
    test_write("mod/ui/long.json",
               "{\"elements\": [{\"text\": \"Long\", \"size\": [60, 0], \"show\": \"late > 5\"},"
               "{\"text\": \"Long\", \"offset\": [440, 0]}]}");
    trial *work = begin(
        sit(sw_arena_format(test_arena(), "ladder --size 1x1 --content %s", test_scratch("mod"))));
    try_canvas(work, "ui/long.json");
    assert_int_equal(sw_names_count(work->faults), 0);
    speak(work->view, "de");
    try_canvas(work, "ui/long.json");
    assert_int_equal(sw_names_count(work->faults), 2);
}

TEST(the_setting_changes_the_language_at_once_and_is_kept)
{
    menus *shell = sit("--size 1x1");
    sw_screen_open(shell, &sw_settings_screen);
    sit_wait(shell, 2);
    sw_canvas_focus(shell->canvas, "set:7");
    sit_wait(shell, 1);
    sit_tap(shell, SDL_SCANCODE_RIGHT);
    sit_tap(shell, SDL_SCANCODE_RIGHT);
    sit_wait(shell, 1);
    assert_string_equal(shell->view->language, "de");
    assert_contains(longest_text(shell->canvas->tree->root), "Sprachmodell");
    assert_string_equal(sit("--size 1x1 --language ja")->view->language, "ja");
    assert_string_equal(sit("--size 1x1")->view->language, "de");
}

TEST_MAIN(RUN(every_text_of_every_canvas_fits), RUN(every_screen_fits_with_what_the_shell_gives_it),
          RUN(a_translation_that_is_too_long_is_found),
          RUN(the_setting_changes_the_language_at_once_and_is_kept))
