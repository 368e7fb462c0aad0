#include <fmt/core.h>

#include <algorithm>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "core/arithmetic.hpp"
#include "ops/qr/templates.hpp"
#include "ops/shared/mail.hpp"
#include "ops/shared/panel.hpp"
#include "ops/shared/teams.hpp"

// Each column of the panel has some work-items, its *slices*, to which its rows are dealt out in
// turn. In a step they all multiply their column by the step's own. For that one this gives the
// norm, for later ones what the reflector takes away, and for earlier ones an element of VᴴV. So a
// step has one sum across the team. A finished column is turned into v only when it is stored.

namespace atidlas::ops {
namespace {
struct qr_panel_parameters {
  int block = 1;
  int group_size = 1;
  int slices = 1;
  int item_rows = 0;  ///< Rows that a work-item keeps in registers. With 0 they stay in memory.
  bool by_ticket = false;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::qr_panel_parameters, block, group_size, slices, item_rows,
                     by_ticket);

namespace atidlas::ops {
namespace {

teams teams_of(qr_panel_parameters const& p) { return {p.group_size, p.block * p.slices}; }

/// A part posts a sum for each column, and the first part the step's row too.
int mail_words(qr_panel_parameters const& p, element_type type) {
  return 2 * p.block * core::info(type).bytes / 4;
}

class panel_writer {
 public:
  panel_writer(qr_panel_parameters const& p, kernel_form const& form)
      : p_(p), form_(form), teams_(teams_of(p)) {}

  std::int64_t local_bytes() const {
    std::int64_t bytes = 4;
    for (auto const& [name, length] : shared_arrays())
      bytes += teams_.shared_bytes(core::info(form_.type()).bytes, length);
    return bytes;
  }

  std::string source(std::string_view name) const {
    std::string declarations;
    for (auto const& [array, length] : shared_arrays())
      declarations += teams_.shared(form_.type_name(), array, length);
    std::string definitions = reflector_definitions(form_.type()) + text(R"(
      $T larger(const $T a, const $T b) { return $real_a > $real_b ? a : b; }
      )");
    if (p_.by_ticket) {
      declarations += mail::take_ticket;
      definitions += mail::functions("element", form_.type_name(), words()) +
                     mail::clearing_kernel(form_, p_.group_size);
    }
    return definitions + teams_.kernel(form_, {.name = name,
                                               .more_arguments = p_.by_ticket ? mail::argument : "",
                                               .declarations = declarations,
                                               .body = body()});
  }

 private:
  bool in_registers() const { return p_.item_rows > 0; }
  int words() const { return core::info(form_.type()).bytes / 4; }
  /// Of one slice's share of the step's column. Slices then read different banks.
  int pitch() const { return p_.item_rows + (p_.slices > 1 ? 4 : 0); }

  /// Steps alternate between the halves of the first two, and so need one barrier less.
  std::vector<std::pair<std::string_view, int>> shared_arrays() const {
    return {{"columns", std::max(2 * p_.slices * pitch(), 4)},
            {"rows", 2 * p_.block},
            {"sums", teams_.lanes()},
            {"square", p_.block * (p_.block + 1)}};
  }

  std::string text(std::string_view pattern) const {
    const element_type type = form_.type();
    ir::kernel const& k = kernel_of(form_);
    return render(
        {p_, form_}, pattern,
        {{"real_a", codegen::apply_operator(ir::op::real, type, 1, "a")},
         {"real_b", codegen::apply_operator(ir::op::real, type, 1, "b")},
         {"words", words()},
         {"barrier", in_registers() ? teams_.barrier()
                                    : "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"},
         {"load", form_.target().load({"i", "col"})},
         {"store", codegen::store(k, k.outputs[0].slot, {"i", "col"}, "value")},
         {"store_v", store_in(form_, qr_operand::v, {"i", "col"}, "v")},
         {"one", codegen::convert("1", element_type::i32, type, 1)},
         {"size", codegen::magnitude("value", type)},
         {"add_product", codegen::multiply_add("partial[r % 2]", "x", "value", type)},
         {"subtract", codegen::multiply_add("value", "x", "multiple", type)},
         {"x", in_registers()
                   ? "column[r]"
                   : fmt::format("(i > step ? {} : {})", form_.target().load({"i", "step"}),
                                 codegen::zero(type))}});
  }

