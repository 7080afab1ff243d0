/* The live panel's keys. */
#include "views/lens.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "views/report/format.h"
#include "views/reviewing.h"
#include "views/write.h"

static bool on_gate(Session *session)
{
    return session->row.kind == LENS_GATE;
}

static bool on_closed_gate(Session *session)
{
    return session->row.kind == LENS_MORE || ((on_gate(session) || session->row.kind == LENS_GROUP) &&
                                              session->screens.lens.folds[lens_gate(session)] != FOLD_OPEN);
}

static bool in_gate(Session *session)
{
    return session->row.kind != 0;
}

static bool on_defect(Session *session)
{
    return session->row.kind == LENS_DEFECT && !((const Defect *)session->row.item)->allowed_reason;
}

/* No edit mends what a change does to the API; the Changes screen scaffolds what is missing. */
static bool on_mendable(Session *session)
{
    return on_defect(session) && lens_gate(session) != GATE_API;
}

static bool on_failed_gate(Session *session)
{
    return on_gate(session) && lens_gate(session) != GATE_API &&
           session_report(session)->gates[lens_gate(session)] == OUTCOME_FAIL;
}

static bool in_api_section(Session *session)
{
    return lens_gate(session) == GATE_API && session->choices.scope != SCOPE_TREE;
}

static bool has_defects(Session *session)
{
    return session_report(session)->verdict > OUTCOME_PASS;
}

static bool can_read(Session *session)
{
    return !session_cursor(session)->in_detail;
}

static void open_gate(Session *session)
{
    session->screens.lens.folds[lens_gate(session)] = FOLD_OPEN;
}

static void close_gate(Session *session)
{
    Cursor *cursor = session_cursor(session);
    session->screens.lens.folds[lens_gate(session)] = FOLD_CLOSED;
    keep_text(&cursor->key, session->row.topic);
    cursor->in_detail = false;
}

static bool on_group(Session *session)
{
    return session->row.kind == LENS_GROUP;
}

static void fix_group(Session *session)
{
    mend_propose(session, session->row.item);
}

static void fix_defect(Session *session)
{
    const Defect *defect = session->row.item;
    mend_propose(session, &(DefectGroup){{&defect, 1, 1}});
}

/* The defects that count, from that gate to that one. */
static void fix_gates(Session *session, Gate first, Gate last)
{
    DefectGroup group = {0};
    VEC_EACH (defect, session_report(session)->defects)
        if (defect->gate >= first && defect->gate <= last && defect_counts(defect))
            vec_push(session->derived.pool, &group.defects, defect);
    mend_propose(session, &group);
}

static void fix_gate(Session *session)
{
    fix_gates(session, lens_gate(session), lens_gate(session));
}

static void fix_all(Session *session)
{
    fix_gates(session, GATE_K1, GATE_K5);
}

static bool has_failed_gate(Session *session)
{
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++)
        if (session_report(session)->gates[gate] == OUTCOME_FAIL)
            return true;
    return false;
}

static bool shows_change(Session *session)
{
    return session->choices.scope != SCOPE_TREE;
}

static void say_not_in_git(Session *session)
{
    session_notify(session, ROLE_WARNING, "This folder is not in git, so there is no change to review.");
}

static void toggle_scope(Session *session)
{
    show_scope(session, session->choices.scope == SCOPE_TREE ? session->choices.change_scope : SCOPE_TREE);
}

static Format format_for(const char *path)
{
    static const char *const endings[FORMAT_COUNT] = {[FORMAT_JSON] = ".json",
                                                      [FORMAT_YAML] = ".yaml",
                                                      [FORMAT_SARIF] = ".sarif",
                                                      [FORMAT_MARKDOWN] = ".md"};
    for (Format format = 0; format < FORMAT_COUNT; format++)
        if (endings[format] && text_ends_nocase(path, endings[format]))
            return format;
    return text_ends_nocase(path, ".yml") ? FORMAT_YAML : FORMAT_TEXT;
}

static void say_exported(Session *session, Write *write)
{
    session_notify(session, ROLE_PASS, "Exported to %s.", write->title);
    writes_free(write);
}

static void export_to(Session *session, const char *path)
{
    if (!*path || !session_report(session))
        return;
    Str report = {0};
    format_check(&report, session->scan, (Style){.format = format_for(path), .all = true});
    const Text text = {str_text(&report), report.length, ENCODING_UTF8};
    const bool absolute = *path == '/';
    FileChange change = {.path = absolute ? path_name(path) : path, .after = &text};
    const Plan plan = {{&change, 1, 1}};
    Write *write = write_new(&plan, path);
    write->folder = absolute ? pool_format(write->pool, "%s/.", path_folder(write->pool, path)) : NULL;
    write_request(session, write, say_exported);
    str_done(&report);
}

static void ask_export(Session *session)
{
    session_ask(session, (Question){.label = "Export to (.md .json .yaml .sarif .txt)", .answer = export_to},
                "contract-lens-report.md");
}

static const Offer offers[] = {
    {ACTION_OPEN, "open", on_closed_gate, open_gate},
    {ACTION_OPEN, "close", on_gate, close_gate},
    {ACTION_OPEN, NULL, can_read, read_detail},
    {ACTION_OPEN, "whole file", has_place, show_place},
    {ACTION_CHANGES, "the changes", in_api_section, go_changes},
    {ACTION_NEXT, "next", has_defects, seek_next},
    {ACTION_PREVIOUS, NULL, has_defects, seek_previous},
    {ACTION_FIX, "fix", on_mendable, fix_defect},
    {ACTION_FIX, "fix these", on_group, fix_group},
    {ACTION_FIX, "fix these", on_failed_gate, fix_gate},
    {ACTION_FIX_ALL, "fix all", has_failed_gate, fix_all},
    {ACTION_UNDO, "undo", can_undo, undo_write},
    {ACTION_EDIT, "edit", has_place, edit_place},
    {ACTION_ALLOW, "allow", on_defect, ask_to_allow},
    {ACTION_SERVICE, "service", has_services, choose_service},
    {ACTION_FILTER, "filter", NULL, start_filter},
    {ACTION_SCOPE, "whole tree", shows_change, toggle_scope},
    {ACTION_SCOPE, "my change", is_in_git, toggle_scope},
    {ACTION_SCOPE, NULL, NULL, say_not_in_git},
    {ACTION_BASE, NULL, is_in_git, ask_for_base},
    {ACTION_BASE, NULL, NULL, say_not_in_git},
    {ACTION_EXPORT, "export", NULL, ask_export},
    {ACTION_MAP, "map", NULL, open_map},
    {ACTION_RIGHT, NULL, on_closed_gate, open_gate},
    {ACTION_LEFT, NULL, in_gate, close_gate},
    {0},
};

const View lens_view = {.name = "Lens",
                        .topic = "contract",
                        .list_share = 55,
                        .list = lens_list,
                        .detail = lens_detail,
                        .offers = offers};
