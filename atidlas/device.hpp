#pragma once

#include <array>
#include <atidlas/detail/opencl_handles.hpp>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace atidlas {

enum class device_kind : std::uint8_t { cpu, gpu, other };

/// What a kernel may ask of a device. Sizes of memory are in bytes.
struct device_limits {
  std::int64_t compute_units = 1;
  std::int64_t work_group_size = 1;
  std::array<std::int64_t, 3> work_item_sizes{1, 1, 1};  ///< Of a work-group, per dimension.
  std::int64_t local_memory = 0;
  std::int64_t global_memory = 0;
  std::int64_t largest_buffer = 0;
  std::int64_t argument_bytes = 0;
  bool has_double = false;
  std::array<std::int64_t, 2> largest_image{};  ///< Its width and height; 0 without images.
  std::int64_t ptx_target = 0;  ///< 90 for NVIDIA's sm_90, and so on; 0 for other makers' devices.
  std::int64_t sub_group_sizes = 0;  ///< The sum of the powers of two that a kernel may require.
  bool has_shuffles = false;  ///< Sub-groups of the compiler's size have `sub_group_shuffle`.
  /// The multiply-adds that one launch may take, where a watchdog could end it; and otherwise 0.
  std::int64_t launch_work = 0;
};

namespace detail {

struct device_info {
  cl_device_id handle = nullptr;
  std::string name;
  std::string vendor;
  std::string architecture;
  std::string driver;
  device_kind kind = device_kind::other;
  device_limits limits;
  bool shares_host_memory = false;
  bool rounds_division = false;  ///< Float division and sqrt can be made correctly rounded.
};

}  // namespace detail

/// One OpenCL device.
class device {
 public:
  explicit device(detail::device_info info) : info_(std::move(info)) {}

  std::string const& name() const { return info_.name; }
  /// As profiles spell it: "nvidia", "amd", "intel", or else the driver's own words.
  std::string const& vendor() const { return info_.vendor; }
  /// As profiles spell it: "sm_90", "gfx1100", "simd256"; empty where the driver does not tell.
  std::string const& architecture() const { return info_.architecture; }
  /// The OpenCL platform and the driver's version.
  std::string const& driver() const { return info_.driver; }
  device_kind kind() const { return info_.kind; }
  device_limits const& limits() const { return info_.limits; }
  cl_device_id handle() const { return info_.handle; }

 private:
  detail::device_info info_;
};

/// Every usable device of every OpenCL platform. `ATIDLAS_DEVICE` indexes this list.
std::vector<device> devices();

}  // namespace atidlas
