/* Names, types and constants inside one method, as far as a plain reading of the source tells them. */
#pragma once

#include "core/dotnet/csharp/reader.h"
#include "core/dotnet/csharp/search.h"

typedef struct Typed Typed;
typedef VEC(const Typed *) TypedList;

/* A type with its parameters filled in. NULL is an unknown type. `Task<T>` counts as `T`, and `Task` as
 * `void`. */
struct Typed {
    const char *name; /* keywords for the built-in types; "[]" for an array; "{}" for an anonymous type */
    const CsType *source;
    TypedList arguments;
    Strings labels; /* of an anonymous type, whose members' types are its arguments */
    bool nullable;
    struct TypeMemory *memory; /* what the interpreter remembers of it; NULL in the resolver's own */
};

typedef struct Frame Frame;
typedef struct Instance Instance;

/* An expression, where it is written. No node means no expression. */
typedef struct {
    const CsNode *node;
    Frame *frame;
} Expression;

/* A local variable or function. */
typedef struct Local {
    const CsNode *declaration;
    const CsNode
        *origin;    /* the `is`, switch, `foreach`, call or `(a, b) = …` that gives it its value; or NULL */
    CsNodes values; /* all that it is assigned */
    struct Local *earlier;
} Local;

struct Frame {
    Reader *reader;
    CsScope scope;
    const CsMember *member; /* may be NULL */
    const Typed *self;      /* may be NULL */
    const Typed *owner;     /* `self`, or the base of it that declares the member */
    Frame *outer;           /* around a lambda or local function */
    Frame *caller;
    const CsNodes *arguments; /* as the caller wrote them; may be NULL */
    const CsNode *receiver;   /* what stands for the first parameter: of an extension method, or a message */
    const CsNode *object;     /* what the caller calls an instance member on, or its `new`; may be NULL */
    const CsMember *declared; /* the interface's or abstract member that this one stands in for; or NULL */
    bool by_mediator;         /* it handles a message that the caller sends */
    const Typed *item;        /* the type of a lambda's first parameter, where its call tells it */
    TypedList type_arguments;
    int depth;
    const Map *locals;  /* by name; NULL until one is sought */
    Map types;          /* of its expressions, by node */
    Instance *instance; /* NULL until it is asked; the types above must not change after that */
};
typedef VEC(Frame *) FrameList;

enum { DEEPEST_CALL = 8 };

Frame *frame_new(Reader *reader, CsScope scope, const CsMember *member);

/* The frame of a lambda or local function that is written in `outer`. */
Frame *frame_inside(Frame *outer, const CsMember *function);

/* The frame of a member of `owner`, which is `self` or one of its bases. */
Frame *frame_of_member(Reader *reader, const Typed *self, const Typed *owner, const CsMember *member);

/* The same frame, with those around it and its callers, for another reader. NULL gives NULL. */
Frame *frame_copy(Reader *reader, const Frame *frame);

/* Whether the member is the frame's own, or that of one of its callers. */
bool frame_runs(const Frame *frame, const CsMember *member);
Location frame_location(const Frame *frame, int line);

/* Counts one step of work; false once the handler has had its share. */
bool frame_step(const Frame *frame);

/* What a simple name means: a local, or else a parameter, of `frame` or a frame around it. */
typedef struct {
    Frame *frame; /* NULL if it is neither */
    const Local *local;
    const CsParameter *parameter;
} Variable;
Variable frame_variable(Frame *frame, const CsNode *name);

/* For a local from `var (a, b) = …`, its position, from 1; 0 if it is nested. */
int element_given(const Local *local);

/* What the caller passes for that parameter of the frame's member, or else its default. */
Expression frame_argument(Frame *frame, const CsParameter *parameter);

/* What a name stands for, through parameters and locals that are assigned once; else the expression itself.
 */
Expression expression_behind(Expression expression);

/* The node of the frame's member that holds the expression directly; NULL for a body or an initializer. */
const CsNode *parent_of(Expression expression);

/* A constant's text, maybe with HOLEs, following parameters to their arguments; or NULL. */
const char *text_of(Expression expression);

/* The same, for a whole number; 0 if it is none. */
int number_of(Expression expression);
