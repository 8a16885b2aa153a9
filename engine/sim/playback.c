#include <swarf/command.h>
#include <swarf/names.h>
#include <swarf/snapshot.h>

#define QUICK_FADE 0.07f

void sw_playback_loop(sw_playback *playback, const char *clip, float rate)
{
    /* From one loop to another the time runs on, so that gaits stay in step. */
    *playback = (sw_playback){
        .clip = clip, .time = playback->loop ? playback->time + rate * SW_TICK : 0, .loop = true};
}

void sw_playback_once(sw_playback *playback, const char *clip)
{
    bool same = sw_names_equal(playback->clip, clip);
    *playback = (sw_playback){
        .clip = clip, .time = same ? playback->time + SW_TICK : 0, .fade = QUICK_FADE};
}
