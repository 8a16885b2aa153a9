/* Asserts on mixed audio. Each test sound is a pure tone, so its level in a mix can be measured. */
#include "support/test.h"

#include <swarf/audio.h>

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FRAME = SW_AUDIO_RATE / 60,
    LEFT = 0,
    RIGHT = 1,
    /* The pitches of the sounds and stems. */
    HUM = 300,
    ALARM = 600,
    SPEECH = 900,
    BED = 1200,
    DRIVE = 1500,
    SHORT = 1800,
};

static const double TONE_AMPLITUDE = 0.2;
static const double INAUDIBLE = 0.002;

static const char BANK[] =
    "{\"sounds\": {"
    "\"hum\": {\"files\": \"300.ogg\", \"priority\": 20, \"instances\": 2, \"range\": 60},"
    "\"alarm\": {\"files\": \"600.ogg\", \"priority\": 80},"
    "\"fanfare\": {\"files\": \"600.ogg\", \"duck\": 0.9},"
    "\"varied\": {\"files\": [\"300.ogg\", \"600.ogg\"]},"
    "\"wobbly\": {\"files\": \"left_1800.ogg\", \"pitch_variation\": 0.3},"
    "\"click\": {\"files\": \"1500.ogg\", \"bus\": \"ui\"},"
    "\"line\": {\"files\": \"900.ogg\", \"bus\": \"voice\", \"subtitle\": \"Привет, робот\"},"
    "\"urgent\": {\"files\": \"600.ogg\", \"bus\": \"voice\", \"priority\": 90,"
    " \"subtitle\": \"Run\"}}}";

static sw_content *content;
static sw_audio *audio;
static sw_error error;
static float heard[FRAME * 2]; /* the last frame that was mixed */

static sw_bytes read_tone(const char *name)
{
    sw_bytes bytes;
    const char *path = test_source(sw_arena_format(test_arena(), "tests/view/tones/%s", name));
    assert_ok(sw_file_read(test_arena(), path, 1 << 20, &bytes, &error), &error);
    return bytes;
}

static void write_bytes(const char *name, sw_bytes bytes)
{
    assert_ok(sw_file_write(test_scratch(name), bytes.data, bytes.size, &error), &error);
}

static void open_content(const char *folder)
{
    content = sw_content_create(test_arena(), &(sw_content_desc){.folder = folder}, &error);
    assert_ok(content, &error);
}

static void write_content(void)
{
    sw_texts tones = sw_file_list(test_arena(), test_source("tests/view/tones"));
    for (int index = 0; index < tones.count; index++) {
        sw_bytes tone = read_tone(tones.items[index]);
        write_bytes(sw_arena_format(test_arena(), "c/sounds/%s", tones.items[index]), tone);
        write_bytes(sw_arena_format(test_arena(), "c/music/%s", tones.items[index]), tone);
    }
    test_write("c/sounds/test.json", BANK);
    test_write("c/music/layered.json", "{\"gain\": 1, \"stems\": [{\"file\": \"1200.ogg\"},"
                                       "{\"file\": \"1500.ogg\", \"from\": 0.4, \"full\": 0.8}]}");
    test_write("c/music/other.json", "{\"gain\": 1, \"stems\": [{\"file\": \"left_1800.ogg\"}]}");
    open_content(test_scratch("c"));
}

static void create(sw_audio_output output, int voices)
{
    sw_audio_desc desc = {.content = content, .output = output, .voices = voices};
    audio = sw_audio_create(test_arena(), &desc, &error);
    assert_ok(audio, &error);
}

static void start(int voices)
{
    write_content();
    create(SW_AUDIO_LOOPBACK, voices);
    assert_ok(sw_audio_load(audio, "test", &error), &error);
}

static void run(double seconds)
{
    for (int frame = 0; frame < (int)ceil(seconds * 60); frame++) {
        sw_audio_update(audio, 1.0f / 60);
        sw_audio_render(audio, heard, FRAME);
    }
}

