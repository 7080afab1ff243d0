/* The second step: the three levels of the opt-in, and the plan that follows from them. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "views/excerpt.h"
#include "views/marks.h"
#include "views/view.h"
#include "views/write.h"

enum { LAYER = 9, STATE = 8, LEVEL = 12, ROOMY = 60 };

static void list(Listing *listing, Session *session)
{
    static const char *const words[] = {
        [SAYS_NOTHING] = "not set", [SAYS_NO] = "no", [SAYS_YES] = "yes", [SAYS_UNCLEAR] = "unclear"};
    static const char *const names[OPTIN_LEVELS] = {[OPTIN_PROMPT] = "Your choice",
                                                    [OPTIN_CONFIG] = "Team config",
                                                    [OPTIN_FILE] = "Team's file",
                                                    [OPTIN_DEFAULT] = "Default"};
    const Optin *optin = session_optin(session);
    const bool roomy = listing->width >= ROOMY;
    listing->title = roomy ? "Add Microcks too? It is optional, and needs Docker" : "Add Microcks?";
    for (OptinSource source = 0; source < OPTIN_LEVELS; source++) {
        const OptinLevel *level = &optin->levels[source];
        if (source == OPTIN_CONFIG && !level->at.path)
            continue;
        const bool decides = source == optin->source;
        const Role role = !decides ? ROLE_MUTED : optin->blocker.type ? ROLE_FAIL : ROLE_ACCENT;
        Row *row = listing_add(listing, optin_source_name(source), 0, level);
        row->at = level->at;
        line_column(row->line, decides ? ROLE_STRONG : ROLE_TEXT, LEVEL, names[source]);
        line_column(row->line, role, STATE + 1, pool_format(listing->pool, " %s", words[level->answer]));
        line_column(row->line, role, 11, !decides ? "" : optin->blocker.type ? "← blocks" : "← decides");
        if (roomy && !text_is(level->detail, words[level->answer]))
            line_column(row->line, ROLE_MUTED, 0,
                        level->at.path && level->answer != SAYS_UNCLEAR ? path_name(level->at.path)
                                                                        : level->detail);
    }
}

static Line *add_layer(Sheet *sheet, const char *layer, Role role, const char *state)
{
    return line_hang(
        line_column(line_column(sheet_line(sheet), ROLE_STRONG, LAYER, layer), role, STATE, state));
}

static void add_replays(Sheet *sheet, const Scaffold *scaffold)
{
    if (scaffold->replays.count)
        sheet_heading(sheet, "Microcks will replay");
    VEC_EACH (replay, scaffold->replays) {
        Line *line = line_add(sheet_line(sheet), ROLE_TEXT, "%s %s", replay->operation, replay->status);
        line_add(line, ROLE_MUTED, "  example '%s'", replay->example);
    }
    if (scaffold->hazards.count)
        sheet_heading(sheet, "What would trip it");
    VEC_EACH (hazard, scaffold->hazards) {
        sheet_bullet(sheet, ROLE_WARNING, "!", hazard->message);
        if (hazard->at.path)
            line_add(vec_last(&sheet->lines), ROLE_MUTED, "  %s", location_text(sheet->pool, hazard->at));
    }
}

static void add_plan(Sheet *sheet, Session *session, const Optin *optin)
{
    const Scaffold *scaffold = session_scaffold(session);
    const bool planned = scaffold && !scaffold->blocker;
    line_add(add_layer(sheet, "Layer 1", ROLE_PASS, "always"), ROLE_TEXT,
             "Tests that start the service in memory and check each answer");
    if (planned)
        line_add(add_layer(sheet, "", ROLE_TEXT, ""), ROLE_MUTED, "%s to add, from %s",
                 counted(sheet->pool, scaffold->tests.count, "test"),
                 scaffold->contract ? scaffold->contract : "the routes in the source");
    line_add(add_layer(sheet, "Layer 2", optin->microcks ? ROLE_PASS : ROLE_MUTED,
                       optin->microcks ? "added" : "off"),
             optin->microcks ? ROLE_TEXT : ROLE_MUTED, "Microcks %s the contract's examples; needs Docker",
             optin->microcks ? "replays" : "would replay");
    if (planned) {
        line_add(add_layer(sheet, "Files", ROLE_TEXT,
                           pool_format(sheet->pool, "%u", scaffold->plan.changes.count)),
                 ROLE_MUTED, "previewed next; nothing is written until you confirm");
        add_replays(sheet, scaffold);
    } else if (scaffold) {
        sheet_gap(sheet);
        sheet_bullet(sheet, ROLE_WARNING, "!", scaffold->blocker);
    } else if (session_service(session)) {
        sheet_gap(sheet);
        sheet_bullet(sheet, ROLE_ACCENT, spinner(session->progress.tick), "Planning the tests");
    }
}

static void detail(Sheet *sheet, Session *session)
{
    const Optin *optin = session_optin(session);
    sheet->title = optin->blocker.type ? "Blocked" : "What will be written";
    if (optin->blocker.type)
        sheet_bullet(sheet, ROLE_FAIL, "✗", optin->blocker.message);
    else
        add_plan(sheet, session, optin);
    const Location at = optin->blocker.at.path ? optin->blocker.at : session->row.at;
    if (at.line) {
        sheet_heading(sheet, "%s", at.path);
        excerpt_around(sheet, session, at, 3, 1);
    }
}

static void choose(Session *session, OptinChoice choice, const char *prompt)
{
    session->choices.optin = choice;
    keep_text(&session->choices.prompt, prompt);
    session_choices_changed(session);
}

static void say_yes(Session *session)
{
    choose(session, OPTIN_YES, NULL);
}

static void say_no(Session *session)
{
    choose(session, OPTIN_NO, NULL);
}

static void unset(Session *session)
{
    choose(session, OPTIN_UNSET, NULL);
}

static bool is_set(Session *session)
{
    return session->choices.optin != OPTIN_UNSET || session->choices.prompt;
}

static void set_prompt(Session *session, const char *text)
{
    const bool is_new = *text && !text_is(text, session->question.first_text);
    choose(session, is_new ? OPTIN_UNSET : session->screens.optin.before_prompt, *text ? text : NULL);
}

static void type_prompt(Session *session)
{
    session->screens.optin.before_prompt = session->choices.optin;
    session_ask(session, (Question){.label = "Prompt", .answer = set_prompt, .live = true},
                session->choices.prompt);
}

static bool is_clear(Session *session)
{
    return !session_optin(session)->blocker.type;
}

/* From now on the file decides, here as in CI. */
static void after_save(Session *session, const Write *write)
{
    unset(session);
    session_notify(session, ROLE_PASS, "Saved to %s.", write->plan.changes.items[0].path);
}

static void save(Session *session)
{
    const bool microcks = session_optin(session)->microcks;
    Plan plan = {0};
    Error error = {0};
    if (!optin_plan_save(&plan, session->derived.pool, session->scan->snapshot, microcks, &error)) {
        session_notify(session, ROLE_FAIL, "%s", error.message);
    } else if (!plan.changes.count) {
        session_notify(session, ROLE_TEXT, "The instructions file says so already.");
    } else {
        Write *write = write_new(&plan, "Save the opt-in");
        write->then = after_save;
        write_propose(session, write);
    }
    error_done(&error);
}

static const Offer offers[] = {
    {ACTION_OPEN, "next", is_clear, go_scaffold},
    {ACTION_YES, "yes", NULL, say_yes},
    {ACTION_NO, "no", NULL, say_no},
    {ACTION_PROMPT, "prompt", NULL, type_prompt},
    {ACTION_SAVE, "save", is_clear, save},
    {ACTION_UNSET, "unset", is_set, unset},
    {ACTION_EDIT, "edit", has_place, edit_place},
    {ACTION_BACK, "back", NULL, go_back},
    {0},
};

const View optin_view = {
    .name = "Opt-in", .topic = "opt-in", .list = list, .detail = detail, .offers = offers};
