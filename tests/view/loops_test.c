/* Sounds that last as long as their actors, and sounds from WAV files, as they are heard. */
#include "view/booth.h"

#include "view/devices.h"
#include "view/stage/stage.h"
#include "view/toy.h"

enum {
    WAV_HEADER = 44
};

typedef struct looper {
    const char *name;
    sw_vec3 at;
    float pitch;
} looper;

/* Returns the largest step from one sample to the next, as a share of the largest sample. */
static double run_loops(double seconds, const looper *loopers, int count)
{
    float step = 0;
    float peak = 0;
    for (int frame = 0; frame < (int)ceil(seconds * 60); frame++) {
        float last = booth.heard[2 * FRAME - 2];
        for (int i = 0; i < count; i++) {
            sw_sound sound = {loopers[i].name, &loopers[i].at, .pitch = loopers[i].pitch};
            sw_audio_loop(booth.audio, (uint32_t)i + 1, &sound);
        }
        booth_run(1.0 / 61);
        for (int i = 0; i < FRAME; last = booth.heard[2 * i++]) {
            step = fmaxf(step, fabsf(booth.heard[2 * i] - last));
            peak = fmaxf(peak, fabsf(last));
        }
    }
    return step / peak;
}

/* A pure tone's own largest step, with room for the codec's noise. */
static double smooth_step(int pitch)
{
    return 1.5 * SW_TAU * pitch / SW_AUDIO_RATE;
}

/* Writes a tone in the last of `channels`, with 24 bits to a sample. */
static void write_wav(const char *name, int rate, int channels, int frames, int pitch)
{
    uint32_t size = (uint32_t)(3 * channels * frames);
    uint32_t words[] = {0,
                        size + WAV_HEADER - 8,
                        0,
                        0,
                        16,
                        1 | (uint32_t)channels << 16,
                        (uint32_t)rate,
                        (uint32_t)(3 * channels * rate),
                        (uint32_t)(3 * channels) | 24 << 16,
                        0,
                        size};
    uint8_t *bytes = SW_ARRAY(test_arena(), uint8_t, WAV_HEADER + size);
    memcpy(&words[0], "RIFF", sizeof *words);
    memcpy(&words[2], "WAVEfmt ", 2 * sizeof *words);
    memcpy(&words[9], "data", sizeof *words);
    memcpy(bytes, words, sizeof words);
    for (int i = 0; i < frames; i++) {
        int32_t value = (int32_t)(0.4 * cos((double)SW_TAU * pitch * i / rate) * (1 << 23));
        memcpy(bytes + WAV_HEADER + 3 * ((i + 1) * channels - 1), &value, 3);
    }
    booth_write_bytes(name, (sw_bytes){bytes, WAV_HEADER + size});
}

TEST(a_loop_lasts_follows_its_actor_and_fades_when_that_goes)
{
    booth_start(0);
    looper drone = {"hum", glms_vec3_scale(sw_vec3_right(0), 10)};
    run_loops(8, &drone, 1);
    double near = booth_level(HUM);
    assert_true(booth_ear(RIGHT, HUM) > 4 * booth_ear(LEFT, HUM) && near > TONE_AMPLITUDE / 4);
    drone.at = glms_vec3_scale(drone.at, -4);
    run_loops(0.1, &drone, 1);
    assert_true(booth_ear(LEFT, HUM) > 4 * booth_ear(RIGHT, HUM));
    assert_near(booth_level(HUM) / near, 0.25, 0.03);

    drone.at = sw_v3(0, 0, 100);
    run_loops(0.3, &drone, 1);
    assert_unheard(HUM);
    drone = (looper){"hum", .pitch = 2};
    run_loops(0.3, &drone, 1);
    assert_heard(ALARM);
    double full = booth_level(ALARM);
    booth_run(0.08);
    assert_between(booth_level(ALARM) / full, 0.3, 0.7);
    booth_run(0.2);
    assert_unheard(ALARM);
}

