#pragma once

#include <array>
#include <atidlas/detail/definition.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/templates.hpp>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// A user's own operations. They fuse as the built-in ones do, and work on every context. Their text
// is compiled with the first statement that uses it, which throws `compile_error` if it is wrong.

namespace atidlas {

template <class Signature>
class custom_function;

/// What `define_function` returns.
template <detail::element Result, detail::element... Parameters>
class custom_function<Result(Parameters...)> {
  static_assert(sizeof...(Parameters) >= 1 && sizeof...(Parameters) <= detail::most_operands,
                "atidlas: a function has from 1 to 8 parameters");

 public:
  custom_function(std::string name, std::vector<std::string> parameters, std::string body)
      : definition_(&detail::define({.name = std::move(name),
                                     .result = detail::type_of<Result>,
                                     .types = {detail::type_of<Parameters>...},
                                     .parameters = std::move(parameters),
                                     .body = std::move(body)})) {}

  /// Applies the function to each element. Operands are converted to its parameters' types.
  template <class... Es>
    requires detail::operands<Es...>
  auto operator()(Es&&... operands) const {
    static_assert(sizeof...(Es) == sizeof...(Parameters),
                  "atidlas: the function was defined with another number of parameters");
    constexpr int rank = detail::highest_rank<Es...>();
    const detail::node root{.code = detail::op::function,
                            .type = detail::type_of<Result>,
                            .arity = sizeof...(Es),
                            .size = detail::combined_shape(detail::op::function, operands...),
                            .custom = definition_};
    if constexpr (sizeof...(Es) == sizeof...(Parameters)) {
      (detail::require_convertible<detail::type_in<Es>, detail::type_of<Parameters>>(), ...);
      return detail::make_expression<Result, rank>(
          root, detail::subtree<Parameters, detail::doubling::never, rank>(
                    std::forward<Es>(operands))...);
    } else {
      return detail::make_expression<Result, rank>(root);
    }
  }

 private:
  detail::definition const* definition_;
};

/// An elementwise function with this signature, whose `body` is OpenCL C for one element. In it, a
/// complex number is a `float2` or `double2`, and `half` and `bfloat16` are `float`.
template <class Signature>
custom_function<Signature> define_function(std::string name, std::vector<std::string> parameters,
                                           std::string body) {
  return {std::move(name), std::move(parameters), std::move(body)};
}

/// What `define_reduction` returns.
template <detail::element T>
class custom_reduction {
  static constexpr element_type type = detail::computed_in(detail::type_of<T>);

 public:
  custom_reduction(std::string name, T identity, std::string body)
      : definition_(
            &detail::define({.name = std::move(name),
                             .result = type,
                             .types = {type, type},
                             .parameters = {"a", "b"},
                             .body = std::move(body),
                             .identity = {.type = type, .value = detail::captured<T>(identity)}})) {
  }

  /// Reduces all the elements, or those `per_row` or `per_col`.
  template <detail::array_like E, class... Axis>
    requires detail::optional_axis<Axis...>
  auto operator()(E&& e, Axis... axis) const {
    detail::require_convertible<detail::type_in<E>, type>();
    return detail::reduce_with<detail::type_for<type>, detail::doubling::never>(
        {.code = detail::op::fold, .type = type, .custom = definition_}, std::forward<E>(e),
        axis...);
  }

 private:
  detail::definition const* definition_;
};

/// A reduction whose `body` combines `a` and `b`. It must be associative and commutative, and leave
/// any value as it is when combined with `identity`.
template <detail::element T>
custom_reduction<T> define_reduction(std::string name, std::type_identity_t<T> identity,
                                     std::string body) {
  return {std::move(name), identity, std::move(body)};
}

namespace detail {

/// Calls an operation whose templates take their operands whole, and compute one result.
class operation_call {
 public:
  /// Of a built-in operation. Throws `profile_error` unless there is such a one of that name.
  explicit operation_call(std::string_view name);
  /// Makes a user's template known to the profiles and to every context.
  explicit operation_call(any_template const& family);

  /// The result has the operands' highest rank and their common type. A device scalar is 1x1.
  template <array_like... Es>
  auto operator()(Es&&... operands) const {
    constexpr int rank = highest_rank<Es...>();
    static_assert(rank == 1 || rank == 2, "atidlas: a template takes matrices or vectors");
    static_assert(sizeof...(Es) <= most_operands, "atidlas: a template has at most 8 operands");
    constexpr element_type type = [] {
      element_type widest = element_type::boolean;
      ((widest = wider(widest, type_in<Es>)), ...);
      return arithmetic_in(widest);
    }();
    const std::array<shape, sizeof...(Es)> shapes{
        rank_of<Es> == 0 ? shape{1, 1} : closed_shape(op::call, shape_of(operands))...};
    const node root{.code = op::call,
                    .type = type,
                    .arity = sizeof...(Es),
                    .size = result_shape(shapes, rank),
                    .custom = operation_};
    return make_expression<type_for<type>, rank>(root, tree_of(std::forward<Es>(operands))...);
  }

 private:
  shape result_shape(std::span<const shape> operands, int rank) const;

  definition const* operation_;
  shape (*shape_rule_)(std::span<const shape>);
};

}  // namespace detail

/// What `register_template` returns.
template <kernel_template T>
class custom_operation : public detail::operation_call {
 public:
  custom_operation() : operation_call(detail::erased<T>()) {}
};

/// Makes a kernel template into an operation. It runs with the parameters of the first profile
/// entry that applies, and else with its defaults. Registering it again changes nothing.
template <kernel_template T>
custom_operation<T> register_template() {
  return {};
}

}  // namespace atidlas
