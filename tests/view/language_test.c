/* Words on the screen in other languages and scripts, from .po files as a translator has them. */
#include "support/test.h"

#include <stdlib.h>

#include <swarf/content.h>
#include <swarf/gfx.h>
#include <swarf/image.h>
#include <swarf/view.h>

#include "view/draw/draw.h"
#include "view/shown.h"
#include "view/ui/canvas.h"

#define WIDTH 480
#define HEIGHT 360

#define HEADER(plurals) \
    "msgid ''\nmsgstr 'Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: " plurals "\\n'\n"
#define POLISH                                                                  \
    HEADER("nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || " \
           "n%100>=20) ? 1 : 2);")                                              \
    "msgid '{n} life'\nmsgid_plural '{n} lives'\n"                              \
    "msgstr[0] 'jedno życie'\nmsgstr[1] '{n} życia'\nmsgstr[2] '{n} żyć'\n" \
    "msgid '{1} has {2}'\nmsgstr '{2} ma %s%n {1}'\n"                           \
    "msgid 'Key'\nmsgstr 'Klucz'\n"                                             \
    "msgid 'Go'\nmsgstr 'Najszybciej naprzód'\n"                               \
    "#, fuzzy\nmsgid 'Door'\nmsgstr 'Okno'\n"                                   \
    "msgctxt 'key'\nmsgid 'Space'\nmsgstr 'Spacja'\n"                           \
    "msgctxt 'between thousands'\nmsgid ','\nmsgstr ' '\n"

static void write_quoted(const char *name, const char *text)
{
    char *copy = sw_arena_text(test_arena(), text);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\'')) {
        *at = '"';
    }
    test_write(name, copy);
}

static sw_view *open_view(const char *language)
{
    sw_error error = {0};
    write_quoted("content/languages/pl.po", POLISH);
    sw_content_desc folders = {.overlay = test_scratch("content"), .tool = test_build("bin/swarf")};
    sw_view_desc desc = {sw_content_create(test_arena(), &folders, &error), .width = WIDTH,
                         .height = HEIGHT, .offscreen = true, .language = language};
    sw_view *view = sw_view_create(test_arena(), &desc, &error);
    assert_ok(view, &error);
    assert_null(sw_view_problem(view));
    return view;
}

static const char *say(const sw_view *view, const char *words)
{
    return sw_view_translate(view, words, SW_ARRAY(test_arena(), char, 256), 256);
}

/* Returns the node of a canvas's one element, when it has this one gauge. */
static const sw_node *show(sw_view *view, const char *element, sw_gauge gauge)
{
    static int serial;
    sw_error error = {0};
    const char *name = sw_arena_format(test_arena(), "ui/test%d.json", serial++);
    write_quoted(sw_arena_format(test_arena(), "content/%s", name),
                 sw_arena_format(test_arena(), "{'elements': %s}", element));
    sw_canvas *canvas = sw_canvas_create(test_arena(), view->ui, name, &error);
    assert_ok(canvas, &error);
    sw_canvas_update(canvas, &(sw_canvas_frame){0, 960, 720, &gauge, 1});
    return &canvas->tree->root->children[0];
}

/* Returns the picture of a text. */
static sw_image paint(sw_view *view, const char *words)
{
    sw_gfx_begin_frame(view->gfx, WIDTH, HEIGHT);
    sw_gfx_begin_pass(view->gfx, &(sw_gfx_pass){.clear_color = true, .color = {0, 0, 0, 1}});
    sw_draw_begin(view->draw, WIDTH, HEIGHT);
    sw_draw_text(view->draw, &(sw_text){words, .size = 40});
    sw_draw_end(view->draw);
    sw_image image = sw_image_create(test_arena(), WIDTH, HEIGHT);
    sw_gfx_read(view->gfx, NULL, image.pixels);
    return image;
}

static bool look_alike(sw_view *view, const char *one, const char *other)
{
    return memcmp(paint(view, one).pixels, paint(view, other).pixels, (size_t)WIDTH * HEIGHT * 4) ==
           0;
}

static float width_of(sw_view *view, const char *words)
{
    return sw_draw_measure(view->draw, &(sw_text){words, .size = 40}).x;
}

