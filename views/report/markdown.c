/* `check` as GitHub-flavoured Markdown, for a pull request's comment or a job's summary. */
#include "core/lens/drift.h"
#include "views/report/shapes.h"
#include "views/report/writers.h"

#include <string.h>

/* A comment may hold 65,536 characters, so long lists are cut. */
enum { DEFECTS_MOST = 15, UNKNOWNS_MOST = 15, ALSO_MOST = 3, NAMED_MOST = 5, SHAPE_MOST = 12 };

typedef struct {
    Str *out;
    Pool *pool;
    const Report *report;
    const ApiDiff *diff; /* NULL for the whole tree */
    bool all;
} Document;

static const char *visible(Pool *pool, const char *text)
{
    Str shown = {0};
    format_visible(&shown, text);
    return str_finish(&shown, pool);
}

/* Text that is no markup, link or mention. A backslash does not stop a mention; a zero-width space does. */
static const char *prose(Pool *pool, const char *text)
{
    Str escaped = {0};
    for (text = visible(pool, text); *text; text++) {
        if (strchr("\\`*_[]<>|~&#$!", *text))
            str_add_char(&escaped, '\\');
        str_add_char(&escaped, *text);
        if (*text == '@')
            str_add(&escaped, "&#8203;");
    }
    return str_finish(&escaped, pool);
}

/* A code span, fenced by more backticks than the text has in a row. */
static const char *code(Pool *pool, const char *text)
{
    text = visible(pool, text);
    Str fence = {0};
    do
        str_add_char(&fence, '`');
    while (strstr(text, fence.data));
    const char *pad = fence.length > 1 ? " " : "";
    const char *span = pool_format(pool, "%s%s%s%s%s", fence.data, pad, text, pad, fence.data);
    str_done(&fence);
    return span;
}

static const char *place(Pool *pool, Location at)
{
    return code(pool, location_text(pool, at));
}

static const char *badge(Outcome outcome)
{
    static const char *const badges[] = {"➖ skipped", "✅ pass", "❔ inconclusive", "❌ fail"};
    return badges[outcome];
}

static void add_gates(const Document *document, const ServiceReport *result)
{
    str_add(document->out, "\n| Gate | Severity | Status | Evidence |\n| --- | --- | --- | --- |\n");
    for (Gate gate = GATE_K1; gate < section_end(document->report, result); gate++) {
        const GateInfo *info = gate_info(gate);
        str_format(document->out, "| %s %s | %s | %s | %s |\n", info->id, info->title, info->severity,
                   badge(result->gates[gate].outcome), prose(document->pool, result->gates[gate].summary));
    }
}

static void add_matrix(const Document *document)
{
    const Gate end = document->diff ? SECTION_COUNT : GATE_COUNT;
    str_add(document->out, "\n| Service |");
    for (Gate gate = GATE_K1; gate < end; gate++)
        str_format(document->out, " %s %s |", gate_info(gate)->id, gate_info(gate)->title);
    str_add(document->out, "\n| --- |");
    for (Gate gate = GATE_K1; gate < end; gate++)
        str_add(document->out, " --- |");
    str_add_char(document->out, '\n');
    VEC_EACH (result, document->report->services) {
        str_format(document->out, "| %s |", prose(document->pool, result->service->name));
        for (Gate gate = GATE_K1; gate < end; gate++)
            str_format(document->out, " %s |", badge(result->gates[gate].outcome));
        str_add_char(document->out, '\n');
    }
}

/* The lines of the shape that differ, as a block inside a list item. No line of it can close the fence, as
 * each starts with a sign. */
static void add_shapes(const Document *document, const Cause *cause)
{
    Pool *pool = document->pool;
    const ShapeRows rows = shape_rows(pool, &cause->changes.items[0]->difference);
    Str lines = {0};
    size_t shown = 0;
    VEC_EACH (row, rows) {
        if (!row->differs || ++shown > SHAPE_MOST)
            continue;
        if (row->old)
            str_format(&lines, "  - %s\n", visible(pool, row->old));
        if (row->new)
            str_format(&lines, "  + %s\n", visible(pool, row->new));
    }
    if (shown)
        str_format(document->out, "  ```diff\n%s  ```\n", str_text(&lines));
    str_done(&lines);
}

