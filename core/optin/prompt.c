/* Each clause that names Microcks is read outwards from that word, as far as the words are known. A negation
 * that may or may not reach it makes the request unclear. */
#include "core/optin/prompt.h"

#include "core/base/text.h"
#include "core/optin/words.h"

enum { LONGEST_NOUN = 3, FARTHEST = 60 /* words looked at on either side */ };

typedef enum {
    MENTION_MOCKING = 1 << 0,
    MENTION_BARE = 1 << 1, /* it asks for nothing */
    MENTION_YES = 1 << 2,
    MENTION_NO = 1 << 3,
    MENTION_HEDGED = 1 << 4,
} Mention;

/* From `start` up to `end`, which is the word that closes it. */
typedef struct {
    const Word *start, *end;
} Span;

typedef struct {
    bool asks;     /* some word asks or refuses */
    bool refuses;  /* an odd number of them refuse */
    bool doubtful; /* a negation may be about something else */
} Reading;

static bool is(const Word *word, unsigned roles)
{
    return (word->roles & roles) != 0;
}

static const Word *find(Span span, unsigned roles)
{
    for (const Word *word = span.start; word < span.end; word++)
        if (is(word, roles))
            return word;
    return NULL;
}

/* "and" or a comma ends a clause where a new one plainly starts; else it joins nouns. */
static bool ends_clause(const Word *word)
{
    if (!is(word, WORD_AND))
        return is(word, WORD_STOP | WORD_BUT);
    const Word *next = word + 1;
    if (is(next, WORD_MICROCKS))
        return !is(next + 1, WORD_STOP | WORD_AND | WORD_OR | WORD_BUT);
    return is(next, WORD_USE | WORD_WITHOUT | WORD_NOT | WORD_SUBJECT | WORD_FOR | WORD_IF | WORD_HEDGE |
                        WORD_MOCK | WORD_REPLACE | WORD_AND | WORD_BUT | WORD_OFF) ||
           text_among(next->text, "test leave yes oui");
}

static bool ends_sentence(const Word *word)
{
    return is(word, WORD_STOP);
}

static Span span_around(Span within, const Word *word, bool (*ends)(const Word *))
{
    Span span = {word, word};
    while (span.start > within.start && word - span.start < FARTHEST && !ends(span.start - 1))
        span.start--;
    while (span.end < within.end && span.end - word < FARTHEST && !ends(span.end))
        span.end++;
    return span;
}

/* The clause after this one, or an empty span. */
static Span clause_after(Span within, Span clause)
{
    const Word *next = clause.end;
    while (next < within.end && next - clause.end < FARTHEST && ends_clause(next))
        next++;
    return (Span){next, span_around(within, next, ends_clause).end};
}

static void turn(Reading *reading)
{
    reading->asks = true;
    reading->refuses = !reading->refuses;
}

/* Whether a negation before an unknown word could be meant for what follows that word. */
static bool has_loose_negation(Span before)
{
    const Word *negation = find(before, WORD_NOT);
    return negation && !find((Span){before.start, negation}, WORD_RELATIVE);
}

static void read_before(Reading *reading, Span clause, const Word *microcks)
{
    int nouns = 0; /* unknown words that may still be passed, as other items of a list */
    bool after_with = false;
    for (const Word *word = microcks; word-- > clause.start;) {
        if (is(word, WORD_WITHOUT | WORD_NOT) || (is(word, WORD_REPLACE) && !after_with)) {
            turn(reading);
            if (text_among(word->text, "nor ni"))
                return;
            nouns = 0;
        } else if (is(word, WORD_WITH | WORD_USE)) {
            reading->asks = true;
            after_with = after_with || is(word, WORD_WITH);
            nouns = 0;
        } else if (is(word, WORD_AND | WORD_OR) && !after_with) {
            nouns = LONGEST_NOUN;
        } else if (!is(word, WORD_FILLER | WORD_BE) && nouns-- <= 0) {
            reading->doubtful = !reading->refuses && has_loose_negation((Span){clause.start, word});
            return;
        }
    }
}

/* "Microcks: false", "Microcks is not needed", "turn Microcks off". */
static void read_after(Reading *reading, Span clause, const Word *microcks)
{
    bool stated = false;
    bool negated = false;
    for (const Word *word = microcks + 1; word < clause.end; word++) {
        const bool last = word + 1 == clause.end || is(word + 1, WORD_FOR | WORD_SUBJECT | WORD_AND);
        const bool ambiguous = text_among(word->text, "on no out") && !last && !text_is(word[-1].text, ":") &&
                               !text_is(word[1].text, "of");
        if (is(word, WORD_ON | WORD_OFF) && !ambiguous) {
            reading->asks = true;
            reading->refuses ^= is(word, WORD_OFF) != negated;
            return;
        }
        if (is(word, WORD_NOT) || (stated && text_is(word->text, "no")))
            negated = !negated;
        else if (is(word, WORD_BE))
            stated = true;
        else if (!is(word, WORD_FILLER))
            break;
    }
    reading->doubtful = reading->doubtful || (negated && stated);
}

/* A clause that is only an answer, as in "Microcks? No thanks." */
static Mention answer_in(Span clause)
{
    if (clause.end - clause.start == 2 && is(clause.start, WORD_WITHOUT) &&
        text_is(clause.start[1].text, "it"))
        return MENTION_NO;
    if (clause.start == clause.end || clause.end - clause.start > 2 ||
        (clause.end - clause.start == 2 && !text_among(clause.start[1].text, "thanks merci please")))
        return MENTION_BARE;
    if (text_among(clause.start->text, "no non never jamais"))
        return MENTION_NO;
    return text_among(clause.start->text, "yes oui") ? MENTION_YES : MENTION_BARE;
}

