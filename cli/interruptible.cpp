#include "cli/interruptible.h"

#include "libs/async/scope.h"
#include "libs/process/stop_signal.h"
#include "libs/rpc/runtime.h"

namespace arbiter::cli {
namespace {

Task<void> relay(process::StopSignal& stop, Interrupt& interrupt) {
  co_await stop.signal().wait();
  if (stop.raised()) interrupt.raise();
}

}  // namespace

Interrupt::Reaction::Reaction(Interrupt& interrupt, std::function<void()> react)
    : interrupt_(interrupt), outer_(std::exchange(interrupt.react_, std::move(react))) {
  if (interrupt.raised_) interrupt.react_();
}

void Interrupt::raise() {
  raised_ = true;
  if (react_) react_();
}

Status run_interruptible(const std::function<Task<Status>(Interrupt&)>& work) {
  process::block_stop_signals();
  async::Loop loop(rpc::make_poller());
  process::StopSignal stop;
  Interrupt interrupt;
  async::Scope relaying;
  relaying.spawn(relay(stop, interrupt));
  Status outcome = loop.run(work(interrupt));
  stop.signal().notify();
  loop.run(relaying.join());
  return outcome;
}

}  // namespace arbiter::cli
