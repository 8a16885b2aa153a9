/* How the players of a battle are told apart, and kept in one picture. */
#include "sim/battle/private.h"

#include "sim/players.h"

#define TAG_CLEARANCE 0.45f /* metres over the head */
#define FALLEN_TAG 1.0f     /* metres over the ground */
#define OFF_THE_FLOOR 0.05f
/* Shares of half the picture's height in which the players are kept. The screen may be 4:3. */
#define ROOM_ACROSS 1.2f
#define ROOM_ABOVE 0.68f
#define ROOM_BELOW 0.52f

bool sw_party_sees(const sw_snapshot *snapshot, int player)
{
    return snapshot->viewers ? snapshot->viewers >> player & 1 : snapshot->player == player;
}

bool sw_party_shares(const sw_snapshot *snapshot)
{
    return (snapshot->viewers & (snapshot->viewers - 1)) != 0;
}

static void add_paint(uint32_t actor, sw_color color, sw_snapshot *out)
{
    sw_snapshot_add_value(
        out, actor, &(sw_actor_value){SW_VALUE_PARAMETER, "paint", {color.r, color.g, color.b, 1}});
}

void sw_party_show(const sw_battle *battle, sw_actor actor, sw_snapshot *out)
{
    int player = sw_sim_player_of(battle->sim, actor.id);
    if (player < 0 || sw_sim_player_count(battle->sim) == 1) {
        sw_snapshot_add_actor(out, &actor);
        return;
    }
    bool down = sw_party_is_down(battle, player);
    bool repainted = player > 0 && !actor.material;
    actor.material = repainted ? "livery" : actor.material;
    actor.outline = actor.outline.a > 0 ? actor.outline : sw_player_color(player);
    /* Nobody needs a name over their own head, on a screen of their own. */
    if (!actor.marker && (down || player != out->player || sw_party_shares(out))) {
        float height = sw_combatant_of(battle, (sw_entity){actor.id})->height;
        actor.marker = SW_PLAYER_GAUGE(player, "");
        actor.marker_height = down ? FALLEN_TAG : height + TAG_CLEARANCE;
    }
    sw_snapshot_add_actor(out, &actor);
    if (repainted) {
        add_paint(actor.id, sw_player_color(player), out);
    }
    if (down && sw_party_standing(battle) > 0) {
        float reach = sw_nonzero(battle->own->party_rules.revive_reach);
        sw_snapshot_add_actor(
            out, &(sw_actor){sw_actor_id(actor.id, "revival", 0), .effect = "revive_ring",
                             .position = sw_vec3_raise(actor.position, OFF_THE_FLOOR),
                             .scale = glms_vec3_broadcast(reach)});
    }
}

void sw_party_snapshot(const sw_battle *battle, sw_snapshot *out)
{
    int count = sw_sim_player_count(battle->sim);
    if (count == 1 || !sw_party_body(battle, 0).id) {
        return;
    }
    bool hope = sw_party_standing(battle) > 0;
    sw_snapshot_add_gauge(out, "player", out->player + 1, count);
    sw_snapshot_add_gauge(out, "sharing", sw_party_shares(out), 0);
    sw_snapshot_add_gauge(
        out, "down", hope && !sw_party_shares(out) && sw_party_is_down(battle, out->player), 0);
    for (int i = 0; i < count; i++) {
        const sw_health *health = sw_health_of(battle, sw_party_body(battle, i));
        sw_snapshot_add_text(out, SW_PLAYER_GAUGE(i, ""), sw_sim_player_label(battle->sim, i));
        sw_snapshot_add_gauge(out, SW_PLAYER_GAUGE(i, "_health"), ceilf(health->value),
                              health->max);
        sw_snapshot_add_gauge(out, SW_PLAYER_GAUGE(i, "_down"), sw_party_is_down(battle, i), 0);
        sw_snapshot_add_gauge(out, SW_PLAYER_GAUGE(i, "_revival"), battle->own->seats[i].revival,
                              1);
        sw_snapshot_add_gauge(
            out, SW_PLAYER_GAUGE(i, "_away"),
            health->value > 0 && !sw_combatant_of(battle, sw_party_body(battle, i))->team, 0);
    }
}

sw_vec3 sw_party_middle(const sw_battle *battle, const sw_snapshot *snapshot)
{
    sw_vec3 low = sw_battle_position(battle, sw_party_body(battle, snapshot->player));
    sw_vec3 high = low;
    for (int i = 0; i < sw_sim_player_count(battle->sim); i++) {
        sw_vec3 feet = sw_battle_position(battle, sw_party_body(battle, i));
        low = sw_party_sees(snapshot, i) ? glms_vec3_minv(low, feet) : low;
        high = sw_party_sees(snapshot, i) ? glms_vec3_maxv(high, feet) : high;
    }
    return glms_vec3_center(low, high);
}

/* Returns from how far the camera must look at the focus, to see a point that is so far from it. */
static float distance_for(sw_party_lens lens, sw_vec3 offset)
{
    float spread = tanf(lens.fov / 2);
    float across = fabsf(glms_vec3_dot(offset, sw_vec3_right(lens.yaw)));
    float up = glms_vec3_dot(offset, sw_vec3_forward(lens.yaw, lens.pitch + SW_PI / 2));
    float depth = fmaxf(across / ROOM_ACROSS, fmaxf(up / ROOM_ABOVE, -up / ROOM_BELOW)) / spread;
    return depth - glms_vec3_dot(offset, sw_vec3_forward(lens.yaw, lens.pitch));
}

void sw_party_fit(const sw_battle *battle, sw_party_lens lens, sw_snapshot *out)
{
    sw_focus *focus = &out->focus;
    sw_vec3 middle = glms_vec3_add(focus->position, focus->offset);
    lens.pitch += focus->tilt;
    for (int i = 0; i < sw_sim_player_count(battle->sim) && sw_party_shares(out); i++) {
        sw_entity body = sw_party_body(battle, i);
        sw_vec3 feet = glms_vec3_sub(sw_battle_position(battle, body), middle);
        sw_vec3 head = sw_vec3_raise(feet, sw_combatant_of(battle, body)->height);
        float zoom = fmaxf(distance_for(lens, feet), distance_for(lens, head)) / lens.distance;
        focus->zoom = fmaxf(sw_float_or(focus->zoom, 1), sw_party_sees(out, i) ? zoom : 0);
    }
}
