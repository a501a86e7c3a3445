// A set of tasks that run side by side. Its owner awaits join() or stop() before destroying it.
#pragma once

#include <cstddef>
#include <functional>
#include <unordered_set>

#include "libs/async/signal.h"
#include "libs/async/task.h"

namespace arbiter::async {

class Scope {
 public:
  // Starts the task at once.
  void spawn(Task<void> task);

  // Starts `work` at once, and again `pause` after each time it ends, until the scope stops.
  void repeat(Steady::duration pause, std::function<Task<void>()> work);

  // Both end early if the scope is told to stop.
  Task<void> sleep(Steady::duration duration);
  Task<void> wait(Signal& signal, Steady::duration timeout);

  bool stopping() const { return stopping_; }
  std::size_t size() const { return running_; }

  // Waits for every task.
  Task<void> join();

  // Wakes the sleepers, then waits for every task.
  Task<void> stop();

 private:
  detail::Detached track(Task<void> task);
  Task<void> run_repeatedly(Steady::duration pause, std::function<Task<void>()> work);

  std::size_t running_ = 0;
  bool stopping_ = false;
  std::unordered_set<Signal*> sleepers_;
  Signal emptied_;
};

}  // namespace arbiter::async
