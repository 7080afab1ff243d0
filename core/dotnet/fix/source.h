/* A C# file that is being mended: its tree, its patch, and the names that new code may use. */
#pragma once

#include "core/dotnet/workspace.h"
#include "core/fix/mender.h"

typedef struct {
    Pool *pool;
    CsProgram *program;
    const Project *project;
    const CsFile *file;
    Patch *patch;
    Strings usings; /* to add */
    Map locals;     /* that were added, by member and name */
} EditedFile;

/* What is kept while one plan is made: `Mender.editor`. */
typedef struct {
    Pool *pool;
    const Workspace *workspace;
    Patches *patches;
    Map sources; /* by path */
    VEC(EditedFile *) opened;
    Map captures; /* by the node whose value they name */
    Map done;     /* by what they change: edits that several defects may ask for */
} Editor;

/* A node, and all that encloses it. */
typedef struct {
    EditedFile *source;
    const CsMember *member; /* the type's member that holds it */
    CsNodes nodes;          /* from that member's body down to the node */
} NodePath;

/* NULL, with `*why`, if no project compiles that file or it cannot be read. */
EditedFile *source_open(Editor *editor, const char *path, const char **why);

/* Whether this is the first call with that address. */
bool editor_first_time(Editor *editor, const void *subject);

/* The member whose text holds that offset, or NULL. */
const CsMember *source_member_at(const EditedFile *source, uint32_t offset);

/* The way to the call at that site; false if there is none. */
bool source_find_call(NodePath *path, EditedFile *source, const Site *site);

/* The way to the first node of the member that `wanted` accepts. */
bool source_find(NodePath *path, EditedFile *source, const CsMember *member,
                 bool (*wanted)(const CsNode *node, const void *context), const void *context);

const char *source_text(const EditedFile *source, const CsNode *node);

/* Whether that identifier stands anywhere in the range. */
bool source_mentions(const EditedFile *source, uint32_t start, uint32_t end, const char *identifier);

/* `name`, numbered if need be, so that nothing else in the member has it. It is taken from then on. */
const char *source_new_local(EditedFile *source, const CsMember *member, const char *name);

/* How to write a type of the namespace `space`. Notes the `using`, unless that could make a name ambiguous.
 */
const char *source_type(EditedFile *source, const char *space, const char *name);
void source_use(EditedFile *source, const char *space);
bool source_uses(const EditedFile *source, const char *space);

/* Adds the noted usings to the patch. */
void source_finish(EditedFile *source);

/* The nodes directly below, those of a lambda's body included. */
CsNodes node_children(Pool *pool, const CsNode *node);

/* The name of the method that a CS_CALL calls; else NULL. */
const char *node_callee(const CsNode *node);
