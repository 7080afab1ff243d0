/* What a test has arranged so far, and one request being fitted to it. */
#pragma once

#include "core/scaffold/wishes.h"

/* One resource that exists. */
typedef struct {
    Resource resource;
    TestStep *step;  /* that made it */
    bool is_callers; /* it was made to be the caller's own */
} Thing;

/* What a field of a thing holds. */
typedef struct {
    const Thing *thing;
    const char *field;
    const Doc *value; /* NULL if it is not known */
} State;

/* A value that the creator must be given, so that its thing starts in the wanted state. */
typedef struct {
    const Action *creator;
    Input input;
    const Doc *value;
} Preset;

/* Its arrays only grow, so a copy of it is a point to go back to. */
typedef struct {
    Catalog *catalog;
    TestSteps steps;
    VEC(const Thing *) things;
    VEC(State) states;
    VEC(Preset) presets;
    VEC(const Action *) under_way;
    Strings made, made_by_caller; /* the entities that requests have added */
    unsigned *effort;             /* how many requests have been tried; past a limit, none is */
} World;

/* An input that names a thing, or the caller where `thing` is NULL. */
typedef struct {
    Input input;
    const Thing *thing;
    bool names_nothing; /* it is the one that a search is to miss by */
} Binding;

typedef struct {
    World *world;
    Pool *pool;
    const Action *action;
    Request request;
    Circumstances circumstances;
    VEC(Binding) bindings;
    bool trusts_examples; /* an id that the contract gives is left as it is */
    bool seeks_unknown;   /* some input names nothing, so those after it need not either */
    bool repeats;         /* the same request must have been made before */
    Inputs varied;        /* but for these */
    const Condition
        *also;           /* what is to hold besides, for the handler to set a field as wanted; may be NULL */
    const char *means;   /* as in a TestCase */
    const char *trouble; /* the first thing that could not be arranged, as an instruction */
} Attempt;

/* ---- arrange.c ---- */

Attempt attempt_new(World *world, const Action *action, Request request);

/* Arranges for the request to come to that exit of its handler, or with NULL to its usual success. */
void attempt_reach(Attempt *attempt, const Exit *exit);
void attempt_fulfil(Attempt *attempt, const Wishes *wishes);

/* Only creates what the request names, and names the caller where the handler wants that. */
void attempt_admit(Attempt *attempt);
/* Makes the request one that the handler's own validation refuses. */
void attempt_invalidate(Attempt *attempt);

void attempt_fail(Attempt *attempt, const char *format, ...) PRINTF_LIKE(2);

/* Arranges for the attempt's success and makes it a step. NULL, with the world as it was, where it fails. */
TestStep *attempt_perform(Attempt *attempt, const char *name);

/* Sends the resource's present ETag in that header. */
void attempt_send_etag(Attempt *attempt, const char *header);

bool lookup_has_key(const Lookup *lookup, Input input);

/* ---- obstacles.c ---- */

/* As far as the request's own values tell, and its having been made before. */
Truth truth_of(Attempt *attempt, const Condition *condition);

/* Fails the attempt where a condition that cannot be read, or an earlier exit, may take the request first. */
void attempt_check(Attempt *attempt, const Wishes *wishes, const Exit *exit);

/* The same for the validators' own rules alone. */
void attempt_check_rules(Attempt *attempt);

/* ---- moments.c ---- */

/* Whether the fact asks when a date of the request is, by the clock or the calendar. */
bool is_about_moment(const Condition *fact);

/* Moves the request's dates so that all such facts hold. */
void moments_place(Attempt *attempt, const Wishes *wishes);

/* ---- periods.c ---- */

/* Where a GET has another answer for finding nothing, has its year, month or dates cover the newest thing. */
void period_cover(Attempt *attempt);

/* ---- duplicates.c ---- */

/* Has the store hold what the request then clashes with. */
void attempt_repeat(Attempt *attempt, const Wishes *wishes);

/* ---- things.c ---- */

/* The one that exists, else a new one. `variant` above 0 always makes another. NULL if none can be made. */
const Thing *thing_ensure(World *world, Resource resource, unsigned variant);
/* The same for one whose `fields` name the caller, such as that user's profile. */
const Thing *thing_of_caller(World *world, Resource resource, const Strings *fields);

/* Adds as many rows as the search must find, and gives what stands for them all; NULL if they cannot be made.
 */
const Thing *things_counted(Attempt *attempt, const Lookup *lookup);

/* Adds the caller's profile, where what the handler stores refers to it by the user's id. */
void attempt_add_profile(Attempt *attempt);

/* Notes that the step, which performed the attempt, has created one. */
const Thing *thing_created(Attempt *attempt, Resource resource, TestStep *step);
const Thing *thing_find(const World *world, Resource resource);

/* The member of its answer that has the key of what it calls `noun`; "" if that is the whole answer; else
 * NULL. */
const char *answered_key(Pool *pool, const Action *creator, const char *noun);

/* What the thing has in that field (NULL: its key), as a value for an input of `request`; or NULL. */
const Doc *thing_value(World *world, const Thing *thing, const char *field, Request *request, Input input);

