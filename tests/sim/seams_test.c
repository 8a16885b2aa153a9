/* A flat surface acts the same however it is cut into triangles and colliders. */
#include "sim/blocks.h"

enum {
    ALONG = 28,
    ACROSS = 4
};

typedef enum surface {
    ONE_BOX,
    WELDED_MESH,
    INVERTED_MESH,
    CRACKED_MESH, /* unwelded, and wound both ways */
    BOX_TILES,
    HULL_TILES,
    MIXED_TILES,
    SURFACES
} surface;

#define CRACK 0.001f

static const sw_vec3 SLAB[] = {
    {{-0.3f, -0.19f, -0.3f}}, {{0.3f, -0.19f, -0.3f}}, {{-0.3f, -0.19f, 0.3f}},
    {{0.3f, -0.19f, 0.3f}},   {{-0.2f, 0.19f, -0.2f}}, {{0.2f, 0.19f, -0.2f}},
    {{-0.2f, 0.19f, 0.2f}},   {{0.2f, 0.19f, 0.2f}},
};

/* Each lies 0.2 m under its centre, the capsule with its axis across the way. */
static const sw_shape SHAPES[] = {
    {SW_SHAPE_BOX, .half_size = {{0.3f, 0.2f, 0.3f}}},
    {SW_SHAPE_SPHERE, .radius = 0.2f},
    {SW_SHAPE_CAPSULE, .radius = 0.2f, .height = 1},
    {SW_SHAPE_HULL, .points = SLAB, .point_count = SW_COUNT(SLAB)},
};

static void add_mesh(sw_physics *physics, surface kind, sw_quat turn)
{
    sw_vec3 points[ALONG * ACROSS * 4];
    uint32_t indices[ALONG * ACROSS * 6];
    for (int tile = 0; tile < ALONG * ACROSS; tile++) {
        float crack = kind == CRACKED_MESH ? CRACK : 0;
        bool inverted = kind == INVERTED_MESH || (kind == CRACKED_MESH && tile % 3 == 0);
        int row = tile / ALONG;
        for (int i = 0; i < 4; i++) {
            points[4 * tile + i] =
                sw_v3(tile % ALONG + (i & 1 ? 1 - crack : crack), 0, row + (i & 2 ? 1 - crack : 0));
        }
        const int corners[] = {0, 2, 3, 0, 3, 1};
        for (int i = 0; i < 6; i++) {
            indices[6 * tile + i] = 4 * tile + corners[inverted ? 5 - i : i];
        }
    }
    sw_shape mesh = {SW_SHAPE_MESH, .points = points, SW_COUNT(points), indices, SW_COUNT(indices)};
    sw_physics_add(physics, &(sw_body_desc){.shape = mesh, .transform.rotation = turn});
}

static void add_tiles(sw_physics *physics, surface kind, sw_quat turn)
{
    static const uint32_t faces[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                     2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    static const sw_shape_type mixed[] = {SW_SHAPE_BOX, SW_SHAPE_HULL, SW_SHAPE_MESH};
    sw_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = sw_v3(i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f);
    }
    for (int tile = 0; tile < ALONG * ACROSS; tile++) {
        int row = tile / ALONG;
        sw_shape shape = {mixed[kind == MIXED_TILES ? tile % 3 : kind == HULL_TILES],
                          sw_v3(tile % ALONG + 0.5f, -0.5f, row + 0.5f),
                          sw_v3(0.5f, 0.5f, 0.5f),
                          .points = corners,
                          SW_COUNT(corners),
                          faces,
                          SW_COUNT(faces)};
        sw_physics_add(physics, &(sw_body_desc){.shape = shape, .transform.rotation = turn});
    }
}

