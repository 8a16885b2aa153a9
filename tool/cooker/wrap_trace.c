#include "cooker/wrap.h"

#include "import/space.h"

enum {
    CELLS = 32,       /* along the model's longest side */
    SIDE = CELLS + 4, /* with empty cells all round */
    VOLUME = SIDE * SIDE * SIDE,
    FACES = 6, /* of a cell: face 2n looks along axis n, and 2n + 1 against it */
    SAMPLES_A_CELL = 2,
    MOST_LIMBS = 12
};

static const int strides[3] = {1, SIDE, (SIDE * SIDE)};

typedef struct cell {
    wrap_sample *faces; /* NULL while it is empty */
    bool outside;
    int point; /* at its lowest corner, plus one */
} cell;

typedef struct grid {
    sw_arena *arena; /* for one limb */
    sw_arena *keep;  /* for the wrap */
    sw_vec3 origin;
    float size; /* of a cell */
    cell *cells;
} grid;

static sw_vec3 face_direction(int face)
{
    sw_vec3 direction = glms_vec3_zero();
    direction.raw[face / 2] = face % 2 ? -1 : 1;
    return direction;
}

static int neighbour(int index, int face)
{
    return index + (face % 2 ? -1 : 1) * strides[face / 2];
}

static void add_sample(grid *space, wrap_sample sample)
{
    int index = 0;
    for (int axis = 0; axis < 3; axis++) {
        float place = (sample.position.raw[axis] - space->origin.raw[axis]) / space->size;
        index += strides[axis] * (int)glm_clamp(place, 1, SIDE - 2);
    }
    cell *home = &space->cells[index];
    if (!home->faces) {
        home->faces = SW_ARRAY(space->arena, wrap_sample, FACES);
    }
    for (int face = 0; face < FACES; face++) {
        wrap_sample *known = &home->faces[face];
        sample.outwards = face_direction(face);
        if (!known->vertex ||
            glms_vec3_dot(glms_vec3_sub(sample.position, known->position), sample.outwards) > 0) {
            *known = sample;
        }
    }
}

static void add_triangle(grid *space, const geometry *mesh, int first, int mesh_index)
{
    const sw_model_vertex *a = &mesh->vertices[mesh->indices[first]];
    const sw_model_vertex *b = &mesh->vertices[mesh->indices[first + 1]];
    const sw_model_vertex *c = &mesh->vertices[mesh->indices[first + 2]];
    sw_vec3 to_b = glms_vec3_sub(b->position, a->position);
    sw_vec3 to_c = glms_vec3_sub(c->position, a->position);
    float longest = glm_max(glms_vec3_norm(to_b), glms_vec3_norm(to_c));
    int steps = 1 + (int)(SAMPLES_A_CELL * longest / space->size);
    wrap_sample sample = {.mesh = mesh_index};
    sample.uv = glms_vec2_divs(glms_vec2_add(a->uv, glms_vec2_add(b->uv, c->uv)), 3);
    for (int i = 0; i <= steps; i++) {
        for (int j = 0; i + j <= steps; j++) {
            sample.position = sw_vec3_along(a->position, to_b, (float)i / (float)steps);
            sample.position = sw_vec3_along(sample.position, to_c, (float)j / (float)steps);
            sample.vertex = steps - i - j >= sw_int_max(i, j) ? a : (i > j ? b : c);
            add_sample(space, sample);
        }
    }
}

/* The border is empty, so a step off one side may safely come in at the other. */
static void flood_outside(grid *space)
{
    int *queue = SW_ARRAY(space->arena, int, VOLUME);
    space->cells[0].outside = true;
    for (int head = 0, tail = 1; head < tail; head++) {
        for (int face = 0; face < FACES; face++) {
            int next = neighbour(queue[head], face);
            if (next >= 0 && next < VOLUME && !space->cells[next].outside &&
                !space->cells[next].faces) {
                space->cells[next].outside = true;
                queue[tail++] = next;
            }
        }
    }
}

