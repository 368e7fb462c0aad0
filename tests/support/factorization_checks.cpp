#include "support/factorization_checks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <random>

namespace test {
namespace {

template <class T>
complex_matrix on_host(ad::matrix<T> const& a) {
  const std::vector<T> cells = a.to_host();
  return tabulated(a.rows(), a.cols(),
                   [&](int64_t i, int64_t j) { return cells[i + j * a.rows()]; });
}

/// `power` is how many times the factor's diagonal enters the determinant.
template <class T>
void expect_uses(auto const& found, factored const& known, double power) {
  const int64_t n = known.a.re.rows();
  const ad::context where = found.factor().context();
  const complex_matrix x = small_numbers(ad::detail::type_of<T>, n, 5, 2);
  const guarded_operand<T> b(product(known.a, x), {}, where);
  const auto sides = b.view();
  sides.col(0) = found.solve(sides.col(0));
  sides(ad::all, ad::range(1, 5)) = found.solve(sides(ad::all, ad::range(1, 5)));
  EXPECT_TRUE(same(b.read(), x));

  double sum = 0;
  for (int64_t i = 0; i < n; ++i) sum += power * std::log(std::abs(at(known.factor, i, i)));
  EXPECT_NEAR(found.log_abs_determinant().get(), sum, 1e-5 * sum);
}

/// The elements of a batch whose matrix b has `element(b, i, j)`.
template <class T>
std::vector<T> batch_elements(int64_t n, int64_t count, auto element) {
  std::vector<T> all;
  for (int64_t at = 0; at < count * n * n; ++at) {
    const number value = element(at / (n * n), at % n, at / n % n);
    if constexpr (std::is_floating_point_v<T>) {
      all.push_back(static_cast<T>(value.real()));
    } else {
      all.push_back(static_cast<T>(value));
    }
  }
  return all;
}

/// The 1-norm of a matrix.
double norm_of(int64_t rows, int64_t cols, auto element) {
  double largest = 0;
  for (int64_t j = 0; j < cols; ++j) {
    double sum = 0;
    for (int64_t i = 0; i < rows; ++i) sum += std::abs(element(i, j));
    largest = std::isnan(sum) ? HUGE_VAL : std::max(largest, sum);
  }
  return largest;
}

template <class T>
std::vector<T> random_elements(ad::shape size) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  return batch_elements<T>(1, size.batches * size.rows * size.cols, [&](auto... /*place*/) {
    return number{normal(random), normal(random)};
  });
}

template <class T>
double allowed_for(int64_t k) {
  return 30.0 * static_cast<double>(k) * std::numeric_limits<decltype(std::real(T{}))>::epsilon();
}

template <class T>
void expect_orthonormal(int64_t m, int64_t k, T const* q) {
  const double loss = norm_of(k, k, [&](int64_t i, int64_t j) {
    number rest = i == j ? 1 : 0;
    for (int64_t l = 0; l < m; ++l) rest -= std::conj(number(q[l + i * m])) * number(q[l + j * m]);
    return rest;
  });
  EXPECT_LT(loss, allowed_for<T>(k));
}

/// That matrix b of a batch, whose elements `a(b, i, j)` gives, is U diag(values) Vᴴ.
template <class T, class Real>
void expect_recomposed(auto a, ad::batch<T> const& u, ad::matrix<Real> const& values,
                       ad::batch<T> const& v) {
  const int64_t m = u.rows();
  const int64_t n = v.rows();
  const int64_t k = values.rows();
  const std::vector<T> left = u.to_host();
  const std::vector<T> right = v.to_host();
  const std::vector<Real> middle = values.to_host();
  for (int64_t b = 0; b < u.count(); ++b) {
    const double residual = norm_of(m, n, [&](int64_t i, int64_t j) {
      number rest = a(b, i, j);
      for (int64_t l = b * k; l < (b + 1) * k; ++l)
        rest -= number(left[i + l * m]) * number(middle[l]) * std::conj(number(right[j + l * n]));
      return rest;
    });
    EXPECT_LT(residual, allowed_for<T>(k) * norm_of(m, n, std::bind_front(a, b)));
    expect_orthonormal(m, k, &left[b * m * k]);
    expect_orthonormal(n, k, &right[b * n * k]);
  }
}

/// `a`, `q` and `r` are one column-major matrix each.
template <class T>
void expect_qr_ratios(int64_t m, int64_t n, T const* a, T const* q, T const* r) {
  const int64_t k = std::min(m, n);
  const double residual = norm_of(m, n, [&](int64_t i, int64_t j) {
    number rest = a[i + j * m];
    for (int64_t l = 0; l <= std::min(j, k - 1); ++l)
      rest -= number(q[i + l * m]) * number(r[l + j * k]);
    return rest;
  });
  EXPECT_LT(residual,
            allowed_for<T>(k) * norm_of(m, n, [&](int64_t i, int64_t j) { return a[i + j * m]; }));
  expect_orthonormal(m, k, q);
  EXPECT_EQ(norm_of(k, n, [&](int64_t i, int64_t j) { return i > j ? r[i + j * k] : T{}; }), 0);
}

double scale_of(int64_t matrix) { return std::ldexp(1, static_cast<int>(matrix % 5)); }

}  // namespace

