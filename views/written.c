/* A scaffold's way to the disk, and the structured result that follows. */
#include "views/excerpt.h"
#include "views/report/scaffold_text.h"
#include "views/view.h"
#include "views/write.h"

static void show_result(Session *session, const Write *write)
{
    (void)write;
    session_open(session, SCREEN_WRITTEN);
}

const char *scaffold_headline(Pool *pool, const Scaffold *scaffold)
{
    const char *kept =
        scaffold->kept ? pool_format(pool, " %s already tested.", counted(pool, scaffold->kept, "response"))
                       : "";
    if (!scaffold->tests.count)
        return pool_format(pool, "There is no Layer 1 test left to add for %s.%s", scaffold->service->name,
                           kept);
    return pool_format(pool, "%s will run, and %s left for you to arrange.%s",
                       counted(pool, scaffold->running, "test"),
                       scaffold->skipped ? pool_format(pool, "%zu %s", scaffold->skipped,
                                                       scaffold->skipped == 1 ? "is" : "are")
                                         : "none is",
                       kept);
}

void write_propose_scaffold(Session *session, const Scaffold *scaffold)
{
    if (!scaffold->plan.changes.count) {
        session_notify(session, ROLE_WARNING, "%s",
                       scaffold->blocker
                           ? scaffold->blocker
                           : "The scaffold has nothing to add here. A skipped test may be waiting.");
        return;
    }
    Write *write = write_new(&scaffold->plan, "Write the scaffold");
    write_note(write, "%s", scaffold_headline(write->pool, scaffold));
    write_note(write, "Nothing is staged or committed, and production code is not touched.");
    Str result = {0};
    format_scaffold(&result, session->scan, scaffold, true, (Style){.format = FORMAT_YAML});
    write->result = str_finish(&result, write->pool);
    write->test_command = pool_strdup(write->pool, scaffold->test_command);
    write->skipped = scaffold->skipped;
    write->then = show_result;
    write_propose(session, write);
}

static Line *add_step(Sheet *sheet, int number)
{
    return line_hang(line_add(sheet_line(sheet), ROLE_ACCENT, "%d. ", number));
}

static void detail(Sheet *sheet, Session *session)
{
    const Write *write = session->written;
    sheet->title =
        pool_format(sheet->pool, "Wrote %s", counted(sheet->pool, write->plan.changes.count, "file"));
    line_add(add_step(sheet, 1), ROLE_TEXT, "Press %s to see the lens review them.",
             session_key(session, ACTION_OPEN));
    line_add(add_step(sheet, 2), ROLE_TEXT,
             "Run them on the Test screen (%s), or with:", session_key(session, ACTION_TEST));
    line_add(line_hang(line_add(sheet_line(sheet), ROLE_TEXT, "   ")), ROLE_STRONG, "%s",
             write->test_command);
    line_add(add_step(sheet, 3), ROLE_TEXT, "%s",
             write->skipped
                 ? pool_format(sheet->pool,
                               "Arrange what each of the %zu skipped asks for (%s shows them), then commit.",
                               write->skipped, session_key(session, ACTION_COVERAGE))
                 : "Commit them.");
    sheet_heading(sheet, "Result");
    excerpt_snippet(sheet, "yaml", write->result);
}

static const Offer offers[] = {
    {ACTION_OPEN, "open the lens", NULL, go_lens},
    {ACTION_TEST, "test", NULL, go_test},
    {ACTION_BACK, "back", NULL, go_back},
    {0},
};

const View written_view = {
    .name = "Result", .topic = "layer-1", .popup = true, .detail = detail, .offers = offers};
