#include "libs/async/loop.h"

#include <condition_variable>
#include <utility>

namespace arbiter::async {
namespace {

thread_local Loop* current_loop = nullptr;

class IdlePoller final : public Poller {
 public:
  void poll(Steady::time_point until) override {
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, until, [&] { return woken_; });
    woken_ = false;
  }

  void wake() override {
    const std::scoped_lock lock(mutex_);
    woken_ = true;
    changed_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool woken_ = false;  // guarded by mutex_
};

}  // namespace

Loop::Loop() : Loop(std::make_unique<IdlePoller>()) {}

Loop::Loop(std::unique_ptr<Poller> poller) : poller_(std::move(poller)) { current_loop = this; }

Loop::~Loop() {
  // Waits out a thread that is still inside post().
  const std::scoped_lock lock(mutex_);
  current_loop = nullptr;
}

Loop& Loop::current() { return *current_loop; }

void Loop::post(std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  posted_.push_back(std::move(work));
  if (posted_.size() == 1) poller_->wake();
}

void Loop::turn_until(const bool& done) {
  while (true) {
    const Steady::time_point until = turn();
    if (done) return;
    poller_->poll(until);
  }
}

Steady::time_point Loop::turn() {
  std::vector<std::function<void()>> posted;
  {
    const std::scoped_lock lock(mutex_);
    posted.swap(posted_);
  }
  for (const auto& work : posted) work();

  const Steady::time_point now = Steady::now();
  while (!timers_.empty() && timers_.begin()->first <= now) timers_.extract(timers_.begin()).mapped()();

  // What these make ready waits for the next turn, so that a busy coroutine cannot starve the poller.
  for (const std::coroutine_handle<> coroutine : std::exchange(ready_, {})) coroutine.resume();
  if (!ready_.empty()) return now;
  return timers_.empty() ? now + std::chrono::hours(1) : timers_.begin()->first;
}

}  // namespace arbiter::async
