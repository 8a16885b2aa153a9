#include "support/test.h"

#include <swarf/json.h>

#include "core/json/audit.h"
#include "core/options.h"
#include "core/text.h"

typedef struct robot {
    const char *name;
    float health, turn;
    int legs, temper;
    bool flies;
    sw_color eyes;
    sw_vec3 size;
    sw_texts tags;
} robot;

typedef struct roster {
    SW_LIST_OF(robot) robots;
    robot *boss;
} roster;

static const char *const tempers[] = {"calm", "angry", NULL};

SW_SCHEMA(robot_schema, robot,
          SW_FIELD(robot, health, SW_FLOAT, .min = 1, .max = 100, .required = true),
          SW_FIELD(robot, turn, SW_DEGREES, .fallback = 90),
          SW_FIELD(robot, legs, SW_INT, .fallback = 2),
          SW_FIELD(robot, temper, SW_CHOICE, .choices = tempers), SW_FIELD(robot, flies, SW_BOOL),
          SW_FIELD(robot, eyes, SW_COLOR, .fallback_text = "#ff0000"),
          SW_FIELD(robot, size, SW_VEC3, .fallback = 1),
          SW_FIELD(robot, tags, SW_TEXT, .shape = SW_LIST));
SW_SCHEMA(roster_schema, roster,
          SW_FIELD(roster, robots, SW_OBJECT, .shape = SW_TABLE, .schema = &robot_schema),
          SW_FIELD(roster, boss, SW_OBJECT, .shape = SW_OPTIONAL, .schema = &robot_schema));

static roster *load_bytes(const void *bytes, size_t size, sw_error *error)
{
    const char *path = test_scratch("roster.json");
    assert_true(sw_file_write(path, bytes, size, NULL));
    return sw_json_load(test_arena(), &(sw_json_desc){.path = path, .schema = &roster_schema},
                        error);
}

static roster *load(const char *text, sw_error *error)
{
    return load_bytes(text, strlen(text), error);
}

TEST(values_and_fallbacks_arrive_in_file_order)
{
    sw_error error = {0};
    const roster *read =
        load("{\"robots\": {\"zed\": {\"health\": 5, \"temper\": \"Angry\", \"tags\": \"one\","
             " \"size\": [1, 2, 3], \"eyes\": \"#00FF0080\"}, \"abe\": {\"health\": 7}}}",
             &error);
    assert_ok(read, &error);
    assert_int_equal(read->robots.count, 2);
    const robot *zed = &read->robots.items[0];
    assert_string_equal(zed->name, "zed");
    assert_int_equal(zed->temper, 1);
    assert_string_equal(zed->tags.items[0], "one");
    assert_near(zed->size.z, 3, 0);
    assert_near(zed->eyes.a, 0.5, 0.01);
    assert_near(read->robots.items[1].turn, SW_PI / 2, 1e-6);
    assert_near(read->robots.items[1].eyes.r, 1, 0);
    assert_null(read->boss);
}

TEST(every_problem_is_listed_with_its_line_and_the_nearest_name)
{
    sw_error error = {0};
    assert_null(load("{\"robots\": {\n\"a\": {\"helth\": \"}\"},\n\"b\": {\"health\": "
                     "500,\n\"temper\": \"angy\",\n"
                     "\"legs\": 2.5, \"flies\": \"%s%n\"}}}",
                     &error));
    assert_contains(
        error.message,
        "roster.json:2: robots.a.helth: unknown name \"helth\"; did you mean \"health\"?");
    assert_contains(error.message, "roster.json:2: robots.a: \"health\" is missing");
    assert_contains(error.message,
                    "roster.json:3: robots.b.health: must be from 1 to 100, not 500");
    assert_contains(
        error.message,
        "roster.json:4: robots.b.temper: unknown name \"angy\"; did you mean \"angry\"?");
    assert_contains(error.message, "roster.json:5: robots.b.legs: must be a whole number");
    assert_contains(error.message, "must be true or false, not the text \"%s%n\"");
}

TEST(syntax_errors_empty_files_and_newer_versions_are_named)
{
    sw_error error = {0};
    assert_null(load("{\n  \"robots\": {,}\n}", &error));
    assert_contains(error.message, "roster.json:2:14:");
    assert_null(load("{\"robots\": {},}", &error));
    assert_contains(error.message, "a comma too many");
    assert_null(load("// robots\n{}", &error));
    assert_contains(error.message, "JSON has no comments");
    assert_null(load("", &error));
    assert_contains(error.message, "the file is empty");
    assert_null(load("{\"version\": 2}", &error));
    assert_contains(error.message, "version 2");
}

TEST(files_load_as_editors_save_them)
{
    const char *latin = "{\r\n\"robots\": {\"caf\xe9\": {\"health\": 1}}}\r\n";
    uint8_t little[128] = {0xff, 0xfe};
    uint8_t big[128] = {0xfe, 0xff};
    size_t size = 2;
    for (const char *letter = latin; *letter; letter++, size += 2) {
        little[size] = big[size + 1] = (uint8_t)*letter;
    }
    const roster *all[] = {
        load(latin, NULL),
        load("\xef\xbb\xbf{\"robots\": {\"caf\xc3\xa9\": {\"health\": 1}}}", NULL),
        load_bytes(little, size, NULL),
        load_bytes(little + 2, size - 2, NULL),
        load_bytes(big, size, NULL),
    };
    for (int i = 0; i < SW_COUNT(all); i++) {
        assert_non_null(all[i]);
        assert_string_equal(all[i]->robots.items[0].name, "caf\xc3\xa9");
    }
}

