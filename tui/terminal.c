#define NCURSES_WIDECHAR 1
#include "tui/terminal.h"

#include "core/base/text.h"

#include <curses.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { ESCAPE = 27, ESCAPE_DELAY_MS = 25, FULL_PALETTE = 256 };

typedef struct {
    attr_t attributes;
    short pair;
} Pen;

struct Terminal {
    SCREEN *screen;
    bool ascii;
    const Theme *theme;
    Pen plain[ROLE_COUNT], marked[ROLE_COUNT];
};

static void restore(void)
{
    if (stdscr && !isendwin())
        endwin();
}

/* Not safe in a handler, strictly, but the process is lost and a raw terminal is worse. */
static void restore_and_die(int number)
{
    restore();
    (void)raise(number);
}

static void restore_on_any_exit(void)
{
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGXCPU};
    const struct sigaction action = {.sa_handler = restore_and_die, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction present;
        if (sigaction(fatal[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(fatal[i], &action, NULL);
    }
    (void)atexit(restore);
}

/* Containers often name a UTF-8 locale that is not installed, so the name counts too. */
static bool wants_utf8(void)
{
    if (setlocale(LC_CTYPE, ""))
        return text_is(nl_langinfo(CODESET), "UTF-8");
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value)
            return text_has_nocase(value, "utf");
    }
    return false;
}

/* A neutral locale is preferred, so that letter case in source code never follows a language's rules. */
static bool choose_locale(void)
{
    const bool utf8 = wants_utf8();
    (void)setlocale(LC_CTYPE, utf8 ? "C.UTF-8" : "C");
    return text_is(nl_langinfo(CODESET), "UTF-8");
}

Terminal *terminal_open(Error *error)
{
    const bool utf8 = choose_locale();
    SCREEN *screen = newterm(NULL, stdout, stdin);
    if (!screen) {
        const char *type = getenv("TERM");
        error_set(error, "the terminal type '%s' is not known here; try TERM=xterm-256color",
                  type ? type : "");
        return NULL;
    }
    restore_on_any_exit();
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    typeahead(-1);
    mouseinterval(0);
    if (has_colors()) {
        start_color();
        use_default_colors();
    }
    Terminal *terminal = memory_alloc(sizeof *terminal);
    *terminal = (Terminal){.screen = screen, .ascii = !utf8};
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    if (!terminal)
        return;
    restore();
    delscreen(terminal->screen);
    free(terminal);
}

void terminal_leave(Terminal *terminal)
{
    terminal->theme = NULL;
    restore();
}

void terminal_return(Terminal *terminal)
{
    /* After a SIGSTOP it was never left, yet the shell has changed its modes. */
    terminal_leave(terminal);
    refresh();
    terminal_refit();
}

