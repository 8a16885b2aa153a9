#include "import/assimp/assimp.h"

#include <string.h>

#include <swarf/pose.h>

#include "import/keys.h"
#include "import/space.h"

enum {
    LONGEST_CHAIN = 32, /* of pivots above a node; Assimp makes up to 17 */
    USUAL_TICK_RATE = 25
};

typedef struct take {
    source *from;
    const char *name;
    sw_names *channels; /* aiNodeAnim by node name */
    sw_names *shapes;   /* aiMeshMorphAnim by node name, a star and a number */
    double start;       /* ticks */
    double rate;        /* ticks a second */
} take;

static void include_span(double first, double last, unsigned count, double span[2])
{
    /* A lone key is one that Assimp made up, at time zero, for what does not move. */
    if (count > 1) {
        span[0] = first < span[0] ? first : span[0];
        span[1] = last > span[1] ? last : span[1];
    }
}

#define INCLUDE_KEYS(keys, count, span)                                                    \
    ((count) > 0 ? include_span((keys)[0].mTime, (keys)[(count)-1].mTime, (count), (span)) \
                 : (void)0)

/* A take's stated duration can exceed its keys, so the keys decide. */
static float measure(take *clip, const struct aiAnimation *animation)
{
    double span[2] = {DBL_MAX, -DBL_MAX};
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        struct aiNodeAnim *channel = animation->mChannels[i];
        sw_names_set(clip->channels, channel->mNodeName.data, channel);
        INCLUDE_KEYS(channel->mPositionKeys, channel->mNumPositionKeys, span);
        INCLUDE_KEYS(channel->mRotationKeys, channel->mNumRotationKeys, span);
        INCLUDE_KEYS(channel->mScalingKeys, channel->mNumScalingKeys, span);
    }
    for (unsigned i = 0; i < animation->mNumMorphMeshChannels; i++) {
        struct aiMeshMorphAnim *channel = animation->mMorphMeshChannels[i];
        sw_names_set(clip->shapes, channel->mName.data, channel);
        /* Unlike the others, these keys have not been cut to the take, if it has a length. */
        double own[2] = {DBL_MAX, -DBL_MAX};
        INCLUDE_KEYS(channel->mKeys, channel->mNumKeys, own);
        if (animation->mDuration > 0 && own[0] <= own[1]) {
            own[0] = fmin(fmax(own[0], 0), animation->mDuration);
            own[1] = fmin(fmax(own[1], 0), animation->mDuration);
        }
        include_span(own[0], own[1], channel->mNumKeys, span);
    }
    clip->rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : USUAL_TICK_RATE;
    clip->start = span[0] <= span[1] ? span[0] : 0;
    return span[0] <= span[1] ? (float)((span[1] - span[0]) / clip->rate) : 0;
}

static float seconds_at(const take *clip, double ticks)
{
    return (float)((ticks - clip->start) / clip->rate);
}

static void add_vectors(const take *clip, sw_model_track track, const struct aiVectorKey *items,
                        unsigned count, sw_model_clip *out)
{
    keys list = {clip->from, clip->name, track};
    for (unsigned i = 0; i < count; i++) {
        struct aiVector3D value = items[i].mValue;
        keys_add(&list, seconds_at(clip, items[i].mTime), (float[]){value.x, value.y, value.z});
    }
    keys_finish(&list, out);
}

static void add_channel(const take *clip, const struct aiNodeAnim *channel, int joint,
                        sw_model_clip *out)
{
    add_vectors(clip, (sw_model_track){joint, SW_CHANNEL_POSITION}, channel->mPositionKeys,
                channel->mNumPositionKeys, out);
    keys list = {clip->from, clip->name, {joint, SW_CHANNEL_ROTATION}};
    for (unsigned i = 0; i < channel->mNumRotationKeys; i++) {
        struct aiQuaternion value = channel->mRotationKeys[i].mValue;
        keys_add(&list, seconds_at(clip, channel->mRotationKeys[i].mTime),
                 (float[]){value.x, value.y, value.z, value.w});
    }
    keys_finish(&list, out);
    add_vectors(clip, (sw_model_track){joint, SW_CHANNEL_SCALE}, channel->mScalingKeys,
                channel->mNumScalingKeys, out);
}

