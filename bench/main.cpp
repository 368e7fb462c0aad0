#include <malloc.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <fstream>
#include <iostream>
#include <optional>
#include <set>

#include "peers.hpp"
#include "report.hpp"
#include "shapes.hpp"

namespace bench {
namespace {

struct options {
  std::vector<std::string> filters;
  std::vector<std::string> left_out;
  std::string json_file;
  std::string torch_script;
  shape_selection shapes;
  schedule turns;
  std::optional<double> batch_milliseconds;
  bool list = false;
};

std::vector<benchmark> all_cases(ad::context const& where, shape_selection const& shapes) {
  if (!shapes.file.empty()) return listed_cases(shapes.read(), where);
  std::vector<benchmark> all;
  for (const auto group : {gemm_cases, vector_cases, structured_cases, elementwise_cases,
                           fused_cases, overhead_cases, transfer_cases, first_call_cases}) {
    std::ranges::move(group(where), std::back_inserter(all));
  }
  return all;
}

std::vector<benchmark> chosen_cases(ad::context const& where, options const& o) {
  std::vector<benchmark> chosen;
  for (benchmark const& b : all_cases(where, o.shapes)) {
    const auto matches = [&](std::string const& part) {
      return b.name.find(part) != std::string::npos;
    };
    if (o.filters.empty() || std::ranges::any_of(o.filters, matches)) chosen.push_back(b);
  }
  if (chosen.empty()) throw std::runtime_error("no case has such a name; --list shows them");
  return chosen;
}

/// Has the heap keep what is freed. A GPU multiplies gigabytes sooner than the host maps them anew.
void reuse_host_memory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): the allocator locks, and either setting is valid.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

/// Whether every case ran, and every result was right.
bool run(options o) {
  ad::context const& where = ad::default_context();
  const std::vector<benchmark> cases = chosen_cases(where, o);
  if (o.list) {
    for (benchmark const& b : cases) std::cout << b.name << '\n';
    return true;
  }
  std::erase_if(peers(), [&](peer const& p) { return std::ranges::count(o.left_out, p.name) > 0; });
  if (!o.torch_script.empty()) add_torch_peer(o.torch_script);
  if (!is_cpu(where.device())) {
    reuse_host_memory();
    if (!o.shapes.file.empty()) o.turns.seconds_per_batch = 0.004;
  }
  if (o.batch_milliseconds) o.turns.seconds_per_batch = *o.batch_milliseconds / 1000;

  std::cout << table_heading(where.device());
  std::vector<result> results;
  for (benchmark const& b : cases) {
    try {
      results.push_back(measure(b, where.device(), o.turns));
    } catch (std::exception const& e) {
      std::cerr << "atidlas_bench: " << b.name << ": " << e.what() << '\n';
      continue;
    }
    std::cout << table_rows(results.back()) << std::flush;
    // After every case, so that a run that is cut short keeps what it has.
    if (!o.json_file.empty() &&
        !(std::ofstream(o.json_file) << to_json(where.device(), results) << std::flush)) {
      throw std::runtime_error("cannot write " + o.json_file);
    }
  }
  if (!o.shapes.file.empty()) std::cout << summary(results);
  return results.size() == cases.size() && std::ranges::all_of(results, [](result const& r) {
           return std::ranges::all_of(r.timings, &timing::right);
         });
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  std::set<std::string> peer_names;
  for (bench::peer const& p : bench::peers()) peer_names.insert(p.name);

  bench::options o;
  CLI::App app("Times atidlas beside its peers, on the device that ATIDLAS_DEVICE names.");
  app.add_option("cases", o.filters, "Run only the cases whose names contain one of these");
  app.add_flag("--list", o.list, "Print the names of the cases");
  CLI::Option* const shapes = app.add_option("--shapes", o.shapes.file,
                                             "The cases are the float products in this CSV file");
  app.add_option("--max-gflop", o.shapes.max_gflop, "Leave out the larger of those products")
      ->check(CLI::PositiveNumber)
      ->needs(shapes);
  app.add_option("--without", o.left_out, "Leave out these peers")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(CLI::IsMember(peer_names, CLI::ignore_case));
  app.add_option("--torch", o.torch_script,
                 "Add torch.compile to the peers: the path of torch_worker.py, for python3 to run")
      ->check(CLI::ExistingFile);
  app.add_option("--rounds", o.turns.rounds, "Timings of each contender")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_option("--batch-ms", o.batch_milliseconds,
                 "The length of one timing: 50 by default, or 4 with --shapes on a GPU")
      ->check(CLI::PositiveNumber);
  app.add_option("--json", o.json_file, "Also write the results to this file");
  // Without a group it is not in the help: only the benchmark itself passes it.
  CLI::Option const* const first_call = app.add_option("--first-call")->group("");
  CLI11_PARSE(app, argc, argv);
  if (*first_call) {
    bench::time_first_call(first_call->as<std::string>());
    return 0;
  }
  return bench::run(o) ? 0 : 1;
} catch (std::exception const& e) {
  std::cerr << "atidlas_bench: " << e.what() << '\n';
  return 1;
}