void terminal_refit(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

void terminal_size(int *width, int *height)
{
    getmaxyx(stdscr, *height, *width);
}

bool terminal_is_ascii(const Terminal *terminal)
{
    return terminal->ascii;
}

void terminal_use_mouse(bool on)
{
    mousemask(on ? ALL_MOUSE_EVENTS : 0, NULL);
}

static bool read_mouse(Input *input)
{
    /* A press and its release that arrive together are announced once, and given last first. */
    MEVENT event;
    do {
        if (getmouse(&event) != OK)
            return false;
    } while (!(event.bstate & (BUTTON1_PRESSED | BUTTON1_CLICKED | BUTTON4_PRESSED | BUTTON5_PRESSED)));
    input->kind = event.bstate & BUTTON4_PRESSED   ? INPUT_WHEEL_UP
                  : event.bstate & BUTTON5_PRESSED ? INPUT_WHEEL_DOWN
                                                   : INPUT_CLICK;
    input->x = event.x;
    input->y = event.y;
    return true;
}

static bool name_key(Input *input, wint_t code, bool special)
{
    static const struct {
        bool special;
        wint_t code;
        const char *name;
    } names[] = {
        {true, KEY_UP, "up"},       {true, KEY_DOWN, "down"},   {true, KEY_LEFT, "left"},
        {true, KEY_RIGHT, "right"}, {true, KEY_HOME, "home"},   {true, KEY_END, "end"},
        {true, KEY_PPAGE, "pgup"},  {true, KEY_NPAGE, "pgdn"},  {true, KEY_ENTER, "enter"},
        {true, KEY_BTAB, "tab"},    {true, KEY_DC, "delete"},   {true, KEY_BACKSPACE, "backspace"},
        {false, '\r', "enter"},     {false, '\n', "enter"},     {false, '\t', "tab"},
        {false, ESCAPE, "esc"},     {false, '\b', "backspace"}, {false, 0x7F, "backspace"},
        {false, ' ', "space"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].special == special && names[i].code == code)
            return snprintf(input->key, sizeof input->key, "%s", names[i].name) > 0;
    if (special)
        return code > KEY_F0 && code <= KEY_F(12) &&
               snprintf(input->key, sizeof input->key, "f%u", (unsigned)(code - KEY_F0)) > 0;
    if (code < ' ')
        return snprintf(input->key, sizeof input->key, "ctrl-%c", (char)(code + 'a' - 1)) > 0;
    input->printable = true;
    return snprintf(input->key, sizeof input->key, "%lc", code) > 0;
}

/* After an Escape: drops the rest of a sequence that curses does not know, whose letters are not keys. */
static bool skip_unknown_sequence(void)
{
    int byte = getch();
    if (byte != '[') {
        if (byte != ERR)
            ungetch(byte);
        return false;
    }
    do
        byte = getch();
    while (byte >= ' ' && byte < '@');
    return true;
}

bool terminal_read(const Terminal *terminal, Input *input)
{
    wint_t code = 0;
    for (int status; (status = get_wch(&code)) != ERR;) {
        const bool special = status == KEY_CODE_YES;
        *input = (Input){0};
        if (!special &&
            ((code == ESCAPE && skip_unknown_sequence()) || (terminal->ascii && code > SCHAR_MAX)))
            continue;
        if (special && code == KEY_MOUSE ? read_mouse(input) : name_key(input, code, special))
            return true;
    }
    return false;
}

static Pen make_pen(Look look, short pair)
{
    static const attr_t attributes[] = {A_BOLD, A_DIM, A_ITALIC, A_UNDERLINE, A_REVERSE};
    look = look_over(look, (Look){COLOUR_DEFAULT, COLOUR_DEFAULT, 0});
    if (COLORS < FULL_PALETTE)
        look = look_for_eight_colours(look);
    Pen pen = {0};
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (look.attributes & 1U << i)
            pen.attributes |= attributes[i];
    if (has_colors() && init_pair(pair, (short)look.foreground, (short)look.background) == OK)
        pen.pair = pair;
    return pen;
}

static void use_theme(Terminal *terminal, const Theme *theme)
{
    const Look text = theme->looks[ROLE_TEXT];
    const Look marked = look_over(theme->looks[ROLE_MARKED], text);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Look look = theme->looks[role];
        terminal->plain[role] = make_pen(look_over(look, text), (short)(1 + role));
        terminal->marked[role] =
            make_pen(role == ROLE_TEXT ? marked : look_over(look, marked), (short)(1 + ROLE_COUNT + role));
    }
    terminal->theme = theme;
    bkgdset(' ' | COLOR_PAIR(terminal->plain[ROLE_TEXT].pair));
    clearok(curscr, TRUE);
}

void terminal_begin(Terminal *terminal, const Theme *theme)
{
    if (terminal->theme != theme)
        use_theme(terminal, theme);
    erase();
}

void terminal_put(const Terminal *terminal, int x, int y, const Glyph *glyphs, size_t count, Role backdrop)
{
    if (move(y, x) == ERR)
        return;
    const Pen *pens = backdrop == ROLE_MARKED ? terminal->marked : terminal->plain;
    for (const Glyph *glyph = glyphs; glyph < glyphs + count && (x += glyph->width) <= COLS; glyph++) {
        const Pen pen = pens[backdrop == ROLE_SELECTION ? ROLE_SELECTION : glyph->role];
        attr_set(pen.attributes, pen.pair, NULL);
        addnwstr(&glyph->character, 1);
    }
}

void terminal_show(int caret_x, int caret_y)
{
    curs_set(caret_x >= 0);
    if (caret_x >= 0)
        move(caret_y, caret_x);
    refresh();
}
