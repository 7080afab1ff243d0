/* Runs the tests, then shows whether each fails when the responses are corrupted. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/teaching.h"
#include "views/lens.h"
#include "views/marks.h"
#include "views/teach.h"

#include <string.h>

enum { CELL = 7, ROOMY = 60, MOST_OUTPUT = 500 };
enum { ROW_RUN, ROW_RESPONSE, ROW_TEST, ROW_CALL };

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
        return (Mark){ROLE_ACCENT, spinner(session->progress.tick)};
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
    if (report->total)
        line_add(line, ROLE_MUTED, "%zu of %zu", report->done, report->total);
    else if (report->done)
        line_add(line, ROLE_MUTED, "%zu", report->done);
}

static Outcome part_outcome(const MeasuredResponse *response, const MeasuredPart *part)
{
    if (part->notice == NOTICE_SEEN)
        return OUTCOME_PASS;
    if (!response->subject || !part->needed || part->notice == NOTICE_ABSENT)
        return OUTCOME_SKIPPED;
    return part->notice == NOTICE_MISSED ? OUTCOME_FAIL : OUTCOME_INCONCLUSIVE;
}

/* The worst of the parts whose names start so. */
static Outcome column_outcome(const MeasuredResponse *response, const char *start)
{
    Outcome worst = OUTCOME_SKIPPED;
    VEC_EACH (part, response->parts)
        if (text_starts((*part)->name, start) && part_outcome(response, *part) > worst)
            worst = part_outcome(response, *part);
    return worst;
}

static void add_response(Listing *listing, const MeasuredResponse *response)
{
    static const char *const columns[] = {"status", "content-type", "body", "header:"};
    Row *row = listing_add(listing, response->name, ROW_RESPONSE, response);
    row->at = response->at;
    row->to_mend = response_outcome(listing->pool, response) > OUTCOME_PASS;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const Mark mark = outcome_mark(column_outcome(response, columns[i]));
        line_column(row->line, mark.role, listing->width >= ROOMY ? CELL : 2, mark.symbol);
    }
    line_column(row->line, response->subject ? ROLE_TEXT : ROLE_MUTED, 0, response->name);
    VEC_EACH (part, response->parts)
        if (part_is_disputed(*part))
            row->line->tail = (Span){ROLE_WARNING, "lens differs", 0};
    if (response->breaches.count)
        row->line->tail = (Span){ROLE_FAIL, "breaks the contract", 0};
    else if (response_is_undeclared(response))
        row->line->tail = (Span){ROLE_WARNING, "undeclared", 0};
}

static Outcome test_outcome(const MeasuredTest *test)
{
    return test->outcome == TEST_SKIPPED                        ? OUTCOME_SKIPPED
           : test->outcome == TEST_FAILED || test->missed.count ? OUTCOME_FAIL
                                                                : OUTCOME_PASS;
}

static void add_test(Listing *listing, const MeasuredTest *test)
{
    Row *row = listing_add(listing, test->name, ROW_TEST, test);
    row->at = test->at;
    row->to_mend = test->outcome == TEST_FAILED;
    line_mark(row->line, outcome_mark(test_outcome(test)));

    /* The method comes first, or a narrow list would show little but one class's name. */
    const int class_length = (int)strcspn(test->name, ".( ");
    const bool has_class = test->name[class_length] == '.';
    line_column(row->line, ROLE_TEXT, 0, has_class ? test->name + class_length + 1 : test->name);
    if (has_class)
        line_add(row->line, ROLE_MUTED, "  %.*s", class_length, test->name);
    if (test->outcome == TEST_SKIPPED)
        row->line->tail = (Span){ROLE_MUTED, "skipped", 0};
    else if (test_outcome(test) == OUTCOME_FAIL)
        row->line->tail = (Span){ROLE_FAIL, row->to_mend ? "failed" : "stayed green", 0};
}

static void add_call(Listing *listing, const LiveCall *call)
{
    const char *key = text_concat(listing->pool, call->address, " ", call->test, NULL);
    Row *row = listing_add(listing, key, ROW_CALL, call);
    row->at = call->at;
    row->to_mend = true;
    line_column(line_mark(row->line, outcome_mark(OUTCOME_FAIL)), ROLE_TEXT, 0, call->address);
    row->line->tail = (Span){ROLE_FAIL, "refused", 0};
}

static void add_heading(Listing *listing, const char *text)
{
    Row *row = listing_add(listing, NULL, ROW_RUN, NULL);
    row->heading = true;
    line_column(row->line, ROLE_MUTED, 0, text);
}

/* What failed comes first. The responses wait for the end, when their parts are settled. */
static void add_measurement(Listing *listing, const Measurement *measured, bool running)
{
    VEC_EACH (test, measured->tests)
        if (test->outcome == TEST_FAILED)
            add_test(listing, test);
    VEC_EACH (call, measured->calls)
        add_call(listing, call);
    if (!running && measured->responses.count) {
        add_heading(listing, listing->width >= ROOMY ? "status type   body   header (does a test notice it?)"
                                                     : "s t b h noticed?");
        VEC_EACH (response, measured->responses)
            add_response(listing, *response);
        add_heading(listing, "Tests");
    }
    VEC_EACH (test, measured->tests)
        if (test->outcome != TEST_FAILED)
            add_test(listing, test);
}

