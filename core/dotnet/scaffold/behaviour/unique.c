/* The fields that an EF Core model lets no two rows share. */
#include "core/base/text.h"
#include "core/dotnet/csharp/search.h"
#include "core/dotnet/scaffold/behaviour/behaviour.h"

typedef struct {
    Pool *pool;
    Traits *traits;
    const char *entity; /* that the code being read configures; may be NULL */
    Strings fields;
} Indexing;

static bool is_call_of(const CsNode *node, const char *name)
{
    return node->kind == CS_CALL && text_is(name_of(node), name);
}

static bool note_field(void *context, const CsNode *node)
{
    Indexing *indexing = context;
    if (node->kind == CS_MEMBER || node->kind == CS_STRING)
        vec_push(indexing->pool, &indexing->fields, node->text);
    return node->kind != CS_MEMBER;
}

static void add_index(Indexing indexing, const CsNodes *arguments)
{
    VEC_EACH (argument, *arguments)
        if (!(*argument)->text)
            walk_nodes(*argument, note_field, &indexing);
    VEC_EACH (entity, indexing.traits->entities)
        if (text_is(entity->name, indexing.entity) && indexing.fields.count)
            vec_push(indexing.pool, &entity->unique, indexing.fields);
}

/* A lambda's statements are about the entity that the call around it names. */
static bool read_configuration(void *context, const CsNode *node)
{
    Indexing *indexing = context;
    const CsNode *named = node->statement ? node_find(node, is_call_of, "Entity") : NULL;
    if (named && named->callee->type_arguments)
        indexing->entity = named->callee->type_arguments->items[0]->name;
    const CsNode *index =
        is_call_of(node, "IsUnique") && !node->list.count ? node_find(node, is_call_of, "HasIndex") : NULL;
    if (index || is_call_of(node, "HasAlternateKey"))
        add_index(*indexing, index ? &index->list : &node->list);
    return true;
}

static void read_class(Indexing indexing, const CsDecl *decl)
{
    indexing.entity = decl->name;
    VEC_EACH (attribute, decl->attributes) {
        const CsNode *unique = argument_in(&attribute->arguments, -1, "IsUnique");
        if (text_is(attribute->type->name, "Index") && unique && unique->kind == CS_TRUE)
            add_index(indexing, &attribute->arguments);
    }
    VEC_EACH (member, decl->members) {
        const CsTypeRef *builder = (*member)->parameters.count ? (*member)->parameters.items->type : NULL;
        if (!builder || !text_among(builder->name, "EntityTypeBuilder ModelBuilder"))
            continue;
        const CsNode *body = cs_body(*member), *named = node_find(body, is_call_of, "Entity");
        const CsTypeRefs *types = named ? named->callee->type_arguments : &builder->arguments;
        indexing.entity = types && types->count ? types->items[0]->name : NULL;
        walk_nodes(body, read_configuration, &indexing);
    }
}

void entities_find_unique(Suite *suite)
{
    CsProgram *program = suite->workspace->program;
    VEC_EACH (project, suite->detail->project->reachable) {
        VEC_EACH (outline, *cs_mentioning(program, *project, "IsUnique HasAlternateKey")) {
            const bool generated = cs_outline_mentions(*outline, "HasAnnotation") &&
                                   text_has(cs_outline_path(*outline), "Migrations");
            const CsFile *file = generated ? NULL : cs_parse(program, *project, *outline);
            for (uint32_t i = 0; file && i < file->decls.count; i++)
                read_class((Indexing){.pool = suite->pool, .traits = &suite->traits}, file->decls.items[i]);
        }
    }
}
