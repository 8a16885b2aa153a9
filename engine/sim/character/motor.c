/* A move is cut into strides. Each goes sideways first, with everything steep acting as an upright
 * wall, and then up or down. So no input can climb a steep slope, and gravity slides off it. */
#include <swarf/motor.h>

#include "sim/physics/pieces.h"
#include "sim/world/visit.h"

#include <math.h>

enum {
    MOST_BUMPS = 5,
    MOST_NUDGES = 8,
    MOST_STRIDES = 16,
};

#define LARGEST 1000.0f /* metres, of any size in a save */
#define DEFAULT_RADIUS 0.4f
#define DEFAULT_HEIGHT 1.8f
#define DEFAULT_STEP_HEIGHT 0.35f
#define DEFAULT_SLOPE_LIMIT (46 * SW_PI / 180)
#define DEFAULT_GRAVITY 20.0f
#define FASTEST 100.0f
#define LONGEST_STRIDE 0.5f /* of the radius */
#define NO_MOVE 1e-5f
#define NO_OVERLAP 2.5e-4f
#define FITS_WITHIN 0.01f
#define STEP_TOLERANCE 0.002f
/* A motor that is pushed down this far and drops less than WEDGE_DROP is wedged between slopes. */
#define WEDGE_PUSH 0.05f
#define WEDGE_DROP 0.003f
/* Rules that move a motor further than this have teleported it. */
#define LONGEST_NUDGE 0.5f
#define DRIFT_FADE 4.0f /* m/s^2: a dash keeps most of its drift, and a flight ends it */

/* How far before and behind a steep contact a step's treads are looked for. */
static const float TREAD_REACHES[] = {0.03f, 0.15f, 0.3f};

typedef struct mover {
    sw_pieces pieces;
    float radius, height, step_height;
    float least_up; /* of a walkable normal */
} mover;

/* The outcome of going sideways. */
typedef struct stride {
    sw_vec3 position, velocity;
    bool hit_wall;
    sw_vec3 wall_normal;
} stride;

static mover mover_of(const sw_motor *motor, const sw_physics *physics)
{
    float radius = sw_float_or(motor->radius, DEFAULT_RADIUS);
    return (mover){
        .pieces = {physics, {motor->mask ? motor->mask : SW_LAYERS_SOLID, .ignore = motor->ignore}},
        .radius = radius,
        .height = fmaxf(sw_float_or(motor->height, DEFAULT_HEIGHT), 2 * radius),
        .step_height = sw_float_or(motor->step_height, DEFAULT_STEP_HEIGHT),
        .least_up = fmaxf(cosf(sw_float_or(motor->slope_limit, DEFAULT_SLOPE_LIMIT)), 0.1f),
    };
}

static sw_capsule capsule_at(const mover *self, sw_vec3 feet)
{
    return (sw_capsule){sw_vec3_raise(feet, self->radius),
                        sw_vec3_raise(feet, self->height - self->radius), self->radius};
}

/* Moves `feet` until something is in the way, and returns whether anything was. */
static bool advance(const mover *self, sw_vec3 *feet, sw_vec3 move, sw_cast_hit *hit)
{
    bool met = sw_pieces_sweep(&self->pieces, capsule_at(self, *feet), move, hit);
    *feet = sw_vec3_along(*feet, move, met ? hit->fraction : 1);
    return met;
}

/* Returns what is left of `move` along `normal`, and along the crease with `previous` if it would
 * otherwise run back into that. */
static sw_vec3 deflect(sw_vec3 move, sw_vec3 normal, sw_vec3 previous)
{
    sw_vec3 along = sw_slide_along(move, normal);
    if (glms_vec3_dot(along, previous) >= -NO_MOVE) {
        return along;
    }
    sw_vec3 crease = glms_vec3_normalize(glms_vec3_cross(normal, previous));
    return glms_vec3_scale(crease, glms_vec3_dot(crease, move));
}

