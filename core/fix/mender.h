/* What a stack's mending is given, and what it provides. */
#pragma once

#include "core/fix/fix.h"
#include "core/fix/patch.h"

typedef VEC(const Exchange *) Exchanges;

/* The state of one plan while it is made. */
typedef struct {
    Pool *pool; /* dies once the plan is made */
    const Scan *scan;
    Patches patches;
    Map surfaces;  /* by service */
    Map observed;  /* likewise: what observed_load() gave */
    Map exchanges; /* of running tests, by each site of their trails and by their location */
    void *editor;  /* the stack's own */
} Mender;

typedef struct Mending {
    /* Edits the patches for `mend->defect`, of K3, K4 or K5, and fills in the rest of `mend`. */
    void (*mend)(Mender *mender, Mend *mend);

    /* Adds what the edits need together, such as imports. */
    void (*finish)(Mender *mender);
} Mending;

extern const Mending dotnet_mending;

/* The running tests' requests that go through that call, or that a test sends from that line. */
Exchanges mender_exchanges_through(Mender *mender, const Site *site);
Exchanges mender_exchanges_at(Mender *mender, Location at);
