/* What is heard: panning, levels, ducking, priorities and music. */
#include "view/booth.h"

#include <stdlib.h>
#include <unistd.h>

#include "view/devices.h"

TEST(sounds_pan_to_their_side_as_the_listener_turns)
{
    booth_start(0);
    sw_vec3 right = glms_vec3_scale(sw_vec3_right(0), 8);
    booth_play_at("hum", right.x, right.z);
    booth_play_at("alarm", -right.x, -right.z);
    booth_play("click");
    booth_run(0.1);
    assert_true(booth_ear(RIGHT, HUM) > 4 * booth_ear(LEFT, HUM));
    assert_true(booth_ear(LEFT, ALARM) > 4 * booth_ear(RIGHT, ALARM));
    assert_near(booth_ear(LEFT, DRIVE) / booth_ear(RIGHT, DRIVE), 1, 0.02);

    sw_audio_set_listener(booth.audio, sw_v3(0, 0, 0), sw_vec3_forward(SW_PI, -1));
    booth_run(0.1);
    assert_true(booth_ear(LEFT, HUM) > 4 * booth_ear(RIGHT, HUM));
    sw_audio_set_listener(booth.audio, sw_v3(0, 0, 0), sw_v3(0, -1, 0));
    booth_run(0.1);
    assert_true(booth_ear(LEFT, HUM) > 4 * booth_ear(RIGHT, HUM));
}

TEST(sounds_fade_with_distance_and_end_at_their_range)
{
    booth_start(0);
    booth_play_at("hum", 0, 10);
    booth_run(0.1);
    double near = booth_level(HUM);
    assert_heard(HUM);
    sw_audio_set_listener(booth.audio, sw_v3(0, 0, -30), sw_v3(0, 0, 1));
    booth_run(0.1);
    assert_near(booth_level(HUM) / near, 0.25, 0.03);
    sw_audio_set_listener(booth.audio, sw_v3(0, 0, -51), sw_v3(0, 0, 1));
    booth_run(0.1);
    assert_unheard(HUM);
    assert_int_equal(booth_play_at("hum", 0, 10).id, 0);
    assert_int_equal(booth_play_at("hum", NAN, 0).id, 0);
}

TEST(a_level_scales_its_own_bus_only)
{
    static const int pitches[] = {
        [SW_BUS_MUSIC] = BED, [SW_BUS_EFFECTS] = HUM, [SW_BUS_VOICE] = SPEECH, [SW_BUS_UI] = DRIVE};
    booth_start(0);
    booth_play_music("layered");
    booth_run(1.3);
    booth_play("hum");
    booth_play("line");
    booth_play("click");
    booth_run(0.3);
    double full[SW_BUS_MASTER];
    for (int bus = 0; bus < SW_BUS_MASTER; bus++) {
        assert_heard(pitches[bus]);
        full[bus] = booth_level(pitches[bus]);
    }
    for (int lowered = 0; lowered <= SW_BUS_MASTER; lowered++) {
        sw_audio_set_level(booth.audio, lowered, 0.5f);
        booth_run(0.1);
        for (int bus = 0; bus < SW_BUS_MASTER; bus++) {
            double expected = bus == lowered || lowered == SW_BUS_MASTER ? 0.5 : 1;
            assert_near(booth_level(pitches[bus]) / full[bus], expected, 0.05);
        }
        sw_audio_set_level(booth.audio, lowered, 1);
    }
}

TEST(speech_ducks_music_and_effects_until_it_ends)
{
    booth_start(0);
    booth_play_music("layered");
    booth_run(1.3);
    booth_play("hum");
    booth_run(0.1);
    double music = booth_level(BED);
    double effects = booth_level(HUM);
    sw_voice line = booth_play("line");
    booth_run(0.2);
    assert_near(booth_level(BED) / music, 0.35, 0.04);
    assert_near(booth_level(HUM) / effects, 0.6, 0.04);
    sw_audio_stop(booth.audio, line);
    booth_run(0.8);
    assert_near(booth_level(BED) / music, 1, 0.05);
    assert_near(booth_level(HUM) / effects, 1, 0.05);

    sw_audio_set_level(booth.audio, SW_BUS_VOICE, 0);
    booth_play("line");
    booth_run(0.2);
    assert_near(booth_level(BED) / music, 1, 0.05);
    booth_play("fanfare");
    booth_run(0.2);
    assert_near(booth_level(BED) / music, 0.1, 0.03);
}

