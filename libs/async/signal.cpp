#include "libs/async/signal.h"

namespace arbiter::async {

void Signal::Wait::await_suspend(std::coroutine_handle<> waiter) {
  signal.waiter_ = waiter;
  if (!timeout) return;
  signal.timer_ = Loop::current().at(Steady::now() + *timeout, [owner = &signal] {
    owner->timer_.reset();
    Loop::current().defer(std::exchange(owner->waiter_, nullptr));
  });
}

void Signal::notify() {
  raised_ = true;
  if (!waiter_) return;
  if (timer_) Loop::current().cancel(*std::exchange(timer_, std::nullopt));
  Loop::current().defer(std::exchange(waiter_, nullptr));
}

Task<void> sleep(Steady::duration duration) {
  Signal never;
  co_await never.wait_for(duration);
}

}  // namespace arbiter::async
