#include "runtime/device_choice.hpp"

#include "support/devices.hpp"

namespace atidlas {
namespace {

detail::device_info named(std::string name, device_kind kind, int units, bool shares_host_memory) {
  detail::device_info info;
  info.name = std::move(name);
  info.kind = kind;
  info.limits.compute_units = units;
  info.shares_host_memory = shares_host_memory;
  return info;
}

std::string chosen(std::string_view wanted) {
  const std::vector machine{named("Big Processor", device_kind::cpu, 128, true),
                            named("Integrated Graphics", device_kind::gpu, 96, true),
                            named("Card 30", device_kind::gpu, 20, false),
                            named("Card 90", device_kind::gpu, 80, false)};
  return runtime::choose_device(machine, wanted).name;
}

TEST(DeviceChoice, PrefersTheLargestCardWithItsOwnMemory) {
  EXPECT_EQ(chosen(""), "Card 90");
  EXPECT_EQ(chosen("GPU"), "Card 90");
}

TEST(DeviceChoice, TakesAnIndexAKindOrPartOfAName) {
  EXPECT_EQ(chosen("2"), "Card 30");
  EXPECT_EQ(chosen("cpu"), "Big Processor");
  EXPECT_EQ(chosen(" integrated"), "Integrated Graphics");
}

TEST(DeviceChoice, WithoutAMatchListsTheDevices) {
  EXPECT_THAT([] { chosen("4"); },
              test::throws<device_error>("ATIDLAS_DEVICE", "0: Big Processor", "3: Card 90"));
}

TEST(DeviceChoice, WithoutDevicesSaysWhatToInstall) {
  EXPECT_THAT([] { runtime::choose_device({}, ""); },
              test::throws<device_error>("no OpenCL device", "pocl-opencl-icd"));
}

}  // namespace
}  // namespace atidlas
