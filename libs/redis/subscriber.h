// Sharded pub/sub. A message is only a doorbell with a payload: some may be missed, and a listener is told
// whenever that may have happened, so that it can read the source.
#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <unordered_map>

#include "libs/async/loop.h"
#include "libs/redis/link.h"

namespace arbiter::redis {

// Called with a message, or with nothing each time the subscription takes effect: all later messages will
// arrive, but earlier ones may not have. It must not subscribe or unsubscribe.
using Listener = std::function<void(std::optional<std::string_view>)>;

class Subscriber {
 public:
  explicit Subscriber(Address address);
  ~Subscriber();

 private:
  friend class Subscription;

  struct Topic {
    std::list<Listener> listeners;
    bool in_effect = false;
  };

  void hear(const Reply& reply);
  void subscribe_again_soon();

  std::unordered_map<std::string, Topic> topics_;
  std::optional<async::Loop::Timers::iterator> retry_;
  Link link_;
};

// Listens for as long as it lives.
class Subscription {
 public:
  Subscription(Subscriber& subscriber, std::string channel, Listener listener);
  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;
  ~Subscription();

 private:
  Subscriber& subscriber_;
  std::string channel_;
  std::list<Listener>::iterator place_;
};

}  // namespace arbiter::redis