/* The amplitude of a tone in one ear. A frame holds whole waves of each, so none leaks. */
static double ear(int side, int pitch)
{
    double in_phase = 0;
    double across = 0;
    for (int frame = 0; frame < FRAME; frame++) {
        double angle = (double)SW_TAU * pitch * frame / SW_AUDIO_RATE;
        in_phase += heard[2 * frame + side] * cos(angle);
        across += heard[2 * frame + side] * sin(angle);
    }
    return 2 * hypot(in_phase, across) / FRAME;
}

static double level(int pitch)
{
    return hypot(ear(LEFT, pitch), ear(RIGHT, pitch));
}

#define assert_heard(pitch) assert_between(level(pitch), TONE_AMPLITUDE / 4, 1)
#define assert_unheard(pitch) assert_between(level(pitch), 0, INAUDIBLE)

static sw_voice play(const char *name)
{
    return sw_audio_play(audio, &(sw_sound){.name = name});
}

static sw_voice play_at(const char *name, float x, float z)
{
    sw_vec3 position = sw_v3(x, 0, z);
    return sw_audio_play(audio, &(sw_sound){.name = name, .position = &position});
}

static void play_music(const char *name)
{
    assert_ok(sw_audio_set_music(audio, name, &error), &error);
}

TEST(sounds_pan_to_their_side_as_the_listener_turns)
{
    start(0);
    sw_vec3 right = glms_vec3_scale(sw_vec3_right(0), 8);
    play_at("hum", right.x, right.z);
    play_at("alarm", -right.x, -right.z);
    play("click");
    run(0.1);
    assert_true(ear(RIGHT, HUM) > 4 * ear(LEFT, HUM));
    assert_true(ear(LEFT, ALARM) > 4 * ear(RIGHT, ALARM));
    assert_near(ear(LEFT, DRIVE) / ear(RIGHT, DRIVE), 1, 0.02);

    sw_audio_set_listener(audio, sw_v3(0, 0, 0), sw_vec3_forward(SW_PI, -1));
    run(0.1);
    assert_true(ear(LEFT, HUM) > 4 * ear(RIGHT, HUM));
    sw_audio_set_listener(audio, sw_v3(0, 0, 0), sw_v3(0, -1, 0));
    run(0.1);
    assert_true(ear(LEFT, HUM) > 4 * ear(RIGHT, HUM));
}

TEST(sounds_fade_with_distance_and_end_at_their_range)
{
    start(0);
    play_at("hum", 0, 10);
    run(0.1);
    double near = level(HUM);
    assert_heard(HUM);
    sw_audio_set_listener(audio, sw_v3(0, 0, -30), sw_v3(0, 0, 1));
    run(0.1);
    assert_near(level(HUM) / near, 0.25, 0.03);
    sw_audio_set_listener(audio, sw_v3(0, 0, -51), sw_v3(0, 0, 1));
    run(0.1);
    assert_unheard(HUM);
    assert_int_equal(play_at("hum", 0, 10).id, 0);
    assert_int_equal(play_at("hum", NAN, 0).id, 0);
}

TEST(a_level_scales_its_own_bus_only)
{
    static const int pitches[] = {
        [SW_BUS_MUSIC] = BED, [SW_BUS_EFFECTS] = HUM, [SW_BUS_VOICE] = SPEECH, [SW_BUS_UI] = DRIVE};
    start(0);
    play_music("layered");
    run(1.3);
    play("hum");
    play("line");
    play("click");
    run(0.3);
    double full[SW_BUS_MASTER];
    for (int bus = 0; bus < SW_BUS_MASTER; bus++) {
        assert_heard(pitches[bus]);
        full[bus] = level(pitches[bus]);
    }
    for (int lowered = 0; lowered <= SW_BUS_MASTER; lowered++) {
        sw_audio_set_level(audio, lowered, 0.5f);
        run(0.1);
        for (int bus = 0; bus < SW_BUS_MASTER; bus++) {
            double expected = bus == lowered || lowered == SW_BUS_MASTER ? 0.5 : 1;
            assert_near(level(pitches[bus]) / full[bus], expected, 0.05);
        }
        sw_audio_set_level(audio, lowered, 1);
    }
}

