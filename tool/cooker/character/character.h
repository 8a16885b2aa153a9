/* The steps that make other people's rigs fit a game: roles, borrowed clips and their names. */
#ifndef TOOL_COOKER_CHARACTER_H
#define TOOL_COOKER_CHARACTER_H

#include "cooker/character/figure.h"

/* A model that clips are taken from. */
typedef struct lender {
    sw_model *model;
    const char *path;
    sidecar *sidecar;     /* its own */
    sidecar_words wanted; /* patterns; none means every clip */
} lender;

typedef struct character {
    assembly *work;
    lender *lenders;
    int lender_count;
    int alias_capacity;
} character;

/* Before the rig is assembled: reads the lenders, and marks the nodes that must become joints. */
character *character_prepare(assembly *work);

/* After the meshes are: finds the humanoid, borrows clips, and gives them names and events. */
void character_assemble(character *self);

/* ---- borrow.c ---- */

/* Returns whether two joints' names are the same but for a prefix such as "mixamorig:". */
bool borrow_names_agree(const char *a, const char *b);

/* Puts a lender's clips before the model's own, in place of any of the same names. */
void borrow_clips(character *self, const figure *body, const lender *other);

/* ---- aliases.c ---- */

/* Has `name` find a clip. */
void aliases_set(character *self, const char *name, const sw_model_clip *clip);

/* Gives the names that games ask for to the clips that plainly mean the same. */
void aliases_guess(character *self);

/* Calls a lender's only clip after its file, as "mixamo.com" says nothing. */
void aliases_name_after_file(character *self);

/* ---- advice.c ---- */

/* Says what the file beside a humanoid should put right. */
void advice_give(const assembly *work, const figure *body);

#endif
