#pragma once

#include <atidlas/detail/reflection.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "ir/kernel.hpp"
#include "templates/registry.hpp"

namespace atidlas::runtime {

/// A caller's parameters, with each template that takes them. There is one, or none if no
/// parameters were given, unless several templates share a struct.
class given_recipes {
 public:
  given_recipes() = default;
  /// Throws `profile_error` if the parameters are no template's.
  explicit given_recipes(detail::given_parameters const* given);
  explicit given_recipes(templates::recipe const& only) : recipes_{only} {}

  /// Null if the profile is to choose. Throws `profile_error` if the parameters make no sense.
  templates::recipe const* serving(std::string_view operation) const;
  /// Throws `profile_error` unless they make sense, and serve one of the kernels if there are any.
  void check_use(std::span<const ir::kernel> kernels) const;

 private:
  std::vector<templates::recipe> recipes_;
};

}  // namespace atidlas::runtime
