/* One walk through a handler, which notes where it ends, and what it searches for, changes and calls. */
#include "core/dotnet/scaffold/behaviour/behaviour.h"

#include "core/dotnet/routes/exceptions.h"
#include "core/dotnet/routes/following.h"
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/dotnet/scaffold/callers/callers.h"
#include "core/scaffold/words.h"

enum { MOST_LOOKUPS = 64 };

/* What decides an answer lies a few calls from the handler. Below that, a large service has only its size. */
enum { DEEPEST_EFFECT = 5, STEPS_OF_AN_EXIT = 500, STEPS_OF_A_SIDE_QUESTION = 120, SIDE_STEPS = 1500 };
enum { STEPS_TO_A_CONSTANT = 25 };

static bool share_side_steps(Reading *reading, unsigned share)
{
    reading->side_steps += reading->steps;
    reading->steps = reading->side_steps >= share ? share : 0;
    reading->side_steps -= reading->steps;
    return reading->steps;
}

bool begin_side_question(Reading *reading)
{
    return share_side_steps(reading, STEPS_OF_A_SIDE_QUESTION);
}

/* MVC answers 204 for a value that is null, at the very place that otherwise gives a 200. */
static const Condition *or_null(Reading *reading, const Place *place, const Condition *when)
{
    const CsNode *node = place->at.node, *value = node->kind == CS_RETURN ? node->value : node;
    if (value && value->kind == CS_CALL && text_is(name_of(value), "Ok"))
        value = argument_in(&value->list, 0, NULL);
    while (value && value->kind == CS_MEMBER && value->conditional)
        value = value->target;
    const Expression sent = {value, place->at.frame};
    if (starts_as_null(sent)) {
        const Lookup lookup = {.entity = typed_of(sent)->name, .unfilled = true};
        const Condition none = {WHEN_FOUND, .negated = true,
                                .lookup = pool_copy(reading->pool, &lookup, sizeof lookup)};
        return pool_copy(reading->pool, &none, sizeof none);
    }
    return meaning_at(reading, sent).kind == MEANS_FOUND ? condition_is_null(reading, sent) : when;
}

/* Where the origin stands under no condition, that on the `return` which sends the response may tell more. */
static bool leads_to(const Reading *reading, const RouteResponse *response, const Place *place)
{
    const CsNode *node = place->at.node;
    VEC_EACH (origin, response->origins)
        if (*origin == node)
            return true;
    if (node->kind != CS_RETURN || node->line != response->at.line || response->status < 400 ||
        !text_is(frame_location(place->at.frame, node->line).path, response->at.path))
        return false;
    bool unconditional = false;
    VEC_EACH (exit, reading->behaviour->exits)
        unconditional = exit->response == response ? condition_is_sure(exit->when) : unconditional;
    return unconditional;
}

/* A comparison reads rules from the refusals of input. Of any other it asks only whether a constant rules it
 * out. */
static unsigned steps_for(const Reading *reading, int status)
{
    if (!reading->exits_only || status == 400 || status == 422)
        return STEPS_OF_AN_EXIT;
    return status > 400 ? STEPS_TO_A_CONSTANT : 0;
}

static void note_exit(Reading *reading, const Place *place)
{
    const CsNode *node = place->at.node;
    Behaviour *behaviour = reading->behaviour;
    const Condition *when = NULL;
    if (node->kind != CS_THROW && node->kind != CS_RETURN && !map_get_at(&reading->origins, node))
        return;
    VEC_EACH (response, reading->route->responses) {
        if (behaviour->exits.count >= MOST_EXITS || !leads_to(reading, response, place))
            continue;
        reading->steps = steps_for(reading, response->status);
        const Condition *mishap =
            response->status >= 400 ? condition_of_mishap(reading, place, response->status) : NULL;
        when = mishap ? mishap : when ? when : condition_of_place(reading, place);
        const Exit exit = {response, response->status == 204 ? or_null(reading, place, when) : when};
        reading->steps = 0;
        vec_push(reading->pool, &behaviour->exits, exit);
    }
    const Place *block = place->parent;
    if (node->kind == CS_THROW && (!block || (!block->parent && block->at.node->list.count == 1)))
        behaviour->obstacle = "make the handler answer, as it only throws";
    if (node->kind != CS_THROW || !node->value)
        return;
    const Thrown thrown = {place, typed_of((Expression){node->value, place->at.frame})};
    vec_push(reading->pool, &reading->thrown, thrown);
    if (!when && behaviour->exits.count < MOST_EXITS && place->at.frame->depth <= DEEPEST_SEARCH &&
        ((place->at.frame->depth <= 1 && share_side_steps(reading, STEPS_OF_AN_EXIT)) ||
         begin_side_question(reading))) {
        when = condition_of_place(reading, place);
        vec_push(reading->pool, &behaviour->exits, (Exit){NULL, when});
    }
}

