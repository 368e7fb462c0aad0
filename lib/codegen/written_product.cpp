#include "codegen/written_product.hpp"

#include <fmt/core.h>

#include <array>

#include "codegen/bands.hpp"
#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::codegen {
namespace {

using ir::op;

std::string in_any_lane(std::string const& comparison, element_type type, int width) {
  return helper_call("any", element_type::i32, width, to_mask(comparison, type, width));
}

/// A comparison that holds where the result is not finite, or was raised from a subnormal sum.
std::string is_spoilt(element_type type, std::string_view result,
                      std::optional<product_scale> const& scale) {
  std::string overflowed = fmt::format("!({} < INFINITY)", magnitude(result, type));
  if (!scale) return overflowed;
  return fmt::format("({0} || ({1} < {2} && {3} > {1}))", overflowed, magnitude(scale->sum, type),
                     core::real_part(type) == element_type::f32 ? "FLT_MIN" : "DBL_MIN",
                     magnitude(result, type));
}

/// Statements that define `addend`, which is the term `nth` of each sum at `at`.
std::string one_term(ir::kernel const& k, position const& at, bool is_scaled) {
  const element_type type = k.type;
  const int width = at.width;
  const auto times = [&](std::string const& a, std::string const& b) {
    return grouped(multiply_by_parts(type, width, a, b));
  };
  const auto define = [&](std::string_view name, std::string const& value) {
    return fmt::format("const {} {} = {};\n", type_name(type, width), name, value);
  };
  // One factor varies along the position, and the other has one element for all of it.
  const std::array places{position{at.i, "nth", at.across ? 1 : width},
                          position{"nth", at.j, at.across ? width : 1, at.across}};
  const auto slot = [&](int side) { return k.code[k.core].inputs.at(side); };
  const auto factor = [&](int side) {
    position const& place = places.at(side);
    return splat(source(k, slot(side)).load(place, type), type, width / place.width);
  };
  std::string text = define("left", factor(0)) + define("right", factor(1));
  if (is_scaled) {
    // Whichever factor had the scale, the smaller can take it without leaving the range.
    const std::string is_smaller =
        to_mask(magnitude("left", type) + " < " + magnitude("right", type), type, width);
    text += define("smaller", apply_operator(op::where, type, width, is_smaller, "left", "right")) +
            define("larger", apply_operator(op::where, type, width, is_smaller, "right", "left"));
  }
  text += define("whole",
                 is_scaled ? times(times("scale", "smaller"), "larger") : times("left", "right"));

  const int varying = at.across ? 1 : 0;
  ir::operand const& o = k.operands[slot(varying)];
  return text + define("addend", core::is_banded(o.view) ? nonzero_band(o, slot(varying))
                                                               .masked("whole", zero(type, width),
                                                                       type, places.at(varying))
                                                         : "whole");
}

}  // namespace

std::string sum_again_if_spoilt(ir::kernel const& k, position const& at, std::string_view result,
                                std::optional<product_scale> const& scale) {
  const element_type type = k.type;
  const std::string spoilt = is_spoilt(type, result, scale);
  // The other core that has factors is symv, whose matrix is square.
  const auto [first, end] =
      nonzero_terms(k, area_of(at), {"(index_t)0", k.has_product() ? "numbers.k" : "numbers.m"});
  // The loop ends once its sums are NaN, which is soon where the operands are full of NaN or Inf.
  return render(
      R"(
    if ($is_needed) {
      $scale
      $T again = $zero;
      #pragma unroll 1
      for (index_t nth = $first; nth < $end && $has_number; ++nth) {
        $term
        $add
      }
      $result = $chosen;
    }
    )",
      {{"is_needed", in_any_lane(spoilt, type, at.width)},
       {"scale", scale ? type_name(type, at.width) + " scale;\n" + scale->block : ""},
       {"T", type_name(type, at.width)},
       {"zero", zero(type, at.width)},
       {"first", first},
       {"end", end},
       {"has_number", in_any_lane(magnitude("again", type) + " >= 0", type, at.width)},
       {"term", one_term(k, at, scale.has_value())},
       {"add", add_to("again", "addend", type)},
       {"result", result},
       {"chosen", apply_operator(op::where, type, at.width, to_mask(spoilt, type, at.width),
                                 "again", result)}});
}

}  // namespace atidlas::codegen
