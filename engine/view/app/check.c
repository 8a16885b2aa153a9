/* --check-content: finds the problems of a content folder without playing. */
#include "view/app/app.h"

int sw_app_check(sw_arena *arena, const sw_game *game, const char *folder, sw_error *error)
{
    sw_content *content = sw_content_create(
        arena, &(sw_content_desc){.game = game->name, .folder = game->content, .overlay = folder},
        error);
    bool good = content != NULL;
    for (int i = 0; content && i < game->mode_count; i++) {
        const sw_play_mode *mode = game->modes[i];
        sw_arena *scratch = sw_arena_create(arena);
        sw_error problems = {0};
        bool rules = sw_sim_create(scratch, &(sw_sim_desc){.mode = mode->rules, .content = content},
                                   &problems) != NULL;
        if (sw_stage_check(content, &mode->stage, &problems) && rules) {
            printf("%s: no problems\n", mode->rules->name);
        } else {
            printf("%s\n", problems.message);
            good = false;
        }
        sw_arena_destroy(scratch);
    }
    sw_error sounds = {0};
    if (content && !sw_audio_check(content, &sounds)) {
        printf("%s\n", sounds.message);
        good = false;
    }
    sw_error menus = {0};
    if (content && game->shell.check && !game->shell.check(game, content, &menus)) {
        printf("%s\n", menus.message);
        good = false;
    }
    return good ? SW_EXIT_DONE : SW_EXIT_FAILED;
}
