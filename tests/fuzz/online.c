/* Both ends of a room. An input is a list of messages, each after a byte that says who sends it or
 * how long to wait, and two for its size. The target "plan" takes the bytes of one plan. */
#include "fuzz/fuzz.h"

#include "app/online/application.h"
#include "app/online/private.h"
#include "shell/shell.h"
#include "view/toy.h"

enum {
    SENDERS = 3,
    RECORD_HEAD = 3,
    MOST_RECORDS = 200,
    SEED_SIZE = 8192,
    SEED_FRAMES = 40,
    JOIN_TICK = 30
};

#define WAIT_UNIT 0.01 /* seconds */

typedef struct record {
    int sender;
    double wait;
    sw_bytes bytes;
} record;

static bool next_record(sw_bytes *input, record *out)
{
    if (input->size < RECORD_HEAD) {
        return false;
    }
    size_t size = (size_t)(input->data[1] | input->data[2] << 8) % (SW_LINK_MESSAGE + 1);
    size = size < input->size - RECORD_HEAD ? size : input->size - RECORD_HEAD;
    int waits = input->data[0] / SENDERS;
    *out = (record){
        input->data[0] % SENDERS, waits * waits * WAIT_UNIT, {input->data + RECORD_HEAD, size}};
    *input = (sw_bytes){input->data + RECORD_HEAD + size, input->size - RECORD_HEAD - size};
    return true;
}

/* Frames of two players follow a packet that announces them. */
static void add_record(sw_bytes *seed, int sender, sw_packet packet)
{
    uint8_t *head = seed->data + seed->size;
    sw_wire wire = {head + RECORD_HEAD, SEED_SIZE - seed->size - RECORD_HEAD};
    sw_wire_packet(&wire, &packet);
    sw_frame before = {0};
    for (uint32_t i = 0; packet.kind == SW_PACKET_FRAMES && i < packet.frames.count; i++) {
        sw_frame frame = {.commands[0] = {.forward = 99, .yaw = (int16_t)i, .buttons = i % 2},
                          .receivers = packet.frames.first + i == JOIN_TICK ? 2 : 0};
        sw_wire_frame(&wire, &frame, &before, 2);
        before = frame;
    }
    assert_false(wire.failed);
    size_t size = sw_wire_used(&wire);
    head[0] = (uint8_t)(sender + 3 * SENDERS);
    head[1] = (uint8_t)size;
    head[2] = (uint8_t)(size >> 8);
    seed->size += RECORD_HEAD + size;
}

/* ---- What a room reads ---- */

static void *open_room(fuzz_seeds *seeds)
{
    sw_bytes seed = {SW_ARRAY(test_arena(), uint8_t, SEED_SIZE)};
    sw_bytes words = {(uint8_t *)"opaque", 6};
    add_record(&seed, 0,
               (sw_packet){SW_PACKET_HELLO, .hello = {SW_PROTOCOL, true, "g", "1", "c", "Ann"}});
    add_record(&seed, 1,
               (sw_packet){SW_PACKET_HELLO, .hello = {SW_PROTOCOL, false, "g", "1", "C", "Bob"}});
    add_record(&seed, 0, (sw_packet){SW_PACKET_BOTS, .bots = 1});
    add_record(&seed, 1, (sw_packet){SW_PACKET_NAME, .name = "Bo"});
    add_record(&seed, 1, (sw_packet){SW_PACKET_READY, .ready = true});
    /* A start must name the lobby's revision, which each record so far has raised. */
    add_record(&seed, 0, (sw_packet){SW_PACKET_PLAN, .plan = {words, 4, true, 5, true, 600}});
    for (int i = 0; i < 4; i++) {
        add_record(&seed, i % 2, (sw_packet){i < 2 ? SW_PACKET_CHECKED : SW_PACKET_LOADED, 1});
    }
    add_record(&seed, 2,
               (sw_packet){SW_PACKET_HELLO, .hello = {SW_PROTOCOL, false, "g", "1", "c"}});
    add_record(&seed, 2, (sw_packet){SW_PACKET_CHECKED, 1});
    add_record(&seed, 0, (sw_packet){SW_PACKET_SAVE, 1, 6, .save = {6, 0, words}});
    for (int i = 0; i < SENDERS; i++) {
        sw_commands_packet commands = {
            2, i == 1, 20, 8, {{.forward = 9, .choice = 1}, {.buttons = 3}}};
        add_record(&seed, i, (sw_packet){SW_PACKET_COMMANDS, 1, .commands = commands});
        add_record(&seed, i, (sw_packet){SW_PACKET_HASH, 1, 30, .hash = (uint64_t)i});
    }
    add_record(&seed, 1, (sw_packet){SW_PACKET_DETAIL, .detail = "a file"});
    add_record(&seed, 0, (sw_packet){SW_PACKET_STOP, 1});
    fuzz_seed(seeds, seed.data, seed.size);
    return seeds;
}

