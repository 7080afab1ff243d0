/* The writers behind format.h, and what they share. Private to this folder. */
#pragma once

#include "views/report/format.h"

/* How many bytes the character at `text` takes, or 0 if they are not UTF-8. Sets `*code` to the character. */
size_t utf8_read(const char *text, uint32_t *code);

/* Adds the text with U+FFFD for each byte that is not UTF-8. */
void utf8_add_valid(Str *out, const char *text);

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
