/* What the files of the effects system share. */
#ifndef SWARF_VIEW_VFX_STATE_H
#define SWARF_VIEW_VFX_STATE_H

#include "core/sort.h"
#include "view/render/eye.h"
#include "view/vfx/pool.h"
#include "view/vfx/vfx.h"

#include <swarf/names.h>
#include <swarf/random.h>

enum {
    SW_VFX_MAX_PLAYING = 1024,
    SW_VFX_MAX_REQUESTS = 2048,
    SW_VFX_MAX_MESHES = 2048,
    SW_VFX_MAX_DECALS = 256, /* one that lies on two things counts twice */
    SW_VFX_MAX_CUTS = 16384, /* a power of two */
    SW_VFX_MAX_RIBBONS = 64,
    SW_VFX_RIBBON_POINTS = 32,
    SW_VFX_LONGEST_STRIDE = 12, /* metres; a longer move is a jump, which leaves no trail */
    SW_VFX_MAX_PIECES = 256,
    SW_VFX_MAX_LIGHTS = 8,
};

typedef struct sw_vfx_texture {
    const char *name;
    sw_gfx_texture *tiling; /* made once a mesh needs it */
    int cell;               /* in the atlas once an emitter needs it, or -1 */
    sw_arena *reloaded;     /* holds `tiling` after a reload */
} sw_vfx_texture;

typedef struct sw_vfx_entry {
    const char *file;
    /* NULL until a good version is read. Older versions stay valid, for the marks and the debris
     * that they left. */
    const sw_vfx_effect *effect;
    int playing; /* one-shots, for the effect's limit */
} sw_vfx_entry;

typedef enum sw_vfx_pool_kind {
    SW_VFX_PUFFS,   /* large: sorted by depth, and left out when they cover too much */
    SW_VFX_SPECKS,  /* small: drawn over the puffs in any order */
    SW_VFX_WEATHER, /* specks that stay round the camera */
    SW_VFX_POOL_COUNT
} sw_vfx_pool_kind;

/* What a quality preset allows. Areas are in whole screens. */
typedef struct sw_vfx_budget {
    float density; /* the share of specks and debris that is made */
    int starts;    /* of one-shots in an update */
    int pieces;
    float particle_area, mesh_area, decal_area;
} sw_vfx_budget;

/* Where an effect is. */
typedef struct sw_vfx_place {
    sw_vec3 position;
    sw_quat rotation;
    float scale, length;
    float floor; /* NAN until it is needed */
    float seed;  /* from -1 to 1 */
} sw_vfx_place;

/* An effect that is waiting to start, or running. */
typedef struct sw_vfx_playing {
    sw_vfx_entry *entry;
    sw_vfx_place place;
    sw_vec3 last_position;
    sw_vec3 floor_position; /* where the floor was looked for */
    float age;
    float presence; /* 0 to 1, as an attached effect fades in and out */
    float trail;    /* metres travelled */
    uint32_t actor;
    const char *joint; /* of a one-shot, until it has begun */
    bool attached, named, begun, stopped;
} sw_vfx_playing;

typedef struct sw_vfx_decal {
    const sw_vfx_mesh *mesh; /* NULL for a free place in the ring */
    sw_vfx_place place;
    float age;

    /* What a projected one lies on. */
    struct sw_asset *asset;
    const sw_model *model; /* the asset's, when the decal was cut */
    uint64_t parts_key;    /* as its batch had it then */
    uint32_t actor;        /* zero for what cannot be followed, and so stays put */
    sw_mat4 matrix;
    sw_vec3 center; /* in the model's space */
    float transparency;
    uint32_t first_cut, cut_count;
} sw_vfx_decal;

typedef struct sw_vfx_cut_corner {
    sw_vec2 shares; /* of the way to the second and the third corner of the model's triangle */
    sw_vec3 spot;   /* in the decal's box, from -1 to 1 */
} sw_vfx_cut_corner;

/* A part of one of a model's triangles that a decal covers. */
typedef struct sw_vfx_cut {
    uint32_t first_index;
    sw_vfx_cut_corner corners[3];
} sw_vfx_cut;

