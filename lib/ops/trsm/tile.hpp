#pragma once

#include <atidlas/types.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace atidlas::ops {

/// A block in local memory, and the registers through which a work-group brings it there.
///
/// It lies as its source does, so neighbouring items move neighbouring pieces, and its lines are
/// padded, so that those who read across them meet in no bank.
struct local_tile {
  std::string_view name;
  element_type type;
  int rows;
  int cols;
  bool across;  ///< A row's elements are neighbours.
  int width;    ///< Of a piece.
  int items;
  bool reversed = false;  ///< If `backwards`, it is upside down and back to front, and so lower.
  int padding = 16;       ///< In bytes.

  std::int64_t bytes() const;
  int pieces() const { return rows * cols / width; }
  /// Of the local memory.
  std::string declaration() const;
  /// Of another name, for the part that starts at an element.
  std::string part_named(std::string_view other, std::string_view row, std::string_view col) const;
  /// Of `held()`.
  std::string registers() const;

  /// An lvalue.
  std::string at(std::string_view row, std::string_view col) const;
  /// Runs `body` for each of this item's pieces, with `piece` defined, and the `row` and `col` at
  /// which it starts.
  std::string for_each_piece(std::string_view body) const;
  /// There, the piece's register, and an expression for what local memory has.
  std::string held() const;
  std::string piece() const;
  /// Writes the registers to local memory.
  std::string stash() const;

 private:
  int run() const { return across ? cols : rows; }
  int lines() const { return across ? rows : cols; }
  int pitch() const;
  int turns() const { return (pieces() + items - 1) / items; }
  std::string lane_at(int l) const;
};

/// Statements that solve for column `col` of `unknowns`, in place, with `triangle`.
std::string substitute(local_tile const& triangle, local_tile const& unknowns);

/// The same for a lower triangle, but by the reciprocals of its diagonal, which may overflow.
std::string substitute_quickly(local_tile const& triangle, local_tile const& unknowns);

/// Runs `on_failure` unless one row has |b - D x| <= sqrt(block) * epsilon * (|D| |x| + |b|), which
/// is to say that x is as good as substitution's. `rhs[r][c]` has b, `sum[r][c]` has D x, and
/// `bound[r][c]` has |D| |x|.
std::string check_residual(local_tile const& diagonal, std::string_view on_failure);

}  // namespace atidlas::ops
