/* Humanoids' joints by their names. A name is cut into words, of which its side, its numbers and
 * any prefix are dropped: "mixamorig:LeftForeArm", "Bip01 L Forearm" and "DEF-forearm.L" all leave
 * "forearm". */
#include "cooker/character/figure.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_KEY = 64,
    /* Each of these counts against a joint, and outweighs all that come before it. */
    PREFIX_COST = 1 << 8,
    NOT_DEFORMING_COST = 1 << 16,
    HOLLOW_COST = 1 << 17,
    RIGIFY_SPINES = 4 /* with so many, and no hips, the first of them is the hips */
};

/* For each role, the likeliest first. A limb's upper roles choose before its lower ones, so "leg"
 * is the shin for Mixamo, which has an "upleg", and the thigh for Kenney. */
static const char *const role_words[SW_ROLE_COUNT] = {
    [SW_ROLE_HIPS] = " hips pelvis hip ",
    [SW_ROLE_SPINE] = (" spine lowerspine spinelower lowerback abdomen abdomenlower waist belly "
                       "torso upperbody body chest upperchest chestlower chestupper ribs ribcage "),
    [SW_ROLE_NECK] = " neck necklower necktwist ",
    [SW_ROLE_HEAD] = " head ",
    [SW_ROLE_SHOULDER_L] = " clavicle collar collarbone shoulder scapula ",
    [SW_ROLE_UPPER_ARM_L] = " upperarm armupper uparm armstretch arm shldrbend shldr shoulder ",
    [SW_ROLE_FOREARM_L] = " forearm lowerarm armlower lowarm forearmstretch forearmbend elbow ",
    [SW_ROLE_HAND_L] = " hand wrist fist ",
    [SW_ROLE_THIGH_L] = " thigh upperleg legupper upleg thighstretch thighbend leg hip ",
    [SW_ROLE_SHIN_L] = " shin calf lowerleg leglower lowleg knee legstretch leg ",
    [SW_ROLE_FOOT_L] = " foot ankle ",
    [SW_ROLE_TOE_L] = " toe toes toebase ball ",
};

static const char *const side_words[SIDES] = {" l left lf ", " r right rt "};
static const char idle_words[] = " def org jnt joint bone bn bind deform skin x c m ";
static const char control_words[] = " ik fk ctrl ctl control mch vis wgt pole target tweak ";

/* Returns where a word comes in a list, or -1. */
static int place_in(const char *list, const char *word)
{
    char spaced[LONGEST_KEY + sizeof "  "];
    snprintf(spaced, sizeof spaced, " %s ", word);
    const char *found = list ? strstr(list, spaced) : NULL;
    return found ? (int)(found - list) : -1;
}

static bool is_letter(unsigned char byte)
{
    return isalpha(byte) || byte > SCHAR_MAX;
}

/* "LThigh2" is "L", "Thigh" and "2". */
static bool starts_word(const unsigned char *at)
{
    return !isdigit(at[0]) != !isdigit(at[-1]) ||
           (isupper(at[0]) && (islower(at[-1]) || islower(at[1])));
}

sw_texts names_split(sw_arena *arena, const char *name)
{
    for (const char *at = name; *at; at++) {
        name = *at == ':' || *at == '|' ? at + 1 : name;
    }
    sw_texts words = {SW_ARRAY(arena, const char *, strlen(name))};
    char *out = SW_ARRAY(arena, char, 2 * strlen(name) + 2);
    bool inside = false;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        bool kept = is_letter(*at) || isdigit(*at);
        if (kept && (!inside || starts_word(at))) {
            words.items[words.count++] = ++out;
        }
        if (kept) {
            *out++ = (char)tolower(*at);
        }
        inside = kept;
    }
    return words;
}

/* What is left of a name. */
typedef struct reading {
    sw_texts words;
    int side; /* or -1 */
    bool control, deforming;
} reading;

static reading read_name(sw_arena *arena, const char *name)
{
    static const char *const joined_sides[SIDES] = {"left", "right"}; /* as in "lefthand" */
    sw_texts all = names_split(arena, name);
    reading found = {{all.items, 0}, .side = -1};
    for (int i = 0; i < all.count; i++) {
        const char *word = all.items[i];
        found.control |= place_in(control_words, word) >= 0;
        found.deforming |= strcmp(word, "def") == 0;
        for (int side = 0; side < SIDES; side++) {
            size_t length = strlen(joined_sides[side]);
            bool whole = place_in(side_words[side], word) >= 0;
            if (whole || strncmp(word, joined_sides[side], length) == 0) {
                found.side = side;
                word += whole ? strlen(word) : length;
            }
        }
        if (word[0] && !isdigit((unsigned char)word[0]) && place_in(idle_words, word) < 0) {
            found.words.items[found.words.count++] = word;
        }
    }
    return found;
}