TEST(speech_ducks_music_and_effects_until_it_ends)
{
    start(0);
    play_music("layered");
    run(1.3);
    play("hum");
    run(0.1);
    double music = level(BED);
    double effects = level(HUM);
    sw_voice line = play("line");
    run(0.2);
    assert_near(level(BED) / music, 0.35, 0.04);
    assert_near(level(HUM) / effects, 0.6, 0.04);
    sw_audio_stop(audio, line);
    run(0.8);
    assert_near(level(BED) / music, 1, 0.05);
    assert_near(level(HUM) / effects, 1, 0.05);

    sw_audio_set_level(audio, SW_BUS_VOICE, 0);
    play("line");
    run(0.2);
    assert_near(level(BED) / music, 1, 0.05);
    play("fanfare");
    run(0.2);
    assert_near(level(BED) / music, 0.1, 0.03);
}

TEST(important_sounds_steal_voices_from_lesser_ones)
{
    start(2);
    sw_voice hum = play("hum");
    play("click");
    run(0.1);
    assert_heard(HUM);
    play("alarm");
    run(0.1);
    assert_false(sw_audio_playing(audio, hum));
    assert_int_equal(play("hum").id, 0);
    run(0.1);
    assert_unheard(HUM);
    assert_heard(ALARM);
    assert_heard(DRIVE);
    run(2);
    assert_int_not_equal(play("hum").id, 0);
}

TEST(at_its_instance_limit_a_sound_keeps_the_nearest)
{
    start(0);
    sw_voice near = play_at("hum", 0, 5);
    sw_voice far = play_at("hum", 0, 30);
    assert_int_equal(play_at("hum", 0, 40).id, 0);
    sw_voice middle = play_at("hum", 0, 20);
    assert_true(sw_audio_playing(audio, near) && sw_audio_playing(audio, middle));
    assert_false(sw_audio_playing(audio, far));
}

TEST(a_stopped_sound_fades_instead_of_clicking)
{
    start(0);
    sw_voice hum = sw_audio_play(audio, &(sw_sound){.name = "hum", .pitch = 1.05f});
    run(0.05);
    float previous = heard[2 * (FRAME - 1)];
    sw_audio_stop(audio, hum);
    for (int update = 0; update < 6; update++) {
        run(0.01);
        for (int frame = 0; frame < FRAME; frame++) {
            assert_near(heard[2 * frame], previous, 0.02);
            previous = heard[2 * frame];
        }
    }
    assert_near(previous, 0, INAUDIBLE);
}

TEST(takes_alternate_and_pitch_varies)
{
    start(0);
    bool was_hum = false;
    int shortest = INT32_MAX;
    int longest = 0;
    for (int turn = 0; turn < 8; turn++) {
        sw_voice varied = play("varied");
        int frames = 0;
        for (sw_voice wobbly = play("wobbly"); sw_audio_playing(audio, wobbly); frames++) {
            run(0.01);
        }
        bool is_hum = level(HUM) > level(ALARM);
        assert_true(turn == 0 || is_hum != was_hum);
        was_hum = is_hum;
        shortest = sw_int_min(shortest, frames);
        longest = sw_int_max(longest, frames);
        sw_audio_stop(audio, varied);
    }
    assert_between(shortest, 30 / 1.3, longest - 4);
    assert_between(longest, 30, 30 / 0.7 + 2);
}

