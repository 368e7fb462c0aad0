#include "runtime/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <cstdio>
#include <optional>
#include <utility>

#include "driver/devices.hpp"
#include "runtime/report.hpp"

namespace atidlas::runtime {
namespace {

/// The recipe for a caller's parameters, which must make sense and be of use in the plan.
std::optional<templates::recipe> checked_recipe(detail::given_parameters const* given,
                                                std::span<const ir::kernel> kernels) {
  if (given == nullptr) return std::nullopt;
  const std::span all = templates::all_templates();
  const auto family =
      std::ranges::find(all, given->type, &templates::any_template::parameters_type);
  if (family == all.end()) throw profile_error("these are not the parameters of any template");

  const templates::recipe recipe{&*family, given->values};
  if (const auto why = why_invalid(recipe)) {
    throw profile_error(fmt::format("impossible parameters for {}: {}", family->name, *why));
  }
  if (!kernels.empty() &&
      std::ranges::count(kernels, family->operation, &ir::kernel::operation) == 0) {
    throw profile_error(
        fmt::format("parameters were given for {}, but the statement has no {} kernel",
                    family->name, family->operation));
  }
  return recipe;
}

}  // namespace

engine::engine(driver::queue queue) : engine(queue, driver::describe(queue.device())) {}

engine::engine(driver::queue& queue, detail::device_info const& info)
    : queue_(std::move(queue)),
      device_(info),
      log_(requested_log_level()),
      pool_(queue_, info.limits),
      programs_(queue_, info),
      chooser_(device_, profile_, programs_, log_),
      planner_(device_) {
  refresh_profile();  // A bad profile in the environment is reported now.
}

void engine::refresh_profile() {
  if (profile_.refresh(device_)) recent_.clear();
}

statistics engine::statistics() {
  const std::lock_guard lock(mutex_);
  return {.launches = launches_,
          .compilations = programs_.compilations(),
          .allocations = pool_.allocations(),
          .pooled_bytes = pool_.pooled_bytes()};
}

driver::buffer engine::allocate(core::view const& elements) {
  if (core::count(elements.size) == 0) return nullptr;
  const std::lock_guard lock(mutex_);
  return pool_.allocate(core::dense_bytes(elements));
}

memory_pool::block engine::borrow(std::int64_t bytes) {
  const std::lock_guard lock(mutex_);
  return pool_.borrow(bytes);
}

void engine::give_back(memory_pool::block borrowed) {
  const std::lock_guard lock(mutex_);
  pool_.give_back(std::move(borrowed));
}

void engine::run(core::view const& target, ir::flat_tree tree,
                 detail::given_parameters const* parameters) {
  const std::lock_guard lock(mutex_);
  refresh_profile();
  if (auto const* const again = parameters == nullptr ? recent_.find(target, tree) : nullptr) {
    return launch_all(again->kernel, again->chosen);
  }

  const std::span kernels = planner_.plan(target, tree);
  const auto given = checked_recipe(parameters, kernels);
  choices_.clear();
  for (ir::kernel const& k : kernels)
    choices_.push_back(chooser_.choose(k, given ? &*given : nullptr));
  if (!given && kernels.size() == 1) recent_.remember(tree, kernels[0], choices_[0]);
  try {
    for (std::size_t i = 0; i < kernels.size(); ++i) execute(kernels[i], choices_[i]);
  } catch (...) {
    temporaries_.clear();
    throw;
  }
  // Those that fed only an empty result were never read.
  for (memory_pool::block& unread : temporaries_) {
    if (unread.memory) pool_.give_back(std::move(unread));
  }
  temporaries_.clear();
}

std::string engine::explain(core::view const& target, ir::flat_tree tree,
                            detail::given_parameters const* parameters) {
  const std::lock_guard lock(mutex_);
  const std::span kernels = planner_.plan(target, tree);
  const auto given = checked_recipe(parameters, kernels);
  refresh_profile();
  return describe_plan(kernels, device_, chooser_, given ? &*given : nullptr);
}

/// Launches a kernel, holding each temporary only from its writer until its reader.
void engine::execute(ir::kernel& k, choice const& chosen) {
  if (core::view const& target = k.operands[0].view; core::is_temporary(target)) {
    temporaries_.resize(std::max<std::size_t>(temporaries_.size(), target.temporary + 1));
    temporaries_[target.temporary] = pool_.borrow(core::dense_bytes(target));
  }
  for (ir::operand& o : k.operands) {
    if (core::is_temporary(o.view)) o.view.memory = temporaries_[o.view.temporary].memory.get();
  }
  launch_all(k, chosen);
  for (ir::operand const& o : std::span(k.operands).subspan(1)) {
    if (core::is_temporary(o.view)) pool_.give_back(std::move(temporaries_[o.view.temporary]));
  }
}

void engine::launch_all(ir::kernel const& k, choice const& chosen) {
  const launch_plan plan =
      chosen.recipe.family->launches(chosen.recipe.values, kernel_form(k), device_.limits());
  memory_pool::block workspace;
  if (plan.workspace_bytes > 0) workspace = pool_.borrow(plan.workspace_bytes);
  const std::span numbers = pack_numbers(k, plan.extra, numbers_);

  for (launch const& one : plan.launches) {
    if (one.kernel.empty()) break;
    driver::kernel& kernel = chosen.program->find(one.kernel);
    kernel.set_first(numbers);
    int index = 1;
    for (ir::operand const& o : k.operands) {
      if (!o.is_index) kernel.set(index++, o.view.memory);
    }
    if (index < kernel.argument_count()) kernel.set(index, workspace.memory.get());
    queue_.launch(kernel.get(), one.groups, kernel.group_size());
    ++launches_;
    if (log_ != log_level::none) std::fputs(describe_launch(k, chosen, one).c_str(), stderr);
  }
  if (workspace.memory) pool_.give_back(std::move(workspace));
}

}  // namespace atidlas::runtime
