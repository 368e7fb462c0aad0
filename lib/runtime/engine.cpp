#include "runtime/engine.hpp"

#include <algorithm>
#include <utility>

#include "driver/devices.hpp"
#include "profiles/misspelling.hpp"
#include "runtime/loop_guard.hpp"
#include "runtime/profile_store.hpp"
#include "runtime/report.hpp"

namespace atidlas::runtime {

engine::engine(driver::queue queue) : engine(queue, driver::describe(queue.device())) {}

engine::engine(driver::queue& queue, detail::device_info const& info)
    : queue_(std::move(queue)),
      device_(info),
      log_(requested_log_level()),
      faults_(std::make_shared<fault_watch>(queue_)),
      pool_(queue_, info.limits, *faults_),
      backlog_(queue_, info.limits),
      programs_(queue_, info, cache_folder()),
      finder_(device_),
      chooser_(finder_, programs_, log_, cuts_loops_short(queue_, info)),
      planner_(device_, advice()),
      scratch_(pool_),
      launcher_(queue_, programs_.queue(), pool_, *faults_, chooser_, log_) {
  refresh_profile();  // A bad profile in the environment is reported now.
}

void engine::refresh_profile() {
  const std::int64_t generation = profile_generation();
  if (generation == profile_generation_) return;
  finder_.use(entries_in_force(device_));
  misspelt_.clear();
  for (profiles::waiting_entry const& waiting : entries_waiting(device_)) {
    for (auto const* const family : templates::all_templates()) {
      if (!templates::is_registered(*family)) continue;
      if (auto mistake = misspelling_of(*family, waiting))
        misspelt_.emplace(family->operation, std::move(*mistake));
    }
  }
  recent_.clear();
  profile_generation_ = generation;
}

planning::advice engine::advice() {
  planning::advice result =
      finder_.advice(given_, [this](ir::kernel const& k) { return config_of_update(k); });
  result.flushes_subnormals = driver::flushes_subnormals(queue_.device());
  result.expands = [this, preferred = std::move(result.expands)](auto... problem) {
    const bool expands = may_expand_ && preferred(problem...);
    has_expanded_ = has_expanded_ || expands;
    return expands;
  };
  return result;
}

statistics engine::statistics() {
  const std::lock_guard lock(mutex_);
  return {.launches = launcher_.launches(),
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
  backlog_.limit(launcher_.launches(), pool_.allocated_bytes());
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

templates::kernel_config engine::config_of_update(ir::kernel const& k) {
  std::string passed_over;
  return explaining_ ? chooser_.foresee(k, given_.serving(k.operation()), passed_over).config
                     : choose(k).config;
}

planning::kernel_list& engine::plan(std::span<const ir::statement> statements,
                                    detail::given_parameters const* parameters, bool explaining) {
  given_ = given_configs(parameters);
  explaining_ = explaining;
  planning::kernel_list& planned = planner_.plan(statements, options_.order);
  allow(precision_, planned.kernels());
  given_.check_use(planned.kernels());
  // Only now is it too late to register the name.
  for (auto const& [operation, mistake] : misspelt_) {
    if (std::ranges::count(planned.kernels(), operation, &ir::kernel::operation) > 0)
      throw profile_error(mistake);
  }
  return planned;
}

void engine::run(std::span<const ir::statement> statements,
                 detail::given_parameters const* parameters, run_options options) {
  const std::lock_guard lock(mutex_);
  refresh_profile();
  if (chooser_.begin_statement()) recent_.clear();
  const std::int64_t launches = launcher_.launches();
  backlog_.limit(launches, pool_.allocated_bytes());
  options_ = options;
  const bool is_plain = parameters == nullptr && statements.size() == 1;
  if (auto const* const again =
          is_plain ? recent_.find(*statements[0].target, statements[0].tree) : nullptr) {
    return launcher_.run({&again->kernel, 1}, {&again->chosen, 1}, {}, options_);
  }

  may_expand_ = true;
  has_expanded_ = false;
  try {
    plan_and_launch(statements, parameters, is_plain);
  } catch (out_of_memory const&) {
    // A structured factor is expanded only for speed.
    if (!has_expanded_ || launcher_.launches() != launches) throw;
    may_expand_ = false;
    plan_and_launch(statements, parameters, /*remembers=*/false);
  }
}

void engine::plan_and_launch(std::span<const ir::statement> statements,
                             detail::given_parameters const* parameters, bool remembers) {
  planning::kernel_list& planned = plan(statements, parameters, /*explaining=*/false);
  const std::span kernels = planned.kernels();
  choices_.clear();
  for (ir::kernel const& k : kernels) choices_.push_back(choose(k));
  if (remembers && kernels.size() == 1)
    recent_.remember(statements[0].tree, kernels[0], choices_[0]);
  try {
    scratch_.bind(planned);
    launcher_.run(kernels, choices_, given_, options_);
  } catch (...) {
    scratch_.give_back();
    throw;
  }
  scratch_.give_back();
}

std::string engine::explain(std::span<const ir::statement> statements,
                            detail::given_parameters const* parameters) {
  const std::lock_guard lock(mutex_);
  refresh_profile();
  options_ = {};
  may_expand_ = true;
  return describe_plan(plan(statements, parameters, /*explaining=*/true).kernels(), device_,
                       chooser_, given_);
}

}  // namespace atidlas::runtime
