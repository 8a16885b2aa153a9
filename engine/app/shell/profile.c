#include "app/shell/profile.h"

#include <string.h>

#include <swarf/names.h>

#define DIFFICULTY "difficulty"

const char *const sw_difficulty_names[DIFFICULTY_COUNT] = {"easy", "normal", "hard"};
const char *const sw_difficulty_titles[DIFFICULTY_COUNT] = {"Easy", "Normal", "Hard"};

SW_SCHEMA(statistic_schema, mode_statistic,
          SW_FIELD(mode_statistic, label, SW_TEXT, .fallback_text = "Score"),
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
    SW_FIELD(mode_profile, stage, SW_TEXT, .fallback_text = "Level"),
    SW_FIELD(mode_profile, won, SW_TEXT, .fallback_text = "Victory"),
    SW_FIELD(mode_profile, lost, SW_TEXT, .fallback_text = "Scrapped"),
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
    return sw_content_exists(content, sw_arena_format(arena, "%s.png", name)) ? name : NULL;
}

mode_profile *sw_profile_load(sw_arena *arena, sw_content *content, const sw_play_mode *mode,
                              sw_error *error)
{
    const char *name = mode->rules->name;
    const char *file = sw_arena_format(arena, "menus/%s.json", name);
    mode_profile *profile =
        sw_content_exists(content, file)
            ? sw_content_json(content, arena, file, &profile_schema, NULL, error)
            : sw_json_load(arena, &(sw_json_desc){file, "{}", &profile_schema}, error);
    if (!profile) {
        return NULL;
    }
    profile->mode = mode;
    profile->name = name;
    profile->blurb = profile->blurb ? profile->blurb : mode->summary;
    if (!profile->icon) {
        profile->icon =
            if_drawn(arena, content, sw_arena_format(arena, "ui/icons/%s", name)) ? name : "play";
    }
    if (!profile->picture) {
        profile->picture = if_drawn(arena, content, sw_arena_format(arena, "ui/modes/%s", name));
    }
    if (profile->variants.count == 0) {
        profile->variants.items =
            sw_arena_copy(arena, &(mode_variant){"standard", "Standard"}, sizeof(mode_variant));
        profile->variants.count = 1;
    }
    return profile;
}

sw_setup sw_profile_setup(const mode_profile *profile, int variant, int difficulty)
{
    const mode_variant *chosen = &profile->variants.items[variant];
    sw_setup setup = {0};
    if (chosen->parameter) {
        sw_setup_set(&setup, chosen->parameter, chosen->value);
    }
    if (difficulty != DIFFICULTY_NORMAL && !profile->one_difficulty) {
        sw_setup_set(&setup, DIFFICULTY, difficulty);
    }
    return setup;
}

static bool plays(const mode_profile *profile, const mode_variant *variant, const sw_setup *setup)
{
    for (int i = 0; i < setup->parameter_count; i++) {
        const char *name = setup->parameters[i].name;
        if (!sw_names_equal(name, DIFFICULTY) && !sw_names_equal(name, variant->parameter) &&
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
    double level = sw_setup_get(setup, DIFFICULTY, DIFFICULTY_NORMAL);
    return profile->one_difficulty ? DIFFICULTY_NORMAL
                                   : (int)fmin(fmax(level, 0), DIFFICULTY_COUNT - 1);
}

bool sw_profile_has_action(const mode_profile *profile, const char *action)
{
    return sw_names_find(action, profile->mode->actions, profile->mode->action_count,
                         sizeof(sw_action)) >= 0;
}
