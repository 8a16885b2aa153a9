/* A file may have many UV sets, and a vertex has room for two. A material's first map gets `uv`,
 * with its transform already applied, so that most materials need no transform when they are drawn.
 * One other set gets `light_uv`, unless a light map needs that for the file's second set. */
#include "cooker/assembly.h"

#include <string.h>

#include "import/maps.h"

static float determinant(const sw_vec3 rows[2])
{
    return rows[0].x * rows[1].y - rows[0].y * rows[1].x;
}

/* Returns the row that does to transformed UVs what `row` does to the file's. */
static sw_vec3 undo(sw_vec3 row, const sw_vec3 baked[2])
{
    float x = (row.x * baked[1].y - row.y * baked[1].x) / determinant(baked);
    float y = (row.y * baked[0].x - row.x * baked[0].y) / determinant(baked);
    return sw_v3(x, y, row.z - x * baked[0].z - y * baked[1].z);
}

sw_model_material uvs_choose(const assembly *work, sw_model_material material, ingredient *out)
{
    const sw_model_map plain = sw_model_plain_material("").maps[0];
    sw_model_map lead = plain;
    for (int i = SW_MAP_COUNT - 1; i >= 0; i--) {
        lead = material.maps[i].texture >= 0 ? material.maps[i] : lead;
    }
    out->uv_sets[0] = lead.uv_set;
    out->uv_sets[1] = -1;
    memcpy(out->uv_transform, lead.transform, sizeof lead.transform);
    for (int i = 0; i < SW_MAP_COUNT; i++) {
        sw_model_map *map = &material.maps[i];
        bool second_is_free = work->model->light_map.width == 0 && out->uv_sets[1] < 0;
        int second = work->model->light_map.width > 0 ? 1 : out->uv_sets[1];
        if (map->texture < 0 || maps_lie_alike(map, &lead)) {
            *map = (sw_model_map){map->texture, 0, {plain.transform[0], plain.transform[1]}};
        } else if (map->uv_set == lead.uv_set && fabsf(determinant(lead.transform)) > FLT_MIN) {
            *map = (sw_model_map){
                map->texture,
                0,
                {undo(map->transform[0], lead.transform), undo(map->transform[1], lead.transform)}};
        } else if (second_is_free || map->uv_set == second) {
            out->uv_sets[1] = map->uv_set;
            map->uv_set = 1;
        } else {
            source_warn(work->from,
                        "material \"%s\" does without the texture %s, which needs a third UV set",
                        material.name, work->from->textures[map->texture].name);
            *map = plain;
            material.finish_mean = i == SW_MAP_FINISH ? glms_vec2_one() : material.finish_mean;
        }
    }
    return material;
}
