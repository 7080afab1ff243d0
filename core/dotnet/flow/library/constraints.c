/* NUnit's constraints: `Is.Not.Null.And.EqualTo(2)`. */
#include "core/dotnet/flow/library/checks.h"

const Value *subject_new(Machine *m, Subject subject)
{
    Value *value = value_new(m, V_SUBJECT);
    value->subject = pool_copy(m->pool, &subject, sizeof subject);
    return value;
}

const Value *constraint_extend(Machine *m, const Subject *constraint, const char *name,
                               const Arguments *arguments)
{
    Subject longer = *constraint;
    longer.steps.capacity = longer.steps.count;
    vec_push(m->pool, &longer.steps, (Step){name, arguments ? *arguments : (Arguments){0}});
    return subject_new(m, longer);
}

const Value *constraint_start(Machine *m, const char *owner, const char *name, const Arguments *arguments)
{
    if (text_is(owner, "Throws"))
        return constraint_extend(m, &(Subject){0}, text_is(name, "Nothing") ? "NotThrow" : "Throw", NULL);
    return text_among(owner, "Is Has Does Contains") ? constraint_extend(m, &(Subject){0}, name, arguments)
                                                     : NULL;
}

void constraint_assert(Machine *m, const Subject *constraint, const Value *actual)
{
    const Meaning opening = meaning_of(constraint->steps.items[0].name);
    if (opening.word == WORD_THROWS)
        actual = check_throws(m, actual, opening);
    else if (actual->kind == V_CLOSURE)
        actual = call_closure(m, actual, (Values){0});
    const Condition *alternatives = condition_known(NO), *all = condition_known(MAYBE);
    const Value *subject = actual;
    bool negated = false;
    VEC_EACH (step, constraint->steps) {
        const char *property =
            text_is(step->name, "Property") ? value_known_text(argument_at(&step->arguments, 0)) : NULL;
        Meaning meaning = meaning_of(step->name);
        if (text_among(step->name, "Not No")) {
            negated = !negated;
        } else if (text_is(step->name, "Or")) {
            alternatives = condition_or(m, alternatives, all);
            all = condition_known(MAYBE);
        } else if (property || meaning.word == WORD_MEMBER || text_is(step->name, "Message")) {
            subject = member_read(m, subject, property ? property : step->name);
        } else if (meaning.word != WORD_MODIFIER && meaning.word != WORD_THROWS) {
            meaning.negated = negated;
            all = condition_and(m, all, check(m, meaning, subject, &step->arguments));
            negated = false;
            subject = actual;
        }
    }
    ledger_assert(m, condition_or(m, alternatives, all), machine_here(m));
}
