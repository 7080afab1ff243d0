/* Bodies that a service hands to a serializer itself, with options of their own. */
#pragma once

#include "core/dotnet/routes/answers.h"

/* What the options are seen to be made with; the serializer's defaults where there are none. */
const JsonSettings *json_of_options(Expression options, bool newtonsoft);

/* The same for the options that a call such as `JsonConvert.SerializeObject` has at that position. */
const JsonSettings *json_of_call(Expression call, int position);

/* The type of a value that is written, also where it is passed as an `object`. */
const Typed *type_written(Expression value);

/* If a serializer makes the text, sets what the answer sends and how. */
bool answer_of_serialized(Answer *answer, Expression text);
