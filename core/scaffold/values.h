/* JSON values that fit schemas. */
#pragma once

#include "core/openapi/schema.h"

/* The day that made-up dates lie before or after. Tests must not age, so no clock is read. */
#define SAMPLE_TODAY "2040-01-01"
#define SAMPLE_PAST "2001-01-15"
#define SAMPLE_FUTURE "2099-01-15"

#define SAMPLE_PASSWORD "Sample-Pa55word!"

/* What a host takes for a code that the service has mailed, and one that it does not. Both are Base64. */
#define SAMPLE_CODE "bWFpbGVk"
#define WRONG_CODE "d3Jvbmch"

typedef struct {
    Pool *pool;
    bool every_member;   /* a downstream's reply: nothing is left out */
    bool creates;        /* what is left out is not taken for a wish to clear it */
    bool distinct;       /* within a list whose items must differ */
    unsigned variant;    /* another number gives other values */
    const char *trouble; /* the first value that could not be made up, as what to arrange */
    unsigned made;       /* how many values so far; past a limit, objects and arrays stay empty */
} Sampler;

/* The schema's own example, default, constant or first enumerated value; else NULL. */
const Doc *value_given(const Schema *schema);

/* A value that fits. `name`, that of its member or parameter, makes it plausible. */
const Doc *value_sample(Sampler *sampler, const Schema *schema, const char *name);

/* A contract's schema with the rules and the members' names in code that only the source's has. Either may be
 * NULL. */
const Schema *schema_with_rules(Pool *pool, const Schema *declared, const Schema *source);

/* A numeric keyword, conditional ones included. */
double schema_bound(const Schema *schema, const char *keyword, double otherwise);

/* The least and the greatest whole step inside a number's bounds; infinite where there is none. */
double schema_lowest(const Schema *schema);
double schema_highest(const Schema *schema);
bool schema_is_numeric(const Schema *schema);

/* Whether it has a rule of the service's own making whose meaning is not known, as opposed to a bound. */
bool schema_has_own_rule(const Schema *schema);

/* Whether what is made up for it is given by the schema, or is a real value of a well-known kind. */
bool value_is_usual(Pool *pool, const Schema *schema, const char *name);

const SchemaMember *schema_member(const Schema *schema, const char *name);

const Doc *value_of_number(Pool *pool, double number);

/* The text cut or padded to that length; NULL if that is too long to write in a test. */
const Doc *value_of_length(Pool *pool, const char *text, double length);

/* That day, as a date or a date and time, whichever the schema wants. */
const Doc *value_date(Pool *pool, const Schema *schema, const char *day);
