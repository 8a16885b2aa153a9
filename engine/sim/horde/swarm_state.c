/* A swarm's hash and saves. The flow, the grid and who is where in the arrays are worked out anew.
 */
#include "sim/horde/swarm.h"
#include "sim/world/visit.h"

enum {
    MOST_FLOORS = 32, /* of a field, on average */
    LAST_ID = (1 << 30) - 1
};

SW_DESCRIBE(sw_swarm_target, position, SW_WITHIN(radius, -1e9, 1e9));
SW_DESCRIBE(sw_swarm_slot, member, SW_FIXED(walker), speed);
SW_DESCRIBE(sw_drive, x, z, speed);
SW_DESCRIBE(sw_lattice_floor, cell, SW_FIXED(next));

static bool is_border(const sw_lattice *field, int cell)
{
    int column = cell % field->columns;
    return cell < field->columns || cell >= field->cells - field->columns || column == 0 ||
           column == field->columns - 1;
}

static void restore_field(sw_visit *visit, sw_lattice *field, const uint8_t *sheer)
{
    bool sound = true;
    for (int node = 0; node < field->count; node++) {
        field->nodes[node].sheer = sheer[node] != 0;
        field->floors[node].next = 0;
    }
    for (int node = field->count - 1; sound && node >= 0; node--) {
        int cell = sw_lattice_cell(field, node);
        bool blocked = field->still[node] < field->squeeze && field->bare[node] < field->squeeze;
        sound = cell >= 0 && cell < field->cells && (blocked || !is_border(field, cell));
        if (sound && node != cell) {
            field->floors[node].next = field->floors[cell].next;
            field->floors[cell].next = node;
        }
    }
    sw_visit_check(visit, sound, "the ground goes past the field's border");
    sw_lattice_obstruct(field, sound ? field->movers : NULL);
    field->changed = true;
}

static void visit_field(sw_visit *visit, sw_lattice *field)
{
    int count = field->count;
    SW_VISIT(visit, "nodes", count);
    if (!sw_visit_check(visit, count >= field->cells && count / MOST_FLOORS < field->cells,
                        "the field is of another size")) {
        return;
    }
    if (visit->purpose == SW_LOADING) {
        sw_lattice_resize(field, count);
    }
    uint8_t *sheer = SW_ARRAY(visit->arena, uint8_t, count);
    for (int node = 0; node < count; node++) {
        sheer[node] = field->nodes[node].sheer;
    }
    SW_VISIT_COLUMN(visit, field->still, count, "clearance", &sw_float_description);
    sw_visit_column(visit, &(sw_field){"height", .schema = &sw_float_description},
                    &field->nodes->height, sizeof *field->nodes, count);
    SW_VISIT_COLUMN(visit, sheer, count, "sheer", &sw_uint8_description);
    SW_VISIT_COLUMN(visit, field->bare, count, "bare", &sw_float_description);
    SW_VISIT_COLUMN(visit, field->floors + field->cells, count - field->cells, "upper",
                    &sw_lattice_floor_description);
    if (visit->purpose == SW_LOADING) {
        restore_field(visit, field, sheer);
    }
}

/* Gives a slot that is still unclaimed its walker. Returns whether there is such a slot. */
static bool claim(sw_swarm *swarm, int slot, int walker)
{
    if (slot < 0 || slot >= swarm->slots_used || swarm->slots[slot].walker != SW_SLOT_SUSPENDED) {
        return false;
    }
    swarm->slots[slot].walker = walker;
    return true;
}

