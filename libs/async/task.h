// Task<T>: a coroutine that starts when it is awaited and runs on its caller's thread.
//
// A task may take references, since its caller waits for it. Give an aggregate, a braced list or a lambda
// that captures by value a name before passing it inside a co_await expression: g++ 12 destroys such
// temporaries twice. For the same reason, keep co_await out of conditions.
#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace arbiter {

template <class T>
class Task;

namespace async::detail {

template <class T>
struct Returns {
  std::optional<T> value;
  void return_value(T result) { value.emplace(std::move(result)); }
  T take() { return std::move(*value); }
};

template <>
struct Returns<void> {
  void return_void() {}
  void take() {}
};

template <class T>
struct Promise : Returns<T> {
  struct ResumeCaller : std::suspend_always {
    std::coroutine_handle<> await_suspend(std::coroutine_handle<Promise> self) noexcept {
      return self.promise().caller;
    }
  };

  Task<T> get_return_object() { return Task<T>(std::coroutine_handle<Promise>::from_promise(*this)); }
  std::suspend_always initial_suspend() noexcept { return {}; }
  ResumeCaller final_suspend() noexcept { return {}; }
  void unhandled_exception() { exception = std::current_exception(); }

  std::coroutine_handle<> caller = std::noop_coroutine();
  std::exception_ptr exception;
};

// A coroutine that starts at once and frees itself.
struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
};

}  // namespace async::detail

template <class T>
class [[nodiscard]] Task {
 public:
  using promise_type = async::detail::Promise<T>;
  using Result = T;

  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}
  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  bool await_ready() const noexcept { return false; }

  // A task that finishes without waiting returns here, so a loop over such tasks does not grow the stack.
  bool await_suspend(std::coroutine_handle<> caller) {
    handle_.resume();
    if (handle_.done()) return false;
    handle_.promise().caller = caller;
    return true;
  }

  T await_resume() {
    if (handle_.promise().exception) std::rethrow_exception(handle_.promise().exception);
    return handle_.promise().take();
  }

 private:
  std::coroutine_handle<promise_type> handle_;
};

}  // namespace arbiter
