#include "tui/watcher.h"

#include "core/base/map.h"
#include "core/base/path.h"
#include "core/base/text.h"

#include <stdlib.h>

enum {
    QUIET_MS = 5,          /* one save is a burst of events */
    LONGEST_WAIT_MS = 250, /* for a quiet that never comes */
    SECOND_LOOK_MS = 300,  /* after a scan that went by events alone: a file may also change through a link */
    MOST_TOUCHED = 64,
    POLL_MS = 1000,
    POLL_REST = 10,      /* polling rests this many times as long as it works */
    FLOOD_EVENTS = 8192, /* half of what Linux queues before it drops events */
};

typedef struct {
    uv_fs_event_t handle;
    Watcher *watcher;
    char *folder; /* relative to the root, or absolute for one of git's own */
    bool stale;   /* the folder was moved or removed, and one by that name would be another */
} Watch;

struct Watcher {
    uv_timer_t timer;
    Repo *repo;
    uint64_t identity; /* of the folder that is watched */
    WatcherListener *changed;
    void *context;
    Pool *pool; /* of `watches` */
    Map watches;
    bool always_poll, polling;
    uint64_t burst_start; /* 0 while nothing waits */
    size_t events;        /* since the last scan */
    Pool *touched_pool;
    Strings touched;   /* since a scan last took them */
    bool touched_more; /* more has happened than those tell */
    bool was_trusted;  /* the last scan went by them */
};

/* Network and virtual machine mounts accept a watch, then say nothing of what the other side changes. */
static bool is_silent_mount(const char *root)
{
    static const uint32_t types[] = {
        0x01021997 /* 9p, as in WSL */, 0x6969 /* NFS */,      0xFF534D42 /* CIFS */,
        0xFE534D42 /* SMB 2 */,         0x65735546 /* FUSE */, 0x786F4256 /* VirtualBox */,
        0x7C7C6673 /* Parallels */,     0x00C36400 /* Ceph */,
    };
    uv_fs_t request;
    bool silent = false;
    if (uv_fs_statfs(NULL, &request, root, NULL) == 0)
        for (size_t i = 0; i < COUNT_OF(types); i++)
            silent |= (uint32_t)((const uv_statfs_t *)request.ptr)->f_type == types[i];
    uv_fs_req_cleanup(&request);
    return silent;
}

static void on_timer(uv_timer_t *timer)
{
    Watcher *watcher = timer->data;
    const bool seen = watcher->burst_start != 0;
    watcher->burst_start = 0;
    watcher->changed(watcher->context, seen);
}

static void wait_for_quiet(Watcher *watcher)
{
    const uint64_t now = uv_now(watcher->timer.loop);
    if (!watcher->burst_start)
        watcher->burst_start = now;
    if (now - watcher->burst_start < LONGEST_WAIT_MS)
        uv_timer_start(&watcher->timer, on_timer, QUIET_MS, 0);
}

static void note_touched(Watcher *watcher, const char *path)
{
    watcher->touched_more |= *path == '/' || watcher->touched.count == MOST_TOUCHED;
    if (!watcher->touched_more && !strings_have(&watcher->touched, path))
        vec_push(watcher->touched_pool, &watcher->touched, pool_strdup(watcher->touched_pool, path));
}

static void mark_stale(Watcher *watcher, const char *folder)
{
    watcher->touched_more = true;
    for (size_t i = 0; i < watcher->watches.capacity; i++) {
        Watch *watch = watcher->watches.entries[i].value;
        if (watch && (!folder || text_is(watch->folder, folder) || path_is_inside(watch->folder, folder)))
            watch->stale = true;
    }
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    const Watch *watch = handle->data;
    Watcher *watcher = watch->watcher;
    if (++watcher->events == FLOOD_EVENTS || status < 0 || !name) {
        watcher_distrust(watcher);
        wait_for_quiet(watcher);
        return;
    }
    Pool *pool = pool_new();
    const char *path = *watch->folder ? pool_format(pool, "%s/%s", watch->folder, name) : name;
    const Watch *named = map_get(&watcher->watches, path);
    if (named && !named->stale && (events & UV_RENAME))
        mark_stale(watcher, path);
    if (watcher->burst_start ||
        !(*watch->folder == '/' ? text_ends(name, ".lock") : repo_ignores(watcher->repo, path))) {
        note_touched(watcher, path);
        wait_for_quiet(watcher);
    }
    pool_free(pool);
}

static void free_watch(uv_handle_t *handle)
{
    Watch *watch = handle->data;
    free(watch->folder);
    free(watch);
}