TEST(stems_follow_the_intensity)
{
    start(0);
    play_music("layered");
    run(1.3);
    assert_near(ear(LEFT, BED), TONE_AMPLITUDE, 0.02);
    assert_unheard(DRIVE);
    sw_audio_set_intensity(audio, 0.6f);
    run(1.5);
    assert_near(level(DRIVE) / level(BED), 0.5, 0.05);
    sw_audio_set_intensity(audio, 1);
    run(1.5);
    assert_near(level(DRIVE) / level(BED), 1, 0.05);
    sw_audio_set_intensity(audio, 0);
    run(3);
    assert_unheard(DRIVE);
    assert_heard(BED);
}

TEST(music_cross_fades_and_loops_without_a_gap)
{
    start(0);
    play_music("layered");
    run(1.3);
    play_music("other");
    run(0.6);
    assert_near(ear(LEFT, BED), TONE_AMPLITUDE * sqrt(0.5), 0.02);
    assert_near(ear(LEFT, SHORT), TONE_AMPLITUDE * sqrt(0.5), 0.02);
    run(0.7);
    assert_false(sw_audio_set_music(audio, "absent", &error));
    assert_contains(error.message, "music/absent.json");
    for (int frame = 0; frame < 120; frame++) {
        play_music("other");
        run(0.01);
        assert_near(ear(LEFT, SHORT), TONE_AMPLITUDE, 0.02);
        assert_between(ear(RIGHT, SHORT), 0, INAUDIBLE);
    }
    assert_unheard(BED);
    play_music(NULL);
    run(1.3);
    assert_unheard(SHORT);
}

TEST(music_recovers_from_a_long_frame)
{
    start(0);
    play_music("layered");
    run(1.3);
    for (int frame = 0; frame < 120; frame++) {
        sw_audio_render(audio, heard, FRAME);
    }
    assert_unheard(BED);
    for (int frame = 0; frame < 20; frame++) {
        run(0.1);
        assert_heard(BED);
    }
}

TEST(pause_holds_effects_only)
{
    start(0);
    play_music("layered");
    sw_voice hum = play("hum");
    run(0.5);
    sw_audio_set_paused(audio, true);
    run(3);
    play("click");
    play("alarm");
    run(0.1);
    assert_unheard(HUM);
    assert_unheard(ALARM);
    assert_heard(DRIVE);
    assert_heard(BED);
    sw_audio_set_paused(audio, false);
    run(1.3);
    assert_heard(HUM);
    assert_heard(ALARM);
    run(0.4);
    assert_false(sw_audio_playing(audio, hum));
    sw_audio_stop_bus(audio, SW_BUS_EFFECTS);
    run(0.1);
    assert_unheard(ALARM);
    assert_heard(DRIVE);
}

static bool reload(void)
{
    sw_content_poll(content);
    return sw_audio_reload(audio, &error);
}

static void check_subtitles(void)
{
    assert_null(sw_audio_subtitle(audio));
    play("line");
    run(1);
    assert_string_equal(sw_audio_subtitle(audio), "Привет, робот");
    play("urgent");
    assert_int_equal(play("line").id, 0);
    run(0.1);
    assert_unheard(SPEECH);
    run(2.2);
    assert_string_equal(sw_audio_subtitle(audio), "Run");
    run(0.7);
    assert_null(sw_audio_subtitle(audio));
    sw_audio_stop(audio, play("line"));
    assert_null(sw_audio_subtitle(audio));
}

TEST(one_line_is_spoken_and_subtitled_at_a_time)
{
    start(0);
    check_subtitles();
}

TEST(with_no_device_it_says_so_once_and_plays_on)
{
    write_content();
    const char *log = test_write("log", "");
    int saved = dup(STDERR_FILENO);
    int file = open(log, O_WRONLY);
    dup2(file, STDERR_FILENO);
    create(SW_AUDIO_DEVICE, 0);
    bool ok = sw_audio_load(audio, NULL, &error) && sw_audio_set_music(audio, "layered", &error);
    for (int repeat = 0; repeat < 3; repeat++) {
        play_at("hum", 1, 1);
        play("misspelt");
        sw_audio_set_paused(audio, repeat == 1);
        run(0.1);
    }
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(file);
    assert_ok(ok, &error);
    assert_string_equal(sw_file_read_text(test_arena(), log, 1 << 20, &error),
                        "warning: no audio device; playing without sound\n"
                        "warning: no bank in sounds/ has a sound \"misspelt\"\n");
    check_subtitles();
}

