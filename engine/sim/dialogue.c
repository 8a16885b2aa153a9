#include <swarf/dialogue.h>

#include <swarf/content.h>
#include <swarf/names.h>

#include "sim/world/visit.h"

/* A scene that begins in the heat of a fight must not be skipped by a stray press. */
#define GUARD_SECONDS 0.4f
#define CATCH_UP 0.1f /* the share of its lag that a crawl makes up in a tick */

enum {
    MOST_LINES = 256 /* of a scene */
};

typedef enum scene_style {
    STYLE_BOX,
    STYLE_ASIDE,
    STYLE_CRAWL
} scene_style;

typedef struct script_speaker {
    const char *name, *title, *portrait;
} script_speaker;

typedef struct script_line {
    const char *speaker, *text, *voice;
    float seconds;
    const script_speaker *who;
    float letters;
} script_line;

typedef struct script_scene {
    const char *name;
    scene_style style;
    SW_LIST_OF(script_line) lines;
} script_scene;

typedef struct script_file {
    float reveal_rate, reading_rate, pause;
    SW_LIST_OF(script_speaker) speakers;
    SW_LIST_OF(script_scene) scenes;
} script_file;

struct sw_dialogue {
    sw_sim *sim;
    const script_file *script;
    const script_scene *scene; /* or NULL */
    int line;
    float scene_time, line_time;
    float lag;     /* seconds by which a crawl is shown behind its line, after a press */
    bool revealed; /* by a press */
};

static const char *const styles[] = {"box", "aside", "crawl", NULL};
static const char *const crawl_gauges[] = {"crawl1", "crawl2", "crawl3", "crawl4",
                                           "crawl5", "crawl6", "crawl7", "crawl8"};

static float count_letters(const char *text)
{
    float letters = 0;
    for (; *text; text++) {
        letters += ((unsigned char)*text & 0xc0) != 0x80 ? 1 : 0;
    }
    return letters;
}

static void check_scene(sw_json_check *check, void *value)
{
    const script_scene *scene = value;
    if (scene->style == STYLE_CRAWL && scene->lines.count > SW_COUNT(crawl_gauges)) {
        sw_json_problem(check, "lines", "a crawl has at most %d lines", SW_COUNT(crawl_gauges));
    }
}

static void check_script(sw_json_check *check, void *value)
{
    const script_file *script = value;
    for (int i = 0; i < script->scenes.count; i++) {
        const script_scene *scene = &script->scenes.items[i];
        for (int k = 0; k < scene->lines.count; k++) {
            script_line *line = &scene->lines.items[k];
            int who = sw_json_resolve(check, "scenes", line->speaker, SW_ITEMS(script->speakers));
            line->who = who >= 0 ? &script->speakers.items[who] : NULL;
            line->letters = fmaxf(count_letters(line->text), 1);
            line->seconds =
                sw_float_or(line->seconds, script->pause + line->letters / script->reading_rate);
        }
    }
}

SW_SCHEMA(speaker_schema, script_speaker, SW_FIELD(script_speaker, title, SW_TEXT),
          SW_FIELD(script_speaker, portrait, SW_TEXT, .refers = SW_REFERS_PICTURE));
SW_SCHEMA(line_schema, script_line, SW_FIELD(script_line, speaker, SW_TEXT, .required = true),
          SW_FIELD(script_line, text, SW_TEXT, .required = true),
          SW_FIELD(script_line, voice, SW_TEXT, .refers = SW_REFERS_SOUND),
          SW_FIELD(script_line, seconds, SW_FLOAT, .max = 120));

SW_CHECKED_SCHEMA(scene_schema, script_scene, check_scene,
                  SW_FIELD(script_scene, style, SW_CHOICE, .choices = styles),
                  SW_FIELD(script_scene, lines, SW_OBJECT, .shape = SW_LIST, .schema = &line_schema,
                           .required = true, .min_count = 1, .max_count = MOST_LINES));

SW_CHECKED_SCHEMA(script_schema, script_file, check_script,
                  SW_FIELD(script_file, reveal_rate, SW_FLOAT, .min = 1, .max = 1000,
                           .fallback = 24),
                  SW_FIELD(script_file, reading_rate, SW_FLOAT, .min = 1, .max = 1000,
                           .fallback = 13),
                  SW_FIELD(script_file, pause, SW_FLOAT, .min = 0.1, .max = 60, .fallback = 1.3),
                  SW_FIELD(script_file, speakers, SW_OBJECT, .shape = SW_TABLE,
                           .schema = &speaker_schema, .max_count = 256),
                  SW_FIELD(script_file, scenes, SW_OBJECT, .shape = SW_TABLE,
                           .schema = &scene_schema, .max_count = 1024));

sw_dialogue *sw_dialogue_create(sw_arena *arena, sw_sim *sim, const char *script, sw_error *error)
{
    sw_dialogue *dialogue = SW_NEW(arena, sw_dialogue);
    dialogue->sim = sim;
    dialogue->script =
        sw_content_json(sw_sim_content(sim), arena, script, &script_schema, NULL, error);
    return dialogue->script ? dialogue : NULL;
}

