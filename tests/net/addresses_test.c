#include "support/test.h"

#include <stdlib.h>

#include "net/address.h"
#include "net/invite.h"

TEST(what_people_paste_leads_to_the_same_link)
{
    static const char *const cases[][3] = {
        {"192.168.1.20", "", "http://192.168.1.20:27460/#join="},
        {"  Host.example:7\r\n", "", "http://Host.example:7/#join="},
        {"host.example:7/#join=AB12", "AB12", "http://host.example:7/#join=AB12"},
        {"HTTPS://a.example/#join=AB12\n", "AB12", "https://a.example/#join=AB12"},
        {"https://a.example:443#join=x&y=1", "x", "https://a.example/#join=x"},
        {"http://a.example/my%20game/index.html?ref=1#join=%C3%A4%26", "ä&",
         "http://a.example/my%20game/#join=%C3%A4%26"},
        {"wss://[::1]:8443/game", "", "https://[::1]:8443/game/#join="},
    };
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_invite invite;
        sw_error error = {0};
        char link[SW_INVITE_LINK];
        assert_ok(sw_invite_read(cases[i][0], &invite, &error), &error);
        assert_string_equal(invite.code, cases[i][1]);
        sw_invite_write(invite.address, invite.code, link);
        assert_string_equal(link, cases[i][2]);
        sw_invite_write_bare("a.example:9", cases[i][1], link);
        assert_ok(sw_invite_read(link, &invite, &error), &error);
        assert_string_equal(invite.address, "a.example:9");
        assert_string_equal(invite.code, cases[i][1]);
    }
}

TEST(what_is_no_address_is_refused)
{
    const char *cases[] = {"",
                           "a b",
                           "a:",
                           "a:0",
                           "a:65536",
                           "a:99999999999999999999999",
                           "a:-1",
                           "ftp://a",
                           "http://",
                           "http://user@a/",
                           "http://a/\r\nHost: b",
                           "http://[::1",
                           "a#other",
                           "a#join=x%00y",
                           sw_arena_format(test_arena(), "a#join=%0*d", SW_INVITE_CODE, 1),
                           sw_arena_format(test_arena(), "a%0*d", SW_LINK_ADDRESS, 1)};
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_invite invite;
        sw_error error = {0};
        if (sw_invite_read(cases[i], &invite, &error) || !error.message[0]) {
            fail_msg("'%s' was taken", cases[i]);
        }
    }
}

TEST(paths_spread_rooms_evenly_and_each_fits_many_codes)
{
    sw_address address;
    assert_true(sw_address_read("https://a.example/game/", &address, NULL));
    int counts[256] = {0};
    for (int i = 0; i < 100 * SW_COUNT(counts); i++) {
        char code[16];
        char path[SW_ADDRESS_TEXT];
        char capitals[SW_ADDRESS_TEXT];
        snprintf(code, sizeof code, "code%x", i);
        sw_address_write_path(&address, code, path);
        snprintf(code, sizeof code, "CODE%X", i);
        sw_address_write_path(&address, code, capitals);
        assert_string_equal(path, capitals);
        assert_int_equal(strlen(path), strlen("/game/room/ff"));
        counts[strtol(path + strlen("/game/room/"), NULL, 16)]++;
    }
    for (int i = 0; i < SW_COUNT(counts); i++) {
        assert_between(counts[i], 55, 150);
    }
}

TEST(a_proxy_is_believed_only_about_the_last_address)
{
    static const char *const cases[][2] = {
        {"192.0.2.7", "192.0.2.7"},
        {"10.0.0.1, anything,192.0.2.7", "192.0.2.7"},
        {"::ffff:192.0.2.7", "192.0.2.7"},
        {"2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"},
        {"2001:DB8::6", "2001:db8:0:0::/64"},
        {"2001::2:3:4:5:6", "2001:0:0:2::/64"},
        {"::1", "0:0:0:0::/64"},
        {"192.0.2.7, unknown", "proxy"},
        {"<b>1", "proxy"},
        {"", "proxy"},
    };
    for (int i = 0; i < SW_COUNT(cases); i++) {
        char address[SW_LINK_ADDRESS] = "proxy";
        sw_address_read_forwarded(cases[i][0], address);
        assert_string_equal(address, cases[i][1]);
    }
}

TEST_MAIN(RUN(what_people_paste_leads_to_the_same_link), RUN(what_is_no_address_is_refused),
          RUN(paths_spread_rooms_evenly_and_each_fits_many_codes),
          RUN(a_proxy_is_believed_only_about_the_last_address))
