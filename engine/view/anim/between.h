/* Actors between two snapshots. */
#ifndef SWARF_VIEW_ANIM_BETWEEN_H
#define SWARF_VIEW_ANIM_BETWEEN_H

#include <swarf/snapshot.h>

enum {
    SW_ID_SLOTS = SW_MAX_ACTORS * 2
};

/* Finds actors by id. */
typedef struct sw_id_index {
    uint32_t ids[SW_ID_SLOTS];
    uint16_t places[SW_ID_SLOTS]; /* one more than the index; zero in an empty slot */
} sw_id_index;

typedef struct sw_between {
    sw_actor actors[SW_MAX_ACTORS];
    int actor_count;
    sw_joint_pose joint_poses[SW_MAX_JOINT_POSES];
    sw_actor_value values[SW_MAX_ACTOR_VALUES];
    sw_screen_effect screen_effects[SW_MAX_SCREEN_EFFECTS];
    int screen_effect_count;
    sw_id_index earlier;
} sw_between;

/* Indexes a list of actors. Of two with one id, the first is found. */
void sw_id_index_fill(sw_id_index *index, const sw_actor *actors, int count);

/* Returns the place in that list of the actor with an id, or -1. */
int sw_id_index_find(const sw_id_index *index, uint32_t id);

/* Fills in `current`'s actors, with their joint poses and values, and its screen effects, as they
 * were `fraction` of the way from `previous`, which may be NULL. */
void sw_between_fill(sw_between *between, const sw_snapshot *previous, const sw_snapshot *current,
                     float fraction);

#endif
