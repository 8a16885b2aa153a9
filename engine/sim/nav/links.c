/* Finds a mesh's links: those that are placed, and those over its ledges and gaps. */
#include "sim/nav/mesh.h"

#include "sim/nav/walls.h"

#include <string.h>

#define END_REACH 2.0f /* how far from the mesh a placed end may be */
#define SPACING 1.5f   /* between baked links along an edge */
#define LONGEST_LEAP 100.0f
#define LEAST_STRIDE 0.05f
/* These are in the agent's radii. A mesh keeps about one from a ledge, above it and below. */
#define NEAREST_LANDING 2.0f
#define LEDGE_REACH 3.5f
#define GAP_MARGIN 2.5f
#define STRIDE 0.25f
#define BODY 0.75f

typedef struct linker {
    sw_nav *nav;
    sw_arena *arena;
    const sw_nav_desc *agent;
    const sw_nav_walls *walls;
    int capacity;
} linker;

/* Returns a bit for each gate that a leap passes through. */
static uint64_t gates_between(const sw_nav_desc *agent, sw_vec3 from, sw_vec3 to)
{
    uint64_t gates = 0;
    int strides = 1 + (int)(glms_vec3_distance(from, to) / fmaxf(agent->radius, LEAST_STRIDE));
    for (int i = 0; i < agent->gate_count; i++) {
        const sw_nav_gate *gate = &agent->gates[i];
        sw_volume box = {SW_VOLUME_BOX, gate->center, sw_quat_facing(gate->yaw, 0),
                         glms_vec3_adds(gate->half_size, agent->radius)};
        for (int j = 0; j <= strides; j++) {
            sw_vec3 feet = glms_vec3_lerp(from, to, (float)j / (float)strides);
            gates |= (uint64_t)sw_volume_contains(&box, feet) << i;
        }
    }
    return gates;
}

static void add(linker *self, sw_nav_spot from, sw_nav_spot to)
{
    sw_nav *nav = self->nav;
    sw_nav_polygon *home = &nav->polygons[from.polygon];
    sw_vec3 start = sw_nav_spot_point(from);
    sw_vec3 end = sw_nav_spot_point(to);
    uint64_t gates = home->gates | nav->polygons[to.polygon].gates;
    sw_nav_leap leap = {from, to, glms_vec3_distance(start, end),
                        gates | gates_between(self->agent, start, end),
                        .next_in_polygon = home->leaps};
    home->leaps = nav->leap_count;
    SW_APPEND(self->arena, nav->leaps, nav->leap_count, self->capacity, leap);
}

static void place(linker *self, const sw_nav_link *link, const char *name)
{
    const sw_nav *nav = self->nav;
    sw_nav_spot from = sw_nav_locate(nav, sw_nav_nearest(nav, link->from));
    sw_nav_spot to = sw_nav_locate(nav, sw_nav_nearest(nav, link->to));
    if (!(glms_vec3_distance(link->from, sw_nav_spot_point(from)) <= END_REACH &&
          glms_vec3_distance(link->to, sw_nav_spot_point(to)) <= END_REACH)) {
        sw_error_warn("%s: link \"%s\" is left out: an end is over %g m from the navmesh",
                      self->agent->label, name, END_REACH);
        return;
    }
    add(self, from, to);
    if (link->both_ways) {
        add(self, to, from);
    }
}

static bool is_an_end(const sw_model *level, const char *name)
{
    SW_EACH_OF_TYPE (start, level, "nav_link") {
        if (strcmp(sw_properties_text(start->properties, "to", ""), name) == 0) {
            return true;
        }
    }
    return false;
}

static bool place_entities(linker *self, const sw_model *level, sw_error *error)
{
    SW_EACH_OF_TYPE (start, level, "nav_link") {
        const char *name = sw_properties_text(start->properties, "to", "");
        const sw_model_entity *end = *name ? sw_model_find_entity(level, name) : NULL;
        if (end) {
            place(self, &(sw_nav_link){start->position, end->position}, start->name);
        } else if (*name) {
            return sw_error_set(error, "link \"%s\": `to` is \"%s\", and no entity has that name",
                                start->name, name);
        } else if (!is_an_end(level, start->name)) {
            sw_error_warn("%s: link \"%s\" leads nowhere; set its `to` to the other end's name",
                          self->agent->label, start->name);
        }
    }
    return true;
}

/* Returns the share of a move that the agent can make, with its feet drawn up by a step. */
static float clear_share(const linker *self, sw_vec3 feet, sw_vec3 move)
{
    const sw_nav_desc *agent = self->agent;
    float radius = BODY * agent->radius;
    float low = agent->climb + radius;
    sw_capsule body = {sw_vec3_raise(feet, low),
                       sw_vec3_raise(feet, fmaxf(agent->height - radius, low)), radius};
    return sw_nav_walls_sweep(self->walls, body, move);
}

