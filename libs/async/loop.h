// The event loop. All of a process's handlers run on its one thread, so they share state with no locks;
// other threads (Redis, SQL, HTTP) reach them only through post().
#pragma once

#include <chrono>
#include <coroutine>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <vector>

#include "libs/async/task.h"

namespace arbiter::async {

// Timeouts are measured on this clock. The rules of a game never are: they use Instant.
using Steady = std::chrono::steady_clock;

// What a loop waits on when it has nothing to run.
class Poller {
 public:
  virtual ~Poller() = default;
  // Handles at most one outside event. It returns by `until`, or soon after wake().
  virtual void poll(Steady::time_point until) = 0;
  // From any thread.
  virtual void wake() = 0;
};

class Loop {
 public:
  using Timers = std::multimap<Steady::time_point, std::function<void()>>;

  // A loop that waits only for timers and posts.
  Loop();
  explicit Loop(std::unique_ptr<Poller> poller);
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop();

  // The loop that this thread made.
  static Loop& current();

  Poller& poller() { return *poller_; }

  // Runs the loop until `task` is done.
  template <class T>
  T run(Task<T> task) {
    bool done = false;
    detail::Promise<T> outcome;
    finish(std::move(task), outcome, done);
    turn_until(done);
    if (outcome.exception) std::rethrow_exception(outcome.exception);
    return outcome.take();
  }

  // From any thread.
  void post(std::function<void()> work);

  // Resumes a coroutine once the current one has yielded.
  void defer(std::coroutine_handle<> coroutine) { ready_.push_back(coroutine); }

  Timers::iterator at(Steady::time_point when, std::function<void()> work) {
    return timers_.emplace(when, std::move(work));
  }
  // Only for a timer that has not run.
  void cancel(Timers::iterator timer) { timers_.erase(timer); }

 private:
  template <class T>
  static detail::Detached finish(Task<T> task, detail::Promise<T>& outcome, bool& done) {
    try {
      if constexpr (std::is_void_v<T>) {
        co_await task;
      } else {
        outcome.return_value(co_await task);
      }
    } catch (...) {
      outcome.exception = std::current_exception();
    }
    done = true;
  }

  void turn_until(const bool& done);
  // Runs all that is ready, and says how long the loop may then wait.
  Steady::time_point turn();

  std::unique_ptr<Poller> poller_;
  std::vector<std::coroutine_handle<>> ready_;
  Timers timers_;
  std::mutex mutex_;
  std::vector<std::function<void()>> posted_;  // guarded by mutex_
};

// Lets all else that is ready run first.
struct Yield : std::suspend_always {
  void await_suspend(std::coroutine_handle<> self) const { Loop::current().defer(self); }
};

}  // namespace arbiter::async
