/* A director stages a fight: it lets only a few enemies act at once, by handing out tokens, and
 * hands out more of them, sooner, the better the player is doing.
 *
 *   sw_director_qualify(director, enemy, stunned ? 0 : 1 << ATTACK);
 *   if (sw_director_token(director, enemy) == ATTACK) { ...and when done: sw_director_release }
 *
 * An enemy holds at most one token. One that is despawned gives it back by itself. */
#ifndef SWARF_DIRECTOR_H
#define SWARF_DIRECTOR_H

#include <swarf/ecs.h>
#include <swarf/json.h>

SW_BEGIN

typedef struct sw_director sw_director;

enum {
    SW_NO_TOKEN = -1,
    SW_MAX_TOKEN_KINDS = 4,
    SW_MAX_TOKENS = 16 /* of one kind */
};

/* One kind of token. Each pair goes from a player who does badly to one who does well. */
typedef struct sw_token_rules {
    sw_vec2 count;
    sw_vec2 cooldown;   /* seconds for which a token rests between holders */
    float longest_hold; /* seconds after which it is taken back; zero means 6 */
} sw_token_rules;

/* The JSON of sw_token_rules: {"count": [1, 3], "cooldown": [2, 0.5], "longest_hold": 4}. */
extern const sw_schema sw_token_rules_schema;

typedef struct sw_director_desc {
    sw_world *world;
    sw_random *random;
    sw_token_rules kinds[SW_MAX_TOKEN_KINDS]; /* a kind is known by its index */
    float patience; /* seconds without a token after which an enemy goes first; zero means 8 */
    float memory; /* seconds in which the performance drifts most of the way back; zero means 20 */
} sw_director_desc;

/* Makes a director, with a middling performance. */
sw_director *sw_director_create(sw_arena *arena, const sw_director_desc *desc);

/* Makes it as it was when new: nobody qualifies or holds a token. */
void sw_director_reset(sw_director *director);

/* Takes back what has been held too long, and hands out the tokens that have rested, at random
 * among those who qualify. */
void sw_director_tick(sw_director *director);

/* Says which kinds of token an entity could use, a bit for each, until it is said again. A holder
 * that no longer qualifies for its token gives it back. */
void sw_director_qualify(sw_director *director, sw_entity entity, uint32_t kinds);

/* Returns the kind of token that an entity holds, or SW_NO_TOKEN. */
int sw_director_token(const sw_director *director, sw_entity entity);

/* Marks a holder's action as under way, so that sw_director_provoke does not take its token. */
void sw_director_commit(sw_director *director, sw_entity entity);

/* Gives back an entity's token, if it has one, to rest. */
void sw_director_release(sw_director *director, sw_entity entity);

/* Gives a token at once to a qualifying entity that the player has come close to: a spare one,
 * rested or not, or else one whose holder has not committed. Returns whether it now holds one.
 * It does not if it has only just had a turn, or if it would jump the queue twice. */
bool sw_director_provoke(sw_director *director, sw_entity entity, int kind);

/* Passes a token straight on to whoever else has waited longest: the entity's own, or if it has
 * given that back, a spare one. Returns the new holder, or the zero entity. */
sw_entity sw_director_pass(sw_director *director, sw_entity entity, int kind);

/* Reserves a thing, such as an item to throw, for as long as the holder has its token. Returns
 * false if it holds none, or if another has the thing. */
bool sw_director_claim(sw_director *director, sw_entity holder, sw_entity thing);

/* Returns who has reserved a thing, or the zero entity. */
sw_entity sw_director_claimant(const sw_director *director, sw_entity thing);

/* Adds to the player's performance: more than zero for a blow landed, less for one taken. */
void sw_director_note(sw_director *director, float change);

/* Returns the performance, from 0 to 1. */
float sw_director_performance(const sw_director *director);

/* Returns how many tokens of a kind there are. When that should fall, held ones are waited for. */
int sw_director_token_count(const sw_director *director, int kind);

/* Labels each holder in the debug view with `names[kind]`. */
void sw_director_debug(const sw_director *director, const char *const *names, sw_snapshot *out);

SW_END

#endif
