/* Humanoids' joints by their shape. Limbs come in twins that hang from one joint: the legs are the
 * twins that reach the floor, and the arms the longest ones above them. */
#include "cooker/character/figure.h"

#include "import/space.h"

/* Shares of the whole height. */
static const float highest_sole = 0.2f;
static const float shortest_limb = 0.1f;
static const float shortest_back = 0.04f;

static const float twin_likeness = 0.7f;   /* the least ratio of two twins' lengths */
static const float longest_collar = 0.75f; /* of the upper arm's length */
static const float least_toes = 0.04f;     /* how far feet point ahead, of the leg's length */
static const float upright_cosine = 0.7f;

/* A joint with all the solid ones below it. */
typedef struct branch {
    int next;     /* the child that leads furthest, or -1 */
    float length; /* by way of those */
    sw_aabb box;
} branch;

static branch *measure_branches(const figure *body)
{
    const sw_model *model = body->model;
    branch *branches = SW_ARRAY(body->arena, branch, model->joint_count);
    for (int joint = 0; joint < model->joint_count; joint++) {
        branches[joint] = (branch){-1, 0, body->flesh[joint].box};
        space_include(&branches[joint].box, figure_at(body, joint));
    }
    for (int joint = model->joint_count - 1; joint >= 0; joint--) {
        int parent = model->joints[joint].parent;
        if (parent < 0 || !body->flesh[joint].solid) {
            continue;
        }
        branch *above = &branches[parent];
        float length = branches[joint].length +
                       glms_vec3_distance(figure_at(body, joint), figure_at(body, parent));
        if (length > above->length) {
            *above = (branch){joint, length, above->box};
        }
        space_include(&above->box, branches[joint].box.min);
        space_include(&above->box, branches[joint].box.max);
    }
    return branches;
}

/* Returns the length of one bone, which for the last of a limb is that of its flesh. */
static float bone_length(const figure *body, const branch *branches, int joint)
{
    if (joint < 0) {
        return 0;
    }
    int next = branches[joint].next;
    return next >= 0 ? glms_vec3_distance(figure_at(body, joint), figure_at(body, next))
                     : 2 * glms_vec3_distance(figure_at(body, joint), figure_middle(body, joint));
}

static float limb_length(const figure *body, const branch *branches, int joint)
{
    return fmaxf(branches[joint].length, bone_length(body, branches, joint));
}

static bool are_twins(const figure *body, const branch *branches, int a, int b)
{
    if (body->model->joints[a].parent != body->model->joints[b].parent || !body->flesh[a].solid ||
        !body->flesh[b].solid) {
        return false;
    }
    float first = limb_length(body, branches, a);
    float second = limb_length(body, branches, b);
    float longer = fmaxf(first, second);
    sw_vec3 apart = glms_vec3_sub(glms_vec3_center(branches[a].box.min, branches[a].box.max),
                                  glms_vec3_center(branches[b].box.min, branches[b].box.max));
    return fminf(first, second) > twin_likeness * longer &&
           fabsf(apart.y) < glms_vec3_norm(sw_vec3_flat(apart)) &&
           fabsf(figure_at(body, a).y - figure_at(body, b).y) < (1 - twin_likeness) * longer;
}

/* Returns how well a branch would do as a leg, or as an arm above `leg`; zero if not at all. */
static float suitability(const figure *body, const branch *branches, sw_aabb whole, int joint,
                         int leg)
{
    float height = whole.max.y - whole.min.y;
    float top = (figure_at(body, joint).y - whole.min.y) / height;
    float bottom = (branches[joint].box.min.y - whole.min.y) / height;
    if (leg < 0) {
        /* A skirt ends higher than the legs, and an ape's arms start higher. */
        return bottom < highest_sole && top - bottom > shortest_limb ? 3 - top - 2 * bottom : 0;
    }
    float length = limb_length(body, branches, joint) / height;
    bool above = figure_at(body, joint).y - figure_at(body, leg).y > shortest_back * height;
    return above && length > shortest_limb ? length : 0;
}