/* Returns a world with a surface at y = 0 that reaches from the origin along X and Z, turned. */
static sw_physics *make_world(surface kind, sw_quat turn)
{
    sw_physics *physics = blocks_world();
    sw_vec3 half = sw_v3(ALONG / 2.0f, 0.5f, ACROSS / 2.0f);
    if (kind == ONE_BOX) {
        sw_shape box = {SW_SHAPE_BOX, sw_v3(half.x, -half.y, half.z), half};
        sw_physics_add(physics, &(sw_body_desc){.shape = box, .transform.rotation = turn});
    } else {
        (kind < BOX_TILES ? add_mesh : add_tiles)(physics, kind, turn);
    }
    return physics;
}

static sw_body launch(sw_physics *physics, int shape, sw_quat turn, sw_vec3 at, sw_vec3 velocity)
{
    bool capsule = SHAPES[shape].type == SW_SHAPE_CAPSULE;
    sw_quat lying = glms_quat_mul(turn, glms_quatv(capsule ? SW_PI / 2 : 0, sw_v3(1, 0, 0)));
    return sw_physics_add(physics, &(sw_body_desc){SW_BODY_DYNAMIC,
                                                   SHAPES[shape],
                                                   {glms_quat_rotatev(turn, at), lying},
                                                   glms_quat_rotatev(turn, velocity),
                                                   .mass = 1,
                                                   .friction = 0.2f});
}

/* Slides a body for two seconds, and returns where it ends over the surface. */
static sw_vec3 slide(surface kind, int shape, sw_quat turn, sw_vec3 start, bool wall)
{
    sw_physics *physics = make_world(kind, turn);
    sw_body body = launch(physics, shape, turn, start, sw_v3(8, 0, 0));
    sw_vec3 at = start;
    for (int tick = 0; tick < 2 * SW_TICK_RATE; tick++) {
        /* Against a wall, this takes the place of gravity. */
        sw_vec3 press = sw_vec3_raise(glms_quat_rotatev(turn, sw_v3(0, -20, 0)), 20);
        sw_physics_push(physics, body, glms_vec3_scale(press, wall ? SW_TICK : 0),
                        sw_physics_state(physics, body).center);
        sw_physics_step(physics);
        at = glms_quat_rotatev(glms_quat_conjugate(turn), sw_physics_state(physics, body).center);
        assert_near(at.y, start.y, 0.006);
        assert_int_equal(sw_physics_impacts(physics).count, 0);
    }
    return at;
}

TEST(every_shape_slides_alike_on_floors_slopes_and_walls_however_they_are_cut)
{
    const sw_quat turns[] = {
        glms_quat_identity(),
        glms_quat_mul(sw_quat_facing(0.7f, 0), glms_quatv(-0.15f, sw_v3(0, 0, 1))),
        glms_quatv(SW_PI / 2, sw_v3(1, 0, 0)),
    };
    for (int i = 0; i < 2 * SW_COUNT(turns) * SW_COUNT(SHAPES); i++) {
        int shape = i / 2 % SW_COUNT(SHAPES);
        int turn = i / 2 / SW_COUNT(SHAPES);
        /* Every other one goes right along a seam. */
        sw_vec3 start = sw_v3(1 + 0.037f * i, 0.2f, i % 2 ? 2 : 2.37f);
        sw_vec3 expected = slide(ONE_BOX, shape, turns[turn], start, turn == 2);
        assert_between(expected.x - start.x, 8, 20);
        for (surface kind = WELDED_MESH; kind < SURFACES; kind++) {
            sw_vec3 end = slide(kind, shape, turns[turn], start, turn == 2);
            assert_near(end.x, expected.x, 0.1);
            assert_near(end.z, start.z, 0.05);
        }
    }
}

