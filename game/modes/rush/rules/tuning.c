#include "modes/rush/rules/game.h"
#include "rules/schema.h"

#define SPAN(member, ...) FIELD(member, SW_VEC2, __VA_ARGS__, .check = sw_json_check_range)
#define STRETCH(member, ...) \
    FIELD(member, SW_TEXT, __VA_ARGS__, .check = sw_content_check_model_exists)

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
    kind->loaded = sw_content_model(sw_json_content(check), kind->model, NULL);
    if (!has_only_boxes(kind->loaded)) {
        sw_json_problem(check, "model", "needs 1 to %d colliders, all boxes", RUSH_MOST_PARTS);
    } else {
        kind->clip = sw_model_find_clip(kind->loaded, RUSH_CLIP);
        kind->reach = rush_kind_measure(kind);
    }
}

CHECKED_SCHEMA(kind_schema, rush_kind, check_kind, MODEL(model), MAYBE_NAME(effect, EFFECT),
               MAYBE_NAME(sound, SOUND), MAYBE_NAME(event, EVENT), NUMBER_OR(warning, 0, 5, 0.6),
               SPAN(aside, .max = 20, .required = true),
               SPAN(size, .min = 0.2, .max = 3, .fallback = 1),
               SPAN(rate, .min = 0.1, .max = 3, .fallback = 1),
               SPAN(arrival, SW_OPTIONAL, .max = 60), FLAG(low), FLAG(inward));

SCHEMA(place_schema, rush_place, TEXT(name), STRETCH(track, .required = true),
       STRETCH(sights, SW_LIST, .max_count = 16), MAYBE_NAME(music, MUSIC),
       MAYBE_NAME(weather, EFFECT), MANY(obstacles, SW_TABLE, kind_schema, 1, 32));

DIFFICULTIES_SCHEMA(difficulties_schema, rush_difficulty, RANGE(run_up, 0.5, 5),
                    NUMBER(margin, 0, 1), WHOLE(row, 2, RUSH_WIDEST_ROW));

static void check_tuning(sw_json_check *check, void *value)
{
    const rush_tuning *tuning = value;
    if (tuning->top_speed < tuning->speed) {
        sw_json_problem(check, "top_speed", "must not be less than the speed");
    }
}

CHECKED_SCHEMA(tuning_schema, rush_tuning, check_tuning, NUMBER(speed, 5, 100),
               NUMBER(top_speed, 5, 100), NUMBER(half_way, 1, 1000), NUMBER(level_seconds, 5, 600),
               NUMBER(tutorial_seconds, 0, 60), NUMBER(shield_seconds, 0.1, 10),
               WHOLE(overdrive_calls, 1, 10), NUMBER(overdrive_seconds, 0.1, 30),
               NUMBER(steer_speed, 1, 20), NUMBER(steer_acceleration, 10, 1000),
               NUMBER(jump_height, 0.1, 3), NUMBER(jump_seconds, 0.2, 2), NUMBER(jump_share, 0, 1),
               SPAN(life_seconds, .min = 1, .max = 3600, .required = true),
               OBJECT(difficulties, difficulties_schema),
               MANY(places, SW_LIST, place_schema, 1, 16));

rush_tuning *rush_tuning_load(sw_sim *sim, sw_error *error)
{
    double pace = sw_setup_get(sw_sim_setup(sim), "speed", 1);
    start_point start;
    rush_tuning *tuning = NULL;
    if (!((float)pace >= (float)RUSH_SLOWEST && pace <= RUSH_FASTEST)) {
        sw_error_set(error, "the speed must be from %g to %g", RUSH_SLOWEST, RUSH_FASTEST);
    } else if (sw_sim_setup(sim)->level) {
        sw_error_set(error, "rush builds its own track and takes no --level");
    } else if (start_point_read(&start, sim, "levels", RUSH_LAST_START, error)) {
        tuning = sw_sim_json(sim, "rush/tuning.json", &tuning_schema, NULL, error);
    }
    if (tuning) {
        tuning->pace = (float)pace;
        tuning->first_level = start.stage;
        tuning->difficulty = &tuning->difficulties[start.difficulty];
    }
    return tuning;
}
