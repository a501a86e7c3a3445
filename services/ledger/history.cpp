#include "services/ledger/history.h"

#include <limits>

#include "libs/base/reasons.h"
#include "libs/base/text.h"
#include "libs/receipt/receipt.h"
#include "libs/wire/values.h"

namespace arbiter::ledger {
namespace {

constexpr std::uint32_t kUsualPage = 50;
constexpr std::uint32_t kLargestPage = 200;

StatusOr<store::Bookmark> parse_token(std::string_view token) {
  constexpr std::int64_t kLatest = std::numeric_limits<std::int64_t>::max();
  if (token.empty()) return store::Bookmark{kLatest};
  const std::size_t dash = token.find('-');
  const auto ended = parse_unsigned(token.substr(0, dash));
  const StatusOr<GameId> game = wire::game_id_field(token.substr(dash + 1));
  if (!ended || *ended > kLatest || !game.ok()) {
    return reason::kBadRequest("page_token {} is not a next_page_token of this list", excerpt(token));
  }
  return store::Bookmark{static_cast<std::int64_t>(*ended), *game};
}

api::v1::GameSummary summary_of(const api::v1::Receipt& receipt, Instant ended) {
  api::v1::GameSummary summary;
  summary.set_game_id(receipt.game_id());
  summary.set_terms(receipt.terms());
  summary.set_white(receipt::username_of(receipt.proof(), Colour::kWhite).value_or(""));
  summary.set_black(receipt::username_of(receipt.proof(), Colour::kBlack).value_or(""));
  summary.set_result(receipt.result());
  summary.set_reason(receipt.reason());
  summary.set_plies(receipt.moves_size());
  *summary.mutable_end_time() = wire::to_wire(ended);
  return summary;
}

}  // namespace

StatusOr<api::v1::ListGamesResponse> history_page(sql::Transaction& transaction, const PlayerId& player,
                                                  const api::v1::ListGamesRequest& request) {
  if (request.page_size() > kLargestPage) {
    return reason::kBadRequest("page_size is {}, and the limit is {}", request.page_size(), kLargestPage);
  }
  const std::uint32_t size = request.page_size() == 0 ? kUsualPage : request.page_size();
  TRY(const store::Bookmark before, parse_token(request.page_token()));
  std::vector<store::Bookmark> games = store::list_history(transaction, player, before, size + 1);
  api::v1::ListGamesResponse page;
  if (games.size() > size) {
    games.pop_back();
    page.set_next_page_token(fmt::format("{}-{}", games.back().ended_ms, games.back().game.text()));
  }
  for (const store::Bookmark& game : games) {
    TRY(const api::v1::Receipt receipt, store::find_receipt(transaction, game.game));
    *page.add_games() = summary_of(receipt, from_unix_millis(game.ended_ms));
  }
  return page;
}

}  // namespace arbiter::ledger
