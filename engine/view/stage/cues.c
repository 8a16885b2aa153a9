/* Cue files: what each event looks, sounds and feels like. */
#include "view/stage/stage.h"

#include <swarf/party.h>

#include "core/text.h"
#include "view/devices.h"

#define SHORTEST_RUMBLE 0.07f
#define LONGEST_RUMBLE 0.4f
/* A direction longer than this is a beam, whose far end stays put when a joint moves its start. */
#define SHORTEST_BEAM 1.01f
/* Of a jolt that is meant for one of several who share the screen, this much reaches the picture.
 */
#define SHARED_JOLT 0.5f

typedef struct cue_screen {
    const char *material;
    float amount, seconds;
} cue_screen;

typedef struct cue {
    const char *name;
    sw_texts sound, effect;
    const char *joint;
    float scale;
    bool scale_by_value;
    const char *popup;
    float shake, rumble, kick;
    sw_color flash;
    cue_screen *screen;
    float range;
    float cooldown;
    bool speak;
    bool centered, focus_only;

    double ready_at[2]; /* on the stage's clock: for the viewers' events, and for friends' */
    struct cue *next;   /* for the same event, from another file */
} cue;

typedef struct cue_file {
    sw_texts preload, banks;
    SW_LIST_OF(cue) cues;
} cue_file;

/* Reports those of `names` that do not name a file when put between `folder` and `ending`. */
static void check_files(sw_json_check *check, const char *key, sw_texts names, const char *folder,
                        const char *ending)
{
    sw_content *content = sw_json_content(check);
    sw_arena *scratch = sw_arena_create(NULL);
    for (int i = 0; i < names.count; i++) {
        const char *file = sw_arena_format(scratch, "%s%s%s", folder, names.items[i], ending);
        if (!sw_content_exists(content, file)) {
            sw_texts known = sw_content_list(content, scratch, "", ending[0] ? ending : ".model");
            const char *nearest = sw_names_nearest(file, SW_ITEMS(known));
            sw_json_problem(check, key, "there is no %s%s%s", file, nearest ? "; nearest is " : "",
                            nearest ? nearest : "");
        }
    }
    sw_arena_destroy(scratch);
}

static void check_cue(sw_json_check *check, void *value)
{
    const cue *each = value;
    const sw_audio *audio = sw_json_context(check); /* NULL leaves sounds unchecked */
    if (each->screen) {
        check_files(check, "screen", (sw_texts){&each->screen->material, 1}, "materials/", ".json");
    }
    check_files(check, "effect", each->effect, "effects/", ".json");
    for (int i = 0; audio && i < each->sound.count; i++) {
        const char *sound = each->sound.items[i];
        if (!sw_audio_has(audio, sound)) {
            const char *nearest = sw_audio_nearest(audio, sound);
            sw_json_problem(check, "sound", "no bank in sounds/ defines '%s'%s%s", sound,
                            nearest ? "; nearest is " : "", nearest ? nearest : "");
        }
    }
}

static void check_cue_file(sw_json_check *check, void *value)
{
    const cue_file *file = value;
    for (int i = 0; i < file->preload.count; i++) {
        bool material = sw_starts_with(file->preload.items[i], "materials/");
        check_files(check, "preload", (sw_texts){&file->preload.items[i], 1}, "",
                    material ? ".json" : "");
    }
    check_files(check, "banks", file->banks, "sounds/", ".json");
}

SW_SCHEMA(screen_schema, cue_screen,
          SW_FIELD(cue_screen, material, SW_TEXT, .required = true, .refers = SW_REFERS_MATERIAL),
          SW_FIELD(cue_screen, amount, SW_FLOAT, .max = 100, .fallback = 1),
          SW_FIELD(cue_screen, seconds, SW_FLOAT, .min = 0.01, .max = 600, .fallback = 0.4));

