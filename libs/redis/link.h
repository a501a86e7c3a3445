// One pipelined connection to Redis. A thread of its own reads and writes the socket without blocking on
// either, and hands the replies to the loop in order.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libs/base/status.h"

namespace arbiter::redis {

struct Address {
  std::string host;  // or the path of a Unix socket
  int port = 0;      // 0 for a Unix socket

  // HOST:PORT, redis://HOST:PORT or unix:PATH.
  static StatusOr<Address> parse(std::string_view text);
};

using Command = std::vector<std::string>;

struct Reply {
  enum class Kind : std::uint8_t { kNil, kInteger, kText, kArray, kError };

  Kind kind = Kind::kNil;
  std::int64_t integer = 0;
  std::string text;
  std::vector<Reply> items;

  bool nil() const { return kind == Kind::kNil; }
};

class Link {
 public:
  // Both are called on the loop. After `on_lost`, nothing sent before it will be answered.
  Link(Address address, std::function<void(Reply)> on_reply, std::function<void(const Status&)> on_lost);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  // Connects if need be. Commands sent in one turn of the loop go out together, and so share an fsync.
  void send(std::span<const std::string_view> command);

 private:
  class Pump;
  std::shared_ptr<Pump> pump_;
};

}  // namespace arbiter::redis