TEST(important_sounds_steal_voices_from_lesser_ones)
{
    booth_start(2);
    sw_voice hum = booth_play("hum");
    booth_play("click");
    booth_run(0.1);
    assert_heard(HUM);
    booth_play("alarm");
    booth_run(0.1);
    assert_false(sw_audio_playing(booth.audio, hum));
    assert_int_equal(booth_play("hum").id, 0);
    booth_run(0.1);
    assert_unheard(HUM);
    assert_heard(ALARM);
    assert_heard(DRIVE);
    booth_run(2);
    assert_int_not_equal(booth_play("hum").id, 0);
}

TEST(at_its_instance_limit_a_sound_keeps_the_nearest)
{
    booth_start(0);
    sw_voice near = booth_play_at("hum", 0, 5);
    sw_voice far = booth_play_at("hum", 0, 30);
    assert_int_equal(booth_play_at("hum", 0, 40).id, 0);
    sw_voice middle = booth_play_at("hum", 0, 20);
    assert_true(sw_audio_playing(booth.audio, near) && sw_audio_playing(booth.audio, middle));
    assert_false(sw_audio_playing(booth.audio, far));
}

TEST(a_stopped_sound_fades_instead_of_clicking)
{
    booth_start(0);
    sw_voice hum = sw_audio_play(booth.audio, &(sw_sound){.name = "hum", .pitch = 1.05f});
    booth_run(0.05);
    float previous = booth.heard[2 * (FRAME - 1)];
    sw_audio_stop(booth.audio, hum);
    for (int update = 0; update < 6; update++) {
        booth_run(0.01);
        for (int frame = 0; frame < FRAME; frame++) {
            assert_near(booth.heard[2 * frame], previous, 0.02);
            previous = booth.heard[2 * frame];
        }
    }
    assert_near(previous, 0, INAUDIBLE);
}

TEST(takes_alternate_and_pitch_varies)
{
    booth_start(0);
    bool was_hum = false;
    int shortest = INT32_MAX;
    int longest = 0;
    for (int turn = 0; turn < 8; turn++) {
        sw_voice varied = booth_play("varied");
        int frames = 0;
        for (sw_voice wobbly = booth_play("wobbly"); sw_audio_playing(booth.audio, wobbly);
             frames++) {
            booth_run(0.01);
        }
        bool is_hum = booth_level(HUM) > booth_level(ALARM);
        assert_true(turn == 0 || is_hum != was_hum);
        was_hum = is_hum;
        shortest = sw_int_min(shortest, frames);
        longest = sw_int_max(longest, frames);
        sw_audio_stop(booth.audio, varied);
    }
    assert_between(shortest, 30 / 1.3, longest - 4);
    assert_between(longest, 30, 30 / 0.7 + 2);
}

TEST(stems_follow_the_intensity)
{
    booth_start(0);
    booth_play_music("layered");
    booth_run(1.3);
    assert_near(booth_ear(LEFT, BED), TONE_AMPLITUDE, 0.02);
    assert_unheard(DRIVE);
    sw_audio_set_intensity(booth.audio, 0.6f);
    booth_run(1.5);
    assert_near(booth_level(DRIVE) / booth_level(BED), 0.5, 0.05);
    sw_audio_set_intensity(booth.audio, 1);
    booth_run(1.5);
    assert_near(booth_level(DRIVE) / booth_level(BED), 1, 0.05);
    sw_audio_set_intensity(booth.audio, 0);
    booth_run(3);
    assert_unheard(DRIVE);
    assert_heard(BED);
}

TEST(music_cross_fades_and_loops_without_a_gap)
{
    booth_start(0);
    booth_play_music("layered");
    booth_run(1.3);
    booth_play_music("other");
    booth_run(0.6);
    assert_near(booth_ear(LEFT, BED), TONE_AMPLITUDE * sqrt(0.5), 0.02);
    assert_near(booth_ear(LEFT, SHORT), TONE_AMPLITUDE * sqrt(0.5), 0.02);
    booth_run(0.7);
    assert_false(sw_audio_set_music(booth.audio, "absent", &booth.error));
    assert_contains(booth.error.message, "music/absent.json");
    for (int frame = 0; frame < 120; frame++) {
        booth_play_music("other");
        booth_run(0.01);
        assert_near(booth_ear(LEFT, SHORT), TONE_AMPLITUDE, 0.02);
        assert_between(booth_ear(RIGHT, SHORT), 0, INAUDIBLE);
    }
    assert_unheard(BED);
    booth_play_music(NULL);
    booth_run(1.3);
    assert_unheard(SHORT);
}

