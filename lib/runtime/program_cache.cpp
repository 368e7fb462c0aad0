#include "runtime/program_cache.hpp"

#include <fmt/core.h>

#include <atidlas/error.hpp>
#include <condition_variable>
#include <set>
#include <utility>
#include <vector>

#include "runtime/hash.hpp"

namespace atidlas::runtime {
namespace {

/// Of the contexts that want one program, the first compiles it and the others find it on disk.
/// PoCL 3.1 can abort if one asks for a binary while another runs the same kernel.
class name_lock {
 public:
  explicit name_lock(std::string const& name) {
    std::unique_lock lock(all().mutex);
    all().has_changed.wait(lock, [&] { return !all().held.contains(name); });
    entry_ = all().held.insert(name).first;
  }
  name_lock(name_lock const&) = delete;
  name_lock& operator=(name_lock const&) = delete;
  ~name_lock() {
    const std::lock_guard lock(all().mutex);
    all().held.erase(entry_);
    all().has_changed.notify_all();
  }

 private:
  struct names {
    std::mutex mutex;
    std::condition_variable has_changed;
    std::set<std::string> held;
  };

  /// Never destroyed, since an exit handler may compile.
  static names& all() {
    static auto* const only = new names;  // NOLINT(*-avoid-non-const-global-variables)
    return *only;
  }

  std::set<std::string>::iterator entry_;
};

// Launches each kernel once on an empty problem. That is the one test of whether a device can run
// it, with its registers and local memory, and it fails before a user's array is touched. It also
// makes drivers that finish compiling at the first launch do so now, so the saved binary is whole.
// It has a queue of its own, so as not to wait for work that the user enqueued.
driver::program probed(driver::program built, signature arguments, driver::queue& probing) try {
  const std::vector<std::byte> zeros(arguments.numbers_bytes);
  const driver::buffer unused = probing.allocate_copy(zeros);
  const driver::buffer image = arguments.ends_with_image ? probing.allocate_image({1, 1}) : nullptr;
  for (driver::kernel& kernel : built.kernels()) {
    if (kernel.group_size()[0] == 0) {
      throw compile_error(
          fmt::format("the kernel {} does not declare its reqd_work_group_size", kernel.name()));
    }
    kernel.set_first(zeros);
    const int last = kernel.argument_count() - 1;
    for (int index = 1; index <= last; ++index)
      kernel.set(index, index == last && image ? image.get() : unused.get());
    probing.launch(kernel.get(), {1, 1, 1}, kernel.group_size());
  }
  probing.finish();
  return built;
} catch (device_error const&) {
  // With some drivers, a queue on which a command has failed takes no more.
  probing = driver::queue(probing.context(), probing.device());
  throw;
}

}  // namespace

program_cache::program_cache(driver::queue const& queue, detail::device_info const& device,
                             std::filesystem::path folder)
    : probe_queue_(queue.context(), queue.device()),
      options_(device.rounds_division ? "-cl-fp32-correctly-rounded-divide-sqrt" : ""),
      has_shuffles_(device.limits.has_shuffles),
      toolchain_(fmt::format("{}\n{}\n{}\n", device.name, device.driver, options_)),
      disk_(std::move(folder)) {}

driver::program& program_cache::get(std::string const& source, signature arguments) {
  const std::string name = name_of(source);
  if (const auto found = programs_.find(name); found != programs_.end()) return found->second;
  return programs_.emplace(name, load_or_compile(name, source, arguments, probe_queue_))
      .first->second;
}

void program_cache::prefetch(std::string const& source, signature arguments) try {
  const std::string name = name_of(source);
  driver::queue probing(probe_queue_.context(), probe_queue_.device());
  driver::program built = load_or_compile(name, source, arguments, probing);
  const std::lock_guard lock(prefetching_);
  programs_.emplace(name, std::move(built));
} catch (std::exception const&) {  // NOLINT(bugprone-empty-catch)
}

bool program_cache::proves(std::string const& claim, std::function<bool()> const& test) const {
  const std::string name = name_of(claim);
  if (disk_.load(name)) return true;
  const bool holds = test();
  if (holds) disk_.store(name, claim);
  return holds;
}

std::string program_cache::name_of(std::string const& text) const {
  return digest(toolchain_ + text);
}

/// Programs are in OpenCL C 1.2, which every driver takes, but which has no shuffles.
std::string program_cache::options_for(std::string const& source) const {
  const bool shuffles = has_shuffles_ && source.find("sub_group_shuffle") != std::string::npos;
  return shuffles ? options_ + " -cl-std=CL3.0" : options_;
}

driver::program program_cache::load_or_compile(std::string const& name, std::string const& source,
                                               signature arguments, driver::queue& probing) {
  const name_lock one_at_a_time(name);
  const std::string options = options_for(source);
  if (const auto binary = disk_.load(name)) {
    try {
      return probed(driver::program::from_binary(probing, *binary, options), arguments, probing);
    } catch (error const&) {  // NOLINT(bugprone-empty-catch): a driver may refuse its own binary.
    }
  }
  ++compilations_;
  driver::program built =
      probed(driver::program::from_source(probing, source, options), arguments, probing);
  if (!disk_.is_off()) disk_.store(name, built.binary());  // PoCL compiles again to give one.
  return built;
}

}  // namespace atidlas::runtime
