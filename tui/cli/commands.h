/* The table of commands, their arguments and their help. Private to main() and this folder. */
#pragma once

#include "tui/cli/command.h"

/* Closed by NULL. The first is the one that runs when none is named. */
extern const Command *const commands[];

/* An option that several commands share. */
typedef struct {
    CommandOption option;
    unsigned group; /* the TAKES_ flag that brings it; 0 for every command */
} SharedOption;

typedef enum {
    OPTION_MICROCKS,
    OPTION_NO_MICROCKS,
    OPTION_PROMPT,
    OPTION_SERVICE,
    OPTION_SINCE,
    OPTION_STAGED,
    OPTION_FORMAT,
    OPTION_COLOR,
    OPTION_HELP,
    OPTION_VERSION,
    SHARED_OPTIONS,
} SharedOptionId;

extern const SharedOption shared_options[SHARED_OPTIONS];

bool command_takes(const Command *command, const SharedOption *shared);

/* "text, json or yaml". */
const char *command_formats(const Command *command);
ExitCode help_print(const Command *command);

/* Reads the command line, and runs what it asks for. */
ExitCode cli_main(int argc, char **argv);