bool sw_dialogue_check(sw_content *content, const char *script, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    bool good = sw_content_json(content, scratch, script, &script_schema, NULL, error) != NULL;
    sw_arena_destroy(scratch);
    return good;
}

static const script_scene *find_scene(const sw_dialogue *dialogue, const char *name)
{
    const script_file *script = dialogue->script;
    int index = name ? sw_names_find(name, SW_ITEMS(script->scenes)) : -1;
    return index >= 0 ? &script->scenes.items[index] : NULL;
}

bool sw_dialogue_has(const sw_dialogue *dialogue, const char *scene)
{
    return find_scene(dialogue, scene) != NULL;
}

static void begin_line(sw_dialogue *dialogue, int line)
{
    dialogue->line = line;
    dialogue->line_time = 0;
    dialogue->revealed = false;
    if (line == dialogue->scene->lines.count) {
        dialogue->scene = NULL;
        return;
    }
    sw_sim_emit(dialogue->sim,
                &(sw_event){.name = "dialogue", .text = dialogue->scene->lines.items[line].voice});
}

void sw_dialogue_start(sw_dialogue *dialogue, const char *scene)
{
    const script_scene *found = find_scene(dialogue, scene);
    if (found) {
        dialogue->scene = found;
        dialogue->scene_time = 0;
        dialogue->lag = 0;
        begin_line(dialogue, 0);
    }
}

static float share_shown(const sw_dialogue *dialogue)
{
    if (dialogue->revealed || dialogue->scene->style == STYLE_CRAWL) {
        return 1;
    }
    float letters = (dialogue->line_time + SW_TICK) * dialogue->script->reveal_rate;
    return fminf(letters / dialogue->scene->lines.items[dialogue->line].letters, 1);
}

void sw_dialogue_tick(sw_dialogue *dialogue, sw_dialogue_input input)
{
    const script_scene *scene = dialogue->scene;
    if (!scene) {
        return;
    }
    dialogue->scene_time += SW_TICK;
    dialogue->line_time += SW_TICK;
    dialogue->lag *= 1 - CATCH_UP;
    if (scene->style == STYLE_ASIDE || dialogue->scene_time < GUARD_SECONDS) {
        input = (sw_dialogue_input){0};
    }
    bool last = dialogue->line == scene->lines.count - 1;
    float left = scene->lines.items[dialogue->line].seconds - dialogue->line_time;
    if (input.next && !input.skip && share_shown(dialogue) < 1) {
        dialogue->revealed = true;
    } else if (input.skip || (input.next && last)) {
        dialogue->scene = NULL;
        sw_sim_emit(dialogue->sim, &(sw_event){.name = "dialogue.skipped"});
    } else if (input.next || left <= 0) {
        dialogue->lag += left;
        begin_line(dialogue, dialogue->line + 1);
    }
}

bool sw_dialogue_holds(const sw_dialogue *dialogue)
{
    return dialogue->scene && dialogue->scene->style != STYLE_ASIDE;
}

static void add_crawl(const sw_dialogue *dialogue, sw_snapshot *out)
{
    float seconds = 0;
    float shown = dialogue->line_time - dialogue->lag;
    for (int i = 0; i < dialogue->scene->lines.count; i++) {
        const script_line *line = &dialogue->scene->lines.items[i];
        seconds += line->seconds;
        shown += i < dialogue->line ? line->seconds : 0;
        sw_snapshot_add_titled_gauge(out, crawl_gauges[i], i == dialogue->line ? 2 : 1, 2,
                                     line->text);
    }
    sw_snapshot_add_gauge(out, "crawl", fmaxf(shown, SW_TICK), seconds);
}

void sw_dialogue_snapshot(const sw_dialogue *dialogue, sw_snapshot *out)
{
    const script_scene *scene = dialogue->scene;
    if (!scene) {
        return;
    }
    if (scene->style == STYLE_CRAWL) {
        add_crawl(dialogue, out);
        return;
    }
    const script_line *line = &scene->lines.items[dialogue->line];
    sw_snapshot_add_titled_gauge(out, scene->style == STYLE_ASIDE ? "aside" : "line",
                                 share_shown(dialogue), 1, line->text);
    sw_snapshot_add_text(out, "speaker", line->who->title);
    sw_snapshot_add_text(out, "portrait", line->who->portrait);
}

/* A scene is stored as its name. */
static void visit_scene(sw_visit *visit, void *value)
{
    sw_dialogue *dialogue = value;
    const char *name = dialogue->scene ? dialogue->scene->name : NULL;
    SW_VISIT(visit, "scene", name);
    if (visit->purpose == SW_LOADING) {
        const script_scene *scene = find_scene(dialogue, name);
        bool known = scene && dialogue->line < scene->lines.count;
        dialogue->scene = known ? scene : NULL;
        sw_visit_check(visit, known || !name, "the script no longer has line %d of \"%s\"",
                       dialogue->line + 1, name);
    }
}

SW_DESCRIBE_ENGINE(sw_dialogue, visit_scene, sim, SW_FIXED(script), SW_FIXED(scene),
                   SW_WITHIN(line, 0, MOST_LINES), scene_time, line_time, lag, revealed);