static int rank_reading(const reading *name, sw_role role)
{
    int side = role > SW_ROLE_HEAD ? (int)(role - SW_ROLE_SHOULDER_L) % SIDES : -1;
    for (int first = 0; !name->control && name->side == side && first < name->words.count;
         first++) {
        char key[LONGEST_KEY] = "";
        for (int i = first; i < name->words.count; i++) {
            strncat(key, name->words.items[i], sizeof key - 1 - strlen(key));
        }
        /* The longest ending that means anything decides: an "upper arm" is no "arm". */
        for (int other = 0; other < SW_ROLE_COUNT; other++) {
            if (place_in(role_words[other], key) >= 0) {
                int place = place_in(role_words[(int)role - (side == 1)], key);
                return place < 0 ? -1
                                 : place + PREFIX_COST * sw_int_min(first, LONGEST_KEY) +
                                       NOT_DEFORMING_COST * !name->deforming;
            }
        }
    }
    return -1;
}

int names_rank(sw_arena *arena, const char *name, sw_role role)
{
    reading words = read_name(arena, name);
    return rank_reading(&words, role);
}

static int rank_joint(const figure *body, const reading *names, int joint, sw_role role)
{
    int rank = figure_role_of(body, joint) < 0 ? rank_reading(&names[joint], role) : -1;
    return rank < 0 ? -1 : rank + HOLLOW_COST * !body->flesh[joint].solid;
}

/* Of equals the topmost wins, as "thigh" does over its second half "thigh.001". */
static void choose(figure *body, const reading *names, sw_role role)
{
    /* A rig's controls may be called "hips" or "head" though none of its true bones is. */
    int thigh = body->roles[SW_ROLE_THIGH_L];
    int best = thigh >= 0 && names[thigh].deforming ? NOT_DEFORMING_COST : INT_MAX;
    bool given = body->roles[role] >= 0;
    for (int joint = 0; !given && joint < body->model->joint_count; joint++) {
        int rank = rank_joint(body, names, joint, role);
        if (rank >= 0 && rank < best) {
            best = rank;
            body->roles[role] = joint;
        }
    }
}

/* The back is a run of joints with no names of their own, which may go on to the head. */
static void choose_back(figure *body, const reading *names)
{
    int back[SW_MODEL_MAX_JOINTS];
    int count = 0;
    bool deforming = names[body->roles[SW_ROLE_THIGH_L]].deforming;
    for (int joint = 0; joint < body->model->joint_count; joint++) {
        int rank = rank_joint(body, names, joint, SW_ROLE_SPINE);
        if (rank >= 0 && rank < (deforming ? NOT_DEFORMING_COST : HOLLOW_COST) &&
            !figure_is_below(body, body->roles[SW_ROLE_HIPS], joint)) {
            back[count++] = joint;
        }
    }
    int fork = figure_common(body, body->roles[SW_ROLE_THIGH_L], body->roles[SW_ROLE_THIGH_R]);
    figure_give(body, SW_ROLE_HIPS,
                count >= RIGIFY_SPINES || (fork < 0 && count > 0) ? back[0] : fork);
    sw_vec3 shoulders = figure_between(body, body->rest, SW_ROLE_UPPER_ARM_L);
    sw_vec3 up = glms_vec3_sub(shoulders, figure_between(body, body->rest, SW_ROLE_THIGH_L));
    int below = 0; /* how many are lower than the shoulders */
    for (int i = 0; i < count; i++) {
        if (!figure_is_below(body, body->roles[SW_ROLE_HIPS], back[i])) {
            figure_give(body, SW_ROLE_SPINE, back[i]);
        }
        bool lower = glms_vec3_dot(glms_vec3_sub(figure_at(body, back[i]), shoulders), up) < 0;
        below = lower ? i + 1 : below;
    }
    if (below > 0 && !figure_is_below(body, body->roles[SW_ROLE_SPINE], back[below - 1])) {
        figure_give(body, SW_ROLE_CHEST, back[below - 1]);
    }
    if (below < count && body->roles[SW_ROLE_HEAD] < 0) {
        figure_give(body, SW_ROLE_HEAD, back[count - 1]);
        figure_give(body, SW_ROLE_NECK, back[below]);
    }
}

void names_find_roles(figure *body)
{
    static const sw_role paired[] = {SW_ROLE_THIGH_L, SW_ROLE_SHIN_L,      SW_ROLE_FOOT_L,
                                     SW_ROLE_TOE_L,   SW_ROLE_UPPER_ARM_L, SW_ROLE_FOREARM_L,
                                     SW_ROLE_HAND_L,  SW_ROLE_SHOULDER_L};
    reading *names = SW_ARRAY(body->arena, reading, body->model->joint_count);
    for (int i = 0; i < body->model->joint_count; i++) {
        names[i] = read_name(body->arena, body->model->joints[i].name);
    }
    for (int i = 0; i < SW_COUNT(paired) * SIDES; i++) {
        choose(body, names, paired[i / SIDES] + i % SIDES);
    }
    choose(body, names, SW_ROLE_HIPS);
    choose(body, names, SW_ROLE_NECK);
    choose(body, names, SW_ROLE_HEAD);
    if (figure_has_limbs(body)) {
        choose_back(body, names);
    }
}
