/* What the last save that made a difference broke or mended. */
#pragma once

#include "core/lens/report.h"

typedef struct {
    Gate gate;
    const char *identity, *subject, *brief;
    Location at;
} Mended;

/* Starts zeroed and ends with news_done(). It borrows nothing from the reports. */
typedef struct {
    Pool *pool;
    Map broken; /* by identity */
    VEC(Mended) mended;
    size_t broken_in[SECTION_COUNT], mended_in[SECTION_COUNT];
    bool unseen; /* the panel has not yet moved to what broke */
} News;

/* Keeps the old news if the two reports have the same defects. */
void news_update(News *news, const Report *before, const Report *after);
bool news_is_broken(const News *news, const Defect *defect);
void news_done(News *news);