static void note_creation(Reading *reading, const Typed *type, bool stored)
{
    Strings *creates = &reading->behaviour->creates;
    const bool counts =
        reading->traits->entities.count ? is_entity(reading, type) : stored && type && type->source;
    if (counts && !strings_have(creates, type->name) && !typed_is_kind(type, CS_ENUM))
        vec_push(reading->pool, creates, type->name);
}

static void note_addition(Reading *reading, const Place *call, const Typed *type)
{
    note_creation(reading, type, true);
    if (!reading->behaviour->adds && is_entity(reading, type) && text_is(reading->route->method, "POST") &&
        text_is(reading->behaviour->creates.items[0], type->name) && begin_side_question(reading))
        reading->behaviour->adds = condition_past_guards(reading, call);
}

/* Things of one type may be kept in several collections. */
static void note_container(Reading *reading, Expression collection)
{
    if (reading->traits->entities.count || !text_among(reading->route->method, "POST PUT"))
        return;
    const Container container = container_of(reading, collection);
    if (container.type)
        vec_push(reading->pool, &reading->behaviour->containers, container);
}

static bool is_empty_collection(Expression value)
{
    const CsNode *node = value.node;
    return node && !node->list.count &&
           ((node->kind == CS_LIST && !node->type) ||
            (node->kind == CS_NEW && !node->initializer && typed_item(value.frame->reader, typed_of(value))));
}

static void note_write(Reading *reading, const Typed *owner, const char *field, Expression value)
{
    const bool stored = reading->traits->entities.count ? is_entity(reading, owner) : owner && owner->source;
    if (!field || is_empty_collection(value) ||
        (owner && !stored && !text_is(owner->name, reading->traits->user_entity)) ||
        !begin_side_question(reading))
        return;
    const Meaning meaning = meaning_at(reading, value);
    Write write = {.entity = owner ? owner->name : NULL,
                   .field = field,
                   .value = meaning.kind == MEANS_TERM ? meaning.term : (Term){0}};

    /* `Status = patch.Status ?? Status` keeps what it is not given. */
    if (!(write.value.kind == TERM_FIELD && text_is(write.value.name, field)))
        vec_push(reading->pool, &reading->behaviour->writes, write);
}

/* Filling a collection sets it: to the list of the request whose items it is given, if there is one. */
static bool note_filling(Reading *reading, const Place *place, Expression collection, Expression item)
{
    const Collection filled = collection_of(reading, collection);
    if (!filled.name || !begin_side_question(reading))
        return filled.name;
    Term source = meaning_at(reading, item).term;
    for (; place && source.kind != TERM_INPUT; place = place->parent)
        if (place->at.node->kind == CS_FOREACH)
            source = meaning_at(reading, (Expression){place->at.node->subject, place->at.frame}).term;
    vec_push(reading->pool, &reading->behaviour->writes,
             (Write){filled.holder, filled.name, source.kind == TERM_INPUT ? source : (Term){0}, NULL});
    return true;
}

/* What a new object is made with holds whenever there is one. */
static bool is_after_choice(const Place *place)
{
    for (; place && place->at.node->kind != CS_NEW; place = place->parent)
        if (place->at.node->kind == CS_IF || place->at.node->kind == CS_CASE)
            return true;
    return false;
}

static bool may_differ(const Condition *condition)
{
    VEC_EACH (part, condition->parts)
        if (may_differ(*part))
            return true;
    return condition->kind == WHEN_UNKNOWN
               ? condition->odds != ODDS_FAVOURABLE
               : condition->left.kind == TERM_INPUT || condition->left.kind == TERM_REPLY;
}

/* The condition on a place, if it may differ from one successful request to the next; else NULL. */
static const Condition *choice_before(Reading *reading, const Place *place)
{
    const Condition *guard = begin_side_question(reading) ? condition_guarding(reading, place) : NULL;
    return guard && may_differ(guard) ? guard : NULL;
}

