/* A model or a level, as plain data to read. Get one from sw_content_model.
 *
 * Everything is in the model's space (for a level, the world's): metres, +Y up, in the rest pose.
 * A loaded model has been validated: every index is in range and every number is finite. Names
 * are never NULL, and -1 stands for "none" among indices. */
#ifndef SWARF_MODEL_H
#define SWARF_MODEL_H

#include <swarf/image.h>
#include <swarf/math.h>

SW_BEGIN

enum {
    SW_MODEL_LODS = 4,
    SW_MODEL_MAX_JOINTS = 1024,
    SW_MODEL_MAX_BLEND_CLIPS = 32,
    SW_MODEL_MAX_VERTICES = 3000000,
    SW_MODEL_MAX_TRIANGLES = 2000000,
    SW_MODEL_MAX_NUMBER = 1000000000, /* the size of any coordinate or factor */
    SW_MODEL_MAX_SECONDS = 3600,
    SW_MODEL_MAX_ITEMS = 65536,   /* of meshes, materials, clips, entities and every other list */
    SW_MODEL_MAX_FILE = 512 << 20 /* bytes, cooked but not compressed */
};

/* 64 bytes, ready for a vertex buffer. Triangles are counter-clockwise seen from the front. */
typedef struct sw_model_vertex {
    sw_vec3 position;
    sw_vec3 normal;
    sw_vec2 uv;
    sw_vec2 light_uv;    /* the second set: for the light map, or for a material's maps */
    uint16_t color[4];   /* linear light and alpha, of 65,535 */
    uint16_t joints[4];  /* heaviest first */
    uint16_t weights[4]; /* they sum to 65,535 if the model has joints */
} sw_model_vertex;

/* A run of the model's indices, which count from the model's first vertex. */
typedef struct sw_model_range {
    int first, count;
} sw_model_range;

/* One draw call. A level has one for each object and material, so that they can be culled; the
 * parts of a character or a prop are merged by material. It leaves out those that start hidden. */
typedef struct sw_model_mesh {
    const char *name;
    int material;
    int entity;        /* the entity that it belongs to */
    bool skinned;      /* joints move it; otherwise it may be drawn as it is */
    bool light_mapped; /* the model has a light map, and this mesh has a place on it */
    sw_aabb bounds;    /* in any pose of any clip, with all of its parts and morphs */
    /* From full detail to the least. A level may be empty, or repeat the one before. */
    sw_model_range lods[SW_MODEL_LODS];
    bool has_tangents; /* the model's `tangents` hold the file's own for it */
    bool morphed;      /* a morph moves some of its vertices */
} sw_model_mesh;

/* An object that the file names, which can be shown or hidden. */
typedef struct sw_model_part {
    const char *name;
    bool hidden; /* until it is shown */
} sw_model_part;

/* The triangles that one part has in one mesh. To show other parts than usual, draw their pieces
 * instead of the meshes. */
typedef struct sw_model_piece {
    int mesh, part;
    sw_model_range lods[SW_MODEL_LODS];
} sw_model_piece;

/* What a morph at a weight of 1 adds to a vertex, before joints move it. */
typedef struct sw_model_delta {
    uint32_t vertex;
    sw_vec3 position, normal;
} sw_model_delta;

/* A morph target, or blend shape. */
typedef struct sw_model_morph {
    const char *name;
    float weight;           /* at rest; the vertices do not include it */
    sw_model_delta *deltas; /* in the order of their vertices, at every level of detail */
    int delta_count;
} sw_model_morph;

typedef enum sw_model_alpha {
    SW_ALPHA_OPAQUE,
    SW_ALPHA_MASK, /* drawn only where alpha reaches the material's cutoff */
    SW_ALPHA_BLEND
} sw_model_alpha;

typedef enum sw_model_map_kind {
    SW_MAP_COLOR,
    SW_MAP_EMISSIVE,
    SW_MAP_NORMAL,    /* in tangent space, with green pointing up the picture */
    SW_MAP_FINISH,    /* roughness in green and metal in blue */
    SW_MAP_OCCLUSION, /* in red */
    SW_MAP_COUNT
} sw_model_map_kind;

typedef struct sw_model_map {
    int texture;
    int uv_set;           /* 0 for a vertex's `uv`, 1 for its `light_uv` */
    sw_vec3 transform[2]; /* the texture's u and v are these dotted with (u, v, 1) */
} sw_model_map;

