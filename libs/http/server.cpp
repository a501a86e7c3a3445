#include "libs/http/server.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/beast/http/string_body.hpp>

#include <array>
#include <cctype>
#include <deque>
#include <limits>
#include <optional>
#include <thread>

#include "libs/async/scope.h"
#include "libs/base/reasons.h"

namespace arbiter::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using Tcp = asio::ip::tcp;
using Error = boost::system::error_code;

constexpr std::chrono::seconds kTimeToRead{60};
constexpr std::chrono::seconds kTimeToWrite{10};
constexpr std::chrono::seconds kTimeToLinger{2};

constexpr std::uint32_t kHeaderLimit = 32 << 10;

class Connection;

// What a connection needs of its server. Both are called on the sockets' thread.
struct Host {
  const Options& options;
  async::Loop& loop;
  std::function<void(std::shared_ptr<Connection>, Request)> handle;
};

// A proxy may send the whole URL.
std::string path_of(std::string target) {
  target.resize(std::min(target.size(), target.find('?')));
  const std::size_t scheme = target.find("://");
  if (target.starts_with('/') || scheme == std::string::npos) return target;
  const std::size_t path = target.find('/', scheme + 3);
  return path == std::string::npos ? "/" : target.substr(path);
}

std::string head_of(const Response& response, std::string_view framing, bool keep_alive) {
  const auto phrase = beast::http::obsolete_reason(beast::http::int_to_status(response.status));
  std::string head = fmt::format(
      "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nX-Content-Type-Options: nosniff\r\n{}{}", response.status,
      std::string(phrase), response.content_type, framing, keep_alive ? "" : "Connection: close\r\n");
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  return head + "\r\n";
}

// One client's socket. The methods of Responder run on the loop, and all others on the sockets' thread.
class Connection final : public Responder, public std::enable_shared_from_this<Connection> {
 public:
  Connection(const Host& host, Tcp::socket socket)
      : host_(host), executor_(socket.get_executor()), socket_(std::move(socket)), timer_(executor_) {}

  void open() {
    if (!host_.options.adopt_http2) return read_head();
    close_after(kTimeToRead);
    socket_.async_receive(asio::buffer(scratch_), Tcp::socket::message_peek,
                          then(&Connection::choose_protocol));
  }

  void respond(Response response) override {
    on_socket_thread([this, response = std::move(response)] { send_whole(response); });
  }

  void begin(Response head) override {
    on_socket_thread([this, head = std::move(head)] {
      keep_alive_ = false;
      // The second header keeps nginx from holding events back.
      send(head_of(head, chunked_ ? "Transfer-Encoding: chunked\r\nX-Accel-Buffering: no\r\n" : "", false),
           {});
      read_until_closed();
    });
  }

  Task<bool> write(std::string chunk) override {
    async::Slot<bool> sent;
    on_socket_thread([this, &chunk, &sent] {
      send(chunked_ ? fmt::format("{:x}\r\n{}\r\n", chunk.size(), chunk) : chunk,
           [this, &sent](bool ok) { host_.loop.post([&sent, ok] { sent.set(ok); }); });
    });
    co_return co_await sent.wait();
  }

  void end() override {
    on_socket_thread([this] { send(chunked_ ? "0\r\n\r\n" : "", [this](bool /*ok*/) { close(); }); });
  }

  void on_close(std::function<void()> notice) override { *on_close_ = std::move(notice); }

 private:
  struct Outgoing {
    std::string bytes;
    std::function<void(bool)> done;
  };

  // One handler type for every operation keeps Asio's templates, and so the build, small.
  std::function<void(Error, std::size_t)> then(void (Connection::*next)(Error, std::size_t)) {
    return std::bind_front(next, shared_from_this());
  }

  void on_socket_thread(std::function<void()> work) {
    asio::post(executor_, [self = shared_from_this(), work = std::move(work)] { work(); });
  }

  void choose_protocol(Error error, std::size_t size) {
    if (error) return close();
    if (!std::string_view(scratch_.data(), size).starts_with("PRI ")) return read_head();
    timer_.cancel();
    socket_.native_non_blocking(true);
    host_.loop.post([&adopt = host_.options.adopt_http2, socket = socket_.release()] { adopt(socket); });
  }

