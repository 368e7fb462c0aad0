#pragma once

#include <atidlas/detail/reflection.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "ir/kernel.hpp"
#include "ops/registry.hpp"

namespace atidlas::runtime {

/// A caller's parameters, with each template that takes them. There is one, or none if no
/// parameters were given, unless several templates share a struct.
class given_configs {
 public:
  given_configs() = default;
  /// Throws `profile_error` if the parameters are no template's.
  explicit given_configs(detail::given_parameters const* given);

  /// Null if the profile is to choose. Throws `profile_error` if the parameters make no sense.
  ops::kernel_config const* serving(std::string_view operation) const;
  /// Throws `profile_error` unless they make sense, and serve one of the kernels if there are any.
  void check_use(std::span<const ir::kernel> kernels) const;

 private:
  std::vector<ops::kernel_config> configs_;
};

}  // namespace atidlas::runtime
