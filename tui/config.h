/* The user's settings: contract-lens/config.yaml and themes/ under $XDG_CONFIG_HOME, or ~/.config. */
#pragma once

#include "tui/theme.h"
#include "views/keymap.h"

typedef struct {
    Themes themes;
    size_t theme; /* among them */
    Keymap keymap;
    const char *editor; /* may be NULL */
    bool mouse, poll;
} Config;

/* `theme`, a name or a file, outranks NO_COLOR, which outranks the file's; it may be NULL. A missing file
 * gives the defaults, and a wrong one an error with its line. */
bool config_load(Config *config, Pool *pool, const char *theme, Error *error);
