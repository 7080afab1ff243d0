#include "views/report/page.h"

#include "core/base/text.h"
#include "core/lens/drift.h"

Page page_open(Str *out, Style style)
{
    return (Page){out, style, pool_new()};
}

void page_close(Page *page)
{
    pool_free(page->pool);
    *page = (Page){0};
}

void page_put(const Page *page, Ink ink, const char *format, ...)
{
    static const char *const codes[] = {
        [INK_STRONG] = "1", [INK_FAINT] = "2",    [INK_GOOD] = "32",
        [INK_BAD] = "1;31", [INK_WARNING] = "33", [INK_NOTE] = "36",
    };
    va_list arguments;
    va_start(arguments, format);
    const char *text = pool_vformat(page->pool, format, arguments);
    va_end(arguments);
    const bool coloured = page->style.colour && ink != INK_PLAIN;
    if (coloured)
        str_format(page->out, "\033[%sm", codes[ink]);
    format_visible(page->out, text);
    if (coloured)
        str_add(page->out, "\033[0m");
}

void page_end_line(const Page *page)
{
    str_add_char(page->out, '\n');
}

void page_gap(const Page *page)
{
    const Str *out = page->out;
    while (out->length > 1 && !text_is(out->data + out->length - 2, "\n\n"))
        page_end_line(page);
}

Ink outcome_ink(Outcome outcome)
{
    static const Ink inks[] = {INK_FAINT, INK_GOOD, INK_WARNING, INK_BAD};
    return inks[outcome];
}

const char *outcome_symbol(const Page *page, Outcome outcome)
{
    static const char *const unicode[] = {"-", "✓", "?", "✗"}, *const ascii[] = {"-", "+", "?", "x"};
    return page->style.ascii ? ascii[outcome] : unicode[outcome];
}

void page_put_locations(const Page *page, const Locations *locations, size_t most)
{
    const size_t shown = page->style.all || locations->count < most ? locations->count : most;
    for (size_t i = 0; i < shown; i++) {
        const Location at = locations->items[i];
        if (i && text_is(at.path, locations->items[i - 1].path))
            page_put(page, INK_PLAIN, ", :%d", at.line);
        else
            page_put(page, INK_PLAIN, "%s%s", i ? ", " : "", location_text(page->pool, at));
    }
    if (shown < locations->count)
        page_put(page, INK_FAINT, " and %zu more", locations->count - shown);
}

void page_put_warnings(const Page *page, const Doubts *problems)
{
    if (problems->count)
        page_gap(page);
    VEC_EACH (problem, *problems) {
        page_put(page, INK_STRONG, "%s: ", location_text(page->pool, problem->at));
        page_put(page, INK_WARNING, "warning: ");
        page_put(page, INK_PLAIN, "%s", problem->reason);
        page_end_line(page);
    }
}

void page_put_problems(const Page *page, const Scan *scan)
{
    const Doubts problems = scan_problems(page->pool, scan);
    page_put_warnings(page, &problems);
}

void page_put_excerpt(const Page *page, Location at, const char *excerpt)
{
    if (!excerpt || !*excerpt)
        return;
    page_put(page, INK_FAINT, "%6d | ", at.line);
    page_put(page, INK_PLAIN, "%s", excerpt);
    page_end_line(page);
}

void page_put_remark(const Page *page, const char *label, const char *text)
{
    page_put(page, INK_NOTE, "%6s: ", label);
    page_put(page, INK_PLAIN, "%s", text);
}

void page_put_drift(const Page *page, const ServiceReport *result)
{
    enum { DRIFT_MOST = 15 };
    const uint32_t shown =
        page->style.all || result->drift.count < DRIFT_MOST ? result->drift.count : DRIFT_MOST;
    for (uint32_t i = 0; i < shown; i++) {
        const Drift *drift = &result->drift.items[i];
        page_put(page, INK_WARNING, "  drift: ");
        page_put(page, INK_PLAIN, "%s", drift_headline(page->pool, drift));
        page_put(page, INK_FAINT, "  %s", location_text(page->pool, drift->at));
        page_end_line(page);
    }
    if (shown < result->drift.count) {
        page_put(page, INK_FAINT, "  ... and %u more; --all shows them", result->drift.count - shown);
        page_end_line(page);
    }
}