static void add_defect(const Document *document, const Defect *defect)
{
    Pool *pool = document->pool;
    Str *out = document->out;
    str_format(out, "- %s: **%s**%s\n", place(pool, defect->at), prose(pool, defect_headline(pool, defect)),
               defect->preexisting ? " (preexisting)" : "");
    str_format(out, "  - %s\n  - %s\n", prose(pool, defect->description), prose(pool, defect->suggestion));
    const size_t shown = document->all || defect->also.count < ALSO_MOST ? defect->also.count : ALSO_MOST;
    for (size_t i = 0; i < shown; i++)
        str_format(out, "%s%s", i ? ", " : "  - Also: ", place(pool, defect->also.items[i]));
    if (shown < defect->also.count)
        str_format(out, " and %zu more", defect->also.count - shown);
    str_add(out, shown ? "\n" : "");
}

static void add_rest(const Document *document, size_t count, size_t most)
{
    if (!document->all && count > most)
        str_format(document->out, "- and %zu more, which `contract-lens check --all` lists\n", count - most);
}

static void add_defects(const Document *document, Gate gate)
{
    const GateInfo *info = gate_info(gate);
    size_t count = 0;
    VEC_EACH (defect, document->report->defects) {
        if (defect->gate != gate || (defect->preexisting && !document->all))
            continue;
        if (!count)
            str_format(document->out, "\n### %s %s (%s)\n\n", info->id, info->title, info->severity);
        if (++count <= DEFECTS_MOST || document->all)
            add_defect(document, defect);
    }
    add_rest(document, count, DEFECTS_MOST);
}

static void add_some(const Document *document, const char *label, const Strings *items, uint32_t first,
                     const char *(*mark_up)(Pool *pool, const char *text))
{
    const uint32_t end =
        document->all || items->count < first + NAMED_MOST ? items->count : first + NAMED_MOST;
    for (uint32_t i = first; i < end; i++)
        str_format(document->out, "%s%s", i == first ? label : "; ",
                   mark_up(document->pool, items->items[i]));
    if (end < items->count)
        str_format(document->out, "; and %u more", items->count - end);
    str_add(document->out, first < end ? "\n" : "");
}

static void add_api_defect(const Document *document, const Defect *defect)
{
    Pool *pool = document->pool;
    const Cause *cause = defect->cause;
    str_format(document->out, "- **%s**, at %s", prose(pool, cause->gists.items[0]), place(pool, defect->at));
    if (document->report->services.count > 1)
        str_format(document->out, " in %s", prose(pool, defect->service->name));
    str_add_char(document->out, '\n');
    if (defect->kind <= DEFECT_NEW_DRIFT)
        add_shapes(document, cause);
    add_some(document, "  - Also: ", &cause->gists, 1, prose);
    add_some(document, "  - Affects ", &cause->operations, 0, code);
    if (defect->comment_at.path)
        str_format(document->out, "  - Its allow comment belongs in %s\n",
                   code(pool, defect->comment_at.path));
}

/* What to do is the same for all of a kind, so it is said once. */
static void add_api_defects(const Document *document, DefectKind kind)
{
    size_t count = 0;
    VEC_EACH (defect, document->report->defects) {
        if (defect->kind != kind)
            continue;
        if (!count)
            str_format(document->out, "\n### %s\n\n", api_defect_info(kind)->title);
        if (++count <= DEFECTS_MOST || document->all)
            add_api_defect(document, defect);
    }
    add_rest(document, count, DEFECTS_MOST);
    if (count)
        str_format(document->out,
                   "\n%s say why in a comment above the line: `contract-lens: allow api REASON`.\n",
                   api_defect_info(kind)->advice);
}

