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
    scanner->milliseconds = (uv_hrtime() - start) / NANOSECONDS_PER_MILLISECOND;
}

static void deliver(uv_work_t *work, int status)
{
    Scanner *scanner = work->data;
    Session *session = scanner->session;
    scanner->running = false;
    if (status == 0 && !scanner->cancelled) {
        session_take_scan(session, scanner->scan, scanner->error.message, scanner->question_number);
        keep_text(&session->branch, scanner->branch);
        session->scan_ms = scanner->milliseconds;
        scanner->finished(scanner->context);
    } else {
        scan_free(scanner->scan);
    }
    scanner->scan = NULL;
    error_done(&scanner->error);
    pool_free(scanner->pool);
}

void scanner_start(Scanner *scanner)
{
    const Session *session = scanner->session;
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
    scanner->running = true;
    scanner->work.data = scanner;
    uv_queue_work(session->loop, &scanner->work, scan, deliver);
}

void scanner_cancel(Scanner *scanner)
{
    scanner->cancelled = true;
}
