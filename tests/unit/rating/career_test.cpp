#include "services/rating/career.h"

#include <gtest/gtest.h>

#include "tests/support/fakes.h"
#include "tests/support/outcome.h"

namespace arbiter::rating {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;
using test::kNoon;

constexpr Colour kWhite = Colour::kWhite;
constexpr Colour kBlack = Colour::kBlack;

Track track(double rating, double deviation, std::int64_t games = 1) {
  return {"standard", {}, {rating, deviation, 0.06}, games, kNoon};
}

Terms terms(const char* text) { return test::must(Terms::parse(text)); }

TEST(Career, BeginsAtAThousandWithTheWidestDeviation) {
  EXPECT_EQ(Career().track_for(terms("standard 180+2 0"), {}).rating, (glicko::Rating{1000, 350, 0.06}));
}

TEST(Career, HasOneRatingForAVariantAndStakeWhateverTheTimeControl) {
  const Career career{{track(1400, 200)}};
  EXPECT_EQ(career.track_for(terms("standard 300+0 0"), {}).rating.rating, 1400);
  EXPECT_EQ(career.track_for(terms("standard 300+0 100"), {}).rating.rating, 1000);
  EXPECT_EQ(career.track_for(terms("fog 300+0 0"), {}).rating.rating, 1000);
}

TEST(Game, RatesBothPlayersFromTheirValuesBeforeIt) {
  const ByColour<Track> after = rate_game({{track(1000, 350), track(1000, 350)}}, 1, kNoon, {});
  EXPECT_NEAR(after[kWhite].rating.rating, 1162.31, 0.01);
  EXPECT_NEAR(after[kBlack].rating.rating, 837.69, 0.01);
  EXPECT_NEAR(after[kBlack].rating.deviation, 290.32, 0.01);
  EXPECT_EQ(after[kBlack].games, 2);
}

TEST(Idleness, CountsFullWeeksOnly) {
  EXPECT_EQ(as_of(track(1500, 50), kNoon + days(7) - 1ms, {}).deviation, 50);
  EXPECT_EQ(as_of(track(1500, 50), kNoon + days(7), {}), glicko::idle({1500, 50, 0.06}, 1));
  EXPECT_EQ(as_of(track(1500, 50), kNoon + days(20), {}), glicko::idle({1500, 50, 0.06}, 2));
}

TEST(Idleness, MakesTheNextGameCountForMore) {
  const ByColour<Track> before{{track(1500, 50), track(1500, 50)}};
  EXPECT_GT(rate_game(before, 1, kNoon + days(70), {})[kWhite].rating.rating,
            rate_game(before, 1, kNoon, {})[kWhite].rating.rating);
}

TEST(Deviation, NeverExceeds350) {
  EXPECT_EQ(as_of(track(1500, 349), kNoon + days(7000), {}).deviation, 350);
  EXPECT_EQ(rate_game({{track(3500, 350), track(100, 30)}}, 1, kNoon, {})[kWhite].rating.deviation, 350);
}

TEST(Peak, CountsSettledRatingsOnly) {
  EXPECT_TRUE(is_settled({1500, 110}, {}));
  EXPECT_FALSE(is_settled({1500, 110.01}, {}));
  const ByColour<Track> after = rate_game({{track(1500, 200), track(1500, 80)}}, 1, kNoon, {});
  EXPECT_FALSE(after[kWhite].peak);
  EXPECT_EQ(after[kBlack].peak, after[kBlack].rating.rating);
}

TEST(Peak, OutlastsLossesAndSpansAVariantsStakes) {
  Track high = track(1500, 80);
  high.peak = 1550;
  EXPECT_EQ(rate_game({{high, high}}, 0, kNoon, {})[kWhite].peak, 1550);
  Track staked = high;
  staked.stake = {100};
  staked.peak = 1600;
  EXPECT_EQ((Career{{high, staked}}).peak("standard"), 1600);
  EXPECT_FALSE((Career{{high, staked}}).peak("fog"));
}

TEST(Level, RisesAtEachThresholdOfRatedGames) {
  int level = 1;
  for (const std::int64_t games : {10, 25, 50, 100, 250}) {
    EXPECT_EQ((Career{{track(1000, 100, games - 1)}}).level(), level);
    EXPECT_EQ((Career{{track(1000, 100, games)}}).level(), ++level);
  }
}

}  // namespace
}  // namespace arbiter::rating
