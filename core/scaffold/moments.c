/* Moves a request's dates to where all that is asked of them holds, on whatever day the test runs. */
#include "core/base/text.h"
#include "core/scaffold/dates.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/world.h"

#include <math.h>

enum { DAY = SECONDS_A_DAY, YEAR = 365 * DAY, MARGIN = 2 * DAY, ERA = 5 * YEAR };

/* What a date is counted from. */
typedef enum { FROM_1970, FROM_TODAY, FROM_SUNDAY } Origin;

typedef struct {
    Input input;
    double seconds;
    Origin origin;
    bool timed, moves;
} Moment;

typedef struct {
    VEC(Moment) moments;
    Conditions facts;
} Puzzle;

static Moment *moment_of(const Puzzle *puzzle, Term term)
{
    VEC_EACH (moment, puzzle->moments)
        if (term.kind == TERM_INPUT && !term.measured && input_is(moment->input, term.input))
            return moment;
    return NULL;
}

bool is_about_moment(const Condition *fact)
{
    return fact->kind == WHEN_COMPARED && fact->left.kind == TERM_INPUT &&
           (fact->right.kind == TERM_CALENDAR ||
            (fact->relation > IS_UNEQUAL &&
             (fact->right.kind == TERM_NOW ||
              (fact->right.kind == TERM_CONSTANT && date_seconds(fact->right.value, &(double){0})))));
}

static double on_day(const Moment *moment, double today, int weekday)
{
    return moment->seconds + (moment->origin ? today : 0) -
           (moment->origin == FROM_SUNDAY ? weekday * DAY : 0);
}

static bool holds_then(const Puzzle *puzzle, const Condition *fact, double today, int weekday, double now)
{
    const Moment *other = moment_of(puzzle, fact->right);
    double limit = other ? on_day(other, today, weekday) : now;
    if (fact->right.kind == TERM_CONSTANT)
        date_seconds(fact->right.value, &limit);
    const double more = on_day(moment_of(puzzle, fact->left), today, weekday) - limit - fact->right.seconds;
    const bool holds[] = {more == 0, more != 0, (more < 0), more >= 0, (more > 0), more <= 0};
    return holds[fact->relation];
}

/* 4 January 1970 was a Sunday. */
static bool is_on_calendar(const Moment *moment, const Condition *fact)
{
    const DatePart part = fact->right.part;
    if (moment->origin && (part > PART_WEEKDAY || (part == PART_WEEKDAY && moment->origin != FROM_SUNDAY)))
        return false;
    return date_is_among(moment->seconds + (moment->origin ? 3 * DAY : 0), fact->right) ==
           (fact->relation == IS_EQUAL);
}

/* A test runs between two far days, on any day of the week, and at any hour of any time zone. */
static bool holds(const Puzzle *puzzle, const Condition *fact)
{
    if (fact->right.kind == TERM_CALENDAR)
        return is_on_calendar(moment_of(puzzle, fact->left), fact);
    for (unsigned extreme = 0; extreme < 8; extreme++) {
        const double today = day_seconds(extreme & 1U ? SAMPLE_TODAY : "2025-01-01");
        if (!holds_then(puzzle, fact, today, extreme & 2U ? 6 : 0, today + (extreme & 4U ? 1.5 * DAY : -DAY)))
            return false;
    }
    return true;
}

/* Of the facts about the dates that move. */
static bool all_hold(const Puzzle *puzzle, bool only_times)
{
    VEC_EACH (fact, puzzle->facts) {
        const Moment *other = moment_of(puzzle, (*fact)->right);
        const bool of_time = (*fact)->right.kind == TERM_CALENDAR && (*fact)->right.part < PART_WEEKDAY;
        if ((moment_of(puzzle, (*fact)->left)->moves || (other && other->moves)) &&
            (of_time || !only_times) && !holds(puzzle, *fact))
            return false;
    }
    return true;
}

static void shift(const Puzzle *puzzle, double seconds, Origin origin)
{
    VEC_EACH (moment, puzzle->moments)
        if (moment->moves) {
            moment->seconds += moment->timed || !fmod(seconds, DAY) ? seconds : 0;
            moment->origin = origin;
        }
}

/* Tries the place where they are, then that many steps to either side, nearest first. */
static bool nudge(const Puzzle *puzzle, double step, int most, Origin origin)
{
    for (int turn = 0; turn <= 2 * most; turn++) {
        const int steps = turn % 2 ? (turn + 1) / 2 : -turn / 2;
        shift(puzzle, steps * step, origin);
        if (all_hold(puzzle, step < DAY))
            return true;
        shift(puzzle, -steps * step, origin);
    }
    return false;
}

static bool move_to(const Puzzle *puzzle, const Moment *moment, double place, Origin origin)
{
    const double distance = (floor(place / DAY) - floor(moment->seconds / DAY)) * DAY;
    shift(puzzle, distance, origin);
    if (nudge(puzzle, DAY, origin ? 14 : 366, origin))
        return true;
    shift(puzzle, -distance, FROM_1970);
    return false;
}

/* Months are only about as long as they are taken for, and an age may be counted in calendar years. */
static double margin_of(double distance)
{
    return fabs(distance) > 3 * YEAR ? YEAR + 30 * DAY : MARGIN + floor(fabs(distance) / DAY / 50) * DAY;
}

