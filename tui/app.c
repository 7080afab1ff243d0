/* The event loop. It sleeps until a key, a signal, a file event or a finished scan wakes it. */
#include "tui/app.h"

#include "core/base/text.h"
#include "tui/config.h"
#include "tui/editor.h"
#include "tui/effects.h"
#include "tui/input.h"
#include "tui/sample.h"
#include "tui/scanner.h"
#include "tui/watcher.h"
#include "views/tour.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { TICK_MS = 120 };

static const int caught_signals[] = {SIGTSTP, SIGCONT, SIGWINCH, SIGINT,  SIGQUIT,
                                     SIGTERM, SIGHUP,  SIGUSR1,  SIGUSR2, SIGALRM};

typedef struct {
    uv_loop_t loop;
    uv_poll_t keyboard;
    uv_prepare_t before_sleep;
    uv_timer_t ticker;
    uv_signal_t signals[COUNT_OF(caught_signals)];
    uv_process_t editor;
    bool editing; /* the editor has the terminal, and until its handle is closed */
    bool saw_change;
    bool time_to_look; /* for changes that sent no event */
    int fatal_signal;

    Config config;
    Terminal *terminal;
    Watcher *watcher;
    Scanner scanner;
    Session session;
    DrawnFrame frame;
} App;

static void on_keyboard(uv_poll_t *handle, int status, int events)
{
    App *app = handle->loop->data;
    const Wants *wants = &app->session.wants;
    (void)events;
    if (status < 0 || !isatty(STDIN_FILENO)) {
        app->session.wants.quit = true;
        return;
    }
    /* What is typed after the key that opens the editor is the editor's. */
    for (Input input; !wants->quit && !wants->edit_path && terminal_read(app->terminal, &input);) {
        input_handle(&app->session, &app->frame, &input);
        effects_carry_out(&app->session, &app->loop);
    }
}

static void take_terminal_back(App *app)
{
    terminal_return(app->terminal);
    app->session.wants.draw = app->session.wants.scan = true;
}

static void on_editor_closed(uv_handle_t *handle)
{
    App *app = handle->loop->data;
    app->editing = false;
    if (app->session.wants.quit)
        return;
    take_terminal_back(app);
    uv_poll_start(&app->keyboard, UV_READABLE, on_keyboard);
}

static void on_editor_exit(uv_process_t *process, int64_t status, int signal_number)
{
    App *app = process->loop->data;
    if (status && !signal_number)
        session_notify(&app->session, ROLE_WARNING,
                       "The editor ended with status %d. $VISUAL, $EDITOR or the config file chooses it.",
                       (int)status);
    uv_close((uv_handle_t *)process, on_editor_closed);
}

static void start_editor(App *app)
{
    Session *session = &app->session;
    Pool *pool = pool_new();
    const char *path = pool_format(pool, "%s/%s", session->root, session->wants.edit_path);
    const Strings command = editor_command(pool, app->config.editor, path, session->wants.edit_line);
    uv_stdio_container_t streams[] = {{UV_INHERIT_FD, {.fd = STDIN_FILENO}},
                                      {UV_INHERIT_FD, {.fd = STDOUT_FILENO}},
                                      {UV_INHERIT_FD, {.fd = STDERR_FILENO}}};
    const uv_process_options_t options = {.file = command.items[0],
                                          .args = (char **)command.items,
                                          .exit_cb = on_editor_exit,
                                          .stdio = streams,
                                          .stdio_count = COUNT_OF(streams)};
    keep_text(&session->wants.edit_path, NULL);
    uv_poll_stop(&app->keyboard);
    terminal_leave(app->terminal);
    app->editing = true;
    const int status = uv_spawn(&app->loop, &app->editor, &options);
    if (status < 0) {
        session_notify(session, ROLE_FAIL, "The editor cannot be started: %s", uv_strerror(status));
        uv_close((uv_handle_t *)&app->editor, on_editor_closed);
    }
    pool_free(pool);
}