factored exact_cholesky(ad::element_type type, int64_t n) {
  const complex_matrix t = exact_triangle(type, {part::triangle}, n);
  const complex_matrix l = tabulated(n, n, [&](int64_t i, int64_t j) {
    return at(t, i, j) * std::conj(at(t, j, j)) / std::abs(at(t, j, j));
  });
  return {product(l, adjoint_of(l)), l};
}

// L is under 1 in magnitude, so each pivot is the only choice.
factored exact_lu(ad::element_type type, int64_t n, int64_t singular) {
  const complex_matrix links =
      exact_triangle(type, {.kept = part::unit_triangle, .stored = storage::banded, .below = n}, n);
  const complex_matrix t = exact_triangle(type, {.kept = part::triangle, .upper = true}, n);
  const complex_matrix both = tabulated(n, n, [&](int64_t i, int64_t j) {
    if (i == singular && j == singular) return number();
    return i > j ? at(links, i, j) / 2.0 : at(t, i, j);
  });
  const complex_matrix swapped = product(seen_as({part::unit_triangle}, both),
                                         seen_as({.kept = part::triangle, .upper = true}, both));
  std::vector<int64_t> permutation(n);
  std::iota(permutation.begin(), permutation.end(), 0);
  std::shuffle(permutation.begin(), permutation.end(), std::mt19937(n));
  std::vector<int64_t> place(n);
  for (int64_t i = 0; i < n; ++i) place[permutation[i]] = i;
  return {tabulated(n, n, [&](int64_t i, int64_t j) { return at(swapped, place[i], j); }), both,
          permutation};
}

void expect_cholesky(ad::element_type type, int64_t n, uses checked, ad::context const& where) {
  SCOPED_TRACE("cholesky of " + std::to_string(n));
  const factored known = exact_cholesky(type, n);
  with_type(type, [&]<class T>(T) {
    const form stored{part::hermitian};
    const guarded_operand<T> a(known.a, stored, where);
    const auto found = cholesky(a.memory());
    EXPECT_TRUE(same(on_host(found.factor()), known.factor));
    EXPECT_TRUE(same(seen_as(stored, a.read()), known.a));
    if (checked == uses::all) expect_uses<T>(found, known, 2);
  });
}

void expect_lu(ad::element_type type, int64_t n, uses checked, ad::context const& where) {
  SCOPED_TRACE("lu of " + std::to_string(n));
  const factored known = exact_lu(type, n);
  with_type(type, [&]<class T>(T) {
    const guarded_operand<T> a(known.a, {}, where);
    const auto found = lu(a.view());
    EXPECT_TRUE(same(on_host(found.factor()), known.factor));
    EXPECT_TRUE(same(a.read(), known.a));
    EXPECT_EQ(found.permutation().to_host(), known.permutation);

    std::vector<int64_t> rows(n);
    std::iota(rows.begin(), rows.end(), 0);
    for (int64_t i = 0; const int64_t pivot : found.pivots().to_host()) {
      EXPECT_GE(pivot, i);
      std::swap(rows.at(i++), rows.at(pivot));
    }
    EXPECT_EQ(rows, known.permutation);
    if (checked == uses::all) expect_uses<T>(found, known, 1);
  });
}

