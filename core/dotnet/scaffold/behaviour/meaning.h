/* What the expressions of one handler, and of the code that it reaches, stand for. */
#pragma once

#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/routes/detail.h"
#include "core/scaffold/blueprint.h"

typedef struct {
    const Place *place;
    const Typed *type; /* may be NULL */
} Thrown;

typedef struct {
    Pool *pool; /* for the behaviour; frames and types live in their reader's, which goes first */
    const Traits *traits;
    const Route *route;
    RouteSource source;
    Behaviour *behaviour;
    Map origins; /* of the route's responses */
    VEC(Thrown) thrown;
    Term version;              /* the input that the row to be saved must have as its version; else unknown */
    struct Checking *checking; /* the validator's check that is being read; else NULL */
    const Place *last_thrower; /* the latest call that throws HttpRequestException for a reply's status */
    const Place *last_call_out; /* the latest call of a downstream */

    int depth;           /* of the questions being answered */
    unsigned steps;      /* left for the one at hand */
    unsigned side_steps; /* left for all that are not about an exit with a response */
    int predicates;      /* that are being read */
    bool exits_only;
} Reading;

enum { DEEPEST_QUESTION = 40, MOST_EXITS = 64, DEEPEST_SEARCH = 3 /* calls from the handler */ };

typedef enum {
    MEANS_TERM,
    MEANS_REQUEST,    /* the object that parameters or the body are bound to */
    MEANS_FOUND,      /* what a search finds: an entity, several, their number, or whether there is any */
    MEANS_OBJECT,     /* one that the code creates */
    MEANS_VALIDATION, /* the result of validating the request */
} MeaningKind;

typedef struct {
    MeaningKind kind;
    Term term;
    const Schema *schema;     /* of an input or the request; may be NULL */
    const Lookup *lookup;     /* the search, also that behind a field; may be NULL */
    const Condition *demands; /* what else the search asks of its entity's fields; may be NULL */
    bool is_list;             /* of all that is found, so never null */
    const Term *picked;       /* the field that is selected from what is found; may be NULL */
    Expression object;        /* the `new` or `with` */
} Meaning;

/* What a check's function is given. A parameter before the value is its owner. */
typedef struct Checking {
    const struct OwnCheck *check;
    const CsMember *function;
    long value_position;
    Meaning value, owner;
} Checking;

/* ---- checks.c ---- */

/* Adds the route's own rules to the behaviour. */
void checks_read(Pool *pool, const Traits *traits, const Route *route, Behaviour *behaviour);

/* What the check that is being read makes of an expression; unknown for one that means what it does
 * elsewhere. */
Meaning meaning_in_check(Reading *reading, Expression at);

/* ---- calendar.c ---- */

/* `new DateTime(2020, 1, 1)`, a field that holds one, or `DateTime.MinValue`; else unknown. */
Meaning meaning_of_date(Reading *reading, Expression date);

/* NULL unless `a` is a part of a date of the request, such as its hour, and `b` is known. */
const Condition *condition_of_calendar(Reading *reading, Expression a, Relation relation, Expression b);

/* ---- behaviour.c ---- */

/* Shares out steps for a question about a search, a write or an unanswered exception. */
bool begin_side_question(Reading *reading);

/* ---- demands.c ---- */

/* Notes an exit for a library's call that throws unless the request or the store is as it needs. */
void demands_note(Reading *reading, const Place *call);

/* The same for `row.Field.Value`, which throws for null. */
void demands_note_value(Reading *reading, const Place *access);

/* ---- meanings.c ---- */

/* Counts one step of a question about that expression; false if there is none, or it has had its share. */
bool reading_step(Reading *reading, Expression expression);

Meaning meaning_at(Reading *reading, Expression expression);
Meaning meaning_of_term(Term term);
bool meaning_is_unknown(Meaning meaning);
Meaning meaning_constant(Reading *reading, DocKind kind, const char *text);

/* The inputs that it is, or that an object is made of. */
Inputs inputs_in(Reading *reading, Meaning meaning);
bool is_entity(const Reading *reading, const Typed *type);

/* Whether it is the repository's own type for telling how a call has fared. */
bool is_envelope(const Reading *reading, const Typed *type);

