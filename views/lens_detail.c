/* The live panel's detail: the source behind the selected row, and what the contract promises. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/lens/drift.h"
#include "core/lens/promise.h"
#include "views/excerpt.h"
#include "views/lens.h"
#include "views/marks.h"
#include "views/routes.h"
#include "views/teach.h"

enum { TALL = 24, LABEL = 9, MOST_ALSO = 8 };

void lens_add_source(Sheet *sheet, Session *session, Location at)
{
    if (!at.path)
        return;
    const int after = sheet->height >= TALL ? sheet->height / 4 : sheet->height / 4 + 1;
    excerpt_around(sheet, session, at, sheet->height >= TALL ? 4 : 1, after);
}

/* About how many rows the sheet's lines take once they wrap. */
static int rows_taken(const Sheet *sheet)
{
    int rows = 0;
    VEC_EACH (line, sheet->lines) {
        size_t length = 0;
        VEC_EACH (span, (*line)->spans)
            length += strlen(span->text);
        rows += 1 + (int)length / (sheet->width > 0 ? sheet->width : 1);
    }
    return rows;
}

/* Gives up the source's context until what is said about it starts in view. */
static void leave_room_below(Sheet *sheet)
{
    enum { ROOM = 3 };
    while (sheet->lines.count > 1 && rows_taken(sheet) > sheet->height - ROOM) {
        sheet->lines.count--;
        if (sheet->lines.items[sheet->lines.count]->marked)
            memmove(sheet->lines.items, sheet->lines.items + 1, sheet->lines.count * sizeof(Line *));
    }
}

/* In words, as the contract's own lines may be no more than a $ref. */
static void add_declared(Sheet *sheet, const Promise *promise)
{
    VEC_EACH (content, promise->declared->contents) {
        Strings members = {0};
        const Schema *schema = content->schema;
        schema = schema && schema->type == SCHEMA_ARRAY ? schema->items : schema;
        for (uint32_t i = 0; schema && i < schema->members.count; i++)
            if (schema->members.items[i].required)
                vec_push(sheet->pool, &members, schema->members.items[i].name);
        Line *line = line_column(sheet_field(sheet, LABEL, "Body"), ROLE_STRING, 0, content->media_type);
        if (members.count)
            line_add(line, ROLE_TEXT, ", %s %s", schema == content->schema ? "with" : "each item with",
                     text_join(sheet->pool, &members, ", "));
    }
    if (promise->headers.count)
        line_column(sheet_field(sheet, LABEL, "Headers"), ROLE_TEXT, 0,
                    text_join(sheet->pool, &promise->headers, ", "));
}

void lens_add_promise(Sheet *sheet, Session *session, const Promise *promise, int most)
{
    if (promise->declared) {
        sheet_place(sheet, "The contract promises · ", promise->declared->at);
        add_declared(sheet, promise);
        excerpt_block(sheet, session, promise->declared->at, most);
    } else if (promise->returned && promise->returned->at.path) {
        sheet_place(sheet, "The source returns · ", promise->returned->at);
        excerpt_around(sheet, session, promise->returned->at, 1, 2);
    }
}

static void add_evidence(Sheet *sheet, const GateResult *result)
{
    if (result->outcome != OUTCOME_PASS)
        return;
    for (uint32_t i = 0; i < result->evidence.count && i < MOST_ALSO; i++) {
        const Evidence *evidence = &result->evidence.items[i];
        Line *line = line_hang(line_column(sheet_line(sheet), ROLE_TEXT, 2, ""));
        line_place(line_column(line, ROLE_TEXT, 0, evidence->subject), evidence->at);
    }
    if (result->evidence.count > MOST_ALSO)
        sheet_text(sheet, ROLE_MUTED, "  … and %u more", result->evidence.count - MOST_ALSO);
}

static void add_gate(Sheet *sheet, Session *session, const GateInfo *info)
{
    const Report *report = session_report(session);
    const Gate gate = lens_gate(session);
    const bool fails = report->gates[gate] == OUTCOME_FAIL;
    sheet->title = pool_format(sheet->pool, "%s %s%s%s", info->id, info->title, fails ? " · " : "",
                               fails ? info->severity : "");
    sheet_text(sheet, ROLE_TEXT, "%s", lesson_find(info->id)->summary);
    sheet_gap(sheet);
    int widest = 0;
    VEC_EACH (result, report->services)
        if (text_columns(result->service->name) > widest)
            widest = text_columns(result->service->name);
    VEC_EACH (result, report->services) {
        Line *line = line_mark(sheet_line(sheet), outcome_mark(result->gates[gate].outcome));
        if (report->services.count > 1)
            line_column(line_column(line, ROLE_STRONG, widest < sheet->width / 2 - 2 ? widest : 0,
                                    result->service->name),
                        ROLE_TEXT, 0, " ");
        line_column(line_hang(line), ROLE_TEXT, 0, result->gates[gate].summary);
    }
    if (report->services.count == 1)
        add_evidence(sheet, &report->services.items[0].gates[gate]);
    sheet_heading(sheet, "Why it matters");
    sheet_text(sheet, ROLE_MUTED, "%s", lesson_find(info->id)->why);
}

