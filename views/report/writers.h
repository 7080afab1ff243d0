/* The writers behind format.h. Private to this folder. */
#pragma once

#include "core/lens/diff.h"
#include "views/report/format.h"
#include "views/report/words.h"

/* format_visible(), or with `json` the same for printed JSON, whose own line ends and tabs stay. */
void add_harmless(Str *out, const char *text, bool json);

cJSON *detect_tree(const Scan *scan);
cJSON *check_tree(const Scan *scan);
cJSON *coverage_tree(const Scan *scan);
cJSON *diff_tree(const ApiDiff *diff, const Doubts *problems);
cJSON *blocker_tree(const Blocker *blocker);
cJSON *check_sarif(const Report *report);
cJSON *blocker_sarif(const Blocker *blocker);

void detect_text(Str *out, const Scan *scan, Style style);
void check_text(Str *out, const Scan *scan, Style style);
void coverage_text(Str *out, const Scan *scan, Style style);
void diff_text(Str *out, const ApiDiff *diff, const Doubts *problems, Style style);
void blocker_text(Str *out, const Blocker *blocker, Style style);

void check_github(Str *out, const Report *report);
void blocker_github(Str *out, const Blocker *blocker);
void check_markdown(Str *out, const Scan *scan, Style style);
void blocker_markdown(Str *out, const Blocker *blocker);
