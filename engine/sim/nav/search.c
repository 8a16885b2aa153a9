/* An any-angle A* in the family of Polyanya. A shortest path bends only where a wall juts out, so
 * the search looks from the start and from each such corner through *windows*: cones of sight
 * that narrow as they pass from polygon to polygon. A corner that a window sees is queued, and in
 * its turn looks into the shadow that it casts. The start of a leap is seen in the same way,
 * and its landing then looks all round. */
#include "sim/nav/search.h"

#include "sim/nav/queue.h"

/* A shadow is searched this much wider than it is, in radians. Rounding dents straight walls, and
 * sight that passes through a dent could otherwise leave a sliver that nothing looks into. */
#define OVERLAP 0.02

typedef sw_nav_window window;

enum {
    NONE = -1,
    QUEUE_BASE = 4096,
    QUEUE_AN_EDGE = 4,
    STEPS_AN_EDGE = 4096
};

/* What is known of a fan, of a leap's landing, or of the start, in that order. */
typedef struct label {
    uint64_t stamp;
    double cost;     /* of the shortest walk to it so far */
    double estimate; /* at most what is left from here to the goal */
    sw_plan at;
    int parent;
    int version; /* counts the changes of `cost`, which outdate the windows that look from here */
} label;

struct sw_nav_search {
    const sw_nav *nav;
    uint64_t stamp;
    label *labels;
    int *bends;
    sw_nav_queue queue;
    bool leaps; /* it may take links, and so cannot trust the landmarks */

    sw_nav_spot goal;         /* no polygon when measuring the walk to everywhere */
    sw_nav_bearings at_least; /* the goal's distances from the landmarks */
    sw_nav_bearings at_most;
    double best;
    int best_root;
};

sw_nav_search *sw_nav_search_create(sw_arena *arena, const sw_nav *nav)
{
    sw_nav_search *search = SW_NEW(arena, sw_nav_search);
    search->nav = nav;
    search->labels = SW_ARRAY(arena, label, nav->edge_count + nav->leap_count + 1);
    search->bends = SW_ARRAY(arena, int, nav->edge_count + nav->leap_count);
    sw_nav_queue *queue = &search->queue;
    queue->capacity = QUEUE_BASE + QUEUE_AN_EDGE * (nav->edge_count + nav->leap_count);
    queue->windows = SW_ARRAY(arena, window, queue->capacity);
    queue->heap = SW_ARRAY(arena, sw_nav_entry, queue->capacity);
    queue->urgent = SW_ARRAY(arena, int, queue->capacity);
    return search;
}

/* By the triangle inequality, two places are at least as far apart as their distances from any
 * landmark differ. */
static double estimate(const sw_nav_search *search, int fan, sw_plan at)
{
    const sw_nav *nav = search->nav;
    if (search->goal.polygon == NONE) {
        return 0;
    }
    float most = 0;
    if (nav->bearings && !search->leaps) {
        const float *distances = nav->bearings[nav->fans[fan].post].distances;
        float gaps[SW_NAV_LANDMARKS];
        for (int i = 0; i < SW_NAV_LANDMARKS; i++) {
            float farther = distances[i] - search->at_most.distances[i];
            float nearer = search->at_least.distances[i] - distances[i];
            gaps[i] = farther > nearer ? farther : nearer;
        }
        for (int i = 0; i < SW_NAV_LANDMARKS; i++) {
            most = gaps[i] > most ? gaps[i] : most;
        }
    }
    return sw_nav_max(most, sw_plan_distance(at, search->goal.at));
}

static inline label *label_of(sw_nav_search *search, const sw_nav_edge *edge)
{
    label *found = &search->labels[edge->fan];
    if (found->stamp != search->stamp) {
        sw_plan at = sw_plan_of(edge->point);
        *found = (label){search->stamp, INFINITY, estimate(search, edge->fan, at), at, NONE, 0};
    }
    return found;
}