TEST(a_hard_landing_beside_a_seam_meets_only_the_floor)
{
    sw_random random = sw_random_seed(3);
    for (surface kind = 0; kind < SURFACES; kind++) {
        sw_physics *physics = make_world(kind, glms_quat_identity());
        for (int i = 0; i < 60; i++) {
            sw_vec3 at = glms_vec3_add(sw_v3(4, 1.5f, 2), blocks_point(&random, 0.5f));
            sw_body body =
                launch(physics, i % SW_COUNT(SHAPES), glms_quat_identity(), at, sw_v3(7, -8, 0));
            for (int tick = 0; tick < 30; tick++) {
                sw_physics_step(physics);
                sw_impacts impacts = sw_physics_impacts(physics);
                for (int k = 0; k < impacts.count; k++) {
                    assert_vec3_near(impacts.items[k].normal, sw_v3(0, 1, 0), 0.01);
                }
            }
            assert_between(sw_physics_state(physics, body).velocity.x, 2.5, 7);
            assert_between(sw_physics_state(physics, body).center.y, 0.19, 0.5);
            sw_physics_remove(physics, body);
        }
    }
}

TEST(real_edges_still_deflect_and_kerbs_still_stop)
{
    const sw_quat flat = glms_quat_identity();
    for (surface kind = 0; kind < SURFACES; kind++) {
        sw_physics *physics = make_world(kind, flat);
        sw_body ball = launch(physics, 1, flat, sw_v3(-0.1f, 0.6f, 1), sw_v3(0, 0, 0));
        sw_body borne = launch(physics, 0, flat, sw_v3(0.1f, 0.2f, 2), sw_v3(0, 0, 0));
        sw_body tipped = launch(physics, 0, flat, sw_v3(-0.1f, 0.2f, 3), sw_v3(0, 0, 0));
        blocks_run(physics, 90);
        assert_between(sw_physics_state(physics, ball).velocity.x, -5, -1);
        assert_vec3_near(sw_physics_state(physics, borne).center, sw_v3(0.1f, 0.2f, 2), 0.02);
        assert_between(sw_physics_state(physics, tipped).center.x, -5, -0.3);

        /* A wall, and a post that is thinner than the body, both sunk in the floor. */
        blocks_box(physics, sw_v3(12, -0.5f, 0), sw_v3(13, 0.25f, 2));
        blocks_box(physics, sw_v3(12, -0.5f, 2.98f), sw_v3(12.04f, 1, 3.02f));
        for (int i = 0; i < 2 * SW_COUNT(SHAPES); i++) {
            sw_body body =
                launch(physics, i / 2, flat, sw_v3(11, 0.2f, i % 2 ? 1 : 3), sw_v3(4, 0, 0));
            blocks_run(physics, 40);
            assert_between(sw_physics_state(physics, body).center.x, 11, 11.9);
            sw_physics_remove(physics, body);
        }
    }
}

TEST(a_ball_rolls_over_gentle_folds_without_a_bump)
{
    sw_vec3 points[2 * ALONG];
    uint32_t indices[6 * (ALONG - 1)];
    for (int i = 0; i < SW_COUNT(points); i++) {
        int column = i / 2;
        points[i] = sw_v3(column, 0.002f * column * column, i % 2 * ACROSS);
    }
    for (int i = 0; i < SW_COUNT(indices); i++) {
        indices[i] = i / 3 + i % 3;
    }
    sw_shape bowl = {SW_SHAPE_MESH, .points = points, SW_COUNT(points), indices, SW_COUNT(indices)};
    sw_physics *physics = blocks_world();
    sw_physics_add(physics, &(sw_body_desc){.shape = bowl});
    sw_body ball = launch(physics, 1, glms_quat_identity(), sw_v3(0.5f, 0.2f, 2), sw_v3(9, 0, 0));
    for (int tick = 0; tick < 120; tick++) {
        sw_physics_step(physics);
        sw_vec3 at = sw_physics_state(physics, ball).center;
        assert_near(at.y, 0.2 + 0.002 * at.x * at.x, 0.005);
        assert_near(at.z, 2, 0.01);
    }
}

TEST_MAIN(RUN(every_shape_slides_alike_on_floors_slopes_and_walls_however_they_are_cut),
          RUN(a_hard_landing_beside_a_seam_meets_only_the_floor),
          RUN(real_edges_still_deflect_and_kerbs_still_stop),
          RUN(a_ball_rolls_over_gentle_folds_without_a_bump))
