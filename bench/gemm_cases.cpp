#include <fmt/core.h>

#include <array>
#include <atidlas/atidlas.hpp>
#include <complex>
#include <memory>

#include "products.hpp"
#include "shapes.hpp"

namespace bench {
namespace {

/// A type of product, and the part of a case's name that says so.
template <class T>
struct product_kind {
  std::string name = type_name<T>();
  ad::precision mode = ad::precision::ieee;
  distribution data = distribution::uniform;
};

template <class T>
benchmark gemm_case(ad::context const& where, int m, int n, int k, std::string_view flags = "nn",
                    product_kind<T> const& kind = {}) {
  const std::string name = fmt::format("gemm/{}/{}/{}x{}x{}", kind.name, flags, m, n, k);
  return product_case<gemm_problem<T>>(where, name, unit::flops, atidlas_gemm<T>, m, n, k, flags,
                                       /*products=*/1, kind.mode, kind.data);
}

/// Square products: in every transposition with sides of `turned`, and as they are with `plain`.
template <class T>
void add_squares(std::vector<benchmark>& cases, ad::context const& where,
                 std::vector<int> const& turned, std::vector<int> const& plain,
                 product_kind<T> const& kind = {}) {
  for (const int n : turned) {
    for (char const* const flags :
         is_complex<T> ? std::array{"nn", "nc", "cn", "cc"} : std::array{"nn", "nt", "tn", "tt"}) {
      cases.push_back(gemm_case(where, n, n, n, flags, kind));
    }
  }
  for (const int n : plain) cases.push_back(gemm_case(where, n, n, n, "nn", kind));
}

/// The products that a GPU may give to its matrix units.
void add_matrix_unit_cases(std::vector<benchmark>& cases, ad::context const& where) {
  const std::vector large{4096, 8192};
  const std::vector others{1024, 2048, 4095};
  using enum ad::precision;
  add_squares<ad::half>(cases, where, large, others);
  add_squares<ad::bfloat16>(cases, where, large, others);
  add_squares<float>(cases, where, large, others, {"tf32", tf32});
  add_squares<float>(cases, where, large, others, {"split", split});
  add_squares<float>(cases, where, {}, large, {"split/normal", split, distribution::normal});
  add_squares<float>(cases, where, {}, large, {"split/positive", split, distribution::positive});
  add_squares<float>(cases, where, {}, {4096}, {"split/outlier", split, distribution::outlier});
  add_squares<float>(cases, where, {}, {4096}, {"tf32/outlier", tf32, distribution::outlier});
  if (!where.device().limits().has_double) return;
  add_squares<double>(cases, where, large, others);
  add_squares<std::complex<double>>(cases, where, large, others);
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
  constexpr int most_terms = 1 << 18;
  const auto contenders = [=] {
    const auto p = std::make_shared<const problem>(s.size.m, s.size.n, s.size.k, flags_of(s));
    const product_check error{exact_sample(*p, most_terms)};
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
  if (on_cpu) {
    add_squares<float>(cases, where, {1024}, {2048, 1023, 512, 256, 128});
  } else {
    add_squares<float>(cases, where, {4096, 8192, 4095, 1024}, {2048, 512});
  }
  cases.push_back(gemm_case<float>(where, 2560, 16, 2560));
  cases.push_back(gemm_case<float>(where, 32, 32, 60000));
  cases.push_back(gemm_case<float>(where, large, large, 32));
  const int uncached = on_cpu ? 4096 : 8192;
  for (const int n : {2, 4}) cases.push_back(gemm_case<float>(where, uncached, n, uncached));
  for (char const* const flags : {"nn", "cn"}) {
    cases.push_back(gemm_case<std::complex<float>>(where, large, large, large, flags));
  }
  if (!on_cpu) {
    add_matrix_unit_cases(cases, where);
  } else if (where.device().limits().has_double) {
    add_squares<double>(cases, where, {}, {1024, 2048});
    for (char const* const flags : {"nn", "cn"}) {
      cases.push_back(gemm_case<std::complex<double>>(where, large, large, large, flags));
    }
  }
  cases.push_back(batched_case(where, 1000, 64));
  return cases;
}

}  // namespace bench
