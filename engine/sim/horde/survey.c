/* Finds the floors of a physics world by walking outwards from one place, node by node. */
#include "sim/horde/swarm.h"
#include "sim/physics/pieces.h"

/* The upward part of the normal of the steepest floor: 46 degrees. */
#define LEAST_UP 0.69f
/* How far below its start the survey looks for a floor. */
#define START_DEPTH 100.0f

/* It works in the field's own arrays: `links` lists the nodes reached, `bare` is negative for the
 * others, and a mark's distance is its floor's slope. */
typedef struct survey {
    sw_lattice *field;
    sw_pieces pieces;
    int count; /* of nodes reached */
} survey;

typedef struct probe {
    sw_capsule axis;
    float clearance;
} probe;

static void try_wall(void *context, const sw_piece *piece)
{
    probe *search = context;
    sw_gap gap = sw_piece_gap(piece, search->axis);
    if (fabsf(gap.normal.y) < LEAST_UP) {
        search->clearance = fminf(search->clearance, fmaxf(gap.distance, 0));
    }
}

/* Returns how far the walls are from a member's body, above what it can step over. */
static float measure_clearance(const survey *self, sw_vec3 feet)
{
    const sw_lattice *field = self->field;
    float high = fmaxf(field->height - field->radius, field->step_height + field->radius);
    probe search = {
        {sw_vec3_raise(feet, field->step_height + field->radius), sw_vec3_raise(feet, high)},
        field->reach};
    sw_region region = {search.axis.a, search.axis.b,
                        sw_v3(field->reach, field->radius, field->reach)};
    sw_pieces_visit(&self->pieces, &region, try_wall, &search);
    return search.clearance;
}

/* Returns how far a line goes before it meets something; infinity if it does not. */
static float free_length(const survey *self, sw_vec3 from, sw_vec3 to)
{
    sw_cast_hit hit;
    sw_ray ray = {from, sw_vec3_direction(from, to), glms_vec3_distance(from, to)};
    return sw_pieces_ray(&self->pieces, ray, &hit) ? glms_vec3_distance(from, hit.point) : INFINITY;
}

static bool find_floor(const survey *self, sw_vec3 above, float depth, sw_cast_hit *floor)
{
    return sw_pieces_ray(&self->pieces, (sw_ray){above, sw_v3(0, -1, 0), depth}, floor) &&
           floor->normal.y >= LEAST_UP &&
           isinf(free_length(self, sw_vec3_raise(floor->point, 0.05f),
                             sw_vec3_raise(floor->point, self->field->height)));
}

static float slope_of(sw_vec3 normal)
{
    return glms_vec3_norm(sw_vec3_flat(normal)) / normal.y;
}

/* Returns the greatest difference in height that can be walked between two neighbours. */
static float most_climb(const survey *self, float slope)
{
    return fmaxf(self->field->step_height, 1.05f * slope * self->field->spacing);
}

/* Returns whether two neighbours were both reached, and on one floor. */
static bool is_level(const survey *self, int node, int next)
{
    const sw_lattice *field = self->field;
    float climb = fabsf(field->nodes[next].height - field->nodes[node].height);
    float slope = fmaxf(field->marks[node].distance, field->marks[next].distance);
    return field->bare[node] >= 0 && field->bare[next] >= 0 && climb <= most_climb(self, slope);
}

/* Gives a floor a node in a cell, unless it has one. */
static void claim(survey *self, int cell, const sw_cast_hit *floor)
{
    sw_lattice *field = self->field;
    int node = cell;
    if (field->bare[cell] >= 0) {
        int last = cell;
        for (int other = cell; other; other = field->floors[other].next) {
            if (fabsf(field->nodes[other].height - floor->point.y) < field->height) {
                return;
            }
            last = other;
        }
        node = field->count;
        sw_lattice_resize(field, node + 1);
        field->nodes[node] = field->nodes[cell];
        field->floors[node] = (sw_lattice_floor){cell};
        field->floors[last].next = node;
    }
    field->nodes[node].height = floor->point.y;
    field->bare[node] = measure_clearance(self, floor->point);
    field->marks[node] = (sw_flow_node){slope_of(floor->normal)};
    field->links[self->count++] = node;
}

/* Returns how far it is from a node to a wall on the way to a neighbour, or infinity, and sets
 * `above` over that neighbour. */
static float find_wall(const survey *self, int node, int next, sw_vec3 *above)
{
    sw_vec3 from = sw_vec3_raise(sw_lattice_place(self->field, node), most_climb(self, 1));
    *above = sw_lattice_place(self->field, next);
    above->y = from.y;
    /* A little further, so that a wall exactly on the neighbour is not missed. */
    return free_length(self, from, glms_vec3_lerp(from, *above, 1.01f));
}

static void explore(survey *self, int node, int step)
{
    sw_lattice *field = self->field;
    int next = sw_lattice_beside(field, node, step);
    float height = field->nodes[node].height;
    if (field->bare[next] < 0) {
        field->nodes[next].height = height;
    }
    sw_vec3 above;
    sw_cast_hit floor;
    if (!is_level(self, node, next) && isinf(find_wall(self, node, next, &above)) &&
        find_floor(self, above, 2 * most_climb(self, 1), &floor) &&
        fabsf(floor.point.y - height) <=
            most_climb(self, fmaxf(field->marks[node].distance, slope_of(floor.normal)))) {
        claim(self, sw_lattice_cell(field, next), &floor);
    }
}

