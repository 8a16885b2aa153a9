/* Turns words, as the macros of <swarf/words.h> and canvases write them, into what a player reads.
 */
#ifndef SWARF_CORE_WORDS_H
#define SWARF_CORE_WORDS_H

#include <swarf/file.h>
#include <swarf/names.h>
#include <swarf/words.h>

/* What SW_WORDS_AS and SW_PLURAL put between their arguments. */
#define SW_CONTEXT_MARK "\004"
#define SW_PLURAL_MARK "\036"

enum {
    SW_WORDS_SIZE = 2048, /* bytes; longer words are never translated */
    SW_MAX_PLACEHOLDERS = 32,
    /* Every language's plurals repeat with each hundred after the first. */
    SW_PLURAL_COUNTS = 200
};

typedef struct sw_translation {
    const char *id; /* the English, with its context and its plural */
    /* None while it is untranslated. In these, {N} stands for the Nth placeholder of the English.
     */
    sw_texts forms;
    const char *plurals; /* its catalogue's: a digit for each count, which picks the form */
    int line;            /* in the .po file */
    bool fuzzy;
} sw_translation;

/* A text that is being written, and is cut short between two letters if it does not fit. */
typedef struct sw_writer {
    char *at, *last;
    bool foreign; /* it holds a translation, or somebody's own text */
} sw_writer;

typedef struct sw_reader sw_reader;

/* Whom words are written for. */
struct sw_reader {
    const sw_names *translations; /* by sw_words_key; NULL for English */
    /* Writes what a placeholder other than a filling stands for, or returns false. May be NULL. */
    bool (*fill)(const sw_reader *reader, const char *placeholder, sw_writer *out);
    /* Writes the name on a key cap. May be NULL. */
    void (*name_key)(const sw_reader *reader, const char *name, size_t length, sw_writer *out);
    const void *context;
    bool escapes; /* "{{" stands for a brace */
};

/* Starts an empty text in `size` bytes. */
sw_writer sw_writer_start(char *text, size_t size);

/* Adds `length` bytes. */
void sw_writer_add(sw_writer *out, const char *text, size_t length);

/* Adds somebody's own text, without its control characters. */
void sw_writer_add_verbatim(sw_writer *out, const char *text, size_t length);

/* Writes words in the reader's language, with their placeholders filled in. */
void sw_words_write(const sw_reader *reader, const char *words, sw_writer *out);

/* Returns the translation of words that have no placeholders and no plural, or else their English.
 */
const char *sw_words_plain(const sw_names *translations, const char *words);

/* Writes what words are looked up by. Their placeholders are left empty, so that one translation
 * serves "Best {score}" and "Best {time:time2}". Returns false if they are too long. */
bool sw_words_key(const char *words, char key[SW_WORDS_SIZE]);

/* Returns what follows the placeholder that starts at `at`, or NULL if none does. */
const char *sw_words_skip_placeholder(const char *at);

/* Finds the placeholders of words, or of their plural if they have one. Returns how many. */
int sw_words_placeholders(const char *words, const char *found[SW_MAX_PLACEHOLDERS]);

/* Returns the letter of UTF-8 at `*at`, or U+FFFD for a fault, and steps over it. */
uint32_t sw_letter_next(const char **at);

/* Makes the letter at `at` a capital, in Latin, Greek and Cyrillic. Returns the next. */
char *sw_letter_capitalise(char *at);

#endif
