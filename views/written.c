/* A scaffold's way to the disk, and the structured result that follows. */
#include "views/excerpt.h"
#include "views/report/format.h"
#include "views/view.h"
#include "views/write.h"

static const char *structured_result(Pool *pool, const Scan *scan, const Scaffold *scaffold)
{
    Strings files = {0};
    VEC_EACH (change, scaffold->plan.changes)
        vec_push(pool, &files, change->path);
    cJSON *tree = cJSON_CreateObject();
    tree_add_text(tree, "status", "ok");
    tree_add_text(tree, "capability", "contract-testing");
    tree_add_text(tree, "stack", scan->adapter->stack);
    cJSON_AddBoolToObject(tree, "microcks", scaffold->microcks);
    tree_add_strings(tree, "files", &files);
    tree_add_text(tree, "testCommand", scaffold->test_command);
    Str text = {0};
    format_tree(&text, tree, FORMAT_YAML);
    return str_finish(&text, pool);
}

static void show_result(Session *session, const Write *write)
{
    (void)write;
    session_open(session, SCREEN_WRITTEN);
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
    write_note(write, "Nothing is staged or committed, and production code is not touched.");
    write->result = structured_result(write->pool, session->scan, scaffold);
    write->test_command = pool_strdup(write->pool, scaffold->test_command);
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
    line_add(add_step(sheet, 3), ROLE_TEXT, "Arrange what any skipped test asks for, then commit.");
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
