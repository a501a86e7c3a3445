#include "libs/redis/client.h"

#include <algorithm>
#include <array>

#include "libs/base/reasons.h"

namespace arbiter::redis {
namespace {

constexpr std::size_t kMostWaiting = 100'000;

bool failed_with(const Reply& reply, std::string_view code) {
  return reply.kind == Reply::Kind::kError && reply.text.starts_with(code);
}

StatusOr<Reply> checked(Reply reply) {
  if (reply.kind != Reply::Kind::kError) return reply;
  constexpr std::array kPassing{"LOADING", "BUSY ", "READONLY", "MISCONF", "OOM", "MASTERDOWN", "TRYAGAIN"};
  const bool passing = std::any_of(kPassing.begin(), kPassing.end(),
                                   [&](const char* code) { return failed_with(reply, code); });
  return (passing ? reason::kUnavailable : reason::kInternal)("Redis: {}", reply.text);
}

}  // namespace

Client::Client(Address address)
    : link_(
          std::move(address), [this](Reply reply) { answer(std::move(reply)); },
          [this](const Status& why) {
            while (!waiting_.empty()) answer(why);
          }) {}

void Client::answer(StatusOr<Reply> reply) {
  // Redis speaks unasked when it turns a connection away.
  if (waiting_.empty()) return;
  waiting_.front()->set(std::move(reply));
  waiting_.pop_front();
}

Task<StatusOr<Reply>> Client::send(std::span<const std::string_view> command) {
  if (waiting_.size() >= kMostWaiting)
    co_return reason::kOverloaded("too many commands are waiting for Redis");
  async::Slot<StatusOr<Reply>> reply;
  waiting_.push_back(&reply);
  link_.send(command);
  co_return co_await reply.wait();
}

Task<StatusOr<Reply>> Client::call(const Command& command) {
  const std::vector<std::string_view> words(command.begin(), command.end());
  CO_TRY(Reply reply, co_await send(words));
  co_return checked(std::move(reply));
}

Task<StatusOr<Reply>> Client::run(std::string_view script, const std::vector<std::string>& keys,
                                  const std::vector<std::string>& arguments) {
  std::string& digest = digests_[script.data()];
  if (digest.empty()) {
    const Command load{"SCRIPT", "LOAD", std::string(script)};
    CO_TRY(const Reply loaded, co_await call(load));
    digest = loaded.text;
  }
  const std::string key_count = std::to_string(keys.size());
  std::vector<std::string_view> command{"EVALSHA", digest, key_count};
  command.reserve(3 + keys.size() + arguments.size());
  command.insert(command.end(), keys.begin(), keys.end());
  command.insert(command.end(), arguments.begin(), arguments.end());
  CO_TRY(Reply reply, co_await send(command));
  if (failed_with(reply, "NOSCRIPT")) {
    // Redis has restarted. EVAL teaches it the script again.
    command[0] = "EVAL";
    command[1] = script;
    CO_TRY(reply, co_await send(command));
  }
  co_return checked(std::move(reply));
}

}  // namespace arbiter::redis
