#include <f77blas.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "peers.hpp"

// OpenBLAS's own factorizations, which some builds of it leave out.

namespace bench {
namespace {

/// `factor(n, a, failed_pivot)` overwrites `a`, which is `out`.
template <class T, class Factor>
timer factoring(square_problem<T> const& p, std::shared_ptr<std::vector<T>> const& out,
                Factor const& factor) {
  return timed([=, &p] {
    *out = p.a;
    blasint n = p.n;
    blasint failed_pivot = 0;
    factor(&n, out->data(), &failed_pivot);
    if (failed_pivot != 0)
      throw std::runtime_error("LAPACK failed with " + std::to_string(failed_pivot));
  });
}

template <class T, auto Potrf>
runner<T> potrf(cholesky_problem<T> const& p, ad::context const& /*where*/) {
  const auto out = std::make_shared<std::vector<T>>();
  const auto factor = [](blasint* n, T* a, blasint* failed_pivot) {
    char lower = 'L';
    Potrf(&lower, n, a, n, failed_pivot);
  };
  return {factoring(p, out, factor), [=] { return *out; }};
}

template <class T, auto Getrf>
runner<T> getrf(lu_problem<T> const& p, ad::context const& /*where*/) {
  const auto out = std::make_shared<std::vector<T>>();
  const auto pivots = std::make_shared<std::vector<blasint>>(p.n);
  const auto factor = [=](blasint* n, T* a, blasint* failed_pivot) {
    Getrf(n, n, a, n, pivots->data(), failed_pivot);
  };
  return {factoring(p, out, factor), [=] { return with_pivots(*out, *pivots, /*first_row=*/1); }};
}

const peer_registration registered("OpenBLAS", is_cpu, potrf<float, spotrf_>,
                                   potrf<double, dpotrf_>, getrf<float, sgetrf_>,
                                   getrf<double, dgetrf_>);

}  // namespace
}  // namespace bench
