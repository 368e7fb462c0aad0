#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "codegen/bands.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "ops/gemv/templates.hpp"
#include "ops/shared/reducer.hpp"

// A work-item takes a share of the lines, and always reads down the columns. A column, or the
// whole, it sums in one vector. For rows it keeps an array of accumulators, which stays in the
// first-level cache, and adds a few columns at a time to it. The rows past the last whole vector go
// one by one.
//
// A core fetches faster from several places at once. So a share of the columns, or the rows of a
// whole, is cut into a few streams, which lie `span` apart and advance together.

namespace atidlas::ops {
namespace {

using core::divide_up;
using ir::lines;

class serial_pass {
 public:
  serial_pass(gemv_cpu::parameters const& p, kernel_form const& form)
      : p_(p), form_(form), reducer_(form, p.split_depth > 0) {
    // In a band, columns that lie far apart have no rows in common.
    if (!visits_all()) p_.streams = 1;
  }

  std::string source(std::string_view name) const;
  launch_plan launches(std::string_view name, device_limits const& device) const;

 private:
  bool of_rows() const { return reducer_.lines() == lines::rows; }
  bool whole() const { return reducer_.lines() == lines::whole; }
  bool visits_all() const { return kernel_of(form_).visits_all(); }
  std::string narrowed(std::string const& first, std::string const& end,
                       std::string_view body) const;

  std::string visit(int pass, position const& at, std::string_view into, finished const& done,
                    held const& values = {}) const;
  std::string down(int pass, int width, int streams, std::string_view from,
                   std::string_view to) const;
  std::string gather(int pass, int streams, std::string_view loops) const;
  std::string columns(int streams, std::string_view first, std::string_view last) const;
  std::string whole_body() const;
  std::string columns_body() const;
  std::string rows_body() const;
  std::string rows(int width, std::string_view first, std::string_view count) const;

  gemv_cpu::parameters p_;
  kernel_form form_;
  reducer reducer_;
};

std::string vectors_end(int width) {
  return fmt::format("\nconst index_t vectors_end = end - (end - begin) % {};\n", width);
}

std::string for_each_stream(int streams, std::string_view statement) {
  return fmt::format("#pragma unroll\nfor (int stream = 0; stream < {}; ++stream) {}\n", streams,
                     statement);
}

/// Runs `body` with `begin` and `end` narrowed to the band's stretch from `first` to `end`.
std::string serial_pass::narrowed(std::string const& first, std::string const& end,
                                  std::string_view body) const {
  if (visits_all()) return std::string(body);
  return render(p_, R"(
    const index_t low = clamp($first, begin, end) / $width * $width, high = clamp($end, low, end);
    {
      const index_t begin = low, end = high;
      $body
    })",
                {{"first", first}, {"end", end}, {"body", body}});
}

/// The reducer's visit, after asking for the memory further down.
std::string serial_pass::visit(int pass, position const& at, std::string_view into,
                               finished const& done, held const& values) const {
  std::string text = "{\n";
  ir::kernel const& k = kernel_of(form_);
  for (const int slot : input_slots(k)) {
    ir::operand const& o = k.operands[slot];
    const bool is_cached = pass > 0 || at.width < p_.vector_width || (o.same_columns && !whole());
    if (p_.prefetch == 0 || is_cached || o.strides != ir::stride_class::down) continue;
    text += accessor(k, slot, o.view.type).prefetch({codegen::plus(at.i, p_.prefetch), at.j});
  }
  return text + reducer_.visit(pass, at, into, done, values) + "\n}";
}

/// Takes the streams from row `from` to row `to`.
std::string serial_pass::down(int pass, int width, int streams, std::string_view from,
                              std::string_view to) const {
  const codegen::accumulator t = reducer_.accumulator(pass, width);
  const position at = whole() ? position{"i + stream * span", "j", width}
                              : position{"i", "j + stream * span", width};
  const std::string total = width == p_.vector_width ? "total" : "rest";
  const auto if_accumulated = [&](std::string const& text) { return t.exists() ? text : ""; };
  const auto visit_all = [&](bool has_earlier) {
    return for_each_stream(
        streams, visit(pass, at, "part[stream]", {1, "[stream]"}, {.has_earlier = has_earlier}));
  };
  // Comparing places is most of an argmax's work, and in a run only the first access needs it.
  const bool peels = !whole() && width > 1 && t.has_ascending_places();
  return render(
      R"(
    for (index_t i = $from; i < $to;) {
      const index_t stop = min(i + $run, $to);
      $declare
      $visit_first
      for (; i < stop; i += $width) {
        $visit
      }
      $absorb
    })",
      {{"from", from},
       {"to", to},
       {"run", p_.unroll * width},
       {"width", width},
       {"declare", if_accumulated(fmt::format("{} part[{}];\n", t.type(), streams) +
                                  for_each_stream(streams, "part[stream] = " + t.empty() + ";"))},
       {"visit_first", peels ? visit_all(false) + fmt::format("i += {};", width) : ""},
       {"visit", visit_all(peels)},
       {"absorb",
        if_accumulated(for_each_stream(
            streams, t.absorb(total + "[stream]", total + "_error[stream]", "part[stream]")))}});
}

