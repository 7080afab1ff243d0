/* Every change to the user's files takes one way: a preview, a yes, the write, and maybe an undo. */
#pragma once

#include "views/session.h"

/* A copy of the plan, under a title that completes "Undid: ". */
Write *write_new(const Plan *plan, const char *title);
void write_note(Write *write, const char *format, ...) PRINTF_LIKE(2);

/* Frees the write and the earlier ones. NULL is harmless. */
void writes_free(Write *write);

/* Takes the write, and opens its preview. */
void write_propose(Session *session, Write *write);

/* Asks for what is previewed to be written. */
void write_confirm(Session *session);
void write_undo(Session *session);

/* Hands the write to the loop, with no preview. */
void write_request(Session *session, Write *write, void (*written)(Session *session, Write *write));

/* "9 tests will run, and none is left for you to arrange." */
const char *scaffold_headline(Pool *pool, const Scaffold *scaffold);

/* Opens the preview of a scaffold, or says why there is none. */
void write_propose_scaffold(Session *session, const Scaffold *scaffold);