typedef struct sw_vfx_trail_point {
    sw_vec3 base;
    sw_vec3 blade; /* from there to the tip */
    float time;    /* the ribbon's age */
    float metres;  /* that the tip has gone */
} sw_vfx_trail_point;

/* A trail in the world, or in first person relative to the camera. */
typedef struct sw_vfx_ribbon {
    const sw_vfx_trail *trail;
    const sw_vfx_entry *attachment; /* the effect that it lasts as long as, or NULL */
    uint32_t actor;
    char joint[64];
    float scale, seed, age;
    bool begun, growing, first_person;
    sw_vfx_trail_point points[SW_VFX_RIBBON_POINTS]; /* the oldest first */
    int count;
} sw_vfx_ribbon;

typedef enum sw_vfx_sheet_kind {
    SW_VFX_SQUARE_SHEET,
    SW_VFX_ROUND_SHEET,
    SW_VFX_TRAIL_SHEET,
} sw_vfx_sheet_kind;

/* How the triangles of a trail or a decal are textured. */
typedef struct sw_vfx_sheet {
    const sw_vfx_layers *layers;
    sw_vfx_sheet_kind kind;
    float inner; /* of a ring */
} sw_vfx_sheet;

/* The layout matches vfx_sheet.glsl. */
typedef struct sw_vfx_corner {
    sw_vec4 place; /* w: seconds since it began */
    sw_vec4 spot;  /* in a decal's box, or a trail's u, v and metres; w: a seed */
    sw_vfx_shade shade;
} sw_vfx_corner;

/* A bit of debris. */
typedef struct sw_vfx_piece {
    const sw_vfx_debris *kind;
    const char *model;
    sw_quat rotation;
    sw_vec3 position, velocity, spin;
    float size, floor, age, life;
} sw_vfx_piece;

struct sw_vfx {
    sw_vfx_desc desc;
    sw_vfx_budget budget;
    sw_random random;
    sw_sort_item *order, *spare; /* for whatever is being sorted */
    sw_vec3 eye;
    float flash;
    int dropped;

    sw_arena *arena;
    sw_names *entries, *textures;
    sw_gfx_texture *atlas, *style_table;
    sw_vfx_style *styles;
    int style_count, cell_count;
    uint16_t batch_count;

    sw_vfx_playing *requests, *playing;
    int request_count, playing_count;
    int attach_cursor; /* where the search for the next actor begins */
    sw_vfx_pool pools[SW_VFX_POOL_COUNT];
    sw_vfx_decal decals[SW_VFX_MAX_DECALS];
    int next_decal;
    sw_vfx_cut *cuts;  /* a ring */
    uint32_t next_cut; /* counts all that were ever made */
    sw_vfx_ribbon ribbons[SW_VFX_MAX_RIBBONS];
    int ribbon_count;
    sw_vfx_piece *pieces;
    sw_render_instance *instances;
    int piece_count;
    sw_light lights[SW_VFX_MAX_LIGHTS];
    int light_count;

    struct sw_vfx_sprites *sprites;
    struct sw_vfx_shapes *shapes;
    struct sw_vfx_sheets *sheets;
};

/* ---- library.c ---- */

/* Makes the tables, with no effects in them. */
void sw_vfx_library_start(sw_vfx *vfx);

/* Returns the entry for a name, loading it the first time and warning if that fails. */
sw_vfx_entry *sw_vfx_library_find(sw_vfx *vfx, const char *name);

/* ---- playing.c ---- */

/* Starts what was asked for, and runs every effect for `seconds`. */
void sw_vfx_run(sw_vfx *vfx, float seconds);

/* Returns the effect that is running on an actor, or NULL. */
sw_vfx_playing *sw_vfx_attached(sw_vfx *vfx, uint32_t actor, const sw_vfx_entry *entry);

/* Returns the height of the floor under a point, or SW_VFX_NO_FLOOR. */
float sw_vfx_floor_at(const sw_vfx *vfx, sw_vec3 point);

/* The same for an effect, which remembers the answer until it has moved. */
float sw_vfx_floor(const sw_vfx *vfx, sw_vfx_playing *playing);

/* Returns how far through its life a mesh or a light is, or a negative number if it is unseen. */
float sw_vfx_share(const sw_vfx_playing *playing, sw_vfx_timing timing);

