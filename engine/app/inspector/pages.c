/* The pages of tuning, times and gauges. */
#include "app/inspector/private.h"

#include "asset/content/audit.h"

enum {
    TICKS_A_COUNT = SW_TICK_RATE / 2
};

/* The run takes the change up as it does any saved file. */
static void write_back(sw_inspector *self, const sw_number *number, double value)
{
    sw_view *view = self->panel.view;
    sw_error error = {0};
    const char *path = sw_content_edit(view->content, number->file, &error);
    if (!path || !sw_number_write(number, path, value, &error)) {
        sw_view_warn(view, &error);
    }
}

/* Returns the length of the part of an id that names a kind: "flyers/wasp" of "flyers/wasp/size".
 */
static int kind_length(const char *id)
{
    const char *slash = strchr(id, '/');
    return (int)(slash ? (size_t)(slash + 1 - id) + strcspn(slash + 1, "/") : strlen(id));
}

static void show_number(sw_inspector *self, const sw_number *number)
{
    const char *within = number->owner + kind_length(number->owner);
    const char *label =
        *within ? sw_arena_format(self->scratch, "%s/%s", within + 1, number->key) : number->key;
    double value = number->value;
    panel_limits limits = {number->min, number->max, number->whole};
    if (sw_panel_numbers(&self->panel, label, &value, 1, limits) == PANEL_SET &&
        value != number->value) {
        write_back(self, number, value);
    }
}

/* Shows the numbers from `first` on that share its file, or at `depth` 1 its kind too. Returns the
 * index after them. */
static int show_group(sw_inspector *self, const sw_names *all, int first, int depth)
{
    const sw_number *head = sw_names_value(all, first);
    int length = depth > 0 ? kind_length(head->owner) : 0;
    int end = first;
    for (; end < sw_names_count(all); end++) {
        const sw_number *each = sw_names_value(all, end);
        if (strcmp(each->file, head->file) != 0 ||
            (depth > 0 && (kind_length(each->owner) != length ||
                           strncmp(each->owner, head->owner, (size_t)length) != 0))) {
            break;
        }
    }
    const char *title =
        depth > 0 ? sw_arena_format(self->scratch, "%.*s", length, head->owner) : head->file;
    if (*title && !sw_panel_fold(&self->panel, title, false)) {
        return end;
    }
    for (int i = first; i < end;) {
        if (depth == 0) {
            i = show_group(self, all, i, 1);
        } else {
            show_number(self, sw_names_value(all, i++));
        }
    }
    if (*title) {
        sw_panel_close(&self->panel);
    }
    return end;
}

void sw_inspector_show_tuning(sw_inspector *self)
{
    const sw_names *all = self->play->run.numbers->all;
    for (int i = 0; i < sw_names_count(all);) {
        i = show_group(self, all, i, 0);
    }
    if (sw_names_count(all) == 0) {
        sw_panel_row(&self->panel, "The rules have read no numbers from JSON.", "", 0);
    }
}

static void lap(sw_stopwatch *stopwatch)
{
    inspector_times *times = (inspector_times *)stopwatch;
    double now = sw_platform_seconds();
    int index =
        sw_names_find(stopwatch->system, times->systems, times->count, sizeof *times->systems);
    if (index < 0 && stopwatch->system && times->count < MOST_SYSTEMS) {
        index = times->count++;
        times->systems[index].name = stopwatch->system;
    }
    if (index >= 0) {
        times->systems[index].seconds += now - times->last_lap;
    }
    times->last_lap = now;
}

void sw_inspector_show_times(sw_inspector *self)
{
    inspector_times *times = &self->times;
    times->stopwatch.lap = lap;
    sw_sim_set_stopwatch(self->play->run.sim, &times->stopwatch);
    int ticks = times->stopwatch.ticks;
    bool counts = ticks >= (self->holds ? 1 : TICKS_A_COUNT);
    double total = 0;
    for (system_time *each = times->systems; each < times->systems + times->count; each++) {
        if (counts) {
            *each = (system_time){each->name, 0, each->seconds / ticks};
        }
        total += each->shown;
    }
    times->stopwatch.ticks = counts ? 0 : ticks;
    sw_panel_row(&self->panel, "A tick",
                 total > 0 ? sw_arena_format(self->scratch, "%.3f ms", total * 1000)
                           : "play or step one",
                 0);
    for (const system_time *each = times->systems; each < times->systems + times->count; each++) {
        sw_panel_row(&self->panel, each->name,
                     sw_arena_format(self->scratch, "%.3f ms", each->shown * 1000),
                     total > 0 ? (float)(each->shown / total) : 0);
    }
}

void sw_inspector_show_gauges(sw_inspector *self)
{
    const sw_snapshot *snapshot = self->play->current;
    for (const sw_gauge *each = snapshot->gauges; each < snapshot->gauges + snapshot->gauge_count;
         each++) {
        sw_panel_row(
            &self->panel, each->name,
            sw_arena_format(self->scratch, "%g  %s", each->value, each->text ? each->text : ""), 0);
    }
}
