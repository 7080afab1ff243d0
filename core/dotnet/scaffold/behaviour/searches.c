/* Searches of a store: LINQ on a set or a list, and the calls of a repository that has no source. */
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/words.h"

#define FILTERS                                                                                              \
    "Where Any AnyAsync Exists Count CountAsync LongCountAsync First FirstAsync FirstOrDefault "             \
    "FirstOrDefaultAsync Single SingleAsync SingleOrDefault SingleOrDefaultAsync LastOrDefault Find "        \
    "FindAll "                                                                                               \
    "FindIndex RemoveAll"
#define BY_KEY                                                                                               \
    "Find FindAsync TryGetValue GetValueOrDefault ContainsKey Contains Remove TryRemove TryAdd TryUpdate "   \
    "Add"

static bool starts_with_one(const char *name, const char *const *verbs)
{
    for (; *verbs; verbs++)
        if (text_starts(name, *verbs))
            return true;
    return false;
}

static bool is_insertion_name(const char *name)
{
    static const char *const verbs[] = {"Add", "TryAdd", "Insert", "TryInsert", "Create", "TryCreate", NULL};
    return starts_with_one(name, verbs);
}

bool is_search_name(const char *method)
{
    static const char *const verbs[] = {"Get",   "TryGet",  "Find",   "Load",   "Fetch",     "Retrieve",
                                        "Query", "Execute", "Single", "First",  "Any",       "Count",
                                        "Where", "Update",  "Delete", "Remove", "TryRemove", "Contains",
                                        "List",  "ToList",  NULL};
    return method &&
           (starts_with_one(method, verbs) || text_has(method, "Exists") || is_insertion_name(method));
}

Container container_of(const Reading *reading, Expression collection)
{
    const CsNode *node = collection.node;
    const Typed *type =
        node && (node->kind == CS_NAME || node->kind == CS_MEMBER) ? typed_of(collection) : NULL;
    const Typed *item = type ? typed_item(collection.frame->reader, type) : NULL;
    if (!item || !item->source ||
        !text_among(type->name, "List HashSet Queue Stack Dictionary SortedDictionary ConcurrentDictionary "
                                "ConcurrentQueue ConcurrentStack ConcurrentBag"))
        return (Container){0};
    const Variable variable = node->kind == CS_NAME ? frame_variable(collection.frame, node) : (Variable){0};
    const Datum datum = variable.frame ? (Datum){0} : datum_of(collection);
    const CsNode *first = variable.local && variable.local->values.count == 1
                              ? variable.local->values.items[0]
                          : datum.frame && !datum.parameter ? datum.frame->member->initializer
                                                            : NULL;
    const bool is_own = first && (first->kind == CS_NEW || first->kind == CS_LIST);
    return (Container){pool_strdup(reading->pool, type->name), item->name,
                       is_own ? pool_strdup(reading->pool, node->text) : NULL};
}

Collection collection_of(const Reading *reading, Expression access)
{
    access = value_behind(access);
    const Datum datum = access.node && (access.node->kind == CS_NAME || access.node->kind == CS_MEMBER)
                            ? datum_of(access)
                            : (Datum){0};
    const Typed *holder = datum.frame ? datum.frame->self : NULL;
    const bool stored =
        holder && (reading->traits->entities.count ? is_entity(reading, holder) : holder->source != NULL);
    return stored && typed_item(access.frame->reader, type_held(datum))
               ? (Collection){holder->name, access.node->text}
               : (Collection){0};
}

Meaning search_of_all(Reading *reading, const Typed *entity)
{
    Lookup *lookup = POOL_NEW(reading->pool, Lookup);
    lookup->entity = entity && entity->source ? entity->name : NULL;
    return (Meaning){.kind = MEANS_FOUND, .lookup = lookup, .is_list = true};
}

typedef struct {
    Reading *reading;
    Lookup *lookup;
    const Condition *demands;
    Frame *frame; /* of the predicate */
    bool negated; /* what is sought is what fails it */
} Narrowing;

static void add_key(const Narrowing *narrowing, const char *field, Meaning value)
{
    Pool *pool = narrowing->reading->pool;
    Lookup *lookup = narrowing->lookup;
    if (value.kind == MEANS_TERM && value.term.kind == TERM_CALLER)
        vec_push(pool, &lookup->caller_fields, field ? field : "Id");

    /* The key of something that was found by an input is as good as that input. */
    if (value.kind == MEANS_TERM && value.term.kind == TERM_FIELD && value.lookup)
        VEC_EACH (key, value.lookup->keys)
            if (text_is(key->field ? key->field : "Id", value.term.name))
                vec_push(pool, &lookup->keys, (LookupKey){field, key->input});
    const Inputs inputs = inputs_in(narrowing->reading, value);
    VEC_EACH (input, inputs)
        vec_push(pool, &lookup->keys, (LookupKey){inputs.count == 1 ? field : NULL, *input});
}

