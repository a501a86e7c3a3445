#include "libs/async/scope.h"

#include <utility>

namespace arbiter::async {

void Scope::spawn(Task<void> task) { track(std::move(task)); }

detail::Detached Scope::track(Task<void> task) {
  ++running_;
  co_await task;
  if (--running_ == 0) emptied_.notify();
}

void Scope::repeat(Steady::duration pause, std::function<Task<void>()> work) {
  spawn(run_repeatedly(pause, std::move(work)));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the coroutine outlives its caller's argument
Task<void> Scope::run_repeatedly(Steady::duration pause, std::function<Task<void>()> work) {
  while (!stopping_) {
    co_await work();
    co_await sleep(pause);
  }
}

Task<void> Scope::sleep(Steady::duration duration) {
  Signal never;
  co_await wait(never, duration);
}

Task<void> Scope::wait(Signal& signal, Steady::duration timeout) {
  if (stopping_) co_return;
  sleepers_.insert(&signal);
  co_await signal.wait_for(timeout);
  sleepers_.erase(&signal);
}

Task<void> Scope::join() {
  while (running_ > 0) co_await emptied_.wait();
}

Task<void> Scope::stop() {
  stopping_ = true;
  for (Signal* sleeper : sleepers_) sleeper->notify();
  co_await join();
}

}  // namespace arbiter::async
