/* `coverage` as text: a line for each declared response, then drift and totals. */
#include "core/base/text.h"
#include "core/lens/promise.h"
#include "views/report/page.h"
#include "views/report/writers.h"

enum { TESTS_MOST = 1, PATH_COLUMN_MOST = 56, UNTESTED_MOST = 40 };

static int path_width(const ServiceReport *result)
{
    size_t widest = 0;
    VEC_EACH (row, result->coverage) {
        const size_t width = strlen(row->promise.path);
        if (width > widest && width <= PATH_COLUMN_MOST)
            widest = width;
    }
    return (int)widest;
}

static void put_row(const Page *page, const CoverageRow *row, int width)
{
    static const Ink inks[] = {
        [COVERED_NONE] = INK_FAINT, [COVERED_PARTIAL] = INK_WARNING, [COVERED_FULL] = INK_GOOD};
    page_put(page, INK_PLAIN, "  %-7s %-*s  %-7s ", row->promise.method, width, row->promise.path,
             row->status);
    page_put(page, inks[row->state], "%-*s", row->tests.count ? 9 : 0, covered_name(row->state));
    page_put_locations(page, &row->tests, TESTS_MOST);
    if (row->state == COVERED_PARTIAL && row->missing.count)
        page_put(page, INK_WARNING, "  lacks %s", missing_words(page->pool, &row->missing));
    page_end_line(page);
}

static void put_rows(const Page *page, const ServiceReport *result)
{
    const int width = path_width(result);
    size_t untested = 0;
    VEC_EACH (row, result->coverage)
        if (row->state != COVERED_NONE || page->style.all || ++untested <= UNTESTED_MOST)
            put_row(page, row, width);
    if (untested > UNTESTED_MOST) {
        page_put(page, INK_FAINT, "  ... and %zu more with no test; --all shows them",
                 untested - UNTESTED_MOST);
        page_end_line(page);
    }
}

static void put_service(const Page *page, const ServiceReport *result)
{
    Strings contracts = {0};
    VEC_EACH (contract, result->service->contracts)
        if (!(*contract)->broken && !(*contract)->pinned)
            vec_push(page->pool, &contracts, (*contract)->path);
    page_gap(page);
    page_put(page, INK_STRONG, "%s", result->service->name);
    page_put(page, INK_FAINT, "  as declared by %s",
             contracts.count ? text_join(page->pool, &contracts, ", ") : "the source");
    page_end_line(page);
    put_rows(page, result);
    page_put_drift(page, result);
    page_put(page, INK_STRONG, "  %zu of %s asserted in full", result->covered[COVERED_FULL],
             counted(page->pool, result->coverage.count, "response"));
    page_put(page, INK_PLAIN, ", %zu in part, %zu not at all", result->covered[COVERED_PARTIAL],
             result->covered[COVERED_NONE]);
    page_end_line(page);
}

void coverage_text(Str *out, const Scan *scan, Style style)
{
    Page page = page_open(out, style);
    VEC_EACH (result, scan->report->services)
        put_service(&page, result);
    page_put_problems(&page, scan);
    page_close(&page);
}
