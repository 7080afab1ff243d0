#include "core/dotnet/flow/suite/steps.h"

#include "core/base/regex.h"
#include "core/dotnet/status_names.h"

#include <ctype.h>
#include <stdlib.h>

/* The turns of hooks, as in reqnroll.table. */
#define TURNS_BEFORE "0123"
#define TURNS_AFTER "9"

/* What a [Scope] asks for; NULL asks for nothing. */
typedef struct {
    const char *tag, *feature, *scenario;
} Scope;

typedef struct {
    Found method;
    const Typed *type; /* the class that is made for it */
    Known known;
    Regex *pattern;
    VEC(Scope) scopes; /* any one is enough */
} Binding;

struct Bindings {
    VEC(Binding) all;
};

static void add_scopes(Machine *m, Binding *binding, const CsAttributes *attributes)
{
    VEC_EACH (attribute, *attributes)
        if (attribute->type && text_is(attribute->type->name, "Scope")) {
            const Arguments given = evaluate_arguments(m, &attribute->arguments);
            vec_push(m->pool, &binding->scopes,
                     (Scope){value_known_text(argument_named(&given, "Tag", SIZE_MAX)),
                             value_known_text(argument_named(&given, "Feature", SIZE_MAX)),
                             value_known_text(argument_named(&given, "Scenario", SIZE_MAX))});
        }
}

/* Without a text, the method's name is one: its words, with a parameter's name in capitals in its place. */
static const char *pattern_of_name(Machine *m, const CsMember *method, const char *keyword)
{
    const char *name = method->name + (text_starts(method->name, keyword) ? strlen(keyword) : 0);
    VEC_EACH (parameter, method->parameters)
        name = text_replace(m->pool, name, text_upper(m->pool, parameter->name), HOLE);
    const char *pattern = "(?i)^\\W*";
    for (; *name; name++)
        if (*name != '_')
            pattern = *name == *HOLE
                          ? pool_format(m->pool, "%s(.*?)\\W*", pattern)
                          : pool_format(m->pool, "%s%c%s", pattern, *name, isascii(*name) ? "\\W*" : "");
    return pool_format(m->pool, "%s$", pattern);
}

static void add_binding(Machine *m, Bindings *bindings, Binding binding, const CsAttribute *attribute)
{
    const CsMember *method = binding.method.member;
    frame_push_for(m, binding.method, NULL);
    const Arguments given = evaluate_arguments(m, &attribute->arguments);
    const char *text = value_known_text(argument_at(&given, 0));
    if (binding.known.means == MEANS_STEP)
        binding.pattern = regex_new(m->pool, text ? gherkin_pattern(m->pool, text)
                                                  : pattern_of_name(m, method, binding.known.detail));
    VEC_EACH (tag, given)
        if (binding.known.means == MEANS_HOOK && value_known_text(tag->value))
            vec_push(m->pool, &binding.scopes, (Scope){.tag = tag->value->text});
    add_scopes(m, &binding, &method->attributes);
    if (!binding.scopes.count)
        add_scopes(m, &binding, &binding.type->source->parts.items[0]->attributes);
    frame_pop(m);
    vec_push(m->pool, &bindings->all, binding);
}

static void add_class(Machine *m, Bindings *bindings, const Typed *type)
{
    for (const Typed *level = type; level && level->source; level = type_base(level))
        VEC_EACH (part, level->source->parts)
            VEC_EACH (member, (*part)->members)
                VEC_EACH (attribute, (*member)->attributes) {
                    const Known known =
                        known_member("Binding", attribute->type ? attribute->type->name : NULL);
                    if (known.means && (*member)->kind == CS_METHOD)
                        add_binding(m, bindings, (Binding){{level, *member}, type, known, .pattern = NULL},
                                    attribute);
                }
}

const Bindings *bindings_read(Machine *m, const Suite *suite)
{
    CsProgram *program = m->world->program;
    Bindings *bindings = POOL_NEW(m->pool, Bindings);
    VEC_EACH (project, suite->project->reachable) {
        if (!suite->home[(*project)->index])
            continue;
        VEC_EACH (outline, *cs_mentioning(program, *project, "Binding ScenarioDependencies")) {
            const CsFile *file = cs_parse(program, *project, *outline);
            for (uint32_t i = 0; file && i < file->decls.count; i++) {
                const CsType *type = cs_type_of(program, *project, file->decls.items[i]);
                if (type && type->parts.items[0] == file->decls.items[i] && !(type->modifiers & CS_ABSTRACT))
                    add_class(m, bindings, type_from_source(m, type, (TypedList){0}));
            }
        }
    }
    return bindings;
}

/* A scenario under way. */
typedef struct {
    const Bindings *bindings;
    const char *path;
    const Feature *feature;
    const Scenario *scenario;
} Play;

