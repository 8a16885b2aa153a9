#include "view/booth.h"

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

sound_booth booth;

sw_bytes booth_read_tone(const char *name)
{
    sw_bytes bytes;
    const char *path = test_source(sw_arena_format(test_arena(), "tests/view/tones/%s", name));
    assert_ok(sw_file_read(test_arena(), path, 1 << 20, &bytes, &booth.error), &booth.error);
    return bytes;
}

void booth_write_bytes(const char *name, sw_bytes bytes)
{
    assert_ok(sw_file_write(test_scratch(name), bytes.data, bytes.size, &booth.error),
              &booth.error);
}

void booth_open_content(const char *folder)
{
    booth.content = sw_content_create(
        test_arena(), &(sw_content_desc){.folder = folder, .tool = test_build("bin/swarf")},
        &booth.error);
    assert_ok(booth.content, &booth.error);
}

void booth_write_content(void)
{
    sw_texts tones = sw_file_list(test_arena(), test_source("tests/view/tones"));
    for (int index = 0; index < tones.count; index++) {
        sw_bytes tone = booth_read_tone(tones.items[index]);
        booth_write_bytes(sw_arena_format(test_arena(), "c/sounds/%s", tones.items[index]), tone);
        booth_write_bytes(sw_arena_format(test_arena(), "c/music/%s", tones.items[index]), tone);
    }
    test_write("c/sounds/test.json", BANK);
    test_write("c/music/layered.json", "{\"gain\": 1, \"stems\": [{\"file\": \"1200.ogg\"},"
                                       "{\"file\": \"1500.ogg\", \"from\": 0.4, \"full\": 0.8}]}");
    test_write("c/music/other.json", "{\"gain\": 1, \"stems\": [{\"file\": \"left_1800.ogg\"}]}");
    booth_open_content(test_scratch("c"));
}

void booth_create(sw_audio_output output, int voices)
{
    sw_audio_desc desc = {.content = booth.content, .output = output, .voices = voices};
    booth.audio = sw_audio_create(test_arena(), &desc, &booth.error);
    assert_ok(booth.audio, &booth.error);
}

void booth_start(int voices)
{
    booth_write_content();
    booth_create(SW_AUDIO_LOOPBACK, voices);
    assert_ok(sw_audio_load(booth.audio, "test", &booth.error), &booth.error);
}

void booth_run(double seconds)
{
    for (int frame = 0; frame < (int)ceil(seconds * 60); frame++) {
        sw_audio_update(booth.audio, 1.0f / 60);
        sw_audio_render(booth.audio, booth.heard, FRAME);
    }
}

double booth_ear(int side, int pitch)
{
    double in_phase = 0;
    double across = 0;
    for (int frame = 0; frame < FRAME; frame++) {
        double angle = (double)SW_TAU * pitch * frame / SW_AUDIO_RATE;
        in_phase += booth.heard[2 * frame + side] * cos(angle);
        across += booth.heard[2 * frame + side] * sin(angle);
    }
    return 2 * hypot(in_phase, across) / FRAME;
}

double booth_level(int pitch)
{
    return hypot(booth_ear(LEFT, pitch), booth_ear(RIGHT, pitch));
}

sw_voice booth_play(const char *name)
{
    return sw_audio_play(booth.audio, &(sw_sound){.name = name});
}

sw_voice booth_play_at(const char *name, float x, float z)
{
    sw_vec3 position = sw_v3(x, 0, z);
    return sw_audio_play(booth.audio, &(sw_sound){.name = name, .position = &position});
}

void booth_play_music(const char *name)
{
    assert_ok(sw_audio_set_music(booth.audio, name, &booth.error), &booth.error);
}
