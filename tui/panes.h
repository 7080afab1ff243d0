/* A scene's list and detail, drawn in their borders. */
#pragma once

#include "tui/canvas.h"

/* It also brings the cursor's scroll positions back within what there is to show. */
void panes_draw(const Canvas *canvas, Session *session, Scene *scene);
