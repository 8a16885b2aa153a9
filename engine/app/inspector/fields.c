/* The pages that show and change described state: all of it, or one entity's part. */
#include "app/inspector/private.h"

#include <inttypes.h>

#include "sim/horde/swarm.h"
#include "sim/world/browse.h"
#include "view/stage/stage.h"

#define PICK_SHARE 0.07f /* of the picture's height, from the pointer to what it picks */
#define BODY_HEIGHT 1.6f

enum {
    SMALL_PART = 100,        /* bytes of a part that is shown open at first */
    FIRST_PART_ID = 1 << 30, /* an actor's id from here on is no entity's */
    NO_ITEM = -1
};

/* One update's walk through a save of the present moment. */
typedef struct walk {
    sw_inspector *inspector;
    sw_entry all;
    bool changed;
} walk;

static void show_numbers(walk *self, const char *label, sw_entry entry)
{
    double values[4];
    int count = sw_entry_size(entry);
    for (int i = 0; i < count; i++) {
        values[i] = sw_entry_number(entry, i);
    }
    panel_limits limits = {entry.kind == SW_ENTRY_UNSIGNED ? 0 : -SW_LARGEST_COMPONENT,
                           entry.kind == SW_ENTRY_FLOATS ? SW_LARGEST_COMPONENT : INFINITY,
                           entry.kind <= SW_ENTRY_UNSIGNED};
    bool slid = sw_panel_numbers(&self->inspector->panel, label, values, count, limits);
    for (int i = 0; slid && i < count; i++) {
        self->changed |= values[i] != sw_entry_number(entry, i);
        sw_entry_set_number(entry, i, values[i]);
    }
}

static void show(walk *self, const char *label, sw_entry entry, int item);

/* With an `item`, each column shows that one of its numbers. */
static void show_children(walk *self, sw_entry parent, int item)
{
    int index = 0;
    for (sw_entry child; (child = sw_entry_next(&parent.bytes)).name; index++) {
        show(self,
             *child.name ? child.name : sw_arena_format(self->inspector->scratch, "%d", index),
             child, item);
    }
}

static void show(walk *self, const char *label, sw_entry entry, int item)
{
    sw_panel *panel = &self->inspector->panel;
    if (entry.kind == SW_ENTRY_COLUMN && item != NO_ITEM) {
        entry = sw_entry_in_column(entry, item);
    }
    if (!entry.name) {
        return;
    }
    if (sw_entry_size(entry) > 0) {
        show_numbers(self, label, entry);
    } else if (entry.kind == SW_ENTRY_COLUMN) {
        sw_panel_row(
            panel, label,
            sw_arena_format(self->inspector->scratch, "%d numbers", sw_entry_length(entry)), 0);
    } else if (entry.kind == SW_ENTRY_TEXT || entry.bytes.size == 0) {
        sw_panel_row(panel, label, entry.bytes.size ? (const char *)entry.bytes.data : "none", 0);
    } else if (sw_panel_fold(panel, label,
                             item != NO_ITEM ||
                                 (panel->depth == 0 && entry.bytes.size < SMALL_PART))) {
        show_children(self, entry, item);
        sw_panel_close(panel);
    }
}

/* Returns whether there is a state to walk through. */
static bool begin(walk *self, sw_inspector *inspector)
{
    sw_error error = {0};
    const sw_sim *sim = inspector->play->run.sim;
    const sw_savegame *save = sw_savegame_take(inspector->scratch, sim, NULL, &error);
    if (!save) {
        sw_panel_row(&inspector->panel,
                     sw_sim_mode(sim)->description ? error.message
                                                   : "This mode has no description of its state.",
                     "", 0);
        return false;
    }
    *self = (walk){inspector, {"", .bytes = save->fields}};
    return true;
}

static void end(const walk *self)
{
    if (self->changed && !sw_inspector_load(self->inspector, self->all.bytes)) {
        self->inspector->panel.grip.id = 0;
    }
}