/* All walkers become strays, so that queries find them until the next step. */
static bool restore_members(sw_swarm *swarm)
{
    sw_grid *grid = &swarm->grid;
    bool sound = true;
    memset(grid->starts, 0, (size_t)(grid->columns * grid->rows + 1) * sizeof *grid->starts);
    memset(swarm->is_stray, 0, (size_t)swarm->desc.capacity * sizeof *swarm->is_stray);
    for (int i = 0; i < swarm->slots_used; i++) {
        sw_member member = swarm->slots[i].member;
        sound &= sw_member_slot(member) == i && member.id > (uint32_t)i && member.id <= LAST_ID;
        swarm->slots[i].walker = SW_SLOT_SUSPENDED;
    }
    for (int i = 0; i < swarm->free_count; i++) {
        sound &= claim(swarm, swarm->free_slots[i], SW_SLOT_FREE);
    }
    swarm->hole_count = 0;
    swarm->stray_count = swarm->count;
    for (int i = 0; i < swarm->count; i++) {
        int slot = sw_member_slot(swarm->ids[i]);
        swarm->strays[i] = i;
        swarm->is_stray[i] = true;
        swarm->bins[i] = sw_grid_bin(grid, swarm->x[i], swarm->z[i]);
        if (swarm->ids[i].id) {
            sound &= claim(swarm, slot, i) && swarm->slots[slot].member.id == swarm->ids[i].id;
        } else {
            swarm->holes[swarm->hole_count++] = i;
        }
    }
    return sound;
}

static void visit_swarm(sw_visit *visit, void *value)
{
    sw_swarm *swarm = value;
    int count = swarm->count;
    SW_VISIT(visit, "changes", swarm->field.history.value);
    visit->shown = true;
    if (visit->purpose != SW_HASHING && sw_visit_object(visit, "field")) {
        visit_field(visit, &swarm->field);
        sw_visit_close(visit);
    }
    visit->shown = false;
    int most = sw_int_max(sw_int_max(swarm->slots_used, swarm->free_count), count);
    if (!sw_visit_check(visit, most <= swarm->desc.capacity, "there is room for only %d members",
                        swarm->desc.capacity)) {
        return;
    }
    SW_VISIT_COLUMN(visit, swarm->slots, swarm->slots_used, "slots", &sw_swarm_slot_description);
    SW_VISIT_COLUMN(visit, swarm->free_slots, swarm->free_count, "free", &sw_int32_description);
    SW_VISIT_COLUMN(visit, swarm->ids, count, "ids", &sw_member_description);
    SW_VISIT_COLUMN(visit, swarm->x, count, "x", &sw_float_description);
    SW_VISIT_COLUMN(visit, swarm->y, count, "y", &sw_float_description);
    SW_VISIT_COLUMN(visit, swarm->z, count, "z", &sw_float_description);
    SW_VISIT_COLUMN(visit, swarm->velocity_x, count, "velocity_x", &sw_float_description);
    SW_VISIT_COLUMN(visit, swarm->velocity_z, count, "velocity_z", &sw_float_description);
    SW_VISIT_COLUMN(visit, swarm->chased, count, "chased", &sw_uint8_description,
                    .max = SW_MAX_SWARM_TARGETS - 1);
    SW_VISIT_COLUMN(visit, swarm->drives, count, "drives", &sw_drive_description);
    if (visit->purpose == SW_LOADING && !visit->failed) {
        sw_visit_check(visit, restore_members(swarm), "the members do not match their slots");
    }
}

/* What is fixed here is either visited by the hook or worked out by it. */
SW_DESCRIBE_ENGINE(sw_swarm, visit_swarm, SW_FIXED(desc), SW_FIXED(field), SW_FIXED(flow),
                   SW_FIXED(grid), SW_FIXED(workers),
                   SW_ARRAY_OF(SW_PART(targets, sw_swarm_target)),
                   SW_WITHIN(target_count, 1, SW_MAX_SWARM_TARGETS), SW_FIXED(slots),
                   SW_WITHIN(slots_used, 0, SW_MAX_SWARM_MEMBERS), SW_FIXED(free_slots),
                   SW_WITHIN(free_count, 0, SW_MAX_SWARM_MEMBERS),
                   SW_WITHIN(count, 0, SW_MAX_SWARM_MEMBERS), SW_FIXED(ids), SW_FIXED(x),
                   SW_FIXED(y), SW_FIXED(z), SW_FIXED(velocity_x), SW_FIXED(velocity_z),
                   SW_FIXED(chased), SW_FIXED(drives), SW_FIXED(bins), SW_FIXED(holes),
                   SW_FIXED(hole_count), SW_FIXED(strays), SW_FIXED(stray_count),
                   SW_FIXED(is_stray), SW_FIXED(order), SW_FIXED(sorted_ids),
                   SW_FIXED(sorted_drives));
