#include <fmt/format.h>

#include <array>
#include <atidlas/device.hpp>

#include "commands.hpp"
#include "runtime/device_choice.hpp"

namespace atidlas::command {
namespace {

std::string details_of(device const& d) {
  std::string lines;
  constexpr std::array kinds{"cpu", "gpu", "other"};
  const auto line = [&](std::string_view name, auto const& value) {
    lines += fmt::format("   {:<18}{}\n", name, value);
  };
  device_limits const& limits = d.limits();
  line("kind", kinds.at(static_cast<std::size_t>(d.kind())));
  line("vendor", d.vendor());
  line("architecture", d.architecture().empty() ? "unknown" : d.architecture());
  line("driver", d.driver());
  line("compute units", limits.compute_units);
  line("work-group", fmt::format("{} items, within {}", limits.work_group_size,
                                 fmt::join(limits.work_item_sizes, "x")));
  line("local memory", describe_bytes(limits.local_memory));
  line("global memory",
       fmt::format("{}, at most {} in one array", describe_bytes(limits.global_memory),
                   describe_bytes(limits.largest_buffer)));
  line("double precision", limits.has_double ? "yes" : "no");
  line("tensor cores",
       limits.ptx_target >= 80 ? "yes, subject to a self-check" : "none that atidlas uses");
  line("images", limits.largest_image[0] > 0
                     ? fmt::format("up to {}", fmt::join(limits.largest_image, "x"))
                     : "no");
  line("sub-groups",
       limits.sub_group_sizes > 0 || limits.has_shuffles ? "yes" : "none that atidlas uses");
  line("long products",
       limits.launch_work > 0 ? "launched in parts, for a watchdog" : "launched whole");
  return lines;
}

}  // namespace

std::string describe_bytes(std::uintmax_t bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 999.5 && unit + 1 < units.size(); ++unit) amount /= 1024;
  return fmt::format("{:.3g} {}", amount, units.at(unit));
}

std::string describe_devices() {
  // Without a device, this throws the error that says what to install.
  const device chosen = runtime::default_device();
  std::string text;
  for (int index = 0; device const& d : devices()) {
    text += fmt::format("{}: {}{}\n{}", index++, d.name(),
                        d.handle() == chosen.handle() ? " (default)" : "", details_of(d));
  }
  return text;
}

void list_devices() { fmt::print("{}", describe_devices()); }

}  // namespace atidlas::command
