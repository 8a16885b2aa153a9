/* Canvases: their pixels, layout, input and faults. */
#include "support/test.h"

#include <swarf/content.h>
#include <swarf/gfx.h>
#include <swarf/image.h>
#include <swarf/platform.h>
#include <swarf/ui.h>

#include "view/draw/draw.h"
#include "view/ui/ui.h"

#define FRAME (1.0f / 60)

typedef struct rig {
    sw_content *content;
    sw_gfx *gfx;
    sw_draw *draw;
    sw_ui *ui;
    sw_canvas *canvas;
    sw_canvas_frame frame;
    sw_gauge gauges[8];
    sw_ui_input input;
    char log[256]; /* the messages so far */
} rig;

static sw_ui_binding name_binding(void *context, const char *action)
{
    (void)context;
    return (sw_ui_binding){strcmp(action, "jump") == 0 ? "Space" : "A",
                           strcmp(action, "jump") != 0};
}

static sw_content *content_with(const char *json)
{
    sw_error error = {0};
    test_write("content/ui/test.json", json);
    sw_content_desc desc = {.folder = test_source("content"), .overlay = test_scratch("content")};
    sw_content *content = sw_content_create(test_arena(), &desc, &error);
    assert_ok(content, &error);
    return content;
}

/* The tests write JSON with single quotes. */
static const char *quoted(const char *json)
{
    char *text = sw_arena_text(test_arena(), json);
    for (char *at = strchr(text, '\''); at; at = strchr(at, '\'')) {
        *at = '"';
    }
    return text;
}

static rig *open_rig(const char *json)
{
    sw_arena *arena = test_arena();
    sw_error error = {0};
    rig *r = SW_NEW(arena, rig);
    r->content = content_with(quoted(json));
    assert_ok(
        sw_platform_create(
            arena, &(sw_platform_desc){.width = 480, .height = 360, .offscreen = true}, &error),
        &error);
    r->gfx = sw_gfx_create(arena, &(sw_gfx_desc){r->content}, &error);
    assert_ok(r->gfx, &error);
    r->draw = sw_draw_create(arena, r->gfx, r->content, &error);
    assert_ok(r->draw, &error);
    r->ui = SW_NEW(arena, sw_ui);
    *r->ui = (sw_ui){r->draw, r->content, name_binding};
    r->canvas = sw_canvas_create(arena, r->ui, "ui/test.json", &error);
    assert_ok(r->canvas, &error);
    r->frame = (sw_canvas_frame){
        FRAME, 480, 360, r->gauges, .input = &r->input, .view_projection = glms_mat4_identity()};
    return r;
}

static void set(rig *r, sw_gauge gauge)
{
    int index = 0;
    while (index < r->frame.gauge_count && strcmp(r->gauges[index].name, gauge.name) != 0) {
        index++;
    }
    r->gauges[index] = gauge;
    r->frame.gauge_count = sw_int_max(r->frame.gauge_count, index + 1);
}

static void step(rig *r, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        sw_canvas_result result = sw_canvas_update(r->canvas, &r->frame);
        for (int i = 0; i < result.message_count; i++) {
            const sw_message *message = &result.messages[i];
            size_t used = strlen(r->log);
            snprintf(r->log + used, sizeof r->log - used, "%s(%s,%.2f,%d)", message->name,
                     message->argument, message->value, message->step);
        }
    }
}

static void hold(rig *r, sw_ui_input input)
{
    input.pointer = input.pointer_moved ? input.pointer : r->input.pointer;
    r->input = input;
    step(r, 1);
}

static void tap(rig *r, sw_ui_input input)
{
    hold(r, input);
    hold(r, (sw_ui_input){0});
}

static sw_rect find(const rig *r, const char *id)
{
    sw_rect rect = {0};
    assert_true(sw_canvas_find(r->canvas, id, &rect));
    return rect;
}

static sw_ui_input click_at(const rig *r, const char *id, float across)
{
    sw_rect rect = find(r, id);
    return (sw_ui_input){{{rect.x + rect.width * across, rect.y + rect.height / 2}}, true, true};
}

/* What is bright in the picture, in the red channel. */
typedef struct blot {
    int count, left, top, right, bottom;
    uint64_t sum;
} blot;

