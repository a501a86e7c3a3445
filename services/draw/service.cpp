#include "services/draw/service.h"

#include "arbiter/draw/v1/draw.pb.h"
#include "libs/base/reasons.h"
#include "libs/receipt/receipt.h"
#include "libs/wire/proof.h"
#include "libs/wire/values.h"
#include "services/draw/public_api.h"
#include "services/draw/store.h"

namespace arbiter::draw {
namespace {

constexpr telemetry::Metric kOffered{"arbiter_draws_offered_total", "Colour draws offered."};
constexpr telemetry::Metric kAbandoned{"arbiter_draws_abandoned_total",
                                       "Offers that ended with no colours drawn."};

StatusOr<Seeds> seeds_of(const google::protobuf::RepeatedPtrField<std::string>& sent) {
  if (sent.size() != 2) return reason::kBadRequest("there must be a seed, or an empty one, for each seat");
  return Seeds{{Bytes32::from_raw(sent[0]), Bytes32::from_raw(sent[1])}};
}

class DrawService final : public Service {
 public:
  explicit DrawService(Environment& environment)
      : environment_(environment),
        database_(*environment.database),
        offered_(environment.metrics.counter(kOffered)),
        abandoned_(environment.metrics.counter(kAbandoned)) {}

  Task<Status> start() override {
    CO_TRY_OK(co_await sql::migrate(database_, "draw", store::migrations()));
    const store::Key first{environment_.random.bytes<32>(), environment_.time.now()};
    CO_TRY(const auto stored, co_await database_.transact([&](sql::Transaction& tables) {
      store::add_first_key(tables, first);
      return store::load_keys(tables);
    }));
    for (const store::Key& key : stored) keys_.entries.push_back({crypto::SigningKey(key.seed), key.created});

    environment_.routes.unary(this, &DrawService::make_offer);
    environment_.routes.unary(this, &DrawService::open_offer);
    environment_.routes.unary(this, &DrawService::sign_receipt);
    environment_.routes.unary(this, &DrawService::record_abort);
    add_public_api(environment_.routes, database_, keys_);
    co_return OkStatus();
  }

 private:
  Task<StatusOr<v1::MakeOfferResponse>> make_offer(const rpc::Call& /*call*/,
                                                   const v1::MakeOfferRequest& request) {
    if (request.entrants_size() != 2) co_return reason::kBadRequest("an offer needs 2 entrants");
    std::array<Entrant, 2> entrants;
    for (int i = 0; i < 2; ++i) {
      entrants.at(i).username = request.entrants(i).username();
      CO_TRY(entrants.at(i).commitment, wire::bytes_field("commitment", request.entrants(i).commitment()));
    }
    CO_TRY(const Record fresh, offer(request.game_id(), request.terms(), entrants[0], entrants[1],
                                     keys_.newest(), environment_.random));
    const auto keep_first = [&](sql::Transaction& tables) -> StatusOr<Record> {
      TRY(const std::optional<Record> earlier, store::find(tables, request.game_id()));
      if (!earlier) store::insert(tables, fresh);
      return earlier.value_or(fresh);
    };
    CO_TRY(const Record record, co_await database_.transact(keep_first));
    if (record.offer.hash == fresh.offer.hash) offered_.Increment();
    v1::MakeOfferResponse response;
    *response.mutable_offer() = wire::to_wire(record.offer);
    for (const fairdraw::Identity& identity : record.secrets.identities.values)
      response.add_salts(identity.salt.raw());
    co_return response;
  }

  Task<StatusOr<v1::OpenOfferResponse>> open_offer(const rpc::Call& /*call*/,
                                                   const v1::OpenOfferRequest& request) {
    CO_TRY(const Seeds seeds, seeds_of(request.seeds()));
    const Step step = [&](const Record& record) { return open(record, seeds); };
    CO_TRY(const Record record, co_await advance(request.game_id(), step));
    v1::OpenOfferResponse response;
    response.set_server_seed(record.secrets.server_seed.raw());
    response.set_dice_seed(record.secrets.dice_seed.raw());
    co_return response;
  }

  Task<StatusOr<v1::SignReceiptResponse>> sign_receipt(const rpc::Call& /*call*/,
                                                       const v1::SignReceiptRequest& request) {
    const Step step = play_out;
    CO_TRY(const Record record, co_await advance(request.receipt().game_id(), step));
    const crypto::SigningKey* key = keys_.find(record.offer.public_key);
    if (!key) co_return reason::kInternal("the key that signed the offer is gone");
    v1::SignReceiptResponse response;
    api::v1::Receipt& signed_receipt = *response.mutable_receipt() = request.receipt();
    *signed_receipt.mutable_proof() = wire::to_wire(proof_of(record));
    signed_receipt.set_signature(key->sign(receipt::hash_of(signed_receipt, record.offer.hash)).hex());
    co_return response;
  }

  Task<StatusOr<v1::RecordAbortResponse>> record_abort(const rpc::Call& /*call*/,
                                                       const v1::RecordAbortRequest& request) {
    std::optional<Seeds> arrived;
    if (!request.seeds().empty()) {
      CO_TRY(arrived, seeds_of(request.seeds()));
    }
    const Step step = [&](const Record& record) { return call_off(record, arrived); };
    const StatusOr<Record> record = co_await advance(request.game_id(), step);
    if (!reason::kUnknownGame.is(record.status())) CO_TRY_OK(record.status());
    co_return v1::RecordAbortResponse();
  }

  using Step = std::function<StatusOr<Record>(const Record&)>;

  Task<StatusOr<Record>> advance(const std::string& game_id, const Step& step) {
    Stage before{};
    const auto take_step = [&](sql::Transaction& tables) -> StatusOr<Record> {
      TRY(const std::optional<Record> stored, store::find(tables, game_id));
      if (!stored) return reason::kUnknownGame("game {} has no offer", game_id);
      before = stored->stage;
      TRY(Record after, step(*stored));
      store::update(tables, before, after);
      return after;
    };
    CO_TRY(Record record, co_await database_.transact(take_step));
    if (record.stage == Stage::kAbandoned && before != record.stage) abandoned_.Increment();
    co_return record;
  }

  Environment& environment_;
  sql::Database& database_;
  Keyring keys_;
  prometheus::Counter& offered_;
  prometheus::Counter& abandoned_;
};

}  // namespace

std::unique_ptr<Service> make_service(Environment& environment) {
  return std::make_unique<DrawService>(environment);
}

}  // namespace arbiter::draw
