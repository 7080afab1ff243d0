#include "tui/cli/commands.h"

// clang-format off
const Command *const commands[] = {
    &command_walkthrough,
    &command_watch,
    &command_demo,
    &command_detect,
    &command_scaffold,
    &command_verify,
    &command_check,
    &command_openapi,
    &command_diff,
    &command_coverage,
    &command_fix,
    &command_explain,
    NULL,
};
// clang-format on

const SharedOption shared_options[SHARED_OPTIONS] = {
    [OPTION_MICROCKS] = {{"microcks", NULL, "opt in to the Microcks layer, whatever files say"}, TAKES_SCAN},
    [OPTION_NO_MICROCKS] = {{"no-microcks", NULL, "opt out of it"}, TAKES_SCAN},
    [OPTION_PROMPT] = {{"prompt", "TEXT", "read the opt-in from a request in English or French"}, TAKES_SCAN},
    [OPTION_SERVICE] = {{"service", "NAME", "only this service, by its project's name or path"}, TAKES_SCAN},
    [OPTION_SINCE] = {{"since", "REF", "judge the change since the merge base with REF"}, TAKES_CHANGE},
    [OPTION_STAGED] = {{"staged", NULL, "judge what is staged"}, TAKES_CHANGE},
    [OPTION_FORMAT] = {{"format", "FORMAT", NULL}, TAKES_FORMAT},
    [OPTION_COLOR] = {{"color", "WHEN", "auto, always or never"}, TAKES_FORMAT},
    [OPTION_HELP] = {{"help", NULL, "show this help"}, 0},
    [OPTION_VERSION] = {{"version", NULL, "show the version"}, 0},
};

bool command_takes(const Command *command, const SharedOption *shared)
{
    return !shared->group || (command->takes & shared->group);
}

const char *command_formats(const Command *command)
{
    return command->takes & TAKES_REPORTS ? "text, json, yaml, sarif, github or markdown"
                                          : "text, json or yaml";
}
