/* What comes from the page round a game: the options of its link, and dropped replays. */
#include "app/app.h"

#include <string.h>

#include <swarf/names.h>

#include "os/page.h"

/* Those of the engine's own options that name no file and no other machine. */
static const char *const harmless[] = {"--seed", "--start",  "--bot",     "--quality",  "--ticks",
                                       "--fps",  "--report", "--players", "--language", "--code"};

static bool is_harmless(const char *name)
{
    return sw_names_find(name, harmless, SW_COUNT(harmless), sizeof *harmless) >= 0;
}

static bool says_no(const char *value)
{
    return sw_names_equal(value, "0") || sw_names_equal(value, "false");
}

sw_texts sw_link_filter(sw_arena *arena, sw_texts arguments, const sw_option *options, int count,
                        int own_count)
{
    sw_texts kept = {SW_ARRAY(arena, const char *, arguments.count)};
    for (int i = 0; i < arguments.count; i++) {
        const char *argument = arguments.items[i];
        size_t length = strcspn(argument, "=");
        const char *name = sw_arena_format(arena, "%.*s", (int)length, argument);
        int at = sw_names_find(name, options, count, sizeof *options);
        bool is_word = argument[0] != '-';
        char page[SW_OS_PATH];
        if (strcmp(argument, "--server=") == 0 && sw_page_address(page)) {
            kept.items[kept.count++] = sw_arena_format(arena, "--server=%s", page);
        } else if (!is_word && at < own_count && !is_harmless(name)) {
            sw_page_ignore(name);
        } else if (is_word || !options[at].flag) {
            kept.items[kept.count++] = argument;
        } else if (!argument[length] || !says_no(argument + length + 1)) {
            kept.items[kept.count++] = name;
        }
    }
    return kept;
}

void sw_link_watch_dropped(sw_app *app, int *depth)
{
    sw_scenes *scenes = sw_app_view(app)->scenes;
    *depth = sw_scenes_count(scenes) < *depth ? 0 : *depth;
    char path[SW_OS_PATH];
    if (!sw_page_take_dropped(path)) {
        return;
    }
    if (*depth) {
        sw_scenes_pop(scenes);
    }
    sw_error error = {0};
    *depth = sw_app_watch(app, path, &error) ? sw_scenes_count(scenes) : 0;
    if (!*depth) {
        sw_page_tell(error.message);
    }
}
