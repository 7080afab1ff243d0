/* All that the screens show and change. It knows nothing of the terminal, and lives on the loop's thread. */
#pragma once

#include "core/scaffold/scaffold.h"
#include "core/verify/verify.h"
#include "views/keymap.h"
#include "views/news.h"
#include "views/sheet.h"

typedef enum {
    SCREEN_STACK,
    SCREEN_OPTIN,
    SCREEN_SCAFFOLD,
    SCREEN_LENS,
    SCREEN_COVERAGE,
    SCREEN_TEST,
    SCREEN_CHANGES,
    TAB_COUNT,
    SCREEN_BLOCKER = TAB_COUNT, /* stands in for a tab that has nothing to show */
    SCREEN_SERVICES,
    SCREEN_SOURCE,
    SCREEN_MAP,
    SCREEN_GLOSSARY,
    SCREEN_WHY,
    SCREEN_HELP,
    SCREEN_PREVIEW,
    SCREEN_WRITTEN,
    SCREEN_COUNT,
} Screen;

/* One line of a screen's list. */
typedef struct {
    Line *line;
    const char *key; /* keeps the selection on this row from scan to scan; NULL if it cannot be selected */
    int kind;        /* the view's own, as is `item` */
    const void *item;
    Location at;           /* for the editor */
    const char *topic;     /* of the lesson that explains it; NULL for the view's */
    bool heading;          /* it stays, whatever the filter */
    bool caption;          /* a heading that stays only with one of the rows under it */
    const char *full_text; /* for the filter, where the line shortens it; may be NULL */
    bool to_mend;          /* the keys for next and previous stop here */
} Row;

/* Where the user is on one screen. */
typedef struct {
    char *key, *filter;
    int index, top; /* the selected row, and the first in view */
    int scroll;     /* of the detail */
    bool scrolled;  /* else the detail shows its anchor */
    bool in_detail;
    int seek; /* 1 or -1: a move to the next or previous row to mend is wanted */
} Cursor;

typedef struct Session Session;

/* A line that the user is typing. */
typedef struct {
    const char *label; /* NULL when nothing is asked */
    void (*answer)(Session *session, const char *text);
    bool live; /* it is answered at each key, and with the first text again if it is cancelled */
    char *text, *first_text;
    char *row_key; /* of the row that was selected when it was asked */
    size_t caret;
} Question;

/* Changes to files, copied so that they outlive the scan: waiting for a yes, or kept for an undo. */
typedef struct Write Write;
struct Write {
    Pool *pool;
    const char *title;
    Strings notes;
    Plan plan;
    const char *folder; /* that its paths start from; NULL for the repository */
    void (*then)(Session *session, const Write *write); /* once it is confirmed and written; may be NULL */
    const char *result, *test_command;                  /* of a scaffold */
    size_t skipped;                                     /* of its tests */
    Write *earlier;
};

/* What the screens ask of the loop, which alone writes files and starts processes. */
typedef struct {
    bool draw, scan, repaint, next_theme, toggle_mouse, quit;
    bool run_tests, cancel_tests;
    char *edit_path;
    int edit_line;
    Write *write;
    void (*written)(Session *session, Write *write); /* takes it, unless it cannot be written */
} Wants;

/* What is scanned for. */
typedef struct {
    OptinChoice optin;
    char *prompt, *service, *since;
    ScanScope scope, change_scope; /* the second is what "only my change" means */
    unsigned question_number;      /* grows when service or scope change, as reports then do not compare */
    unsigned number;               /* grows when those or the opt-in change */
} Choices;

/* How the scanning goes. */
typedef struct {
    uint64_t scan_ms;
    const char *stage; /* of a scan that takes a while; else NULL */
    unsigned tick;     /* grows while something runs */
    bool scanning, paused, polling;
} Progress;

/* Worked out on demand, and dropped when the scan or the choices change. */
typedef struct {
    Pool *pool;
    const Optin *optin;
    const Scaffold *scaffold;
    bool scan_planned; /* the scan was asked to bring the scaffold for these choices */
    Map sources;
} Derived;

typedef enum { FOLD_AUTOMATIC, FOLD_OPEN, FOLD_CLOSED } Fold;

/* What each screen keeps besides its cursor. */
typedef struct {
    struct {
        OptinChoice before_prompt; /* which comes back if no prompt is typed after all */
    } optin;
    struct {
        Fold folds[SECTION_COUNT];
        News news;
    } lens;
    struct {
        int response_index; /* in the selected row */
    } coverage;
    struct {
        const char *topic;
    } why;
    struct {
        char *path;
        int line;
    } source;
    struct {
        Write *write;
    } preview;
} ScreenStates;

typedef struct Tour Tour;

struct Session {
    const char *root;
    const Keymap *keymap;
    Wants wants;
    Choices choices;
    Progress progress;

    Scan *scan; /* NULL before the first, and after an error */
    unsigned scan_question_number;
    char *error, *branch;
    Derived derived;
    Verify *verify; /* the last run of the tests; the loop's own */
    Write *written; /* the last that can be undone */

    Screen tab, overlays[SCREEN_COUNT];
    int overlay_count;
    Cursor cursors[SCREEN_COUNT];
    ScreenStates screens;
    Row row; /* the selected one, while a screen is drawn or takes a key; zeroed where there is none */
    Question question;
    char *notice;
    Role notice_role;
    Tour *tour; /* in the demo; else NULL */
};

void session_done(Session *session);

/* Replaces an owned string with a copy of `text`, which may be NULL. */
void keep_text(char **slot, const char *text);

/* Takes the scan, or notes why there is none. */
void session_take_scan(Session *session, Scan *scan, const char *error, unsigned question_number);

/* Call after changing the opt-in; and after changing the service or the scope. */
void session_choices_changed(Session *session);
void session_question_changed(Session *session);

/* Each may be NULL. The opt-in follows the user's choices without waiting for a scan. So does the scaffold,
 * except in a large repository, where planning would hold up the keys and is left to the next scan. */
const Report *session_report(const Session *session);
const Optin *session_optin(Session *session);
const Scaffold *session_scaffold(Session *session);

/* The chosen service, or the only one; else NULL. */
const Service *session_service(const Session *session);

/* Narrows the scans to that service; NULL means all. */
void session_choose_service(Session *session, const Service *service);

/* The screen in front, and the one that is `depth` behind it, down to the tab. */
Screen session_screen(const Session *session);
Screen session_screen_behind(const Session *session, int depth);
Cursor *session_cursor(Session *session);

void session_go(Session *session, Screen tab);

/* Opens an overlay from its top, or closes it if it is in front already. */
void session_open(Session *session, Screen overlay);
void session_close(Session *session);

/* Shown until the next key. */
void session_notify(Session *session, Role role, const char *format, ...) PRINTF_LIKE(3);
void session_ask(Session *session, Question question, const char *text);

/* The key that the user has for the action, for use in a sentence. */
const char *session_key(const Session *session, Action action);
