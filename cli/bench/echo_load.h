// Measures a bare unary gRPC call to a child process: the yardstick for everything else.
#pragma once

#include "cli/bench/window.h"
#include "cli/interruptible.h"

namespace arbiter::cli::bench {

struct EchoFigures {
  Figures calls;
  int in_flight = 0;
};

// Tries a few numbers of calls in flight, each for `length`, and gives the fastest. Any error ends it.
Task<StatusOr<EchoFigures>> measure_echo(async::Steady::duration length, const Interrupt& interrupt);

}  // namespace arbiter::cli::bench
