#pragma once

#include "core/base/regex.h"