/* NULL if the folder cannot be watched. Unless it is gone or closed to us, only polling is left for it. */
static Watch *start_watch(Watcher *watcher, Pool *pool, const char *folder)
{
    Watch *watch = memory_alloc(sizeof *watch);
    *watch = (Watch){.watcher = watcher, .folder = memory_strdup(folder)};
    uv_fs_event_init(watcher->timer.loop, &watch->handle);
    watch->handle.data = watch;
    const char *path = *folder == '/' ? folder : pool_format(pool, "%s/%s", repo_root(watcher->repo), folder);
    const int status = uv_fs_event_start(&watch->handle, on_event, path, 0);
    if (status == 0)
        return watch;
    watcher->polling |= status != UV_ENOENT && status != UV_ENOTDIR && status != UV_EACCES;
    uv_close((uv_handle_t *)&watch->handle, free_watch);
    return NULL;
}

/* Moves the folders' watches to `kept`, starting those that are missing. True if it started any. */
static bool keep_watches(Watcher *watcher, Pool *pool, Map *kept, const Strings *folders)
{
    bool started = false;
    VEC_EACH (folder, *folders) {
        if (map_get(kept, *folder))
            continue;
        Watch *watch = map_get(&watcher->watches, *folder);
        if (watch && !watch->stale) {
            map_put(watcher->pool, &watcher->watches, watch->folder, NULL);
        } else {
            watch = start_watch(watcher, pool, *folder);
            started |= watch != NULL;
        }
        if (watch)
            map_put(pool, kept, watch->folder, watch);
    }
    return started;
}

static void replace_watches(Watcher *watcher, Pool *pool, Map watches)
{
    for (size_t i = 0; i < watcher->watches.capacity; i++) {
        Watch *watch = watcher->watches.entries[i].value;
        if (watch)
            uv_close((uv_handle_t *)&watch->handle, free_watch);
    }
    pool_free(watcher->pool);
    watcher->pool = pool;
    watcher->watches = watches;
}

Watcher *watcher_new(uv_loop_t *loop, Repo *repo, bool always_poll, WatcherListener *changed, void *context)
{
    Watcher *watcher = memory_alloc(sizeof *watcher);
    *watcher = (Watcher){.repo = repo, .changed = changed, .context = context, .touched_pool = pool_new()};
    watcher->always_poll = always_poll || is_silent_mount(repo_root(repo));
    uv_timer_init(loop, &watcher->timer);
    watcher->timer.data = watcher;
    return watcher;
}

void watcher_follow(Watcher *watcher, const Strings *folders, uint64_t scan_ms)
{
    Pool *pool = pool_new();
    Map kept = {0};
    bool started = false;
    watcher->polling = watcher->always_poll || !folders;
    watcher->events = 0;
    if (watcher->identity !=
        repo_identity(watcher->repo)) /* the watches are on a folder that has moved away */
        replace_watches(watcher, pool_new(), (Map){0});
    watcher->identity = repo_identity(watcher->repo);
    if (folders) {
        const Strings git_folders = repo_git_folders(pool, watcher->repo);
        started = keep_watches(watcher, pool, &kept, &git_folders);
        started |= keep_watches(watcher, pool, &kept, folders);
    }
    replace_watches(watcher, pool, kept);

    /* A folder may have changed between its listing and the start of its watch. */
    watcher->touched_more |= started;
    if (watcher->burst_start)
        return;
    if (started || watcher->was_trusted)
        uv_timer_start(&watcher->timer, on_timer, started ? QUIET_MS : SECOND_LOOK_MS, 0);
    else if (watcher->polling)
        uv_timer_start(&watcher->timer, on_timer, POLL_MS + scan_ms * POLL_REST, 0);
}

const Strings *watcher_take_touched(Watcher *watcher, Pool *pool, bool wanted)
{
    watcher->was_trusted = wanted && !watcher->touched_more && !watcher->polling;
    const Strings *touched =
        watcher->was_trusted ? pool_copy(pool, &watcher->touched, sizeof(Strings)) : NULL;
    pool_share(pool, watcher->touched_pool);
    pool_free(watcher->touched_pool);
    watcher->touched_pool = pool_new();
    watcher->touched = (Strings){0};
    watcher->touched_more = false;
    return touched;
}

void watcher_distrust(Watcher *watcher)
{
    mark_stale(watcher, NULL);
}

bool watcher_is_polling(const Watcher *watcher)
{
    return watcher->polling;
}

static void free_watcher(uv_handle_t *handle)
{
    free(handle->data);
}

void watcher_free(Watcher *watcher)
{
    replace_watches(watcher, NULL, (Map){0});
    pool_free(watcher->touched_pool);
    uv_close((uv_handle_t *)&watcher->timer, free_watcher);
}
