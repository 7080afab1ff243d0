#include "core/dotnet/routes/type_names.h"

#include "core/base/str.h"

/* A generic type's name ends with those of its arguments: "PageOfOrder". */
static const char *name_of_type(Pool *pool, const Typed *type, int depth)
{
    enum { DEEPEST_NAME = 4 };
    const char *name = !type || text_among(type->name, "{} ()") ? "Object"
                       : text_is(type->name, "[]")              ? "Array"
                                                                : type->name;
    for (size_t i = 0; type && !type->labels.count && depth < DEEPEST_NAME && i < type->arguments.count;
         i++) {
        const char *argument = name_of_type(pool, type->arguments.items[i], depth + 1);
        name = text_concat(pool, name, i ? "And" : "Of", text_upper(pool, pool_strndup(pool, argument, 1)),
                           argument + 1, NULL);
    }
    return name;
}

void schema_name_after(Schema *schema, Pool *pool, const Typed *type)
{
    if (!type->source)
        return;
    const CsDecl *decl = type->source->parts.items[0];
    schema->type_name = name_of_type(pool, type, 0);
    schema->at = (Location){decl->file->path, decl->line};
}

const char *service_name(Pool *pool, const Typed *type)
{
    return typed_is_collection(type) ? name_of_type(pool, type, 0) : type ? type->name : NULL;
}

static void add_arguments(Str *key, const Typed *type, int *room)
{
    for (size_t i = 0; i < type->arguments.count && --*room > 0; i++) {
        const Typed *argument = type->arguments.items[i];
        const CsDecl *decl = argument && argument->source ? argument->source->parts.items[0] : NULL;
        str_format(key, "<%s ", type->labels.count ? type->labels.items[i] : "");
        if (decl)
            str_format(key, "%s:%u ", decl->file->path, decl->start);
        if (argument) {
            str_format(key, "%s%s", argument->name, argument->nullable ? "?" : "");
            add_arguments(key, argument, room);
        }
        str_add_char(key, '>');
    }
}

const char *type_arguments_key(Pool *pool, const Typed *type)
{
    enum { MOST_ARGUMENTS = 32 };
    if (!type->arguments.count)
        return "";
    Str key = {0};
    int room = MOST_ARGUMENTS;
    add_arguments(&key, type, &room);
    const char *text = str_finish(&key, pool);
    return room > 0 ? text : NULL;
}