/* Returns where `move` leads when it slides along all that it meets. */
static sw_vec3 glide(const mover *self, sw_vec3 feet, sw_vec3 move)
{
    sw_vec3 previous = {0};
    sw_cast_hit hit;
    for (int i = 0; i < MOST_BUMPS && advance(self, &feet, move, &hit); i++) {
        move = deflect(glms_vec3_scale(move, 1 - hit.fraction), hit.normal, previous);
        previous = hit.normal;
    }
    return feet;
}

/* Goes sideways by `wish`, up any walkable slope at undiminished ground speed, and along walls. */
static stride go_sideways(const mover *self, stride at, sw_vec3 wish)
{
    sw_vec3 rise = {0}; /* of the floor, for each metre along x and z */
    sw_vec3 previous = {0};
    for (int i = 0; i < MOST_BUMPS && glms_vec3_norm2(wish) > NO_MOVE * NO_MOVE; i++) {
        sw_cast_hit hit;
        if (!advance(self, &at.position, sw_vec3_raise(wish, glms_vec3_dot(wish, rise)), &hit)) {
            break;
        }
        wish = glms_vec3_scale(wish, 1 - hit.fraction);
        if (hit.normal.y >= self->least_up) {
            rise = glms_vec3_scale(sw_vec3_flat(hit.normal), -1 / hit.normal.y);
            continue;
        }
        /* The line along which the surface meets the floor acts as the wall. */
        sw_vec3 wall =
            glms_vec3_normalize(sw_vec3_along(sw_vec3_flat(hit.normal), rise, hit.normal.y));
        wish = sw_vec3_flat(deflect(wish, wall, previous));
        float fall = at.velocity.y;
        at.velocity = sw_vec3_flat(deflect(sw_vec3_flat(at.velocity), wall, previous));
        at.velocity.y = fall;
        at.hit_wall = true;
        at.wall_normal = wall;
        previous = wall;
    }
    return at;
}

/* Looks for a walkable surface within a step's height of `point`, a little way along `direction`.
 */
static bool find_tread(const mover *self, sw_vec3 point, sw_vec3 direction, sw_cast_hit *tread)
{
    float reach = self->step_height + STEP_TOLERANCE;
    for (int i = 0; i < SW_COUNT(TREAD_REACHES); i++) {
        sw_vec3 above = sw_vec3_raise(sw_vec3_along(point, direction, TREAD_REACHES[i]), reach);
        if (sw_pieces_ray(&self->pieces, (sw_ray){above, sw_v3(0, -1, 0), 2 * reach}, tread) &&
            tread->normal.y >= self->least_up) {
            return true;
        }
    }
    return false;
}

/* Returns whether a contact can be stood on: it is gentle, or it is the edge of a low step, whose
 * tread then gives the normal. */
static bool is_footing(const mover *self, sw_cast_hit *hit)
{
    if (hit->normal.y >= self->least_up) {
        return true;
    }
    sw_vec3 outwards = glms_vec3_normalize(sw_vec3_flat(hit->normal));
    sw_cast_hit upper;
    sw_cast_hit lower;
    if (hit->normal.y <= 0 || !find_tread(self, hit->point, glms_vec3_negate(outwards), &upper) ||
        upper.point.y < hit->point.y - TREAD_REACHES[0] ||
        !find_tread(self, hit->point, outwards, &lower) ||
        upper.point.y - lower.point.y > self->step_height + STEP_TOLERANCE) {
        return false;
    }
    hit->normal = upper.normal;
    return true;
}

/* Like is_footing, but being wedged between steep slopes counts too, so that one can jump out. */
static bool is_support(const mover *self, sw_vec3 feet, sw_cast_hit *hit)
{
    if (is_footing(self, hit)) {
        return true;
    }
    if (feet.y - glide(self, feet, sw_v3(0, -WEDGE_PUSH, 0)).y > WEDGE_DROP) {
        return false;
    }
    hit->normal = sw_v3(0, 1, 0);
    return true;
}

