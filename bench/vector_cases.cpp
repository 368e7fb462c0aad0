#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <cmath>
#include <memory>

#include "products.hpp"

// BLAS's routines on vectors. They are bound by memory.

namespace bench {
namespace {

runner<float> atidlas_dot(dot_problem const& p, ad::context const& where) {
  const ad::vector_view<float> x = ad::vector<float>(p.a, where);
  const ad::vector_view<float> y = ad::vector<float>(p.b, where);
  const auto result = std::make_shared<ad::scalar<float>>(where);
  return {timed([=] { *result = ad::dot(x, y); }, where), [=] { return result->to_host(); }};
}

runner<float> atidlas_nrm2(nrm2_problem const& p, ad::context const& where) {
  const ad::vector_view<float> x = ad::vector<float>(p.x, where);
  const auto result = std::make_shared<ad::scalar<float>>(where);
  return {timed([=] { *result = ad::norm(x); }, where), [=] { return result->to_host(); }};
}

runner<float> atidlas_gemv(gemv_problem const& p, ad::context const& where) {
  const ad::matrix_view<float> a = upload_operand(p.m, p.k, p.a, p.trans_a, where);
  const ad::vector_view<float> x = ad::vector<float>(p.b, where);
  const ad::vector_view<float> y = ad::vector<float>(p.m, where);
  return {timed([=] { y = a * x; }, where), [=] { return y.to_host(); }};
}

double nrm2_error(nrm2_problem const& p, std::vector<float> const& result) {
  double squares = 0;
  for (const double value : p.x) squares += value * value;
  return positive_sum_error(result.front(), std::sqrt(squares));
}

benchmark nrm2_case(ad::context const& where, int length) {
  const auto contenders = [=] {
    const auto p = std::make_shared<const nrm2_problem>(length);
    return contest<nrm2_problem>{p, 4.0 * length, nrm2_error}.entries(atidlas_nrm2, where);
  };
  return {fmt::format("nrm2/f32/{}", length), unit::bytes, contenders};
}

/// The name gives the shape that the matrix has in memory.
benchmark gemv_case(ad::context const& where, int rows, int cols, bool transposed) {
  const std::string name = fmt::format("gemv/f32/{}/{}x{}", transposed ? 't' : 'n', rows, cols);
  return product_case<gemv_problem>(where, name, unit::bytes, atidlas_gemv, rows, cols, transposed);
}

}  // namespace

std::vector<benchmark> vector_cases(ad::context const& where) {
  constexpr int million = 1 << 20;
  const bool on_cpu = is_cpu(where.device());
  const int length = (on_cpu ? 32 : 64) * million;
  const int large = on_cpu ? 4096 : 8192;
  std::vector<benchmark> cases{product_case<dot_problem>(where, fmt::format("dot/f32/{}", length),
                                                         unit::bytes, atidlas_dot, length),
                               nrm2_case(where, length)};
  for (const bool transposed : {false, true}) {
    cases.push_back(gemv_case(where, large, large, transposed));
    cases.push_back(gemv_case(where, 2048, 2048, transposed));
    cases.push_back(gemv_case(where, million, 64, transposed));
    cases.push_back(gemv_case(where, 64, million, transposed));
  }
  return cases;
}

}  // namespace bench
