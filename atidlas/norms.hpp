#pragma once

#include <atidlas/dimensions.hpp>
#include <atidlas/math.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/shapes.hpp>
#include <atidlas/svd.hpp>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

// Measures of arrays. All but `normalise` wait for the device, and give a number on the host.

namespace atidlas {
namespace detail {

enum class named_norm : std::uint8_t { frobenius, largest, least };

// These throw `error` for what they do not know.
named_norm norm_named(std::string_view name, int rank);
void check_norm_order(std::int64_t p, int rank);

struct tolerances {
  double absolute = 0;
  double relative = 0;
};

/// What `approx_equal` was given. Throws `error` for an unknown method or a negative tolerance.
tolerances tolerances_of(std::string_view method, double first, std::optional<double> second);

/// Throws `shape_error` unless there is one element.
void check_one_element(shape size);

/// The p-norm of each row. In units of its largest magnitude, no power overflows.
template <class E>
auto row_norms(E const& rows, std::int64_t p) {
  check_norm_order(p, 1);
  const auto sizes = as_real_floating(abs(rows));
  vector<value_of<decltype(sizes)>> result;
  if (p == 2) {
    result = atidlas::norm(sizes, per_row);
  } else if (p == 1 || sizes.cols() == 0) {
    result = atidlas::sum(sizes, per_row);
  } else {
    const auto largest = atidlas::max(sizes, per_row);
    const auto unit = where(largest > 0 && isfinite(largest), largest, 1);
    const double root = 1 / static_cast<double>(p);
    result = unit % pow(atidlas::sum(pow(sizes / each_col(unit), p), per_row), root);
  }
  return result;
}

}  // namespace detail

/// The sum of all elements.
template <detail::array_like E>
auto accu(E const& e) {
  return atidlas::sum(e).get();
}

/// The value of a scalar, or of an array that has one element.
template <detail::array_like E>
auto as_scalar(E const& e) {
  if constexpr (detail::rank_of<E> == 0) {
    return e.get();
  } else {
    detail::check_one_element(detail::shape_as_matrix(e));
    return vectorise(e).at(0);
  }
}

/// The p-norm of a vector. That of a matrix is its largest column sum for 1, and its largest
/// singular value for 2.
template <detail::array_like E>
auto norm(E const& e, std::integral auto p) {
  detail::require_vector_or_matrix<E>();
  using real = decltype(atidlas::norm(e).get());
  detail::check_norm_order(p, detail::rank_of<E>);
  if (e.size() == 0) return real{};
  if constexpr (detail::rank_of<E> == 1) {
    return static_cast<real>(detail::row_norms(reshape(e, 1, e.size()), p).at(0));
  } else {
    if (p == 1) return static_cast<real>(atidlas::max(atidlas::sum(abs(e), per_col)).get());
    return static_cast<real>(svdvals(e).at(0));
  }
}

/// "fro"; "inf", the largest magnitude of a vector or the largest row sum of a matrix; or "-inf",
/// the least magnitude of a vector.
template <detail::array_like E>
auto norm(E const& e, std::string_view name) {
  detail::require_vector_or_matrix<E>();
  using real = decltype(atidlas::norm(e).get());
  const detail::named_norm kind = detail::norm_named(name, detail::rank_of<E>);
  if (kind == detail::named_norm::frobenius || e.size() == 0) return atidlas::norm(e).get();
  if constexpr (detail::rank_of<E> == 1) {
    return static_cast<real>(kind == detail::named_norm::largest ? atidlas::max(abs(e)).get()
                                                                 : atidlas::min(abs(e)).get());
  } else {
    return static_cast<real>(atidlas::max(atidlas::sum(abs(e), per_row)).get());
  }
}

/// A vector over its p-norm; or each column of a matrix, or for a `dim` of 1 each row. Zeros stay
/// zeros. The norms are enqueued at once.
template <detail::array_like E>
auto normalise(E const& e, std::int64_t p = 2, std::int64_t dim = 0) {
  detail::require_vector_or_matrix<E>();
  if constexpr (detail::rank_of<E> == 1) {
    const auto norms = detail::row_norms(reshape(e, 1, e.size()), p);
    return e / where(norms(0) == 0, 1, norms(0));
  } else {
    const auto norms = detail::row_norms(detail::lines_as_rows(e, dim), p);
    const auto divisors = detail::results_along(dim, where(norms == 0, 1, norms));
    return e / repmat(divisors, dim == 0 ? e.rows() : 1, dim == 0 ? 1 : e.cols());
  }
}

/// Whether the shapes are equal, and each pair of elements is near. For "absdiff" their difference
/// is at most `tolerance`, and for "reldiff" at most that times the larger magnitude. For "both",
/// either will do, and the relative one comes last. NaN is near nothing.
template <detail::array_like A, detail::array_like B>
bool approx_equal(A const& a, B const& b, std::string_view method, double tolerance,
                  std::optional<double> relative = {}) {
  const detail::tolerances allowed = detail::tolerances_of(method, tolerance, relative);
  if (detail::extents_in(tree_of(a)) != detail::extents_in(tree_of(b))) return false;
  const auto are_near = [&](auto const& x, auto const& y) {
    // A difference of integers could overflow.
    const auto gap =
        abs(detail::floating(detail::op::cast, x) - detail::floating(detail::op::cast, y));
    const auto near = x == y || gap <= allowed.absolute ||
                      (isfinite(gap) && gap <= allowed.relative * maximum(abs(x), abs(y)));
    if constexpr (detail::rank_of<decltype(near)> == 0) {
      return near.get();
    } else {
      return all_of(near).get();
    }
  };
  if constexpr (detail::rank_of<A> != detail::rank_of<B> && detail::highest_rank<A, B>() == 2) {
    return are_near(vectorise(a), vectorise(b));
  } else {
    return are_near(a, b);
  }
}

}  // namespace atidlas
