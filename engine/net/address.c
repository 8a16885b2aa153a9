/* Addresses, and the links to rooms that are made of them. */
#include "net/address.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <swarf/hash.h>
#include <swarf/words.h>

#include "net/invite.h"
#include "os/page.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define PLAIN DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-._"
#define SPACES " \t\r\n"
#define JOIN "#join="

enum {
    HTTP_PORT = 80,
    HTTPS_PORT = 443,
    LAST_PORT = 65535,
    IPV6_GROUPS = 8,
    IPV6_NETWORK_GROUPS = 4 /* one household has all the addresses that start with these */
};

static const struct {
    const char *name;
    bool secure;
} schemes[] = {{"ws://", false}, {"http://", false}, {"wss://", true}, {"https://", true}};

/* Each reader takes its part from the front of `*text`. */

static void read_scheme(const char **text, sw_address *out)
{
    for (int i = 0; i < SW_COUNT(schemes) && !out->web; i++) {
        if (strncasecmp(*text, schemes[i].name, strlen(schemes[i].name)) == 0) {
            *text += strlen(schemes[i].name);
            out->web = true;
            out->secure = schemes[i].secure;
            out->port = out->secure ? HTTPS_PORT : HTTP_PORT;
        }
    }
}

static bool read_host(const char **text, sw_address *out)
{
    const char *start = *text;
    size_t length = strspn(start, PLAIN);
    /* Only a browser can reach an IPv6 address. */
    if (start[0] == '[') {
        length = strspn(start + 1, HEX_DIGITS ":.") + 1;
        length = start[length] == ']' ? length + 1 : 0;
    }
    snprintf(out->host, sizeof out->host, "%.*s", (int)length, start);
    *text += length;
    return length > 0 && length < sizeof out->host;
}

static bool read_port(const char **text, sw_address *out)
{
    size_t length = strspn(*text, DIGITS);
    long port = strtol(*text, NULL, 10);
    *text += length;
    out->port = (int)port;
    return length > 0 && port <= LAST_PORT;
}

/* The last part of a path is a file's name if it has a dot. */
static bool read_folder(const char **text, sw_address *out)
{
    const char *start = *text;
    size_t length = start[0] == '/' ? strspn(start, PLAIN "/%~+,=@!$&'()*:;") : 0;
    *text += length;
    size_t name = length;
    while (name > 0 && start[name - 1] != '/') {
        name--;
    }
    length = memchr(start + name, '.', length - name) ? name : length;
    bool closed = length > 0 && start[length - 1] == '/';
    return snprintf(out->folder, sizeof out->folder, "%.*s%s", (int)length, start,
                    closed ? "" : "/") < SW_LINK_ADDRESS;
}

bool sw_address_read(const char *text, sw_address *out, sw_error *error)
{
    char page[SW_OS_PATH];
    if (!text[0] && sw_page_address(page)) {
        text = page;
    }
    *out = (sw_address){.port = SW_LINK_PORT};
    read_scheme(&text, out);
    bool ok = read_host(&text, out);
    if (ok && text[0] == ':') {
        text++;
        ok = read_port(&text, out) && out->port > 0;
    }
    out->web |= text[0] == '/';
    return (ok && read_folder(&text, out) && (!text[0] || (out->web && text[0] == '?'))) ||
           sw_error_set(error, SW_WORDS("That is neither an address, such as 192.168.1.20:27460, "
                                        "nor the link to a room"));
}

bool sw_address_read_own(const char *text, sw_address *out, sw_error *error)
{
    const char *rest = text;
    *out = (sw_address){0};
    bool ok = !strchr(rest, ':') || (read_host(&rest, out) && *rest++ == ':');
    return (ok && read_port(&rest, out) && !rest[0]) ||
           sw_error_set(error, "'%.80s' is not [ADDRESS:]PORT, such as %d or 127.0.0.1:%d", text,
                        SW_LINK_PORT, SW_LINK_PORT);
}

void sw_address_write_host(const sw_address *address, char out[SW_ADDRESS_TEXT])
{
    if (address->web && address->port == (address->secure ? HTTPS_PORT : HTTP_PORT)) {
        snprintf(out, SW_ADDRESS_TEXT, "%s", address->host);
    } else {
        snprintf(out, SW_ADDRESS_TEXT, "%s:%d", address->host, address->port);
    }
}

