#include <fmt/core.h>

#include <algorithm>

#include "codegen/helpers.hpp"
#include "ops/gemm_gemm/shared_parts.hpp"
#include "ops/gemm_gemm/templates.hpp"

// A work-item has a few vectors of queries, so a row's softmax needs no work across lanes. Its
// queries, its totals and a block of the middle stay in the nearest cache. Both products broadcast
// the other factor straight from memory, so that needs no packing and may lie in any way.

namespace atidlas::ops {
namespace {
struct gemm_gemm_cpu_parameters {
  int vector_width = 1;  ///< Queries that are computed together.
  int tile_vectors = 1;  ///< Vectors of queries per work-item.
  int tile_cols = 4;     ///< Keys, and then columns of the result, whose sums are in registers.
  int block_keys = 32;   ///< Keys between rescalings: a multiple of `tile_cols`.
  int split_keys = 0;    ///< The fewest keys that a slice has; 0 for no splitting.
  int split_groups = 1;  ///< Splitting stops at this many work-groups per compute unit.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::gemm_gemm_cpu_parameters, vector_width, tile_vectors, tile_cols,
                     block_keys, split_keys, split_groups);

namespace atidlas::ops {
namespace {

constexpr std::string_view one_block = R"(
  const int count = last_j - j0 + 1;
  #if $has_product
  for (int first = 0; first < count; first += $tile_cols) {
    $SV tile[$tile_cols][$tile_vectors] = {{0}};
    for (index_t t = 0; t < depth; ++t) {
      $each_col {
        const $SV key = $key;
        $each_vector tile[c][v] = fma(queries[t][v], key, tile[c][v]);
      }
    }
    $each_col $each_vector sums[first + c][v] = tile[c][v];
  }
  #endif
  $V rising[$tile_vectors], factors[$tile_vectors];
  $each_vector rising[v] = tops[v], factors[v] = 1;
  for (int s = 0; s < count; ++s) {
    $each_vector {
      $middle
      if ($has_softmax) rising[v] = weights[s][v] > rising[v] ? weights[s][v] : rising[v];
    }
  }
  #if $has_softmax
  $each_vector {
    const $V shift = rising[v] == -INFINITY ? ($V)(0) : rising[v];
    $V sum = 0;
    for (int s = 0; s < count; ++s) sum += weights[s][v] = weight_of(weights[s][v] - shift, share, least);
    factors[v] = exp(tops[v] - shift);
    row_sums[v] = row_sums[v] * factors[v] + sum;
    tops[v] = rising[v];
  }
  #endif
  for (index_t first = 0; first < n; first += $tile_cols) {
    $V tile[$tile_cols][$tile_vectors] = {{0}};
    for (int s = 0; s < count; ++s) {
      $each_col {
        const $V value = $value;
        $each_vector tile[c][v] = fma(weights[s][v], value, tile[c][v]);
      }
    }
    $each_col $each_vector totals[first + c][v] = fma(totals[first + c][v], factors[v], tile[c][v]);
  }
)";

// The last vector starts early enough to be whole. Its first lanes then repeat other rows.
constexpr std::string_view whole_kernel = R"(
  // A CPU is slow at subnormal numbers, so a weight below `least` is 0.
  $inlined $V weight_of(const $V x, const $T share, const $T least) {
    return x < least ? ($V)(0) : exp(x < least ? ($V)(0) : x) * share;
  }
  kernel __attribute__((reqd_work_group_size(1, 1, 1)))
  void gemm_gemm_cpu($arguments) {
    $prologue
    // Each thread takes a run of work-groups, so those of a triangle come from both ends in turn.
    const index_t block = group % 2 == 0 ? group / 2 : get_num_groups(0) - 1 - group / 2;
    const index_t top = block * $tile_vectors * $width, i0 = min(top, m - $width), last_i = min(top + $tile_vectors * $width, m) - 1;
    index_t rows[$tile_vectors];
    $each_vector rows[v] = min(top + v * $width, m - $width);
    $SV queries[$widest][$tile_vectors], sums[$block_keys][$tile_vectors];
    $V weights[$block_keys][$tile_vectors], totals[$widest + $tile_cols][$tile_vectors], row_sums[$tile_vectors], tops[$tile_vectors];
    for (index_t t = 0; t < depth; ++t) $each_vector queries[t][v] = $query;
    for (index_t c = 0; c < n + $tile_cols; ++c) $each_vector totals[c][v] = 0;
    $each_vector row_sums[v] = 0, tops[v] = -INFINITY;
    const $T least = log($smallest / share);
    $T highest_filler = -INFINITY;
    for (int pass = 0; pass <= is_spoilt; ++pass) {
      for (index_t j0 = begin; j0 < end; j0 += $block_keys) {
        const index_t last_j = min(j0 + $block_keys, end) - 1;
        $classify
        if ($is_idle) highest_filler = fmax(highest_filler, filler);
        if ($is_idle != (pass == 1)) continue;
        $one_block
      }
      $each_vector is_spoilt |= $has_softmax && $misses;
    }
    for (int r = 0; r < $tile_vectors * $width; ++r) {
      const int v = r / $width, l = r % $width;
      const index_t i = rows[v] + l;
      if (i < top + v * $width) continue;
      const $T largest = (($T*)&tops[v])[l], sum = (($T*)&row_sums[v])[l];
      for (index_t j = 0; j < n; ++j) {
        const $T total = (($T*)&totals[j][v])[l];
        $conclude
      }
    }
  }
  $other_kernels)";

struct gemm_gemm_cpu_generator {
  static constexpr std::string_view name = "gemm_gemm_cpu";
  using parameters = gemm_gemm_cpu_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {4, 8, 16}},  {"tile_vectors", {1, 2, 3, 4}}, {"tile_cols", {4, 6, 8}},
            {"block_keys", {48, 96, 192}}, {"split_keys", {0, 1024}},      {"split_groups", {2}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_vector_width(p.vector_width),
                     check_at_most({"tile_vectors", p.tile_vectors}, 4),
                     check_at_most({"tile_cols", p.tile_cols}, 16),
                     check_multiple({"block_keys", p.block_keys}, {"tile_cols", p.tile_cols}),
                     check_at_most({"block_keys", p.block_keys}, 256),
                     check_at_most({"split_groups", p.split_groups}, 256)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& /*device*/) {
    const auto is_read_aligned = [](ir::operand const& o) {
      return o.aligned && !o.is_elementwise();
    };
    if (p.vector_width > 1 && std::ranges::any_of(kernel_of(form).operands, is_read_aligned))
      return "its vectors are not aligned as this device's must be";
    return std::nullopt;
  }

