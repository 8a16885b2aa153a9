#include "modes/arena/show/show.h"

#define RECOIL_SECONDS 0.4f
#define AIM_LINE_LENGTH 60.0f
#define LOCKED_WIDTH 2.5f /* the line thickens once the aim is fixed: the moment to dodge */
#define OUTLINE ((sw_color){1, 0.3f, 0.22f, 0.9f}) /* or it is lost against the pines at dusk */

static void add_aim_line(const sw_battle *battle, const flyer *self, const sw_actor *body,
                         sw_snapshot *out)
{
    sw_vec3 from = flyer_muzzle(self, body->position);
    sw_vec3 way = sw_vec3_direction(from, self->aim);
    sw_vec3 end =
        sw_battle_aim(battle, from, sw_vec3_along(from, way, AIM_LINE_LENGTH), TEAM_PLAYER);
    float width = flyer_is_locked(self) ? LOCKED_WIDTH : 1;
    sw_snapshot_add_actor(out, &(sw_actor){
                                   .id = sw_actor_id(body->id, "aim", 0),
                                   .effect = "aim_line",
                                   .position = from,
                                   .rotation = sw_quat_look(way, sw_v3(0, 1, 0)),
                                   .scale = sw_v3(width, width, glms_vec3_distance(from, end)),
                               });
}

void flyers_show(const arena_flyers *flyers, sw_snapshot *out)
{
    const sw_battle *battle = flyers->field->battle;
    sw_director_debug(flyers->director, (const char *const[]){"shoot"}, out);
    SW_EACH (const flyer, self, flyers->store) {
        sw_entity entity = sw_store_owner(flyers->store, self);
        const sw_transform *place = sw_world_transform(battle->world, entity);
        sw_actor actor = {entity.id,       self->kind->model,
                          "smoke_trail",   place->position,
                          place->rotation, .base = {"fall", self->seconds, true}};
        if (self->state != FLYER_FALLING) {
            actor.effect = self->state == FLYER_AIMING ? "charge_glow" : NULL;
            actor.base = self->since_shot < RECOIL_SECONDS
                             ? (sw_playback){"shoot", self->since_shot, .fade = SW_TICK}
                             : (sw_playback){"fly", self->since_shot, true};
            actor.outline = OUTLINE;
            actor.flags = SW_ACTOR_PICKABLE;
            actor.marker = self->state == FLYER_ROAMING ? "flyer" : "flyer_attack";
            actor.marker_value = sw_health_share(sw_health_of(battle, entity));
            actor.marker_height = 2 * FLYER_RADIUS;
        }
        sw_combatant_show(battle, &actor, out);
        if (self->state == FLYER_AIMING && self->kind->aim_line) {
            add_aim_line(battle, self, &actor, out);
        }
    }
}