TEST(plurals_follow_the_header_of_the_po_file)
{
    sw_view *view = open_view("pl");
    static const struct {
        double lives;
        const char *polish;
    } cases[] = {{0, "0 żyć"},        {1, "jedno życie"},     {3, "3 życia"},
                 {12, "12 żyć"},      {22, "22 życia"},       {101, "101 żyć"},
                 {1012, "1 012 żyć"}, {90304, "90 304 życia"}};
    for (int i = 0; i < SW_COUNT(cases); i++) {
        const sw_node *node = show(view, "{'text': '{left} life', 'plural': '{left} lives'}",
                                   (sw_gauge){"left", cases[i].lives});
        assert_string_equal(node->text, cases[i].polish);
    }
    assert_string_equal(say(view, SW_PLURAL("{1} life", "{1} lives") SW_WITH "4"), "4 życia");
    assert_string_equal(say(view, SW_PLURAL("A cat", "{1} cats") SW_WITH "1"), "A cat");
    assert_string_equal(say(view, SW_PLURAL("A cat", "{1} cats") SW_WITH "201"), "201 cats");
}

TEST(words_are_translated_and_names_and_formats_are_not)
{
    sw_view *view = open_view("pl_PL.UTF-8");
    const char *words = SW_WORDS("{1} has {2}") SW_WITH SW_VERBATIM "Key\001{2}" SW_WITH "Key";
    assert_string_equal(say(view, words), "Klucz ma %s%n Key{2}");
    char english[32];
    assert_string_equal(sw_words_english(words, english, sizeof english), "Key{2} has Key");
    assert_string_equal(sw_words_english("aż", english, 3), "a");
    assert_string_equal(say(view, "Door"), "Door");
    assert_string_equal(say(view, SW_WORDS_AS("music", "Key")), "Key");
    assert_string_equal(say(view, SW_KEY_CAP "Space" SW_CAP_END), SW_KEY_CAP "Spacja" SW_CAP_END);

    sw_gauge key = {"item", .text = "Key"};
    assert_string_equal(show(view, "{'text': '{item}, {item:verbatim}'}", key)->text, "Klucz, Key");
    assert_true(show(view, "{'text': 'x', 'show': 'item == Key'}", key)->wanted);
    key.text = SW_VERBATIM "größe żółć ÿ яё";
    assert_string_equal(show(view, "{'text': '{item}', 'upper': true}", key)->text,
                        "GRÖSSE ŻÓŁĆ Ÿ ЯЁ");
}

TEST(the_language_starts_as_the_systems_and_changes_at_once)
{
    static const char *const cases[][4] = {{"", "", "pl_PL.UTF-8", "pl"},
                                           {"", "C", "pl_PL.UTF-8", "en"},
                                           {"fi:pl:de", "de_DE", "", "pl"},
                                           {"fi", "", "es_MX", "es"}};
    sw_view *view = open_view("de");
    sw_preferences preferences = view->preferences;
    preferences.text_size = 1.2f;
    sw_view_set_preferences(view, &preferences);
    assert_string_equal(view->language, "de");
    unsetenv("LC_MESSAGES");
    for (int i = 0; i < SW_COUNT(cases); i++) {
        setenv("LANGUAGE", cases[i][0], true);
        setenv("LC_ALL", cases[i][1], true);
        setenv("LANG", cases[i][2], true);
        strcpy(preferences.language, "pl");
        sw_view_set_preferences(view, &preferences);
        assert_string_equal(say(view, "Key"), "Klucz");
        preferences.language[0] = 0;
        sw_view_set_preferences(view, &preferences);
        assert_string_equal(view->language, cases[i][3]);
        assert_string_equal(say(view, "Key"), strcmp(cases[i][3], "pl") == 0 ? "Klucz" : "Key");
    }
}

static void wait_for_reload(sw_view *view)
{
    for (int frame = 0; frame < 5; frame++) {
        sw_view_update(view, SW_LONGEST_FRAME);
    }
}

TEST(a_saved_po_file_shows_at_once_and_a_faulty_one_leaves_the_last)
{
    sw_view *view = open_view("pl");
    write_quoted("content/languages/pl.po", "msgid 'Key'\nmsgstr 'Kluczyk'\n");
    wait_for_reload(view);
    assert_string_equal(say(view, "Key"), "Kluczyk");
    test_catch_warnings();
    write_quoted("content/languages/pl.po", "\nmsgid 'Key'\nmsgstr 'Klucz {number}'\n");
    wait_for_reload(view);
    assert_contains(test_warnings(), "pl.po:2: the translation has {number}");
    assert_non_null(sw_view_problem(view));
    assert_string_equal(say(view, "Key"), "Kluczyk");
}