/* A header's is a precondition, which has a status of its own. */
static void note_version(Reading *reading, Expression value)
{
    const Term term = begin_side_question(reading) ? meaning_at(reading, value).term : (Term){0};
    if (term.kind == TERM_INPUT && (term.input.in_body || term.input.place == IN_QUERY))
        reading->version = term;
}

/* `HttpContext.Items` hands on what was loaded, and stores nothing. */
static bool is_of_context(const CsNode *collection)
{
    return collection && collection->kind == CS_MEMBER && text_is(collection->text, "Items") &&
           text_ends(name_of(collection->target), "HttpContext");
}

static void note_assignment(Reading *reading, const Place *place)
{
    const CsNode *node = place->at.node, *target = node->left;
    Frame *frame = place->at.frame;
    const Expression value = {node->op == CS_OP_ASSIGN ? node->right : NULL, frame};
    const Place *list = place->parent, *object = list ? list->parent : NULL;
    const uint32_t earlier = reading->behaviour->writes.count;
    if (text_among(name_of(target->kind == CS_INDEX ? target->target : target),
                   "OriginalValue OriginalValues"))
        note_version(reading, value);
    else if (target->kind == CS_INDEX && !is_of_context(target->target))
        note_creation(reading, typed_of((Expression){node->right, frame}),
                      note_filling(reading, place, (Expression){target->target, frame}, value) ||
                          text_is(reading->route->method, "POST"));
    else if (object && list->at.node->kind == CS_LIST && typed_of(object->at))
        note_write(reading, typed_of(object->at), name_of(target), value);
    else if (target->kind == CS_MEMBER && typed_of((Expression){target->target, frame}))
        note_write(reading, typed_of((Expression){target->target, frame}), target->text, value);
    else if (target->kind == CS_NAME && !frame_variable(frame, target).frame)
        note_write(reading, typed_of_self(frame), target->text, value);

    /* It is not known whether a new entity ends up with a constant that only some requests give it. */
    Write *write = reading->behaviour->writes.count > earlier ? &vec_last(&reading->behaviour->writes) : NULL;
    if (write && write->value.kind == TERM_CONSTANT &&
        strings_have(&reading->behaviour->creates, write->entity) && is_after_choice(place))
        write->value = (Term){0};
    else if (write && is_after_choice(place))
        write->when = choice_before(reading, place);
}

/* A positional record's constructor has no body to assign in. */
static void note_construction(Reading *reading, Expression construction)
{
    const Typed *type = typed_of(construction);
    note_creation(reading, type, false);
    if (typed_is(type, "SqlConnection MySqlConnection OracleConnection OdbcConnection"))
        reading->behaviour->obstacle = "give the host a throwaway database for the hand-written SQL";
    Frame *constructor = typed_is_kind(type, CS_RECORD) ? frame_as_declared(construction) : NULL;
    if (constructor && !cs_has_body(constructor->member))
        VEC_EACH (parameter, constructor->member->parameters)
            note_write(reading, type, parameter->name, frame_argument(constructor, parameter));
}

static void note_obstacle(Reading *reading, Expression call)
{
    static const struct {
        const char *types, *methods, *obstacle;
    } obstacles[] = {
        {"Cloudinary BlobClient AmazonS3Client SendGridClient",
         "UploadAsync DestroyAsync PutObjectAsync SendEmailAsync",
         "replace the client that uploads or sends in the test host"},
        {"PaymentIntentService SessionService ChargeService RefundService", "Create CreateAsync UpdateAsync",
         "answer Stripe's call with host.Downstream"},
        {"EventUtility", "ConstructEvent", "send an event that Stripe has signed"},
        {"IDataProtector", "Unprotect", "send a value that the service has protected"},
        {"GoogleJsonWebSignature JwtSecurityTokenHandler", "ValidateAsync ValidateToken",
         "send a token that the service accepts"},
        {"HttpRequest", "ReadFromJsonAsync", "send the body that the handler reads by itself"},
    };
    for (size_t i = 0; i < COUNT_OF(obstacles) && call.node->callee->kind == CS_MEMBER; i++) {
        /* The host silences a sender that stands behind an interface. */
        if (!text_among(name_of(call.node), obstacles[i].methods) ||
            (call.frame->declared && text_starts(obstacles[i].obstacle, "replace")) ||
            (reading->route->request_by_hand && text_is(obstacles[i].types, "HttpRequest")))
            continue;
        const Typed *receiver = typed_of((Expression){call.node->callee->target, call.frame});
        if (!receiver ? text_is(name_of(call.node), "Unprotect") ||
                            text_among(name_of(call.node->callee->target), obstacles[i].types)
                      : typed_is(receiver, obstacles[i].types))
            reading->behaviour->obstacle = obstacles[i].obstacle;
    }
}

