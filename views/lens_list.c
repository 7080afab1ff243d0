/* The live panel's list: each gate, and under it its defects or the evidence for its pass. */
#include "core/base/text.h"
#include "core/lens/drift.h"
#include "views/lens.h"
#include "views/marks.h"

enum { TITLE = 24, SEVERITY = 9, SUBJECT = 25, ROOMY = 60, BAR = 10 };

typedef struct {
    Listing *listing;
    Session *session;
    const Report *report;
    Gate gate, end;
    size_t room, left_out; /* rows that the gate may still show, and those that it did not */
    size_t shares[SECTION_COUNT];
    int subject_width;
} Builder;

static const char *summary_of(Pool *pool, const Report *report, Gate gate)
{
    if (report->services.count <= 1)
        return report->services.count ? report->services.items[0].gates[gate].summary : "";
    size_t alike = 0, defects = 0;
    VEC_EACH (result, report->services)
        alike += result->gates[gate].outcome == report->gates[gate];
    VEC_EACH (defect, report->defects)
        defects += defect->gate == gate && !defect->preexisting;
    const char *outcome = defects ? counted(pool, defects, "defect") : outcome_name(report->gates[gate]);
    const size_t others = report->services.count - alike;
    if (report->gates[gate] == OUTCOME_PASS && others && !defects)
        return pool_format(pool, "pass in %s, skipped in %zu", counted(pool, alike, "service"), others);
    return pool_format(pool, "%s in %zu of %u services", outcome, alike, report->services.count);
}

static void add_gate(const Builder *builder)
{
    const GateInfo *info = gate_info(builder->gate);
    const News *news = &builder->session->news;
    const Outcome outcome = builder->report->gates[builder->gate];
    Row *row = listing_add(builder->listing, info->id, LENS_GATE, info);
    row->topic = info->id;
    row->heading = true;
    Line *line = line_mark(row->line, outcome_mark(outcome));
    line_add(line, outcome_mark(outcome).role, "%s ", info->id);
    line_column(line, outcome == OUTCOME_SKIPPED ? ROLE_MUTED : ROLE_STRONG,
                TITLE - (builder->gate == GATE_API), info->title);
    if (builder->listing->width >= ROOMY) {
        line_column(line, ROLE_MUTED, SEVERITY, info->severity);
        line_column(line, ROLE_TEXT, 0, summary_of(line->pool, builder->report, builder->gate));
    }
    if (news->broken_in[builder->gate])
        line->tail = (Span){ROLE_FRESH, " new ", 0};
    else if (news->mended_in[builder->gate])
        line->tail = (Span){ROLE_PASS, "mended", 0};
}

/* A row under the gate, or NULL if it is folded away. The selected row always shows, in another's place. */
static Row *add_child(Builder *builder, LensRow kind, const void *item, const char *key, Location at)
{
    const Cursor *cursor = &builder->session->cursors[SCREEN_LENS];
    if (!builder->room && !text_is(key, cursor->key)) {
        builder->left_out++;
        return NULL;
    }
    if (builder->room) {
        builder->room--;
    } else if (!vec_last(&builder->listing->rows).heading) {
        builder->listing->rows.count--;
        builder->left_out++;
    }
    Row *row = listing_add(builder->listing, key, (int)kind, item);
    row->at = at;
    row->topic = gate_info(builder->gate)->id;
    line_place(line_column(row->line, ROLE_TEXT, 0, "  "), at);
    return row;
}

/* Among several services, a subject alone does not say whose it is. */
static Line *describe(const Builder *builder, Row *row, Mark mark, const Service *service,
                      const char *subject)
{
    Line *line = line_mark(row->line, mark);
    subject = subject ? subject : "";
    if (service && builder->report->services.count > 1 && !text_is(subject, service->name))
        subject = pool_format(line->pool, "%s: %s", service->name, subject);
    const bool short_one = (int)strlen(subject) < builder->subject_width;
    line_column(line, ROLE_TEXT, short_one ? builder->subject_width : 0, subject);
    return line_column(line, ROLE_TEXT, 0, short_one ? "" : "  ");
}