/// Declares what `loops` add to, runs them, and finishes each stream's accumulator.
std::string serial_pass::gather(int pass, int streams, std::string_view loops) const {
  const codegen::accumulator t = reducer_.accumulator(pass, p_.vector_width);
  const codegen::accumulator one = t.narrowed(1);
  if (!t.exists()) return std::string(loops);
  return render(
      R"(
    $S done$pass[$streams];
    {
      $V total[$streams], total_error[$streams];
      $S rest[$streams], rest_error[$streams];
      $clear
      $loops
      $finish
    })",
      {{"S", one.type()},
       {"V", t.type()},
       {"pass", pass},
       {"streams", streams},
       {"loops", loops},
       {"clear",
        for_each_stream(
            streams,
            fmt::format(
                "total[stream] = total_error[stream] = {}, rest[stream] = rest_error[stream] = {};",
                t.empty(), one.empty()))},
       {"finish",
        for_each_stream(
            streams, fmt::format("done{}[stream] = vectors_end > begin ? {} : rest[stream];", pass,
                                 one.merge(t.fold("total[stream]"), "rest[stream]")))}});
}

/// All the work on the columns from `first` to `last`, and on the other streams' beside them.
std::string serial_pass::columns(int streams, std::string_view first, std::string_view last) const {
  const int width = p_.vector_width;
  std::string passes;
  for (int pass = 0; pass < reducer_.passes(); ++pass) {
    passes += gather(pass, streams,
                     down(pass, width, streams, "begin", "vectors_end") +
                         (width > 1 ? down(pass, 1, streams, "vectors_end", "end") : ""));
  }
  const codegen::band_text band = codegen::visited_band();
  return fmt::format("for (index_t j = {}; j < {}; ++j) {{{}\n}}\n", first, last,
                     narrowed(band.first_row("j"), band.end_row("j"),
                              vectors_end(width) + passes + "\n" +
                                  for_each_stream(streams, reducer_.conclude("j + stream * span",
                                                                             {1, "[stream]"}))));
}

std::string serial_pass::columns_body() const {
  const int streams = p_.streams;
  return fmt::format("const index_t span = (last - first) / {};\n", streams) +
         columns(streams, "first", "first + span") +
         (streams > 1 ? columns(1, fmt::format("first + {} * span", streams), "last") : "");
}

std::string serial_pass::whole_body() const {
  const int width = p_.vector_width;
  const int streams = p_.streams;
  std::string loops = down(0, width, streams, "begin", "begin + span");
  if (streams > 1)
    loops += down(0, width, 1, fmt::format("begin + {} * span", streams), "vectors_end");
  if (width > 1) loops += down(0, 1, 1, "vectors_end", "end");
  return render(
      p_, R"(
    const index_t span = (end - begin) / ($streams * $width) * $width;
    $gather
    for (int stream = 1; stream < $streams; ++stream) done0[0] = $merge;
    if (lines > 0) $conclude)",
      {{"gather",
        gather(0, streams, fmt::format("for (index_t j = first; j < last; ++j) {{{}\n}}", loops))},
       {"merge", reducer_.accumulator(0, 1).merge("done0[0]", "done0[stream]")},
       {"conclude", reducer_.conclude("0", {1, "[0]"})}});
}

