#include <fmt/core.h>

#include <algorithm>

#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/gemm/gpu_block.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/gemm/templates.hpp"

// The GPU variant's tiles without its local memory, for devices on which that is no faster than the
// cache. Each work-item loads its own factors. Work-items that lie down a column of tiles all need
// the same terms of B, so if they are in a sub-group, each loads one term and passes it round.

namespace atidlas::ops {
namespace {
/// How `lane_rows` such work-items pass terms.
enum class passing : std::uint8_t {
  none,
  broadcast,  ///< They are a whole sub-group, whose size the kernel requires.
  shuffle,    ///< They are part of one, whose size the compiler chooses.
};

constexpr std::array<std::string_view, 3> enumerator_names(passing /*any*/) {
  return {"none", "broadcast", "shuffle"};
}

struct registers_parameters {
  int block_rows = 1;
  int block_cols = 1;
  int block_depth = 1;  ///< Terms that a turn of the loop takes.
  int tile_rows = 1;
  int tile_cols = 1;
  int vector_width = 1;
  int lane_rows = 1;
  passing sub_groups = passing::none;  ///< With any other, `lane_rows` is the depth too.
  int panel_blocks = 1;
  int split_depth = 0;
  int split_groups = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::registers_parameters, block_rows, block_cols, block_depth,
                     tile_rows, tile_cols, vector_width, lane_rows, sub_groups, panel_blocks,
                     split_depth, split_groups);

namespace atidlas::ops {
namespace {

using parameters = registers_parameters;

/// The most terms of a factor that are in registers at once.
constexpr int held_terms = 4;

gemm::parameters tiles_of(parameters const& p) {
  return {.block_rows = p.block_rows,
          .block_cols = p.block_cols,
          .block_depth = p.block_depth,
          .tile_rows = p.tile_rows,
          .tile_cols = p.tile_cols,
          .vector_width = p.vector_width,
          .lane_rows = p.lane_rows};
}

bool passes_terms(parameters const& p) { return p.sub_groups != passing::none; }

/// Some terms of a tile's lines, which are rows of A or columns of B, in registers. They are loaded
/// in pieces, along whichever of the two is contiguous.
class fragment {
 public:
  fragment(parameters const& p, kernel_form const& form, bool is_a, int terms)
      : input_(form.inputs()[is_a ? 0 : 1]),
        is_a_(is_a),
        lines_(is_a ? p.tile_rows : p.tile_cols),
        terms_(terms),
        width_(p.vector_width),
        along_terms_(input_.runs_across() == is_a),
        piece_(std::min(input_.alignment(), along_terms_ ? terms : width_)) {}

  /// Lines past the edge repeat the last ones, whose results are never stored.
  std::string load(std::string const& first_term) const {
    std::string text;
    for (int line = 0; line < lines_; line += along_terms_ ? 1 : piece_) {
      const std::string place = fmt::format(
          fmt::runtime(is_a_ ? "min(i0 + ({} * $items_down + item_row) * $width + {}, m - {})"
                             : "min(j0 + ({} * $items_across + item_col) * $width + {}, n - {})"),
          line / width_, line % width_, along_terms_ ? 1 : piece_);
      for (int term = 0; term < terms_; term += along_terms_ ? piece_ : 1) {
        const std::string at = codegen::plus(first_term, term);
        text += fmt::format(
            "const {} {} = {};\n", codegen::type_name(input_.type(), piece_), name(line, term),
            input_.load({is_a_ ? place : at, is_a_ ? at : place, piece_, input_.runs_across()}));
      }
    }
    return text;
  }

  std::string element(int line, int term) const {
    const int lane = (along_terms_ ? term : line) % piece_;
    return codegen::lane(along_terms_ ? name(line, term - lane) : name(line - lane, term),
                         input_.type(), lane, piece_);
  }

 private:
  std::string name(int line, int term) const {
    return fmt::format("{}{}_{}", is_a_ ? 'a' : 'b', line, term);
  }

