/* Chooses the render scale of a preset that has one, from how long frames take. */
#ifndef SWARF_VIEW_RENDER_GOVERNOR_H
#define SWARF_VIEW_RENDER_GOVERNOR_H

enum {
    SW_GOVERNOR_STEPS = 3
};

/* Start with all zero, which is full size. */
typedef struct sw_governor {
    int step;
    int frames, slow, fast; /* since it last decided */
} sw_governor;

/* Takes note of a frame that came `seconds` after the last. */
void sw_governor_note(sw_governor *governor, float seconds);

/* Returns the share of the width and height to draw at. */
float sw_governor_scale(const sw_governor *governor);

#endif
