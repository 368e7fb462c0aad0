#include "runtime/device_choice.hpp"

#include <fmt/core.h>

#include <atidlas/error.hpp>
#include <tuple>

#include "core/text.hpp"
#include "driver/devices.hpp"

namespace atidlas::runtime {
namespace {

using detail::device_info;

constexpr std::string_view gpu_advice =
    "If an NVIDIA driver is installed but not listed, as in many containers, run: echo "
    "libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd";

bool is_meant(std::string const& wanted, device_info const& d, std::size_t index) {
  if (wanted.empty()) return true;
  if (wanted == "cpu") return d.kind == device_kind::cpu;
  if (wanted == "gpu") return d.kind == device_kind::gpu;
  if (wanted.find_first_not_of("0123456789") == std::string::npos) {
    return wanted == std::to_string(index);
  }
  return core::folded(d.name).find(wanted) != std::string::npos;
}

/// Compute units compare badly between makers, but a card with its own memory beats one without.
auto merit(device_info const& d) {
  return std::tuple(d.kind == device_kind::gpu, d.kind == device_kind::cpu, !d.shares_host_memory,
                    d.limits.compute_units);
}

}  // namespace

device_info choose_device(std::span<const device_info> devices, std::string_view wanted) {
  if (devices.empty()) {
    throw device_error(fmt::format(
        "no OpenCL device was found, of version 1.2 or later. Install your GPU's OpenCL driver, or "
        "PoCL to run on the CPU (on Debian and Ubuntu: apt install pocl-opencl-icd). {}",
        gpu_advice));
  }
  device_info const* best = nullptr;
  std::string listing;
  for (std::size_t index = 0; device_info const& d : devices) {
    listing += fmt::format("  {}: {}\n", index, d.name);
    if (is_meant(core::folded(wanted), d, index++) &&
        (best == nullptr || merit(d) > merit(*best))) {
      best = &d;
    }
  }
  if (best == nullptr) {
    throw device_error(fmt::format(
        "ATIDLAS_DEVICE is \"{}\", which is not the index, the kind (cpu or gpu) or part "
        "of the name of any of these devices:\n{}{}",
        wanted, listing, gpu_advice));
  }
  return *best;
}

device default_device() {
  return device(choose_device(driver::usable_devices(), core::environment("ATIDLAS_DEVICE")));
}

}  // namespace atidlas::runtime

namespace atidlas {

std::vector<device> devices() {
  const std::vector<detail::device_info> found = driver::usable_devices();
  return {found.begin(), found.end()};
}

}  // namespace atidlas
