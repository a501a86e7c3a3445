#include "libs/rpc/channel.h"

#include <google/protobuf/descriptor.h>

#include <utility>

#include "libs/base/reasons.h"
#include "libs/rpc/core.h"
#include "libs/rpc/errors.h"

namespace arbiter::rpc {

// One call. Its single batch sends the request and receives the status; a stream's responses are read apart.
struct Reader::State {
  ~State() {
    grpc_slice_unref(message);
    grpc_call_unref(call);
  }

  void start(core::Buffer* unary_response) {
    grpc_op& headers = batch.add(GRPC_OP_SEND_INITIAL_METADATA);
    headers.flags = flags;
    headers.data.send_initial_metadata.count = sent.count;
    headers.data.send_initial_metadata.metadata = sent.entries.data();
    batch.add(GRPC_OP_SEND_MESSAGE).data.send_message.send_message = request.bytes;
    batch.add(GRPC_OP_SEND_CLOSE_FROM_CLIENT);
    batch.add(GRPC_OP_RECV_INITIAL_METADATA).data.recv_initial_metadata.recv_initial_metadata =
        &initial.array;
    if (unary_response)
      batch.add(GRPC_OP_RECV_MESSAGE).data.recv_message.recv_message = &unary_response->bytes;
    auto& status = batch.add(GRPC_OP_RECV_STATUS_ON_CLIENT).data.recv_status_on_client;
    status.trailing_metadata = &trailers.array;
    status.status = &code;
    status.status_details = &message;
    batch.start(call);
  }

  Status status() const {
    if (code == GRPC_STATUS_OK) return OkStatus();
    const std::string_view details = trailers.find(core::kStatusDetails);
    Status sent_back = from_wire(static_cast<StatusCode>(code), core::view(message), details);
    if (!details.empty() || !is_transient(sent_back)) return sent_back;
    return located(fmt::format("no answer from {}", method->descriptor->service()->full_name()), sent_back);
  }

  const Method* method = nullptr;
  grpc_call* call = nullptr;
  std::uint32_t flags = 0;
  core::Sent sent;
  core::Buffer request;
  core::Received initial;
  core::Received trailers;
  grpc_status_code code = GRPC_STATUS_UNKNOWN;
  grpc_slice message = grpc_empty_slice();
  core::Batch batch;
};

namespace {

// The core writes into the state until the status has come.
async::detail::Detached free_when_done(std::unique_ptr<Reader::State> state) { co_await state->batch.wait(); }

}  // namespace

Reader::Reader(std::unique_ptr<State> state) : state_(std::move(state)) {}

Reader::Reader(Reader&&) noexcept = default;

Reader::~Reader() {
  if (!state_) return;
  cancel();
  free_when_done(std::move(state_));
}

void Reader::cancel() { grpc_call_cancel(state_->call, nullptr); }

Task<StatusOr<bool>> Reader::read(Message& response) {
  core::Buffer buffer;
  core::Batch batch;
  batch.add(GRPC_OP_RECV_MESSAGE).data.recv_message.recv_message = &buffer.bytes;
  batch.start(state_->call);
  co_await batch.wait();
  if (buffer.bytes) {
    if (!buffer.parse(response)) co_return reason::kInternal("the server sent an unreadable message");
    co_return true;
  }
  co_await state_->batch.wait();
  CO_TRY_OK(state_->status());
  co_return false;
}

Channel::Channel(std::string target, ChannelOptions options)
    : target_(std::move(target)), options_(std::move(options)) {
  std::array arguments{
      grpc_arg{.type = GRPC_ARG_STRING,
               .key = const_cast<char*>(GRPC_ARG_LB_POLICY_NAME),
               .value = {.string = const_cast<char*>("round_robin")}},
      core::integer_arg(GRPC_ARG_ENABLE_HTTP_PROXY, 0),
      core::integer_arg(GRPC_ARG_ENABLE_RETRIES, 0),
      core::integer_arg(GRPC_ARG_ENABLE_CHANNELZ, 0),
      core::integer_arg(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1),
      core::integer_arg(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100),
      core::integer_arg(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500),
      core::integer_arg(GRPC_ARG_MAX_RECEIVE_MESSAGE_LENGTH, 64 << 20),
  };
  const grpc_channel_args args{arguments.size(), arguments.data()};
  grpc_channel_credentials* plain = grpc_insecure_credentials_create();
  channel_ = grpc_channel_create(target_.c_str(), plain, &args);
  grpc_channel_credentials_release(plain);
}

Channel::~Channel() { grpc_channel_destroy(channel_); }

std::unique_ptr<Reader::State> Channel::begin(const Method& method, const Call& call,
                                              const Message& request) {
  auto state = std::make_unique<Reader::State>();
  state->method = &method;
  const gpr_timespec deadline = method.descriptor->server_streaming() ? gpr_inf_future(GPR_CLOCK_MONOTONIC)
                                                                      : core::to_timespec(call.deadline);
  const grpc_slice path = grpc_slice_from_static_buffer(method.path.data(), method.path.size());
  state->call =
      grpc_channel_create_call(channel_, nullptr, 0, core::queue(), path, nullptr, deadline, nullptr);
  if (options_.wait_for_server) state->flags = GRPC_INITIAL_METADATA_WAIT_FOR_READY;
  const std::string& bearer = options_.credential.empty() ? call.bearer : options_.credential;
  if (!bearer.empty()) state->sent.add(core::kAuthorization, "Bearer " + bearer);
  if (!call.trace_id.empty()) state->sent.add(core::kRequestId, call.trace_id);
  state->request.write(request);
  return state;
}

Task<Status> Channel::unary(const Method& method, const Call& call, const Message& request,
                            Message& response) {
  const std::unique_ptr<Reader::State> state = begin(method, call, request);
  core::Buffer buffer;
  state->start(&buffer);
  const bool sent = co_await state->batch.wait();
  if (!sent) co_return reason::kBadRequest("a header holds a character that gRPC cannot send");
  // Nothing here cancels a unary call, so it was a server that is stopping.
  if (state->code == GRPC_STATUS_CANCELLED) co_return reason::kUnavailable("{} is stopping", target_);
  CO_TRY_OK(state->status());
  if (!buffer.parse(response)) co_return reason::kInternal("the server sent an unreadable message");
  co_return OkStatus();
}

Reader Channel::open(const Method& method, const Call& call, const Message& request) {
  std::unique_ptr<Reader::State> state = begin(method, call, request);
  state->start(nullptr);
  return Reader(std::move(state));
}

}  // namespace arbiter::rpc
