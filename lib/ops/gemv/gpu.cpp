#include <fmt/core.h>

#include <algorithm>

#include "codegen/bands.hpp"
#include "codegen/memory.hpp"
#include "codegen/prologue.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/gemv/templates.hpp"
#include "ops/shared/meeting.hpp"
#include "ops/shared/reducer.hpp"

// A work-group is a block of items, whose neighbours down a column read neighbouring vectors. The
// "lanes" are those that share a line: a row of items, a column of them, or all. Each walks along
// the line into an accumulator of its own, and then they meet. Vectors are used only where they
// divide the rows, so nothing is ever clipped. The lines of a whole batch are numbered in order.

namespace atidlas::ops {
namespace {

using core::divide_up;
using ir::lines;

/// Past the first few, kept turns come in pairs and then fours, so that there are few kernels to
/// compile.
int turns_at_a_time(std::int64_t turns) { return turns > 16 ? 4 : turns > 8 ? 2 : 1; }

class block_pass {
 public:
  block_pass(gemv::parameters const& p, kernel_form const& form)
      : p_(p),
        form_(form),
        reducer_(form, p.split_depth > 0, reducer::batch::spanned),
        width_(reducer_.whole_width(p.vector_width)) {}

  refusal why_unsuited(device_limits const& device) const {
    std::int64_t bytes = 0;
    for (int pass = 0; pass < reducer_.passes() && lanes() > 1; ++pass) {
      bytes += items() * codegen::accumulator_bytes(kernel_of(form_), pass, done().width);
    }
    for (const int slot : staged_slots())
      bytes += std::int64_t{items()} * kept_turns() * core::info(type_of(slot)).value_bytes;
    return first_of({check_work_group(items(), 1, device), check_local_memory(bytes, device)});
  }

  std::string source(std::string_view name) const;
  launch_plan launches(std::string_view name, device_limits const& device) const;
  /// With no more `kept` than a line needs, since each kept turn costs even if it is idle.
  gemv::parameters fitted() const;

 private:
  bool of_rows() const { return reducer_.lines() == lines::rows; }
  bool whole() const { return reducer_.lines() == lines::whole; }
  int items() const { return p_.group_rows * p_.group_cols; }
  int lanes() const { return whole() ? items() : of_rows() ? p_.group_cols : p_.group_rows; }
  /// From one of an item's accesses to its next.
  int stride() const { return of_rows() ? p_.group_cols : p_.group_rows * width_; }
  /// Narrower accesses are made up for by more of them.
  int unroll() const {
    return std::max(p_.unroll, std::min(p_.unroll * p_.vector_width / width_, 16));
  }
  /// The turns that are taken as one vector. They share their addresses' arithmetic and any branch.
  int bundle() const {
    return width_ == 1 && stride() > 1 && kernel_of(form_).visits_all() ? 4 : 1;
  }
  finished done() const { return {.width = of_rows() ? width_ : 1, .is_hoisted = true}; }
  position at(std::string const& along, int turns = 1) const {
    if (turns > 1)
      return {of_rows() ? "line" : along, of_rows() ? along : column(), turns, of_rows(), stride()};
    return of_rows() ? position{"line", along, width_} : position{along, column(), width_};
  }
  std::string column() const { return whole() ? "j" : "line"; }

  element_type type_of(int slot) const { return kernel_of(form_).operands[slot].view.type; }

  std::vector<std::string> kept_names(int turns = 1) const;
  int kept_bytes() const;
  std::vector<int> staged_slots() const;
  std::string store_staged() const;
  int kept_turns() const;
  int full_turns() const;
  std::array<std::string, 2> visited_stretch() const;
  std::string keep() const;
  std::string take_turns(int pass, int full, int count, bool are_kept) const;
  std::string walk(int pass) const;
  std::string one_pass(int pass) const;

