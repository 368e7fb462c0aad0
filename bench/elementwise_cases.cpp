#include <algorithm>
#include <atidlas/atidlas.hpp>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <thread>

#include "benchmark.hpp"
#include "opencl.hpp"

// Elementwise work is bound by memory, so its peers are copies. Bytes count each array once.

namespace bench {
namespace {

using values = std::vector<float>;

/// Three square matrices to read and one to write, far larger than any cache.
struct arrays {
  arrays(ad::context const& on, std::int64_t n)
      : where(on),
        side(n),
        host_x(random_values<float>(n * n, 1)),
        host_y(random_values<float>(n * n, 2)),
        host_z(random_values<float>(n * n, 3)),
        x(n, n, host_x, on),
        y(n, n, host_y, on),
        z(n, n, host_z, on),
        out(n, n, on) {}

  double bytes(int count) const { return count * 4.0 * static_cast<double>(side * side); }

  ad::context where;
  std::int64_t side;
  values host_x, host_y, host_z;
  ad::matrix<float> x, y, z, out;
};

contender device_copy(std::shared_ptr<arrays> const& a) {
  const auto to = std::make_shared<ad::matrix<float>>(a->side, a->side, a->where);
  const auto enqueue = [=] {
    check(clEnqueueCopyBuffer(a->where.queue(), a->x.buffer(), to->buffer(), 0, 0,
                              to->size() * sizeof(float), 0, nullptr, nullptr));
  };
  return {"clEnqueueCopyBuffer", a->bytes(2), enqueue, [=] { a->where.finish(); },
          [=] { return to->to_host() == a->host_x ? 0 : HUGE_VAL; }};
}

/// A CPU's driver may copy on one core, which is too easy to beat.
contender host_copy(std::shared_ptr<arrays> const& a) {
  const auto to = std::make_shared<values>(a->host_x.size());
  const auto enqueue = [=] {
    const std::size_t share = to->size() / a->where.device().limits().compute_units + 1;
    std::vector<std::jthread> threads;
    for (std::size_t first = 0; first < to->size(); first += share) {
      const std::size_t bytes = std::min(share, to->size() - first) * sizeof(float);
      threads.emplace_back(std::memcpy, &(*to)[first], &a->host_x[first], bytes);
    }
  };
  return {"memcpy on every core", a->bytes(2), enqueue, [] {},
          [=] { return *to == a->host_x ? 0 : HUGE_VAL; }};
}

/// `statement` touches `array_count` arrays, and `expected(a, at)` is element `at` of its result.
template <class Statement, class Expected>
benchmark elementwise_case(ad::context const& where, std::string const& name, int array_count,
                           Statement statement, Expected expected) {
  const auto contenders = [=] {
    const bool is_cpu = where.device().kind() == ad::device_kind::cpu;
    const auto a = std::make_shared<arrays>(where, is_cpu ? 6000 : 8192);
    const auto error = [=] {
      const values got = a->out.to_host();
      double worst = 0;
      for (std::int64_t index = 0; index < std::ssize(got); ++index) {
        worst = worse(worst, std::abs(got[index] - expected(*a, index)));
      }
      return worst / (16 * std::numeric_limits<float>::epsilon());  // The values are under 8.
    };
    std::vector<contender> all{
        {"atidlas", a->bytes(array_count), [=] { statement(*a); }, [=] { where.finish(); }, error},
        device_copy(a)};
    if (is_cpu) all.push_back(host_copy(a));
    return all;
  };
  return {"elementwise/" + name, unit::bytes, contenders};
}

}  // namespace

std::vector<benchmark> elementwise_cases(ad::context const& where) {
  return {
      elementwise_case(
          where, "2x+3y-z", 4, [](arrays& a) { a.out = 2 * a.x + 3 * a.y - a.z; },
          [](arrays const& a, auto at) {
            return 2.0 * a.host_x[at] + 3.0 * a.host_y[at] - a.host_z[at];
          }),
      elementwise_case(
          where, "2x+y*exp(z)", 4, [](arrays& a) { a.out = 2 * a.x + a.y % ad::exp(a.z); },
          [](arrays const& a, auto at) {
            return 2.0 * a.host_x[at] + a.host_y[at] * std::exp(double{a.host_z[at]});
          }),
      elementwise_case(
          where, "unaligned", 3,
          [](arrays& a) {
            const ad::range rows(1, a.side);
            a.out(rows, ad::all) = a.x(rows, ad::all) + a.y(rows, ad::all);
          },
          [](arrays const& a, auto at) {
            return at % a.side == 0 ? 0 : double{a.host_x[at]} + a.host_y[at];
          }),
      elementwise_case(
          where, "x+trans(y)", 3, [](arrays& a) { a.out = a.x + ad::trans(a.y); },
          [](arrays const& a, auto at) {
            return double{a.host_x[at]} + a.host_y[at / a.side + at % a.side * a.side];
          }),
  };
}

}  // namespace bench
