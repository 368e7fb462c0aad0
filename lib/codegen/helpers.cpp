#include "codegen/helpers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "codegen/helper_tables.hpp"
#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::codegen {
namespace {

using enum element_type;

constexpr std::array widths{1, 2, 4, 8, 16};
constexpr std::string_view is_cpu = "defined(__x86_64__) || defined(__aarch64__)";

std::string definition_of(helper const& h, element_type type, int width) {
  const element_type real = core::real_part(type);
  const std::string_view body = width == 1 && !h.scalar_body.empty() ? h.scalar_body : h.body;
  return render(fmt::format("{} {} {{\n{}\n}}\n", inlined, h.signature, body),
                {{"name", fmt::format("{}_{}", h.name, type_name(type, width))},
                 {"f", h.name},
                 {"T", type_name(type, width)},
                 {"T_sat", type_name(type, width) + "_sat"},
                 {"R", type_name(real, width)},
                 {"S", type_name(real)},
                 {"P", type_name(real, 2 * width)},
                 {"I", type_name(core::info(real).bytes == 8 ? i64 : i32, width)},
                 {"U", unsigned_name(type, width)},
                 {"digits", detail::is_double(type) ? 53 : 24},
                 {"pi", detail::is_double(type) ? "M_PI" : "M_PI_F"},
                 {"is_cpu", is_cpu},
                 {"is_ptx", targets_ptx},
                 {"w", width == 1 ? "" : std::to_string(width)}});
}

std::string definition_for_cpus(helper const& h, element_type type, int width) {
  return fmt::format("#if {}\n{}#else\n#define {}_{} {}\n#endif\n", is_cpu,
                     definition_of(h, type, width), h.name, type_name(type, width), h.name);
}

}  // namespace

std::string helpers_for(std::string_view source) {
  std::string text;
  const auto is_mentioned = [&](std::string const& name) {
    return source.find(name) != std::string::npos || text.find(name) != std::string::npos;
  };
  const auto define_if_used = [&](helper const& h, auto define) {
    if (!is_mentioned(fmt::format("{}_", h.name))) return;
    for (core::type_info const& row : core::type_table) {
      const element_type type = row.type;
      if (type < h.first || type > h.last) continue;
      for (const int width : widths) {
        if (is_mentioned(fmt::format("{}_{}(", h.name, type_name(type, width)))) {
          text.insert(0, define(h, type, width));
        }
      }
    }
  };
  const auto define_used = [&](std::span<const helper> table, auto define) {
    std::for_each(table.rbegin(), table.rend(),
                  [&](helper const& h) { define_if_used(h, define); });
  };
  define_used(complex_helpers(), definition_of);
  define_used(cpu_helpers(), definition_for_cpus);
  define_used(real_helpers(), definition_of);
  for (const element_type type : {c64, c128}) {
    for (const int width : widths) {
      if (!is_mentioned(type_name(type, width))) continue;
      text.insert(0, fmt::format("typedef struct {{ {} re, im; }} {};\n",
                                 type_name(core::real_part(type), width), type_name(type, width)));
    }
  }
  return text;
}

}  // namespace atidlas::codegen
