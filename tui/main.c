#include "tui/cli/commands.h"

#include <locale.h>
#include <signal.h>

/* Unlike SIG_IGN, a handler is not inherited by the programs that we start. */
static void let_write_fail(int number)
{
    (void)number;
}

int main(int argc, char **argv)
{
    (void)setlocale(LC_CTYPE, "");
    const struct sigaction action = {.sa_handler = let_write_fail, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
    return (int)cli_main(argc, argv);
}
