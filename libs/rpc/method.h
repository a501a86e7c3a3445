// Finds an RPC from its request type. Every RPC has a request type of its own, which `buf lint` enforces.
#pragma once

#include <string>

namespace google::protobuf {
class Descriptor;
class Message;
class MethodDescriptor;
}  // namespace google::protobuf

namespace arbiter::rpc {

using Message = google::protobuf::Message;

struct Method {
  const google::protobuf::MethodDescriptor* descriptor;
  std::string path;  // "/package.Service/Method"
};

// Throws std::logic_error unless an RPC takes `request` and returns `response`.
Method find_method(const google::protobuf::Descriptor* request, const google::protobuf::Descriptor* response);

template <class Request, class Response>
const Method& method_of() {
  static const Method method = find_method(Request::descriptor(), Response::descriptor());
  return method;
}

}  // namespace arbiter::rpc
