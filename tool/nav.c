/* swarf nav: bakes a level's navmesh, and finds paths on one. */
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "asset/cooked.h"
#include "commands.h"
#include "cooker/cooker.h"
#include "core/output.h"
#include "queries.h"
#include "sim/nav/files.h"

static const sw_output_kind navmesh_file = {"a baked navmesh", "# Swarf navmesh"};

static int run_bake(const command *self, sw_arena *arena, sw_texts arguments)
{
    const char *output = NULL;
    sw_nav_desc agent = {0};
    float degrees = 0;
    const sw_option options[] = {
        {"--output", "-o", "FILE", "the OBJ file to write", .text = &output},
        {"--radius", NULL, "M", "how far the agent stays from walls (0.4)", .number = &agent.radius,
         .min = 0.01, .max = 100},
        {"--height", NULL, "M", "the lowest ceiling that it passes (1.8)", .number = &agent.height,
         .min = 0.2, .max = 100},
        {"--climb", NULL, "M", "the highest step (0.35)", .number = &agent.climb, .min = 0.05,
         .max = 100},
        {"--slope", NULL, "DEGREES", "the steepest floor (46)", .number = &degrees, .min = 1,
         .max = 85},
        {"--cell", NULL, "M", "the size of a voxel (0.1)", .number = &agent.cell, .min = 0.02,
         .max = 2},
    };
    sw_texts files = {0};
    int status = 0;
    command_syntax syntax = {options, SW_COUNT(options), 1, 1};
    if (!command_parse(self, arena, arguments, syntax, &files, &status)) {
        return status;
    }
    if (!output) {
        return command_misused(self, "expected -o NAVMESH.obj");
    }
    sw_error error = {0};
    if (!sw_output_check(output, navmesh_file, files, &error)) {
        return command_misused(self, error.message);
    }
    agent.slope = glm_rad(degrees);
    agent.label = files.items[0];
    const sw_model *level = cooker_load(arena, files.items[0], NULL, &error);
    const sw_nav *nav = level ? sw_nav_bake_level(arena, level, &agent, &error) : NULL;
    if (!nav || !sw_nav_save(nav, output, &error)) {
        return command_failed(&error);
    }
    if (level->navmesh.polygon_count > 0) {
        sw_error_warn("%s has a navmesh of its own, which a game uses instead", files.items[0]);
    }
    fprintf(stderr, "%s: %d polygons\n", output, sw_nav_polygons(nav, arena).polygon_count);
    return SW_EXIT_DONE;
}

/* Prints the fewest digits that read back as the same float. */
static void print_number(const char *before, float value)
{
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value + 0.0f);
        if (strtof(text, NULL) == value) {
            break;
        }
    }
    printf("%s%s", before, text);
}

static void print_path(sw_nav_path path)
{
    if (path.status != SW_NAV_FOUND) {
        printf("{\"length\": null, \"reason\": \"%s\"}\n", sw_nav_status_text(path.status));
        return;
    }
    print_number("{\"length\": ", path.length);
    for (int i = 0; i < path.count; i++) {
        print_number(i ? "], [" : ", \"corners\": [[", path.corners[i].x);
        print_number(", ", path.corners[i].y);
        print_number(", ", path.corners[i].z);
    }
    printf("]]}\n");
}

/* An OBJ file is a navmesh, and any other model is a level. */
static sw_nav *load_navmesh(sw_arena *arena, const char *path, sw_error *error)
{
    if (!sw_cooked_is_model(path) || sw_file_ends_with(path, ".obj")) {
        return sw_nav_load(arena, path, NULL, error);
    }
    const sw_model *level = cooker_load(arena, path, NULL, error);
    return level ? sw_nav_from_level(arena, level, &(sw_nav_desc){.label = path}, error) : NULL;
}

static int run_path(const command *self, sw_arena *arena, sw_texts arguments)
{
    const char *table_path = NULL;
    float reach = 0;
    const sw_option options[] = {
        {"--queries", NULL, "FILE", "a table with the columns sx sy sz gx gy gz",
         .text = &table_path},
        {"--reach", NULL, "M", "how far beside the mesh a start or a goal may be (1)",
         .number = &reach, .min = 0.001, .max = SW_NAV_MAX_EXTENT},
    };
    sw_texts files = {0};
    int status = 0;
    command_syntax syntax = {options, SW_COUNT(options), 1, 1};
    if (!command_parse(self, arena, arguments, syntax, &files, &status)) {
        return status;
    }
    if (!table_path) {
        return command_misused(self, "expected --queries FILE.tsv");
    }
    sw_error error = {0};
    queries table;
    if (!queries_read(arena, table_path, &table, &error)) {
        return command_failed(&error);
    }
    const sw_nav *nav = load_navmesh(arena, files.items[0], &error);
    if (!nav) {
        return command_failed(&error);
    }
    for (int i = 0; i < table.count; i++) {
        table.items[i].reach = reach;
        print_path(sw_nav_find_path(nav, &table.items[i]));
    }
    return SW_EXIT_DONE;
}

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    static const command parts[] = {
        {"nav bake", "LEVEL -o NAVMESH.obj", "Bakes a navmesh from what is solid in a level.",
         run_bake},
        {"nav path", "NAVMESH.obj --queries FILE.tsv",
         "Prints the shortest path for each row of a table, as a line of JSON.", run_path},
    };
    for (int i = 0; i < SW_COUNT(parts) && arguments.count > 0; i++) {
        if (strcmp(arguments.items[0], parts[i].name + strlen("nav ")) == 0) {
            sw_texts rest = {arguments.items + 1, arguments.count - 1};
            return parts[i].run(&parts[i], arena, rest);
        }
    }
    sw_texts rest = {0};
    int status = 0;
    if (!command_parse(self, arena, arguments, (command_syntax){0}, &rest, &status)) {
        return status;
    }
    return command_misused(self, "expected bake or path");
}

const command nav_command = {"nav",
                             "bake LEVEL -o NAVMESH.obj | path NAVMESH.obj --queries FILE.tsv",
                             "Bakes a navmesh, or finds paths on one.", run};