/* Tries the same stride from a step higher. Returns whether it lands on a low enough tread. */
static bool step_up(const mover *self, stride *at, sw_vec3 wish)
{
    sw_cast_hit hit;
    sw_vec3 start = at->position;
    float base = advance(self, &start, sw_v3(0, -2 * SW_GRAZE - NO_OVERLAP, 0), &hit) ? hit.point.y
                                                                                      : start.y;
    advance(self, &at->position, sw_v3(0, base - start.y + self->step_height, 0), &hit);
    *at = go_sideways(self, *at, wish);
    sw_vec3 down = sw_v3(0, start.y - at->position.y - self->step_height, 0);
    return advance(self, &at->position, down, &hit) &&
           hit.point.y - base <= self->step_height + STEP_TOLERANCE && is_footing(self, &hit);
}

/* Returns how fast a body that carries motors moves at a point; zero for any other. */
static sw_vec3 speed_of(const mover *self, sw_body body, sw_vec3 point)
{
    const sw_body_record *ground = sw_physics_find(self->pieces.physics, body);
    return ground && ground->type == SW_BODY_KINEMATIC ? sw_motion_at(&ground->motion, point)
                                                       : glms_vec3_zero();
}

static void stand(sw_motor *motor, const sw_cast_hit *ground)
{
    motor->grounded = true;
    motor->ground = ground->body;
    motor->ground_normal = ground->normal;
    motor->velocity.y = 0;
}

static void take_stride(sw_motor *motor, stride taken)
{
    motor->position = taken.position;
    motor->velocity = taken.velocity;
    motor->wall_normal = taken.hit_wall ? taken.wall_normal : motor->wall_normal;
    motor->hit_wall = motor->hit_wall || taken.hit_wall;
}

static void walk(const mover *self, sw_motor *motor, float seconds)
{
    sw_vec3 wish = glms_vec3_scale(sw_vec3_flat(motor->velocity), seconds);
    stride start = {motor->position, motor->velocity};
    stride low = go_sideways(self, start, wish);
    stride high = start;
    bool stepped = low.hit_wall && step_up(self, &high, wish) &&
                   glms_vec3_dot(glms_vec3_sub(high.position, low.position), wish) >
                       0.01f * glms_vec3_norm2(wish);
    take_stride(motor, stepped ? high : low);

    /* Stay on the ground, down a step or the steepest slope. */
    float steepest = glms_vec3_norm(wish) * sqrtf(1 / (self->least_up * self->least_up) - 1);
    float reach =
        fmaxf(self->step_height, steepest) + fmaxf(motor->position.y - start.position.y, 0);
    sw_vec3 feet = motor->position;
    sw_cast_hit hit;
    motor->grounded = advance(self, &feet, sw_v3(0, -reach - 2 * SW_GRAZE, 0), &hit) &&
                      is_support(self, feet, &hit);
    if (motor->grounded) {
        float change = feet.y - start.position.y;
        motor->stepped += stepped || fabsf(change) > steepest + SW_GRAZE ? change : 0;
        motor->position = feet;
        stand(motor, &hit);
    }
}

static void fly(const mover *self, sw_motor *motor, float seconds, float gravity)
{
    sw_vec3 wish = glms_vec3_scale(sw_vec3_flat(motor->velocity), seconds);
    take_stride(motor, go_sideways(self, (stride){motor->position, motor->velocity}, wish));

    sw_vec3 move = sw_v3(0, (motor->velocity.y - gravity * seconds / 2) * seconds, 0);
    bool falling = move.y < 0;
    motor->velocity.y -= gravity * seconds;
    sw_vec3 previous = {0};
    sw_cast_hit hit;
    for (int i = 0; i < MOST_BUMPS && advance(self, &motor->position, move, &hit); i++) {
        if (falling && is_support(self, motor->position, &hit)) {
            motor->landing_speed =
                fmaxf(speed_of(self, hit.body, hit.point).y - motor->velocity.y, 0);
            stand(motor, &hit);
            return;
        }
        if (!falling && hit.normal.y <= -self->least_up) {
            motor->hit_ceiling = true;
            motor->velocity.y = 0;
            return;
        }
        move = deflect(glms_vec3_scale(move, 1 - hit.fraction), hit.normal, previous);
        previous = hit.normal;
    }
}

typedef struct burial {
    const sw_physics *physics;
    sw_vec3 point;
    sw_gap gap;
} burial;

