/* What has made a run easier: noting it, saying it and saving it. */
#include "app/play/play.h"

#include <stdio.h>
#include <string.h>

#define SPEED_KEY "game_speed"

static const struct {
    const char *key, *words;
    size_t offset;
} flags[] = {
    {"chosen_seed", SW_WORDS("chosen seed"), offsetof(sw_play_marks, chosen_seed)},
    {"fixed_frames", SW_WORDS("fixed frames"), offsetof(sw_play_marks, fixed_frames)},
    {"debug_view", SW_WORDS("debug view"), offsetof(sw_play_marks, debug_view)},
};

typedef struct mark_place {
    char path[320];
} mark_place;

static bool *flag_of(sw_play_marks *marks, int index)
{
    return (bool *)((char *)marks + flags[index].offset);
}

static mark_place place_of(const char *path, const char *key)
{
    mark_place place;
    snprintf(place.path, sizeof place.path, "%s/%s", path, key);
    return place;
}

void sw_play_note_marks(sw_play *play, float speed)
{
    const sw_view *view = play->desc.view;
    sw_play_marks *marks = &play->run.attempt.marks;
    /* A frame counts for SW_LONGEST_FRAME at most, so a very low limit is slow motion too. */
    if (view->preferences.frame_limit > 0) {
        speed *= fminf((float)view->preferences.frame_limit * SW_LONGEST_FRAME, 1);
    }
    if (speed < sw_float_or(marks->game_speed, 1)) {
        marks->game_speed = speed;
    }
    marks->debug_view |= view->debug;
}

sw_play_marks sw_play_get_marks(const sw_play *play)
{
    return play->run.attempt.marks;
}

/* Rounded, but never up to the full speed or down to none. */
static int percent_of(float speed)
{
    return (int)glm_clamp(roundf(speed * 100), 1, 99);
}

sw_play_marks_text sw_play_marks_describe(sw_play_marks marks)
{
    sw_play_marks_text words = {""};
    if (marks.game_speed > 0) {
        snprintf(words.text, sizeof words.text, "%s" SW_WITH "%d", SW_WORDS("speed {1}%"),
                 percent_of(marks.game_speed));
    }
    for (int i = 0; i < SW_COUNT(flags); i++) {
        size_t length = strlen(words.text);
        if (*flag_of(&marks, i)) {
            snprintf(words.text + length, sizeof words.text - length, "%s%s",
                     length ? SW_THEN ", " SW_THEN : "", flags[i].words);
        }
    }
    return words;
}

void sw_play_marks_store(sw_save *save, const char *path, sw_play_marks marks)
{
    sw_save_remove(save, path);
    if (marks.game_speed > 0) {
        sw_save_set_number(save, place_of(path, SPEED_KEY).path,
                           percent_of(marks.game_speed) / 100.0);
    }
    for (int i = 0; i < SW_COUNT(flags); i++) {
        if (*flag_of(&marks, i)) {
            sw_save_set_flag(save, place_of(path, flags[i].key).path, true);
        }
    }
}

sw_play_marks sw_play_marks_load(const sw_save *save, const char *path)
{
    double speed = sw_save_number(save, place_of(path, SPEED_KEY).path, 0);
    sw_play_marks marks = {.game_speed = speed > 0 && speed < 1 ? (float)speed : 0};
    for (int i = 0; i < SW_COUNT(flags); i++) {
        *flag_of(&marks, i) = sw_save_number(save, place_of(path, flags[i].key).path, 0) != 0;
    }
    return marks;
}
