/* The table of modes, and the options that they all take. */
#include "shell/shell.h"

#include "rules/setup.h"
#include "view/modes.h"

static const sw_play_mode *const modes[] = {
    &arena_play, &rush_play, &dungeon_play, &brawl_play, &breach_play,
};

static const sw_mode_option options[] = {
    {"--difficulty", "LEVEL", "easy, normal or hard", .choices = difficulty_names},
};

const sw_game *scrapstorm_game(void)
{
    static const sw_game game = {
        .name = "scrapstorm",
        .title = "Scrapstorm",
        .version = SW_VERSION,
        .modes = modes,
        .mode_count = SW_COUNT(modes),
        .options = options,
        .option_count = SW_COUNT(options),
    };
    return &game;
}
