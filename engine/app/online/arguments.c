/* What the command line may say of playing online. */
#include "app/online/private.h"

#include "app/online/application.h"
#include "net/address.h"

bool sw_request_parse_join(app_request *request, sw_texts words, bool shapes_run, sw_error *error)
{
    app_online *online = &request->online;
    const sw_setup *setup = &request->launch.setup;
    sw_invite invite = {0};
    if (words.count != 2) {
        return sw_error_set(error, "join takes one HOST:PORT, or a room's link");
    }
    if (shapes_run || request->seed || setup->start || setup->players || request->load_file ||
        online->host || online->server || online->bots) {
        return sw_error_set(error,
                            "the host chooses the run, so join takes no options that start one");
    }
    if (words.items[1][0] && !sw_invite_read(words.items[1], &invite, error)) {
        return false;
    }
    online->address = words.items[1];
    online->joins = true;
    return online->code || invite.code[0] || sw_error_set(error, "join needs the room's --code");
}

static bool check_hosting(const app_request *request, sw_error *error)
{
    const app_online *online = &request->online;
    const sw_mode *rules = request->launch.mode->rules;
    int seats = sw_int_or(request->launch.setup.players, SW_ONLINE_PLAYERS) + online->bots;
    int most = sw_int_clamp(rules->max_players, 1, SW_MAX_PLAYERS);
    sw_address address;
    if (online->host && online->server) {
        return sw_error_set(error, "--server hosts in place of --host; give only one");
    }
    if (request->load_file) {
        return sw_error_set(error, "a saved run cannot be hosted; leave out --load");
    }
    if (seats > most) {
        return sw_error_set(error, "%s is for %s%d player%s, not %d", rules->name,
                            most > 1 ? "1 to " : "", most, most > 1 ? "s" : "", seats);
    }
    return !online->host || sw_address_read_own(online->host, &address, error);
}

bool sw_request_check_online(app_request *request, sw_error *error)
{
    app_online *online = &request->online;
    if (!online->joins) {
        online->address = online->host ? online->host : online->server;
    }
    if (!online->address) {
        return !(online->code || online->bots || online->disturb) ||
               sw_error_set(error, "--code, --bots and --disturb go with --host, --server or join");
    }
    if (request->replay) {
        return sw_error_set(error, "a replay cannot be hosted");
    }
    if (online->code && (!online->code[0] || !sw_online_is_code(online->code))) {
        return sw_error_set(error, "--code must be one word of at most %d letters",
                            SW_INVITE_CODE - 1);
    }
    return online->joins || check_hosting(request, error);
}
