#include "tuner/job_writer.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "ir/arguments.hpp"
#include "runtime/kernel_chooser.hpp"

namespace atidlas::tuner {
namespace {

/// `c` has the arguments that they share.
void append_launches(command c, launch_plan const& plan, std::vector<command>& commands) {
  for (auto const& [kernel, groups] : plan.launches) {
    c.kernel = kernel;
    c.groups = groups;
    if (std::ranges::min(groups) > 0) commands.push_back(c);
  }
}

}  // namespace

job_writer::job_writer(device const& target, std::vector<profiles::entry> entries,
                       precision allowed)
    : allowed_(allowed),
      finder_(target),
      planner_(target, finder_.advice(none_, [this](ir::kernel const& k) { return choose(k); })) {
  finder_.use(std::move(entries));
}

templates::kernel_config job_writer::choose(ir::kernel const& k) {
  const runtime::offer found =
      finder_.first(k, given_.serving(k.operation()), [&](runtime::offer const& o) {
        return !finder_.why_unsuited(k, o.config) && !finder_.is_wasteful(k, o.config);
      });
  if (found.config.family != nullptr)
    uses_.push_back({runtime::subject_of(k), runtime::problem_of(k), found.config});
  return found.config;
}

bool job_writer::is_measured(use const& u) const {
  return std::ranges::any_of(finder_.entries(), [&](profiles::entry const& e) {
    return e.measured && applies(e, u, u.problem) &&
           std::ranges::count(e.measured->rows, u.problem, &profiles::measurements::row::shape) > 0;
  });
}

bool job_writer::is_predicted(use const& u) const {
  return std::ranges::any_of(finder_.entries(), [&](profiles::entry const& e) {
    return e.measured && e.measured->reach == 0 && applies(e, u, u.problem);
  });
}

planning::kernel_list& job_writer::plan(workload const& w, templates::kernel_config const* given) {
  given_ = given == nullptr ? runtime::given_configs() : runtime::given_configs(*given);
  uses_.clear();
  planning::kernel_list& planned = planner_.plan(w.statements());
  allow(allowed_, planned.kernels());
  return planned;
}

std::optional<job> job_writer::write(workload const& w, templates::kernel_config const* given) {
  planning::kernel_list& planned = plan(w, given);

  // The scratch is the workspace, the fault records, and the temporaries that are still in use.
  const auto workspace = static_cast<int>(w.buffers().size());
  job result;
  result.scratch_bytes = {0, ir::kernel::most_instructions * sizeof(ir::fault_record)};
  std::map<int, int> buffers_of_temporaries;
  const auto buffer_of = [&](core::view const& v) {
    if (!core::is_temporary(v)) return workload::buffer_of(v);
    const auto [found, is_new] =
        buffers_of_temporaries.emplace(v.temporary, workspace + std::ssize(result.scratch_bytes));
    if (is_new) result.scratch_bytes.push_back(planned.temporary_bytes()[v.temporary]);
    return found->second;
  };

  std::map<std::pair<templates::kernel_config, std::vector<std::uint32_t>>, int> programs;
  for (ir::kernel const& k : planned.kernels()) {
    const templates::kernel_config config = choose(k);
    if (config.family == nullptr) return std::nullopt;
    const launch_plan launches = runtime::launches_of(k, config, finder_.device().limits());
    result.scratch_bytes[0] = std::max(result.scratch_bytes[0], launches.workspace_bytes);
    result.image = {std::max(result.image[0], launches.image[0]),
                    std::max(result.image[1], launches.image[1])};

    std::vector<std::uint32_t> key;
    append_key(k, key);
    const auto [program, is_new] = programs.emplace(std::pair(config, key), result.programs.size());
    if (is_new)
      result.programs.push_back(
          {runtime::source_of(k, config), runtime::signature_of(k, launches)});

    command c{.program = program->second, .workspace = workspace};
    ir::number_buffer numbers{};
    for (const std::byte b : pack_numbers(k, launches.extra, numbers))
      c.numbers += static_cast<char>(b);
    for (ir::operand const& o : k.operands) {
      if (o.has_memory()) c.buffers.push_back(buffer_of(o.view));
    }
    if (checks_indices(k)) c.buffers.push_back(workspace + 1);
    append_launches(std::move(c), launches, result.commands);
  }
  return result;
}

}  // namespace atidlas::tuner
