#include "tui/scanner.h"

enum { NANOSECONDS_PER_MILLISECOND = 1000000 };

static bool on_stage(void *context, ScanStage stage)
{
    Scanner *scanner = context;
    scanner->stage = (int)stage;
    return !scanner->cancelled;
}

static void scan(uv_work_t *work)
{
    Scanner *scanner = work->data;
    const uint64_t start = uv_hrtime();
    scanner->branch = repo_branch(scanner->pool, engine_repo(scanner->engine));
    scanner->scan = engine_scan(scanner->engine, &scanner->options, &scanner->error);
    scanner->unchanged = scanner->scan && scanner->scan->unchanged;
    if (scanner->unchanged) {
        scan_free(scanner->scan);
        scanner->scan = NULL;
    }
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
    if (if_changed && session->scope == SCOPE_TREE && session->scan)
        scanner->options.known = session->scan->snapshot;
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
