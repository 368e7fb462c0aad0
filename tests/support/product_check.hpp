#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "support/guarded.hpp"

namespace test {

struct product_layout {
  arrangement a;
  arrangement b;
  arrangement c;
};

/// The same parameters, but splitting even a shallow product.
template <class Parameters>
Parameters splitting(Parameters p) {
  p.split_depth = 8;
  p.split_groups = 16;
  return p;
}

/// Runs a product with an epilogue through `run`, on guarded operands, and checks it exactly.
template <class T, class Run>
testing::AssertionResult multiplies(ad::problem_size size, product_layout const& how,
                                    ad::context const& where, Run run) {
  const host_matrix a = small_integers(size.m, size.k, 1);
  const host_matrix b = small_integers(size.k, size.n, 2);
  const host_matrix c = small_integers(size.m, size.n, 3);
  const host_matrix bias = small_integers(size.m, 1, 4);
  const host_matrix sums = product(a, b);
  const guarded<T> on_a(a, how.a, where);
  const guarded<T> on_b(b, how.b, where);
  const guarded<T> on_c(c, how.c, where);
  const guarded<T> on_bias(bias, {}, where);

  run(ad::assign(on_c.view(), 2 * on_a.view() * on_b.view() + 3 * on_c.view() +
                                  each_col(on_bias.view().col(0))));
  const host_matrix expected(size.m, size.n, [&](int64_t i, int64_t j) {
    return static_cast<T>(2 * sums(i, j) + 3 * c(i, j) + bias(i));
  });
  return on_c.holds(expected) << fmt::format(" in {}x{}x{}; A {}; B {}; C {}", size.m, size.n,
                                             size.k, describe(how.a), describe(how.b),
                                             describe(how.c));
}

}  // namespace test
