#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <thread>

#include "libs/async/scope.h"
#include "libs/async/worker.h"

namespace arbiter::async {
namespace {

using namespace std::chrono_literals;

Task<int> at_once(int value) { co_return value; }

Task<int> sum_of_many() {
  int sum = 0;
  for (int i = 0; i < 1'000'000; ++i) sum += co_await at_once(1);
  co_return sum;
}

TEST(Task, ThatNeverWaitsDoesNotGrowTheStack) { EXPECT_EQ(Loop().run(sum_of_many()), 1'000'000); }

Task<bool> waited(Signal& signal, Steady::duration timeout) { co_return co_await signal.wait_for(timeout); }

TEST(Signal, KeepsOneNoticeForTheNextWait) {
  Loop loop;
  Signal signal;
  signal.notify();
  signal.notify();
  EXPECT_TRUE(loop.run(waited(signal, 1h)));
  EXPECT_FALSE(loop.run(waited(signal, 0s)));
}

TEST(Loop, IsWokenByAPostFromAnotherThread) {
  Loop loop;
  Signal signal;
  std::thread other([&] { loop.post([&] { signal.notify(); }); });
  EXPECT_TRUE(loop.run(waited(signal, 1h)));
  other.join();
}

TEST(Scope, StoppingWakesItsSleepersAndEndsRepeats) {
  Loop loop;
  Scope scope;
  int runs = 0;
  scope.repeat(1h, [&]() -> Task<void> {
    ++runs;
    co_return;
  });
  loop.run(scope.stop());
  EXPECT_EQ(runs, 1);
  EXPECT_EQ(scope.size(), 0U);
}

TEST(Worker, RunsOnAnotherThreadAndThrowsOnTheCallers) {
  Loop loop;
  Worker worker;
  std::thread::id where;
  loop.run(worker.run([&] { where = std::this_thread::get_id(); }));
  EXPECT_NE(where, std::this_thread::get_id());
  EXPECT_THROW(loop.run(worker.run([] { throw std::runtime_error("thrown"); })), std::runtime_error);
}

}  // namespace
}  // namespace arbiter::async
