#pragma once

#include <cstdint>

// Two 16-bit types for storage. A number is rounded to the nearest of them, ties to even. They
// convert to float, and all arithmetic on them is done in float.

namespace atidlas {

// NOLINTBEGIN(google-explicit-constructor)

/// IEEE binary16: 11 bits of precision, up to 65504.
class half {
 public:
  half() = default;
  half(double value);
  operator float() const;

 private:
  std::uint16_t bits_ = 0;
};

/// The upper half of a float: 8 bits of precision, and the same range.
class bfloat16 {
 public:
  bfloat16() = default;
  bfloat16(double value);
  operator float() const;

 private:
  std::uint16_t bits_ = 0;
};

// NOLINTEND(google-explicit-constructor)

}  // namespace atidlas
