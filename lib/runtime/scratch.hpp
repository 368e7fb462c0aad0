#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "planner/kernel_list.hpp"
#include "runtime/memory_pool.hpp"

namespace atidlas::runtime {

/// The memory of one plan's temporaries. All of it is borrowed before the first launch, so a plan
/// that works in its target cannot run out halfway. It keeps its own capacity between plans.
class scratch {
 public:
  explicit scratch(memory_pool& pool) : pool_(&pool) {}

  /// Points each temporary at a block, which others have before its first use and after its last.
  void bind(planning::kernel_list& plan);
  /// To be called when the launches are enqueued, or have failed.
  void give_back();

 private:
  struct held {
    memory_pool::block block;
    std::size_t last_user = 0;  ///< A kernel.
  };
  struct temporary {
    std::size_t last_user = 0;
    cl_mem memory = nullptr;
  };

  cl_mem take(std::int64_t bytes, std::size_t first_user, std::size_t last_user);

  memory_pool* pool_;
  std::vector<held> blocks_;
  std::vector<temporary> temporaries_;
};

}  // namespace atidlas::runtime
