/* How the macros of state.h work. Names that end in _ may change between releases. */
#ifndef SWARF_DESCRIBE_H
#define SWARF_DESCRIBE_H

#include <swarf/json.h>

/* clang-format off */

/* The engine's structs that a bare name may have, and its systems, to which one may point. */
#define SW_STRUCTS_(X) \
    X(sw_entity) X(sw_body) X(sw_member) X(sw_ragdoll) X(sw_target) X(sw_color) X(sw_transform) \
    X(sw_aabb) X(sw_random) X(sw_command) X(sw_playback) X(sw_actor) X(sw_health) X(sw_hit) \
    X(sw_ability_boost) X(sw_motor) X(sw_jump_timing) X(sw_nav_follower) X(sw_checkpoint) X(sw_battle) \
    X(sw_fighter) X(sw_items) X(sw_offer) X(sw_struck) X(sw_wound_events) \
    X(sw_clip_layer) X(sw_actor_value)
#define SW_SYSTEMS_(X) \
    X(sw_world) X(sw_physics) X(sw_ragdolls) X(sw_nav) X(sw_swarm) X(sw_horde) X(sw_targets) \
    X(sw_abilities) X(sw_director) X(sw_dialogue)
#define SW_LEAVES_(X) \
    X(bool, bool) X(int8_t, int8) X(uint8_t, uint8) X(int16_t, int16) X(uint16_t, uint16) \
    X(int32_t, int32) X(uint32_t, uint32) X(int64_t, int64) X(uint64_t, uint64) X(float, float) \
    X(double, double) X(sw_vec2, vec2) X(sw_vec3, vec3) X(sw_vec4, vec4) X(sw_quat, quat) \
    X(const char *, text) X(const struct sw_model *, model)
#define SW_OWNERS_(X) X(sw_sim) X(sw_arena) X(sw_store) X(sw_battle) X(sw_random)

#define SW_DECLARE_(type) struct type; extern const sw_schema type##_description;
#define SW_DECLARE_LEAF_(type, name) extern const sw_schema sw_##name##_description;
#define SW_DECLARE_OWNER_(type) struct type;
SW_BEGIN
SW_DECLARE_OWNER_(sw_model)
SW_STRUCTS_(SW_DECLARE_) SW_SYSTEMS_(SW_DECLARE_) SW_LEAVES_(SW_DECLARE_LEAF_)
SW_OWNERS_(SW_DECLARE_OWNER_) SW_DECLARE_(sw_pointer)
SW_END

/* A member's schema, by the type of its address. `other` is one more case. */
#define SW_STRUCT_CASE_(type) struct type *: &type##_description,
#define SW_SYSTEM_CASE_(type) struct type **: &type##_description,
#define SW_LEAF_CASE_(type, name) type *: &sw_##name##_description,
#define SW_OWNER_CASE_(type) struct type **: NULL,
#define SW_SCHEMA_OF_(value, other) _Generic(&(value), SW_STRUCTS_(SW_STRUCT_CASE_) \
    SW_SYSTEMS_(SW_SYSTEM_CASE_) SW_LEAVES_(SW_LEAF_CASE_) SW_OWNERS_(SW_OWNER_CASE_) other)
#define SW_POINTS_CASE_(type) struct type **: SW_OPTIONAL,
#define SW_SHAPE_OF_(value) _Generic(&(value), SW_SYSTEMS_(SW_POINTS_CASE_) default: SW_ONE)
#define SW_INFERRED_ struct sw_pointer *: NULL
#define SW_REFERENCE_(type) const type **: &sw_pointer_description, .defines = #type

/* Each item of a list becomes: member, form, count, case, and further initialisers. */
#define SW_CALL_(macro, ...) macro(__VA_ARGS__)
#define SW_SECOND_(a, b, ...) b
#define SW_CHOOSE_(...) SW_SECOND_(__VA_ARGS__)
#define SW_SAME_(...) __VA_ARGS__
#define SW_IF_BRACKETS_(...) ~, SW_UNWRAP_
#define SW_UNWRAP_(item) SW_SAME_ item
#define SW_BARE_(member) member, ONE, , SW_INFERRED_,
#define SW_OPEN_(item) SW_CHOOSE_(SW_IF_BRACKETS_ item, SW_BARE_, ~)(item)
#define SW_SHAPED_(form, count, member, old_form, old_count, ...) (member, form, count, __VA_ARGS__)
#define SW_UNSAVED_(member, form, ...) (member, form, , default: NULL, .fixed = true)

/* Applies `m` to each item. The list is padded to its greatest length with SW_PAD_. */
#define SW_PAD_() ~, SW_NOTHING_
#define SW_NOTHING_(...)
#define SW_APPLY_(m, type, item) SW_EXPAND_(m, type, SW_OPEN_(item))
#define SW_EXPAND_(m, ...) m(__VA_ARGS__)
#define SW_1_(m, t, item) SW_CHOOSE_(item(), SW_APPLY_, ~)(m, t, item)
#define SW_8_(m, t, a, b, c, d, e, f, g, h) SW_1_(m, t, a) SW_1_(m, t, b) SW_1_(m, t, c) \
    SW_1_(m, t, d) SW_1_(m, t, e) SW_1_(m, t, f) SW_1_(m, t, g) SW_1_(m, t, h)
