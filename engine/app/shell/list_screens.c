/* Two screens that are lists: the last runs' replays, and the credits. */
#include "app/shell/menus.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "app/app.h"

#define ENDING ".replay"

/* Opening a larger one for its score would hold the menu up. */
enum {
    LARGEST_OPENED = 8 << 20
};

static const char *path_of(const menus *shell, sw_arena *arena, const char *file)
{
    return sw_arena_format(arena, "%s/%s", shell->app->replay_folder, file);
}

/* The game's own names sort by time, and end with the mode's. */
static void begin_replays(menus *shell)
{
    const int64_t nanoseconds = 1000000000;
    replay_list *list = &shell->replays;
    sw_arena *scratch = sw_arena_create(NULL);
    const char *folder = shell->app->replay_folder;
    sw_texts files = folder ? sw_file_list(scratch, folder) : (sw_texts){0};
    list->count = list->opened = 0;
    for (int i = files.count - 1; i >= 0 && list->count < MAX_LISTED_REPLAYS; i--) {
        const char *file = files.items[i];
        if (strchr(file, '/') || !sw_file_ends_with(file, ENDING) ||
            strlen(file) >= SCORE_TEXT_SIZE) {
            continue;
        }
        listed_replay *item = &list->items[list->count++];
        *item = (listed_replay){0};
        snprintf(item->file, sizeof item->file, "%s", file);
        time_t then = sw_file_stat(path_of(shell, scratch, file)).modified / nanoseconds;
        strftime(item->date, sizeof item->date, SCORE_DATE "  %H:%M", localtime(&then));
        for (int k = 0; k < shell->mode_count; k++) {
            const char *ending = sw_arena_format(scratch, "-%s" ENDING, shell->profiles[k]->name);
            item->profile = sw_file_ends_with(file, ending) ? shell->profiles[k] : item->profile;
        }
    }
    sw_arena_destroy(scratch);
}

/* What is wrong with a file is said when it is watched. */
static void look_inside(const menus *shell, listed_replay *item)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const char *path = path_of(shell, scratch, item->file);
    sw_replay *replay =
        sw_file_stat(path).size <= LARGEST_OPENED ? sw_replay_open(scratch, path, NULL) : NULL;
    sw_summary end;
    if (replay && sw_replay_summary(replay, UINT32_MAX, &end, NULL)) {
        item->profile = sw_shell_profile(shell, end.mode);
        item->summary = (sw_summary){.ticks = sw_replay_describe(replay)->ticks,
                                     .status = end.status,
                                     .players = end.players};
    }
    sw_arena_destroy(scratch);
}

static void feed_replays(menus *shell, gauge_list *gauges)
{
    replay_list *list = &shell->replays;
    if (list->opened < list->count) {
        look_inside(shell, &list->items[list->opened++]);
    }
    FEED_NUMBER(gauges, list->count, "replays");
    for (int i = 0; i < list->count; i++) {
        const listed_replay *item = &list->items[i];
        const mode_profile *profile = item->profile;
        FEED_TEXT(gauges, profile ? profile->title : sw_gauge_verbatim(gauges, item->file),
                  "title%d", i + 1);
        FEED_TEXT(gauges, profile ? profile->icon : "play", "icon%d", i + 1);
        FEED_TEXT(gauges, item->date, "date%d", i + 1);
        FEED_NUMBER(gauges, (double)item->summary.ticks / SW_TICK_RATE, "seconds%d", i + 1);
        FEED_NUMBER(gauges, (double)item->summary.status.score, "score%d", i + 1);
        FEED_NUMBER(gauges, item->summary.players, "players%d", i + 1);
    }
}

static void answer_replays(menus *shell, const sw_message *message)
{
    const replay_list *list = &shell->replays;
    sw_error error = {0};
    if (sw_names_equal(message->name, "watch") && message->value >= 1 &&
        message->value <= list->count) {
        const char *file = list->items[(int)message->value - 1].file;
        sw_app_watch(shell->app, path_of(shell, shell->gauges.arena, file), &error);
    }
    sw_view_warn(shell->view, &error);
}

static void feed_credits(menus *shell, gauge_list *gauges)
{
    const game_profile *profile = shell->profile;
    FEED_TEXT(gauges, SW_VERSION, "engine_version");
    FEED_NUMBER(gauges, profile->credits.count, "credits");
    for (int i = 0; i < profile->credits.count; i++) {
        FEED_TEXT(gauges, profile->credits.items[i].title, "title%d", i + 1);
        FEED_TEXT(gauges, profile->credits.items[i].text, "text%d", i + 1);
    }
}

const screen sw_replays_screen = {"ui/replays.json", feed_replays, answer_replays, begin_replays};
const screen sw_credits_screen = {"ui/credits.json", feed_credits};
