#include "views/reviewing.h"

#include "core/base/text.h"
#include "core/fix/fix.h"
#include "views/write.h"

bool is_in_git(Session *session)
{
    return session->branch != NULL;
}

void show_scope(Session *session, ScanScope scope)
{
    session->choices.scope = scope;
    session_question_changed(session);
}

static void set_base(Session *session, const char *ref)
{
    keep_text(&session->choices.since, *ref ? ref : "HEAD");
    session->choices.change_scope = SCOPE_SINCE;
    show_scope(session, SCOPE_SINCE);
}

void ask_for_base(Session *session)
{
    session_ask(session,
                (Question){.label = "Review my change since (a branch or commit)", .answer = set_base}, NULL);
}

/* A scan may have come in while the reason was typed. */
static const Defect *defect_to_allow(const Session *session)
{
    const Report *report = session_report(session);
    for (uint32_t i = 0; report && i < report->defects.count; i++)
        if (text_is(report->defects.items[i].identity, session->question.row_key))
            return &report->defects.items[i];
    return NULL;
}

static void allow_because(Session *session, const char *reason)
{
    const Defect *defect = defect_to_allow(session);
    if (!defect) {
        session_notify(session, ROLE_WARNING, "That defect is gone.");
        return;
    }
    Plan plan = {0};
    Error error = {0};
    if (fix_plan_allow(&plan, session->derived.pool, session->scan, defect, reason, &error))
        write_propose(session,
                      write_new(&plan, pool_format(session->derived.pool, "Allow %s", defect->subject)));
    else
        session_notify(session, ROLE_FAIL, "%s", error.message);
    error_done(&error);
}

void ask_to_allow(Session *session)
{
    session_ask(session, (Question){.label = "Reason to allow it", .answer = allow_because}, NULL);
}

void read_detail(Session *session)
{
    session_cursor(session)->in_detail = true;
}
