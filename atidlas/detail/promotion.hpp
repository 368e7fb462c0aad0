#pragma once

#include <atidlas/types.hpp>
#include <concepts>
#include <cstdint>
#include <type_traits>

namespace atidlas::detail {

/// What arrays can hold.
template <class T>
concept array_element = std::same_as<T, float> || std::same_as<T, double>;

/// What expressions can yield: masks and indices too.
template <class T>
concept expression_value = array_element<T> || std::same_as<T, bool> ||
                           std::same_as<T, std::int32_t> || std::same_as<T, std::int64_t>;

template <class T>
concept host_scalar = std::is_arithmetic_v<std::remove_cvref_t<T>>;

template <expression_value T>
inline constexpr element_type type_of = std::same_as<T, bool>           ? element_type::boolean
                                        : std::same_as<T, std::int32_t> ? element_type::i32
                                        : std::same_as<T, std::int64_t> ? element_type::i64
                                        : std::same_as<T, float>        ? element_type::f32
                                                                        : element_type::f64;

/// A host scalar's type, when there is no array for it to take one from.
template <class S>
using own_type = std::conditional_t<
    expression_value<S>, S,
    std::conditional_t<std::floating_point<S>, double,
                       std::conditional_t<(sizeof(S) < 4), std::int32_t, std::int64_t>>>;

/// The type that a host scalar `S` takes beside an array of `T`.
template <class S, class T>
using adopted_type = std::conditional_t<
    std::floating_point<T>, T,
    std::conditional_t<std::floating_point<S>, float,
                       std::conditional_t<std::same_as<T, bool>, own_type<S>, T>>>;

/// The wider of two types; a floating type is wider than any integer.
template <class T, class U>
using wider_type = std::common_type_t<T, U>;

/// Masks count as 0 and 1 in arithmetic.
template <class T>
using arithmetic_type = std::conditional_t<std::same_as<T, bool>, std::int32_t, T>;

template <class T>
using floating_type = std::conditional_t<std::floating_point<T>, T, float>;

}  // namespace atidlas::detail
