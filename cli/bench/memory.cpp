#include "cli/bench/memory.h"

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/files.h"
#include "libs/base/text.h"

namespace arbiter::cli::bench {
namespace {

struct Process {
  long pid;
  long parent;
  long resident_kibibytes;
};

// From a line such as "PPid:\t12". It is 0 if there is no such line.
long number_after(const std::string& status, std::string_view label) {
  const std::size_t at = status.find(label);
  return at == std::string::npos ? 0 : std::strtol(&status[at + label.size()], nullptr, 10);
}

std::vector<Process> all_processes() {
  std::vector<Process> processes;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator("/proc")) {
    if (!parse_unsigned(entry.path().filename().string())) continue;
    // A process may end between the listing and the reading.
    const StatusOr<std::string> status = read_file(entry.path() / "status", 1);
    if (!status.ok()) continue;
    processes.push_back({number_after(*status, "\nPid:"), number_after(*status, "\nPPid:"),
                         number_after(*status, "\nVmRSS:")});
  }
  return processes;
}

long family_kibibytes(const std::vector<Process>& processes, long root) {
  long total = 0;
  for (const Process& process : processes) {
    if (process.pid == root) total += process.resident_kibibytes;
    if (process.parent == root) total += family_kibibytes(processes, process.pid);
  }
  return total;
}

}  // namespace

double resident_mebibytes(pid_t root) {
  return static_cast<double>(family_kibibytes(all_processes(), root)) / 1024;
}

}  // namespace arbiter::cli::bench
