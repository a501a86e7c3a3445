// The subcommands of `arbiter admin`: one for each RPC of the operator API.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "libs/rpc/channel.h"

namespace arbiter::cli {

struct Verb {
  std::string_view name;
  // The request's fields that must be given: "player" by position, "--reference" as a flag. Every other
  // field is a flag that may be left out.
  std::string_view required;
  std::string_view summary;
  // An empty request.
  const rpc::Message* prototype;
  Task<StatusOr<std::unique_ptr<rpc::Message>>> (*send)(rpc::Channel&, const rpc::Call&, const rpc::Message&);
};

// Throws std::logic_error if an RPC has none. The program then does not start, so no test can pass.
std::vector<Verb> admin_verbs();

}  // namespace arbiter::cli
