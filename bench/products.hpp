#pragma once

#include <atidlas/atidlas.hpp>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "peers.hpp"
#include "product_checks.hpp"

// What the cases share whose result is a product.

namespace bench {

/// op(X) on the device, of `rows` by `cols`.
template <class T>
ad::matrix_view<T> upload_operand(int rows, int cols, std::vector<T> const& values, bool transposed,
                                  ad::context const& where) {
  ad::matrix<T> stored(transposed ? cols : rows, transposed ? rows : cols, values, where);
  return transposed ? ad::adjoint(stored) : stored(ad::all, ad::all);
}

/// Keeps a context in a mode for as long as it lives.
class precision_scope {
 public:
  precision_scope(ad::context where, ad::precision mode)
      : where_(std::move(where)), before_(where_.precision()) {
    where_.set_precision(mode);
  }
  precision_scope(precision_scope const&) = delete;
  precision_scope& operator=(precision_scope const&) = delete;
  ~precision_scope() { where_.set_precision(before_); }

 private:
  ad::context where_;
  ad::precision before_;
};

template <class T>
runner<T> atidlas_gemm(gemm_problem<T> const& p, ad::context const& where) {
  const ad::matrix_view<T> a = upload_operand(p.m, p.k, p.a, p.trans_a, where);
  const ad::matrix_view<T> b = upload_operand(p.k, p.n, p.b, p.trans_b, where);
  const ad::matrix_view<T> c = ad::matrix<T>(p.m, p.n, where);
  const auto scope = std::make_shared<const precision_scope>(where, p.precision);
  return {timed([a, b, c, scope] { c = a * b; }, where), [=] { return c.to_host(); }};
}

/// A case of the problem `Problem(sizes...)`, which is made only if the case is run.
template <class Problem, class... Sizes>
benchmark product_case(ad::context const& where, std::string name, unit measured,
                       routine<Problem> const& ours, Sizes... sizes) {
  const auto contenders = [=] {
    const auto p = std::make_shared<const Problem>(sizes...);
    const double work = measured == unit::flops ? p->flops() : p->bytes();
    return contest<Problem>{p, work, product_check{exact_sample(*p)}}.entries(ours, where);
  };
  return {std::move(name), measured, contenders};
}

}  // namespace bench
