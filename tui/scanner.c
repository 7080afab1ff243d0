#include "tui/scanner.h"

#include "core/base/text.h"

enum { NANOSECONDS_PER_MILLISECOND = 1000000 };

static bool on_stage(void *context, ScanStage stage)
{
    Scanner *scanner = context;
    scanner->stage = (int)stage;
    return !scanner->cancelled;
}

/* By stamp alone: what the earlier listing saw can no longer be read. */
static bool same_files(const SourceFiles *before, const SourceFiles *now)
{
    bool same = before->count == now->count;
    for (uint32_t i = 0; same && i < now->count; i++)
        same = before->items[i].stamp == now->items[i].stamp &&
               text_is(before->items[i].path, now->items[i].path);
    return same;
}

static bool is_unchanged(const Scanner *scanner)
{
    Error error = {0};
    const Snapshot *before = scanner->previous->snapshot;
    const Snapshot *now = snapshot_of_work_tree(scanner->pool, engine_repo(scanner->engine), &error);
    error_done(&error);
    return now && snapshot_folders(now)->count == snapshot_folders(before)->count &&
           snapshot_unlisted(now)->count == snapshot_unlisted(before)->count &&
           same_files(snapshot_files(before), snapshot_files(now));
}

static void scan(uv_work_t *work)
{
    Scanner *scanner = work->data;
    const uint64_t start = uv_hrtime();
    scanner->branch = repo_branch(scanner->pool, engine_repo(scanner->engine));
    scanner->unchanged = scanner->previous && is_unchanged(scanner);
    if (!scanner->unchanged)
        scanner->scan = engine_scan(scanner->engine, &scanner->options, &scanner->error);
    scanner->milliseconds = (uv_hrtime() - start) / NANOSECONDS_PER_MILLISECOND;
    const Scan *found = scanner->scan;
    if (scanner->plans && found && !found->blocker && found->selected.count == 1 && !scanner->cancelled)
        scanner->scaffold = scaffold_plan(
            found->pool, found, &(ScaffoldRequest){found->selected.items[0], found->optin.microcks, NULL});
}

static void deliver(uv_work_t *work, int status)
{
    Scanner *scanner = work->data;
    Session *session = scanner->session;
    session->scanning = false;
    if (status == 0 && !scanner->cancelled) {
        if (!scanner->unchanged) {
            session_take_scan(session, scanner->scan, scanner->error.message, scanner->question_number);
            session->scan_ms = scanner->milliseconds;
            session->scan_planned = scanner->plans && scanner->choices_number == session->choices_number;
            session->scaffold = session->scan_planned ? scanner->scaffold : NULL;
        }
        keep_text(&session->branch, scanner->branch);
        scanner->finished(scanner->context);
    } else {
        scan_free(scanner->scan);
    }
    scanner->scan = NULL;
    error_done(&scanner->error);
    pool_free(scanner->pool);
}

void scanner_start(Scanner *scanner, bool if_changed)
{
    Session *session = scanner->session;
    Pool *pool = scanner->pool = pool_new();
    scanner->options = (ScanOptions){
        .optin = {session->choice, pool_strdup(pool, session->prompt)},
        .service = pool_strdup(pool, session->service),
        .scope = session->scope,
        .since = pool_strdup(pool, session->scope == SCOPE_SINCE ? session->since : NULL),
        .progress = on_stage,
        .context = scanner,
    };
    scanner->question_number = session->question_number;
    scanner->previous = if_changed && session->scope == SCOPE_TREE ? session->scan : NULL;
    scanner->choices_number = session->choices_number;
    scanner->plans = session->tab == SCREEN_OPTIN || session->tab == SCREEN_SCAFFOLD;
    scanner->scaffold = NULL;
    session->scanning = true;
    scanner->work.data = scanner;
    uv_queue_work(session->loop, &scanner->work, scan, deliver);
}

void scanner_cancel(Scanner *scanner)
{
    scanner->cancelled = true;
}
