#include <fmt/core.h>

#include <algorithm>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/lu/pivot_search.hpp"
#include "ops/lu/templates.hpp"
#include "ops/shared/fence.hpp"
#include "ops/shared/mail.hpp"
#include "ops/shared/panel.hpp"
#include "ops/shared/teams.hpp"

// Each work-item keeps whole rows of the panel. No row moves: a swap changes only the `place` at
// which its owner will store it.
//
// Registers cannot be indexed, and a compiler takes seconds over steps that are unrolled. So each
// step rotates the rows by one: its column is always the first, and what it leaves there goes to
// the end.

namespace atidlas::ops {
namespace {

using parameters = lu_panel_parameters;

/// A candidate's rank is its place times this, plus its part. So the first of equal pivots has the
/// least.
using mail::most_parts;

class register_panel {
 public:
  register_panel(parameters const& p, element_type type)
      : p_(p), teams_(p.group_size, p.lanes), type_(type), search_(teams_, type, p.by_warps) {}

  std::int64_t parts(std::int64_t rows) const {
    return core::divide_up(rows, std::int64_t{teams_.lanes()} * p_.item_rows);
  }
  int part_limit() const { return p_.by_ticket ? std::min(most_parts, teams_.lanes()) : 1; }

  std::int64_t local_bytes() const {
    return teams_.shared_bytes(std::int64_t{4} * candidate_words(), teams_.lanes()) +
           teams_.shared_bytes(core::info(type_).bytes, p_.block) + 16;
  }

  launch_plan plan(kernel_form const& form) const {
    return mail::with_boxes(teams_.plan(form, "lu_panel", parts(form.size().m)), form,
                            p_.group_size, words_per_part());
  }

  std::string source(kernel_form const& form) const {
    std::string declarations = teams_.shared("candidate_t", "candidates", teams_.lanes()) +
                               teams_.shared(form.type_name(), "pivot_row", p_.block);
    if (p_.by_ticket) declarations += mail::take_ticket;
    return definitions(form) +
           teams_.kernel(form, {.name = "lu_panel",
                                .more_arguments = p_.by_ticket ? mail::argument : "",
                                .declarations = declarations,
                                .body = body(form)});
  }

 private:
  int element_words() const { return core::info(type_).bytes / 4; }
  int candidate_words() const { return core::info(core::real_part(type_)).bytes / 2; }
  int words_per_part() const { return candidate_words() + p_.block * element_words(); }

  std::string definitions(kernel_form const& form) const {
    std::string text = search_.definitions();
    if (!p_.by_ticket) return text;
    return text + std::string(device_fence) +
           mail::functions("element", form.type_name(), element_words()) +
           mail::functions("candidate", "candidate_t", candidate_words()) +
           mail::clearing_kernel(form, p_.group_size);
  }

  std::string for_each_row(std::string_view body) const {
    return unrolled("r", p_.item_rows, body);
  }

  /// Runs `body` for the elements `j` of the pivot's row that a lane is in charge of.
  std::string for_own_columns(std::string_view body) const {
    const int lanes = teams_.lanes();
    return unrolled("turn", (p_.block + lanes - 1) / lanes,
                    fmt::format("const int j = turn * {} + lane;\nif (j < {}) {{\n{}\n}}", lanes,
                                p_.block, body));
  }

  /// Each part posts its best row. All then take the best of those.
  std::string exchange() const {
    const auto element_of = [&](std::string_view part) {
      return fmt::format("box + parts * {} + ({} * {} + j) * {}", candidate_words(), part, p_.block,
                         element_words());
    };
    constexpr std::string_view by_all = R"(
      if (parts > 1) {
        $post_row
        barrier(CLK_LOCAL_MEM_FENCE);
        best = lane < parts ? await_candidate(box + lane * $words, step) : none;
        $agree
        $await_row
      })";
    // Each warp that has a share of the row finds the best by itself.
    constexpr std::string_view by_warps = R"(
      if (parts > 1 && lane / 32 * 32 < $block) {
        $post_row
        best = none;
        for (int other = lane % 32; other < parts; other += 32)
          best = better(best, await_candidate(box + other * $words, step));
        best = best_in_warp(best);
        $await_row
        if (lane == 0) candidates[$last] = best;
      })";
    return render(p_, p_.by_warps ? by_warps : by_all,
                  {{"words", candidate_words()},
                   {"post_row", for_own_columns(fmt::format("post_element({}, pivot_row[j], step);",
                                                            element_of("part")))},
                   {"agree", search_.agree(part_limit())},
                   {"last", teams_.lanes() - 1},
                   {"await_row", for_own_columns(fmt::format(
                                     "pivot_row[j] = await_element({}, step);",
                                     element_of(fmt::format("best.rank % {}", most_parts))))}});
  }

  std::string post_candidate() const {
    return mail::open_box("step", words_per_part()) +
           fmt::format("if (parts > 1 && lane == 0) post_candidate(box + part * {}, best, step);",
                       candidate_words());
  }

