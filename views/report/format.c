/* Hands each result to the writer of its format. */
#include "views/report/writers.h"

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
        check_markdown(out, scan, style);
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

void format_diff(Str *out, const ApiDiff *diff, const Doubts *problems, Style style)
{
    if (style.format == FORMAT_TEXT)
        diff_text(out, diff, problems, style);
    else
        format_tree(out, diff_tree(diff, problems), style.format);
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
