#pragma once

#include <atidlas/types.hpp>
#include <cstdint>
#include <string>
#include <string_view>

// What a workload's buffers are filled with, and how they are compared.

namespace atidlas::tuner {

/// Seeded, and of a prime length, so that no stride meets the same element again and again.
/// Floating ones are within 1 of zero, and integers from 0 to 3.
std::string random_pattern(element_type type, unsigned seed);

/// What fills a square with this leading dimension with ones on its diagonal, and values beside
/// them so small that either triangle is well conditioned, and positive definite if mirrored.
std::string dominant_pattern(element_type type, std::int64_t offset,
                             std::int64_t leading_dimension);

/// Whether each element of `b` is that of `a`, but for rounding on the scale of the largest.
bool are_close(element_type type, std::string_view a, std::string_view b,
               precision allowed = precision::ieee);

}  // namespace atidlas::tuner
