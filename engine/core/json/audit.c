#include "core/json/audit.h"

#include <jansson.h>

#include "core/json/check.h"

sw_json_audit *sw_json_audit_create(sw_arena *arena)
{
    sw_json_audit audit = {arena, sw_names_create(arena), sw_names_create(arena),
                           sw_names_create(arena), sw_names_create(arena)};
    return sw_arena_copy(arena, &audit, sizeof audit);
}

void sw_json_refer(sw_json_check *check, const char *key, sw_reference kind, const char *name)
{
    sw_json_audit *audit = check->desc->audit;
    if (!audit || !name || !name[0] || kind == SW_REFERS_IN_PART) {
        return;
    }
    if (kind == SW_REFERS_NOTHING) {
        sw_names_set(audit->words, name, audit);
        return;
    }
    sw_mention mention = {sw_arena_text(audit->arena, name), kind,
                          sw_json_place(check, key, audit->arena)};
    sw_names_set(audit->mentions, sw_arena_format(audit->arena, "%s %s", mention.place, name),
                 sw_arena_copy(audit->arena, &mention, sizeof mention));
}

static void gather_words(sw_json_audit *audit, json_t *json)
{
    if (json_is_string(json)) {
        sw_names_set(audit->words, json_string_value(json), audit);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        gather_words(audit, json_array_get(json, i));
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        sw_names_set(audit->words, json_object_iter_key(at), audit);
        gather_words(audit, json_object_iter_value(at));
    }
}

bool sw_json_audit_file(sw_json_audit *audit, const char *path, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const char *text = sw_file_read_text(scratch, path, SW_JSON_MAX_FILE, error);
    json_t *root = text ? sw_json_parse(path, text, JSON_DECODE_ANY, error) : NULL;
    bool parses = root != NULL;
    gather_words(audit, root);
    json_decref(root);
    sw_arena_destroy(scratch);
    return parses;
}