/* The same from its row in the store, which it must have; a NULL field gives the whole row. */
const Doc *thing_row(World *world, const Thing *thing, const char *field, Request *request, Input input);

/* Whether the input stays as it is: a version, one of a few values, or an id from an example to trust. */
bool attempt_leaves(const Attempt *attempt, Input input);

/* Whether, by its name, the input could be the id of the signed-in caller. */
bool attempt_names_user(const Attempt *attempt, Input input);

/* Makes an input name the thing that it should. Without `wanted`, only where it looks like a reference. */
void attempt_bind(Attempt *attempt, Input input, bool wanted);
const Binding *attempt_binding(const Attempt *attempt, Input input);
void attempt_bind_to(Attempt *attempt, Input input, const Thing *thing, const Doc *value);

/* ---- searches.c ---- */

void search_hit(Attempt *attempt, const Wish *wish);
void search_miss(Attempt *attempt, const Lookup *lookup);

/* For a search that must find nothing, as the values are to be new. */
void search_avoid_seeded(Attempt *attempt, const Lookup *lookup);

/* ---- collections.c ---- */

bool collection_is_filled_by(const Action *action, Collection collection);
bool collection_has_items(Attempt *attempt, Collection collection);

/* Gives a creator's request an item for each list of its entity that some handler asks about. */
void collections_send(Attempt *attempt, const char *entity);

/* Before anything is created: has the holder's creator send no items, if it may. */
void collection_preset_empty(Attempt *attempt, Collection collection);

/* Puts an item into the collection that is searched. False where that is left to the item's own creator. */
bool collection_fill(Attempt *attempt, const Lookup *lookup, Resource item);

/* Where its holder's creator answers with the item's key, as "lines.0.id"; or NULL. */
const char *collection_item_key(Pool *pool, const Thing *item);

/* ---- replies.c ---- */

/* Has each downstream answer well. */
void replies_begin(Attempt *attempt);

/* Makes the downstreams answer so that this fact holds. */
void compare_reply(Attempt *attempt, const Wish *wish);

/* Makes one downstream, counted from 1, or with 0 all, give that status, REPLY_NONE or REPLY_LATE. */
void reply_with(Attempt *attempt, uint32_t call, int status);

/* ---- uploads.c ---- */

/* Gives the uploads a media type and a name that meet all that is wished of them. */
void uploads_choose(Attempt *attempt, const Wishes *wishes);

/* ---- memberships.c ---- */

/* Notes what a performed attempt has added. */
void memberships_record(const Attempt *attempt);

/* Whether it seeks the caller in a list of users that an entity holds. */
bool lookup_seeks_member(const Traits *traits, const Lookup *lookup);

/* Whether an earlier request has added the link that is searched for. */
bool membership_exists(const World *world, const Lookup *lookup);

/* Where such a link must be missing, calls as another user or names one. */
void memberships_avoid(Attempt *attempt, const Wishes *wishes);

/* ---- states.c ---- */

/* The thing that a field of that entity belongs to; or NULL. */
const Thing *attempt_owner_of(Attempt *attempt, const char *entity);

/* The last that a step has given that field; or NULL. */
const State *state_given(const World *world, const Thing *thing, Term field);

/* What that field holds now; NULL if it is not known. */
const Doc *state_of(const World *world, const Thing *thing, Term field);

/* Whether what a step has last given the fact's field meets it. */
Truth field_relates(const Attempt *attempt, const Condition *fact);

/* Notes what a performed attempt has set. `made` is the thing that it created, or NULL. */
void states_record(Attempt *attempt, const Thing *made);

/* Before anything is created: has the creator given the value that the fact asks of a field, if it takes one.
 */
void state_preset(Attempt *attempt, const Condition *fact);

/* False if no operation brings the thing's field to what the fact asks. */
bool state_change_by_request(Attempt *attempt, const Thing *thing, const Condition *fact);

/* Brings a field to what the fact asks: by an operation, else in the store. */
void state_reach(Attempt *attempt, const Wish *wish);

/* ---- compare.c ---- */

/* The value of a constant, or today's date; NULL for any other term. */
const Doc *term_value(Pool *pool, Term term);

/* Whether the value stands in that relation to the term. An enumeration goes by its name or its number. */
Truth value_relates(Pool *pool, const Doc *value, Relation relation, Term other);

/* A value of that schema, which may be NULL, that stands in the relation to `other`; or NULL. */
const Doc *value_in_relation(Pool *pool, const Schema *schema, Relation relation, Term other);

/* Whether the request as it is meets a comparison of an input with a constant, a pattern or another input. */
Truth input_relates(Attempt *attempt, const Condition *fact);

/* Changes an input so that the fact holds. */
void compare_input(Attempt *attempt, const Wish *wish);

/* Gives an enumeration that one wish has moved off another the member that meets them all. */
void compare_settle(Attempt *attempt, const Wishes *wishes);

/* An input or a field as a constant, where its value is known; else the term itself. */
Term other_side(Attempt *attempt, Term other);