static int point_at(grid *space, wrap *skin, int index)
{
    cell *corner = &space->cells[index];
    if (corner->point == 0) {
        int count = skin->point_count++;
        skin->points = sw_arena_grow(space->keep, skin->points, count, &skin->point_capacity,
                                     sizeof(wrap_point));
        int x = index % SIDE;
        int y = index / SIDE % SIDE;
        int z = index / SIDE / SIDE;
        skin->points[count].position = sw_vec3_along(space->origin, sw_v3(x, y, z), space->size);
        corner->point = skin->point_count;
    }
    return corner->point - 1;
}

/* Each point ends up at the mean of its own place on the grid and of the samples round it. */
static void add_square(grid *space, wrap *skin, int index, int face)
{
    wrap_sample sample = space->cells[index].faces[face];
    int axis = face / 2;
    int across = strides[(axis + (face % 2 ? 2 : 1)) % 3];
    int up = strides[(axis + (face % 2 ? 1 : 2)) % 3];
    int base = index + (face % 2 ? 0 : strides[axis]);
    const int corners[] = {base, base + across, base + across + up, base + up};
    for (int i = 0; i < SW_COUNT(corners); i++) {
        sample.corners[i] = (uint32_t)point_at(space, skin, corners[i]);
        wrap_point *point = &skin->points[sample.corners[i]];
        point->squares++;
        point->position =
            glms_vec3_lerp(point->position, sample.position, 1 / (float)(point->squares + 1));
        point->vertex = sample.vertex;
    }
    skin->samples = sw_arena_grow(space->keep, skin->samples, skin->sample_count,
                                  &skin->sample_capacity, sizeof sample);
    skin->samples[skin->sample_count++] = sample;
}

static void trace_limb(grid *space, wrap *skin)
{
    flood_outside(space);
    for (int index = 0; index < VOLUME; index++) {
        for (int face = 0; space->cells[index].faces && face < FACES; face++) {
            if (space->cells[neighbour(index, face)].outside) {
                add_square(space, skin, index, face);
            }
        }
    }
}

/* A limb starts with a run of joints that branches off, as a thigh does from the hips. Returns the
 * limb of each joint. */
static int *find_limbs(sw_arena *arena, const sw_model *model, int *count)
{
    int *limbs = SW_ARRAY(arena, int, model->joint_count);
    *count = 1;
    for (int i = 0; i < model->joint_count; i++) {
        const sw_model_joint *joint = &model->joints[i];
        if (joint->parent < 0) {
            continue;
        }
        int beside = model->joints[joint->parent].descendants - joint->descendants - 1;
        /* The trunk is the branch that has most of the joints, and fingers are no limbs. */
        bool branches =
            limbs[joint->parent] == 0 && joint->descendants > 0 && beside > joint->descendants;
        limbs[i] = branches && *count < MOST_LIMBS ? (*count)++ : limbs[joint->parent];
    }
    return limbs;
}

wrap wrap_trace(sw_arena *arena, const sw_model *model, geometry (*levels)[SW_MODEL_LODS])
{
    sw_aabb box = space_empty_box();
    for (int i = 0; i < model->mesh_count; i++) {
        for (int j = 0; j < levels[i][0].index_count - levels[i][0].hidden_count; j++) {
            space_include(&box, levels[i][0].vertices[levels[i][0].indices[j]].position);
        }
    }
    grid space = {.arena = sw_arena_create(NULL), .keep = arena};
    space.size = glm_max(glms_vec3_max(glms_vec3_sub(box.max, box.min)) / CELLS, FLT_EPSILON);
    space.origin = glms_vec3_subs(box.min, 1.5f * space.size);
    int limb_count = 0;
    const int *limbs = find_limbs(arena, model, &limb_count);
    wrap skin = {0};
    for (int limb = 0; limb < limb_count; limb++) {
        sw_arena_reset(space.arena);
        space.cells = SW_ARRAY(space.arena, cell, VOLUME);
        for (int i = 0; i < model->mesh_count; i++) {
            const geometry *mesh = &levels[i][0];
            for (int j = 0; j < mesh->index_count - mesh->hidden_count; j += 3) {
                if (limbs[mesh->vertices[mesh->indices[j]].joints[0]] == limb) {
                    add_triangle(&space, mesh, j, i);
                }
            }
        }
        trace_limb(&space, &skin);
    }
    sw_arena_destroy(space.arena);
    return skin;
}
