/* Several people at one screen, each with a device of their own. */
#include "app/play/play.h"

#include "view/devices.h"

enum {
    PROMPT_TICKS = 3 * SW_TICK_RATE
};

sw_input *sw_play_input(const sw_play *play, int player)
{
    int device = play->desc.devices[player];
    if (!play->desc.view || play->desc.bot || (device == 0 && player > 0)) {
        return NULL;
    }
    return device ? sw_input_single(play->desc.view->input, device) : play->desc.view->input;
}

int sw_play_missing_pad(const sw_play *play)
{
    for (int player = 0; player < sw_sim_player_count(play->run.sim); player++) {
        if (play->desc.devices[player] && !sw_play_input(play, player)) {
            return player;
        }
    }
    return -1;
}

static bool is_seated(const sw_play *play, int device)
{
    for (int player = 0; player < SW_MAX_PLAYERS; player++) {
        if (play->desc.devices[player] == device) {
            return true;
        }
    }
    return false;
}

bool sw_play_sofa_update(sw_play *play)
{
    int missing = sw_play_missing_pad(play);
    for (int device = SW_KEYBOARD; device <= SW_LAST_PAD && missing >= 0; device++) {
        const sw_input *input = sw_input_single(play->desc.view->input, device);
        if (input && !is_seated(play, device) && sw_input_pressed(input, "menu_accept")) {
            play->desc.devices[missing] = device;
            missing = sw_play_missing_pad(play);
        }
    }
    int present = 0;
    for (int player = 0; player < SW_MAX_PLAYERS; player++) {
        present += play->desc.devices[player] && sw_play_input(play, player);
    }
    bool lost = present < play->devices_present;
    play->devices_present = present;
    return lost;
}

void sw_play_sofa_prompt(const sw_play *play)
{
    if (play->devices_present > 1 && is_seated(play, SW_KEYBOARD)) {
        bool pads = sw_sim_ticks(play->run.sim) / PROMPT_TICKS % 2 == 0;
        sw_input_show_device(play->desc.view->input, pads ? SW_DEVICE_PAD : SW_DEVICE_KEYBOARD);
    }
}
