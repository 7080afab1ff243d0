#include "views/report/words.h"

#include "core/base/text.h"

static void add_count(Pool *pool, Strings *parts, size_t count, const char *what)
{
    if (count)
        vec_push(pool, parts, pool_format(pool, "%zu %s", count, what));
}

const char *defect_headline(Pool *pool, const Defect *defect)
{
    return pool_format(pool, "%s%s %s", defect->subject, defect->gate == GATE_API ? ":" : "", defect->brief);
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

Gate section_end(const Report *report, const ServiceReport *result)
{
    return report->trigger || result->drift.count ? SECTION_COUNT : GATE_COUNT;
}

size_t api_route_count(const Service *service)
{
    size_t count = 0;
    VEC_EACH (route, service->routes)
        count += route->kind == ROUTE_API;
    return count;
}
