#include <fmt/core.h>

#include <algorithm>
#include <atidlas/templates/gemv.hpp>
#include <atidlas/templates/reduction.hpp>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "templates/checks.hpp"
#include "templates/reduction/sweep.hpp"

// A work-item takes a share of the lines, and always reads down the columns. Columns, or the whole,
// it sums in one vector. For rows it keeps an array of tallies, which stays in the first-level
// cache, and adds a few columns at a time to it. The rows past the last whole vector go one by one.

namespace atidlas {
namespace {

using codegen::render;
using core::divide_up;
using ir::lines;

class serial_sweep {
 public:
  serial_sweep(gemv_cpu::parameters const& p, kernel_form const& form)
      : p_(p), form_(form), sweeper_(form, p.split_depth > 0) {}

  std::string source(std::string_view name) const;
  launch_plan launches(std::string_view name, device_limits const& device) const;

 private:
  bool of_rows() const { return sweeper_.lines() == lines::rows; }
  bool whole() const { return sweeper_.lines() == lines::whole; }

  std::string look_ahead(position const& at) const;
  std::string turn(int sweep, position const& at, templates::finished const& done,
                   std::string_view loop, std::string_view total, std::string_view error) const;
  std::string down_column(int sweep, int width, std::string_view from, std::string_view to) const;
  std::string columns() const;
  std::string rows(int width, std::string_view first, std::string_view count) const;

  gemv_cpu::parameters p_;
  kernel_form form_;
  templates::sweeper sweeper_;
};

std::string serial_sweep::look_ahead(position const& at) const {
  std::string text;
  if (p_.prefetch == 0 || at.width != p_.vector_width) return text;
  ir::kernel const& k = kernel_of(form_);
  for (const int slot : input_slots(k)) {
    ir::operand const& o = k.operands[slot];
    // A broadcast is in the cache already.
    if (o.strides != ir::stride_class::down || (o.same_columns && !whole())) continue;
    text += accessor(k, slot, o.view.type).prefetch({codegen::plus(at.i, p_.prefetch), at.j});
  }
  return text;
}

/// Visits `at` for each step of `loop`, and adds what it meets to `total`.
std::string serial_sweep::turn(int sweep, position const& at, templates::finished const& done,
                               std::string_view loop, std::string_view total,
                               std::string_view error) const {
  const codegen::tally t = sweeper_.tally(sweep, at.width);
  return render(R"(
    $declare
    $loop {
      $look_ahead
      $visit
    }
    $absorb)",
                {{"declare", t.exists() ? fmt::format("{} part = {};", t.type(), t.empty()) : ""},
                 {"loop", loop},
                 {"look_ahead", sweep == 0 ? look_ahead(at) : ""},
                 {"visit", sweeper_.visit(sweep, at, "part", done)},
                 {"absorb", t.exists() ? t.absorb(total, error, "part") : ""}});
}

std::string serial_sweep::down_column(int sweep, int width, std::string_view from,
                                      std::string_view to) const {
  const std::string loop =
      render("for (const index_t stop = min(i + $run, $to); i < stop; i += $width)",
             {{"run", p_.unroll * width}, {"to", to}, {"width", width}});
  const bool is_rest = to == "end";
  return fmt::format("for (index_t i = {}; i < {};) {{{}\n}}", from, to,
                     turn(sweep, {"i", "j", width}, {}, loop, is_rest ? "rest" : "total",
                          is_rest ? "rest_error" : "error"));
}

std::string serial_sweep::columns() const {
  const int width = p_.vector_width;
  const std::string_view each_column = "for (index_t j = first; j < last; ++j) ";
  std::string sweeps;
  for (int sweep = 0; sweep < sweeper_.sweeps(); ++sweep) {
    const codegen::tally t = sweeper_.tally(sweep, width);
    const codegen::tally one = t.narrowed(1);
    const std::string loops =
        fmt::format("{}{{\n{}\n{}\n}}\n", whole() ? each_column : "",
                    down_column(sweep, width, "begin", "vectors_end"),
                    width > 1 ? down_column(sweep, 1, "vectors_end", "end") : "");
    sweeps += !t.exists() ? loops
                          : render(R"(
      $S done$sweep;
      {
        $V total = $empty, error = total;
        $S rest = $empty_one, rest_error = rest;
        $loops
        done$sweep = vectors_end > begin ? $merged : rest;
      }
      )",
                                   {{"S", one.type()},
                                    {"V", t.type()},
                                    {"sweep", sweep},
                                    {"empty", t.empty()},
                                    {"empty_one", one.empty()},
                                    {"loops", loops},
                                    {"merged", one.merge(t.fold("total"), "rest")}});
  }
  return render(R"(
    const index_t share = (n + groups - 1) / groups;
    const index_t first = get_group_id(0) * share, last = min(first + share, n);
    const index_t end = min(begin + depth, m), vectors_end = end - (end - begin) % $width;
    $each_line{
      $sweeps
      $conclude
    })",
                {{"width", width},
                 {"each_line", whole() ? "if (lines > 0) " : each_column},
                 {"sweeps", sweeps},
                 {"conclude", sweeper_.conclude(whole() ? "0" : "j", {})}});
}