  accessor input_;
  bool is_a_;
  int lines_;
  int terms_;
  int width_;
  bool along_terms_;
  int piece_;
};

/// A scalar as number `owner` of the `lane_rows` work-items has it.
std::string passed(passing how, std::string const& value, element_type type, int owner) {
  const auto call = fmt::runtime(
      how == passing::broadcast
          ? "{}sub_group_broadcast(({}){}, {})"
          : "{}sub_group_shuffle(({}){}, get_sub_group_local_id() / $lane_rows * $lane_rows + {})");
  std::string parts;
  for (const std::string_view part : codegen::parts_of(type))
    parts += fmt::format(call, parts.empty() ? "" : ", ", value, part, owner);
  return core::is_complex(type) ? fmt::format("({}){{{}}}", codegen::type_name(type), parts)
                                : parts;
}

/// Adds one term to the tile. `b` gives that of a column.
template <class Column>
std::string add_term(parameters const& p, element_type type, fragment const& a, int term,
                     Column b) {
  const int width = p.vector_width;
  std::string text = "{\n";
  for (int r = 0; r < p.tile_rows / width; ++r) {
    text += fmt::format("const $V rows{} = {};\n", r, codegen::vector_of(type, width, [&](int l) {
                          return a.element(r * width + l, term);
                        }));
  }
  for (int col = 0; col < p.tile_cols; ++col) {
    text += fmt::format("const $T col{} = {};\n", col, b(col));
    for (int r = 0; r < p.tile_rows / width; ++r) {
      text += codegen::multiply_add(fmt::format("sum[{}][{}][{}]", col / width, col % width, r),
                                    fmt::format("rows{}", r), fmt::format("col{}", col), type);
    }
  }
  return text + "}\n";
}

/// Adds `depth` terms from `k0` on.
std::string add_terms(parameters const& p, kernel_form const& form, int depth) {
  const bool is_shared = passes_terms(p) && depth > 1;
  const int held = std::min(depth, held_terms);
  const fragment a(p, form, /*is_a=*/true, held);
  const fragment b(p, form, /*is_a=*/false, is_shared ? 1 : held);
  std::string text = is_shared ? b.load("(k0 + item % $lane_rows)") : "";
  for (int first = 0; first < depth; first += held) {
    const std::string at = codegen::plus("k0", first);
    text += "{\n" + a.load(at) + (is_shared ? "" : b.load(at));
    for (int term = 0; term < held; ++term) {
      text += add_term(p, form.type(), a, term, [&](int col) {
        return is_shared ? passed(p.sub_groups, b.element(col, 0), form.type(), first + term)
                         : b.element(col, term);
      });
    }
    text += "}\n";
  }
  return render(gpu_block::tiling(tiles_of(p), form), text);
}

struct registers_generator {
  static constexpr std::string_view name = "gemm_registers";
  using parameters = registers_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"block_rows", {16, 32, 64, 128}}, {"block_cols", {8, 16, 32, 64}},
            {"block_depth", {2, 4, 8, 16}},    {"tile_rows", {1, 2, 4, 8}},
            {"tile_cols", {2, 4, 8, 16}},      {"vector_width", {1, 2, 4}},
            {"lane_rows", {4, 8, 16}},         {"sub_groups", {0, 1, 2}},
            {"panel_blocks", {1, 4, 8}},       {"split_depth", {0, 128, 512}},
            {"split_groups", {1, 2, 4, 8}}};
  }

  static refusal why_invalid(parameters const& p) {
    if (passes_terms(p) && (p.block_depth != p.lane_rows || p.lane_rows == 1))
      return "with sub_groups, block_depth must equal lane_rows, and be over 1";
    return first_of({check_power_of_two({"block_depth", p.block_depth}, 32),
                     check_at_most({"panel_blocks", p.panel_blocks}, 1024),
                     gpu_block::check_tiles(tiles_of(p))});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    if (kernel_of(form).reduces != ir::lines::none) return "it cannot reduce a product";
    if (p.sub_groups == passing::broadcast && (device.sub_group_sizes & p.lane_rows) == 0)
      return fmt::format("the device has no sub-groups of {}", p.lane_rows);
    if (p.sub_groups == passing::shuffle && !device.has_shuffles)
      return "the device has no sub-groups that shuffle";
    return check_work_group(gpu_block::items(tiles_of(p)), 1, device);
  }

  static bool is_wasteful(kernel_form const& form, device_limits const& /*device*/) {
    return is_too_sparse_for_blocks(kernel_of(form));
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const gemm::parameters tiles = tiles_of(p);
    const vocabulary names = gpu_block::tiling(tiles, form);
    const depth_split split(p, form, depth_split::grid::line);
    // If the compiler chooses smaller sub-groups, all terms are left to the second loop.
    constexpr std::string_view has_room = "get_max_sub_group_size() % $lane_rows == 0 &&";
    const std::string sums =
        render(p, R"(
      index_t k0 = k_begin;
      #pragma unroll 1
      for (; $can_pass k0 + $block_depth <= k_end; k0 += $block_depth) {
        $turn
      }
      #pragma unroll 1
      for (; k0 < k_end; ++k0) {
        $single
      })",
               {{"can_pass", p.sub_groups == passing::shuffle ? render(p, has_room) : ""},
                {"turn", add_terms(p, form, p.block_depth)},
                {"single", add_terms(p, form, 1)}});
    return render(
        names, R"(
      kernel __attribute__((reqd_work_group_size($items, 1, 1)$sub_group_size))
      void gemm_registers($arguments) {
        $prologue
        $coordinates
        $locate
        $V sum[$vectors_across][$width][$vectors_down] = {{{0}}};
        $sums
        $store
      }
      $finishing_kernel)",
        {{"sub_group_size", p.sub_groups == passing::broadcast
                                ? render(p, ", intel_reqd_sub_group_size($lane_rows)")
                                : ""},
         {"arguments", split.arguments()},
         {"prologue", split.prologue()},
         {"coordinates", gpu_block::coordinates(names, passes_terms(p))},
         {"locate", split.locate_own(p.panel_blocks)},
         {"sums", within_terms(kernel_of(form), block_at_origin({p.block_rows, p.block_cols}),
                               p.block_depth, sums)},
         {"store", gpu_block::store_from_registers(tiles, form, split)},
         {"finishing_kernel", split.finishing_kernel(gpu_block::items(tiles))}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    const std::int64_t blocks =
        core::divide_up(form.size().m, p.block_rows) * core::divide_up(form.size().n, p.block_cols);
    return depth_split(p, form, depth_split::grid::line)
        .launches({name, {blocks, 1, 1}}, gpu_block::items(tiles_of(p)), device);
  }
};

}  // namespace

any_template gemm_registers_template() { return template_of<registers_generator>(); }

}  // namespace atidlas::ops
