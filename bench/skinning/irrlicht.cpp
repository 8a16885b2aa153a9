#include "skinning/irrlicht.h"

#include <swarf/pose.h>

#include <irrlicht/irrlicht.h>

#include <vector>

#include "asset/formats.h"

using namespace irr;
using Joint = scene::ISkinnedMesh::SJoint;

struct irrlicht {
    IrrlichtDevice *device;
};

namespace
{

/* Irrlicht has one time line for a mesh, on which the clips follow each other. */
const float FRAMES_A_SECOND = 60;

core::vector3df vector_of(const float *v)
{
    return {v[0], v[1], v[2]};
}

/* Its skinned meshes rotate by the inverse of a key. */
core::quaternion rotation_of(const float *q)
{
    return {-q[0], -q[1], -q[2], q[3]};
}

std::vector<Joint *> add_joints(scene::ISkinnedMesh *mesh, const sw_model *model)
{
    std::vector<Joint *> joints;
    for (int i = 0; i < model->joint_count; i++) {
        const sw_model_joint &source = model->joints[i];
        Joint *joint = mesh->addJoint(source.parent < 0 ? nullptr : joints[source.parent]);
        sw_mat4 rest =
            sw_mat4_compose(source.rest.position, source.rest.rotation, source.rest.scale);
        joint->LocalMatrix.setM(&rest.raw[0][0]);
        joint->GlobalInversedMatrix.setM(&source.inverse_bind.raw[0][0]);
        joint->Animatedposition = vector_of(source.rest.position.raw);
        joint->Animatedrotation = rotation_of(source.rest.rotation.raw);
        joint->Animatedscale = vector_of(source.rest.scale.raw);
        joints.push_back(joint);
    }
    return joints;
}

void add_vertex(scene::ISkinnedMesh *mesh, const std::vector<Joint *> &joints,
                const sw_model_vertex &vertex)
{
    scene::SSkinMeshBuffer *buffer = mesh->getMeshBuffers().getLast();
    for (int i = 0; i < 4 && vertex.weights[i] > 0; i++) {
        scene::ISkinnedMesh::SWeight *weight = mesh->addWeight(joints[vertex.joints[i]]);
        weight->buffer_id = static_cast<u16>(mesh->getMeshBufferCount() - 1);
        weight->vertex_id = buffer->Vertices_Standard.size();
        weight->strength = static_cast<float>(vertex.weights[i]) / UINT16_MAX;
    }
    video::SColor color(255, vertex.color[0] >> 8, vertex.color[1] >> 8, vertex.color[2] >> 8);
    buffer->Vertices_Standard.push_back(video::S3DVertex(
        vector_of(vertex.position.raw), vector_of(vertex.normal.raw), color, {0, 0}));
}

void add_buffers(scene::ISkinnedMesh *mesh, const std::vector<Joint *> &joints,
                 const sw_model *model)
{
    for (int i = 0; i < model->mesh_count; i++) {
        scene::SSkinMeshBuffer *buffer = mesh->addMeshBuffer();
        std::vector<int> places(model->vertex_count, -1);
        sw_model_range range = model->meshes[i].lods[0];
        for (int at = range.first; at < range.first + range.count; at++) {
            uint32_t index = model->indices[at];
            if (places[index] < 0) {
                places[index] = static_cast<int>(buffer->Vertices_Standard.size());
                add_vertex(mesh, joints, model->vertices[index]);
            }
            buffer->Indices.push_back(static_cast<u16>(places[index]));
        }
    }
}

void add_keys(scene::ISkinnedMesh *mesh, Joint *joint, const sw_model_track &track, float first)
{
    for (int key = 0; key < track.key_count; key++) {
        float frame = first + track.times[key] * FRAMES_A_SECOND;
        if (track.channel == SW_CHANNEL_ROTATION) {
            *mesh->addRotationKey(joint) = {frame, rotation_of(track.values + 4 * key)};
        } else if (track.channel == SW_CHANNEL_POSITION) {
            *mesh->addPositionKey(joint) = {frame, vector_of(track.values + 3 * key)};
        } else {
            *mesh->addScaleKey(joint) = {frame, vector_of(track.values + 3 * key)};
        }
    }
}

/* Returns the first frame of each clip, and one more where a further clip would begin. */
std::vector<int> add_clips(scene::ISkinnedMesh *mesh, const std::vector<Joint *> &joints,
                           const irrlicht_desc *desc)
{
    std::vector<int> starts = {0};
    for (int i = 0; i < desc->crowd->clip_count; i++) {
        const sw_model_clip *clip = sw_model_find_clip(desc->model, desc->crowd->clips[i]);
        for (int track = 0; track < clip->track_count; track++) {
            add_keys(mesh, joints[clip->tracks[track].joint], clip->tracks[track],
                     static_cast<float>(starts.back()));
        }
        starts.push_back(starts.back() + static_cast<int>(clip->seconds * FRAMES_A_SECOND) + 1);
    }
    return starts;
}

/* Returns how far its skinning of the first mesh strays from ours, some way into the first clip. */
float measure_disagreement(scene::ISkinnedMesh *mesh, const irrlicht_desc *desc)
{
    const float seconds = 0.3f;
    const sw_model *model = desc->model;
    std::vector<sw_local> pose(model->joint_count);
    std::vector<sw_mat4> palette(model->joint_count);
    sw_pose_sample(model, sw_model_find_clip(model, desc->crowd->clips[0]), seconds, false,
                   pose.data());
    sw_pose_matrices(model, pose.data(), palette.data());
    sw_pose_palette(model, palette.data(), palette.data());
    mesh->animateMesh(seconds * FRAMES_A_SECOND, 1);
    mesh->skinMesh();
    const scene::SSkinMeshBuffer *buffer = mesh->getMeshBuffers()[0];
    float worst = 0;
    for (u32 i = 0; i < buffer->Indices.size(); i++) {
        uint32_t index = model->indices[model->meshes[0].lods[0].first + i];
        sw_vec3 ours = sw_pose_skin(&model->vertices[index], palette.data());
        worst = fmaxf(worst,
                      buffer->getPosition(buffer->Indices[i]).getDistanceFrom(vector_of(ours.raw)));
    }
    return worst;
}

void add_characters(scene::ISceneManager *scene, const irrlicht_desc *desc)
{
    scene::ISkinnedMesh *mesh = scene->createSkinnedMesh();
    std::vector<Joint *> joints = add_joints(mesh, desc->model);
    add_buffers(mesh, joints, desc->model);
    std::vector<int> starts = add_clips(mesh, joints, desc);
    mesh->finalize();
    SW_ASSERT(measure_disagreement(mesh, desc) < 0.01f);
    for (int i = 0; i < desc->crowd->count; i++) {
        const sw_crowd_member &member = desc->crowd->members[i];
        scene::IAnimatedMeshSceneNode *node = scene->addAnimatedMeshSceneNode(
            mesh, nullptr, -1, vector_of(member.position.raw), {0, glm_deg(member.yaw), 0});
        int first = starts[member.clip];
        int length = starts[member.clip + 1] - 1 - first;
        node->setFrameLoop(first, first + length);
        node->setAnimationSpeed(FRAMES_A_SECOND);
        node->setCurrentFrame(static_cast<float>(first) +
                              static_cast<float>(length * member.phase) / 65536);
        /* As its users would for a crowd: no copy of the materials for each node. */
        node->setReadOnlyMaterials(true);
    }
    mesh->drop();
}

} // namespace

