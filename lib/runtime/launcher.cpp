#include "runtime/launcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>

#include "runtime/loop_guard.hpp"
#include "runtime/report.hpp"

namespace atidlas::runtime {
namespace {

/// Drivers count them in 32 bits, and some abort past that.
void check_group_counts(launch_plan const& plan) {
  for (auto const& [kernel, groups] : plan.launches) {
    double count = 1;
    for (const std::int64_t along : groups) count *= static_cast<double>(along);
    if (count < 0x1p32) continue;
    throw device_error(fmt::format("{} would need {:.0f} work-groups, and a launch has under 2^32",
                                   kernel, count));
  }
}

std::int64_t scratch_bytes(launch_plan const& plan) {
  return plan.workspace_bytes + memory_pool::image_bytes(plan.image);
}

}  // namespace

void launcher::run(std::span<const ir::kernel> kernels, std::span<const choice> choices,
                   given_configs const& given, run_options const& options) {
  given_ = &given;
  done_ = options.done;
  tasks_.clear();
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    tasks_.emplace_back(*this, kernels[i], choices[i]);
    check_group_counts(tasks_.back().plan);
  }
  workspace shared = borrow_for(tasks_);
  auto faults = with_room(*pool_, [&] { return fault_watch::session(*faults_, kernels, *aside_); });
  queue_->follow(options.after);

  std::optional<snapshot> untouched;
  if (chooser_->checks_loops()) untouched.emplace(*queue_, *pool_, kernels);
  for (std::span<task> rest = tasks_; !rest.empty(); rest = rest.subspan(1)) {
    if (!untouched) {
      launch_first(rest, shared, faults);
    } else if (!launch_first_checked(rest, shared, faults)) {
      untouched->restore();
      throw device_error(fmt::format(
          "{} cannot run a {} this large: its driver ends long loops early, which would give a "
          "wrong result; on a CPU, use PoCL",
          chooser_->device().name(), rest.front().kernel->operation()));
    }
    faults.note_launched(*rest.front().kernel);
  }
  queue_->flush();
  if (shared.buffer.memory) pool_->give_back(std::move(shared.buffer));
  if (shared.image.memory) pool_->give_back(std::move(shared.image));
}

launcher::task::task(launcher const& owner, ir::kernel const& k, choice const& how)
    : kernel(&k),
      chosen(how),
      plan(launches_of(k, how.config, owner.chooser_->device().limits())) {}

/// Gives the task the profile's first kernel that meets the condition, if there is one.
bool launcher::replace(task& t, condition const& is_wanted) {
  ir::kernel const& k = *t.kernel;
  if (given_->serving(k.operation()) != nullptr) return false;
  device_limits const& limits = chooser_->device().limits();
  const std::optional<choice> other =
      chooser_->choose_among(k, [&](templates::kernel_config const& r) {
        // The planner has halved an update only as far as the first choice needed.
        const bool fits =
            !k.has_core(ir::op::update) || r.family->takes_whole(r.values, kernel_form(k), limits);
        return fits && is_wanted(r, launches_of(k, r, limits));
      });
  if (!other) return false;
  t = task(*this, k, *other);
  check_group_counts(t.plan);
  return true;
}

/// Halves the largest need of scratch. Smaller steps would compile many kernels in vain.
bool launcher::economize(std::span<task> tasks) {
  const auto need = [](task const& t) { return scratch_bytes(t.plan); };
  task& hungriest = *std::ranges::max_element(tasks, {}, need);
  const std::int64_t bytes = need(hungriest);
  return bytes > 0 && replace(hungriest, [&](auto const& /*config*/, launch_plan const& plan) {
           return scratch_bytes(plan) <= bytes / 2;
         });
}

launcher::workspace launcher::borrow_for(std::span<task> tasks) {
  while (true) {
    std::int64_t bytes = 0;
    std::array<std::int64_t, 2> pixels{};
    for (task const& t : tasks) {
      bytes = std::max(bytes, t.plan.workspace_bytes);
      pixels = {std::max(pixels[0], t.plan.image[0]), std::max(pixels[1], t.plan.image[1])};
    }
    try {
      workspace found;
      if (pixels[0] > 0) found.image = pool_->borrow_image(pixels);
      if (bytes > 0) found.buffer = pool_->borrow(bytes);
      return found;
    } catch (out_of_memory const&) {
      if (!economize(tasks)) throw;
    }
  }
}

// Some drivers allocate the workspace only at its first use.
void launcher::launch_first(std::span<task> tasks, workspace& shared,
                            fault_watch::session const& faults) {
  for (const std::int64_t before = launches_;; shared = borrow_for(tasks)) {
    try {
      return launch(tasks.front(), shared, faults, nullptr);
    } catch (out_of_memory const&) {
      shared = {};
      if (launches_ != before || !economize(tasks)) throw;
    }
  }
}

bool launcher::launch_first_checked(std::span<task> tasks, workspace& shared,
                                    fault_watch::session const& faults) {
  task& first = tasks.front();
  const snapshot before(*queue_, *pool_, {first.kernel, 1});
  std::vector<templates::kernel_config> tried;
  const auto is_untried = [&](templates::kernel_config const& r, launch_plan const& /*plan*/) {
    return std::ranges::count(tried, r) == 0;
  };
  for (;; shared = borrow_for(tasks)) {
    const loop_flag cut_short(*queue_);
    launch(first, shared, faults, cut_short.get());
    if (!cut_short.is_raised()) return true;
    before.restore();
    tried.push_back(first.chosen.config);
    if (!replace(first, is_untried)) return false;
  }
}

void launcher::launch(task const& t, workspace const& shared, fault_watch::session const& faults,
                      cl_mem loop_flag) {
  ir::kernel const& k = *t.kernel;
  const bool takes_records = faults.records() != nullptr && checks_indices(k);
  const std::span numbers =
      pack_numbers(k, t.plan.extra, numbers_, takes_records ? faults.next_record() : 0);
  for (atidlas::launch const& one : t.plan.launches) {
    if (std::ranges::min(one.groups) < 1) continue;
    driver::kernel& kernel = t.chosen.program->find(one.kernel);
    kernel.set_first(numbers);
    int index = 1;
    if (loop_flag != nullptr) kernel.set(index++, loop_flag);
    for (ir::operand const& o : k.operands) {
      if (o.has_memory()) kernel.set(index++, o.view.memory);
    }
    if (takes_records) kernel.set(index++, faults.records());
    kernel.set_scratch(index, shared.buffer.memory.get(),
                       t.plan.image[0] > 0 ? shared.image.memory.get() : nullptr);
    with_room(*pool_,
              [&] { queue_->launch(kernel.get(), one.groups, kernel.group_size(), done_); });
    ++launches_;
    if (log_ != log_level::none) std::fputs(describe_launch(k, t.chosen, one).c_str(), stderr);
  }
}

}  // namespace atidlas::runtime