/* As in glTF: a map multiplies its factors, and the vertex's colour multiplies `color`. */
typedef struct sw_model_material {
    const char *name;
    sw_vec4 color;    /* linear light and alpha */
    sw_vec3 emissive; /* linear light times its strength, so it may exceed 1 */
    float roughness, metallic;
    sw_model_map maps[SW_MAP_COUNT];
    sw_vec2 finish_mean; /* of that map's roughness and metal, for what reads no maps; or ones */
    float normal_scale;  /* of the normal map's x and y */
    float occlusion_strength; /* 0 ignores the map */
    float transmission;       /* the share of diffuse light that passes through, as in glass */
    sw_model_alpha alpha;
    float alpha_cutoff;
    bool double_sided;
    bool unlit;
} sw_model_material;

typedef enum sw_model_wrap {
    SW_WRAP_REPEAT,
    SW_WRAP_CLAMP,
    SW_WRAP_MIRROR
} sw_model_wrap;

typedef struct sw_model_texture {
    const char *name;
    sw_image image;
    bool is_data;          /* it holds normals or shares, not sRGB colours */
    bool nearest;          /* shows square pixels when enlarged */
    bool nearest_reduced;  /* mixes no pixels when reduced */
    bool no_mipmaps;       /* has no smaller copies for that */
    sw_model_wrap wrap[2]; /* along u and v */
} sw_model_texture;

/* A joint relative to its parent: scaled, then rotated, then moved. A pose is an array of these,
 * one for each joint. */
typedef struct sw_local {
    sw_quat rotation;
    sw_vec3 position;
    sw_vec3 scale;
} sw_local;

/* A bone, or an object that a clip moves. Parents come before their children, and a joint's
 * descendants follow it without a gap. */
typedef struct sw_model_joint {
    const char *name;
    int parent;
    int descendants; /* how many joints after this one are below it */
    sw_local rest;
    sw_mat4 inverse_bind; /* from the vertices' space to the joint's */
} sw_model_joint;

/* What a joint is to a humanoid. Left and right are its own. */
typedef enum sw_role {
    SW_ROLE_HIPS,
    SW_ROLE_SPINE,
    SW_ROLE_CHEST,
    SW_ROLE_NECK,
    SW_ROLE_HEAD,
    SW_ROLE_SHOULDER_L,
    SW_ROLE_SHOULDER_R,
    SW_ROLE_UPPER_ARM_L,
    SW_ROLE_UPPER_ARM_R,
    SW_ROLE_FOREARM_L,
    SW_ROLE_FOREARM_R,
    SW_ROLE_HAND_L,
    SW_ROLE_HAND_R,
    SW_ROLE_THIGH_L,
    SW_ROLE_THIGH_R,
    SW_ROLE_SHIN_L,
    SW_ROLE_SHIN_R,
    SW_ROLE_FOOT_L,
    SW_ROLE_FOOT_R,
    SW_ROLE_TOE_L,
    SW_ROLE_TOE_R,
    SW_ROLE_COUNT
} sw_role;

typedef enum sw_model_channel {
    SW_CHANNEL_POSITION,
    SW_CHANNEL_ROTATION,
    SW_CHANNEL_SCALE,
    SW_CHANNEL_WEIGHT, /* of a morph */
    SW_CHANNEL_ROOT    /* x, y, z and yaw of the whole model, from where the clip starts */
} sw_model_channel;

/* Keys to interpolate linearly. Two keys at one time make a step. */
typedef struct sw_model_track {
    int joint; /* or for a weight, the morph */
    sw_model_channel channel;
    int key_count;
    float *times;
    float *values; /* sw_model_channel_width of them for each key */
} sw_model_track;

/* A named moment of a clip, such as a footstep. */
typedef struct sw_model_event {
    const char *name;
    float time;
} sw_model_event;

/* What has no track stays in the rest pose. */
typedef struct sw_model_clip {
    const char *name;
    float seconds;          /* may be zero */
    sw_model_track *tracks; /* in the order of their joints */
    int track_count;
    sw_model_track *morph_tracks; /* in the order of their morphs */
    int morph_track_count;
    sw_model_event *events; /* in the order of their times */
    int event_count;
    sw_vec3 velocity;           /* over the ground, that it was made for; zero if unknown */
    sw_model_track root_motion; /* travel that the joints' tracks leave out; it may have no keys */
    float contact; /* of a gait: when the left foot is in the middle of its first stance */
    int cycles;    /* of a gait: how many times the left foot comes down; otherwise zero */
} sw_model_clip;

