/* The keys of a review that the panel and the Changes screen share. */
#pragma once

#include "views/view.h"

bool is_in_git(Session *session);
void show_scope(Session *session, ScanScope scope);
void ask_for_base(Session *session);
void read_detail(Session *session);

/* Asks why the defect that the selected row's key names is meant, and previews the comment that says so. */
void ask_to_allow(Session *session);
