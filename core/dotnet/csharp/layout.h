/* Where a file's declarations lie among its tokens. Each can then be parsed apart from its neighbours, and
 * from its own body. */
#pragma once

#include "core/dotnet/csharp/lexer.h"
#include "core/dotnet/csharp/syntax.h"

/* The tokens from `start` up to, not including, `end`. */
typedef struct {
    uint32_t start, end;
} TokenRange;

typedef enum {
    PART_USING,
    PART_ASSEMBLY_ATTRIBUTES,
    PART_STATEMENTS, /* all the top-level ones */
    PART_TYPE,
    PART_EXTENSION, /* the head of an `extension(T x)` block */
    PART_METHOD,    /* a constructor too */
    PART_VARIABLE,  /* a property, or fields */
} PartKind;

enum { NO_PART = -1 };

typedef struct {
    PartKind kind;
    TokenRange all;
    TokenRange head; /* what is parsed at once */
    TokenRange body; /* what can wait: a block, or `=>` and an expression without the `;` */
    uint32_t
        name; /* its token; in a using, the one after the keywords; in an extension, the one before `(` */
    unsigned modifiers; /* CsModifier */
    int owner;          /* the part of the type that holds it, or NO_PART */
    int extension;      /* the part of the block that holds it, or NO_PART */
    const char *space;
} Part;

typedef struct {
    VEC(Part) parts; /* in order, so a type comes before what it holds */
    int error_line;  /* of text that is no declaration; or 0 */
} Layout;

Layout layout_of(Pool *pool, const Tokens *tokens);

/* The CsModifier that the token names, or 0. */
unsigned modifier_at(const Tokens *tokens, uint32_t at);

/* The tokens of the type that an alias or a `using static` names; empty for a namespace's using. */
TokenRange using_target(const Tokens *tokens, const Part *part);
