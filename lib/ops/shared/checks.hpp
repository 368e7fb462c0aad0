#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

// The reasons for which templates refuse parameters. Each check gives nothing if it is met.

namespace atidlas::ops {

using refusal = std::optional<std::string>;

/// A parameter, or an expression of parameters, as a message names it.
struct quantity {
  std::string_view name;
  std::int64_t value;
};

refusal first_of(std::initializer_list<refusal> checks);

refusal check_at_least(quantity q, std::int64_t least);
refusal check_at_most(quantity q, std::int64_t most);
refusal check_multiple(quantity q, quantity of);
refusal check_power_of_two(quantity q, std::int64_t most);
refusal check_vector_width(int width);

refusal check_work_group(std::int64_t rows, std::int64_t cols, device_limits const& device);
refusal check_local_memory(std::int64_t bytes, device_limits const& device);

}  // namespace atidlas::ops
