/* What a service knows of its users: the claims that it reads, and where it keeps them. */
#pragma once

#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/routes/access/wants.h"
#include "core/dotnet/scaffold/suite.h"

/* What a claim's value stands for. */
typedef enum { MEANS_OTHER, MEANS_ID, MEANS_NAME, MEANS_EMAIL, MEANS_ROLE, MEANS_PERMISSION } Meaning;

typedef struct {
    const char *type;
    Meaning meaning;
    const char *parsed_as; /* may be NULL */
    const char *sample;    /* a member of the enum that it is parsed as; or NULL */
    const char *plainest;  /* the role of a caller who has none, where the service counts on one; or NULL */
    bool usual;            /* every caller has it; else it is only ever tested for */
} UserClaim;

/* Something of the user that the service's middleware leaves in HttpContext.Items. */
typedef struct {
    const char *key;
    const Typed *type;
} UserItem;

/* A row that a claim names by its key, such as the caller's tenant; or that holds the caller's API key. */
typedef struct {
    const char *entity;
    const char *key; /* C#, as People.link is */
    Strings values;
} NamedRow;

typedef struct People {
    Reader *reader; /* NULL where no handler has source */
    VEC(UserClaim) claims;
    VEC(UserItem) items;
    VEC(NamedRow) named_rows;
    Strings id_names;           /* of the members that are given the user's id, such as "EmployeeId" */
    bool has_stored_key;        /* one of those rows holds the key that callers send */
    bool numeric_ids, guid_ids; /* as the service parses them */
    bool reads_token;           /* the service decodes the request's JWT by itself */

    const char *entity; /* of the users' rows; NULL if the tests make none */
    const Typed *user;  /* the class that describes a user, where it has source */
    bool uses_identity; /* the service has ASP.NET Core Identity */
    bool identity;      /* the rows are its */
    bool has_password;  /* they hold the hash of the sample one */
    const char *key;    /* the entity's */
    const char *link;   /* C# for the member by which a caller's row is found: "Id = caller.Id" */
    Strings values;     /* the same for all the members that a new row is given */
    const char *role;   /* the member that holds the user's role; or NULL */
    Strings roles;      /* that it can hold, if it is an enum */
    const char *plain_role;
    RoleTable role_table; /* where roles are rows of the service's own */
    Token token;          /* that callers can send; it has no key where none is wanted */
    bool needed;          /* some route has asked for a caller */
} People;

/* It is read once for a suite. */
People *people_of(Suite *suite);

/* ---- claims.c ---- */

void people_read_claims(People *people, Suite *suite);
const UserClaim *people_claim(const People *people, const char *type);

/* What a member, a variable or a header of that name stands for, if that is plain. */
Meaning meaning_of_name(const char *name);

/* A value that passes for that claim or header. */
const char *sample_value(const char *name, const char *parsed_as);

/* ---- reliance.c ---- */

/* Whether the claim that is found there is used with no thought of its being absent. */
bool is_relied_on(const Place *found);

/* Whether the handler is sure to fail without a user, though nothing turns an anonymous request away. */
bool counts_on_user(Frame *handler);

/* ---- users.c ---- */

void people_find_users(People *people, Suite *suite);

/* Has a row of that entity hold the value, before each request of a caller. */
void people_add_key(People *people, const Typed *entity, const char *column, const char *value);

/* Whether the handler makes the caller's own row, so that it must not be there yet. */
bool registers_caller(const People *people, Frame *handler);

/* ---- files.c ---- */

/* The key that a service under test is told to expect. */
#define TEST_API_KEY "contract-test-key-0123456789abcdef"

const char *cs_claim_type(Pool *pool, const char *type, bool qualified);
