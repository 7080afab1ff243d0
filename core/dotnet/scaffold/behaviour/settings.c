/* The limits, flags and lists that a handler reads from the service's settings. */
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/words.h"

#define OPTIONS "IOptions IOptionsSnapshot IOptionsMonitor"

static const Doc *entry_named(const Doc *section, const char *name)
{
    VEC_EACH (entry, doc_as(section, DOC_MAP)->entries)
        if (text_is_nocase(entry->key, name))
            return entry->value;
    return NULL;
}

static const Doc *setting_named(const Reading *reading, const char *key)
{
    const Strings names = text_split(reading->pool, key ? key : "", ':');
    VEC_EACH (file, reading->traits->settings) {
        const Doc *value = names.count ? *file : NULL;
        VEC_EACH (name, names)
            value = entry_named(value, *name);
        if (value)
            return value;
    }
    return NULL;
}

typedef struct {
    const char *type, *member;
    const Doc *found;
    int merit;
} MemberSearch;

/* A section that is named as the class counts before any other that has the member. */
static void search_sections(MemberSearch *search, const Doc *section, const char *name)
{
    const Doc *value = entry_named(section, search->member);
    const int merit = 1 + (*name && !strncmp(search->type, name, strlen(name) - text_ends(name, "s")));
    if (value && merit > search->merit) {
        search->found = value;
        search->merit = merit;
    }
    VEC_EACH (entry, doc_as(section, DOC_MAP)->entries)
        search_sections(search, entry->value, entry->key);
}

static const Doc *member_of_options(Reading *reading, Datum datum)
{
    MemberSearch search = {datum.frame->owner->name, datum.frame->member->name, NULL, 0};
    VEC_EACH (file, reading->traits->settings)
        search_sections(&search, *file, "");
    const Term initial =
        search.found ? (Term){0}
                     : meaning_at(reading, (Expression){datum.frame->member->initializer, datum.frame}).term;
    return initial.kind == TERM_CONSTANT ? initial.value : search.found;
}

static bool assigns(const CsNode *node, const char *field)
{
    return node->kind == CS_ASSIGN && text_is(name_of(node->left), field);
}

/* A field may keep what its class has read when it was made. */
static const Doc *kept_in_field(Reading *reading, Datum field)
{
    const CsMember *member = field.frame->member;
    if (!(member->modifiers & CS_READONLY) || member->modifiers & CS_STATIC)
        return NULL;
    if (member->initializer)
        return setting_at(reading, (Expression){member->initializer, field.frame});
    Frame *constructor = frame_of_method(field.frame->reader, field.frame->owner, field.frame->owner->name);
    const CsNode *assignment =
        constructor ? node_find(cs_body(constructor->member), assigns, member->name) : NULL;
    return assignment ? setting_at(reading, (Expression){assignment->right, constructor}) : NULL;
}

static const Doc *read_from_configuration(Reading *reading, Expression call)
{
    const CsNode *node = call.node;
    const Expression target = {node->kind == CS_CALL ? node->callee->target : node->target, call.frame};
    const Expression first = {argument_in(&node->list, 0, NULL), call.frame};
    if (text_is(name_of(node), "Get"))
        return setting_at(reading, target);
    if ((node->kind == CS_CALL && !text_among(name_of(node), "GetValue GetSection")) ||
        !typed_is(typed_of(target), "IConfiguration IConfigurationRoot ConfigurationManager"))
        return NULL;
    const Doc *given = setting_named(reading, text_of(first));
    const Term usual =
        given ? (Term){0}
              : meaning_at(reading, (Expression){argument_in(&node->list, 1, NULL), call.frame}).term;
    return usual.kind == TERM_CONSTANT ? usual.value : given;
}

const Doc *setting_at(Reading *reading, Expression use)
{
    if (!reading_step(reading, use))
        return NULL;
    const CsNode *node = use.node;
    if (node->kind == CS_CALL || node->kind == CS_INDEX)
        return read_from_configuration(reading, use);
    const Datum datum = node->kind == CS_NAME || node->kind == CS_MEMBER ? datum_of(use) : (Datum){0};
    if (!datum.frame || datum.parameter)
        return NULL;
    const CsNode *holder = node->target ? node->target->target : NULL;
    const bool is_bound = datum.frame->member->kind == CS_PROPERTY &&
                          !is_entity(reading, datum.frame->owner) &&
                          (name_is_settings(datum.frame->owner->name) ||
                           (node_is_member(node->target ? node->target : node, "Value CurrentValue") &&
                            typed_is(typed_of((Expression){holder, use.frame}), OPTIONS)));
    return is_bound ? member_of_options(reading, datum) : kept_in_field(reading, datum);
}

Meaning meaning_of_setting(Reading *reading, Expression use)
{
    const Doc *value = setting_at(reading, use);
    return value && (value->kind == DOC_NUMBER || value->kind == DOC_BOOL)
               ? meaning_constant(reading, value->kind, value->text)
               : (Meaning){0};
}
