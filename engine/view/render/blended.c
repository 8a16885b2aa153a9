/* What is seen through, from far to near: across all models, and pane by pane within each. */
#include "view/render/renderer.h"

enum {
    MAX_PANES = 16384,
    PANES_A_MESH = 64, /* about the most; further ones are joined to their neighbours */
    /* Taking a mesh apart reads all its triangles and multiplies its draws. When a view has come to
     * either of these, further meshes stay whole. */
    ENOUGH_PANES = 1024,
    ENOUGH_INDICES = 3 * 100000,
};

/* A model's radius, under which its meshes are not taken apart. */
static const float FEWEST_PIXELS = 12;

/* A patch of one instance, or with no mesh the solid meshes of a faded actor. */
typedef struct pane {
    sw_patch patch;
    int instance; /* within the batch; -1 for all of a crowd's */
} pane;

struct sw_blended {
    pane panes[MAX_PANES];
    sw_sort_item order[MAX_PANES], spare[MAX_PANES];
    int count;
    int indices; /* of the meshes that were taken apart */
};

sw_blended *sw_blended_create(sw_arena *arena)
{
    return SW_NEW(arena, sw_blended);
}

static void draw_pane(sw_renderer *renderer, const sw_eye *eye, pane item)
{
    sw_batch batch = *item.patch.batch;
    if (item.instance >= 0) {
        batch.first += item.instance;
        batch.count = 1;
    }
    item.patch.batch = &batch;
    if (item.patch.mesh) {
        sw_patch_draw(renderer, eye, &item.patch, SW_PATCH_BLENDED);
        return;
    }
    /* Depth first, so that only its outer skin shows and not the parts within. */
    sw_surfaces_draw_batch(renderer, eye, &batch, SW_PATCH_DEPTH_ONLY);
    sw_surfaces_draw_batch(renderer, eye, &batch, SW_PATCH_BLENDED);
}

/* One for which there is no room is drawn at once, out of its turn. */
static void add_pane(sw_renderer *renderer, const sw_eye *eye, pane item, sw_vec3 center)
{
    sw_blended *list = renderer->blended;
    if (list->count == MAX_PANES) {
        draw_pane(renderer, eye, item);
        return;
    }
    /* The bits of a positive float are in its order. */
    union {
        float metres;
        uint32_t bits;
    } depth = {
        fmaxf(glms_vec3_dot(glms_vec3_sub(center, eye->camera.position), eye->forward), 1e-6f)};
    list->order[list->count] = (sw_sort_item){~depth.bits, list->count};
    list->panes[list->count++] = item;
}

static sw_vec3 move(const sw_rows *rows, sw_vec3 point)
{
    sw_vec4 whole = glms_vec4(point, 1);
    return sw_v3(glms_vec4_dot(rows->row[0], whole), glms_vec4_dot(rows->row[1], whole),
                 glms_vec4_dot(rows->row[2], whole));
}

/* Returns the triangles at the start of `range` that hang together, and the box around them. The
 * cooker numbers vertices as triangles first use them, so a triangle whose corners are all outside
 * the numbers so far starts something new. */
static sw_model_range next_island(const sw_model *model, sw_model_range range, int fewest,
                                  sw_aabb *box)
{
    const uint32_t *indices = model->indices + range.first;
    uint32_t least = indices[0];
    uint32_t most = indices[0];
    *box = (sw_aabb){model->vertices[least].position, model->vertices[least].position};
    int count = 0;
    for (; count < range.count; count += 3) {
        bool joined = count < fewest;
        for (int i = count; i < count + 3; i++) {
            joined |= indices[i] >= least && indices[i] <= most;
        }
        if (!joined) {
            break;
        }
        for (int i = count; i < count + 3; i++) {
            sw_vec3 position = model->vertices[indices[i]].position;
            least = indices[i] < least ? indices[i] : least;
            most = indices[i] > most ? indices[i] : most;
            *box = sw_bounds_join(*box, (sw_aabb){position, position});
        }
    }
    return (sw_model_range){range.first, count};
}

static void add_islands(sw_renderer *renderer, const sw_eye *eye, pane item)
{
    const sw_batch *batch = item.patch.batch;
    const sw_model *model = batch->asset->model;
    const sw_instance *instance = &renderer->queue.instances[batch->first + item.instance];
    sw_aabb whole = item.patch.mesh->bounds;
    sw_vec3 middle = move(&instance->place, glms_vec3_center(whole.min, whole.max));
    float pixels =
        glms_vec3_distance(middle, move(&instance->place, whole.max)) * eye->pixels_per_metre;
    sw_blended *list = renderer->blended;
    if (list->count >= ENOUGH_PANES || list->indices >= ENOUGH_INDICES ||
        pixels < FEWEST_PIXELS * glms_vec3_distance(middle, eye->camera.position)) {
        add_pane(renderer, eye, item, middle);
        return;
    }
    sw_model_range rest = item.patch.range;
    list->indices += rest.count;
    int fewest = rest.count / PANES_A_MESH;
    while (rest.count > 0) {
        sw_aabb box;
        item.patch.range = next_island(model, rest, fewest, &box);
        sw_vec3 center = glms_vec3_center(box.min, box.max);
        if (batch->palettes && item.patch.mesh->skinned) {
            int joint = model->vertices[model->indices[rest.first]].joints[0];
            center = move(&renderer->palettes[(int)instance->palette + joint], center);
        }
        add_pane(renderer, eye, item, move(&instance->place, center));
        rest.first += item.patch.range.count;
        rest.count -= item.patch.range.count;
    }
}

static void add_batch(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch)
{
    sw_vec3 center = glms_vec3_center(batch->bounds.min, batch->bounds.max);
    if (batch->faded) {
        add_pane(renderer, eye, (pane){{batch}}, center);
    }
    bool may_blend = batch->asset->blended || batch->asset->replaced || batch->material;
    for (sw_patch patch = {batch}; may_blend && sw_patch_next(&patch);) {
        if (!sw_patch_blends(&patch) || (batch->matrix && !sw_eye_sees_box(eye, patch.bounds))) {
            continue;
        }
        if (!batch->faded && sw_patch_has_core(&patch)) {
            sw_patch core = patch;
            core.core = true;
            sw_patch_draw(renderer, eye, &core, SW_PATCH_DEPTH_ONLY);
        }
        if (batch->fading) {
            add_pane(renderer, eye, (pane){patch, -1}, center);
        }
        for (int instance = 0; !batch->fading && instance < batch->count; instance++) {
            add_islands(renderer, eye, (pane){patch, instance});
        }
    }
}

void sw_blended_draw(sw_renderer *renderer, const sw_eye *eye, sw_queue_layer first,
                     sw_queue_layer last)
{
    sw_blended *list = renderer->blended;
    list->count = 0;
    list->indices = 0;
    for (int i = 0; i < renderer->queue.batch_count; i++) {
        const sw_batch *batch = &renderer->queue.batches[i];
        if (batch->layer >= first && batch->layer <= last) {
            add_batch(renderer, eye, batch);
        }
    }
    sw_sort(list->order, list->spare, list->count);
    for (int i = 0; i < list->count; i++) {
        draw_pane(renderer, eye, list->panes[list->order[i].index]);
    }
}