/* ---- names.c ---- */

/* What a name was last given, through locals, parameters and computed properties; else the expression. */
Expression value_behind(Expression expression);

/* The places of the values that a function returns. */
typedef VEC(const Place *) Places;
Places returns_in(Reading *reading, Frame *function);

/* The places of its statements `local.member = …`. */
Places assignments_in(Reading *reading, Frame *function, const char *local, const char *member);

/* ---- members.c ---- */

Meaning meaning_of_member(Reading *reading, Meaning owner, const Typed *type, const char *name);

const Typed *type_held(Datum datum);

/* The member of that name, or with NULL the one that is zero. */
Meaning meaning_of_enum(Reading *reading, const Typed *type, const char *name);

/* A parameter of the handler, or a member of one that gathers several or holds the `body`. */
Meaning meaning_of_bound(Reading *reading, const Typed *type, const char *name, const Schema *body);
Meaning meaning_of_parameter(const Reading *reading, const char *code_name);

/* `Request.Headers["X-Tenant"]`, `Request.Query["q"]` and their like. */
Meaning meaning_read_by_name(Reading *reading, Expression collection, const char *name);
bool typed_is_caller(const Typed *type);

/* `body["name"]` and its like, where the handler takes JSON of no class. */
Meaning meaning_in_json(Reading *reading, Expression json, const char *name);

/* ---- searches.c ---- */

bool is_search_name(const char *method);

/* The collection in memory that a name or a member stands for. It has no type if that is not plain. */
Container container_of(const Reading *reading, Expression collection);

/* A search of everything of that type. */
Meaning search_of_all(Reading *reading, const Typed *entity);

/* The collection of an entity that a name or a member stands for, if it is one. */
Collection collection_of(const Reading *reading, Expression access);

/* When all that a search finds meet the call's predicate; NULL if that cannot be read. */
const Condition *condition_of_all(Reading *reading, Expression call);

/* The search that goes on from `receiver` by this call of a library. */
Meaning search_narrowed(Reading *reading, Meaning receiver, Expression call);

/* Whether the call is given an object that holds what to search for, which its source passes on unseen. */
bool takes_specification(Expression call);

/* A call whose source shows no search, taken for one by its name and its arguments; else unknown. */
Meaning search_by_name(Reading *reading, Expression call);

/* ---- conditions.c ---- */

const Condition *condition_of(Reading *reading, Expression expression);

const Condition *condition_is_null(Reading *reading, Expression value);
const Condition *condition_is_blank(Reading *reading, Expression value);
const Condition *condition_comparing(Reading *reading, Expression a, Relation relation, Expression b);
/* How a value, or what it means, compares with a constant. */
const Condition *condition_of_meaning(Reading *reading, Meaning meaning, Relation relation, Term other);

/* False for an operator that compares nothing. */
bool relation_of(Relation *relation, CsOp op);

/* That the search finds something, or the insertion succeeds. */
const Condition *condition_of_found(const Reading *reading, Meaning search);

/* That a downstream answers with that status. */
const Condition *condition_of_status(Reading *reading, Term status);
const Condition *condition_of_fact(const Reading *reading, Condition condition);

/* The condition, or for a false `truth` its opposite. */
const Condition *condition_as(const Reading *reading, const Condition *condition, bool truth);

/* ---- patterns.c ---- */

const Condition *condition_matches(Reading *reading, Expression subject, const CsNode *pattern);

/* When a switch takes that arm. */
const Condition *condition_of_arm(Reading *reading, Expression choice, const CsNode *chosen);

/* That a list of constants, or a table's entry that is one, has the item; NULL for any other list. */
const Condition *condition_of_membership(Reading *reading, Expression list, Expression item);

/* ---- settings.c ---- */

/* What the service's settings, or the class that they are bound to, give the expression; else NULL. */
const Doc *setting_at(Reading *reading, Expression use);

/* The same as a constant, if it is a number or a flag: the host may replace a text. */
Meaning meaning_of_setting(Reading *reading, Expression use);

/* ---- identity.c ---- */

