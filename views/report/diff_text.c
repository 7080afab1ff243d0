/* `diff` as text: an entry for each cause, as a compiler would give it. */
#include "views/report/diff_text.h"

#include "views/report/writers.h"

enum { ENTRIES_MOST = 40, GISTS_MOST = 5, OPERATIONS_MOST = 3 };

/* One to a line, under one label. */
static void put_list(const Page *page, const char *label, const Strings *items, uint32_t first, uint32_t most)
{
    const uint32_t end = page->style.all || items->count <= most + 1 ? items->count : most;
    for (uint32_t i = first; i < items->count && i <= end; i++) {
        if (i == first)
            page_put_remark(page, label, "");
        else
            page_put(page, INK_PLAIN, "%8s", "");
        if (i < end)
            page_put(page, INK_PLAIN, "%s", items->items[i]);
        else
            page_put(page, INK_FAINT, "... and %u more", items->count - end);
        page_end_line(page);
    }
}

static void put_cause(const Page *page, const Cause *cause, bool names_service)
{
    static const Ink inks[STANDING_COUNT] = {INK_BAD, INK_NOTE, INK_WARNING, INK_GOOD};
    const ApiChange *first = cause->changes.items[0];
    const Standing standing = cause_standing(cause);
    page_put(page, INK_STRONG, "%s: ", location_text(page->pool, cause->at));
    page_put(page, inks[standing], "%s: ", standing_name(standing));
    page_put(page, INK_PLAIN, "%s%s%s: %s", names_service ? first->service->name : "",
             names_service ? ", " : "", cause_subject(page->pool, cause), cause->gists.items[0]);
    page_end_line(page);
    put_list(page, "and", &cause->gists, 1, GISTS_MOST);
    if (cause->operations.count > 1)
        put_list(page, "in", &cause->operations, 0, OPERATIONS_MOST);
    if (first->accepted) {
        page_put_remark(page, "reason", first->accepted);
        page_end_line(page);
    }
}

static void put_standing(const Page *page, const ApiDiff *diff, const Report *review, Standing standing)
{
    size_t count = 0;
    VEC_EACH (cause, diff->causes) {
        if (cause_standing(*cause) != standing || (review && cause_is_raised(*cause, review)))
            continue;
        if (!count)
            page_gap(page);
        if (++count <= ENTRIES_MOST || page->style.all)
            put_cause(page, *cause, diff->services.count > 1);
    }
    if (count > ENTRIES_MOST && !page->style.all) {
        page_put(page, INK_FAINT, "... and %zu more; --all shows them", count - ENTRIES_MOST);
        page_end_line(page);
    }
}

void page_put_changes(const Page *page, const ApiDiff *diff, const Report *review)
{
    for (Standing standing = review ? STANDING_UNKNOWN : STANDING_BREAKING; standing < STANDING_COUNT;
         standing++)
        put_standing(page, diff, review, standing);
}

void diff_text(Str *out, const ApiDiff *diff, const Doubts *problems, Style style)
{
    Page page = page_open(out, style);
    page_put_changes(&page, diff, NULL);
    page_put_warnings(&page, problems);
    page_gap(&page);
    if (diff->causes.count)
        page_put(&page, INK_STRONG, "Changes to the API: %s.", causes_count(page.pool, &diff->causes));
    else
        page_put(&page, INK_PLAIN, "No change to the API%s.",
                 problems->count ? ", as far as it can be read" : "");
    page_end_line(&page);
    page_close(&page);
}
