/* C# as a compact, immutable tree, lowered from tree-sitter's. Comments, inactive #if branches, parentheses,
 * `!` after a value, `checked`, `ref` and the `@` of a name leave no trace. */
#pragma once

#include "core/base/vec.h"

#include <stdbool.h>

typedef struct CsNode CsNode;
typedef struct CsTypeRef CsTypeRef;
typedef struct CsMember CsMember;
typedef struct CsDecl CsDecl;
typedef struct CsFile CsFile;
typedef struct CsPendingBody CsPendingBody;
typedef VEC(const CsNode *) CsNodes;
typedef VEC(const CsTypeRef *) CsTypeRefs;

/* How deep a tree can nest: what lies deeper is a CS_ERROR. */
enum { CS_DEEPEST = 500 };

/* A type as written. `T[]` is named "[]" and a tuple "()", with their elements as arguments. `var` is NULL.
 */
struct CsTypeRef {
    const char *name;      /* "List", "int" */
    const char *qualifier; /* "System.Collections.Generic", without `global::`; or NULL */
    const char *label;     /* the name of a tuple's element; or NULL */
    CsTypeRefs arguments;
    bool nullable;
    bool is_attribute; /* so it may mean a type whose name goes on with "Attribute" */
};

/* Which fields each kind uses; a part that the source leaves out is NULL. Statements come last, from CS_BLOCK
 * on. */
typedef enum {
    CS_ERROR, /* text that did not parse, or nests too deeply */
    CS_OTHER, /* anything not named below; list: the expressions and statements in it */

    CS_STRING, /* text: the value, of any kind of literal, escapes decoded; a char too */
    CS_NUMBER, /* text: as spelled */
    CS_TRUE,
    CS_FALSE,
    CS_NULL,         /* `null`, `default`, `default(T)` */
    CS_INTERPOLATED, /* list: CS_STRING pieces and expressions, in order */
    CS_NAME,         /* text, type_arguments; `string` in `string.Empty` too */
    CS_THIS,
    CS_BASE,
    CS_MEMBER,    /* target.text<type_arguments>; `conditional` for `?.` (a chain nests to the left) */
    CS_INDEX,     /* target[list of CS_ARGUMENT]; `conditional`; an initializer's `[key]` has no target */
    CS_CALL,      /* callee(list of CS_ARGUMENT); `nameof(x)` is lowered to a CS_STRING */
    CS_ARGUMENT,  /* text: value, or `text = value` in an attribute (then op is CS_OP_ASSIGN); `by_reference`
                   */
    CS_NEW,       /* new type(list of CS_ARGUMENT) initializer, which is a CS_LIST; no type for `new()` */
    CS_ANONYMOUS, /* new { list of CS_ARGUMENT }, with inferred names filled in */
    CS_LIST,      /* an array (with type), a collection expression or an initializer { list } */
    CS_SPREAD,    /* ..operand */
    CS_TUPLE,     /* (list of CS_ARGUMENT); `var (x, y)` is a tuple of CS_DECLARE */
    CS_WITH,      /* subject with changes, a CS_LIST of CS_ASSIGN */
    CS_UNARY,     /* op operand */
    CS_BINARY,    /* left op right */
    CS_ASSIGN,    /* left = right, where op is CS_OP_ASSIGN or that of `+=`, `??=` and so on */
    CS_CONDITIONAL, /* condition ? then : otherwise */
    CS_CAST,        /* (type)operand, operand as type */
    CS_TYPEOF,      /* type */
    CS_AWAIT,       /* operand */
    CS_IS,          /* subject is pattern */
    CS_LAMBDA,      /* function; a `delegate` too */
    CS_DECLARE,     /* type text = value: one local, as a statement, `out var text` or part of a tuple */
    CS_SWITCH,      /* subject switch { list of CS_CASE }: the expression */
    CS_CASE,  /* label when guard => result; in a statement, several labels join by CS_OP_OR, `default` is
                 CS_PATTERN_TYPE with no type, and result is a CS_BLOCK */
    CS_THROW, /* value: statement or expression */

    /* Patterns. `not`, `and` and `or` are CS_UNARY and CS_BINARY; any other expression is a constant,
     * or, if it is a bare name such as `Order` or `A.B`, maybe a type. */
    CS_PATTERN_TYPE, /* type (…) { list of CS_ARGUMENT, named by member: "A.B" } text; `_` and `var x` have
                        no type; `conditional` is set where it matches null too (those two, `default`) */
    CS_PATTERN_COMPARE, /* op operand */
    CS_PATTERN_LIST,    /* [list] text */

    /* Statements. An expression statement is its expression, with `statement` set and its range up to the
       `;`. */
    CS_BLOCK, /* list; `using (…) …`, `lock`, and a declaration of several locals (`flat`) too */
    CS_IF,    /* if (condition) then else otherwise */
    CS_SWITCH_STATEMENT, /* switch (subject) { list of CS_CASE } */
    CS_LOOP,             /* for (list; condition; step) body, or a `while`; a `do` is not `conditional` */
    CS_FOREACH,          /* foreach (variable in subject) body; a CS_DECLARE or a CS_TUPLE is the variable */
    CS_TRY,              /* try attempt, list of CS_CATCH, finally */
    CS_CATCH,            /* catch (type text) when (condition) body */
    CS_RETURN,           /* value; `yield break` too */
    CS_YIELD,            /* yield return value */
    CS_BREAK,
    CS_CONTINUE,
    CS_FUNCTION, /* function: a local function */
} CsKind;

