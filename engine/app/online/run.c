/* A run whose ticks come from a room: its beginning, its beats, and the saves that it loads. */
#include "app/online/private.h"

#include <inttypes.h>

#include <swarf/words.h>

#include "app/online/application.h"
#include "app/play/play.h"
#include "sim/replay/format.h"
#include "sim/world/entry.h"

enum {
    LOGGED_FIELDS = 5,
    LARGEST_SAVE = 96 << 20 /* once it is unpacked */
};

sw_online *sw_play_online(const sw_play *play)
{
    return play->online;
}

/* ---- Saves ---- */

/* Whatever a stranger's save says that it is of, it is loaded into the run that was agreed on. */
static sw_savegame *open_save(sw_online *online, sw_bytes bytes, sw_arena *arena, sw_error *error)
{
    const char *label = "the host's save";
    if (sw_savegame_unpacked_size(bytes) > LARGEST_SAVE) {
        sw_error_set(error, "%s: is too large", label);
        return NULL;
    }
    sw_savegame *save = sw_savegame_decode(arena, bytes, label, error);
    if (save && save->ticks != online->member->run.played) {
        sw_error_set(error, "%s: is of another tick", label);
        return NULL;
    }
    if (save) {
        save->setup = online->run.play ? online->run.play->desc.setup : online->plan.setup;
    }
    return save;
}

static void log_difference(const sw_savegame *own, const sw_savegame *leaders, sw_arena *arena)
{
    sw_texts fields =
        own ? sw_savegame_difference(own, leaders, LOGGED_FIELDS, arena) : (sw_texts){0};
    sw_error_warn(
        "the hash differed from the host's, so the run is mended from a save of tick %" PRIu32 "%s",
        leaders->ticks,
        fields.count ? ". The fields, here and there:" : ", in which no field differs");
    for (int i = 0; i < fields.count; i++) {
        char *line = sw_arena_format(arena, "%.200s", fields.items[i]);
        sw_wire_plain(line);
        fprintf(stderr, "  %s\n", line);
    }
}

/* A rebuilt world moves a little differently, so everyone loads, if only what they have just saved.
 * `given` is the leader's save, if that is for us. */
static bool reload(sw_online *online, sw_bytes given, sw_arena *arena, sw_error *error)
{
    sw_play *play = online->run.play;
    const sw_savegame *own = sw_savegame_take(arena, play->run.sim, NULL, error);
    const sw_savegame *save = given.size ? open_save(online, given, arena, error) : own;
    if (online->hello.leads) {
        sw_member_give_save(online->member, online->member->run.played,
                            own ? sw_savegame_encode(own, arena) : (sw_bytes){0});
        sw_online_send(online);
    }
    if (!save) {
        /* If we cannot save, nobody can, and nobody loads. */
        sw_error_warn("%s", error->message);
        return given.size == 0;
    }
    if (given.size) {
        log_difference(own, save, arena);
    }
    return sw_play_load(play, save, given, own, error);
}

/* Returns false while the tick must wait for the leader's save, or if the run cannot go on. */
static bool prepare_tick(sw_online *online, const sw_frame *frame)
{
    const sw_member_run *run = &online->member->run;
    if (!frame->receivers || online->run.reloaded_at == run->played) {
        return true;
    }
    bool receives = frame->receivers >> run->seat & 1;
    sw_bytes given = receives ? sw_member_save_of(online->member, run->played) : (sw_bytes){0};
    if (receives && given.size == 0) {
        online->run.stuck = !online->member->link || online->member->lobby.run != run->number;
        return false;
    }
    online->run.reloaded_at = run->played;
    online->run.resyncs += frame->mending;
    if (frame->mending && !receives) {
        sw_error_warn(
            "a player's hash differed from the host's, and is mended from a save of tick %" PRIu32
            "; their log names the field",
            run->played);
    }
    sw_arena *scratch = sw_arena_create(NULL);
    sw_error error = {0};
    online->run.stuck = !reload(online, given, scratch, &error);
    sw_arena_destroy(scratch);
    if (online->run.stuck) {
        sw_online_give_up(online, SW_WHY_CANNOT_PLAY, error.message);
    }
    return !online->run.stuck;
}

/* ---- Ticks ---- */

static bool is_at_limit(const sw_play *play)
{
    return play->desc.ticks > 0 && sw_play_over(play);
}