static void try_burial(void *context, const sw_body_record *body)
{
    burial *search = context;
    sw_gap gap = sw_pieces_way_out(search->physics, body, search->point, false);
    search->gap = gap.distance < search->gap.distance ? gap : search->gap;
}

/* Returns the way out of a box or a hull that the motor's middle is in, but never down through the
 * floor. */
static sw_gap find_burial(const mover *self, sw_vec3 feet)
{
    burial search = {self->pieces.physics, sw_vec3_raise(feet, self->height / 2)};
    sw_pieces_visit_bodies(&self->pieces, &(sw_region){search.point, search.point}, try_burial,
                           &search);
    return search.gap;
}

static sw_vec3 unbury(const mover *self, sw_vec3 feet)
{
    sw_gap gap = find_burial(self, feet);
    float reach = self->radius + fabsf(gap.normal.y) * (self->height / 2 - self->radius);
    return sw_vec3_along(feet, gap.normal, reach - gap.distance);
}

static sw_vec3 push_out(const mover *self, sw_vec3 feet)
{
    for (int i = 0; i < MOST_NUDGES; i++) {
        sw_gap gap = sw_pieces_deepest(&self->pieces, capsule_at(self, feet));
        if (gap.distance > -NO_OVERLAP) {
            break;
        }
        feet = sw_vec3_along(feet, gap.normal, -gap.distance);
    }
    return feet;
}

/* Returns where a push takes a motor: nowhere, if that is through a wall. */
static sw_vec3 keep_side(const mover *self, sw_vec3 feet, sw_vec3 pushed)
{
    mover walls = *self;
    walls.pieces = (sw_pieces){self->pieces.physics, self->pieces.filter};
    walls.pieces.filter.no_movers = true;
    sw_ray ray = {sw_vec3_raise(feet, self->height / 2), sw_vec3_direction(feet, pushed),
                  glms_vec3_distance(feet, pushed)};
    sw_cast_hit hit;
    bool through = ray.length > FITS_WITHIN && sw_pieces_ray(&walls.pieces, ray, &hit) &&
                   find_burial(&walls, feet).distance == 0;
    return through ? feet : pushed;
}

/* Moves the motor as the body under it has moved since the last tick. */
static void ride(const mover *self, sw_motor *motor)
{
    const sw_body_record *ground = sw_physics_find(self->pieces.physics, motor->ground);
    if (!ground || ground->type != SW_BODY_KINEMATIC) {
        return;
    }
    const sw_transform *was = &motor->ground_transform;
    const sw_transform *is = &ground->motion.transform;
    sw_vec3 arm = glms_vec3_sub(motor->position, was->position);
    sw_vec3 move = glms_vec3_sub(is->position, was->position);
    sw_quat turn = glms_quat_mul(is->rotation, glms_quat_conjugate(was->rotation));
    move = glms_vec3_add(move, glms_vec3_sub(glms_quat_rotatev(turn, arm), arm));
    if (glms_vec3_norm2(move) > NO_MOVE * NO_MOVE) {
        mover carried = *self;
        carried.pieces.filter.also_ignore = motor->ground;
        motor->position = glide(&carried, motor->position, move);
    }
}

/* Moves a motor in the air as the ground that it left would have. */
static void coast(const mover *self, sw_motor *motor)
{
    if (glms_vec3_distance(motor->position, motor->moved_to) > LONGEST_NUDGE) {
        motor->drift = glms_vec3_zero();
    } else if (motor->weightless) {
        motor->drift = sw_vec3_approach(motor->drift, glms_vec3_zero(), DRIFT_FADE * SW_TICK);
    }
    stride coasted = go_sideways(self, (stride){motor->position, motor->drift},
                                 glms_vec3_scale(motor->drift, SW_TICK));
    motor->position = coasted.position;
    motor->drift = coasted.velocity;
}

/* Notes what the next move needs to know of the ground. `left` is the one that this move began on.
 */
