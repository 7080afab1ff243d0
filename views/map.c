/* The chain from engineer to reviewer, with this repository's state on each link. */
#include "views/marks.h"
#include "views/view.h"

#include <string.h>

enum { NAME = 12, JOB = 25, ROOMY = 72 };

typedef struct {
    const char *name, *job, *topic;
    void (*state)(Line *line, Session *session);
    const char *role;
} Link;

static void engineer(Line *line, Session *session)
{
    line_add(line, ROLE_TEXT, "working on %s", session->branch ? session->branch : "this folder");
}

static void optin_state(Line *line, Session *session)
{
    const Optin *optin = session_optin(session);
    if (optin->blocker.type)
        line_add(line, ROLE_FAIL, "✗ blocked: %s", optin->blocker.type);
    else
        line_add(line, ROLE_TEXT, "Microcks is %s, by %s", optin->microcks ? "on" : "off",
                 optin_source_name(optin->source));
}

static void stack_state(Line *line, Session *session)
{
    const Adapter *adapter = session->scan->adapter;
    line_add(line_mark(line, outcome_mark(adapter ? OUTCOME_PASS : OUTCOME_FAIL)), ROLE_TEXT,
             "%s is supported", adapter ? adapter->title : "no stack here");
}

static void services_state(Line *line, Session *session)
{
    size_t contracts = 0;
    VEC_EACH (service, session->scan->facts.services)
        contracts += service->contracts.count;
    line_add(line, ROLE_TEXT, "%s, %s", counted(line->pool, session->scan->facts.services.count, "service"),
             counted(line->pool, contracts, "contract"));
}

static void add_gates(Line *line, const Session *session, const char *gates)
{
    const Report *report = session_report(session);
    for (const char *digit = gates; report && *digit; digit++) {
        const Gate gate = (Gate)(*digit - '1');
        const Mark mark = outcome_mark(report->gates[gate]);
        line_add(line, mark.role, "%s %s %s  ", mark.symbol, gate_info(gate)->id,
                 outcome_name(report->gates[gate]));
    }
}

static void layer_1(Line *line, Session *session)
{
    add_gates(line, session, "145");
}

static void layer_2(Line *line, Session *session)
{
    add_gates(line, session, "23");
}

static void lens(Line *line, Session *session)
{
    const Report *report = session_report(session);
    if (report)
        line_add(line, ROLE_TEXT, "%s, %u inconclusive, %u allowed",
                 counted(line->pool, report->defects.count, "defect"), report->unknowns.count,
                 report->allowed.count);
}

static void reviewer(Line *line, Session *session)
{
    if (session_report(session))
        line_verdict(line, session_report(session)->verdict);
    else
        line_add(line, ROLE_MUTED, "no verdict while blocked");
}

static const Link links[] = {
    {"● You", "ask for contract tests", "roles", engineer,
     "You build the feature and own its business tests. The contract tests are written for you, and you "
     "check "
     "them by seeing them fail and then pass."},
    {"↓ Opt-in", "Microcks too, or not", "roles", optin_state,
     "Whether to add Microcks is settled first: by your choice on screen, else by your team's file, else it "
     "is "
     "off."},
    {"↓ Stack", "language and framework", "roles", stack_state,
     "The files show what the service is built with. For a stack that is not supported, nothing is guessed."},
    {"↓ Scaffold", "writes the tests", "roles", services_state,
     "It finds the services, their routes and their contracts, and writes test files only. It never "
     "commits."},
    {"├─ Layer 1", "in memory, always", "layer-1", layer_1,
     "Always written. Tests that host the service in memory and assert each response. K1 checks that they "
     "exist, K4 that they assert enough, and K5 that they call no live host."},
    {"├─ Layer 2", "Microcks, on opt-in", "layer-2", layer_2,
     "Added on opt-in, never in place of Layer 1. Microcks replays the contract's examples against the "
     "service. K2 checks that it matches the opt-in, and K3 that its result is asserted."},
    {"↓ Lens", "reviews them", "contract", lens,
     "Reads those tests and decides the five gates. It runs nothing and changes nothing."},
    {"● Reviewer", "gets the verdict", "change", reviewer,
     "Gets the lens's verdict. Only a pass is APPROVED: a failed or inconclusive gate means NEEDS REWORK."},
};

static void list(Listing *listing, Session *session)
{
    listing->title = "From your change to its review";
    for (const Link *link = links; link < links + COUNT_OF(links); link++) {
        Row *row = listing_add(listing, link->name, 0, link);
        row->topic = link->topic;
        line_column(row->line, ROLE_ACCENT, NAME, link->name);
        if (listing->width >= ROOMY)
            line_column(row->line, ROLE_MUTED, JOB, link->job);
        if (session->scan)
            link->state(row->line, session);
    }
}

static void detail(Sheet *sheet, Session *session)
{
    const Link *link = session->row.item;
    sheet->title = strchr(link->name, ' ') + 1;
    sheet_text(sheet, ROLE_TEXT, "%s", link->role);
}

static const Offer offers[] = {
    {ACTION_BACK, "close", NULL, go_back},
    {ACTION_GLOSSARY, "glossary", NULL, open_glossary},
    {0},
};

const View map_view = {.name = "Map", .list = list, .detail = detail, .offers = offers};
