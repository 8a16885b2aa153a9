/* Streamed music: two decks to cross-fade between, each mixing the stems of one piece. */
#ifndef SWARF_VIEW_AUDIO_MUSIC_H
#define SWARF_VIEW_AUDIO_MUSIC_H

#include "view/audio/speaker.h"

#include <swarf/content.h>
#include <swarf/error.h>

typedef struct sw_music {
    sw_arena *arena;
    sw_content *content;
    sw_speaker *speaker;
    float intensity;
    struct sw_deck *present; /* fades in; may be NULL */
    struct sw_deck *leaving; /* fades out; may be NULL */
} sw_music;

bool sw_music_play(sw_music *music, const char *name, sw_error *error);
void sw_music_update(sw_music *music, float gain, float seconds);

/* Cross-fades to the present piece anew if its files have changed. A fault is added to `error`. */
bool sw_music_refresh(sw_music *music, sw_error *error);

/* Validates every piece, and adds each problem to `error`. */
bool sw_music_check(sw_content *content, sw_error *error);

#endif
