/* Where a line may end without a space. Japanese and Chinese may break between nearly any two
 * letters. */
#include "view/draw/batch.h"

#include "core/words.h"

static const char never_first[] = "、。，．・：；？！ー〜～…‥々ゝゞヽヾ）］｝」』】〕〉》”’"
                                  "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ.,:;!?)]%";
static const char never_last[] = "（［｛「『【〔〈《“‘([";

static bool is_among(uint32_t letter, const char *letters)
{
    while (*letters) {
        if (sw_letter_next(&letters) == letter) {
            return true;
        }
    }
    return false;
}

static bool is_wide(uint32_t letter)
{
    return (letter >= 0x2e80 && letter <= 0x9fff) || (letter >= 0xf900 && letter <= 0xfaff) ||
           (letter >= 0xff00 && letter <= 0xffef) || (letter >= 0x20000 && letter <= 0x3ffff);
}

/* A word in katakana reads as a whole, so it is kept whole while it fits on a line. */
static bool is_katakana(uint32_t letter)
{
    return (letter >= 0x30a1 && letter <= 0x30fa) || letter == 0x30fc;
}

bool sw_may_break(uint32_t before, uint32_t after)
{
    enum {
        ZERO_WIDTH_SPACE = 0x200b
    };
    if (!is_wide(before) && !is_wide(after)) {
        return before == ZERO_WIDTH_SPACE || (before == '-' && after > '9');
    }
    return !(is_katakana(before) && is_katakana(after)) && !is_among(after, never_first) &&
           !is_among(before, never_last);
}
