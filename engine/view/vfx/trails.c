/* Ribbons behind what moves. Each frame notes where a trail's source is, and a spline through those
 * places gives the ribbon, so that a swing is an arc however few frames it took. */
#include "view/vfx/state.h"

#include <stdio.h>
#include <string.h>

#include "view/render/renderer.h"

enum {
    SEGMENTS = 28,
    SPARE_POINTS = 4, /* beyond a ribbon's life, which the spline's ends need */
};

void sw_vfx_trail_start(sw_vfx *vfx, const sw_vfx_playing *playing, const sw_vfx_trail *trail)
{
    if (vfx->ribbon_count == SW_VFX_MAX_RIBBONS) {
        vfx->dropped++;
        return;
    }
    sw_vfx_ribbon *ribbon = &vfx->ribbons[vfx->ribbon_count++];
    *ribbon = (sw_vfx_ribbon){.trail = trail,
                              .attachment = playing->attached ? playing->entry : NULL,
                              .actor = playing->actor,
                              .scale = playing->place.scale,
                              .seed = playing->place.seed,
                              .growing = true};
    const char *joint = trail->joint ? trail->joint : playing->joint;
    snprintf(ribbon->joint, sizeof ribbon->joint, "%s", joint ? joint : "");
}

/* Finds the frames of a ribbon's two ends. Returns false if its source is gone. */
static bool find_source(sw_vfx *vfx, sw_vfx_ribbon *ribbon, sw_mat4 *base, sw_mat4 *tip)
{
    sw_animator *animator = vfx->desc.renderer ? vfx->desc.renderer->animator : NULL;
    int index = animator ? sw_animator_find(animator, ribbon->actor) : -1;
    if (ribbon->attachment) {
        const sw_vfx_playing *playing = sw_vfx_attached(vfx, ribbon->actor, ribbon->attachment);
        if (!playing) {
            return false;
        }
        const sw_vfx_place *place = &playing->place;
        *base = sw_mat4_compose(place->position, place->rotation, glms_vec3_fill(place->scale));
        *tip = *base;
    }
    if (index < 0) {
        return ribbon->attachment != NULL;
    }
    int count = 0;
    bool first_person = sw_animator_actors(animator, &count)[index].flags & SW_ACTOR_FIRST_PERSON;
    ribbon->count = first_person == ribbon->first_person ? ribbon->count : 0;
    ribbon->first_person = first_person;
    *base = sw_animator_matrix(animator, index);
    sw_animator_joint(animator, index, ribbon->joint[0] ? ribbon->joint : NULL, base);
    *tip = *base;
    sw_animator_joint(animator, index, ribbon->trail->tip_joint, tip);
    return true;
}

/* The head follows every frame, but stays as a point only as often as there is room for. */
static void add_point(sw_vfx_ribbon *ribbon, sw_vfx_trail_point point)
{
    sw_vfx_trail_point *points = ribbon->points;
    if (ribbon->count > 0) {
        const sw_vfx_trail_point *head = &points[ribbon->count - 1];
        float stride = glms_vec3_distance(glms_vec3_add(head->base, head->blade),
                                          glms_vec3_add(point.base, point.blade));
        float interval = ribbon->trail->life / (SW_VFX_RIBBON_POINTS - SPARE_POINTS);
        bool early = ribbon->count > 1 && head->time - head[-1].time < interval;
        point.metres = head->metres + stride;
        ribbon->count -= early || point.time <= head->time;
        if (!(stride < SW_VFX_LONGEST_STRIDE)) {
            ribbon->count = 0;
            point.metres = 0;
        }
    }
    if (ribbon->count == SW_VFX_RIBBON_POINTS) {
        memmove(points, points + 1, (size_t)--ribbon->count * sizeof *points);
    }
    points[ribbon->count++] = point;
}

static void grow(sw_vfx *vfx, sw_vfx_ribbon *ribbon)
{
    const sw_vfx_trail *trail = ribbon->trail;
    sw_mat4 base_frame;
    sw_mat4 tip_frame;
    ribbon->growing = find_source(vfx, ribbon, &base_frame, &tip_frame);
    if (!ribbon->growing || ribbon->age < trail->delay) {
        return;
    }
    sw_vec3 base = glms_mat4_mulv3(base_frame, trail->offset, 1);
    sw_vec3 tip = trail->is_blade ? glms_mat4_mulv3(tip_frame, trail->tip, 1) : base;
    add_point(ribbon, (sw_vfx_trail_point){base, glms_vec3_sub(tip, base), ribbon->age});
    ribbon->growing = ribbon->attachment || ribbon->age < trail->delay + trail->duration;
}

void sw_vfx_trails_update(sw_vfx *vfx, float seconds)
{
    for (int i = vfx->ribbon_count - 1; i >= 0; i--) {
        sw_vfx_ribbon *ribbon = &vfx->ribbons[i];
        ribbon->age += ribbon->begun ? seconds : 0;
        ribbon->begun = true;
        if (ribbon->growing) {
            grow(vfx, ribbon);
        }
        bool shows = ribbon->count > 0 &&
                     ribbon->age < ribbon->points[ribbon->count - 1].time + ribbon->trail->life;
        if (!ribbon->growing && !shows) {
            *ribbon = vfx->ribbons[--vfx->ribbon_count];
        }
    }
}

