#pragma once

#include <array>
#include <atidlas/detail/reflection.hpp>
#include <atidlas/device.hpp>
#include <atidlas/templates/kernel_form.hpp>
#include <atidlas/types.hpp>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <typeinfo>
#include <vector>

namespace atidlas {

/// The values that are worth trying for one parameter.
struct tuning_axis {
  std::string_view parameter;
  std::vector<int> values;
};

/// One kernel to enqueue. The size of a work-group is the kernel's `reqd_work_group_size`.
struct launch {
  std::string_view kernel{};
  std::array<std::int64_t, 3> groups{1, 1, 1};
};

/// How a template's kernels cover one problem. It is made for every statement, so it is plain data.
struct launch_plan {
  std::array<launch, 6> launches{};     ///< In order. The first without a name ends the list.
  std::int64_t workspace_bytes = 0;     ///< Scratch memory that the launches share.
  std::array<std::int64_t, 2> extra{};  ///< The kernels' `extra0` and `extra1`.
  /// The width and height of a scratch `image2d_t` of `uint4`, if the kernels take one. It is then
  /// the last argument of each, at every size.
  std::array<std::int64_t, 2> image{};
};

/// A family of kernels that differ only in their parameters.
///
/// `parameters` is a struct of ints, bools and enums, adapted with `BOOST_HANA_ADAPT_STRUCT`; an
/// enum needs a function `enumerator_names(value)` beside it. Every kernel declares its
/// `reqd_work_group_size`, and touches no memory when `m`, `n`, `k` and the extras are all 0.
// clang-format off
template <class T>
concept kernel_template =
    detail::reflected<typename T::parameters> &&
    requires(typename T::parameters const& p, kernel_form const& form, device_limits const& device,
             std::span<const shape> operands) {
  // What profiles call the template, and the operation that it is one way to compute.
  { T::name } -> std::convertible_to<std::string_view>;
  { T::operation } -> std::convertible_to<std::string_view>;
  // Throws `shape_error` for operands that it does not accept.
  { T::result_shape(operands) } -> std::same_as<shape>;
  { T::search_space() } -> std::same_as<std::vector<tuning_axis>>;
  // Why `p` makes no sense anywhere; and why, making sense, it does not suit this device.
  { T::why_invalid(p) } -> std::same_as<std::optional<std::string>>;
  { T::why_invalid(p, form, device) } -> std::same_as<std::optional<std::string>>;
  { T::source(p, form) } -> std::same_as<std::string>;
  { T::launches(p, form, device) } -> std::same_as<launch_plan>;
};
// clang-format on

namespace templates {
struct kernel_config;
}

namespace detail {

/// A `kernel_template` with its parameters as plain integers.
struct any_template {
  using refusal = std::optional<std::string>;

  std::string_view name;
  std::string_view operation;
  std::type_index own_type;
  std::type_index parameters_type;
  std::vector<parameter_info> parameters;
  parameter_values defaults;
  shape (*result_shape)(std::span<const shape>);
  std::vector<tuning_axis> (*search_space)();
  refusal (*why_senseless)(parameter_values const&);
  refusal (*why_unsuited)(parameter_values const&, kernel_form const&, device_limits const&);
  std::string (*source)(parameter_values const&, kernel_form const&);
  launch_plan (*launches)(parameter_values const&, kernel_form const&, device_limits const&);

  // Null but for some templates that work in place.
  /// Whether a problem is small enough for these parameters, or must be cut first.
  bool (*takes_whole)(parameter_values const&, kernel_form const&, device_limits const&) = nullptr;
  /// The nearest parameters that need nothing which the device lacks.
  parameter_values (*adapted)(parameter_values const&, kernel_form const&,
                              device_limits const&) = nullptr;

  /// Null but for templates that use more than drivers advertise. The smallest kernel of gemm that
  /// uses the same, with which a device must first give a known answer.
  templates::kernel_config (*self_check)(parameter_values const&) = nullptr;
  /// Null but for templates that may copy their operands. Whether at this size the copies would be
  /// out of all proportion, so that a profile should go on to its next kernel.
  bool (*is_wasteful)(kernel_form const&, device_limits const&) = nullptr;
};

template <kernel_template T>
any_template erased() {
  using typed = typename T::parameters;
  static constexpr auto from = parameters_from<typed>;
  return {
      .name = T::name,
      .operation = T::operation,
      .own_type = typeid(T),
      .parameters_type = typeid(typed),
      .parameters = describe_parameters<typed>(),
      .defaults = values_of(typed{}),
      .result_shape = [](auto operands) { return T::result_shape(operands); },
      .search_space = [] { return T::search_space(); },
      .why_senseless = [](auto const& p) { return T::why_invalid(from(p)); },
      .why_unsuited = [](auto const& p, auto const& form,
                         auto const& device) { return T::why_invalid(from(p), form, device); },
      .source = [](auto const& p, auto const& form) { return T::source(from(p), form); },
      .launches = [](auto const& p, auto const& form,
                     auto const& device) { return T::launches(from(p), form, device); },
  };
}

}  // namespace detail
}  // namespace atidlas