  void read_head() {
    parser_.emplace();
    parser_->header_limit(kHeaderLimit);
    // The path's own limit is known only once the head is in.
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    // Some clients end a body with a line break that is no part of it.
    while (buffer_.size() > 0 && std::isspace(*static_cast<const unsigned char*>(buffer_.data().data())) != 0)
      buffer_.consume(1);
    close_after(kTimeToRead);
    beast::http::async_read_header(socket_, buffer_, *parser_, then(&Connection::read_body));
  }

  void read_body(Error error, std::size_t size) {
    if (error || parser_->is_done()) return dispatch(error, size);
    limit_ = host_.options.body_limit(path_of(std::string(parser_->get().target())));
    declared_ = parser_->content_length().value_or(0);
    if (declared_ > limit_) return dispatch(beast::http::error::body_limit, size);
    parser_->body_limit(limit_);
    if (beast::iequals(parser_->get()[beast::http::field::expect], "100-continue")) {
      Error ignored;
      socket_.send(asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")), 0, ignored);
    }
    beast::http::async_read(socket_, buffer_, *parser_, then(&Connection::dispatch));
  }

  void dispatch(Error error, std::size_t /*size*/) {
    timer_.cancel();
    auto& message = parser_->get();
    const bool too_large = error == beast::http::error::body_limit;
    keep_alive_ = !error && message.version() >= 11 && message.keep_alive();
    chunked_ = message.version() >= 11;
    head_only_ = message.method() == beast::http::verb::head;
    if (error && !too_large) {
      if (!parser_->got_some()) return close();
      if (error == beast::http::error::header_limit) {
        return send_whole({431, "text/plain",
                           fmt::format("the headers are over the limit of {} KiB\n", kHeaderLimit >> 10)});
      }
      return send_whole(
          {400, "text/plain", fmt::format("not a valid HTTP/1.1 request: {}\n", error.message())});
    }
    Request request{.method = std::string(message.method_string()),
                    .path = path_of(std::string(message.target()))};
    for (const auto& field : message) {
      std::string name(field.name_string());
      for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      request.headers[name] = std::string(field.value());
    }
    if (!too_large) request.body = std::move(message.body());
    request.declared_size = too_large ? std::max(declared_, limit_ + 1) : request.body.size();
    host_.handle(shared_from_this(), std::move(request));
  }

  void send_whole(const Response& response) {
    const std::string length = fmt::format("Content-Length: {}\r\n", response.body.size());
    send(head_of(response, length, keep_alive_) + (head_only_ ? "" : response.body), [this](bool ok) {
      if (ok && keep_alive_) return read_head();
      // Closing with the request's body unread would reset the connection, and lose the answer.
      Error ignored;
      socket_.shutdown(Tcp::socket::shutdown_send, ignored);  // NOLINT(bugprone-unused-return-value)
      close_after(kTimeToLinger);
      read_until_closed();
    });
  }

  void send(std::string bytes, std::function<void(bool)> done) {
    outgoing_.push_back({std::move(bytes), std::move(done)});
    if (outgoing_.size() == 1) send_next();
  }

  void send_next() {
    close_after(kTimeToWrite);
    asio::async_write(socket_, asio::buffer(outgoing_.front().bytes), then(&Connection::sent));
  }

  void sent(Error error, std::size_t /*size*/) {
    timer_.cancel();
    const std::function<void(bool)> done = std::move(outgoing_.front().done);
    outgoing_.pop_front();
    if (!outgoing_.empty()) send_next();
    if (done) done(!error);
  }

  void read_until_closed() { socket_.async_read_some(asio::buffer(scratch_), then(&Connection::discard)); }

  void discard(Error error, std::size_t /*size*/) {
    if (!error) return read_until_closed();
    close();
    host_.loop.post([weak = std::weak_ptr(on_close_)] {
      const auto notice = weak.lock();
      if (notice && *notice) (*notice)();
    });
  }

  void close_after(std::chrono::seconds limit) {
    timer_.expires_after(limit);
    timer_.async_wait([self = shared_from_this()](Error error) {
      if (!error) self->close();
    });
  }

  void close() {
    Error ignored;
    socket_.close(ignored);  // NOLINT(bugprone-unused-return-value)
    timer_.cancel();
  }

  const Host& host_;
  const Tcp::socket::executor_type executor_;
  Tcp::socket socket_;
  asio::steady_timer timer_;
  beast::flat_buffer buffer_;
  std::optional<beast::http::request_parser<beast::http::string_body>> parser_;
  std::array<char, 1024> scratch_{};
  std::deque<Outgoing> outgoing_;
  std::size_t limit_ = 0;
  std::size_t declared_ = 0;
  bool keep_alive_ = false;
  bool chunked_ = true;
  bool head_only_ = false;
  // The function is read and written on the loop only.
  const std::shared_ptr<std::function<void()>> on_close_ = std::make_shared<std::function<void()>>();
};

Status listen(Tcp::acceptor& acceptor, const std::string& host, int port) {
  try {
    Tcp::resolver resolver(acceptor.get_executor());
    const Tcp::endpoint endpoint = *resolver.resolve(host, std::to_string(port)).begin();
    acceptor = Tcp::acceptor(acceptor.get_executor(), endpoint);
    return OkStatus();
  } catch (const boost::system::system_error& failure) {
    if (failure.code() == asio::error::address_in_use) {
      return reason::kUnavailable("port {} on {} is taken by another program", port, host);
    }
    return reason::kUnavailable("cannot listen on {}:{}: {}", host, port, failure.code().message());
  }
}

class AsioServer final : public Server {
 public:
  explicit AsioServer(Options options)
      : options_(std::move(options)),
        host_{options_, async::Loop::current(), std::bind_front(&AsioServer::hand_over, this)} {}

