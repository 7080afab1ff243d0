/* One operation against another: its life cycle, its parameters and its request body. */
#include "core/base/text.h"
#include "core/compare/comparer.h"

/* ---- Parameters ---- */

/* A path's parameters go by their places in it; their names are never sent. */
static const char *parameter_key(const Comparer *comparer, const Operation *operation,
                                 const Parameter *parameter)
{
    Pool *pool = comparer->scratch;
    const char *hole = parameter->place == IN_PATH
                           ? strstr(text_lower(pool, operation->path),
                                    text_concat(pool, "{", text_lower(pool, parameter->name), "}", NULL))
                           : NULL;
    if (hole) {
        size_t from_end = 0; /* as a base path may hold parameters of its own */
        for (; *hole; hole++)
            from_end += *hole == '{';
        return pool_format(pool, "%zu", from_end);
    }
    const bool any_case = parameter->place == IN_HEADER || comparer->new_is_source;
    return text_concat(pool, place_names[parameter->place], " ",
                       any_case ? text_lower(pool, parameter->name) : parameter->name, NULL);
}

static Subject subject_of(Pool *pool, const Parameter *named, Location old_at, Location new_at)
{
    return (Subject){
        PART_PARAMETER, NULL,
        named->name,    pool_format(pool, "%s parameter '%s'", place_names[named->place], named->name),
        old_at,         new_at};
}

static void compare_parameter(Comparer *comparer, const Parameter *old, const Parameter *new, bool renamed)
{
    const Subject subject = subject_of(comparer->scratch, old, old->at, new->at);
    Note note = {0};
    if (renamed)
        note = (Note){VERB_RENAMED, IMPACT_BREAKING,
                      pool_format(comparer->scratch,
                                  comparer->drift ? "is called '%s' in the source" : "is renamed to '%s'",
                                  new->name),
                      .tolerated = !new->required};
    else if (new->required && !old->required &&new->place != IN_PATH)
        note = (Note){VERB_BECAME_REQUIRED, IMPACT_BREAKING,
                      .words = either_words(comparer, "is now required",
                                            "is required by the source, but optional in the contract")};
    else if (old->required && !new->required)
        note = (Note){VERB_BECAME_OPTIONAL, IMPACT_HARMLESS, .words = "is no longer required"};
    else if (old->spelling != new->spelling && old->schema && !comparer->drift &&
             (old->schema->type == SCHEMA_ARRAY || old->schema->type == SCHEMA_OBJECT))
        note = (Note){VERB_FORMAT_CHANGED, IMPACT_BREAKING, .words = "is now written in another style"};
    if (note.words)
        note_difference(comparer, &subject, &note, NULL);
    compare_schemas(comparer, &subject, old->schema, new->schema,
                    new->spelling == SPELLED_JSON ? FLOW_REQUEST : FLOW_TEXT);
}

/* Filters and middleware read headers and cookies, and an object's members bind one by one. */
static bool may_be_read_unseen(const Parameter *parameter)
{
    return parameter->place != IN_QUERY || parameter->is_version || !parameter->schema ||
           parameter->schema->type == SCHEMA_OBJECT;
}

static void note_removed(Comparer *comparer, const Parameter *old)
{
    const Subject subject = subject_of(comparer->scratch, old, old->at, (Location){0});
    if (old->place == IN_PATH || (comparer->drift && may_be_read_unseen(old)))
        return;
    note_difference(
        comparer, &subject,
        &(Note){VERB_REMOVED, IMPACT_BREAKING,
                either_words(comparer, "is removed", "is in the contract, but the source does not bind it"),
                .tolerated = true},
        NULL);
}

static void note_added(Comparer *comparer, const Parameter *new)
{
    const Subject subject = subject_of(comparer->scratch, new, (Location){0}, new->at);
    const Note optional = {VERB_ADDED, IMPACT_HARMLESS, .words = "is new"};
    const Note required = {VERB_REQUIRED_ADDED, IMPACT_BREAKING,
                           .words = either_words(comparer, "is new and required",
                                                 "is required by the source, but not in the contract")};
    if (new->place != IN_PATH && !(comparer->drift && new->is_version))
        note_difference(comparer, &subject, new->required ? &required : &optional, NULL);
}

