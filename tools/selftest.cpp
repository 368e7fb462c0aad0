#include <fmt/core.h>

#include <algorithm>
#include <atidlas/context.hpp>
#include <atidlas/error.hpp>
#include <atidlas/factorizations.hpp>
#include <cstdio>
#include <limits>

#include "commands.hpp"
#include "core/element_types.hpp"
#include "host_matrix.hpp"
#include "runtime/profile_store.hpp"

namespace atidlas::command {
namespace {

struct comparison {
  host_matrix expected;
  std::vector<number> computed;
  double tolerance = 0;  ///< As a fraction of the largest element.
};

struct check {
  element_type type;
  std::string_view name;
  comparison (*run)(operand_source&);
};

// Primes, so that no tile divides them.
constexpr int m = 67;
constexpr int n = 43;
constexpr int k = 131;

/// Compiling takes nearly all of the time, so each check is as few kernels as it can be.
template <class T>
class checks {
 public:
  static std::vector<check> all() {
    constexpr element_type type = detail::type_of<T>;
    std::vector<check> list{{type, "elementwise", elementwise},
                            {type, "reduction", reduction},
                            {type, "gemv", gemv},
                            {type, "symv", symv},
                            {type, "gemm", gemm},
                            {type, "symm, trmm, syrk", structured_gemm},
                            {type, "trsv", trsv},
                            {type, "trsm", trsm},
                            {type, "sum_rows_by", row_groups},
                            {type, "cholesky", cholesky},
                            {type, "lu", lu}};
    if constexpr (type == element_type::f32)
      list.push_back({element_type::f16, "gemm", narrow_gemm});
    return list;
  }

 private:
  /// For what divides. Everything else must be exact.
  static constexpr double rounding = 64 * std::numeric_limits<decltype(std::abs(T{}))>::epsilon();
  /// More than one panel takes several more kernels, which the other checks cover for each type.
  static constexpr int factored_side = std::is_same_v<T, float> ? n : 7;

  static std::vector<T> narrowed(host_matrix const& a) {
    std::vector<T> values;
    for (const number value : a.values) {
      if constexpr (std::is_floating_point_v<T>) {
        values.push_back(static_cast<T>(value.real()));
      } else {
        values.emplace_back(value);
      }
    }
    return values;
  }
  static matrix<T> as_matrix(host_matrix const& a) { return {a.rows, a.cols, narrowed(a)}; }
  static vector<T> as_vector(host_matrix const& a) { return vector<T>(narrowed(a)); }
  static std::vector<number> widened(std::vector<T> const& values) {
    return {values.begin(), values.end()};
  }

  static comparison elementwise(operand_source& source) {
    const host_matrix a = source.general(m, n);
    const host_matrix b = source.general(n, m);
    const host_matrix x = source.general(m, 1);
    const matrix<T> c = as_matrix(a) % trans(as_matrix(b)) + each_col(as_vector(x));
    return {tabulate(m, n, [&](int i, int j) { return a(i, j) * b(j, i) + x(i, 0); }),
            widened(c.to_host())};
  }

  static comparison reduction(operand_source& source) {
    const host_matrix x = source.general(m * m * n, 1);
    const T total = sum(as_vector(x)).get();
    return {product(tabulate(1, x.rows, [](int, int) { return 1; }), x), widened({total})};
  }

  static comparison gemv(operand_source& source) {
    const host_matrix a = source.general(m, k);
    const host_matrix x = source.general(k, 1);
    const vector<T> y = as_matrix(a) * as_vector(x);
    return {product(a, x), widened(y.to_host())};
  }

  static comparison symv(operand_source& source) {
    const host_matrix a = source.general(k, k);
    const host_matrix x = source.general(k, 1);
    const vector<T> y = symmetric(lower(as_matrix(a))) * as_vector(x);
    return {product(mirrored(a), x), widened(y.to_host())};
  }

  static comparison gemm(operand_source& source) {
    const host_matrix a = source.general(m, k);
    const host_matrix b = source.general(k, n);
    const matrix<T> c = as_matrix(a) * as_matrix(b);
    return {product(a, b), widened(c.to_host())};
  }

  /// On tensor cores, where there are any.
  static comparison narrow_gemm(operand_source& source) {
    const host_matrix a = source.general(m, k);
    const host_matrix b = source.general(k, n);
    const matrix<T> c =
        matrix<half>(cast<half>(as_matrix(a))) * matrix<half>(cast<half>(as_matrix(b)));
    return {product(a, b), widened(c.to_host())};
  }

