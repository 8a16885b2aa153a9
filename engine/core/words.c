#include <swarf/words.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the filling with this number, from 1, up to the next SW_WITH; or NULL. */
static const char *filling(const char *words, int number)
{
    for (; words && number > 0; number--) {
        words = strchr(words, SW_WITH[0]);
        words += words != NULL;
    }
    return words ? words + (words[0] == SW_VERBATIM[0]) : NULL;
}

const char *sw_words_english(const char *words, char *out, size_t size)
{
    const char *at = words + (words[0] == SW_VERBATIM[0]);
    const char *many = strchr(at, '\036');
    const char *count = filling(words, 1);
    at = many && !(count && strtol(count, NULL, 10) == 1) ? many + 1 : at;
    size_t length = 0;
    for (; *at && !strchr(SW_WITH "\036", *at) && length + 1 < size; at++) {
        bool numbered = at[0] == '{' && at[1] >= '1' && at[1] <= '9' && at[2] == '}';
        const char *part = numbered ? filling(words, at[1] - '0') : NULL;
        for (const char *from = part; from && *from && *from != SW_WITH[0] && length + 1 < size;) {
            out[length++] = *from++;
        }
        if (part) {
            at += 2;
        } else {
            out[length++] = *at;
        }
    }
    out[length] = 0;
    return out;
}
