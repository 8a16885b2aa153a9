#include "app/shell/profile.h"

#include <string.h>

#include <swarf/names.h>
#include <swarf/words.h>

#define DIFFICULTY "difficulty"

SW_SCHEMA(difficulty_schema, game_difficulty,
          SW_FIELD(game_difficulty, name, SW_TEXT, .required = true),
          SW_FIELD(game_difficulty, title, SW_TEXT, .required = true));

SW_SCHEMA(credit_schema, game_credit, SW_FIELD(game_credit, title, SW_TEXT),
          SW_FIELD(game_credit, text, SW_TEXT, .required = true));

SW_SCHEMA(camera_schema, sw_rig_desc, SW_FIELD(sw_rig_desc, height, SW_FLOAT),
          SW_FIELD(sw_rig_desc, shoulder, SW_FLOAT),
          SW_FIELD(sw_rig_desc, distance, SW_FLOAT, .max = 1000),
          SW_FIELD(sw_rig_desc, fov, SW_DEGREES, .max = 170));

SW_SCHEMA(backdrop_schema, game_backdrop, SW_FIELD(game_backdrop, start, SW_INT, .max = 1000),
          SW_FIELD(game_backdrop, seconds, SW_FLOAT, .max = 60),
          SW_FIELD(game_backdrop, camera, SW_OBJECT, SW_OPTIONAL, .schema = &camera_schema));

static void check_game(sw_json_check *check, void *value)
{
    game_profile *game = value;
    if (game->difficulty) {
        game->usual_difficulty =
            sw_json_resolve(check, "difficulty", game->difficulty, SW_ITEMS(game->difficulties));
    }
}

SW_CHECKED_SCHEMA(game_schema, game_profile, check_game,
                  SW_FIELD(game_profile, music, SW_TEXT, .refers = SW_REFERS_MUSIC),
                  SW_FIELD(game_profile, intensity, SW_FLOAT, .max = 1, .fallback = 0.5),
                  SW_FIELD(game_profile, record_sound, SW_TEXT, .refers = SW_REFERS_SOUND),
                  SW_FIELD(game_profile, banks, SW_TEXT, SW_LIST),
                  SW_FIELD(game_profile, backdrop, SW_OBJECT, .schema = &backdrop_schema),
                  SW_FIELD(game_profile, difficulties, SW_OBJECT, SW_LIST,
                           .schema = &difficulty_schema, .max_count = 16),
                  SW_FIELD(game_profile, difficulty, SW_TEXT),
                  SW_FIELD(game_profile, credits, SW_OBJECT, SW_LIST, .schema = &credit_schema,
                           .max_count = 40));

SW_SCHEMA(statistic_schema, mode_statistic,
          SW_FIELD(mode_statistic, label, SW_TEXT, .fallback_text = SW_WORDS("Score")),
          SW_FIELD(mode_statistic, icon, SW_TEXT, .refers = SW_REFERS_ICON,
                   .fallback_text = "star"),
          SW_FIELD(mode_statistic, event, SW_TEXT, .refers = SW_REFERS_GIVEN),
          SW_FIELD(mode_statistic, gauge, SW_TEXT, .refers = SW_REFERS_GIVEN),
          SW_FIELD(mode_statistic, time, SW_BOOL), SW_FIELD(mode_statistic, lowest, SW_BOOL),
          SW_FIELD(mode_statistic, won_only, SW_BOOL));

SW_SCHEMA(variant_schema, mode_variant, SW_FIELD(mode_variant, name, SW_TEXT, .required = true),
          SW_FIELD(mode_variant, title, SW_TEXT, .required = true),
          SW_FIELD(mode_variant, parameter, SW_TEXT, .refers = SW_REFERS_GIVEN),
          SW_FIELD(mode_variant, blurb, SW_TEXT),
          SW_FIELD(mode_variant, value, SW_DOUBLE, .fallback = 1));

SW_SCHEMA(hint_schema, mode_hint, SW_FIELD(mode_hint, text, SW_TEXT, .required = true),
          SW_FIELD(mode_hint, pad_text, SW_TEXT),
          SW_FIELD(mode_hint, until, SW_TEXT, .refers = SW_REFERS_GIVEN, .shape = SW_LIST));

/* A colour by name is the theme's to give. */
static void check_profile(sw_json_check *check, void *value)
{
    const char *color = ((const mode_profile *)value)->color;
    sw_json_refer(check, "color", SW_REFERS_GIVEN, strpbrk(color, "#/") ? NULL : color);
}

SW_CHECKED_SCHEMA(
    profile_schema, mode_profile, check_profile, SW_FIELD(mode_profile, blurb, SW_TEXT),
    SW_FIELD(mode_profile, color, SW_TEXT, .fallback_text = "orange", .refers = SW_REFERS_IN_PART),
    SW_FIELD(mode_profile, icon, SW_TEXT, .refers = SW_REFERS_ICON),
    SW_FIELD(mode_profile, picture, SW_TEXT, .refers = SW_REFERS_PICTURE),
    SW_FIELD(mode_profile, stage, SW_TEXT, .fallback_text = SW_WORDS("Level")),
    SW_FIELD(mode_profile, won, SW_TEXT, .fallback_text = SW_WORDS("Victory")),
    SW_FIELD(mode_profile, lost, SW_TEXT, .fallback_text = SW_WORDS("Game over")),
    SW_FIELD(mode_profile, stage_time, SW_TEXT, .refers = SW_REFERS_GIVEN),
    SW_FIELD(mode_profile, one_difficulty, SW_BOOL),
    SW_FIELD(mode_profile, skip_intro, SW_TEXT, .refers = SW_REFERS_GIVEN),
    SW_FIELD(mode_profile, rank, SW_OBJECT, .schema = &statistic_schema),
    SW_FIELD(mode_profile, statistics, SW_OBJECT, .shape = SW_LIST, .schema = &statistic_schema,
             .max_count = MAX_STATISTICS),
    SW_FIELD(mode_profile, variants, SW_OBJECT, .shape = SW_LIST, .schema = &variant_schema,
             .max_count = 16),
    SW_FIELD(mode_profile, hints, SW_OBJECT, .shape = SW_LIST, .schema = &hint_schema));

