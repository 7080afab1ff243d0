/* The full-screen application: the walkthrough, the live panel and the demo. */
#pragma once

#include "core/base/error.h"

typedef enum { START_WALKTHROUGH, START_WATCH, START_DEMO } AppStart;

/* What the command line says. A zero or NULL member was not given. */
typedef struct {
    AppStart start;
    const char *path;    /* the demo ignores it */
    const char *service; /* --service */
    bool microcks;       /* --microcks */
    bool no_microcks;    /* --no-microcks */
    const char *prompt;  /* --prompt */
    const char *since;   /* --since */
    bool staged;         /* --staged */
    const char *theme;   /* --theme: a built-in theme's name, or a file */
    bool no_mouse;       /* --no-mouse */
    bool poll;           /* --poll: look for changes at intervals, in place of file events */
} AppOptions;

/* Whether standard input and output are a terminal that can show the application. */
bool app_has_terminal(void);

/* Runs until the user quits, then restores the terminal. Fails if the application cannot start. */
bool app_run(const AppOptions *options, Error *error);