TEST(a_reload_keeps_the_last_good_bank)
{
    start(0);
    play("line");
    test_write("c/sounds/test.json", "{\"sounds\": {\"hum\": {\"files\": \"600.ogg\"");
    assert_false(reload());
    assert_contains(error.message, "test.json");
    assert_ok(reload(), &error);
    play("hum");
    run(0.1);
    assert_heard(HUM);
    assert_heard(SPEECH);

    test_write("c/sounds/test.json", "{\"sounds\": {\"hum\": {\"files\": \"600.ogg\"}}}");
    test_write("c/sounds/new.json", "{\"sounds\": {\"beep\": {\"files\": \"1500.ogg\"}}}");
    assert_ok(reload(), &error);
    assert_null(sw_audio_subtitle(audio));
    assert_false(sw_audio_has(audio, "line"));
    play("hum");
    play("beep");
    run(0.1);
    assert_unheard(HUM);
    assert_heard(ALARM);
    assert_heard(DRIVE);

    test_write("c/sounds/600.ogg", "half saved");
    assert_false(reload());
    run(0.1);
    assert_heard(ALARM);
    write_bytes("c/sounds/600.ogg", read_tone("900.ogg"));
    remove(test_scratch("c/sounds/new.json"));
    assert_ok(reload(), &error);
    assert_false(sw_audio_has(audio, "beep"));
    play("hum");
    run(0.1);
    assert_heard(SPEECH);

    test_write("c/sounds/test.json", "{\"sounds\": {\"early\": {\"files\": \"late.ogg\"}}}");
    assert_false(reload());
    write_bytes("c/sounds/late.ogg", read_tone("300.ogg"));
    assert_ok(reload(), &error);
    assert_true(sw_audio_has(audio, "early"));
}

TEST(check_lists_every_problem)
{
    write_content();
    assert_ok(sw_audio_check(content, &error), &error);
    test_write("c/sounds/a.json", "{\"sounds\": {\"x\": {\"files\": \"lost.ogg\"},"
                                  "\"y\": {\"files\": \"300.ogg\", \"bus\": \"efects\"},"
                                  "\"z\": {\"files\": \"../../outside.ogg\"}}}");
    write_bytes("outside.ogg", read_tone("300.ogg"));
    test_write("c/sounds/twin.json", "{\"sounds\": {\"hum\": {\"files\": \"300.ogg\"}}}");
    test_write("c/sounds/900.ogg", "");
    test_write("c/music/uneven.json",
               "{\"stems\": [{\"file\": \"300.ogg\"}, {\"file\": \"left_1800.ogg\"}]}");
    open_content(test_scratch("c"));
    sw_error problems = {0};
    assert_false(sw_audio_check(content, &problems));
    assert_contains(problems.message, "no file \"lost.ogg\"");
    assert_contains(problems.message, "efects");
    assert_contains(problems.message, "outside.ogg");
    assert_contains(problems.message, "twin.json: sound \"hum\" is also defined");
    assert_contains(problems.message, "900.ogg: is not a readable Ogg");
    assert_contains(problems.message, "uneven.json");
    assert_null(sw_audio_create(
        test_arena(), &(sw_audio_desc){.content = content, .output = SW_AUDIO_SILENT}, &error));
}

TEST(any_cut_or_changed_byte_in_a_file_is_refused)
{
    write_content();
    sw_bytes whole = read_tone("1200.ogg");
    for (size_t place = 1; place < whole.size; place += whole.size / 12) {
        write_bytes("c/music/1200.ogg", (sw_bytes){whole.data, place});
        assert_false(sw_audio_check(content, NULL));
        whole.data[place] ^= 0x55;
        write_bytes("c/music/1200.ogg", whole);
        assert_false(sw_audio_check(content, NULL));
        whole.data[place] ^= 0x55;
    }
}

