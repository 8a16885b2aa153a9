#include "asset/model/properties.h"

#include <swarf/names.h>

#include "core/text.h"

const char *sw_properties_nearest_builtin(const char *name, bool on_light)
{
    static const struct {
        const char *name;
        bool for_lights;
    } builtin[] = {
        {"type"},           {"collider"},    {"fence"},         {"loose"},          {"solid"},
        {"lightmap_scale"}, {"swarf_world"}, {"dynamic", true}, {"strength", true}, {"range", true},
    };
    for (int i = 0; i < SW_COUNT(builtin); i++) {
        if ((on_light || !builtin[i].for_lights) && sw_names_alike(name, builtin[i].name)) {
            return builtin[i].name;
        }
    }
    return NULL;
}
