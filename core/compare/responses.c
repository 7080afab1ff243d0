/* An operation's statuses, and the headers and the body of each. */
#include "core/base/text.h"
#include "core/compare/comparer.h"
#include "core/lens/facts.h"

#include <stdlib.h>

/* Refusals and faults: a request that no longer meets one is simply served. */
#define UNMISSED "400 401 403 405 406 413 415 422 429 4XX 4xx default"

typedef VEC(const Response *) ResponseList;

static bool is_success(const Response *response)
{
    return *response->status == '2' || *response->status == '3';
}

static bool is_missed(const Response *response)
{
    return *response->status != '5' && !text_among(response->status, UNMISSED);
}

static bool spans(const char *key, const char *status)
{
    return *key == *status && text_is_nocase(key + 1, "XX");
}

static const Response *response_named(const Operation *operation, const char *status)
{
    VEC_EACH (response, operation->responses)
        if (text_is_nocase(response->status, status))
            return response;
    return NULL;
}

/* The response that speaks of that status, which may itself be a range. */
static const Response *response_for(const Operation *operation, const char *status)
{
    const Response *found = response_named(operation, status);
    VEC_EACH (response, operation->responses)
        if (!found && (spans(response->status, status) || spans(status, response->status)))
            found = response;
    if (!found && (*status >= '4' || operation->responses.count == 1))
        found = response_named(operation, "default");
    return found;
}

static Subject subject_of(Pool *pool, Part part, const Response *old, const Response *new)
{
    const char *status = (old ? old : new)->status;
    return (Subject){part, status, .label = text_concat(pool, "response ", status, NULL),
                     .old_at = old ? old->at : (Location){0}, .new_at = new ? new->at : (Location){0}};
}

static const ResponseHeader *header_named(const Response *response, const char *name)
{
    VEC_EACH (header, response->headers)
        if (text_is_nocase(header->name, name))
            return header;
    return NULL;
}

static void compare_header(Comparer *comparer, Subject subject, const ResponseHeader *old,
                           const ResponseHeader *new)
{
    subject.name = (old ? old : new)->name;
    subject.label = pool_format(comparer->scratch, "%s: header '%s'", subject.label, subject.name);
    Note note = {.old_at = old ? old->at : (Location){0}, .new_at = new ? new->at : (Location){0}};
    if (old && new && old->schema &&new->schema)
        compare_schemas(comparer, &subject, old->schema, new->schema, FLOW_RESPONSE);
    if (!old) {
        note.verb = VERB_ADDED;
        note.words = "is new";
    } else if (!new) {
        note.verb = VERB_REMOVED;
        note.impact = IMPACT_BREAKING;
        note.words = either_words(comparer, "is no longer sent", "is in the contract, but not in the source");
    } else if (old->required && !new->required) {
        note.verb = VERB_BECAME_OPTIONAL;
        note.impact = IMPACT_BREAKING;
        note.words = "may now be left out";
    }
    if (note.words)
        note_difference(comparer, &subject, &note, NULL);
}

/* Of a service's headers, its source shows only Location. */
static void compare_headers(Comparer *comparer, const Response *old, const Response *new)
{
    const Subject subject = subject_of(comparer->scratch, PART_HEADER, old, new);
    VEC_EACH (header, old->headers) {
        const ResponseHeader *kept = header_named(new, header->name);
        const bool unseen = new->unfollowed || (comparer->drift && !text_is_nocase(header->name, "Location"));
        if (kept || !unseen)
            compare_header(comparer, subject, header, kept);
    }
    VEC_EACH (header, new->headers)
        if (!header_named(old, header->name))
            compare_header(comparer, subject, NULL, header);
}

static void compare_body(Comparer *comparer, const Response *old, const Response *new)
{
    const Subject body = subject_of(comparer->scratch, PART_RESPONSE_BODY, old, new);
    Note note = {0};
    if (old->contents.count && new->contents.count) {
        compare_contents(comparer, &body, &old->contents, &new->contents, new->unfollowed);
        if (is_success(old) && new->may_be_empty && !old->may_be_empty)
            note = (Note){
                VERB_BECAME_OPTIONAL, IMPACT_BREAKING,
                .words = either_words(comparer, "may now have no body", "may have no body in the source")};
    } else if (old->contents.count && new->unfollowed) {
        note = (Note){VERB_UNFOLLOWED, IMPACT_UNKNOWN, .words = "has a body that can no longer be followed"};
    } else if (old->contents.count) {
        note = (Note){VERB_REMOVED, IMPACT_BREAKING,
                      .words = either_words(comparer, "no longer has a body",
                                            "has a body in the contract, but none in the source")};
    } else if (new->contents.count && !old->unfollowed) {
        note = (Note){VERB_ADDED, IMPACT_HARMLESS, .words = "now has a body"};
    }
    if (note.words)
        note_difference(comparer, &body, &note, NULL);
}

/* What the framework sends by itself, middleware may reshape: no contract is held against that. Nor is it
 * the answer that a handler gives with the same status. */
static void compare_response(Comparer *comparer, const Response *old, const Response *new)
{
    if (comparer->drift ? new->implied : old->implied != new->implied)
        return;
    if (!comparer->drift && is_mere_claim(comparer->current.new, new) &&
        !is_mere_claim(comparer->current.old, old)) {
        const Subject body = subject_of(comparer->scratch, PART_RESPONSE_BODY, old, new);
        note_difference(comparer, &body,
                        &(Note){VERB_UNFOLLOWED, IMPACT_UNKNOWN,
                                .words = "is still declared, but no longer seen to be sent"},
                        NULL);
        return;
    }
    compare_headers(comparer, old, new);
    compare_body(comparer, old, new);
}

