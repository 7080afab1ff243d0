/* A request as words, each with the roles that it can play. */
#pragma once

#include "core/base/vec.h"

#include <stdbool.h>

typedef enum {
    WORD_MICROCKS = 1 << 0,
    WORD_FILLER = 1 << 1,      /* changes nothing: "the", "layer" */
    WORD_BE = 1 << 2,          /* "is", "should" */
    WORD_WITH = 1 << 3,        /* "with", "via" */
    WORD_USE = 1 << 4,         /* a verb that asks for its object */
    WORD_WITHOUT = 1 << 5,     /* refuses what follows at once: "without", "skip" */
    WORD_NOT = 1 << 6,         /* turns its clause round */
    WORD_ON = 1 << 7,          /* said of Microcks, it means yes: "enabled" */
    WORD_OFF = 1 << 8,         /* and no: "disabled" */
    WORD_HEDGE = 1 << 9,       /* "maybe" */
    WORD_IF = 1 << 10,         /* makes its sentence conditional */
    WORD_MOCK = 1 << 11,       /* speaks of the consumer side */
    WORD_CONTRACT = 1 << 12,   /* and of the provider side */
    WORD_AND = 1 << 13,        /* joins nouns or clauses: "and", a comma */
    WORD_OR = 1 << 14,         /* "or" */
    WORD_BUT = 1 << 15,        /* always starts a clause */
    WORD_STOP = 1 << 16,       /* ends a sentence */
    WORD_SUBJECT = 1 << 17,    /* "we", "please": a clause may start with it */
    WORD_FOR = 1 << 18,        /* gives a purpose */
    WORD_REPLACE = 1 << 19,    /* refuses its object, and asks for what follows "with" */
    WORD_RELATIVE = 1 << 20,   /* "that": a negation after it is about something else */
    WORD_DEPENDENCY = 1 << 21, /* what a mock would stand in for */
} WordRole;

typedef struct {
    const char *text; /* in lower case, without accents */
    unsigned roles;
} Word;
typedef VEC(Word) Words;

/* The last word always has WORD_STOP. */
Words words_of(Pool *pool, const char *text);