static void note_ground(const mover *self, sw_motor *motor, sw_body left)
{
    const sw_body_record *ground =
        motor->grounded ? sw_physics_find(self->pieces.physics, motor->ground) : NULL;
    if (ground || left.id) {
        sw_vec3 speed = speed_of(self, ground ? ground->handle : left, motor->position);
        speed = sw_vec3_limit(speed, FASTEST);
        motor->drift = sw_vec3_flat(speed);
        motor->velocity.y += ground ? 0 : speed.y;
    }
    motor->ground = ground ? ground->handle : (sw_body){0};
    motor->ground_normal = ground ? motor->ground_normal : sw_v3(0, 1, 0);
    motor->ground_transform = ground ? ground->motion.transform : (sw_transform){0};
    motor->moved_to = motor->position;
}

/* Returns the box that a move of `distance` can look into. */
static sw_aabb surroundings(const mover *self, sw_vec3 feet, float distance)
{
    float side = self->radius + distance + FITS_WITHIN;
    float up = self->step_height + 2 * distance + FITS_WITHIN;
    return (sw_aabb){glms_vec3_sub(feet, sw_v3(side, up, side)),
                     glms_vec3_add(feet, sw_v3(side, up + self->height, side))};
}

void sw_motor_move(sw_motor *motor, const sw_physics *physics)
{
    SW_ASSERT(isfinite(glms_vec3_norm2(motor->position) + glms_vec3_norm2(motor->velocity)));
    mover self = mover_of(motor, physics);
    sw_body left = motor->grounded ? motor->ground : (sw_body){0};
    if (motor->grounded) {
        ride(&self, motor);
    } else {
        coast(&self, motor);
    }
    motor->velocity = sw_vec3_limit(motor->velocity, FASTEST);
    motor->grounded = motor->grounded && motor->velocity.y <= 0;
    motor->hit_wall = false;
    motor->hit_ceiling = false;
    motor->landing_speed = 0;
    motor->stepped = 0;

    float distance = glms_vec3_norm(motor->velocity) * SW_TICK;
    sw_piece_cache cache;
    motor->position = keep_side(&self, motor->position, unbury(&self, motor->position));
    sw_pieces_gather(&self.pieces, surroundings(&self, motor->position, distance), &cache);
    motor->position = keep_side(&self, motor->position, push_out(&self, motor->position));

    float gravity = motor->weightless ? 0 : sw_float_or(motor->gravity, DEFAULT_GRAVITY);
    int strides = 1 + (int)fminf(distance / (LONGEST_STRIDE * self.radius), MOST_STRIDES - 1);
    for (int i = 0; i < strides; i++) {
        if (motor->grounded) {
            walk(&self, motor, SW_TICK / strides);
        } else {
            fly(&self, motor, SW_TICK / strides, gravity);
        }
    }
    motor->position = keep_side(&self, motor->position, push_out(&self, motor->position));
    note_ground(&self, motor, left);
}

bool sw_motor_fits(const sw_motor *motor, const sw_physics *physics, sw_vec3 position)
{
    mover self = mover_of(motor, physics);
    return find_burial(&self, position).distance == 0 &&
           sw_pieces_deepest(&self.pieces, capsule_at(&self, position)).distance > -FITS_WITHIN;
}

SW_DESCRIBE_ENGINE(sw_motor, NULL, SW_WITHIN(radius, 0, LARGEST), SW_WITHIN(height, 0, LARGEST),
                   SW_WITHIN(step_height, -LARGEST, LARGEST),
                   SW_WITHIN(slope_limit, -SW_TAU, SW_TAU),
                   SW_WITHIN(gravity, -SW_FURTHEST, SW_FURTHEST), weightless, mask, ignore,
                   position, velocity, grounded, hit_wall, hit_ceiling, landing_speed, stepped,
                   ground_normal, wall_normal, ground, ground_transform, drift, moved_to);

void sw_motor_debug(const sw_motor *motor, sw_snapshot *out)
{
    mover self = mover_of(motor, NULL);
    sw_capsule capsule = capsule_at(&self, motor->position);
    sw_color color = motor->grounded ? (sw_color){1, 1, 1, 1} : (sw_color){1, 0.5f, 0.2f, 1};
    sw_snapshot_add_capsule(out, capsule.a, capsule.b, capsule.radius, color);
}