TEST(music_recovers_from_a_long_frame)
{
    booth_start(0);
    booth_play_music("layered");
    booth_run(1.3);
    for (int frame = 0; frame < 120; frame++) {
        sw_audio_render(booth.audio, booth.heard, FRAME);
    }
    assert_unheard(BED);
    for (int frame = 0; frame < 20; frame++) {
        booth_run(0.1);
        assert_heard(BED);
    }
}

TEST(pause_holds_effects_only)
{
    booth_start(0);
    booth_play_music("layered");
    sw_voice hum = booth_play("hum");
    booth_run(0.5);
    sw_audio_set_paused(booth.audio, true);
    booth_run(3);
    booth_play("click");
    booth_play("alarm");
    booth_run(0.1);
    assert_unheard(HUM);
    assert_unheard(ALARM);
    assert_heard(DRIVE);
    assert_heard(BED);
    sw_audio_set_paused(booth.audio, false);
    booth_run(1.3);
    assert_heard(HUM);
    assert_heard(ALARM);
    booth_run(0.4);
    assert_false(sw_audio_playing(booth.audio, hum));
    sw_audio_stop_bus(booth.audio, SW_BUS_EFFECTS);
    booth_run(0.1);
    assert_unheard(ALARM);
    assert_heard(DRIVE);
}

static void check_subtitles(void)
{
    assert_null(sw_audio_subtitle(booth.audio));
    booth_play("line");
    booth_run(1);
    assert_string_equal(sw_audio_subtitle(booth.audio), "Привет, робот");
    booth_play("urgent");
    assert_int_equal(booth_play("line").id, 0);
    booth_run(0.1);
    assert_unheard(SPEECH);
    booth_run(2.2);
    assert_string_equal(sw_audio_subtitle(booth.audio), "Run");
    booth_run(0.7);
    assert_null(sw_audio_subtitle(booth.audio));
    sw_audio_stop(booth.audio, booth_play("line"));
    assert_null(sw_audio_subtitle(booth.audio));
}

TEST(one_line_is_spoken_and_subtitled_at_a_time)
{
    booth_start(0);
    check_subtitles();
}

TEST(with_no_device_it_says_so_once_and_plays_on)
{
    booth_write_content();
    test_catch_warnings();
    booth_create(SW_AUDIO_DEVICE, 0);
    bool ok = sw_audio_load(booth.audio, NULL, &booth.error) &&
              sw_audio_set_music(booth.audio, "layered", &booth.error);
    for (int repeat = 0; repeat < 3; repeat++) {
        booth_play_at("hum", 1, 1);
        booth_play("misspelt");
        sw_audio_set_paused(booth.audio, repeat == 1);
        booth_run(0.1);
    }
    const char *warnings = test_warnings();
    assert_ok(ok, &booth.error);
    assert_string_equal(warnings,
                        "warning: no audio device; playing without sound until there is one\n"
                        "warning: no bank in sounds/ has a sound \"misspelt\"\n");
    check_subtitles();
}

TEST(a_storm_of_sounds_neither_clips_nor_takes_memory)
{
    static const char *const names[] = {"hum", "alarm", "fanfare", "varied", "click", "line"};
    booth_start(0);
    booth_play_music("layered");
    size_t used = sw_arena_used(test_arena());
    float peak = 0;
    for (int frame = 0; frame < 200; frame++) {
        for (int sound = 0; sound < 30; sound++) {
            booth_play(names[sound % SW_COUNT(names)]);
        }
        booth_run(0.01);
        for (int sample = 0; sample < SW_COUNT(booth.heard); sample++) {
            peak = fmaxf(peak, fabsf(booth.heard[sample]));
        }
    }
    assert_between(peak, 0.8, 1.01);
    assert_int_equal(sw_arena_used(test_arena()), used);
}

TEST_MAIN(RUN(sounds_pan_to_their_side_as_the_listener_turns),
          RUN(sounds_fade_with_distance_and_end_at_their_range),
          RUN(a_level_scales_its_own_bus_only), RUN(speech_ducks_music_and_effects_until_it_ends),
          RUN(important_sounds_steal_voices_from_lesser_ones),
          RUN(at_its_instance_limit_a_sound_keeps_the_nearest),
          RUN(a_stopped_sound_fades_instead_of_clicking), RUN(takes_alternate_and_pitch_varies),
          RUN(stems_follow_the_intensity), RUN(music_cross_fades_and_loops_without_a_gap),
          RUN(music_recovers_from_a_long_frame), RUN(pause_holds_effects_only),
          RUN(one_line_is_spoken_and_subtitled_at_a_time),
          RUN(with_no_device_it_says_so_once_and_plays_on),
          RUN(a_storm_of_sounds_neither_clips_nor_takes_memory))