void sw_inspector_show_state(sw_inspector *inspector)
{
    walk self;
    if (begin(&self, inspector)) {
        show_children(&self, sw_entry_child(self.all, "state"), NO_ITEM);
        end(&self);
    }
}

/* Shows what belongs to the picked entity in or below an entry: with `owned` its components, and
 * else the game's own structs that stand for it, such as a hero's. */
static void show_parts(walk *self, const char *label, sw_entry entry, bool owned)
{
    uint32_t id = self->inspector->picked;
    sw_entry list = sw_owned_in(entry).list;
    sw_entry body = sw_entry_child(entry, "body");
    if (owned) {
        sw_entry part = sw_owned_by(entry, id);
        sw_entry place = sw_entry_child(part, "transform");
        show(self, place.name ? place.name : label, place.name ? place : part, NO_ITEM);
    } else if (sw_entry_id(sw_entry_child(entry, "entity")) == id ||
               sw_entry_id(sw_entry_child(body, "entity")) == id) {
        show(self, label, entry, NO_ITEM);
        return;
    }
    sw_bytes rest = entry.kind <= SW_ENTRY_LIST ? entry.bytes : (sw_bytes){0};
    int index = 0;
    for (sw_entry child; (child = sw_entry_next(&rest)).name; index++) {
        if (child.name == list.name || child.kind > SW_ENTRY_LIST) {
            continue;
        }
        sw_arena *scratch = self->inspector->scratch;
        const char *place = *child.name ? sw_arena_format(scratch, "%s.%s", label, child.name)
                                        : sw_arena_format(scratch, "%s[%d]", label, index);
        show_parts(self, owned ? child.name : place, child, owned);
    }
}

/* Shows the picked member's number of each column. A swarm's are in the order of its "ids", and a
 * horde's in that of the slots. */
static void show_member(walk *self, sw_entry entry)
{
    sw_member member = {self->inspector->picked};
    sw_entry ids = sw_entry_child(entry, "ids");
    int walker = sw_entry_length(ids) - 1;
    while (walker >= 0 && sw_entry_id(sw_entry_in_column(ids, walker)) != member.id) {
        walker--;
    }
    sw_bytes rest = entry.kind == SW_ENTRY_OBJECT ? entry.bytes : (sw_bytes){0};
    for (sw_entry child; (child = sw_entry_next(&rest)).name;) {
        if (child.kind == SW_ENTRY_COLUMN && walker >= 0 && child.name > ids.name) {
            show(self, child.name, child, walker);
        } else if (strcmp(child.name, "chasers") == 0 && sw_entry_child(entry, "swarm").name) {
            show(self, "chaser", child, sw_member_slot(member));
        } else {
            show_member(self, child);
        }
    }
}

/* An entity goes by what it looks like, or else by its newest component. */
static const char *name_of(const walk *self, sw_entry world, uint32_t id)
{
    const sw_snapshot *snapshot = self->inspector->play->current;
    const sw_actor *actor = sw_snapshot_actor(snapshot, id);
    const char *name = id == snapshot->focus.actor ? "player" : NULL;
    if (!name && actor && actor->model) {
        name = actor->object ? actor->object : sw_file_name(actor->model);
    }
    const char *store = "entity";
    for (sw_entry each; !name && (each = sw_entry_next(&world.bytes)).name;) {
        store = sw_owned_by(each, id).name ? each.name : store;
    }
    return name ? name : store;
}

static void list_entities(const walk *self, sw_entry world)
{
    sw_inspector *inspector = self->inspector;
    sw_panel_row(&inspector->panel,
                 world.name ? "Click one here or in the world."
                            : "This mode has no entities; see State.",
                 "", 0);
    for (sw_owned each = sw_owned_in(world); sw_owned_next(&each);) {
        if (sw_entry_number(sw_entry_child(each.item, "state"), 0) != 0 &&
            sw_panel_row(&inspector->panel, name_of(self, world, each.owner),
                         sw_arena_format(inspector->scratch, "%" PRIu32, each.owner), 0)) {
            inspector->picked = each.owner;
            inspector->is_member = false;
            inspector->panel.scroll = 0;
        }
    }
}

