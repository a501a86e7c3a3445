// Ways for one coroutine to wait: for a notice, for a value, or for time to pass.
#pragma once

#include <coroutine>
#include <optional>
#include <utility>

#include "libs/async/loop.h"
#include "libs/async/task.h"

namespace arbiter::async {

// A flag that one coroutine waits on. A notice given while nobody waits is kept for the next wait.
class Signal {
 public:
  struct Wait {
    Signal& signal;
    std::optional<Steady::duration> timeout;

    bool await_ready() const { return signal.raised_; }
    void await_suspend(std::coroutine_handle<> waiter);
    // False if the time ran out.
    bool await_resume() { return std::exchange(signal.raised_, false); }
  };

  Signal() = default;
  Signal(const Signal&) = delete;
  Signal& operator=(const Signal&) = delete;

  // The waiter runs later, never inside this call.
  void notify();

  Wait wait() { return {*this, std::nullopt}; }
  Wait wait_for(Steady::duration timeout) { return {*this, timeout}; }

 private:
  bool raised_ = false;
  std::coroutine_handle<> waiter_;
  std::optional<Loop::Timers::iterator> timer_;
};

// A value that is set once and awaited once.
template <class T>
class Slot {
 public:
  void set(T value) {
    value_.emplace(std::move(value));
    if (waiter_) Loop::current().defer(waiter_);
  }

  struct Wait {
    Slot& slot;
    bool await_ready() const { return slot.value_.has_value(); }
    void await_suspend(std::coroutine_handle<> waiter) { slot.waiter_ = waiter; }
    T await_resume() { return std::move(*slot.value_); }
  };
  Wait wait() { return {*this}; }

 private:
  std::optional<T> value_;
  std::coroutine_handle<> waiter_;
};

Task<void> sleep(Steady::duration duration);

}  // namespace arbiter::async
