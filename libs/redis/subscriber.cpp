#include "libs/redis/subscriber.h"

#include <array>
#include <utility>

namespace arbiter::redis {

using Words = std::array<std::string_view, 2>;

Subscriber::Subscriber(Address address)
    : link_(
          std::move(address), [this](const Reply& reply) { hear(reply); },
          [this](const Status& /*why*/) { subscribe_again_soon(); }) {}

Subscriber::~Subscriber() {
  if (retry_) async::Loop::current().cancel(*retry_);
}

void Subscriber::hear(const Reply& reply) {
  if (reply.kind == Reply::Kind::kError) return subscribe_again_soon();
  if (reply.items.size() != 3) return;
  const auto topic = topics_.find(reply.items[1].text);
  if (topic == topics_.end()) return;
  const std::string& kind = reply.items[0].text;
  if (kind == "smessage") {
    for (const Listener& listener : topic->second.listeners) listener(reply.items[2].text);
  } else if (kind == "ssubscribe") {
    topic->second.in_effect = true;
    for (const Listener& listener : topic->second.listeners) listener(std::nullopt);
  }
}

void Subscriber::subscribe_again_soon() {
  if (retry_) return;
  for (auto& [channel, topic] : topics_) topic.in_effect = false;
  retry_ = async::Loop::current().at(async::Steady::now() + std::chrono::milliseconds(200), [this] {
    retry_.reset();
    for (const auto& [channel, topic] : topics_) link_.send(Words{"SSUBSCRIBE", channel});
  });
}

Subscription::Subscription(Subscriber& subscriber, std::string channel, Listener listener)
    : subscriber_(subscriber), channel_(std::move(channel)) {
  Subscriber::Topic& topic = subscriber_.topics_[channel_];
  if (topic.listeners.empty()) subscriber_.link_.send(Words{"SSUBSCRIBE", channel_});
  place_ = topic.listeners.insert(topic.listeners.end(), std::move(listener));
  if (topic.in_effect) (*place_)(std::nullopt);
}

Subscription::~Subscription() {
  const auto topic = subscriber_.topics_.find(channel_);
  topic->second.listeners.erase(place_);
  if (!topic->second.listeners.empty()) return;
  subscriber_.topics_.erase(topic);
  subscriber_.link_.send(Words{"SUNSUBSCRIBE", channel_});
}

}  // namespace arbiter::redis
