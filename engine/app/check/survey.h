/* A check of one content folder, as it lies on top of a game's own content. The caller opens the
 * survey, has the game read what it needs through `content`, and finishes it. */
#ifndef SWARF_APP_CHECK_SURVEY_H
#define SWARF_APP_CHECK_SURVEY_H

#include <swarf/app.h>
#include <swarf/audio.h>
#include <swarf/content.h>

#include "app/check/program.h"
#include "core/json/audit.h"
#include "core/text.h"

/* Starts a line that says what went unchecked, and is no problem. */
#define SW_SURVEY_NOTE "note: "

typedef struct sw_survey {
    sw_arena *arena;
    sw_content *content;
    const char *folder; /* absolute, so that one fault reads the same from every check */
    sw_texts files;     /* in the folder */
    sw_texts names;     /* of all the content */
    sw_json_audit *audit;
    sw_program *program;   /* what the game's code spells out; NULL if that is not to be had */
    bool has_game;         /* the game itself is running the survey */
    bool broken;           /* something could not be read, so what it names is unknown */
    sw_error error;        /* for the check that is under way */
    const sw_audio *audio; /* NULL while a bank is broken */
    /* Sets. */
    sw_names *problems; /* the lines so far, because several checks may meet one fault */
    sw_names *read;     /* absolute paths that the game reads, or looks for */
    sw_names *named;    /* content names that other content refers to, in any letter case */
} sw_survey;

/* Opens the content, whose `overlay` is the folder to check. */
sw_survey *sw_survey_open(sw_arena *arena, const sw_content_desc *desc, sw_error *error);

/* Prints those of the lines that are new. Each counts as a problem. */
void sw_survey_report(sw_survey *survey, const char *lines);

/* Takes the result of reading something with the survey's `error`, reports that if it failed, and
 * returns it. */
bool sw_survey_expect(sw_survey *survey, bool good);

/* In a folder with translations, finds the actions and settings whose words none of them lists. */
void sw_survey_titles(sw_survey *survey, const sw_game *game);

/* Checks the files by their formats, what they name, and that the folder has none in vain. */
void sw_survey_finish(sw_survey *survey);

/* ---- Its parts ---- */

/* Returns the absolute path of a file in the folder. */
const char *sw_survey_path(const sw_survey *survey, const char *file);

/* Returns whether a name is that of a model which could be played as a level. */
bool sw_survey_is_level(const sw_survey *survey, const char *name);

/* Returns whether two names are alike, and not two of a numbered series. */
bool sw_survey_is_typo(const char *name, const char *right);

/* Returns the name in a set that is spelt most like `name`, or `best` unless one beats that. */
const char *sw_survey_nearest(const char *name, const sw_names *names, const char *best);

/* Returns the short name by which a schema would refer to a file, such as "skull" for
 * "ui/icons/skull.png", or NULL. */
const char *sw_survey_short_name(const sw_survey *survey, const char *name);

/* Compiles the shaders, if the folder has any. */
void sw_survey_shaders(sw_survey *survey);

/* Looks up what the JSON files refer to. */
void sw_survey_mentions(sw_survey *survey);

/* Checks the types and properties of the entities in the folder's levels. */
void sw_survey_levels(sw_survey *survey);

/* Finds the files that nothing reads. */
void sw_survey_strays(sw_survey *survey);

#endif
