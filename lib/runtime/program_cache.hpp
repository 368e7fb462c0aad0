#pragma once

#include <atidlas/device.hpp>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>

#include "driver/program.hpp"
#include "driver/queue.hpp"
#include "runtime/disk_cache.hpp"

namespace atidlas::runtime {

/// What must be known of a program's arguments to launch it on an empty problem.
struct signature {
  std::size_t numbers_bytes;  ///< Of the first.
  bool ends_with_image;
};

/// Turns source into programs that are known to launch: from memory, else from disk, else by
/// compiling.
class program_cache {
 public:
  program_cache(driver::queue const& queue, detail::device_info const& device,
                std::filesystem::path folder);

  /// Throws `compile_error` or `device_error` if the device cannot run it.
  driver::program& get(std::string const& source, signature arguments);

  /// Builds a program for a later `get`, which is left to report any failure. Several threads may
  /// do this at once, while they may also call `proves`.
  void prefetch(std::string const& source, signature arguments);
  bool has(std::string const& source) const { return programs_.contains(name_of(source)); }

  /// Whether a claim about this device and driver holds. A pass of `test` is kept on disk.
  bool proves(std::string const& claim, std::function<bool()> const& test) const;

  /// Empties the memory, which ends the life of every program that `get` returned.
  void forget() { programs_.clear(); }

  std::int64_t compilations() const { return compilations_; }
  /// One that has none of the user's work.
  driver::queue const& queue() const { return probe_queue_; }

 private:
  std::string name_of(std::string const& text) const;
  std::string options_for(std::string const& source) const;
  driver::program load_or_compile(std::string const& name, std::string const& source,
                                  signature arguments, driver::queue& probing);

  driver::queue probe_queue_;
  std::string options_;
  bool has_shuffles_;
  std::string toolchain_;  ///< All that a binary depends on, but for its source.
  disk_cache disk_;
  std::mutex prefetching_;
  std::unordered_map<std::string, driver::program> programs_;
  std::atomic<std::int64_t> compilations_ = 0;
};

}  // namespace atidlas::runtime
