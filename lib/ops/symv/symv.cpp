#include <fmt/core.h>

#include <atidlas/templates/symv.hpp>

#include "codegen/bands.hpp"
#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/descriptor.hpp"
#include "ops/symv/symv.hpp"

// An element (i, j) beside the diagonal adds to the result at i, and its mirror image at j. So a
// block yields sums "down", for its rows, and "across", for its columns. The workspace has a place
// for each element of the result and each block in its row, and exactly one work-group writes it.

namespace atidlas::ops {
namespace {

using parameters = symv::parameters;

int items(parameters const& p) { return p.group_rows * p.group_cols; }
int vectors(parameters const& p) { return p.block / (p.group_rows * p.vector_width); }
/// Padding spreads the sums across over the banks.
int pitch(parameters const& p) { return p.group_rows | 1; }

/// Adds the vector `a`, times `of_col` to the sums down, and mirrored times `of_rows` to those
/// across.
std::string add_both(parameters const& p, kernel_form const& form) {
  ir::kernel const& k = kernel_of(form);
  const bool conjugates =
      k.operands[k.code[k.core].inputs[0]].view.outside == core::outside_band::conjugate_mirror;
  return codegen::multiply_add("down[r]", "a", "of_col", form.type()) +
         fmt::format("const {} image = {};\n", form.type_name(p.vector_width),
                     conjugates
                         ? codegen::apply_operator(ir::op::conj, form.type(), p.vector_width, "a")
                         : "a") +
         codegen::multiply_add("across[s]", "image", "of_rows", form.type());
}

/// Takes the streams down the item's rows. An edge block has the diagonal or the matrix's end.
std::string pass(parameters const& p, kernel_form const& form, bool at_edge) {
  ir::kernel const& k = kernel_of(form);
  const element_type type = form.type();
  const codegen::source matrix(k, k.code[k.core].inputs[0], codegen::known::stored);
  const codegen::band_text beside{"below", "above"};
  const position at{"i", "j", p.vector_width};
  const std::string checked = codegen::from_lanes(type, at.width, [&](int l) {
    const position one = codegen::advanced(at, l);
    return fmt::format("({} < m && {} ? {} : {})", one.i, beside.holds(one), matrix.load(one, type),
                       codegen::zero(type));
  });
  // Zero times an infinite x would spoil a sum that the element has no part in.
  const std::string_view loads = at_edge
                                     ? R"(
    if (j >= m || !$touches) continue;
    const $V a = i + $width <= m && $covers ? $load : $checked;
    const $V x_col = $x_col, of_col = $masked_col, of_rows = $masked_rows;)"
                                     : "const $V a = $load, of_col = $x_col, of_rows = x_rows[r];";
  return render(
      {p, form},
      fmt::format(R"(
    for (int r = 0; r < $vectors; ++r) {{
      #pragma unroll
      for (int s = 0; s < $streams; ++s) {{
        const index_t i = i0 + (r * $group_rows + item_row) * $width, j = j0 + col + s;
        {}
        $add
      }}
    }})",
                  loads),
      {{"vectors", vectors(p)},
       {"touches", beside.touches(codegen::area_of(at))},
       {"covers", beside.holds(at)},
       {"load", matrix.load(at, type)},
       {"checked", checked},
       {"x_col", codegen::splat("x_cols[s]", type, at.width)},
       {"masked_col", beside.masked("x_col", codegen::zero(type, at.width), type, at)},
       {"masked_rows", beside.masked("x_rows[r]", codegen::zero(type, at.width), type, at)},
       {"add", add_both(p, form)}});
}

std::string block_kernel(parameters const& p, kernel_form const& form) {
  ir::kernel const& k = kernel_of(form);
  const element_type type = form.type();
  const int width = p.vector_width;
  const auto x_at = [&](std::string const& i) {
    return fmt::format("({} < m ? {} : {})", i, form.inputs()[1].load({i, "0"}),
                       codegen::zero(type));
  };
  std::string share_down;
  for (int l = 0; l < width; ++l) {
    share_down += fmt::format("shared_down[item_col][(r * {} + item_row) * {} + {}] = {};\n",
                              p.group_rows, width, l, codegen::lane("down[r]", type, l, width));
  }
  return render({p, form}, R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void symv($arguments, global $T* restrict partials) {
      local $T shared_down[$group_cols][$block], shared_across[$block][$pitch];
      $prologue
      const int item = get_local_id(0) % $items, item_row = item % $group_rows, item_col = item / $group_rows;
      // A long column of blocks and a short one make up each column of the grid.
      const index_t blocks = extra0, pair = get_group_id(1), place = get_group_id(0);
      const bool in_long = place < blocks - pair;
      const index_t lesser = in_long ? pair : blocks - 1 - pair, greater = in_long ? pair + place : place - 1;
      if (!in_long && lesser <= pair) return;
      const bool is_upper = $above > 0;
      const index_t i0 = (is_upper ? lesser : greater) * $block, j0 = (is_upper ? greater : lesser) * $block;
      const index_t below = is_upper ? -1 : m, above = is_upper ? m : -1;

      $V down[$vectors], x_rows[$vectors];
      for (int r = 0; r < $vectors; ++r) {
        const index_t i = i0 + (r * $group_rows + item_row) * $width;
        down[r] = $zero_vector;
        x_rows[r] = $x_rows;
      }
      for (int col = item_col * $streams; col < $block; col += $group_cols * $streams) {
        $V across[$streams];
        $T x_cols[$streams];
        #pragma unroll
        for (int s = 0; s < $streams; ++s) {
          across[s] = $zero_vector;
          x_cols[s] = $x_col;
        }
        if (lesser < greater && (greater + 1) * $block <= m) {
          $inner
        } else {
          $edge
        }
        #pragma unroll
        for (int s = 0; s < $streams; ++s) shared_across[col + s][item_row] = $lane_sum;
      }
      for (int r = 0; r < $vectors; ++r) {
        $share_down
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int line = item; line < $block; line += $items) {
        $T of_row = $zero, of_col = $zero;
        for (int other = 0; other < $group_cols; ++other) {
          $add_down
        }
        for (int other = 0; other < $group_rows; ++other) {
          $add_across
        }
        if (lesser == greater) {
          $add_together
        } else {
          partials[i0 * blocks + j0 + line] = of_col;
        }
        partials[j0 * blocks + i0 + line] = of_row;
      }
    })",
                {{"items", items(p)},
                 {"pitch", pitch(p)},
                 {"vectors", vectors(p)},
                 {"above", codegen::stored_band(k.code[k.core].inputs[0]).above},
                 {"x_rows", codegen::from_lanes(
                                type, width, [&](int l) { return x_at(codegen::plus("i", l)); })},
                 {"x_col", x_at("j0 + col + s")},
                 {"inner", pass(p, form, /*at_edge=*/false)},
                 {"edge", pass(p, form, /*at_edge=*/true)},
                 {"lane_sum", codegen::lane_sum("across[s]", type, width)},
                 {"share_down", share_down},
                 {"add_down", codegen::add_to("of_row", "shared_down[other][line]", type)},
                 {"add_across", codegen::add_to("of_col", "shared_across[line][other]", type)},
                 {"add_together", codegen::add_to("of_row", "of_col", type)}});
}

