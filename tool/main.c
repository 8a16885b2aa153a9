#include <string.h>

#include <swarf/names.h>

#include "commands.h"

static const command *const commands[] = {
    &cook_command, &inspect_command, &view_command,   &nav_command,       &check_command,
    &diff_command, &new_command,     &export_command, &translate_command,
};

int command_misused(const command *self, const char *message)
{
    fprintf(stderr, "swarf %s: %s (see swarf %s --help)\n", self->name, message, self->name);
    return SW_EXIT_USAGE;
}

int command_failed(const sw_error *error)
{
    fprintf(stderr, "%s\n", error->message);
    return SW_EXIT_FAILED;
}

int command_lacks_clip(const char *path, const sw_model *model, const char *name)
{
    const char *nearest =
        sw_names_nearest(name, model->clips, model->clip_count, sizeof *model->clips);
    if (nearest) {
        fprintf(stderr, "%s: has no clip \"%s\"; the nearest is \"%s\"\n", path, name, nearest);
    } else {
        fprintf(stderr, "%s: has no clips\n", path);
    }
    return SW_EXIT_FAILED;
}

const char *command_find_game(sw_arena *arena, const char *program)
{
    return program ? program
                   : sw_arena_format(arena, "%s/scrapstorm", sw_file_program_folder(arena));
}

const char *command_find_prefix(sw_arena *arena, const char *file, sw_error *error)
{
    const char *prefix = sw_file_program_folder(arena);
    for (int step = 0; step < 3; step++) {
        if (sw_file_stat(sw_arena_format(arena, "%s/%s", prefix, file)).exists) {
            return prefix;
        }
        prefix = sw_file_folder(arena, prefix);
    }
    sw_error_set(error, "%s is not installed beside %s", file, sw_file_program_folder(arena));
    return NULL;
}

bool command_parse(const command *self, sw_arena *arena, sw_texts arguments, command_syntax syntax,
                   sw_texts *rest, int *status)
{
    bool help = false;
    bool version = false;
    sw_option *options = SW_ARRAY(arena, sw_option, syntax.option_count + 2);
    int count = 0;
    for (; count < syntax.option_count; count++) {
        options[count] = syntax.options[count];
    }
    options[count++] = (sw_option){"--help", "-h", .help = "show this", .flag = &help};
    options[count++] = (sw_option){"--version", .help = "show the version", .flag = &version};

    sw_error error = {0};
    *status = SW_EXIT_DONE;
    if (!sw_options_parse(arena, options, count, arguments, rest, &error)) {
        *status = command_misused(self, error.message);
    } else if (help) {
        printf("usage: swarf %s %s\n\n%s\n\n", self->name, self->usage, self->summary);
        sw_options_print(options, count, stdout);
    } else if (version) {
        puts("swarf " SW_VERSION);
    } else if (rest->count < syntax.least || rest->count > syntax.most) {
        *status = command_misused(self, sw_arena_format(arena, "expected %s", self->usage));
    } else {
        return true;
    }
    return false;
}

static void print_help(FILE *stream)
{
    fputs("usage: swarf COMMAND [ARGUMENTS]\n\n", stream);
    for (int i = 0; i < SW_COUNT(commands); i++) {
        fprintf(stream, "  %-11s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nEach command has --help.\n", stream);
}

static int run(sw_arena *arena, const char *name, sw_texts arguments)
{
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help(stdout);
        return SW_EXIT_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("swarf " SW_VERSION);
        return SW_EXIT_DONE;
    }
    const char *names[SW_COUNT(commands)];
    for (int i = 0; i < SW_COUNT(commands); i++) {
        names[i] = commands[i]->name;
        if (strcmp(name, names[i]) == 0) {
            return commands[i]->run(commands[i], arena, arguments);
        }
    }
    fprintf(stderr, "swarf: unknown command '%s'; the nearest is '%s' (see swarf --help)\n", name,
            sw_names_nearest(name, names, SW_COUNT(names), sizeof *names));
    return SW_EXIT_USAGE;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return SW_EXIT_USAGE;
    }
    sw_arena *arena = sw_arena_create(NULL);
    int status = run(arena, argv[1], (sw_texts){(const char **)argv + 2, argc - 2});
    sw_arena_destroy(arena);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == SW_EXIT_DONE) {
        perror("swarf: cannot write the output");
        return SW_EXIT_FAILED;
    }
    return status;
}
