#include "services/pairing/matching.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "tests/support/fakes.h"

namespace arbiter::pairing {
namespace {

using namespace std::chrono_literals;
using test::kNoon;

class Matching : public testing::Test {
 protected:
  void add(double rating, Millis waited) {
    const PlayerId player(std::to_string(tickets.size()));
    tickets.push_back({player, "pool", random.bytes<32>(), rating, kNoon - waited, kNoon});
  }

  std::vector<Pair> pairs() {
    std::vector<Standing> standings;
    standings.reserve(tickets.size());
    for (const Ticket& ticket : tickets) standings.push_back({.player = ticket.player, .ticket = ticket});
    return match(standings, kNoon, {}, random);
  }

  // How often each ticket is chosen for the first, over many passes.
  std::map<std::size_t, int> partners_of_first(int passes) {
    std::map<std::size_t, int> chosen;
    for (int i = 0; i < passes; ++i) {
      const Pair pair = pairs().at(0);
      EXPECT_EQ(pair.first, 0U);
      ++chosen[pair.second];
    }
    return chosen;
  }

  // What the rule says, by looking at every ticket.
  std::vector<std::size_t> three_nearest(std::size_t served, const std::set<std::size_t>& taken) const {
    const auto gap = [&](std::size_t i) { return std::abs(tickets[i].rating - tickets[served].rating); };
    std::vector<std::size_t> fitting;
    for (std::size_t i = 0; i < tickets.size(); ++i) {
      const int range = std::min(range_of(tickets[i], kNoon, {}), range_of(tickets[served], kNoon, {}));
      if (i != served && !taken.contains(i) && gap(i) <= range) fitting.push_back(i);
    }
    std::sort(fitting.begin(), fitting.end(),
              [&](std::size_t a, std::size_t b) { return std::pair(gap(a), a) < std::pair(gap(b), b); });
    fitting.resize(std::min<std::size_t>(fitting.size(), 3));
    return fitting;
  }

  test::SeededRandom random;
  std::vector<Ticket> tickets;
};

TEST_F(Matching, ARangeWidensByFiveForEachWholeSecondUpToTwoHundred) {
  for (const auto& [waited, range] :
       std::map<Millis, int>{{0s, 50}, {999ms, 50}, {1s, 55}, {29'999ms, 195}, {30s, 200}, {1h, 200}}) {
    EXPECT_EQ(range_of({.joined = kNoon - waited}, kNoon, {}), range);
  }
}

TEST_F(Matching, TheSmallerOfTwoRangesDecides) {
  add(1000, 1h);
  add(1060.5, 2s);
  EXPECT_TRUE(pairs().empty());
  tickets[1].rating = 1060;
  EXPECT_EQ(pairs().size(), 1U);
}

TEST_F(Matching, ATicketThatIsNotReadyIsNotPaired) {
  add(1000, 5s);
  add(1000, 5s);
  tickets[1].ready = kNoon + 1ms;
  EXPECT_TRUE(pairs().empty());
}

TEST_F(Matching, EqualCommitmentsAreNeverPaired) {
  add(1000, 5s);
  add(1000, 4s);
  tickets[1].commitment = tickets[0].commitment;
  EXPECT_TRUE(pairs().empty());
}

TEST_F(Matching, ALinkedTicketIsPassedOverAndTakesNoPlaceAmongTheThree) {
  add(1000, 1h);
  for (const double rating : {1001, 1002, 1003, 1004}) add(rating, 5s);
  tickets[0].link_group = tickets[1].link_group = "group";
  const std::map<std::size_t, int> chosen = partners_of_first(100);
  EXPECT_EQ(chosen.size(), 3U);
  EXPECT_FALSE(chosen.contains(1));
}

TEST_F(Matching, TheLongestWaitMeetsEachOfTheThreeNearestAboutAsOften) {
  add(1000, 1h);
  for (const double rating : {1040, 970, 1010, 980, 955}) add(rating, 5s);
  const std::map<std::size_t, int> chosen = partners_of_first(1500);
  ASSERT_EQ(chosen.size(), 3U);
  for (const std::size_t nearest : {2, 3, 4}) EXPECT_NEAR(chosen.at(nearest), 500, 80);
}

TEST_F(Matching, AmongEquallyNearTicketsTheLongerWaitsAreTaken) {
  add(1000, 1h);
  for (const auto& [rating, waited] :
       std::vector<std::pair<int, Millis>>{{990, 2s}, {1010, 3s}, {990, 4s}, {990, 5s}, {1010, 6s}}) {
    add(rating, waited);
  }
  const std::map<std::size_t, int> chosen = partners_of_first(100);
  EXPECT_EQ(chosen.size(), 3U);
  EXPECT_EQ(chosen.begin()->first, 3U);
}

TEST_F(Matching, AgreesWithTheRuleOnRandomQueues) {
  for (int round = 0; round < 200; ++round) {
    tickets.clear();
    for (int i = 0; i < 30; ++i) add(1000 + 20 * random.below(40), 31s - i * 1s);
    const std::vector<Pair> made = pairs();
    auto next = made.begin();
    std::set<std::size_t> taken;
    for (std::size_t served = 0; served < tickets.size(); ++served) {
      const std::vector<std::size_t> allowed = three_nearest(served, taken);
      if (taken.contains(served) || allowed.empty()) continue;
      ASSERT_NE(next, made.end());
      ASSERT_EQ(next->first, served);
      ASSERT_NE(std::find(allowed.begin(), allowed.end(), next->second), allowed.end());
      taken.insert({served, next++->second});
    }
    ASSERT_EQ(next, made.end());
  }
}

}  // namespace
}  // namespace arbiter::pairing
