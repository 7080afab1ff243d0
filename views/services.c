/* The service picker. */
#include "core/base/text.h"
#include "views/marks.h"
#include "views/view.h"

enum { NAME = 32, GATES = 21 };

static void list(Listing *listing, Session *session)
{
    listing->title = "Choose a service";
    line_add(listing_add(listing, "", 0, NULL)->line, ROLE_STRONG, "All services");
    if (!session->scan)
        return;
    VEC_EACH (service, session->scan->facts.services) {
        Line *line = listing_add(listing, service->project, 0, service)->line;
        const ServiceReport *result =
            session_report(session) ? report_on(session_report(session), service) : NULL;
        const bool roomy = listing->width >= NAME + GATES;
        line_mark(line, result ? outcome_mark(result->verdict) : (Mark){ROLE_TEXT, " "});
        line_column(line, ROLE_TEXT, roomy ? NAME : 0, service->name);
        if (result && roomy)
            line_gates(line_add(line, ROLE_TEXT, " "), result->gates);
        else
            line_add(line, ROLE_MUTED, " %s", service->project);
    }
}

static void take(Session *session)
{
    session_close(session);
    session_choose_service(session, session->row.item);
}

static bool on_row(Session *session)
{
    return session->row.key != NULL;
}

static const Offer offers[] = {
    {ACTION_OPEN, "choose", on_row, take},
    {ACTION_FILTER, "filter", NULL, start_filter},
    {ACTION_BACK, "back", NULL, go_back},
    {0},
};

const View services_view = {
    .name = "Services", .topic = "stack", .popup = true, .list = list, .offers = offers};