  /// Runs `body` on the `value` in each of the item's rows `i`. Only those that are `near_top` can
  /// be on or above the diagonal.
  std::string for_each_row(std::string_view body, bool changes) const {
    if (in_registers()) {
      return unrolled("r", p_.item_rows,
                      text(fmt::format("const index_t i = top + r * $slices;\n"
                                       "const bool near_top = r * $slices < $block;\n"
                                       "$T value = a[r];\n{}\na[r] = value;",
                                       body)));
    }
    return text(fmt::format(
        "#pragma unroll 4\nfor (index_t i = top; i < end; i += $slices) {{\n"
        "const bool near_top = true;\nconst int r = 0;\n$T value = $load;\n{}\n{}\n}}\n",
        body, changes ? "$store" : ""));
  }

  /// Leaves in `sums` the lanes' `own`, such that merging a column's gives its total over all
  /// parts. With `has_row`, the first part's `row` also reaches the others.
  std::string gather(std::string_view merge, std::string_view round, bool has_row) const {
    std::string all = text("sums[lane] = own;\n$barrier\n");
    if (!p_.by_ticket) return all;
    const std::string of_row = text("box + ($block + col) * $words");
    return all +
           render(
               {p_, form_}, R"(
      if (parts > 1) {
        $open_box
        if (slice == 0) post_element(box + (2 * part * $block + col) * $words, $total, $round);
        $post_row
        barrier(CLK_LOCAL_MEM_FENCE);
        own = $zero;
        for (int other = slice; other < parts; other += $slices)
          own = $merge(own, await_element(box + (2 * other * $block + col) * $words, $round));
        $await_row
        sums[lane] = own;
        barrier(CLK_LOCAL_MEM_FENCE);
      })",
               {{"open_box", mail::open_box(round, mail_words(p_, form_.type()))},
                {"words", words()},
                {"total", total(merge, "col")},
                {"round", round},
                {"merge", merge},
                {"post_row",
                 has_row
                     ? fmt::format("if (part == 0 && slice == 0) post_element({}, row[col], {});",
                                   of_row, round)
                     : ""},
                {"await_row",
                 has_row
                     ? fmt::format("if (part > 0 && slice == {}) row[col] = await_element({}, {});",
                                   p_.slices - 1, of_row, round)
                     : ""}});
  }

  std::string total(std::string_view merge, std::string_view column) const {
    std::vector<std::string> each;
    each.reserve(p_.slices);
    for (int slice = 0; slice < p_.slices; ++slice)
      each.push_back(fmt::format("sums[{} * {} + {}]", column, p_.slices, slice));
    for (int half = p_.slices / 2; half > 0; half /= 2) {
      for (int i = 0; i < half; ++i)
        each[i] = fmt::format("{}({}, {})", merge, each[i], each[i + half]);
    }
    return each[0];
  }

  std::string load_and_scale() const {
    const element_type type = form_.type();
    return render({p_, form_}, R"(
      $registers
      $R largest = 0;
      $load
      $find_largest
      $T own = $largest;
      $gather
      own = $total;
      const $R scale = scale_for($real);
      $scale)",
                  {{"registers", in_registers() ? text("$T a[$item_rows];") : ""},
                   {"load", in_registers() ? unrolled("r", p_.item_rows,
                                                      text("const index_t i = top + r * $slices;\n"
                                                           "a[r] = i < end ? $load : $zero;"))
                                           : ""},
                   {"find_largest", for_each_row("largest = fmax(largest, $size);", false)},
                   {"largest", codegen::convert("largest", core::real_part(type), type, 1)},
                   {"gather", gather("larger", "0", false)},
                   {"total", total("larger", "col")},
                   {"real", codegen::apply_operator(ir::op::real, type, 1, "own")},
                   {"scale", for_each_row("value = scaled(value, scale);", true)}});
  }

