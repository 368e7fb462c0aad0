#include "runtime/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <cstdio>
#include <optional>
#include <utility>

#include "driver/devices.hpp"
#include "profiles/lookup.hpp"
#include "runtime/report.hpp"

namespace atidlas::runtime {
namespace {

/// The recipe for a caller's parameters, which must make sense and be of use in the plan.
std::optional<templates::recipe> checked_recipe(detail::given_parameters const* given,
                                                std::span<const ir::kernel> kernels) {
  if (given == nullptr) return std::nullopt;
  const auto is_used = [&](templates::any_template const* t) {
    return kernels.empty() || std::ranges::count(kernels, t->operation, &ir::kernel::operation) > 0;
  };
  // Several templates may share one struct of parameters.
  templates::any_template const* family = nullptr;
  for (auto const* const t : templates::all_templates()) {
    if (t->parameters_type == given->type && (family == nullptr || !is_used(family))) family = t;
  }
  if (family == nullptr) throw profile_error("these are not the parameters of any template");

  const templates::recipe recipe{family, given->values};
  if (const auto why = why_invalid(recipe)) {
    throw profile_error(fmt::format("impossible parameters for {}: {}", family->name, *why));
  }
  if (!is_used(family)) {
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
      faults_(queue_),
      programs_(queue_, info),
      chooser_(device_, profile_, programs_, log_),
      planner_(device_, [this](element_type type, problem_size size) {
        return !keeps_products_ && profiles::prefers_gemv(profile_.entries(), type, size);
      }) {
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

planning::kernel_list& engine::plan(std::span<const ir::statement> statements,
                                    detail::given_parameters const* parameters) {
  keeps_products_ =
      parameters != nullptr &&
      std::ranges::any_of(templates::all_templates(), [&](auto const* family) {
        return family->parameters_type == parameters->type && family->operation == "gemm";
      });
  return planner_.plan(statements);
}

void engine::run(std::span<const ir::statement> statements,
                 detail::given_parameters const* parameters) {
  const std::lock_guard lock(mutex_);
  refresh_profile();
  const bool is_plain = parameters == nullptr && statements.size() == 1;
  if (auto const* const again =
          is_plain ? recent_.find(*statements[0].target, statements[0].tree) : nullptr) {
    return launch_all(again->kernel, again->chosen);
  }

  planning::kernel_list& planned = plan(statements, parameters);
  const std::span kernels = planned.kernels();
  const auto given = checked_recipe(parameters, kernels);
  choices_.clear();
  for (ir::kernel const& k : kernels)
    choices_.push_back(chooser_.choose(k, given ? &*given : nullptr));
  if (is_plain && kernels.size() == 1)
    recent_.remember(statements[0].tree, kernels[0], choices_[0]);
  try {
    execute(planned);
  } catch (...) {
    temporaries_.clear();
    throw;
  }
}

std::string engine::explain(std::span<const ir::statement> statements,
                            detail::given_parameters const* parameters) {
  const std::lock_guard lock(mutex_);
  refresh_profile();
  const std::span kernels = plan(statements, parameters).kernels();
  const auto given = checked_recipe(parameters, kernels);
  return describe_plan(kernels, device_, chooser_, given ? &*given : nullptr);
}

/// Launches the kernels, holding each temporary only from its first use until its last.
void engine::execute(planning::kernel_list& plan) {
  const std::span kernels = plan.kernels();
  const auto for_each_temporary = [&](std::size_t kernel, auto visit) {
    for (auto&& o : kernels[kernel].operands) {
      if (core::is_temporary(o.view)) visit(o.view, temporaries_[o.view.temporary]);
    }
  };
  temporaries_.resize(plan.temporary_bytes().size());
  last_user_.resize(temporaries_.size());
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    for_each_temporary(i, [&](core::view const& v, auto const&) { last_user_[v.temporary] = i; });
  }
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    for_each_temporary(i, [&](core::view& v, memory_pool::block& held) {
      if (!held.memory) held = pool_.borrow(plan.temporary_bytes()[v.temporary]);
      v.memory = held.memory.get();
    });
    launch_all(kernels[i], choices_[i]);
    for_each_temporary(i, [&](core::view const& v, memory_pool::block& held) {
      if (last_user_[v.temporary] == i && held.memory) pool_.give_back(std::move(held));
    });
  }
}

void engine::launch_all(ir::kernel const& k, choice const& chosen) {
  const launch_plan plan = launches_of(k, chosen.recipe, device_.limits());
  auto* const fault_record = checks_indices(k) ? faults_.record(pool_) : nullptr;
  memory_pool::block workspace;
  if (plan.workspace_bytes > 0) workspace = pool_.borrow(plan.workspace_bytes);
  const std::span numbers = pack_numbers(k, plan.extra, numbers_);

  for (launch const& one : plan.launches) {
    if (one.kernel.empty()) break;
    if (std::ranges::min(one.groups) < 1) continue;
    driver::kernel& kernel = chosen.program->find(one.kernel);
    kernel.set_first(numbers);
    int index = 1;
    for (ir::operand const& o : k.operands) {
      if (o.has_memory()) kernel.set(index++, o.view.memory);
    }
    if (fault_record != nullptr) kernel.set(index++, fault_record);
    if (index < kernel.argument_count()) kernel.set(index, workspace.memory.get());
    queue_.launch(kernel.get(), one.groups, kernel.group_size());
    ++launches_;
    if (log_ != log_level::none) std::fputs(describe_launch(k, chosen, one).c_str(), stderr);
  }
  if (fault_record != nullptr) faults_.note_use();
  if (workspace.memory) pool_.give_back(std::move(workspace));
}

}  // namespace atidlas::runtime
