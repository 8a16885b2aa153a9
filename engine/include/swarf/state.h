/* State is described once. The hash, saves and the difference between two runs all come from that.
 *
 *   typedef struct guard {
 *       const guard_kind *kind;
 *       guard_state state;
 *       float timer;
 *       sw_vec3 route[4];
 *       sw_playback clip;
 *   } guard;
 *   SW_DESCRIBE(guard, SW_REF(kind, guard_kind), SW_WITHIN(state, 0, GUARD_DEAD), timer,
 *               SW_ARRAY_OF(route), SW_SHOWN(clip));
 *
 * List every member, up to 48, in order: one that is left out does not compile. A bare name serves
 * for numbers, text, vectors, and the engine's handles, structs and systems. Saves hold fields by
 * name, so add and drop them freely, but give a new meaning a new name. */
#ifndef SWARF_STATE_H
#define SWARF_STATE_H

#include <swarf/describe.h>

/* Defines the static sw_schema `type`_description, in a source file or a header. */
#define SW_DESCRIBE(type, ...)                                            \
    SW_FIELDS_OF_(type, __VA_ARGS__);                                     \
    __attribute__((unused)) static const sw_schema type##_description = { \
        SW_FIELDS(type, type##_described)}

/* A struct that has its own SW_DESCRIBE. */
#define SW_PART(member, type) (member, ONE, , type * : &type##_description, )

/* A pointer to an object that sw_sim_json read, or to an ability. It is stored as its name. */
#define SW_REF(member, type) (member, ONE, , SW_REFERENCE_(type), .required = true)

/* The same, if it may be NULL. */
#define SW_MAYBE_REF(member, type) (member, ONE, , SW_REFERENCE_(type), )

/* An enum, an index, or any number that must keep within limits. A save that does not is refused.
 */
#define SW_WITHIN(member, low, high) (member, ONE, , SW_INFERRED_, .min = (low), .max = (high))

/* The rest wrap a name or any of the above. */

/* An array. */
#define SW_ARRAY_OF(item) SW_CALL_(SW_SHAPED_, INLINE, , SW_OPEN_(item))

/* An array of which the int member `count` says how much is in use. */
#define SW_COUNTED(item, count) SW_CALL_(SW_SHAPED_, COUNTED, count, SW_OPEN_(item))

/* A pointer to such an array, which `create` made with room for the int member `capacity`. */
#define SW_BUFFER(item, count, capacity) \
    SW_CALL_(SW_SHAPED_, BUFFER, (count, capacity), SW_OPEN_(item))

/* What only shows, such as a clip: it is saved but not hashed, so no rule may depend on it. */
#define SW_SHOWN(item) (SW_OPEN_(item), .shown = true)

/* What `create` or `restore` sets up the same every time: tuning, callbacks, caches. It is neither
 * saved nor hashed. Pointers to the run, a battle, a store or an arena are so by themselves. A
 * component can have none, since a load makes components anew. */
#define SW_FIXED(item) SW_CALL_(SW_UNSAVED_, SW_OPEN_(item))

#endif
