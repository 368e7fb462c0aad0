#include "ops/pairwise/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/prologue.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/pairwise/sides.hpp"
#include "ops/shared/meeting.hpp"
#include "ops/shared/reducer.hpp"

// The results are a table, whose rows are the kernel's and whose columns are the matrices of a run.
// As in gemm, a work-group takes a block of the table, and stages a K-tile of each side in local
// memory. A work-item then goes through it with a tile of accumulators. Past an edge, the last row,
// column or term is staged again.
//
// In a nested kernel, a work-group goes on down the table, and reduces its columns of results. Its
// slices are then of the rows, and not of the terms.

namespace atidlas::ops {
namespace {
struct pairwise_parameters {
  int group_rows = 1;    ///< Work-items down a work-group.
  int group_cols = 1;    ///< Work-items across a work-group.
  int tile_rows = 1;     ///< Rows of results per work-item: a multiple of `vector_width`.
  int tile_cols = 1;     ///< Columns of results per work-item.
  int vector_width = 1;  ///< Neighbouring rows that are computed together.
  int block_depth = 16;  ///< Terms that are staged at a time.
  int split_depth = 0;   ///< The fewest terms that a slice has; 0 for no splitting.
  int split_groups = 1;  ///< Splitting stops at this many work-groups per compute unit.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::pairwise_parameters, group_rows, group_cols, tile_rows,
                     tile_cols, vector_width, block_depth, split_depth, split_groups);

namespace atidlas::ops {
namespace {

using codegen::type_name;
using core::divide_up;

/// It spreads a K-tile's lines over the banks, and keeps them aligned.
constexpr int padding = 4;

class tiled_pass {
 public:
  tiled_pass(pairwise_parameters const& p, kernel_form const& form)
      : p_(p),
        k_(&kernel_of(form)),
        sides_(*k_),
        reducer_(form, p.split_depth > 0 || k_->is_nested, reducer::batch::spanned) {}

  std::int64_t local_bytes() const {
    std::int64_t bytes = 0;
    for (const int each : sides_.left) bytes += bytes_of(each) * (block_rows() + padding);
    for (const int each : sides_.right) bytes += bytes_of(each) * (block_cols() + padding);
    return bytes * p_.block_depth +
           finishing_lanes() * codegen::accumulator_bytes(*k_, reducer_.passes() - 1, 1);
  }

  std::string source() const;
  launch_plan launches(device_limits const& device) const;

 private:
  int items() const { return p_.group_rows * p_.group_cols; }
  int block_rows() const { return p_.group_rows * p_.tile_rows; }
  int block_cols() const { return p_.group_cols * p_.tile_cols; }
  int finishing_lanes() const { return reducer_.splits() ? items() : 0; }
  element_type type_of(int instruction) const { return k_->code[instruction].result(); }
  std::int64_t bytes_of(int instruction) const {
    return core::info(type_of(instruction)).value_bytes;
  }

  std::string in_matrix(std::string_view column, std::string_view statements) const;
  std::string for_tile(std::string_view statements) const;
  std::string declarations() const;
  std::string find_still() const;
  std::string stage(bool is_left) const;
  std::string add_term() const;
  std::string for_results(std::string_view statement) const;
  std::string one_block() const;
  std::string all_blocks() const;

