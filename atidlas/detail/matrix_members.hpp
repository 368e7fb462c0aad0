#pragma once

#include <atidlas/detail/node.hpp>
#include <atidlas/detail/operand.hpp>
#include <atidlas/types.hpp>
#include <cstdint>

namespace atidlas::detail {

/// The members that matrices, their views and matrix expressions share. A part of an array is a
/// view, and a part of an expression is an expression. As in members.hpp, each calls a function of
/// a later header.
template <class Self>
class matrix_members {
  using index = std::int64_t;

 public:
  index rows() const { return closed_shape(op::view, tree_of(self()).size()).rows; }
  index cols() const { return closed_shape(op::view, tree_of(self()).size()).cols; }
  bool is_square() const { return rows() == cols(); }

  /// Takes rows and columns. An integer drops its axis, and a range, `all` or a vector of integers
  /// keeps it. One integer alone is a place, counted down the columns.
  template <class... Is>
  decltype(auto) operator()(Is const&... which) {
    return part_of_matrix(self(), which...);
  }
  template <class... Is>
  decltype(auto) operator()(Is const&... which) const {
    return part_of_matrix(self(), which...);
  }
  template <class I>
  decltype(auto) operator[](I const& place) {
    return (*this)(place);
  }
  template <class I>
  decltype(auto) operator[](I const& place) const {
    return (*this)(place);
  }

  decltype(auto) row(index i) { return (*this)(i, all); }
  decltype(auto) row(index i) const { return (*this)(i, all); }
  decltype(auto) col(index j) { return (*this)(all, j); }
  decltype(auto) col(index j) const { return (*this)(all, j); }
  /// The elements (i, i + k).
  decltype(auto) diag(index k = 0) { return diagonal_in(self(), k); }
  decltype(auto) diag(index k = 0) const { return diagonal_in(self(), k); }

  // In these, both ends are included.
  decltype(auto) rows(index first, index last) { return (*this)(both(first, last), all); }
  decltype(auto) rows(index first, index last) const { return (*this)(both(first, last), all); }
  decltype(auto) cols(index first, index last) { return (*this)(all, both(first, last)); }
  decltype(auto) cols(index first, index last) const { return (*this)(all, both(first, last)); }
  decltype(auto) submat(index top, index left, index bottom, index right) {
    return (*this)(both(top, bottom), both(left, right));
  }
  decltype(auto) submat(index top, index left, index bottom, index right) const {
    return (*this)(both(top, bottom), both(left, right));
  }

  // These take what `operator()` does.
  decltype(auto) rows(auto const& which) { return (*this)(which, all); }
  decltype(auto) rows(auto const& which) const { return (*this)(which, all); }
  decltype(auto) cols(auto const& which) { return (*this)(all, which); }
  decltype(auto) cols(auto const& which) const { return (*this)(all, which); }
  decltype(auto) submat(auto const& down, auto const& across) { return (*this)(down, across); }
  decltype(auto) submat(auto const& down, auto const& across) const {
    return (*this)(down, across);
  }

  decltype(auto) head_rows(index count) { return rows(0, count - 1); }
  decltype(auto) head_rows(index count) const { return rows(0, count - 1); }
  decltype(auto) head_cols(index count) { return cols(0, count - 1); }
  decltype(auto) head_cols(index count) const { return cols(0, count - 1); }
  decltype(auto) tail_rows(index count) { return rows(rows() - count, rows() - 1); }
  decltype(auto) tail_rows(index count) const { return rows(rows() - count, rows() - 1); }
  decltype(auto) tail_cols(index count) { return cols(cols() - count, cols() - 1); }
  decltype(auto) tail_cols(index count) const { return cols(cols() - count, cols() - 1); }

  /// The lines, to combine each with one vector; or, given a function, calls it for each.
  decltype(auto) each_col(auto&&... visit) { return lines_in(self(), per_col, visit...); }
  decltype(auto) each_col(auto&&... visit) const { return lines_in(self(), per_col, visit...); }
  decltype(auto) each_row(auto&&... visit) { return lines_in(self(), per_row, visit...); }
  decltype(auto) each_row(auto&&... visit) const { return lines_in(self(), per_row, visit...); }

  /// `adjoint`, `trans` and `inv`.
  decltype(auto) t() const { return adjoint(self()); }
  decltype(auto) st() const { return trans(self()); }
  auto i() const { return inv(self()); }
  /// A new array with these elements.
  auto eval() const { return new_array_of(self()); }

 private:
  static range both(index first, index last) { return {first, last + 1}; }
  Self& self() { return static_cast<Self&>(*this); }
  Self const& self() const { return static_cast<Self const&>(*this); }
};

}  // namespace atidlas::detail
