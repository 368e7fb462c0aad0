#include "runtime/given_recipes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>

namespace atidlas::runtime {

given_recipes::given_recipes(detail::given_parameters const* given) {
  if (given == nullptr) return;
  for (auto const* const family : templates::all_templates()) {
    if (family->parameters_type == given->type) recipes_.push_back({family, given->values});
  }
  if (recipes_.empty()) throw profile_error("these are not the parameters of any template");
}

templates::recipe const* given_recipes::serving(std::string_view operation) const {
  const auto found = std::ranges::find(recipes_, operation,
                                       [](auto const& recipe) { return recipe.family->operation; });
  if (found == recipes_.end()) return nullptr;
  if (const auto why = why_invalid(*found)) {
    throw profile_error(fmt::format("impossible parameters for {}: {}", found->family->name, *why));
  }
  return &*found;
}

void given_recipes::check_use(std::span<const ir::kernel> kernels) const {
  const auto is_served = [&](ir::kernel const& k) { return serving(k.operation()) != nullptr; };
  if (recipes_.empty() || std::ranges::any_of(kernels, is_served)) return;
  templates::any_template const& family = *serving(recipes_[0].family->operation)->family;
  if (kernels.empty()) return;
  throw profile_error(
      fmt::format("parameters were given for {}, but the statement has no {} kernel", family.name,
                  family.operation));
}

}  // namespace atidlas::runtime
