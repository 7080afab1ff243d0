/* The libraries that turn their own results into responses. */
#pragma once

#include "core/dotnet/routes/answers.h"

/* What `ToActionResult()` or `ToMinimalApiResult()` gives for the supposed outcome, or for a success. Empty
 * for any other call. */
Answers answers_of_conversion(Expression call);

/* The same for an action that returns such a result under [TranslateResultToActionResult]. The reader must
 * have a supposition. */
Answers answers_of_translation(const Frame *action);
