/* What a key or the mouse does. */
#pragma once

#include "tui/frame.h"

void input_handle(Session *session, const Frame *frame, const Input *input);
