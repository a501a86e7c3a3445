// Runs a client command on a loop of its own, so that Ctrl-C ends it in good order.
#pragma once

#include <functional>
#include <utility>

#include "libs/async/task.h"
#include "libs/base/status.h"

namespace arbiter::cli {

inline constexpr Reason kInterrupted{StatusCode::kCancelled, "INTERRUPTED"};

// Whether Ctrl-C or SIGTERM has come.
class Interrupt {
 public:
  // While it lives, an interrupt calls `react`: at once, if there has been one already.
  class Reaction {
   public:
    Reaction(Interrupt& interrupt, std::function<void()> react);
    Reaction(const Reaction&) = delete;
    Reaction& operator=(const Reaction&) = delete;
    ~Reaction() { interrupt_.react_ = std::move(outer_); }

   private:
    Interrupt& interrupt_;
    std::function<void()> outer_;
  };

  void raise();
  bool raised() const { return raised_; }
  Status check() const { return raised_ ? kInterrupted("interrupted") : OkStatus(); }

 private:
  bool raised_ = false;
  std::function<void()> react_;
};

Status run_interruptible(const std::function<Task<Status>(Interrupt&)>& work);

}  // namespace arbiter::cli
