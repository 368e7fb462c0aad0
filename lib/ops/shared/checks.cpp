#include "ops/shared/checks.hpp"

#include <fmt/core.h>

#include <bit>

namespace atidlas::ops {

refusal first_of(std::initializer_list<refusal> checks) {
  for (refusal const& check : checks) {
    if (check) return check;
  }
  return std::nullopt;
}

refusal check_at_least(quantity q, std::int64_t least) {
  if (q.value >= least) return std::nullopt;
  return fmt::format("{} is {}, and must be at least {}", q.name, q.value, least);
}

refusal check_at_most(quantity q, std::int64_t most) {
  if (q.value <= most) return std::nullopt;
  return fmt::format("{} is {}, and must be at most {}", q.name, q.value, most);
}

refusal check_multiple(quantity q, quantity of) {
  if (q.value % of.value == 0) return std::nullopt;
  return fmt::format("{} is {}, and must be a multiple of {}, which is {}", q.name, q.value,
                     of.name, of.value);
}

refusal check_power_of_two(quantity q, std::int64_t most) {
  if (q.value >= 1 && q.value <= most && std::has_single_bit(static_cast<std::uint64_t>(q.value)))
    return std::nullopt;
  return fmt::format("{} is {}, and must be a power of two up to {}", q.name, q.value, most);
}

refusal check_vector_width(int width) {
  if (!check_power_of_two({"vector_width", width}, 16)) return std::nullopt;
  return fmt::format("vector_width is {}, and must be 1, 2, 4, 8 or 16", width);
}

refusal check_work_group(std::int64_t rows, std::int64_t cols, device_limits const& device) {
  if (rows * cols > device.work_group_size) {
    return fmt::format("a work-group has {} work-items; the device allows {}", rows * cols,
                       device.work_group_size);
  }
  if (rows > device.work_item_sizes[0] || cols > device.work_item_sizes[1]) {
    return fmt::format("a work-group is {}x{} work-items; the device allows {}x{}", rows, cols,
                       device.work_item_sizes[0], device.work_item_sizes[1]);
  }
  return std::nullopt;
}

refusal check_local_memory(std::int64_t bytes, device_limits const& device) {
  if (bytes <= device.local_memory) return std::nullopt;
  return fmt::format("a work-group needs {} bytes of local memory; the device has {}", bytes,
                     device.local_memory);
}

}  // namespace atidlas::ops
