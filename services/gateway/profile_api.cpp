// What anyone may know of a player: arbiter.api.v1.ProfileService, and the list of their games.
#include "arbiter/game/v1/game.pb.h"
#include "arbiter/ledger/v1/ledger.pb.h"
#include "services/gateway/edge.h"
#include "services/gateway/players.h"

namespace arbiter::gateway {
namespace {

using namespace api::v1;

// Empty until the game starts: a profile must not tell a player who their opponent is.
Task<StatusOr<std::string>> started_game_of(Peers& peers, const rpc::Call& call,
                                            const std::string& player_id) {
  CO_TRY(const Lobby lobby, co_await lobby_of(peers, call, player_id));
  // The game service is asked even if there is no game, or the time taken would tell that there is one.
  game::v1::GetProgressRequest asked;
  asked.set_game_id(lobby.game_id());
  const auto progress = co_await peers.game.call<game::v1::GetProgressResponse>(call, asked);
  if (progress.ok() && progress->started() && !progress->ended()) co_return lobby.game_id();
  // Nor must an error tell that there is a game.
  co_return std::string();
}

Task<StatusOr<GetProfileResponse>> get_profile(Peers& peers, const rpc::Call& call,
                                               const GetProfileRequest& request) {
  CO_TRY(const admin::v1::Account account, co_await find_by_username(peers, call, request.username()));
  const Player& player = account.player();
  CO_TRY(const auto rated, co_await ratings_of(peers, call, player.player_id()));
  GetProfileResponse profile;
  CO_TRY(*profile.mutable_live_game_id(), co_await started_game_of(peers, call, player.player_id()));
  profile.set_username(player.username());
  *profile.mutable_create_time() = player.create_time();
  profile.set_verified(player.verified());
  profile.set_level(rated.level());
  profile.set_games(rated.games());
  *profile.mutable_ratings() = rated.ratings();
  co_return profile;
}

// Asks a service for a page about the player whom the request names.
template <class Response, class Question, class Answer, class Request>
Task<StatusOr<Response>> page_about(Edge& edge, rpc::Channel& service, const rpc::Call& call,
                                    const Request& request) {
  Question question;
  *question.mutable_page() = request;
  if (request.username().empty() && std::is_same_v<Request, ListGamesRequest>) {
    CO_TRY(const PlayerId caller, co_await edge.gate.identify(call));
    question.set_player_id(caller.text());
  } else {
    CO_TRY(const admin::v1::Account account, co_await find_by_username(edge.peers, call, request.username()));
    question.set_player_id(account.player().player_id());
  }
  CO_TRY(const Answer answer, co_await service.call<Answer>(call, question));
  co_return answer.page();
}

template <class Request, class Response, class Question, class Answer>
void add_page(Edge& edge, rpc::Channel& service) {
  edge.open<Request, Response>(
      std::bind_front(page_about<Response, Question, Answer, Request>, std::ref(edge), std::ref(service)));
}

Task<StatusOr<GetLeaderboardResponse>> get_leaderboard(Peers& peers, const rpc::Call& call,
                                                       const GetLeaderboardRequest& request) {
  rating::v1::ListLeadersRequest asked;
  *asked.mutable_page() = request;
  CO_TRY(const auto leaders, co_await peers.rating.call<rating::v1::ListLeadersResponse>(call, asked));
  accounts::v1::GetPlayersRequest who;
  *who.mutable_player_ids() = leaders.player_ids();
  CO_TRY(const auto found, co_await peers.accounts.call<accounts::v1::GetPlayersResponse>(call, who));
  GetLeaderboardResponse page = leaders.page();
  for (int i = 0; i < page.leaders_size(); ++i)
    page.mutable_leaders(i)->set_username(found.accounts(i).player().username());
  co_return page;
}

}  // namespace

void add_profile_api(Edge& edge) {
  edge.open<GetProfileRequest, GetProfileResponse>(std::bind_front(get_profile, std::ref(edge.peers)));
  edge.open<GetLeaderboardRequest, GetLeaderboardResponse>(
      std::bind_front(get_leaderboard, std::ref(edge.peers)));
  add_page<ListRatingHistoryRequest, ListRatingHistoryResponse, rating::v1::ListHistoryRequest,
           rating::v1::ListHistoryResponse>(edge, edge.peers.rating);
  add_page<ListGamesRequest, ListGamesResponse, ledger::v1::ListGamesRequest, ledger::v1::ListGamesResponse>(
      edge, edge.peers.ledger);
  add_page<ExportGamesRequest, ExportGamesResponse, ledger::v1::ExportGamesRequest,
           ledger::v1::ExportGamesResponse>(edge, edge.peers.ledger);
}

}  // namespace arbiter::gateway
