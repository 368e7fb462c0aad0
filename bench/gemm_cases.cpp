#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <cmath>
#include <limits>
#include <memory>

#include "peers.hpp"

namespace bench {
namespace {

/// Checks the corners and a thousand random elements against sums in extended precision.
template <class T>
double gemm_error(gemm_problem<T> const& p, std::vector<T> const& c) {
  const auto error_at = [&](std::int64_t i, std::int64_t j) {
    long double sum = 0;
    long double squares = 0;
    for (std::int64_t l = 0; l < p.k; ++l) {
      const long double a = p.trans_a ? p.a[l + i * p.k] : p.a[i + l * p.m];
      const long double b = p.trans_b ? p.b[j + l * p.n] : p.b[l + j * p.k];
      sum += a * b;
      squares += a * b * a * b;
    }
    // Rounding errors add up like a random walk, over partial sums that do so too.
    const long double allowed = 4 * std::numeric_limits<T>::epsilon() * std::sqrt(squares * p.k);
    return static_cast<double>(std::abs(c[i + j * p.m] - sum) / allowed);
  };
  double error = 0;
  for (const int i : {0, p.m - 1}) {
    for (const int j : {0, p.n - 1}) error = worse(error, error_at(i, j));
  }
  std::minstd_rand random(p.k);
  for (int sample = 0; sample < 1000; ++sample) {
    const auto index = std::uniform_int_distribution<std::int64_t>(0, std::ssize(c) - 1)(random);
    error = worse(error, error_at(index % p.m, index / p.m));
  }
  return error;
}

template <class T>
gemm_runner<T> atidlas_gemm(gemm_problem<T> const& p, ad::context const& where) {
  const auto operand = [&](int rows, int cols, std::vector<T> const& values, bool transposed) {
    ad::matrix<T> stored(transposed ? cols : rows, transposed ? rows : cols, values, where);
    return transposed ? ad::trans(stored) : stored(ad::all, ad::all);
  };
  const ad::matrix_view<T> a = operand(p.m, p.k, p.a, p.trans_a);
  const ad::matrix_view<T> b = operand(p.k, p.n, p.b, p.trans_b);
  const ad::matrix_view<T> c = ad::matrix<T>(p.m, p.n, where);
  return {[=] { c = a * b; }, [where] { where.finish(); }, [=] { return c.to_host(); }};
}

template <class T>
benchmark gemm_case(ad::context const& where, int m, int n, int k, std::string_view flags = "nn") {
  const auto contenders = [=] {
    const auto p = std::make_shared<gemm_problem<T>>(gemm_problem<T>{
        m, n, k, flags[0] == 't', flags[1] == 't', random_values<T>(std::int64_t{m} * k, 1),
        random_values<T>(std::int64_t{k} * n, 2)});
    std::vector<contender> all;
    const auto enter = [&](std::string const& name, gemm_factory<T> make) {
      const gemm_runner<T> runner = make(*p, where);
      all.push_back({name, 2.0 * m * n * k, runner.enqueue, runner.wait,
                     [p, runner] { return gemm_error(*p, runner.result()); }});
    };
    enter("atidlas", atidlas_gemm<T>);
    for (peer const& other : peers()) {
      if (other.runs_on(where.device())) enter(other.name, std::get<gemm_factory<T>>(other.gemm));
    }
    return all;
  };
  return {fmt::format("gemm/f{}/{}/{}x{}x{}", 8 * sizeof(T), flags, m, n, k), unit::flops,
          contenders};
}

}  // namespace

std::vector<benchmark> gemm_cases(ad::context const& where) {
  const bool is_cpu = where.device().kind() == ad::device_kind::cpu;
  const int large = is_cpu ? 1024 : 4096;
  std::vector<benchmark> cases;
  for (char const* const flags : {"nn", "nt", "tn", "tt"}) {
    cases.push_back(gemm_case<float>(where, large, large, large, flags));
  }
  for (const int n : {2 * large, large - 1, large / 2, large / 4, large / 8}) {
    cases.push_back(gemm_case<float>(where, n, n, n));
  }
  cases.push_back(gemm_case<float>(where, 2560, 16, 2560));
  cases.push_back(gemm_case<float>(where, 32, 32, 60000));
  cases.push_back(gemm_case<float>(where, large, large, 32));
  if (where.device().limits().has_double) {
    for (const int n : {1024, is_cpu ? 2048 : 4096})
      cases.push_back(gemm_case<double>(where, n, n, n));
  }
  return cases;
}

}  // namespace bench