static void list(Listing *listing, Session *session)
{
    const VerifyReport *report = report_of(session);
    Row *row = listing_add(listing, "", ROW_RUN, NULL);
    row->heading = true;
    if (!report) {
        listing->title = "Can the tests fail?";
        line_add(row->line, ROLE_STRONG, "Not run yet: %s runs them.", session_key(session, ACTION_OPEN));
        return;
    }
    listing->title = pool_format(listing->pool, "Tests of %s%s", report->service->name,
                                 report->outdated_by ? " · stale" : "");
    add_progress(row->line, session, listing->width >= ROOMY);
    if (report->outdated_by && report->verdict != VERIFY_RUNNING)
        line_add(row->line, ROLE_WARNING, "  Stale: %s has changed since", path_name(report->outdated_by));
    add_measurement(listing, &report->measured, report->verdict == VERIFY_RUNNING);
    if (report->measured.tests.count)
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

static void add_source(Sheet *sheet, Session *session, Location at)
{
    sheet_gap(sheet);
    if (at.path)
        sheet_place(sheet, "", at);
    lens_add_source(sheet, session, at);
}

static const char *notice_words(Pool *pool, const MeasuredResponse *response, const MeasuredPart *part)
{
    if (part->by)
        return pool_format(pool, "%s fails, as it should", part->by);
    if (part->notice == NOTICE_UNMEASURED)
        return response->failing
                   ? "not measured, as a test that gets it fails"
                   : "not measured, as its test does not get it, or does not pass, each time that it runs";
    return response->subject && part->needed ? "every test stays green, so that fault would be missed"
                                             : "every test stays green, which K4 allows";
}

static void describe_response(Sheet *sheet, Session *session, const MeasuredResponse *response)
{
    sheet->title = response->name;
    VEC_EACH (breach, response->breaches)
        sheet_bullet(sheet, ROLE_FAIL, "✗", pool_format(sheet->pool, "It breaks the contract: %s", *breach));
    if (response_is_undeclared(response))
        sheet_bullet(sheet, ROLE_WARNING, "!", "The contract does not declare this status.");
    if (!response->subject)
        sheet_text(sheet, ROLE_MUTED, "No passing test is about this response, so K4 asks nothing of it.");
    VEC_EACH (item, response->parts) {
        const MeasuredPart *part = *item;
        if (part->trials.count || (response->subject && part->notice != NOTICE_ABSENT))
            line_add(line_hang(line_mark(sheet_line(sheet), outcome_mark(part_outcome(response, part)))),
                     ROLE_TEXT, "With a wrong %s: %s", part_words(sheet->pool, part->name),
                     notice_words(sheet->pool, response, part));
        if (part_is_disputed(part))
            sheet_bullet(sheet, ROLE_WARNING, "!", part_dispute(sheet->pool, part));
    }
    add_source(sheet, session, response->at);
}

static void describe_test(Sheet *sheet, Session *session, const MeasuredTest *test)
{
    static const char *const words[] = {
        [TEST_PASSED] = "It passes.", [TEST_FAILED] = "It fails.", [TEST_SKIPPED] = "It is skipped."};
    sheet->title = test->name;
    sheet_text(sheet, ROLE_TEXT, "%s", words[test->outcome]);
    VEC_EACH (part, test->noticed)
        sheet_bullet(sheet, ROLE_PASS, "✓",
                     pool_format(sheet->pool, "It notices a wrong %s.", part_words(sheet->pool, *part)));
    VEC_EACH (part, test->missed)
        sheet_bullet(
            sheet, ROLE_FAIL, "✗",
            pool_format(sheet->pool, "It stays green on a wrong %s.", part_words(sheet->pool, *part)));
    if (test->message)
        sheet_text(sheet, ROLE_WARNING, "%s", test->message);
    add_source(sheet, session, test->at);
}

static void describe_call(Sheet *sheet, Session *session, const LiveCall *call)
{
    sheet->title = call->address;
    sheet_text(sheet, ROLE_TEXT,
               "This live host was called %s%s. The call was refused here, but goes out in any other run of "
               "the tests. Give that client a stub.",
               call->test ? "in " : "outside any test", call->test ? call->test : "");
    add_source(sheet, session, call->at);
}

static void detail(Sheet *sheet, Session *session)
{
    const Lesson *lesson = lesson_find("verify");
    if (session->row.kind == ROW_RESPONSE) {
        describe_response(sheet, session, session->row.item);
    } else if (session->row.kind == ROW_TEST) {
        describe_test(sheet, session, session->row.item);
    } else if (session->row.kind == ROW_CALL) {
        describe_call(sheet, session, session->row.item);
    } else if (session->verify) {
        add_run(sheet, session, report_of(session));
    } else {
        sheet->title = lesson->title;
        sheet_text(sheet, ROLE_TEXT, "%s\n\n%s It needs %s.", lesson->summary, lesson->why,
                   session->scan->adapter->teaching->toolchain);
    }
}

void hear_test_run(Session *session, const VerifyReport *report)
{
    session->wants.draw = true;
    if (report->verdict != VERIFY_RUNNING)
        session_choices_changed(session); /* the next scan takes the results into its report */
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
    session->wants.run_tests = true;
}

static void cancel(Session *session)
{
    session->wants.cancel_tests = true;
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
