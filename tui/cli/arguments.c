/* From the command line to an Invocation. */
#include "core/base/text.h"
#include "tui/cli/commands.h"

#include <getopt.h>
#include <langinfo.h>
#include <stdlib.h>
#include <unistd.h>

/* getopt_long() returns an option's place in the table, from here on: the shared ones, then the own. */
enum { FIRST_OPTION = 256, ALL_OPTIONS = SHARED_OPTIONS + COMMAND_OPTIONS_MAX };

typedef struct {
    Invocation invocation;
    const char *shared[SHARED_OPTIONS]; /* as `Invocation.values` */
    const char *words[3];               /* the command, its operand, and the first one too many */
    size_t word_count;
} Arguments;

static const Command *command_named(const char *name)
{
    for (const Command *const *command = commands; *command; command++)
        if (text_is((*command)->name, name))
            return *command;
    return NULL;
}

static bool takes_value(const char *argument)
{
    if (!text_starts(argument, "--"))
        return false;
    for (size_t i = 0; i < SHARED_OPTIONS; i++)
        if (shared_options[i].option.value && text_is(shared_options[i].option.name, argument + 2))
            return true;
    for (const Command *const *command = commands; *command; command++)
        for (size_t i = 0; i < COMMAND_OPTIONS_MAX; i++)
            if ((*command)->options[i].value && text_is((*command)->options[i].name, argument + 2))
                return true;
    return false;
}

/* The first argument that is no option and no option's value, since options may come before the command. */
static const char *first_word(int argc, char **argv)
{
    for (int i = 1; i < argc && !text_is(argv[i], "--"); i += takes_value(argv[i]) ? 2 : 1)
        if (argv[i][0] != '-')
            return argv[i];
    return NULL;
}

static struct option long_option(const CommandOption *option, size_t place)
{
    return (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                           FIRST_OPTION + (int)place};
}

static void add_word(Arguments *arguments, const char *word)
{
    if (arguments->word_count < COUNT_OF(arguments->words))
        arguments->words[arguments->word_count++] = word;
}

static bool refuse_option(int found, const char *argument, Error *error)
{
    if (found == ':')
        return error_set(error, "%s needs a value", argument);
    if (optopt >= FIRST_OPTION)
        return error_set(error, "'%s' takes no value", argument);
    return optopt ? error_set(error, "unknown option '-%c'", optopt)
                  : error_set(error, "unknown option '%s'", argument);
}

static bool read_options(Arguments *arguments, int argc, char **argv, Error *error)
{
    const Command *command = arguments->invocation.command;
    struct option table[ALL_OPTIONS + 1] = {{0}}, *next = table;
    for (size_t i = 0; i < SHARED_OPTIONS; i++)
        if (command_takes(command, &shared_options[i]))
            *next++ = long_option(&shared_options[i].option, i);
    for (size_t i = 0; i < COMMAND_OPTIONS_MAX && command->options[i].name; i++)
        *next++ = long_option(&command->options[i], SHARED_OPTIONS + i);

    /* The leading dash hands words over as they come, whatever POSIXLY_CORRECT says. */
    opterr = 0;
    for (int found; (found = getopt_long(argc, argv, "-:h", table, NULL)) != -1;) {
        if (found == 1) {
            add_word(arguments, optarg);
            continue;
        }
        if (found == ':' || found == '?')
            return refuse_option(found, argv[optind - 1], error);
        const int place = found == 'h' ? OPTION_HELP : found - FIRST_OPTION;
        *(place < SHARED_OPTIONS ? &arguments->shared[place]
                                 : &arguments->invocation.values[place - SHARED_OPTIONS]) =
            optarg ? optarg : "";
    }
    while (optind < argc)
        add_word(arguments, argv[optind++]);
    return true;
}

static bool read_operand(Arguments *arguments, Error *error)
{
    const Command *command = arguments->invocation.command;
    const char *const *next = arguments->words + (command->name != NULL);
    if (command->operand)
        arguments->invocation.operand = *next++;
    return !*next || error_set(error, "unexpected argument '%s'", *next);
}