static bool find_twins(const figure *body, const branch *branches, int leg, int twins[SIDES])
{
    sw_aabb whole = space_empty_box();
    for (int joint = 0; joint < body->model->joint_count; joint++) {
        if (body->flesh[joint].solid) {
            space_include(&whole, branches[joint].box.min);
            space_include(&whole, branches[joint].box.max);
        }
    }
    float best = 0;
    for (int a = 0; a < body->model->joint_count; a++) {
        float own = suitability(body, branches, whole, a, leg);
        for (int b = a + 1; own > best && b < body->model->joint_count; b++) {
            float both = fminf(own, suitability(body, branches, whole, b, leg));
            if (both > best && are_twins(body, branches, a, b)) {
                best = both;
                twins[0] = a;
                twins[1] = b;
            }
        }
    }
    return best > 0;
}

/* The toes tell the front from the back. Without them, it is taken to face +Z. */
static sw_vec3 find_left(const figure *body, const branch *branches, const int legs[SIDES])
{
    sw_vec3 left = space_direction(
        sw_vec3_flat(glms_vec3_sub(figure_at(body, legs[0]), figure_at(body, legs[1]))));
    sw_vec3 ahead = glms_vec3_cross(left, sw_v3(0, 1, 0));
    float toes = 0;
    for (int side = 0; side < SIDES; side++) {
        sw_aabb box = branches[legs[side]].box;
        sw_vec3 middle = glms_vec3_center(box.min, box.max);
        toes += glms_vec3_dot(glms_vec3_sub(middle, figure_at(body, legs[side])), ahead) / SIDES;
    }
    bool clear = fabsf(toes) > least_toes * limb_length(body, branches, legs[0]);
    bool backwards = clear ? toes < 0 : ahead.z < 0;
    return backwards ? glms_vec3_negate(left) : left;
}

/* A limb may start with a collar bone or a hip bone, which is shorter than the two after it. */
static void give_twins(figure *body, const branch *branches, const int twins[SIDES], sw_vec3 left,
                       sw_role upper)
{
    sw_vec3 apart = glms_vec3_sub(branches[twins[0]].box.min, branches[twins[1]].box.min);
    int first = glms_vec3_dot(apart, left) > 0 ? 0 : 1;
    for (int side = 0; side < SIDES; side++) {
        int joint = twins[(first + side) % SIDES];
        int next = branches[joint].next;
        float length = bone_length(body, branches, joint);
        bool collar = next >= 0 && length < longest_collar * bone_length(body, branches, next) &&
                      length < bone_length(body, branches, branches[next].next);
        figure_give(body, upper + side, collar ? next : joint);
        if (collar && upper == SW_ROLE_UPPER_ARM_L) {
            figure_give(body, SW_ROLE_SHOULDER_L + side, joint);
        }
    }
}

void shape_find_limbs(figure *body)
{
    const branch *branches = measure_branches(body);
    int legs[SIDES];
    int arms[SIDES];
    if (find_twins(body, branches, -1, legs) && find_twins(body, branches, legs[0], arms)) {
        sw_vec3 left = find_left(body, branches, legs);
        give_twins(body, branches, legs, left, SW_ROLE_THIGH_L);
        give_twins(body, branches, arms, left, SW_ROLE_UPPER_ARM_L);
    }
}

/* A foot that is moved directly, with the leg reaching for it, hangs from the root. */
static int find_loose_foot(const figure *body, int shin)
{
    sw_vec3 knee = figure_at(body, shin);
    sw_vec3 ankle = glms_vec3_lerp(knee, figure_middle(body, shin), 2);
    float nearest = glms_vec3_distance(knee, ankle) / 2;
    int found = -1;
    for (int joint = 0; joint < body->model->joint_count; joint++) {
        float distance = glms_vec3_distance(figure_at(body, joint), ankle);
        if (distance < nearest && body->flesh[joint].count > 0 &&
            !figure_is_below(body, shin, joint)) {
            nearest = distance;
            found = joint;
        }
    }
    return found;
}

/* Where names were found, a limb with no named middle has none: what hangs from it is held. */
static void follow_limb(figure *body, const branch *branches, limb roles, int side, bool named)
{
    const int *joints = body->roles + side;
    if (!named || joints[roles.end] >= 0) {
        figure_give(body, roles.middle + side, branches[joints[roles.upper]].next);
    }
    if (joints[roles.middle] >= 0) {
        figure_give(body, roles.end + side, branches[joints[roles.middle]].next);
    }
}

