#include "runtime/given_configs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>

namespace atidlas::runtime {

given_configs::given_configs(detail::given_parameters const* given) {
  if (given == nullptr) return;
  configs_ = ops::configs_of(*given);
  if (configs_.empty()) throw profile_error("these are not the parameters of any template");
}

ops::kernel_config const* given_configs::serving(std::string_view operation) const {
  const auto found = std::ranges::find(configs_, operation,
                                       [](auto const& config) { return config.family->operation; });
  if (found == configs_.end()) return nullptr;
  if (const auto why = why_invalid(*found)) {
    throw profile_error(fmt::format("impossible parameters for {}: {}", found->family->name, *why));
  }
  return &*found;
}

void given_configs::check_use(std::span<const ir::kernel> kernels) const {
  const auto is_served = [&](ir::kernel const& k) {
    return serving(ops::operation_of(k)) != nullptr;
  };
  if (configs_.empty() || std::ranges::any_of(kernels, is_served)) return;
  ops::any_template const& family = *serving(configs_[0].family->operation)->family;
  if (kernels.empty()) return;
  throw profile_error(
      fmt::format("parameters were given for {}, but the statement has no {} kernel", family.name,
                  family.operation));
}

}  // namespace atidlas::runtime
