/* First-run hints. */
#include "app/shell/menus.h"

/* Seconds. */
#define PAUSE_BEFORE 0.8f
#define SHORTEST 2.6f
#define LONGEST 8.0f

static void finish_hint(menus *shell)
{
    current_run *run = &shell->run;
    run->hints = (run_hints){run->hints.canvas, .index = run->hints.index + 1};
    sw_records_set_hints(&shell->records, run->table.profile, run->hints.index);
}

static const char *follow_hint(menus *shell, float seconds)
{
    run_hints *hints = &shell->run.hints;
    const mode_hint *hint = &shell->run.table.profile->hints.items[hints->index];
    hints->seconds += seconds;
    for (int i = 0; i < hint->until.count && hints->seconds > PAUSE_BEFORE; i++) {
        const char *action = hint->until.items[i];
        hints->understood |= sw_input_held(shell->view->input, action) ||
                             sw_input_pressed(shell->view->input, action);
    }
    if (hints->seconds > (hints->understood ? SHORTEST : LONGEST)) {
        finish_hint(shell);
    }
    bool pad = hint->pad_text && sw_input_device(shell->view->input) == SW_DEVICE_PAD;
    return hints->seconds <= PAUSE_BEFORE ? NULL : pad ? hint->pad_text : hint->text;
}

void sw_hints_update(menus *shell, const sw_scene_frame *frame)
{
    current_run *run = &shell->run;
    run_hints *hints = &run->hints;
    bool remain = run->play && hints->index < run->table.profile->hints.count;
    if (remain && !hints->canvas) {
        sw_error error = {0};
        sw_arena_reset(shell->hint_arena);
        hints->canvas =
            sw_canvas_create(shell->hint_arena, shell->view->ui, "ui/hints.json", &error);
        if (!hints->canvas) {
            sw_view_complain(shell->view, &error);
            hints->index = run->table.profile->hints.count;
        }
    }
    if (!hints->canvas) {
        return;
    }
    const sw_snapshot *seen = sw_play_snapshot(run->play);
    bool busy = !frame->on_top || run->result.known || seen->focus.choosing ||
                sw_snapshot_value(seen, "cutscene") != 0;
    const char *text = remain && !busy ? follow_hint(shell, frame->seconds) : NULL;
    hints->gauges[0] = (sw_gauge){"hint", text != NULL, 1, text};
    hints->gauges[1] = (sw_gauge){"player", sw_snapshot_value(seen, "player")};
    hints->gauges[2] = (sw_gauge){"sharing", sw_snapshot_value(seen, "sharing")};
    sw_canvas_update(hints->canvas,
                     &(sw_canvas_frame){frame->seconds, shell->view->width, shell->view->height,
                                        hints->gauges, SW_COUNT(hints->gauges)});
}

void sw_hints_draw(void *context, sw_play *play)
{
    (void)play;
    const menus *shell = context;
    const sw_view *view = shell->view;
    if (shell->run.hints.canvas && !shell->screen) {
        sw_draw_begin(view->draw, view->width, view->height);
        sw_canvas_draw(shell->run.hints.canvas);
        sw_draw_end(view->draw);
    }
}