/* "ProgrammeId" for `a.Programme.Id`, if the expression starts at the predicate's parameter; else NULL. */
static const char *field_read(const Narrowing *narrowing, const CsNode *node)
{
    const char *field = NULL;
    if (node && node->kind == CS_MEMBER && node->target->kind == CS_MEMBER) {
        if (text_among(node->text, "Year Month Day")) /* a period, which names no row */
            return NULL;
        node = text_is(node->text, "Date") ? node->target : node;
    }
    for (; node && node->kind != CS_NAME; node = node->first) {
        if (node->kind == CS_CALL)
            node = node->callee;
        else if (node->kind == CS_MEMBER && !text_is(node->text, "Value") && (!field || text_is(field, "Id")))
            field = field ? text_concat(narrowing->reading->pool, node->text, field, NULL) : node->text;
    }
    return node && text_is(node->text, narrowing->frame->member->parameters.items->name) ? field : NULL;
}

static bool add_equality(const Narrowing *narrowing, const CsNode *a, const CsNode *b)
{
    const char *field = field_read(narrowing, a);
    if (!field)
        return false;
    add_key(narrowing, field, meaning_at(narrowing->reading, (Expression){b, narrowing->frame}));
    return true;
}

static bool read_function(Narrowing *narrowing, Expression call, const CsNode *argument);

static void add_demand(Narrowing *narrowing, const Condition *demand)
{
    narrowing->demands = narrowing->demands
                             ? condition_join(narrowing->reading->pool, WHEN_ALL, narrowing->demands, demand)
                             : demand;
}

/* `a.Tokens.Any(t => t.Value == token)` finds something if that part exists. Beside other keys, it is not
 * known what is sought, unless the part is only the caller's place in it. */
static void read_part(Narrowing *narrowing, const CsNode *any)
{
    Frame *outer = narrowing->frame;
    Lookup *lookup = narrowing->lookup;
    const Meaning own = meaning_at(narrowing->reading, (Expression){any, outer});
    if (lookup->keys.count && own.kind == MEANS_FOUND && own.lookup->caller_fields.count &&
        !own.lookup->keys.count) {
        add_demand(narrowing, condition_of_found(narrowing->reading, own));
        return;
    }
    const Typed *part = typed_item(outer->reader, typed_of((Expression){any->callee->target, outer}));
    const bool alone = any == cs_body(outer->member) && !lookup->keys.count && !lookup->caller_fields.count;
    read_function(narrowing, (Expression){any, outer}, any->list.items[0]);
    narrowing->frame = outer;
    lookup->entity = alone && lookup->keys.count && is_entity(narrowing->reading, part) ? part->name : NULL;
}

/* Whether it asks only for fields to have constant values, or to lie before or after now. */
static bool is_about_state(const Condition *condition)
{
    VEC_EACH (part, condition->parts)
        if (!is_about_state(*part))
            return false;
    return condition->parts.count ||
           (condition->kind == WHEN_COMPARED && condition->left.kind == TERM_FIELD &&
            (condition->right.kind == TERM_CONSTANT || condition->right.kind == TERM_NOW));
}

static void demand_state(Narrowing *narrowing, const CsNode *test)
{
    Reading *reading = narrowing->reading;
    const Condition *demand = condition_as(
        reading, condition_of(reading, (Expression){test, narrowing->frame}), !narrowing->negated);
    if (is_about_state(demand))
        add_demand(narrowing, demand);
}

static void read_predicate(Narrowing *narrowing, const CsNode *node, bool needed)
{
    if (node->kind == CS_BINARY && (node->op == CS_OP_AND || node->op == CS_OP_OR)) {
        const bool both = (node->op == CS_OP_AND) != narrowing->negated;
        read_predicate(narrowing, node->left, needed && both);
        read_predicate(narrowing, node->right, needed && both);
        if (needed && !both)
            demand_state(narrowing, node);
        return;
    }
    if (needed && !narrowing->negated && node->kind == CS_CALL && text_is(name_of(node), "Any") &&
        node->list.count) {
        read_part(narrowing, node);
        return;
    }
    const CsNode *a = node->left, *b = node->right;
    if (node->kind == CS_CALL && node->callee->kind == CS_MEMBER) {
        const bool is_static = text_among(name_of(node->callee->target), "string String");
        a = is_static ? argument_in(&node->list, 0, NULL) : node->callee->target;
        b = argument_in(&node->list, is_static, NULL);
    }
    const bool equates = narrowing->negated      ? node->op == CS_OP_NOT_EQUAL
                         : node->kind == CS_CALL ? text_among(name_of(node), "Equals Contains")
                                                 : node->op == CS_OP_EQUAL;
    if (equates && !add_equality(narrowing, a, b))
        add_equality(narrowing, b, a);
    if (needed)
        demand_state(narrowing, node);
}