  // The loop runs once even on an empty problem: PoCL 3.1 miscompiles barriers that can be skipped.
  // The end of the pivot's row has its multipliers. They become zeros there, so that those of the
  // other rows pass through the update.
  std::string body(kernel_form const& form) const {
    ir::kernel const& k = kernel_of(form);
    const auto store = [&](position const& at, std::string_view value) {
      return codegen::store(k, k.outputs[0].slot, at, value);
    };
    const auto text = [&](std::string_view pattern) {
      return render(
          {p_, form}, pattern,
          {{"lanes", teams_.lanes()},
           {"most_parts", most_parts},
           {"load", form.target().load({"i", "j"})},
           {"origin_of_i", operand_of(form, lu_operand::permutation).at("i", "0")},
           {"size", codegen::magnitude("a[r][0]", type_)},
           {"quotient", codegen::apply_operator(ir::op::divide, type_, 1, "a[r][0]", "pivot")},
           {"negated", codegen::apply_operator(ir::op::negate, type_, 1, "entry")},
           {"subtract", codegen::multiply_add("a[r][j]", "negated", "pivot_row[j + 1]", type_)},
           {"store_row", store({"i", "column"}, "a[r][j]")}});
    };
    return render(
        {p_, form}, R"(
      $begin
      $T a[$item_rows][$block];
      int place[$item_rows], origin[$item_rows];
      $load_rows
      $fence
      int step = 0;
      do {
        candidate_t best = none;
        $nominate
        $agree
        $post_candidate
        $share_row
        $barrier
        $exchange
        $clear_end
        $barrier
        $learn_best
        const int chosen = best.rank / $most_parts;
        const $T pivot = pivot_row[0];
        const $R pivot_size = $pivot_size;
        $check_pivot
        if (part == 0 && lane == 0 && width > 0) $pivot_of_step = before + chosen;
        $update
      } while (++step < n);
      $finish_loads
      $store_rows
      if (part == 0 && lane == 0 && width > 0) {
        $store_status
      })",
        {{"begin", begin_panel()},
         {"load_rows", for_each_row(text(R"(
            const index_t i = (part * $item_rows + r) * $lanes + lane;
            place[r] = i < height ? i : -1;
            origin[r] = i < height && before > 0 ? $origin_of_i : i;
            #pragma unroll
            for (int j = 0; j < $block; ++j) a[r][j] = i < height && j < n ? $load : $zero;)"))},
         {"fence", p_.by_ticket ? "if (parts > 1) device_fence();" : ""},
         {"finish_loads", teams_.lanes() > 1 ? "barrier(CLK_GLOBAL_MEM_FENCE);" : ""},
         {"nominate", for_each_row(text(R"(
            const candidate_t own = {isnan($size) ? INFINITY : $size, place[r] * $most_parts + part};
            if (place[r] >= step) best = better(best, own);)"))},
         {"agree", search_.agree(teams_.lanes())},
         {"post_candidate", p_.by_ticket ? post_candidate() : ""},
         {"share_row", for_each_row(text(R"(
            if (best.size < 0 ? lane == 0 : place[r] == best.rank / $most_parts) {
              #pragma unroll
              for (int j = 0; j < $block; ++j) pivot_row[j] = a[r][j];
            })"))},
         {"barrier", teams_.barrier()},
         {"exchange", p_.by_ticket ? exchange() : ""},
         {"clear_end", for_own_columns(text("if (j + step >= $block) pivot_row[j] = $zero;"))},
         {"most_parts", most_parts},
         {"learn_best",
          p_.by_ticket && p_.by_warps
              ? fmt::format("if (parts > 1) best = candidates[{}];", teams_.lanes() - 1)
              : ""},
         {"pivot_size", codegen::magnitude("pivot", type_)},
         {"check_pivot", check_pivot("pivot_size")},
         {"pivot_of_step", operand_of(form, lu_operand::pivots).at("step", "0")},
         {"update", for_each_row(text(R"(
            place[r] = place[r] == chosen ? step : place[r] == step ? chosen : place[r];
            $T entry = a[r][0], negated = $zero;
            if (place[r] > step && pivot_size != 0) entry = $quotient, negated = $negated;
            #pragma unroll
            for (int j = 0; j < $block - 1; ++j) {
              a[r][j] = a[r][j + 1];
              $subtract
            }
            a[r][$block - 1] = entry;)"))},
         {"store_rows", for_each_row(text(R"(
            const index_t i = place[r];
            if (i >= 0) {
              $origin_of_i = origin[r];
              #pragma unroll
              for (int j = 0; j < $block; ++j) {
                const int column = (uint)(j + n) % $block;
                if (column < n) $store_row
              }
            })"))},
         {"store_status", store_status(form)}});
  }

  parameters p_;
  teams teams_;
  element_type type_;
  pivot_search search_;
};

}  // namespace

std::string panel_in_registers(parameters const& p, kernel_form const& form) {
  return register_panel(p, form.type()).source(form);
}

std::int64_t local_bytes_in_registers(parameters const& p, element_type type) {
  return register_panel(p, type).local_bytes();
}

// All the parts of a matrix must run at once.
bool fits_in_registers(parameters const& p, kernel_form const& form, device_limits const& device) {
  const register_panel panel(p, form.type());
  return panel.parts(form.size().m) <=
         std::min<std::int64_t>(panel.part_limit(), device.compute_units);
}

launch_plan launches_in_registers(parameters const& p, kernel_form const& form) {
  return register_panel(p, form.type()).plan(form);
}

}  // namespace atidlas::ops
