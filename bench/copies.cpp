#include "copies.hpp"

#include <algorithm>
#include <atidlas/vector.hpp>
#include <cmath>
#include <cstring>
#include <memory>
#include <thread>

#include "opencl.hpp"

namespace bench {
namespace {

double bytes_moved(std::vector<float> const& values) {
  return static_cast<double>(2 * sizeof(float) * values.size());
}

contender device_copy(std::vector<float> const& values, ad::context const& where) {
  const ad::vector_view<float> from = ad::vector<float>(values, where);
  const ad::vector_view<float> to = ad::vector<float>(from.size(), where);
  const auto enqueue = [=] {
    check(clEnqueueCopyBuffer(where.queue(), from.buffer(), to.buffer(), 0, 0,
                              to.size() * sizeof(float), 0, nullptr, nullptr));
  };
  return {"clEnqueueCopyBuffer", bytes_moved(values), timed(enqueue, where),
          [to, &values] { return to.to_host() == values ? 0 : HUGE_VAL; }};
}

/// A CPU's driver may copy on one core, which is too easy to beat.
contender host_copy(std::vector<float> const& values, std::size_t cores) {
  const auto to = std::make_shared<std::vector<float>>(values.size());
  const auto copy = [to, &values, share = values.size() / cores + 1] {
    std::vector<std::jthread> threads;
    for (std::size_t first = 0; first < values.size(); first += share) {
      const std::size_t bytes = std::min(share, values.size() - first) * sizeof(float);
      threads.emplace_back(std::memcpy, &(*to)[first], &values[first], bytes);
    }
  };
  return {"memcpy on every core", bytes_moved(values), timed(copy),
          [to, &values] { return *to == values ? 0 : HUGE_VAL; }};
}

}  // namespace

void add_copies(std::vector<contender>& all, std::vector<float> const& values,
                ad::context const& where) {
  all.push_back(device_copy(values, where));
  if (is_cpu(where.device())) {
    all.push_back(host_copy(values, where.device().limits().compute_units));
  }
}

}  // namespace bench
