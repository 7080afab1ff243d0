/* Runs the tests, then shows whether each fails when the responses are corrupted. */
#include "core/base/path.h"
#include "views/lens.h"
#include "views/marks.h"
#include "views/teach.h"

#include <string.h>

enum { CELL = 7, ROOMY = 60, MOST_OUTPUT = 500 };

static const VerifyReport *report_of(const Session *session)
{
    return session->verify ? verify_report(session->verify) : NULL;
}

static bool is_running(Session *session)
{
    return session->verify && report_of(session)->verdict == VERIFY_RUNNING;
}

static Mark verdict_mark(const Session *session)
{
    static const Outcome outcomes[] = {[VERIFY_PASSED] = OUTCOME_PASS,
                                       [VERIFY_FAILED] = OUTCOME_FAIL,
                                       [VERIFY_INCONCLUSIVE] = OUTCOME_INCONCLUSIVE,
                                       [VERIFY_CANCELLED] = OUTCOME_SKIPPED};
    const VerifyReport *report = report_of(session);
    if (report->verdict == VERIFY_RUNNING)
        return (Mark){ROLE_ACCENT, spinner(session->tick)};
    const Mark mark = outcome_mark(outcomes[report->verdict]);
    return (Mark){report->outdated_by ? ROLE_MUTED : mark.role, mark.symbol};
}

static void add_progress(Line *line, const Session *session, bool roomy)
{
    static const char *const words[] = {[VERIFY_PASSED] = "PASSED",
                                        [VERIFY_FAILED] = "FAILED",
                                        [VERIFY_INCONCLUSIVE] = "INCONCLUSIVE",
                                        [VERIFY_CANCELLED] = "CANCELLED"};
    const VerifyReport *report = report_of(session);
    const Mark mark = verdict_mark(session);
    if (report->verdict != VERIFY_RUNNING) {
        line_column(line_mark(line, mark), mark.role, 0, words[report->verdict]);
        return;
    }
    for (VerifyStage stage = 0; stage < VERIFY_STAGE_COUNT; stage++) {
        const bool current = stage == report->stage;
        line_mark(line, current ? mark : (Mark){ROLE_MUTED, stage < report->stage ? "●" : "○"});
        if (current || roomy)
            line_add(line, current ? ROLE_STRONG : ROLE_MUTED, "%s  ", verify_stage_name(stage));
    }
}

/* Under a corruption, failing is what a good test does. */
static Outcome outcome_at(const VerifiedTest *test, VerifyStage stage)
{
    const TestOutcome outcome = test->outcomes[stage];
    if (outcome != TEST_PASSED && outcome != TEST_FAILED)
        return OUTCOME_SKIPPED;
    return (outcome == TEST_PASSED) == (stage == VERIFY_STAGE_TESTS) ? OUTCOME_PASS : OUTCOME_FAIL;
}

static void add_test(Listing *listing, const VerifiedTest *test)
{
    Row *row = listing_add(listing, test->name, 0, test);
    row->at = test->at;
    for (VerifyStage stage = VERIFY_STAGE_TESTS; stage < VERIFY_STAGE_COUNT; stage++) {
        row->to_mend |= outcome_at(test, stage) == OUTCOME_FAIL;
        const Mark mark = outcome_mark(outcome_at(test, stage));
        line_column(row->line, mark.role, listing->width >= ROOMY ? CELL : 2, mark.symbol);
    }
    /* The method comes first, or a narrow list would show little but one class's name. */
    const int class_length = (int)strcspn(test->name, ".( ");
    const bool has_class = test->name[class_length] == '.';
    line_column(row->line, ROLE_TEXT, 0, has_class ? test->name + class_length + 1 : test->name);
    if (has_class)
        line_add(row->line, ROLE_MUTED, "  %.*s", class_length, test->name);
    if (test->outcomes[VERIFY_STAGE_TESTS] == TEST_SKIPPED)
        row->line->tail = (Span){ROLE_MUTED, "skipped", 0};
    else if (row->to_mend)
        row->line->tail = (Span){
            ROLE_FAIL, test->outcomes[VERIFY_STAGE_TESTS] == TEST_FAILED ? "failed" : "stayed green", 0};
}

static void list(Listing *listing, Session *session)
{
    const VerifyReport *report = report_of(session);
    Row *row = listing_add(listing, "", 0, NULL);
    row->heading = true;
    if (!report) {
        listing->title = "Can the tests fail?";
        line_add(row->line, ROLE_STRONG, "Not run yet: %s runs them.", session_key(session, ACTION_OPEN));
        return;
    }
    listing->title =
        pool_format(listing->pool, "Tests of %s%s", report->service, report->outdated_by ? " · stale" : "");
    add_progress(row->line, session, listing->width >= ROOMY);
    if (report->outdated_by && report->verdict != VERIFY_RUNNING)
        line_add(row->line, ROLE_WARNING, "  Stale: %s has changed since", path_name(report->outdated_by));
    if (report->tests.count && listing->width >= ROOMY) {
        row = listing_add(listing, NULL, 0, NULL);
        row->heading = true;
        line_add(row->line, ROLE_MUTED,
                 "passes status type   body   (does it fail when that part is wrong?)");
    }
    VEC_EACH (test, report->tests)
        add_test(listing, test);
    if (report->tests.count)
        line_add(listing->status, ROLE_TEXT, "%zu passed · %zu failed · %zu skipped · %zu stayed green",
                 report->passed, report->failed, report->skipped, report->stayed_green);
}

