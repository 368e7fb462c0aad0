#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace atidlas::planning {

/// The cheapest way to bracket a chain of products, counted in multiplications.
class chain_order {
 public:
  /// Longer chains are ordered in pieces, which keeps planning linear in the size of the tree.
  static constexpr int most_factors = 12;

  /// Factor `i` is `extents[i]` by `extents[i + 1]`.
  explicit chain_order(std::span<const std::int64_t> extents);

  /// The last factor of the left operand in the product of factors `first` to `last`.
  int split(int first, int last) const { return split_.at(first).at(last); }

 private:
  std::array<std::array<int, most_factors>, most_factors> split_{};
};

}  // namespace atidlas::planning