TEST(a_storm_of_sounds_neither_clips_nor_takes_memory)
{
    static const char *const names[] = {"hum", "alarm", "fanfare", "varied", "click", "line"};
    start(0);
    play_music("layered");
    size_t used = sw_arena_used(test_arena());
    float peak = 0;
    for (int frame = 0; frame < 200; frame++) {
        for (int sound = 0; sound < 30; sound++) {
            play(names[sound % SW_COUNT(names)]);
        }
        run(0.01);
        for (int sample = 0; sample < SW_COUNT(heard); sample++) {
            peak = fmaxf(peak, fabsf(heard[sample]));
        }
    }
    assert_between(peak, 0.8, 1.01);
    assert_int_equal(sw_arena_used(test_arena()), used);
}

TEST(the_games_audio_is_valid_and_every_piece_builds_up)
{
    open_content(test_source("content"));
    assert_ok(sw_audio_check(content, &error), &error);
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
            create(SW_AUDIO_LOOPBACK, 1);
            play_music(name);
            sw_audio_set_intensity(audio, (float)intensity);
            for (int frame = 0; frame < 60; frame++) {
                run(0.01);
                for (int sample = 0; sample < SW_COUNT(heard); sample++) {
                    energy[intensity] += heard[sample] * heard[sample];
                }
            }
        }
        assert_between(energy[1] / energy[0], 1.3, 10);
    }
}

/* OpenAL reads its settings once, before any test. These leave it one driver, with no cards,
 * so the suite never opens a real device. */
__attribute__((constructor)) static void hide_devices(void)
{
    setenv("ALSOFT_DRIVERS", "alsa", 1);
    setenv("ALSA_CONFIG_PATH", "/dev/null", 1);
}

TEST(a_saved_piece_takes_over_and_a_broken_one_plays_on)
{
    start(0);
    play_music("layered");
    run(1.3);
    test_write("c/music/layered.json", "{\"stems\": 3}");
    assert_false(sw_audio_reload(audio, &error));
    assert_contains(error.message, "layered.json");
    run(1.3);
    assert_heard(BED);
    test_write("c/music/layered.json", "{\"gain\": 1, \"stems\": {\"file\": \"600.ogg\"}}");
    assert_ok(sw_audio_reload(audio, &error), &error);
    run(1.3);
    assert_heard(ALARM);
    assert_unheard(BED);
}

TEST_MAIN(RUN(a_saved_piece_takes_over_and_a_broken_one_plays_on),
          RUN(sounds_pan_to_their_side_as_the_listener_turns),
          RUN(sounds_fade_with_distance_and_end_at_their_range),
          RUN(a_level_scales_its_own_bus_only), RUN(speech_ducks_music_and_effects_until_it_ends),
          RUN(important_sounds_steal_voices_from_lesser_ones),
          RUN(at_its_instance_limit_a_sound_keeps_the_nearest),
          RUN(a_stopped_sound_fades_instead_of_clicking), RUN(takes_alternate_and_pitch_varies),
          RUN(stems_follow_the_intensity), RUN(music_cross_fades_and_loops_without_a_gap),
          RUN(music_recovers_from_a_long_frame), RUN(pause_holds_effects_only),
          RUN(one_line_is_spoken_and_subtitled_at_a_time),
          RUN(with_no_device_it_says_so_once_and_plays_on), RUN(a_reload_keeps_the_last_good_bank),
          RUN(check_lists_every_problem), RUN(any_cut_or_changed_byte_in_a_file_is_refused),
          RUN(a_storm_of_sounds_neither_clips_nor_takes_memory),
          RUN(the_games_audio_is_valid_and_every_piece_builds_up))