static bool applies(const Play *play, const Binding *binding)
{
    VEC_EACH (scope, binding->scopes)
        if ((!scope->tag || strings_have(&play->scenario->tags, scope->tag + (*scope->tag == '@'))) &&
            (!scope->feature || text_is_nocase(scope->feature, play->feature->title)) &&
            (!scope->scenario || text_is_nocase(scope->scenario, play->scenario->title)))
            return true;
    return !binding->scopes.count;
}

static const Value *run_binding(Machine *m, const Binding *binding, Values values)
{
    const bool is_static = binding->method.member->modifiers & CS_STATIC;
    const Arguments arguments = arguments_of(m, values);
    return invoke(m, binding->method, is_static ? NULL : fixture_of(m, binding->type), &arguments, NULL);
}

static void run_hook(Machine *m, const Binding *hook)
{
    Values values = {0};
    frame_push_for(m, hook->method, NULL);
    VEC_EACH (parameter, hook->method.member->parameters) {
        const Value *value = fixture_of(m, type_from(m, parameter->type));
        vec_push(m->pool, &values, value);
    }
    frame_pop(m);
    const Object *services = object_in_role(run_binding(m, hook, values), ROLE_CONTAINER);
    for (uint32_t i = 0; services && services != m->trace->scenario->object && i < services->items.count; i++)
        vec_push(m->pool, &m->trace->scenario->object->items, services->items.items[i]);
}

static void run_hooks(Machine *m, const Play *play, const char *turns)
{
    for (; *turns; turns++)
        VEC_EACH (binding, play->bindings->all)
            if (binding->known.means == MEANS_HOOK && *binding->known.detail == *turns &&
                applies(play, binding))
                run_hook(m, binding);
}

static const Value *converted(Machine *m, const char *text, const Typed *type, Location at)
{
    if (type && type->source)
        return enum_member(m, type, text_replace(m->pool, text, " ", ""));
    const char *name = type ? type->name : NULL;
    if (known_member(name, text).means == MEANS_VERB)
        return value_plain(m, text_upper(m->pool, text));
    char *end = NULL;
    const double number = strtod(text, &end);
    if (text_is(name, "HttpStatusCode") && status_of_name(text))
        return value_number(m, status_of_name(text), text);
    if (text_among(name, "int long short byte double float decimal HttpStatusCode"))
        return *text && !*end ? value_number(m, number, NULL) : UNKNOWN;
    if (text_is(name, "bool"))
        return value_bool(text_is_nocase(text, "true"));
    return text_among(name, "string String Guid Uri") ? value_text(m, text, at) : UNKNOWN;
}

/* A definition with a scope goes before one without. */
static const Binding *definition_of(Machine *m, const Play *play, const GherkinStep *step, Strings *groups)
{
    const Binding *best = NULL;
    VEC_EACH (binding, play->bindings->all) {
        const char *keyword = binding->known.detail;
        if (binding->pattern && (!*keyword || text_is(keyword, step->keyword)) && applies(play, binding) &&
            (!best || (binding->scopes.count && !best->scopes.count)) &&
            regex_match(binding->pattern, step->text, m->pool, NULL))
            best = binding;
    }
    if (best)
        regex_match(best->pattern, step->text, m->pool, groups);
    return best;
}

static void run_step(Machine *m, const Play *play, const GherkinStep *step)
{
    const Location at = {play->path, step->line};
    Strings groups = {0};
    const Binding *binding = definition_of(m, play, step, &groups);
    if (!binding) {
        machine_doubt(m, at, "no step definition with source here matches this step");
        return;
    }
    if (step->doc_string)
        vec_push(m->pool, &groups, pool_format(m->pool, "%s" HOLE, step->doc_string));
    const CsParameters *parameters = &binding->method.member->parameters;
    Values values = {0};
    frame_push_for(m, binding->method, NULL);
    for (uint32_t i = 0; i < parameters->count; i++) {
        const Value *value = i < groups.count
                                 ? converted(m, groups.items[i], type_from(m, parameters->items[i].type), at)
                                 : UNKNOWN;
        vec_push(m->pool, &values, value);
    }
    frame_pop(m);
    run_binding(m, binding, values);
}

void scenario_run(Machine *m, const Bindings *bindings, const char *path, const Feature *feature,
                  const Scenario *scenario)
{
    const Play play = {bindings, path, feature, scenario};
    m->trace->scenario = object_new(m, type_named(m, "ScenarioContext", NULL), ROLE_CONTAINER);
    run_hooks(m, &play, TURNS_BEFORE);
    VEC_EACH (step, scenario->steps)
        run_step(m, &play, step);
    m->trace->closing = true;
    run_hooks(m, &play, TURNS_AFTER);
}