/// All the work on `count` vectors of rows, from row `first` on.
std::string serial_sweep::rows(int width, std::string_view first, std::string_view count) const {
  const templates::finished done{width, "[r]"};
  const std::string i = fmt::format("{} + r * {}", first, width);
  const int most = width == p_.vector_width ? p_.block_lines / width : p_.vector_width;
  std::string text;
  for (int sweep = 0; sweep < sweeper_.sweeps(); ++sweep) {
    const codegen::tally t = sweeper_.tally(sweep, width);
    const std::string error = fmt::format("error{}[r]", sweep);
    if (t.exists()) {
      text += render(R"(
        $T done$sweep[$most], error$sweep[$most];
        for (int r = 0; r < $count; ++r) done$sweep[r] = error$sweep[r] = $empty;)",
                     {{"T", t.type()},
                      {"sweep", sweep},
                      {"most", most},
                      {"count", count},
                      {"empty", t.empty()}});
    }
    text +=
        render(R"(
      for (index_t j0 = begin; j0 < end; j0 += $unroll) {
        const index_t stop = min(j0 + $unroll, end);
        for (int r = 0; r < $count; ++r) {
          $turn
        }
      })",
               {{"unroll", p_.unroll},
                {"count", count},
                {"turn", turn(sweep, {i, "j", width}, done, "for (index_t j = j0; j < stop; ++j)",
                              done.name(sweep), error)}});
  }
  return fmt::format("if ({0} > 0) {{{1}\nfor (int r = 0; r < {0}; ++r) {2}\n}}\n", count, text,
                     sweeper_.conclude(i, done));
}

std::string serial_sweep::source(std::string_view name) const {
  const int width = p_.vector_width;
  const std::string body =
      !of_rows() ? columns()
                 : render(R"(
    const index_t share = ((m + $width - 1) / $width + groups - 1) / groups * $width;
    const index_t first = get_group_id(0) * share, end = min(begin + depth, n);
    const int count = clamp(m - first, (index_t)0, share), vectors = count / $width, rest = count % $width;
    $vectors
    $rest)",
                          {{"width", width},
                           {"vectors", rows(width, "first", "vectors")},
                           {"rest", width > 1 ? rows(1, "first + count - rest", "rest") : ""}});
  return render(
      R"(
    $definitions
    kernel __attribute__((reqd_work_group_size(1, 1, 1)))
    void $name($arguments) {
      $prologue
      const index_t groups = get_num_groups(0), begin = get_group_id(1) * depth, slice = $slice;
      $body
    }
    $finishing_kernel)",
      {{"definitions", sweeper_.definitions(width)},
       {"name", name},
       {"arguments", sweeper_.arguments()},
       {"prologue", sweeper_.prologue()},
       {"slice", whole() ? "get_group_id(1) * groups + get_group_id(0)" : "get_group_id(1)"},
       {"body", body},
       {"finishing_kernel", sweeper_.finishing_kernel(1, 1)}});
}