/* The order counts: comparisons run from CS_OP_EQUAL to CS_OP_GREATER_EQUAL. */
typedef enum {
    CS_OP_OTHER,
    CS_OP_ASSIGN,
    CS_OP_ADD,
    CS_OP_SUBTRACT, /* or the sign */
    CS_OP_EQUAL,
    CS_OP_NOT_EQUAL,
    CS_OP_LESS,
    CS_OP_LESS_EQUAL,
    CS_OP_GREATER,
    CS_OP_GREATER_EQUAL,
    CS_OP_AND, /* && & and */
    CS_OP_OR,  /* || | or */
    CS_OP_NOT, /* ! not */
    CS_OP_COALESCE,
    CS_OP_STEP,  /* ++ -- */
    CS_OP_RANGE, /* of a CS_OTHER, whose list has the ends that are written */
    CS_OP_CARET, /* before an index, it counts from the end */
    CS_OP_REMAINDER,
    CS_OP_GOTO, /* of a CS_OTHER */
} CsOp;

struct CsNode {
    CsKind kind : 8;
    CsOp op : 8;
    bool conditional : 1;
    bool by_reference : 1; /* `out` or `ref` */
    bool statement : 1;    /* it stands as a statement */
    bool flat : 1;         /* a CS_BLOCK that opens no scope */
    int line;              /* where it starts; for CS_MEMBER and its CS_CALL, the line of the member's name */
    uint32_t start, end;   /* byte offsets into the file's Text */
    const char *text;
    /* Three parts, each under the name that its kind gives it. Code for several kinds goes by position. */
    union {
        const CsNode *first, *target, *callee, *value, *initializer, *operand, *left, *condition, *subject,
            *label, *attempt;
    };
    union {
        const CsNode *second, *right, *then, *pattern, *guard, *body, *finally, *changes;
    };
    union {
        const CsNode *third, *otherwise, *result, *step, *variable;
    };
    CsNodes list;
    union {
        const CsTypeRef *type;
        const CsTypeRefs *type_arguments; /* NULL for none */
        const CsMember *function;
    };
};

typedef struct {
    const CsTypeRef *type; /* its name has no "Attribute" at the end */
    CsNodes arguments;     /* CS_ARGUMENT */
    int line;
    uint32_t start, end;
} CsAttribute;
typedef VEC(CsAttribute) CsAttributes;

