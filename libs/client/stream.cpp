#include "libs/client/stream.h"

#include <deque>
#include <optional>
#include <utility>

#include "arbiter/api/v1/game.pb.h"
#include "arbiter/api/v1/presence.pb.h"
#include "arbiter/api/v1/queue.pb.h"
#include "libs/async/signal.h"
#include "libs/base/reasons.h"

namespace arbiter::client {
namespace {

namespace v1 = api::v1;

// By then the next heartbeat has called for another.
constexpr std::chrono::seconds kTimeToKeepAlive{3};

// One try is enough, since a lease outlasts two that fail. If the lease is gone, the stream itself says so.
// NOLINTNEXTLINE(performance-unnecessary-value-param): the coroutine outlives its caller's arguments
Task<void> keep_alive(Connection& connection, std::string token, std::string stream_id) {
  v1::KeepAliveRequest request;
  request.set_stream_id(std::move(stream_id));
  const rpc::Call call{.bearer = std::move(token), .deadline = async::Steady::now() + kTimeToKeepAlive};
  const auto kept = co_await connection.call_once<v1::KeepAliveResponse>(call, request);
  kept.status().IgnoreError();
}

// Each of these keeps a response for the owner, and says whether more are to come.
bool keep(v1::WatchGameResponse&& response, std::deque<v1::WatchGameResponse>& unread,
          v1::WatchGameRequest& resumption) {
  if (!response.has_event()) return true;
  resumption.set_after_cursor(response.event().cursor());
  unread.push_back(std::move(response));
  return !unread.back().event().has_settled();
}

bool keep(v1::WatchLobbyResponse&& response, std::deque<v1::WatchLobbyResponse>& unread,
          v1::WatchLobbyRequest& /*resumption*/) {
  unread.clear();
  unread.push_back(std::move(response));
  return true;
}

}  // namespace

template <class Request, class Response>
struct Stream<Request, Response>::Line {
  Line(const Account& account, Request request)
      : account(&account), connection(account.connection()), request(std::move(request)) {}

  bool wanted() const { return account != nullptr && !connection.hung_up(); }

  const Account* account;  // null once the stream is destroyed
  Connection& connection;
  Request request;
  std::optional<rpc::Reader> reader;
  bool listening = false;
  std::deque<Response> unread;
  Status error;  // comes after all that is unread
  async::Signal news;
};

template <class Request, class Response>
Stream<Request, Response>::Stream(const Account& account, Request request)
    : line_(std::make_shared<Line>(account, std::move(request))) {}

template <class Request, class Response>
Stream<Request, Response>::~Stream() {
  line_->account = nullptr;
  if (line_->reader) line_->reader->cancel();
}

template <class Request, class Response>
Task<StatusOr<Response>> Stream<Request, Response>::read(Deadline deadline) {
  Line& line = *line_;
  while (line.unread.empty()) {
    if (!line.error.ok()) co_return std::exchange(line.error, OkStatus());
    if (!std::exchange(line.listening, true)) line.connection.background_.spawn(listen(line_));
    const async::Steady::time_point now = async::Steady::now();
    if (now >= deadline) co_return kWaitedTooLong("the server had no news in time");
    if (deadline == kNever) {
      co_await line.news.wait();
    } else {
      co_await line.news.wait_for(deadline - now);
    }
  }
  Response response = std::move(line.unread.front());
  line.unread.pop_front();
  co_return std::move(response);
}

template <class Request, class Response>
Task<void> Stream<Request, Response>::listen(std::shared_ptr<Line> line) {
  Connection::Outage outage;
  Status status;
  while (status.ok() && line->wanted()) {
    const Status heard = co_await hear_out(*line, outage);
    line->reader.reset();
    if (heard.ok() || !line->wanted()) break;
    status = co_await line->connection.wait_out(outage, heard);
  }
  line->error = line->wanted() ? status : kHungUp("the connection was closed");
  line->listening = false;
  line->news.notify();
}

// One opening, to its last response or to what breaks it.
template <class Request, class Response>
Task<Status> Stream<Request, Response>::hear_out(Line& line, Connection::Outage& outage) {
  const std::shared_ptr<rpc::Channel> channel = line.connection.channel_;
  const rpc::Call call{.bearer = line.account->token()};
  line.reader.emplace(channel->watch<Response>(call, line.request));
  bool lease_is_new = true;
  for (bool more = true; more;) {
    Response response;
    CO_TRY_OK(co_await hear(line, *channel, response));
    if (!line.wanted()) break;
    outage = {};
    if (!response.heartbeat().stream_id().empty() && !std::exchange(lease_is_new, false)) {
      line.connection.background_.spawn(
          keep_alive(line.connection, line.account->token(), response.heartbeat().stream_id()));
    }
    more = keep(std::move(response), line.unread, line.request);
    line.news.notify();
  }
  co_return OkStatus();
}

template <class Request, class Response>
Task<Status> Stream<Request, Response>::hear(Line& line, const rpc::Channel& channel, Response& response) {
  Connection& connection = line.connection;
  async::Loop& loop = async::Loop::current();
  bool silent = false;
  const auto timer = loop.at(async::Steady::now() + connection.patience_.silence, [&] {
    silent = true;
    line.reader->cancel();
  });
  connection.reading_.insert(&*line.reader);
  const StatusOr<bool> more = co_await line.reader->read(response);
  connection.reading_.erase(&*line.reader);
  if (silent) {
    connection.redial(channel);
    co_return reason::kUnavailable("the server said nothing for {} ms", connection.patience_.silence.count());
  }
  loop.cancel(timer);
  CO_TRY_OK(more.status());
  co_return *more ? OkStatus() : reason::kUnavailable("the server ended the stream early");
}

template class Stream<v1::WatchGameRequest, v1::WatchGameResponse>;
template class Stream<v1::WatchLobbyRequest, v1::WatchLobbyResponse>;

}  // namespace arbiter::client