static Narrowing narrow(Reading *reading, Meaning search)
{
    Lookup *lookup = pool_copy(reading->pool, search.lookup, sizeof *lookup);
    lookup->keys.capacity = lookup->keys.count;
    lookup->caller_fields.capacity = lookup->caller_fields.count;
    return (Narrowing){.reading = reading, .lookup = lookup, .demands = search.demands};
}

/* False if the argument is no function. */
static bool read_function(Narrowing *narrowing, Expression call, const CsNode *argument)
{
    const Expression function = value_behind((Expression){argument->value, call.frame});
    if (!function.node || function.node->kind != CS_LAMBDA)
        return false;
    narrowing->frame = function.node == argument->value ? frame_of_function(call, argument) : NULL;
    if (!narrowing->frame)
        narrowing->frame = frame_inside(function.frame, function.node->function);
    const CsNode *body = cs_body(function.node->function);
    narrowing->reading->predicates++;
    if (body && body->kind != CS_BLOCK && function.node->function->parameters.count)
        read_predicate(narrowing, body, true);
    narrowing->reading->predicates--;
    return true;
}

/* A search for the caller's own row finds the caller. */
static Meaning finish(const Narrowing *narrowing)
{
    const Lookup *lookup = narrowing->lookup;
    if (lookup->caller_fields.count && !lookup->keys.count && !lookup->inserts && !lookup->within.name &&
        text_is(lookup->entity, narrowing->reading->traits->user_entity))
        return (Meaning){.term = {.kind = TERM_CALLER, .name = CALLER_ROW}};
    return (Meaning){.kind = MEANS_FOUND, .lookup = lookup, .demands = narrowing->demands};
}

const Condition *condition_of_all(Reading *reading, Expression call)
{
    const Meaning items = meaning_at(reading, (Expression){call.node->callee->target, call.frame});
    if (items.kind != MEANS_FOUND)
        return NULL;
    Narrowing narrowing = narrow(reading, items);
    narrowing.negated = true;
    read_function(&narrowing, call, call.node->list.items[0]);
    const bool is_read = narrowing.demands != items.demands ||
                         narrowing.lookup->keys.count > items.lookup->keys.count ||
                         narrowing.lookup->caller_fields.count > items.lookup->caller_fields.count;
    const Meaning others = finish(&narrowing);
    return is_read && others.kind == MEANS_FOUND
               ? condition_as(reading, condition_of_found(reading, others), false)
               : NULL;
}

/* The one field that `Select` keeps of each; else NULL. */
static const Term *field_picked(Reading *reading, Meaning search, Expression call)
{
    Frame *function = call.node->list.count ? frame_of_function(call, call.node->list.items[0]) : NULL;
    const CsNode *body = function ? cs_body(function->member) : NULL;
    body = body && body->kind == CS_CAST ? body->operand : body;
    const Term term =
        body && body->kind == CS_MEMBER && body->target->kind == CS_NAME
            ? meaning_of_member(reading, search, typed_of((Expression){body->target, function}), body->text)
                  .term
            : (Term){0};
    return term.kind == TERM_FIELD ? pool_copy(reading->pool, &term, sizeof term) : NULL;
}

/* The further parts of a key, as in `Find(courseId, studentId)`, are the fields of those names. */
static void add_key_parts(const Narrowing *narrowing, Expression call, const CsNodes *parts)
{
    const Entity *entity = traits_entity(narrowing->reading->traits, narrowing->lookup->entity);
    for (uint32_t i = 1; entity && i < parts->count; i++) {
        const CsNode *part = parts->items[i]->kind == CS_ARGUMENT ? parts->items[i]->value : parts->items[i];
        const Meaning value = meaning_at(narrowing->reading, (Expression){part, call.frame});
        const char *field = value.term.kind == TERM_CALLER && entity->owner_fields.count
                                ? entity->owner_fields.items[0]
                                : NULL;
        VEC_EACH (name, entity->fields)
            field = value.term.kind == TERM_INPUT && words_same(*name, input_leaf(value.term.input)) ? *name
                                                                                                     : field;
        if (field)
            add_key(narrowing, field, value);
    }
}

