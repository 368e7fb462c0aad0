#pragma once

#include <array>
#include <atidlas/detail/node.hpp>
#include <atidlas/detail/promotion.hpp>
#include <boost/hana/basic_tuple.hpp>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace atidlas {

/// A computation that has not run yet, with values of type `T`: a vector if `Rank` is 1, a matrix
/// if it is 2. It keeps its operands alive, so it is safe in an `auto` variable.
template <class T, int Rank, class Tree>
class expression {
 public:
  using value_type = T;
  static constexpr int rank = Rank;

  template <class... Children>
  explicit expression(detail::node const& root, Children&&... children)
      : tree_{root, decltype(Tree::children)(std::forward<Children>(children)...)} {}

  friend Tree const& tree_of(expression const& e) { return e.tree_; }
  friend Tree&& tree_of(expression&& e) { return std::move(e.tree_); }

 private:
  Tree tree_;
};

namespace detail {

/// An operation and its operands. Only their number is in the type; all else is data.
template <class... Children>
struct branch {
  static constexpr std::size_t node_count = (1 + ... + Children::node_count);

  node root;
  boost::hana::basic_tuple<Children...> children;

  shape size() const { return root.size; }

  /// Appends this subtree to a flat tree, and returns the new end.
  node* write(node* out) const {
    if constexpr (sizeof...(Children) > 0) out = boost::hana::at_c<0>(children).write(out);
    if constexpr (sizeof...(Children) > 1) out = boost::hana::at_c<1>(children).write(out);
    if constexpr (sizeof...(Children) > 2) out = boost::hana::at_c<2>(children).write(out);
    *out = root;
    return out + 1;
  }
};

/// The nodes of `tree`, on the stack. They point into it.
template <class Tree>
std::array<node, Tree::node_count> flatten(Tree const& tree) {
  std::array<node, Tree::node_count> nodes;
  tree.write(nodes.data());
  return nodes;
}

/// An array, a view or an expression.
template <class E>
concept array_like = requires(std::remove_cvref_t<E> const& e) {
  tree_of(e);
  std::remove_cvref_t<E>::rank;
};

template <class E>
concept operand = array_like<E> || host_scalar<E>;

/// What an elementwise operation takes: scalars alone are the host's business.
template <class... Es>
concept operands = (operand<Es> && ...) && (array_like<Es> || ...);

template <class E>
inline constexpr int rank_of = 0;
template <array_like E>
inline constexpr int rank_of<E> = std::remove_cvref_t<E>::rank;

template <class E>
using value_of = typename std::remove_cvref_t<E>::value_type;

template <class A, class B>
constexpr auto common_value_identity() {
  using a_type = std::remove_cvref_t<A>;
  using b_type = std::remove_cvref_t<B>;
  if constexpr (array_like<A> && array_like<B>) {
    return std::type_identity<wider_type<value_of<A>, value_of<B>>>{};
  } else if constexpr (array_like<A>) {
    return std::type_identity<adopted_type<b_type, value_of<A>>>{};
  } else if constexpr (array_like<B>) {
    return std::type_identity<adopted_type<a_type, value_of<B>>>{};
  } else {
    return std::type_identity<wider_type<own_type<a_type>, own_type<b_type>>>{};
  }
}

/// The type in which two operands meet.
template <class A, class B>
using common_value = typename decltype(common_value_identity<A, B>())::type;

/// The tree of an operand. A host scalar is captured now, as a `T`.
template <class T, operand E>
decltype(auto) subtree(E&& e) {
  if constexpr (host_scalar<E>) {
    return branch<>{{.type = type_of<T>, .value = scalar_bits(static_cast<T>(e))}, {}};
  } else {
    return tree_of(std::forward<E>(e));
  }
}

template <operand E>
shape shape_of(E const& e) {
  if constexpr (host_scalar<E>) {
    return {open_extent, open_extent};
  } else {
    return tree_of(e).size();
  }
}

template <class T, int Rank, class... Trees>
auto make_expression(node const& root, Trees&&... children) {
  return expression<T, Rank, branch<std::remove_cvref_t<Trees>...>>(
      root, std::forward<Trees>(children)...);
}

/// Applies `code` to each element of `operands`, computing in `T` and yielding `Result`.
template <class T, class Result = T, class... Es>
auto elementwise(op code, Es&&... operands) {
  constexpr int rank = ((rank_of<Es> == 2) || ...) ? 2 : 1;
  static_assert(((rank_of<Es> == 0 || rank_of<Es> == rank) && ...),
                "atidlas: a vector and a matrix cannot be combined elementwise; say which way the "
                "vector repeats, with each_col(v) or each_row(v)");
  shape size{open_extent, open_extent};
  ((size = elementwise_shape(code, size, shape_of(operands))), ...);
  return make_expression<Result, rank>({.code = code, .type = type_of<T>, .size = size},
                                       subtree<T>(std::forward<Es>(operands))...);
}

template <class A, class B>
auto arithmetic(op code, A&& a, B&& b) {
  return elementwise<arithmetic_type<common_value<A, B>>>(code, std::forward<A>(a),
                                                          std::forward<B>(b));
}

template <class A, class B>
auto comparison(op code, A&& a, B&& b) {
  return elementwise<arithmetic_type<common_value<A, B>>, bool>(code, std::forward<A>(a),
                                                                std::forward<B>(b));
}

template <class E>
auto floating(op code, E&& e) {
  return elementwise<floating_type<value_of<E>>>(code, std::forward<E>(e));
}

/// The tree of `value`, for assignment to an array of `T` and `Rank`.
template <class T, int Rank, operand E>
decltype(auto) assigned_tree(E&& value) {
  static_assert(!std::is_const_v<T>, "atidlas: a view of const elements cannot be assigned to");
  static_assert(rank_of<E> == 0 || rank_of<E> == Rank,
                "atidlas: a vector cannot be assigned to a matrix, nor a matrix to a vector; use "
                "A.col(j) or A.row(i) for one vector of a matrix, or each_col(v) or each_row(v) "
                "to repeat one");
  return subtree<std::remove_const_t<T>>(std::forward<E>(value));
}

}  // namespace detail
}  // namespace atidlas
