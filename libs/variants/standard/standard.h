// Standard chess: nothing is hidden and nothing is rolled.
#pragma once

#include "libs/variants/variant.h"

namespace arbiter::variants::standard {

const Variant& variant();

}  // namespace arbiter::variants::standard