/// All the work on `count` vectors of rows, from row `first` on.
std::string serial_pass::rows(int width, std::string_view first, std::string_view count) const {
  const finished done{width, "[r]"};
  const std::string i = fmt::format("{} + r * {}", first, width);
  const int most = width == p_.vector_width ? p_.block_lines / width : p_.vector_width;
  const codegen::band_text band = codegen::visited_band();
  const auto vector_at = [&](std::string const& row) {
    return fmt::format("clamp(({} - ({})) / {}, (index_t)0, (index_t){})", row, first, width,
                       count);
  };
  std::string text;
  for (int pass = 0; pass < reducer_.passes(); ++pass) {
    const codegen::accumulator t = reducer_.accumulator(pass, width);
    const std::string error = fmt::format("error{}[r]", pass);
    const std::string part = fmt::format("part{}[r]", pass);
    if (t.exists()) {
      text += render(R"(
        $T done$pass[$most], error$pass[$most], part$pass[$most];
        for (int r = 0; r < $count; ++r) done$pass[r] = error$pass[r] = $empty;)",
                     {{"T", t.type()},
                      {"pass", pass},
                      {"most", most},
                      {"count", count},
                      {"empty", t.empty()}});
    }
    const auto each_row = [&](std::string const& statement) {
      return t.exists() ? fmt::format("for (int r = 0; r < {}; ++r) {}", count, statement) : "";
    };
    std::array loops{
        std::string("for (index_t j = start; j < stop; ++j)"),
        fmt::format("for (int r = {}; r < {}; ++r)",
                    visits_all() ? "0" : vector_at(band.first_row("j")),
                    visits_all() ? std::string(count)
                                 : vector_at(codegen::plus(band.end_row("j"), width - 1)))};
    // What is made from a row's earlier results is then made once for a run of columns.
    if (pass > 0 && visits_all()) std::ranges::reverse(loops);
    const auto across = [&](int streams, std::string_view from, std::string_view to) {
      return render(
          p_, R"(
        for (index_t start = $from; start < $to; start += $unroll) {
          const index_t stop = min(start + $unroll, $to);
          $clear
          $outer {
            $inner {
              $declare
              $visit
              $merge
            }
          }
          $absorb
        })",
          {{"from", from},
           {"to", to},
           {"outer", loops.front()},
           {"inner", loops.back()},
           {"clear", each_row(fmt::format("{} = {};", part, t.empty()))},
           {"declare", t.exists() ? fmt::format("{} turn = {};", t.type(), t.empty()) : ""},
           {"visit",
            for_each_stream(streams, visit(pass, {i, "j + stream * span", width}, "turn", done))},
           {"merge", t.exists() ? fmt::format("{} = {};", part, t.merge(part, "turn")) : ""},
           {"absorb", each_row(t.absorb(done.name(pass), error, part))}});
    };
    text += across(p_.streams, "begin", "begin + span");
    if (p_.streams > 1) text += across(1, fmt::format("begin + {} * span", p_.streams), "end");
  }
  return fmt::format("if ({0} > 0) {{{1}\nfor (int r = 0; r < {0}; ++r) {2}\n}}\n", count, text,
                     reducer_.conclude(i, done));
}

std::string serial_pass::rows_body() const {
  const int width = p_.vector_width;
  const codegen::band_text band = codegen::visited_band();
  const std::string body = fmt::format("const index_t span = (end - begin) / {};\n", p_.streams) +
                           rows(width, "first", "vectors") +
                           (width > 1 ? rows(1, "first + count - rest", "rest") : "");
  return render(
      p_, R"(
    const index_t share = ((m + $width - 1) / $width + groups - 1) / groups * $width;
    const index_t first = get_group_id(0) * share, end = min(begin + depth, n);
    const int count = clamp(m - first, (index_t)0, share), vectors = count / $width, rest = count % $width;
    $body)",
      {{"body", narrowed(band.first_col("first"), band.end_col("first + count - 1"), body)}});
}

