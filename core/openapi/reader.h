/* What the parts of this folder share while they read one contract. */
#pragma once

#include "core/openapi/contract.h"
#include "core/repo/snapshot.h"

enum {
    LONGEST_REF_CHAIN = 100, /* $refs that lead straight to one another */
    MOST_SCHEMA_PARTS = 500, /* schemas that `allOf` joins into one */
    LARGEST_MODEL = 2000000  /* members, responses, examples and the like, shared ones counted at each use */
};

/* A file that the contract was read from, or looked for. */
typedef struct {
    const char *path;
    bool exists;
    uint64_t stamp;
} ContractInput;
typedef VEC(ContractInput) ContractInputs;

typedef struct {
    Schema *schema;
    const Doc *doc;
} PendingSchema;

typedef struct {
    Pool *pool;    /* the contract's */
    Pool *scratch; /* dies when it has been read */
    const Snapshot *snapshot;
    Contract *contract;
    ContractInputs inputs;
    Map files;    /* path to its Doc, or to why there is none */
    Map reported; /* the problems so far */
    Map schemas;  /* a Doc's address to its Schema */
    VEC(PendingSchema) pending;
    size_t size;
} ContractReader;

/* Fills `contract`, whose path and root are set. Returns the other files that it depends on. */
ContractInputs contract_read(Contract *contract, Pool *pool, const Snapshot *snapshot);

void reader_problem(ContractReader *reader, Location at, const char *message);

/* Counts `amount` more of the model; false once that is too large. */
bool reader_grow(ContractReader *reader, size_t amount);

/* Where the document's own $ref leads. NULL if it has none, or with a problem noted if that goes nowhere. */
const Doc *reader_step(ContractReader *reader, const Doc *doc);

/* The end of its chain of $refs: itself if it has none; NULL for NULL, or with a problem noted. */
const Doc *reader_follow(ContractReader *reader, const Doc *doc);

/* The schema, which is filled by reader_finish_schemas(); NULL for NULL. */
const Schema *reader_schema(ContractReader *reader, const Doc *doc);
void reader_finish_schemas(ContractReader *reader);
