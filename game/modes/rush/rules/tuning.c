#include "modes/rush/rules/tuning.h"

#include "modes/rush/rules/obstacle.h"

static void check_range(sw_json_check *check, const char *key, sw_vec2 range)
{
    if (range.x > range.y) {
        sw_json_problem(check, key, "must give the smaller number first");
    }
}

static bool has_only_boxes(const sw_model *model)
{
    int boxes = 0;
    for (int i = 0; i < model->collider_count; i++) {
        const sw_model_collider *collider = &model->colliders[i];
        if (!collider->drawn && collider->volume.kind != SW_VOLUME_BOX) {
            return false;
        }
        boxes += !collider->drawn;
    }
    return boxes >= 1 && boxes <= RUSH_MOST_PARTS;
}

static void check_kind(sw_json_check *check, void *value)
{
    rush_kind *kind = value;
    check_range(check, "aside", kind->aside);
    check_range(check, "size", kind->size);
    check_range(check, "rate", kind->rate);
    if (kind->arrival) {
        check_range(check, "arrival", *kind->arrival);
    }
    sw_error error = {0};
    kind->loaded = sw_content_model(sw_json_context(check), kind->model, &error);
    if (!kind->loaded) {
        sw_json_problem(check, "model", "%s", error.message);
    } else if (!has_only_boxes(kind->loaded)) {
        sw_json_problem(check, "model", "needs 1 to %d colliders, all boxes", RUSH_MOST_PARTS);
    } else {
        kind->clip = sw_model_find_clip(kind->loaded, RUSH_CLIP);
        kind->reach = rush_kind_measure(kind);
    }
}

static const sw_field kind_fields[] = {
    SW_FIELD(rush_kind, model, SW_TEXT, .required = true),
    SW_FIELD(rush_kind, effect, SW_TEXT),
    SW_FIELD(rush_kind, event, SW_TEXT),
    SW_FIELD(rush_kind, warning, SW_FLOAT, .max = 5, .fallback = 0.6),
    SW_FIELD(rush_kind, aside, SW_VEC2, .max = 20, .required = true),
    SW_FIELD(rush_kind, size, SW_VEC2, .min = 0.2, .max = 3, .fallback = 1),
    SW_FIELD(rush_kind, rate, SW_VEC2, .min = 0.1, .max = 3, .fallback = 1),
    SW_FIELD(rush_kind, arrival, SW_VEC2, SW_OPTIONAL, .max = 60),
    SW_FIELD(rush_kind, low, SW_BOOL),
    SW_FIELD(rush_kind, inward, SW_BOOL),
};
static const sw_schema kind_schema = {SW_FIELDS(rush_kind, kind_fields), .check = check_kind};

static void check_place(sw_json_check *check, void *value)
{
    const rush_place *place = value;
    if (!sw_content_exists(sw_json_context(check), place->track)) {
        sw_json_problem(check, "track", "there is no \"%s\" in the content", place->track);
    }
}

static const sw_field place_fields[] = {
    SW_FIELD(rush_place, track, SW_TEXT, .required = true),
    SW_FIELD(rush_place, music, SW_TEXT),
    SW_FIELD(rush_place, weather, SW_TEXT),
    SW_FIELD(rush_place, obstacles, SW_OBJECT, SW_TABLE, .schema = &kind_schema, .min_count = 1,
             .max_count = 32, .required = true),
};
static const sw_schema place_schema = {SW_FIELDS(rush_place, place_fields), .check = check_place};

SW_SCHEMA(difficulty_schema, rush_difficulty,
          SW_FIELD(rush_difficulty, run_up, SW_VEC2, .min = 0.5, .max = 5, .required = true),
          SW_FIELD(rush_difficulty, margin, SW_FLOAT, .max = 1, .required = true),
          SW_FIELD(rush_difficulty, row, SW_INT, .min = 2, .max = RUSH_WIDEST_ROW,
                   .required = true));

static void check_tuning(sw_json_check *check, void *value)
{
    const rush_tuning *tuning = value;
    check_range(check, "life_seconds", tuning->life_seconds);
    if (tuning->top_speed < tuning->speed) {
        sw_json_problem(check, "top_speed", "must not be less than the speed");
    }
}

#define NUMBER(member, low, high) \
    SW_FIELD(rush_tuning, member, SW_FLOAT, .min = (low), .max = (high), .required = true)

static const sw_field tuning_fields[] = {
    NUMBER(speed, 5, 100),
    NUMBER(top_speed, 5, 100),
    NUMBER(half_way, 1, 1000),
    NUMBER(level_seconds, 5, 600),
    NUMBER(tutorial_seconds, 0, 60),
    NUMBER(shield_seconds, 0.1, 10),
    NUMBER(steer_speed, 1, 20),
    NUMBER(steer_acceleration, 10, 1000),
    NUMBER(jump_height, 0.1, 3),
    NUMBER(jump_seconds, 0.2, 2),
    NUMBER(jump_share, 0, 1),
    SW_FIELD(rush_tuning, life_seconds, SW_VEC2, .min = 1, .max = 3600, .required = true),
    SW_FIELD(rush_tuning, easy, SW_OBJECT, .schema = &difficulty_schema, .required = true),
    SW_FIELD(rush_tuning, normal, SW_OBJECT, .schema = &difficulty_schema, .required = true),
    SW_FIELD(rush_tuning, hard, SW_OBJECT, .schema = &difficulty_schema, .required = true),
    SW_FIELD(rush_tuning, places, SW_OBJECT, SW_TABLE, .schema = &place_schema, .min_count = 1,
             .max_count = 16, .required = true),
};
static const sw_schema tuning_schema = {SW_FIELDS(rush_tuning, tuning_fields),
                                        .check = check_tuning};

rush_tuning *rush_tuning_load(sw_content *content, sw_arena *arena, sw_error *error)
{
    return sw_content_json(content, arena, "rush/tuning.json", &tuning_schema, content, error);
}