  gemv::parameters p_;
  kernel_form form_;
  reducer reducer_;
  int width_;
};

/// For each input, its kept turns from `u` on; empty for a broadcast, which the caches keep.
std::vector<std::string> block_pass::kept_names(int turns) const {
  std::vector<std::string> names;
  for (const int slot : input_slots(kernel_of(form_))) {
    ir::operand const& o = kernel_of(form_).operands[slot];
    const bool broadcast = o.same_columns || o.strides == ir::stride_class::repeated;
    names.push_back(
        broadcast ? "" : held_turns(fmt::format("kept{}", names.size()), o.view.type, turns));
  }
  return names;
}

/// Of one turn.
int block_pass::kept_bytes() const {
  const std::vector<std::string> names = kept_names();
  int bytes = 0;
  for (std::size_t i = 0; accessor const& input : form_.inputs()) {
    if (!names[i++].empty()) bytes += width_ * core::info(input.type()).value_bytes;
  }
  return reducer_.passes() == 1 ? 0 : bytes;
}

/// The arrays share the registers, of four bytes each, that `kept` stands for.
int block_pass::kept_turns() const { return kept_bytes() == 0 ? 0 : 4 * p_.kept / kept_bytes(); }

/// Those that a fitted line is sure to fill, and so need no test of their own.
int block_pass::full_turns() const {
  const int kept = kept_turns();
  if (kept == 0 || !kernel_of(form_).visits_all()) return 0;
  return kept - turns_at_a_time(kept);
}

gemv::parameters block_pass::fitted() const {
  if (kept_turns() == 0) return p_;
  const std::int64_t needed = divide_up(of_rows() ? form_.size().n : form_.size().m, stride());
  const std::int64_t turns = core::round_up(needed, turns_at_a_time(needed));
  gemv::parameters fewer = p_;
  fewer.kept =
      static_cast<int>(std::min<std::int64_t>(p_.kept, divide_up(turns * kept_bytes(), 4)));
  return fewer;
}

/// The outputs whose kept elements are stored by way of local memory.
std::vector<int> block_pass::staged_slots() const {
  std::vector<int> slots;
  if (!p_.staged || of_rows() || width_ > 1 || kept_turns() == 0 || !kernel_of(form_).visits_all())
    return slots;
  for (ir::output const& out : kernel_of(form_).outputs) {
    if (!out.reduced) slots.push_back(out.slot);
  }
  return slots;
}

/// Neighbouring work-items store neighbours, from the end of one line on into the next. Lines that
/// have no gaps between them are stored as one long line, in vectors.
std::string block_pass::store_staged() const {
  constexpr int width = 4;
  ir::kernel const& k = kernel_of(form_);
  ir::kernel aligned = k;
  std::string stores;
  std::string vector_stores;
  std::string is_seamless = "span == m";
  for (const int slot : staged_slots()) {
    const auto staged = [&](int l) { return fmt::format("staged{}[place + {}]", slot, l); };
    stores += codegen::store(k, slot, {"i", "line"}, staged(0));
    if (core::has_outer_axes(k.operands[slot].view) ||
        k.operands[slot].strides != ir::stride_class::down) {
      is_seamless = "false";
      continue;
    }
    aligned.operands[slot].aligned = true;
    if (k.batches > 1) is_seamless += fmt::format(" && numbers.batch_stride{} == m * n", slot);
    vector_stores += codegen::store(aligned, slot, {"place", "first_line", width},
                                    codegen::from_lanes(type_of(slot), width, staged));
    is_seamless +=
        fmt::format(" && numbers.col_stride{0} == m && (size_t)(x{0} + first_line * m) % {1} == 0",
                    slot, ir::alignment_bytes);
  }
  if (stores.empty()) return "";
  return render(p_, R"(
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const index_t first_line = group * $group_cols;
    uint in_vectors = 0;
    {
      $enter_first_matrix
      if ($is_seamless) in_vectors = clamp($all_lines - first_line, (index_t)0, (index_t)$group_cols) * span / $w * $w;
      for (uint place = item * $w; place < in_vectors; place += $items * $w) {
        $vector_stores
      }
    }
    for (uint place = in_vectors + item; place < $group_cols * span; place += $items) {
      const index_t earlier_lines = place / span, i = place - earlier_lines * span;
      $enter_line
      if (line < lines) {
        $stores
      }
    })",
                {{"all_lines", k.batches > 1 ? "lines * batches" : "lines"},
                 {"items", items()},
                 {"w", width},
                 {"enter_first_matrix", codegen::enter_matrix(k, "0")},
                 {"is_seamless", is_seamless},
                 {"vector_stores", vector_stores},
                 {"enter_line", reducer_.enter_line("first_line + earlier_lines")},
                 {"stores", stores}});
}

/// Where the line begins in this slice, and ends. Neighbouring rows begin together, so that they
/// still read neighbouring vectors.
std::array<std::string, 2> block_pass::visited_stretch() const {
  if (kernel_of(form_).visits_all()) return {"begin", "length"};
  const codegen::band_text band = codegen::visited_band();
  const std::string first = of_rows()
                                ? band.first_col(fmt::format("line - row * {}", width_))
                                : fmt::format("{0} / {1} * {1}", band.first_row("line"), width_);
  const std::string end =
      of_rows() ? band.end_col(codegen::plus("line", width_ - 1)) : band.end_row("line");
  return {fmt::format("max(begin, {})", first), fmt::format("min(length, {})", end)};
}

std::string block_pass::keep() const {
  if (kept_turns() == 0) return "";
  const std::vector<std::string> names = kept_names();
  const std::string along = fmt::format("first + u * {}", stride());
  std::string declarations =
      fmt::format("const bool keeps = end - begin >= {};\n", full_turns() * stride());
  std::string loads;
  for (std::size_t i = 0; accessor const& input : form_.inputs()) {
    if (names[i++].empty()) continue;
    declarations += fmt::format("{} kept{}[{}];\n", codegen::type_name(input.type(), width_), i - 1,
                                kept_turns());
    loads +=
        fmt::format("{} = keeps && (u < {} || {} < end) ? {} : {};\n", names[i - 1], full_turns(),
                    along, input.load(at(along)), codegen::zero(input.type(), width_));
  }
  for (carried_value const& each : values_worth_carrying(kernel_of(form_))) {
    const element_type type = kernel_of(form_).code[each.instruction].result();
    declarations += fmt::format("{} carried{}[{}];\n", codegen::type_name(type, width_),
                                each.instruction, kept_turns());
  }
  return fmt::format("{}#pragma unroll\nfor (int u = 0; u < {}; ++u) {{\n{}}}", declarations,
                     kept_turns(), loads);
}

/// A block that takes `count` turns from `at` on, of which the first are known to be `full`.
std::string block_pass::take_turns(int pass, int full, int count, bool are_kept) const {
  const std::string along = fmt::format("at + u * {}", stride());
  const auto loop = [&](int first, int end, int turns, std::string_view into) -> std::string {
    if (first == end) return "";
    held values;
    if (are_kept) {
      values = {kept_names(turns), values_worth_carrying(kernel_of(form_)),
                staged_slots().empty() ? "" : "col * span + " + along};
      values.turns = turns;
    }
    return fmt::format("#pragma unroll\nfor (int u = {}; u < {}; u += {}) {}{}\n", first, end,
                       turns, end > full ? fmt::format("if ({} < end) ", along) : "",
                       reducer_.visit(pass, at(along, turns), into, done(), values));
  };
  const int bundled = bundle() > 1 ? full / bundle() * bundle() : 0;
  std::string text = loop(0, bundled, bundle(), "parts");
  const std::string singly = loop(bundled, full, 1, "part") + loop(full, count, 1, "part");
  const codegen::accumulator t = reducer_.accumulator(pass, width_);
  if (t.exists()) {
    const codegen::accumulator wide = reducer_.accumulator(pass, bundle());
    if (bundled > 0) text = fmt::format("{} parts = {};\n{}", wide.type(), wide.empty(), text);
    text += fmt::format("{} part = {};\n", t.type(), bundled > 0 ? wide.fold("parts") : t.empty());
  }
  return fmt::format("{{\n{}{}{}\nat += {};\n}}\n", text, singly,
                     t.exists() ? t.absorb("total", "error", "part") : "", count * stride());
}

/// Takes this item along its line, from `first` to `end`.
std::string block_pass::walk(int pass) const {
  std::string text = "index_t at = first;\n";
  if (const int kept = kept_turns(); kept > 0)
    text += "if (keeps) " + take_turns(pass, full_turns(), kept, /*are_kept=*/true);
  const auto repeat = [&](int count) {
    return fmt::format("#pragma unroll 1\nwhile (at + {} < end) {}", (count - 1) * stride(),
                       take_turns(pass, count, count, /*are_kept=*/false));
  };
  if (unroll() > 1) text += repeat(unroll());
  if (bundle() > 1 && bundle() < unroll() && kept_turns() == 0) text += repeat(bundle());
  return text + repeat(1);
}

std::string block_pass::one_pass(int pass) const {
  const codegen::accumulator t = reducer_.accumulator(pass, width_);
  if (!t.exists()) {
    // The line's result may take the place of something that this pass reads.
    const bool has_results = std::ranges::any_of(kernel_of(form_).outputs, &ir::output::reduced);
    return fmt::format("{{\n{}}}\n{}", walk(pass),
                       has_results ? "barrier(CLK_GLOBAL_MEM_FENCE);\n" : "");
  }
  const codegen::accumulator result = t.narrowed(done().width);
  return render(
      R"(
    $R $done;
    {
      $T total = $empty, error = total;
      $each_column{
        $walk
      }
      $done = $folded;
    }
    $meet
    $hoist
    )",
      {{"R", result.type()},
       {"T", t.type()},
       {"done", done().name(pass)},
       {"empty", t.empty()},
       {"each_column",
        whole() ? render(p_,
                         "for (index_t j = get_group_id(0) * $group_cols + col; j < n; j "
                         "+= get_num_groups(0) * $group_cols) ")
                : ""},
       {"walk", walk(pass)},
       {"hoist", reducer_.hoist(pass, done())},
       {"folded", of_rows() ? "total" : t.fold("total")},
       {"meet", meet(result, done().name(pass), fmt::format("shared{}", pass),
                     {lanes(), of_rows() ? p_.group_rows : 1, items()})}});
}

