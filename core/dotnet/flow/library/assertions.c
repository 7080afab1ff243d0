/* The ways in which assertions are written: static, fluent and snapshot. checks.c says what their names mean.
 */
#include "core/dotnet/flow/library/checks.h"
#include "core/dotnet/flow/library/responses.h"

static const char void_alternative[] = "it is one of several alternatives";
static const char void_tolerant[] = "its tolerance lets other statuses pass";
static const char void_recorded[] = "the assertion's failure is recorded, not thrown";

static Arguments without_first(const Arguments *arguments)
{
    return arguments->count ? (Arguments){arguments->items + 1, arguments->count - 1, 0} : *arguments;
}

/* What an assertion hands back, for those that do. */
static const Value *handed_back(Machine *m, Meaning meaning, const Value *subject)
{
    if (meaning.word != WORD_SINGLE && meaning.word != WORD_CONTAINS)
        return subject;
    const Values items = items_of(m, subject);
    return items.count ? items.items[0] : UNKNOWN;
}

static const Value *apply(Machine *m, Meaning meaning, const Value *subject, const Arguments *rest)
{
    if (meaning.word == WORD_THROWS)
        return check_throws(m, subject, meaning);
    const Condition *holds = check(m, meaning, subject, rest);
    ledger_assert(m, holds, machine_here(m));
    if (holds->truth == NO && subject->kind == V_BOOL)
        path_fail(m);
    return handed_back(m, meaning, subject);
}

/* The test goes on only where `goes_on` is true. */
static const Value *skip_unless(Machine *m, const Condition *goes_on)
{
    if (goes_on->truth != YES)
        m->trace->skips = (Escapes){.count = m->trace->skips.count + 1, .at = machine_here(m)};
    if (goes_on->truth == NO && m->guards.count == 0)
        m->trace->skipped = "it always skips itself";
    else if (goes_on->truth == NO)
        m->flow = FLOW_RETURN;
    else if (goes_on->truth == MAYBE)
        guard_push(m, goes_on, machine_here(m), FLOW_RETURN);
    return UNKNOWN;
}

void exception_thrown(Machine *m, const CsNode *exception)
{
    const CsNode *maker =
        exception && exception->kind == CS_CALL && exception->callee ? exception->callee->target : NULL;
    const char *type = maker && maker->kind == CS_NAME ? maker->text : NULL;
    if (exception && exception->kind == CS_NEW && exception->type)
        type = exception->type->name;
    if (m->trace && known_type(type).means == MEANS_SKIPPING)
        skip_unless(m, condition_known(NO));
    else
        path_fail(m);
}

static const Value *skip_call(Machine *m, const char *owner, const Call *call)
{
    const Known known = known_member(owner, call->name);
    if (known.means != MEANS_SKIPS)
        return NULL;
    if (!*known.detail)
        return skip_unless(m, condition_known(NO));
    const Condition *condition = value_as_condition(m, argument_at(&call->arguments, 0));
    if (argument_of_kind(&call->arguments, V_SUBJECT)) /* a constraint */
        condition = condition_unsure(m, condition);
    return skip_unless(m, text_is(known.detail, "if") ? condition_not(m, condition) : condition);
}

static const Value *assert_that(Machine *m, const Call *call)
{
    const Value *actual = argument_at(&call->arguments, 0), *second = argument_at(&call->arguments, 1);
    if (second->kind == V_SUBJECT && second->subject->steps.count)
        constraint_assert(m, second->subject, actual);
    else if (call->chained)
        return subject_new(
            m, (Subject){.value = actual, .span = ledger_since(m, m->ledger.count), .awaitable = true});
    else
        apply(m, meaning_of("True"),
              actual->kind == V_CLOSURE ? call_closure(m, actual, (Values){0}) : actual, &(Arguments){0});
    return UNKNOWN;
}

