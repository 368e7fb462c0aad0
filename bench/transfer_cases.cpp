#include <fmt/core.h>

#include <atidlas/vector.hpp>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>

#include "benchmark.hpp"
#include "opencl.hpp"

// Copies between the device and ordinary host memory, beside one blocking call of OpenCL's.

namespace bench {
namespace {

using host_vector = std::vector<std::int32_t>;
using device_vector = ad::vector_view<std::int32_t>;

double bytes_in(host_vector const& values) {
  return static_cast<double>(values.size() * sizeof(std::int32_t));
}

std::shared_ptr<const host_vector> counting(std::int64_t bytes) {
  host_vector values(bytes / sizeof(std::int32_t));
  std::iota(values.begin(), values.end(), 1);
  return std::make_shared<const host_vector>(std::move(values));
}

void write_plainly(device_vector const& to, host_vector const& from) {
  check(clEnqueueWriteBuffer(to.context().queue(), to.buffer(), CL_TRUE, 0,
                             from.size() * sizeof(std::int32_t), from.data(), 0, nullptr, nullptr));
}

void read_plainly(device_vector const& from, host_vector& to) {
  check(clEnqueueReadBuffer(from.context().queue(), from.buffer(), CL_TRUE, 0,
                            to.size() * sizeof(std::int32_t), to.data(), 0, nullptr, nullptr));
}

std::vector<contender> uploads(std::int64_t bytes, ad::context const& where) {
  const auto values = counting(bytes);
  const auto by = [&](std::string name, auto upload) {
    const device_vector to = ad::vector<std::int32_t>(std::ssize(*values), where);
    const auto error = [=] {
      host_vector arrived(values->size());
      read_plainly(to, arrived);
      return arrived == *values ? 0 : HUGE_VAL;
    };
    return contender{std::move(name), bytes_in(*values), timed([=] { upload(to, *values); }, where),
                     error};
  };
  return {by("atidlas", [](auto const& to, auto const& from) { to.copy_from(from); }),
          by("clEnqueueWriteBuffer", write_plainly)};
}

template <class Ours, class Plain>
std::vector<contender> downloads(std::int64_t bytes, ad::context const& where, Ours ours,
                                 Plain plain) {
  const auto values = counting(bytes);
  const device_vector from = ad::vector<std::int32_t>(std::ssize(*values), where);
  write_plainly(from, *values);
  const auto by = [&](std::string name, auto download) {
    const auto to = std::make_shared<host_vector>(values->size());
    return contender{std::move(name), bytes_in(*values), timed([=] { download(from, *to); }),
                     [=] { return *to == *values ? 0 : HUGE_VAL; }};
  };
  return {by("atidlas", ours), by("clEnqueueReadBuffer", plain)};
}

}  // namespace

std::vector<benchmark> transfer_cases(ad::context const& where) {
  const auto copy_to = [](device_vector const& from, host_vector& to) { from.copy_to(to); };
  const auto to_host = [](device_vector const& from, host_vector& to) { to = from.to_host(); };
  const auto to_new_vector = [](device_vector const& from, host_vector& to) {
    host_vector fresh(to.size());
    read_plainly(from, fresh);
    to = std::move(fresh);
  };
  std::vector<benchmark> cases;
  for (const std::int64_t megabytes : {4, 16, 64, 256}) {
    const std::int64_t bytes = megabytes << 20;
    const auto add = [&](char const* function, auto const& contenders) {
      cases.push_back(
          {fmt::format("transfer/{}/{} MiB", function, megabytes), unit::bytes, contenders});
    };
    add("copy_from", [=] { return uploads(bytes, where); });
    add("copy_to", [=] { return downloads(bytes, where, copy_to, read_plainly); });
    add("to_host", [=] { return downloads(bytes, where, to_host, to_new_vector); });
  }
  return cases;
}

}  // namespace bench