std::string finishing_kernel(parameters const& p, kernel_form const& form) {
  const std::vector<accessor> inputs = form.inputs();
  return render(
      {p, form}, R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void symv_finish($arguments, global const $T* restrict partials) {
      $prologue
      const index_t blocks = extra0, first = (index_t)get_group_id(0) * $block;
      for (index_t i = first + get_local_id(0); i < min(first + $block, m); i += $items) {
        const $T diagonal = $diagonal, x = $x;
        $T sum = $zero;
        #pragma unroll 32
        for (index_t other = 0; other < blocks; ++other) {
          $add
        }
        $add_diagonal
        $store
      }
    })",
      {{"items", std::min(items(p), p.block)},
       {"diagonal", inputs[0].load({"i", "i"})},
       {"x", inputs[1].load({"i", "0"})},
       {"add", codegen::add_to("sum", fmt::format("partials[other * blocks * {} + i]", p.block),
                               form.type())},
       {"add_diagonal", codegen::multiply_add("sum", "diagonal", "x", form.type())},
       {"store", form.store({"i", "0"}, "sum")}});
}

struct symv_generator : symv {
  static constexpr std::string_view name = "symv";

  static std::vector<tuning_axis> search_space() {
    return {{"block", {32, 64, 128, 256, 512}},
            {"vector_width", {1, 2, 4, 8, 16}},
            {"group_rows", {1, 8, 16, 32, 64}},
            {"group_cols", {1, 2, 4, 8, 16}},
            {"streams", {1, 2, 4, 8, 16}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of(
        {check_vector_width(p.vector_width), check_at_most({"block", p.block}, 1024),
         check_at_most({"streams", p.streams}, 32),
         check_multiple({"block", p.block},
                        {"group_rows * vector_width", std::int64_t{p.group_rows} * p.vector_width}),
         check_multiple({"block", p.block},
                        {"group_cols * streams", std::int64_t{p.group_cols} * p.streams})});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const std::int64_t sums = std::int64_t{p.block} * (p.group_cols + pitch(p));
    return first_of({check_work_group(items(p), 1, device),
                     check_local_memory(sums * core::info(form.type()).bytes, device)});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    return block_kernel(p, form) + finishing_kernel(p, form);
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const std::int64_t blocks = core::divide_up(form.size().m, p.block);
    return {.launches = {launch{name, {blocks + 1, core::divide_up(blocks, 2), 1}},
                         launch{"symv_finish", {blocks, 1, 1}}},
            .workspace_bytes = blocks * blocks * p.block * core::info(form.type()).bytes,
            .extra = {blocks, 0}};
  }
};

void write_product(example& e) {
  const std::int64_t m = e.form().size.m;
  const view y = e.result({m, 1});
  const view a = read_as(read_as(e.input({m, m}, e.form().transposed_a), structure_kind::lower),
                         structure_kind::hermitian);
  const view x = e.input({m, 1});
  e.assign(y, matmul(e.leaf(a), e.leaf(x)));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    return {after(y), before(a) * before(x)};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  return {{.forms = {{{t.side, 1}}, {{t.side / 8, 1}}}}};
}

}  // namespace

detail::definition const& symv_kernels() {
  static auto const& kernels = detail::define({.name = "symv", .takes_factors = true});
  return kernels;
}

descriptor describe_symv() {
  return {.name = "symv",
          .templates = {template_of<symv_generator>()},
          .fallback = given(symv::parameters{.block = 32}),
          .write_example = write_product,
          .works_in = is_full_float,
          .timed = timed,
          .verified = awkward_forms(2, {{.size = {1091, 1}, .offset = 2}}),
          .selftests = {{.form = {.size = {131, 1}}}}};
}

}  // namespace atidlas::ops