static const Value *static_assertion(Machine *m, const Call *call)
{
    const Means means = known_member("Static", call->name).means;
    if (means == MEANS_OPENS)
        return assert_that(m, call);
    if (means) {
        if (means == MEANS_PASSES)
            m->flow = FLOW_RETURN;
        else if (means == MEANS_FAILS)
            path_fail(m);
        return UNKNOWN;
    }
    const Meaning meaning = meaning_of_call(m, call);
    const Value *first = argument_at(&call->arguments, 0);
    if (first->kind == V_CLOSURE && meaning.word != WORD_THROWS) /* Assert.Multiple */
        return apply(m, meaning, UNKNOWN, &call->arguments);
    if (meaning.word == WORD_THROWS && argument_of_kind(&call->arguments, V_CLOSURE))
        first = argument_of_kind(&call->arguments, V_CLOSURE);
    /* A message or a type may come before the value. */
    const Value *second = argument_at(&call->arguments, 1);
    const Arguments rest = without_first(&call->arguments);
    if (meaning.word == WORD_MEMBER || (meaning.word == WORD_CONTAINS && second->kind == V_CHOICE) ||
        (meaning.word == WORD_TYPE && first->kind == V_TYPE))
        return apply(m, meaning, second, &(Arguments){call->arguments.items, 1, 0});
    if (meaning.word == WORD_OTHER && second->kind == V_PART)
        apply(m, meaning, second, &(Arguments){0});
    return apply(m, meaning, first, &rest);
}

/* Everything in a snapshot is compared with what was approved. */
static void snapshot(Machine *m, const Value *value, int depth)
{
    if (value->kind == V_PART && value->part->facet == FACET_RESPONSE) {
        response_claim(m, value, CLAIM_WHOLE, 0);
    } else if (value->kind == V_PART && value->part->facet == FACET_RESULT) {
        snapshot(m, member_read(m, value, known_names(MEANS_CONFORMS)), depth);
    } else if (value->kind == V_PART && value->part->facet == FACET_CONTENT) {
        snapshot(m, part_new(m, value->part->probe, FACET_CONTENT_TYPE), depth);
        snapshot(m, response_body(m, value, NULL), depth);
    } else if (value->kind == V_PART || value->kind == V_CONDITION) {
        ledger_assert(m, values_equal(m, value, UNKNOWN), machine_here(m));
    } else if (value->quoted) {
        snapshot(m, value->quoted, depth);
    } else if (value->kind == V_CHOICE) {
        VEC_EACH (option, value->options)
            snapshot(m, *option, depth);
    } else if (value->kind == V_OBJECT && depth > 0) {
        for (const Cell *cell = value->object->fields; cell; cell = cell->next)
            snapshot(m, cell->value, depth - 1);
        for (uint32_t i = 0; i < value->object->items.count && !value->object->fields; i++)
            snapshot(m, value->object->items.items[i], depth - 1);
    }
}

static const Value *record_exception(Machine *m, const Call *call)
{
    const uint32_t from = m->ledger.count;
    call_closure_maybe(m, argument_at(&call->arguments, 0), (Values){0});
    const Condition *passed = ledger_condition(m, ledger_since(m, from));
    ledger_void(m, ledger_since(m, from), void_recorded);
    return exception_if_failed(m, passed);
}

/* A call that throws if its first argument is what `word` says. */
static const Value *guard_clause(Machine *m, const Call *call, const char *word)
{
    Meaning refused = meaning_of(word);
    const Arguments rest = without_first(&call->arguments);
    refused.negated = !refused.negated;
    return apply(m, refused, argument_at(&call->arguments, 0), &rest);
}

static const Value *class_call(Machine *m, const char *owner, const Call *call)
{
    const bool is_assert = known_type(owner).means == MEANS_ASSERTIONS;
    const Value *result = skip_call(m, owner, call);
    if (result || is_assert)
        return result ? result : static_assertion(m, call);
    const Known known = known_member(owner, call->name);
    if (known.means == MEANS_RECORDS)
        return record_exception(m, call);
    if (known_says(known, "guards"))
        return guard_clause(m, call, strchr(known.detail, ' ') + 1);
    return constraint_start(m, owner, call->name, &call->arguments);
}

/* What the link of a chain is about. FluentAssertions.Web's `Satisfy<Order>(…)` reads the body as that. */
static const Value *subject_of_link(Machine *m, const Value *subject, const Call *call)
{
    const Typed *type =
        known_member("Link", call->name).means == MEANS_PARSES ? call_type_argument(m, call, 0) : NULL;
    const bool reads_body = type && subject->kind == V_PART && subject->part->facet == FACET_RESPONSE &&
                            !text_is(type->name, "HttpResponseMessage");
    return reads_body ? response_body(m, subject, call) : subject;
}