static bool gives_list(const char *method)
{
    static const char *const verbs[] = {"To",      "As",      "Where",     "Select", "Order",
                                        "Then",    "Include", "Skip",      "Take",   "Distinct",
                                        "Project", "Ignore",  "Configure", NULL};
    return starts_with_one(method, verbs);
}

/* The list of a key that is written as an array; else NULL. */
static const CsNode *parts_of(const CsNode *key)
{
    return key && key->kind == CS_NEW ? key->initializer : key && key->kind == CS_LIST ? key : NULL;
}

Meaning search_narrowed(Reading *reading, Meaning receiver, Expression call)
{
    static const char *const questions[] = {"Any", "Count", "LongCount", "Contains", NULL};
    const char *name = name_of(call.node);
    if (text_among(name,
                   "Sum SumAsync Max MaxAsync Min MinAsync Average AverageAsync All AllAsync Equals ToString "
                   "SetEquals SequenceEqual IsSubsetOf IsSupersetOf Overlaps"))
        return (Meaning){0};
    Narrowing narrowing = narrow(reading, receiver);
    const CsNode *argument = call.node->list.count ? call.node->list.items[0] : NULL;
    const bool filtered = argument && text_among(name, FILTERS) && read_function(&narrowing, call, argument);
    const CsNode *key = argument && !filtered && text_among(name, BY_KEY) ? argument->value : NULL;
    const CsNode *parts = parts_of(key);
    if (parts)
        key = parts->list.count ? parts->list.items[0] : NULL;
    if (key)
        add_key(&narrowing, receiver.picked ? receiver.picked->name : NULL,
                meaning_at(reading, (Expression){key, call.frame}));
    if (key && text_starts(name, "Find"))
        add_key_parts(&narrowing, call, parts ? &parts->list : &call.node->list);
    narrowing.lookup->inserts = narrowing.lookup->inserts || is_insertion_name(name);
    Meaning found = finish(&narrowing);
    if (found.kind != MEANS_FOUND)
        return found;
    found.is_list = receiver.is_list && gives_list(name);
    if (!starts_with_one(name, questions))
        found.picked = text_is(name, "Select") ? field_picked(reading, receiver, call) : receiver.picked;
    return found;
}

/* The "Email" of `FindByEmailAsync`; NULL if the name does not tell. */
static const char *field_in_name(Pool *pool, const char *name)
{
    const char *by = strstr(name, "By");
    const char *field = by ? text_replace(pool, by + strlen("By"), "Async", "") : NULL;
    return !field || !*field || text_is(field, "Id") ? NULL
           : text_is(name, "FindByNameAsync")        ? "UserName"
                                                     : field;
}

static const Typed *entity_sought(Reading *reading, Expression call, const Typed *receiver)
{
    Reader *reader = call.frame->reader;
    const CsTypeRefs *written = call.node->callee->type_arguments;
    const Typed *given = typed_of(call), *root = typed_root(reader, receiver);
    const Typed *const candidates[] = {
        written && written->count ? typed_bind(call.frame, written->items[0]) : NULL,
        typed_item(reader, given), given, typed_argument(receiver, 0),
        text_ends(root ? root->name : NULL, "DbContext")
            ? typed_of((Expression){argument_in(&call.node->list, 0, NULL), call.frame})
            : typed_argument(root, 0)};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (reading->traits->entities.count
                ? is_entity(reading, candidates[i])
                : candidates[i] && candidates[i]->source && !typed_is_kind(candidates[i], CS_ENUM))
            return candidates[i];
    return NULL;
}

/* Of the many values that an update passes, only those that can name something are what it searches by. */
static void keep_identifying(Lookup *lookup)
{
    uint32_t kept = 0;
    VEC_EACH (key, lookup->keys)
        if (name_is_id(input_leaf(key->input)) || (input_in_path(key->input)))
            lookup->keys.items[kept++] = *key;
    lookup->keys.count = kept ? kept : lookup->keys.count;
}

typedef struct {
    Frame *frame;
    bool found;
} CallOutSearch;

static bool find_call_out(void *context, const CsNode *node)
{
    CallOutSearch *search = context;
    search->found =
        search->found || (node->kind == CS_CALL && is_call_out((Expression){node, search->frame}));
    return !search->found;
}

static bool calls_out(Expression call)
{
    CallOutSearch search = {.frame = frame_of_call(call)};
    if (search.frame)
        walk_nodes(cs_body(search.frame->member), find_call_out, &search);
    return search.found;
}

