/* The screen on which people who share one screen join, each by a button of their own device. */
#include "app/shell/menus.h"

#include <string.h>

#include "view/devices.h"

bool sw_sofa_offers(const mode_profile *profile)
{
    return profile->mode->shared_screen && sw_profile_seats(profile) > 1;
}

static int seat_of(const sofa_seats *sofa, int device)
{
    for (int seat = 0; seat < sofa->people; seat++) {
        if (sofa->devices[seat] == device) {
            return seat;
        }
    }
    return -1;
}

static void stand_up(sofa_seats *sofa, int seat)
{
    sofa->people--;
    memmove(&sofa->devices[seat], &sofa->devices[seat + 1],
            (size_t)(sofa->people - seat) * sizeof *sofa->devices);
    sofa->devices[sofa->people] = 0;
}

static void sit_down(menus *shell, int device)
{
    sofa_seats *sofa = &shell->sofa;
    if (seat_of(sofa, device) < 0 && sofa->people < sw_profile_seats(shell->table.profile)) {
        sofa->devices[sofa->people++] = device;
        sofa->bots = sw_int_max(sofa->bots - 1, 0);
        sw_shell_play_sound(shell, "ui_press");
    }
}

/* The press that takes or leaves a seat is kept from the buttons on the screen. */
static void hear_devices(menus *shell)
{
    sofa_seats *sofa = &shell->sofa;
    bool heard = false;
    for (int device = SW_KEYBOARD; device <= SW_LAST_PAD; device++) {
        const sw_input *input = sw_input_single(shell->view->input, device);
        int seat = seat_of(sofa, device);
        if (seat >= 0 && (!input || sw_input_pressed(input, "menu_back"))) {
            stand_up(sofa, seat);
            heard = true;
        } else if (seat < 0 && input && sw_input_pressed(input, "menu_accept")) {
            sit_down(shell, device);
            heard = true;
        }
    }
    if (heard) {
        sw_input_flush(shell->view->input);
    }
}

static void feed_seat(const menus *shell, gauge_list *gauges, int seat)
{
    const sofa_seats *sofa = &shell->sofa;
    int device = sofa->devices[seat];
    bool bot = !device && seat < sofa->people + sofa->bots;
    const char *pad =
        sw_arena_format(gauges->arena, SW_WORDS("Pad {1}") SW_WITH "%d", device - SW_KEYBOARD);
    sw_seat_feed(gauges, seat, seat == 0 && device ? shell->settings.name : NULL);
    FEED_NUMBER(gauges, device != 0, "person%d", seat + 1);
    FEED_NUMBER(gauges, bot, "bot%d", seat + 1);
    FEED_TEXT(gauges, device == SW_KEYBOARD ? "keyboard" : "pad", "device%d", seat + 1);
    FEED_TEXT(gauges,
              device == SW_KEYBOARD ? SW_WORDS("Keyboard")
              : device              ? pad
                                    : NULL,
              "state%d", seat + 1);
}

static void feed(menus *shell, gauge_list *gauges)
{
    sofa_seats *sofa = &shell->sofa;
    int seats = sw_profile_seats(shell->table.profile);
    hear_devices(shell);
    while (sofa->people > seats) {
        stand_up(sofa, sofa->people - 1);
    }
    sofa->bots =
        sw_int_min(sofa->bots, shell->table.profile->mode->rules->bot ? seats - sofa->people : 0);
    shell->table.friends = sw_int_max(sofa->people + sofa->bots - 1, 0);
    bool can_start = sofa->people > 0 && shell->table.friends > 0;
    sw_lobby_feed(shell, gauges, sw_sofa_offers, sofa->bots);
    for (int seat = 0; seat < seats; seat++) {
        feed_seat(shell, gauges, seat);
    }
    FEED_TEXT(gauges, SW_WORDS("On this screen"), "heading");
    FEED_NUMBER(gauges, 1, "sofa");
    FEED_NUMBER(gauges, 1, "leading");
    FEED_NUMBER(gauges, seats, "seats");
    FEED_NUMBER(gauges, can_start, "can_start");
    FEED_TEXT(gauges, can_start ? NULL : SW_WORDS("It takes two, or one and a bot"), "status");
    FEED_NUMBER(gauges, can_start ? sw_choice_saved_stage(shell) : 0, "saved_stage");
    FEED_TEXT(gauges,
              seat_of(sofa, SW_KEYBOARD) < 0
                  ? sw_screen_cap(shell, "menu_accept", SW_DEVICE_KEYBOARD)
                  : NULL,
              "join_key");
    FEED_TEXT(gauges, sw_screen_cap(shell, "menu_accept", SW_DEVICE_PAD), "join_button");
}

static void answer(menus *shell, const sw_message *message)
{
    sofa_seats *sofa = &shell->sofa;
    bool anew = sw_names_equal(message->name, "start");
    if (anew || sw_names_equal(message->name, "continue")) {
        if (sofa->people > 0 && shell->table.friends > 0) {
            sw_shell_select_start(shell, anew ? sw_shell_run_afresh : sw_shell_run_continue);
        }
    } else if (sw_names_equal(message->name, "sit")) {
        sit_down(shell, SW_KEYBOARD);
    } else if (sw_names_equal(message->name, "bots")) {
        int free = sw_profile_seats(shell->table.profile) - sofa->people;
        sofa->bots = sw_shell_cycle(sofa->bots, message->step, free + 1);
    } else if (sw_names_equal(message->name, "leave")) {
        *sofa = (sofa_seats){0};
        sw_screen_open(shell, &sw_coop_screen);
    } else {
        sw_lobby_answer(shell, message, sw_sofa_offers);
    }
}

static void begin(menus *shell)
{
    sw_lobby_begin(shell, sw_sofa_offers);
}

const screen sw_sofa_screen = {"ui/lobby.json", feed, answer, begin};