/* Whatever the room is told, all that it says must be readable. */
static void drain(sw_link *link)
{
    size_t size;
    for (const uint8_t *bytes; (bytes = sw_link_receive(link, &size));) {
        sw_wire wire = sw_wire_reader(bytes, size);
        sw_wire_packet(&wire, &(sw_packet){0});
        assert_false(wire.failed);
    }
}

static bool feed_room(void *state, sw_arena *arena, sw_bytes input)
{
    (void)state;
    sw_net *net = sw_net_create(arena);
    sw_rooms *rooms = sw_rooms_create(arena, &(sw_rooms_desc){.rooms = 2});
    sw_link *links[SENDERS] = {0};
    double now = 1;
    bool accepted = true;
    record next;
    for (int i = 0; i < MOST_RECORDS && next_record(&input, &next); i++) {
        sw_link **link = &links[next.sender];
        if (!*link || sw_link_closed(*link)) {
            sw_link *ends[2];
            sw_net_pair(net, NULL, ends);
            sw_rooms_admit(rooms, ends[0], now);
            *link = ends[1];
        }
        if (next.bytes.size > 0) {
            sw_link_send(*link, next.bytes.data, next.bytes.size);
        } else {
            sw_link_close(*link, SW_LINK_LEFT);
            *link = NULL;
        }
        now += next.wait;
        sw_rooms_update(rooms, now);
        sw_net_poll(net, now);
        for (int sender = 0; sender < SENDERS; sender++) {
            if (links[sender]) {
                drain(links[sender]);
                accepted &= !sw_link_closed(links[sender]);
            }
        }
    }
    return accepted && sw_rooms_get_load(rooms).ticks > 0;
}

const fuzz_target fuzz_room = {"room", open_room, feed_room};

/* ---- What a member reads, and plays ---- */

static sw_app *open_toy(const sw_game *game, sw_arena *arena)
{
    const char *words[] = {"--headless", "--bot", "--players=2", "--seed=1"};
    sw_error error = {0};
    sw_app *app = sw_app_create(arena, game, (sw_texts){words, SW_COUNT(words)}, true, &error);
    assert_ok(app, &error);
    return app;
}