TEST(a_translation_shrinks_to_its_box_and_english_stays_as_written)
{
    sw_view *view = open_view("pl");
    const sw_node *node = show(view, "{'text': 'Go', 'size': [160, 30]}", (sw_gauge){"none"});
    assert_false(node->fit.cramped);
    assert_near(node->rect.height, 30, 0);
    assert_true(node->fit.shrinking > 0);
    node = show(view, "{'text': 'Go', 'size': [160, 0]}", (sw_gauge){"none"});
    assert_near(node->fit.shrinking, 0, 0);
    assert_near(node->rect.height, 50, 0);
    node = show(view, "{'text': 'As fast as you can go', 'size': [160, 30]}", (sw_gauge){"none"});
    assert_near(node->rect.height, 50, 0);
    assert_true(show(view, "{'text': 'Go', 'size': [40, 0]}", (sw_gauge){"none"})->fit.cramped);
    node = show(view, "{'children': [{'text': 'Go', 'size': [40, 0]}, {'text': 'Key'}]}",
                (sw_gauge){"none"});
    assert_near(node->children[1].fit.shrinking, 0, 0);
}

TEST(letters_come_from_fallback_fonts_or_show_as_boxes)
{
    sw_view *view = open_view("en");
    assert_false(look_alike(view, "あ", "ア"));
    assert_true(look_alike(view, "한", "\xf0\x9f\xa6\x86"));
    assert_false(look_alike(view, "한", " "));
    assert_false(look_alike(view, "한", "あ"));
    assert_true(width_of(view, "AVAVAV") < 3 * (width_of(view, "A") + width_of(view, "V")));
    assert_true(look_alike(view, "a\xcc\x88", "ä"));
    paint(view, "\xff\xc3 \xe3\x81 \xcc\x88 \001\n\003\003\002 שלום abc\002");
}

TEST(a_game_brings_fonts_of_its_own_and_they_join_and_run_as_their_script_does)
{
    sw_bytes font;
    if (!sw_file_read(test_arena(), "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 1 << 22,
                      &font, NULL)) {
        skip();
    }
    assert_true(
        sw_file_write(test_scratch("content/fonts/fallback/more.ttf"), font.data, font.size, NULL));
    test_write("content/fonts/fallback/broken.otf", "no font");
    sw_view *view = open_view("en");
    test_catch_warnings();
    assert_true(width_of(view, "ببب") < 2 * width_of(view, "ب"));
    assert_contains(test_warnings(), "broken.otf: not a TrueType or OpenType font");
    static const char *const hebrew[][2] = {{"אב", "ב"}, {"a אב ג 12", "a ג"}};
    for (int i = 0; i < SW_COUNT(hebrew); i++) {
        sw_image whole = paint(view, hebrew[i][0]);
        sw_image left = paint(view, hebrew[i][1]);
        for (int y = 0; y < HEIGHT; y++) {
            assert_memory_equal(sw_image_pixel(&whole, 0, y), sw_image_pixel(&left, 0, y),
                                4 * (size_t)(width_of(view, hebrew[i][1]) - 1));
        }
    }
}

TEST(japanese_breaks_between_letters_but_not_before_punctuation)
{
    sw_view *view = open_view("en");
    static const struct {
        const char *words;
        int lines, widest;
    } cases[] = {{"あいうえおかき", 2, 4},
                 {"あいうえ。おか", 2, 4},
                 {"あいう「え」", 2, 3},
                 {"あいロボット", 2, 4},
                 {"あいうえ。", 2, 3}};
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_text_fit fit =
            sw_draw_fit(view->draw, &(sw_text){cases[i].words, .size = 20, .wrap = 85});
        assert_false(fit.broken);
        assert_near(fit.size.y, 25 * cases[i].lines, 0);
        assert_near(fit.size.x, 20 * cases[i].widest, 0);
    }
}

TEST_MAIN(RUN(plurals_follow_the_header_of_the_po_file),
          RUN(words_are_translated_and_names_and_formats_are_not),
          RUN(the_language_starts_as_the_systems_and_changes_at_once),
          RUN(a_saved_po_file_shows_at_once_and_a_faulty_one_leaves_the_last),
          RUN(a_translation_shrinks_to_its_box_and_english_stays_as_written),
          RUN(letters_come_from_fallback_fonts_or_show_as_boxes),
          RUN(a_game_brings_fonts_of_its_own_and_they_join_and_run_as_their_script_does),
          RUN(japanese_breaks_between_letters_but_not_before_punctuation))
