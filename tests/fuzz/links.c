/* What strangers write before there is a room: links, a proxy's header, the paths of requests, and
 * answers on the local network. No socket is opened. */
#include "fuzz/fuzz.h"

#include <unistd.h>

#include "net/invite.h"
#include "net/lan.h"
#include "net/sockets.h"

#define SERVED "served"

static void *open_addresses(fuzz_seeds *seeds)
{
    const char *texts[] = {"192.168.1.20:27460", "https://a.example/my%20game/#join=AB%26C",
                           "ws://[2001:db8::1]:80/index.html?x#join=1", "host"};
    for (int i = 0; i < SW_COUNT(texts); i++) {
        fuzz_seed(seeds, texts[i], strlen(texts[i]));
    }
    return NULL;
}

static bool feed_address(void *state, sw_arena *arena, sw_bytes input)
{
    (void)state;
    (void)arena;
    const char *text = (const char *)input.data;
    char client[SW_LINK_ADDRESS] = "";
    sw_address_read_forwarded(text, client);
    assert_int_equal(strspn(client, "0123456789abcdefABCDEF.:/"), strlen(client));
    sw_address address;
    sw_address_read_own(text, &address, NULL);
    sw_invite invite;
    if (!sw_invite_read(text, &invite, NULL)) {
        return false;
    }
    /* Both of these go into a request. */
    assert_true(sw_address_read(invite.address, &address, NULL));
    assert_null(strpbrk(address.host, " \r\n"));
    assert_null(strpbrk(address.folder, " \r\n"));
    char link[SW_INVITE_LINK];
    sw_invite again;
    sw_invite_write(invite.address, invite.code, link);
    if (strlen(link) < SW_LINK_ADDRESS) {
        assert_true(sw_invite_read(link, &again, NULL));
        assert_string_equal(again.code, invite.code);
    }
    return true;
}

static void *open_paths(fuzz_seeds *seeds)
{
    const char *served[] = {"/index.html", "/packs/1.pack", "/packs/index.html"};
    const char *hidden[] = {"secret", "web-old/index.html", "web/.env", "web/.git/index.html"};
    const char *links[][2] = {{"../secret", "web/out"},  {"..", "web/up"},
                              {"../web-old", "web/old"}, {".env", "web/env"},
                              {".git", "web/git"},       {".", "web/here"}};
    const char *asked[] = {"/", "/packs/", "/up/web/packs/1.pack", "/here/here//index.html"};
    for (int i = 0; i < SW_COUNT(served); i++) {
        test_write(sw_arena_format(test_arena(), "web%s", served[i]), SERVED);
    }
    for (int i = 0; i < SW_COUNT(hidden); i++) {
        test_write(hidden[i], "hidden");
    }
    for (int i = 0; i < SW_COUNT(links); i++) {
        assert_int_equal(symlink(links[i][0], test_scratch(links[i][1])), 0);
    }
    for (int i = 0; i < SW_COUNT(asked); i++) {
        fuzz_seed(seeds, asked[i], strlen(asked[i]));
    }
    char *folder = SW_ARRAY(test_arena(), char, SW_OS_PATH);
    assert_true(sw_os_resolve(test_scratch("web"), folder));
    return folder;
}

static bool feed_path(void *folder, sw_arena *arena, sw_bytes input)
{
    (void)arena;
    char name[SW_OS_PATH];
    char text[sizeof SERVED] = "";
    sw_os_status status;
    FILE *file = sw_files_open(folder, (const char *)input.data, name, &status);
    if (!file) {
        return false;
    }
    assert_non_null(fgets(text, sizeof text, file));
    fclose(file);
    assert_string_equal(text, SERVED);
    return true;
}

static void *open_lan(fuzz_seeds *seeds)
{
    sw_lan *lan = sw_lan_create(test_arena(), "game");
    uint8_t answer[SW_LAN_NOTICE];
    sw_lan_game game = {.host = "Ελένη Παπαδοπούλου", .mode = "arena", .players = 1, .seats = 4};
    sw_lan_write(lan, &game, SW_LINK_PORT, answer);
    fuzz_seed(seeds, answer, sizeof answer);
    return lan;
}

static bool feed_lan(void *state, sw_arena *arena, sw_bytes input)
{
    (void)arena;
    sw_lan_game game;
    if (!sw_lan_read(state, input.data, input.size, "10.0.0.1", &game)) {
        return false;
    }
    char clean[SW_NAME_SIZE];
    sw_player_name_clean(game.host, clean);
    assert_string_equal(clean, game.host);
    sw_player_name_clean(game.mode, clean);
    assert_string_equal(clean, game.mode);
    assert_between(game.players, 0, SW_MAX_PLAYERS);
    assert_between(game.seats, 0, SW_MAX_PLAYERS);
    sw_address address;
    assert_true(sw_address_read(game.address, &address, NULL));
    assert_string_equal(address.host, "10.0.0.1");
    return true;
}

const fuzz_target fuzz_address = {"address", open_addresses, feed_address};
const fuzz_target fuzz_path = {"path", open_paths, feed_path};
const fuzz_target fuzz_lan = {"lan", open_lan, feed_lan};
