#include <fmt/core.h>

#include <algorithm>
#include <atidlas/templates/gemm_nvidia.hpp>
#include <atidlas/templates/trsm_nvidia.hpp>
#include <limits>

#include "core/arithmetic.hpp"
#include "ops/shared/ptx.hpp"
#include "ops/trsm/block_store.hpp"
#include "ops/trsm/templates.hpp"

// The method is `panel_solver`'s. An item has element [r][c] of each block: two neighbouring rows
// of every eight, in two columns. An instruction takes its terms in any order on which its factors
// agree, so those same elements are its first factor. A solution thus never leaves its item, and
// warps share only the triangle, whose blocks are copied ahead into a ring of K-tiles.

namespace atidlas::ops {
namespace {

using namespace nvidia;
using parameters = trsm_mma::parameters;

constexpr int warp_cols = 16;
constexpr int stages = 3;
/// With this, the pairs that a quarter of a warp reads from two lines meet in no bank.
constexpr int padding_for_pairs = 64;

enum class tiles : std::uint8_t { all, lower, upper };

class warp_solver {
 public:
  warp_solver(parameters const& p, kernel_form const& form)
      : p_(p),
        store_({.block = p.block,
                .block_cols = p.block_cols,
                .tile_rows = p.block / 4,
                .tile_cols = 2,
                .store = triangle_store::buffer},
               form),
        k_tile_(store_.k_tile()),
        k_tiles_(k_tile_),
        panel_(k_tile_),
        strip_(k_tile_) {
    if (k_tile_.across) k_tile_.padding = k_tiles_.padding = padding_for_pairs;
    k_tiles_.name = "k_tiles";
    (k_tiles_.across ? k_tiles_.rows : k_tiles_.cols) *= stages;
    panel_.name = "panel";
    panel_.cols = p.block_cols;
    panel_.across = false;
    panel_.padding = padding_for_pairs;
    strip_ = panel_;
    strip_.name = "strip";
    strip_.rows = std::max(p.chunk_rows - p.block, p.block);
  }

  block_store const& store() const { return store_; }
  std::int64_t local_bytes() const { return k_tiles_.bytes() + strip_.bytes(); }

  std::string source() const {
    return render(p_, R"(
      $only_ptx
      $definitions
      $packing_kernel
      kernel __attribute__((reqd_work_group_size($items, 1, 1)))
      void trsm_mma($arguments) {
        $declarations
        $prologue
        const int warp_col = item / 32 * 16, quad = item % 32 / 4, pair = item % 4 * 2;
        const index_t j0 = get_group_id(0) * $block_cols;
        index_t ahead = 0, ahead_distance = 0, ahead_diagonal = steps;
        int writing = 0;
        #pragma unroll 1
        for (int stage = 1; stage < $stages; ++stage) {
          $copy_ahead
        }
        #pragma unroll 1
        for (index_t step = 0; step < steps; ++step) {
          const index_t i0 = $i0;
          double rhs[$tiles][4], x[$tiles][4], sum[$tiles][4] = {{0}}, bound[$tiles][4];
          $load_rhs
          $subtract_earlier
          $solve_diagonal
        }
      })",
                  {{"only_ptx", only_ptx},
                   {"definitions", store_.definitions()},
                   {"packing_kernel", store_.packing_kernel()},
                   {"items", k_tile_.items},
                   {"arguments", store_.arguments("read_only")},
                   {"declarations", k_tiles_.declaration() + strip_.declaration()},
                   {"prologue", store_.prologue()},
                   {"stages", stages},
                   {"copy_ahead", copy_ahead()},
                   {"i0", store_.first_row("step")},
                   {"tiles", p_.block / 8},
                   {"load_rhs", load("rhs", "i0")},
                   {"subtract_earlier", subtract_earlier()},
                   {"solve_diagonal", solve_diagonal()}});
  }

 private:
  int places() const { return strip_.rows / p_.block; }

  /// Runs `body` for the item's elements [r][c] and [r][c + 1], at `row` and `col` of the panel.
  std::string for_each_pair(std::string_view body) const {
    return render(p_, R"(
      #pragma unroll
      for (int own = 0; own < $block / 4; ++own) {
        const int r = own / 2, c = own % 2 * 2, row = r * 8 + pair, col = warp_col + c * 4 + quad;
        $body
      }
      )",
                  {{"body", body}});
  }

