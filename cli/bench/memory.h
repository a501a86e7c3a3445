// How much memory a running server holds, as Linux reports it.
#pragma once

#include <sys/types.h>

namespace arbiter::cli::bench {

// The resident sets of a process and all its descendants, in MiB. Pages that they share count once for each.
double resident_mebibytes(pid_t root);

}  // namespace arbiter::cli::bench