/* The ways in which a path can wrap around a corner, and the lines at which those shadows end. */
typedef struct turns {
    bool left, right;
    sw_plan left_from, right_from;
} turns;

static inline turns taut_turns(const sw_nav *nav, const sw_nav_fan *fan, sw_plan heading)
{
    sw_plan center = sw_nav_tail(nav, fan->first);
    sw_plan first = sw_plan_sub(sw_nav_head(nav, fan->first), center);
    sw_plan last = sw_plan_sub(sw_nav_tail(nav, nav->edges[fan->last].previous), center);
    sw_plan aside = {-heading.z, heading.x};
    sw_plan left_from = sw_plan_along(heading, aside, -OVERLAP);
    sw_plan right_from = sw_plan_along(heading, aside, OVERLAP);
    bool wide_left = sw_plan_cross(left_from, last) > 0;
    bool wide_right = sw_plan_cross(right_from, first) < 0;
    /* A turn of nearly half a circle has no room to be widened. */
    double to_first = sw_plan_cross(heading, first);
    double to_last = sw_plan_cross(heading, last);
    return (turns){
        .left = wide_left || to_last > 0 || (to_last == 0 && to_first >= 0),
        .right = wide_right || to_first < 0 || (to_first == 0 && to_last <= 0),
        .left_from = wide_left ? left_from : heading,
        .right_from = wide_right ? right_from : heading,
    };
}

static void see_vertex(sw_nav_search *search, int root, const sw_nav_edge *edge, sw_plan heading)
{
    label *seen = label_of(search, edge);
    double cost = search->labels[root].cost + sw_plan_length(heading);
    if (cost >= seen->cost) {
        return;
    }
    seen->cost = cost;
    seen->parent = root;
    seen->version++;
    const sw_nav_fan *fan = &search->nav->fans[edge->fan];
    if (fan->juts && cost + seen->estimate < search->best) {
        turns ways = taut_turns(search->nav, fan, heading);
        if (ways.left || ways.right) {
            window turn = {.root = edge->fan, .version = seen->version, .edge = NONE};
            sw_nav_queue_push(&search->queue, &turn, cost + seen->estimate);
        }
    }
}

/* Moves a place just off any edge or vertex that it is on, which spares every special case. */
static sw_plan strictly_inside(const sw_nav *nav, sw_nav_spot spot)
{
    return sw_nav_inset(nav, spot, nav->tolerance / 16);
}

/* Returns the cost of going straight on to a point, or infinity if that is outside the cone. */
static double cost_within(const sw_nav_search *search, const window *view, sw_plan point)
{
    const label *root = &search->labels[view->root];
    sw_plan line = sw_plan_sub(point, root->at);
    bool within = sw_plan_cross(view->right, line) >= 0 && sw_plan_cross(line, view->left) >= 0;
    return within ? root->cost + sw_plan_length(line) : INFINITY;
}

static void see_leaps(sw_nav_search *search, const window *view, int polygon)
{
    const sw_nav *nav = search->nav;
    for (int i = nav->polygons[polygon].leaps; i != NONE; i = nav->leaps[i].next_in_polygon) {
        const sw_nav_leap *leap = &nav->leaps[i];
        label *landing = &search->labels[nav->fan_count + i];
        double cost = cost_within(search, view, leap->from.at) + leap->length;
        double known = landing->stamp == search->stamp ? landing->cost : INFINITY;
        if (cost < known && !sw_nav_leap_is_shut(nav, leap)) {
            sw_plan at = strictly_inside(nav, leap->to);
            *landing = (label){
                search->stamp,       cost, sw_plan_distance(at, search->goal.at), at, view->root,
                landing->version + 1};
            window turn = {.root = nav->fan_count + i, .version = landing->version, .edge = NONE};
            sw_nav_queue_push(&search->queue, &turn, cost + landing->estimate);
        }
    }
}

