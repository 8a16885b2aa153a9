/* What players are told of comings and goings. */
#include "app/online/private.h"

#include <swarf/names.h>
#include <swarf/words.h>

#include "core/text.h"

#define OWN SW_WITH SW_VERBATIM "%s"

/* In `own`, {1} is the detail, {2} our version and {3} the address. In `others`, {1} is the name
 * and {2} the detail. */
static const struct {
    int why;
    const char *own, *others;
} sentences[] = {
    {SW_LINK_LEFT, SW_WORDS("The host has left."), SW_WORDS("{1} has left.")},
    {SW_LINK_OPEN, NULL, SW_WORDS("{1} has joined.")},
    {SW_LINK_UNKNOWN_HOST, SW_WORDS("There is no machine called {3}.")},
    {SW_LINK_UNREACHED, SW_WORDS("Nobody answers at {3}.")},
    {SW_LINK_LOST, SW_WORDS("The connection to the host was lost."),
     SW_WORDS("{1} has lost the connection.")},
    {SW_LINK_FULL, SW_WORDS("The host has too many callers. Try again in a moment.")},
    {SW_LINK_OVERRUN, SW_WORDS("The connection could not keep up."),
     SW_WORDS("{1} could not keep up.")},
    {SW_WHY_OTHER_VERSION, SW_WORDS("The host has another version: {1}. This is {2}."),
     SW_WORDS("{1} cannot join with another version: {2}.")},
    {SW_WHY_HOST_LEFT, SW_WORDS("The host has left.")},
    {SW_WHY_SERVER_STOPPED, SW_WORDS("The server has stopped.")},
    {SW_WHY_WRONG_CODE, SW_WORDS("The code is wrong: no room there has it.")},
    {SW_WHY_CODE_TAKEN, SW_WORDS("Another room has that code already.")},
    {SW_WHY_GUESSING, SW_WORDS("Too many wrong codes have been tried. Try again in a moment.")},
    {SW_WHY_ROOM_FULL, SW_WORDS("The room is full.")},
    {SW_WHY_SERVER_FULL, SW_WORDS("The server can hold no more rooms.")},
    {SW_WHY_OTHER_CONTENT, SW_WORDS("The host has other content: {1} differs."),
     SW_WORDS("{1} cannot join with other content: {2} differs.")},
    {SW_WHY_CANNOT_PLAY, SW_WORDS("The run cannot be played here: {1}"),
     SW_WORDS("{1} cannot play the run: {2}")},
    {SW_WHY_NO_SAVE_TO_JOIN,
     SW_WORDS("This run cannot be saved, so it can only be joined before it starts."),
     SW_WORDS("{1} cannot join now, because this run cannot be saved.")},
    {SW_WHY_NO_SAVE_TO_MEND,
     SW_WORDS("Your game came to differ from the host's, and has no save to be mended from."),
     SW_WORDS("{1} is out: their game came to differ from the host's.")},
    {SW_WHY_KEEPS_DIFFERING, SW_WORDS("Your game kept coming to differ from the host's."),
     SW_WORDS("{1} is out: their game came to differ from the host's.")},
    {SW_WHY_TOO_SLOW, SW_WORDS("The connection could not keep up."),
     SW_WORDS("{1} could not keep up.")},
    {SW_WHY_REPLACED, SW_WORDS("You were silent, so somebody else has taken your seat."),
     SW_WORDS("{1} has lost the connection.")},
    {SW_WHY_MISBEHAVED, SW_WORDS("The two programs did not understand each other.")},
};

/* A reason that we do not know is the first. */
static int find_sentence(int why)
{
    int at = SW_COUNT(sentences) - 1;
    while (at > 0 && sentences[at].why != why) {
        at--;
    }
    return at;
}

void sw_online_explain(const sw_online *online, char words[ONLINE_SENTENCE])
{
    const sw_member *member = online->member;
    const char *sentence = sentences[find_sentence(member->why)].own;
    if (member->why == SW_WHY_OTHER_CONTENT && sw_names_equal(member->detail, USER_LEVEL)) {
        sentence =
            SW_WORDS("The host plays a level of their own. Give the same file with --level.");
    }
    char address[SW_NET_TEXT];
    snprintf(address, sizeof address, "%.*s", SW_NET_TEXT - 1, online->address);
    snprintf(words, ONLINE_SENTENCE, "%s" OWN OWN OWN, sentence, member->detail,
             online->hello.version, address);
}

void sw_online_tell(const sw_online *online, const char *format, ...)
{
    char words[ONLINE_SENTENCE];
    char english[ONLINE_SENTENCE];
    SW_FORMAT_INTO(words, format);
    fprintf(stderr, "%s: %s\n", online->app->game.name,
            sw_words_english(words, english, sizeof english));
    if (online->app->view) {
        sw_view_notify(online->app->view, words);
    }
}

void sw_online_tell_news(const sw_online *online, const sw_news *news)
{
    const char *sentence = sentences[find_sentence(news->why)].others;
    char number[SW_NAME_SIZE];
    snprintf(number, sizeof number, "P%d", news->seat + 1);
    const char *nameless = news->seat < SW_MAX_PLAYERS ? number : SW_WORDS("Somebody");
    sw_online_tell(online, "%s" SW_WITH "%s%s" OWN, sentence ? sentence : sentences[0].others,
                   news->name[0] ? SW_VERBATIM : nameless, news->name, news->detail);
}
