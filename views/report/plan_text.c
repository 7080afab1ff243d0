#include "views/report/plan_text.h"

#include "core/base/text.h"
#include "views/report/page.h"

static Ink ink_of(const char *line, bool in_hunk)
{
    if (!in_hunk)
        return INK_STRONG;
    if (*line == '+')
        return INK_GOOD;
    if (*line == '-')
        return INK_BAD;
    return *line == '@' ? INK_NOTE : INK_PLAIN;
}

static void put_change(const Page *page, const FileChange *change)
{
    const char *diff = text_replace(page->pool, change_preview(page->pool, change), "\r\n", "\n");
    const Strings lines = text_split(page->pool, text_replace(page->pool, diff, "\t", "    "), '\n');
    bool in_hunk = false;
    VEC_EACH (line, lines) {
        in_hunk = in_hunk || text_starts(*line, "@@");
        page_put(page, ink_of(*line, in_hunk), "%s", *line);
        page_end_line(page);
    }
}

void format_plan(Str *out, const Plan *plan, Style style, bool for_terminal)
{
    Page page = page_open(out, style);
    if (for_terminal || style.colour) {
        VEC_EACH (change, plan->changes)
            put_change(&page, change);
    } else {
        str_add(out, plan_diff(page.pool, plan));
    }
    page_close(&page);
}