/* Whether the contract is a second purpose beside mocking, and not just where the mock is used. */
static bool adds_contract(Span from_mock)
{
    const Word *joint = find(from_mock, WORD_AND | WORD_OR);
    return joint && find((Span){joint, from_mock.end}, WORD_CONTRACT);
}

static bool is_for_mocking(Span sentence, Span clause, const Word *microcks)
{
    const Word *mock = find((Span){microcks, clause.end}, WORD_MOCK | WORD_DEPENDENCY);
    const Span between = {microcks, mock ? mock : microcks};
    if (mock && (is(mock, WORD_MOCK) || find(between, WORD_FOR))) {
        const bool ruled_out = find(between, WORD_NOT | WORD_WITHOUT) && !find(between, WORD_BE);
        const bool has_other_use =
            find(between, WORD_CONTRACT) || (find(between, WORD_USE) && find(between, WORD_AND));
        return !ruled_out && !has_other_use && !adds_contract((Span){mock, clause.end});
    }
    /* "To mock the stock service, use Microcks." */
    const bool purpose_first = is(sentence.start, WORD_FOR);
    mock = find((Span){purpose_first ? sentence.start : clause.start, microcks}, WORD_MOCK);
    if (mock && mock > clause.start && is(mock - 1, WORD_WITHOUT) && mock + 1 < microcks)
        return false;
    return mock && !adds_contract((Span){mock, clause.end});
}

/* What follows a mention for mocking may go on: "…, and for the contract tests too". */
static Mention sequel_to_mocking(Span clause)
{
    const Word *contract = find(clause, WORD_CONTRACT);
    if (!contract || !find((Span){clause.start, contract}, WORD_FOR))
        return MENTION_MOCKING;
    Reading reading = {0};
    for (const Word *word = clause.start; word < contract; word++) {
        if (is(word, WORD_NOT))
            turn(&reading);
        else if (!is(word, WORD_FILLER) && !(text_is(word->text, "use") && text_is(word[1].text, "it")))
            return MENTION_MOCKING;
    }
    return reading.refuses ? MENTION_NO : MENTION_YES;
}

static bool is_question(Span sentence)
{
    for (const Word *word = sentence.start; word < sentence.end; word++)
        if ((text_among(word->text, "can would will") && text_is(word[1].text, "you")) ||
            text_among(word->text, "peux pouvez pourrais pourriez"))
            return false;
    return text_is(sentence.end->text, "?");
}

/* A condition or a lone "maybe" in the clause next to it hedges it too. */
static bool is_hedged(Span sentence, Span clause)
{
    const Span next = clause_after(sentence, clause);
    if (find(clause, WORD_HEDGE | WORD_IF) || is(sentence.start, WORD_IF) || is_question(sentence))
        return true;
    if (next.start < next.end &&
        (is(next.start, WORD_IF) || (next.end - next.start == 1 && is(next.start, WORD_HEDGE))))
        return true;
    return clause.start - sentence.start == 2 && is(sentence.start, WORD_HEDGE);
}

static bool offers_choice(Span clause, const Word *microcks, bool refuses)
{
    for (const Word *word = clause.start; word < clause.end; word++) {
        if (!is(word, WORD_OR))
            continue;
        if (is(word + 1, WORD_WITH | WORD_WITHOUT | WORD_NOT | WORD_OFF) ||
            (!refuses && (word == microcks - 1 || word == microcks + 1)))
            return true;
    }
    return false;
}

static Mention read_mention(Span all, const Word *microcks)
{
    const Span sentence = span_around(all, microcks, ends_sentence);
    const Span clause = span_around(sentence, microcks, ends_clause);
    if (is_for_mocking(sentence, clause, microcks))
        return sequel_to_mocking(clause_after(sentence, clause));
    const Mention answer = answer_in(clause_after(all, clause));
    Reading reading = {0};
    read_before(&reading, clause, microcks);
    read_after(&reading, clause, microcks);
    if (answer != MENTION_BARE && !reading.refuses && (!reading.asks || is_question(sentence)))
        return answer;
    if (reading.doubtful || is_hedged(sentence, clause) || offers_choice(clause, microcks, reading.refuses))
        return MENTION_HEDGED;
    if (!reading.asks)
        return MENTION_BARE;
    return reading.refuses ? MENTION_NO : MENTION_YES;
}

OptinLevel prompt_read(Pool *pool, const char *text)
{
    Pool *scratch = pool_new();
    const Words words = words_of(scratch, text);
    const Span all = {words.items, words.items + words.count - 1};
    unsigned mentions = 0;
    VEC_EACH (word, words)
        if (is(word, WORD_MICROCKS))
            mentions |= read_mention(all, word);
    pool_free(scratch);

    if (!mentions)
        return (OptinLevel){.detail = "does not mention Microcks"};
    if (mentions == MENTION_MOCKING)
        return (OptinLevel){.detail = "mentions Microcks only for mocking a dependency"};
    const unsigned said = mentions & (MENTION_YES | MENTION_NO | MENTION_HEDGED);
    if (said == MENTION_YES)
        return (OptinLevel){.answer = SAYS_YES, .value = "true", .detail = "asks for Microcks"};
    if (said == MENTION_NO)
        return (OptinLevel){.answer = SAYS_NO, .value = "false", .detail = "refuses Microcks"};
    return (OptinLevel){.answer = SAYS_UNCLEAR,
                        .value = pool_strdup(pool, text),
                        .detail = said == (MENTION_YES | MENTION_NO)
                                      ? "says both yes and no to Microcks"
                                      : "mentions Microcks without a clear yes or no"};
}
