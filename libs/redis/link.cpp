#include "libs/redis/link.h"

#include <hiredis/hiredis.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include <mutex>
#include <thread>
#include <utility>

#include "libs/async/loop.h"
#include "libs/base/reasons.h"

namespace arbiter::redis {
namespace {

constexpr std::chrono::seconds kTimeToAnswer{5};

Reply copy_of(const redisReply& raw) {
  Reply reply;
  if (raw.type == REDIS_REPLY_INTEGER) {
    reply.kind = Reply::Kind::kInteger;
    reply.integer = raw.integer;
  } else if (raw.type == REDIS_REPLY_ARRAY) {
    reply.kind = Reply::Kind::kArray;
    reply.items.reserve(raw.elements);
    for (std::size_t i = 0; i < raw.elements; ++i) reply.items.push_back(copy_of(*raw.element[i]));
  } else if (raw.type != REDIS_REPLY_NIL) {
    reply.kind = raw.type == REDIS_REPLY_ERROR ? Reply::Kind::kError : Reply::Kind::kText;
    reply.text.assign(raw.str, raw.len);
  }
  return reply;
}

// By hand, as fmt took a tenth of the server's instructions here.
void append_length(std::string& bytes, char mark, std::size_t length) {
  std::array<char, 24> line{mark};
  char* end = std::to_chars(&line[1], &line[21], length).ptr;
  *end++ = '\r';
  *end++ = '\n';
  bytes.append(line.data(), end - line.data());
}

struct Commands {
  std::string bytes;
  std::size_t count = 0;
};

// The socket. It belongs to the pump's thread.
class Socket {
 public:
  explicit Socket(const Address& address)
      : context_(address.port == 0 ? redisConnectUnixNonBlock(address.host.c_str())
                                   : redisConnectNonBlock(address.host.c_str(), address.port),
                 redisFree) {}

  void queue(const Commands& commands) {
    if (unanswered_ == 0) heard_ = async::Steady::now();
    unanswered_ += commands.count;
    redisAppendFormattedCommand(context_.get(), commands.bytes.data(), commands.bytes.size());
    written_ = 0;
  }

  // Writes what it can, waits for the socket or for `doorbell`, and reads what has come.
  StatusOr<std::vector<Reply>> exchange(int doorbell) {
    if (context_->err != 0) return lost();
    // Writing to a socket that is still connecting fails with EAGAIN, like writing to a full one.
    if (written_ == 0 && redisBufferWrite(context_.get(), &written_) != REDIS_OK) return lost();
    std::array<pollfd, 2> waits{
        {{context_->fd, static_cast<short>(written_ == 0 ? POLLIN | POLLOUT : POLLIN), 0},
         {doorbell, POLLIN, 0}}};
    poll(waits.data(), waits.size(), unanswered_ > 0 ? 1000 : -1);
    std::vector<Reply> replies;
    if ((waits[0].revents & ~POLLOUT) == 0) {
      if (unanswered_ == 0 || async::Steady::now() - heard_ < kTimeToAnswer) return replies;
      return reason::kUnavailable("Redis has not answered for {} s", kTimeToAnswer.count());
    }
    if (redisBufferRead(context_.get()) != REDIS_OK) return lost();
    heard_ = async::Steady::now();
    while (true) {
      void* raw = nullptr;
      if (redisGetReplyFromReader(context_.get(), &raw) != REDIS_OK) return lost();
      if (!raw) break;
      replies.push_back(copy_of(*static_cast<redisReply*>(raw)));
      freeReplyObject(raw);
    }
    // A subscriber hears more than it asks.
    unanswered_ -= std::min(unanswered_, replies.size());
    return replies;
  }

 private:
  Status lost() const { return reason::kUnavailable("cannot reach Redis: {}", context_->errstr); }

  std::unique_ptr<redisContext, decltype(&redisFree)> context_;
  int written_ = 1;
  std::size_t unanswered_ = 0;
  async::Steady::time_point heard_;
};

}  // namespace

class Link::Pump : public std::enable_shared_from_this<Pump> {
 public:
  Pump(Address address, std::function<void(Reply)> on_reply, std::function<void(const Status&)> on_lost)
      : address_(std::move(address)), on_reply_(std::move(on_reply)), on_lost_(std::move(on_lost)) {}

  void start() {
    thread_ = std::thread([this] { run(); });
  }

  void stop() {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    eventfd_write(doorbell_, 1);
    thread_.join();
    close(doorbell_);
  }

  void send(std::span<const std::string_view> command) {
    if (gathered_.count++ == 0) loop_.at({}, while_alive([this] { flush(); }));
    append_length(gathered_.bytes, '*', command.size());
    for (const std::string_view word : command) {
      append_length(gathered_.bytes, '$', word.size());
      gathered_.bytes.append(word).append("\r\n");
    }
  }

 private:
  std::function<void()> while_alive(std::function<void()> work) {
    return [weak = weak_from_this(), work = std::move(work)] {
      if (const auto self = weak.lock()) work();
    };
  }

  void flush() {
    {
      const std::scoped_lock lock(mutex_);
      outgoing_.bytes += gathered_.bytes;
      outgoing_.count += gathered_.count;
    }
    gathered_.bytes.clear();
    gathered_.count = 0;
    eventfd_write(doorbell_, 1);
  }

  // Until this has run, the thread sends nothing: every command so far fails, and none is sent late.
  void recover(const Status& why) {
    {
      const std::scoped_lock lock(mutex_);
      outgoing_ = {};
      broken_ = false;
    }
    gathered_ = {};
    on_lost_(why);
  }

  void run() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    std::optional<Socket> socket;
    while (true) {
      eventfd_t rings = 0;
      eventfd_read(doorbell_, &rings);
      Commands commands;
      {
        const std::scoped_lock lock(mutex_);
        if (closing_) return;
        if (!broken_) std::swap(commands, outgoing_);
      }
      if (commands.count > 0) {
        if (!socket) socket.emplace(address_);
        socket->queue(commands);
      }
      if (!socket) {
        pollfd wait{doorbell_, POLLIN, 0};
        poll(&wait, 1, -1);
      } else if (!deliver(socket->exchange(doorbell_))) {
        socket.reset();
      }
    }
  }

  bool deliver(StatusOr<std::vector<Reply>> replies) {
    if (!replies.ok()) {
      {
        const std::scoped_lock lock(mutex_);
        broken_ = true;
      }
      loop_.post(while_alive([this, why = replies.status()] { recover(why); }));
      return false;
    }
    if (replies->empty()) return true;
    loop_.post(while_alive([this, batch = *std::move(replies)]() mutable {
      for (Reply& reply : batch) on_reply_(std::move(reply));
    }));
    return true;
  }

  const Address address_;
  const std::function<void(Reply)> on_reply_;
  const std::function<void(const Status&)> on_lost_;
  async::Loop& loop_ = async::Loop::current();
  const int doorbell_ = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
  Commands gathered_;  // the loop's thread only
  std::mutex mutex_;
  Commands outgoing_;     // guarded by mutex_
  bool broken_ = false;   // guarded by mutex_
  bool closing_ = false;  // guarded by mutex_
  std::thread thread_;
};

Link::Link(Address address, std::function<void(Reply)> on_reply, std::function<void(const Status&)> on_lost)
    : pump_(std::make_shared<Pump>(std::move(address), std::move(on_reply), std::move(on_lost))) {
  pump_->start();
}

Link::~Link() { pump_->stop(); }

void Link::send(std::span<const std::string_view> command) { pump_->send(command); }

}  // namespace arbiter::redis