/* Links a place on the mesh's rim to the floor behind something low, such as a counter. */
static void look_behind(linker *self, sw_nav_spot rim, sw_vec3 outward)
{
    const sw_nav_desc *agent = self->agent;
    sw_vec3 feet = sw_nav_spot_point(rim);
    sw_vec3 up = sw_v3(0, agent->jump - agent->climb, 0);
    float reach = agent->gap + GAP_MARGIN * agent->radius;
    float front = reach * clear_share(self, feet, glms_vec3_scale(outward, reach));
    if (up.y <= 0 || agent->gap == 0 || front > NEAREST_LANDING * agent->radius ||
        clear_share(self, feet, up) < 1) {
        return;
    }
    reach *= clear_share(self, glms_vec3_add(feet, up), glms_vec3_scale(outward, reach));
    float stride = fmaxf(STRIDE * agent->radius, LEAST_STRIDE);
    for (int i = (int)(NEAREST_LANDING * agent->radius / stride); (float)i * stride <= reach; i++) {
        sw_vec3 above =
            sw_vec3_raise(sw_vec3_along(feet, outward, (float)i * stride), agent->climb);
        sw_vec3 floor;
        if (sw_nav_cast(self->nav, above, sw_v3(0, -1, 0), &floor) &&
            feet.y - floor.y <= agent->climb && clear_share(self, floor, up) == 1) {
            add(self, rim, sw_nav_locate(self->nav, floor));
            return;
        }
    }
}

/* Links a place on the mesh's rim to the floors beyond it: the nearest, and then any higher one,
 * such as the far side of a trench. A jump up is found as a drop, the other way round. */
static void look_over(linker *self, sw_nav_spot rim, sw_vec3 outward)
{
    const sw_nav_desc *agent = self->agent;
    sw_vec3 feet = sw_nav_spot_point(rim);
    float reach = fmaxf(LEDGE_REACH * agent->radius, agent->gap + GAP_MARGIN * agent->radius);
    reach *= clear_share(self, feet, glms_vec3_scale(outward, reach));
    float deepest = fmaxf(agent->climb, fmaxf(agent->drop, agent->jump));
    float stride = fmaxf(STRIDE * agent->radius, LEAST_STRIDE);
    for (int i = (int)(NEAREST_LANDING * agent->radius / stride); (float)i * stride <= reach; i++) {
        sw_vec3 above = sw_vec3_along(feet, outward, (float)i * stride);
        sw_vec3 floor;
        if (!sw_nav_cast(self->nav, sw_vec3_raise(above, agent->climb), sw_v3(0, -1, 0), &floor)) {
            continue;
        }
        float depth = feet.y - floor.y;
        bool level = depth <= agent->climb;
        if (depth > deepest || (!level && clear_share(self, above, sw_v3(0, -depth, 0)) < 1)) {
            continue;
        }
        sw_nav_spot landing = sw_nav_locate(self->nav, floor);
        if (sw_nav_trace(self->nav, rim, landing)) {
            return;
        }
        if (level ? agent->gap > 0 : depth <= agent->drop) {
            add(self, rim, landing);
        }
        if (!level && depth <= agent->jump) {
            add(self, landing, rim);
        }
        deepest = level ? -INFINITY : fmaxf(depth - agent->climb, agent->climb);
    }
}

static void bake_edge(linker *self, const sw_nav_edge *edge)
{
    const sw_nav *nav = self->nav;
    sw_vec3 along = sw_vec3_flat(glms_vec3_sub(nav->edges[edge->next].point, edge->point));
    sw_vec3 outward = glms_vec3_normalize(sw_v3(along.z, 0, -along.x));
    int count = (int)ceilf(glms_vec3_norm(along) / SPACING);
    for (int i = 0; i < count; i++) {
        sw_vec3 point = sw_vec3_along(edge->point, along, ((float)i + 0.5f) / (float)count);
        point = sw_nav_settle(nav, sw_nav_clamp(nav, edge->polygon, sw_plan_of(point)));
        sw_nav_spot rim = sw_nav_clamp(nav, edge->polygon, sw_plan_of(point));
        look_over(self, rim, outward);
        look_behind(self, rim, outward);
    }
}

static bool bake(linker *self, sw_arena *scratch, const sw_model *level, sw_error *error)
{
    sw_vec3 limits = sw_v3(self->agent->drop, self->agent->jump, self->agent->gap);
    if (glms_vec3_norm2(limits) == 0) {
        return true;
    }
    if (glms_vec3_isnan(limits) || glms_vec3_min(limits) < 0 ||
        glms_vec3_max(limits) > LONGEST_LEAP) {
        return sw_error_set(error, "drop, jump and gap must be from 0 to %g m", LONGEST_LEAP);
    }
    if (!level) {
        return sw_error_set(error, "drop, jump and gap need a level, to know where the walls are");
    }
    self->walls = sw_nav_walls_create(scratch, level);
    for (int i = 0; i < self->nav->edge_count; i++) {
        if (self->nav->twins[i] < 0) {
            bake_edge(self, &self->nav->edges[i]);
        }
    }
    return true;
}

bool sw_nav_find_leaps(sw_nav *nav, sw_arena *arena, const sw_nav_desc *desc, const sw_model *level,
                       sw_error *error)
{
    linker self = {nav, arena, desc};
    sw_arena *scratch = sw_arena_create(NULL);
    for (int i = 0; i < desc->link_count; i++) {
        place(&self, &desc->links[i], sw_arena_format(scratch, "%d", i));
    }
    bool found = place_entities(&self, level, error) && bake(&self, scratch, level, error);
    sw_arena_destroy(scratch);
    return found;
}
