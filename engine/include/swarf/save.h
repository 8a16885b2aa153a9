/* A player's saved document: a JSON object with a version, which is never lost to a crash, a full
 * disk, a second copy of the game or an older one.
 *
 * A place in it is a path of keys and list indices: "tables/arena/0/score". Keys that the program
 * does not know are kept.
 *
 *   static void count_win(sw_save *save, void *context)
 *   {
 *       sw_save_set_number(save, "wins", sw_save_number(save, "wins", 0) + 1);
 *   }
 *   sw_save_update(save, count_win, NULL, &error); */
#ifndef SWARF_SAVE_H
#define SWARF_SAVE_H

#include <swarf/file.h>

SW_BEGIN

typedef struct sw_save sw_save;

typedef struct sw_save_desc {
    const char *folder; /* NULL if the player has no home: the document is then only in memory */
    const char *name;   /* "scores.json" */
    int version;        /* zero means 1 */
    /* People edit it. A file with a mistake is then neither renamed nor written, and whatever can
     * be read of it is used. */
    bool by_hand;
} sw_save_desc;

typedef enum sw_save_kind {
    SW_SAVE_ABSENT,
    SW_SAVE_FLAG,
    SW_SAVE_NUMBER,
    SW_SAVE_TEXT,
    SW_SAVE_LIST,
    SW_SAVE_OBJECT
} sw_save_kind;

/* Changes a document with the functions at the end of this header. */
typedef void sw_save_edit(sw_save *save, void *context);

/* Reads a document. Never fails: one that is missing, damaged, unreadable or of a newer version
 * starts empty. A damaged file is renamed to NAME.damaged; the last two are never written. Adds
 * to `notice` what the player should be told. */
sw_save *sw_save_open(sw_arena *arena, const sw_save_desc *desc, sw_error *notice);

/* Locks the folder, reads what others have written meanwhile, calls `edit`, and replaces the file
 * in one step. Returns false if there is something to tell the player; the edit then still holds
 * in memory, and the old file is whole. `edit` finds the file's own "version", and so can bring an
 * older document up to date; the program's version is stored afterwards. */
bool sw_save_update(sw_save *save, sw_save_edit *edit, void *context, sw_error *error);

/* Does the same without waiting for the disk, for the middle of a fight. `edit` is called at once,
 * and again on another thread, each time with a copy of the `size` bytes at `context`; it may use
 * nothing else. The file is written by the time that the document's arena has ended. */
void sw_save_update_later(sw_save *save, sw_save_edit *edit, const void *context, size_t size);

/* Waits for such updates. Returns false if there is something to tell the player. */
bool sw_save_wait(sw_save *save, sw_error *error);

/* Does the same if they have all ended, and otherwise returns true at once. */
bool sw_save_poll(sw_save *save, sw_error *error);

/* Returns "FILE:LINE:COLUMN" of a place in a document that is edited by hand, as it was last read,
 * or else the file's name. It lasts until the next update. */
const char *sw_save_where(const sw_save *save, const char *path);

/* Returns what is at a place. The empty path is the whole document. */
sw_save_kind sw_save_kind_at(const sw_save *save, const char *path);

/* Returns a number, or a flag as 0 or 1, or else `fallback`. */
double sw_save_number(const sw_save *save, const char *path, double fallback);

/* Returns a text, which lasts until the next change, or else `fallback`. */
const char *sw_save_text(const sw_save *save, const char *path, const char *fallback);

/* Returns the number of entries of a list or an object; zero for anything else. */
int sw_save_count(const sw_save *save, const char *path);

/* Returns an object's key number `index`, which lasts until the next change, or NULL. */
const char *sw_save_key(const sw_save *save, const char *path, int index);

/* ---- For `edit`. Objects on the way to a place are made as needed. ---- */

/* Stores a number; one that is not finite is stored as zero. */
void sw_save_set_number(sw_save *save, const char *path, double value);

/* Stores true or false. */
void sw_save_set_flag(sw_save *save, const char *path, bool value);

/* Stores UTF-8 text. */
void sw_save_set_text(sw_save *save, const char *path, const char *text);

/* Puts an empty object into the list at `path`, before entry `index` or else at its end. */
void sw_save_insert(sw_save *save, const char *path, int index);

/* Removes a key or a list's entry, if it is there. */
void sw_save_remove(sw_save *save, const char *path);

SW_END

#endif
