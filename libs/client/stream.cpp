#include "libs/client/stream.h"

#include "libs/base/reasons.h"

namespace arbiter::client {
namespace {

// A live stream has a heartbeat several times as often.
constexpr std::chrono::seconds kLongestSilence{10};

}  // namespace

Task<Status> Stream::read(rpc::Message& response) {
  Connection::Outage outage;
  while (!connection_.hung_up()) {
    if (!reader_) reader_.emplace(open_(connection_.channel_));
    const Status status = co_await read_once(response);
    if (status.ok()) co_return status;
    reader_.reset();
    if (!connection_.hung_up()) CO_TRY_OK(co_await connection_.wait_out(outage, status));
  }
  co_return kHungUp("the connection was closed");
}

Task<Status> Stream::read_once(rpc::Message& response) {
  async::Loop& loop = async::Loop::current();
  bool silent = false;
  const auto timer = loop.at(async::Steady::now() + kLongestSilence, [&] {
    silent = true;
    reader_->cancel();
  });
  connection_.reading_.insert(&*reader_);
  const StatusOr<bool> more = co_await reader_->read(response);
  connection_.reading_.erase(&*reader_);
  if (silent) co_return reason::kUnavailable("the server said nothing for {} s", kLongestSilence.count());
  loop.cancel(timer);
  CO_TRY_OK(more.status());
  co_return *more ? OkStatus() : reason::kUnavailable("the server ended the stream early");
}

}  // namespace arbiter::client
