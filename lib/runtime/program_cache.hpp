#pragma once

#include <atidlas/device.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>

#include "driver/program.hpp"
#include "driver/queue.hpp"
#include "runtime/disk_cache.hpp"

namespace atidlas::runtime {

/// Turns source into programs that are known to launch: from memory, else from disk, else by
/// compiling.
class program_cache {
 public:
  program_cache(driver::queue const& queue, detail::device_info const& device);

  /// Throws `compile_error` or `device_error` if the device cannot run it. `numbers_bytes` is the
  /// size of the kernels' first argument.
  driver::program& get(std::string const& source, std::size_t numbers_bytes);

  std::int64_t compilations() const { return compilations_; }

 private:
  driver::program rehearsed(driver::program built, std::size_t numbers_bytes) const;
  driver::program load_or_compile(std::string const& name, std::string const& source,
                                  std::size_t numbers_bytes);

  driver::queue rehearsal_queue_;
  std::string options_;
  std::string toolchain_;  ///< All that a binary depends on, but for its source.
  disk_cache disk_;
  std::unordered_map<std::string, driver::program> programs_;
  std::int64_t compilations_ = 0;
};

}  // namespace atidlas::runtime
