#include <atidlas/atidlas.hpp>
#include <cmath>
#include <memory>

#include "benchmark.hpp"
#include "host_cost.hpp"
#include "opencl.hpp"

// What a statement costs the host, beside the least that OpenCL asks for the same work.

namespace bench {
namespace {

constexpr int length = 64;

std::shared_ptr<_cl_kernel> build(ad::context const& where, char const* source) {
  cl_context context = opencl_context(where);
  cl_int status = CL_SUCCESS;
  const std::shared_ptr<_cl_program> program(
      clCreateProgramWithSource(context, 1, &source, nullptr, &status), clReleaseProgram);
  check(status);
  check(clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr));
  std::shared_ptr<_cl_kernel> kernel(clCreateKernel(program.get(), "by_hand", &status),
                                     clReleaseKernel);
  check(status);
  return kernel;
}

template <class... Arguments>
void launch(ad::context const& where, cl_kernel kernel, Arguments const&... arguments) {
  cl_uint index = 0;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle.
  (check(clSetKernelArg(kernel, index++, sizeof(Arguments), &arguments)), ...);
  const std::size_t items = length;
  check(clEnqueueNDRangeKernel(where.queue(), kernel, 1, nullptr, &items, &items, 0, nullptr,
                               nullptr));
}

std::vector<contender> elementwise(ad::context const& where) {
  const auto kernel = build(where, R"(
    kernel void by_hand(int n, float alpha, global const float* x, global const float* y, global float* z) {
      const int i = get_global_id(0);
      if (i < n) z[i] = alpha * x[i] + y[i];
    })");
  const auto x = filled(where, 3);
  const auto y = filled(where, 1);
  const auto ours = filled(where, 0);
  const auto theirs = filled(where, 0);
  const std::vector<float> expected(length, 7);
  const auto by_hand = [=] {
    launch(where, kernel.get(), length, 2.0F, x.buffer(), y.buffer(), theirs.buffer());
  };
  return {host_cost(
              "atidlas", [=] { ours = 2 * x + y; }, ours, expected),
          host_cost("by hand", by_hand, theirs, expected)};
}

/// `statement` takes so many products to make 2*A*B of A and B.
template <class Statement>
std::vector<contender> products(ad::context const& where, int count, Statement statement) {
  const auto kernel = build(where, R"(
    kernel void by_hand(int m, int n, int k, float alpha, global const float* a,
                        global const float* b, global float* c) {
      const int i = get_global_id(0) % m, j = get_global_id(0) / m;
      if (j >= n) return;
      float sum = 0;
      for (int l = 0; l < k; ++l) sum += a[i + l * m] * b[l + j * k];
      c[i + j * m] = alpha * sum;
    })");
  const auto a = filled(where, 3);
  const auto b = filled(where, 0.125);
  const auto ours = filled(where, 0);
  const auto theirs = filled(where, 0);
  const std::vector<float> expected(length, 6);
  const auto by_hand = [=] {
    for (int i = 0; i < count; ++i)
      launch(where, kernel.get(), 8, 8, 8, 2.0F, a.buffer(), b.buffer(), theirs.buffer());
  };
  return {host_cost(
              "atidlas", [=] { statement(ours, a, b); }, ours, expected),
          host_cost("by hand", by_hand, theirs, expected)};
}

/// Unlike the others, each call waits for the device.
std::vector<contender> read_sum(ad::context const& where) {
  const auto kernel = build(where, R"(
    kernel void by_hand(int n, global const float* x, global float* total) {
      if (get_global_id(0) > 0) return;
      float sum = 0;
      for (int i = 0; i < n; ++i) sum += x[i];
      *total = sum;
    })");
  const auto x = filled(where, 3);
  const auto total = filled(where, 0);
  const auto by_hand = [=] {
    launch(where, kernel.get(), length, x.buffer(), total.buffer());
    float value = 0;
    check(clEnqueueReadBuffer(where.queue(), total.buffer(), CL_TRUE, 0, sizeof value, &value, 0,
                              nullptr, nullptr));
    return value;
  };
  const auto reading = [](std::string name, auto const& read) {
    return contender{std::move(name), 1, timed(read),
                     [read] { return read() == 3 * length ? 0 : HUGE_VAL; }};
  };
  return {reading("atidlas", [=] { return sum(x).get(); }), reading("by hand", by_hand)};
}

}  // namespace

std::vector<benchmark> overhead_cases(ad::context const& where) {
  const auto once = [](auto const& c, auto const& a, auto const& b) { c = 2 * a * b; };
  const auto chain = [](auto const& c, auto const& a, auto const& b) {
    c = 2 * a * b * b * b * b * b * b * b * b;
  };
  return {{"overhead/2x+y", unit::calls, [=] { return elementwise(where); }},
          {"overhead/2A*B", unit::calls, [=] { return products(where, 1, once); }},
          {"overhead/8 products", unit::calls, [=] { return products(where, 8, chain); }},
          {"overhead/sum(x).get()", unit::calls, [=] { return read_sum(where); }}};
}

}  // namespace bench
