/* What a hit does, to anyone: critical hits, armour, statuses, pushes and death.
 *
 * A hit has traits, which are words in content and bits in rules: "blast", "fire". The rules may
 * look at a hit and change or drop it before they pass it to sw_battle_hit. */
#ifndef SWARF_COMBAT_H
#define SWARF_COMBAT_H

#include <swarf/ability.h>
#include <swarf/health.h>

SW_BEGIN

typedef struct sw_battle sw_battle;

enum {
    SW_MAX_STATUSES = 8 /* on one combatant at once */
};

/* Numbers that start at zero and that items add to. A share of 0.5 is half as much again. */
typedef enum sw_stat_id {
    SW_STAT_DAMAGE, /* these five are its abilities' sw_ability_boost */
    SW_STAT_BLAST,
    SW_STAT_RATE,
    SW_STAT_SHOTS,
    SW_STAT_PIERCE,
    SW_STAT_HEALTH,    /* points */
    SW_STAT_ARMOUR,    /* damage is divided by 1 and this */
    SW_STAT_SPEED,     /* a share */
    SW_STAT_DASH_RATE, /* a share */
    SW_STAT_RECHARGE,  /* a share */
    SW_STAT_MAGNET,    /* a share of its reach for pickups */
    SW_STAT_CRITICAL,  /* added to the chance of the first kind of critical hit */
    SW_STAT_LUCK,      /* multiplies the chance of every kind */
    SW_STAT_GAME,      /* this and the rest are for the rules to read */
    SW_STAT_COUNT = SW_STAT_GAME + 6
} sw_stat_id;

/* A stat as content names it. */
typedef struct sw_stat {
    const char *name;
    sw_stat_id id;
    uint64_t skill; /* unless zero, it boosts only the caster's slots with one of these traits */
} sw_stat;

/* What lingers after a hit, such as a web or a poison. */
typedef struct sw_status_kind {
    const char *name; /* also its gauge */
    uint64_t cause;   /* the traits of the hits that give it */
    float seconds;
    float speed;  /* multiplies the bearer's, and that of its acts */
    float damage; /* a second */
    const char *effect;
    sw_color glow;
} sw_status_kind;

typedef struct sw_critical {
    const char *name; /* the text of its event */
    float chance;     /* for each point of luck */
    float damage;     /* multiplies the hit's */
} sw_critical;

typedef SW_LIST_OF(sw_status_kind) sw_status_kinds;
typedef SW_LIST_OF(sw_critical) sw_criticals;

/* For tables of them in a file that sw_sim_json reads. */
extern const sw_schema sw_status_kind_schema, sw_critical_schema;

typedef struct sw_combat_rules {
    sw_status_kinds statuses;
    sw_criticals criticals; /* with none, a critical hit does double damage */
    uint64_t plain;         /* the traits of hits that are never critical */
} sw_combat_rules;

/* The events of a combatant's wounds; each may be NULL. They have the hit's point, the direction to
 * its source, and its damage. A critical hit emits "crit" in place of `hurt`. */
typedef struct sw_wound_events {
    const char *hurt;
    const char *low; /* its health has fallen below 30% */
    const char *died;
    bool statuses; /* a new status emits its name */
} sw_wound_events;

typedef struct sw_active_status {
    const sw_status_kind *kind;
    int ticks; /* that are left */
    sw_target attacker;
    uint32_t team; /* the attacker's */
} sw_active_status;

/* The component of whoever takes part in combat. Rules may change its settings at any time. */
typedef struct sw_combatant {
    uint32_t team; /* one bit, of the game's choosing */
    float radius, height;
    float mass;          /* divides pushes; fighters give way to it unless it is zero */
    float grace_seconds; /* of shield after a hit ... */
    float grace_damage;  /* ... of at least this much */
    sw_wound_events events;
    bool ghost; /* for now, nobody gives way to it, nor it to them */

    bool dead;    /* and so it cannot be hit, until rules give it health again */
    sw_vec3 push; /* from hits, for whatever moves it to take and clear */
    float stats[SW_STAT_COUNT];
    sw_active_status statuses[SW_MAX_STATUSES];
    int status_count;
} sw_combatant;

/* What came of a hit. All zero if its target was gone, dead or shielded. */
typedef struct sw_wound {
    bool landed, killed;
    float damage; /* after critical hits and armour */
    float taken;  /* as much of that as it had health for */
    const sw_critical *critical;
    sw_vec3 push; /* after its mass */
} sw_wound;

/* A limb or a flying thing in one tick: a capsule that hits every team but that of `hit`. */
typedef struct sw_blow {
    sw_vec3 from, to;
    float radius;
    uint32_t teams; /* unless zero, whom it hits instead; never its attacker */
    sw_hit hit;     /* all but the target and the point */
    float push;     /* adds to the hit's, level and away from its source */
} sw_blow;

/* Gives an entity full health, an upright hurtbox and a copy of `settings`. */
sw_combatant *sw_combatant_add(sw_battle *battle, sw_entity entity, float health,
                               const sw_combatant *settings);

/* These return an entity's component. For one that has none they return a dummy, which is dead. */
sw_combatant *sw_combatant_of(const sw_battle *battle, sw_entity entity);
sw_health *sw_health_of(const sw_battle *battle, sw_entity entity);

/* Adds to a stat, and so to the health or the caster's slots that it stands for. */
void sw_combatant_change(sw_battle *battle, sw_entity entity, sw_stat stat, float add);

/* Gives a combatant a status, or renews it. `cause` says whose its damage is. */
void sw_combatant_afflict(sw_battle *battle, sw_entity entity, const sw_status_kind *kind,
                          const sw_hit *cause);

/* Returns what its statuses multiply its speed by. */
float sw_combatant_pace(const sw_combatant *combatant);

/* Adds an actor whose id is a combatant's, with the flash of a hit and its statuses. */
void sw_combatant_show(const sw_battle *battle, const sw_actor *actor, sw_snapshot *out);

/* Adds the gauges "health" and "energy", and one of the seconds left of each kind of status. */
void sw_combatant_gauges(const sw_battle *battle, sw_entity entity, sw_snapshot *out);

/* Applies a hit to an entity that has health. The items of both sides react. */
sw_wound sw_battle_hit(sw_battle *battle, const sw_hit *hit);

/* The same for a target whose health is kept elsewhere, as a horde's members' is. */
sw_wound sw_battle_wound(sw_battle *battle, const sw_hit *hit, sw_health *health);

/* Queues a hit on each target that a blow touches and has not yet struck, until `struck` is full.
 * Returns how many. */
int sw_battle_strike(sw_battle *battle, const sw_blow *blow, sw_struck *struck);

SW_END

#endif
