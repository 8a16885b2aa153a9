/* Reads a gait from its feet. A foot swings to and fro, and is lower when it passes the middle on
 * its way back. There it goes as fast as the body is meant to go on. Its height alone says too
 * little, because a swinging foot often brushes the ground. */
#include "cooker/motion.h"

#include <swarf/names.h>
#include <swarf/pose.h>

enum {
    SAMPLES_A_SECOND = 240, /* a sprinter's foot is down for a twentieth of a second */
    FEWEST_SAMPLES = 32,
    MOST_SAMPLES = 4800,
};

static const char step_event[] = "step";
static const float middle_share = 0.2f; /* of a foot's swing, to each side of the middle */
static const float down_share = 0.12f;  /* of a foot's lift, within which it is still down */
static const float least_lift = 0.002f; /* of the skeleton's size, as is the next */
static const float least_stride = 0.05f;
static const float same_bearing = 0.1f; /* radians from straight or diagonal that are mere noise */

/* Where a foot is, at even times through a clip and at its end. */
typedef struct path {
    sw_vec3 *points;
    int steps;
} path;

/* In a model that is no humanoid, a foot is the lowest joint on its side that has nothing below it
 * in the skeleton, and of two that are level, the first. */
static int find_foot(const assembly *work, bool left, float size)
{
    const sw_model *model = work->model;
    if (model->humanoid) {
        return sw_model_role(model, left ? SW_ROLE_FOOT_L : SW_ROLE_FOOT_R);
    }
    int foot = -1;
    for (int i = 0; i < model->joint_count; i++) {
        sw_vec4 at = work->rest_matrices[i].col[3];
        bool lower = foot < 0 || at.y < work->rest_matrices[foot].col[3].y - least_lift * size;
        if (model->joints[i].descendants == 0 && (left ? at.x : -at.x) > least_lift * size &&
            lower) {
            foot = i;
        }
    }
    return foot;
}

static path follow(const assembly *work, const sw_model_clip *clip, int foot)
{
    int steps = (int)glm_clamp(clip->seconds * SAMPLES_A_SECOND, FEWEST_SAMPLES, MOST_SAMPLES);
    path way = {SW_ARRAY(work->arena, sw_vec3, steps + 1), steps};
    for (int i = 0; i <= steps; i++) {
        float time = clip->seconds * (float)i / (float)steps;
        way.points[i] =
            glms_vec3(sw_pose_joint_matrix(work->model, clip, time, false, foot).col[3]);
    }
    return way;
}

/* How far a path reaches along an axis. */
typedef struct reach {
    sw_vec3 axis;
    float middle, size;
    int peak; /* the step at which it is farthest */
} reach;

static reach reach_of(path way, sw_vec3 axis)
{
    float low = INFINITY;
    float high = -INFINITY;
    int peak = 0;
    for (int i = 0; i < way.steps; i++) {
        float along = glms_vec3_dot(way.points[i], axis);
        peak = along > high ? i : peak;
        low = fminf(low, along);
        high = fmaxf(high, along);
    }
    return (reach){axis, (low + high) / 2, high - low, peak};
}

/* Returns where a point is in a reach, from -0.5 to 0.5. */
static float place_in(reach span, sw_vec3 point)
{
    return span.size > 0 ? (glms_vec3_dot(point, span.axis) - span.middle) / span.size : 0;
}

/* Returns the level line along which a foot swings most, pointing the way of `hint`. */
static sw_vec3 swing_axis(path way, sw_vec3 hint)
{
    float across = 0;
    float along = 0;
    for (int i = 0; i < way.steps; i++) {
        sw_vec3 step = glms_vec3_sub(way.points[i + 1], way.points[i]);
        across += 2 * step.x * step.z;
        along += step.z * step.z - step.x * step.x;
    }
    sw_vec3 axis = sw_vec3_forward(atan2f(across, along) / 2, 0);
    return glms_vec3_dot(axis, hint) < 0 ? glms_vec3_negate(axis) : axis;
}

/* The means of a foot's passes through the middle of its swing, in one direction. */
typedef struct pass {
    sw_vec3 step;
    float height;
} pass;

static pass pass_along(path way, sw_vec3 axis)
{
    reach span = reach_of(way, axis);
    pass sum = {0};
    float count = 0;
    for (int i = 0; i < way.steps; i++) {
        float from = place_in(span, way.points[i]);
        float to = place_in(span, way.points[i + 1]);
        if (to > from && to > -middle_share && from < middle_share) {
            sum.step = glms_vec3_add(sum.step, glms_vec3_sub(way.points[i + 1], way.points[i]));
            sum.height += way.points[i].y;
            count++;
        }
    }
    return (pass){glms_vec3_divs(sum.step, fmaxf(count, 1)), sum.height / fmaxf(count, 1)};
}

