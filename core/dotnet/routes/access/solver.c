/* Works out the roles, claims and headers that make a condition hold. */
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/access/wants.h"
#include "core/dotnet/routes/pipeline.h"

static bool is_same(const Want *a, const Want *b)
{
    return a->kind == b->kind && text_same(a->name, b->name);
}

static bool has_value(const Want *want)
{
    return want->values.count || want->setting;
}

void solver_want(Solver *solver, Want want)
{
    want.refused_with = solver->refused_with;
    if (want.kind == WANT_CLAIM && want.values.count && text_among(want.name, CLAIM_ROLE " role roles"))
        want = (Want){WANT_ROLE, .values = want.values, .refused_with = want.refused_with};
    for (size_t i = 0; solver->every && want.values.count > 1 && i < want.values.count; i++) {
        Want one = want;
        one.values = (Strings){want.values.items + i, 1, 1};
        vec_push(solver->pool, &solver->wants.all, one);
    }
    if (!solver->every || want.values.count <= 1)
        vec_push(solver->pool, &solver->wants.all, want);
}

void solver_doubt(Solver *solver, uint32_t first)
{
    for (uint32_t i = first; i < solver->wants.all.count; i++)
        solver->wants.all.items[i].refused_with = 0;
}

/* Of "has the claim" and "the claim is x", only the second need stay. */
static void drop_implied(Solver *solver, uint32_t from)
{
    uint32_t kept = from;
    for (uint32_t i = from; i < solver->wants.all.count; i++) {
        const Want want = solver->wants.all.items[i];
        bool implied = false;
        VEC_EACH (other, solver->wants.all)
            implied |= !has_value(&want) && has_value(other) &&
                       (is_same(&want, other) ||
                        (other->kind == WANT_ROLE && text_among(want.name, CLAIM_ROLE " role roles")));
        if (!implied)
            solver->wants.all.items[kept++] = want;
    }
    solver->wants.all.count = kept;
}

static const char *value_beyond(Pool *pool, const Check *check, bool above)
{
    if (text_among(check->credential.parsed_as, "DateTime DateTimeOffset DateOnly"))
        return above ? "2099-12-31" : "1980-01-01";
    const Strings bounds = texts_of(check->right);
    const int bound = bounds.count ? number_of(expression_of_text(check->right.frame, bounds.items[0])) : 0;
    if (!bound && !(bounds.count && text_is(bounds.items[0], "0")))
        return NULL;
    return pool_format(pool, "%d", above ? bound + !check->inclusive : bound - check->inclusive);
}

/* Where the service keeps what it compares the header with. */
static void find_key(Solver *solver, const Check *check, Want *want)
{
    const Strings starts = check->kind == CHECK_STARTS ? texts_of(check->right) : (Strings){0};
    if (starts.count)
        solver->prefixed = (Want){WANT_HEADER, want->name, .prefix = starts.items[0]};
    if (check->kind != CHECK_MATCHES)
        return;
    want->prefix = is_same(want, &solver->prefixed) ? solver->prefixed.prefix : NULL;
    want->setting = setting_behind(check->right);
    want->entity = want->setting ? NULL : entity_behind(check->right);
    want->digest = check->credential.digest;
    if (want->entity)
        vec_push(solver->pool, &want->values, name_of(check->right.node));
}

static bool meet_credential(Solver *solver, const Check *check, bool value)
{
    const Credential *credential = &check->credential;
    Want want = {credential->reads == READS_HEADER ? WANT_HEADER : WANT_CLAIM, credential->name,
                 .parsed_as = credential->parsed_as, .separator = credential->separator};
    if (!value && check->kind != CHECK_ABOVE) /* a caller has nothing that it is not given */
        return credential->reads != READS_ITEM || check->kind != CHECK_PRESENT;
    if (credential->reads == READS_ITEM && check->kind == CHECK_PRESENT)
        return true;
    if (credential->reads == READS_ITEM &&
        sounds_like_role(credential->member ? credential->member : credential->name))
        want.name = CLAIM_ROLE;
    else if (credential->reads > READS_HEADER || credential->qualified || !want.name)
        return false;
    const char *beyond = check->kind == CHECK_ABOVE ? value_beyond(solver->pool, check, value) : NULL;
    if (beyond)
        vec_push(solver->pool, &want.values, beyond);
    if (want.kind == WANT_HEADER)
        find_key(solver, check, &want);
    if (check->kind == CHECK_MATCHES && !has_value(&want) && want.digest <= DIGEST_BYTES)
        want.values = texts_of(check->right);
    if (check->kind != CHECK_PRESENT && !has_value(&want))
        return false;
    solver_want(solver, want);
    return true;
}

static bool try_to_meet(Solver *solver, Expression condition, bool value)
{
    const uint32_t before = solver->wants.all.count;
    const bool met = solver_meet(solver, condition, value);
    if (!met)
        solver->wants.all.count = before;
    return met;
}

static bool meet_either(Solver *solver, const Check *check, bool value)
{
    const uint32_t start = solver->wants.all.count;
    const bool first = try_to_meet(solver, check->left, value);
    const uint32_t middle = solver->wants.all.count;
    const bool second = try_to_meet(solver, check->right, value);
    Want *wants = solver->wants.all.items;
    if (first && second && middle == start + 1 && solver->wants.all.count == middle + 1) {
        Want *last = &wants[start];
        while (last->otherwise)
            last = last->otherwise;
        last->otherwise = pool_copy(solver->pool, &wants[middle], sizeof(Want));
    }
    if (first)
        solver->wants.all.count = middle;
    const Visit plain = visit_by(&solver->visit, BY_PLAIN_USER);
    if (value && first != second && holds_for(&plain, first ? check->right : check->left) != HOLDS_NO)
        solver_doubt(solver, start);
    return solver->strict ? first && second : first || second;
}

