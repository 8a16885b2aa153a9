/* Adds one to a saved count, as many times as its argument says, and prints the count. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <swarf/save.h>

static void count(sw_save *save, void *ballast)
{
    sw_save_set_number(save, "count", sw_save_number(save, "count", 0) + 1);
    sw_save_set_text(save, "ballast", ballast);
}

int main(int argc, char **argv)
{
    /* A long file is long in the writing, so that a kill often falls within it. */
    static char ballast[100000];
    memset(ballast, 'x', sizeof ballast - 1);

    sw_arena *arena = sw_arena_create(NULL);
    sw_error notice = {0};
    sw_save_desc desc = {sw_file_user_folder(arena, SW_USER_DATA, "saver"), "count.json"};
    sw_save *save = sw_save_open(arena, &desc, &notice);
    for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : 0; left > 0; left--) {
        sw_save_update(save, count, ballast, &notice);
    }
    printf("%.0f%s", sw_save_number(save, "count", 0), notice.message);
    sw_arena_destroy(arena);
    return 0;
}