/* Just inside one of its limits. */
static bool move_to_limit(const Puzzle *puzzle, const Moment *moment, Origin origin)
{
    for (int from_below = 1; from_below >= 0; from_below--)
        VEC_EACH (fact, puzzle->facts) {
            const Term limit = (*fact)->right;
            double place = limit.seconds;
            if (moment_of(puzzle, (*fact)->left) != moment ||
                ((*fact)->relation == IS_GREATER || (*fact)->relation == IS_AT_LEAST) != from_below ||
                (origin ? limit.kind != TERM_NOW
                        : limit.kind != TERM_CONSTANT || !date_seconds(limit.value, &place)))
                continue;
            const double margin = margin_of(limit.seconds);
            if (move_to(puzzle, moment, place + (from_below ? margin : -margin), origin))
                return true;
        }
    return false;
}

static void choose_company(const Puzzle *puzzle, const Moment *moment, bool whole_era)
{
    VEC_EACH (other, puzzle->moments)
        other->moves =
            other == moment || (whole_era && !other->origin && fabs(other->seconds - moment->seconds) < ERA);
    VEC_EACH (fact, puzzle->facts) {
        Moment *left = moment_of(puzzle, (*fact)->left), *right = moment_of(puzzle, (*fact)->right);
        if (right && !left->origin && !right->origin && (left->moves || right->moves))
            left->moves = right->moves = true;
    }
}

static bool move_far(const Puzzle *puzzle, const Moment *moment)
{
    return move_to(puzzle, moment, moment->seconds, FROM_1970) ||
           move_to(puzzle, moment, day_seconds(SAMPLE_FUTURE), FROM_1970) ||
           move_to(puzzle, moment, day_seconds(SAMPLE_PAST), FROM_1970) ||
           move_to_limit(puzzle, moment, FROM_1970);
}

static bool move_near(const Puzzle *puzzle, const Moment *moment)
{
    return move_to_limit(puzzle, moment, FROM_TODAY) || move_to_limit(puzzle, moment, FROM_SUNDAY);
}

/* A fixed date is best, as it does not age. Dates that lie together stay so when one comes near. */
static bool place(const Puzzle *puzzle, Moment *moment)
{
    choose_company(puzzle, moment, false);
    if (moment->origin || all_hold(puzzle, false))
        return true;
    if (nudge(puzzle, 3600, 12, FROM_1970) || nudge(puzzle, 60, 12 * 60, FROM_1970)) {
        if (move_far(puzzle, moment))
            return true;
        choose_company(puzzle, moment, true);
        if (move_near(puzzle, moment))
            return true;
        choose_company(puzzle, moment, false);
        if (move_near(puzzle, moment))
            return true;
    }
    VEC_EACH (other, puzzle->moments)
        other->moves = other == moment;
    return move_far(puzzle, moment) || move_near(puzzle, moment);
}

static Puzzle puzzle_of(const Attempt *attempt, const Wishes *wishes, bool only_deciding)
{
    Puzzle puzzle = {0};
    const Inputs inputs = request_inputs(attempt->pool, &attempt->request);
    VEC_EACH (input, inputs) {
        const Doc *value = request_get(attempt->pool, &attempt->request, *input);
        Moment moment = {.input = *input};
        if (!date_seconds(value, &moment.seconds))
            continue;
        moment.timed = strchr(value->text, 'T');
        vec_push(attempt->pool, &puzzle.moments, moment);
    }
    VEC_EACH (wish, *wishes)
        if ((wish->decides || !only_deciding) && wish->fact->kind == WHEN_COMPARED &&
            moment_of(&puzzle, wish->fact->left) &&
            (is_about_moment(wish->fact) || moment_of(&puzzle, wish->fact->right)))
            vec_push(attempt->pool, &puzzle.facts, wish->fact);
    return puzzle;
}

/* The first date for which there is no place; else NULL. */
static const Moment *solve(const Puzzle *puzzle)
{
    VEC_EACH (fact, puzzle->facts)
        if (is_about_moment(*fact) && !holds(puzzle, *fact) &&
            !place(puzzle, moment_of(puzzle, (*fact)->left)))
            return moment_of(puzzle, (*fact)->left);
    return NULL;
}

static void send(Attempt *attempt, const Moment *moment)
{
    Request *request = &attempt->request;
    const Link link = {.kind = moment->timed ? LINK_MOMENT : LINK_DAY,
                       .minutes = (long)(moment->seconds / 60),
                       .from_sunday = moment->origin == FROM_SUNDAY};
    double sent = 0;
    date_seconds(request_get(attempt->pool, request, moment->input), &sent);
    if (moment->origin || sent != moment->seconds)
        request_put(request, attempt->pool, moment->input,
                    moment->origin ? request_link(request, attempt->pool, link, moment->input)
                                   : date_at(attempt->pool, moment->seconds, moment->timed));
}

void moments_place(Attempt *attempt, const Wishes *wishes)
{
    Puzzle puzzle = puzzle_of(attempt, wishes, false);
    const Moment *misfit = solve(&puzzle);
    /* An earlier exit that takes the request may give the same response. */
    const Puzzle deciding = misfit ? puzzle_of(attempt, wishes, true) : (Puzzle){0};
    if (deciding.facts.count) {
        puzzle = deciding;
        misfit = solve(&puzzle);
    }
    if (misfit)
        attempt_fail(attempt, "give '%s' a date that meets all that is asked of it",
                     input_leaf(misfit->input));
    else
        VEC_EACH (moment, puzzle.moments)
            send(attempt, moment);
}