std::string serial_pass::source(std::string_view name) const {
  const int width = p_.vector_width;
  const std::string body =
      of_rows() ? rows_body()
                : render(R"(
    const index_t share = (n + groups - 1) / groups;
    const index_t first = min((index_t)get_group_id(0) * share, n), last = min(first + share, n);
    const index_t end = min(begin + depth, m);
    $body)",
                         {{"body", whole() ? vectors_end(width) + whole_body() : columns_body()}});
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
      {{"definitions", reducer_.definitions(width)},
       {"name", name},
       {"arguments", reducer_.arguments()},
       {"prologue", reducer_.prologue()},
       {"slice", whole() ? "get_group_id(1) * groups + get_group_id(0)" : "get_group_id(1)"},
       {"body", body},
       {"finishing_kernel", reducer_.finishing_kernel(1, 1)}});
}

launch_plan serial_pass::launches(std::string_view name, device_limits const& device) const {
  const auto [m, n, k] = form_.size();
  const std::int64_t length = of_rows() ? n : m;
  const std::int64_t shares = of_rows() ? divide_up(m, p_.vector_width) : n;
  const std::int64_t worthwhile =
      p_.split_depth == 0
          ? 1
          : std::clamp<std::int64_t>(
                m * n / p_.split_depth, 1,
                divide_up(p_.split_groups * device.compute_units, kernel_of(form_).batches));
  // Runs down the columns stay as long as they can: rows that one item can take are not shared out.
  const bool has_few_rows = of_rows() && m <= std::min<std::int64_t>(p_.block_lines, n);
  const bool slices_lines =
      reducer_.splits() && (whole() || has_few_rows || reducer_.has_long_lines());
  std::int64_t groups = whole() ? 1 : divide_up(reducer_.line_count(), p_.block_lines);
  if (!of_rows() || !slices_lines) groups = std::min(core::round_up(groups, worthwhile), shares);
  const std::int64_t wanted = slices_lines ? divide_up(worthwhile, groups) : 1;
  const std::int64_t depth = core::round_up(divide_up(length, wanted), p_.vector_width);
  const std::int64_t slices = divide_up(length, depth);
  return reducer_.launches({name, {groups, slices, 1}}, whole() ? groups * slices : slices, depth,
                           1);
}

}  // namespace

std::vector<tuning_axis> gemv_cpu_generator::search_space() {
  return {{"vector_width", {1, 4, 8, 16}}, {"block_lines", {16, 64, 256, 1024, 2048}},
          {"unroll", {1, 4, 8, 16, 32}},   {"streams", {1, 2, 4, 8}},
          {"prefetch", {0, 64, 256, 512}}, {"split_depth", {0, 4096, 65536}},
          {"split_groups", {1, 2, 4}}};
}

refusal gemv_cpu_generator::why_invalid(parameters const& p) {
  return first_of({check_vector_width(p.vector_width), check_at_most({"streams", p.streams}, 16),
                   check_multiple({"block_lines", p.block_lines}, {"vector_width", p.vector_width}),
                   check_at_most({"unroll", p.unroll}, 256),
                   check_at_most({"split_groups", p.split_groups}, 256)});
}

refusal gemv_cpu_generator::why_invalid(parameters const& p, kernel_form const& form,
                                        device_limits const& /*device*/) {
  // The accumulators of rows are on a thread's stack, whose size no driver tells.
  constexpr std::int64_t most_bytes = 128 << 10;
  ir::kernel const& k = kernel_of(form);
  std::int64_t bytes = 0;
  for (int pass = 0; pass < k.passes && k.reduces == ir::lines::rows; ++pass) {
    bytes += 3 * codegen::accumulator_bytes(k, pass, 1) * p.block_lines;
  }
  return check_at_most({"the size of a work-item's accumulators", bytes}, most_bytes);
}

std::string gemv_cpu_generator::source(parameters const& p, kernel_form const& form,
                                       std::string_view kernel) {
  return serial_pass(p, form).source(kernel);
}

launch_plan gemv_cpu_generator::launches(parameters const& p, kernel_form const& form,
                                         device_limits const& device, std::string_view kernel) {
  return serial_pass(p, form).launches(kernel, device);
}

}  // namespace atidlas::ops
