#include "tui/scanner.h"

#include "core/base/parallel.h"

enum { NANOSECONDS_PER_MILLISECOND = 1000000 };

static bool on_stage(void *context, ScanStage stage)
{
    Scanner *scanner = context;
    scanner->stage = (int)stage;
    return !scanner->cancelled;
}

static void scan(Scanner *scanner)
{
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

static void serve(void *context)
{
    Scanner *scanner = context;
    while (uv_sem_wait(&scanner->asked), !scanner->cancelled) {
        scan(scanner);
        uv_sem_post(&scanner->written);
        uv_async_send(&scanner->answered);
    }
}

static void end_scan(Scanner *scanner)
{
    scanner->session->progress.scanning = false;
    scanner->scan = NULL;
    error_done(&scanner->error);
    pool_free(scanner->pool);
    scanner->pool = NULL;
}

static void deliver(uv_async_t *handle)
{
    Scanner *scanner = handle->data;
    Session *session = scanner->session;
    uv_sem_wait(&scanner->written);
    if (!scanner->unchanged) {
        session_take_scan(session, scanner->scan, scanner->error.message, scanner->question_number);
        session->progress.scan_ms = scanner->milliseconds;
        session->derived.scan_planned = scanner->plans && scanner->choices_number == session->choices.number;
        session->derived.scaffold = session->derived.scan_planned ? scanner->scaffold : NULL;
    }
    keep_text(&session->branch, scanner->branch);
    end_scan(scanner);
    scanner->finished(scanner->context);
}

bool scanner_open(Scanner *scanner, uv_loop_t *loop, Error *error)
{
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, PARALLEL_STACK_SIZE};
    if (uv_sem_init(&scanner->asked, 0) != 0 || uv_sem_init(&scanner->written, 0) != 0 ||
        uv_async_init(loop, &scanner->answered, deliver) != 0)
        memory_exhausted();
    scanner->answered.data = scanner;
    const int status = uv_thread_create_ex(&scanner->thread, &options, serve, scanner);
    scanner->has_thread = status == 0;
    return scanner->has_thread || error_set(error, "a thread cannot be started: %s", uv_strerror(status));
}

void scanner_start(Scanner *scanner, Watcher *watcher, ScanCause cause)
{
    Session *session = scanner->session;
    Pool *pool = scanner->pool = pool_new();
    scanner->options = (ScanOptions){
        .optin = {session->choices.optin, pool_strdup(pool, session->choices.prompt)},
        .service = pool_strdup(pool, session->choices.service),
        .scope = session->choices.scope,
        .since = pool_strdup(pool, session->choices.scope == SCOPE_SINCE ? session->choices.since : NULL),
        .progress = on_stage,
        .context = scanner,
    };
    scanner->question_number = session->choices.question_number;
    const bool comparable = session->choices.scope != SCOPE_STAGED && session->scan &&
                            session->scan->scope == session->choices.scope;
    scanner->options.touched = watcher_take_touched(watcher, pool, comparable && cause == CAUSE_EVENTS);
    if (comparable && (scanner->options.touched || cause == CAUSE_TIME)) {
        scanner->options.known = session->scan->snapshot;
        scanner->options.known_base = session->scan->base_key;
    }
    scanner->choices_number = session->choices.number;
    scanner->plans = session->tab == SCREEN_OPTIN || session->tab == SCREEN_SCAFFOLD;
    scanner->scaffold = NULL;
    session->progress.scanning = true;
    uv_sem_post(&scanner->asked);
}

void scanner_close(Scanner *scanner)
{
    scanner->cancelled = true;
    uv_sem_post(&scanner->asked);
    if (scanner->has_thread)
        uv_thread_join(&scanner->thread);
    scan_free(scanner->scan);
    end_scan(scanner);
    uv_sem_destroy(&scanner->asked);
    uv_sem_destroy(&scanner->written);
    uv_close((uv_handle_t *)&scanner->answered, NULL);
}
