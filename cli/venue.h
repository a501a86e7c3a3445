// Where a client command plays: the server named by --server, or else one that it starts.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/interruptible.h"
#include "cli/own_server.h"
#include "libs/client/connection.h"
#include "libs/client/troupe.h"
#include "libs/config/table.h"

namespace arbiter::cli {

// Declares --server. An empty `address` stands for a server of the command's own.
void declare_server(config::Table& table, std::string& address);

class Venue {
 public:
  explicit Venue(Interrupt& interrupt) : interrupt_(interrupt) {}

  // Starts `arbiter up` if `address` is empty, saying on standard error which settings it relaxed.
  Task<Status> open(std::string address);

  client::Connection& connection() { return *connection_; }

  // Null for a server that was named.
  const OwnServer* own_server() const { return own_server_ ? &*own_server_ : nullptr; }

  // The pool of that name. With no name, the first that a guest can play standard chess in.
  StatusOr<Terms> find_pool(std::string_view name) const;

  // Plays the programme in that default pool. How its games went is for the programme to tell.
  Task<Status> stage(client::Programme& programme, int games_at_once);

 private:
  Interrupt& interrupt_;
  std::optional<OwnServer> own_server_;
  std::optional<client::Connection> connection_;
};

}  // namespace arbiter::cli