/* For a call or a flag of ASP.NET Core Identity's whose meaning is known; else NULL. */
const Condition *condition_of_identity(Reading *reading, Expression test);

/* That the new password which such a call is given passes Identity's rules; NULL if any will. */
const Condition *password_is_strong(Reading *reading, const Place *call);

/* ---- mishaps.c ---- */

/* Notes what the catches around that call of a downstream, and the service's own, make of its failures. */
void mishaps_note(Reading *reading, const Place *call);

/* When a call that throws for a downstream's failure leads to a response with that status. NULL for another
 * node. */
const Condition *condition_of_mishap(Reading *reading, const Place *call, int status);

/* When the catch takes a downstream's failure; NULL if it takes none. */
const Condition *condition_of_caught_call(Reading *reading, const Place *clause);

/* ---- predicates.c ---- */

/* NULL for a call that is not known. */
const Condition *condition_of_call(Reading *reading, Expression call);

/* That its one secret input is right, where the call checks a password or a token; else NULL. */
const Condition *condition_of_secret(Reading *reading, Expression call);

/* The same for `hasher.VerifyHashedPassword(…) == PasswordVerificationResult.Failed`. */
const Condition *condition_of_verdict(Reading *reading, Expression a, Relation relation, const CsNode *b);

/* That the caller has the role, which is also how a test makes Identity have it. */
const Condition *condition_of_role(Reading *reading, Expression role);

/* Whether that member holds the name of a role, where the service keeps roles as rows. */
bool is_role_name(const Reading *reading, const Typed *owner, const char *member);

/* ---- forms.c ---- */

/* For a call that asks whether a text of the request has some form, or parses it: that it has. Else NULL. */
const Condition *condition_of_form(Reading *reading, Expression call);

/* ---- amounts.c ---- */

/* Of the unit that a name such as `AddDays` or `TotalHours` ends with; 0 for none. */
double seconds_in(const char *unit);

/* False if the expression is no constant number. */
bool number_at(Reading *reading, Expression expression, double *number);

/* NULL unless one side is a sum or a difference that can be read. */
const Condition *condition_of_amounts(Reading *reading, Expression a, Relation relation, Expression b);

/* ---- complaints.c ---- */

/* When, before that use, something is added to the local list, or with NULL to the framework's errors. NULL
 * if nothing ever is, or something always. */
const Condition *condition_of_complaints(Reading *reading, Expression use, const char *list);

/* The same for a list that starts empty, here or in the function that returns it; NULL for any other. */
const Condition *condition_of_filled(Reading *reading, Expression list);

/* ---- unread.c ---- */

const Condition *condition_unread(const Reading *reading, Expression at, Odds odds, bool negated);

/* For a call or a flag, and for a comparison, whose meaning is not known. */
const Condition *unread_test(Reading *reading, Expression test);
const Condition *unread_comparison(Reading *reading, Expression comparison, Relation relation);

/* ---- guards.c ---- */

/* When the code comes to that place, given that it has not ended before. */
const Condition *condition_guarding(Reading *reading, const Place *place);

/* As much of that as can be read, and that the lists which it goes through have items. */
const Condition *condition_of_reaching(Reading *reading, const Place *place);

/* The same with every earlier `if (…) return` on the way. */
const Condition *condition_past_guards(Reading *reading, const Place *place);

/* What is only half read counts as unread, and all that is unread has favourable odds. */
const Condition *condition_as_read(Reading *reading, const Condition *condition);

/* Whether the place lies within the other, which may be of another walk. */
bool place_is_inside(const Place *place, const Place *outer);

/* When it ends there, which for a library's call is when that throws. */
const Condition *condition_of_place(Reading *reading, const Place *place);

/* ---- sql.c ---- */

/* If the text is an UPDATE, notes the columns that it sets to a literal or to the present time. */
void sql_note_writes(Reading *reading, const char *text);

/* ---- downstreams.c ---- */

/* Whether the call sends an HTTP request. */
bool is_call_out(Expression call);

/* Whether the call makes an object of a downstream's answer, or of any JSON. */
bool is_reply_read(Expression call);

/* Notes the call if it is either. */
void downstream_note(Reading *reading, const Place *call);
