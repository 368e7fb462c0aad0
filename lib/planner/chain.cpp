#include "planner/chain.hpp"

#include <limits>

namespace atidlas::planning {

chain_order::chain_order(std::span<const std::int64_t> extents) {
  const int factors = static_cast<int>(extents.size()) - 1;
  const auto extent = [&](int i) { return static_cast<double>(extents[i]); };
  std::array<std::array<double, most_factors>, most_factors> cost{};
  for (int last = 1; last < factors; ++last) {
    for (int first = last - 1; first >= 0; --first) {
      cost[first][last] = std::numeric_limits<double>::infinity();
      // From the right, so that a tie leaves the chain as C++ brackets it.
      for (int middle = last - 1; middle >= first; --middle) {
        const double total = cost[first][middle] + cost[middle + 1][last] +
                             extent(first) * extent(middle + 1) * extent(last + 1);
        if (total >= cost[first][last]) continue;
        cost[first][last] = total;
        split_[first][last] = middle;
      }
    }
  }
}

}  // namespace atidlas::planning