SW_CHECKED_SCHEMA(
    cue_schema, cue, check_cue,
    SW_FIELD(cue, sound, SW_TEXT, .refers = SW_REFERS_SOUND, .shape = SW_LIST, .max_count = 8),
    SW_FIELD(cue, effect, SW_TEXT, .refers = SW_REFERS_EFFECT, .shape = SW_LIST, .max_count = 8),
    SW_FIELD(cue, joint, SW_TEXT, .refers = SW_REFERS_JOINT),
    SW_FIELD(cue, scale, SW_FLOAT, .min = 0.001, .max = 100, .fallback = 1),
    SW_FIELD(cue, scale_by_value, SW_BOOL),
    SW_FIELD(cue, popup, SW_TEXT, .refers = SW_REFERS_EVENT),
    SW_FIELD(cue, shake, SW_FLOAT, .max = 1), SW_FIELD(cue, rumble, SW_FLOAT, .max = 1),
    SW_FIELD(cue, kick, SW_DEGREES, .min = -15, .max = 30),
    SW_FIELD(cue, flash, SW_COLOR, .fallback_text = "#00000000"),
    SW_FIELD(cue, screen, SW_OBJECT, SW_OPTIONAL, .schema = &screen_schema),
    SW_FIELD(cue, range, SW_FLOAT, .max = 1000), SW_FIELD(cue, cooldown, SW_FLOAT, .max = 3600),
    SW_FIELD(cue, speak, SW_BOOL), SW_FIELD(cue, centered, SW_BOOL),
    SW_FIELD(cue, focus_only, SW_BOOL));

SW_CHECKED_SCHEMA(file_schema, cue_file, check_cue_file,
                  SW_FIELD(cue_file, preload, SW_TEXT, .shape = SW_LIST, .max_count = 256),
                  SW_FIELD(cue_file, banks, SW_TEXT, .shape = SW_LIST, .max_count = 16),
                  SW_FIELD(cue_file, cues, SW_OBJECT, .refers = SW_REFERS_GIVEN, .shape = SW_TABLE,
                           .schema = &cue_schema, .max_count = 4096));

bool sw_cues_check(sw_content *content, const char *file, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    /* A broken bank is sw_audio_check's to report. */
    sw_audio *audio = sw_audio_create(
        scratch, &(sw_audio_desc){.content = content, .output = SW_AUDIO_SILENT}, NULL);
    bool good = sw_content_json(content, scratch, file, &file_schema, audio, error) != NULL;
    sw_arena_destroy(scratch);
    return good;
}

static bool take_file(sw_arena *arena, sw_view *view, cue_file *file, sw_names *cues,
                      sw_error *error)
{
    for (int i = 0; i < file->cues.count; i++) {
        cue *each = &file->cues.items[i];
        each->next = sw_names_get(cues, each->name);
        sw_names_set(cues, each->name, each);
        if (each->screen) {
            sw_renderer_preload(view->renderer,
                                sw_arena_format(arena, "materials/%s", each->screen->material));
        }
    }
    for (int i = 0; i < file->preload.count; i++) {
        sw_renderer_preload(view->renderer, file->preload.items[i]);
    }
    for (int i = 0; i < file->banks.count; i++) {
        if (!sw_audio_load(view->audio, file->banks.items[i], error)) {
            return false;
        }
    }
    return true;
}

bool sw_cues_load(sw_stage *stage, sw_error *error)
{
    sw_view *view = stage->view;
    sw_arena *arena = sw_arena_create(stage->arena);
    sw_names *cues = sw_names_create(arena);
    stage->revision = view->revision;
    for (int i = 0; i < SW_MAX_CUE_FILES && stage->desc.cues[i]; i++) {
        cue_file *file = sw_content_json(view->content, arena, stage->desc.cues[i], &file_schema,
                                         view->audio, error);
        if (!file || !take_file(arena, view, file, cues, error)) {
            sw_arena_destroy(arena);
            return false;
        }
    }
    sw_arena_destroy(stage->cue_arena);
    stage->cue_arena = arena;
    stage->cues = cues;
    return true;
}

void sw_cues_reset(sw_stage *stage)
{
    for (int i = 0; i < sw_names_count(stage->cues); i++) {
        for (cue *each = sw_names_value(stage->cues, i); each; each = each->next) {
            each->ready_at[0] = each->ready_at[1] = 0;
        }
    }
}

static sw_vfx_shot place(sw_stage *stage, const cue *what, const sw_event *event)
{
    sw_vfx_shot shot = {
        .position = event->position,
        .direction = event->direction,
        .scale = sw_nonzero(what->scale * (what->scale_by_value ? fabsf(event->value) : 1)),
        .actor = event->actor,
        .joint = what->joint};
    sw_transform joint;
    if (what->joint &&
        sw_renderer_locate(stage->view->renderer, event->actor, what->joint, &joint)) {
        float length = glms_vec3_norm(event->direction);
        if (length > SHORTEST_BEAM) {
            shot.direction =
                glms_vec3_sub(glms_vec3_add(event->position, event->direction), joint.position);
        } else if (length == 0) {
            shot.direction = glms_quat_rotatev(joint.rotation, sw_v3(0, 0, 1));
        }
        shot.position = joint.position;
    }
    return shot;
}

