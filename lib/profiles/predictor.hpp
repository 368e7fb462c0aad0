#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "profiles/profile.hpp"

namespace atidlas::profiles {

using ops::cost_terms;
using cost_function = std::function<cost_terms(ops::kernel_config const&, problem const&)>;

/// Orders the kernels of a `<measured>` by the time that each should take on a problem.
///
/// A kernel's cost terms are weighted to fit its measurements. That follows what jumps from one
/// shape to the next, such as the last wave of work-groups. What the fit misses is smoother, and is
/// interpolated from the nearest shapes. So a shape that was measured gets its fastest kernel.
class predictor {
 public:
  predictor(measurements const& table, cost_function const& cost);

  struct prediction {
    std::uint8_t kernel;  ///< Its index in the table.
    float microseconds;
  };

  /// The fastest first; none if the problem is out of the table's reach. They are valid until the
  /// next call. Recent answers are remembered, and nothing is allocated.
  std::span<const prediction> rank(problem const& p, cost_function const& cost);

 private:
  using place = std::array<double, 4>;

  struct model {
    cost_terms weights{};
    std::vector<double> misses;  ///< For each row, the logarithm of its time over the fit's.
  };
  struct answer {
    problem question{.size = {-1, -1, -1}};
    std::array<prediction, measurements::most_kernels> order{};
    std::size_t count = 0;
  };

  answer predict(problem const& p, cost_function const& cost) const;

  measurements const* table_;
  std::vector<place> places_;
  std::vector<model> models_;
  std::vector<answer> remembered_;
};

}  // namespace atidlas::profiles