#define SW_16_(m, t, a, b, c, d, e, f, g, h, i, j, k, l, n, o, p, q, ...) \
    SW_8_(m, t, a, b, c, d, e, f, g, h) SW_8_(m, t, i, j, k, l, n, o, p, q)
#define SW_SKIP_(a, b, c, d, e, f, g, h, i, j, k, l, n, o, p, q, ...) __VA_ARGS__
#define SW_AFTER_(...) SW_SKIP_(__VA_ARGS__)
#define SW_SOME_(...) SW_16_(__VA_ARGS__)
#define SW_48_(m, t, ...) SW_SOME_(m, t, __VA_ARGS__) SW_SOME_(m, t, SW_AFTER_(__VA_ARGS__)) \
    SW_SOME_(m, t, SW_AFTER_(SW_AFTER_(__VA_ARGS__)))
#define SW_PADS_ SW_PAD_, SW_PAD_, SW_PAD_, SW_PAD_, SW_PAD_, SW_PAD_, SW_PAD_, SW_PAD_
#define SW_FOR_(m, t, ...) \
    SW_48_(m, t, __VA_ARGS__, SW_PADS_, SW_PADS_, SW_PADS_, SW_PADS_, SW_PADS_, SW_PADS_)

/* An item's sw_field. */
#define SW_AT_(type, member) (((type *)0)->member)
#define SW_FIELD_(type, member, form, count, other, ...) \
    {.key = #member, .offset = offsetof(type, member), SW_##form##_FIELD_(type, member, count, other) \
     SW_INITIALISERS_(__VA_ARGS__, , , , )},
#define SW_ONE_FIELD_(type, member, count, other) \
    .schema = SW_SCHEMA_OF_(SW_AT_(type, member), other), .shape = SW_SHAPE_OF_(SW_AT_(type, member))
#define SW_INLINE_FIELD_(type, member, count, other) \
    .schema = SW_SCHEMA_OF_(SW_AT_(type, member)[0], other), .shape = SW_INLINE, \
    .max_count = SW_COUNT(SW_AT_(type, member))
#define SW_COUNTED_FIELD_(type, member, count, other) \
    SW_INLINE_FIELD_(type, member, , other), .count_at = SW_INT_AT_(type, count)
#define SW_BUFFER_FIELD_(type, member, counts, other) \
    .schema = SW_SCHEMA_OF_(SW_AT_(type, member)[0], other), .shape = SW_POINTED, \
    .count_at = SW_INT_AT_(type, SW_FIRST_ counts), .capacity_at = SW_INT_AT_(type, SW_LAST_ counts)
#define SW_INT_AT_(type, member) _Generic(SW_AT_(type, member), int: offsetof(type, member) + 1)
#define SW_FIRST_(a, ...) a
#define SW_LAST_(a, b) b
#define SW_IF_BLANK_() ~, SW_NOTHING_
#define SW_WITH_COMMA_(initialiser) , initialiser
#define SW_UNLESS_BLANK_(x) SW_CHOOSE_(SW_IF_BLANK_ x(), SW_WITH_COMMA_, ~)(x)
#define SW_INITIALISERS_(a, b, c, d, ...) \
    SW_UNLESS_BLANK_(a) SW_UNLESS_BLANK_(b) SW_UNLESS_BLANK_(c) SW_UNLESS_BLANK_(d)

/* The proof that a list is whole: no name is in it twice, and its items, taken as the initialisers
 * of a struct, use that up, so that one more initialiser lands on what comes after. */
typedef struct sw_a_member_is_left_out_of_SW_DESCRIBE { char unused; } sw_end_;
#define SW_NAME_(type, member, ...) char member;
#define SW_VALUE_(type, member, form, ...) SW_##form##_VALUE_(member),
#define SW_ONE_VALUE_(member) from->member
#define SW_BUFFER_VALUE_(member) from->member
#define SW_INLINE_VALUE_(member) {0}
#define SW_COUNTED_VALUE_(member) {0}
#define SW_HEAD_(...) SW_MEMBER_(SW_OPEN_(SW_FIRST_(__VA_ARGS__, ~)))
#define SW_MEMBER_(...) SW_FIRST_(__VA_ARGS__)
#define SW_FIELDS_OF_(type, ...) \
    __attribute__((unused)) static inline void type##_is_whole(const type *from, sw_end_ end) \
    { \
        _Static_assert(offsetof(type, SW_HEAD_(__VA_ARGS__)) == 0, "list the members in order"); \
        struct { type all; sw_end_ end; struct { SW_FOR_(SW_NAME_, type, __VA_ARGS__) } *names; } proof = \
            {.all.SW_HEAD_(__VA_ARGS__) = SW_FOR_(SW_VALUE_, type, __VA_ARGS__) end, NULL}; \
        (void)proof; \
        (void)from; \
    } \
    static const sw_field type##_described[] = {SW_FOR_(SW_FIELD_, type, __VA_ARGS__)}

/* clang-format on */

#endif