static bool play_tick(sw_online *online, bool shown)
{
    sw_member_run *run = &online->member->run;
    sw_play *play = online->run.play;
    const sw_frame *frame = sw_member_frame(online->member);
    bool has_time = online->unhurried || sw_os_seconds() < online->run.deadline;
    if (!frame || !has_time || is_at_limit(play) || online->run.stuck ||
        !prepare_tick(online, frame)) {
        return false;
    }
    sw_sim *sim = play->run.sim;
    if (run->played > 0 && run->played == (uint32_t)online->app->request.online.disturb) {
        sw_random_bits(sw_sim_random(sim));
    }
    sw_command commands[SW_MAX_PLAYERS] = {0};
    for (int i = 0; i < sw_sim_player_count(sim); i++) {
        commands[i] = frame->bots >> i & 1 ? sw_sim_bot_for(sim, i) : frame->commands[i];
    }
    sw_play_step(play, commands, shown);
    if (++run->played % SW_NET_HASH_TICKS == 0) {
        sw_online_say(online, &(sw_packet){SW_PACKET_HASH, run->number, run->played,
                                           .hash = sw_sim_hash(sim, NULL)});
    }
    return true;
}

static sw_unconfirmed unconfirmed_of(const sw_member *member, sw_command commands[SW_MOST_AHEAD])
{
    const sw_member_run *run = &member->run;
    int count = sw_member_unconfirmed(member, commands, SW_MOST_AHEAD);
    return (sw_unconfirmed){run->seat, commands, count, run->played + (uint32_t)count};
}

static void make_command(sw_online *online, bool has_input)
{
    sw_play *play = online->run.play;
    sw_command commands[SW_MOST_AHEAD];
    sw_unconfirmed waiting = unconfirmed_of(online->member, commands);
    sw_command given = has_input ? sw_play_controls_command(play) : sw_play_controls_idle(play);
    sw_command command = sw_play_command_ahead(play, &waiting, play->desc.bot ? NULL : &given);
    sw_member_command(online->member, &command);
}

static void show(sw_online *online, bool shown)
{
    sw_command commands[SW_MOST_AHEAD];
    sw_unconfirmed waiting = unconfirmed_of(online->member, commands);
    sw_play_show_ahead(online->run.play, &waiting, shown);
}

/* Returns how many of the ticks had to be left for later. */
static int play_ticks(sw_online *online, int ticks, bool shown)
{
    while (ticks > 0 && play_tick(online, shown)) {
        ticks--;
    }
    return ticks;
}

static void play_beats(sw_online *online, bool has_input, bool shown)
{
    sw_member *member = online->member;
    sw_member_run *run = &member->run;
    int beats = sw_pace_advance(&run->pace, online->now, run->room_tick);
    online->run.deadline = sw_os_seconds() + online->tick_seconds;
    int backlog = sw_member_backlog(member, beats);
    if (play_ticks(online, backlog, false) < backlog && beats == 0) {
        show(online, shown);
    }
    for (int i = 0; i < beats; i++, run->pace.beat++) {
        if (sw_member_wants_command(member)) {
            make_command(online, has_input);
        }
        int left = play_ticks(online, sw_member_ticks_due(member), shown);
        run->pace.late_ticks += left > 0 && !run->stopped;
        show(online, shown);
    }
    sw_pace_settle(&run->pace, beats, (int)(run->received - run->played));
    online->run.play->owed = sw_pace_fraction(&run->pace);
}

/* ---- The run's life ---- */

static void note_figures(sw_online *online)
{
    play_run *run = &online->run.play->run;
    run->net = (play_net){true, online->traffic.sent, online->traffic.received,
                          online->member->run.pace.late_ticks, online->run.resyncs};
    if (run->prediction) {
        run->net.corrections = sw_prediction_corrections(run->prediction);
    }
}

static void end_run(sw_online *online)
{
    if (online->run.play && !online->run.done) {
        online->run.done = true;
        sw_play_break_off(online->run.play);
    }
}

static void ask_to_stop(sw_online *online)
{
    if (online->hello.leads && !online->run.stop_asked) {
        online->run.stop_asked = true;
        sw_online_say(online, &(sw_packet){SW_PACKET_STOP, (uint8_t)online->run.number});
    }
}

static void play_frame(sw_online *online, bool has_input, bool shown)
{
    const sw_member_run *run = &online->member->run;
    const sw_play *play = online->run.play;
    online->run.behind |= run->room_tick - run->played > 2 * SW_PACE_LEAD;
    if (run->room_tick > run->first) {
        play_beats(online, has_input, shown);
    }
    uint32_t lag = run->room_tick - run->played;
    if (online->run.behind && lag <= SW_PACE_BEHIND && run->made > run->played) {
        online->run.behind = false;
        fprintf(stderr, "%s: caught up at tick %" PRIu32 "\n", online->app->game.name, run->played);
    }
    if (sw_play_over(play)) {
        ask_to_stop(online);
    }
    sw_online_send(online);
    note_figures(online);
    if (online->run.stuck || is_at_limit(play) || (run->stopped && run->played == run->room_tick)) {
        end_run(online);
    }
    if (play->run.broken_off && online->member->link && !online->hello.leads) {
        sw_online_tell(online, SW_WORDS("The host has stopped the run."));
    }
}