std::string block_pass::source(std::string_view name) const {
  std::string shared;
  std::string passes = reducer_.hoist(-1, done());
  for (int pass = 0; pass < reducer_.passes(); ++pass) {
    const codegen::accumulator t = reducer_.accumulator(pass, done().width);
    if (t.exists() && lanes() > 1)
      shared += fmt::format("local {} shared{}[{}];\n", t.type(), pass, items());
    passes += one_pass(pass);
  }
  for (const int slot : staged_slots()) {
    shared += fmt::format("local {} staged{}[{}] __attribute__((aligned(16)));\n",
                          codegen::type_name(type_of(slot)), slot, items() * kept_turns());
  }
  const auto [begin, length] = visited_stretch();
  const std::string_view line = whole()     ? "0"
                                : of_rows() ? "(group * $rows + row) * $width"
                                            : "group * $cols + col";
  const std::string_view place = whole()     ? "lane = item, start = row * $width, length = m"
                                 : of_rows() ? "lane = col, start = col, length = n"
                                             : "lane = row, start = row * $width, length = m";
  return render(
      p_, R"(
    $definitions
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void $name($arguments) {
      $shared
      $prologue
      const int item = get_local_id(0) % $items, row = item % $group_rows, col = item / $group_rows;
      const index_t group = get_group_id(0), begin = get_group_id(1) * depth, slice = $slice;
      const index_t $place;
      $span
      {
        $enter_line
        const index_t first = $begin + start, end = line < lines ? min(begin + depth, $length) : 0;
        $keep
        $passes
        if (lane == 0 && line < lines) $conclude
      }
      $store_staged
    }
    $finishing_kernel)",
      {{"definitions", reducer_.definitions(width_ * bundle())},
       {"items", items()},
       {"name", name},
       {"arguments", reducer_.arguments()},
       {"shared", shared},
       {"prologue", reducer_.prologue()},
       {"slice", whole() ? "group * get_num_groups(1) + get_group_id(1)" : "get_group_id(1)"},
       {"place", render(place, {{"width", width_}})},
       {"enter_line",
        reducer_.enter_line(
            render(line, {{"rows", p_.group_rows}, {"cols", p_.group_cols}, {"width", width_}}))},
       {"span", staged_slots().empty()
                    ? ""
                    : fmt::format("const uint span = m < {} ? 0 : min(m, (index_t){});",
                                  full_turns() * lanes(), kept_turns() * lanes())},
       {"store_staged", store_staged()},
       {"begin", begin},
       {"length", length},
       {"keep", keep()},
       {"passes", passes},
       {"conclude", reducer_.conclude("line", done())},
       {"finishing_kernel", reducer_.finishing_kernel(items() / lanes(), lanes())}});
}