irrlicht *irrlicht_create(const irrlicht_desc *desc)
{
    SIrrlichtCreationParameters parameters;
    parameters.DriverType = video::EDT_NULL;
    parameters.WindowSize = core::dimension2du(desc->width, desc->height);
    parameters.LoggingLevel = ELL_NONE;
    IrrlichtDevice *device = createDeviceEx(parameters);
    if (!device) {
        return nullptr;
    }
    device->getTimer()->stop();
    scene::ISceneManager *scene = device->getSceneManager();
    add_characters(scene, desc);
    sw_vec3 ahead =
        glms_vec3_add(desc->camera.position, sw_vec3_forward(desc->camera.yaw, desc->camera.pitch));
    scene::ICameraSceneNode *camera = scene->addCameraSceneNode(
        nullptr, vector_of(desc->camera.position.raw), vector_of(ahead.raw));
    camera->setFOV(desc->camera.fov);
    scene->addLightSceneNode()->setLightType(video::ELT_DIRECTIONAL);
    return new irrlicht{device};
}

int irrlicht_frame(irrlicht *peer, unsigned milliseconds)
{
    video::IVideoDriver *driver = peer->device->getVideoDriver();
    peer->device->getTimer()->setTime(milliseconds);
    driver->beginScene();
    peer->device->getSceneManager()->drawAll();
    driver->endScene();
    return static_cast<int>(driver->getPrimitiveCountDrawn());
}

void irrlicht_destroy(irrlicht *peer)
{
    peer->device->drop();
    delete peer;
}
