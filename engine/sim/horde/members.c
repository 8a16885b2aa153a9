/* Making a swarm, and the comings and goings of its members. */
#include "sim/horde/swarm.h"

#include "os/os.h"

enum {
    DEFAULT_CAPACITY = 1024,
    MEMBERS_A_THREAD = 20000, /* fewer do not repay the waking of one */
    MOST_BINS_ACROSS = 1024,
    GENERATIONS = (1 << (30 - SW_SWARM_SLOT_BITS)) - 1,
};

#define DEFAULT_RADIUS 0.4f
#define DEFAULT_HEIGHT 1.6f
#define DEFAULT_STEP_HEIGHT 0.45f
#define DEFAULT_ACCELERATION 30.0f
/* Members begin to push each other this many radii apart, so that a packed crowd just touches. */
#define SPACING 2.2f
#define FASTEST 100.0f
/* Members that are put in one place stand up to this far from it, or nothing could part them. */
#define SCATTER 0.0005f

static sw_swarm_desc with_defaults(sw_swarm_desc desc)
{
    desc.capacity = sw_int_or(desc.capacity, DEFAULT_CAPACITY);
    desc.radius = sw_float_or(desc.radius, DEFAULT_RADIUS);
    desc.height = sw_float_or(desc.height, DEFAULT_HEIGHT);
    desc.step_height = sw_float_or(desc.step_height, DEFAULT_STEP_HEIGHT);
    desc.acceleration = sw_float_or(desc.acceleration, DEFAULT_ACCELERATION);
    int useful = sw_int_min(sw_os_processors(), 1 + desc.capacity / MEMBERS_A_THREAD);
    desc.threads = sw_int_clamp(sw_int_or(desc.threads, useful), 1, SW_MAX_SWARM_THREADS);
    return desc;
}

static sw_grid create_grid(sw_arena *arena, const sw_swarm_desc *desc)
{
    sw_vec3 size = glms_vec3_sub(desc->bounds.max, desc->bounds.min);
    float spacing = SPACING * desc->radius;
    /* A little over the spacing, so that rounding never puts a neighbour two bins away. */
    float bin = fmaxf(1.01f * spacing, fmaxf(size.x, size.z) / MOST_BINS_ACROSS);
    int columns = (int)(size.x / bin) + 3;
    int rows = (int)(size.z / bin) + 3;
    return (sw_grid){
        .starts = SW_ARRAY(arena, int, columns *rows + 1),
        .columns = columns,
        .rows = rows,
        .origin_x = desc->bounds.min.x - bin,
        .origin_z = desc->bounds.min.z - bin,
        .per_metre = 1 / bin,
        .last_column = (float)(columns - 2),
        .last_row = (float)(rows - 2),
        .spacing = spacing,
        .bins = SW_ARRAY(arena, int, desc->capacity),
        .x = SW_ARRAY(arena, float, desc->capacity + SW_LANES),
        .y = SW_ARRAY(arena, float, desc->capacity + SW_LANES),
        .z = SW_ARRAY(arena, float, desc->capacity + SW_LANES),
    };
}

sw_swarm *sw_swarm_create(sw_arena *arena, const sw_swarm_desc *desc, sw_error *error)
{
    sw_swarm_desc full = with_defaults(*desc);
    int capacity = full.capacity;
    if (capacity < 0 || capacity > SW_MAX_SWARM_MEMBERS) {
        sw_error_set(error, "a swarm holds up to %d members, not %d", SW_MAX_SWARM_MEMBERS,
                     capacity);
        return NULL;
    }
    if (!(full.radius > 0 && full.height > 0 && full.step_height > 0 && full.acceleration > 0)) {
        sw_error_set(error, "a swarm's radius, height, step and acceleration must be positive");
        return NULL;
    }
    sw_lattice field;
    if (!sw_lattice_create(&field, arena, &full, error)) {
        return NULL;
    }
    sw_swarm *swarm = SW_NEW(arena, sw_swarm);
    *swarm = (sw_swarm){
        .desc = full,
        .field = field,
        .grid = create_grid(arena, &full),
        .workers = sw_workers_start(full.threads),
        .target_count = 1,
        .slots = SW_ARRAY(arena, sw_swarm_slot, capacity),
        .free_slots = SW_ARRAY(arena, int, capacity),
        .ids = SW_ARRAY(arena, sw_member, capacity),
        .x = SW_ARRAY(arena, float, capacity),
        .y = SW_ARRAY(arena, float, capacity),
        .z = SW_ARRAY(arena, float, capacity),
        .velocity_x = SW_ARRAY(arena, float, capacity),
        .velocity_z = SW_ARRAY(arena, float, capacity),
        .chased = SW_ARRAY(arena, uint8_t, capacity),
        .drives = SW_ARRAY(arena, sw_drive, capacity),
        .bins = SW_ARRAY(arena, int, capacity),
        .holes = SW_ARRAY(arena, int, capacity),
        .strays = SW_ARRAY(arena, int, capacity),
        .is_stray = SW_ARRAY(arena, bool, capacity),
        .order = SW_ARRAY(arena, int, capacity),
        .sorted_ids = SW_ARRAY(arena, sw_member, capacity),
        .sorted_drives = SW_ARRAY(arena, sw_drive, capacity),
    };
    sw_arena_defer(arena, sw_workers_stop, swarm->workers);
    return swarm;
}

static sw_swarm_slot *find(const sw_swarm *swarm, sw_member member)
{
    if (sw_member_slot(member) >= swarm->slots_used) {
        return NULL;
    }
    sw_swarm_slot *slot = &swarm->slots[sw_member_slot(member)];
    return slot->member.id == member.id && slot->walker != SW_SLOT_FREE ? slot : NULL;
}