/* Returns the name if the content has a picture of that name, or else NULL. */
static const char *if_drawn(sw_arena *arena, sw_content *content, const char *name)
{
    return content && sw_content_exists(content, sw_arena_format(arena, "%s.png", name)) ? name
                                                                                         : NULL;
}

static void *load(sw_arena *arena, sw_content *content, const char *file, const sw_schema *schema,
                  sw_error *error)
{
    return content && sw_content_exists(content, file)
               ? sw_content_json(content, arena, file, schema, NULL, error)
               : sw_json_load(arena, &(sw_json_desc){file, "{}", schema}, error);
}

game_profile *sw_profile_load_game(sw_arena *arena, sw_content *content, sw_error *error)
{
    game_profile *game = load(arena, content, GAME_FILE, &game_schema, error);
    if (game && game->difficulties.count == 0) {
        game->difficulties.items =
            sw_arena_copy(arena, &(game_difficulty){"normal"}, sizeof(game_difficulty));
        game->difficulties.count = 1;
    }
    return game;
}

mode_profile *sw_profile_load(sw_arena *arena, sw_content *content, const game_profile *game,
                              const sw_play_mode *mode, sw_error *error)
{
    const char *name = mode->rules->name;
    mode_profile *profile =
        load(arena, content, sw_arena_format(arena, "menus/%s.json", name), &profile_schema, error);
    if (!profile) {
        return NULL;
    }
    profile->mode = mode;
    profile->game = game;
    profile->name = name;
    profile->title = mode->title ? mode->title : name;
    profile->one_difficulty |= game->difficulties.count == 1;
    profile->blurb = profile->blurb ? profile->blurb : mode->summary;
    if (!profile->icon) {
        profile->icon =
            if_drawn(arena, content, sw_arena_format(arena, "ui/icons/%s", name)) ? name : "play";
    }
    if (!profile->picture) {
        profile->picture = if_drawn(arena, content, sw_arena_format(arena, "ui/modes/%s", name));
    }
    if (profile->variants.count == 0) {
        profile->variants.items = sw_arena_copy(
            arena, &(mode_variant){"standard", SW_WORDS("Standard")}, sizeof(mode_variant));
        profile->variants.count = 1;
    }
    return profile;
}

bool sw_profile_check(sw_content *content, const char *file, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const sw_schema *schema = sw_names_equal(file, GAME_FILE) ? &game_schema : &profile_schema;
    bool good = load(scratch, content, file, schema, error) != NULL;
    sw_arena_destroy(scratch);
    return good;
}

sw_setup sw_profile_setup(const mode_profile *profile, int variant, int difficulty)
{
    const mode_variant *chosen = &profile->variants.items[variant];
    sw_setup setup = {0};
    if (chosen->parameter) {
        sw_setup_set(&setup, chosen->parameter, chosen->value);
    }
    if (difficulty != profile->game->usual_difficulty && !profile->one_difficulty) {
        sw_setup_set(&setup, DIFFICULTY, difficulty);
    }
    return setup;
}

bool sw_profile_is_difficulty(const mode_profile *profile, const char *parameter)
{
    return sw_names_equal(parameter, DIFFICULTY) && profile->game->difficulties.count > 1;
}

static bool plays(const mode_profile *profile, const mode_variant *variant, const sw_setup *setup)
{
    for (int i = 0; i < setup->parameter_count; i++) {
        const char *name = setup->parameters[i].name;
        if (!sw_profile_is_difficulty(profile, name) && !sw_names_equal(name, variant->parameter) &&
            !sw_names_equal(name, profile->skip_intro)) {
            return false;
        }
    }
    return !variant->parameter || sw_setup_get(setup, variant->parameter, NAN) == variant->value;
}

int sw_profile_variant_of(const mode_profile *profile, const sw_setup *setup)
{
    for (int i = 0; i < profile->variants.count; i++) {
        if (plays(profile, &profile->variants.items[i], setup)) {
            return i;
        }
    }
    return -1;
}

int sw_profile_variant_named(const mode_profile *profile, const char *name)
{
    return sw_int_max(sw_names_find(name, SW_ITEMS(profile->variants)), 0);
}

int sw_profile_difficulty_of(const mode_profile *profile, const sw_setup *setup)
{
    const game_profile *game = profile->game;
    double level = sw_setup_get(setup, DIFFICULTY, game->usual_difficulty);
    return profile->one_difficulty ? game->usual_difficulty
                                   : (int)fmin(fmax(level, 0), game->difficulties.count - 1);
}

const game_difficulty *sw_profile_difficulty(const mode_profile *profile, int chosen)
{
    const game_profile *game = profile->game;
    bool valid = !profile->one_difficulty && chosen < game->difficulties.count;
    return &game->difficulties.items[valid ? chosen : game->usual_difficulty];
}

int sw_profile_seats(const mode_profile *profile)
{
    return sw_int_or(profile->mode->rules->max_players, 1);
}

bool sw_profile_has_action(const mode_profile *profile, const char *action)
{
    return sw_names_find(action, profile->mode->actions, profile->mode->action_count,
                         sizeof(sw_action)) >= 0;
}
