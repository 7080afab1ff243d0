#include "core/lens/report.h"

#include "core/base/text.h"

static const GateInfo gates[SECTION_COUNT] = {
    [GATE_K1] = {"K1", "Baseline present", "blocker",
                 "A running test sends an API request through an in-process client."},
    [GATE_K2] = {"K2", "Microcks matches opt-in", "high",
                 "The Microcks layer is present if, and only if, the opt-in is true."},
    [GATE_K3] = {"K3", "Result asserted", "blocker", "A failed Microcks run fails its test."},
    [GATE_K4] = {"K4", "Response asserted", "high",
                 "Each tested response has its status, content type, body and required headers asserted."},
    [GATE_K5] = {"K5", "No live call", "blocker",
                 "No provider test can reach a live host over HTTP. Databases, brokers and vendor SDKs are "
                 "not judged."},
    [GATE_API] =
        {"api", "Changes to the API", "blocker",
         "The change breaks no client, adds no drift, and leaves no operation or response untested."},
};

const GateInfo *gate_info(Gate gate)
{
    return &gates[gate];
}

ServiceReport *report_on(const Report *report, const Service *service)
{
    ServiceReport *result = service ? map_get(&report->by_project, service->project) : NULL;
    return result && result->service == service ? result : NULL;
}

bool gate_parse(Gate *gate, const char *id)
{
    for (Gate each = GATE_K1; each < SECTION_COUNT; each++)
        if (text_is_nocase(gates[each].id, id)) {
            *gate = each;
            return true;
        }
    return false;
}

const ApiDefectInfo *api_defect_info(DefectKind kind)
{
    static const ApiDefectInfo kinds[] = {
        [DEFECT_BREAKING_CHANGE] =
            {"breaking-change", "Breaking changes", "This breaks clients of",
             "Keep what clients rely on. If the break is meant, raise the contract's major version, or"},
        [DEFECT_OPENED_OPERATION] = {"opened-operation", "Operations opened to more callers",
                                     "Callers who were kept out can now reach",
                                     "Bring the protection back. If it is meant to go,"},
        [DEFECT_NEW_DRIFT] = {"new-drift", "New drift", "The source and the contract now disagree on",
                              "Make the two agree. If they are meant to differ,"},
        [DEFECT_UNTESTED_OPERATION] =
            {"untested-operation", "New operations without a test", "No running test requests",
             "Add a test: `contract-lens scaffold` previews one. If it needs none,"},
        [DEFECT_LOST_COVERAGE] =
            {"lost-coverage", "Responses that lost their tests", "Tests no longer hold the service to",
             "Bring the tests back: `contract-lens scaffold` previews them. If they are not needed,"},
    };
    return &kinds[kind];
}

const char *outcome_name(Outcome outcome)
{
    static const char *const names[] = {"skipped", "pass", "inconclusive", "fail"};
    return names[outcome];
}

const char *covered_name(Covered state)
{
    static const char *const names[] = {"none", "partial", "full"};
    return names[state];
}

const char *review_name(Outcome verdict)
{
    return verdict <= OUTCOME_PASS ? "APPROVED" : "NEEDS_REWORK";
}

int location_compare(Location a, Location b)
{
    const int order = a.path == b.path ? 0 : strcmp(a.path ? a.path : "", b.path ? b.path : "");
    return order ? order : (a.line > b.line) - (a.line < b.line);
}

const char *location_text(Pool *pool, Location at)
{
    const char *path = at.path ? at.path : "";
    return at.line > 0 ? pool_format(pool, "%s:%d", path, at.line) : path;
}

const char *counted(Pool *pool, size_t count, const char *noun)
{
    return pool_format(pool, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}