static void on_signal(uv_signal_t *handle, int number)
{
    App *app = handle->loop->data;
    if (number == SIGTSTP) {
        terminal_leave(app->terminal);
        uv_signal_stop(handle);
        (void)raise(SIGTSTP);
        uv_signal_start(handle, on_signal, SIGTSTP);
    }
    if (number == SIGTSTP || number == SIGCONT) {
        watcher_distrust(app->watcher);
        if (!app->editing)
            take_terminal_back(app);
    } else if (number == SIGWINCH) {
        app->session.wants.repaint = true;
    } else if (!app->editing || (number != SIGINT && number != SIGQUIT)) {
        app->session.wants.quit = true;
        app->fatal_signal = number == SIGINT ? 0 : number;
    }
}

static void on_change(void *context, bool seen)
{
    App *app = context;
    if (!app->session.progress.paused)
        *(seen ? &app->saw_change : &app->time_to_look) = true;
}

static void on_scan(void *context)
{
    App *app = context;
    Session *session = &app->session;
    watcher_follow(app->watcher, session->scan ? snapshot_folders(session->scan->snapshot) : NULL,
                   app->scanner.milliseconds);
    session->progress.polling = watcher_is_polling(app->watcher);
    session->progress.stage = NULL;
    session->wants.draw = true;
}

/* A scan that ends before the first tick never shows its progress, so the header does not flicker. */
static void on_tick(uv_timer_t *timer)
{
    App *app = timer->loop->data;
    app->session.progress.tick++;
    app->session.progress.stage =
        app->session.progress.scanning ? scan_stage_name((ScanStage)app->scanner.stage) : NULL;
    app->session.wants.draw = true;
}

static void keep_ticking(App *app)
{
    const Verify *verify = app->session.verify;
    if (!app->session.progress.scanning && !(verify && verify_report(verify)->verdict == VERIFY_RUNNING))
        uv_timer_stop(&app->ticker);
    else if (!uv_is_active((uv_handle_t *)&app->ticker))
        uv_timer_start(&app->ticker, on_tick, TICK_MS, TICK_MS);
}

static void change_looks(App *app)
{
    Config *config = &app->config;
    Wants *wants = &app->session.wants;
    if (wants->next_theme) {
        config->theme = (config->theme + 1) % config->themes.count;
        session_notify(&app->session, ROLE_TEXT, "Theme: %s", config->themes.items[config->theme].name);
    }
    if (wants->toggle_mouse) {
        terminal_use_mouse(config->mouse = !config->mouse);
        session_notify(&app->session, ROLE_TEXT, "Mouse %s",
                       config->mouse ? "on" : "off: text can be selected");
    }
    wants->next_theme = wants->toggle_mouse = false;
}

static void draw(App *app)
{
    Wants *wants = &app->session.wants;
    change_looks(app);
    if (wants->repaint)
        terminal_refit();
    if (wants->draw || wants->repaint)
        frame_draw(&app->frame, app->terminal, &app->config.themes.items[app->config.theme], &app->session);
    wants->draw = wants->repaint = false;
}

static void start_scan(App *app)
{
    Wants *wants = &app->session.wants;
    const ScanCause unasked = app->saw_change ? CAUSE_EVENTS : CAUSE_TIME;
    scanner_start(&app->scanner, app->watcher, wants->scan ? CAUSE_ASKED : unasked);
    wants->scan = app->saw_change = app->time_to_look = false;
}

/* Does what the screens asked for, once for any number of events. Drawing may itself ask for a scan. */
static void before_sleep(uv_prepare_t *handle)
{
    App *app = handle->loop->data;
    Wants *wants = &app->session.wants;
    if (wants->quit) {
        uv_stop(&app->loop);
        return;
    }
    if (wants->edit_path)
        start_editor(app);
    if (!app->editing)
        draw(app);
    if ((wants->scan || app->saw_change || app->time_to_look) && !app->session.progress.scanning)
        start_scan(app);
    keep_ticking(app);
}