typedef struct squad {
    SW_LIST_OF(robot) robots;
    int size;
} squad;

SW_SCHEMA(squad_schema, squad,
          SW_FIELD(squad, robots, SW_OBJECT, .shape = SW_TABLE, .schema = &robot_schema,
                   .min_count = 1, .max_count = 1),
          SW_FIELD(squad, size, SW_INT, .min = 1));

static const squad *load_squad(const char *text)
{
    return sw_json_load(test_arena(), &(sw_json_desc){"squad.json", text, &squad_schema}, NULL);
}

TEST(a_comment_or_a_null_is_no_entry_of_a_table)
{
    assert_null(load_squad("{\"robots\": {\"comment\": \"none yet\"}}"));
    const squad *read =
        load_squad("{\"robots\": {\"comment\": \"\", \"a\": null, \"b\": {\"health\": 1}}}");
    assert_non_null(read);
    assert_int_equal(read->robots.count, 1);
}

TEST(a_least_value_needs_no_greatest)
{
    assert_non_null(load_squad("{\"size\": 2000000000}"));
    assert_null(load_squad("{\"size\": 0}"));
    assert_null(load_squad("{\"size\": 1e10}"));

    int size = 0;
    sw_option option = {"--size", .integer = &size, .min = 1};
    assert_true(sw_options_assign(&option, "2000000000", NULL));
    assert_false(sw_options_assign(&option, "0", NULL));
}

typedef struct gun {
    const char *name, *effect;
} gun;

typedef struct rack {
    SW_LIST_OF(gun) guns;
} rack;

SW_SCHEMA(gun_schema, gun, SW_FIELD(gun, name, SW_TEXT),
          SW_FIELD(gun, effect, SW_TEXT, .refers = SW_REFERS_EFFECT));
SW_SCHEMA(rack_schema, rack, SW_FIELD(rack, guns, SW_OBJECT, SW_LIST, .schema = &gun_schema));

TEST(an_audit_keeps_references_and_repeated_names_with_their_places)
{
    sw_json_audit *audit = sw_json_audit_create(test_arena());
    sw_json_desc desc = {"rack.json",
                         "{\"guns\": [{\"name\": \"smg\"}, {}, {},\n"
                         "{\"name\": \"smg\",\n\"effect\": \"flash\"}]}",
                         &rack_schema, .audit = audit};
    const rack *read = sw_json_load(test_arena(), &desc, NULL);
    assert_int_equal(read->guns.count, 4);
    assert_int_equal(sw_names_count(audit->doubts), 1);
    assert_contains(sw_names_name(audit->doubts, 0), "rack.json:2: guns[3].name: \"smg\"");
    assert_int_equal(sw_names_count(audit->mentions), 1);
    const sw_mention *mention = sw_names_value(audit->mentions, 0);
    assert_string_equal(mention->place, "rack.json:3: guns[3].effect");
    assert_string_equal(mention->name, "flash");
    assert_int_equal(mention->kind, SW_REFERS_EFFECT);
}

TEST(a_typo_is_one_step_from_its_name)
{
    static const char *const typos[] = {"colider", "colllider", "kollider", "collidre", "ocllider"};
    for (int i = 0; i < SW_COUNT(typos); i++) {
        assert_int_equal(sw_names_distance(typos[i], "Collider"), 1);
    }
    assert_int_equal(sw_names_distance("", "box"), 3);
    assert_false(sw_names_alike("force", "fence"));
}

TEST(a_field_s_check_sees_each_sound_value_and_reports_its_place)
{
    typedef struct spans {
        SW_LIST_OF(sw_vec2) list;
    } spans;
    SW_SCHEMA(schema, spans, SW_FIELD(spans, list, SW_VEC2, SW_LIST, .check = sw_json_check_range));
    sw_json_desc desc = {"spans.json", "{\"list\": [[1, 2], [4, 3], [5, \"six\"]]}", &schema};
    sw_error error = {0};
    assert_null(sw_json_load(test_arena(), &desc, &error));
    assert_contains(error.message, "list[1]: must give the smaller number first");
    assert_null(strstr(error.message, "list[0]"));
    assert_null(strstr(error.message, "list[2]: must give"));
}

TEST_MAIN(RUN(values_and_fallbacks_arrive_in_file_order),
          RUN(every_problem_is_listed_with_its_line_and_the_nearest_name),
          RUN(syntax_errors_empty_files_and_newer_versions_are_named),
          RUN(files_load_as_editors_save_them), RUN(a_comment_or_a_null_is_no_entry_of_a_table),
          RUN(a_least_value_needs_no_greatest),
          RUN(a_field_s_check_sees_each_sound_value_and_reports_its_place),
          RUN(an_audit_keeps_references_and_repeated_names_with_their_places),
          RUN(a_typo_is_one_step_from_its_name))
