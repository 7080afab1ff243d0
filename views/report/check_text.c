/* `check` as text: the findings as a compiler would give them, then the gates, and the verdict last. */
#include "core/base/map.h"
#include "views/report/diff_text.h"
#include "views/report/writers.h"

/* How much is shown of one gate's findings in one service, unless all is asked for. */
enum { FULL_MOST = 5, BRIEF_MOST = 15, ALSO_MOST = 3 };

typedef struct {
    const Page *page;
    const Report *report;
    const Service *service; /* NULL for what concerns none */
    Gate gate;
    VEC(const Defect *) defects;
    VEC(const Unknown *) unknowns;
    bool headed;
    size_t shown;
    size_t folded;
    Map folded_files;
} Section;

static void put_heading(Section *section)
{
    if (section->headed)
        return;
    section->headed = true;
    const GateInfo *info = gate_info(section->gate);
    page_gap(section->page);
    page_put(section->page, INK_STRONG, "%s %s", info->id, info->title);
    page_put(section->page, INK_PLAIN, " (%s)", info->severity);
    if (section->service && section->report->services.count > 1)
        page_put(section->page, INK_PLAIN, " in %s", section->service->name);
    page_gap(section->page);
}

/* Starts a finding with its first line. Returns whether its details should follow. */
static bool put_finding(Section *section, Location at, Ink ink, const char *label, const char *headline)
{
    const Page *page = section->page;
    put_heading(section);
    if (!page->style.all && section->shown >= FULL_MOST + BRIEF_MOST) {
        section->folded++;
        map_put(page->pool, &section->folded_files, at.path ? at.path : "", section);
        return false;
    }
    page_put(page, INK_STRONG, "%s: ", location_text(page->pool, at));
    page_put(page, ink, "%s[%s]: ", label, gate_info(section->gate)->id);
    page_put(page, INK_PLAIN, "%s", headline);
    page_end_line(page);
    return ++section->shown <= FULL_MOST || page->style.all;
}

static void put_defect(Section *section, const Defect *defect)
{
    const Page *page = section->page;
    if (!put_finding(section, defect->at, defect->preexisting ? INK_FAINT : INK_BAD,
                     defect->preexisting ? "preexisting" : "error", defect_headline(page->pool, defect)))
        return;
    if (defect->kind != DEFECT_NO_BASELINE || defect->test) /* a project file's first line says nothing */
        page_put_excerpt(page, defect->at, defect->excerpt);
    page_put_remark(page, "why", defect->description);
    page_end_line(page);
    page_put_remark(page, "help", defect->suggestion);
    page_end_line(page);
    if (defect->also.count) {
        page_put_remark(page, "also", "");
        page_put_locations(page, &defect->also, ALSO_MOST);
    }
    page_gap(page);
}

static void put_unknown(Section *section, const Unknown *unknown)
{
    const Page *page = section->page;
    if (put_finding(section, unknown->at, INK_WARNING, "inconclusive",
                    unknown_headline(page->pool, unknown))) {
        page_put_excerpt(page, unknown->at, unknown->excerpt);
        page_gap(page);
    }
}

/* Says how many were left out, and starts counting anew. */
static void put_fold(Section *section)
{
    const size_t files = section->folded_files.count;
    if (section->folded)
        page_put(section->page, INK_FAINT, "... and %zu more in %zu %s; --all shows every one in full",
                 section->folded, files, files == 1 ? "file" : "files");
    if (section->shown)
        page_gap(section->page);
    section->shown = section->folded = 0;
    section->folded_files = (Map){0};
}

static void put_section(Section *section)
{
    VEC_EACH (defect, section->defects)
        put_defect(section, *defect);
    put_fold(section);
    VEC_EACH (unknown, section->unknowns)
        put_unknown(section, *unknown);
    put_fold(section);
}

/* By gate, then by service; what concerns none that was judged comes last. */
static Section *section_for(Section *sections, const Report *report, Gate gate, const Service *service)
{
    const ServiceReport *result = report_on(report, service);
    const size_t count = report->services.count;
    Section *section =
        &sections[gate * (count + 1) + (result ? (size_t)(result - report->services.items) : count)];
    section->gate = gate;
    section->service = result ? service : NULL;
    return section;
}