static bool meet_check(Solver *solver, const Check *check, bool value)
{
    if (check->kind == CHECK_BOTH || check->kind == CHECK_EITHER) {
        if ((check->kind == CHECK_EITHER) == value)
            return meet_either(solver, check, value);
        const bool first = solver_meet(solver, check->left, value);
        return solver_meet(solver, check->right, value) && first;
    }
    if (check->kind == CHECK_RESULT) {
        const bool every = solver->every;
        solver->every |= check->for_every;
        const bool met = solver_reach(solver, check->function, value ? GOAL_TRUE : GOAL_FALSE);
        solver->every = every;
        return met;
    }
    if (check->kind == CHECK_TRUE || check->kind == CHECK_SIGNED_IN)
        return value;
    return check->kind != CHECK_UNKNOWN && check->credential.reads < READS_PATH &&
           meet_credential(solver, check, value);
}

bool solver_meet(Solver *solver, Expression condition, bool value)
{
    const Check check = check_of(condition);
    const uint32_t before = solver->wants.all.count;
    const bool met = meet_check(solver, &check, value != check.negated);
    drop_implied(solver, before);
    return met;
}

typedef enum { GOES_ON, ARRIVES, STUCK } Progress;

static Progress follow(Solver *solver, Expression code, Goal goal);

/* What following it would come to. */
static Progress foresee(const Solver *solver, Expression code, Goal goal)
{
    Solver trial = *solver;
    trial.wants = (Wants){0};
    return follow(&trial, code, goal);
}

static Progress follow_choice(Solver *solver, Expression choice, Goal goal)
{
    const Expression condition = {choice.node->condition, choice.frame};
    const Expression branches[] = {{choice.node->otherwise, choice.frame}, {choice.node->then, choice.frame}};
    const Holds known = goal == GOAL_PASS ? holds_for(&solver->visit, condition) : HOLDS_MAYBE;
    if (known)
        return follow(solver, branches[known == HOLDS_YES], goal);
    const Progress ends[] = {foresee(solver, branches[0], goal), foresee(solver, branches[1], goal)};
    for (int value = 1; value >= 0; value--)
        if (ends[value] == ARRIVES && ends[!value] != ARRIVES && try_to_meet(solver, condition, value))
            return follow(solver, branches[value], goal);
    if (ends[0] == STUCK && ends[1] == STUCK)
        return STUCK;
    if (ends[0] != STUCK && ends[1] != STUCK) { /* either may be taken, so both are provided for */
        const Progress first =
            ends[1] == ARRIVES && ends[0] != ARRIVES ? GOES_ON : follow(solver, branches[1], goal);
        const Progress second =
            ends[0] == ARRIVES && ends[1] != ARRIVES ? GOES_ON : follow(solver, branches[0], goal);
        return first == second ? first : GOES_ON;
    }
    const bool value = ends[0] == STUCK;
    const bool met = solver_meet(solver, condition, value);
    solver->unsolved |= !met;
    return met || goal == GOAL_PASS ? follow(solver, branches[value], goal) : STUCK;
}

static bool find_call(void *context, const CsNode *node)
{
    Progress *progress = context;
    if (node->kind == CS_CALL && text_among(name_of(node), "Succeed Fail"))
        *progress = text_is(name_of(node), "Succeed") ? ARRIVES : STUCK;
    return node->kind != CS_LAMBDA;
}

static Progress follow_simple(Solver *solver, Expression code, Goal goal)
{
    const CsNode *node = code.node;
    const bool returns = node->kind == CS_RETURN ||
                         (!node->statement && node->kind != CS_DECLARE && node->kind != CS_FUNCTION);
    if (goal == GOAL_PASS)
        return refusal_in(code).found ? STUCK : returns || hands_on(code.frame, node) ? ARRIVES : GOES_ON;
    Progress progress = node->kind == CS_THROW ? STUCK : GOES_ON;
    if (goal == GOAL_SUCCEED)
        walk_nodes(node, find_call, &progress);
    if (progress || !returns)
        return progress;
    const Expression value = {node->kind == CS_RETURN ? node->value : node, code.frame};
    return goal != GOAL_SUCCEED && solver_meet(solver, value, goal == GOAL_TRUE) ? ARRIVES : STUCK;
}

static Progress follow(Solver *solver, Expression code, Goal goal)
{
    const CsNode *node = code.node;
    if (!node)
        return GOES_ON;
    if (!frame_step(code.frame))
        return STUCK;
    if (choice_in(node))
        return follow_choice(solver, (Expression){choice_in(node), code.frame}, goal);
    if (node->kind == CS_TRY || node->kind == CS_FOREACH)
        return follow(solver, (Expression){node->kind == CS_TRY ? node->attempt : node->body, code.frame},
                      goal);
    if (node->kind != CS_BLOCK)
        return follow_simple(solver, code, goal);
    Progress progress = GOES_ON;
    for (size_t i = 0; i < node->list.count && !progress; i++)
        progress = follow(solver, (Expression){node->list.items[i], code.frame}, goal);
    return progress;
}

bool solver_reach(Solver *solver, Frame *function, Goal goal)
{
    const uint32_t before = solver->wants.all.count;
    const Progress progress =
        function ? follow(solver, (Expression){cs_body(function->member), function}, goal) : STUCK;
    drop_implied(solver, before);
    return progress == ARRIVES || (goal == GOAL_PASS && progress == GOES_ON);
}