static bool project(const sw_inspector *self, sw_vec3 point, sw_vec2 *pixel)
{
    const sw_view *view = self->panel.view;
    sw_camera camera = sw_stage_camera(self->play->stage);
    return sw_camera_project(&camera, (sw_vec2){{(float)view->width, (float)view->height}}, point,
                             pixel);
}

/* Returns where the picked one stands, or NULL once it has gone. */
static const sw_vec3 *find_picked(const walk *self, sw_entry world, sw_vec3 *room)
{
    const sw_inspector *inspector = self->inspector;
    const sw_snapshot *snapshot = inspector->play->current;
    for (int i = 0; inspector->is_member && i < snapshot->member_count; i++) {
        if (snapshot->members[i].id == inspector->picked) {
            return &snapshot->members[i].position;
        }
    }
    sw_entry slot = sw_owned_by(world, inspector->is_member ? 0 : inspector->picked);
    sw_entry place = sw_entry_child(sw_entry_child(slot, "transform"), "position");
    return sw_entry_number(sw_entry_child(slot, "state"), 0) != 0
               ? memcpy(room, place.bytes.data, sizeof *room)
               : NULL;
}

void sw_inspector_show_entities(sw_inspector *inspector)
{
    walk self;
    if (!begin(&self, inspector)) {
        return;
    }
    sw_entry state = sw_entry_child(self.all, "state");
    sw_entry world = sw_entry_world(state);
    sw_vec3 room;
    const sw_vec3 *feet = find_picked(&self, world, &room);
    if (!feet) {
        list_entities(&self, world);
        return;
    }
    const char *name = inspector->is_member ? "chaser" : name_of(&self, world, inspector->picked);
    sw_vec2 pixel;
    if (project(inspector, *feet, &pixel)) {
        sw_panel_tag(&inspector->panel, pixel, name);
    }
    bool back = sw_panel_row(
        &inspector->panel, "‹ All entities",
        sw_arena_format(inspector->scratch, "%s %" PRIu32, name, inspector->picked), 0);
    if (inspector->is_member) {
        show_member(&self, state);
    } else {
        show_parts(&self, "state", state, false);
        show_parts(&self, "state", state, true);
    }
    inspector->picked = back ? 0 : inspector->picked;
    end(&self);
}

/* Picks one that stands at `feet`, if it is nearer to the pixel than `least`. */
static void consider(sw_inspector *self, sw_vec2 pixel, float *least, sw_vec3 feet, uint32_t id,
                     bool is_member)
{
    const int samples = 4;
    for (int i = 0; i <= samples; i++) {
        sw_vec2 at;
        if (project(self, sw_vec3_raise(feet, BODY_HEIGHT * (float)i / (float)samples), &at) &&
            glms_vec2_distance(at, pixel) < *least) {
            *least = glms_vec2_distance(at, pixel);
            self->picked = id;
            self->is_member = is_member;
        }
    }
}

void sw_inspector_pick(sw_inspector *self, sw_vec2 pixel)
{
    const sw_snapshot *snapshot = self->play->current;
    float least = PICK_SHARE * (float)self->panel.view->height;
    self->picked = 0;
    for (const sw_actor *each = snapshot->actors; each < snapshot->actors + snapshot->actor_count;
         each++) {
        if (each->id < FIRST_PART_ID && !each->parent) {
            consider(self, pixel, &least, each->position, each->id, false);
        }
    }
    for (int i = 0; i < snapshot->member_count; i++) {
        consider(self, pixel, &least, snapshot->members[i].position, snapshot->members[i].id, true);
    }
}
