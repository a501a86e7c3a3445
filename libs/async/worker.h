// A thread for work that would hold the loop up.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "libs/async/loop.h"
#include "libs/async/task.h"

namespace arbiter::async {

class Worker {
 public:
  Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Runs `work` on the thread, after all that was given before it. What it throws is thrown here.
  Task<void> run(const std::function<void()>& work);

  // Jobs given and not yet finished.
  std::size_t backlog() const { return backlog_; }

 private:
  void serve();

  Loop& loop_;
  std::size_t backlog_ = 0;  // the loop's thread only
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> jobs_;  // guarded by mutex_
  bool closing_ = false;                    // guarded by mutex_
  std::thread thread_;
};

}  // namespace arbiter::async