  pairwise_parameters p_;
  ir::kernel const* k_;
  sides sides_;
  reducer reducer_;
};

/// A block about one column of the work-group's results.
std::string tiled_pass::in_matrix(std::string_view column, std::string_view statements) const {
  return fmt::format("{{\nconst index_t matrix = run_start + min(c0 + {}, run - 1);\n{}{}\n}}\n",
                     column, codegen::enter_matrix(*k_, "matrix"), statements);
}

/// For each of a work-item's vectors, which starts at `r` and `c` in the block.
std::string tiled_pass::for_tile(std::string_view statements) const {
  return render(p_, R"(
    #pragma unroll
    for (int across = 0; across < $tile_cols; ++across) {
      #pragma unroll
      for (int down = 0; down < $tile_rows / $width; ++down) {
        const int r = (down * $group_rows + row) * $width, c = col * $tile_cols + across;
        $statements
      }
    }
    )",
                {{"statements", statements}});
}

std::string tiled_pass::declarations() const {
  std::string text;
  for (const bool is_left : {true, false}) {
    for (const int each : is_left ? sides_.left : sides_.right) {
      text += fmt::format("local {} staged{}[{}][{}] __attribute__((aligned(16)));\n",
                          type_name(type_of(each)), each, p_.block_depth,
                          (is_left ? block_rows() : block_cols()) + padding);
    }
  }
  for (const int each : sides_.still) {
    text += fmt::format("{} still{}[{}][{}][{}];\n", type_name(type_of(each)), each, p_.tile_cols,
                        p_.tile_rows / p_.vector_width, p_.vector_width);
  }
  return text;
}

std::string tiled_pass::find_still() const {
  if (sides_.still.empty()) return "";
  codegen::evaluation block(*k_, {"min(i0 + r + l, m - 1)", "0"});
  for (const int each : sides_.still) {
    block.append(
        fmt::format("still{}[across][down][l] = {};\n", each, block.value(each, type_of(each))));
  }
  return for_tile(in_matrix("c", fmt::format("#pragma unroll\nfor (int l = 0; l < {}; ++l) {}",
                                             p_.vector_width, block.text())));
}

// Neighbouring work-items take neighbouring terms if those are neighbours in memory.
std::string tiled_pass::stage(bool is_left) const {
  codegen::evaluation block(*k_, {is_left ? "min(i0 + line, m - 1)" : "0", "min(j0 + t, end - 1)"});
  for (const int each : is_left ? sides_.left : sides_.right)
    block.append(fmt::format("staged{}[t][line] = {};\n", each, block.value(each, type_of(each))));
  const auto lead = std::ranges::find_if(k_->operands, [&](ir::operand const& o) {
    return !o.same_columns &&
           (is_left ? o.strides != ir::stride_class::repeated : !o.same_matrices);
  });
  const int lines = is_left ? block_rows() : block_cols();
  return render(p_, R"(
    #pragma unroll $turns
    for (int first = 0; first < $block_depth * $lines; first += $items) {
      const int place = first + item;
      const bool by_terms = numbers.col_stride$lead == 1;
      const int t = by_terms ? place % $block_depth : place / $lines;
      const int line = by_terms ? place / $block_depth : place % $lines;
      if ($block_depth * $lines % $items == 0 || place < $block_depth * $lines) $values
    }
    )",
                {{"turns", std::min<std::int64_t>(
                               divide_up(std::int64_t{p_.block_depth} * lines, items()), 8)},
                 {"lines", lines},
                 {"items", items()},
                 {"lead", lead - k_->operands.begin()},
                 {"values", in_matrix(is_left ? "0" : "line", block.text())}});
}

std::string tiled_pass::add_term() const {
  const int width = p_.vector_width;
  codegen::evaluation block(*k_, {"0", "0", width});
  const auto give = [&](std::vector<int> const& instructions, std::string_view pattern) {
    for (const int each : instructions) {
      block.give(each, codegen::from_lanes(type_of(each), width, [&](int l) {
                   return render(pattern, {{"each", each}, {"l", l}});
                 }));
    }
  };
  give(sides_.left, "staged$each[t][r + $l]");
  give(sides_.right, "staged$each[t][c]");
  give(sides_.still, "still$each[across][down][$l]");
  reducer_.accumulator(0, width).enter(block, "part[across][down]");
  return block.text();
}

/// For each of a work-item's finished accumulators, `done0`, which is of `line`.
std::string tiled_pass::for_results(std::string_view statement) const {
  const codegen::accumulator t = reducer_.accumulator(0, p_.vector_width);
  std::string lanes;
  for (int l = 0; l < p_.vector_width; ++l) lanes += t.lanes("total[across][down]", l, 1) + ", ";
  return for_tile("if (c0 + c < run) " +
                  in_matrix("c", render(p_, R"(
    const accumulator0 lanes[$width] = {$lanes};
    for (int l = 0; l < $width; ++l) {
      const index_t line = i0 + r + l;
      const accumulator0 done0 = lanes[l];
      if (line < m) $statement
    })",
                                        {{"lanes", lanes}, {"statement", statement}})));
}

/// Leaves in `total` the block of results at `i0` and `c0`, for the terms from `begin` to `end`.
std::string tiled_pass::one_block() const {
  const codegen::accumulator t = reducer_.accumulator(0, p_.vector_width);
  const auto each = [](std::string_view array) { return std::string(array) + "[across][down]"; };
  // Only a floating sum gains by being made in parts.
  const bool rounds = t.has_rounded_sums();
  return render(
      p_, R"(
      $find_still
      $T total$tile, error$tile, part$tile;
      $clear
      for (index_t j0 = begin; j0 < end; j0 += $block_depth) {
        $stage_left
        $stage_right
        barrier(CLK_LOCAL_MEM_FENCE);
        const int terms = min(end - j0, (index_t)$block_depth);
        #pragma unroll 4
        for (int t = 0; t < terms; ++t) {
          $add_terms
        }
        $absorb
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      }
      $keep
    )",
      {{"find_still", find_still()},
       {"T", t.type()},
       {"tile", fmt::format("[{}][{}]", p_.tile_cols, p_.tile_rows / p_.vector_width)},
       {"clear", for_tile(fmt::format("{} = {} = {} = {};", each("total"), each("error"),
                                      each("part"), t.empty()))},
       {"stage_left", stage(/*is_left=*/true)},
       {"stage_right", stage(/*is_left=*/false)},
       {"add_terms", for_tile(add_term())},
       {"absorb", rounds ? for_tile(fmt::format(
                               "{}\n{} = {};", t.absorb(each("total"), each("error"), each("part")),
                               each("part"), t.empty()))
                         : ""},
       {"keep", rounds ? "" : for_tile(fmt::format("{} = {};", each("total"), each("part")))}});
}

