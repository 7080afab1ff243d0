/* Does what a key asked for that touches files or runs the tests. */
#pragma once

#include "views/session.h"

/* Call after each key, as the next may depend on the outcome. */
void effects_carry_out(Session *session, uv_loop_t *loop);