static blot look(rig *r)
{
    step(r, 1);
    sw_gfx_begin_frame(r->gfx, 480, 360);
    sw_gfx_begin_pass(r->gfx, &(sw_gfx_pass){.clear_color = true});
    sw_draw_begin(r->draw, 480, 360);
    sw_canvas_draw(r->canvas);
    sw_draw_end(r->draw);
    sw_image image = sw_image_create(test_arena(), 480, 360);
    sw_gfx_read(r->gfx, NULL, image.pixels);
    blot found = {0, 480, 360};
    for (int y = 0; y < 360; y++) {
        for (int x = 0; x < 480; x++) {
            int red = sw_image_pixel(&image, x, y)[0];
            if (red > 90) {
                found = (blot){found.count + 1,
                               sw_int_min(found.left, x),
                               sw_int_min(found.top, y),
                               sw_int_max(found.right, x),
                               y,
                               found.sum * 31 + (uint64_t)(red + x)};
            }
        }
    }
    return found;
}

TEST(an_orb_fills_with_its_gauge_and_roils)
{
    rig *r = open_rig("{'elements': {'id': 'orb', 'size': 400, 'meter': {'gauge': 'health', "
                      "'fill': 'up', 'gain': 1.1,"
                      "'masks': 'ui/disc', 'layers': [{'texture': 'ui/fog', 'scroll': 1}, "
                      "{'texture': 'ui/orb_red'}],"
                      "'wave': {'texture': 'ui/wave', 'scroll': 1}, 'wave_height': 0.04}}}");
    set(r, (sw_gauge){"health", 0, 80});
    assert_int_equal(look(r).count, 0);
    for (int health = 20; health <= 80; health += 20) {
        set(r, (sw_gauge){"health", health, 80});
        blot liquid = look(r);
        assert_near(liquid.top, 280 - 200 * health / 80.0, 4);
        assert_near(liquid.bottom, 280, 3);
    }
    blot full = look(r);
    assert_near(full.count, SW_PI * 100 * 100, 1200);
    assert_true(look(r).sum != full.sum);
}

TEST(bars_and_cooldowns_fill_their_way)
{
    rig *r = open_rig("{'elements': [{'size': 400, 'show': 'radial', 'meter': {'gauge': 'radial', "
                      "'fill': 'radial'}},"
                      "{'size': [400, 20], 'meter': {'gauge': 'bar', 'fill': 'left'}}]}");
    set(r, (sw_gauge){"bar", 0.25});
    blot bar = look(r);
    assert_int_equal(bar.left, 290);
    assert_int_equal(bar.right, 339);
    set(r, (sw_gauge){"bar", NAN});
    set(r, (sw_gauge){"radial", 0.25});
    blot quarter = look(r);
    assert_near(quarter.count, 100 * 100, 200);
    assert_near(quarter.left, 240, 1);
    assert_near(quarter.bottom, 180, 1);
}

TEST(placeholders_show_what_plain_text_would)
{
    rig *r = open_rig("{'elements': [{'show': '!plain', 'font_size': 30, 'text': '{n} {t:time2} "
                      "{n:percent} {t:1} {t:up} {w}{none} {{'},"
                      "{'show': 'plain', 'font_size': 30, 'text': '-12,345 1:05.27 -50 65.3 66 Жé "
                      "{n} \\u0001Space\\u0003 {{'}]}");
    set(r, (sw_gauge){"n", -12345, 24690});
    set(r, (sw_gauge){"t", 65.27});
    set(r, (sw_gauge){"w", 1, 1, "Жé -12,345 {@jump}"});
    blot filled = look(r);
    set(r, (sw_gauge){"plain", 1});
    assert_true(filled.count > 200);
    assert_int_equal(look(r).sum, filled.sum);
}

TEST(text_wraps_is_revealed_and_follows_the_size_setting)
{
    rig *r = open_rig(
        "{'elements': {'id': 'line', 'size': [300, 0], 'text': '{line}', 'reveal': 'line'}}");
    const char *words = "Rust never sleeps, and neither does the night shift. "
                        "Averyveryveryveryveryveryveryverylongword \xff\xc3";
    set(r, (sw_gauge){"line", 1, 1, words});
    blot whole = look(r);
    sw_rect box = find(r, "line");
    assert_between(whole.right - whole.left, 120, 150);
    set(r, (sw_gauge){"line", 0.5, 1, words});
    blot half = look(r);
    assert_between(half.count, whole.count * 0.3, whole.count * 0.7);
    assert_int_equal(half.top, whole.top);
    r->ui->text_scale = 1.4f;
    step(r, 1);
    assert_true(find(r, "line").height > box.height * 1.3);
}