/// The body of a nested kernel.
std::string tiled_pass::all_blocks() const {
  const codegen::accumulator t = reducer_.accumulator(1, 1);
  return render(
      p_, R"(
    local $T shared[$items];
    const index_t c0 = group * $cols, run_start = 0, begin = 0, end = n;
    const int lane = row;
    $T outer[$tile_cols], outer_error[$tile_cols], outer_part[$tile_cols];
    $each_column outer[across] = outer_error[across] = outer_part[across] = $empty;
    for (index_t i0 = slice * depth; i0 < min(slice * depth + depth, m); i0 += $rows) {
      $one_block
      $enter
      $each_column {
        $absorb
        outer_part[across] = $empty;
      }
    }
    $each_column {
      const int c = col * $tile_cols + across, line = 0;
      $T done1 = outer[across];
      $meet
      if (lane == 0 && c0 + c < run) $conclude
      barrier(CLK_LOCAL_MEM_FENCE);
    })",
      {{"T", t.type()},
       {"items", items()},
       {"rows", block_rows()},
       {"cols", block_cols()},
       {"each_column",
        render(p_, "#pragma unroll\nfor (int across = 0; across < $tile_cols; ++across)")},
       {"empty", t.empty()},
       {"one_block", one_block()},
       {"enter", for_results(reducer_.visit_result("outer_part[across]"))},
       {"absorb", t.absorb("outer[across]", "outer_error[across]", "outer_part[across]")},
       {"meet", meet(t, "done1", "shared", {p_.group_rows, 1, items()})},
       {"conclude", in_matrix("c", reducer_.conclude("line", {}))}});
}