/* Plays a chain of joints at every time that any of them has a key, as tracks of one node. */
static void flatten(const take *clip, const sw_model *chain, const sw_model_clip *motion, int node,
                    sw_model_clip *out)
{
    int count = 0;
    for (int i = 0; i < motion->track_count; i++) {
        count += motion->tracks[i].key_count;
    }
    float *times = SW_ARRAY(clip->from->arena, float, count);
    for (int i = 0, at = 0; i < motion->track_count; at += motion->tracks[i++].key_count) {
        memcpy(&times[at], motion->tracks[i].times, sizeof(float) * motion->tracks[i].key_count);
    }
    space_sort(times, count);
    keys position = {clip->from, clip->name, {node, SW_CHANNEL_POSITION}};
    keys rotation = {clip->from, clip->name, {node, SW_CHANNEL_ROTATION}};
    keys scale = {clip->from, clip->name, {node, SW_CHANNEL_SCALE}};
    for (int i = 0; i < count; i++) {
        if (i == 0 || times[i] > times[i - 1]) {
            sw_local local = space_decompose(
                sw_pose_joint_matrix(chain, motion, times[i], false, chain->joint_count - 1));
            keys_add(&position, times[i], local.position.raw);
            keys_add(&rotation, times[i], local.rotation.raw);
            keys_add(&scale, times[i], local.scale.raw);
        }
    }
    keys_finish(&position, out);
    keys_finish(&rotation, out);
    keys_finish(&scale, out);
}

static void add_node(const take *clip, const struct aiNode *origin, int node, sw_model_clip *out)
{
    const struct aiNode *links[LONGEST_CHAIN] = {origin};
    int count = 1;
    /* For a node with only a pre-rotation, as Mixamo's and 3ds Max's bones are, Assimp makes pivots
     * and yet puts the whole transform in the node's own channel. */
    bool whole = sw_names_get(clip->channels, origin->mName.data) != NULL;
    while (!whole && count < LONGEST_CHAIN && links[count - 1]->mParent &&
           assimp_is_pivot(links[count - 1]->mParent)) {
        links[count] = links[count - 1]->mParent;
        count++;
    }
    sw_model_joint joints[LONGEST_CHAIN];
    sw_model_track tracks[3 * LONGEST_CHAIN];
    sw_model_clip motion = {.seconds = SW_MODEL_MAX_SECONDS, .tracks = tracks};
    for (int i = 0; i < count; i++) {
        const struct aiNode *link = links[count - 1 - i];
        sw_local rest = space_decompose(assimp_matrix(&link->mTransformation));
        joints[i] = (sw_model_joint){.parent = i - 1, .rest = rest};
        const struct aiNodeAnim *channel = sw_names_get(clip->channels, link->mName.data);
        if (channel) {
            add_channel(clip, channel, count > 1 ? i : node, count > 1 ? &motion : out);
        }
    }
    if (motion.track_count > 0) {
        flatten(clip, &(sw_model){.joints = joints, .joint_count = count}, &motion, node, out);
    }
}

/* A key lists only the shapes that have a value at its time. */
static void add_weights(const take *clip, const source_node *node, sw_model_clip *out)
{
    const struct aiMeshMorphAnim *channel =
        node->morph_count > 0
            ? sw_names_get(clip->shapes, sw_arena_format(clip->from->arena, "%s*0", node->name))
            : NULL;
    for (int shape = 0; channel && shape < node->morph_count; shape++) {
        keys list = {clip->from, clip->name, {node->first_morph + shape, SW_CHANNEL_WEIGHT}};
        for (unsigned i = 0; i < channel->mNumKeys; i++) {
            const struct aiMeshMorphKey *key = &channel->mKeys[i];
            for (unsigned j = 0; j < key->mNumValuesAndWeights; j++) {
                if (key->mValues[j] == (unsigned)shape) {
                    keys_add(&list, seconds_at(clip, key->mTime),
                             &(float){(float)key->mWeights[j]});
                }
            }
        }
        keys_finish(&list, out);
    }
}

void assimp_clips(source *from, const struct aiScene *scene, const struct aiNode *const *origins)
{
    from->clips = SW_ARRAY(from->arena, sw_model_clip, scene->mNumAnimations);
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = scene->mAnimations[i];
        take clip = {.from = from,
                     .name = sw_arena_text(from->arena, animation->mName.data),
                     .channels = sw_names_create(from->arena),
                     .shapes = sw_names_create(from->arena)};
        sw_model_clip *out = &from->clips[from->clip_count++];
        out->name = clip.name;
        out->seconds = measure(&clip, animation);
        out->tracks = SW_ARRAY(from->arena, sw_model_track, 3 * (size_t)from->node_count);
        for (int node = 0; node < from->node_count; node++) {
            add_node(&clip, origins[node], node, out);
            add_weights(&clip, &from->nodes[node], out);
        }
    }
}