/* Whatever its name says, such a call searches no store. */
static bool is_no_search(Expression call, const Typed *receiver)
{
    const char *name = name_of(call.node);
    const bool unseen = call.node->callee->kind == CS_MEMBER && !receiver && !frame_of_call(call);
    return typed_is(receiver, "string IConfiguration IServiceProvider") ||
           (typed_is(receiver, "UserManager") && text_starts(name, "Add")) ||
           (unseen && !text_ends(name, "Async") && !text_starts(name, "Query"));
}

/* The predicates that a specification's constructor gives its base, its `Query.Where` or its criteria. */
static bool read_criteria(void *context, const Place *place)
{
    const CsNode *node = place->at.node;
    if (node->kind == CS_CALL && node->list.count &&
        (node->callee->kind == CS_BASE || text_among(name_of(node), "Where AddCriteria AddFilter")))
        read_function(context, place->at, node->list.items[0]);
    else if (node->kind == CS_ASSIGN && text_is(name_of(node->left), "Criteria"))
        read_function(context, place->at, &(CsNode){.kind = CS_ARGUMENT, .value = node->right});
    return node->kind != CS_IF && node->kind != CS_LAMBDA;
}

static bool is_specification(Expression value)
{
    const Typed *type = value.node && value.node->kind == CS_NEW ? typed_of(value) : NULL;
    return type && (text_ends(type->name, "Spec") || text_ends(type->name, "Specification"));
}

bool takes_specification(Expression call)
{
    return is_specification(value_behind((Expression){argument_in(&call.node->list, 0, NULL), call.frame}));
}

/* False if the value is none, or none whose keys can be read. */
static bool read_specification(Narrowing *narrowing, Meaning value)
{
    Frame *constructor =
        value.kind == MEANS_OBJECT && is_specification(value.object) ? frame_as_declared(value.object) : NULL;
    const uint32_t keys = narrowing->lookup->keys.count + narrowing->lookup->caller_fields.count;
    if (!constructor)
        return false;
    if (constructor->member->initializer)
        read_criteria(narrowing, &(Place){.at = {constructor->member->initializer, constructor}});
    walk_reached_within(0, constructor, read_criteria, narrowing);
    return narrowing->lookup->keys.count + narrowing->lookup->caller_fields.count > keys;
}

Meaning search_by_name(Reading *reading, Expression call)
{
    const CsNode *callee = call.node->callee;
    const char *name = name_of(callee);
    if (!is_search_name(name) || !call.node->list.count)
        return (Meaning){0};
    const Typed *receiver =
        callee->kind == CS_MEMBER ? typed_of((Expression){callee->target, call.frame}) : NULL;
    if (is_no_search(call, receiver))
        return (Meaning){0};
    if (receiver && text_ends(receiver->name, "Cache") && !text_has(name, "OrCreate"))
        return meaning_constant(reading, text_starts(name, "Try") ? DOC_BOOL : DOC_NULL,
                                text_starts(name, "Try") ? "false" : "null");
    Narrowing narrowing = narrow(reading, search_of_all(reading, entity_sought(reading, call, receiver)));
    Lookup *lookup = narrowing.lookup;
    if (typed_is(receiver, "UserManager") && typed_argument(receiver, 0))
        lookup->entity = typed_argument(receiver, 0)->name; /* it may be Identity's own, without source */
    lookup->inserts = is_insertion_name(name);
    bool takes_request = false, has_sql = false, specified = false;
    VEC_EACH (argument, call.node->list) {
        if (read_function(&narrowing, call, *argument))
            continue;
        const Meaning value = meaning_at(reading, (Expression){(*argument)->value, call.frame});
        if (read_specification(&narrowing, value)) {
            specified = true;
            continue;
        }
        const char *text = value.term.kind == TERM_CONSTANT ? value.term.value->text : "";
        lookup->inserts = lookup->inserts || text_starts_nocase(text + strspn(text, " \t\r\n"), "insert ");
        has_sql = has_sql || text_has_nocase(text, " where ");
        takes_request = takes_request || value.kind == MEANS_REQUEST;
        add_key(&narrowing, field_in_name(reading->pool, name), value);
    }
    if (!lookup->inserts && !specified)
        keep_identifying(lookup);
    if (!lookup->keys.count && lookup->caller_fields.count && typed_is(receiver, "UserManager"))
        return (Meaning){.term = {.kind = TERM_CALLER, .name = CALLER_ROW}};
    const bool by_something =
        lookup->keys.count || lookup->caller_fields.count || (takes_request && (lookup->inserts || has_sql));
    return by_something && !calls_out(call) ? finish(&narrowing) : (Meaning){0};
}
