#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "process.hpp"
#include "products.hpp"

// How long a program waits for its first product or solve. Each timing starts the benchmark anew,
// since the library and the driver both keep in memory what they have compiled.

namespace bench {
namespace {

constexpr int side = 1024;

template <class T>
double first_product() {
  ad::context const& where = ad::default_context();
  const gemm_problem<T> p(side, side, side);
  const runner<T> product = atidlas_gemm(p, where);
  where.finish();
  const double seconds = product.time(1);
  if (product_check{exact_sample(p)}(p, product.result()).worst <= 1) return seconds;
  throw std::runtime_error("the first product is wrong");
}

double first_solve() {
  ad::context const& where = ad::default_context();
  const int n = is_cpu(where.device()) ? side : 4 * side;
  const std::vector<float> a = random_values<float>(std::int64_t{n} * n, 1);
  const ad::matrix<float> on_device(n, n, a);
  const ad::vector<float> ones(std::vector<float>(n, 1));
  std::vector<float> x;
  const double seconds =
      timed([&] { x = ad::vector<float>(lu(on_device).solve(ones)).to_host(); })(1);

  std::vector<double> residual(n, -1);
  double size = 0;
  for (std::size_t at = 0; at < a.size(); ++at) residual[at % n] += double{a[at]} * x[at / n];
  for (const float each : x) size += std::abs(each);
  const double allowed = std::sqrt(n) * epsilon<float> * size;
  if (std::ranges::all_of(residual, [&](double r) { return std::abs(r) <= allowed; }))
    return seconds;
  throw std::runtime_error("the first solution is wrong");
}

/// An empty folder for all the caches, so that the user's own are neither used nor touched.
class cache_folder {
 public:
  cache_folder() : path_(std::filesystem::temp_directory_path() / "atidlas-bench-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), "cannot make " + path_);
    }
  }
  cache_folder(cache_folder const&) = delete;
  cache_folder& operator=(cache_folder const&) = delete;
  ~cache_folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string const& path() const { return path_; }

 private:
  std::string path_;
};

double in_new_process(std::string const& work, cache_folder const& caches, bool cold) {
  const process child("the process of a first call",
                      {fmt::format("ATIDLAS_CACHE_DIR={}/atidlas", caches.path()),
                       fmt::format("POCL_CACHE_DIR={}/pocl", caches.path()),
                       fmt::format("CUDA_CACHE_PATH={}/cuda", caches.path()),
                       fmt::format("CUDA_CACHE_DISABLE={:d}", cold),
                       fmt::format("/proc/{}/exe", getpid()), "--first-call", work});
  return child.read<double>(1).front();
}

benchmark first_call_case(std::string const& work, bool cold) {
  const auto contenders = [=] {
    const auto filled = std::make_shared<const cache_folder>();
    if (!cold) in_new_process(work, *filled, cold);
    const auto time = [=](int /*one*/) {
      return cold ? in_new_process(work, cache_folder(), cold)
                  : in_new_process(work, *filled, cold);
    };
    const auto checked_by_each_process = [] { return 0.0; };
    return std::vector<contender>{{"atidlas", 1, time, checked_by_each_process}};
  };
  return {fmt::format("first_call/{}/{}", work, cold ? "cold" : "warm"), unit::first_calls,
          contenders};
}

}  // namespace

std::vector<benchmark> first_call_cases(ad::context const& where) {
  std::vector works{type_name<float>(), type_name<ad::half>()};
  if (where.device().limits().has_double) works.push_back(type_name<double>());
  works.emplace_back("solve");
  std::vector<benchmark> cases;
  for (std::string const& work : works) {
    for (const bool cold : {true, false}) cases.push_back(first_call_case(work, cold));
  }
  return cases;
}

void time_first_call(std::string const& work) {
  const double seconds = work == "solve"                 ? first_solve()
                         : work == type_name<ad::half>() ? first_product<ad::half>()
                         : work == type_name<double>()   ? first_product<double>()
                                                         : first_product<float>();
  if (!ad::platform::channel::to_parent().write(std::as_bytes(std::span(&seconds, 1))))
    throw std::runtime_error("cannot send the time to the benchmark");
}

}  // namespace bench