void sw_vfx_trails_shift(sw_vfx *vfx, sw_vec3 offset)
{
    for (int i = 0; i < vfx->ribbon_count; i++) {
        sw_vfx_ribbon *ribbon = &vfx->ribbons[i];
        for (int k = 0; k < ribbon->count && !ribbon->first_person; k++) {
            ribbon->points[k].base = glms_vec3_add(ribbon->points[k].base, offset);
        }
    }
}

/* A Catmull-Rom spline from the second of four values to the third. `pulls` scale the tangents at
 * those two, for times that are not evenly spread. */
static sw_vec3 spline(const sw_vec3 values[4], sw_vec2 pulls, float share)
{
    sw_vec3 leaving = glms_vec3_scale(glms_vec3_sub(values[2], values[0]), pulls.x);
    sw_vec3 arriving = glms_vec3_scale(glms_vec3_sub(values[3], values[1]), pulls.y);
    float rest = 1 - share;
    sw_vec3 value = glms_vec3_lerp(values[1], values[2], glm_smooth(share));
    value = sw_vec3_along(value, leaving, share * rest * rest);
    return sw_vec3_along(value, arriving, -share * share * rest);
}

static sw_vfx_trail_point point_at(const sw_vfx_ribbon *ribbon, float time)
{
    int next = 1;
    while (next < ribbon->count - 1 && ribbon->points[next].time < time) {
        next++;
    }
    sw_vec3 bases[4];
    sw_vec3 blades[4];
    float times[4];
    for (int i = 0; i < 4; i++) {
        int index = sw_int_clamp(next - 2 + i, 0, ribbon->count - 1);
        bases[i] = ribbon->points[index].base;
        blades[i] = ribbon->points[index].blade;
        times[i] = ribbon->points[index].time;
    }
    float span = times[2] - times[1];
    float share = glm_clamp_zo((time - times[1]) / span);
    sw_vec2 pulls = {{span / (times[2] - times[0]), span / (times[3] - times[1])}};
    /* A blade keeps its length as it turns. */
    float length = glm_lerp(glms_vec3_norm(blades[1]), glms_vec3_norm(blades[2]), share);
    return (sw_vfx_trail_point){
        spline(bases, pulls, share), glms_vec3_scale_as(spline(blades, pulls, share), length), time,
        glm_lerp(ribbon->points[next - 1].metres, ribbon->points[next].metres, share)};
}

/* Fills in the ribbon's course through the world, from its head to its tail. */
static void trace(const sw_vfx *vfx, const sw_vfx_ribbon *ribbon, sw_vfx_trail_point *course)
{
    float head = ribbon->points[ribbon->count - 1].time;
    float tail = fmaxf(ribbon->points[0].time, ribbon->age - ribbon->trail->life);
    for (int i = 0; i <= SEGMENTS; i++) {
        course[i] = point_at(ribbon, glm_lerp(head, tail, (float)i / SEGMENTS));
        if (ribbon->first_person) {
            sw_mat4 to_world = vfx->desc.renderer->first_person_to_world;
            course[i].base = glms_mat4_mulv3(to_world, course[i].base, 1);
            course[i].blade = glms_mat4_mulv3(to_world, course[i].blade, 0);
        }
    }
}

static void place_edges(const sw_vfx_ribbon *ribbon, const sw_vfx_trail_point *course, int index,
                        sw_vec3 eye, sw_vfx_corner edges[2])
{
    const sw_vfx_trail *trail = ribbon->trail;
    const sw_vfx_trail_point *point = &course[index];
    /* One that is younger than its life is still whole, so that its tail is never cut off square.
     */
    float share = (ribbon->age - point->time) / (ribbon->age - course[SEGMENTS].time);
    float size = sw_vfx_curve_at(trail->size, share, 1);
    sw_vec3 outer = glms_vec3_add(point->base, point->blade);
    sw_vec3 inner = sw_vec3_along(outer, point->blade, -size);
    if (!trail->is_blade) {
        sw_vec3 along = glms_vec3_sub(course[sw_int_max(index - 1, 0)].base,
                                      course[sw_int_min(index + 1, SEGMENTS)].base);
        sw_vec3 across = glms_vec3_normalize(glms_vec3_cross(along, glms_vec3_sub(outer, eye)));
        inner = sw_vec3_along(point->base, across, -size * ribbon->scale);
        outer = sw_vec3_along(point->base, across, size * ribbon->scale);
    }
    sw_vfx_shade shade = sw_vfx_paint_at(&trail->paint, share);
    for (int side = 0; side < 2; side++) {
        edges[side] = (sw_vfx_corner){glms_vec4(side ? outer : inner, ribbon->age),
                                      {{share, (float)side, point->metres, ribbon->seed}},
                                      shade};
    }
}

void sw_vfx_trails_draw(sw_vfx *vfx, const sw_eye *eye)
{
    for (int i = 0; i < vfx->ribbon_count; i++) {
        const sw_vfx_ribbon *ribbon = &vfx->ribbons[i];
        if (ribbon->count < 2) {
            continue;
        }
        sw_vfx_sheet sheet = {&ribbon->trail->layers, SW_VFX_TRAIL_SHEET};
        sw_vfx_trail_point course[SEGMENTS + 1];
        sw_vfx_corner strip[2 * (SEGMENTS + 1)];
        trace(vfx, ribbon, course);
        for (int k = 0; k <= SEGMENTS; k++) {
            place_edges(ribbon, course, k, eye->camera.position, &strip[2 * k]);
        }
        for (int k = 0; k < 2 * SEGMENTS; k++) {
            sw_vfx_sheets_add(vfx, sheet, &strip[k]);
        }
    }
    sw_vfx_sheets_flush(vfx);
}
