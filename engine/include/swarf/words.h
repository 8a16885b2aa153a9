/* Words for players. They are written in English and stay so in rules, saves and replays; a canvas
 * translates them as it shows them. docs/languages.md explains.
 *
 *   sw_snapshot_add_text(out, "hint", SW_WORDS("Find the key"));
 *   snprintf(line, size, SW_WORDS("{1} has left") SW_WITH SW_VERBATIM "%s", name);
 *   snprintf(line, size, SW_PLURAL("{1} key is left", "{1} keys are left") SW_WITH "%d", keys);
 *
 * All of these are string literals, so they join others and serve as printf formats. */
#ifndef SWARF_WORDS_H
#define SWARF_WORDS_H

#include <swarf/base.h>

/* Marks a whole sentence or label, for `swarf translate` to find. */
#define SW_WORDS(english) english

/* Marks words whose form follows the number that fills in their first placeholder. */
#define SW_PLURAL(one, many) one "\036" many

/* Marks words that mean something else elsewhere: SW_WORDS_AS("direction", "Right"). */
#define SW_WORDS_AS(context, english) context "\004" english

/* Comes after words, before what fills in each of {1} to {9}: a number, or words in their turn. */
#define SW_WITH "\037"

/* Comes between words that are translated each by itself, as those of a list are. */
#define SW_THEN "\035"

/* Starts a text or a filling that is somebody's own, such as a name, and is shown as it is. */
#define SW_VERBATIM "\020"

SW_BEGIN

/* Writes words as plain English with their fillings in place, for a log, and returns `out`. */
const char *sw_words_english(const char *words, char *out, size_t size);

SW_END

#endif