launch_plan block_pass::launches(std::string_view name, device_limits const& device) const {
  const auto [m, n, k] = form_.size();
  const std::int64_t length = of_rows() ? n : m;
  const std::int64_t blocks = divide_up(whole() ? n : reducer_.line_count(),
                                        of_rows() ? p_.group_rows * width_ : p_.group_cols);
  const std::int64_t room = p_.split_groups * device.compute_units;
  // Beside a pass over so many elements, a second launch is short.
  ir::kernel const& pass = kernel_of(form_);
  const bool is_large = pass.visits_all() && core::count(pass.space()) > 1 << 23;
  std::int64_t groups = blocks;
  std::int64_t wanted = 1;
  if (whole()) {
    const std::int64_t most =
        reducer_.splits() ? std::clamp<std::int64_t>(m * n / p_.split_depth, 1, room) : 1;
    groups = std::min(blocks, most);
    wanted = most / groups;
  } else if (reducer_.splits() && (reducer_.has_long_lines() || is_large)) {
    wanted = std::max<std::int64_t>(std::min(room / blocks, length / p_.split_depth), 1);
  }
  const std::int64_t depth =
      wanted == 1 ? length
                  : core::round_up(divide_up(length, wanted), std::int64_t{stride()} * unroll());
  const std::int64_t slices = divide_up(length, depth);
  return reducer_.launches({name, {groups, slices, 1}}, whole() ? groups * slices : slices, depth,
                           items() / lanes());
}

}  // namespace

