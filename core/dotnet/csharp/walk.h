/* All the repository's code that a method can come to run. */
#pragma once

#include "core/dotnet/csharp/calls.h"

/* A node on one way to it. It lives in the reader's pool. */
typedef struct Place {
    Expression at;
    const struct Place *parent; /* the node that holds it; for a body, the call or name that led there */
} Place;

/* Calls visit() on each node of the frame's member and of the code that it reaches, but not on what a node
 * holds or leads to if that gave false. A node comes before its parts, those come in source order, and a
 * call's callees (frames_of_call()) come last.
 *
 * It enters methods, constructors, getters and the initializers of static fields. A function that is an
 * argument is walked where the callee calls it, or else right after the callee. Recursion is not followed, a
 * long method is entered only twice, and depth and steps are bounded: false means that a bound left something
 * out. The walk brings its own steps, which visit() shares. */
bool walk_reached(Frame *start, bool (*visit)(void *context, const Place *place), void *context);

/* The same for code that runs on behalf of a call, whose place becomes the parent of its body. */
bool walk_reached_from(const Place *call, Frame *start, bool (*visit)(void *context, const Place *place),
                       void *context);

/* The same as walk_reached(), but it does not look for what a frame of that depth calls. */
bool walk_reached_within(int deepest, Frame *start, bool (*visit)(void *context, const Place *place),
                         void *context);

/* The same, and it enters only the frames for which enters() gives true, at the place that leads to them. */
bool walk_reached_if(bool (*enters)(void *context, const Place *use, Frame *frame), int deepest, Frame *start,
                     bool (*visit)(void *context, const Place *place), void *context);
