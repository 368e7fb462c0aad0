#pragma once

#include <atidlas/detail/array_handle.hpp>
#include <atidlas/detail/basic_array.hpp>
#include <atidlas/detail/reflection.hpp>
#include <atidlas/expression.hpp>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace atidlas {

/// An assignment that has not run yet. It keeps its target and operands alive.
template <class Tree, class Target = detail::array_handle>
class statement {
 public:
  statement(Target target, Tree value) : target_(std::move(target)), value_(std::move(value)) {
    if constexpr (detail::tensor_tree<Target> || detail::tensor_tree<Tree>) {
      detail::check_assignment(detail::extents_in(target_), detail::extents_in(value_));
    } else {
      detail::check_assignment(target_.size(), value_.size());
    }
  }

  friend Target const& target_of(statement const& s) { return s.target_; }
  friend auto nodes_of(statement const& s) { return detail::flatten(s.value_); }

 private:
  Target target_;
  Tree value_;
};

/// `target = value`, as an object. The shapes must match: a statement never resizes its target.
template <detail::writable Target, detail::operand E>
[[nodiscard]] auto assign(Target&& target, E&& value) {
  using element = detail::value_of<Target>;
  constexpr int rank = detail::rank_of<Target>;
  if constexpr (detail::tensor_like<Target>) {
    return statement(tree_of(target),
                     detail::broadcast_tree<element, rank>(std::forward<E>(value)));
  } else {
    return statement(tree_of(target), detail::assigned_tree<element, rank>(std::forward<E>(value)));
  }
}

namespace detail {

/// A statement without its types.
struct flat_statement {
  flat_statement(array_handle const* to, flat_tree value) : target(to), tree(value) {}
  flat_statement(tensor_handle const* to, flat_tree value)
      : target(&to->memory), tree(value), axes(&to->axes) {}

  array_handle const* target;
  flat_tree tree;
  window const* axes = nullptr;  ///< Of a target that is a tensor.
};

using flat_statements = std::initializer_list<flat_statement>;

void evaluate(flat_statements statements, given_parameters const* parameters = nullptr);
std::string explain(flat_statements statements, given_parameters const* parameters = nullptr);

}  // namespace detail

/// Enqueues a statement.
template <class Tree, class Target>
void run(statement<Tree, Target> const& s) {
  detail::evaluate(target_of(s), nodes_of(s));
}

/// Enqueues a statement, with `parameters` in place of the profile's choice for every kernel that
/// their template can serve. There is no falling back: parameters that make no sense are a
/// `profile_error`, and those that the device cannot run a `device_error`.
template <class Tree, class Target, detail::reflected Parameters>
void run(statement<Tree, Target> const& s, Parameters const& parameters) {
  const detail::given_parameters given{typeid(Parameters), detail::values_of(parameters)};
  detail::evaluate({{&target_of(s), nodes_of(s)}}, &given);
}

/// Enqueues statements with the effect of running them in this order, in as few kernels as is safe.
template <class... Trees, class... Targets>
void fuse(statement<Trees, Targets> const&... s) {
  detail::evaluate({{&target_of(s), nodes_of(s)}...});
}

/// The kernels that a statement, or a `fuse` of several, would run, with their parameters, the
/// profile line that these come from, and their source. None of them is compiled or launched.
template <class... Trees, class... Targets>
std::string explain(statement<Trees, Targets> const&... s) {
  return detail::explain({{&target_of(s), nodes_of(s)}...});
}

/// The same for `run(s, parameters)`.
template <class Tree, class Target, detail::reflected Parameters>
std::string explain(statement<Tree, Target> const& s, Parameters const& parameters) {
  const detail::given_parameters given{typeid(Parameters), detail::values_of(parameters)};
  return detail::explain({{&target_of(s), nodes_of(s)}}, &given);
}

}  // namespace atidlas