static void keep_off(survey *self, int node)
{
    const sw_lattice *field = self->field;
    float little = fminf(field->spacing / 2, 0.8f * field->squeeze);
    field->bare[node] = fminf(field->bare[node], little);
}

/* Keeps members away from the link between two nodes, unless it can be walked. A wall that is found
 * here may be too low to have counted in the node's clearance. */
static void guard_link(survey *self, int node, int step)
{
    int next = sw_lattice_beside(self->field, node, step);
    float *clearance = self->field->bare;
    sw_vec3 above;
    float wall = find_wall(self, node, next, &above);
    clearance[node] = fminf(clearance[node], wall);
    bool ledge = isinf(wall) && !is_level(self, node, next);
    bool thin_wall = !isinf(wall) && clearance[node] <= clearance[next];
    if (ledge || thin_wall) {
        keep_off(self, node);
    }
}

/* Keeps members from cutting across a square to a lower floor, as in the corner of a deck and its
 * ramp. */
static void guard_diagonal(survey *self, int node, int along_x, int along_z)
{
    int next = sw_lattice_beside(self->field, node, along_x + along_z);
    int by_x = sw_lattice_beside(self->field, node, along_x);
    int by_z = sw_lattice_beside(self->field, node, along_z);
    bool joined = (is_level(self, node, by_x) && is_level(self, by_x, next)) ||
                  (is_level(self, node, by_z) && is_level(self, by_z, next));
    float drop = self->field->nodes[node].height - self->field->nodes[next].height;
    if (!joined && self->field->bare[next] >= 0 && drop > self->field->step_height) {
        keep_off(self, node);
    }
}

static bool begin(survey *self, sw_vec3 start)
{
    sw_cast_hit floor;
    int node = sw_lattice_nearest(self->field, start, 0);
    sw_vec3 above = sw_lattice_place(self->field, node);
    above.y = start.y + self->field->height / 2;
    if (!node || !find_floor(self, above, START_DEPTH, &floor)) {
        return false;
    }
    claim(self, node, &floor);
    return true;
}

/* Returns whether a node that was reached leads on. The field's own border never does. */
static bool is_roomy(const survey *self, int node)
{
    const sw_lattice *field = self->field;
    return field->nodes[node].clearance >= field->squeeze &&
           (field->bare[node] >= field->squeeze || node == field->links[0]);
}

/* Returns whether the square from a node to the next ones is on one floor. */
static bool is_smooth(const survey *self, int node)
{
    const sw_lattice *field = self->field;
    if (sw_lattice_cell(field, node) + field->columns + 1 >= field->cells) {
        return false;
    }
    int by_x = sw_lattice_beside(field, node, 1);
    int by_z = sw_lattice_beside(field, node, field->columns);
    int far = sw_lattice_beside(field, node, field->columns + 1);
    return is_level(self, node, by_x) && is_level(self, node, by_z) && is_level(self, by_z, far) &&
           is_level(self, by_x, far);
}

/* Returns whether any node is left free. */
static bool write_field(const survey *self, sw_vec3 start)
{
    sw_lattice *field = self->field;
    for (int node = 0; node < field->count; node++) {
        float found = field->bare[node] >= 0 ? field->bare[node] : -field->spacing / 2;
        field->nodes[node].clearance = fminf(field->nodes[node].clearance, found);
        field->nodes[node].sheer = !is_smooth(self, node);
    }
    /* Close the pockets that were reached along a ledge too narrow to walk on. */
    sw_lattice_find_areas(field);
    uint8_t area = field->nodes[sw_lattice_nearest(field, start, 0)].area;
    for (int node = 0; node < field->count; node++) {
        if (field->nodes[node].area && field->nodes[node].area != area) {
            field->nodes[node].clearance = 0;
        }
    }
    return area != 0;
}

bool sw_swarm_survey(sw_swarm *swarm, const sw_physics *physics, sw_vec3 start)
{
    sw_lattice *field = &swarm->field;
    const int steps[] = {-1, 1, -field->columns, field->columns};
    survey self = {field, {physics, {SW_LAYERS_SOLID, .only_scenery = true, .no_movers = true}}};
    sw_lattice_open(field, start.y);
    for (int node = 0; node < field->count; node++) {
        field->bare[node] = -1;
    }
    if (begin(&self, start)) {
        start.y = field->nodes[field->links[0]].height;
    }
    for (int i = 0; i < self.count; i++) {
        for (int k = 0; k < SW_COUNT(steps) && is_roomy(&self, field->links[i]); k++) {
            explore(&self, field->links[i], steps[k]);
        }
    }
    for (int i = 0; i < self.count; i++) {
        for (int k = 0; k < SW_COUNT(steps) && is_roomy(&self, field->links[i]); k++) {
            guard_link(&self, field->links[i], steps[k]);
            guard_diagonal(&self, field->links[i], steps[k % 2], steps[2 + k / 2]);
        }
    }
    bool found = write_field(&self, start);
    sw_lattice_keep(field);
    return found;
}
