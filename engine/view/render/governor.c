/* With vsync a frame that is in time lasts as long as the display's, however little work it was.
 * So only late frames count as load, and room for more is found by trying. */
#include "view/render/governor.h"

enum {
    GOAL_RATE = 60,    /* frames a second; a faster display is no reason to draw less */
    FEWEST_FRAMES = 6, /* in a judgement */
    MOST_FAILURES = 5,
};

static const float JUDGEMENT_SECONDS = 1;
static const float HITCH = 2; /* times the median frame, which is what missing one vsync takes */
/* Shares of the time that a frame may take. */
static const float LATE = 1.15f;
static const float FAR_TOO_LATE = 2.5f;
static const float IN_TIME = 1.05f;
static const float ROOMY = 0.65f;
/* `low` is blurry when it shrinks, so it first puts up with this rate. */
static const float LOW_RATE = 29;
/* Stepping down has helped if frames take less than this share of their former time. */
static const float HELPED = 0.9f;
/* A rung is tried after so many calm seconds, and each failure there multiplies the wait. */
static const float FIRST_WAIT = 4;
static const float WAIT_GROWTH = 4;
static const float PROVEN_SECONDS =
    60; /* in time on a rung, after which its failures are forgotten */

static int first_rung(sw_quality quality)
{
    return (SW_QUALITY_HIGH - (int)quality) * SW_PRESET_SCALES;
}

sw_governor sw_governor_make(sw_quality quality, bool automatic)
{
    int rung = first_rung(quality);
    bool scales = automatic || quality == SW_QUALITY_LOW;
    return (sw_governor){
        .rung = rung, .top = rung, .bottom = scales ? SW_GOVERNOR_RUNGS - 1 : rung};
}

sw_quality sw_governor_quality(const sw_governor *governor)
{
    return (sw_quality)(SW_QUALITY_HIGH - governor->rung / SW_PRESET_SCALES);
}

int sw_governor_step(const sw_governor *governor)
{
    return governor->rung % SW_PRESET_SCALES;
}

static float period_of(sw_render_pace pace)
{
    return 1 / (float)sw_int_or(pace.rate, GOAL_RATE);
}

static float goal_of(sw_render_pace pace)
{
    return fmaxf(period_of(pace), 1.0f / GOAL_RATE);
}

/* Returns the seconds that a frame may take on a rung. */
static float allowance(const sw_governor *governor, sw_render_pace pace, int rung)
{
    float seconds = fmaxf(goal_of(pace), governor->tolerated);
    return rung >= first_rung(SW_QUALITY_LOW) ? fmaxf(seconds, 1 / LOW_RATE) : seconds;
}

static void move_to(sw_governor *governor, int rung)
{
    governor->rung = sw_int_clamp(rung, governor->top, governor->bottom);
    governor->stay = 0;
    governor->calm = 0;
}

static void step_down(sw_governor *governor, float seconds, float allowed)
{
    if (governor->fell_at == 0) {
        governor->fell_from = governor->rung;
        governor->fell_at = seconds;
    }
    bool leaps = seconds > allowed * FAR_TOO_LATE && sw_governor_quality(governor) > SW_QUALITY_LOW;
    move_to(governor, governor->rung + (leaps ? SW_PRESET_SCALES - sw_governor_step(governor) : 1));
}

/* If drawing less has not helped, the time goes elsewhere: to the rules, or to a desktop that holds
 * the window back. Then the picture may as well be good. */
static void land(sw_governor *governor, float seconds)
{
    if (seconds > governor->fell_at * HELPED) {
        governor->tolerated = governor->fell_at;
        move_to(governor, governor->fell_from);
    } else {
        int *failures = &governor->failures[governor->rung - 1];
        *failures = sw_int_min(*failures + 1, MOST_FAILURES);
    }
    governor->fell_at = 0;
}

static void try_climbing(sw_governor *governor, sw_render_pace pace, float seconds)
{
    int above = governor->rung - 1;
    bool waiting = pace.vsync && fabsf(seconds / period_of(pace) - 1) < IN_TIME - 1;
    bool roomy = waiting || seconds < allowance(governor, pace, above) * ROOMY;
    governor->calm = roomy ? governor->calm + governor->elapsed : 0;
    if (governor->calm > FIRST_WAIT * powf(WAIT_GROWTH, (float)governor->failures[above])) {
        move_to(governor, above);
    }
}

static void judge(sw_governor *governor, sw_render_pace pace, float seconds)
{
    if (seconds < goal_of(pace) * IN_TIME || seconds < governor->tolerated * ROOMY) {
        governor->tolerated = 0;
    }
    float allowed = allowance(governor, pace, governor->rung);
    governor->stay = seconds < allowed * IN_TIME ? governor->stay + governor->elapsed : 0;
    if (governor->stay > PROVEN_SECONDS) {
        governor->failures[governor->rung] = 0;
    }
    if (seconds > allowed * LATE && governor->rung < governor->bottom) {
        step_down(governor, seconds, allowed);
    } else if (governor->fell_at > 0) {
        land(governor, seconds);
    } else if (governor->rung > governor->top) {
        try_climbing(governor, pace, seconds);
    }
}

/* A hitch counts for little, so that loading a level or compiling a preset's shaders is no load. */
static float usual_seconds(const sw_governor *governor)
{
    float longest = governor->frames[governor->frame_count / 2] * HITCH;
    float sum = 0;
    for (int i = 0; i < governor->frame_count; i++) {
        sum += fminf(governor->frames[i], longest);
    }
    return sum / (float)governor->frame_count;
}

void sw_governor_note(sw_governor *governor, sw_render_pace pace, float seconds)
{
    if (!(seconds > 0)) {
        return;
    }
    int place = governor->frame_count++;
    for (; place > 0 && governor->frames[place - 1] > seconds; place--) {
        governor->frames[place] = governor->frames[place - 1];
    }
    governor->frames[place] = seconds;
    /* A short frame is followed by the limiter's sleep, and a long hitch is no time well spent. */
    governor->elapsed += glm_clamp(seconds, period_of(pace), JUDGEMENT_SECONDS / FEWEST_FRAMES);
    if (governor->frame_count == SW_GOVERNOR_FRAMES ||
        (governor->frame_count >= FEWEST_FRAMES && governor->elapsed >= JUDGEMENT_SECONDS)) {
        judge(governor, pace, usual_seconds(governor));
        governor->frame_count = 0;
        governor->elapsed = 0;
    }
}