  /// The same for each element [r][c].
  std::string for_each_own(std::string_view body) const {
    return render(p_, R"(
      #pragma unroll
      for (int own = 0; own < $block / 2; ++own) {
        const int r = own / 4, c = own % 4, row = r * 8 + pair + c % 2, col = warp_col + c / 2 * 8 + quad;
        $body
      }
      )",
                  {{"body", body}});
  }

  /// Goes by pairs through a panel that is all in the target, and by elements through any other.
  std::string by_extent(std::string_view top, std::string_view of_pair,
                        std::string_view of_element) const {
    return fmt::format("if ({} + {} <= m && j0 + {} <= n) {{{}}} else {{{}}}\n", top, p_.block,
                       p_.block_cols, for_each_pair(of_pair), for_each_own(of_element));
  }

  std::string load(std::string_view array, std::string const& top) const {
    const std::string i = top + " + row";
    return by_extent(
        top,
        fmt::format("const double2 both = {1};\n{0}[r][c] = both.s0;\n{0}[r][c + 1] = both.s1;",
                    array, store_.system().load({i, "j0 + col", 2})),
        fmt::format("{}[r][c] = {} < m && j0 + col < n ? {} : 0;", array, i,
                    store_.system().load({i, "j0 + col"})));
  }

  std::string store_solution() const {
    return by_extent("i0",
                     "const double2 both = (double2)(x[r][c], x[r][c + 1]);\n" +
                         store_.system().store({"i0 + row", "j0 + col", 2}, "both"),
                     "if (i0 + row < m && j0 + col < n) " +
                         store_.system().store({"i0 + row", "j0 + col"}, "x[r][c]"));
  }

  /// Declares `panel` as that step's place in the ring.
  std::string place_of(std::string_view step) const {
    const std::string row = fmt::format("(uint)({}) % {} * {}", step, places(), p_.block);
    return strip_.part_named(panel_.name, row, "0");
  }

  std::string stage_named(std::string_view name, std::string_view line) const {
    return k_tiles_.across ? k_tiles_.part_named(name, line, "0")
                           : k_tiles_.part_named(name, "0", line);
  }

  /// Starts the copy of a block. A step's are taken from the farthest, and then come the inverse
  /// and the diagonal block, as distances 0 and -1.
  std::string copy_ahead() const {
    const std::string copy =
        ptx("cp.async.cg.shared.global [%0], [%1], 16;", {},
            fmt::format(R"("r"((uint)(size_t)&{}), "l"(from + piece))", k_tile_.at("row", "col")));
    return render(p_, R"(
      if (ahead < steps) {
        global const uint4* const from = blocks + (size_t)(ahead_distance == 0 ? ahead : ahead_diagonal + max(ahead_distance, (index_t)0)) * $pieces;
        $k_tile
        $copy
      }
      $commit
      if (--ahead_distance < -1) {
        ahead_diagonal += min(ahead, farthest) + 1;
        ahead_distance = min(++ahead, farthest);
      }
      writing = writing == ($stages - 1) * $block ? 0 : writing + $block;)",
                  {{"pieces", k_tile_.pieces()},
                   {"k_tile", stage_named(k_tile_.name, "writing")},
                   {"copy", k_tile_.for_each_piece(copy)},
                   {"commit", ptx("cp.async.commit_group;")},
                   {"stages", stages}});
  }

  /// Declares `k_tile` as the next block. It is in the stage after the one that is then refilled.
  std::string advance() const {
    return ptx(fmt::format("cp.async.wait_group {};", stages - 2)) +
           "barrier(CLK_LOCAL_MEM_FENCE);\n" + copy_ahead() + "\n" +
           stage_named(k_tile_.name, "writing");
  }

  /// Adds the K-tile times `array` to `sum`, and the same of their magnitudes to `bound`.
  std::string multiply(std::string_view array, tiles which, bool bounds) const {
    const auto add = [&](std::string_view sums, std::string_view function) {
      return ptx(fmt::format("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {0}, {1}, {2}, {0};",
                             registers(0, 4), registers(4, 4), registers(8, 2)),
                 operands("+d", sums, "0", 4),
                 fmt::format(R"("d"({0}({1}[0])), "d"({0}({1}[2])), "d"({0}({1}[1])), )"
                             R"("d"({0}({1}[3])), "d"({0}(even)), "d"({0}(odd)))",
                             function, fmt::format("{}[q]", array)));
    };
    return render(R"(
      #pragma unroll
      for (int tile = 0; tile < $tiles * $tiles; ++tile) {
        const int q = tile / $tiles, r = tile % $tiles;
        $skip
        const double even = $even, odd = $odd;
        $add
      }
      )",
                  {{"tiles", p_.block / 8},
                   {"skip", which == tiles::all ? ""
                                                : fmt::format("if (q {} r) continue;",
                                                              which == tiles::lower ? '>' : '<')},
                   {"even", k_tile_.at("r * 8 + quad", "q * 8 + pair")},
                   {"odd", k_tile_.at("r * 8 + quad", "q * 8 + pair + 1")},
                   {"add", add("sum[r]", "") + (bounds ? add("bound[r]", "fabs") : "")}});
  }

  std::string multiply_diagonal(std::string_view array, bool bounds) const {
    return fmt::format("if (backwards) {{{}}} else {{{}}}", multiply(array, tiles::upper, bounds),
                       multiply(array, tiles::lower, bounds));
  }

  // The ring is too short only for the widest bands, and for pieces that were cut for another
  // kernel.
  std::string subtract_earlier() const {
    return render(R"(
      #pragma unroll 1
      for (index_t distance = min(step, farthest); distance > 0; --distance) {
        if (distance <= $places) {
          $panel
          $from_ring
        } else {
          const index_t top = $top;
          $from_target
        }
        $advance
        $multiply
      }
      $subtract)",
                  {{"places", places()},
                   {"panel", place_of("step - distance")},
                   {"from_ring", for_each_own("x[r][c] = " + panel_.at("row", "col") + ";")},
                   {"top", store_.first_row("step - distance")},
                   {"from_target", load("x", "top")},
                   {"advance", advance()},
                   {"multiply", multiply("x", tiles::all, false)},
                   {"subtract", for_each_own("rhs[r][c] -= sum[r][c];\nsum[r][c] = 0;")}});
  }

  // A column has four bits among the votes, one from each item that has some of its rows.
  std::string substitute_failed() const {
    const std::string own = panel_.at("row", "col");
    const std::string has_failed = "(as_ulong(votes) >> col % 16 * 4 & 15) != 0";
    const auto vote = [](int side) {
      return ptx("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }",
                 fmt::format(R"("=r"(votes.s{}))", side), fmt::format(R"("r"(failed[{}]))", side));
    };
    return render(R"(
      uint2 votes;
      $vote
      if (as_ulong(votes) != 0) {
        $restore_rhs
        $meet
        const int col = warp_col + item % 32;
        if (item % 32 < 16 && $has_failed) {
          $substitute
        }
        $meet
        $take_back
      })",
                  {{"vote", vote(0) + vote(1)},
                   {"restore_rhs",
                    for_each_own(fmt::format("{} = {} ? rhs[r][c] : x[r][c];", own, has_failed))},
                   {"has_failed", has_failed},
                   {"meet", ptx("bar.warp.sync -1;")},
                   {"substitute", substitute(k_tile_, panel_)},
                   {"take_back", for_each_own("x[r][c] = " + own + ";")}});
  }

  std::string solve_diagonal() const {
    return render(
        R"(
      {
        $advance
        $multiply
        $keep_solution
      }
      $advance
      $multiply_back
      int failed[2] = {0};
      $check
      $panel
      $substitute_failed
      $to_ring
      $to_target)",
        {{"advance", advance()},
         {"multiply", multiply_diagonal("rhs", false)},
         {"keep_solution", for_each_own("x[r][c] = sum[r][c];\nsum[r][c] = bound[r][c] = 0;")},
         {"multiply_back", multiply_diagonal("x", true)},
         {"check", for_each_own(check_residual(k_tile_, "failed[c / 2] = 1;"))},
         {"panel", place_of("step")},
         {"substitute_failed", substitute_failed()},
         {"to_ring", for_each_own(panel_.at("row", "col") + " = x[r][c];")},
         {"to_target", store_solution()}});
  }

  parameters p_;
  block_store store_;
  local_tile k_tile_;
  local_tile k_tiles_;
  local_tile panel_;  ///< One block of the strip.
  local_tile strip_;  ///< A ring of the latest solutions.
};

