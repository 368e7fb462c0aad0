#include "runtime/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "driver/devices.hpp"
#include "runtime/profile_store.hpp"
#include "runtime/report.hpp"

namespace atidlas::runtime {
namespace {

/// Drivers count them in 32 bits, and some abort past that.
void check_group_counts(launch_plan const& plan) {
  for (auto const& [kernel, groups] : plan.launches) {
    if (kernel.empty()) break;
    double count = 1;
    for (const std::int64_t along : groups) count *= static_cast<double>(along);
    if (count < 0x1p32) continue;
    throw device_error(fmt::format("{} would need {:.0f} work-groups, and a launch has under 2^32",
                                   kernel, count));
  }
}

}  // namespace

engine::engine(driver::queue queue) : engine(queue, driver::describe(queue.device())) {}

engine::engine(driver::queue& queue, detail::device_info const& info)
    : queue_(std::move(queue)),
      device_(info),
      log_(requested_log_level()),
      pool_(queue_, info.limits),
      backlog_(queue_, info.limits),
      faults_(queue_),
      programs_(queue_, info, cache_folder()),
      finder_(device_),
      chooser_(finder_, programs_, log_),
      planner_(device_,
               finder_.advice(given_, [this](ir::kernel const& k) { return recipe_of_update(k); })),
      scratch_(pool_) {
  refresh_profile();  // A bad profile in the environment is reported now.
}

void engine::refresh_profile() {
  const std::int64_t generation = profile_generation();
  if (generation == profile_generation_) return;
  finder_.use(entries_in_force(device_));
  recent_.clear();
  profile_generation_ = generation;
}

statistics engine::statistics() {
  const std::lock_guard lock(mutex_);
  return {.launches = launches_,
          .compilations = programs_.compilations(),
          .allocations = pool_.allocations(),
          .pooled_bytes = pool_.pooled_bytes()};
}

precision engine::precision() {
  const std::lock_guard lock(mutex_);
  return precision_;
}

void engine::set_precision(atidlas::precision allowed) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(precision_, allowed) != allowed) recent_.clear();
}

driver::buffer engine::allocate(core::view const& elements) {
  if (core::count(elements.size) == 0) return nullptr;
  const std::lock_guard lock(mutex_);
  backlog_.limit(launches_, pool_.allocated_bytes());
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

void engine::make_room() {
  const std::lock_guard lock(mutex_);
  pool_.make_room();
}

choice engine::choose(ir::kernel const& k) {
  return with_room(pool_, [&] { return chooser_.choose(k, given_.serving(k.operation())); });
}

templates::recipe engine::recipe_of_update(ir::kernel const& k) {
  std::string passed_over;
  return explaining_ ? chooser_.foresee(k, given_.serving(k.operation()), passed_over).recipe
                     : choose(k).recipe;
}

planning::kernel_list& engine::plan(std::span<const ir::statement> statements,
                                    detail::given_parameters const* parameters, bool explaining) {
  given_ = given_recipes(parameters);
  explaining_ = explaining;
  planning::kernel_list& planned = planner_.plan(statements, options_.order);
  allow(precision_, planned.kernels());
  given_.check_use(planned.kernels());
  return planned;
}

void engine::run(std::span<const ir::statement> statements,
                 detail::given_parameters const* parameters, run_options options) {
  const std::lock_guard lock(mutex_);
  refresh_profile();
  if (chooser_.forget_if_full()) recent_.clear();
  backlog_.limit(launches_, pool_.allocated_bytes());
  options_ = options;
  const bool is_plain = parameters == nullptr && statements.size() == 1;
  if (auto const* const again =
          is_plain ? recent_.find(*statements[0].target, statements[0].tree) : nullptr) {
    return launch_all({&again->kernel, 1}, {&again->chosen, 1});
  }

  planning::kernel_list& planned = plan(statements, parameters, /*explaining=*/false);
  const std::span kernels = planned.kernels();
  choices_.clear();
  for (ir::kernel const& k : kernels) choices_.push_back(choose(k));
  if (is_plain && kernels.size() == 1)
    recent_.remember(statements[0].tree, kernels[0], choices_[0]);
  execute(planned);
}

std::string engine::explain(std::span<const ir::statement> statements,
                            detail::given_parameters const* parameters) {
  const std::lock_guard lock(mutex_);
  refresh_profile();
  options_ = {};
  return describe_plan(plan(statements, parameters, /*explaining=*/true).kernels(), device_,
                       chooser_, given_);
}

void engine::execute(planning::kernel_list& plan) {
  try {
    scratch_.bind(plan);
    launch_all(plan.kernels(), choices_);
  } catch (...) {
    scratch_.give_back();
    throw;
  }
  scratch_.give_back();
}

/// The kernels share one workspace and one image, which are large enough for each.
void engine::launch_all(std::span<const ir::kernel> kernels, std::span<const choice> choices) {
  launch_plans_.clear();
  std::int64_t workspace_bytes = 0;
  std::array<std::int64_t, 2> image_size{};
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    launch_plan const& plan =
        launch_plans_.emplace_back(launches_of(kernels[i], choices[i].recipe, device_.limits()));
    check_group_counts(plan);
    workspace_bytes = std::max(workspace_bytes, plan.workspace_bytes);
    image_size = {std::max(image_size[0], plan.image[0]), std::max(image_size[1], plan.image[1])};
  }
  auto* const image = image_size[0] > 0 ? pool_.image(image_size) : nullptr;
  memory_pool::block workspace;
  if (workspace_bytes > 0) workspace = pool_.borrow(workspace_bytes);
  queue_.follow(options_.after);
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    launch_one(kernels[i], choices[i], launch_plans_[i], workspace.memory.get(), image);
  }
  if (workspace.memory) pool_.give_back(std::move(workspace));
}

void engine::launch_one(ir::kernel const& k, choice const& chosen, launch_plan const& plan,
                        cl_mem workspace, cl_mem image) {
  auto* const fault_record = checks_indices(k) ? faults_.record(pool_) : nullptr;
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
    kernel.set_scratch(index, workspace, plan.image[0] > 0 ? image : nullptr);
    with_room(pool_,
              [&] { queue_.launch(kernel.get(), one.groups, kernel.group_size(), options_.done); });
    ++launches_;
    if (log_ != log_level::none) std::fputs(describe_launch(k, chosen, one).c_str(), stderr);
  }
  if (fault_record != nullptr) faults_.note_use();
}

}  // namespace atidlas::runtime
