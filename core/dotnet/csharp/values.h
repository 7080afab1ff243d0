/* What expressions can be, which conditions hold and which statements run, given the supposed outcome. What
 * does not turn on an outcome or a constant argument is left open. */
#pragma once

#include "core/dotnet/csharp/outcomes.h"

typedef VEC(Expression) Expressions;

/* What the expression can come down to: literals, constants, `new`s, and what cannot be followed further. */
Expressions expression_values(Expression expression);

/* The same for a member of the object. It is empty where nothing is seen to set that. */
Expressions member_values(Expression object, const char *name);

/* What a function can return. */
Expressions function_values(Frame *function);

/* What a dictionary that is filled where it is made holds for the key; no node for nothing. False if that
 * cannot be told. */
bool table_entry(Expression *entry, Expression table, Expression key);

/* The exact type of a value that is an object; else NULL. */
const Typed *type_of_value(Expression value);
Certainty expressions_equal(Expression a, Expression b);
Certainty certainty_of(Expression condition);

/* How control comes to a statement. */
typedef struct {
    const void *state; /* the reader's own; ways with the same state join */
    bool conditional;  /* a condition in this body leads here */
    bool decided;      /* by the supposed outcome */
    bool undecided;    /* an outcome that is not known has a say */
    bool invalid;      /* only after a validation has failed */
    bool caught;       /* in a `catch` */
} Way;
typedef VEC(Way) Ways;

/* Adds to the way what reading has needed since `before` was copied from the reader's supposition. */
Way way_since(Way way, const Reader *reader, const Supposition *before);
Supposition supposition_now(const Reader *reader);

typedef struct {
    const CsNode *body; /* NULL where control falls through */
    Way way;
} Branch;
typedef VEC(Branch) Branches;

/* The branches of an `if`, a `?:`, a `switch` or a `try` that can be taken. */
Branches branches_of(Expression choice, Way way);

/* Whether the condition tests a validation's result; `valid` says what it is for a valid request. */
bool tests_validity(bool *valid, const CsNode *condition);

/* Takes in a plain statement, a condition, or a body that is one expression, and adds the ways that go on. */
typedef void WayStep(void *context, Expression statement, Way way, Ways *onward);

/* Runs the frame's body. It gives the ways that return or reach the end. */
Ways ways_through(Frame *frame, Way way, WayStep *step, void *context);

/* What that statement returns; or NULL. */
const CsNode *returned_by(Expression statement);