struct trsm_mma_generator : trsm_mma {
  static constexpr std::string_view name = "trsm_mma";

  static std::vector<tuning_axis> search_space() {
    return {
        {"block", {16, 32}}, {"block_cols", {16, 32, 64, 128}}, {"chunk_rows", {128, 256, 512}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_power_of_two({"block", p.block}, 32),
                     check_power_of_two({"block_cols", p.block_cols}, 128),
                     check_multiple({"block", p.block}, {"a fragment's rows", 8}),
                     check_multiple({"block_cols", p.block_cols}, {"a warp's columns", warp_cols}),
                     check_multiple({"chunk_rows", p.chunk_rows}, {"block", p.block})});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    if (form.type() != element_type::f64) return "it takes only doubles";
    return first_of(
        {check_target(90, std::numeric_limits<int>::max(), device),
         check_work_group(std::int64_t{p.block_cols} / warp_cols * warp_size, 1, device),
         check_declared_memory(warp_solver(p, form).local_bytes())});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    return warp_solver(p, form).source();
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    launch_plan plan = warp_solver(p, form).store().plan();
    plan.launches.push_back({name, {core::divide_up(form.size().n, p.block_cols), 1, 1}});
    return plan;
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return triangular_system(form, p.block).is_within(p.chunk_rows);
  }

  static gemm_mma::parameters self_check(parameters const& /*p*/) { return {.wide_steps = true}; }
};

}  // namespace

any_template trsm_mma_template() { return template_of<trsm_mma_generator>(); }

}  // namespace atidlas::ops
