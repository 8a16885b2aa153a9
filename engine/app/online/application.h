/* What the rest of the application needs of online play. A NULL room is none. */
#ifndef SWARF_APP_ONLINE_APPLICATION_H
#define SWARF_APP_ONLINE_APPLICATION_H

#include "app/app.h"
#include "app/online/online.h"

/* Takes in the words of `join`. `shapes_run` says that an option of a mode was given. */
bool sw_request_parse_join(app_request *request, sw_texts words, bool shapes_run, sw_error *error);

/* Fails if the command line's options for playing online do not go together. */
bool sw_request_check_online(app_request *request, sw_error *error);

/* Hosts or joins as the command line says, if it does. */
bool sw_online_launch(sw_app *app, sw_error *error);

/* Keeps the room going. Call it before each update of the view, with seconds on a steady clock. */
void sw_online_update(sw_online *online, double now);

/* Takes a run that has just been made, if it is the one that the room asked for. */
void sw_online_adopt(sw_online *online, sw_play *play);

/* Plays this frame's ticks for a run's scene. Returns false once the room has no more for it. */
bool sw_online_play(sw_online *online, bool has_input);

/* Returns whether the command line's room has nothing more to give a program that nobody plays. */
bool sw_online_is_spent(const sw_online *online);

/* Sleeps until there is something to do. */
void sw_online_rest(const sw_online *online);

/* Before the program ends: a leader stops the run, and plays up to the tick at which everyone else
 * will end. Fails if the command line's room was never entered, or was lost. */
bool sw_online_conclude(sw_online *online, sw_error *error);

#endif
