#include "services/game/requests.h"

#include "libs/base/reasons.h"
#include "libs/crypto/crypto.h"

namespace arbiter::game {
namespace {

// A retry of an older move is still never played twice: it names a ply that has passed.
constexpr std::size_t kRemembered = 4;

std::uint64_t digest(std::string_view bytes) {
  const Bytes32 hash = crypto::sha256(bytes);
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < sizeof value; ++i) value = value << 8 | hash.data[i];
  return value;
}

}  // namespace

Request describe_request(std::string_view id, std::string_view content) {
  return {digest(id), digest(content)};
}

StatusOr<const Request*> recall(const Game& game, Seat seat, const Request& request) {
  for (const Request& earlier : game.recent_requests[seat]) {
    if (earlier.id != request.id) continue;
    if (earlier.content == request.content) return &earlier;
    return reason::kRequestIdReused("this request_id was already used for another command in this game");
  }
  return nullptr;
}

void remember(Game& game, Seat seat, Request request) {
  std::vector<Request>& recent = game.recent_requests[seat];
  if (recent.size() >= kRemembered) recent.erase(recent.begin());
  recent.push_back(std::move(request));
}

}  // namespace arbiter::game
