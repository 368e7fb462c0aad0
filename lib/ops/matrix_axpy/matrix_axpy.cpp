#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include <atidlas/templates/matrix_axpy.hpp>

#include "codegen/bands.hpp"
#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/descriptor.hpp"
#include "ops/matrix_axpy/linear.hpp"

namespace atidlas::ops {
namespace {

using codegen::type_name;
using core::divide_up;
using parameters = matrix_axpy::parameters;

/// What a work-group covers in one turn.
shape turn_of(parameters const& p) {
  const std::int64_t rows = std::int64_t{p.group_rows} * p.vector_width;
  return {rows, p.fetch == fetch_policy::local ? rows : p.group_cols};
}

/// The first row that the kernel visits in column `j`, rounded down to a multiple.
std::string top_of(kernel_form const& form, std::string const& j, std::int64_t multiple) {
  if (kernel_of(form).visits_all()) return "0";
  return fmt::format("max({0}, (index_t)0) / {1} * {1}", codegen::visited_band().first_row(j),
                     multiple);
}

std::string bottom_of(kernel_form const& form, std::string const& j) {
  if (kernel_of(form).visits_all()) return "m";
  return fmt::format("min({}, m)", codegen::visited_band().end_row(j));
}

/// Asks for what lies `prefetch` rows below (i, j), in the arrays that run down their columns.
std::string look_ahead(parameters const& p, kernel_form const& form, std::string const& j) {
  if (p.prefetch == 0) return "";
  const position ahead{codegen::plus("i", p.prefetch), j};
  std::string text = form.target().prefetch(ahead);
  ir::kernel const& k = kernel_of(form);
  for (const int slot : input_slots(k)) {
    if (k.operands[slot].strides == ir::stride_class::down)
      text += codegen::source(k, slot).prefetch(ahead);
  }
  return text;
}

/// The same for inputs with gaps, whose next column a CPU does not foresee. So here the rows are
/// counted on into later columns.
std::string look_over_gaps(parameters const& p, kernel_form const& form) {
  ir::kernel const& k = kernel_of(form);
  std::string requests;
  for (const int slot : input_slots(k)) {
    ir::operand const& o = k.operands[slot];
    if (p.prefetch == 0 || o.strides != ir::stride_class::general || !core::is_plain(o.view))
      continue;
    for (int lane = 0; lane < p.vector_width; lane += 4)
      requests += codegen::source(k, slot).prefetch({codegen::plus("far_i", lane), "far_j"});
  }
  if (requests.empty()) return "";
  return render(p, R"({
      const index_t length = max(m, (index_t)1), below = i + $prefetch % length;
      const index_t far_i = below < m ? below : below - m, far_j = j + $prefetch / length + (below >= m);
      $requests
    })",
                {{"requests", requests}});
}

/// Stores the vector at (i, j), or as much of it as lies above the bottom edge.
std::string store_clipped(parameters const& p, kernel_form const& form) {
  if (p.vector_width == 1) return look_ahead(p, form, "j") + form.store({"i", "j"});
  return look_ahead(p, form, "j") +
         render(p, R"(
    if (i + $width <= m) $store_vector
    else for (index_t row = i; row < m; ++row) $store_scalar)",
                {{"store_vector", form.store({"i", "j", p.vector_width})},
                 {"store_scalar", form.store({"row", "j"})}});
}

constexpr std::string_view strided_loops = R"(
    for (index_t j = get_global_id(1); j < n; j += get_global_size(1)) {
      for (index_t i = $top + get_global_id(0) * $width; i < $bottom; i += get_global_size(0) * $width) {
        $store
      }
    })";

constexpr std::string_view contiguous_loops = R"(
    const index_t items_down = get_global_size(0), items_across = get_global_size(1);
    const index_t cols = (n + items_across - 1) / items_across;
    const index_t j_begin = get_global_id(1) * cols, j_end = min(j_begin + cols, n);
    for (index_t j = j_begin; j < j_end; ++j) {
      const index_t top = $top, bottom = $bottom;
      const index_t rows = ((bottom - top + $width - 1) / $width + items_down - 1) / items_down * $width;
      const index_t i_begin = top + get_global_id(0) * rows, i_end = min(i_begin + rows, bottom);
      const index_t last = m - $width, vectors_end = $overlaps && i_begin <= last ? i_end : min(i_end, last + 1);
      index_t next = i_begin;
      $whole_lines
      for (; next < vectors_end; next += $width) {
        const index_t i = $overlaps ? min(next, last) : next;
        $store_whole
      }
      #pragma clang loop vectorize(disable) unroll(disable)
      for (index_t row = next; next < i_end && row < m; ++row) $store_scalar
    })";

