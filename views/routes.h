/* Long routes in narrow lists: what they share is said once, and what tells two apart is never cut. */
#pragma once

#include "core/base/map.h"
#include "core/base/vec.h"

/* The routes that one list shows. Starts zeroed but for its pool. */
typedef struct {
    Pool *pool;
    Map seen;
    VEC(Strings) routes; /* as segments */
    uint32_t shared;     /* how many segments all begin with */
    int widest;          /* in columns */
} RouteSet;

void route_set_add(RouteSet *set, const char *path);

/* The first `count` segments of the first route, as a path; "" for none. */
const char *route_set_prefix(const RouteSet *set, uint32_t count);

/* A route of the set without its first `hidden` segments, in at most `width` columns. Parameters lose their
 * names first, then segments go from the middle, for as long as the rest fits no other route. */
const char *route_set_label(const RouteSet *set, const char *path, uint32_t hidden, int width);

/* The same two for a subject such as "GET /orders/{id} 404". One that has no route stays as it is. */
void route_set_add_subject(RouteSet *set, const char *subject);
const char *route_set_subject(const RouteSet *set, const char *subject, uint32_t hidden, int width);

/* The columns that plain text takes, where each character takes one. */
int text_columns(const char *text);