/* A game's name for a clip: "run" for "Running_A". */
typedef struct sw_model_alias {
    const char *name;
    int clip;
} sw_model_alias;

/* Gaits that are mixed by speed and direction. */
typedef struct sw_model_blend {
    const char *name;
    int *clips; /* at least one */
    int clip_count;
} sw_model_blend;

typedef enum sw_property_type {
    SW_PROPERTY_NUMBER, /* true and false are 1 and 0 */
    SW_PROPERTY_TEXT,
    SW_PROPERTY_VECTOR
} sw_property_type;

/* A custom property of an object in the editor. */
typedef struct sw_property {
    const char *name;
    sw_property_type type;
    const char *text; /* of any type, as it would be typed */
    double number;
    sw_vec3 vector; /* as it was typed: its axes are not converted */
} sw_property;

typedef struct sw_properties {
    sw_property *items;
    int count;
} sw_properties;

typedef enum sw_volume_kind {
    SW_VOLUME_BOX,
    SW_VOLUME_SPHERE,
    SW_VOLUME_CAPSULE,
    SW_VOLUME_HULL,
    SW_VOLUME_MESH
} sw_volume_kind;

/* A shape in its place, with all scale applied. One that scale has sheared or squashed out of
 * its kind has become a hull. */
typedef struct sw_volume {
    sw_volume_kind kind;
    sw_vec3 center;    /* of a box, a sphere or a capsule; otherwise zero */
    sw_quat rotation;  /* of a box, or of a capsule from upright; otherwise none */
    sw_vec3 half_size; /* of a box */
    float radius;
    float half_height; /* from a capsule's centre to the centre of a cap */
    sw_vec3 *points;   /* of a hull or a mesh, already in place */
    int point_count;
    uint32_t *indices; /* three for each triangle of a mesh */
    int index_count;
    sw_aabb bounds;
} sw_volume;

/* An object with a `type`. */
typedef struct sw_model_entity {
    const char *name;
    const char *type;
    sw_vec3 position;
    sw_quat rotation; /* turns +Z to where the object faces, which is its -Y in Blender */
    sw_vec3 scale;
    float yaw;
    int joint; /* the joint that carries it */
    /* The shape that its `collider` names, or the box around its mesh, or for an empty object a
     * box that reaches as far as its scale. A `trigger` is neither drawn nor solid. */
    sw_volume volume;
    sw_properties properties; /* all but `type` */
} sw_model_entity;

/* An object with a `collider`, or the triangles of a drawn object that is solid. */
typedef struct sw_model_collider {
    const char *name;
    bool drawn; /* it is the triangles of a drawn object */
    int entity; /* the entity that it is, or that it lies below */
    sw_volume volume;
    int joint;       /* the joint that carries it, or -1 if nothing moves it */
    sw_volume local; /* `volume` relative to that joint's position and rotation, without scale */
    sw_properties properties;
} sw_model_collider;

typedef enum sw_model_light_kind {
    SW_MODEL_LIGHT_POINT,
    SW_MODEL_LIGHT_SPOT,
    SW_MODEL_LIGHT_SUN
} sw_model_light_kind;

typedef struct sw_model_light {
    const char *name;
    sw_model_light_kind kind;
    sw_vec3 position;
    sw_vec3 direction; /* the way it shines */
    sw_color color;
    float strength; /* 1 shows a near surface at its own colour */
    float range;    /* metres at which it has faded to nothing */
    float angle;    /* from a spot's axis to the edge of its cone */
    bool dynamic;   /* it is not in the light map */
    sw_properties properties;
} sw_model_light;

/* The faces of all objects whose `type` is `navmesh`, as the editor wrote them. */
typedef struct sw_model_navmesh {
    sw_vec3 *points;
    int point_count;
    uint32_t *corners; /* indices of points, one polygon after another */
    int corner_count;
    uint32_t *polygon_sizes; /* the corners of each */
    int polygon_count;       /* zero if the level has no navmesh */
} sw_model_navmesh;

