#include "views/report/shapes.h"

#include "core/base/str.h"
#include "core/base/text.h"

#define SHOWN_KEYWORDS                                                                                       \
    "minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems pattern "       \
    "default"

/* Lines with equal keys stand side by side. */
typedef struct {
    const char *key, *text;
} ShapeLine;
typedef VEC(ShapeLine) ShapeLines;

static const char *value_words(Pool *pool, const Schema *schema)
{
    Str words = {0};
    str_add(&words, schema_summary(pool, schema));
    VEC_EACH (entry, doc_as(schema ? schema->source : NULL, DOC_MAP)->entries) {
        if (text_among(entry->key, "enum const"))
            str_format(&words, " %s", doc_to_json(pool, entry->value, 0));
        else if (entry->value->text && text_among(entry->key, SHOWN_KEYWORDS))
            str_format(&words, ", %s %s", entry->key, entry->value->text);
    }
    return str_finish(&words, pool);
}

static const char *field_words(Pool *pool, const char *name, bool required, const Schema *schema)
{
    return text_concat(pool, name, required ? ": " : "?: ", value_words(pool, schema), NULL);
}

static ShapeLines lines_of_schema(Pool *pool, const Schema *schema)
{
    ShapeLines lines = {0};
    vec_push(pool, &lines, (ShapeLine){"", value_words(pool, schema)});
    VEC_EACH (member, schema->members)
        vec_push(pool, &lines,
                 (ShapeLine){member->name,
                             text_concat(pool, "  ",
                                         field_words(pool, member->name, member->required, member->schema),
                                         NULL)});
    VEC_EACH (option, schema->alternatives) {
        const char *text = text_concat(pool, "  | ", schema_summary(pool, *option), NULL);
        vec_push(pool, &lines, (ShapeLine){text, text});
    }
    return lines;
}

static const char *body_words(Pool *pool, const char *label, const Contents *contents)
{
    Strings types = {0};
    VEC_EACH (content, *contents)
        vec_push(pool, &types, content->media_type);
    return types.count
               ? pool_format(pool, "  %s: %s as %s", label, schema_summary(pool, contents->items->schema),
                             text_join(pool, &types, ", "))
               : text_concat(pool, "  ", label, NULL);
}

static ShapeLines lines_of_operation(Pool *pool, const Operation *operation)
{
    ShapeLines lines = {0};
    if (!operation)
        return lines;
    vec_push(pool, &lines, (ShapeLine){"", text_concat(pool, operation->method, " ", operation->path, NULL)});
    vec_push(pool, &lines,
             (ShapeLine){" security", operation->secured ? "  needs credentials" : "  open to anyone"});
    VEC_EACH (parameter, operation->parameters) {
        const char *text = field_words(pool, parameter->name, parameter->required, parameter->schema);
        vec_push(
            pool, &lines,
            (ShapeLine){text_concat(pool, "?", parameter->name, NULL), text_concat(pool, "  ", text, NULL)});
    }
    if (operation->request.count)
        vec_push(pool, &lines, (ShapeLine){" body", body_words(pool, "body", &operation->request)});
    VEC_EACH (response, operation->responses) {
        if (response->implied || is_mere_claim(operation, response))
            continue;
        vec_push(pool, &lines,
                 (ShapeLine){response->status, body_words(pool, response->status, &response->contents)});
        VEC_EACH (header, response->headers)
            vec_push(pool, &lines,
                     (ShapeLine){text_concat(pool, response->status, header->name, NULL),
                                 text_concat(pool, "    header ", header->name, NULL)});
    }
    return lines;
}

static Map index_of(Pool *pool, const ShapeLines *lines)
{
    Map index = {0};
    VEC_EACH (line, *lines)
        map_put(pool, &index, line->key, line);
    return index;
}

static void add_row(Pool *pool, ShapeRows *rows, const ShapeLine *old, const ShapeLine *new)
{
    vec_push(pool, rows,
             (ShapeRow){old ? old->text : NULL, new ? new->text : NULL,
                        !old || !new || !text_is(old->text, new->text)});
}

/* In the old order. A line that is gone shares its row with a new one that has taken its place. */
static ShapeRows side_by_side(Pool *pool, const ShapeLines *old, const ShapeLines *new)
{
    const Map had = index_of(pool, old), has = index_of(pool, new);
    ShapeRows rows = {0};
    uint32_t next = 0;
    VEC_EACH (line, *old) {
        const ShapeLine *kept = map_get(&has, line->key);
        for (; kept && next < new->count &&&new->items[next] <= kept; next++)
            if (!map_get(&had, new->items[next].key))
                add_row(pool, &rows, NULL, &new->items[next]);
        if (!kept && next < new->count && !map_get(&had, new->items[next].key))
            kept = &new->items[next++];
        add_row(pool, &rows, line, kept);
    }
    for (; next < new->count; next++)
        if (!map_get(&had, new->items[next].key))
            add_row(pool, &rows, NULL, &new->items[next]);
    return rows;
}

ShapeRows shape_rows(Pool *pool, const Difference *difference)
{
    const bool of_schema = difference->old_shape && difference->part != PART_PARAMETER;
    const ShapeLines old =
        of_schema ? lines_of_schema(pool, difference->old_shape) : lines_of_operation(pool, difference->old);
    const ShapeLines new =
        of_schema ? lines_of_schema(pool, difference->new_shape) : lines_of_operation(pool, difference->new);
    return side_by_side(pool, &old, &new);
}
