#include <CLI/CLI.hpp>
#include <algorithm>
#include <fstream>
#include <iostream>
#include <set>

#include "peers.hpp"
#include "report.hpp"

namespace bench {
namespace {

struct options {
  std::vector<std::string> filters;
  std::vector<std::string> left_out;
  std::string json_file;
  std::string torch_script;
  int rounds = 11;
  bool list = false;
};

std::vector<benchmark> chosen_cases(ad::context const& where,
                                    std::vector<std::string> const& filters) {
  std::vector<benchmark> chosen;
  for (const auto group : {gemm_cases, vector_cases, structured_cases, elementwise_cases,
                           fused_cases, overhead_cases}) {
    for (benchmark const& b : group(where)) {
      const auto matches = [&](std::string const& part) {
        return b.name.find(part) != std::string::npos;
      };
      if (filters.empty() || std::ranges::any_of(filters, matches)) chosen.push_back(b);
    }
  }
  if (chosen.empty()) throw std::runtime_error("no case has such a name; --list shows them");
  return chosen;
}

/// Whether every case ran, and every result was right.
bool run(options const& o) {
  ad::context const& where = ad::default_context();
  const std::vector<benchmark> cases = chosen_cases(where, o.filters);
  if (o.list) {
    for (benchmark const& b : cases) std::cout << b.name << '\n';
    return true;
  }
  std::erase_if(peers(), [&](peer const& p) { return std::ranges::count(o.left_out, p.name) > 0; });
  if (!o.torch_script.empty()) add_torch_peer(o.torch_script);

  std::cout << table_heading(where.device());
  std::vector<result> results;
  for (benchmark const& b : cases) {
    try {
      results.push_back(measure(b, where.device(), o.rounds));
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
  app.add_option("--without", o.left_out, "Leave out these peers")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(CLI::IsMember(peer_names, CLI::ignore_case));
  app.add_option("--torch", o.torch_script,
                 "Add torch.compile to the peers: the path of torch_worker.py, for python3 to run")
      ->check(CLI::ExistingFile);
  app.add_option("--rounds", o.rounds, "Timings of each contender")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_option("--json", o.json_file, "Also write the results to this file");
  CLI11_PARSE(app, argc, argv);
  return bench::run(o) ? 0 : 1;
} catch (std::exception const& e) {
  std::cerr << "atidlas_bench: " << e.what() << '\n';
  return 1;
}
