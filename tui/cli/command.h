/* A command of the program. To add one: a file here that defines a Command, its line below, and its row in
 * the table in commands.c. */
#pragma once

#include "views/report/format.h"

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_TROUBLE, EXIT_BLOCKED, EXIT_INCONCLUSIVE } ExitCode;

enum { COMMAND_OPTIONS_MAX = 6 };

/* The groups of shared options that a command may take. */
enum {
    TAKES_SCAN = 1,    /* --microcks, --no-microcks, --prompt, --service */
    TAKES_CHANGE = 2,  /* --since, --staged */
    TAKES_FORMAT = 4,  /* --format text|json|yaml, --color */
    TAKES_REPORTS = 8, /* --format sarif|github|markdown as well */
};

/* An option of one command. */
typedef struct {
    const char *name;  /* "write" */
    const char *value; /* its name in the help, such as "GATE"; NULL for a switch */
    const char *help;
} CommandOption;

typedef struct Command Command;

typedef struct {
    const Command *command;
    const char *operand; /* as typed; NULL if none was */
    ScanOptions scan;
    Style style;                             /* for standard output */
    const char *values[COMMAND_OPTIONS_MAX]; /* read them with invocation_option() */
} Invocation;

struct Command {
    const char *name;
    const char *operand; /* "[PATH]"; NULL if it takes none */
    const char *summary; /* one short line */
    const char *details; /* a paragraph for its own help, wrapped at 80 columns */
    unsigned takes;
    CommandOption options[COMMAND_OPTIONS_MAX];
    ExitCode (*run)(const Invocation *invocation);
};

extern const Command command_walkthrough;
extern const Command command_watch;
extern const Command command_demo;
extern const Command command_detect;
extern const Command command_scaffold;
extern const Command command_verify;
extern const Command command_check;
extern const Command command_diff;
extern const Command command_coverage;
extern const Command command_openapi;
extern const Command command_fix;
extern const Command command_explain;

/* The value given for one of the command's own options, "" for a switch, or NULL if it was not given. */
const char *invocation_option(const Invocation *invocation, const char *name);

/* Opens the operand's repository and scans it. Prints an error or a blocker; else hands the scan to `use`. */
ExitCode cli_with_scan(const Invocation *invocation, ScanDepth depth,
                       ExitCode (*use)(const Invocation *invocation, const Scan *scan));

/* Writes `text` to standard output and frees it. Returns `code`, or EXIT_TROUBLE if the write fails. */
ExitCode cli_print(Str *text, ExitCode code);

/* Prints the blocker in the chosen format. Returns EXIT_BLOCKED. */
ExitCode cli_blocked(const Invocation *invocation, const Blocker *blocker);

/* Prints "contract-lens: message" on standard error. Returns EXIT_TROUBLE. */
ExitCode cli_fail(const char *format, ...) PRINTF_LIKE(1);
