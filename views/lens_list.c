/* The live panel's list: each gate, and under it as many of its entries as there is room for. */
#include "core/base/text.h"
#include "views/lens_entries.h"
#include "views/routes.h"

enum { TITLE = 27, SUBJECT = 25, LEAST_SUBJECT = 26, ROOMY = 60, BAR = 10 };

#define FRESH " new "

typedef struct {
    Fold fold;
    Entries entries;
    size_t room; /* how many of them it may show */
} Section;

typedef struct {
    Listing *listing;
    Session *session;
    const Report *report;
    Cursor *cursor;
    Section sections[SECTION_COUNT];
    Gate end; /* of those that are listed */
    RouteSet routes;
    uint32_t hidden; /* segments of each route, which the title shows */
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

static void add_gate(const Builder *builder, Gate gate)
{
    const GateInfo *info = gate_info(gate);
    const News *news = &builder->session->screens.lens.news;
    const Outcome outcome = builder->report->gates[gate];
    Row *row = listing_add(builder->listing, info->id, LENS_GATE, info);
    row->topic = info->id;
    row->heading = true;
    Line *line = line_mark(row->line, outcome_mark(outcome));
    line_add(line, outcome_mark(outcome).role, "%s ", info->id);
    line_column(line, outcome == OUTCOME_SKIPPED ? ROLE_MUTED : ROLE_STRONG,
                TITLE - 1 - (int)strlen(info->id), info->title);
    if (builder->listing->width >= ROOMY) {
        if (outcome == OUTCOME_FAIL)
            line_add(line, ROLE_FAIL, "%s · ", info->severity);
        line_column(line, ROLE_TEXT, 0, summary_of(line->pool, builder->report, gate));
    }
    if (news->broken_in[gate])
        line->tail = (Span){ROLE_FRESH, FRESH, 0};
    else if (news->mended_in[gate])
        line->tail = (Span){ROLE_PASS, "mended", 0};
}

/* Among several services, a subject alone does not say whose it is. */
static const char *fit_subject(const Builder *builder, const Entry *entry, int width)
{
    Pool *pool = builder->listing->pool;
    const bool named = entry->service && builder->report->services.count > 1 &&
                       !text_is(entry->subject, entry->service->name);
    const char *whose = named ? text_concat(pool, entry->service->name, ": ", NULL) : "";
    return text_concat(
        pool, whose,
        route_set_subject(&builder->routes, entry->subject, builder->hidden, width - text_columns(whose)),
        NULL);
}

/* What a defect lacks has the first claim on the row, then its subject, and its place gets what is left. */
static void describe(const Builder *builder, Line *line, const Entry *entry)
{
    const int width =
        builder->listing->width - (entry->group ? 6 : 4) - (entry->fresh ? (int)strlen(FRESH) + 2 : 0);
    const int remark = entry->remark.text && *entry->remark.text ? text_columns(entry->remark.text) + 2 : 0;
    const int least = entry->kind == LENS_DEFECT ? LEAST_SUBJECT : width * 3 / 5;
    const int room = width - remark > least ? width - remark : least;
    const char *subject = fit_subject(builder, entry, room);
    const bool padded = builder->listing->width >= ROOMY && text_columns(subject) < SUBJECT;
    line_column(line, ROLE_TEXT, padded ? SUBJECT : 0, subject);
    line_column(line, ROLE_TEXT, 0, padded ? "" : "  ");
    if (entry->fresh)
        line_column(line_column(line, ROLE_FRESH, 0, FRESH), ROLE_TEXT, 0, " ");
    if (!entry->group)
        line_place(line, entry->at);
}

static void add_entry(const Builder *builder, Gate gate, const Entry *entry)
{
    Row *row = listing_add(builder->listing, entry->key, (int)entry->kind, entry->item);
    row->at = entry->at;
    row->topic = gate_info(gate)->id;
    row->to_mend = entry->to_mend;
    row->heading = row->caption = entry->kind == LENS_GROUP;
    row->full_text = text_concat(builder->listing->pool, entry->subject, " ", entry->group, NULL);
    Line *line = line_mark(line_column(row->line, ROLE_TEXT, 0, entry->group ? "    " : "  "), entry->mark);
    if (entry->kind != LENS_GROUP)
        describe(builder, line, entry);
    line_column(line, entry->remark.role, 0, entry->remark.text);
}

static int by_rank(const void *left, const void *right)
{
    const Entry *a = *(Entry *const *)left, *b = *(Entry *const *)right;
    return a->rank != b->rank ? (a->rank < b->rank ? -1 : 1) : (a > b) - (a < b);
}

/* Which entries to show. The selected one always is, with its group, in place of others. */
static const bool *choose_entries(const Builder *builder, const Section *section)
{
    enum { SELECTED = -1 };
    Pool *pool = builder->listing->pool;
    VEC(Entry *) ranked = {0};
    Entry *caption = NULL;
    VEC_EACH (entry, section->entries) {
        caption = entry->kind == LENS_GROUP ? entry : entry->group ? caption : NULL;
        if (text_is(entry->key, builder->cursor->key))
            entry->rank = (caption ? caption : entry)->rank = SELECTED;
        vec_push(pool, &ranked, entry);
    }
    vec_sort(&ranked, by_rank);
    bool *shown = pool_alloc(pool, ranked.count + 1);
    for (uint32_t i = 0; i < ranked.count; i++)
        shown[ranked.items[i] - section->entries.items] =
            i < section->room || ranked.items[i]->rank == SELECTED;
    return shown;
}

static void add_entries(const Builder *builder, Gate gate)
{
    const Section *section = &builder->sections[gate];
    const bool *shown = choose_entries(builder, section);
    size_t left_out = 0;
    VEC_EACH (entry, section->entries)
        if (*shown++)
            add_entry(builder, gate, entry);
        else
            left_out += entry->kind != LENS_GROUP;
    if (!left_out || section->fold == FOLD_CLOSED)
        return;
    const GateInfo *info = gate_info(gate);
    Row *row =
        listing_add(builder->listing, pool_format(builder->listing->pool, "%s…", info->id), LENS_MORE, info);
    row->topic = info->id;
    line_add(row->line, ROLE_MUTED, "  … %zu more (%s shows them)", left_out,
             session_key(builder->session, ACTION_OPEN));
}

/* Left to themselves, the gates show what needs attention, and share the room so that all stay in view. */
static void share_room(Builder *builder)
{
    int room = builder->listing->height - (int)builder->end - (int)builder->listing->rows.count;
    for (int turn = 0; room > 0 && turn < builder->listing->height * SECTION_COUNT; turn++) {
        Section *section = &builder->sections[turn % SECTION_COUNT];
        if (section->fold == FOLD_AUTOMATIC && section->room < section->entries.count) {
            section->room++;
            room--;
        }
    }
    for (Section *section = builder->sections; section < builder->sections + SECTION_COUNT; section++)
        if (section->fold == FOLD_OPEN)
            section->room = section->entries.count;
        else if (section->room && section->room < section->entries.count)
            section->room--; /* for the row that says how many more there are */
}

static void collect(Builder *builder)
{
    Pool *pool = builder->listing->pool;
    for (Gate gate = 0; gate < SECTION_COUNT; gate++) {
        Section *section = &builder->sections[gate];
        /* The next defect may be one that is folded away. Once it is selected it stays, like any selected
         * row. */
        section->fold = builder->cursor->filter || builder->cursor->seek
                            ? FOLD_OPEN
                            : builder->session->screens.lens.folds[gate];
        section->entries = lens_entries(pool, builder->session, gate, section->fold == FOLD_OPEN);
        VEC_EACH (entry, section->entries)
            route_set_add_subject(&builder->routes, entry->subject);
    }
    const bool drifts = builder->sections[GATE_API].entries.count > 0;
    builder->end = builder->report->trigger || drifts ? SECTION_COUNT : GATE_COUNT;
    if (builder->routes.widest > SUBJECT && builder->routes.routes.count > 1)
        builder->hidden = builder->routes.shared;
}

static void select_key(const Builder *builder, const char *key)
{
    keep_text(&builder->cursor->key, key);
    builder->cursor->scrolled = false;
}

static const char *first_fresh(const Builder *builder)
{
    for (Gate gate = 0; gate < builder->end; gate++)
        VEC_EACH (entry, builder->sections[gate].entries)
            if (entry->fresh)
                return entry->key;
    return NULL;
}

/* To what just broke, unless the user is in the middle of something; at first, to the worst gate. */
static void move_selection(const Builder *builder)
{
    Session *session = builder->session;
    const Cursor *cursor = builder->cursor;
    const bool busy =
        cursor->in_detail || cursor->filter || session->question.label || session->overlay_count;
    const char *fresh = session->screens.lens.news.unseen && !busy ? first_fresh(builder) : NULL;
    session->screens.lens.news.unseen = false;
    if (fresh)
        select_key(builder, fresh);
    if (cursor->key || cursor->filter || builder->report->verdict <= OUTCOME_PASS)
        return;
    Gate gate = 0;
    while (gate + 1 < builder->end && builder->report->gates[gate] != builder->report->verdict)
        gate++;
    select_key(builder, gate_info(gate)->id);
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

static const char *title_of(const Builder *builder)
{
    Pool *pool = builder->listing->pool;
    const Session *session = builder->session;
    const char *scope = session->scan->scope == SCOPE_TREE ? "whole tree"
                        : session->scan->scope == SCOPE_STAGED
                            ? "my staged change"
                            : text_concat(pool, "my change since ", session->choices.since, NULL);
    return pool_format(pool, "Gates · %s%s%s", scope, builder->hidden ? " · under " : "",
                       route_set_prefix(&builder->routes, builder->hidden));
}

void lens_list(Listing *listing, Session *session)
{
    const Report *report = session_report(session);
    Builder builder = {listing, session, report, &session->cursors[SCREEN_LENS],
                       .routes = {.pool = listing->pool}};
    collect(&builder);
    move_selection(&builder);
    listing->title = title_of(&builder);
    if (report->trigger) {
        Row *row = listing_add(listing, "trigger", 0, NULL);
        row->topic = "change";
        row->heading = true;
        line_add(row->line, ROLE_ACCENT, "%s: ", report->triggered ? "Triggered" : "Not triggered");
        line_column(row->line, ROLE_TEXT, 0, report->trigger);
    }
    share_room(&builder);
    for (Gate gate = 0; gate < builder.end; gate++) {
        add_gate(&builder, gate);
        add_entries(&builder, gate);
    }
    add_status(listing, report);
}

Gate lens_gate(const Session *session)
{
    Gate gate = GATE_K1;
    gate_parse(&gate, session->row.topic);
    return gate;
}
