#include "cli/play/password.h"

#include <termios.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "cli/interruptible.h"
#include "libs/base/reasons.h"

namespace arbiter::cli::play {
namespace {

constexpr const char* kVariable = "ARBITER_PASSWORD";

StatusOr<std::string> ask(std::string_view prompt) {
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) {
    return reason::kBadPassword("there is no terminal on which to ask for the password: set {}", kVariable);
  }
  // Ctrl-C ends the line instead of the program, which would hand the shell a terminal that does not echo.
  termios quiet = usual;
  quiet.c_lflag &= ~static_cast<tcflag_t>(ECHO | ISIG);
  quiet.c_cc[VEOL] = usual.c_cc[VINTR];
  tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
  fmt::print(stderr, "{}", prompt);

  std::string typed;
  char key = 0;
  while (read(STDIN_FILENO, &key, 1) == 1 && key != '\n' && static_cast<cc_t>(key) != usual.c_cc[VINTR]) {
    typed += key;
  }
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  fmt::print(stderr, "\n");
  if (key != '\n') return kInterrupted("interrupted");
  return typed;
}

}  // namespace

StatusOr<std::string> find_password(bool fresh) {
  const char* given = std::getenv(kVariable);
  if (given && *given != '\0') return given;
  TRY(std::string password, ask(fresh ? "Choose a password: " : "Password: "));
  if (!fresh) return password;
  TRY(const std::string repeated, ask("Type it again: "));
  if (repeated != password) return reason::kBadPassword("the two passwords differ");
  return password;
}

}  // namespace arbiter::cli::play
