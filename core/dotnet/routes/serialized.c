#include "core/dotnet/routes/serialized.h"

#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/wire.h"

#define LATER_SET "Converters PropertyNamingPolicy ContractResolver DefaultIgnoreCondition NullValueHandling"

/* Whether the class that makes the options may go on to change them. */
static bool may_be_amended(Expression creation)
{
    VEC_EACH (member, creation.frame->scope.decl->members)
        if (node_find(cs_body(*member), node_is_member, LATER_SET))
            return true;
    return false;
}

static void read_initializer(JsonSettings *json, Expression creation)
{
    VEC_EACH (item, creation.node->initializer->list) {
        if ((*item)->kind != CS_ASSIGN)
            continue;
        const CsNode *value = (*item)->right;
        if (!text_is(name_of((*item)->left), "Converters"))
            wire_read_option(json, name_of((*item)->left), (Expression){value, creation.frame});
        else if (value->kind == CS_LIST)
            VEC_EACH (converter, value->list)
                wire_read_converter(json, (Expression){*converter, creation.frame});
        else
            json->unknown_converter = true;
    }
}

/* False where they are not made in plain sight. */
static bool read_options(JsonSettings *json, Expression options)
{
    const CsNode *node = options.node;
    const CsNode *preset = node->kind == CS_NEW ? argument_in(&node->list, 0, NULL) : node;
    if (preset && (preset->kind != CS_MEMBER ||
                   !text_among(name_of(preset->target), "JsonSerializerOptions JsonSerializerDefaults")))
        return false;
    if (preset && text_is(preset->text, "Web"))
        json->naming = NAMING_CAMEL;
    if (node->kind == CS_NEW && node->initializer)
        read_initializer(json, options);
    return node->kind != CS_NEW || !may_be_amended(options);
}

const JsonSettings *json_of_options(Expression options, bool newtonsoft)
{
    JsonSettings json = {.naming = NAMING_AS_DECLARED, .newtonsoft = newtonsoft, .is_own = true};
    const Expressions values = options.node ? expression_values(options) : (Expressions){0};
    json.made_at = values.count ? values.items[0].node : options.node;
    if (options.node && (values.count != 1 || !read_options(&json, values.items[0]))) {
        json.naming = NAMING_UNKNOWN;
        json.hides_members = json.unknown_converter = true;
    }
    /* Answers outlive a brief reader. */
    Pool *pool = reader_keeper(options.frame->reader)->pool;
    Strings *const lists[] = {&json.text_enums, &json.converted, &json.families};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        lists[i]->items = pool_copy(pool, lists[i]->items, lists[i]->count * sizeof *lists[i]->items);
    return pool_copy(pool, &json, sizeof json);
}

static bool sets_defaults(const Reader *reader)
{
    for (uint32_t i = 0; reader->settings->project && i < reader->settings->project->reachable.count; i++)
        if (cs_mentioning(reader->program, reader->settings->project->reachable.items[i], "DefaultSettings")
                ->count)
            return true;
    return false;
}

const JsonSettings *json_of_call(Expression call, int position)
{
    const bool newtonsoft = text_among(name_of(call.node), "SerializeObject DeserializeObject");
    Expression options = {.frame = call.frame};
    for (uint32_t i = (uint32_t)position; i < call.node->list.count; i++) {
        const CsNode *given = call.node->list.items[i]->value;
        const bool is_other = given->kind == CS_NULL ||
                              (given->kind == CS_MEMBER && text_is(name_of(given->target), "Formatting")) ||
                              typed_is(typed_of((Expression){given, call.frame}), "CancellationToken") ||
                              text_is(name_of(given), "RequestAborted");
        options.node = is_other ? options.node : given;
    }
    /* JsonConvert.DefaultSettings may be anything, as the call itself is. */
    if (newtonsoft && sets_defaults(call.frame->reader))
        options.node = call.node;
    return json_of_options(options, newtonsoft);
}

const Typed *type_written(Expression value)
{
    const Typed *declared = typed_of(value);
    const Expressions values =
        declared && !typed_is(declared, "object") ? (Expressions){0} : expression_values(value);
    return values.count == 1 ? typed_of(values.items[0]) : declared;
}

bool answer_of_serialized(Answer *answer, Expression text)
{
    const Expressions values = text.node ? expression_values(text) : (Expressions){0};
    const Expression call = values.count == 1 ? values.items[0] : text;
    if (!call.node || call.node->kind != CS_CALL ||
        !text_among(name_of(call.node), "Serialize SerializeObject"))
        return false;
    answer->sends = SENDS_VALUE;
    if (call.node->callee->kind == CS_MEMBER &&
        text_among(name_of(call.node->callee->target), "JsonSerializer JsonConvert")) {
        answer->value = type_written((Expression){argument_in(&call.node->list, 0, "value"), call.frame});
        answer->json = json_of_call(call, 1);
    }
    return true;
}
