// Identifiers that cannot be mistaken for one another.
#pragma once

#include <compare>
#include <functional>
#include <string>
#include <utility>

namespace arbiter {

template <class Tag>
class Id {
 public:
  Id() = default;
  explicit Id(std::string text) : text_(std::move(text)) {}

  const std::string& text() const { return text_; }
  bool empty() const { return text_.empty(); }
  auto operator<=>(const Id&) const = default;

 private:
  std::string text_;
};

using GameId = Id<struct GameTag>;
using PlayerId = Id<struct PlayerTag>;

}  // namespace arbiter

template <class Tag>
struct std::hash<arbiter::Id<Tag>> {
  std::size_t operator()(const arbiter::Id<Tag>& id) const { return std::hash<std::string>()(id.text()); }
};