TEST(text_survives_a_full_atlas)
{
    rig *r = open_rig("{'elements': {'text': 'Scrapstorm', 'font_size': 60}}");
    blot before = look(r);
    for (int size = 330; size < 345; size++) {
        sw_draw_measure(r->draw, &(sw_text){"WMQGHO@%", .size = (float)size});
    }
    blot after = look(r);
    assert_int_equal(after.count, before.count);
    assert_int_equal(after.left, before.left);
}

TEST(anchors_hold_at_every_shape_of_screen)
{
    rig *r = open_rig(
        "{'elements': [{'id': 'a', 'anchor': 'bottom_right', 'offset': -20, 'size': 100}]}");
    static const int sizes[][2] = {{640, 360}, {1024, 768}, {3840, 2160}, {5120, 1440}, {1, 1}};
    for (int i = 0; i < SW_COUNT(sizes); i++) {
        r->frame.width = sizes[i][0];
        r->frame.height = sizes[i][1];
        step(r, 1);
        sw_rect rect = find(r, "a");
        double unit = sizes[i][1] / 720.0;
        assert_near(rect.width, 100 * unit, 1);
        assert_near(rect.y + rect.height, sizes[i][1] - 20 * unit, 1.5);
        assert_near(rect.x + rect.width,
                    fmin(sizes[i][0], sizes[i][0] / 2.0 + 860 * unit) - 20 * unit, 1.5);
    }
}

static const char *const menu =
    "{'back': 'leave', 'elements': {'layout': 'column', 'size': [600, 0], 'gap': 20, 'children': ["
    "{'use': 'button', 'with': ['One', 'one'], 'post': ['one', 'pick:2'], 'show': '!hide'},"
    "{'use': 'slider', 'with': ['Level', 'level', 'level']},"
    "{'use': 'chooser', 'with': ['Kind', 'kind', 'kind']},"
    "{'id': 'dot', 'size': 10, 'hit': 40, 'post': 'dot'}]}}";

TEST(a_button_posts_on_release_over_it)
{
    rig *r = open_rig(menu);
    step(r, 1);
    hold(r, click_at(r, "one", 0.5f));
    assert_string_equal(r->log, "");
    hold(r, (sw_ui_input){.pointer_moved = true});
    assert_string_equal(r->log, "");
    tap(r, click_at(r, "one", 0.5f));
    tap(r, click_at(r, "dot", 2));
    tap(r, click_at(r, "dot", 3));
    assert_string_equal(r->log, "one(,0.00,0)pick(2,2.00,0)dot(,0.00,0)");
}

TEST(a_button_that_appears_under_a_held_key_is_not_pressed)
{
    rig *r = open_rig("{'elements': {'id': 'b', 'size': 900, 'post': 'b', 'show': 'on'}}");
    step(r, 1);
    hold(r, (sw_ui_input){{{240, 180}}, true, true, .accept = true});
    set(r, (sw_gauge){"on", 1});
    step(r, 3);
    hold(r, (sw_ui_input){0});
    assert_string_equal(r->log, "");
}

TEST(keys_and_pointer_work_sliders_and_choosers)
{
    rig *r = open_rig(menu);
    step(r, 1);
    tap(r, (sw_ui_input){.down = 1});
    tap(r, (sw_ui_input){.right = -1});
    tap(r, (sw_ui_input){.down = 1});
    tap(r, (sw_ui_input){.accept = true});
    tap(r, click_at(r, "level track", 0.25f));
    tap(r, click_at(r, "kind previous", 0.5f));
    tap(r, (sw_ui_input){.back = true});
    assert_string_equal(r->log,
                        "level(,0.00,-1)kind(,0.00,1)level(,0.25,0)kind(,0.00,-1)leave(,0.00,0)");
    tap(r, (sw_ui_input){.down = 1});
    tap(r, (sw_ui_input){.down = 1});
    assert_string_equal(sw_canvas_focused(r->canvas), "one");
    set(r, (sw_gauge){"hide", 1});
    step(r, 1);
    assert_string_equal(sw_canvas_focused(r->canvas), "level");
}

