/* The players' names, colours and figures. */
#include "sim/players.h"

#include <swarf/names.h>
#include <swarf/words.h>

#include "core/text.h"
#include "sim/run.h"

enum {
    MARK_SIZE = sizeof SW_VERBATIM - 1
};

sw_color sw_player_color(int player)
{
    /* They also differ in lightness, for eyes that confuse hues. */
    static const sw_color colors[SW_MAX_PLAYERS] = {
        {1, 0.54f, 0.12f, 1}, {0.2f, 0.6f, 1, 1}, {0.55f, 0.95f, 0.35f, 1}, {0.85f, 0.42f, 1, 1}};
    return colors[(unsigned)player % SW_MAX_PLAYERS];
}

/* Returns the bytes of the character that a text begins with, or zero if that is not UTF-8. */
static size_t character_size(const char *text)
{
    char out[4];
    uint8_t lead = (uint8_t)*text;
    size_t size = 1 + (size_t)(lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    size_t room = sizeof out;
    bool whole = strnlen(text, size) == size;
    return whole && sw_os_decode(SW_OS_UTF8, (const uint8_t *)text, size, out, &room) ? size : 0;
}

/* Controls steer a terminal or the UI, and so do the braces and the bar. */
static bool is_plain(const char *text)
{
    uint8_t lead = (uint8_t)*text;
    bool control = lead < ' ' || lead == 0x7f || (lead == 0xc2 && (uint8_t)text[1] < 0xa0);
    return !control && !strchr("{|}", lead);
}

void sw_player_name_clean(const char *text, char name[SW_NAME_SIZE])
{
    size_t length = 0;
    for (const char *at = text ? text : ""; *at;) {
        size_t size = character_size(at);
        if (length + size >= SW_NAME_SIZE) {
            break;
        }
        if (size > 0 && is_plain(at) && (length > 0 || *at != ' ')) {
            memcpy(name + length, at, size);
            length += size;
        }
        at += size > 0 ? size : 1;
    }
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    name[length] = '\0';
}

void sw_sim_set_player_name(sw_sim *sim, int player, const char *name)
{
    SW_ASSERT(player >= 0 && player < SW_MAX_PLAYERS);
    char label[MARK_SIZE + SW_NAME_SIZE] = SW_VERBATIM;
    sw_player_name_clean(name, label + MARK_SIZE);
    sw_sim_players(sim)->labels[player] = label[MARK_SIZE] ? sw_sim_keep_text(sim, label) : NULL;
}

const char *sw_sim_player_label(const sw_sim *sim, int player)
{
    static const char *const usual[SW_MAX_PLAYERS] = {SW_VERBATIM "P1", SW_VERBATIM "P2",
                                                      SW_VERBATIM "P3", SW_VERBATIM "P4"};
    SW_ASSERT(player >= 0 && player < SW_MAX_PLAYERS);
    const char *label = sw_sim_players(sim)->labels[player];
    return label ? label : usual[player];
}

const char *sw_sim_player_name(const sw_sim *sim, int player)
{
    return sw_sim_player_label(sim, player) + MARK_SIZE;
}

int sw_sim_player_of(const sw_sim *sim, uint32_t actor)
{
    for (int i = 0; actor && i < sw_sim_player_count(sim); i++) {
        if (sw_sim_players(sim)->actors[i] == actor) {
            return i;
        }
    }
    return -1;
}

void sw_sim_credit(sw_sim *sim, int player, const char *name, double amount)
{
    sw_players *all = sw_sim_players(sim);
    if (player < 0 || player >= sw_sim_player_count(sim) || !isfinite(amount) ||
        sw_sim_has_outcome(sim)) {
        return;
    }
    int index = sw_names_find(name, all->figures, all->figure_count, sizeof(sw_figure));
    if (index < 0 && all->figure_count < SW_MAX_FIGURES) {
        index = all->figure_count++;
        all->figures[index] = (sw_figure){sw_sim_keep_text(sim, name)};
    }
    if (index >= 0) {
        all->figures[index].values[player] += amount;
    }
}

const sw_figure *sw_sim_figures(const sw_sim *sim, int *count)
{
    *count = sw_sim_players(sim)->figure_count;
    return sw_sim_players(sim)->figures;
}

void sw_sim_players_loaded(sw_sim *sim)
{
    sw_players *all = sw_sim_players(sim);
    for (int i = 0; i < SW_MAX_PLAYERS; i++) {
        sw_sim_set_player_name(sim, i, all->labels[i]);
    }
    for (int i = 0; i < all->figure_count; i++) {
        all->figures[i].name = all->figures[i].name ? all->figures[i].name : "";
    }
}