  // The loop runs once even on an empty problem: PoCL 3.1 miscompiles barriers that can be skipped.
  // It also miscompiles the last stores if rows are compared with `col`, whose range it knows.
  std::string body() const {
    return render(
        {p_, form_}, R"(
      const int col = lane / $slices, slice = lane % $slices;
      const index_t top = part * ($slices * $item_rows) + slice, end = col < width ? height : 0;
      $load_and_scale
      $T own_factor = $zero;
      int step = 0;
      do {
        $space $T* const column = columns + (step % 2 * $slices + slice) * $pitch;
        $space $T* const row = rows + step % 2 * $block;
        $share
        $barrier
        $T partial[2] = {$zero, $zero};
        $multiply
        own = plus(partial[0], partial[1]);
        $gather
        own = $squares;
        const reflector_t h = reflector_for(row[step], $real);
        const $T product = plus(row[col], times(image(h.factor), $product));
        const $T change = negated(times(image(h.tau), product)), multiple = times(h.factor, change);
        if (col > step) {
          $reflect
        } else if (col == step) {
          own_factor = h.factor;
          $put_beta
        }
        if (slice == 0 && col <= step) {
          const $T overlap = times(own_factor, product);
          square[col * ($block + 1) + step] = col == step ? h.tau : image(overlap);
        }
        $finish_step
      } while (++step < n);
      $barrier
      const $R unscale = 1 / scale;
      const index_t diagonal = min((index_t)col, n);
      $store
      if (part == 0 && lane < width) {
        const int i = lane;
        $finish_t
      })",
        {{"load_and_scale", load_and_scale()},
         {"space", teams_.address_space()},
         {"pitch", pitch()},
         {"share", share()},
         {"barrier", text("$barrier")},
         {"multiply", for_each_row("const $T entry = $x, x = image(entry);\n$add_product", false)},
         {"gather", gather("plus", "step + 1", true)},
         {"squares", total("plus", "step")},
         {"real", codegen::apply_operator(ir::op::real, form_.type(), 1, "own")},
         {"product", total("plus", "col")},
         {"reflect", for_each_row("const $T x = $x;\n$subtract\n"
                                  "if (near_top && i == step) value = plus(value, change);",
                                  true)},
         {"put_beta", at_step("value = h.beta;", true)},
         {"finish_step", in_registers() ? "" : text("$barrier")},
         {"store", for_each_row(R"(
            if (i < end) {
              const $T v = !near_top || i > diagonal ? times(value, own_factor) : i == diagonal ? $one : $zero;
              $store_v
              value = scaled(value, unscale);
              if (near_top && i <= diagonal) $store
            })",
                                false)},
         {"finish_t", finish_row_of_t(form_, p_.block + 1)}});
  }

  /// Runs `body` on the `value` in the step's row, if the item has that.
  std::string at_step(std::string_view body, bool changes) const {
    if (in_registers())
      return for_each_row(fmt::format("if (near_top && i == step) {}", body), changes);
    return text(
        fmt::format("if (step % $slices == slice) {{\nconst index_t i = step;\n"
                    "$T value = i < end ? $load : $zero;\n{}\n{}\n}}\n",
                    body, changes ? "if (i < end) $store" : ""));
  }

  std::string share() const {
    std::string of_row = at_step("row[col] = value;", false);
    if (!in_registers()) return of_row;
    return of_row +
           fmt::format("if (col == step) {{\n{}}}\n",
                       for_each_row("column[r] = near_top && i <= step ? $zero : value;", false));
  }

  qr_panel_parameters p_;
  kernel_form form_;
  teams teams_;
};

struct qr_panel_generator {
  static constexpr std::string_view name = "qr_panel";
  using parameters = qr_panel_parameters;

  static std::int64_t parts(parameters const& p, kernel_form const& form) {
    if (p.item_rows == 0) return 1;
    return core::divide_up(form.size().m, std::int64_t{p.slices} * p.item_rows);
  }

  static std::vector<tuning_axis> search_space() {
    return {{"block", {8, 16, 32}},
            {"group_size", {128, 256, 512}},
            {"slices", {4, 8, 16, 32}},
            {"item_rows", {0, 16, 32, 64}}};
  }

  static refusal why_invalid(parameters const& p) {
    if (auto why = first_of({check_power_of_two({"block", p.block}, 64),
                             check_power_of_two({"slices", p.slices}, 64),
                             check_at_most({"item_rows", p.item_rows}, 128)}))
      return why;
    const quantity rows{"slices * item_rows", std::int64_t{p.slices} * p.item_rows};
    return first_of(
        {check_multiple({"group_size", p.group_size}, {"block * slices", teams_of(p).lanes()}),
         teams_of(p).why_invalid(), p.item_rows > 0 ? check_at_least(rows, p.block) : refusal(),
         p.by_ticket ? check_at_least({"block * slices, with tickets,", teams_of(p).lanes()},
                                      std::max(p.group_size, 2))
                     : refusal()});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    return first_of({check_work_group(p.group_size, 1, device),
                     check_local_memory(panel_writer(p, form).local_bytes(), device)});
  }

  /// A panel that is too tall stays in memory, where it is best narrow and has many slices.
  static parameters adapted(parameters const& p, kernel_form const& form,
                            device_limits const& device) {
    const std::int64_t most =
        p.by_ticket ? std::min<std::int64_t>(mail::most_parts, device.compute_units) : 1;
    if (parts(p, form) <= most) return p;
    const int block = std::min(p.block, 8);
    return {
        .block = block, .group_size = p.group_size, .slices = std::min(p.group_size / block, 64)};
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().n <= p.block;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    return panel_writer(p, form).source(name);
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    return mail::with_boxes(teams_of(p).plan(form, name, parts(p, form)), form, p.group_size,
                            mail_words(p, form.type()));
  }
};

}  // namespace

any_template qr_panel_template() { return template_of<qr_panel_generator>(); }

}  // namespace atidlas::ops
