#include "libs/async/worker.h"

#include "libs/async/signal.h"

namespace arbiter::async {

Worker::Worker() : loop_(Loop::current()), thread_([this] { serve(); }) {}

Worker::~Worker() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

Task<void> Worker::run(const std::function<void()>& work) {
  Signal done;
  std::exception_ptr thrown;
  ++backlog_;
  {
    const std::scoped_lock lock(mutex_);
    jobs_.emplace_back([&] {
      try {
        work();
      } catch (...) {
        thrown = std::current_exception();
      }
      loop_.post([&done] { done.notify(); });
    });
  }
  changed_.notify_one();
  co_await done.wait();
  --backlog_;
  if (thrown) std::rethrow_exception(thrown);
}

void Worker::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
    lock.lock();
  }
}

}  // namespace arbiter::async
