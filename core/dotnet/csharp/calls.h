/* Where calls and names lead in the repository's source. A frame that is found has its caller's arguments. */
#pragma once

#include "core/dotnet/csharp/typed.h"

/* What the compiler binds a call, a `new` or a method group to; or NULL. A delegate's call leads to the
 * function that it was given. */
Frame *frame_as_declared(Expression call);

/* What runs for it: the handlers of a mediator's message, or the implementations of an interface's or
 * abstract method (the registered ones, else all outside tests). Without any, the declared method, bodyless
 * or not. */
FrameList frames_of_call(Expression call);

/* The one of those that runs: the last that is registered. Where that cannot be told, the declared method. */
Frame *frame_of_call(Expression call);

/* The constructor that takes those arguments, or NULL. */
Frame *frame_of_constructor(Frame *caller, const Typed *type, const CsNodes *arguments);

/* The nearest method of the type that has one of those space-separated names and a body, or NULL. */
Frame *frame_of_method(Reader *reader, const Typed *type, const char *names);

/* The lambda, local function or method that an expression stands for, not yet called; or NULL. */
Frame *frame_behind(Expression function);

/* The lambda or method group that is that CS_ARGUMENT of the call, as the callee would call it; or NULL. */
Frame *frame_of_function(Expression call, const CsNode *argument);

/* A field, a property, or a primary constructor's parameter. */
typedef struct {
    Frame *frame;                 /* of the member or that constructor; NULL if there is none */
    const CsParameter *parameter; /* NULL for a member */
} Datum;
Datum datum_in(Reader *reader, const Typed *type, const char *name);

/* The same for what `name` or `x.name` reads. A local or a parameter is none. */
Datum datum_of(Expression access);

/* The classes that can stand behind a member of an interface or an abstract class, as that member's frames.
 */
FrameList frames_implementing(Frame *declared);

/* The message that a call such as `sender.Send(command)` gives a mediator; no node if it is no such call. */
Expression message_of_call(Expression call);