/* Returns a member's place in the arrays, or a negative number if it is not walking. */
static int find_walker(const sw_swarm *swarm, sw_member member)
{
    const sw_swarm_slot *slot = find(swarm, member);
    return slot ? slot->walker : SW_SLOT_FREE;
}

static void leave(sw_swarm *swarm, sw_swarm_slot *slot)
{
    if (slot->walker >= 0) {
        swarm->ids[slot->walker] = (sw_member){0};
        swarm->holes[swarm->hole_count++] = slot->walker;
    }
    slot->walker = SW_SLOT_SUSPENDED;
}

static void join(sw_swarm *swarm, sw_swarm_slot *slot, sw_vec3 place)
{
    int walker = swarm->hole_count > 0 ? swarm->holes[--swarm->hole_count] : swarm->count++;
    if (!swarm->is_stray[walker]) {
        swarm->is_stray[walker] = true;
        swarm->strays[swarm->stray_count++] = walker;
    }
    place = sw_swarm_nearest_free(swarm, place);
    place.x += SCATTER * sw_member_quirk(slot->member);
    place.z += SCATTER * sw_member_quirk((sw_member){slot->member.id * slot->member.id});
    slot->walker = walker;
    swarm->ids[walker] = slot->member;
    swarm->x[walker] = place.x;
    swarm->y[walker] = place.y;
    swarm->z[walker] = place.z;
    swarm->velocity_x[walker] = 0;
    swarm->velocity_z[walker] = 0;
    swarm->chased[walker] = 0;
    swarm->drives[walker] = (sw_drive){.speed = slot->speed};
    swarm->bins[walker] = sw_grid_bin(&swarm->grid, place.x, place.z);
}

sw_member sw_swarm_spawn(sw_swarm *swarm, sw_vec3 place, float speed)
{
    if (sw_swarm_count(swarm) == swarm->desc.capacity) {
        return (sw_member){0};
    }
    int index =
        swarm->free_count > 0 ? swarm->free_slots[--swarm->free_count] : swarm->slots_used++;
    sw_swarm_slot *slot = &swarm->slots[index];
    uint32_t generation = (slot->member.id >> SW_SWARM_SLOT_BITS) % GENERATIONS + 1;
    slot->member.id = generation << SW_SWARM_SLOT_BITS | (uint32_t)index;
    slot->speed = glm_clamp(speed, 0, FASTEST);
    join(swarm, slot, place);
    return slot->member;
}

void sw_swarm_remove(sw_swarm *swarm, sw_member member)
{
    sw_swarm_slot *slot = find(swarm, member);
    if (slot) {
        leave(swarm, slot);
        slot->walker = SW_SLOT_FREE;
        swarm->free_slots[swarm->free_count++] = sw_member_slot(member);
    }
}

void sw_swarm_suspend(sw_swarm *swarm, sw_member member)
{
    sw_swarm_slot *slot = find(swarm, member);
    if (slot) {
        leave(swarm, slot);
    }
}

void sw_swarm_rejoin(sw_swarm *swarm, sw_member member, sw_vec3 place)
{
    sw_swarm_slot *slot = find(swarm, member);
    if (slot) {
        leave(swarm, slot);
        join(swarm, slot, place);
    }
}

void sw_swarm_set_speed(sw_swarm *swarm, sw_member member, float speed)
{
    sw_swarm_slot *slot = find(swarm, member);
    if (slot) {
        slot->speed = glm_clamp(speed, 0, FASTEST);
    }
    if (slot && slot->walker >= 0) {
        swarm->drives[slot->walker].speed = slot->speed;
    }
}

void sw_swarm_push(sw_swarm *swarm, sw_member member, sw_vec3 velocity)
{
    int walker = find_walker(swarm, member);
    if (walker >= 0 && isfinite(glms_vec3_norm2(velocity))) {
        sw_drive *drive = &swarm->drives[walker];
        velocity = sw_v3(drive->x + velocity.x, 0, drive->z + velocity.z);
        velocity = sw_vec3_limit(velocity, swarm->desc.radius / SW_TICK);
        drive->x = velocity.x;
        drive->z = velocity.z;
    }
}

bool sw_swarm_alive(const sw_swarm *swarm, sw_member member)
{
    return find(swarm, member) != NULL;
}

bool sw_swarm_walking(const sw_swarm *swarm, sw_member member)
{
    return find_walker(swarm, member) >= 0;
}

sw_member sw_swarm_in_slot(const sw_swarm *swarm, int slot)
{
    bool taken = slot >= 0 && slot < swarm->slots_used && swarm->slots[slot].walker != SW_SLOT_FREE;
    return taken ? swarm->slots[slot].member : (sw_member){0};
}

sw_vec3 sw_swarm_position(const sw_swarm *swarm, sw_member member)
{
    int walker = find_walker(swarm, member);
    return walker >= 0 ? sw_walker_feet(swarm, walker) : sw_v3(0, 0, 0);
}

sw_vec3 sw_swarm_velocity(const sw_swarm *swarm, sw_member member)
{
    int walker = find_walker(swarm, member);
    return walker >= 0 ? sw_v3(swarm->velocity_x[walker], 0, swarm->velocity_z[walker])
                       : sw_v3(0, 0, 0);
}

int sw_swarm_chased(const sw_swarm *swarm, sw_member member)
{
    int walker = find_walker(swarm, member);
    return walker >= 0 ? swarm->chased[walker] : 0;
}

int sw_swarm_count(const sw_swarm *swarm)
{
    return swarm->slots_used - swarm->free_count;
}

sw_swarm_members sw_swarm_read(const sw_swarm *swarm)
{
    return (sw_swarm_members){swarm->count, swarm->ids,        swarm->x,          swarm->y,
                              swarm->z,     swarm->velocity_x, swarm->velocity_z, swarm->chased};
}