/* `patch.Operations.Count == 0` or `!patch.Operations.Any()`, where no type tells what an operation may name.
 */
static bool refuses_empty_patch(Expression test)
{
    const CsNode *node = test.node, *size = NULL;
    if (node->kind == CS_BINARY && node->op == CS_OP_EQUAL && text_is(node->right->text, "0"))
        size = node->left;
    else if (node->kind == CS_UNARY && node->op == CS_OP_NOT)
        size = node->operand;
    if (size && size->kind == CS_CALL && !size->list.count)
        size = size->callee;
    const CsNode *list =
        size && size->kind == CS_MEMBER && text_among(size->text, "Count Any") ? size->target : NULL;
    if (!list || list->kind != CS_MEMBER || !text_is(list->text, "Operations"))
        return false;
    const Typed *patch = typed_of((Expression){list->target, test.frame});
    return typed_is(patch, "JsonPatchDocument") && !patch->arguments.count;
}

/* The last of `new { id = … }` among a Created…'s arguments. */
static void note_location(Behaviour *behaviour, const CsNode *call)
{
    const CsNode *values = NULL;
    VEC_EACH (argument, call->list)
        values = !values && (*argument)->value->kind == CS_ANONYMOUS ? (*argument)->value : values;
    for (uint32_t i = 0; values && i < values->list.count; i++)
        if (!text_has_nocase(values->list.items[i]->text, "version"))
            behaviour->located_by = values->list.items[i]->text;
}

static void note_call(Reading *reading, const Place *place)
{
    const Expression call = place->at;
    const char *name = name_of(call.node);
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    const Expression second = {argument_in(&call.node->list, 1, NULL), call.frame};
    note_obstacle(reading, call);
    demands_note(reading, place);
    if (text_starts(name, "CreatedAt"))
        note_location(reading->behaviour, call.node);
    if (text_is(name, "SetProperty") && first.node && first.node->kind == CS_LAMBDA)
        note_write(reading, NULL, name_of(cs_body(first.node->function)), second);
    const Expression target = {call.node->callee->target, call.frame};
    if (text_among(name, "Add AddRange TryAdd") && note_filling(reading, place, target, first) &&
        meaning_at(reading, first).kind == MEANS_FOUND)
        return; /* it only links what is there */
    if (first.node &&
        text_among(name, "Add AddAsync TryAdd Insert InsertAsync InsertOneAsync Create CreateAsync Store"))
        note_addition(reading, place, typed_of(text_is(name, "TryAdd") ? second : first));
    if (text_among(name, "Challenge ChallengeAsync") && second.node && begin_side_question(reading) &&
        meaning_at(reading, second).term.kind == TERM_INPUT)
        reading->behaviour->obstacle = "name a sign-in provider that the service has";
    if (text_is(name, "ApplyTo") && text_is(name_of(second.node), "ModelState"))
        reading->behaviour->reports_patch = true;
    if (!is_search_name(name) || reading->behaviour->lookups.count >= MOST_LOOKUPS ||
        call.frame->depth > DEEPEST_SEARCH || !begin_side_question(reading))
        return;
    const Meaning meaning = meaning_at(reading, call);
    if (meaning.kind != MEANS_FOUND)
        return;
    vec_push(reading->pool, &reading->behaviour->lookups, meaning.lookup);
    if (meaning.lookup->inserts && meaning.lookup->entity &&
        !strings_have(&reading->behaviour->creates, meaning.lookup->entity))
        vec_push(reading->pool, &reading->behaviour->creates, meaning.lookup->entity);
}

/* The first kind of file that the code names is taken for one that it accepts. */
static void note_file_kind(Behaviour *behaviour, const char *text)
{
    static const char *const kinds[][3] = {
        {"application/pdf", ".pdf", "sample.pdf"}, {"image/png", ".png", "sample.png"},
        {"image/jpeg", ".jpg", "sample.jpg"},      {"image/", ".png", "sample.png"},
        {"text/csv", ".csv", "sample.csv"},        {"text/plain", ".txt", "sample.txt"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds) && !behaviour->file_type; i++)
        if (text_is(text, kinds[i][0]) || text_is(text, kinds[i][1])) {
            behaviour->file_type = text_is(kinds[i][0], "image/") ? "image/png" : kinds[i][0];
            behaviour->file_name = kinds[i][2];
        }
}

