/* The members of System.Net.HttpStatusCode. */
#pragma once

/* The code of "NotFound", or 0. */
int status_of_name(const char *name);

/* The usual member for that code, or NULL where the enum has none. */
const char *status_name(int code);
