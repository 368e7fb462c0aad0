#include <fmt/core.h>

#include <algorithm>
#include <atidlas/atidlas.hpp>
#include <cmath>
#include <memory>
#include <numbers>
#include <numeric>

#include "copies.hpp"
#include "products.hpp"

// Reductions and products with other work above or below them, which no BLAS has.

namespace bench {
namespace {

using values = std::vector<float>;
using view = ad::matrix_view<float>;

view upload(formula_problem const& p, int operand, ad::layout order, ad::context const& where) {
  const ad::shape size = p.shapes[operand];
  return ad::matrix<float>(size.rows, size.cols, p.operands[operand], order, where);
}

template <class T>
values as_floats(std::vector<T> const& stored) {
  return {stored.begin(), stored.end()};
}

std::vector<contender> squared_distance(ad::context const& where) {
  const auto ours = [](formula_problem const& p, ad::context const& on) -> runner<float> {
    const ad::vector_view<float> x = ad::vector<float>(p.operands[0], on);
    const ad::vector_view<float> y = ad::vector<float>(p.operands[1], on);
    const auto total = std::make_shared<ad::scalar<float>>(on);
    return {timed([=] { *total = ad::sum((x - y) % (x - y)); }, on),
            [=] { return total->to_host(); }};
  };
  const auto error = [](formula_problem const& p, values const& got) {
    const double expected = std::transform_reduce(
        p.operands[0].begin(), p.operands[0].end(), p.operands[1].begin(), 0.0, std::plus(),
        [](double x, double y) { return (x - y) * (x - y); });
    return positive_sum_error(got.at(0), expected);
  };
  const int length = uncached_side(where) * uncached_side(where);
  const auto p = std::make_shared<const formula_problem>("lambda x, y: ((x - y) ** 2).sum()",
                                                         std::vector<ad::shape>(2, {1, length}));
  auto all = contest<formula_problem>{p, 8.0 * length, error}.entries(ours, where);
  add_copies(all, p->operands[0], where);
  return all;
}

/// Of each row of a square matrix, with the operand and the result both in this layout.
std::vector<contender> softmax(ad::context const& where, ad::layout order) {
  const std::int64_t side = uncached_side(where);
  const bool by_rows = order == ad::layout::row_major;
  const auto ours = [=](formula_problem const& p, ad::context const& on) -> runner<float> {
    const view x = upload(p, 0, order, on);
    const view out = ad::matrix<float>(side, side, order, on);
    const auto statement = [=] {
      const auto e = ad::exp(x - ad::each_col(ad::max(x, ad::per_row)));
      out = e / ad::each_col(ad::sum(e, ad::per_row));
    };
    return {timed(statement, on), [=] { return out.to_host(); }};
  };
  const auto error = [=](formula_problem const& p, values const& got) {
    double worst = 0;
    for (const std::int64_t i : sample_of(side, 100)) {
      const auto at = [&](std::int64_t j) { return by_rows ? i * side + j : i + j * side; };
      const auto term = [&](std::int64_t j) { return std::exp(double{p.operands[0][at(j)]}); };
      double total = 0;
      for (std::int64_t j = 0; j < side; ++j) total += term(j);
      for (std::int64_t j = 0; j < side; ++j) {
        worst = worse(worst, positive_sum_error(got.at(at(j)), term(j) / total));
      }
    }
    return worst;
  };
  const auto p = std::make_shared<const formula_problem>(
      by_rows ? "lambda x: torch.softmax(x, dim=1)" : "lambda x: torch.softmax(x, dim=0)",
      std::vector<ad::shape>{{side, side}});
  const double bytes = 8.0 * static_cast<double>(side * side);
  auto all = contest<formula_problem>{p, bytes, error}.entries(ours, where);
  add_copies(all, p->operands[0], where);
  return all;
}

/// Operands 0 and 1 have a point and a centre in each row. Two centres may be as near as rounding
/// can tell, so it is the chosen one's distance that is checked.
double nearest_error(formula_problem const& p, values const& chosen) {
  const std::int64_t dimensions = p.shapes[0].cols;
  std::vector<double> distances(p.shapes[1].rows);
  double worst = 0;
  for (const std::int64_t i : sample_of(p.shapes[0].rows, 1000)) {
    std::ranges::fill(distances, 0);
    for (std::int64_t at = 0; at < std::ssize(p.operands[1]); ++at) {
      const double step = p.operands[0][i * dimensions + at % dimensions] - p.operands[1][at];
      distances[at / dimensions] += step * step;
    }
    const auto centre = static_cast<std::int64_t>(chosen.at(i));
    if (centre < 0 || centre >= std::ssize(distances)) return HUGE_VAL;
    worst = worse(worst, distances[centre] / std::ranges::min(distances) - 1);
  }
  return worst / (32 * epsilon<float>);
}

std::vector<contender> nearest_centre(ad::context const& where) {
  const std::int64_t points = is_cpu(where.device()) ? 1 << 16 : 1 << 20;
  constexpr std::int64_t centres = 256;
  constexpr std::int64_t dimensions = 64;
  const auto ours = [=](formula_problem const& p, ad::context const& on) -> runner<float> {
    const view x = upload(p, 0, ad::layout::row_major, on);
    const view c = upload(p, 1, ad::layout::row_major, on);
    const ad::vector_view<float> c2 = ad::vector<float>(p.operands[2], on);
    const ad::vector_view<std::int64_t> nearest = ad::vector<std::int64_t>(points, on);
    const auto statement = [=] {
      nearest = ad::argmin(ad::each_row(c2) - 2 * x * ad::trans(c), ad::per_row);
    };
    return {timed(statement, on), [=] { return ad::vector<float>(nearest).to_host(); }};
  };
  const auto p = std::make_shared<formula_problem>(
      "lambda x, c, c2: torch.argmin(c2 - 2 * (x @ c.T), dim=1)",
      std::vector<ad::shape>{{points, dimensions}, {centres, dimensions}, {1, centres}});
  for (std::int64_t j = 0; j < centres; ++j) {
    float const* const c = &p->operands[1][j * dimensions];
    p->operands[2][j] = static_cast<float>(std::inner_product(c, c + dimensions, c, 0.0));
  }
  const double flops = 2.0 * static_cast<double>(points) * centres * dimensions;
  return contest<formula_problem>{p, flops, nearest_error}.entries(ours, where);
}

/// Turns a sample of A*B into one of gelu(A*B + each_col(bias)).
template <class T>
std::vector<exact_element> with_gelu(std::vector<exact_element> sample,
                                     std::vector<T> const& bias) {
  constexpr double steepest_slope = 1.13;
  for (auto& [index, value, allowed] : sample) {
    const long double x = value.real() + float{bias[index % std::ssize(bias)]};
    value = x * std::erfc(-x / std::numbers::sqrt2) / 2;
    // A library that does not fuse them stores the product and the sum on the way.
    allowed = steepest_slope * (allowed + storage_error<T> * std::abs(x)) +
              storage_error<T> * std::abs(value);
  }
  return sample;
}

template <class T>
std::vector<contender> gelu_layer(ad::context const& where, int side) {
  const auto p = std::make_shared<gemm_problem<T>>(side, side, side);
  // Gives the product a variance of 1, as in a network. Far from 0, erf may take a shorter path.
  for (T& weight : p->a) weight = weight * (3 / std::sqrt(static_cast<float>(side)));
  const std::vector<T> bias = random_values<T>(side, 3);
  const auto ours = [&](formula_problem const& /*same*/, ad::context const& on) -> runner<float> {
    const ad::matrix_view<T> a = ad::matrix<T>(side, side, p->a, on);
    const ad::matrix_view<T> b = ad::matrix<T>(side, side, p->b, on);
    const ad::vector_view<T> shift = ad::vector<T>(bias, on);
    const ad::matrix_view<T> out = ad::matrix<T>(side, side, on);
    return {timed([=] { out = ad::gelu(a * b + ad::each_col(shift)); }, on),
            [=] { return as_floats(out.to_host()); }};
  };
  // The matrices are column-major, so PyTorch sees their transposes, and yields that of the result.
  const auto formula = std::make_shared<const formula_problem>(
      "lambda a, b, bias: torch.nn.functional.gelu(b @ a + bias, approximate='none')",
      std::vector<ad::shape>{{side, side}, {side, side}, {1, side}},
      std::vector{as_floats(p->a), as_floats(p->b), as_floats(bias)}, type_name<T>());
  const product_check alone{exact_sample(*p)};
  const product_check fused{with_gelu(alone.sample, bias)};
  auto all = contest<formula_problem>{formula, p->flops(), fused}.entries(ours, where);
  all.push_back(contest<gemm_problem<T>>{p, p->flops(), alone}.entry("atidlas, A*B alone",
                                                                     atidlas_gemm(*p, where)));
  return all;
}

}  // namespace

std::vector<benchmark> fused_cases(ad::context const& where) {
  using enum ad::layout;
  const bool on_cpu = is_cpu(where.device());
  std::vector<benchmark> cases{
      {"fused/sum((x-y)^2)", unit::bytes, [=] { return squared_distance(where); }},
      {"fused/softmax/row_major", unit::bytes, [=] { return softmax(where, row_major); }},
      {"fused/softmax/column_major", unit::bytes, [=] { return softmax(where, column_major); }},
      {"fused/nearest_centre", unit::flops, [=] { return nearest_centre(where); }},
      {"fused/gelu(A*B+b)", unit::flops,
       [=] { return gelu_layer<float>(where, on_cpu ? 1024 : 4096); }}};
  if (on_cpu) return cases;
  for (const int side : {4096, 8192}) {
    cases.push_back({fmt::format("fused/f16/gelu(A*B+b)/{}", side), unit::flops,
                     [=] { return gelu_layer<ad::half>(where, side); }});
  }
  return cases;
}

}  // namespace bench
