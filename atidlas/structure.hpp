#pragma once

#include <atidlas/detail/basic_array.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/views.hpp>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

// Matrices of which only a part is stored. The rest of their memory is never read or written.

namespace atidlas {

/// What is known of a structured matrix at compile time.
enum class structure : std::uint8_t { banded, triangular, symmetric };

// NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

/// A structured matrix, or a batch of them, that shares the storage of an array. Like any view it
/// is a reference, and assignment writes through it: to the stored elements alone.
template <class T, structure Structure, int Rank = 2>
class structured_view : public detail::basic_array<T, Rank> {
 public:
  static constexpr atidlas::structure structure = Structure;

  explicit structured_view(detail::array_handle handle)
      : detail::basic_array<T, Rank>(std::move(handle)) {}
  structured_view(structured_view const&) = default;
  template <class U>
    requires std::same_as<U const, T>
  structured_view(structured_view<U, Structure, Rank> const& other)  // NOLINT(*-explicit-*)
      : structured_view(tree_of(other)) {}

  /// Computes and writes the stored part of `value`. Throws `shape_error` if its shape differs.
  template <detail::operand E>
  structured_view const& operator=(E const& value) const {
    detail::evaluate(this->handle(), detail::flatten(detail::assigned_tree<T, Rank>(value)));
    return *this;
  }
  structured_view const& operator=(structured_view const& value) const {
    operator=<structured_view>(value);
    return *this;
  }
  template <std::same_as<structured_view> Moved>
  void operator=(Moved&& /*value*/) & {
    detail::refuse_to_move<Moved>();
  }
  friend void swap(structured_view const&, structured_view const&) = delete;
  friend void swap(structured_view&, structured_view&) = delete;

  /// Uploads the stored part of a full matrix, which is given in this view's layout.
  void copy_from(detail::host_data<std::remove_const_t<T>> const& from) const
    requires(!std::is_const_v<T>)
  {
    this->handle().upload(from.data(), from.size());
  }

  std::int64_t rows() const { return this->elements().size.rows; }
  std::int64_t cols() const { return this->elements().size.cols; }
  /// The order of host copies.
  atidlas::layout layout() const { return detail::layout_of(this->elements()); }
  /// Reads one element, stored or not. Waits for the device.
  std::remove_const_t<T> at(std::int64_t i, std::int64_t j) const
    requires(Rank == 2)
  {
    return this->read(i, j);
  }
};

// NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

template <class T>
using banded_view = structured_view<T, structure::banded>;
template <class T>
using triangular_view = structured_view<T, structure::triangular>;
/// Symmetric or Hermitian.
template <class T>
using symmetric_view = structured_view<T, structure::symmetric>;

/// What `packed` gives: the elements of a triangle, before it is known of which.
template <class T>
class packed_triangle {
 public:
  packed_triangle(detail::array_handle elements, std::int64_t side)
      : elements_(std::move(elements)), side_(side) {}

 private:
  friend const triangular_view<T> read_as(detail::structure_kind how, packed_triangle const& p) {
    return triangular_view<T>({p.elements_, unpacked(p.elements_.elements(), p.side_, how)});
  }

