#include <gtest/gtest.h>

#include "arbiter/api/v1/profile.pb.h"
#include "tests/integration/platform.h"

namespace arbiter::test {
namespace {

using namespace std::chrono_literals;
using namespace api::v1;

class Spectating : public Platform {
 protected:
  Spectating() {
    settings.gateway.heartbeat = 20ms;
    add_replica();
  }

  rpc::Reader spectate(const std::string& id) {
    SpectateGameRequest request;
    request.set_game_id(id);
    return gateways.front().watch<SpectateGameResponse>({}, request);
  }

  // Reads until the stream has been quiet for some heartbeats, each of which reads the log again.
  std::uint32_t last_ply_on(rpc::Reader& stream, std::uint32_t seen = 0) {
    const auto until = async::Steady::now() + 100ms;
    for (int quiet = 0; quiet < 3 || async::Steady::now() < until;) {
      SpectateGameResponse response;
      if (!must(loop.run(stream.read(response)))) break;
      quiet = response.has_event() ? 0 : quiet + 1;
      seen = std::max(seen, response.event().moved().ply());
    }
    return seen;
  }

  std::string live_game_of(const Guest& guest) {
    GetProfileRequest request;
    request.set_username(guest.username);
    return must(call<GetProfileResponse>({}, request)).live_game_id();
  }

  ListLiveGamesResponse live_games() { return must(call<ListLiveGamesResponse>({}, ListLiveGamesRequest())); }
};

TEST_F(Spectating, AGameIsNowhereToBeFoundUntilItStarts) {
  Match match = start_match();
  play(match, "e4");
  rpc::Reader early = spectate(match.id);
  EXPECT_EQ(outcome(next_event<SpectateGameResponse>(early)), "UNKNOWN_GAME");
  EXPECT_EQ(live_game_of(match.white), "");
  EXPECT_EQ(live_games().games_size(), 0);
  play(match, "e5");
  EXPECT_EQ(live_game_of(match.white), match.id);
  EXPECT_EQ(live_games().games(0).black().username(), match.black.username);
}

TEST_F(Spectating, AFreeGameIsSeenAsItIsPlayed) {
  Match match = start_match();
  play(match, "e4 e5");
  rpc::Reader stream = spectate(match.id);
  EXPECT_EQ(last_ply_on(stream), 2U);
  play(match, "Nf3");
  EXPECT_EQ(last_ply_on(stream), 3U);
}

TEST_F(Spectating, AStakedGameIsSeenThreePliesBehindUntilItEnds) {
  Match match = start_match(new_member("ann"), new_member("bob"), kStakedPool);
  play(match, "e4 e5 Nf3");
  rpc::Reader stream = spectate(match.id);
  EXPECT_EQ(last_ply_on(stream), 0U);
  play(match, "Nc6");
  EXPECT_EQ(last_ply_on(stream), 1U);
  play(match, "Bb5 a6");
  EXPECT_EQ(last_ply_on(stream), 3U);
  must(about<ResignResponse, ResignRequest>(match.white, match.id));
  EXPECT_EQ(last_ply_on(stream), 6U);
}

}  // namespace
}  // namespace arbiter::test