typedef struct sw_model {
    const char *name;  /* its content name, or its path */
    const char *label; /* names it in messages: as `name`, or the path of a mounted file */
    uint64_t hash;     /* of all that the cooked file holds */
    sw_aabb bounds;    /* of what is drawn, at rest */
    int source_triangles;
    float lod_errors[SW_MODEL_LODS]; /* about how far each level strays, in metres */

    sw_model_vertex *vertices;
    int vertex_count;
    uint32_t *indices;
    int index_count;
    sw_model_mesh *meshes;
    int mesh_count;
    sw_model_material *materials;
    int material_count;
    sw_model_texture *textures;
    int texture_count;
    /* RGB is the square root of a quarter of the baked light, and A the sun's share. The width is
     * zero if there is none. */
    sw_image light_map;

    sw_model_joint *joints;
    int joint_count;
    sw_model_clip *clips;
    int clip_count;

    sw_model_entity *entities; /* these three are sorted by name */
    int entity_count;
    sw_model_collider *colliders;
    int collider_count;
    sw_model_light *lights;
    int light_count;
    sw_model_navmesh navmesh;

    /* One for each vertex, or none. The bitangent is cross(normal, xyz) * w. Where w is 0, the
     * tangent must be worked out from the normal map's UVs. */
    sw_vec4 *tangents;
    int tangent_count;
    sw_model_morph *morphs; /* no two have one name */
    int morph_count;
    sw_model_part *parts;
    int part_count;
    sw_model_piece *pieces; /* in the order of their meshes */
    int piece_count;
    sw_model_blend *blends;
    int blend_count;
    sw_model_alias *aliases;
    int alias_count;
    int *humanoid; /* the joint for each sw_role, or NULL if the model is no humanoid */
} sw_model;

/* Returns a light grey material with no maps. */
sw_model_material sw_model_plain_material(const char *name);

/* Returns how many numbers a key of a channel has. */
int sw_model_channel_width(sw_model_channel channel);

/* Returns a role's name, such as "hand.L". */
const char *sw_role_name(sw_role role);

/* Returns the joint that has a role, or -1. */
int sw_model_role(const sw_model *model, sw_role role);

/* Returns the index of the morph with this name, or -1. `name` may be NULL. */
int sw_model_find_morph(const sw_model *model, const char *name);

/* Returns the index of the first part with this name, or -1. `name` may be NULL. */
int sw_model_find_part(const sw_model *model, const char *name);

/* Returns the bytes of a cooked file of a model, not compressed. */
sw_bytes sw_model_encode(sw_arena *arena, const sw_model *model);

/* Returns the joint that has the role of this name, such as "hand.R", or else the joint of this
 * name, or -1. `name` may be NULL. */
int sw_model_find_joint(const sw_model *model, const char *name);

/* Returns the clip with this alias or name, or NULL. `name` may be NULL. Failing an exact match,
 * "run" also finds "Run" and "Armature|Run". */
const sw_model_clip *sw_model_find_clip(const sw_model *model, const char *name);

/* Returns the entity with this name, or NULL. */
const sw_model_entity *sw_model_find_entity(const sw_model *model, const char *name);

/* Returns the first entity of a type, in any letter case, that comes after `after`, or NULL.
 * `model` and `after` may be NULL. */
const sw_model_entity *sw_model_next_entity(const sw_model *model, const char *type,
                                            const sw_model_entity *after);

/* Visits a model's entities of a type:
 *   SW_EACH_OF_TYPE (door, level, "door") { ... door->position ... } */
#define SW_EACH_OF_TYPE(name, model, type)     \
    for (const sw_model_entity *(name) = NULL; \
         ((name) = sw_model_next_entity((model), (type), (name)));)

/* Returns a property's number, also from text that spells one, or else `fallback`. */
float sw_properties_number(sw_properties properties, const char *name, float fallback);

/* Returns a property's text, which lasts as long as the model, or else `fallback`. A number is
 * given as text too. */
const char *sw_properties_text(sw_properties properties, const char *name, const char *fallback);

/* Returns a property's three numbers, also from text that spells them, or else `fallback`. */
sw_vec3 sw_properties_vector(sw_properties properties, const char *name, sw_vec3 fallback);

/* Returns whether a property such as "loose" is 1 on a collider, or else on its entity. */
bool sw_model_collider_is(const sw_model *model, const sw_model_collider *collider,
                          const char *property);

/* Returns whether a point is inside a volume. For a hull or a mesh, that means its bounds. */
bool sw_volume_contains(const sw_volume *volume, sw_vec3 point);

SW_END

#endif
