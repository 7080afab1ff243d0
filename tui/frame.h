/* The whole window: header, tabs, the screen, what the guide or a notice says, and the footer. */
#pragma once

#include "tui/canvas.h"

/* A click here is the action's key. */
typedef struct {
    Rect area;
    Action action;
} Hotspot;

/* What the last frame looked like, for the input that follows it. Starts zeroed and ends with frame_done().
 */
typedef struct {
    Pool *pool;
    Rect body;
    VEC(Hotspot) hotspots;
} DrawnFrame;

void frame_draw(DrawnFrame *frame, Terminal *terminal, const Theme *theme, Session *session);
void frame_done(DrawnFrame *frame);
