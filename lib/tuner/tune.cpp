#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <atidlas/profiles.hpp>
#include <atidlas/tune.hpp>

#include <cmath>

#include <ostream>

#include "core/element_types.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "profiles/parse.hpp"
#include "profiles/update.hpp"
#include "runtime/hash.hpp"
#include "runtime/profile_store.hpp"
#include "runtime/settings.hpp"
#include "tuner/campaign.hpp"

namespace atidlas {
namespace tuner {
namespace {

namespace fs = std::filesystem;

fs::path output_of(tuning_options const& options, device const& target) {
  if (!options.output.empty()) return options.output;
  if (options.from_scratch) {
    throw profile_error(
        "tuning from scratch may end slower than what is in force, so it needs an output file");
  }
  const fs::path folder = runtime::own_profile_folder();
  if (folder.empty())
    throw profile_error("neither HOME nor XDG_DATA_HOME is set, so tuning needs an output file");
  std::string name = core::folded(target.name());
  std::ranges::replace_if(
      name, [](char c) { return core::identifier_characters.find(c) == std::string_view::npos; },
      '-');
  return folder / (name + ".xml");
}

std::string identity_of(survey const& s) {
  std::string text = fmt::format("{} {}", s.operation, core::info(s.type).name);
  for (shared_workload const& w : s.workloads) text += ", " + w->name();
  return text;
}

/// The geometric mean.
double gain_of(std::span<const tuning_report::result> results) {
  double sum = 0;
  for (auto const& r : results) sum += std::log(r.seconds_before / r.seconds_after);
  return std::exp(sum / static_cast<double>(results.size()));
}

/// One call of `tune`.
class tuning {
 public:
  tuning(device const& target, tuning_options const& options);

  /// What is to be improved on. The output comes first, unless it is in force in its own place.
  std::vector<profiles::entry> entries() const;
  tuning_report run(std::span<const survey> surveys);

 private:
  profiles::document read_output() const;
  void save(standings const& table);
  void show(survey const& s, standings const& table);
  void run(survey const& s, laboratory& lab, journal const& notes, moment end);

