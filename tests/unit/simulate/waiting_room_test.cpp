#include "cli/simulate/waiting_room.h"

#include <gtest/gtest.h>

#include <map>

#include "cli/simulate/model.h"
#include "services/pairing/matching.h"

namespace arbiter::simulate {
namespace {

using namespace std::chrono_literals;
using pairing::Standing;

struct Arrival {
  Standing standing;
  Instant gives_up;
};

// For each player, when they left the queue and with whom.
using Fates = std::map<std::string, std::pair<std::int64_t, std::string>>;

void note_pair(const Standing& a, const Standing& b, Instant now, Fates& fates) {
  fates[a.player.text()] = {unix_millis(now), b.player.text()};
  fates[b.player.text()] = {unix_millis(now), a.player.text()};
}

std::vector<Arrival> arrivals(const pairing::QueueRules& rules) {
  Chance chance(1, 0);
  std::vector<Arrival> made;
  Instant now = kOpening;
  for (int i = 0; i < 600; ++i) {
    now += chance.between(0s, 3s);
    Standing standing{PlayerId(std::to_string(i))};
    for (int next = 1; next < 4; ++next)
      standing.bars.push_back({PlayerId(std::to_string(i + next)), now + chance.between(0s, 30s)});
    const pairing::Application application{"pool", chance.bytes<32>(), 500 * chance.normal()};
    made.push_back(
        {pairing::join(standing, application, {now, rules, chance}).value(), now + chance.between(5s, 60s)});
  }
  return made;
}

Fates with_every_round(const std::vector<Arrival>& all, const pairing::QueueRules& rules) {
  Chance chance(2, 0);
  Fates fates;
  std::vector<Standing> waiting;
  auto next = all.begin();
  for (Instant now = kOpening; fates.size() < all.size(); now += kRound) {
    for (; next != all.end() && next->standing.ticket->joined <= now; ++next)
      waiting.push_back(next->standing);
    for (const pairing::Pair pair : pairing::match(waiting, now, rules, chance))
      note_pair(waiting[pair.first], waiting[pair.second], now, fates);
    std::erase_if(waiting, [&](const Standing& standing) {
      const std::string& id = standing.player.text();
      if (all[std::stoul(id)].gives_up <= now) fates.try_emplace(id, unix_millis(now), "nobody");
      return fates.contains(id);
    });
  }
  return fates;
}

Fates in_a_room(const std::vector<Arrival>& all, const pairing::QueueRules& rules) {
  Chance chance(2, 0);
  Fates fates;
  WaitingRoom room(rules);
  const auto run_until = [&](Instant end) {
    for (Instant now = room.next_round(); now < end; now = room.next_round()) {
      const WaitingRoom::Departures left = room.run_round(chance);
      for (const auto& [first, second] : left.pairs) note_pair(first, second, now, fates);
      for (const Standing& standing : left.gave_up)
        fates[standing.player.text()] = {unix_millis(now), "nobody"};
    }
  };
  for (const Arrival& arrival : all) {
    run_until(arrival.standing.ticket->joined);
    room.enter(arrival.standing, arrival.gives_up);
  }
  run_until(Instant::max());
  return fates;
}

TEST(WaitingRoom, PairsJustAsIfEveryRoundWereRun) {
  for (const pairing::QueueRules& rules : {pairing::QueueRules(), pairing::QueueRules{0s, 0s, 0, 7, 90}}) {
    const std::vector<Arrival> all = arrivals(rules);
    const Fates fates = in_a_room(all, rules);
    EXPECT_EQ(fates, with_every_round(all, rules));
    const auto alone = std::count_if(fates.begin(), fates.end(),
                                     [](const auto& fate) { return fate.second.second == "nobody"; });
    EXPECT_GT(alone, 10);
    EXPECT_LT(alone, 400);
  }
}

TEST(WaitingRoom, HoldsOneTicketForAPlayer) {
  const pairing::QueueRules rules;
  const Arrival arrival = arrivals(rules).front();
  Chance chance(1, 0);
  WaitingRoom room(rules);
  room.enter(arrival.standing, kOpening + 1min);
  room.enter(arrival.standing, kOpening + 2min);
  EXPECT_EQ(room.next_round(), kOpening + 2min);
  EXPECT_EQ(room.run_round(chance).gave_up.size(), 1U);
  EXPECT_EQ(room.next_round(), Instant::max());
}

}  // namespace
}  // namespace arbiter::simulate
