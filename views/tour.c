#include "views/tour.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "views/write.h"

#include <stdlib.h>

typedef struct {
    Gate gate;
    const char *name, *lesson;
    const char *(*spoil)(Pool *pool, const char *tests); /* NULL removes the file */
} Mistake;

struct Tour {
    size_t next;
    Write *made; /* the mistake that is in the files now */
};

/* Keeps each test's request and its assertion of the status, and drops the rest. */
static const char *assert_only_status(Pool *pool, const char *tests)
{
    Str spoiled = {0};
    bool after_status = false;
    for (const char *line = tests; *line;) {
        const size_t length = strcspn(line, "\n") + (strchr(line, '\n') != NULL);
        const char *code = pool_strndup(pool, line, length);
        after_status &= !text_starts(code, "    }");
        if (!after_status)
            str_add(&spoiled, code);
        after_status |= text_has(code, ".StatusCode");
        line += length;
    }
    return str_finish(&spoiled, pool);
}

static const char *name_live_host(Pool *pool, const char *tests)
{
    return text_replace(pool, tests, "\"/books/1\"", "\"https://staging.example.com/books/1\"");
}

static const Mistake mistakes[] = {
    {GATE_K4, "assert only the status code",
     "These tests still pass, and would on an HTML error page too. K4 names what each one lacks.",
     assert_only_status},
    {GATE_K5, "name a live host",
     "A test now names the staging server in place of the service in memory. K5 points at the literal.",
     name_live_host},
    {GATE_K1, "drop the baseline",
     "The Layer 1 tests are deleted, as if Microcks made them needless. It checks no headers and needs "
     "Docker, so K1 fails.",
     NULL},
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
            if (test->exchanges.count && !test->not_running)
                return test->at.path;
    return NULL;
}

static const Text *read_text(Session *session, const char *path)
{
    const SourceFile *file = snapshot_find(session->scan->snapshot, path);
    Text *text = POOL_NEW(session->derived, Text);
    Error error = {0};
    const bool read = file && snapshot_read(text, session->derived, session->scan->snapshot, file, &error);
    error_done(&error);
    return read ? text : NULL;
}

static const Mistake *mistake_of(const Tour *tour)
{
    return &mistakes[tour->next % COUNT_OF(mistakes)];
}

static bool can_break(Session *session)
{
    return session_screen(session) == SCREEN_LENS && !session->tour->made && tests_path(session) &&
           session_report(session)->gates[mistake_of(session->tour)->gate] != OUTCOME_FAIL;
}

static bool can_repair(Session *session)
{
    return session_screen(session) == SCREEN_LENS && session->tour->made;
}

static void make_mistake(Session *session)
{
    const Mistake *mistake = mistake_of(session->tour);
    FileChange change = {.path = tests_path(session)};
    change.before = read_text(session, change.path);
    Text spoiled = {0};
    if (change.before && mistake->spoil) {
        spoiled.data = mistake->spoil(session->derived, change.before->data);
        spoiled.size = strlen(spoiled.data);
        change.after = &spoiled;
    }
    const Plan plan = {{&change, 1, 1}};
    if (change.before && write_now(session, &plan))
        session->tour->made = write_new(&plan, mistake->name);
}

/* It starts from the file as it is now, as the user may have mended some of it. */
static void repair(Session *session)
{
    Tour *tour = session->tour;
    const FileChange *made = tour->made->plan.changes.items;
    FileChange change = {.path = made->path, .before = read_text(session, made->path), .after = made->before};
    if (!write_now(session, &(Plan){{&change, 1, 1}}))
        return;
    writes_free(tour->made);
    *tour = (Tour){.next = tour->next + 1};
}

static const char *lens_advice(Pool *pool, Session *session)
{
    const Tour *tour = session->tour;
    const Mistake *mistake = mistake_of(tour);
    if (tour->made)
        return pool_format(pool, "%s Press %s to see it, %s to repair it.", mistake->lesson,
                           session_key(session, ACTION_NEXT), session_key(session, ACTION_REPAIR));
    if (!tests_path(session))
        return pool_format(pool, "There are no tests yet, so K1 fails. Press %s and write the scaffold.",
                           session_key(session, ACTION_SCAFFOLD));
    if (tour->next >= COUNT_OF(mistakes))
        return pool_format(pool,
                           "That is all three. Try %s for coverage or %s for the map, then run "
                           "contract-lens in a repository of your own.",
                           session_key(session, ACTION_COVERAGE), session_key(session, ACTION_MAP));
    return pool_format(pool, "%sPress %s to make classic mistake %zu of %zu: %s.",
                       tour->next ? "Repaired. " : "Five gates review the tests each time a file is saved. ",
                       session_key(session, ACTION_BREAK), tour->next + 1, COUNT_OF(mistakes), mistake->name);
}

const char *tour_advice(Pool *pool, Session *session)
{
    const char *open = session_key(session, ACTION_OPEN);
    switch (session_screen(session)) {
    case SCREEN_STACK:
        return pool_format(
            pool,
            "This throwaway bookshop has an OpenAPI contract, and no test that its API keeps it. "
            "Press %s to add some, or %s at any time to learn why.",
            open, session_key(session, ACTION_WHY));
    case SCREEN_OPTIN:
        return pool_format(
            pool,
            "Layer 1 is always written; Layer 2 is your choice. Press %s and watch the plan grow, then %s.",
            session_key(session, ACTION_YES), open);
    case SCREEN_SCAFFOLD:
        return pool_format(
            pool, "These tests come from the contract. Move down to read them, then press %s to write them.",
            open);
    case SCREEN_LENS:
        return lens_advice(pool, session);
    default:
        return NULL;
    }
}

const Offer tour_offers[] = {
    {ACTION_BREAK, "break it", can_break, make_mistake},
    {ACTION_REPAIR, "repair it", can_repair, repair},
    {0},
};
