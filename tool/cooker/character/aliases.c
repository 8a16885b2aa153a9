#include "cooker/character/character.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_SPELLINGS = 13
};

/* What games ask for, and then what animators call that, the likeliest first. These are patterns
 * for a name's words run together. Nothing is here that might as well mean something else. */
static const char *const spellings[][MOST_SPELLINGS] = {
    {"idle", "idleloop", "idleneutral", "standingidle", "breathingidle"},
    {"run", "running", "runloop", "runf*d", "runningforward", "jog", "jogging", "jogfwd*", "sprint",
     "sprintloop", "gallop", "walk", "walking"},
    {"walk", "walking", "walkloop", "walkf*d", "walkingforward"},
    {"run_back", "runback*", "runningback*", "runbwd", "jogb*d"},
    {"walk_back", "walkback*", "walkingback*", "walkbwd"},
    {"strafe_left", "strafeleft", "leftstrafe", "run*strafeleft", "runleft", "jogleft"},
    {"strafe_right", "straferight", "rightstrafe", "run*straferight", "runright", "jogright"},
    {"walk_left", "walkleft", "walk*strafeleft", "leftstrafewalk*"},
    {"walk_right", "walkright", "walk*straferight", "rightstrafewalk*"},
    {"jump", "jumpstart", "jumping", "jumpup"},
    {"fall", "fallingidle", "jumpidle", "jumploop", "inair"},
    {"land", "landing", "jumpland"},
    {"dash", "dodgeforward"},
    {"die", "death", "dying"},
    {"hit", "hitreact*", "hitrec??ve", "gethit", "hurt"},
    {"getup", "gettingup", "liestandup"},
    {"attack", "attackmelee*", "*meleeattack*", "swordattack", "swordslash", "punch", "punching"},
    {"aim", "aiming", "1hrangedshooting", "idlegunpointing", "pistolidle", "holdingright"},
    {"shoot", "1hrangedshoot", "gunshoot", "pistolshoot", "holdingrightshoot"},
};

void aliases_set(character *self, const char *name, const sw_model_clip *clip)
{
    sw_model *model = self->work->model;
    if (!clip) {
        return;
    }
    int at = sw_names_find(name, model->aliases, model->alias_count, sizeof *model->aliases);
    sw_model_alias alias = {name, (int)(clip - model->clips)};
    if (at >= 0 && strcmp(name, clip->name) == 0) {
        model->aliases[at] = model->aliases[--model->alias_count];
    } else if (at >= 0) {
        model->aliases[at] = alias;
    } else if (strcmp(name, clip->name) != 0) {
        SW_APPEND(self->work->arena, model->aliases, model->alias_count, self->alias_capacity,
                  alias);
    }
}

static const char *join(sw_arena *arena, sw_texts words, int first, int end)
{
    const char *key = "";
    for (int i = first; i < end; i++) {
        key = sw_arena_format(arena, "%s%s", key, words.items[i]);
    }
    return key;
}

/* "Running_A" and "Attack02" are variants. */
static int without_variant(sw_texts words)
{
    int end = words.count;
    while (end > 1 && (isdigit((unsigned char)words.items[end - 1][0]) ||
                       (strlen(words.items[end - 1]) == 1 && words.items[end - 1][0] <= 'c'))) {
        end--;
    }
    return end;
}

/* Returns how many words all the names start with, as "Robot_Idle" and "Robot_Death" do. */
static int count_shared_words(const sw_texts *names, int count)
{
    for (int shared = 0; count > 1; shared++) {
        for (int i = 0; i < count; i++) {
            if (without_variant(names[i]) <= shared + 1 ||
                strcmp(names[i].items[shared], names[0].items[shared]) != 0) {
                return shared;
            }
        }
    }
    return 0;
}

/* `keys` has each clip's whole name and then its name without a variant. */
static const sw_model_clip *find_spelling(const sw_model *model, const char *(*keys)[2],
                                          const char *const *patterns)
{
    const sw_model_clip *found = sw_model_find_clip(model, patterns[0]);
    for (int i = 0; i < MOST_SPELLINGS && patterns[i]; i++) {
        for (int form = 0; form < 2; form++) {
            for (int clip = 0; clip < model->clip_count && !found; clip++) {
                found = sidecar_matches(patterns[i], keys[clip][form]) ? &model->clips[clip] : NULL;
            }
        }
    }
    return found;
}

void aliases_guess(character *self)
{
    sw_arena *arena = self->work->arena;
    const sw_model *model = self->work->model;
    sw_texts *names = SW_ARRAY(arena, sw_texts, model->clip_count);
    for (int i = 0; i < model->clip_count; i++) {
        names[i] = names_split(arena, model->clips[i].name);
    }
    int shared = count_shared_words(names, model->clip_count);
    const char *(*keys)[2] = sw_arena_allocate(arena, (size_t)model->clip_count, sizeof *keys);
    for (int i = 0; i < model->clip_count; i++) {
        keys[i][0] = join(arena, names[i], shared, names[i].count);
        keys[i][1] = join(arena, names[i], shared, without_variant(names[i]));
    }
    for (int i = 0; i < SW_COUNT(spellings); i++) {
        aliases_set(self, spellings[i][0], find_spelling(model, keys, spellings[i]));
    }
}

void aliases_name_after_file(character *self)
{
    static const char *const empty_names[] = {"*mixamo.com*", "take*",   "clip0",     "unreal take",
                                              "scene",        "*action", "animation", "default*"};
    sw_model *model = self->work->model;
    sw_model_clip *only = NULL;
    int moving = 0;
    for (int i = 0; i < model->clip_count; i++) {
        moving += model->clips[i].seconds > 0;
        only = model->clips[i].seconds > 0 ? &model->clips[i] : only;
    }
    for (int i = 0; moving == 1 && i < SW_COUNT(empty_names); i++) {
        const char *old = only->name;
        if (sidecar_matches(empty_names[i], old)) {
            /* Unity's custom is "hero@run". */
            const char *stem = sw_cooked_stem(self->work->arena, sw_file_name(model->name));
            only->name = strchr(stem, '@') ? strchr(stem, '@') + 1 : stem;
            model->clips = only;
            model->clip_count = 1;
            aliases_set(self, old, only);
            return;
        }
    }
}