// Loads are coalesced at any offset, and an operand's address is worked out once for a vector.
std::string interleaved_body(parameters const& p, kernel_form const& form) {
  const std::int64_t run = turn_of(p).rows;
  return render(
      p, R"(
    for (index_t j = get_global_id(1); j < n; j += get_global_size(1)) {
      for (index_t i0 = $top + get_group_id(0) * $run; i0 < $bottom; i0 += get_num_groups(0) * $run) {
        const index_t i = i0 + get_local_id(0);
        if (i0 + $run <= m) $store_vector
        else {
          #pragma unroll 1
          for (index_t row = i; row < m; row += $group_rows) $store_scalar
        }
      }
    })",
      {{"run", run},
       {"top", top_of(form, "j", run)},
       {"bottom", bottom_of(form, "j")},
       {"store_vector",
        form.store({.i = "i", .j = "j", .width = p.vector_width, .spacing = p.group_rows})},
       {"store_scalar", form.store({"row", "j"})}});
}

/// Whether a column's last vector may start early, and so store some elements again.
bool may_store_twice(ir::kernel const& k) {
  const auto is_updated = [&](int slot) { return k.operands[slot].written; };
  return k.visits_all() && std::ranges::none_of(k.operands, &ir::operand::aligned) &&
         std::ranges::none_of(input_slots(k), is_updated);
}

/// Narrow elements go a cache line at a time, so that each line is asked for once.
std::string whole_lines(parameters const& p, kernel_form const& form) {
  constexpr int line_bytes = 64;
  const int vectors = line_bytes / (p.vector_width * core::info(form.type()).bytes);
  if (p.prefetch == 0 || vectors < 2 || vectors > 4 ||
      std::ranges::any_of(kernel_of(form).code, ir::is_dear, &ir::instruction::code))
    return "";
  parameters further = p;
  further.prefetch = std::min(p.prefetch, std::numeric_limits<int>::max() / vectors) * vectors;
  return render(p, R"(
      for (; next + $vectors * $width <= i_end; next += $vectors * $width) {
        index_t i = next;
        $look_ahead
        #pragma unroll
        for (int vector = 0; vector < $vectors; ++vector, i += $width) $store
      })",
                {{"vectors", vectors},
                 {"look_ahead", look_ahead(further, form, "j")},
                 {"store", form.store({"i", "j", p.vector_width})}});
}

std::string direct_body(parameters const& p, kernel_form const& form) {
  return render(p, p.fetch == fetch_policy::strided ? strided_loops : contiguous_loops,
                {{"top", top_of(form, "j", p.vector_width)},
                 {"bottom", bottom_of(form, "j")},
                 {"store", store_clipped(p, form)},
                 {"overlaps", may_store_twice(kernel_of(form)) ? "true" : "false"},
                 {"whole_lines", whole_lines(p, form)},
                 {"store_whole", look_ahead(p, form, "j") + look_over_gaps(p, form) +
                                     form.store({"i", "j", p.vector_width})},
                 {"store_scalar", form.store({"row", "j"})}});
}

