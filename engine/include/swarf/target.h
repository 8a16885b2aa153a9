/* What can be hit. One handle and one queue of hits serve entities and swarm members alike, so
 * an attack need not know which it struck. What a hit does is in combat.h. */
#ifndef SWARF_TARGET_H
#define SWARF_TARGET_H

#include <swarf/ecs.h>
#include <swarf/swarm.h>

SW_BEGIN

/* An entity or a swarm member. Zero is nobody. */
typedef struct sw_target {
    uint32_t id;
    bool is_member;
} sw_target;

typedef struct sw_targets sw_targets;

/* An upright capsule that can be hit. It turns with its entity. */
typedef struct sw_hurtbox {
    uint32_t team; /* one bit, of the game's choosing */
    float radius;
    float bottom, top; /* heights of the caps' centres above the entity's origin */
} sw_hurtbox;

/* A sphere, swept from `from` to `to`. */
typedef struct sw_target_query {
    sw_vec3 from, to;
    float radius;
    uint32_t teams; /* whom to find */
} sw_target_query;

typedef struct sw_target_contact {
    sw_target target;
    sw_vec3 center; /* of the target */
    sw_vec3 point;  /* on its surface */
    float distance; /* how far the sphere had moved */
} sw_target_contact;

/* The result of a query, in the order in which the sphere meets them; those that it starts in are
 * in no order. It lasts until the next query, or the next cast or tick of abilities. */
typedef struct sw_target_contacts {
    const sw_target_contact *items;
    int count;
} sw_target_contacts;

typedef struct sw_hit {
    sw_target target;
    sw_target attacker; /* may be gone by now */
    uint32_t team;      /* the attacker's */
    float damage;
    sw_vec3 point;
    sw_vec3 source;   /* where the attack came from */
    sw_vec3 push;     /* a change of velocity */
    const char *kind; /* the attack's own word for itself, such as "blast" or "web"; may be NULL */
    int tag;          /* whatever the attacker attached */
    uint64_t traits;  /* its kind and its other words, as bits; see sw_battle_desc */
    bool lingering;   /* a tick of a status: it passes shields and armour, and does not show */
    bool reaction;    /* an item caused it */
} sw_hit;

#define SW_MAX_STRUCK 24

/* Whom one swing or flight has hit. Zero it when the next begins. */
typedef struct sw_struck {
    sw_target targets[SW_MAX_STRUCK];
    int count;
    int oldest; /* which is forgotten next, once there is no room for more */
} sw_struck;

/* Notes a target as struck. Returns false if it already was. */
bool sw_struck_add(sw_struck *struck, sw_target target);

/* Returns the handle of an entity. */
sw_target sw_target_of_entity(sw_entity entity);

/* Returns the handle of a swarm member. */
sw_target sw_target_of_member(sw_member member);

/* Returns the entity behind a handle; the zero entity if it is a member. */
sw_entity sw_target_entity(sw_target target);

/* Returns the member behind a handle; the zero member if it is an entity. */
sw_member sw_target_member(sw_target target);

/* Returns whether two handles are the same. */
bool sw_target_equal(sw_target a, sw_target b);

/* Makes the register of targets and its empty queue. */
sw_targets *sw_targets_create(sw_arena *arena, sw_world *world);

/* Lets the walking members of a swarm be hit, all as one team. Returns false, and does nothing, if
 * there is a swarm already. */
bool sw_targets_add_swarm(sw_targets *targets, const sw_swarm *swarm, uint32_t team);

/* Lets an entity be hit, or changes its hurtbox. */
void sw_targets_add(sw_targets *targets, sw_entity entity, const sw_hurtbox *hurtbox);

/* Changes the team of an entity's hurtbox. With none, it cannot be hit for now. */
void sw_targets_set_team(sw_targets *targets, sw_entity entity, uint32_t team);

/* Finds the middle of a target. Returns false if it is gone or cannot be hit. */
bool sw_targets_center(const sw_targets *targets, sw_target target, sw_vec3 *center);

/* Returns the targets that the query touches, up to 4,096. It changes no state that is hashed. */
sw_target_contacts sw_targets_find(sw_targets *targets, const sw_target_query *query);

/* Queues a hit. The queue grows rather than drop one. */
void sw_targets_hit(sw_targets *targets, const sw_hit *hit);

/* Takes the oldest hit from the queue. Hits may be queued while it is being emptied. */
bool sw_targets_next_hit(sw_targets *targets, sw_hit *hit);

/* Draws the entities' hurtboxes in the debug view. */
void sw_targets_debug(const sw_targets *targets, sw_snapshot *out);

SW_END

#endif