static bool is_a_friends(const sw_stage *stage, const sw_event *event)
{
    uint32_t viewers = stage->snapshot->viewers;
    return event->players && viewers && !(event->players & viewers);
}

/* On a shared screen, it is felt by those whose event it is; by all, if it has a range. */
static void rumble(sw_stage *stage, const cue *what, const sw_event *event, float share)
{
    bool shared = sw_party_shares(stage->snapshot);
    uint32_t players = event->players && what->range == 0 ? event->players : SW_ALL_PLAYERS;
    for (int i = 0; i < (shared ? SW_MAX_PLAYERS : 1) && !stage->silent; i++) {
        sw_input *hand = shared ? stage->hands[i] : stage->view->input;
        if (hand && (!shared || (players >> i & 1))) {
            sw_input_rumble(hand, what->rumble * share * stage->view->preferences.rumble,
                            glm_lerp(SHORTEST_RUMBLE, LONGEST_RUMBLE, what->rumble * what->rumble));
        }
    }
}

static void jolt(sw_stage *stage, const cue *what, const sw_event *event)
{
    const sw_preferences *preferences = &stage->view->preferences;
    float distance = glms_vec3_distance(event->position, stage->focus.position);
    float share = what->range > 0 ? glm_clamp_zo(1 - distance / what->range) : 1;
    rumble(stage, what, event, share);
    bool for_some = event->players && (stage->snapshot->viewers & ~event->players);
    share *= for_some && what->range == 0 ? SHARED_JOLT : 1;
    sw_rig_shake(stage->rig, what->shake * share);
    sw_rig_kick(stage->rig, what->kick * share);
    /* Flashes do not add up, so that a chain of them cannot white out the screen. */
    float flash = what->flash.a * share * preferences->flash;
    if (flash > stage->flash.a) {
        stage->flash = what->flash;
        stage->flash.a = flash;
    }
    if (what->screen && share > 0) {
        sw_screen_pulse pulse = {what->screen->amount * share, what->screen->seconds,
                                 event->position,
                                 .placed = !what->centered && glms_vec3_norm2(event->position) > 0};
        sw_renderer_pulse(stage->view->renderer, what->screen->material, pulse);
    }
}

/* Of a friend's event, only what happens in the world is seen, heard and felt. */
static void play(sw_stage *stage, const cue *what, const sw_event *event)
{
    bool friends = is_a_friends(stage, event);
    sw_vfx_shot shot = place(stage, what, event);
    for (int i = 0; i < what->effect.count; i++) {
        shot.effect = what->effect.items[i];
        sw_vfx_play(stage->view->vfx, &shot);
    }
    /* An event such as a new round happens nowhere. */
    bool centered = what->centered || glms_vec3_norm2(shot.position) == 0;
    for (int i = 0; i < what->sound.count && !stage->silent && !(friends && centered); i++) {
        sw_audio_play(stage->view->audio,
                      &(sw_sound){what->sound.items[i], centered ? NULL : &shot.position});
    }
    if (what->speak && !stage->silent && !friends) {
        sw_audio_stop_bus(stage->view->audio, SW_BUS_VOICE);
        if (event->text) {
            sw_audio_play(stage->view->audio, &(sw_sound){event->text});
        }
    }
    if (what->popup && stage->hud && !friends && !sw_names_equal(what->popup, event->name)) {
        sw_event popup = *event;
        popup.name = what->popup;
        sw_canvas_event(stage->hud, &popup);
    }
    if (!friends || what->range > 0) {
        jolt(stage, what, event);
    }
}

void sw_cues_play(sw_stage *stage, const sw_event *event)
{
    bool friends = is_a_friends(stage, event);
    for (cue *each = sw_names_get(stage->cues, event->name); each; each = each->next) {
        bool applies = !each->focus_only || event->actor == stage->focus.actor;
        if (applies && stage->clock >= each->ready_at[friends]) {
            each->ready_at[friends] = stage->clock + each->cooldown;
            play(stage, each, event);
        }
    }
    if (stage->hud && !friends) {
        sw_canvas_event(stage->hud, event);
    }
}