static void add_unknowns(const Document *document)
{
    Pool *pool = document->pool;
    size_t count = 0;
    VEC_EACH (unknown, document->report->unknowns) {
        if (unknown->preexisting && !document->all)
            continue;
        str_add(document->out, count ? "" : "\n### Inconclusive\n\n");
        if (++count <= UNKNOWNS_MOST || document->all)
            str_format(document->out, "- %s %s: %s\n", gate_info(unknown->gate)->id, place(pool, unknown->at),
                       prose(pool, unknown_headline(pool, unknown)));
    }
    add_rest(document, count, UNKNOWNS_MOST);
}

/* Those that fail nothing. */
static void add_changes(const Document *document, Standing standing, const char *heading)
{
    Pool *pool = document->pool;
    size_t count = 0;
    VEC_EACH (cause, document->diff->causes) {
        if (cause_standing(*cause) != standing || cause_is_raised(*cause, document->report))
            continue;
        if (!count)
            str_format(document->out, "\n### %s\n\n| Operation | Change | Line |\n| --- | --- | --- |\n",
                       heading);
        if (++count <= DEFECTS_MOST || document->all)
            str_format(document->out, "| %s | %s | %s |\n", prose(pool, cause_subject(pool, *cause)),
                       prose(pool, cause_brief(pool, *cause)),
                       prose(pool, location_text(pool, (*cause)->at)));
    }
    str_add(document->out, count > DEFECTS_MOST && !document->all ? "\n" : "");
    add_rest(document, count, DEFECTS_MOST);
}

static void add_drift(const Document *document)
{
    Pool *pool = document->pool;
    size_t count = 0;
    VEC_EACH (result, document->report->services)
        VEC_EACH (drift, result->drift) {
            str_add(document->out, count ? "" : "\n### Drift\n\n");
            if (++count <= DEFECTS_MOST || document->all)
                str_format(document->out, "- %s: %s\n", place(pool, drift->at),
                           prose(pool, drift_headline(pool, drift)));
        }
    add_rest(document, count, DEFECTS_MOST);
}

static void add_findings(const Document *document)
{
    Pool *pool = document->pool;
    const Report *report = document->report;
    const char *count = findings_count(pool, report);
    str_format(document->out, "## Contract lens: %s\n\nVerdict: **%s**%s%s.", review_name(report->verdict),
               outcome_name(report->verdict), *count ? ", with " : "", count);
    if (report->trigger)
        str_format(document->out, " Triggered because %s.", prose(pool, report->trigger));
    str_add_char(document->out, '\n');
    if (report->services.count == 1)
        add_gates(document, report->services.items);
    else
        add_matrix(document);
    for (DefectKind kind = DEFECT_BREAKING_CHANGE; kind <= DEFECT_LOST_COVERAGE; kind++)
        add_api_defects(document, kind);
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++)
        add_defects(document, gate);
    add_unknowns(document);
    str_add(document->out, report->allowed.count ? "\n### Allowed\n\n" : "");
    VEC_EACH (defect, report->allowed)
        str_format(document->out, "- %s %s: %s. Reason: %s\n", gate_info(defect->gate)->id,
                   place(pool, defect->at), prose(pool, defect_headline(pool, defect)),
                   prose(pool, defect->allowed_reason));
    if (document->diff) {
        add_changes(document, STANDING_UNKNOWN, "API changes that cannot be judged");
        add_changes(document, STANDING_HARMLESS, "Harmless API changes");
    }
    if (!document->diff || document->all)
        add_drift(document);
}

void check_markdown(Str *out, const Scan *scan, Style style)
{
    const Report *report = scan->report;
    const Document document = {out, pool_new(), report, scan->diff, style.all};
    if (report->triggered)
        add_findings(&document);
    else
        str_format(out, "## Contract lens: not triggered\n\nSkipped, as %s.\n", report->trigger);
    pool_free(document.pool);
}

void blocker_markdown(Str *out, const Blocker *blocker)
{
    Pool *pool = pool_new();
    str_format(out, "## Contract lens: blocked\n\n`%s`%s%s: %s\n", blocker->type,
               blocker->at.path ? " at " : "", blocker->at.path ? place(pool, blocker->at) : "",
               prose(pool, blocker->message));
    pool_free(pool);
}
