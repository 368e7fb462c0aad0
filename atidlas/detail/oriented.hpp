#pragma once

#include <atidlas/detail/members.hpp>
#include <atidlas/detail/operand.hpp>
#include <utility>

namespace atidlas {

template <class T, int Rank, class Tree, detail::doubling Doubled>
class expression;

namespace detail {

/// A vector, a view or an expression that is not known to be a column.
template <class Vector, orientation Lies>
class oriented : public Vector, public vector_members<oriented<Vector, Lies>> {
  using own = vector_members<oriented>;

 public:
  static constexpr orientation lies = Lies;

  // NOLINTNEXTLINE(performance-unnecessary-value-param): a vector is moved.
  oriented(Vector elements, bool across) : Vector(std::move(elements)), is_row_(across) {}
  using Vector::Vector;
  using Vector::operator=;

  bool is_row() const { return is_row_; }

  using own::cols;
  using own::eval;
  using own::head;
  using own::rows;
  using own::st;
  using own::subvec;
  using own::t;
  using own::tail;
  using own::operator();
  using own::operator[];

 private:
  bool is_row_ = true;
};

constexpr orientation turned(orientation lies) {
  if (lies == orientation::either) return lies;
  return lies == orientation::row ? orientation::column : orientation::row;
}

/// That of an elementwise result: a row if any operand is one.
template <class... Es>
constexpr orientation common_orientation() {
  if ((vector_lying<Es, orientation::row> || ...)) return orientation::row;
  if ((vector_lying<Es, orientation::column> || ...)) return orientation::column;
  return orientation::either;
}

/// The expression `e`, as a column or a row. A tensor is neither.
template <orientation Lies, class T, int Rank, class Tree, doubling Doubled>
auto lying(expression<T, Rank, Tree, Doubled> e, [[maybe_unused]] bool across) {
  if constexpr (Lies == orientation::column || tensor_tree<Tree>) {
    return e;
  } else {
    return oriented<decltype(e), Lies>(std::move(e), across);
  }
}

template <class Model, class E>
auto lying_as(Model const& model, E&& e) {
  return lying<orientation_of<Model>>(std::forward<E>(e), is_row(model));
}

}  // namespace detail
}  // namespace atidlas
