/* Which parts a response has, and which tests might notice each. */
#pragma once

#include "core/verify/survey.h"

/* One test's meeting with one kind of response. */
typedef struct {
    const CaseLog *test;
    const Opinion *opinion; /* NULL where the lens knows nothing of the test */
    const Sent *sent;
    const Endpoint *endpoint;
    MeasuredResponse *response;
    VEC(const Foreseen *) foreseen;
    bool subject, borrowed;
    bool is_guess; /* whether it is the subject is left to an Ending */
    bool unsure;   /* the lens cannot tell what the test does with it */
} Meeting;
typedef VEC(Meeting) Meetings;

/* The response's part of that name, which is added if it is new. */
MeasuredPart *candidates_part(const Survey *survey, MeasuredResponse *response, const char *name);

/* Gives each part of each response its trials, the likeliest first. */
void candidates_add(const Survey *survey, const Meetings *meetings);
void candidates_add_one(Pool *pool, MeasuredPart *part, const Meeting *meeting, bool believed);