TEST(a_long_list_scrolls_to_the_focus)
{
    rig *r = open_rig("{'elements': {'layout': 'column', 'children': [{'id': 'list', 'layout': "
                      "'column', 'scroll': true, 'size': [300, 200],"
                      "'children': {'repeat': 30, 'count': 'rows', 'use': 'button', 'with': ['Row "
                      "$i', 'row:$i']}},"
                      "{'use': 'button', 'with': ['End', 'end']}]}}");
    set(r, (sw_gauge){"rows", 20});
    step(r, 1);
    for (int i = 1; i < 20; i++) {
        tap(r, (sw_ui_input){.down = 1});
    }
    step(r, 40);
    assert_string_equal(sw_canvas_focused(r->canvas), "row:20");
    sw_rect row = find(r, "row:20");
    assert_near(sw_rect_intersect(row, find(r, "list")).height, row.height, 1);
    tap(r, (sw_ui_input){.down = 1});
    assert_string_equal(sw_canvas_focused(r->canvas), "end");
    tap(r, click_at(r, "row:12", 0.5f));
    assert_string_equal(r->log, "");
}

TEST(reactions_show_for_a_while)
{
    rig *r = open_rig(
        "{'elements': [{'id': 'e', 'react': {'event': 'hit', 'effect': 'show', 'seconds': 0.5}},"
        "{'id': 'g', 'react': {'gauge': 'n', 'change': 'rise', 'effect': 'show'}}]}");
    set(r, (sw_gauge){"n", 5});
    step(r, 2);
    set(r, (sw_gauge){"n", 4});
    step(r, 1);
    assert_false(sw_canvas_find(r->canvas, "e", NULL) || sw_canvas_find(r->canvas, "g", NULL));
    sw_canvas_event(r->canvas, &(sw_event){"hit"});
    set(r, (sw_gauge){"n", 6});
    step(r, 10);
    assert_true(sw_canvas_find(r->canvas, "e", NULL) && sw_canvas_find(r->canvas, "g", NULL));
    step(r, 25);
    assert_false(sw_canvas_find(r->canvas, "e", NULL) || sw_canvas_find(r->canvas, "g", NULL));
}

TEST(damage_numbers_arc_and_end)
{
    rig *r =
        open_rig("{'popups': {'hit': {'like': 'damage_number', 'opacities': 1, 'seconds': 1.2}}}");
    step(r, 1);
    sw_canvas_event(r->canvas, &(sw_event){"hit", .value = 88});
    int start = look(r).bottom;
    step(r, 15);
    assert_true(look(r).bottom < start - 4);
    step(r, 45);
    assert_true(look(r).bottom > start + 10);
    for (int i = 0; i < 1000; i++) {
        sw_canvas_event(r->canvas, &(sw_event){"hit", .value = 1});
    }
    step(r, 75);
    assert_int_equal(look(r).count, 0);
}

TEST(a_marker_at_the_edge_gives_way_to_its_arrow)
{
    rig *r = open_rig("{'markers': {'goal': {'on_screen': {'size': 30, 'color': 'white'}, "
                      "'off_screen': {'size': 10, 'color': 'white'}}}}");
    sw_marker marker = {"goal"};
    r->frame.markers = &marker;
    r->frame.marker_count = 1;
    for (int percent = 90; percent < 104; percent++) {
        marker.position.x = (float)percent / -100;
        assert_between(look(r).left, 1, 100);
    }
}

TEST(threats_and_damage_point_the_right_way)
{
    rig *r = open_rig("{}");
    sw_marker marker = {"threat", {{0.5f, 0, 0}}};
    r->frame.markers = &marker;
    r->frame.marker_count = 1;
    assert_int_equal(look(r).count, 0);
    marker.position.x = -3;
    assert_between(look(r).right, 10, 100);
    r->frame.marker_count = 0;
    sw_canvas_event(r->canvas, &(sw_event){"damage_direction", .direction = sw_vec3_right(1)});
    r->frame.yaw = 1;
    assert_between(look(r).left, 280, 340);
    r->frame.yaw = 1 - SW_PI / 2;
    assert_between(look(r).bottom, 90, 140);
}

TEST(a_crawl_rises_through_its_box)
{
    rig *r = open_rig("{'elements': {'size': [400, 400], 'crawl': 'intro', 'layout': 'column', "
                      "'children': {'text': 'Long ago', 'font_size': 40}}}");
    assert_int_equal(look(r).count, 0);
    set(r, (sw_gauge){"intro", 0.25});
    int low = look(r).top;
    set(r, (sw_gauge){"intro", 0.75});
    assert_near(low - look(r).top, 112, 3);
    set(r, (sw_gauge){"intro", 1});
    assert_int_equal(look(r).count, 0);
}

