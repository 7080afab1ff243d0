/* Where the values in a piece of authorization come from. */
#pragma once

#include "core/dotnet/csharp/calls.h"

typedef VEC(Expression) Origins;

/* How many steps from a value towards its origin are taken. */
enum { FURTHEST_ORIGIN = 24 };

/* One step back: what a local is assigned, a parameter is passed, a method returns, or a member is given when
 * its object is made. */
Origins origins_of(Expression value);

/* The constant texts that the value is, or is a list of; an enum's members by name. None unless all are
 * known. */
Strings texts_of(Expression value);

/* The frame, lambdas included, that a node of that scope is written in. */
Frame *frame_around_node(Reader *reader, CsScope scope, const CsNode *node);

/* Stands for an object that `site` makes with those arguments. As the `caller` of one of its methods, it
 * gives the object's members their values. */
Frame *frame_of_object(Frame *site, const Typed *type, const CsNodes *arguments);

/* What that member of such an object is given as it is made. */
Origins object_member(Frame *object, const char *name);

/* Has the function's parameter at that position stand for `value`. */
Frame *frame_given(Frame *function, size_t position, Expression value);

/* A string literal that no source holds. */
Expression expression_of_text(Frame *frame, const char *text);

/* The argument of a call or a `new` at that position. */
Expression argument_of(Expression call, int position);

/* What a call or a member access is made on; no node if it is neither. */
Expression receiver_of(Expression access);

/* A lambda or a method group as a frame; any other expression or statement as the body of one. NULL for no
 * node. */
Frame *frame_of_code(Expression code);
