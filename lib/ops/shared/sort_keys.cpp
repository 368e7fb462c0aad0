#include "ops/shared/sort_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <numeric>
#include <vector>

#include "codegen/helpers.hpp"
#include "codegen/render.hpp"
#include "core/element_types.hpp"

namespace atidlas::ops {
namespace {

std::string_view bits_of_infinity(element_type type) {
  switch (type) {
    case element_type::f16: return "0x7c00";
    case element_type::bf16: return "0x7f80";
    case element_type::f32: return "0x7f800000";
    default: return "0x7ff0000000000000";
  }
}

/// Of `bits`, whose `top` one is the sign. `minus` has all its bits set if that is.
std::string key_text(element_type type) {
  if (type == element_type::boolean) return "bits != 0 ? 1 : 0";
  if (!core::is_floating(type)) return core::info(type).is_unsigned ? "bits" : "bits + top";
  // A CPU would mispredict a branch on the sign.
  return fmt::format("(top + ((magnitude ^ minus) - minus)) | -(order_t)(magnitude > {})",
                     bits_of_infinity(type));
}

}  // namespace

void check_sortable(std::string_view operation, std::int64_t length) {
  if (length <= longest_sorted_line) return;
  throw shape_error(fmt::format("{} cannot take a line of {} elements: the limit is {}", operation,
                                length, longest_sorted_line));
}

int key_bits(element_type type) { return 8 * core::info(type).bytes; }

int key_bytes(element_type type) { return core::info(type).value_bytes; }

std::string sort_keys(element_type type) {
  const std::string_view key = key_bytes(type) == 8 ? "ulong" : "uint";
  return codegen::render(
      R"(
    typedef $raw raw_t;
    typedef $key order_t;
    $inlined order_t key_of(const raw_t raw, const order_t flip) {
      const order_t bits = $bits, top = (order_t)1 << $sign, magnitude = bits & ~top, minus = -(bits >> $sign);
      return ($text) ^ flip;
    })",
      {{"inlined", codegen::inlined},
       {"raw", core::info(type).stored},
       {"key", key},
       {"bits", core::info(type).bytes < 4 ? "raw" : fmt::format("as_{}(raw)", key)},
       {"sign", key_bits(type) - 1},
       {"text", key_text(type)}});
}

host_matrix sorted_places(host_matrix const& columns, std::int64_t count, bool descends) {
  std::vector<std::vector<double>> places(columns.cols(), std::vector<double>(columns.rows()));
  for (std::int64_t j = 0; j < columns.cols(); ++j) {
    std::iota(places[j].begin(), places[j].end(), 0);
    std::ranges::stable_sort(places[j], {}, [&](double i) {
      return columns(static_cast<std::int64_t>(i), j).real() * (descends ? -1 : 1);
    });
  }
  return {count, columns.cols(), [&](auto i, auto j) { return places[j][i]; }};
}

}  // namespace atidlas::ops
