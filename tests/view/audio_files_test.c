/* Banks, music and sound files: their checks, and reloading them. */
#include "view/booth.h"

#include "view/devices.h"

static bool reload(void)
{
    sw_content_poll(booth.content);
    return sw_audio_reload(booth.audio, &booth.error);
}

TEST(a_reload_keeps_the_last_good_bank)
{
    booth_start(0);
    booth_play("line");
    test_write("c/sounds/test.json", "{\"sounds\": {\"hum\": {\"files\": \"600.ogg\"");
    assert_false(reload());
    assert_contains(booth.error.message, "test.json");
    assert_ok(reload(), &booth.error);
    booth_play("hum");
    booth_run(0.1);
    assert_heard(HUM);
    assert_heard(SPEECH);

    test_write("c/sounds/test.json", "{\"sounds\": {\"hum\": {\"files\": \"600.ogg\"}}}");
    test_write("c/sounds/new.json", "{\"sounds\": {\"beep\": {\"files\": \"1500.ogg\"}}}");
    assert_ok(reload(), &booth.error);
    assert_null(sw_audio_subtitle(booth.audio));
    assert_false(sw_audio_has(booth.audio, "line"));
    booth_play("hum");
    booth_play("beep");
    booth_run(0.1);
    assert_unheard(HUM);
    assert_heard(ALARM);
    assert_heard(DRIVE);

    test_write("c/sounds/600.ogg", "half saved");
    assert_false(reload());
    booth_run(0.1);
    assert_heard(ALARM);
    booth_write_bytes("c/sounds/600.ogg", booth_read_tone("900.ogg"));
    remove(test_scratch("c/sounds/new.json"));
    assert_ok(reload(), &booth.error);
    assert_false(sw_audio_has(booth.audio, "beep"));
    booth_play("hum");
    booth_run(0.1);
    assert_heard(SPEECH);

    test_write("c/sounds/test.json", "{\"sounds\": {\"early\": {\"files\": \"late.ogg\"}}}");
    assert_false(reload());
    booth_write_bytes("c/sounds/late.ogg", booth_read_tone("300.ogg"));
    assert_ok(reload(), &booth.error);
    assert_true(sw_audio_has(booth.audio, "early"));
}

TEST(check_lists_every_problem)
{
    booth_write_content();
    assert_ok(sw_audio_check(booth.content, &booth.error), &booth.error);
    test_write("c/sounds/a.json", "{\"sounds\": {\"x\": {\"files\": \"lost.ogg\"},"
                                  "\"y\": {\"files\": \"300.ogg\", \"bus\": \"efects\"},"
                                  "\"z\": {\"files\": \"../../outside.ogg\"}}}");
    booth_write_bytes("outside.ogg", booth_read_tone("300.ogg"));
    test_write("c/sounds/twin.json", "{\"sounds\": {\"hum\": {\"files\": \"300.ogg\"}}}");
    test_write("c/sounds/900.ogg", "");
    test_write("c/music/uneven.json",
               "{\"stems\": [{\"file\": \"300.ogg\"}, {\"file\": \"left_1800.ogg\"}]}");
    booth_open_content(test_scratch("c"));
    sw_error problems = {0};
    assert_false(sw_audio_check(booth.content, &problems));
    assert_contains(problems.message, "sounds/lost.ogg: is not in the content");
    assert_contains(problems.message, "efects");
    assert_contains(problems.message, "outside.ogg");
    assert_contains(problems.message, "twin.json: sound \"hum\" is also defined");
    assert_contains(problems.message, "900.ogg: is not a readable Ogg");
    assert_contains(problems.message, "uneven.json");
    assert_null(sw_audio_create(
        test_arena(), &(sw_audio_desc){.content = booth.content, .output = SW_AUDIO_SILENT},
        &booth.error));
}

TEST(any_cut_or_changed_byte_in_a_file_is_refused)
{
    booth_write_content();
    sw_bytes whole = booth_read_tone("1200.ogg");
    for (size_t place = 1; place < whole.size; place += whole.size / 12) {
        booth_write_bytes("c/music/1200.ogg", (sw_bytes){whole.data, place});
        assert_false(sw_audio_check(booth.content, NULL));
        whole.data[place] ^= 0x55;
        booth_write_bytes("c/music/1200.ogg", whole);
        assert_false(sw_audio_check(booth.content, NULL));
        whole.data[place] ^= 0x55;
    }
}

TEST(the_games_audio_is_valid_and_every_piece_builds_up)
{
    booth_open_content(test_source("content"));
    assert_ok(sw_audio_check(booth.content, &booth.error), &booth.error);
    sw_texts files = sw_file_list(test_arena(), test_source("content/music"));
    assert_true(files.count > 0);
    for (int index = 0; index < files.count; index++) {
        if (!sw_file_ends_with(files.items[index], ".json")) {
            continue;
        }
        char *name = sw_arena_text(test_arena(), files.items[index]);
        *strrchr(name, '.') = '\0';
        double energy[2] = {0};
        for (int intensity = 0; intensity < 2; intensity++) {
            booth_create(SW_AUDIO_LOOPBACK, 1);
            booth_play_music(name);
            sw_audio_set_intensity(booth.audio, (float)intensity);
            for (int frame = 0; frame < 60; frame++) {
                booth_run(0.01);
                for (int sample = 0; sample < SW_COUNT(booth.heard); sample++) {
                    energy[intensity] += booth.heard[sample] * booth.heard[sample];
                }
            }
        }
        assert_between(energy[1] / energy[0], 1.3, 10);
    }
}

TEST(a_saved_piece_takes_over_and_a_broken_one_plays_on)
{
    booth_start(0);
    booth_play_music("layered");
    booth_run(1.3);
    test_write("c/music/layered.json", "{\"stems\": 3}");
    assert_false(sw_audio_reload(booth.audio, &booth.error));
    assert_contains(booth.error.message, "layered.json");
    booth_run(1.3);
    assert_heard(BED);
    test_write("c/music/layered.json", "{\"gain\": 1, \"stems\": {\"file\": \"600.ogg\"}}");
    assert_ok(sw_audio_reload(booth.audio, &booth.error), &booth.error);
    booth_run(1.3);
    assert_heard(ALARM);
    assert_unheard(BED);
}

TEST_MAIN(RUN(a_reload_keeps_the_last_good_bank), RUN(check_lists_every_problem),
          RUN(any_cut_or_changed_byte_in_a_file_is_refused),
          RUN(the_games_audio_is_valid_and_every_piece_builds_up),
          RUN(a_saved_piece_takes_over_and_a_broken_one_plays_on))
