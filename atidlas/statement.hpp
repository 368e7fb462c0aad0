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
template <class Tree>
class statement {
 public:
  statement(detail::array_handle target, Tree value)
      : target_(std::move(target)), value_(std::move(value)) {
    detail::check_assignment(target_.size(), value_.size());
  }

  friend detail::array_handle const& target_of(statement const& s) { return s.target_; }
  friend auto nodes_of(statement const& s) { return detail::flatten(s.value_); }

 private:
  detail::array_handle target_;
  Tree value_;
};

/// `target = value`, as an object. The shapes must match: a statement never resizes its target.
template <detail::writable Target, detail::operand E>
[[nodiscard]] auto assign(Target&& target, E&& value) {
  using element = detail::value_of<Target>;
  return statement(tree_of(target),
                   detail::assigned_tree<element, detail::rank_of<Target>>(std::forward<E>(value)));
}

namespace detail {

/// A statement without its types.
struct flat_statement {
  array_handle const* target;
  flat_tree tree;
};

using flat_statements = std::initializer_list<flat_statement>;

void evaluate(flat_statements statements, given_parameters const* parameters = nullptr);
std::string explain(flat_statements statements, given_parameters const* parameters = nullptr);

}  // namespace detail

/// Enqueues a statement.
template <class Tree>
void run(statement<Tree> const& s) {
  detail::evaluate(target_of(s), nodes_of(s));
}

/// Enqueues a statement, with `parameters` in place of the profile's choice for every kernel that
/// their template can serve. There is no falling back: parameters that make no sense are a
/// `profile_error`, and those that the device cannot run a `device_error`.
template <class Tree, detail::reflected Parameters>
void run(statement<Tree> const& s, Parameters const& parameters) {
  const detail::given_parameters given{typeid(Parameters), detail::values_of(parameters)};
  detail::evaluate({{&target_of(s), nodes_of(s)}}, &given);
}

/// Enqueues statements with the effect of running them in this order, in as few kernels as is safe.
template <class... Trees>
void fuse(statement<Trees> const&... s) {
  detail::evaluate({{&target_of(s), nodes_of(s)}...});
}

/// The kernels that a statement, or a `fuse` of several, would run, with their parameters, the
/// profile line that these come from, and their source. None of them is compiled or launched.
template <class... Trees>
std::string explain(statement<Trees> const&... s) {
  return detail::explain({{&target_of(s), nodes_of(s)}...});
}

/// The same for `run(s, parameters)`.
template <class Tree, detail::reflected Parameters>
std::string explain(statement<Tree> const& s, Parameters const& parameters) {
  const detail::given_parameters given{typeid(Parameters), detail::values_of(parameters)};
  return detail::explain({{&target_of(s), nodes_of(s)}}, &given);
}

}  // namespace atidlas
