/* The inspector's keys and buttons, and what it asks of the run. */
#include "app/inspector/private.h"

#include "asset/content/audit.h"
#include "view/devices.h"

/* Of a tick that a held run is owed: it shows the newest, and plays no more. */
#define NEARLY_A_TICK 0.999

enum {
    HOLD,
    STEP,
    REWIND,
    MOUSE
};

static const sw_action actions[] = {
    [HOLD] = {"inspector_pause", "Inspector: pause", "key:f5"},
    [STEP] = {"inspector_step", "Inspector: step", "key:f6"},
    [REWIND] = {"inspector_rewind", "Inspector: rewind", "key:f7"},
    [MOUSE] = {"inspector_mouse", "Inspector: mouse", "key:f4"},
};

static const char *const titles[] = {"Entities", "State", "Tuning", "Time", "Gauges"};
static void (*const pages[])(sw_inspector *self) = {
    sw_inspector_show_entities, sw_inspector_show_state, sw_inspector_show_tuning,
    sw_inspector_show_times, sw_inspector_show_gauges};

static void close_debug_view(void *resource)
{
    const sw_inspector *self = resource;
    self->panel.view->debug &= !self->open;
}

sw_inspector *sw_inspector_create(sw_play *play)
{
    sw_view *view = play->desc.view;
    if (!view || play->desc.backdrop) {
        return NULL;
    }
    sw_inspector *self = SW_NEW(play->arena, sw_inspector);
    self->play = play;
    self->scratch = sw_arena_create(play->arena);
    self->panel.view = view;
    /* A developer wants the ten seconds before F3 too; a player should not pay for them. */
    self->remembers =
        !sw_platform_window(view->platform).offscreen &&
        (sw_content_is_built_here(view->content) || sw_content_is_modified(view->content));
    for (int i = 0; i < MOMENTS; i++) {
        self->moments[i].arena = sw_arena_create(play->arena);
    }
    sw_input_define(view->input, actions, SW_COUNT(actions));
    sw_arena_defer(play->arena, close_debug_view, self);
    return self;
}

/* Returns whether a step is asked for. */
static bool show_controls(sw_inspector *self)
{
    sw_panel *panel = &self->panel;
    const sw_input *input = panel->view->input;
    const inspector_moment *past = sw_inspector_past(self);
    uint32_t ticks = sw_sim_ticks(self->play->run.sim);
    const char *const times[] = {
        [HOLD] = "Pause  F5",
        [STEP] = "Step  F6",
        [REWIND] = sw_arena_format(self->scratch, "Back %.0f s  F7",
                                   past ? (double)(ticks - past->ticks) / SW_TICK_RATE : 0)};
    const char *const views[] = {self->playing ? "Mouse: game  F4" : "Mouse: inspector  F4",
                                 "Debug view"};
    int time = sw_panel_buttons(panel, times, SW_COUNT(times), self->holds << HOLD);
    int view = sw_panel_buttons(panel, views, SW_COUNT(views), !self->hides_debug << 1);
    bool steps = time == STEP || sw_input_repeated(input, actions[STEP].name);
    self->holds ^= time == HOLD || sw_input_pressed(input, actions[HOLD].name);
    self->holds |= steps;
    self->playing ^= view == 0 || sw_input_pressed(input, actions[MOUSE].name);
    self->hides_debug ^= view == 1;
    if (time == REWIND || sw_input_pressed(input, actions[REWIND].name)) {
        sw_inspector_rewind(self);
    }
    return steps;
}

/* Returns whether a step is asked for. */
static bool show(sw_inspector *self)
{
    sw_panel *panel = &self->panel;
    sw_input *input = panel->view->input;
    sw_pointer pointer = self->playing ? (sw_pointer){0} : sw_input_pointer(input);
    sw_panel_begin(panel, pointer);
    bool steps = show_controls(self);
    int page = sw_panel_buttons(panel, titles, SW_COUNT(titles), 1u << self->page);
    if (pointer.pressed && pointer.position.x < panel->area.x) {
        sw_inspector_pick(self, pointer.position);
        page = 0;
    }
    if (page >= 0) {
        self->page = page;
        panel->scroll = 0;
    }
    pages[self->page](self);
    sw_panel_end(panel);
    /* A click here is no shot there. */
    if (pointer.pressed || pointer.wheel != 0) {
        sw_input_flush_actions(input);
    }
    return steps;
}

sw_inspection sw_inspector_update(sw_inspector *self, bool attended)
{
    sw_play *play = self->play;
    sw_view *view = play->desc.view;
    sw_arena_reset(self->scratch);
    sw_sim_set_stopwatch(play->run.sim, NULL);
    self->panel.box_count = 0;
    if (attended && sw_input_pressed(view->input, "debug")) {
        self->open = view->debug = !self->open;
        self->remembers = true;
        self->holds = self->playing = false;
    }
    sw_inspector_remember(self);
    if (!self->open || !attended) {
        return (sw_inspection){self->open};
    }
    if (sw_play_is_ranked(play)) {
        sw_view_notify(view, SW_WORDS("A run that is inspected sets no score."));
    }
    play->run.attempt.unranked = true;
    bool steps = show(self);
    view->debug = !self->hides_debug;
    if (self->holds) {
        play->owed = NEARLY_A_TICK;
    }
    if (self->holds && play->current->debug != view->debug) {
        sw_play_go_on(play, NULL, false);
    }
    return (sw_inspection){true, !self->playing, self->holds && !steps, steps};
}

void sw_inspector_draw(const sw_inspector *self)
{
    if (self->panel.box_count > 0) {
        sw_panel_draw(&self->panel);
    }
}
