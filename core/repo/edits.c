#include "core/repo/edits.h"

#include "core/repo/internal.h"

#include <limits.h>
#include <string.h>

/* One file's text, read line by line from the top. */
typedef struct {
    const char *at;
    int line;
} Cursor;

typedef struct {
    Pool *pool;
    Edit *edit;
    Cursor old, new;
} Collector;

static void move_to(Cursor *cursor, int line)
{
    for (; cursor->line < line && *cursor->at; cursor->line++) {
        cursor->at += strcspn(cursor->at, "\n");
        cursor->at += *cursor->at == '\n';
    }
}

/* git starts an empty run at the line before it. */
static LineRun take_run(Pool *pool, Cursor *cursor, int start, int count)
{
    start += !count;
    move_to(cursor, start);
    const char *first = cursor->at;
    move_to(cursor, start + count);
    return (LineRun){start, count, pool_strndup(pool, first, (size_t)(cursor->at - first))};
}

static int collect(const git_diff_delta *delta, const git_diff_hunk *hunk, void *context)
{
    (void)delta;
    Collector *collector = context;
    const Hunk runs = {take_run(collector->pool, &collector->old, hunk->old_start, hunk->old_lines),
                       take_run(collector->pool, &collector->new, hunk->new_start, hunk->new_lines)};
    vec_push(collector->pool, &collector->edit->hunks, runs);
    return 0;
}

static const Text *text_in(Pool *pool, const Snapshot *snapshot, const char *path)
{
    const Entry *entry = snapshot_entry(snapshot, path);
    Error error = {0};
    Text text = {0};
    const bool read = entry && snapshot_read(&text, pool, snapshot, &entry->file, &error);
    error_done(&error); /* whoever needs the file says why it cannot be read */
    return read ? pool_copy(pool, &text, sizeof text) : NULL;
}

static void compare(const Edits *edits, Edit *edit)
{
    static const Text nothing = {.data = ""};
    const Text *before = text_in(edits->pool, edits->before, edit->path);
    edit->text = text_in(edits->pool, edits->after, edit->path);
    const Text *old = before ? before : &nothing, *new = edit->text ? edit->text : &nothing;
    Collector collector = {edits->pool, edit, {old->data, 1}, {new->data, 1}};
    libgit2_start();
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_IGNORE_WHITESPACE_EOL | GIT_DIFF_INDENT_HEURISTIC;
    options.context_lines = 0;
    /* Memory is all that this can lack. */
    if (git_diff_buffers(old->data, old->size, NULL, new->data, new->size, NULL, &options, NULL, NULL,
                         collect, NULL, &collector) != 0)
        memory_exhausted();
    move_to(&collector.new, INT_MAX);
    edit->line_count = collector.new.line - 1;
}

Edits *edits_between(Pool *pool, const Snapshot *before, const Snapshot *after)
{
    Edits *edits = POOL_NEW(pool, Edits);
    *edits = (Edits){pool, before, after, .paths = snapshot_changes(pool, before, after)};
    VEC_EACH (path, edits->paths)
        map_put(pool, &edits->by_path, *path, POOL_NEW(pool, Edit));
    return edits;
}

const Edit *edit_of(const Edits *edits, const char *path)
{
    Edit *edit = path ? map_get(&edits->by_path, path) : NULL;
    if (edit && !edit->path) {
        edit->path = pool_strdup(edits->pool, path);
        compare(edits, edit);
    }
    return edit;
}
