#include "tui/app.h"

#include <unistd.h>

bool app_has_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

bool app_run(const AppOptions *options, Error *error)
{
    (void)options;
    return error_set(error, "this build has no screens; use `contract-lens check`");
}