std::string tiled_pass::source() const {
  const std::string body = k_->is_nested
                               ? all_blocks()
                               : render(R"(
    const index_t blocks_down = (m + $rows - 1) / $rows, blocks_across = (run + $cols - 1) / $cols;
    const index_t i0 = group % blocks_down * $rows, c0 = group / blocks_down % blocks_across * $cols;
    const index_t run_start = group / blocks_down / blocks_across * run;
    const index_t begin = slice * depth, end = min(begin + depth, n);
    $one_block
    $conclude)",
                                        {{"rows", block_rows()},
                                         {"cols", block_cols()},
                                         {"one_block", one_block()},
                                         {"conclude", for_results(reducer_.conclude("line", {}))}});
  return render(p_, R"(
    $definitions
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void pairwise($arguments) {
      $declarations
      $prologue
      if (m == 0) return;
      const int item = get_local_id(0) % $items, row = item % $group_rows, col = item / $group_rows;
      const index_t run = numbers.run, group = get_group_id(0), slice = get_group_id(1);
      $body
    }
    $finishing_kernel)",
                {{"definitions", reducer_.definitions(p_.vector_width)},
                 {"items", items()},
                 {"arguments", reducer_.arguments()},
                 {"declarations", declarations()},
                 {"prologue", reducer_.prologue()},
                 {"body", body},
                 {"finishing_kernel", reducer_.finishing_kernel(p_.group_rows, p_.group_cols)}});
}

launch_plan tiled_pass::launches(device_limits const& device) const {
  const auto [m, n, k] = k_->size;
  std::int64_t blocks = divide_up(k_->paired_run, block_cols()) * (k_->batches / k_->paired_run);
  std::int64_t wanted = 1;
  if (k_->is_nested) {
    constexpr std::int64_t groups_per_unit = 4;
    wanted = groups_per_unit * device.compute_units / blocks;
  } else {
    blocks *= divide_up(m, block_rows());
    if (reducer_.splits())
      wanted = std::min(p_.split_groups * device.compute_units / blocks, n / p_.split_depth);
  }
  const std::int64_t length = k_->is_nested ? m : n;
  const std::int64_t depth = core::round_up(divide_up(length, std::max<std::int64_t>(wanted, 1)),
                                            k_->is_nested ? block_rows() : p_.block_depth);
  const std::int64_t slices = divide_up(length, depth);
  return reducer_.launches({"pairwise", {blocks, slices, 1}}, slices, depth, p_.group_rows);
}

struct pairwise_generator {
  static constexpr std::string_view name = "pairwise";
  using parameters = pairwise_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_rows", {1, 4, 8, 16, 32}},   {"group_cols", {1, 4, 8, 16, 32}},
            {"tile_rows", {1, 2, 4, 8, 16, 32}}, {"tile_cols", {1, 2, 4, 8}},
            {"vector_width", {1, 4, 8, 16}},     {"block_depth", {8, 16, 32, 64}},
            {"split_depth", {0, 256}},           {"split_groups", {1, 4}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_vector_width(p.vector_width),
                     check_multiple({"tile_rows", p.tile_rows}, {"vector_width", p.vector_width}),
                     check_at_most({"tile_rows", p.tile_rows}, 64),
                     check_at_most({"tile_cols", p.tile_cols}, 16),
                     check_power_of_two({"group_rows", p.group_rows}, 256),
                     check_power_of_two({"group_cols", p.group_cols}, 256),
                     check_at_most({"block_depth", p.block_depth}, 256),
                     check_at_most({"split_groups", p.split_groups}, 256)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    return first_of({check_work_group(std::int64_t{p.group_rows} * p.group_cols, 1, device),
                     check_local_memory(tiled_pass(p, form).local_bytes(), device)});
  }

  /// A profile's tile is for accumulators of one element, and its K-tile for two staged arrays.
  static parameters adapted(parameters p, kernel_form const& form, device_limits const& device) {
    std::int64_t bytes = codegen::accumulator_bytes(kernel_of(form), 0, 1);
    const std::int64_t element_bytes = core::info(form.type()).value_bytes;
    for (; bytes > 2 * element_bytes && p.tile_cols > 1; bytes /= 2) p.tile_cols /= 2;
    while (p.block_depth > 1 && tiled_pass(p, form).local_bytes() > device.local_memory)
      p.block_depth /= 2;
    return p;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    return tiled_pass(p, form).source();
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    return tiled_pass(p, form).launches(device);
  }
};

}  // namespace

any_template pairwise_template() { return template_of<pairwise_generator>(); }

}  // namespace atidlas::ops