/* TUnit's `Member(r => r.Id, id => id.IsEqualTo(1))`, `HasProperty(r => r.Id, 1)` and `HasProperty(r =>
 * r.Id)`. */
static const Value *member_link(Machine *m, Subject subject, const Call *call)
{
    const Value *member = call_closure_with(m, argument_at(&call->arguments, 0), subject.value);
    const Value *second = argument_at(&call->arguments, 1);
    if (second->kind == V_CLOSURE)
        call_closure_with(m, second, subject_new(m, (Subject){.value = member}));
    else if (call->arguments.count > 1)
        ledger_assert(m, values_equal(m, member, second), machine_here(m));
    else
        subject.member = member;
    return subject_new(m, subject);
}

/* What a `[GenerateAssertion]` method of the repository makes of TUnit's subject; NULL if there is none. */
static const Condition *generated_check(Machine *m, const Value *subject, const Call *call)
{
    Call own = *call;
    own.receiver = subject;
    const Value *verdict = call_extension(m, &own, CS_METHOD);
    return verdict ? value_as_condition(m, verdict) : NULL;
}

/* After FluentAssertions.Web's `HaveHeader(name)`, a link may be about that header; else NULL. */
static const Value *header_found(Machine *m, Meaning meaning, const Value *subject,
                                 const Arguments *arguments)
{
    const bool finds = subject->kind == V_PART && subject->part->facet == FACET_RESPONSE &&
                       known_member("OfResponse", meaning.core).means == MEANS_HEADER;
    return finds ? index_read(m, member_read(m, subject, "Headers"), argument_at(arguments, 0)) : NULL;
}

static bool is_about_response(Meaning meaning)
{
    return meaning.status || known_member("OfResponse", meaning.core).means || meaning.word == WORD_MEMBER ||
           meaning.word == WORD_SUCCESSFUL || meaning.word == WORD_ERROR;
}

static void link_assert(Machine *m, Subject *subject, Meaning meaning, const Call *call)
{
    const uint32_t from = m->ledger.count;
    const bool of_member = subject->member && (subject->awaitable || !is_about_response(meaning));
    const Value *value = of_member ? subject->member : subject_of_link(m, subject->value, call);
    const Condition *holds = subject->awaitable ? generated_check(m, value, call) : NULL;
    holds = holds ? holds : check(m, meaning, value, &call->arguments);
    subject->member = header_found(m, meaning, value, &call->arguments);
    if (subject->alternative && subject->asserted) {
        ledger_void(m, subject->span, void_alternative);
        holds = condition_or(m, subject->asserted, holds);
    }
    ledger_assert(m, holds, machine_here(m));
    if (holds->truth == NO && subject->value->kind == V_BOOL)
        path_fail(m);
    subject->asserted = holds;
    subject->which = handed_back(m, meaning, subject->value);
    subject->span = ledger_since(m, from);
    subject->alternative = false;
}

static const Value *chain_call(Machine *m, const Call *call)
{
    Subject subject = *call->receiver->subject;
    if (!subject.value)
        return constraint_extend(m, &subject, call->name, &call->arguments);
    const Meaning meaning = meaning_of_call(m, call);
    const uint32_t from = m->ledger.count;
    const Known link = known_member("Link", call->name);
    if (subject.awaitable && link.means == MEANS_MEMBER &&
        argument_at(&call->arguments, 0)->kind == V_CLOSURE) {
        const Value *next = member_link(m, subject, call);
        task_started(m, call, from);
        return next;
    }
    if (meaning.word == WORD_THROWS) {
        subject.which = subject.value = check_throws(m, subject.value, meaning);
    } else if (link.means == MEANS_FINDS) {
        apply(m, meaning_of("Contain"), member_read(m, subject.value, link.detail), &call->arguments);
    } else if (meaning.word == WORD_MEMBER && call->arguments.count == 0) {
        subject.value = member_read(m, subject.value, meaning.core);
    } else if (meaning.word == WORD_TOLERANCE) {
        if (is_status(subject.value))
            ledger_void(m, subject.span, void_tolerant);
    } else if (meaning.word != WORD_MODIFIER && link.means != MEANS_UNRELATED) {
        link_assert(m, &subject, meaning, call);
    }
    if (subject.awaitable)
        task_started(m, call, subject.span.from);
    return subject_new(m, subject);
}

