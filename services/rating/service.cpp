#include "services/rating/service.h"

#include <cmath>

#include "arbiter/rating/v1/rating.pb.h"
#include "services/rating/store.h"

namespace arbiter::rating {
namespace {

api::v1::RatingChange rounded(store::Change change) {
  api::v1::RatingChange shown;
  shown.set_before(static_cast<int>(std::lround(change.before)));
  shown.set_after(static_cast<int>(std::lround(change.after)));
  return shown;
}

StatusOr<v1::RateGameResponse> rate_once(sql::Transaction& tables, const v1::RateGameRequest& request) {
  TRY(const Terms terms, Terms::parse(request.terms()));
  const GameId game(request.game_id());
  const ByColour<PlayerId> players{{PlayerId(request.white_id()), PlayerId(request.black_id())}};
  if (!store::find_change(tables, game, players[Colour::kWhite])) {
    const rulebook::Rulebook rules = rulebook::from_wire(request.rulebook());
    ByColour<Track> before;
    for (const Colour colour : kColours)
      before[colour] = store::load(tables, players[colour]).track_for(terms, rules);
    const ByColour<Track> after =
        rate_game(before, request.white_score(), from_unix_millis(request.ended_ms()), rules);
    for (const Colour colour : kColours) {
      store::save(tables, game, players[colour], before[colour].rating.rating, after[colour]);
    }
  }
  v1::RateGameResponse response;
  *response.mutable_white() = rounded(store::find_change(tables, game, players[Colour::kWhite]).value());
  *response.mutable_black() = rounded(store::find_change(tables, game, players[Colour::kBlack]).value());
  return response;
}

class RatingService final : public Service {
 public:
  explicit RatingService(Environment& environment)
      : environment_(environment), database_(*environment.database) {}

  Task<Status> start() override {
    environment_.routes.unary(this, &RatingService::get_standings);
    environment_.routes.unary(this, &RatingService::list_ratings);
    environment_.routes.unary(this, &RatingService::rate);
    co_return co_await sql::migrate(database_, "rating", store::migrations());
  }

 private:
  Task<StatusOr<v1::GetStandingsResponse>> get_standings(const rpc::Call& /*call*/,
                                                         const v1::GetStandingsRequest& request) {
    CO_TRY(const Terms terms, Terms::parse(request.terms()));
    co_return co_await database_.transact(
        [&](sql::Transaction& tables) -> StatusOr<v1::GetStandingsResponse> {
          v1::GetStandingsResponse response;
          for (const std::string& player : request.player_ids()) {
            const Career career = store::load(tables, PlayerId(player));
            auto& standing = *response.add_standings();
            standing.set_rating(career.track_for(terms, environment_.rulebook).rating.rating);
            standing.set_games(static_cast<std::uint32_t>(career.games()));
            standing.set_level(career.level());
          }
          return response;
        });
  }

  Task<StatusOr<v1::ListRatingsResponse>> list_ratings(const rpc::Call& /*call*/,
                                                       const v1::ListRatingsRequest& request) {
    const auto load = [&](sql::Transaction& tables) -> StatusOr<Career> {
      return store::load(tables, PlayerId(request.player_id()));
    };
    CO_TRY(const Career career, co_await database_.transact(load));
    v1::ListRatingsResponse response;
    for (const Track& track : career.tracks) {
      const glicko::Rating now = as_of(track, environment_.time.now(), environment_.rulebook);
      api::v1::Rating& shown = *response.add_ratings();
      shown.set_variant(track.variant);
      shown.set_stake(track.stake.amount);
      shown.set_rating(now.rating);
      shown.set_deviation(now.deviation);
      shown.set_volatility(now.volatility);
      shown.set_games(static_cast<std::uint32_t>(track.games));
      shown.set_settled(is_settled(now, environment_.rulebook));
      if (const std::optional<double> peak = career.peak(track.variant)) shown.set_peak(*peak);
    }
    co_return response;
  }

  Task<StatusOr<v1::RateGameResponse>> rate(const rpc::Call& /*call*/, const v1::RateGameRequest& request) {
    co_return co_await database_.transact(
        [&](sql::Transaction& tables) { return rate_once(tables, request); });
  }

  Environment& environment_;
  sql::Database& database_;
};

}  // namespace

std::unique_ptr<Service> make_service(Environment& environment) {
  return std::make_unique<RatingService>(environment);
}

}  // namespace arbiter::rating