/* Looks through a cone at what lies inside a polygon: the goal, and the starts of leaps. */
static inline void look_inside(sw_nav_search *search, const window *view, int polygon)
{
    if (polygon == search->goal.polygon) {
        double cost = cost_within(search, view, search->goal.at);
        if (cost < search->best) {
            search->best = cost;
            search->best_root = view->root;
        }
    }
    if (search->leaps) {
        see_leaps(search, view, polygon);
    }
}

/* Returns the length of the shortest line from the origin to `goal` that touches the segment from
 * `right` to `left`, whatever walls are in its way. */
static double through(sw_plan right, sw_plan left, sw_plan goal)
{
    sw_plan along = sw_plan_sub(left, right);
    double before = sw_plan_cross(along, sw_plan_sub(goal, right));
    if (before > 0) {
        sw_plan normal = {-along.z, along.x};
        goal = sw_plan_along(goal, normal, -2 * before / sw_plan_dot(along, along));
    }
    if (sw_plan_cross(right, goal) < 0) {
        return sw_plan_length(right) + sw_plan_distance(right, goal);
    }
    if (sw_plan_cross(goal, left) < 0) {
        return sw_plan_length(left) + sw_plan_distance(left, goal);
    }
    return sw_plan_length(goal);
}

/* Queues a window that leaves its polygon by `edge`, unless nothing good can come of it. */
static void offer(sw_nav_search *search, const window *view, const sw_nav_edge *edge)
{
    const label *root = &search->labels[view->root];
    const label *tail = label_of(search, edge);
    const label *head = label_of(search, &search->nav->edges[edge->next]);
    sw_plan start = sw_plan_sub(tail->at, root->at);
    sw_plan along = sw_plan_sub(head->at, tail->at);
    double length = sw_plan_length(along);
    double low = sw_plan_cross(start, view->right) / sw_plan_cross(view->right, along);
    double high = sw_plan_cross(start, view->left) / sw_plan_cross(view->left, along);
    low = sw_nav_min(sw_nav_max(low, 0), 1);
    high = sw_nav_max(sw_nav_min(high, 1), low);
    sw_plan right = sw_plan_along(start, along, low);
    sw_plan left = sw_plan_along(start, along, high);
    double right_cost = root->cost + sw_plan_length(right);
    double left_cost = root->cost + sw_plan_length(left);

    /* All of it may be nearer by way of one of the edge's ends. */
    double margin = 16 * search->nav->tolerance;
    if (tail->cost + high * length + margin < left_cost ||
        head->cost + (1 - low) * length + margin < right_cost) {
        return;
    }
    if (search->goal.polygon == NONE) {
        sw_nav_queue_push(&search->queue, view, sw_nav_min(right_cost, left_cost));
        return;
    }
    /* An end's estimate falls by at most the distance from it. The bound on a path through the
     * window is lowest where the two slopes meet. */
    double share = (tail->estimate - head->estimate + length) / (2 * length);
    share = sw_nav_max(low, sw_nav_min(share, high));
    double guided =
        sw_plan_length(sw_plan_along(start, along, share)) +
        sw_nav_max(tail->estimate - share * length, head->estimate - (1 - share) * length);
    double direct = through(right, left, sw_plan_sub(search->goal.at, root->at));
    double priority = root->cost + sw_nav_max(guided, direct);
    if (priority < search->best) {
        sw_nav_queue_push(&search->queue, view, priority);
    }
}

static bool is_dead_end(const sw_nav_search *search, int polygon)
{
    const sw_nav_polygon *room = &search->nav->polygons[polygon];
    return room->doors == 1 && room->leaps == NONE && search->goal.polygon != NONE &&
           search->goal.polygon != polygon;
}

/* Rounding makes a straight side zigzag, so a cone along it can cross it twice. It must not then
 * go back to an edge that it has passed. */