static void put_sections(const Page *page, const Report *report)
{
    const size_t count = SECTION_COUNT * ((size_t)report->services.count + 1);
    Section *sections = pool_alloc(page->pool, count * sizeof *sections);
    VEC_EACH (defect, report->defects) {
        Section *section = section_for(sections, report, defect->gate, defect->service);
        if (!defect->preexisting || page->style.all)
            vec_push(page->pool, &section->defects, defect);
    }
    VEC_EACH (unknown, report->unknowns) {
        Section *section = section_for(sections, report, unknown->gate, unknown->service);
        if (!unknown->preexisting || page->style.all)
            vec_push(page->pool, &section->unknowns, unknown);
    }
    for (Section *section = sections; section < sections + count; section++) {
        section->page = page;
        section->report = report;
        put_section(section);
    }
}

static void put_allowed(const Page *page, const Report *report)
{
    page_gap(page);
    VEC_EACH (defect, report->allowed) {
        page_put(page, INK_STRONG, "%s: ", location_text(page->pool, defect->at));
        page_put(page, INK_NOTE, "allowed[%s]: ", gate_info(defect->gate)->id);
        page_put(page, INK_PLAIN, "%s", defect_headline(page->pool, defect));
        page_end_line(page);
        page_put_remark(page, "reason", defect->allowed_reason);
        page_end_line(page);
    }
}

static void put_evidence(const Page *page, const Evidence *evidence)
{
    page_put(page, INK_FAINT, "      %s: ", location_text(page->pool, evidence->at));
    page_put(page, INK_PLAIN, "%s: %s", evidence->subject, evidence->brief);
    page_end_line(page);
}

static void put_gate(const Page *page, Gate gate, const GateResult *result)
{
    const Ink ink = outcome_ink(result->outcome);
    page_put(page, ink, "  %s ", outcome_symbol(page, result->outcome));
    page_put(page, INK_PLAIN, "%s %-*s", gate_info(gate)->id, gate == GATE_API ? 23 : 24,
             gate_info(gate)->title);
    page_put(page, ink, "%-13s", outcome_name(result->outcome));
    page_put(page, result->outcome == OUTCOME_SKIPPED ? INK_FAINT : INK_PLAIN, "%s", result->summary);
    page_end_line(page);
    if (page->style.all)
        VEC_EACH (evidence, result->evidence)
            put_evidence(page, evidence);
}

static void put_service(const Page *page, const Report *report, const ServiceReport *result)
{
    page_gap(page);
    page_put(page, INK_STRONG, "%s", result->service->name);
    page_put(page, INK_FAINT, "  %s", result->service->project);
    page_end_line(page);
    for (Gate gate = GATE_K1; gate < section_end(report, result); gate++)
        put_gate(page, gate, &result->gates[gate]);
    if (!report->trigger || page->style.all)
        page_put_drift(page, result);
}

static void put_verdict(const Page *page, const Report *report)
{
    const char *count = findings_count(page->pool, report);
    page_gap(page);
    if (report->trigger) {
        page_put(page, INK_PLAIN, "Triggered: %s", report->trigger);
        page_end_line(page);
    }
    page_put(page, outcome_ink(report->verdict), "%s", review_name(report->verdict));
    page_put(page, INK_PLAIN, " (%s)%s%s", outcome_name(report->verdict), *count ? ": " : "", count);
    page_end_line(page);
}

void check_text(Str *out, const Scan *scan, Style style)
{
    const Report *report = scan->report;
    Page page = page_open(out, style);
    if (report->triggered) {
        put_sections(&page, report);
        put_allowed(&page, report);
        if (scan->diff)
            page_put_changes(&page, scan->diff, report);
        VEC_EACH (result, report->services)
            put_service(&page, report, result);
        put_verdict(&page, report);
    } else {
        page_put(&page, INK_PLAIN, "Not triggered (skipped): %s.", report->trigger);
        page_end_line(&page);
    }
    page_close(&page);
}