  device const* device_;
  tuning_options const* options_;
  moment deadline_;
  tuning_report report_;
  bool has_saved_ = false;
  moment last_shown_{};
};

tuning::tuning(device const& target, tuning_options const& options)
    : device_(&target),
      options_(&options),
      deadline_(now() + options.budget),
      report_{output_of(options, target)} {
  if (!(options.budget > seconds(0)))
    throw profile_error(
        fmt::format("a budget of {} seconds leaves no time to tune", options.budget.count()));
  // Better to learn now that the result could not be kept.
  const fs::path folder = fs::absolute(report_.file).parent_path();
  if (options.output.empty()) fs::create_directories(folder);
  if (fs::is_directory(report_.file) || access(folder.c_str(), W_OK) != 0) {
    throw profile_error(fmt::format(
        "{}: cannot be written: it must be a file, in a folder that exists and is writable",
        report_.file));
  }
  if (const profiles::document output = read_output(); !output.text.empty())
    profiles::parse(output.text, output.file);
}

profiles::document tuning::read_output() const {
  return fs::exists(report_.file) ? profiles::read(report_.file).front()
                                  : profiles::document{report_.file, ""};
}

std::vector<profiles::entry> tuning::entries() const {
  std::vector<profiles::profile_set> ranked;
  if (const profiles::document output = read_output();
      !output.text.empty() && (has_saved_ || !options_->output.empty())) {
    ranked.push_back(profiles::parse(output.text, output.file));
  }
  if (options_->from_scratch) {
    ranked.push_back(profiles::parse_all(profiles::shipped()));
    std::erase_if(ranked.back(),
                  [](profiles::profile const& p) { return p.devices != profiles::selector{}; });
  } else {
    std::ranges::transform(runtime::profile_sources(), std::back_inserter(ranked),
                           profiles::parse_all);
  }
  return runtime::entries_of(ranked, *device_);
}

void tuning::save(standings const& table) {
  const std::optional<profiles::entry> entry = table.entry();
  if (!entry) return;
  core::write_atomically(report_.file, profiles::updated(read_output(), *device_, *entry));
  has_saved_ = true;
}

void tuning::show(survey const& s, standings const& table) {
  if (options_->progress == nullptr || now() - last_shown_ < seconds(5)) return;
  last_shown_ = now();
  const auto left = std::lround(std::max((deadline_ - now()).count(), 0.0));
  *options_->progress
      << fmt::format(
             "{} {}: {:.2f} times as fast on {} shapes; {} candidates so far, {}:{:02} left\n",
             s.operation, core::info(s.type).name, gain_of(table.results()), table.workloads(),
             report_.tried, left / 60, left % 60)
      << std::flush;
}

void tuning::run(survey const& s, laboratory& lab, journal const& notes, moment end) {
  const std::vector<profiles::entry> in_force = entries();
  std::vector<templates::recipe> seeds;
  for (profiles::profile const& p : options_->from_scratch
                                        ? profiles::profile_set{}
                                        : profiles::parse_all(profiles::shipped())) {
    for (profiles::entry const& e : p.entries) {
      const bool has_type = e.types.empty() || std::ranges::count(e.types, s.type) > 0;
      if (e.operation != s.operation || !has_type) continue;
      if (e.kind == profiles::directive::kernel) seeds.push_back(e.recipe);
      if (e.measured)
        std::ranges::transform(e.measured->kernels, std::back_inserter(seeds),
                               &profiles::measurements::kernel::recipe);
    }
  }
  job_writer writer(*device_, in_force);
  const std::size_t earlier = report_.results.size();
  const auto announce = [&](standings const& table, bool has_changed) {
    show(s, table);
    if (!has_changed) return;
    save(table);
    report_.results.resize(earlier);
    std::ranges::move(table.results(), std::back_inserter(report_.results));
  };
  campaign(s, *device_, {&writer, &lab, &notes, &report_, announce}, in_force, end, deadline_)
      .run(seeds);
  notes.finish();
}

tuning_report tuning::run(std::span<const survey> surveys) {
  std::string identity = fmt::format("{}\n{}\n{}\n{}", device_->name(), device_->driver(),
                                     fs::absolute(report_.file).string(), options_->from_scratch);
  for (survey const& s : surveys) identity += '\n' + identity_of(s);
  const fs::path cache = runtime::cache_folder();
  const fs::path folder = cache.empty() ? cache : cache / "tuning" / runtime::digest(identity);
  std::error_code ignored;  // Without the folder, workers each compile for themselves.
  if (fs::create_directories(folder, ignored))
    fs::permissions(folder, fs::perms::owner_all, ignored);

  std::vector<journal> journals;
  double weight_left = 0;
  for (survey const& s : surveys) {
    journals.emplace_back(folder.empty() ? folder
                                         : folder / (runtime::digest(identity_of(s)) + ".txt"));
    if (!journals.back().was_finished()) weight_left += s.weight;
  }
  try {
    laboratory lab(*device_, folder);
    lab.set_deadline(deadline_);
    for (std::size_t i = 0; i < surveys.size(); ++i) {
      if (journals[i].was_finished()) continue;
      run(surveys[i], lab, journals[i],
          now() + (deadline_ - now()) * std::min(surveys[i].weight / weight_left, 1.0));
      weight_left -= surveys[i].weight;
    }
    fs::remove_all(folder, ignored);
  } catch (out_of_time const&) {
    if (options_->progress != nullptr)
      *options_->progress << "the time ran out; the same again goes on from here\n";
  }
  if (has_saved_) load_profiles(report_.file);
  return report_;
}

template <class Call>
tuning_report with_file_errors(Call call) try {
  return call();
} catch (fs::filesystem_error const& e) {
  throw profile_error(
      fmt::format("{}: cannot be written: {}", e.path1().string(), e.code().message()));
}

}  // namespace
}  // namespace tuner

tuning_report tune(tuning_scope const& scope, tuning_options const& options, context const& where) {
  return tuner::with_file_errors([&] {
    const std::vector<tuner::survey> surveys = tuner::surveys_of(scope, where.device());
    return tuner::tuning(where.device(), options).run(surveys);
  });
}

tuning_report detail::tune(flat_statement const& s, tuning_options const& options) {
  explain({s});  // It throws what running the statement would.
  const context where = s.target->context();
  return tuner::with_file_errors([&] {
    tuner::tuning call(where.device(), options);
    tuner::job_writer writer(where.device(), call.entries());
    return call.run(tuner::surveys_of(s, writer));
  });
}

std::ostream& operator<<(std::ostream& out, tuning_report const& report) {
  if (!report.results.empty()) {
    out << fmt::format("{:<12} {:<5} {:<34} {:>12} {:>12} {:>7}\n", "operation", "type", "shape",
                       "before, us", "after, us", "gain");
  }
  for (auto const& [operation, type, shape, before, after] : report.results) {
    out << fmt::format("{:<12} {:<5} {:<34} {:>12.1f} {:>12.1f} {:>7.2f}\n", operation,
                       core::info(type).name, shape, before * 1e6, after * 1e6, before / after);
  }
  out << fmt::format(
      "{} candidates were tried: {} were refused, {} crashed, {} took too long and {} were wrong\n",
      report.tried, report.refused, report.crashed, report.timed_out, report.wrong);
  if (report.resumed > 0)
    out << fmt::format("{} more were tried by a run that was cut short\n", report.resumed);
  if (report.results.empty())
    return out << "nothing was timed: the budget is too small, or the device runs none of it\n";
  return out << fmt::format("{:.2f} times as fast in the geometric mean; the profile is {}\n",
                            tuner::gain_of(report.results), report.file);
}

}  // namespace atidlas