static void add_run(Sheet *sheet, Session *session, const VerifyReport *report)
{
    sheet->title = report->command ? report->command : "Result";
    if (report->outdated_by)
        sheet_bullet(sheet, ROLE_WARNING, "!",
                     pool_format(sheet->pool, "%s has changed since this run began. Run the tests again.",
                                 report->outdated_by));
    if (report->summary)
        sheet_bullet(sheet, verdict_mark(session).role, verdict_mark(session).symbol, report->summary);
    VEC_EACH (error, report->errors)
        sheet_bullet(sheet, ROLE_FAIL, "✗", *error);
    if (report->summary && report->output.count)
        sheet_heading(sheet, "Output");
    for (uint32_t i = report->output.count > MOST_OUTPUT ? report->output.count - MOST_OUTPUT : 0;
         i < report->output.count; i++)
        line_column(sheet_line(sheet), ROLE_MUTED, 0, report->output.items[i]);
    if (is_running(session) && sheet->lines.count)
        sheet->anchor = vec_last(&sheet->lines);
}

static void add_outcomes(Sheet *sheet, Session *session, const VerifiedTest *test)
{
    static const char *const plain[] = {[TEST_NOT_RUN] = "did not run",
                                        [TEST_PASSED] = "passes",
                                        [TEST_FAILED] = "fails",
                                        [TEST_SKIPPED] = "is skipped"};
    static const char *const corrupted[] = {[TEST_NOT_RUN] = "not tried",
                                            [TEST_PASSED] = "stays green, so it would miss that fault",
                                            [TEST_FAILED] = "fails, as it should",
                                            [TEST_SKIPPED] = "not tried"};
    sheet->title = test->name;
    for (VerifyStage stage = VERIFY_STAGE_TESTS; stage < VERIFY_STAGE_COUNT; stage++) {
        Line *line = line_hang(line_mark(sheet_line(sheet), outcome_mark(outcome_at(test, stage))));
        if (stage == VERIFY_STAGE_TESTS)
            line_add(line, ROLE_TEXT, "As it is: %s", plain[test->outcomes[stage]]);
        else
            line_add(line, ROLE_TEXT, "With a wrong %s: %s", verify_stage_name(stage),
                     corrupted[test->outcomes[stage]]);
    }
    sheet_gap(sheet);
    if (test->message)
        sheet_text(sheet, ROLE_WARNING, "%s", test->message);
    if (test->at.path)
        sheet_place(sheet, "", test->at);
    lens_add_source(sheet, session, test->at);
}

static void detail(Sheet *sheet, Session *session)
{
    const Lesson *lesson = lesson_find("verify");
    if (session->row.item) {
        add_outcomes(sheet, session, session->row.item);
    } else if (session->verify) {
        add_run(sheet, session, report_of(session));
    } else {
        sheet->title = lesson->title;
        sheet_text(sheet, ROLE_TEXT, "%s\n\n%s It needs the .NET SDK.", lesson->summary, lesson->why);
    }
}

static void on_progress(void *context, const VerifyReport *report)
{
    Session *session = context;
    session->wants.draw = true;
    if (report->verdict != VERIFY_RUNNING && session_screen(session) != SCREEN_TEST)
        session_notify(session, verdict_mark(session).role, "%s%s", report->outdated_by ? "Stale: " : "",
                       report->summary);
}

static bool can_run(Session *session)
{
    return !is_running(session) && session_service(session) && !session->row.item;
}

static void run(Session *session)
{
    verify_free(session->verify);
    session->verify = verify_start(session->loop, session->root, session->scan, session_service(session),
                                   on_progress, session);
}

static void cancel(Session *session)
{
    verify_cancel(session->verify);
}

static const Offer offers[] = {
    {ACTION_OPEN, "run the tests", can_run, run},
    {ACTION_OPEN, "go to the test", has_place, show_place},
    {ACTION_OPEN, "choose a service", lacks_service, choose_service},
    {ACTION_CANCEL, "cancel", is_running, cancel},
    {ACTION_NEXT, NULL, NULL, seek_next},
    {ACTION_PREVIOUS, NULL, NULL, seek_previous},
    {ACTION_EDIT, "edit", has_place, edit_place},
    {ACTION_SERVICE, "service", has_services, choose_service},
    {ACTION_FILTER, NULL, NULL, start_filter},
    {ACTION_BACK, "back", NULL, go_back},
    {0},
};

const View test_view = {
    .name = "Test", .topic = "verify", .list_share = 50, .list = list, .detail = detail, .offers = offers};
