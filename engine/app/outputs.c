/* What the command line's output options may not replace. */
#include "app/app.h"

#include "asset/content/audit.h"
#include "core/output.h"
#include "sim/replay/format.h"
#include "sim/world/entry.h"

bool sw_request_check_outputs(const app_request *request, const sw_game *game,
                              const sw_content *content, sw_error *error)
{
    const char *paths[] = {request->record, request->screenshot, request->cubemap,
                           request->save_file};
    const sw_output_kind kinds[] = {{"a replay", SW_REPLAY_MAGIC},
                                    sw_output_png,
                                    sw_output_png,
                                    {"a saved run", SW_SAVEGAME_MAGIC}};
    const char *named[] = {request->level, request->replay};
    sw_arena *scratch = sw_arena_create(NULL);
    bool allowed = true;
    for (int i = 0; i < SW_COUNT(paths) && allowed; i++) {
        if (!paths[i] || !sw_file_stat(paths[i]).exists) {
            continue;
        }
        sw_texts read = content ? sw_content_sources(content, scratch) : (sw_texts){0};
        read = sw_output_add_folder(scratch, read, request->content);
        read = sw_output_add_folder(scratch, read, game->content);
        allowed = sw_output_check(paths[i], kinds[i], (sw_texts){named, SW_COUNT(named)}, error) &&
                  sw_output_check(paths[i], kinds[i], (sw_texts){paths, i}, error) &&
                  sw_output_check(paths[i], kinds[i], read, error);
    }
    sw_arena_destroy(scratch);
    return allowed;
}