static void compare_parameters(Comparer *comparer)
{
    Pool *pool = comparer->scratch;
    const Operation *old = comparer->current.old, *new = comparer->current.new;
    VEC(const Parameter *) gone = {0}, fresh = {0};
    Map had = {0}, has = {0};
    VEC_EACH (parameter, new->parameters)
        map_put(pool, &has, parameter_key(comparer, new, parameter), parameter);
    VEC_EACH (parameter, old->parameters) {
        const char *key = parameter_key(comparer, old, parameter);
        const Parameter *kept = map_get(&has, key);
        map_put(pool, &had, key, parameter);
        if (kept)
            compare_parameter(comparer, parameter, kept, false);
        else
            vec_push(pool, &gone, parameter);
    }
    VEC_EACH (parameter, new->parameters)
        if (!map_get(&had, parameter_key(comparer, new, parameter)))
            vec_push(pool, &fresh, parameter);
    if (gone.count == 1 && fresh.count == 1 && gone.items[0]->place == fresh.items[0]->place &&
        gone.items[0]->place != IN_PATH && !(comparer->drift && may_be_read_unseen(gone.items[0]))) {
        compare_parameter(comparer, gone.items[0], fresh.items[0], true);
        return;
    }
    VEC_EACH (parameter, gone)
        note_removed(comparer, *parameter);
    VEC_EACH (parameter, fresh)
        note_added(comparer, *parameter);
}

/* ---- The rest ---- */

static Location body_line(const Operation *operation)
{
    const Doc *body = doc_get(operation->source, "requestBody");
    return body ? body->at : (Location){0};
}

/* A handler may read its body by hand, and generated contracts rarely say that one is required. */
static void compare_request(Comparer *comparer)
{
    const Operation *old = comparer->current.old, *new = comparer->current.new;
    const Subject body = {PART_REQUEST_BODY, .label = "request body", .old_at = body_line(old),
                          .new_at = body_line(new)};
    Note note = {0};
    if (old->request.count && new->request.count) {
        compare_contents(comparer, &body, &old->request, &new->request, false);
        if (new->request_required && !old->request_required && !comparer->drift)
            note = (Note){VERB_BECAME_REQUIRED, IMPACT_BREAKING, .words = "is now required"};
        else if (old->request_required && !new->request_required)
            note = (Note){VERB_BECAME_OPTIONAL, IMPACT_HARMLESS, .words = "is no longer required"};
    } else if (old->request.count && !comparer->drift) {
        note = (Note){VERB_REMOVED, IMPACT_BREAKING, .words = "is no longer read"};
    } else if (new->request.count &&new->request_required) {
        note = (Note){VERB_REQUIRED_ADDED, IMPACT_BREAKING,
                      .words = either_words(comparer, "is new and required",
                                            "is required by the source, but not in the contract")};
    } else if (new->request.count) {
        note = (Note){VERB_ADDED, IMPACT_HARMLESS, .words = "is new"};
    }
    if (note.words)
        note_difference(comparer, &body, &note, NULL);
}

/* Dates in ISO 8601 compare as text. */
static void compare_life(Comparer *comparer)
{
    const Doc *old = comparer->current.old->source, *new = comparer->current.new->source;
    const Subject subject = {PART_OPERATION, .label = "the operation"};
    if (!old || !new || !doc_is_true(new, "deprecated"))
        return;
    const char *promised = doc_text(old, "x-sunset"), *sunset = doc_text(new, "x-sunset");
    if (!doc_is_true(old, "deprecated"))
        note_difference(comparer, &subject,
                        &(Note){VERB_DEPRECATED, IMPACT_HARMLESS, "is deprecated",
                                .new_at = doc_get(new, "deprecated")->at},
                        NULL);
    else if (promised && (!sunset || strcmp(sunset, promised) < 0))
        note_difference(comparer, &subject,
                        &(Note){VERB_DEPRECATED, IMPACT_BREAKING,
                                pool_format(comparer->scratch, "is no longer promised until %s", promised),
                                .old_at = doc_get(old, "x-sunset")->at},
                        NULL);
}

void compare_operation(Comparer *comparer)
{
    compare_life(comparer);
    compare_security(comparer);
    compare_parameters(comparer);
    compare_request(comparer);
    note_lost_validation(comparer);
    compare_responses(comparer);
}

/* Only the bodies: the one that the service sends, and those that it takes for an answer. */
void compare_call(Comparer *comparer)
{
    const Operation *old = comparer->current.old, *new = comparer->current.new;
    Subject body = {PART_REQUEST_BODY, .label = "request body", .old_at = body_line(old),
                    .new_at = body_line(new)};
    if (old->request.count && new->request.count)
        compare_contents(comparer, &body, &old->request, &new->request, false);
    if (old->request.count && (!new->request.count || (old->request_required && !new->request_required)))
        note_difference(comparer, &body,
                        &(Note){VERB_BECAME_OPTIONAL, IMPACT_BREAKING, .words = "may now be left out"}, NULL);
    VEC_EACH (was, old->responses) {
        body = (Subject){PART_RESPONSE_BODY, was->status,
                         .label = text_concat(comparer->scratch, "response ", was->status, NULL)};
        VEC_EACH (now, new->responses)
            if (text_is(was->status, now->status) && was->contents.count && now->contents.count)
                compare_contents(comparer, &body, &was->contents, &now->contents, false);
    }
}
