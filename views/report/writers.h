/* The writers behind format.h, and what they share. Private to this folder. */
#pragma once

#include "views/report/format.h"

/* format_visible(), or with `json` the same for printed JSON, whose own line ends and tabs stay. */
void add_harmless(Str *out, const char *text, bool json);

/* What a heading says: "GET /orders 200 lacks body". */
const char *defect_headline(Pool *pool, const Defect *defect);
const char *unknown_headline(Pool *pool, const Unknown *unknown);

/* "2 defects, 1 inconclusive, 3 allowed"; "" if there is nothing to count. */
const char *findings_count(Pool *pool, const Report *report);

/* What could not be read of the selected services' contracts and tests, or could hide a service. */
Doubts scan_problems(Pool *pool, const Scan *scan);
size_t api_route_count(const Service *service);

cJSON *detect_tree(const Scan *scan);
cJSON *check_tree(const Scan *scan);
cJSON *coverage_tree(const Scan *scan);
cJSON *blocker_tree(const Blocker *blocker);
cJSON *check_sarif(const Report *report);
cJSON *blocker_sarif(const Blocker *blocker);

void detect_text(Str *out, const Scan *scan, Style style);
void check_text(Str *out, const Scan *scan, Style style);
void coverage_text(Str *out, const Scan *scan, Style style);
void blocker_text(Str *out, const Blocker *blocker, Style style);

void check_github(Str *out, const Report *report);
void blocker_github(Str *out, const Blocker *blocker);
void check_markdown(Str *out, const Report *report, Style style);
void blocker_markdown(Str *out, const Blocker *blocker);
