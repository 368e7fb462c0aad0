#pragma once

#include <algorithm>
#include <array>
#include <atidlas/detail/reflection.hpp>
#include <atidlas/device.hpp>
#include <atidlas/templates/kernel_form.hpp>
#include <atidlas/types.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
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

/// Launches in order, as many as needed. The first without a name ends the list. A list is made for
/// every kernel that is planned, so a short one allocates nothing.
class launch_list {
 public:
  launch_list() = default;
  launch_list(std::initializer_list<launch> launches) {
    for (launch const& one : launches) push_back(one);
  }

  void push_back(launch const& one) { (*this)[size()] = one; }
  /// Makes room for that launch, if there is none yet.
  launch& operator[](std::size_t index) {
    if (many_.empty() && index < few_.size()) return few_[index];
    if (many_.empty()) many_.assign(few_.begin(), few_.end());
    many_.resize(std::max(many_.size(), index + 1));
    return many_[index];
  }

  std::size_t size() const { return static_cast<std::size_t>(end() - begin()); }
  launch const* begin() const { return many_.empty() ? few_.data() : many_.data(); }
  launch const* end() const {
    return std::find_if(begin(), begin() + std::max(few_.size(), many_.size()),
                        [](launch const& one) { return one.kernel.empty(); });
  }

 private:
  std::array<launch, 6> few_{};
  std::vector<launch> many_;
};

/// How a template's kernels cover one problem.
struct launch_plan {
  launch_list launches{};
  std::int64_t workspace_bytes = 0;     ///< Scratch memory that the launches share.
  std::array<std::int64_t, 2> extra{};  ///< The kernels' `extra0` and `extra1`.
  /// The width and height of a scratch `image2d_t` of `uint4`, if the kernels take one. It is then
  /// the last argument of each, at every size.
  std::array<std::int64_t, 2> image{};
  bool spans_batch = false;  ///< For built-in templates: the launches cover all of a batch.
};

namespace detail {

/// All of a `kernel_template` but what it says of its operation.
// clang-format off
template <class T>
concept generator =
    reflected<typename T::parameters> &&
    requires(typename T::parameters const& p, kernel_form const& form,
             device_limits const& device) {
  // What profiles call the template.
  { T::name } -> std::convertible_to<std::string_view>;
  { T::search_space() } -> std::same_as<std::vector<tuning_axis>>;
  // Why `p` makes no sense anywhere; and why, making sense, it does not suit this device.
  { T::why_invalid(p) } -> std::same_as<std::optional<std::string>>;
  { T::why_invalid(p, form, device) } -> std::same_as<std::optional<std::string>>;
  { T::source(p, form) } -> std::same_as<std::string>;
  { T::launches(p, form, device) } -> std::same_as<launch_plan>;
};
// clang-format on

}  // namespace detail

/// A family of kernels that differ only in their parameters.
///
/// `parameters` is a struct of ints, bools and enums, adapted with `BOOST_HANA_ADAPT_STRUCT`; an
/// enum needs a function `enumerator_names(value)` beside it. Every kernel declares its
/// `reqd_work_group_size`, and touches no memory when `m`, `n`, `k` and the extras are all 0.
// clang-format off
template <class T>
concept kernel_template = detail::generator<T> && requires(std::span<const shape> operands) {
  // The operation that the template is one way to compute.
  { T::operation } -> std::convertible_to<std::string_view>;
  // Throws `shape_error` for operands that it does not accept.
  { T::result_shape(operands) } -> std::same_as<shape>;
};
// clang-format on

namespace detail {

/// A template with its parameters as plain integers.
struct any_template {
  using refusal = std::optional<std::string>;

  std::string_view name;
  std::type_index own_type;
  std::type_index parameters_type;
  std::vector<parameter_info> parameters;
  parameter_values defaults;
  std::vector<tuning_axis> (*search_space)();
  refusal (*why_senseless)(parameter_values const&);
  refusal (*why_unsuited)(parameter_values const&, kernel_form const&, device_limits const&);
  std::string (*source)(parameter_values const&, kernel_form const&);
  launch_plan (*launches)(parameter_values const&, kernel_form const&, device_limits const&);

  // A built-in template leaves these two to its operation.
  std::string_view operation{};
  shape (*result_shape)(std::span<const shape>) = nullptr;

  // The rest are null, unless a built-in template has a member of that name.
  /// Whether a problem is small enough for these parameters, or must be cut first.
  bool (*takes_whole)(parameter_values const&, kernel_form const&, device_limits const&) = nullptr;
  /// The nearest parameters that need nothing which the device lacks, and suit the kernel.
  parameter_values (*adapted)(parameter_values const&, kernel_form const&,
                              device_limits const&) = nullptr;
  /// For a template that uses more than drivers advertise: the smallest kernel for products that
  /// uses the same, with which a device must first give a known answer.
  given_parameters (*self_check)(parameter_values const&) = nullptr;
  /// Whether at this size the template's copies or idle work-groups would be out of all proportion,
  /// so that a profile should go on to its next kernel.
  bool (*is_wasteful)(kernel_form const&, device_limits const&) = nullptr;
};

template <generator T>
any_template erased() {
  using typed = typename T::parameters;
  static constexpr auto from = parameters_from<typed>;
  any_template family{
      .name = T::name,
      .own_type = typeid(T),
      .parameters_type = typeid(typed),
      .parameters = describe_parameters<typed>(),
      .defaults = values_of(typed{}),
      .search_space = [] { return T::search_space(); },
      .why_senseless = [](auto const& p) { return T::why_invalid(from(p)); },
      .why_unsuited = [](auto const& p, auto const& form,
                         auto const& device) { return T::why_invalid(from(p), form, device); },
      .source = [](auto const& p, auto const& form) { return T::source(from(p), form); },
      .launches = [](auto const& p, auto const& form,
                     auto const& device) { return T::launches(from(p), form, device); },
  };
  if constexpr (kernel_template<T>) {
    family.operation = T::operation;
    family.result_shape = [](auto operands) { return T::result_shape(operands); };
  }
  return family;
}

}  // namespace detail
}  // namespace atidlas