static void add_defect(Sheet *sheet, Session *session, const Defect *defect)
{
    lens_add_source(sheet, session, defect->at);
    leave_room_below(sheet);
    if (sheet->height >= TALL)
        sheet_gap(sheet);
    if (defect->allowed_reason)
        sheet_bullet(sheet, ROLE_MUTED, "Allowed:", defect->allowed_reason);
    if (defect->preexisting)
        sheet_text(sheet, ROLE_MUTED, "The base of your change has this too, so it fails nothing.");
    sheet_bullet(sheet, ROLE_FAIL, "✗", defect->description);
    sheet_bullet(sheet, ROLE_ACCENT, "→", defect->suggestion);
    if (defect->promise)
        lens_add_promise(sheet, session, defect->promise, TALL / 2);
    if (defect->also.count)
        sheet_heading(sheet, "Also tested at");
    for (uint32_t i = 0; i < defect->also.count && i < MOST_ALSO; i++)
        sheet_text(sheet, ROLE_MUTED, "%s", location_text(sheet->pool, defect->also.items[i]));
    if (defect->also.count > MOST_ALSO)
        sheet_text(sheet, ROLE_MUTED, "… and %u more", defect->also.count - MOST_ALSO);
}

static void add_group(Sheet *sheet, Session *session, const DefectGroup *group)
{
    sheet->title = counted(sheet->pool, group->defects.count, "response");
    sheet_bullet(sheet, ROLE_FAIL, "✗",
                 pool_format(sheet->pool, "No test asserts their %s.",
                             missing_words(sheet->pool, &group->defects.items[0]->missing)));
    sheet_bullet(sheet, ROLE_ACCENT, "→",
                 pool_format(sheet->pool, "%s previews one edit for them all, and %s undoes it.",
                             session_key(session, ACTION_FIX), session_key(session, ACTION_UNDO)));
    Map counts = {0};
    Strings files = {0};
    VEC_EACH (defect, group->defects) {
        void **slot = map_slot(sheet->pool, &counts, (*defect)->at.path);
        if (!*slot) {
            *slot = POOL_NEW(sheet->pool, size_t);
            vec_push(sheet->pool, &files, (*defect)->at.path);
        }
        ++*(size_t *)*slot;
    }
    sheet_heading(sheet, "In %s", counted(sheet->pool, files.count, "file"));
    VEC_EACH (file, files)
        line_column(
            line_hang(line_add(sheet_line(sheet), ROLE_MUTED, "%4zu  ", *(size_t *)map_get(&counts, *file))),
            ROLE_TEXT, 0, path_name(*file));
}

static void add_remark(Sheet *sheet, Session *session, Outcome outcome, const char *subject,
                       const char *remark)
{
    lens_add_source(sheet, session, session->row.at);
    sheet_gap(sheet);
    sheet_bullet(sheet, outcome_mark(outcome).role, outcome_mark(outcome).symbol,
                 subject && remark ? pool_format(sheet->pool, "%s: %s", subject, remark)
                 : subject         ? subject
                                   : remark);
}

void lens_detail(Sheet *sheet, Session *session)
{
    const Row *row = &session->row;
    const Unknown *unknown = row->item;
    const Evidence *evidence = row->item;
    const Mended *mended = row->item;
    sheet->title = location_text(sheet->pool, row->at);
    switch (row->kind) {
    case LENS_GATE:
    case LENS_MORE:
        add_gate(sheet, session, row->item);
        break;
    case LENS_GROUP:
        add_group(sheet, session, row->item);
        break;
    case LENS_DEFECT:
        add_defect(sheet, session, row->item);
        break;
    case LENS_UNKNOWN:
        add_remark(sheet, session, OUTCOME_INCONCLUSIVE, unknown->subject, unknown->reason);
        break;
    case LENS_EVIDENCE:
        add_remark(sheet, session, OUTCOME_PASS, evidence->subject, evidence->brief);
        break;
    case LENS_MENDED:
        add_remark(sheet, session, OUTCOME_PASS, mended->subject, "this is no longer a defect.");
        break;
    case LENS_DRIFT:
        add_remark(sheet, session, OUTCOME_INCONCLUSIVE, "Drift", drift_headline(sheet->pool, row->item));
        break;
    default:
        sheet->title = "Reviewing a change";
        sheet_text(sheet, ROLE_STRONG, "%s", session_report(session)->trigger);
        sheet_gap(sheet);
        sheet_text(sheet, ROLE_TEXT, "%s", lesson_find("change")->why);
    }
}
