#ifndef RUSH_SNAPSHOT_H
#define RUSH_SNAPSHOT_H

#include <swarf/snapshot.h>

void rush_snapshot(const void *state, sw_snapshot *out);

#endif
