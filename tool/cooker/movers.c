/* An object that moves becomes one loose entity, which owns all that lies below it. */
#include "cooker/assembly.h"

#include <string.h>
#include <strings.h>

static void set_text(source *from, source_node *node, const char *name, const char *text)
{
    source_set_property(from, &node->properties, source_text(from, name, text));
}

/* Snapshots name an object, and a file may give several the same name, or none. */
static void name_alone(source *from, sw_names *users, source_node *node)
{
    const char *wanted = node->name[0] ? node->name : "mover";
    const char *name = wanted;
    for (int i = 1; sw_names_get(users, name) && sw_names_get(users, name) != node; i++) {
        name = sw_arena_format(from->arena, "%s.%03d", wanted, i);
    }
    if (node->name[0] && name != wanted) {
        source_note(from, "several objects are called \"%s\", so one that moves is now \"%s\"",
                    wanted, name);
    }
    node->name = sw_names_set(users, name, node);
}

/* A part that is animated by itself moves by itself, in step with the whole. */
static bool follows_whole(const assembly *work, int index, int above)
{
    const source_node *nodes = work->from->nodes;
    return above >= 0 && work->objects[index].bone == index && !nodes[index].is_bone &&
           strcasecmp(sw_properties_text(nodes[above].properties, "moves", ""), "animation") == 0;
}

static void warn_of_strays(const assembly *work, const object *item, const char *mover)
{
    const source_node *node = item->node;
    if (node->light || (node->use_count > 0 && rig_is_skin(&node->uses[0]))) {
        source_warn(work->from, "object \"%s\": %s \"%s\"", node->name,
                    node->light ? "a light stays where it is, and does not move with"
                                : "its bones are ignored, and it moves stiffly with",
                    mover);
    }
}

void movers_mark(assembly *work)
{
    source *from = work->from;
    int *movers = SW_ARRAY(work->arena, int, from->node_count);  /* that each is, or lies below */
    bool *owned = SW_ARRAY(work->arena, bool, from->node_count); /* by any entity */
    sw_names *users = sw_names_create(work->arena);
    for (int i = from->node_count - 1; i >= 0; i--) {
        if (work->objects[i].type) {
            sw_names_set(users, from->nodes[i].name, &from->nodes[i]);
        }
    }
    for (int i = 0; i < from->node_count; i++) {
        source_node *node = &from->nodes[i];
        object *item = &work->objects[i];
        int above = node->parent >= 0 ? movers[node->parent] : -1;
        const char *kind = sw_properties_text(node->properties, "moves", NULL);
        if (!kind && follows_whole(work, i, above)) {
            set_text(from, node, "moves", kind = "animation");
            set_text(from, node, "when", "carried");
        }
        bool moves = kind && movers_is_kind(kind);
        owned[i] = node->parent >= 0 && owned[node->parent];
        bool loose =
            !owned[i] && item->shape < 0 && sw_properties_number(node->properties, "loose", 0) == 1;
        if (moves || (!item->type && (kind || loose))) {
            item->type = item->type ? item->type : "mover";
            name_alone(from, users, node);
        }
        if (moves) {
            set_text(from, node, "loose", "1");
        }
        if (moves && above >= 0) {
            set_text(from, node, "mover.carrier", from->nodes[above].name);
        }
        owned[i] |= item->type != NULL;
        movers[i] = moves ? i : above;
        item->carried = !moves && above >= 0;
        if (movers[i] >= 0) {
            warn_of_strays(work, item, from->nodes[movers[i]].name);
        }
    }
}