typedef enum {
    CS_PUBLIC = 1 << 0,
    CS_PRIVATE = 1 << 1,
    CS_PROTECTED = 1 << 2,
    CS_INTERNAL = 1 << 3,
    CS_STATIC = 1 << 4, /* constants have it too */
    CS_CONST = 1 << 5,
    CS_ABSTRACT = 1 << 6,
    CS_VIRTUAL = 1 << 7,
    CS_OVERRIDE = 1 << 8,
    CS_ASYNC = 1 << 9,
    CS_PARTIAL = 1 << 10,
    CS_REQUIRED = 1 << 11,
    CS_SEALED = 1 << 12,
    CS_READONLY = 1 << 13,
    CS_FILE_LOCAL = 1 << 14,
} CsModifier;

typedef struct {
    const char *name;
    const CsTypeRef *type;
    const CsNode *default_value;
    CsAttributes attributes;
    bool is_this, is_params, by_reference;
} CsParameter;
typedef VEC(CsParameter) CsParameters;

typedef enum {
    CS_METHOD, /* lambdas (no name) and local functions too */
    CS_CONSTRUCTOR,
    CS_PROPERTY,
    CS_FIELD, /* one for each declarator; an enum's members too */
} CsMemberKind;

/* The methods that a conversion operator and an indexer are lowered to. An indexer's are never public. */
#define CS_CONVERSION "<convert>"
#define CS_INDEXER_GET "<get>"
#define CS_INDEXER_SET "<set>"

/* Members of a C# 14 `extension(T x)` block are lowered to static ones with a `this` parameter. For a
 * static one that parameter is named "", and stands for the type that it is called on. */
struct CsMember {
    CsMemberKind kind;
    const char *name; /* without the interface of an explicit implementation */
    unsigned modifiers;
    const CsTypeRef *type; /* what it returns or holds */
    Strings type_parameters;
    CsParameters parameters;
    CsAttributes attributes;
    const CsNode *initializer; /* `= value`; for a constructor, a CS_CALL of CS_BASE or CS_THIS */
    const CsNode *setter;      /* a property's, where it has a body */
    const CsNode *body;        /* read it through cs_body() */
    CsPendingBody *pending;    /* a body that is parsed when first read */
    const CsDecl *owner;
    int line; /* of its name */
    uint32_t start, end;
};

/* A method's or a getter's body: a CS_BLOCK, an expression, or NULL. Any thread may call it. */
const CsNode *cs_body(const CsMember *member);

/* The same question, without parsing anything. */
static inline bool cs_has_body(const CsMember *member)
{
    return member->body || member->pending;
}

typedef enum { CS_CLASS, CS_STRUCT, CS_RECORD, CS_INTERFACE, CS_ENUM } CsDeclKind;

/* One declaration of a type. Top-level statements are the static method `Main` of a partial class `Program`.
 */
struct CsDecl {
    CsDeclKind kind;
    const char *name;
    const char *space; /* its namespace, or "" */
    const CsDecl *outer;
    const CsFile *file;
    unsigned modifiers;
    Strings type_parameters;
    CsTypeRefs bases;
    const CsMember
        *primary; /* the primary constructor, whose initializer holds the base's arguments; or NULL */
    CsAttributes attributes;
    VEC(const CsMember *) members;
    bool top_level;
    int line;
    uint32_t start, end;
};

typedef struct {
    const char *name;        /* dotted, in full */
    const char *alias;       /* or NULL */
    const CsTypeRef *target; /* for an alias or `using static` */
    const char *space;       /* the namespace that it is written in, or "" */
    bool is_static, is_global;
} CsUsing;

struct CsFile {
    const char *path;
    VEC(CsUsing) usings;
    VEC(const CsDecl *) decls; /* nested ones too */
    CsAttributes attributes;   /* the assembly's */
    uint64_t heads_hash; /* of its code but for the bodies that cs_body() parses, wherever that stands */
    int error_line;      /* of a syntax error outside every body, which may hide declarations; or 0 */
};
