#include "views/tour.h"

#include "core/base/text.h"
#include "views/mistakes.h"
#include "views/reviewing.h"
#include "views/write.h"

#include <stdlib.h>

struct Tour {
    size_t next; /* of the mistakes */
    Write *made; /* the mistake that is in the files now */
};

Tour *tour_new(void)
{
    return memory_alloc(sizeof(Tour));
}

void tour_free(Tour *tour)
{
    if (tour)
        writes_free(tour->made);
    free(tour);
}

/* The file of the Layer 1 tests, or NULL. */
static const char *tests_path(const Session *session)
{
    if (session_report(session))
        VEC_EACH (test, session->scan->facts.tests)
            if (test->exchanges.count && !test->verifications.count && !test->not_running)
                return test->at.path;
    return NULL;
}

static const Text *read_text(Session *session, const char *path)
{
    const SourceFile *file = snapshot_find(session->scan->snapshot, path);
    Text *text = POOL_NEW(session->derived.pool, Text);
    Error error = {0};
    const bool read =
        file && snapshot_read(text, session->derived.pool, session->scan->snapshot, file, &error);
    error_done(&error);
    return read ? text : NULL;
}

static const Mistake *mistake_of(const Tour *tour)
{
    return &mistakes[tour->next % COUNT_OF(mistakes)];
}

/* The run of the tests on the files as they are now, or NULL. */
static const VerifyReport *current_run(const Session *session)
{
    const VerifyReport *run = session->verify ? verify_report(session->verify) : NULL;
    return run && (!run->outdated_by || run->verdict == VERIFY_RUNNING) ? run : NULL;
}

static bool may_edit(const Session *session)
{
    const VerifyReport *run = current_run(session);
    return session_screen(session) >= SCREEN_LENS && session_screen(session) < TAB_COUNT &&
           !(run && run->verdict == VERIFY_RUNNING);
}

static bool can_break(Session *session)
{
    return may_edit(session) && !session->tour->made && tests_path(session) &&
           session_report(session)->gates[mistake_of(session->tour)->gate] != OUTCOME_FAIL;
}

static bool can_repair(Session *session)
{
    return may_edit(session) && session->tour->made;
}

static void show_gates(Session *session)
{
    session_go(session, SCREEN_LENS);
    if (session->choices.scope != SCOPE_TREE)
        show_scope(session, SCOPE_TREE);
}

static void show_mistake(Session *session, Write *write)
{
    session->tour->made = write;
    (mistake_of(session->tour)->gate == GATE_API ? go_changes : show_gates)(session);
}

static void make_mistake(Session *session)
{
    const Mistake *mistake = mistake_of(session->tour);
    FileChange change = {.path = mistake->path ? mistake->path : tests_path(session)};
    change.before = read_text(session, change.path);
    Text spoiled = {0};
    if (change.before && mistake->spoil) {
        spoiled.data = mistake->spoil(session->derived.pool, change.before->data);
        spoiled.size = strlen(spoiled.data);
        change.after = &spoiled;
    }
    if (change.before)
        write_request(session, write_new(&(Plan){{&change, 1, 1}}, mistake->name), show_mistake);
}

static void go_on(Session *session, Write *repair)
{
    Tour *tour = session->tour;
    writes_free(repair);
    writes_free(tour->made);
    *tour = (Tour){.next = tour->next + 1};
    show_gates(session);
}

/* It starts from the file as it is now, as the user may have mended some of it. */
static void repair(Session *session)
{
    const FileChange *made = session->tour->made->plan.changes.items;
    FileChange change = {.path = made->path, .before = read_text(session, made->path), .after = made->before};
    write_request(session, write_new(&(Plan){{&change, 1, 1}}, NULL), go_on);
}

static const char *how_to_run(Pool *pool, const Session *session)
{
    const char *open = session_key(session, ACTION_OPEN);
    return session->tab == SCREEN_TEST
               ? open
               : pool_format(pool, "%s, then %s,", session_key(session, ACTION_TEST), open);
}

