#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "support/devices.hpp"

namespace test {

/// The operations that `expect_ordering` knows.
std::span<const std::string_view> ordering_operations();

/// Runs statements that need one of those, on lines of this length, and compares them with the
/// host's. Which kernels run is left to the profiles.
void expect_ordering(std::string_view operation, std::int64_t length, ad::context const& where);

}  // namespace test
