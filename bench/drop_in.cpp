// Times the drop-in libraries: a clBLAS call beside the same statement in C++, and libblas.so.3,
// transfers and all, beside OpenBLAS on the host. With ATIDLAS_HOST_BLAS=off, every size runs on
// the device. numpy_products.py times the same library from NumPy.
//
//   atidlas_drop_in [part of the cases' names]

#include <clBLAS.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <atidlas/atidlas.hpp>
#include <iostream>
#include <memory>

#include "host_cost.hpp"
#include "report.hpp"

namespace bench {
namespace {

/// Two calls of `in_cpp`, or of `in_c`, make `expected` of a result that starts as ones.
template <class Statement, class Routine>
std::vector<contender> both_interfaces(float expected, Statement const& in_cpp,
                                       Routine const& in_c) {
  ad::context const& where = ad::default_context();
  const auto through = [&](std::string name, auto const& call) {
    const auto result = filled(where, 1);
    return host_cost(
        std::move(name), [=] { call(result); }, result, std::vector<float>(64, expected));
  };
  const auto with_event = [=, queue = where.queue()](bool wanted) {
    return [=](ad::matrix_view<float> const& result) {
      cl_command_queue first = queue;
      cl_event done = nullptr;
      check(in_c(result.buffer(), &first, wanted ? &done : nullptr));
      if (wanted) check(clReleaseEvent(done));
    };
  };
  return {through("C++", in_cpp), through("clBLAS", with_event(false)),
          through("clBLAS, with an event", with_event(true))};
}

std::vector<contender> axpy() {
  const auto x = filled(ad::default_context(), 3);
  return both_interfaces(
      13, [=](auto const& y) { y = 2 * x + y; },
      [=](cl_mem y, cl_command_queue* queue, cl_event* done) {
        return clblasSaxpy(64, 2, x.buffer(), 0, 1, y, 0, 1, 1, queue, 0, nullptr, done);
      });
}

std::vector<contender> gemm() {
  const auto a = filled(ad::default_context(), 3);
  const auto b = filled(ad::default_context(), 1);
  return both_interfaces(
      97, [=](auto const& c) { c = 2 * a * b + 1 * c; },
      [=](cl_mem c, cl_command_queue* queue, cl_event* done) {
        return clblasSgemm(clblasColumnMajor, clblasNoTrans, clblasNoTrans, 8, 8, 8, 2, a.buffer(),
                           0, 8, b.buffer(), 0, 8, 1, c, 0, 8, 1, queue, 0, nullptr, done);
      });
}

/// Both libraries have the same names, so neither is linked.
void* find(char const* library, char const* name) {
  void* const opened = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  void* const found = opened != nullptr ? dlsym(opened, name) : nullptr;
  if (found == nullptr) throw std::runtime_error(fmt::format("no {} in {}", name, library));
  return found;
}

template <class T>
std::vector<contender> host_gemm(char const* routine, int n) {
  using signature = void(int, int, int, int, int, int, T, T const*, int, T const*, int, T, T*, int);
  constexpr int column_major = 102;
  constexpr int plain = 111;
  const auto count = static_cast<std::size_t>(n) * n;
  const auto a = std::make_shared<std::vector<T>>(count, 1);
  const auto b = std::make_shared<std::vector<T>>(count, 2);
  const auto from = [&](std::string name, char const* library) {
    // NOLINTNEXTLINE(*-reinterpret-cast)
    auto* const multiply = reinterpret_cast<signature*>(find(library, routine));
    const auto c = std::make_shared<std::vector<T>>(count);
    const auto call = [=] {
      multiply(column_major, plain, plain, n, n, n, 1, a->data(), n, b->data(), n, 0, c->data(), n);
    };
    // A batch of the smallest would be over in microseconds.
    const int repeats = n <= 8 ? 100 : 1;
    const auto time = [all = timed(call), repeats](int calls) {
      return all(calls * repeats) / repeats;
    };
    return contender{std::move(name), 2.0 * n * n * n, time,
                     [=] { return *c == std::vector<T>(count, 2 * n) ? 0 : HUGE_VAL; }};
  };
  return {from("libblas.so.3", OUR_BLAS), from("OpenBLAS", "libopenblas.so.0")};
}

std::vector<benchmark> all_cases() {
  std::vector<benchmark> all{{"clblas/axpy", unit::calls, axpy},
                             {"clblas/gemm", unit::calls, gemm}};
  for (const int n : {8, 64, 128, 256, 512, 1024, 2048}) {
    all.push_back({fmt::format("libblas/sgemm/{}", n), unit::flops,
                   [=] { return host_gemm<float>("cblas_sgemm", n); }});
    all.push_back({fmt::format("libblas/dgemm/{}", n), unit::flops,
                   [=] { return host_gemm<double>("cblas_dgemm", n); }});
  }
  return all;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  atidlas::device const& device = atidlas::default_context().device();
  bench::check(clblasSetup());
  std::cout << bench::table_heading(device);
  bool right = true;
  for (bench::benchmark const& b : bench::all_cases()) {
    if (argc > 1 && b.name.find(argv[1]) == std::string::npos) continue;
    const bench::result r = measure(b, device, {.rounds = b.unit == bench::unit::calls ? 101 : 5});
    std::cout << table_rows(r) << std::flush;
    right = right && std::ranges::all_of(r.timings, &bench::timing::right);
  }
  return right ? 0 : 1;
} catch (std::exception const& e) {
  std::cerr << "atidlas_drop_in: " << e.what() << '\n';
  return 1;
}
