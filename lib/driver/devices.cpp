#include "driver/devices.hpp"

#include <CL/cl_ext.h>
#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <mutex>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "driver/call.hpp"

namespace atidlas::driver {
namespace {

template <class T>
T property(cl_device_id id, cl_device_info what) {
  return query<T>(OPENCL(clGetDeviceInfo), id, what);
}

template <class T>
std::int64_t amount(cl_device_id id, cl_device_info what) {
  return static_cast<std::int64_t>(property<T>(id, what));
}

std::string text(cl_device_id id, cl_device_info what) {
  return query_text(OPENCL(clGetDeviceInfo), id, what);
}

std::string platform_text(cl_device_id id, cl_platform_info what) {
  return query_text(OPENCL(clGetPlatformInfo), property<cl_platform_id>(id, CL_DEVICE_PLATFORM),
                    what);
}

/// One name for each maker, who spells it differently in each of its drivers.
std::string vendor_of(cl_device_id id) {
  std::string vendor = core::folded(text(id, CL_DEVICE_VENDOR));
  if (vendor.starts_with("advanced micro devices")) return "amd";
  for (char const* const known : {"nvidia", "amd", "intel"}) {
    if (vendor.find(known) != std::string::npos) return known;
  }
  return vendor;
}

std::string architecture_of(detail::device_info const& info) {
  if (info.kind == device_kind::cpu) {
    return fmt::format("simd{}",
                       32 * property<cl_uint>(info.handle, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT));
  }
  if (info.limits.ptx_target > 0) return fmt::format("sm_{}", info.limits.ptx_target);
  // AMD's driver names a device after its instruction set, as in "gfx90a:sramecc+:xnack-". Mesa
  // lists that in brackets after the name.
  const std::size_t start = info.name.find("gfx");
  if (start == std::string::npos) return "";
  return info.name.substr(start, info.name.find_first_of(":,)", start) - start);
}

bool has_extension(cl_device_id id, std::string_view name) {
  return extensions_of(id).find(name) != std::string::npos;
}

device_kind kind_of(cl_device_id id) {
  const auto type = property<cl_device_type>(id, CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return device_kind::gpu;
  // Mesa's software renderer runs work-items in the lanes of a vector, as a GPU does.
  return (type & CL_DEVICE_TYPE_CPU) != 0 && !has_mesas_driver(id) ? device_kind::cpu
                                                                   : device_kind::other;
}

bool is_gpu(cl_device_id id) { return kind_of(id) == device_kind::gpu; }

std::int64_t sub_group_sizes_of(cl_device_id id) {
  constexpr cl_device_info sizes = 0x4108;  // CL_DEVICE_SUB_GROUP_SIZES_INTEL
  if (!has_extension(id, "cl_intel_required_subgroup_size") ||
      !has_extension(id, "cl_intel_subgroups"))
    return 0;
  std::size_t all = 0;
  for (const std::size_t size : query_list<std::size_t>(OPENCL(clGetDeviceInfo), id, sizes))
    all |= size;
  return static_cast<std::int64_t>(all);
}

bool has_shuffles(cl_device_id id) {
  return text(id, CL_DEVICE_VERSION).starts_with("OpenCL 3.") &&
         has_extension(id, "cl_khr_subgroup_shuffle");
}

/// What runs a work-group. Intel's driver counts the vector engines inside those.
std::int64_t compute_units_of(cl_device_id id) {
  constexpr cl_device_info engines_per_unit = 0x4254;  // CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL
  const std::int64_t reported = amount<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS);
  if (!is_gpu(id) || !has_extension(id, "cl_intel_device_attribute_query")) return reported;
  return core::divide_up(reported,
                         std::max<std::int64_t>(amount<cl_uint>(id, engines_per_unit), 1));
}

device_limits limits_of(cl_device_id id) {
  device_limits limits{
      .compute_units = compute_units_of(id),
      .work_group_size = amount<std::size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .local_memory = amount<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE),
      .global_memory = amount<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
      .largest_buffer = amount<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .argument_bytes = amount<std::size_t>(id, CL_DEVICE_MAX_PARAMETER_SIZE),
      .has_double = property<cl_device_fp_config>(id, CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
      .sub_group_sizes = sub_group_sizes_of(id),
      .has_shuffles = has_shuffles(id),
  };
  if (property<cl_bool>(id, CL_DEVICE_IMAGE_SUPPORT) != CL_FALSE) {
    limits.largest_image = {amount<std::size_t>(id, CL_DEVICE_IMAGE2D_MAX_WIDTH),
                            amount<std::size_t>(id, CL_DEVICE_IMAGE2D_MAX_HEIGHT)};
  }
  if (has_nvidias_driver(id)) {
    limits.ptx_target = 10 * amount<cl_uint>(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                        amount<cl_uint>(id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  }
  // A compute unit of 16 lanes at 500 MHz takes half a second for this.
  constexpr std::int64_t unit_work = std::int64_t{1} << 32;
  if (may_have_watchdog(id)) limits.launch_work = limits.compute_units * unit_work;
  const auto sizes =
      query_list<std::size_t>(OPENCL(clGetDeviceInfo), id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  std::copy_n(sizes.begin(), std::min(sizes.size(), limits.work_item_sizes.size()),
              limits.work_item_sizes.begin());
  return limits;
}

/// For `clGetPlatformIDs` and `clGetDeviceIDs`, to which having nothing to list is an error.
template <class Id, class Function, class... Arguments>
std::vector<Id> list(std::string_view name, Function function, Arguments... arguments) {
  cl_uint count = 0;
  if (attempt(name, function, arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<Id> ids(count);
  call(name, function, arguments..., count, ids.data(), nullptr);
  return ids;
}

bool is_capable(cl_device_id id) {
  const std::string version = text(id, CL_DEVICE_VERSION);
  const bool has_longs =
      text(id, CL_DEVICE_PROFILE) != "EMBEDDED_PROFILE" || has_extension(id, "cles_khr_int64");
  return property<cl_bool>(id, CL_DEVICE_AVAILABLE) != CL_FALSE &&
         property<cl_bool>(id, CL_DEVICE_COMPILER_AVAILABLE) != CL_FALSE && has_longs &&
         !version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1");
}

}  // namespace

std::string extensions_of(cl_device_id id) { return text(id, CL_DEVICE_EXTENSIONS); }

bool has_nvidias_driver(cl_device_id id) {
  return has_extension(id, "cl_nv_device_attribute_query");
}

bool may_have_watchdog(cl_device_id id) {
  return is_gpu(id) && (!has_nvidias_driver(id) ||
                        property<cl_bool>(id, CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV) != CL_FALSE);
}

bool has_mesas_driver(cl_device_id id) { return platform_text(id, CL_PLATFORM_NAME) == "rusticl"; }

bool may_be_emulated(cl_device_id id) {
  const auto runs = property<cl_device_exec_capabilities>(id, CL_DEVICE_EXECUTION_CAPABILITIES);
  return (runs & CL_EXEC_NATIVE_KERNEL) == 0 && !has_nvidias_driver(id);
}

bool flushes_subnormals(cl_device_id id) {
  return (property<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM) == 0;
}

detail::device_info describe(cl_device_id id) {
  const auto single = property<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG);
  detail::device_info info{
      .handle = id,
      .name = text(id, CL_DEVICE_NAME),
      .vendor = vendor_of(id),
      .architecture = {},
      .driver = fmt::format("{}, driver {}", platform_text(id, CL_PLATFORM_VERSION),
                            text(id, CL_DRIVER_VERSION)),
      .kind = kind_of(id),
      .limits = limits_of(id),
      .shares_host_memory = property<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE,
      .rounds_division = (single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
  };
  info.architecture = architecture_of(info);
  if (seam::active != nullptr && seam::active->describe) seam::active->describe(info);
  return info;
}

std::vector<detail::device_info> usable_devices() {
  // Loaders and drivers set themselves up in the first of these calls, and not all do so safely.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  std::vector<detail::device_info> result;
  for (cl_platform_id platform : list<cl_platform_id>(OPENCL(clGetPlatformIDs))) {
    for (cl_device_id id :
         list<cl_device_id>(OPENCL(clGetDeviceIDs), platform, CL_DEVICE_TYPE_ALL)) {
      try {
        if (is_capable(id)) result.push_back(describe(id));
      } catch (device_error const&) {  // NOLINT(bugprone-empty-catch): the others still serve.
      }
    }
  }
  return result;
}

}  // namespace atidlas::driver
