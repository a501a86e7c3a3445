#include "libs/rpc/method.h"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>

#include <stdexcept>

namespace arbiter::rpc {

Method find_method(const google::protobuf::Descriptor* request,
                   const google::protobuf::Descriptor* response) {
  const google::protobuf::FileDescriptor* file = request->file();
  for (int s = 0; s < file->service_count(); ++s) {
    const google::protobuf::ServiceDescriptor* service = file->service(s);
    for (int m = 0; m < service->method_count(); ++m) {
      const google::protobuf::MethodDescriptor* method = service->method(m);
      if (method->input_type() != request || method->output_type() != response) continue;
      return {method, fmt::format("/{}/{}", service->full_name(), method->name())};
    }
  }
  throw std::logic_error(
      fmt::format("no RPC takes {} and returns {}", request->full_name(), response->full_name()));
}

}  // namespace arbiter::rpc