// Each input that runs across is read along its rows into a tile, and from the tile down its
// columns, so every global access is contiguous. A padding column spreads a tile over the banks.
// Tiles at the edges are few, and read their inputs directly.
std::string local_body(parameters const& p, kernel_form const& form) {
  const int width = p.vector_width;
  const std::int64_t side = turn_of(p).rows;
  std::string tiles;
  std::string stage;
  std::vector<std::string> loaded;
  for (accessor const& input : form.inputs()) {
    loaded.emplace_back();
    if (!input.runs_across()) continue;
    const std::string tile = fmt::format("tile{}", loaded.size() - 1);
    tiles += fmt::format("local {} {}[{}][{}];\n", type_name(input.type()), tile, side, side + 1);
    if (p.prefetch > 0)
      stage += input.prefetch({codegen::plus("i0 + line", p.prefetch), "j0 + along"});
    stage += fmt::format("{{\nconst {} read = {};\n", type_name(input.type(), width),
                         input.load({"i0 + line", "j0 + along", width, /*across=*/true}));
    for (int l = 0; l < width; ++l) {
      stage += fmt::format("{}[line][{}] = {};\n", tile, codegen::plus("along", l),
                           codegen::lane("read", input.type(), l, width));
    }
    stage += "}\n";
    loaded.back() = codegen::vector_of(input.type(), width, [&](int l) {
      return fmt::format("{}[{}][line]", tile, codegen::plus("along", l));
    });
  }
  return render(p, R"(
    $tiles
    const int along = get_local_id(0) * $width;
    for (index_t j0 = get_group_id(1) * $side; j0 < n; j0 += get_num_groups(1) * $side) {
      for (index_t i0 = $top + get_group_id(0) * $side; i0 < $bottom; i0 += get_num_groups(0) * $side) {
        const bool interior = i0 + $side <= m && j0 + $side <= n;
        const index_t i = i0 + along;
        if (interior) {
          #pragma unroll
          for (int turn = 0; turn < $side; turn += $group_cols) {
            const int line = turn + get_local_id(1);
            $stage
          }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (interior) {
          #pragma unroll
          for (int turn = 0; turn < $side; turn += $group_cols) {
            const int line = turn + get_local_id(1);
            $store_staged
          }
        } else {
          for (index_t j = j0 + get_local_id(1); j < min(j0 + $side, n); j += $group_cols) {
            for (index_t row = i; row < min(i + $width, m); ++row) $store_scalar
          }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
      }
    })",
                {{"tiles", tiles},
                 {"side", side},
                 {"top", top_of(form, "j0", side)},
                 {"bottom", bottom_of(form, fmt::format("j0 + {}", side - 1))},
                 {"stage", stage},
                 {"store_staged", look_ahead(p, form, "j0 + line") +
                                      form.store({"i", "j0 + line", width}, {}, loaded)},
                 {"store_scalar", form.store({"row", "j"})}});
}

struct matrix_axpy_generator : matrix_axpy {
  static constexpr std::string_view name = "matrix_axpy";

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {1, 2, 4, 8, 16}},
            {"group_rows", {1, 4, 8, 16, 32, 64, 128, 256}},
            {"group_cols", {1, 2, 4, 8, 16, 32}},
            {"row_groups", {0, 2, 64, 1024}},
            {"col_groups", {0, 2, 64, 1024}},
            {"steps", {1, 2, 4, 64, 4096}},
            {"fetch", {0, 1, 2, 3}},
            {"prefetch", {0, 32, 256}}};
  }

  static refusal why_invalid(parameters const& p) {
    if (auto why = check_vector_width(p.vector_width)) return why;
    if (p.fetch != fetch_policy::local) return std::nullopt;
    return check_multiple({"a tile's side, group_rows * vector_width,", turn_of(p).rows},
                          {"group_cols", p.group_cols});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    if (auto why = check_work_group(p.group_rows, p.group_cols, device)) return why;
    if (p.fetch != fetch_policy::local) return std::nullopt;
    const std::int64_t side = turn_of(p).rows;
    std::int64_t bytes = 0;
    for (accessor const& input : form.inputs()) {
      if (input.runs_across()) bytes += side * (side + 1) * core::info(input.type()).value_bytes;
    }
    return check_local_memory(bytes, device);
  }

  /// A GPU has the code of a function once for each lane, and is slowed by very much of it.
  static parameters adapted(parameters p, kernel_form const& form,
                            device_limits const& /*device*/) {
    constexpr int most_words = 24;
    int words = 0;
    for (ir::instruction const& step : kernel_of(form).code) {
      if (ir::is_transcendental(step.code)) words += core::info(step.type).value_bytes / 4;
    }
    const bool is_for_gpus = p.fetch == fetch_policy::strided && p.group_rows > 1;
    while (is_for_gpus && p.vector_width > 1 && words * p.vector_width > most_words)
      p.vector_width /= 2;
    return p;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    return render({p, form}, R"(
      kernel __attribute__((reqd_work_group_size($group_rows, $group_cols, 1)))
      void matrix_axpy($arguments) {
        $prologue
        $body
      })",
                  {{"body", p.fetch == fetch_policy::local         ? local_body(p, form)
                            : p.fetch == fetch_policy::interleaved ? interleaved_body(p, form)
                                                                   : direct_body(p, form)}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    // NVIDIA's get_global_id wraps at 2^31, so a larger matrix takes more turns and not more items.
    const auto limited = [](std::int64_t groups, std::int64_t most, std::int64_t group_items) {
      return std::min({groups, most == 0 ? groups : most, (std::int64_t{1} << 30) / group_items});
    };
    const shape turn = turn_of(p);
    const std::int64_t turns_down =
        divide_up(std::max<std::int64_t>(core::breadth(kernel_of(form).visited, form.size().m), 1),
                  turn.rows);
    const std::int64_t turns_across = divide_up(form.size().n, turn.cols);
    // A group takes its steps down the columns first, and goes across with those that are left.
    const std::int64_t steps_across = divide_up(p.steps, turns_down);
    return {.launches = {launch{
                name,
                {limited(divide_up(turns_down, p.steps), p.row_groups, p.group_rows),
                 limited(divide_up(turns_across, steps_across), p.col_groups, p.group_cols), 1}}}};
  }
};

void write_sum(example& e) {
  const shape size{e.form().size.m, e.form().size.n, e.form().batches};
  const view sum = e.result(size);
  const view x = e.input(size, e.form().transposed_a);
  const view y = e.input(size);
  e.assign(sum, e.apply(op::add, {e.leaf(x), e.leaf(y)}));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix a = before(x);
    const host_matrix b = before(y);
    return {after(sum), {size.rows, size.cols, [&](auto i, auto j) { return a(i, j) + b(i, j); }}};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  return {{.forms = {{{t.room, 1}},
                     {{t.side, t.side}, true},
                     {.size = {t.side, t.side}, .offset = 1},
                     {{t.room / 64, 1}},
                     {{t.side / 8, t.side / 8}, true},
                     {.size = {40, t.room / 256}, .offset = 4}}}};
}

}  // namespace

descriptor describe_matrix_axpy() {
  return {
      .name = "matrix_axpy",
      .serves = work::elementwise,
      .templates = {template_of<matrix_axpy_generator>(), matrix_axpy_linear_template()},
      .fallback = given(matrix_axpy::parameters{.steps = 1024, .fetch = fetch_policy::contiguous}),
      .write_example = write_sum,
      .timed = timed,
      .verified = awkward_forms(2, slender_forms()),
      .selftests = {{.form = {.size = {67, 43}, .transposed_a = true}}}};
}

}  // namespace atidlas::ops