/* Returns the child of `top` that a joint hangs from, or -1 if that leads to an arm. */
static int find_neck(const figure *body, int joint, int top)
{
    while (body->model->joints[joint].parent != top) {
        joint = body->model->joints[joint].parent;
    }
    bool is_arm = figure_is_below(body, body->roles[SW_ROLE_UPPER_ARM_L], joint) ||
                  figure_is_below(body, body->roles[SW_ROLE_UPPER_ARM_R], joint);
    return is_arm ? -1 : joint;
}

/* The head is the largest thing above the shoulders, or with no mesh the one after the neck. */
static void find_head(figure *body, int top)
{
    float shoulders = figure_between(body, body->rest, SW_ROLE_UPPER_ARM_L).y;
    int head = -1;
    float largest = 0;
    for (int joint = top + 1; figure_is_below(body, joint, top); joint++) {
        const flesh *part = &body->flesh[joint];
        int neck = find_neck(body, joint, top);
        sw_vec3 size = glms_vec3_sub(part->box.max, part->box.min);
        float bulk = part->count > 0
                         ? size.x * size.y * size.z
                         : (float)(body->bare && body->model->joints[joint].parent == neck);
        if (neck >= 0 && bulk > largest && figure_middle(body, joint).y > shoulders) {
            largest = bulk;
            head = joint;
        }
    }
    figure_give(body, SW_ROLE_HEAD, head);
    figure_give(body, SW_ROLE_NECK, head >= 0 ? find_neck(body, head, top) : -1);
}

void shape_find_rest(figure *body, bool named)
{
    const branch *branches = measure_branches(body);
    const int *roles = body->roles;
    for (int side = 0; side < SIDES; side++) {
        follow_limb(body, branches, ARM, side, named);
        follow_limb(body, branches, LEG, side, named);
        if (roles[SW_ROLE_SHIN_L + side] >= 0) {
            figure_give(body, SW_ROLE_FOOT_L + side,
                        find_loose_foot(body, roles[SW_ROLE_SHIN_L + side]));
        }
        if (roles[SW_ROLE_FOOT_L + side] >= 0) {
            figure_give(body, SW_ROLE_TOE_L + side, branches[roles[SW_ROLE_FOOT_L + side]].next);
        }
    }
    figure_give(body, SW_ROLE_HIPS,
                figure_common(body, roles[SW_ROLE_THIGH_L], roles[SW_ROLE_THIGH_R]));
    int top = figure_common(body, roles[SW_ROLE_UPPER_ARM_L], roles[SW_ROLE_UPPER_ARM_R]);
    if (top < 0 || (named && roles[SW_ROLE_SPINE] >= 0)) {
        return;
    }
    int spine = -1;
    for (int joint = top; joint >= 0 && !figure_is_below(body, roles[SW_ROLE_HIPS], joint);
         joint = body->model->joints[joint].parent) {
        spine = joint;
    }
    figure_give(body, SW_ROLE_SPINE, spine);
    figure_give(body, SW_ROLE_CHEST, spine >= 0 ? top : -1);
    if (roles[SW_ROLE_HEAD] < 0) {
        find_head(body, top);
    }
}

/* A four-legged beast's back is level, and square to its legs. */
bool shape_is_upright(const figure *body)
{
    sw_vec3 hips = figure_between(body, body->rest, SW_ROLE_THIGH_L);
    sw_vec3 back = sw_vec3_direction(hips, figure_between(body, body->rest, SW_ROLE_UPPER_ARM_L));
    const int *roles = body->roles;
    bool has_feet = roles[SW_ROLE_FOOT_L] >= 0 && roles[SW_ROLE_FOOT_R] >= 0;
    sw_vec3 feet = has_feet ? figure_between(body, body->rest, SW_ROLE_FOOT_L) : hips;
    return back.y > upright_cosine ||
           glms_vec3_dot(back, sw_vec3_direction(feet, hips)) > upright_cosine;
}
