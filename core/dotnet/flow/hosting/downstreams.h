/* Which of the service's own HTTP clients a test's host leaves in place. A test only notes how it has set its
 * hosts up, so that it neither waits for a launch nor depends on one. */
#pragma once

#include "core/dotnet/flow/hosting/launches.h"

/* A client that the test registers. */
typedef struct {
    const char *name, *implementation;
    bool has_address, stubbed, may_be_stubbed;
} TestClient;

/* A host as a test leaves it. The fields that it shares with Host mean the same. */
typedef struct {
    Recipe recipe;
    Location at;
    Doubt doubt;
    bool guarded, sealed, default_stubbed, opaque;
    Strings replaced, named;
    VEC(TestClient) clients;
    VEC(Location) given; /* where the addresses among its settings are written */
    Targets settings;    /* those of them that count even if no client reads them */
    Targets addresses;   /* of its own clients */
} TestHost;
typedef VEC(TestHost) TestHosts;

/* It borrows from the machine. */
TestHost test_host_of(Machine *m, Host *host);

/* Adds what the host leaves in place, replaces or is given. The targets borrow from it and from its launch.
 */
void downstreams_judge(Targets *targets, Pool *pool, const TestHost *host, const Launch *launch);
