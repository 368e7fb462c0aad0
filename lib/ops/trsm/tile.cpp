#include "ops/trsm/tile.hpp"

#include <fmt/core.h>

#include <cmath>

#include "codegen/evaluation.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {

using codegen::type_name;

int local_tile::pitch() const { return run() + padding / core::info(type).bytes; }

std::int64_t local_tile::bytes() const {
  return std::int64_t{lines()} * pitch() * core::info(type).bytes;
}

std::string local_tile::declaration() const {
  return fmt::format("local {} {}[{}][{}] __attribute__((aligned(16)));\n", type_name(type), name,
                     lines(), pitch());
}

std::string local_tile::part_named(std::string_view other, std::string_view row,
                                   std::string_view col) const {
  return fmt::format("local {0} (*const {1})[{2}] = (local {0} (*)[{2}])&{3};\n", type_name(type),
                     other, pitch(), at(row, col));
}

// An empty problem fetches nothing into them.
std::string local_tile::registers() const {
  return fmt::format("{} held_{}[{}] = {{0}};\n", type_name(type, width), name, turns());
}

std::string local_tile::at(std::string_view row, std::string_view col) const {
  const auto place = [&](std::string_view index) {
    return reversed ? fmt::format("backwards ? {0} - ({1}) : {1}", rows - 1, index)
                    : std::string(index);
  };
  return fmt::format("{}[{}][{}]", name, place(across ? row : col), place(across ? col : row));
}

std::string local_tile::for_each_piece(std::string_view body) const {
  return render(R"(
    #pragma unroll
    for (uint turn = 0; turn < $turns; ++turn) {
      const uint piece = turn * $items + item;
      const int $along = piece % $run * $width, $line = piece / $run;
      $guard{
        $body
      }
    }
    )",
                {{"turns", turns()},
                 {"items", items},
                 {"along", across ? "col" : "row"},
                 {"line", across ? "row" : "col"},
                 {"run", run() / width},
                 {"width", width},
                 {"guard", pieces() % items == 0 ? "" : fmt::format("if (piece < {}) ", pieces())},
                 {"body", body}});
}

std::string local_tile::held() const { return fmt::format("held_{}[turn]", name); }

std::string local_tile::lane_at(int l) const {
  return across ? at("row", codegen::plus("col", l)) : at(codegen::plus("row", l), "col");
}

std::string local_tile::piece() const {
  return codegen::vector_of(type, width, [&](int l) { return lane_at(l); });
}

std::string local_tile::stash() const {
  std::string writes;
  for (int l = 0; l < width; ++l) {
    writes += fmt::format("{} = {};\n", lane_at(l), codegen::lane(held(), type, l, width));
  }
  return for_each_piece(writes);
}

namespace {

// Eight rows at a time are kept in registers, so that their sums do not wait for one another.
std::string substitution(local_tile const& triangle, local_tile const& unknowns,
                         std::string_view backwards, std::string const& quotient) {
  const element_type type = triangle.type;
  const std::string row = "origin + (first + r) * direction";
  const std::string subtract =
      fmt::format("const {} factor = {};\n", type_name(type), triangle.at(row, "term")) +
      codegen::multiply_add("y[r]", "factor", "negated", type);
  return render(R"(
    const int origin = $backwards ? $block - 1 : 0, direction = $backwards ? -1 : 1;
    #pragma unroll 1
    for (int first = 0; first < $block; first += 8) {
      $T y[8];
      #pragma unroll
      for (int r = 0; r < 8; ++r) y[r] = $unknown;
      #pragma unroll 4
      for (int t = 0; t < first; ++t) {
        const int term = origin + t * direction;
        const $T solved = $solved, negated = $negated;
        #pragma unroll
        for (int r = 0; r < 8; ++r) {
          $subtract
        }
      }
      #pragma unroll
      for (int t = 0; t < 8; ++t) {
        const int term = origin + (first + t) * direction;
        const $T diagonal = $diagonal, solved = $quotient, negated = $negated;
        y[t] = solved;
        #pragma unroll
        for (int r = 0; r < 8; ++r) {
          if (r <= t) continue;
          $subtract
        }
      }
      #pragma unroll
      for (int r = 0; r < 8; ++r) $unknown = y[r];
    })",
                {{"block", triangle.rows},
                 {"T", type_name(type)},
                 {"unknown", unknowns.at(row, "col")},
                 {"solved", unknowns.at("term", "col")},
                 {"diagonal", triangle.at("term", "term")},
                 {"negated", codegen::apply_operator(ir::op::negate, type, 1, "solved")},
                 {"backwards", backwards},
                 {"quotient", quotient},
                 {"subtract", subtract}});
}

}  // namespace

std::string substitute(local_tile const& triangle, local_tile const& unknowns) {
  return substitution(
      triangle, unknowns, "backwards",
      codegen::apply_operator(ir::op::divide, triangle.type, 1, "y[t]", "diagonal"));
}

std::string substitute_quickly(local_tile const& triangle, local_tile const& unknowns) {
  const element_type type = triangle.type;
  const std::string one = codegen::convert("1", element_type::i32, type, 1);
  const std::string reciprocal = codegen::apply_operator(ir::op::divide, type, 1, one, "diagonal");
  return substitution(
      triangle, unknowns, "false",
      codegen::apply_operator(ir::op::multiply, type, 1, "y[t]", "(" + reciprocal + ")"));
}

std::string check_residual(local_tile const& diagonal, std::string_view on_failure) {
  const element_type type = diagonal.type;
  return render(
      R"(
    const $T residual = $residual;
    const $R limit = $factor * $epsilon * (bound[r][c] + $size_of_rhs);
    if (!($size_of_residual <= limit && limit < INFINITY)) $on_failure)",
      {{"T", type_name(type)},
       {"R", type_name(core::real_part(type))},
       {"residual", codegen::apply_operator(ir::op::subtract, type, 1, "rhs[r][c]", "sum[r][c]")},
       {"factor", std::lround(std::sqrt(diagonal.rows))},
       {"epsilon", core::real_part(type) == element_type::f32 ? "FLT_EPSILON" : "DBL_EPSILON"},
       {"size_of_rhs", codegen::magnitude("rhs[r][c]", type)},
       {"size_of_residual", codegen::magnitude("residual", type)},
       {"on_failure", on_failure}});
}

}  // namespace atidlas::ops