TEST(a_loop_outlasts_a_pause_a_seek_a_reload_and_the_loss_of_its_voice)
{
    booth_start(1);
    looper drone = {"hum"};
    run_loops(0.3, &drone, 1);
    sw_audio_set_paused(booth.audio, true);
    run_loops(0.2, &drone, 1);
    booth_run(0.5);
    assert_unheard(HUM);
    sw_audio_set_paused(booth.audio, false);
    run_loops(0.05, &drone, 1);
    assert_heard(HUM);

    sw_audio_stop_bus(booth.audio, SW_BUS_EFFECTS);
    run_loops(0.3, &drone, 1);
    assert_heard(HUM);
    sw_voice alarm = booth_play("alarm");
    run_loops(0.2, &drone, 1);
    assert_heard(ALARM);
    assert_unheard(HUM);
    sw_audio_stop(booth.audio, alarm);
    run_loops(0.3, &drone, 1);
    assert_heard(HUM);

    test_write("c/sounds/test.json", "{\"sounds\": {\"hum\": {\"files\": \"900.ogg\"}}}");
    assert_ok(sw_audio_reload(booth.audio, &booth.error), &booth.error);
    run_loops(0.3, &drone, 1);
    assert_heard(SPEECH);
}

TEST(of_more_loops_than_a_sound_may_have_the_nearest_are_heard)
{
    booth_start(0);
    looper drones[] = {
        {"hum", {{0, 0, 40}}, 1}, {"hum", {{0, 0, 12}}, 2}, {"hum", {{0, 0, 11}}, 3}};
    run_loops(0.5, drones, SW_COUNT(drones));
    assert_unheard(HUM);
    assert_heard(ALARM);
    assert_heard(SPEECH);
    drones[0].at.z = 5;
    drones[1].at.z = 30;
    run_loops(0.5, drones, SW_COUNT(drones));
    assert_heard(HUM);
    assert_unheard(ALARM);
}

TEST(a_loop_starts_repeats_and_ends_without_a_click_even_if_its_ends_do_not_meet)
{
    write_wav("c/sounds/rough.wav", 48000, 1, 10 * 48000 / HUM + 48000 / HUM / 2, HUM);
    test_write("c/sounds/own.json", "{\"sounds\": {\"rough\": {\"files\": \"rough.wav\"}}}");
    booth_start(0);
    memset(booth.heard, 0, sizeof booth.heard);
    assert_between(run_loops(1, &(looper){"rough"}, 1), 0.01, smooth_step(HUM));
    assert_between(run_loops(0.4, NULL, 0), 0.01, smooth_step(HUM));
}

TEST(wav_files_of_any_rate_play_in_tune_loop_as_music_and_reload)
{
    write_wav("c/sounds/Wide.WAV", 192000, 6, 96000, HUM);
    write_wav("c/music/low.wav", 8000, 1, 2000, BED);
    write_wav("c/music/high.wav", 96000, 2, 24000, BED);
    test_write("c/sounds/own.json", "{\"sounds\": {\"wide\": {\"files\": \"wide.wav\"}}}");
    test_write("c/music/own.json",
               "{\"stems\": [{\"file\": \"low.wav\"}, {\"file\": \"high.wav\"}]}");
    booth_start(0);
    booth_play("wide");
    booth_run(0.4);
    assert_heard(HUM);
    write_wav("c/sounds/Wide.WAV", 11025, 1, 5000, ALARM);
    assert_ok(sw_audio_reload(booth.audio, &booth.error), &booth.error);
    booth_play("wide");
    booth_run(0.3);
    assert_heard(ALARM);

    booth_play_music("own");
    booth_run(1.3);
    assert_between(run_loops(1, NULL, 0), 0.01, smooth_step(BED));
    assert_heard(BED);
    assert_true(booth_ear(RIGHT, BED) > 1.5 * booth_ear(LEFT, BED));
}