const Value *subject_member(Machine *m, const Value *subject, const char *name)
{
    Subject next = *subject->subject;
    if (!next.value)
        return constraint_extend(m, &next, name, NULL);
    const Known link = known_member("Link", name);
    const Value *value = next.which ? next.which : next.value;
    if (link.means == MEANS_VALUE)
        return *link.detail ? member_read(m, value, link.detail) : value;
    if (link.means != MEANS_JOINS)
        return member_read(m, value, name); /* TUnit's `await` gives the value */
    next.alternative = known_says(link, "or");
    return subject_new(m, next);
}

/* The subject of an object whose class extends one of FluentAssertions' own; else NULL. */
static const Value *custom_subject(const Value *value)
{
    const bool extends = value->kind == V_OBJECT && type_kind(value->object->type) == MEANS_SUBJECT;
    return extends ? argument_at(&value->object->arguments, 0) : NULL;
}

static const Value *inherited_call(Machine *m, const Call *call)
{
    Call link = *call;
    link.receiver = subject_new(m, (Subject){.value = custom_subject(call->receiver)});
    chain_call(m, &link);
    return call->receiver;
}

const Value *assertions_member(const Value *object, const char *name)
{
    const Means means = known_member("Link", name).means;
    if (means == MEANS_JOINS)
        return object;
    return means == MEANS_VALUE ? custom_subject(object) : NULL;
}

const Value *assertions_new(Machine *m, const Typed *type, const Arguments *arguments)
{
    if (known_member(type->name, "new").means == MEANS_GIVES)
        return argument_at(arguments, 0);
    return type_kind(type) == MEANS_SUBJECT ? subject_new(m, (Subject){.value = argument_at(arguments, 0)})
                                            : NULL;
}

static const Value *bind_first(Machine *m, const Value *lambda, const Value *argument)
{
    Closure *closure = pool_copy(m->pool, lambda->closure, sizeof(Closure));
    closure->bound = argument;
    Value *value = value_new(m, V_CLOSURE);
    value->closure = closure;
    return value;
}

const Value *assertion_call(Machine *m, const Call *call)
{
    const Value *receiver = call->receiver;
    const char *owner = call_class(call);
    if (known_member(receiver ? owner : "Verifier", call->name).means == MEANS_SNAPSHOTS) {
        const uint32_t from = m->ledger.count;
        snapshot(m, argument_at(&call->arguments, 0), 3);
        task_started(m, call, from);
        return UNKNOWN;
    }
    if (!receiver)
        return NULL;
    if (known_member("Table", call->name).means == MEANS_COMPARES)
        return apply(m, meaning_of("Equal"), argument_at(&call->arguments, 0), &(Arguments){0});
    const Known phrase = known_member("Phrase", call->name);
    if (phrase.means == MEANS_ASSERTS)
        return apply(m, meaning_of(phrase.detail), argument_at(&call->arguments, 0), &(Arguments){0});
    if (phrase.means == MEANS_DEFERS && !owner && argument_at(&call->arguments, 0)->kind == V_CLOSURE)
        return bind_first(m, argument_at(&call->arguments, 0), receiver);
    if (phrase.means == MEANS_DISCARDS && receiver->kind == V_OBJECT)
        ledger_void(m, ledger_since(m, receiver->object->asserted),
                    "its assertion scope discards the failure");
    if (phrase.means == MEANS_OPENS)
        return subject_new(m, (Subject){.value = receiver});
    if (phrase.means == MEANS_SAME && call->type_arguments && !call->arguments.count &&
        !object_in_role(receiver, ROLE_BUILDER))
        return receiver;
    if (receiver->kind == V_SUBJECT)
        return chain_call(m, call);
    if (custom_subject(receiver))
        return inherited_call(m, call);
    if (is_should(call->name) && !object_in_role(receiver, ROLE_REQUEST))
        return apply(m, meaning_of_call(m, call), receiver, &call->arguments);
    return owner ? class_call(m, owner, call) : NULL;
}