std::vector<tuning_axis> gemv_generator::search_space() {
  return {{"vector_width", {1, 2, 4, 8}},
          {"group_rows", {1, 2, 4, 8, 16, 32, 64, 128, 256, 512}},
          {"group_cols", {1, 2, 4, 8, 16, 32, 64, 128}},
          {"unroll", {1, 2, 4, 8}},
          {"kept", {0, 4, 8, 16, 32, 64}},
          {"split_depth", {0, 256, 4096}},
          {"split_groups", {1, 2, 4, 8}},
          {"staged", {0, 1}}};
}

refusal gemv_generator::why_invalid(parameters const& p) {
  return first_of({check_power_of_two({"vector_width", p.vector_width}, 8),
                   check_power_of_two({"group_rows", p.group_rows}, 1024),
                   check_power_of_two({"group_cols", p.group_cols}, 1024),
                   check_at_most({"unroll", p.unroll}, 32), check_at_most({"kept", p.kept}, 256),
                   check_at_most({"split_groups", p.split_groups}, 256)});
}

refusal gemv_generator::why_invalid(parameters const& p, kernel_form const& form,
                                    device_limits const& device) {
  return block_pass(p, form).why_unsuited(device);
}

gemv::parameters gemv_generator::adapted(parameters const& p, kernel_form const& form,
                                         device_limits const& /*device*/) {
  return block_pass(p, form).fitted();
}

std::string gemv_generator::source(parameters const& p, kernel_form const& form,
                                   std::string_view kernel) {
  return block_pass(p, form).source(kernel);
}

launch_plan gemv_generator::launches(parameters const& p, kernel_form const& form,
                                     device_limits const& device, std::string_view kernel) {
  return block_pass(p, form).launches(kernel, device);
}

}  // namespace atidlas::ops