void expect_choleskys(ad::element_type type, int64_t n, int64_t count, ad::context const& where) {
  SCOPED_TRACE(std::to_string(count) + " choleskys of " + std::to_string(n));
  const factored known = exact_cholesky(type, n);
  with_type(type, [&]<class T>(T) {
    const auto given = [&](int64_t b, int64_t i, int64_t j) {
      return i < j ? number(NAN) : at(known.a, i, j) * scale_of(b) * scale_of(b);
    };
    const auto factor = [&](int64_t b, int64_t i, int64_t j) {
      return at(known.factor, i, j) * scale_of(b);
    };
    const ad::batch<T> a(count, n, n, batch_elements<T>(n, count, given), where);
    EXPECT_EQ(cholesky(a).factor().to_host(), batch_elements<T>(n, count, factor));
  });
}

// Matrix b has its rows rotated by b, and so other pivots.
void expect_lus(ad::element_type type, int64_t n, int64_t count, ad::context const& where) {
  SCOPED_TRACE(std::to_string(count) + " lus of " + std::to_string(n));
  const factored known = exact_lu(type, n);
  with_type(type, [&]<class T>(T) {
    const auto given = [&](int64_t b, int64_t i, int64_t j) {
      return at(known.a, (i + b) % n, j) * scale_of(b);
    };
    const auto factor = [&](int64_t b, int64_t i, int64_t j) {
      return at(known.factor, i, j) * (i > j ? 1 : scale_of(b));
    };
    const ad::lu_factorization<T, 3> found(
        ad::batch<T>(count, n, n, batch_elements<T>(n, count, given), where));
    EXPECT_EQ(found.factor().to_host(), batch_elements<T>(n, count, factor));
    std::vector<int64_t> rows;
    rows.reserve(count * n);
    for (int64_t at = 0; at < count * n; ++at)
      rows.push_back((known.permutation[at % n] + n - at / n % n) % n);
    EXPECT_EQ(found.permutation().to_host(), rows);
  });
}

void expect_qr(ad::element_type type, ad::shape size, ad::context const& where) {
  const int64_t m = size.rows;
  const int64_t n = size.cols;
  const int64_t k = std::min(m, n);
  SCOPED_TRACE("qr of " + std::to_string(m) + "x" + std::to_string(n));
  with_type(type, [&]<class T>(T) {
    const std::vector<T> a = random_elements<T>(size);
    const auto found = qr(ad::batch<T>(size.batches, m, n, a, where));
    const std::vector<T> q = found.q().to_host();
    const std::vector<T> r = found.r().to_host();
    for (int64_t b = 0; b < size.batches; ++b)
      expect_qr_ratios(m, n, &a[b * m * n], &q[b * m * k], &r[b * k * n]);
  });
}

void expect_eigh(ad::element_type type, ad::shape size, ad::context const& where) {
  const int64_t n = size.rows;
  SCOPED_TRACE("eigh of " + std::to_string(n));
  with_type(type, [&]<class T>(T) {
    const std::vector<T> a = random_elements<T>(size);
    const auto found = eigh(ad::batch<T>(size.batches, n, n, a, where));
    const auto mirrored = [&](int64_t b, int64_t i, int64_t j) {
      const number stored = a[std::max(i, j) + (b * n + std::min(i, j)) * n];
      if (i == j) return number(stored.real());
      return i > j ? stored : std::conj(stored);
    };
    expect_recomposed(mirrored, found.vectors(), found.values(), found.vectors());
  });
}

void expect_svd(ad::element_type type, ad::shape size, ad::context const& where) {
  SCOPED_TRACE("svd of " + std::to_string(size.rows) + "x" + std::to_string(size.cols));
  with_type(type, [&]<class T>(T) {
    const std::vector<T> a = random_elements<T>(size);
    const auto found = svd(ad::batch<T>(size.batches, size.rows, size.cols, a, where));
    expect_recomposed([&](int64_t b, int64_t i,
                          int64_t j) { return number(a[i + (b * size.cols + j) * size.rows]); },
                      found.u(), found.values(), found.v());
  });
}

}  // namespace test