static bool read_scan(ScanOptions *scan, const char *const *shared, Error *error)
{
    if (shared[OPTION_MICROCKS] && shared[OPTION_NO_MICROCKS])
        return error_set(error, "--microcks and --no-microcks contradict each other");
    if (shared[OPTION_SINCE] && shared[OPTION_STAGED])
        return error_set(error, "--since and --staged cannot be combined");
    if (text_is(shared[OPTION_SINCE], "") || text_is(shared[OPTION_SERVICE], ""))
        return error_set(error, "--%s needs a value",
                         text_is(shared[OPTION_SINCE], "") ? "since" : "service");
    *scan = (ScanOptions){
        .optin = {shared[OPTION_MICROCKS]      ? OPTIN_YES
                  : shared[OPTION_NO_MICROCKS] ? OPTIN_NO
                                               : OPTIN_UNSET,
                  shared[OPTION_PROMPT]},
        .service = shared[OPTION_SERVICE],
        .scope = shared[OPTION_SINCE]    ? SCOPE_SINCE
                 : shared[OPTION_STAGED] ? SCOPE_STAGED
                                         : SCOPE_TREE,
        .since = shared[OPTION_SINCE],
    };
    return true;
}

static bool terminal_wants_colour(void)
{
    const char *no_colour = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) && !text_is(getenv("TERM"), "dumb");
}

static bool read_style(Invocation *invocation, const char *const *shared, Error *error)
{
    Style *style = &invocation->style;
    const char *format = shared[OPTION_FORMAT] ? shared[OPTION_FORMAT] : "text";
    const Format end = invocation->command->takes & TAKES_REPORTS ? FORMAT_COUNT : FORMAT_SARIF;
    while (style->format < end && !text_is_nocase(format_name(style->format), format))
        style->format++;
    if (style->format == end)
        return error_set(error, "--format takes %s, not '%s'", command_formats(invocation->command), format);

    const char *when = shared[OPTION_COLOR] ? shared[OPTION_COLOR] : "auto";
    if (!text_is(when, "auto") && !text_is(when, "always") && !text_is(when, "never"))
        return error_set(error, "--color takes auto, always or never, not '%s'", when);
    style->colour = text_is(when, "always") || (text_is(when, "auto") && terminal_wants_colour());
    style->ascii = !text_is(nl_langinfo(CODESET), "UTF-8");
    style->all = invocation_option(invocation, "all") != NULL;
    return true;
}

static ExitCode usage_error(const Command *command, Error *error)
{
    cli_fail("%s. See `contract-lens %s%s--help`.", error->message, command->name ? command->name : "",
             command->name ? " " : "");
    error_done(error);
    return EXIT_TROUBLE;
}

const char *invocation_option(const Invocation *invocation, const char *name)
{
    for (size_t i = 0; i < COMMAND_OPTIONS_MAX; i++)
        if (text_is(invocation->command->options[i].name, name))
            return invocation->values[i];
    return NULL;
}

ExitCode cli_main(int argc, char **argv)
{
    const char *word = first_word(argc, argv);
    if (text_is(word, "help") && word == argv[1]) {
        const Command *topic = command_named(argv[2]);
        return help_print(topic ? topic : commands[0]);
    }
    const Command *named = command_named(word), *command = named ? named : commands[0];
    Arguments arguments = {.invocation.command = command};
    Invocation *invocation = &arguments.invocation;
    Error error = {0};
    if (!named && word && access(word, F_OK) != 0)
        error_set(&error, "'%s' is neither a command nor a folder", word);
    if (error.message || !read_options(&arguments, argc, argv, &error))
        return usage_error(command, &error);
    if (arguments.shared[OPTION_HELP])
        return help_print(command);
    if (arguments.shared[OPTION_VERSION]) {
        Str version = {0};
        str_add(&version, "contract-lens " CONTRACT_LENS_VERSION "\n");
        return cli_print(&version, EXIT_DONE);
    }
    if (!read_operand(&arguments, &error) || !read_scan(&invocation->scan, arguments.shared, &error) ||
        !read_style(invocation, arguments.shared, &error))
        return usage_error(command, &error);
    return command->run(invocation);
}