/* One seed plays from the start and is mended, and the other joins by the same save. */
static void *open_member(fuzz_seeds *seeds)
{
    sw_game *game = SW_NEW(test_arena(), sw_game);
    *game = toy_game();
    sw_app *app = open_toy(game, test_arena());
    online_plan plan = {game->modes[0], app->request.launch.setup, "note"};
    sw_setup_set(&plan.setup, "end", 500);
    assert_true(sw_plan_try(&plan, app->content, test_arena(), NULL));
    sw_play_skip(app->run, JOIN_TICK);
    sw_bytes save = sw_savegame_encode(
        sw_savegame_take(test_arena(), sw_play_sim(app->run), NULL, NULL), test_arena());
    sw_lobby lobby = {1, 1, SW_ROOM_PLAYING, 0, {{"Ann", true}, {"Bob", true}}, 2, 3, 1};
    for (uint32_t first = 0; first <= JOIN_TICK; first += JOIN_TICK) {
        sw_bytes seed = {SW_ARRAY(test_arena(), uint8_t, SEED_SIZE)};
        add_record(&seed, 0,
                   (sw_packet){SW_PACKET_PLAN,
                               .plan = {sw_plan_encode(&plan, test_arena()), 3, true, 0, true}});
        add_record(&seed, 0, (sw_packet){SW_PACKET_LOBBY, .lobby = lobby});
        add_record(&seed, 0, (sw_packet){SW_PACKET_BEGIN, 1, first});
        add_record(
            &seed, 0,
            (sw_packet){SW_PACKET_SAVE, 1, JOIN_TICK, .save = {(uint32_t)save.size, 0, save}});
        for (uint32_t i = 0; i < 4; i++) {
            sw_frames_packet frames = {first, SEED_FRAMES + i, 0, first + i * 15, i, 20};
            add_record(&seed, 0, (sw_packet){SW_PACKET_FRAMES, 1, .frames = frames});
        }
        add_record(&seed, 0,
                   (sw_packet){SW_PACKET_NEWS, .news = {SW_WHY_OTHER_CONTENT, 2, "Cy", "a file"}});
        add_record(&seed, 0, (sw_packet){SW_PACKET_CREDIT, 1, JOIN_TICK, .credit = 99});
        fuzz_seed(seeds, seed.data, seed.size);
    }
    return game;
}

static bool feed_member(void *state, sw_arena *arena, sw_bytes input)
{
    sw_link *ends[2];
    sw_net_pair(sw_net_create(arena), NULL, ends);
    sw_app *app = open_toy(state, arena);
    bool leads = input.size > 0 && input.data[0] % SENDERS != 0;
    sw_online *online =
        sw_online_enter(app, &(sw_online_desc){.code = "c", .bot = true}, leads, ends[0]);
    double now = 1;
    record next;
    for (int i = 0; i < MOST_RECORDS && next_record(&input, &next); i++) {
        if (next.bytes.size > 0) {
            sw_link_send(ends[1], next.bytes.data, next.bytes.size);
        }
        now += next.wait;
        sw_online_update(online, now);
        drain(ends[1]);
    }
    return online->member->link && online->run.play && online->member->run.played > JOIN_TICK;
}

const fuzz_target fuzz_member = {"member", open_member, feed_member};

/* ---- A host's plan, as the real game's rules meet it ---- */

static void *open_plans(fuzz_seeds *seeds)
{
    const sw_game *game = scrapstorm_game();
    sw_content *content = fuzz_game_content(NULL);
    for (int i = 0; i < game->mode_count; i++) {
        online_plan plan = {game->modes[i], {.start = 1, .players = 2}, "note"};
        plan.setup.level = i == 0 ? "levels/arena" : NULL;
        sw_setup_set(&plan.setup, "difficulty", 1);
        if (sw_plan_try(&plan, content, test_arena(), NULL)) {
            /* A whole list would draw nearly every change to itself. */
            plan.file_count = 2;
            sw_bytes bytes = sw_plan_encode(&plan, test_arena());
            fuzz_seed(seeds, bytes.data, bytes.size);
        }
    }
    return content;
}

static bool feed_plan(void *content, sw_arena *arena, sw_bytes input)
{
    online_plan plan;
    sw_error error = {0};
    if (!sw_plan_decode(input, scrapstorm_game(), arena, &plan)) {
        return false;
    }
    int why = sw_plan_check(&plan, content, &error);
    assert_true(why != SW_WHY_CANNOT_PLAY || error.message[0]);
    return why == 0;
}

const fuzz_target fuzz_plan = {"plan", open_plans, feed_plan};