TEST(an_mp3_and_a_flac_file_loop_in_step_and_without_a_gap)
{
    static const char *const names[] = {"1200.mp3", "1200.flac"};
    for (int i = 0; i < SW_COUNT(names); i++) {
        sw_bytes bytes;
        const char *path = sw_arena_format(test_arena(), "tests/fixtures/sounds/%s", names[i]);
        assert_true(sw_file_read(test_arena(), test_source(path), 1 << 20, &bytes, NULL));
        booth_write_bytes(sw_arena_format(test_arena(), "c/music/%s", names[i]), bytes);
    }
    test_write("c/music/own.json",
               "{\"stems\": [{\"file\": \"1200.mp3\"}, {\"file\": \"1200.flac\"}]}");
    booth_start(0);
    booth_play_music("own");
    booth_run(1.3);
    for (int frame = 0; frame < 40; frame++) {
        assert_between(run_loops(1.0 / 61, NULL, 0), 0.01, smooth_step(BED));
        assert_near(booth_ear(LEFT, BED), 0.3, 0.03);
    }
}

TEST(a_stage_plays_the_sound_of_an_actor_where_its_parent_has_it)
{
    sw_view *view = sw_app_view(toy_start(""));
    sw_audio *silent = view->audio;
    booth_start(0);
    sw_stage *stage = sw_stage_create(test_arena(), view, &(sw_stage_desc){0}, NULL);
    view->audio = booth.audio;
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    sw_snapshot_add_actor(snapshot,
                          &(sw_actor){1, .position = glms_vec3_scale(sw_vec3_right(0), 12)});
    sw_snapshot_add_actor(snapshot, &(sw_actor){2, .parent = 1, .sound = "hum"});
    for (int frame = 0; frame < 40; frame++) {
        if (frame == 20) {
            sw_stage_reset(stage);
        }
        sw_stage_update(stage, &(sw_stage_frame){.current = snapshot, .seconds = SW_TICK});
        booth_run(1.0 / 61);
    }
    view->audio = silent;
    assert_heard(HUM);
    assert_true(booth_ear(RIGHT, HUM) > 2 * booth_ear(LEFT, HUM));
}

TEST(actors_with_no_id_have_a_loop_each)
{
    sw_view *view = sw_app_view(toy_start(""));
    sw_audio *silent = view->audio;
    booth_start(0);
    sw_stage *stage = sw_stage_create(test_arena(), view, &(sw_stage_desc){0}, NULL);
    view->audio = booth.audio;
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    for (int side = 1; side >= -1; side -= 2) {
        sw_vec3 position = glms_vec3_scale(sw_vec3_right(0), 12 * (float)side);
        sw_snapshot_add_actor(
            snapshot,
            &(sw_actor){.position = position, .sound = "hum", .sound_volume = side > 0 ? 1 : 0.1f});
    }
    for (int frame = 0; frame < 20; frame++) {
        sw_stage_update(stage, &(sw_stage_frame){.current = snapshot, .seconds = SW_TICK});
        booth_run(1.0 / 61);
    }
    view->audio = silent;
    assert_true(booth_ear(RIGHT, HUM) > 1.5 * booth_ear(LEFT, HUM));
}

TEST_MAIN(RUN(a_loop_lasts_follows_its_actor_and_fades_when_that_goes),
          RUN(a_loop_outlasts_a_pause_a_seek_a_reload_and_the_loss_of_its_voice),
          RUN(of_more_loops_than_a_sound_may_have_the_nearest_are_heard),
          RUN(a_loop_starts_repeats_and_ends_without_a_click_even_if_its_ends_do_not_meet),
          RUN(wav_files_of_any_rate_play_in_tune_loop_as_music_and_reload),
          RUN(an_mp3_and_a_flac_file_loop_in_step_and_without_a_gap),
          RUN(a_stage_plays_the_sound_of_an_actor_where_its_parent_has_it),
          RUN(actors_with_no_id_have_a_loop_each))
