/* Help, built from the tables so that it cannot go stale. */
#include "tui/cli/commands.h"

enum { HELP_COLUMN = 20 };

static void add_option(Str *out, const CommandOption *option, const char *help)
{
    const size_t start = out->length;
    str_format(out, "  --%s %s", option->name, option->value ? option->value : "");
    const int used = (int)(out->length - start);
    str_format(out, "%*s%s\n", used < HELP_COLUMN ? HELP_COLUMN - used : 1, "", help);
}

static void add_options(Str *out, const Command *command)
{
    str_add(out, "\nOptions:\n");
    for (size_t i = 0; i < COMMAND_OPTIONS_MAX && command->options[i].name; i++)
        add_option(out, &command->options[i], command->options[i].help);
    for (size_t i = 0; i < SHARED_OPTIONS; i++)
        if (command_takes(command, &shared_options[i]))
            add_option(out, &shared_options[i].option,
                       i == OPTION_FORMAT ? command_formats(command) : shared_options[i].option.help);
}

static void add_overview(Str *out)
{
    str_format(out, "Usage: contract-lens [COMMAND] [PATH] [OPTIONS]\n\n%s\n\nCommands:\n",
               commands[0]->details);
    for (const Command *const *command = commands; *command; command++)
        str_format(out, "  %-10s%s\n", (*command)->name ? (*command)->name : "(none)", (*command)->summary);
}

ExitCode help_print(const Command *command)
{
    Str out = {0};
    if (command->name)
        str_format(&out, "Usage: contract-lens %s %s%s[OPTIONS]\n\n%s\n", command->name,
                   command->operand ? command->operand : "", command->operand ? " " : "", command->details);
    else
        add_overview(&out);
    add_options(&out, command);
    if (!command->name)
        str_add(&out, "\n`contract-lens COMMAND --help` shows a command's own options.\n");
    if (!command->name || (command->takes & TAKES_FORMAT))
        str_add(&out,
                "\nExit codes: 0 done or pass, 1 fail, 2 usage or I/O error, 3 blocked,\n4 inconclusive.\n");
    return cli_print(&out, EXIT_DONE);
}
