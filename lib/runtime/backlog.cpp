#include "runtime/backlog.hpp"

#include <utility>

namespace atidlas::runtime {

void backlog::limit(std::int64_t launches, std::int64_t bytes) {
  const bool is_over =
      launches - launches_ >= launches_per_stretch || bytes - bytes_ >= bytes_per_stretch_;
  if (!is_over || queue_->is_shared()) return;
  launches_ = launches;
  bytes_ = bytes;
  if (const driver::event earlier = std::exchange(marker_, queue_->mark()))
    driver::wait(earlier.get());
}

}  // namespace atidlas::runtime