launch_plan serial_sweep::launches(std::string_view name, device_limits const& device) const {
  const auto [m, n, k] = form_.size();
  const std::int64_t length = of_rows() ? n : m;
  const std::int64_t shares = of_rows() ? divide_up(m, p_.vector_width) : n;
  const std::int64_t worthwhile =
      p_.split_depth == 0 ? 1
                          : std::clamp<std::int64_t>(m * n / p_.split_depth, 1,
                                                     p_.split_groups * device.compute_units);
  const bool slices_lines = sweeper_.splits() && (whole() || sweeper_.has_long_lines());

  // Runs down the columns stay as long as they can: rows are shared out only if they cannot be
  // sliced.
  std::int64_t groups = whole() ? 1 : divide_up(sweeper_.line_count(), p_.block_lines);
  if (!of_rows() || !slices_lines) groups = std::min(core::round_up(groups, worthwhile), shares);
  const std::int64_t wanted = slices_lines ? divide_up(worthwhile, groups) : 1;
  const std::int64_t depth = core::round_up(divide_up(length, wanted), p_.vector_width);
  const std::int64_t slices = divide_up(length, depth);
  return sweeper_.launches({name, {groups, slices, 1}}, whole() ? groups * slices : slices, depth,
                           1);
}

gemv_cpu::parameters as_gemv(reduction_cpu::parameters const& p) {
  return {p.vector_width, p.vector_width, p.unroll, p.prefetch, p.split_depth, p.split_groups};
}

}  // namespace

std::vector<tuning_axis> gemv_cpu::search_space() {
  return {{"vector_width", {1, 4, 8, 16}},   {"block_lines", {16, 64, 256, 1024, 2048}},
          {"unroll", {1, 4, 8, 16, 32}},     {"prefetch", {0, 64, 256, 512}},
          {"split_depth", {0, 4096, 65536}}, {"split_groups", {1, 2, 4}}};
}

std::optional<std::string> gemv_cpu::why_invalid(parameters const& p) {
  using namespace templates;
  if (auto why = check_vector_width(p.vector_width)) return why;
  return first_of({check_positive({{"block_lines", p.block_lines},
                                   {"unroll", p.unroll},
                                   {"split_groups", p.split_groups}}),
                   check_multiple({"block_lines", p.block_lines}, {"vector_width", p.vector_width}),
                   check_at_most({"unroll", p.unroll}, 256),
                   check_at_most({"split_groups", p.split_groups}, 256)});
}

std::optional<std::string> gemv_cpu::why_invalid(parameters const& p, kernel_form const& form,
                                                 device_limits const& /*device*/) {
  // The tallies of rows are on a thread's stack, whose size no driver tells.
  constexpr std::int64_t most_bytes = 128 << 10;
  ir::kernel const& k = kernel_of(form);
  std::int64_t bytes = 0;
  for (int sweep = 0; sweep < k.sweeps && k.reduces == lines::rows; ++sweep) {
    bytes += 2 * codegen::tally_bytes(k, sweep, 1) * p.block_lines;
  }
  return templates::check_at_most({"the size of a work-item's tallies", bytes}, most_bytes);
}

std::string gemv_cpu::source(parameters const& p, kernel_form const& form) {
  return serial_sweep(p, form).source(name);
}

launch_plan gemv_cpu::launches(parameters const& p, kernel_form const& form,
                               device_limits const& device) {
  return serial_sweep(p, form).launches(name, device);
}

std::vector<tuning_axis> reduction_cpu::search_space() {
  return {{"vector_width", {1, 4, 8, 16}},
          {"unroll", {1, 4, 8, 16, 32}},
          {"prefetch", {0, 64, 256, 512}},
          {"split_depth", {0, 4096, 65536}},
          {"split_groups", {1, 2, 4}}};
}

std::optional<std::string> reduction_cpu::why_invalid(parameters const& p) {
  return gemv_cpu::why_invalid(as_gemv(p));
}

std::optional<std::string> reduction_cpu::why_invalid(parameters const& /*p*/,
                                                      kernel_form const& /*form*/,
                                                      device_limits const& /*device*/) {
  return std::nullopt;
}

std::string reduction_cpu::source(parameters const& p, kernel_form const& form) {
  return serial_sweep(as_gemv(p), form).source(name);
}

launch_plan reduction_cpu::launches(parameters const& p, kernel_form const& form,
                                    device_limits const& device) {
  return serial_sweep(as_gemv(p), form).launches(name, device);
}

}  // namespace atidlas