  static parameters adapted(parameters p, kernel_form const& form,
                            device_limits const& /*device*/) {
    while (p.vector_width > form.size().m) p.vector_width /= 2;
    return p;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const shared_parts parts(form, 1);
    const int width = p.vector_width;
    const auto each = [](char name, int count) {
      return fmt::format(R"(_Pragma("unroll") for (int {0} = 0; {0} < {1}; ++{0}))", name, count);
    };
    codegen::evaluation middle = parts.evaluation_at({"rows[v]", "j0 + s", width}, "sums[s][v]");
    middle.append(fmt::format("weights[s][v] = {};\n", middle.value(parts.middle(), form.type())));
    const bool has_product = parts.has_product();
    vocabulary words(p, form);
    parts.add_words(words, /*interleaves=*/false)
        .add({{"inlined", codegen::inlined},
              {"SV", codegen::type_name(parts.sum_type(), width)},
              {"widest", widest_beside_a_middle},
              {"smallest", core::is_double(form.type()) ? "DBL_MIN" : "FLT_MIN"},
              {"each_vector", each('v', p.tile_vectors)},
              {"each_col", each('c', p.tile_cols)},
              {"middle", middle.text()},
              {"query", has_product ? parts.queries().load({"rows[v]", "t", width}) : "0"},
              {"key", has_product ? parts.keys().load({"t", "min(j0 + first + c, last_j)"}) : "0"},
              {"value", parts.values().load({"j0 + s", "min(first + c, n - 1)"})}});
    const std::string misses = render(words, "(highest_filler - tops[v] > $vanishes)");
    return render(
        words, whole_kernel,
        {{"one_block", render(words, one_block)}, {"misses", width > 1 ? "any" + misses : misses}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    return shared_parts(form, 1).launches(
        name,
        {std::int64_t{p.tile_vectors} * p.vector_width, widest_beside_a_middle, p.block_keys,
         p.split_keys, p.split_groups},
        device);
  }
};

}  // namespace

any_template gemm_gemm_cpu_template() { return template_of<gemm_gemm_cpu_generator>(); }

}  // namespace atidlas::ops
