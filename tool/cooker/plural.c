/* The part of C in which a .po file says which plural a number takes. No program of gettext's works
 * it out for others. */
#include "cooker/po.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST = 100
};

typedef struct reader {
    const char *at;
    uint32_t n;
    int depth;
    bool failed;
} reader;

/* The longer of two that start alike comes first. */
static const struct {
    const char *sign;
    int strength;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                 {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

static bool take(reader *in, const char *sign)
{
    in->at += strspn(in->at, " \t");
    bool found = strncmp(in->at, sign, strlen(sign)) == 0;
    in->at += found ? strlen(sign) : 0;
    return found;
}

static uint32_t read_choice(reader *in);

static uint32_t read_value(reader *in)
{
    uint32_t value = in->n;
    in->failed |= ++in->depth > DEEPEST;
    if (!in->failed && take(in, "!")) {
        value = !read_value(in);
    } else if (!in->failed && take(in, "(")) {
        value = read_choice(in);
        in->failed |= !take(in, ")");
    } else if (isdigit((unsigned char)*in->at)) {
        char *end = NULL;
        value = (uint32_t)strtoul(in->at, &end, 10);
        in->at = end;
    } else {
        in->failed |= !take(in, "n");
    }
    in->depth--;
    return value;
}

static uint32_t read_operations(reader *in, int weakest)
{
    uint32_t a = read_value(in);
    for (int i = 0; i < SW_COUNT(operators) && !in->failed; i++) {
        if (operators[i].strength < weakest || !take(in, operators[i].sign)) {
            continue;
        }
        uint32_t b = read_operations(in, operators[i].strength + 1);
        in->failed |= b == 0 && strchr("/%", operators[i].sign[0]);
        const uint32_t results[SW_COUNT(operators)] = {
            (a || b), (a && b), (a == b), (a != b), (a <= b),      (a >= b),     (a < b),
            (a > b),  (a + b),  (a - b),  (a * b),  b ? a / b : 0, b ? a % b : 0};
        a = results[i];
        i = -1;
    }
    return a;
}

static uint32_t read_choice(reader *in)
{
    uint32_t condition = read_operations(in, 0);
    if (in->failed || !take(in, "?")) {
        return condition;
    }
    in->depth++;
    uint32_t yes = read_choice(in);
    in->failed |= !take(in, ":");
    uint32_t no = read_choice(in);
    in->depth--;
    return condition ? yes : no;
}

int64_t po_plural(const char *expression, uint32_t n)
{
    reader in = {expression, n};
    uint32_t form = read_choice(&in);
    in.at += strspn(in.at, " \t");
    return in.failed || !strchr(";\n", *in.at) ? -1 : (int64_t)form;
}
