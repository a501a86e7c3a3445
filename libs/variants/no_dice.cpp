// The dice of a position that belongs to no game.
#include "libs/variants/variant.h"

namespace arbiter::variants {
namespace {

class AlwaysOne final : public Dice {
 public:
  std::uint32_t roll(std::uint32_t /*n*/, std::uint32_t /*sides*/) const override { return 1; }
};

}  // namespace

const Dice& no_dice() {
  static const AlwaysOne dice;
  return dice;
}

}  // namespace arbiter::variants
