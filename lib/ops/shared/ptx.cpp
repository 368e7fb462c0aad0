#include "ops/shared/ptx.hpp"

#include <fmt/core.h>

#include "codegen/values.hpp"
#include "core/late_ptx.hpp"

namespace atidlas::ops::nvidia {

std::string ptx(std::string_view instruction, std::string_view outputs, std::string_view inputs) {
  return fmt::format("__asm__ volatile(\"{}\" : {} : {} : \"memory\");\n", instruction, outputs,
                     inputs);
}

std::string late_ptx(std::string_view instruction, std::string_view outputs,
                     std::string_view inputs) {
  return ptx(fmt::format("{}{}", core::late_ptx_mark, instruction), outputs, inputs);
}

std::string fit_groups(int count) {
  return late_ptx(fmt::format("{}{}", core::groups_per_unit_mark, count));
}

std::string operands(std::string_view constraint, std::string_view array, std::string_view first,
                     int count, std::string_view suffix) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format(R"({}"{}"({}[{}]{}))", i > 0 ? ", " : "", constraint, array,
                        first == "0" ? std::to_string(i) : codegen::plus(first, i), suffix);
  }
  return text;
}

std::string registers(int first, int count) {
  std::string text = "{";
  for (int i = 0; i < count; ++i) text += fmt::format("{}%{}", i > 0 ? ", " : "", first + i);
  return text + "}";
}

refusal check_target(int least, int most, device_limits const& device) {
  if (least <= device.ptx_target && device.ptx_target <= most) return std::nullopt;
  return fmt::format("it needs an NVIDIA device of sm_{}{}", least,
                     most > least ? " or later" : "");
}

refusal check_declared_memory(std::int64_t bytes) {
  return check_local_memory(bytes, {.local_memory = most_local_bytes});
}

}  // namespace atidlas::ops::nvidia
