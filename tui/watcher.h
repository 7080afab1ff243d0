/* Tells when a repository may have changed: from file events, and at intervals where those cannot be trusted.
 */
#pragma once

#include "core/repo/snapshot.h"

#include <uv.h>

typedef struct Watcher Watcher;

/* `seen` is false where no event came, and it is only time to look. */
typedef void WatcherListener(void *context, bool seen);

Watcher *watcher_new(uv_loop_t *loop, Repo *repo, bool always_poll, WatcherListener *changed, void *context);

/* Call after each scan, with the folders of its work tree, or NULL if those are unknown. */
void watcher_follow(Watcher *watcher, const Strings *folders, uint64_t scan_ms);

/* Call as each scan starts. Gives the paths that were touched since the last call, in `pool`; NULL unless
 * they are `wanted` and tell all that has happened. */
const Strings *watcher_take_touched(Watcher *watcher, Pool *pool, bool wanted);

/* Events may have been lost, so every watch is made anew after the next scan. */
void watcher_distrust(Watcher *watcher);
bool watcher_is_polling(const Watcher *watcher);

/* The loop must run again to release the memory. */
void watcher_free(Watcher *watcher);
