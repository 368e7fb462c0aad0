#include "runtime/report.hpp"

#include <fmt/format.h>

#include "core/element_types.hpp"

namespace atidlas::runtime {
namespace {

std::string describe_problem(ir::kernel const& k) {
  const auto [m, n, depth] = k.size;
  return fmt::format("{} {}x{}{}", core::info(k.type).name, m, n,
                     k.has_product() ? fmt::format("x{}", depth) : "");
}

std::string describe_data_flow(ir::kernel const& k) {
  const auto name = [](core::view const& v) { return fmt::format("temporary {}", v.temporary); };
  core::view const& target = k.operands[0].view;
  std::string text = "writes " + (core::is_temporary(target) ? name(target) : "the target");
  for (ir::operand const& o : std::span(k.operands).subspan(1)) {
    if (core::is_temporary(o.view)) text += ", reads " + name(o.view);
  }
  return text;
}

std::string describe_launches(launch_plan const& plan) {
  std::string text;
  for (launch const& one : plan.launches) {
    if (one.kernel.empty()) break;
    text += fmt::format("  launch: {}, {} work-groups\n", one.kernel, fmt::join(one.groups, "x"));
  }
  if (plan.workspace_bytes > 0)
    text += fmt::format("  workspace: {} bytes\n", plan.workspace_bytes);
  return text;
}

}  // namespace

std::string describe_launch(ir::kernel const& k, choice const& chosen, launch const& one) {
  return fmt::format("atidlas: {} {}, {} work-groups, parameters from {}\n", one.kernel,
                     describe_problem(k), fmt::join(one.groups, "x"), chosen.origin);
}

std::string describe_plan(std::span<const ir::kernel> kernels, device const& target,
                          kernel_chooser& chooser, templates::recipe const* given) {
  std::string summary = fmt::format("{} kernel{} on {}\n", kernels.size(),
                                    kernels.size() == 1 ? "" : "s", target.name());
  std::string sources;
  for (int number = 0; ir::kernel const& k : kernels) {
    summary += fmt::format("{}. {} {}: {}\n", ++number, k.operation(), describe_problem(k),
                           describe_data_flow(k));
    const choice chosen = chooser.foresee(k, given, summary);
    templates::recipe const& recipe = chosen.recipe;
    if (recipe.family == nullptr) continue;
    summary += fmt::format("  parameters: {}\n  from: {}\n", describe(recipe), chosen.origin);
    summary +=
        describe_launches(recipe.family->launches(recipe.values, kernel_form(k), target.limits()));
    sources += fmt::format("\n// The source of {}.\n{}", number, source_of(k, recipe));
  }
  return summary + sources;
}

}  // namespace atidlas::runtime
