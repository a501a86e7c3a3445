#include "libs/rpc/json.h"

#include <absl/strings/ascii.h>
#include <google/protobuf/message.h>
#include <google/protobuf/stubs/common.h>
#include <google/protobuf/util/json_util.h>

#include <stdexcept>

#include "libs/base/reasons.h"
#include "libs/base/text.h"

namespace arbiter::rpc {

std::string to_json(const Message& message, bool indented) {
  google::protobuf::util::JsonPrintOptions options;
  options.add_whitespace = indented;
  options.preserve_proto_field_names = true;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
  if (!status.ok()) throw std::logic_error(status.ToString());
  return json;
}

Status from_json(std::string_view json, Message& message) {
  const auto status = google::protobuf::util::JsonStringToMessage({json.data(), json.size()}, &message);
  if (status.ok()) return OkStatus();
  // The parser's message shows the place on further lines, with a caret beneath it.
  std::string cause(status.message());
  cause = cause.substr(0, cause.rfind('\n'));
  std::replace(cause.begin(), cause.end(), '\n', ' ');
  absl::RemoveExtraAsciiWhitespace(&cause);
  const std::string shown = excerpt(cause, 200);
  return reason::kBadRequest("not valid JSON for a {}: {}", message.GetDescriptor()->name(),
                             shown.substr(1, shown.size() - 2));
}

}  // namespace arbiter::rpc
