#pragma once

#include <vector>

#include "support/structured.hpp"

namespace test {

/// A matrix with the factors that it was made of, which every correct factorization finds exactly.
struct factored {
  complex_matrix a;
  complex_matrix factor;
  std::vector<int64_t> permutation{};  ///< For LU.
};

factored exact_cholesky(ad::element_type type, int64_t n);
/// With `singular` from 0, that pivot and the column under it are zero.
factored exact_lu(ad::element_type type, int64_t n, int64_t singular = -1);

/// What is asked of a factorization besides its factors. Each use needs kernels of its own.
enum class uses { none, all };

// These run the kernels of the profiles in force.
void expect_cholesky(ad::element_type type, int64_t n, uses checked, ad::context const& where);
void expect_lu(ad::element_type type, int64_t n, uses checked, ad::context const& where);
/// The same for a batch, in which no two neighbours are alike.
void expect_choleskys(ad::element_type type, int64_t n, int64_t count, ad::context const& where);
void expect_lus(ad::element_type type, int64_t n, int64_t count, ad::context const& where);
/// By LAPACK's ratios, of a random matrix or batch.
void expect_qr(ad::element_type type, ad::shape size, ad::context const& where);
void expect_eigh(ad::element_type type, ad::shape size, ad::context const& where);
void expect_svd(ad::element_type type, ad::shape size, ad::context const& where);

}  // namespace test
