// The calls that need no sign-in and that another service answers whole.
#include "arbiter/api/v1/draw.pb.h"
#include "arbiter/api/v1/receipt.pb.h"
#include "arbiter/api/v1/rules.pb.h"
#include "services/gateway/edge.h"

namespace arbiter::gateway {

void add_open_api(Edge& edge) {
  using namespace api::v1;
  edge.pass_on<CheckMoveRequest, CheckMoveResponse>(edge.peers.rules);
  edge.pass_on<CheckPgnRequest, CheckPgnResponse>(edge.peers.rules).limit = std::size_t{1} << 20;

  edge.pass_on<VerifyDrawRequest, VerifyDrawResponse>(edge.peers.draw);
  edge.pass_on<ListSigningKeysRequest, ListSigningKeysResponse>(edge.peers.draw);
  edge.pass_on<GetAbortRecordRequest, GetAbortRecordResponse>(edge.peers.draw);
  edge.pass_on<GetDrawCountsRequest, GetDrawCountsResponse>(edge.peers.draw);

  edge.pass_on<GetReceiptRequest, GetReceiptResponse>(edge.peers.ledger);
  edge.pass_on<ExportPgnRequest, ExportPgnResponse>(edge.peers.ledger);
}

}  // namespace arbiter::gateway