static void start_session(App *app, const AppOptions *options, Engine *engine)
{
    Session *session = &app->session;
    *session = (Session){
        .root = repo_root(engine_repo(engine)),
        .keymap = &app->config.keymap,
        .wants = {.draw = true},
        .choices = {.optin = options->microcks ? OPTIN_YES : OPTIN_UNSET,
                    .change_scope = options->staged ? SCOPE_STAGED : SCOPE_SINCE},
        .tab = options->start == START_WATCH ? SCREEN_LENS : SCREEN_STACK,
        .tour = options->start == START_DEMO ? tour_new() : NULL,
    };
    if (options->no_microcks)
        session->choices.optin = OPTIN_NO;
    if (options->staged || options->since)
        session->choices.scope = session->choices.change_scope;
    keep_text(&session->choices.prompt, options->prompt);
    keep_text(&session->choices.service, options->service);
    keep_text(&session->choices.since, options->since ? options->since : "HEAD");
    session_choices_changed(session);
    app->scanner = (Scanner){.engine = engine, .session = session, .finished = on_scan, .context = app};
    app->watcher =
        watcher_new(&app->loop, engine_repo(engine), options->poll || app->config.poll, on_change, app);
}

/* Before curses starts, which would otherwise install handlers of its own. */
static void catch_signals(App *app)
{
    for (size_t i = 0; i < COUNT_OF(caught_signals); i++) {
        uv_signal_init(&app->loop, &app->signals[i]);
        uv_signal_start(&app->signals[i], on_signal, caught_signals[i]);
    }
}

static void listen_to_keyboard(App *app)
{
    /* libuv makes the descriptor non-blocking, which the screen's output and the editor would share. */
    const int flags = fcntl(STDIN_FILENO, F_GETFL);
    uv_poll_init(&app->loop, &app->keyboard, STDIN_FILENO);
    fcntl(STDIN_FILENO, F_SETFL, flags);
    uv_poll_start(&app->keyboard, UV_READABLE, on_keyboard);
}

static void close_handle(void *handle)
{
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void stop(App *app)
{
    terminal_close(app->terminal);
    verify_free(app->session.verify);
    scanner_close(&app->scanner);
    watcher_free(app->watcher);
    if (app->editing)
        close_handle(&app->editor);
    for (size_t i = 0; i < COUNT_OF(app->signals); i++)
        close_handle(&app->signals[i]);
    close_handle(&app->keyboard);
    close_handle(&app->before_sleep);
    close_handle(&app->ticker);
    uv_run(&app->loop, UV_RUN_DEFAULT);
    uv_loop_close(&app->loop);
    frame_done(&app->frame);
    session_done(&app->session);
}

static bool run(App *app, const AppOptions *options, Engine *engine, Error *error)
{
    const int status = uv_loop_init(&app->loop);
    if (status < 0)
        return error_set(error, "the event loop cannot start: %s", uv_strerror(status));
    app->loop.data = app;
    catch_signals(app);
    listen_to_keyboard(app);
    uv_timer_init(&app->loop, &app->ticker);
    uv_prepare_init(&app->loop, &app->before_sleep);
    uv_prepare_start(&app->before_sleep, before_sleep);
    start_session(app, options, engine);
    app->terminal = scanner_open(&app->scanner, &app->loop, error) ? terminal_open(error) : NULL;
    const bool opened = app->terminal != NULL;
    if (opened) {
        app->config.mouse &= !options->no_mouse;
        terminal_use_mouse(app->config.mouse);
        uv_run(&app->loop, UV_RUN_DEFAULT);
    }
    stop(app);
    return opened;
}

bool app_has_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && !text_is(getenv("TERM"), "dumb");
}

bool app_run(const AppOptions *options, Error *error)
{
    Pool *pool = pool_new();
    App *app = POOL_NEW(pool, App);
    const char *path = NULL;
    if (config_load(&app->config, pool, options->theme, error))
        path = options->start == START_DEMO ? sample_copy(pool, error) : options->path;
    Engine *engine = path ? engine_open(path, error) : NULL;
    const bool ran = engine && run(app, options, engine, error);
    const int fatal_signal = app->fatal_signal;
    engine_free(engine);
    pool_free(pool);
    /* With all cleaned up, the parent should still see how it ended. */
    if (fatal_signal)
        (void)raise(fatal_signal);
    return ran;
}
