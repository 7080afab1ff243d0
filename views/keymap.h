/* Keys become named actions. One list gives the enum, the names for the config file and the help. */
#pragma once

#include "core/base/vec.h"

#include <stdbool.h>

/* Identifier, name, default keys, description. Actions may share a key: the screen's own comes first. Those
 * up to PANE move the cursor, on every screen. */
#define ACTIONS(X)                                                                                           \
    X(UP, "up", "up k", "move up")                                                                           \
    X(DOWN, "down", "down j", "move down")                                                                   \
    X(PAGE_UP, "page-up", "pgup ctrl-b", "a page up")                                                        \
    X(PAGE_DOWN, "page-down", "pgdn ctrl-f space", "a page down")                                            \
    X(TOP, "top", "home g", "to the top")                                                                    \
    X(BOTTOM, "bottom", "end G", "to the bottom")                                                            \
    X(SCROLL_UP, "scroll-up", "K ctrl-u", "scroll the detail up")                                            \
    X(SCROLL_DOWN, "scroll-down", "J ctrl-d", "scroll the detail down")                                      \
    X(PANE, "pane", "tab", "switch between list and detail")                                                 \
    X(LEFT, "left", "left", "close, or the previous column")                                                 \
    X(RIGHT, "right", "right l", "open, or the next column")                                                 \
    X(OPEN, "open", "enter", "open the selection, or go on")                                                 \
    X(BACK, "back", "esc backspace", "go back, or clear the filter")                                         \
    X(FILTER, "filter", "/", "filter the list")                                                              \
    X(NEXT, "next", "n", "next defect, gap or lesson")                                                       \
    X(PREVIOUS, "previous", "N", "previous defect or gap")                                                   \
    X(STACK, "stack", "1", "Stack: what was found")                                                          \
    X(OPTIN, "opt-in", "2", "Opt-in: add Microcks or not")                                                   \
    X(SCAFFOLD, "scaffold", "3", "Scaffold: preview the tests")                                              \
    X(LENS, "lens", "4", "Lens: the five gates, live")                                                       \
    X(COVERAGE, "coverage", "5 c", "Coverage: which responses are asserted")                                 \
    X(TEST, "test", "6 t", "Test: run the tests, and see them fail")                                         \
    X(CHANGES, "changes", "7 C", "Changes: what my change does to the API")                                  \
    X(YES, "yes", "y", "say yes")                                                                            \
    X(NO, "no", "n", "say no")                                                                               \
    X(UNSET, "unset", "u", "drop the choice and the prompt")                                                 \
    X(PROMPT, "prompt", "p", "type a prompt")                                                                \
    X(SAVE, "save", "s", "save the choice to the instructions file")                                         \
    X(SERVICE, "service", "s", "choose a service")                                                           \
    X(SCOPE, "scope", "d", "judge the whole tree, or only my change")                                        \
    X(BASE, "base", "D", "name the branch that my change starts from")                                       \
    X(EDIT, "edit", "e", "open the editor at the line")                                                      \
    X(FIX, "fix", "f", "preview an edit that mends the selection")                                           \
    X(FIX_ALL, "fix-all", "F", "preview the edits that mend every defect")                                   \
    X(ALLOW, "allow", "a", "accept the defect, with a reason")                                               \
    X(UNDO, "undo", "u", "undo the last write")                                                              \
    X(EXPORT, "export", "x", "export the report to a file")                                                  \
    X(CANCEL, "cancel", "x", "stop the test run")                                                            \
    X(BREAK, "break", "b", "make the tour's next mistake")                                                   \
    X(REPAIR, "repair", "r", "repair that mistake")                                                          \
    X(WHY, "why", "w", "explain the selection")                                                              \
    X(MAP, "map", "m", "map of the whole chain")                                                             \
    X(GLOSSARY, "glossary", "i", "glossary")                                                                 \
    X(REFRESH, "refresh", "R f5 ctrl-l", "scan again and repaint")                                           \
    X(PAUSE, "pause", "P", "pause or resume watching")                                                       \
    X(THEME, "theme", "T", "next theme")                                                                     \
    X(MOUSE, "mouse", "M", "mouse on or off")                                                                \
    X(HELP, "help", "? h f1", "this help")                                                                   \
    X(QUIT, "quit", "q", "quit (ctrl-c too; ctrl-z suspends)")

#define ACTION_ENUMERATOR(id, name, keys, description) ACTION_##id,
typedef enum { ACTION_NONE, ACTIONS(ACTION_ENUMERATOR) ACTION_COUNT } Action;

/* A key is a character, or a name such as "enter" or "ctrl-d". */
typedef struct {
    Strings keys[ACTION_COUNT];
    bool rebound[ACTION_COUNT];
} Keymap;

Keymap keymap_default(Pool *pool);

/* Gives the action these keys in place of its own, and takes them from actions that still have their
 * defaults. */
void keymap_bind(Keymap *keymap, Action action, Strings keys);

/* The first key of the action, or NULL if it has none. */
const char *keymap_key(const Keymap *keymap, Action action);
bool key_is_valid(const char *key);

/* ACTION_NONE for an unknown name. */
Action action_named(const char *name);
const char *action_description(Action action);
