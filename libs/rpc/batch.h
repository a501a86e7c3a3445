// Calls that carry many items, so that the items share the cost of a hop. A batched RPC's request has
// `repeated Item items`, each with a `trace_id`; its response has `repeated Result results`, each with an
// `error`.
#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "libs/async/scope.h"
#include "libs/base/reasons.h"
#include "libs/rpc/channel.h"
#include "libs/rpc/errors.h"
#include "libs/rpc/router.h"

namespace arbiter::rpc {

// Fills batches the way a database fills a group commit: it sends at once when idle, and gathers while calls
// are in flight. It never waits on a timer. It must outlive the submit() calls.
template <class Request, class Response>
class Batcher {
 public:
  using Item = Request::Item;
  using Result = Response::Result;

  explicit Batcher(Channel& channel) : channel_(channel) {}

  Task<StatusOr<Result>> submit(const Call& call, Item& item) {
    if (waiting_.size() >= kMostWaiting) co_return reason::kOverloaded("too many requests are waiting");
    item.set_trace_id(call.trace_id);
    Waiting waiting{&item, call.deadline};
    waiting_.push_back(&waiting);
    if (!gathering_ && worth_a_call()) senders_.spawn(send_all());
    co_return co_await waiting.result.wait();
  }

 private:
  static constexpr std::size_t kMostInFlight = 8;
  static constexpr std::size_t kMostInBatch = 32;
  static constexpr std::size_t kMostWaiting = 50'000;

  struct Waiting {
    Item* item;
    async::Steady::time_point deadline;
    async::Slot<StatusOr<Result>> result;
  };

  // Beside calls in flight, only a full batch gets one more. Several small ones keep every stage busy, where
  // one large one would leave each idle in turn.
  bool worth_a_call() const {
    return senders_.size() < 2 || (senders_.size() < kMostInFlight && waiting_.size() >= kMostInBatch);
  }

  Task<void> send_all() {
    // Items that one event sets off travel together.
    gathering_ = true;
    co_await async::Yield();
    gathering_ = false;
    while (!waiting_.empty()) {
      if (waiting_.size() >= 2 * kMostInBatch && !gathering_ && worth_a_call()) senders_.spawn(send_all());
      co_await send();
    }
  }

  Task<void> send() {
    Call call{.deadline = async::Steady::now()};
    Request request;
    std::vector<Waiting*> sent;
    for (; !waiting_.empty() && sent.size() < kMostInBatch; waiting_.pop_front()) {
      Waiting* next = waiting_.front();
      if (next->deadline <= async::Steady::now()) {
        next->result.set(absl::DeadlineExceededError("the request waited too long to be sent"));
        continue;
      }
      call.deadline = std::max(call.deadline, next->deadline);
      call.trace_id = next->item->trace_id();
      *request.add_items() = *next->item;
      sent.push_back(next);
    }
    if (sent.empty()) co_return;
    StatusOr<Response> response = co_await channel_.call<Response>(call, request);
    if (response.ok() && response->results_size() != request.items_size()) {
      response = reason::kInternal("a batch was answered in part");
    }
    for (std::size_t i = 0; i < sent.size(); ++i) sent[i]->result.set(take(response, static_cast<int>(i)));
  }

  static StatusOr<Result> take(StatusOr<Response>& response, int index) {
    if (!response.ok()) return response.status();
    Result& result = *response->mutable_results(index);
    if (result.has_error()) return from_item_error(result.error());
    return std::move(result);
  }

  Channel& channel_;
  std::deque<Waiting*> waiting_;
  bool gathering_ = false;
  async::Scope senders_;
};

template <class Item, class Result, class Handler>
Task<void> serve_item(const Route& route, const Handler& handler, Call call, const Item& item,
                      Result& result) {
  call.trace_id = item.trace_id();
  Status status;
  try {
    StatusOr<Result> outcome = co_await handler(call, item);
    status = outcome.status();
    if (outcome.ok()) result = *std::move(outcome);
  } catch (const std::exception& fault) {
    status = reason::kInternal("{}", fault.what());
  }
  if (!status.ok()) *result.mutable_error() = to_item_error(status);
  route.report(call, "item", status);
}

// Routes a batched RPC to a `handler` of one item: (const Call&, const Item&) -> Task<StatusOr<Result>>.
// The items of a batch run side by side.
template <class Request, class Response, class Handler>
void add_batched(Routes& routes, Handler handler) {
  const Method& method = method_of<Request, Response>();
  routes.add(method,
             [handler = std::move(handler)](const Route& route, const Call& call,
                                            Exchange& exchange) -> Task<Status> {
               Request request;
               CO_TRY_OK(co_await read_request(route, exchange, request));
               Response response;
               async::Scope items;
               const Call shared{.deadline = call.deadline};
               for (const auto& item : request.items()) {
                 items.spawn(serve_item(route, handler, shared, item, *response.add_results()));
               }
               co_await items.join();
               exchange.reply(response);
               co_return OkStatus();
             });
}

}  // namespace arbiter::rpc
