#include "core/dotnet/routes/mediator.h"

#include "core/dotnet/routes/answers.h"

#define SENDS "Send SendAsync Invoke InvokeAsync Dispatch DispatchAsync"
#define HANDLES "Handle HandleAsync"

typedef struct {
    Reader *reader;
    const CsType *message;
    Frame *found;
    size_t count;
} Hunt;

static bool any_is_result(const Frame *frame, const CsTypeRefs *types)
{
    for (uint32_t i = 0; types && i < types->count; i++)
        if (typed_is_result(frame->reader, typed_bind(frame, types->items[i])))
            return true;
    return false;
}

/* As in `record GetOrder(int Id) : IRequest<IResult>`. */
static bool asks_for_result(Reader *reader, const CsType *message)
{
    VEC_EACH (part, message->parts)
        VEC_EACH (base, (*part)->bases)
            if (any_is_result(frame_new(reader, (CsScope){message->project, *part}, NULL),
                              &(*base)->arguments))
                return true;
    return false;
}

static void hunt_in(Hunt *hunt, const Project *project, const CsDecl *decl)
{
    Reader *reader = hunt->reader;
    VEC_EACH (member, decl->members) {
        if (!text_among((*member)->name, HANDLES) || !(*member)->parameters.count || !cs_has_body(*member) ||
            cs_resolve(reader->program, (CsScope){project, decl}, (*member)->parameters.items[0].type) !=
                hunt->message)
            continue;
        const Typed *owner = typed_of_source(reader->pool, cs_type_of(reader->program, project, decl));
        hunt->found = owner ? frame_of_member(reader, owner, owner, *member) : NULL;
        hunt->count++;
    }
}

static void hunt_in_project(Hunt *hunt, const Project *project)
{
    CsProgram *program = hunt->reader->program;
    VEC_EACH (outline, *cs_mentioning(program, project, HANDLES)) {
        const CsFile *file =
            cs_outline_mentions(*outline, hunt->message->name) ? cs_parse(program, project, *outline) : NULL;
        for (uint32_t i = 0; file && i < file->decls.count; i++)
            hunt_in(hunt, project, file->decls.items[i]);
    }
}

Frame *frame_behind_mediator(Expression call, bool gives_result)
{
    const CsNode *callee = call.node->a;
    if (callee->kind != CS_MEMBER || !text_among(callee->text, SENDS) || !call.node->list.count)
        return NULL;
    Reader *reader = call.frame->reader;
    const Typed *message = typed_of((Expression){call.node->list.items[0]->a, call.frame});
    if (!message || !message->source ||
        !(gives_result || any_is_result(call.frame, callee->type_arguments) ||
          asks_for_result(reader, message->source)))
        return NULL;
    Hunt hunt = {reader, message->source, .found = NULL};
    VEC_EACH (project, call.frame->scope.project->reachable)
        hunt_in_project(&hunt, *project);
    if (hunt.count != 1 || !hunt.found)
        return NULL;
    hunt.found->caller = call.frame;
    hunt.found->depth = call.frame->depth + 1;
    return hunt.found;
}