TEST(a_cover_is_cropped_to_its_box)
{
    rig *r = open_rig("{'elements': {'size': [400, 40], 'sprite': 'ui/disc', 'cover': true}}");
    assert_near(look(r).count, 200 * 20, 100);
}

TEST(a_reload_keeps_the_last_good_canvas)
{
    rig *r = open_rig("{'elements': {'id': 'old'}}");
    test_write("content/ui/test.json", "{\"elements\": ");
    r->ui->generation++;
    step(r, 1);
    find(r, "old");
    test_write("content/ui/test.json", quoted("{'elements': {'id': 'new'}}"));
    r->ui->generation++;
    step(r, 1);
    find(r, "new");
}

TEST(faults_name_the_place_and_the_cause)
{
    static const char *const cases[][2] = {
        {"{'elements':\n{'use': 'buton'}}", "button"},
        {"{'elements':\n{'color': 'ornge/50'}}", "test.json:2"},
        {"{'elements': {'icon': 'hart'}}", "heart"},
        {"{'elements': {'text': '{score'}}", "needs a gauge"},
        {"{'elements': {'text': '{score:hex}'}}", "the formats are"},
        {"{'elements': {'show': 'health <'}}", "must be like"},
        {"{'elements': {'use': 'bar', 'with': 'health'}}", "needs argument 2"},
        {"{'elements': {'use': 'bar', 'with': ['health', 'rde']}}", "red"},
        {"{'templates': {'a': {'use': 'a'}}, 'elements': {'use': 'a'}}", "uses itself"},
        {"{'templates': {'a': {'children': {'use': 'a'}}}, 'elements': {'use': 'a'}}",
         "hold itself"},
        {"{'elements': {'repeat': 256, 'children': {'repeat': 256}}}", "8,192"},
        {"{'popups': {'a': {'like': 'a'}}}", "itself"},
        {"{'include': 'ui/none.json'}", "ui/none.json"},
    };
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_error error = {0};
        assert_false(sw_canvas_check(content_with(quoted(cases[i][0])), "ui/test.json", &error));
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, "test.json");
    }
}

TEST(every_shipped_canvas_is_valid)
{
    sw_content *content = content_with("{}");
    sw_texts files = sw_content_list(content, test_arena(), "ui", ".json");
    assert_true(files.count > 2);
    for (int i = 0; i < files.count; i++) {
        sw_error error = {0};
        assert_ok(sw_canvas_check(content, files.items[i], &error), &error);
    }
}

TEST(the_largest_text_keeps_its_proportions_on_a_dense_display)
{
    rig *r = open_rig("{}");
    sw_text text = {"Game is over", .size = 230, .tracking = 10, .wrap = 1200, .outline = 6};
    sw_vec2 plain = sw_draw_measure(r->draw, &text);
    text = (sw_text){text.text, .size = 690, .tracking = 30, .wrap = 3600, .outline = 18};
    sw_vec2 dense = sw_draw_measure(r->draw, &text);
    assert_near(dense.x / plain.x, 3, 0.03);
    assert_near(dense.y / plain.y, 3, 0.03);
}

TEST_MAIN(RUN(an_orb_fills_with_its_gauge_and_roils), RUN(bars_and_cooldowns_fill_their_way),
          RUN(placeholders_show_what_plain_text_would),
          RUN(text_wraps_is_revealed_and_follows_the_size_setting), RUN(text_survives_a_full_atlas),
          RUN(anchors_hold_at_every_shape_of_screen), RUN(a_button_posts_on_release_over_it),
          RUN(a_button_that_appears_under_a_held_key_is_not_pressed),
          RUN(keys_and_pointer_work_sliders_and_choosers), RUN(a_long_list_scrolls_to_the_focus),
          RUN(reactions_show_for_a_while), RUN(damage_numbers_arc_and_end),
          RUN(a_marker_at_the_edge_gives_way_to_its_arrow),
          RUN(threats_and_damage_point_the_right_way), RUN(a_crawl_rises_through_its_box),
          RUN(a_cover_is_cropped_to_its_box), RUN(a_reload_keeps_the_last_good_canvas),
          RUN(faults_name_the_place_and_the_cause), RUN(every_shipped_canvas_is_valid),
          RUN(the_largest_text_keeps_its_proportions_on_a_dense_display))
