#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <complex>
#include <memory>

#include "products.hpp"
#include "shapes.hpp"

namespace bench {
namespace {

template <class T>
benchmark gemm_case(ad::context const& where, int m, int n, int k, std::string_view flags = "nn") {
  const std::string name = fmt::format("gemm/{}{}/{}/{}x{}x{}", is_complex<T> ? 'c' : 'f',
                                       8 * sizeof(T), flags, m, n, k);
  return product_case<gemm_problem<T>>(where, name, unit::flops, atidlas_gemm<T>, m, n, k, flags);
}

runner<float> atidlas_batched(batched_problem const& p, ad::context const& where) {
  const auto a = std::make_shared<ad::batch<float>>(p.count, p.m, p.k, p.a, where);
  const auto b = std::make_shared<ad::batch<float>>(p.count, p.k, p.n, p.b, where);
  const auto c = std::make_shared<ad::batch<float>>(p.count, p.m, p.n, where);
  return {timed([=] { *c = *a * *b; }, where), [=] { return c->to_host(); }};
}

benchmark batched_case(ad::context const& where, int count, int side) {
  return product_case<batched_problem>(where, fmt::format("batched/f32/{}x{}^3", count, side),
                                       unit::flops, atidlas_batched, count, side);
}

benchmark listed_case(product_shape const& s, ad::context const& where) {
  using problem = gemm_problem<float>;
  const auto error = [](problem const& p, std::vector<float> const& c) {
    constexpr int most_terms = 1 << 18;
    return epilogue_error(
        p, c, [](auto /*row*/, auto product) { return product; }, most_terms);
  };
  const auto contenders = [=] {
    const auto p = std::make_shared<const problem>(s.size.m, s.size.n, s.size.k, flags_of(s));
    return contest<problem>{p, p->flops(), error}.entries(atidlas_gemm<float>, where);
  };
  return {name_of(s), unit::flops, contenders};
}

}  // namespace

std::vector<benchmark> listed_cases(std::vector<product_shape> const& shapes,
                                    ad::context const& where) {
  std::vector<benchmark> cases;
  cases.reserve(shapes.size());
  for (product_shape const& s : shapes) cases.push_back(listed_case(s, where));
  return cases;
}

std::vector<benchmark> gemm_cases(ad::context const& where) {
  const bool on_cpu = is_cpu(where.device());
  const int large = on_cpu ? 1024 : 4096;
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
  const int uncached = on_cpu ? 4096 : 8192;
  for (const int n : {2, 4}) cases.push_back(gemm_case<float>(where, uncached, n, uncached));
  for (char const* const flags : {"nn", "cn"}) {
    cases.push_back(gemm_case<std::complex<float>>(where, large, large, large, flags));
  }
  if (where.device().limits().has_double) {
    for (const int n : {1024, on_cpu ? 2048 : 4096}) {
      cases.push_back(gemm_case<double>(where, n, n, n));
    }
    for (char const* const flags : {"nn", "cn"}) {
      cases.push_back(gemm_case<std::complex<double>>(where, large, large, large, flags));
    }
  }
  cases.push_back(batched_case(where, 1000, 64));
  return cases;
}

}  // namespace bench
