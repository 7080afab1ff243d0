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
    const Known known = known_type(owner);
    if (known.means != MEANS_CONSTRAINT)
        return NULL;
    if (!*known.detail)
        return constraint_extend(m, &(Subject){0}, name, arguments);
    const Known own = known_member(owner, name);
    return constraint_extend(m, &(Subject){0}, own.means ? own.detail : known.detail, NULL);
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
        const Means means = known_member("Step", step->name).means;
        const char *property =
            means == MEANS_MEMBER ? value_known_text(argument_at(&step->arguments, 0)) : NULL;
        Meaning meaning = meaning_of(step->name);
        if (means == MEANS_NEGATES) {
            negated = !negated;
        } else if (means == MEANS_JOINS) {
            alternatives = condition_or(m, alternatives, all);
            all = condition_known(MAYBE);
        } else if (means == MEANS_MEMBER || meaning.word == WORD_MEMBER) {
            subject = member_read(m, subject, property ? property : step->name);
        } else if (meaning.word == WORD_TOLERANCE) {
            all = is_status(actual) ? condition_known(MAYBE) : all;
        } else if (meaning.word != WORD_MODIFIER && meaning.word != WORD_THROWS) {
            meaning.negated = negated;
            all = condition_and(m, all, check(m, meaning, subject, &step->arguments));
            negated = false;
            subject = actual;
        }
    }
    ledger_assert(m, condition_or(m, alternatives, all), machine_here(m));
}