static bool is_behind(const sw_nav_search *search, const window *view, const window *next,
                      sw_plan tail, sw_plan head)
{
    if (view->edge == NONE) {
        return false;
    }
    const double nearly = 1 - 1e-9;
    sw_plan origin = search->labels[view->root].at;
    sw_plan right = sw_plan_sub(sw_nav_head(search->nav, view->edge), origin);
    sw_plan left = sw_plan_sub(sw_nav_tail(search->nav, view->edge), origin);
    sw_plan middle = sw_plan_along(next->right, next->left, 1);
    return sw_plan_cross(tail, head) * sw_plan_cross(middle, sw_plan_sub(left, right)) <
           sw_plan_cross(right, left) * sw_plan_cross(middle, sw_plan_sub(head, tail)) * nearly;
}

/* Looks through a cone at a polygon's edges from `first` up to `end`, and at their corners. */
static void look(sw_nav_search *search, const window *view, int first, int end)
{
    const sw_nav_edge *edges = search->nav->edges;
    sw_plan origin = search->labels[view->root].at;
    sw_plan tail = sw_plan_sub(sw_plan_of(edges[first].point), origin);
    bool tail_inside = sw_plan_cross(view->right, tail) >= 0;
    if (tail_inside && sw_plan_cross(tail, view->left) >= 0) {
        see_vertex(search, view->root, &edges[first], tail);
    }
    int at = first;
    do {
        const sw_nav_edge *edge = &edges[at];
        sw_plan head = sw_plan_sub(sw_plan_of(edges[edge->next].point), origin);
        bool past_right = sw_plan_cross(view->right, head) >= 0;
        bool before_left = sw_plan_cross(head, view->left) >= 0;
        if (past_right && before_left) {
            see_vertex(search, view->root, &edges[edge->next], head);
        }
        if (edge->twin != NONE && sw_plan_cross(tail, head) > 0) {
            window next = {tail_inside ? tail : view->right, before_left ? head : view->left,
                           view->root, view->version, edge->twin};
            if (sw_plan_cross(next.right, next.left) > 0 &&
                !is_dead_end(search, edges[edge->twin].polygon) &&
                !is_behind(search, view, &next, tail, head)) {
                offer(search, &next, edge);
            }
        }
        tail = head;
        tail_inside = past_right;
        at = edge->next;
    } while (at != end);
}

static void look_through(sw_nav_search *search, const window *view)
{
    const sw_nav_edge *edge = &search->nav->edges[view->edge];
    look_inside(search, view, edge->polygon);
    look(search, view, edge->next, view->edge);
}

/* Looks from a corner across the polygon in which `edge` leaves it. */
static void look_across(sw_nav_search *search, const window *view, const sw_nav_edge *edge)
{
    look_inside(search, &(window){.root = view->root}, edge->polygon);
    look(search, view, edge->next, edge->previous);
}

/* Sweeps a corner's shadow, from the wall that casts it to the line on which the path arrived. */
static void look_around(sw_nav_search *search, const window *turn)
{
    const sw_nav *nav = search->nav;
    const sw_nav_fan *fan = &nav->fans[turn->root];
    const label *corner = &search->labels[turn->root];
    sw_plan heading = sw_plan_sub(corner->at, search->labels[corner->parent].at);
    turns ways = taut_turns(nav, fan, heading);
    window leftward = {
        .right = ways.left_from, .root = turn->root, .version = turn->version, .edge = NONE};
    for (int at = ways.left ? fan->last : NONE; at != NONE;) {
        const sw_nav_edge *edge = &nav->edges[at];
        look_across(search, &leftward, edge);
        bool done =
            sw_plan_cross(ways.left_from, sw_plan_sub(sw_nav_head(nav, at), corner->at)) < 0;
        at = done || edge->twin == NONE ? NONE : nav->edges[edge->twin].next;
    }
    window rightward = {
        .left = ways.right_from, .root = turn->root, .version = turn->version, .edge = NONE};
    for (int at = ways.right ? fan->first : NONE; at != NONE;) {
        const sw_nav_edge *edge = &nav->edges[at];
        look_across(search, &rightward, edge);
        sw_plan side = sw_plan_sub(sw_nav_tail(nav, edge->previous), corner->at);
        at = sw_plan_cross(ways.right_from, side) > 0 ? NONE : nav->edges[edge->previous].twin;
    }
}

