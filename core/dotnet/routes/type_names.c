#include "core/dotnet/routes/type_names.h"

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

bool type_add_key(Str *key, const Typed *type)
{
    enum { LONGEST_KEY = 400 };
    if (type)
        str_format(key, "%p%s%s<", (const void *)type->source, type->source ? "" : type->name,
                   type->nullable ? "?" : "");
    for (size_t i = 0; type && i < type->arguments.count && key->length < LONGEST_KEY; i++) {
        str_add(key, type->labels.count ? type->labels.items[i] : "");
        type_add_key(key, type->arguments.items[i]);
    }
    str_add(key, ">");
    return key->length < LONGEST_KEY;
}
