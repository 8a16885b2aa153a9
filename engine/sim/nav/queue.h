/* The search's priority queue of windows, lowest first. It is inline for speed. */
#ifndef SIM_NAV_QUEUE_H
#define SIM_NAV_QUEUE_H

#include "sim/nav/mesh.h"

/* With no edge, this is the view from the root itself; in the queue, its turn to look around. */
typedef struct sw_nav_window {
    sw_plan right, left; /* from the root along the cone's sides; zero for no limit */
    int root, version;
    int edge; /* in the polygon that it looks into; of an unused window, the next unused one */
} sw_nav_window;

typedef struct sw_nav_entry {
    float priority;
    int window;
} sw_nav_entry;

typedef struct sw_nav_queue {
    sw_nav_window *windows;
    int capacity, used, unused;
    sw_nav_entry *heap;
    int heap_count;
    int *urgent; /* windows as good as the last from the heap, which need no sorting */
    int urgent_count;
    float level;     /* the priority of that last one */
    bool overflowed; /* a window was lost */
} sw_nav_queue;

static inline void sw_nav_queue_clear(sw_nav_queue *queue)
{
    queue->used = queue->heap_count = queue->urgent_count = 0;
    queue->unused = -1;
    queue->level = 0;
    queue->overflowed = false;
}

static inline void sw_nav_queue_push(sw_nav_queue *queue, const sw_nav_window *item,
                                     double priority)
{
    int index = queue->unused;
    if (index >= 0) {
        queue->unused = queue->windows[index].edge;
    } else if (queue->used < queue->capacity) {
        index = queue->used++;
    } else {
        queue->overflowed = true;
        return;
    }
    queue->windows[index] = *item;
    sw_nav_entry added = {(float)priority, index};
    if (added.priority <= queue->level) {
        queue->urgent[queue->urgent_count++] = index;
        return;
    }
    int at = queue->heap_count++;
    for (; at > 0 && queue->heap[(at - 1) / 2].priority > added.priority; at = (at - 1) / 2) {
        queue->heap[at] = queue->heap[(at - 1) / 2];
    }
    queue->heap[at] = added;
}

static inline int sw_nav_queue_pop_heap(sw_nav_queue *queue)
{
    sw_nav_entry *heap = queue->heap;
    sw_nav_entry first = heap[0];
    sw_nav_entry moved = heap[--queue->heap_count];
    int at = 0;
    for (int child = 1; child < queue->heap_count; child = 2 * at + 1) {
        child += heap[child + 1].priority < heap[child].priority;
        if (heap[child].priority >= moved.priority) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = moved;
    queue->level = first.priority;
    return first.window;
}

static inline sw_nav_window sw_nav_queue_pop(sw_nav_queue *queue)
{
    int index =
        queue->urgent_count ? queue->urgent[--queue->urgent_count] : sw_nav_queue_pop_heap(queue);
    sw_nav_window item = queue->windows[index];
    queue->windows[index].edge = queue->unused;
    queue->unused = index;
    return item;
}

#endif