  detail::array_handle elements_;
  std::int64_t side_;
};

namespace detail {

template <class E>
concept structured = array_like<E> && requires { std::remove_cvref_t<E>::structure; };

template <class E, structure Structure>
concept structured_as = structured<E> && std::remove_cvref_t<E>::structure == Structure;

/// An expression that knows its structure.
template <structure Structure, class Expression>
struct structured_expression : Expression {
  static constexpr atidlas::structure structure = Structure;
};

template <structure Structure, class E>
decltype(auto) view_as(E&& e, view const& elements) {
  using result = const structured_view<viewed<E>, Structure, rank_of<E>>;
  return result({tree_of(e), elements});
}

template <structure Structure, class E>
auto known_as(E e) {
  return structured_expression<Structure, E>{std::move(e)};
}

template <structure Structure, class E>
decltype(auto) imposed(structure_kind how, E&& e) {
  static_assert(rank_of<E> >= 2, "atidlas: a vector has no triangle; did you mean packed(v, n)?");
  constexpr bool is_view = stored<E> && (Structure == structure::symmetric || !structured<E> ||
                                         structured_as<E, structure::banded>);
  if constexpr (is_view) {
    return view_as<Structure>(e, read_as(tree_of(e).elements(), how));
  } else {
    const node root{
        .code = op::structure, .size = square_shape(shape_of(e)), .value = scalar_bits(how)};
    return known_as<Structure>(make_expression<value_of<E>, rank_of<E>, doubling_in<E>>(
        root, tree_of(std::forward<E>(e))));
  }
}

template <array_like E>
decltype(auto) triangle(structure_kind how, E&& e) {
  return imposed<structure::triangular>(how, std::forward<E>(e));
}

template <class T>
const triangular_view<T> triangle(structure_kind how, packed_triangle<T> const& p) {
  return read_as(how, p);
}

template <class E>
concept has_triangles = requires(E&& e) { triangle(structure_kind::lower, std::forward<E>(e)); };

template <class E>
decltype(auto) mirrored(structure_kind how, E&& triangle) {
  static_assert(structured_as<E, structure::triangular>,
                "atidlas: say which triangle is stored, as in symmetric(lower(A))");
  return imposed<structure::symmetric>(how, std::forward<E>(triangle));
}

}  // namespace detail

// A triangle of a square matrix, of each in a batch, or of `packed` or `banded` storage, with zeros
// in the other. That of an array or a view is a view; an expression is evaluated in full first.

template <class E>
  requires detail::has_triangles<E>
decltype(auto) lower(E&& e) {
  return detail::triangle(detail::structure_kind::lower, std::forward<E>(e));
}

template <class E>
  requires detail::has_triangles<E>
decltype(auto) upper(E&& e) {
  return detail::triangle(detail::structure_kind::upper, std::forward<E>(e));
}

/// With ones on the diagonal, which is neither read nor written.
template <class E>
  requires detail::has_triangles<E>
decltype(auto) unit_lower(E&& e) {
  return detail::triangle(detail::structure_kind::unit_lower, std::forward<E>(e));
}

template <class E>
  requires detail::has_triangles<E>
decltype(auto) unit_upper(E&& e) {
  return detail::triangle(detail::structure_kind::unit_upper, std::forward<E>(e));
}

/// The symmetric matrix that has this triangle.
template <detail::array_like E>
decltype(auto) symmetric(E&& triangle) {
  return detail::mirrored(detail::structure_kind::symmetric, std::forward<E>(triangle));
}

/// The Hermitian matrix that has this triangle. The imaginary parts of its diagonal are ignored
/// when it is read, and set to zero when it is assigned to.
template <detail::array_like E>
decltype(auto) hermitian(E&& triangle) {
  return detail::mirrored(detail::structure_kind::hermitian, std::forward<E>(triangle));
}

/// The n (n + 1) / 2 elements of a triangle, column after column, as BLAS packs them. It is an
/// operand once `lower`, `upper` or their like has said which triangle.
template <detail::stored V>
auto packed(V&& elements, std::int64_t n) {
  static_assert(detail::rank_of<V> == 1, "atidlas: packed takes a vector");
  detail::check_packed_length(elements.size(), n);
  return packed_triangle<detail::viewed<V>>{tree_of(elements), n};
}

/// The m by n matrix with `below` diagonals under the main one and `above` over it, in BLAS's band
/// storage: element (i, j) is `bands(above + i - j, j)`.
template <detail::stored M>
decltype(auto) banded(M&& bands, std::int64_t m, std::int64_t n, std::int64_t below,
                      std::int64_t above) {
  static_assert(detail::rank_of<M> == 2 && !detail::structured<M>,
                "atidlas: banded takes a plain matrix, with a row for each diagonal");
  return detail::view_as<structure::banded>(
      bands, detail::from_bands(tree_of(bands).elements(), m, n, {below, above}));
}

/// The transpose of a structured matrix has the same structure.
template <detail::structured E>
decltype(auto) trans(E&& e) {
  constexpr structure same = std::remove_cvref_t<E>::structure;
  if constexpr (detail::stored<E>) {
    return detail::view_as<same>(e, detail::transposed(tree_of(e).elements()));
  } else {
    return detail::known_as<same>(trans(typename std::remove_cvref_t<E>::expression(e)));
  }
}

template <detail::structured E>
  requires(!detail::stored<E>)
auto adjoint(E&& e) {
  return detail::known_as<std::remove_cvref_t<E>::structure>(
      adjoint(typename std::remove_cvref_t<E>::expression(e)));
}

}  // namespace atidlas
