#include "tuner/verifier.hpp"

namespace atidlas::tuner {
namespace {

constexpr seconds check_limit{20};

}  // namespace

verifier::verifier(tuning_task const& s, ops::kernel_config const& last_resort, job_writer& writer,
                   worker_pool& workers)
    : writer_(&writer), workers_(&workers) {
  const auto add = [&](shared_workload const& w, ops::kernel_config const* trusted) {
    if (auto reference = writer.write(*w, trusted)) checks_.push_back({w, std::move(*reference)});
  };
  for (shared_workload const& w : s.checks) add(w, &last_resort);
  if (s.shapes == tuning_task::source::statement) add(s.workloads.front(), nullptr);
}

std::vector<job> verifier::jobs(ops::kernel_config const& r) {
  std::vector<job> all;
  for (check const& c : checks_) {
    if (auto work = writer_->write(*c.statements, &r))
      all.insert(all.end(), {std::move(*work), c.reference});
  }
  return all;
}

std::vector<std::string> const& verifier::expected(check& c) {
  if (c.expected) return *c.expected;
  try {
    workers_->build({&c.reference, 1}, ample);
    return c.expected.emplace(workers_->results(*c.statements, c.reference, ample));
  } catch (rejection const&) {
    return c.expected.emplace();
  }
}

bool verifier::verify(ops::kernel_config const& r) {
  bool has_compared = false;
  for (check& c : checks_) {
    const std::optional<job> work = writer_->write(*c.statements, &r);
    if (!work || !workers_->is_built(*work) || expected(c).empty()) continue;
    if (!c.statements->agree(expected(c), workers_->results(*c.statements, *work, check_limit),
                             writer_->allowed()))
      throw rejection(fault::wrong, "it gave a wrong result on " + c.statements->name());
    has_compared = true;
  }
  return has_compared;
}

}  // namespace atidlas::tuner