  /// One product with a symmetric factor, a triangular one and a triangular target.
  static comparison structured_gemm(operand_source& source) {
    const host_matrix a = source.general(m, m);
    const host_matrix b = source.general(m, m);
    const matrix_view<T> c = matrix<T>(m, m);
    lower(c) = symmetric(lower(as_matrix(a))) * lower(as_matrix(b));
    return {lower_part(product(mirrored(a), lower_part(b))), widened(c.to_host())};
  }

  static comparison trsv(operand_source& source) {
    const host_matrix a = source.dominant(m);
    const host_matrix x = source.general(m, 1);
    vector<T> b = as_vector(product(lower_part(a), x));
    b = solve(lower(as_matrix(a)), b);
    return {x, widened(b.to_host()), rounding};
  }

  static comparison trsm(operand_source& source) {
    const host_matrix a = source.dominant(m);
    const host_matrix x = source.general(m, n);
    matrix<T> b = as_matrix(product(lower_part(a), x));
    b = solve(lower(as_matrix(a)), b);
    return {x, widened(b.to_host()), rounding};
  }

  static comparison row_groups(operand_source& source) {
    constexpr int groups = 5;
    const host_matrix a = source.general(k, n);
    std::vector<std::int32_t> labels(k);
    for (int i = 0; i < k; ++i) labels[i] = i * i % 7 % groups;
    const matrix<T> sums = sum_rows_by(as_matrix(a), vector<std::int32_t>(labels), groups);
    return {product(tabulate(groups, k, [&](int g, int i) { return labels[i] == g ? 1 : 0; }), a),
            widened(sums.to_host())};
  }

  static comparison cholesky(operand_source& source) {
    const host_matrix l = lower_part(source.dominant(factored_side));
    const cholesky_factorization<T> f(as_matrix(lower_part(product(l, adjoint_of(l)))));
    return {l, widened(f.factor().to_host()), rounding};
  }

  /// The multipliers are below 1, so pivoting must undo the reversal of the rows.
  static comparison lu(operand_source& source) {
    constexpr int side = factored_side;
    const host_matrix a = source.dominant(side);
    const host_matrix l = tabulate(
        side, side, [&](int i, int j) { return i > j ? a(i, j) / 16.0 : number(i == j ? 1 : 0); });
    const host_matrix u = adjoint_of(lower_part(adjoint_of(a)));
    const host_matrix reversed =
        tabulate(side, side, [&](int i, int j) { return l(side - 1 - i, j); });
    const lu_factorization<T> f(as_matrix(product(reversed, u)));
    return {tabulate(side, side, [&](int i, int j) { return i > j ? l(i, j) : u(i, j); }),
            widened(f.factor().to_host()), rounding};
  }
};

std::string describe(number value) {
  return value.imag() == 0 ? fmt::format("{}", value.real())
                           : fmt::format("{}{:+}i", value.real(), value.imag());
}

/// Empty if the check passes.
std::string failure_of(check const& c) try {
  operand_source source(core::is_complex(c.type));
  const auto [expected, computed, tolerance] = c.run(source);
  double largest = 0;
  for (const number value : expected.values) largest = std::max(largest, std::abs(value));
  for (std::size_t i = 0; i < expected.values.size(); ++i) {
    if (std::abs(computed.at(i) - expected.values[i]) <= tolerance * largest) continue;
    return fmt::format("element ({}, {}) is {}, and should be {}", i % expected.rows,
                       i / expected.rows, describe(computed[i]), describe(expected.values[i]));
  }
  return {};
} catch (error const& e) {
  return e.what();
}

}  // namespace

void selftest() {
  device const& target = default_context().device();
  // A bad profile is one error, and not a failure of every check.
  runtime::entries_in_force(target);
  fmt::print("{} ({})\n", target.name(), target.driver());

  std::vector<check> all = checks<float>::all();
  if (target.limits().has_double) std::ranges::copy(checks<double>::all(), std::back_inserter(all));
  std::ranges::copy(checks<std::complex<float>>::all(), std::back_inserter(all));

  int failures = 0;
  for (check const& c : all) {
    // The name comes first, so that it shows which check a driver crashes or hangs in.
    fmt::print("{} {:<18}", core::info(c.type).name, c.name);
    std::fflush(stdout);
    const std::string failure = failure_of(c);
    fmt::print("{}\n", failure.empty() ? "ok" : "FAILED: " + failure);
    if (!failure.empty()) ++failures;
  }
  if (failures > 0) throw error(fmt::format("{} of {} checks failed", failures, all.size()));
  fmt::print("all {} checks passed\n", all.size());
}

}  // namespace atidlas::command
