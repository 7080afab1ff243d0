/* What every headless command does around its own work: scan, print and complain. */
#include "tui/cli/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

ExitCode cli_fail(const char *format, ...)
{
    Str message = {0}, line = {0};
    va_list arguments;
    va_start(arguments, format);
    str_vformat(&message, format, arguments);
    va_end(arguments);
    format_visible(&line, str_text(&message));
    (void)fprintf(stderr, "contract-lens: %s\n", str_text(&line));
    str_done(&message);
    str_done(&line);
    return EXIT_TROUBLE;
}

ExitCode cli_print(Str *text, ExitCode code)
{
    const bool written =
        fwrite(str_text(text), 1, text->length, stdout) == text->length && fflush(stdout) == 0;
    const int cause = errno;
    str_done(text);
    /* A reader that has seen enough, as `head` does, changes no verdict. */
    if (written || cause == EPIPE)
        return code;
    return cli_fail("cannot write the output: %s", strerror(cause));
}

ExitCode cli_blocked(const Invocation *invocation, const Blocker *blocker)
{
    Str out = {0};
    format_blocker(&out, blocker, invocation->style);
    return cli_print(&out, EXIT_BLOCKED);
}

ExitCode cli_with_scan(const Invocation *invocation, ScanDepth depth,
                       ExitCode (*use)(const Invocation *invocation, const Scan *scan))
{
    ScanOptions options = invocation->scan;
    options.depth = depth;
    Error error = {0};
    /* The process ends after a command, which frees the caches far quicker than engine_free() does. */
    static Engine *engine;
    engine_free(engine);
    engine = engine_open(invocation->operand ? invocation->operand : ".", &error);
    Scan *scan = engine ? engine_scan(engine, &options, &error) : NULL;
    const ExitCode code = !scan           ? cli_fail("%s", error.message)
                          : scan->blocker ? cli_blocked(invocation, scan->blocker)
                                          : use(invocation, scan);
    error_done(&error);
    scan_free(scan);
    return code;
}