static void add_defect(Builder *builder, const Defect *defect)
{
    Row *row = add_child(builder, LENS_DEFECT, defect, defect->identity, defect->at);
    if (!row)
        return;
    row->to_mend = !defect->allowed_reason && !defect->preexisting;
    const Mark mark = row->to_mend ? outcome_mark(OUTCOME_FAIL) : (Mark){ROLE_MUTED, "·"};
    Line *line = describe(builder, row, mark, defect->service, defect->subject);
    if (news_is_broken(&builder->session->news, defect) && row->to_mend) {
        line_column(line_column(line, ROLE_FRESH, 0, " new "), ROLE_TEXT, 0, " ");
        line->tail.role = ROLE_TEXT;
    }
    if (defect->allowed_reason)
        line_add(line, ROLE_MUTED, "allowed: %s", defect->allowed_reason);
    else
        line_add(line, row->to_mend ? ROLE_WARNING : ROLE_MUTED, "%s%s",
                 defect->preexisting ? "preexisting: " : "", defect->brief);
}

/* What just broke comes first and what is preexisting last, so that neither hides the rest. */
static void add_defects(Builder *builder)
{
    enum { BROKEN, USUAL, PREEXISTING };
    for (int rank = BROKEN; rank <= PREEXISTING; rank++)
        VEC_EACH (defect, builder->report->defects) {
            if (defect->gate != builder->gate)
                continue;
            const int own = news_is_broken(&builder->session->news, defect) ? BROKEN : USUAL;
            if ((defect->preexisting ? PREEXISTING : own) == rank)
                add_defect(builder, defect);
        }
}

static void add_unknowns(Builder *builder)
{
    VEC_EACH (unknown, builder->report->unknowns) {
        if (unknown->gate != builder->gate)
            continue;
        const char *key = pool_format(builder->listing->pool, "?%d %s %s %s", unknown->gate,
                                      unknown->service ? unknown->service->name : "",
                                      location_text(builder->listing->pool, unknown->at),
                                      unknown->subject ? unknown->subject : unknown->reason);
        Row *row = add_child(builder, LENS_UNKNOWN, unknown, key, unknown->at);
        if (!row)
            continue;
        row->to_mend = !unknown->preexisting;
        line_column(describe(builder, row, outcome_mark(OUTCOME_INCONCLUSIVE), unknown->service,
                             unknown->subject ? unknown->subject : "not followed"),
                    ROLE_MUTED, 0, unknown->reason);
    }
}

static void add_mended(Builder *builder)
{
    VEC_EACH (mended, builder->session->news.mended) {
        Row *row = mended->gate == builder->gate
                       ? add_child(builder, LENS_MENDED, mended, mended->identity, mended->at)
                       : NULL;
        if (row)
            line_add(describe(builder, row, outcome_mark(OUTCOME_PASS), NULL, mended->subject), ROLE_PASS,
                     "mended (was: %s)", mended->brief);
    }
}

static void add_evidence(Builder *builder)
{
    VEC_EACH (result, builder->report->services)
        VEC_EACH (evidence, result->gates[builder->gate].evidence) {
            const char *key = pool_format(builder->listing->pool, "+%d %s %s %s", builder->gate,
                                          result->service->name, evidence->subject ? evidence->subject : "",
                                          evidence->at.path ? evidence->at.path : "");
            Row *row = add_child(builder, LENS_EVIDENCE, evidence, key, evidence->at);
            if (row)
                line_column(
                    describe(builder, row, outcome_mark(OUTCOME_PASS), result->service, evidence->subject),
                    ROLE_MUTED, 0, evidence->brief);
        }
}

/* In the whole tree it fails nothing; of a change, what is new is among the defects. */
static void add_drift(Builder *builder)
{
    VEC_EACH (result, builder->report->services)
        VEC_EACH (drift, result->drift) {
            Pool *pool = builder->listing->pool;
            const char *key =
                text_concat(pool, "!", result->service->project, drift_headline(pool, drift), NULL);
            Row *row = add_child(builder, LENS_DRIFT, drift, key, drift->at);
            if (row)
                line_column(describe(builder, row, (Mark){ROLE_WARNING, "!"}, result->service,
                                     text_concat(pool, drift->method, " ", drift->path, NULL)),
                            ROLE_MUTED, 0, drift->description);
        }
}

static size_t drift_count(const Report *report)
{
    size_t count = 0;
    VEC_EACH (result, report->services)
        count += result->drift.count;
    return count;
}

/* Left to themselves, the gates show what needs attention, and share the room so that all five stay in view.
 */
