#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <memory>
#include <optional>

#include "peers.hpp"
#include "structured_checks.hpp"

// Products and solves with triangular and symmetric matrices, and the factorizations.

namespace bench {
namespace {

/// op(A) on the device.
template <class T>
ad::triangular_view<const T> upload_triangle(triangle_problem<T> const& p,
                                             ad::context const& where) {
  const ad::matrix<T> a(p.side, p.side, p.a, where);
  return p.transposed ? ad::trans(ad::lower(a)) : ad::lower(a);
}

template <class T, class Structured>
runner<T> product(triangle_problem<T> const& p, Structured const& a, ad::context const& where) {
  const ad::matrix_view<T> b = ad::matrix<T>(p.m, p.n, p.b, where);
  const ad::matrix_view<T> c = ad::matrix<T>(p.m, p.n, where);
  return {p.right ? timed([=] { c = b * a; }, where) : timed([=] { c = a * b; }, where),
          [=] { return c.to_host(); }};
}

template <class T>
runner<T> atidlas_symm(symm_problem<T> const& p, ad::context const& where) {
  return product(p, ad::symmetric(upload_triangle(p, where)), where);
}

template <class T>
runner<T> atidlas_trmm(trmm_problem<T> const& p, ad::context const& where) {
  return product(p, upload_triangle(p, where), where);
}

template <class T>
runner<T> atidlas_syrk(syrk_problem<T> const& p, ad::context const& where) {
  const ad::matrix_view<T> a = ad::matrix<T>(p.n, p.n, p.a, where);
  const ad::matrix_view<T> c = ad::matrix<T>(p.n, p.n, where);
  return {timed([=] { ad::lower(c) = a * ad::trans(a); }, where), [=] { return c.to_host(); }};
}

runner<float> atidlas_symv(symv_problem const& p, ad::context const& where) {
  const auto a = ad::symmetric(upload_triangle(p, where));
  const ad::vector_view<float> x = ad::vector<float>(p.b, where);
  const ad::vector_view<float> y = ad::vector<float>(p.m, where);
  return {timed([=] { y = a * x; }, where), [=] { return y.to_host(); }};
}

template <class T>
runner<T> atidlas_trsm(trsm_problem<T> const& p, ad::context const& where) {
  const auto solve = [&p, a = upload_triangle(p, where)](ad::matrix<T>& x) {
    if (p.right) {
      x = ad::solve_right(x, a);
    } else {
      x = ad::solve(a, x);
    }
  };
  return in_place<T>(ad::matrix<T>(p.m, p.n, p.b, where), solve);
}

runner<float> atidlas_batched_trsm(batched_trsm_problem const& p, ad::context const& where) {
  const auto a = ad::lower(ad::batch<float>(p.count, p.m, p.m, p.a, where));
  return in_place<float>(ad::batch<float>(p.count, p.m, p.n, p.b, where),
                         [a](ad::batch<float>& x) { x = ad::solve(a, x); });
}

runner<float> solve_vector(ad::triangular_view<const float> const& a, std::vector<float> const& b) {
  return in_place<float>(ad::vector<float>(b, a.context()),
                         [a](ad::vector<float>& x) { x = ad::solve(a, x); });
}

runner<float> atidlas_trsv(trsv_problem const& p, ad::context const& where) {
  return solve_vector(upload_triangle(p, where), p.b);
}

runner<float> atidlas_tpsv(tpsv_problem const& p, ad::context const& where) {
  const ad::vector<float> elements(p.packed, where);
  return solve_vector(ad::lower(ad::packed(elements, p.m)), p.b);
}

runner<float> atidlas_tbsv(tbsv_problem const& p, ad::context const& where) {
  const ad::matrix<float> bands(p.band + 1, p.m, p.bands, where);
  return solve_vector(ad::lower(ad::banded(bands, p.m, p.m, p.band, 0)), p.b);
}

template <class T>
runner<T> atidlas_cholesky(cholesky_problem<T> const& p, ad::context const& where) {
  const ad::matrix_view<T> a = ad::matrix<T>(p.n, p.n, p.a, where);
  const auto last = std::make_shared<std::optional<ad::cholesky_factorization<T>>>();
  return {timed([=] { *last = ad::cholesky(a); }, where),
          [=] { return last->value().factor().to_host(); }};
}

template <class T>
runner<T> atidlas_lu(lu_problem<T> const& p, ad::context const& where) {
  const ad::matrix_view<T> a = ad::matrix<T>(p.n, p.n, p.a, where);
  const auto last = std::make_shared<std::optional<ad::lu_factorization<T>>>();
  const auto result = [=] {
    auto const& lu = last->value();
    return with_pivots(lu.factor().to_host(), lu.pivots().to_host(), /*first_row=*/0);
  };
  return {timed([=] { *last = ad::lu(a); }, where), result};
}

/// A case of the problem `Problem(sizes...)`, which is made only if the case is run.
template <unit Measured, class T, class Problem, class... Sizes>
benchmark case_of(ad::context const& where, char const* routine, std::string const& details,
                  runner<T> (*ours)(Problem const&, ad::context const&), Sizes... sizes) {
  const auto contenders = [=] {
    const auto p = std::make_shared<const Problem>(sizes...);
    const auto error = [](Problem const& q, std::vector<T> const& r) { return error_of(q, r); };
    if constexpr (Measured == unit::flops) {
      return contest<Problem>{p, p->flops(), error}.entries(ours, where);
    } else {
      return contest<Problem>{p, p->bytes(), error}.entries(ours, where);
    }
  };
  return {fmt::format("{}/f{}/{}", routine, 8 * sizeof(T), details), Measured, contenders};
}

}  // namespace

std::vector<benchmark> structured_cases(ad::context const& where) {
  const bool on_cpu = is_cpu(where.device());
  const bool has_double = where.device().limits().has_double;
  std::vector<benchmark> cases;

  const int n = on_cpu ? 1024 : 4096;
  const auto add_sized = [&](char const* routine, auto ours, char const* flags, int side,
                             int cols) {
    const std::string details = fmt::format("{}/{}x{}", flags, side, cols);
    cases.push_back(case_of<unit::flops>(where, routine, details, ours, side, cols, flags));
  };
  const auto add_sided = [&](char const* routine, auto ours, char const* flags, int cols) {
    add_sized(routine, ours, flags, n, cols);
  };
  const auto add_square = [&](char const* routine, auto ours, int side) {
    cases.push_back(case_of<unit::flops>(where, routine, std::to_string(side), ours, side));
  };
  for (char const* const flags : {"ln", "rn"}) add_sided("symm", atidlas_symm<float>, flags, n);
  add_sided("trmm", atidlas_trmm<float>, "ln", n);
  add_square("syrk", atidlas_syrk<float>, n);
  if (on_cpu && has_double) {
    add_sided("symm", atidlas_symm<double>, "ln", n);
    add_sided("trmm", atidlas_trmm<double>, "ln", n);
    add_square("syrk", atidlas_syrk<double>, n);
  }
  for (char const* const flags : {"ln", "lt", "rn"}) {
    add_sided("trsm", atidlas_trsm<float>, flags, n);
  }
  add_sided("trsm", atidlas_trsm<float>, "ln", 64);
  if (has_double && on_cpu) add_sided("trsm", atidlas_trsm<double>, "ln", n);
  if (has_double && !on_cpu) {
    for (const int side : {n, 2 * n}) {
      for (char const* const flags : {"ln", "lt"})
        add_sized("trsm", atidlas_trsm<double>, flags, side, side);
    }
  }
  cases.push_back(
      case_of<unit::flops>(where, "trsm", "batched/1000x64x64", atidlas_batched_trsm, 1000, 64));

  const int length = on_cpu ? 4096 : 8192;
  const auto add_vector = [&](char const* routine, char const* variant, auto ours, auto... more) {
    const std::string details = fmt::format("{}/{}", variant, length);
    cases.push_back(case_of<unit::bytes>(where, routine, details, ours, length, more...));
  };
  add_vector("symv", "n", atidlas_symv);
  add_vector("trsv", "n", atidlas_trsv, false);
  add_vector("trsv", "t", atidlas_trsv, true);
  add_vector("tpsv", "n", atidlas_tpsv);
  add_vector("tbsv", "n/band128", atidlas_tbsv, 128);

  const int factored = on_cpu ? 1024 : 8192;
  add_square("cholesky", atidlas_cholesky<float>, factored);
  add_square("lu", atidlas_lu<float>, factored);
  if (has_double) {
    add_square("cholesky", atidlas_cholesky<double>, factored);
    add_square("lu", atidlas_lu<double>, factored);
  }
  return cases;
}

}  // namespace bench
