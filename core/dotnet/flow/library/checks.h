/* What an assertion's name means, in whichever library: `Equal`, `AreEqual`, `Be`, `ShouldBe` and `IsEqualTo`
 * are one word. */
#pragma once

#include "core/dotnet/flow/library/library.h"

typedef enum {
    WORD_OTHER, /* some other test of the subject */
    WORD_TRUE,
    WORD_FALSE,
    WORD_NULL,
    WORD_PRESENT,
    WORD_EMPTY,
    WORD_SINGLE,
    WORD_TYPE,
    WORD_SUCCESSFUL,
    WORD_ERROR,
    /* These take a second value. */
    WORD_EQUAL,
    WORD_SAME, /* one object: equal, but its denial says nothing of a value */
    WORD_CONTAINS,
    WORD_CONTAINS_ALL,
    WORD_ONE_OF,
    WORD_ABOVE,
    WORD_AT_LEAST,
    WORD_BELOW,
    WORD_AT_MOST,
    WORD_RANGE,
    WORD_EACH,
    WORD_SATISFIES,
    WORD_MEMBER, /* HaveCount, HaveStatusCode: that member is equal */
    /* These are about the test rather than a value. */
    WORD_THROWS,
    WORD_TOLERANCE, /* of the comparison before it */
    WORD_MODIFIER,  /* changes nothing that we judge */
} Word;

typedef struct {
    Word word;
    bool is_known; /* the tables have its word */
    bool negated;
    const Typed *exception; /* the one that it expects, or NULL */
    int status; /* the code that it names, as TUnit's IsNotFound() and FluentAssertions.Web's Be404NotFound()
                   do */
    const char *core; /* the name without Should, Be, Is, Not and the like */
} Meaning;

Meaning meaning_of(const char *name);
Meaning meaning_of_call(Machine *m, const Call *call);

bool is_status(const Value *value);

/* What is true when the assertion passes. `rest` holds the arguments besides the subject. */
const Condition *check(Machine *m, Meaning meaning, const Value *subject, const Arguments *rest);

/* Asserts that the action throws, or does not; gives the exception. */
const Value *check_throws(Machine *m, const Value *action, Meaning meaning);

/* One step of an NUnit constraint, such as `Not` or `EqualTo(2)`. */
typedef struct {
    const char *name;
    Arguments arguments;
} Step;

/* A fluent chain under way, or a constraint. */
struct Subject {
    const Value *value; /* NULL in a constraint */
    VEC(Step) steps;
    const Value *member;       /* what the next link is about instead, or NULL */
    const Value *which;        /* what `.Which` gives */
    const Condition *asserted; /* by the last link, whose entries are `span` */
    Span span;
    bool alternative; /* after TUnit's `.Or` */
    bool awaitable;   /* TUnit's, which asserts nothing unless it is awaited */
};

const Value *subject_new(Machine *m, Subject subject);
const Value *constraint_extend(Machine *m, const Subject *constraint, const char *name,
                               const Arguments *arguments);
void constraint_assert(Machine *m, const Subject *constraint, const Value *actual);
