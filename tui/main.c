#include "tui/cli/commands.h"

#include <locale.h>
#include <signal.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Unlike SIG_IGN, a handler is not inherited by the programs that we start. */
static void let_write_fail(int number)
{
    (void)number;
}

/* A scan allocates and frees in bursts: growing the heap in large steps, and keeping it, saves system calls.
 */
static void tune_allocator(void)
{
#ifdef __GLIBC__
    enum { STEP = 4 * 1024 * 1024 };
    mallopt(M_TOP_PAD, STEP);
    mallopt(M_MMAP_THRESHOLD, STEP);
    mallopt(M_TRIM_THRESHOLD, 8 * STEP);
#endif
}

int main(int argc, char **argv)
{
    tune_allocator();
    (void)setlocale(LC_CTYPE, "");
    const struct sigaction action = {.sa_handler = let_write_fail, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
    return (int)cli_main(argc, argv);
}
