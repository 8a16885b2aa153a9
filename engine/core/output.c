#include "core/output.h"

#include <stdio.h>
#include <string.h>

#include "os/os.h"

const sw_output_kind sw_output_png = {"a PNG picture", "\x89PNG\r\n\x1a\n"};

static bool starts_with(const char *path, const char *start)
{
    FILE *file = sw_os_open(path, &(sw_os_status){0});
    if (!file) {
        return false;
    }
    while (*start && fgetc(file) == (unsigned char)*start) {
        start++;
    }
    fclose(file);
    return !*start;
}

/* By whatever links. */
static bool is_same_file(const char *a, const char *b)
{
    sw_os_status first = sw_os_stat(a);
    sw_os_status second = sw_os_stat(b);
    return first.exists && second.exists && first.device == second.device &&
           first.number == second.number;
}

bool sw_output_check(const char *path, sw_output_kind kind, sw_texts inputs, sw_error *error)
{
    sw_file_info old = path ? sw_file_stat(path) : (sw_file_info){0};
    if (!old.is_regular) {
        return true;
    }
    for (int i = 0; i < inputs.count; i++) {
        if (inputs.items[i] && is_same_file(path, inputs.items[i])) {
            return sw_error_set(error,
                                "%s: would replace %s, which this command uses; give another name",
                                path, inputs.items[i]);
        }
    }
    return old.size == 0 || starts_with(path, kind.start) ||
           sw_error_set(error, "%s: would replace a file that is not %s; give another name", path,
                        kind.name);
}

sw_texts sw_output_add_folder(sw_arena *arena, sw_texts inputs, const char *folder)
{
    sw_texts names = folder ? sw_file_list(arena, folder) : (sw_texts){0};
    sw_texts all = {SW_ARRAY(arena, const char *, inputs.count + names.count)};
    for (int i = 0; i < inputs.count; i++) {
        all.items[all.count++] = inputs.items[i];
    }
    for (int i = 0; i < names.count; i++) {
        if (strchr(names.items[i], '/')) {
            all.items[all.count++] = sw_arena_format(arena, "%s/%s", folder, names.items[i]);
        }
    }
    return all;
}

const char *sw_output_free_name(sw_arena *arena, const char *path)
{
    const char *dot = strrchr(sw_file_name(path), '.');
    const char *ending = dot && dot != sw_file_name(path) ? dot : path + strlen(path);
    const char *name = path;
    for (int number = 2; sw_file_stat(name).is_regular; number++) {
        name = sw_arena_format(arena, "%.*s-%d%s", (int)(ending - path), path, number, ending);
    }
    return name;
}