/* Returns a key that grows with a distance in metres, and is finest nearby. */
uint16_t sw_vfx_distance_key(float distance);

/* Returns a vector whose parts are each within those of `limits` from zero. */
sw_vec3 sw_vfx_deviate(sw_random *random, sw_vec3 limits);

/* ---- emit.c ---- */

/* Emits what is due in the `seconds` that follow the effect's age. */
void sw_vfx_emit(sw_vfx *vfx, sw_vfx_playing *playing, const sw_vfx_emitter *emitter,
                 float seconds);

/* Returns the share of an effect's particles and debris that is worth making where it is. */
float sw_vfx_detail(const sw_vfx *vfx, const sw_vfx_place *place);

/* ---- debris.c ---- */

void sw_vfx_debris_throw(sw_vfx *vfx, sw_vfx_playing *playing, const sw_vfx_debris *debris);
void sw_vfx_debris_step(sw_vfx *vfx, float seconds);
void sw_vfx_debris_blast(sw_vfx *vfx, sw_vec3 center, sw_vfx_blast blast);

/* Fills `instances`, one for each piece. */
void sw_vfx_debris_show(sw_vfx *vfx);

/* ---- decals.c ---- */

/* Leaves a decal on all that is drawn within its reach. */
void sw_vfx_decal_leave(sw_vfx *vfx, const sw_vfx_mesh *mesh, const sw_vfx_place *place);

/* Moves decals with what they lie on, and ends those that are over. */
void sw_vfx_decals_update(sw_vfx *vfx);

sw_vfx_sheet sw_vfx_decal_sheet(const sw_vfx_mesh *mesh);

/* Adds a projected decal's triangles to the sheets. `size` is its radius at present. */
void sw_vfx_decal_draw(sw_vfx *vfx, const sw_vfx_decal *decal, float size, sw_vfx_shade shade);

/* ---- trails.c ---- */

void sw_vfx_trail_start(sw_vfx *vfx, const sw_vfx_playing *playing, const sw_vfx_trail *trail);

/* Once for each update, since that is how often their sources move. */
void sw_vfx_trails_update(sw_vfx *vfx, float seconds);

void sw_vfx_trails_shift(sw_vfx *vfx, sw_vec3 offset);
void sw_vfx_trails_draw(sw_vfx *vfx, const sw_eye *eye);

/* ---- sheets.c ---- */

struct sw_vfx_sheets *sw_vfx_sheets_create(sw_arena *arena, sw_gfx *gfx);

/* Adds a triangle. Those before it are drawn first if their sheet is another. */
void sw_vfx_sheets_add(sw_vfx *vfx, sw_vfx_sheet sheet, const sw_vfx_corner corners[3]);

/* Draws the triangles that are waiting. */
void sw_vfx_sheets_flush(sw_vfx *vfx);

/* Draws with layers and the state that all paint has. They take the call's last three uniforms. */
void sw_vfx_draw_layered(sw_vfx *vfx, const sw_vfx_layers *layers, sw_gfx_call call);

/* ---- sprites.c ---- */

struct sw_vfx_sprites *sw_vfx_sprites_create(sw_vfx *vfx, sw_arena *arena, sw_error *error);
void sw_vfx_sprites_draw(sw_vfx *vfx, const sw_eye *eye);

/* Returns the share of the screen that a square facing the camera covers, or zero if it is out of
 * sight. `radius` is half its side. */
float sw_vfx_screen_share(const sw_eye *eye, sw_vec3 center, float radius);

/* ---- shapes.c ---- */

struct sw_vfx_shapes *sw_vfx_shapes_create(sw_vfx *vfx, sw_arena *arena, sw_error *error);

/* Returns where a mesh is at an age. Only one that faces the camera needs `eye`. */
sw_transform sw_vfx_mesh_pose(const sw_vfx_mesh *mesh, const sw_vfx_place *place, const sw_eye *eye,
                              float age);

/* Draws decals and the meshes that lie on the ground, or else all other meshes. */
void sw_vfx_shapes_draw(sw_vfx *vfx, const sw_eye *eye, bool on_ground);

#endif
