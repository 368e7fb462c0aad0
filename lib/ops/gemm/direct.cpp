#include "codegen/prologue.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "ops/gemm/templates.hpp"

namespace atidlas::ops {
namespace {
struct direct_parameters {
  int group_size = 1;
  int tile_rows = 1;
  int tile_cols = 1;
  int unroll = 1;  ///< Terms whose loads are in flight at once.
  int steps = 1;   ///< Tiles per work-item.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::direct_parameters, group_size, tile_rows, tile_cols, unroll,
                     steps);

namespace atidlas::ops {
namespace {

using core::divide_up;

/// For batches of tiny matrices, and for a tiny matrix times a long one. The tiles of all the
/// results are numbered in order, and a work-item sums one straight from memory: the cache is
/// staging enough.
struct direct_generator {
  static constexpr std::string_view name = "gemm_direct";
  using parameters = direct_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {1, 64, 128, 256}},
            {"tile_rows", {1, 2, 4}},
            {"tile_cols", {1, 2, 4}},
            {"unroll", {1, 4}},
            {"steps", {1, 1024}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of(
        {check_at_most({"tile_rows", p.tile_rows}, 8), check_at_most({"tile_cols", p.tile_cols}, 8),
         check_at_most({"unroll", p.unroll}, 16), check_at_most({"steps", p.steps}, 1 << 16)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    if (kernel_of(form).reduces != ir::lines::none) return "it cannot reduce a product";
    return check_work_group(p.group_size, 1, device);
  }

  static bool is_wasteful(kernel_form const& form, device_limits const& /*device*/) {
    constexpr std::int64_t deepest = 64;
    return form.size().k > deepest || !kernel_of(form).visits_all();
  }

  // Past an edge the last row, column or term is loaded again, so that no load waits for a test.
  static std::string source(parameters const& p, kernel_form const& form) {
    const std::vector<accessor> inputs = form.inputs();
    return render(
        {p, form}, R"(
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void gemm_direct($arguments) {
        $prologue
        const count_t down = (m + $tile_rows - 1) / $tile_rows, across = (n + $tile_cols - 1) / $tile_cols;
        const count_t first = (count_t)get_group_id(0) * $steps * $group_size + get_local_id(0);
        const count_t end = min(first + $steps * $group_size, down * across * (count_t)batches);
        #pragma unroll 1
        for (count_t tile = first; tile < end; tile += $group_size) {
          const count_t strip = tile / down, matrix = batches > 1 ? strip / across : 0;
          const index_t i0 = tile - strip * down, j0 = (strip - matrix * across) * $tile_cols;
          $enter
          $T sums[$tile_rows][$tile_cols];
          $each_element sums[r][c] = $zero;
          #pragma unroll 1
          for (index_t next = 0; next < k; next += $unroll) {
            $T a[$unroll][$tile_rows], b[$unroll][$tile_cols];
            #pragma unroll
            for (int u = 0; u < $unroll; ++u) {
              const index_t term = min(next + u, k - 1);
              #pragma unroll
              for (int r = 0; r < $tile_rows; ++r) a[u][r] = $a;
              #pragma unroll
              for (int c = 0; c < $tile_cols; ++c) b[u][c] = $b;
            }
            #pragma unroll
            for (int u = 0; u < $unroll; ++u) {
              if (next + u < k) {
                $each_element {
                  $multiply_add
                }
              }
            }
          }
          $each_element {
            const index_t i = i0 + r * down, j = j0 + c;
            if (i < m && j < n) $store
          }
        }
      })",
        {{"prologue", codegen::spanning_prologue(kernel_of(form))},
         {"enter", codegen::enter_matrix(kernel_of(form), "matrix")},
         {"each_element", render(p, R"(
                      #pragma unroll
                      for (int c = 0; c < $tile_cols; ++c)
                      #pragma unroll
                      for (int r = 0; r < $tile_rows; ++r))")},
         {"a", inputs[0].load({"min(i0 + r * (index_t)down, m - 1)", "term"})},
         {"b", inputs[1].load({"term", "min(j0 + c, n - 1)"})},
         {"multiply_add", codegen::multiply_add("sums[r][c]", "a[u][r]", "b[u][c]", form.type())},
         {"store", form.store({"i", "j"}, "sums[r][c]")}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const auto [m, n, batches] = kernel_of(form).space();
    const std::int64_t tiles = divide_up(m, p.tile_rows) * divide_up(n, p.tile_cols) * batches;
    return {
        .launches = {launch{name, {divide_up(tiles, std::int64_t{p.group_size} * p.steps), 1, 1}}},
        .spans_batch = true};
  }
};

}  // namespace

any_template gemm_direct_template() { return template_of<direct_generator>(); }

}  // namespace atidlas::ops
