#include "core/base/text.h"
#include "views/report/writers.h"

static void add_count(Pool *pool, Strings *parts, size_t count, const char *what)
{
    if (count)
        vec_push(pool, parts, pool_format(pool, "%zu %s", count, what));
}

const char *defect_headline(Pool *pool, const Defect *defect)
{
    return pool_format(pool, "%s %s", defect->subject, defect->brief);
}

const char *unknown_headline(Pool *pool, const Unknown *unknown)
{
    return unknown->subject ? pool_format(pool, "%s: %s", unknown->subject, unknown->reason)
                            : unknown->reason;
}

const char *findings_count(Pool *pool, const Report *report)
{
    size_t defects = 0, unknowns = 0;
    VEC_EACH (defect, report->defects)
        defects += !defect->preexisting;
    VEC_EACH (unknown, report->unknowns)
        unknowns += !unknown->preexisting;
    Strings parts = {0};
    add_count(pool, &parts, defects, defects == 1 ? "defect" : "defects");
    add_count(pool, &parts, unknowns, "inconclusive");
    add_count(pool, &parts, report->defects.count - defects + report->unknowns.count - unknowns,
              "preexisting");
    add_count(pool, &parts, report->allowed.count, "allowed");
    return text_join(pool, &parts, ", ");
}

Doubts scan_problems(Pool *pool, const Scan *scan)
{
    Doubts doubts = {0};
    VEC_EACH (doubt, scan->unread)
        vec_push(pool, &doubts, *doubt);
    VEC_EACH (service, scan->selected) {
        VEC_EACH (contract, (*service)->contracts) {
            VEC_EACH (problem, (*contract)->problems)
                vec_push(pool, &doubts, (Doubt){problem->at, problem->message});
            VEC_EACH (note, (*contract)->notes)
                vec_push(pool, &doubts, (Doubt){note->at, note->message});
        }
        VEC_EACH (doubt, (*service)->unread)
            vec_push(pool, &doubts, *doubt);
    }
    return doubts;
}

size_t api_route_count(const Service *service)
{
    size_t count = 0;
    VEC_EACH (route, service->routes)
        count += route->kind == ROUTE_API;
    return count;
}

const char *format_name(Format format)
{
    static const char *const names[FORMAT_COUNT] = {"text", "json", "yaml", "sarif", "github", "markdown"};
    return names[format];
}

void format_detect(Str *out, const Scan *scan, Style style)
{
    if (style.format == FORMAT_TEXT)
        detect_text(out, scan, style);
    else
        format_tree(out, detect_tree(scan), style.format);
}

void format_check(Str *out, const Scan *scan, Style style)
{
    if (style.format == FORMAT_TEXT)
        check_text(out, scan, style);
    else if (style.format == FORMAT_GITHUB)
        check_github(out, scan->report);
    else if (style.format == FORMAT_MARKDOWN)
        check_markdown(out, scan->report, style);
    else
        format_tree(out, style.format == FORMAT_SARIF ? check_sarif(scan->report) : check_tree(scan),
                    style.format);
}

void format_coverage(Str *out, const Scan *scan, Style style)
{
    if (style.format == FORMAT_TEXT)
        coverage_text(out, scan, style);
    else
        format_tree(out, coverage_tree(scan), style.format);
}

void format_blocker(Str *out, const Blocker *blocker, Style style)
{
    if (style.format == FORMAT_TEXT)
        blocker_text(out, blocker, style);
    else if (style.format == FORMAT_GITHUB)
        blocker_github(out, blocker);
    else if (style.format == FORMAT_MARKDOWN)
        blocker_markdown(out, blocker);
    else
        format_tree(out, style.format == FORMAT_SARIF ? blocker_sarif(blocker) : blocker_tree(blocker),
                    style.format);
}