/* A whole hash of a short code could be turned back into it. Eight bits are enough to route by. */
void sw_address_write_path(const sw_address *address, const char *code, char out[SW_ADDRESS_TEXT])
{
    sw_hash hash = {0};
    for (const char *at = code ? code : ""; *at; at++) {
        uint8_t letter = (uint8_t)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
        sw_hash_bytes(&hash, &letter, 1);
    }
    snprintf(out, SW_ADDRESS_TEXT, "%sroom/%02x", address->folder, (unsigned)(hash.value >> 56));
}

/* Writes the network of an IPv6 address, in which "::" stands for groups of zeros. */
static void write_network(const char *address, char out[SW_LINK_ADDRESS])
{
    unsigned long groups[IPV6_NETWORK_GROUPS] = {0};
    int colons = 0;
    for (const char *at = address; *at; at++) {
        colons += *at == ':';
    }
    for (int i = 0; i < IPV6_NETWORK_GROUPS && address[0]; i++) {
        char *end = NULL;
        groups[i] = strtoul(address, &end, 16) & UINT16_MAX;
        address = end + (end[0] == ':');
        if (address[0] == ':') {
            i += colons < IPV6_GROUPS ? IPV6_GROUPS - colons : 0;
            address++;
        }
    }
    snprintf(out, SW_LINK_ADDRESS, "%lx:%lx:%lx:%lx::/64", groups[0], groups[1], groups[2],
             groups[3]);
}

void sw_address_read_forwarded(const char *header, char out[SW_LINK_ADDRESS])
{
    /* A proxy adds the last one. Those before it are whatever the client has claimed. */
    const char *last = header + strlen(header);
    while (last > header && strchr(HEX_DIGITS ":.", last[-1])) {
        last--;
    }
    if (!last[0] || (last > header && !strchr(", ", last[-1]))) {
        return;
    }
    const char *colon = strrchr(last, ':');
    if (colon && !strchr(colon, '.')) {
        write_network(last, out);
    } else {
        snprintf(out, SW_LINK_ADDRESS, "%s", colon ? colon + 1 : last);
    }
}

/* ---- Links to rooms ---- */

static bool read_code(const char *text, char code[SW_INVITE_CODE])
{
    size_t length = 0;
    while (text[0] && !strchr("&" SPACES, text[0]) && length + 1 < SW_INVITE_CODE) {
        bool escaped = text[0] == '%' && strspn(text + 1, HEX_DIGITS) >= 2;
        code[length++] = escaped ? (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : *text;
        text += escaped ? 3 : 1;
    }
    code[length] = '\0';
    return strlen(code) == length && (!text[0] || strchr("&" SPACES, text[0]));
}

bool sw_invite_read(const char *text, sw_invite *out, sw_error *error)
{
    *out = (sw_invite){0};
    text += strspn(text, SPACES);
    size_t length = strcspn(text, "?#" SPACES);
    const char *rest = text + strcspn(text, "#" SPACES);
    snprintf(out->address, sizeof out->address, "%.*s", (int)length, text);
    bool joins = strncmp(rest, JOIN, strlen(JOIN)) == 0;
    bool whole = length < sizeof out->address && (joins || !rest[strspn(rest, "#" SPACES)]);
    sw_address address;
    return sw_address_read(whole ? out->address : "?", &address, error) &&
           (!joins || read_code(rest + strlen(JOIN), out->code) ||
            sw_error_set(error, SW_WORDS("The code in that link is damaged")));
}

void sw_invite_write_bare(const char *address, const char *code, char link[SW_INVITE_LINK])
{
    int length = snprintf(link, SW_INVITE_LINK, "%s" JOIN, address);
    for (; code[0] && length < SW_INVITE_LINK; code++) {
        size_t room = SW_INVITE_LINK - (size_t)length;
        length += strchr(PLAIN, code[0]) ? snprintf(link + length, room, "%c", code[0])
                                         : snprintf(link + length, room, "%%%02X", (uint8_t)*code);
    }
}

void sw_invite_write(const char *address, const char *code, char link[SW_INVITE_LINK])
{
    sw_address server;
    char host[SW_ADDRESS_TEXT];
    char page[SW_INVITE_LINK];
    link[0] = '\0';
    if (sw_address_read(address, &server, NULL)) {
        sw_address_write_host(&server, host);
        snprintf(page, sizeof page, "http%s://%s%s", server.secure ? "s" : "", host, server.folder);
        sw_invite_write_bare(page, code, link);
    }
}