static const char *advice_on_new_tests(Pool *pool, const Session *session)
{
    const VerifyReport *run = current_run(session);
    const char *key = session_key(session, ACTION_BREAK);
    if (!run)
        return pool_format(pool,
                           "Every answer now has a test, and the five checks on them pass. Press %s to run "
                           "them; that needs the .NET SDK. Or press %s to go on without.",
                           how_to_run(pool, session), key);
    return pool_format(pool, "%s Now a colleague tidies the service. Press %s to %s.",
                       run->verdict == VERIFY_PASSED
                           ? "They pass, with no database, sign-in server or warehouse."
                           : "They could not all run here, and the tour goes on without that.",
                       key, mistakes->name);
}

static const char *advice_on_rename(Pool *pool, const Session *session)
{
    const VerifyReport *run = current_run(session);
    const char *key = session_key(session, ACTION_REPAIR);
    if (run && run->failed)
        return pool_format(pool,
                           "%s caught it, before any caller did: that is what contract tests are for. Press "
                           "%s to read why, and %s to put the name back.",
                           counted(pool, run->failed, "test"), session_key(session, ACTION_NEXT), key);
    if (run || (session->verify && !verify_report(session->verify)->passed))
        return pool_format(pool, "%s Where the tests can run, they now fail. Press %s to put the name back.",
                           mistakes->lesson, key);
    return pool_format(pool, "%s Press %s to see a test catch it, or %s to put the name back.",
                       mistakes->lesson, how_to_run(pool, session), key);
}

static const char *advice_on_mistakes(Pool *pool, const Session *session)
{
    const Tour *tour = session->tour;
    const Mistake *mistake = mistake_of(tour);
    if (tour->made)
        return pool_format(pool, "%s Press %s to repair it.", mistake->lesson,
                           session_key(session, ACTION_REPAIR));
    if (tour->next >= COUNT_OF(mistakes))
        return pool_format(pool,
                           "That is all. %s shows what the tests cover, and %s explains anything. Now run "
                           "contract-lens in a repository of your own.",
                           session_key(session, ACTION_COVERAGE), session_key(session, ACTION_WHY));
    return pool_format(pool, "%s Press %s for classic mistake %zu of %d: %s.",
                       tour->next == 1 ? "Tests can go wrong too, so they are checked on each save."
                                       : "Repaired.",
                       session_key(session, ACTION_BREAK), tour->next, CLASSIC_MISTAKES, mistake->name);
}

static const char *advice_after_scaffold(Pool *pool, const Session *session)
{
    const Tour *tour = session->tour;
    const VerifyReport *run = current_run(session);
    if (run && run->verdict == VERIFY_RUNNING)
        return "The tests are built and run. If they pass, each answer is spoiled on purpose, to see that a "
               "test notices.";
    if (!tour->made && !tests_path(session))
        return pool_format(pool, "There are no tests yet. Press %s and write them.",
                           session_key(session, ACTION_SCAFFOLD));
    if (tour->next)
        return advice_on_mistakes(pool, session);
    return tour->made ? advice_on_rename(pool, session) : advice_on_new_tests(pool, session);
}

const char *tour_advice(Pool *pool, Session *session)
{
    const char *open = session_key(session, ACTION_OPEN);
    switch (session_screen(session)) {
    case SCREEN_STACK:
        return pool_format(pool,
                           "This throwaway bookshop has sign-in and a database, and calls a warehouse. Other "
                           "teams rely on its answers, and no test checks them. Press %s to add some.",
                           open);
    case SCREEN_OPTIN:
        return pool_format(pool,
                           "Microcks is an optional second check, which the tour does not need. Press %s to "
                           "go on, or %s on any screen to learn more.",
                           open, session_key(session, ACTION_WHY));
    case SCREEN_SCAFFOLD:
        return pool_format(pool,
                           "There is a test for each answer that the API promises. Move down to read the "
                           "files, then press %s to write them.",
                           open);
    default:
        return session_screen(session) < TAB_COUNT ? advice_after_scaffold(pool, session) : NULL;
    }
}

const Offer tour_offers[] = {
    {ACTION_BREAK, "break it", can_break, make_mistake},
    {ACTION_REPAIR, "repair it", can_repair, repair},
    {0},
};
