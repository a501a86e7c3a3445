// grpc.reflection.v1.ServerReflection, and v1alpha, which is the same on the wire.
#include <google/protobuf/descriptor.pb.h>

#include <set>

#include "grpc/reflection/v1/reflection.pb.h"
#include "grpc/reflection/v1alpha/reflection.pb.h"
#include "libs/rpc/router.h"
#include "libs/rpc/standard_services.h"

namespace arbiter::rpc {
namespace {

using google::protobuf::FileDescriptor;
using Request = grpc::reflection::v1::ServerReflectionRequest;
using Response = grpc::reflection::v1::ServerReflectionResponse;

void add_with_imports(const FileDescriptor* file, std::set<const FileDescriptor*>& added,
                      Response& response) {
  if (!added.insert(file).second) return;
  google::protobuf::FileDescriptorProto proto;
  file->CopyTo(&proto);
  response.mutable_file_descriptor_response()->add_file_descriptor_proto(proto.SerializeAsString());
  for (int i = 0; i < file->dependency_count(); ++i) add_with_imports(file->dependency(i), added, response);
}

Response answer(const Router& router, const Request& request) {
  const google::protobuf::DescriptorPool& pool = *google::protobuf::DescriptorPool::generated_pool();
  Response response;
  *response.mutable_original_request() = request;
  const FileDescriptor* file = nullptr;
  switch (request.message_request_case()) {
    case Request::kListServices:
      for (const std::string& name : router.services()) {
        response.mutable_list_services_response()->add_service()->set_name(name);
      }
      return response;
    case Request::kAllExtensionNumbersOfType:
      response.mutable_all_extension_numbers_response()->set_base_type_name(
          request.all_extension_numbers_of_type());
      return response;
    case Request::kFileByFilename:
      file = pool.FindFileByName(request.file_by_filename());
      break;
    case Request::kFileContainingSymbol:
      file = pool.FindFileContainingSymbol(request.file_containing_symbol());
      break;
    default:
      break;
  }
  if (file) {
    std::set<const FileDescriptor*> added;
    add_with_imports(file, added, response);
  } else {
    response.mutable_error_response()->set_error_code(static_cast<int>(StatusCode::kNotFound));
    response.mutable_error_response()->set_error_message("no such file or symbol");
  }
  return response;
}

Task<Status> converse(const Router& router, const Route& route, const Call& /*call*/, Exchange& exchange) {
  while (true) {
    Request request;
    CO_TRY(const bool asked, co_await exchange.read(request, route.limit));
    if (!asked) co_return OkStatus();
    const Response response = answer(router, request);
    CO_TRY_OK(co_await exchange.write(response));
  }
}

}  // namespace

void add_reflection(Router& router) {
  namespace alpha = grpc::reflection::v1alpha;
  for (const Method* method :
       {&method_of<Request, Response>(),
        &method_of<alpha::ServerReflectionRequest, alpha::ServerReflectionResponse>()}) {
    router.add("reflection", *method, std::bind_front(converse, std::cref(router))).needs_credential = false;
  }
}

}  // namespace arbiter::rpc
