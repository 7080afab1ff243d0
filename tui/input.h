/* What a key or the mouse does. */
#pragma once

#include "tui/frame.h"

void input_handle(Session *session, const DrawnFrame *frame, const Input *input);