/* Looks all round from the start or a landing. */
static void look_out(sw_nav_search *search, const window *view, int polygon)
{
    int first = search->nav->polygons[polygon].first;
    look_inside(search, view, polygon);
    look(search, view, first, first);
}

static bool run(sw_nav_search *search, sw_nav_spot start, int64_t *steps)
{
    const sw_nav *nav = search->nav;
    search->stamp++;
    sw_nav_queue *queue = &search->queue;
    sw_nav_queue_clear(queue);
    search->best_root = NONE;
    search->best = INFINITY;
    int root = nav->fan_count + nav->leap_count;
    search->labels[root] = (label){.at = strictly_inside(nav, start), .parent = NONE};
    look_out(search, &(window){.root = root, .edge = NONE}, start.polygon);
    while (queue->heap_count + queue->urgent_count > 0 && queue->level < (float)search->best) {
        if (queue->overflowed || --*steps < 0) {
            return false;
        }
        window view = sw_nav_queue_pop(queue);
        if (view.version != search->labels[view.root].version) {
            continue;
        }
        if (view.edge != NONE) {
            look_through(search, &view);
        } else if (view.root < nav->fan_count) {
            look_around(search, &view);
        } else {
            look_out(search, &view, nav->leaps[view.root - nav->fan_count].to.polygon);
        }
    }
    return !queue->overflowed;
}

/* Brackets the goal's distances from the landmarks by those of its polygon's corners. */
static void bracket_goal(sw_nav_search *search)
{
    const sw_nav *nav = search->nav;
    const sw_nav_polygon *polygon = &nav->polygons[search->goal.polygon];
    sw_nav_bearings low = {0};
    sw_nav_bearings high;
    for (int i = 0; i < SW_NAV_LANDMARKS; i++) {
        high.distances[i] = INFINITY;
    }
    for (int edge = polygon->first; edge < polygon->first + polygon->count; edge++) {
        const float *distances = nav->bearings[nav->posts[edge]].distances;
        float gap = (float)sw_plan_distance(sw_nav_tail(nav, edge), search->goal.at);
        for (int i = 0; i < SW_NAV_LANDMARKS; i++) {
            low.distances[i] = glm_max(low.distances[i], distances[i] - gap);
            high.distances[i] = glm_min(high.distances[i], distances[i] + gap);
        }
    }
    search->at_least = low;
    search->at_most = high;
}

sw_nav_status sw_nav_search_path(const sw_nav *nav, sw_nav_spot start, sw_nav_spot goal,
                                 bool walks_only, sw_nav_bends *bends)
{
    sw_nav_search *search = nav->search;
    search->leaps = !walks_only && nav->leap_count > 0;
    search->goal = goal;
    search->goal.at = strictly_inside(nav, goal);
    if (nav->bearings) {
        bracket_goal(search);
    }
    int64_t steps = (int64_t)STEPS_AN_EDGE * nav->edge_count;
    if (!run(search, start, &steps) || search->best_root == NONE) {
        return SW_NAV_TOO_COMPLEX;
    }
    *bends = (sw_nav_bends){search->bends, 0};
    for (int at = search->best_root; search->labels[at].parent != NONE;
         at = search->labels[at].parent) {
        search->bends[bends->count++] = at;
    }
    return SW_NAV_FOUND;
}

bool sw_nav_search_all(const sw_nav *nav, sw_nav_spot start, int64_t *steps)
{
    nav->search->goal.polygon = NONE;
    nav->search->leaps = false;
    return run(nav->search, start, steps);
}

double sw_nav_search_distance(const sw_nav *nav, int fan)
{
    const label *found = &nav->search->labels[fan];
    return found->stamp == nav->search->stamp ? found->cost : INFINITY;
}
