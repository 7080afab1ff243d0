/* GitHub Actions workflow commands, which show as annotations on a pull request. */
#include "core/lens/drift.h"
#include "views/report/writers.h"

#include <string.h>

/* The runner decodes %25, %0D and %0A everywhere, and %3A and %2C in a property. */
static void add_escaped(Str *out, const char *text, const char *special)
{
    Str escaped = {0};
    for (; *text; text++) {
        if (strchr(special, *text))
            str_format(&escaped, "%%%02X", (unsigned char)*text);
        else
            str_add_char(&escaped, *text);
    }
    format_visible(out, str_text(&escaped));
    str_done(&escaped);
}

static void annotate(Str *out, const char *level, Location at, const char *title, const char *message)
{
    str_format(out, "::%s ", level);
    if (at.path) {
        str_add(out, "file=");
        add_escaped(out, at.path, "%\r\n:,");
        str_add_char(out, ',');
    }
    if (at.path && at.line > 0)
        str_format(out, "line=%d,", at.line);
    str_add(out, "title=");
    add_escaped(out, title, "%\r\n:,");
    str_add(out, "::");
    add_escaped(out, message, "%\r\n");
    str_add_char(out, '\n');
}

static const char *title_of(Pool *pool, Gate gate, const char *remark)
{
    return pool_format(pool, "%s %s (%s)", gate_info(gate)->id, gate_info(gate)->title, remark);
}

void check_github(Str *out, const Report *report)
{
    Pool *pool = pool_new();
    /* GitHub shows only the first few annotations of a step, so what the base had is only counted. */
    VEC_EACH (defect, report->defects)
        if (!defect->preexisting)
            annotate(out, "error", defect->at,
                     title_of(pool, defect->gate, gate_info(defect->gate)->severity),
                     pool_format(pool, "%s\n%s", defect->description, defect->suggestion));
    VEC_EACH (unknown, report->unknowns)
        if (!unknown->preexisting)
            annotate(out, "warning", unknown->at, title_of(pool, unknown->gate, "inconclusive"),
                     unknown_headline(pool, unknown));
    VEC_EACH (defect, report->allowed)
        annotate(out, "notice", defect->at, title_of(pool, defect->gate, "allowed"),
                 pool_format(pool, "%s\nReason: %s", defect->description, defect->allowed_reason));
    VEC_EACH (result, report->services)
        for (uint32_t i = 0; !report->trigger && i < result->drift.count; i++)
            annotate(out, "notice", result->drift.items[i].at, title_of(pool, GATE_API, "drift"),
                     drift_headline(pool, &result->drift.items[i]));

    const char *detail = report->triggered ? findings_count(pool, report) : report->trigger;
    str_format(out, "contract-lens: %s (%s)%s%s\n",
               report->triggered ? review_name(report->verdict) : "not triggered",
               outcome_name(report->verdict), detail && *detail ? ": " : "", detail ? detail : "");
    pool_free(pool);
}

void blocker_github(Str *out, const Blocker *blocker)
{
    annotate(out, "error", blocker->at, blocker->type, blocker->message);
}
