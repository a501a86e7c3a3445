#include "services/rating/lists.h"

#include <bit>
#include <cmath>
#include <limits>

#include "libs/base/page.h"
#include "libs/variants/variant.h"
#include "libs/wire/values.h"
#include "services/rating/page_token.h"
#include "services/rating/store.h"

namespace arbiter::rating {
namespace {

StatusOr<store::Ladder> ladder_of(std::string_view name, std::int64_t stake) {
  TRY(const variants::Variant* variant, variants::find_variant(name.empty() ? kStandardChess : name));
  if (stake < 0) return reason::kBadRequest("the stake is {}, and cannot be below 0", stake);
  return store::Ladder{std::string(variant->name()), {stake}};
}

// The last leader of the page before.
struct Bookmark {
  std::uint32_t rank = 0;
  store::Rung rung;
};

StatusOr<Bookmark> read_bookmark(std::string_view token, std::string_view list) {
  if (token.empty()) return Bookmark();
  TRY(const std::vector<std::int64_t> place, read_token(token, list, 3));
  const auto rating = std::bit_cast<double>(place[1]);
  if (place[0] < 1 || place[0] > std::numeric_limits<std::int32_t>::max() || !std::isfinite(rating))
    return reason::kBadRequest("the page_token names no place on a leaderboard");
  return Bookmark{static_cast<std::uint32_t>(place[0]), {rating, place[2]}};
}

// Idleness only ever raises a deviation. So the index leaves out the ratings that their last game left
// unsettled, and the rule itself judges the rest.
std::vector<store::RatingRow> settled_below(sql::Transaction& tables, const store::Ladder& ladder,
                                            store::Rung rung, std::size_t wanted, Instant now,
                                            const rulebook::Rulebook& rules) {
  std::vector<store::RatingRow> settled;
  constexpr std::int64_t kMostAtOnce = 4096;
  for (auto limit = static_cast<std::int64_t>(wanted);; limit = std::min(2 * limit, kMostAtOnce)) {
    const auto rows = store::ratings_below(tables, ladder, rung, rules.settled_deviation, limit);
    for (const store::RatingRow& row : rows) {
      if (is_settled(as_of(row.track, now, rules), rules)) settled.push_back(row);
      if (settled.size() == wanted) return settled;
    }
    if (std::ssize(rows) < limit) return settled;
    rung = {rows.back().track.rating.rating, rows.back().last_change};
  }
}

}  // namespace

StatusOr<v1::ListHistoryResponse> list_history(sql::Transaction& tables,
                                               const v1::ListHistoryRequest& request) {
  const api::v1::ListRatingHistoryRequest& asked = request.page();
  TRY(const store::Ladder ladder, ladder_of(asked.variant(), asked.stake()));
  TRY(const std::uint32_t size, page_size(asked.page_size()));
  const std::string list =
      fmt::format("history {} {} {}", ladder.variant, ladder.stake.amount, request.player_id());
  std::int64_t below = std::numeric_limits<std::int64_t>::max();
  if (!asked.page_token().empty()) {
    TRY(const std::vector<std::int64_t> place, read_token(asked.page_token(), list, 1));
    below = place[0];
  }

  v1::ListHistoryResponse response;
  auto& page = *response.mutable_page();
  auto rows = store::history(tables, PlayerId(request.player_id()), ladder, below, size + 1);
  if (rows.size() > size) {
    rows.pop_back();
    page.set_next_page_token(write_token(list, {rows.back().number}));
  }
  for (const store::ChangeRow& row : rows) {
    api::v1::RatingPoint& point = *page.add_points();
    point.set_game_id(row.game.text());
    *point.mutable_time() = wire::to_wire(row.ended);
    point.set_rating(row.after);
    point.set_deviation(row.deviation);
  }
  return response;
}

StatusOr<v1::ListLeadersResponse> list_leaders(sql::Transaction& tables,
                                               const v1::ListLeadersRequest& request, Instant now,
                                               const rulebook::Rulebook& rules) {
  const api::v1::GetLeaderboardRequest& asked = request.page();
  TRY(const store::Ladder ladder, ladder_of(asked.variant(), asked.stake()));
  TRY(const std::uint32_t size, page_size(asked.page_size()));
  const std::string list = fmt::format("leaders {} {}", ladder.variant, ladder.stake.amount);
  TRY(Bookmark last, read_bookmark(asked.page_token(), list));

  v1::ListLeadersResponse response;
  auto& page = *response.mutable_page();
  auto rows = settled_below(tables, ladder, last.rung, size + 1, now, rules);
  if (rows.size() > size) {
    rows.pop_back();
    const auto rating = std::bit_cast<std::int64_t>(rows.back().track.rating.rating);
    page.set_next_page_token(write_token(list, {last.rank + size, rating, rows.back().last_change}));
  }
  for (const store::RatingRow& row : rows) {
    api::v1::Leader& leader = *page.add_leaders();
    leader.set_rank(++last.rank);
    leader.set_rating(row.track.rating.rating);
    leader.set_games(static_cast<std::uint32_t>(row.track.games));
    response.add_player_ids(row.player.text());
  }
  return response;
}

}  // namespace arbiter::rating