  Status open() {
    TRY_OK(listen(acceptor_, options_.host, options_.port));
    port_ = acceptor_.local_endpoint().port();
    accept();
    thread_ = std::thread([this] {
      const auto running = asio::make_work_guard(context_);
      context_.run();
    });
    return OkStatus();
  }

  int port() const override { return port_; }

  Task<void> stop() override {
    asio::post(context_, [this] { acceptor_.close(); });
    co_await handlers_.stop();
    // The last answers are written by now, or soon; a client that does not read them is not waited for.
    co_await async::sleep(std::chrono::milliseconds(20));
    context_.stop();
    thread_.join();
    // What the thread posted last may hold connections, which must not outlive their context.
    async::Signal flushed;
    host_.loop.post([&flushed] { flushed.notify(); });
    co_await flushed.wait();
  }

 private:
  void accept() {
    acceptor_.async_accept([this](Error error, Tcp::socket socket) {
      if (!acceptor_.is_open()) return;
      if (error) {
        // Most likely out of descriptors: trying again at once would spin.
        pause_.expires_after(std::chrono::milliseconds(100));
        return pause_.async_wait([this](Error /*error*/) { accept(); });
      }
      socket.set_option(Tcp::no_delay(true), error);  // NOLINT(bugprone-unused-return-value)
      std::make_shared<Connection>(host_, std::move(socket))->open();
      accept();
    });
  }

  void hand_over(std::shared_ptr<Connection> connection, Request request) {
    host_.loop.post([this, connection = std::move(connection), request = std::move(request)]() mutable {
      if (handlers_.stopping()) return connection->respond({503, "text/plain", "the server is stopping\n"});
      handlers_.spawn(handle(connection, std::move(request)));
    });
  }

  // NOLINTNEXTLINE(performance-unnecessary-value-param): the coroutine outlives its caller's argument
  Task<void> handle(std::shared_ptr<Connection> connection, Request request) const {
    co_await options_.handler(request, *connection);
  }

  const Options options_;
  const Host host_;
  asio::io_context context_{1};
  Tcp::acceptor acceptor_{context_};
  asio::steady_timer pause_{context_};
  int port_ = 0;
  std::thread thread_;
  async::Scope handlers_;  // the loop's thread only
};

}  // namespace

StatusOr<std::unique_ptr<Server>> Server::start(Options options) {
  auto server = std::make_unique<AsioServer>(std::move(options));
  TRY_OK(server->open());
  return server;
}

Status check_port(const std::string& host, int port) {
  asio::io_context context;
  Tcp::acceptor acceptor(context);
  return listen(acceptor, host, port);
}

}  // namespace arbiter::http