/* Returns the body's velocity. Where both passes are as low, it goes the way of `hint`. */
static sw_vec3 ground_velocity(path way, float seconds, sw_vec3 hint, float size)
{
    sw_vec3 axis = swing_axis(way, hint);
    pass on = pass_along(way, axis);
    pass back = pass_along(way, glms_vec3_negate(axis));
    sw_vec3 step = sw_vec3_flat(on.height < back.height - least_lift * size ? on.step : back.step);
    float bearing = sw_vec3_yaw(glms_vec3_negate(step));
    float neat = roundf(bearing / (SW_PI / 4)) * (SW_PI / 4);
    sw_vec3 ahead = sw_vec3_forward(fabsf(bearing - neat) < same_bearing ? neat : bearing, 0);
    return glms_vec3_scale(ahead, glms_vec3_norm(step) * (float)way.steps / seconds);
}

/* Fills in the steps at which a foot passes the middle on its way back, having been well ahead of
 * it. Returns how many there are. */
static int find_stances(path way, sw_vec3 ahead, float *stances)
{
    reach span = reach_of(way, ahead);
    bool armed = false;
    int count = 0;
    float last = 0;
    for (int i = span.peak; i < span.peak + way.steps; i++) {
        float now = place_in(span, way.points[i % way.steps]);
        if (armed && now < 0) {
            stances[count++] = fmodf((float)i + now / (last - now), (float)way.steps);
        }
        armed = now > middle_share || (armed && now >= 0);
        last = now;
    }
    return count;
}

/* Returns the step at which a foot came down for a stance: it has been low, and going back, since.
 */
static int find_landing(path way, sw_vec3 ahead, int stance)
{
    float down = way.points[stance].y + down_share * reach_of(way, sw_v3(0, 1, 0)).size;
    for (int tries = 0; tries < way.steps; tries++) {
        int before = (stance + way.steps - 1) % way.steps;
        sw_vec3 step = glms_vec3_sub(way.points[before + 1], way.points[before]);
        if (way.points[before].y > down || glms_vec3_dot(step, ahead) >= 0) {
            break;
        }
        stance = before;
    }
    return stance;
}

static void add_steps(sw_arena *arena, sw_model_clip *clip, path way)
{
    float *stances = SW_ARRAY(arena, float, way.steps);
    int count = find_stances(way, clip->velocity, stances);
    for (int i = 0; i < count; i++) {
        float share = (float)find_landing(way, clip->velocity, (int)stances[i]) / (float)way.steps;
        motion_add_event(arena, clip, (sw_model_event){step_event, share * clip->seconds});
    }
}

bool feet_measure(assembly *work, sw_model_clip *clip, sw_vec3 hint)
{
    float size = motion_skeleton_size(work);
    int left = find_foot(work, true, size);
    int right = find_foot(work, false, size);
    if (left < 0 || clip->seconds <= 0) {
        return false;
    }
    path way = follow(work, clip, left);
    sw_vec3 velocity = glms_vec3_eq(clip->velocity, 0)
                           ? ground_velocity(way, clip->seconds, hint, size)
                           : clip->velocity;
    float *stances = SW_ARRAY(work->arena, float, way.steps);
    int cycles = find_stances(way, velocity, stances);
    if (cycles == 0 || reach_of(way, glms_vec3_normalize(velocity)).size < least_stride * size) {
        return false;
    }
    clip->velocity = velocity;
    clip->cycles = cycles;
    clip->contact = fmodf(stances[0] / (float)way.steps, 1 / (float)cycles) * clip->seconds;
    if (sw_names_find(step_event, clip->events, clip->event_count, sizeof *clip->events) < 0) {
        add_steps(work->arena, clip, way);
        if (right >= 0) {
            add_steps(work->arena, clip, follow(work, clip, right));
        }
    }
    return true;
}

void motion_add_event(sw_arena *arena, sw_model_clip *clip, sw_model_event event)
{
    int capacity = clip->event_count;
    SW_APPEND(arena, clip->events, clip->event_count, capacity, event);
    for (int i = clip->event_count - 1; i > 0 && clip->events[i - 1].time > event.time; i--) {
        clip->events[i] = clip->events[i - 1];
        clip->events[i - 1] = event;
    }
}
