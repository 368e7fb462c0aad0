#pragma once

#include <atidlas/templates.hpp>
#include <string>

#include "ops/shared/checks.hpp"
#include "ops/vocabulary.hpp"

// A generator is the class behind a built-in template. It is a `kernel_template` without
// `operation` and `result_shape`, and it may have the members that `any_template` lists last.
// A parameter whose default is positive is never 0, so `why_invalid` may divide by it.

namespace atidlas::ops {

using detail::any_template;

template <detail::reflected Parameters>
detail::given_parameters given(Parameters const& p) {
  return {typeid(Parameters), detail::values_of(p)};
}

template <detail::generator T>
any_template template_of() {
  [[maybe_unused]] static constexpr auto from = detail::parameters_from<typename T::parameters>;
  any_template family = detail::erased<T>();
  if constexpr (requires { &T::takes_whole; }) {
    family.takes_whole = [](auto const& p, auto const& form, auto const& device) {
      return T::takes_whole(from(p), form, device);
    };
  }
  if constexpr (requires { &T::adapted; }) {
    family.adapted = [](auto const& p, auto const& form, auto const& device) {
      return detail::values_of(T::adapted(from(p), form, device));
    };
  }
  if constexpr (requires { &T::self_check; })
    family.self_check = [](auto const& p) { return given(T::self_check(from(p))); };
  if constexpr (requires { &T::is_wasteful; }) family.is_wasteful = T::is_wasteful;
  return family;
}

/// The base of a generator `Self` whose kernels are those of `General` under another name.
/// `Self::in_full` turns its parameters into those of `General`.
template <class Self, class General>
struct special_case {  // NOLINT(bugprone-crtp-constructor-accessibility): none is ever made.
  static refusal why_invalid(auto const& p) { return General::why_invalid(Self::in_full(p)); }
  static refusal why_invalid(auto const& p, kernel_form const& form, device_limits const& device) {
    return General::why_invalid(Self::in_full(p), form, device);
  }
  static std::string source(auto const& p, kernel_form const& form) {
    return General::source(Self::in_full(p), form, Self::name);
  }
  static launch_plan launches(auto const& p, kernel_form const& form, device_limits const& device) {
    return General::launches(Self::in_full(p), form, device, Self::name);
  }
};

}  // namespace atidlas::ops
