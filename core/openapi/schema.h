/* The shape of a JSON value, whether a contract or the source declares it. Schemas may form cycles. */
#pragma once

#include "core/openapi/document.h"

typedef enum {
    SCHEMA_ANY,
    SCHEMA_OBJECT,
    SCHEMA_ARRAY,
    SCHEMA_STRING,
    SCHEMA_INTEGER,
    SCHEMA_NUMBER,
    SCHEMA_BOOLEAN,
} SchemaType;

typedef struct Schema Schema;

/* When the source demands a member: how the one of that wire name, beside it, compares with a value. */
typedef struct {
    const char *member;       /* NULL where the condition cannot be read */
    const Doc *value;         /* NULL stands for its being left out */
    bool below, equal, above; /* what differs and has no order counts as above */
} Proviso;

typedef struct {
    const char *name; /* as on the wire */
    const Schema *schema;
    bool required;
    const char *code_name; /* as the source spells it; NULL in a contract */
    Location at;
    bool null_unproven;     /* in the source: its type rules null out, but nothing was seen to set it */
    bool nulls_declared;    /* the source says which references may be null, so `nullable` is meant */
    bool undocumented;      /* the source keeps it out of documents */
    const Proviso *proviso; /* of one that is required only sometimes; else NULL */
} SchemaMember;

/* One of the types that a discriminator tells apart. */
typedef struct {
    const Doc *tag; /* the discriminator's value: text or a number */
    const Schema *schema;
} Variant;

/* What refuses a request that breaks a rule. */
typedef enum {
    CHECKED_BY_NOBODY,    /* the rule is written down, and nothing on this route applies it */
    CHECKED_BY_FRAMEWORK, /* before the handler runs, with the framework's own 400 */
    CHECKED_BY_BINDER,    /* which only notes a breach; a handler or a filter that asks picks the answer */
    CHECKED_BY_SERVICE,   /* its handler, a filter or a pipeline runs the validator, and picks the answer */
} Checker;

/* Where a keyword of a request's schema comes from. "required" stands for its member being so. */
typedef struct {
    const char *keyword;
    Checker checker;
    Location at;
} Rule;

/* Keywords for the source's rules that JSON Schema has no word for. */
#define RULE_NOT_EMPTY "x-not-empty" /* true: no blank text, zero, false, empty GUID or default date */
#define RULE_AFTER "x-after"         /* RULE_NOW, or the wire name of the member beside it that it exceeds */
#define RULE_BEFORE "x-before"       /* likewise */
#define RULE_EQUALS "x-equals"       /* the wire name of a member beside it */
#define RULE_DIFFERS "x-differs"     /* likewise */
#define RULE_SOMETIMES "x-sometimes" /* a map of keywords that hold only under some condition */
#define RULE_UNREAD "x-unread-rule"  /* the name of a rule whose meaning the source does not show */
#define RULE_PATTERNS "x-patterns"   /* a list of patterns that it must match besides `pattern` */
#define RULE_NOW "$now"

/* true beside `format: date-time`: a .NET DateTime, which is written without an offset unless it has a kind.
 */
#define OFFSET_OPTIONAL "x-offset-optional"

struct Schema {
    SchemaType type;
    bool nullable;
    bool starts_with_none; /* the first value of its enum stands for no choice, by its name in the source */
    const char *format;    /* "binary" is an uploaded file; "date-span" a .NET TimeSpan, "00:30:00" */
    const Schema *items;
    VEC(SchemaMember) members;        /* those of `allOf` included */
    const Doc *source;                /* for examples, enum and bounds, `allOf` merged in; may be NULL */
    VEC(const Schema *) alternatives; /* of `oneOf` or `anyOf`, where several are not null */
    bool read_only, write_only;
    bool unique_items;
    bool closed;               /* it takes no other members */
    const Schema *additional;  /* of other members, such as a dictionary's values; may be NULL */
    const char *discriminator; /* the member that picks one of the variants; or NULL */
    VEC(Variant) variants;
    const char *type_name; /* the source's class or enum, or the contract's component; may be NULL */
    Location at;           /* of that declaration; may be nowhere */

    /* In the source: the members whose name on the wire is not known, each under that in the code. */
    VEC(SchemaMember) unnamed;
    VEC(Rule) rules;                     /* in the source only */
    VEC(const struct OwnCheck *) checks; /* those of its rules that are code, in the stack's own terms */
    const char *unknown; /* why the source cannot tell the shape, or all of the members; else NULL */
};

/* What applies that keyword of a schema from the source; `schema` may be NULL. */
Checker schema_checker(const Schema *schema, const char *keyword);

typedef enum { IN_PATH, IN_QUERY, IN_HEADER, IN_COOKIE } ParameterPlace;

/* As OpenAPI spells each. */
extern const char *const place_names[IN_COOKIE + 1];

typedef struct {
    const char *name; /* NULL for a single, unnamed example */
    const Doc *value;
} Example;
typedef VEC(Example) Examples;

/* How a list or an object is spelled. */
typedef enum {
    SPELLED_EXPLODED, /* ids=1&ids=2; an object's members as parameters of their own */
    SPELLED_COMMAS,   /* ids=1,2: always so in a path or a header */
    SPELLED_SPACES,
    SPELLED_PIPES,
    SPELLED_DEEP, /* filter[name]=a */
    SPELLED_JSON,
    SPELLED_LABEL,  /* in a path: .1,2 */
    SPELLED_MATRIX, /* in a path: ;ids=1,2 */
} Spelling;

typedef struct {
    const char *name;
    ParameterPlace place;
    bool required;
    const Schema *schema; /* may be NULL */
    Examples examples;
    Spelling spelling;
    const char *code_name; /* as the source spells it; NULL in a contract */
    Location at;
    bool is_version; /* it picks the API's version, which its example holds */
} Parameter;
typedef VEC(Parameter) Parameters;

typedef enum { SECURITY_BEARER, SECURITY_BASIC, SECURITY_KEY, SECURITY_OTHER } SecurityKind;

/* One way to present credentials. */
typedef struct {
    const char *name;
    SecurityKind kind;
    const char *key; /* for SECURITY_KEY: the header, query parameter or cookie that holds it */
    ParameterPlace place;
} SecurityScheme;
typedef VEC(SecurityScheme) SecuritySchemes;