static bool visit(void *context, const Place *place)
{
    Reading *reading = context;
    const CsNode *node = place->at.node;
    if (node->kind == CS_CALL)
        downstream_note(reading, place);
    note_exit(reading, place);
    note_container(reading, place->at);
    if (refuses_empty_patch(place->at))
        reading->behaviour->obstacle = "send a patch operation that the handler takes";
    if (node->kind == CS_CALL)
        note_call(reading, place);
    else if (node->kind == CS_ASSIGN)
        note_assignment(reading, place);
    else if (node->kind == CS_NEW)
        note_construction(reading, place->at);
    else if (node->kind == CS_MEMBER && text_is(node->text, "Value"))
        demands_note_value(reading, place);
    else if (node->kind == CS_STRING)
        note_file_kind(reading->behaviour, node->text);
    if (node->kind == CS_STRING)
        sql_note_writes(reading, node->text);
    return true;
}

static bool searches_by_path(const Behaviour *behaviour, uint32_t from)
{
    for (uint32_t i = from; i < behaviour->lookups.count; i++)
        VEC_EACH (key, behaviour->lookups.items[i]->keys)
            if (behaviour->lookups.items[i]->entity && input_in_path(key->input))
                return true;
    return false;
}

/* Only those count that load what the path names: the others are about callers or validation. */
static void read_filters(Reading *reading)
{
    const Attributes *conventions = &reading->source.attributes;
    for (uint32_t i = conventions->count; i-- > 0;) {
        Frame *filter = endpoint_filter(reading->source.frame->reader, &conventions->items[i]);
        const Behaviour before = *reading->behaviour;
        if (filter)
            walk_reached_within(DEEPEST_SEARCH, filter, visit, reading);
        if (!searches_by_path(reading->behaviour, before.lookups.count))
            *reading->behaviour = before;
    }
    reading->last_call_out = NULL;
}

static Reading reading_new(Pool *pool, const Traits *traits, const Route *route, RouteSource source)
{
    Map origins = {0};
    VEC_EACH (response, route->responses)
        VEC_EACH (origin, response->origins)
            if (*origin)
                map_put_at(pool, &origins, *origin, response);
    return (Reading){.pool = pool,
                     .origins = origins,
                     .traits = traits,
                     .route = route,
                     .source = source,
                     .behaviour = POOL_NEW(pool, Behaviour),
                     .side_steps = SIDE_STEPS};
}

static bool visit_exits(void *context, const Place *place)
{
    if (place->at.node->kind == CS_CALL)
        downstream_note(context, place);
    note_exit(context, place);
    return true;
}

static bool leads_to_exit(void *context, const Place *use, Frame *frame)
{
    const Reading *reading = context;
    (void)use;
    return frame->outer || map_get_at(&reading->source.leads, frame->member);
}

const Behaviour *behaviour_read_exits(Pool *pool, Reader *keeper, const Traits *traits, const Route *route)
{
    Pool *scratch = pool_new();
    Reading reading = reading_new(pool, traits, route, route_source_with(scratch, keeper, route));
    if (reading.source.frame) {
        read_filters(&reading);
        reading.side_steps = reading.steps = 0;
        reading.exits_only = true;
        walk_reached_if(leads_to_exit, DEEPEST_EFFECT, reading.source.frame, visit_exits, &reading);
    }
    pool_free(scratch);
    return reading.behaviour;
}

const Behaviour *behaviour_read(Pool *pool, Reader *keeper, const Traits *traits, const Route *route)
{
    const Behaviour *known = identity_behaviour(pool, traits, route);
    if (known)
        return known;
    Pool *scratch = pool_new();
    Reading reading = reading_new(pool, traits, route, route_source_with(scratch, keeper, route));
    if (reading.source.frame) {
        read_filters(&reading);
        walk_reached_within(DEEPEST_EFFECT, reading.source.frame, visit, &reading);
    }
    pool_free(scratch);
    checks_read(pool, traits, route, reading.behaviour);
    return reading.behaviour;
}
