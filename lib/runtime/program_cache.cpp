#include "runtime/program_cache.hpp"

#include <fmt/core.h>

#include <array>
#include <atidlas/error.hpp>
#include <mutex>
#include <vector>

#include "runtime/hash.hpp"

namespace atidlas::runtime {
namespace {

/// Of the contexts that want one program, the first compiles it and the others find it on disk.
/// PoCL 3.1 can abort if one asks for a binary while another runs the same kernel.
std::mutex& lock_for(std::string const& name) {
  static std::array<std::mutex, 64> locks;
  return locks.at(std::hash<std::string>{}(name) % locks.size());
}

}  // namespace

program_cache::program_cache(driver::queue const& queue, detail::device_info const& device,
                             std::filesystem::path folder)
    : probe_queue_(queue.context(), queue.device()),
      options_(device.rounds_division ? "-cl-fp32-correctly-rounded-divide-sqrt" : ""),
      toolchain_(fmt::format("{}\n{}\n{}\n", device.name, device.driver, options_)),
      disk_(std::move(folder)) {}

driver::program& program_cache::get(std::string const& source, signature arguments) {
  const std::string name = digest(toolchain_ + source);
  if (const auto found = programs_.find(name); found != programs_.end()) return found->second;
  return programs_.emplace(name, load_or_compile(name, source, arguments)).first->second;
}

bool program_cache::proves(std::string const& claim, std::function<bool()> const& test) const {
  const std::string name = digest(toolchain_ + claim);
  if (disk_.load(name)) return true;
  const bool holds = test();
  if (holds) disk_.store(name, claim);
  return holds;
}

driver::program program_cache::load_or_compile(std::string const& name, std::string const& source,
                                               signature arguments) {
  const std::lock_guard one_at_a_time(lock_for(name));
  if (const auto binary = disk_.load(name)) {
    try {
      return probed(driver::program::from_binary(probe_queue_, *binary, options_), arguments);
    } catch (error const&) {  // NOLINT(bugprone-empty-catch): a driver may refuse its own binary.
    }
  }
  ++compilations_;
  driver::program built =
      probed(driver::program::from_source(probe_queue_, source, options_), arguments);
  if (!disk_.is_off()) disk_.store(name, built.binary());  // PoCL compiles again to give one.
  return built;
}

// Launches each kernel once on an empty problem. That is the one test of whether a device can run
// it, with its registers and local memory, and it fails before a user's array is touched. It also
// makes drivers that finish compiling at the first launch do so now, so the saved binary is whole.
// It has a queue of its own, so as not to wait for work that the user enqueued.
driver::program program_cache::probed(driver::program built, signature arguments) try {
  const std::vector<std::byte> zeros(arguments.numbers_bytes);
  const driver::buffer image =
      arguments.ends_with_image ? probe_queue_.allocate_image({1, 1}) : nullptr;
  for (driver::kernel& kernel : built.kernels()) {
    if (kernel.group_size()[0] == 0) {
      throw compile_error(
          fmt::format("the kernel {} does not declare its reqd_work_group_size", kernel.name()));
    }
    kernel.set_first(zeros);
    const int last = kernel.argument_count() - 1;
    for (int index = 1; index <= last; ++index)
      kernel.set(index, index == last ? image.get() : nullptr);
    probe_queue_.launch(kernel.get(), {1, 1, 1}, kernel.group_size());
  }
  probe_queue_.finish();
  return built;
} catch (device_error const&) {
  // With some drivers, a queue on which a command has failed takes no more.
  probe_queue_ = driver::queue(probe_queue_.context(), probe_queue_.device());
  throw;
}

}  // namespace atidlas::runtime
