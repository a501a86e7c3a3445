#include "libs/fairdraw/draw.h"

#include <gtest/gtest.h>

#include <array>

#include "libs/fairdraw/hash.h"
#include "tests/support/fakes.h"

namespace arbiter::fairdraw {
namespace {

TEST(Hash, TellsWhereOneArgumentEndsAndTheNextBegins) {
  EXPECT_NE(Hash("tag").add("ab").add("c").finish(), Hash("tag").add("a").add("bc").finish());
}

TEST(Draw, OneRandomSeedMakesAFairCoinWhateverTheOthersAre) {
  test::SeededRandom random;
  int first_is_white = 0;
  for (int i = 0; i < 10'000; ++i) {
    const BySeat<Bytes32> seeds{{random.bytes<32>(), Bytes32()}};
    first_is_white += static_cast<int>(white_seat(draw_hash({}, {}, seeds)) == Seat::kFirst);
  }
  EXPECT_NEAR(first_is_white, 5000, 200);
}

TEST(Dice, ShowEveryFaceAboutAsOften) {
  std::array<int, 20> seen{};
  for (std::uint32_t n = 0; n < 20'000; ++n) ++seen.at(roll({}, n, 20) - 1);
  for (const int count : seen) EXPECT_NEAR(count, 1000, 130);
}

// Without rolling again, the lowest third of this die's faces would come up half of the time.
TEST(Dice, RollAgainRatherThanFavourLowFaces) {
  constexpr std::uint32_t kThird = 1U << 30;
  int low = 0;
  for (std::uint32_t n = 0; n < 3000; ++n) low += static_cast<int>(roll({}, n, 3 * kThird) <= kThird);
  EXPECT_NEAR(low, 1000, 110);
}

}  // namespace
}  // namespace arbiter::fairdraw
