/* Prints the man page or a shell's completions from the table of commands, so that they cannot go stale.
 * usage: describe man|bash|zsh|fish < TEMPLATE */
#include "core/base/text.h"
#include "tui/cli/commands.h"

#include <stdio.h>

typedef struct {
    const char *name, *value, *help;
    const char *choices; /* separated by spaces; NULL where any value goes */
} Option;
typedef VEC(Option) Options;

typedef struct {
    Pool *pool;
    Str out;
} Writer;

#define GATES "K1 K2 K3 K4 K5"

/* "text, json or yaml" gives "text json yaml". */
static const char *as_words(Pool *pool, const char *list)
{
    return text_replace(pool, text_replace(pool, list, " or ", " "), ",", "");
}

static Options options_of(Pool *pool, const Command *command)
{
    Options options = {0};
    for (const CommandOption *own = command->options;
         own < command->options + COMMAND_OPTIONS_MAX && own->name; own++)
        vec_push(pool, &options,
                 (Option){own->name, own->value, own->help, text_is(own->value, "GATE") ? GATES : NULL});
    for (size_t i = 0; i < SHARED_OPTIONS; i++) {
        const CommandOption *shared = &shared_options[i].option;
        const char *help = i == OPTION_FORMAT ? command_formats(command) : shared->help;
        const char *choices = i == OPTION_FORMAT || i == OPTION_COLOR ? as_words(pool, help) : NULL;
        if (command_takes(command, &shared_options[i]))
            vec_push(pool, &options, (Option){shared->name, shared->value, help, choices});
    }
    return options;
}

static const char *command_names(Pool *pool)
{
    Strings names = {0};
    for (const Command *const *command = commands + 1; *command; command++)
        vec_push(pool, &names, (*command)->name);
    return text_join(pool, &names, " ");
}

static bool takes_path(const Command *command)
{
    return text_has(command->operand, "PATH");
}

/* For the inside of single quotes, in any of the three shells. */
static const char *quoted(Pool *pool, const char *text)
{
    return text_replace(pool, text, "'", "'\\''");
}

static const char *roff(Pool *pool, const char *text)
{
    return text_replace(pool, text_replace(pool, text_replace(pool, text, "\\", "\\e"), "-", "\\-"), "\n",
                        "\n\\&");
}

static void man_command(Writer *writer, const Command *command)
{
    Pool *pool = writer->pool;
    str_format(&writer->out, ".SS contract\\-lens%s%s %s\n%s\n", command->name ? " " : "",
               command->name ? command->name : "", command->operand ? command->operand : "",
               roff(pool, command->details));
    const Options options = options_of(pool, command);
    VEC_EACH (option, options)
        str_format(&writer->out, ".TP\n\\fB\\-\\-%s\\fR \\fI%s\\fR\n%s\n", roff(pool, option->name),
                   option->value ? option->value : "", roff(pool, option->help));
}

static void bash_command(Writer *writer, const Command *command)
{
    const Options options = options_of(writer->pool, command);
    str_format(&writer->out, "    %s)\n        case $previous in\n", command->name ? command->name : "''");
    VEC_EACH (option, options)
        if (option->value)
            str_format(&writer->out, "        --%s) values='%s' ;;\n", option->name,
                       option->choices ? option->choices : " ");
    str_add(&writer->out, "        esac\n        options='");
    VEC_EACH (option, options)
        str_format(&writer->out, "--%s ", option->name);
    str_add(&writer->out, "' ;;\n");
}

static void zsh_command(Writer *writer, const Command *command)
{
    Pool *pool = writer->pool;
    const Options options = options_of(pool, command);
    str_format(&writer->out, "%s)\n    _arguments", command->name ? command->name : "''");
    VEC_EACH (option, options) {
        str_format(&writer->out, " \\\n        '--%s%s[%s]", option->name, option->value ? "=" : "",
                   text_replace(pool, quoted(pool, option->help), "]", "\\]"));
        if (option->value)
            str_format(&writer->out, ":%s:(%s)", option->value, option->choices ? option->choices : "");
        str_add_char(&writer->out, '\'');
    }
    str_format(&writer->out, " \\\n        '1:command:(%s)'%s ;;\n", command_names(pool),
               takes_path(command) ? " '2:folder:_directories'" : "");
}

static void fish_command(Writer *writer, const Command *command)
{
    Pool *pool = writer->pool;
    const char *unnamed = pool_format(
        pool, "complete -c contract-lens -n 'not __fish_seen_subcommand_from %s'", command_names(pool));
    const char *start = unnamed;
    if (command->name) {
        str_format(&writer->out, "%s -a %s -d '%s'\n", unnamed, command->name,
                   quoted(pool, command->summary));
        start =
            pool_format(pool, "complete -c contract-lens -n '__fish_seen_subcommand_from %s'", command->name);
    }
    if (takes_path(command))
        str_format(&writer->out, "%s -a '(__fish_complete_directories)'\n", start);
    const Options options = options_of(pool, command);
    VEC_EACH (option, options) {
        str_format(&writer->out, "%s -l %s%s -d '%s'", start, option->name, option->value ? " -x" : "",
                   quoted(pool, option->help));
        str_format(&writer->out, option->choices ? " -a '%s'\n" : "%s\n",
                   option->choices ? option->choices : "");
    }
}

static const struct {
    const char *name;
    void (*write_command)(Writer *writer, const Command *command);
} kinds[] = {{"man", man_command}, {"bash", bash_command}, {"zsh", zsh_command}, {"fish", fish_command}};

/* Copies the template on standard input, filling in @COMMANDS@, @NAMES@ and @VERSION@. */
static void fill_template(Writer *writer)
{
    Pool *pool = writer->pool;
    for (char line[BUFSIZ]; fgets(line, sizeof line, stdin);) {
        const char *text = text_replace(pool, line, "@COMMANDS@\n", str_text(&writer->out));
        text = text_replace(pool, text, "@NAMES@", command_names(pool));
        (void)fputs(text_replace(pool, text, "@VERSION@", CONTRACT_LENS_VERSION), stdout);
    }
}

int main(int argc, char **argv)
{
    Writer writer = {.pool = pool_new()};
    for (size_t i = 0; argc == 2 && i < COUNT_OF(kinds); i++)
        for (const Command *const *command = commands; text_is(argv[1], kinds[i].name) && *command; command++)
            kinds[i].write_command(&writer, *command);
    fill_template(&writer);
    const bool written = writer.out.length > 0 && fflush(stdout) == 0;
    str_done(&writer.out);
    pool_free(writer.pool);
    return !written;
}
