/* Chasers in a battle, by the thousand: they rise, run for the nearest target, wind up, strike, are
 * thrown, get up and die. Their models play the clips spawn, idle, run, attack, tumble and getup,
 * if they have them. A battle has one horde at most, of up to eight kinds.
 *
 * A chaser is a member of a swarm. While it flies as a rigid body it is also an entity, and what
 * takes an sw_target here takes either. */
#ifndef SWARF_HORDE_H
#define SWARF_HORDE_H

#include <swarf/battle.h>

SW_BEGIN

typedef struct sw_horde sw_horde;

enum {
    SW_MAX_CHASER_KINDS = SW_MAX_CROWDS,
    SW_MAX_THROWN = 4096,      /* in the air at once ... */
    SW_MAX_THROWN_BODIES = 200 /* ... and of those, rigid bodies; the rest fly ballistically */
};

#define SW_CHASER_HEIGHT 1.5f

/* Its members are the keys of its JSON. */
typedef struct sw_chaser_kind {
    const char *name, *model;
    float health, speed;
    float variety;    /* the share by which one's speed may differ, so that a pack strings out */
    float gait_speed; /* at which its run clip keeps its feet planted */
    float reach;      /* from which it attacks */
    float windup, attack_seconds;
    float creep;   /* its share of speed while it winds up */
    float lunge;   /* m/s forwards just before it strikes */
    bool explodes; /* its ability uses it up; it casts that when it dies, as any blast makes it */
    int points;    /* for the rules to give */
    const sw_ability *ability; /* or NULL */
    const char *windup_event;
    const char *tick_event; /* comes ever faster during the attack */
    const char *end_event;  /* where one that does not explode is removed */
    sw_color glow;          /* at the end of the wind-up */
} sw_chaser_kind;

/* For a table of kinds in a file that sw_sim_json reads after the battle's book. */
extern const sw_schema sw_chaser_kind_schema;

typedef struct sw_horde_desc {
    const char *model;
    const char *attack; /* an ability in the battle's book, or NULL */
    uint32_t team;      /* one bit, of the game's choosing */
    int capacity;       /* zero means 1,024 */
    float health;       /* zero means 30 */
    float speed;        /* at which the run clip is made; zero means 4 */
    float reach;        /* from which they attack; zero means 1.6 */
    float windup;       /* seconds into the attack clip at which it lands; zero means 0.55 */
    /* When a target has kept off their ground for so many seconds, as on a crate or in a pit, one
     * of them attacks it there from any distance. Zero means never. */
    float patience;
    /* In place of the one kind that the fields above make. They must last as long as the horde. */
    const sw_chaser_kind *kinds;
    int kind_count;
    float radius;        /* zero means 0.4 */
    float throwing_push; /* m/s: a weaker push only staggers; zero means that none throws */
    float crash_damage;  /* for each m/s at which a thrown chaser meets another */
    /* An open field in place of the level, for the rules to survey or block. May be all zero. */
    sw_aabb bounds;
} sw_horde_desc;

/* Makes an empty horde on all the ground that can be walked to from the level's player_start. Fails
 * if there is no team, level or floor, if a model or the attack is missing, or if the battle has a
 * horde. */
sw_horde *sw_horde_create(sw_arena *arena, sw_battle *battle, const sw_horde_desc *desc,
                          sw_error *error);

/* Gives the chasers that are spawned from now on this many times the health and the speed. */
void sw_horde_set_strength(sw_horde *horde, float health, float speed);

/* Gives all attacks from now on this many times the damage. */
void sw_horde_set_damage(sw_horde *horde, float damage);

/* Adds a chaser of one of the horde's kinds at the free place nearest to `place`. Returns the zero
 * member if the horde is full. */
sw_member sw_horde_add(sw_horde *horde, const sw_chaser_kind *kind, sw_vec3 place);

/* Does so for the first kind, and emits "spawn". */
sw_member sw_horde_spawn(sw_horde *horde, sw_vec3 place);

/* Has each chaser run for the nearest of up to four targets, and attack it, for a tick. With none,
 * they stand. The thrown emit "crash", "thud" and "getup". Call it before sw_battle_tick. */
void sw_horde_chase(sw_horde *horde, const sw_swarm_target *targets, int count);

/* Does so for the first four living combatants of `teams`. */
void sw_horde_hunt(sw_horde *horde, uint32_t teams);

/* Does so for the feet of one target. */
void sw_horde_tick(sw_horde *horde, sw_vec3 target);

/* sw_battle_hit for a chaser: it flashes, staggers, is "thrown" or dies. One that dies in the air
 * flies on for a moment. A hit on anyone else does nothing. */
sw_wound sw_horde_hurt(sw_horde *horde, const sw_hit *hit);

/* Does so, and emits "hit" with the damage, and "kill". Returns whether it killed. */
bool sw_horde_hit(sw_horde *horde, const sw_hit *hit);

/* Returns how many chasers are alive. */
int sw_horde_count(const sw_horde *horde);

/* Returns how many of a kind are, by a pass over them all. */
int sw_horde_count_of(const sw_horde *horde, const sw_chaser_kind *kind);

/* Returns a chaser's kind, or NULL if the target is no chaser. */
const sw_chaser_kind *sw_horde_kind(const sw_horde *horde, sw_target target);

/* Returns its health likewise. */
sw_health *sw_horde_health(const sw_horde *horde, sw_target target);

/* Returns how far a chaser's wind-up has got: 1 at the strike, and zero outside it. */
float sw_horde_windup(const sw_horde *horde, sw_member member);

/* Finds the middle of the nearest chaser within `range` and in sight. Returns whether there is
 * one. */
bool sw_horde_nearest(const sw_horde *horde, sw_vec3 from, float range, sw_vec3 *center);

/* Returns the swarm, to ask about its field, to add obstacles, or to find, push and remove members.
 */
sw_swarm *sw_horde_swarm(const sw_horde *horde);

/* Adds a crowd for each kind. */
void sw_horde_snapshot(const sw_horde *horde, sw_snapshot *out);

/* Adds HUD markers within `range` of the snapshot's focus: "attack" on those that wind up, and
 * "pack" on the nearest in each direction, or "straggler" when few are left. */
void sw_horde_mark(const sw_horde *horde, float range, sw_snapshot *out);

/* Adds the part "horde" to a state's hash. */
void sw_horde_hash(const sw_horde *horde, sw_state_hash *out);

/* ---- Against a target that keeps away ---- */

/* Returns whether one who stands at a place is out of the reach of all their ground. */
bool sw_horde_is_shelter(const sw_horde *horde, sw_vec3 feet);

/* Makes the floor at a place their ground, and has them all rise out of it, unless it has no room
 * for a fight. It surveys, which takes long and drops obstacles. Returns whether it did. */
bool sw_horde_invade(sw_horde *horde, sw_vec3 feet);

/* Has those that are far from their target, or cannot see it, rise near it. Each emits "regroup".
 */
void sw_horde_regroup(sw_horde *horde);

/* Returns a place on their ground between `nearest` and `farthest` metres from `around`, if one can
 * be found from which a target can be reached; failing that, the nearest that is free. */
sw_vec3 sw_horde_random_place(sw_horde *horde, sw_vec3 around, float nearest, float farthest);

SW_END

#endif