bool sw_online_play(sw_online *online, bool has_input)
{
    if (!online || online->run.done) {
        return false;
    }
    online->run.scene_plays = true;
    play_frame(online, has_input, true);
    return true;
}

void sw_online_drop_run(sw_online *online)
{
    end_run(online);
    if (online->run.play) {
        online->run.play->online = NULL;
        online->run.play = NULL;
    }
}

static void forget_play(void *resource)
{
    sw_play *play = resource;
    if (play->online) {
        play->online->run.play = NULL;
        play->online->run.done = true;
        play->online = NULL;
    }
}

static void name_players(sw_online *online)
{
    const sw_lobby *lobby = &online->member->lobby;
    sw_sim *sim = online->run.play->run.sim;
    bool seated = lobby->phase != SW_ROOM_LOBBY && lobby->run == online->run.number;
    for (int i = 0; seated && online->run.named != lobby->revision && i < sw_sim_player_count(sim);
         i++) {
        if (lobby->seats[i].person) {
            sw_sim_set_player_name(sim, i, lobby->seats[i].name);
        } else if (sw_sim_ticks(sim) == 0) {
            sw_sim_set_player_name(sim, i, "Bot");
        }
    }
    online->run.named = lobby->revision;
}

void sw_online_adopt(sw_online *online, sw_play *play)
{
    if (!online || !online->run.adopting) {
        return;
    }
    online->run.adopting = false;
    online->run.play = play;
    play->online = online;
    sw_arena_defer(play->arena, forget_play, play);
    name_players(online);
    note_figures(online);
    sw_play_take_seat(play, online->member->run.seat);
}

static bool make_play(sw_online *online, sw_bytes given, sw_arena *arena, sw_error *error)
{
    const online_plan *plan = &online->plan;
    if (online->checked != online->run.number || !plan->mode ||
        plan->setup.players != online->member->run.players) {
        return sw_error_set(error, "it is not the run that was agreed on");
    }
    sw_play_desc desc = {plan->mode,
                         plan->setup,
                         .bot = online->bot,
                         .ticks = online->member->plan.ticks,
                         .marks.chosen_seed = plan->chosen_seed,
                         .save = given.size ? open_save(online, given, arena, error) : NULL,
                         .note = plan->note};
    if (given.size && !desc.save) {
        return false;
    }
    online->run.adopting = true;
    bool made = sw_app_play(online->app, &desc, error) != NULL;
    online->run.adopting = false;
    return made && online->run.play;
}

static void begin_run(sw_online *online)
{
    const sw_member_run *run = &online->member->run;
    sw_bytes given = sw_member_save_of(online->member, run->first);
    sw_online_drop_run(online);
    if (run->first > 0 && given.size == 0) {
        return;
    }
    online->run = (online_run){.number = run->number,
                               .named = NO_RUN,
                               .reloaded_at = run->first,
                               .behind = run->first > 0};
    sw_arena *scratch = sw_arena_create(NULL);
    sw_error error = {0};
    if (make_play(online, given, scratch, &error)) {
        online->has_played = true;
        sw_online_say(online, &(sw_packet){SW_PACKET_LOADED, run->number,
                                           .idle = sw_play_controls_idle(online->run.play)});
    } else {
        sw_error_warn("%s", error.message);
        sw_online_give_up(online, SW_WHY_CANNOT_PLAY, error.message);
    }
    sw_arena_destroy(scratch);
    if (online->run.play && !online->plan.mode->rules->description) {
        sw_error_warn("%s has no description of its state (see swarf/state.h), so nobody can join "
                      "in mid-run or be mended, and players are not shown ahead",
                      online->plan.mode->rules->name);
    }
}

void sw_online_follow_run(sw_online *online)
{
    sw_member_run *run = &online->member->run;
    if (!run->begun) {
        return;
    }
    if (online->run.number != run->number) {
        begin_run(online);
    } else if (!online->run.play || online->run.done) {
        /* The room's frames must still be taken. Without its leader's, no hash can be trusted. */
        run->played = run->received;
        ask_to_stop(online);
    } else {
        name_players(online);
        if (!online->run.scene_plays) {
            play_frame(online, false, false);
        }
    }
}
