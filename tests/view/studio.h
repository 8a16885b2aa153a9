/* A small offscreen picture, and models built in code, for tests of the renderer. */
#ifndef TESTS_VIEW_STUDIO_H
#define TESTS_VIEW_STUDIO_H

#include "support/test.h"

#include <swarf/content.h>
#include <swarf/render.h>

enum {
    STUDIO_WIDTH = 160,
    STUDIO_HEIGHT = 120,
};

#define STUDIO_RED ((sw_vec3){{1, 0, 0}})
#define STUDIO_GREEN ((sw_vec3){{0, 1, 0}})
#define STUDIO_BLUE ((sw_vec3){{0, 0, 1}})
#define STUDIO_GREY ((sw_vec3){{0.5f, 0.5f, 0.5f}})

typedef struct studio {
    sw_content *content;
    sw_gfx *gfx;
    sw_renderer *renderer;
    sw_snapshot *snapshot; /* its look has a black sky, and a white sun from above and behind */
    sw_render_frame frame; /* from (0, 1, -5) along +Z */
} studio;

/* Opens a device whose content is the test's scratch folder "content" over the real one. */
studio *studio_open_device(void);

/* Opens a device and a renderer. */
studio *studio_open(sw_quality quality);

/* Draws the snapshot, a sixtieth of a second after the last, and returns the picture. Any
 * fault that OpenGL has found fails the test. */
sw_image studio_shoot(studio *set);

/* Empties the snapshot but for its look. */
void studio_clear(studio *set);

/* Returns the colour, from 0 to 1, at which a point in the world shows. */
sw_vec3 studio_color_at(const studio *set, const sw_image *picture, sw_vec3 point);

/* Returns a pixel's colour from 0 to 1. */
sw_vec3 studio_pixel(const sw_image *picture, int x, int y);

/* Returns whether a colour is bright in just the channels in which `hue` is 1. */
bool studio_is(sw_vec3 color, sw_vec3 hue);

/* Counts the pixels of a hue. */
int studio_count(const sw_image *picture, sw_vec3 hue);

/* Returns the mean difference between two pictures, in steps of 255. */
double studio_difference(const sw_image *a, const sw_image *b);

/* Returns a model with nothing in it. */
sw_model *studio_model(void);

/* Adds a matt box as a mesh of its own, and returns its material. */
sw_model_material *studio_box(sw_model *model, sw_vec3 min, sw_vec3 max, sw_vec3 color);

/* Returns an unlit red post, 2 m tall, with the joints root, spine (at 1 m) and tip (at 2 m). Its
 * clips: "left" and "right" hold it at x = 1 and -1, "sweep" goes from one to the other in a
 * second, and "bow" tips the spine forwards by a right angle. */
sw_model *studio_post(void);

/* Makes a model the content called `name`. */
void studio_save(const char *name, const sw_model *model);

/* Saves a model of one unlit box. */
void studio_save_box(const char *name, sw_vec3 min, sw_vec3 max, sw_vec3 color);

#endif
