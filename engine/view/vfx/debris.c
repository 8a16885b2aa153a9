/* Small models that fly, bounce on one floor height, lie a while and shrink away. */
#include "view/vfx/state.h"

static const float gravity = 20;         /* more than the Earth's, or scrap seems to float */
static const float fastest_spin = 16;    /* radians a second */
static const float clearance = 0.06f;    /* of a piece of size 1, from its centre to the floor */
static const float resting_speed = 1.2f; /* a slower fall does not bounce */
static const float skid = 0.6f;          /* the share of its speed that a bounce leaves */
static const float shrinking_time = 0.6f;
static const float cooling_time = 0.8f;

/* Returns a free piece, or else the one with the least time left. */
static sw_vfx_piece *take_piece(sw_vfx *vfx)
{
    if (vfx->piece_count < vfx->budget.pieces) {
        return &vfx->pieces[vfx->piece_count++];
    }
    sw_vfx_piece *taken = &vfx->pieces[0];
    for (int i = 1; i < vfx->piece_count; i++) {
        if (vfx->pieces[i].life - vfx->pieces[i].age < taken->life - taken->age) {
            taken = &vfx->pieces[i];
        }
    }
    return taken->age > cooling_time ? taken : NULL;
}

void sw_vfx_debris_throw(sw_vfx *vfx, sw_vfx_playing *playing, const sw_vfx_debris *debris)
{
    const sw_vfx_place *place = &playing->place;
    sw_random *random = &vfx->random;
    int count = (int)ceilf((float)debris->count * vfx->budget.density * sw_vfx_detail(vfx, place));
    int first_model = sw_random_index(random, debris->models.count);
    float root = sqrtf(place->scale);
    for (int i = 0; i < count; i++) {
        sw_vfx_piece *piece = take_piece(vfx);
        if (!piece) {
            return;
        }
        *piece = (sw_vfx_piece){
            .kind = debris,
            .model = debris->models.items[(first_model + i) % debris->models.count],
            .floor = sw_vfx_floor(vfx, playing),
        };
        sw_vec3 offset = sw_vfx_deviate(random, debris->deviation);
        sw_vec3 direction = sw_random_cone(random, sw_v3(0, 1, 0), debris->spread);
        float speed = sw_random_range(random, debris->speed.x, debris->speed.y);
        piece->position = sw_vec3_along(place->position, offset, place->scale);
        piece->velocity = glms_vec3_scale(direction, speed * root);
        piece->spin = sw_vfx_deviate(random, glms_vec3_broadcast(fastest_spin));
        piece->rotation = sw_quat_facing(piece->spin.x, piece->spin.y);
        piece->size = sw_random_range(random, debris->size.x, debris->size.y) * root;
        piece->life = sw_random_range(random, debris->life.x, debris->life.y);
    }
}

static void move_piece(sw_vfx_piece *piece, float seconds)
{
    float lowest = piece->floor + clearance * piece->size;
    piece->velocity.y -= gravity * seconds;
    piece->position = sw_vec3_along(piece->position, piece->velocity, seconds);
    if (piece->position.y <= lowest && piece->velocity.y <= 0) {
        float impact = -piece->velocity.y;
        piece->position.y = lowest;
        piece->velocity = glms_vec3_scale(piece->velocity, skid);
        piece->velocity.y = impact * piece->kind->bounce;
        piece->spin = glms_vec3_scale(piece->spin, skid);
        if (impact < resting_speed) {
            piece->velocity = sw_v3(0, 0, 0);
            piece->spin = sw_v3(0, 0, 0);
        }
    }
    float angle = glms_vec3_norm(piece->spin) * seconds;
    if (angle > 0) {
        sw_quat turn = glms_quatv(angle, piece->spin);
        piece->rotation = glms_quat_normalize(glms_quat_mul(turn, piece->rotation));
    }
}

void sw_vfx_debris_step(sw_vfx *vfx, float seconds)
{
    for (int i = vfx->piece_count - 1; i >= 0; i--) {
        sw_vfx_piece *piece = &vfx->pieces[i];
        piece->age += seconds;
        if (piece->age < piece->life) {
            move_piece(piece, seconds);
        } else {
            *piece = vfx->pieces[--vfx->piece_count];
        }
    }
}

void sw_vfx_debris_blast(sw_vfx *vfx, sw_vec3 center, sw_vfx_blast blast)
{
    for (int i = 0; i < vfx->piece_count; i++) {
        sw_vfx_piece *piece = &vfx->pieces[i];
        sw_vec3 push = sw_vfx_blast_push(blast, glms_vec3_sub(piece->position, center));
        /* Each blast of a chain would otherwise add to the last, and send scrap out of sight. */
        if (push.y > fmaxf(piece->velocity.y, 0)) {
            piece->velocity = push;
            piece->spin = glms_vec3_cross(sw_v3(0, 1, 0), push);
        }
    }
}

void sw_vfx_debris_show(sw_vfx *vfx)
{
    for (int i = 0; i < vfx->piece_count; i++) {
        const sw_vfx_piece *piece = &vfx->pieces[i];
        sw_color glow = piece->kind->glow;
        glow.a *= fmaxf(0, 1 - piece->age / cooling_time);
        float size = piece->size * fminf(1, (piece->life - piece->age) / shrinking_time);
        vfx->instances[i] = (sw_render_instance){.model = piece->model,
                                                 .position = piece->position,
                                                 .rotation = piece->rotation,
                                                 .scale = glms_vec3_broadcast(sw_nonzero(size)),
                                                 .glow = glow};
    }
}
