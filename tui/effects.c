#include "tui/effects.h"

#include "views/view.h"
#include "views/write.h"

static void write_files(Session *session, Write *write)
{
    Error error = {0};
    if (plan_apply(&write->plan, write->folder ? write->folder : session->root, &error)) {
        session->wants.written(session, write);
    } else {
        session_notify(session, ROLE_FAIL, "Nothing was written: %s", error.message);
        writes_free(write);
    }
    error_done(&error);
    session->wants.scan = true;
}

static void on_progress(void *session, const VerifyReport *report)
{
    hear_test_run(session, report);
}

void effects_carry_out(Session *session, uv_loop_t *loop)
{
    Wants *wants = &session->wants;
    if (wants->write)
        write_files(session, wants->write);
    if (wants->run_tests) {
        verify_free(session->verify);
        session->verify =
            verify_start(loop, session->root, session->scan, session_service(session), on_progress, session);
    }
    if (wants->cancel_tests)
        verify_cancel(session->verify);
    wants->write = NULL;
    wants->run_tests = wants->cancel_tests = false;
}