static bool shows_success(const Route *route)
{
    VEC_EACH (sent, route->responses)
        if (sent->status < 400 && sent->origins.count)
            return true;
    return false;
}

/* Whether the newer side may answer with statuses that cannot be seen, and that the older did not hide too.
 */
static bool hides_statuses(const Comparer *comparer)
{
    const Operation *old = comparer->current.old, *new = comparer->current.new;
    const Route *route = comparer->drift ? NULL : new->route;
    if (!route)
        return new->responses_partial && !old->responses_partial;
    return route->responses_partial &&
           (!old->responses_partial || (shows_success(old->route) && !shows_success(route)) ||
            !text_is(old->at.path, new->at.path));
}

static void note_status(Comparer *comparer, const Response *old, const Response *new, Note note)
{
    const Subject subject = subject_of(comparer->scratch, PART_STATUS, old, new);
    note_difference(comparer, &subject, &note, NULL);
}

bool is_mere_claim(const Operation *operation, const Response *response)
{
    const Route *route = operation->route;
    if (!route)
        return false;
    const long status = strtol(response->status, NULL, 10);
    VEC_EACH (sent, route->responses)
        if (sent->status == status && !sent->only_declared)
            return false;
    return true;
}

/* A claim that the whole of a handler was seen not to bear out. Clients never met that response. */
static bool is_empty_claim(const Operation *operation, const Response *response)
{
    return is_mere_claim(operation, response) && !operation->responses_partial;
}

static void note_gone(Comparer *comparer, const Response *old)
{
    if (old->implied || is_empty_claim(comparer->current.old, old))
        return;
    Note note = {
        VERB_REMOVED, is_missed(old) ? IMPACT_BREAKING : IMPACT_HARMLESS,
        .words = either_words(comparer, "is no longer sent", "is in the contract, but not in the source")};
    if (note.impact == IMPACT_BREAKING &&
        ((is_mere_claim(comparer->current.old, old) && !is_success(old)) || hides_statuses(comparer)))
        note = (Note){VERB_UNFOLLOWED, IMPACT_UNKNOWN, .words = "is no longer seen, but may still be sent"};
    note_status(comparer, old, NULL, note);
}

/* Clients must be ready for any status, so a new one breaks only a contract that lacks it. */
static void note_new(Comparer *comparer, const Response *new)
{
    if (!new->implied && !(comparer->drift && is_mere_claim(comparer->current.new, new)))
        note_status(comparer, NULL, new,
                    (Note){VERB_ADDED, comparer->drift ? IMPACT_BREAKING : IMPACT_HARMLESS,
                           either_words(comparer, "is new", "is in the source, but not in the contract"),
                           .tolerated = true});
}

/* Takes the new status that stands in for one that is gone, if there is one. */
static const Response *take_successor(const Comparer *comparer, ResponseList *fresh, const Response *old)
{
    VEC_EACH (response, *fresh) {
        const Response *new = *response;
        if (new && !new->implied && !old->implied &&*new->status == *old->status &&
            (is_success(old) ||
             !(is_mere_claim(comparer->current.old, old) || is_mere_claim(comparer->current.new, new)))) {
            *response = NULL;
            return new;
        }
    }
    return NULL;
}

static bool is_moved(Comparer *comparer, const Response *old)
{
    const Subject subject = subject_of(comparer->scratch, PART_STATUS, old, NULL);
    return !is_success(old) && note_moved_status(comparer, &subject, (int)strtol(old->status, NULL, 10));
}

static void compare_old(Comparer *comparer, const Response *old, ResponseList *fresh)
{
    const Response *new = response_for(comparer->current.new, old->status);
    if (new && (comparer->drift || is_mere_claim(comparer->current.old, old) ||
                !is_empty_claim(comparer->current.new, new))) {
        if (!is_moved(comparer, old))
            compare_response(comparer, old, new);
        return;
    }
    /* A contract's error may come from a filter or a gateway, beside those that the handler adds. */
    new = is_success(old) || !comparer->drift ? take_successor(comparer, fresh, old) : NULL;
    if (!new &&is_moved(comparer, old))
        return;
    if (!new) {
        note_gone(comparer, old);
        return;
    }
    note_status(
        comparer, old, new,
        (Note){VERB_CHANGED, hides_statuses(comparer) ? IMPACT_UNKNOWN : IMPACT_BREAKING,
               .words = pool_format(comparer->scratch, comparer->drift ? "is %s in the source" : "becomes %s",
                                    new->status)});
    compare_body(comparer, old, new);
}

/* A filter that validates stands before operations that have nothing to validate, too. */
static bool is_idle_refusal(const Operation *operation, const Response *response)
{
    const Route *route = operation->route;
    bool idle = route && response->implied && text_is(response->status, "422") && !route->request;
    for (uint32_t i = 0; idle && i < route->responses.count; i++)
        idle = route->responses.items[i].status != 422 || !(route->responses.items[i].causes & CAUSE_BINDING);
    VEC_EACH (parameter, operation->parameters)
        idle &= !parameter->schema || !parameter->schema->rules.count;
    return idle;
}

void compare_responses(Comparer *comparer)
{
    const Operation *old = comparer->current.old, *new = comparer->current.new;
    ResponseList fresh = {0};
    VEC_EACH (response, new->responses)
        if (!response_for(old, response->status))
            vec_push(comparer->scratch, &fresh, response);
    VEC_EACH (response, old->responses) {
        /* What is seen of an error need not be all, nor what clients met before. */
        comparer->in_doubt = !comparer->drift && !is_success(response) && hides_statuses(comparer);
        if (comparer->drift || !is_idle_refusal(old, response))
            compare_old(comparer, response, &fresh);
    }
    comparer->in_doubt = false;
    VEC_EACH (response, fresh)
        if (*response)
            note_new(comparer, *response);
}
