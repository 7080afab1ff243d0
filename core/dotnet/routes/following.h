/* Follows an expression that is a result to the factories that make it. */
#pragma once

#include "core/dotnet/routes/answers.h"

/* What a returned expression that is no result stands for. */
typedef enum {
    OTHERWISE_OPAQUE,  /* a result that could not be followed */
    OTHERWISE_VALUE,   /* the body of a 200 */
    OTHERWISE_IGNORED, /* nothing: it is a lambda's, which may serve another purpose */
} Otherwise;

typedef struct {
    Returns *returns;
    Style style;
    Frame *frame;
    Otherwise otherwise;
    const Typed *value; /* the declared type of a value */
    int depth;
    Way way;
    Expression origin;    /* what the last condition has picked */
    const Frame *handler; /* NULL where all that is followed is shared */
} Following;

void follow_result(Following following, const CsNode *node);

/* The same for all that the frame's member returns. */
void follow_returns(Following following, Frame *frame);

/* Goes on at a statement or a branch that the way leads to. */
Following following_led_by(Following following, Expression statement, Way way);
void following_add(const Following *following, Answer answer);

/* Adds a 200 for a value that is returned as it is. */
void following_add_value(const Following *following, const Typed *type, int line);

/* Adds the 204 that MVC makes of null, if the value may plainly be that. */
void following_add_null(const Following *following, const CsNode *value);

/* Whether it is `state.Current`, unchecked: an object that the service keeps, and has none of until it is
 * set. */
bool starts_as_null(Expression value);