static void share_room(Builder *builder)
{
    size_t needs[SECTION_COUNT] = {0};
    VEC_EACH (defect, builder->report->defects)
        needs[defect->gate]++;
    VEC_EACH (defect, builder->report->allowed)
        needs[defect->gate]++;
    VEC_EACH (unknown, builder->report->unknowns)
        needs[unknown->gate]++;
    VEC_EACH (mended, builder->session->news.mended)
        needs[mended->gate]++;
    needs[GATE_API] += builder->report->trigger ? 0 : drift_count(builder->report);
    int room = builder->listing->height - (int)builder->end - (int)builder->listing->rows.count;
    for (int turn = 0; room > 0 && turn < builder->listing->height * (int)builder->end; turn++)
        if (builder->shares[turn % builder->end] < needs[turn % builder->end]) {
            builder->shares[turn % builder->end]++;
            room--;
        }
    /* One row of a share that falls short says how many more there are. */
    for (Gate gate = 0; gate < builder->end; gate++)
        builder->shares[gate] -= builder->shares[gate] && builder->shares[gate] < needs[gate];
}

static void add_children(Builder *builder)
{
    const Session *session = builder->session;
    const Cursor *cursor = &session->cursors[SCREEN_LENS];
    /* The next defect may be one that is folded away. Once it is selected it stays, like any selected row. */
    const Fold fold = cursor->filter || cursor->seek ? FOLD_OPEN : session->folds[builder->gate];
    builder->room = fold == FOLD_OPEN ? SIZE_MAX : fold == FOLD_CLOSED ? 0 : builder->shares[builder->gate];
    builder->left_out = 0;
    const bool many_mended = session->news.mended.count > builder->room / 2;
    if (!many_mended)
        add_mended(builder);
    add_defects(builder);
    add_unknowns(builder);
    if (many_mended)
        add_mended(builder);
    VEC_EACH (defect, builder->report->allowed)
        if (defect->gate == builder->gate)
            add_defect(builder, defect);
    if (builder->gate == GATE_API && (!builder->report->trigger || fold == FOLD_OPEN))
        add_drift(builder);
    if (fold == FOLD_OPEN)
        add_evidence(builder);
    if (!builder->left_out || fold == FOLD_CLOSED)
        return;
    const GateInfo *info = gate_info(builder->gate);
    Row *row =
        listing_add(builder->listing, pool_format(builder->listing->pool, "%s…", info->id), LENS_MORE, info);
    row->topic = info->id;
    line_add(row->line, ROLE_MUTED, "  … %zu more (%s shows them)", builder->left_out,
             session_key(session, ACTION_OPEN));
}

static void add_status(Listing *listing, const Report *report)
{
    size_t covered[COVERED_FULL + 1] = {0}, total = 0;
    VEC_EACH (result, report->services)
        for (Covered state = 0; state <= COVERED_FULL; state++) {
            covered[state] += result->covered[state];
            total += result->covered[state];
        }
    if (total)
        line_coverage(line_add(listing->status, ROLE_TEXT, "Coverage "), covered, BAR);
}

void lens_list(Listing *listing, Session *session)
{
    const Report *report = session_report(session);
    Builder builder = {listing, session, report, .subject_width = listing->width >= ROOMY ? SUBJECT : 0};
    listing->title = session->scan->scope == SCOPE_TREE ? "Gates · whole tree"
                     : session->scan->scope == SCOPE_STAGED
                         ? "Gates · my staged change"
                         : pool_format(listing->pool, "Gates · my change since %s", session->since);
    if (report->trigger) {
        Row *row = listing_add(listing, "trigger", 0, NULL);
        row->topic = "change";
        row->heading = true;
        line_add(row->line, ROLE_ACCENT, "%s: ", report->triggered ? "Triggered" : "Not triggered");
        line_column(row->line, ROLE_TEXT, 0, report->trigger);
    }
    builder.end = report->trigger || drift_count(report) ? SECTION_COUNT : GATE_COUNT;
    share_room(&builder);
    for (builder.gate = 0; builder.gate < builder.end; builder.gate++) {
        add_gate(&builder);
        add_children(&builder);
    }
    add_status(listing, report);
}

Gate lens_gate(const Session *session)
{
    Gate gate = GATE_K1;
    gate_parse(&gate, session->row.topic);
    return gate;
}
