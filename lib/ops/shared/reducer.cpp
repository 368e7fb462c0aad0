#include "ops/shared/reducer.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "core/arithmetic.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {

reducer::reducer(kernel_form const& form, bool may_split)
    : form_(form), k_(&kernel_of(form)), splits_(may_split && k_->passes == 1) {}

int reducer::whole_width(int wanted) const { return std::gcd(wanted, k_->row_multiple); }

std::int64_t reducer::line_count() const {
  if (lines() == ir::lines::whole) return 1;
  return lines() == ir::lines::rows ? k_->size.m : k_->size.n;
}

bool reducer::has_long_lines() const {
  return k_->size.m * k_->size.n / line_count() > 4 * line_count() * k_->batches;
}

std::string reducer::definitions(int width) const {
  std::string text;
  for (int pass = 0; pass < passes(); ++pass) text += accumulator(pass, width).definitions();
  return text;
}

std::string reducer::arguments() const {
  return form_.arguments() + (splits_ ? ", global accumulator0* restrict partials" : "");
}

std::string reducer::prologue() const {
  const char* const count = lines() == ir::lines::whole  ? "m > 0"
                            : lines() == ir::lines::rows ? "m"
                                                         : "n";
  return form_.prologue() +
         fmt::format("const index_t lines = {}, slices = extra0, depth = extra1;\n", count) +
         (splits_ && k_->batches > 1 ? "partials += get_group_id(2) * slices * lines;\n" : "");
}

std::string reducer::visit(int pass, position const& at, std::string_view into,
                           finished const& done, std::span<const std::string> loaded) const {
  codegen::evaluation block(*k_, at);
  block.give_loads(loaded);
  for (int before = 0; before < pass; ++before) {
    accumulator(before, done.width).give_results(block, done.name(before), at.width);
  }
  accumulator(pass, at.width).enter(block, into);
  if (pass == passes() - 1) block.store_outputs(/*reduced=*/false);
  return block.text();
}

std::string reducer::visit_product(position const& at, std::string_view into,
                                   std::string product) const {
  codegen::evaluation block(*k_, at);
  block.give(k_->core, std::move(product));
  accumulator(0, at.width).enter(block, into);
  return block.text();
}

std::string reducer::finish(std::string const& line, finished const& done) const {
  codegen::evaluation block(
      *k_, lines() == ir::lines::cols ? position{"0", line} : position{line, "0", done.width});
  for (int pass = 0; pass < passes(); ++pass) {
    accumulator(pass, done.width).give_results(block, done.name(pass), done.width);
  }
  block.store_outputs(/*reduced=*/true);
  return block.text();
}

std::string reducer::conclude(std::string const& line, finished const& done) const {
  if (!splits_) return finish(line, done);
  std::string saves;
  for (int l = 0; l < done.width; ++l) {
    saves += fmt::format("partials[slice * lines + {} + {}] = {};\n", line, l,
                         accumulator(0, done.width).lanes(done.name(0), l, 1));
  }
  return fmt::format("{{\nif (slices > 1) {{\n{}}} else {}\n}}", saves, finish(line, done));
}

std::string reducer::finishing_kernel(int group_lines, int lanes) const {
  if (!splits_) return "";
  const codegen::accumulator t = accumulator(0, 1);
  const int items = group_lines * lanes;
  return render(R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void merge_slices($arguments) {
      $shared
      $prologue
      const int item = get_local_id(0), lane = item / $group_lines;
      const index_t line = (index_t)get_group_id(0) * $group_lines + item % $group_lines;
      accumulator0 done0 = $empty, error = done0;
      #pragma unroll 4
      for (index_t slice = lane; slice < (line < lines ? slices : 0); slice += $lanes) $absorb
      $meet
      if (lane == 0 && line < lines) $finish
    })",
                {{"items", items},
                 {"arguments", arguments()},
                 {"shared", lanes > 1 ? fmt::format("local accumulator0 shared[{}];", items) : ""},
                 {"prologue", prologue()},
                 {"group_lines", group_lines},
                 {"lanes", lanes},
                 {"empty", t.empty()},
                 {"absorb", t.absorb("done0", "error", "partials[slice * lines + line]")},
                 {"meet", meet(t, "done0", "shared", lanes, group_lines)},
                 {"finish", finish("line", {})}});
}

launch_plan reducer::launches(launch first, std::int64_t slices, std::int64_t depth,
                              int group_lines) const {
  if (slices == 1) return {.launches = {first}, .extra = {slices, depth}};
  return {.launches = {first,
                       launch{"merge_slices", {core::divide_up(line_count(), group_lines), 1, 1}}},
          .workspace_bytes =
              k_->batches * slices * line_count() * codegen::accumulator_bytes(*k_, 0, 1),
          .extra = {slices, depth}};
}

launch_plan reducer::product_launches(std::string_view name, shape block, int group_lines,
                                      device_limits const& device) const {
  // Enough that the last wave of work-groups, which leaves some units idle, is a small share.
  constexpr std::int64_t groups_per_unit = 8;
  const std::int64_t groups = core::divide_up(k_->size.m, block.rows);
  const std::int64_t wanted = core::divide_up(groups_per_unit * device.compute_units, groups);
  const std::int64_t depth = core::round_up(core::divide_up(k_->size.n, wanted), block.cols);
  const std::int64_t slices = core::divide_up(k_->size.n, depth);
  return launches({name, {groups, slices, 1}}, slices, depth, group_lines);
}

// Each step merges eight into one, which takes a third of the barriers that pairs would.
std::string meet(codegen::accumulator const& t, std::string_view variable, std::string_view shared,
                 int lanes, int spacing) {
  constexpr int radix = 8;
  if (lanes == 1) return "";
  const auto gather = [&](std::string_view first, int count, int step) {
    return render(
        R"(
      $v = $shared[$first];
      #pragma unroll
      for (int other = 1; other < $count; ++other) $v = $merge;
      )",
        {{"v", variable},
         {"shared", shared},
         {"first", first},
         {"count", count},
         {"merge", t.merge(variable, fmt::format("{}[{} + other * {}]", shared, first, step))}});
  };
  // The global fence puts the line's reads before any store of its result.
  std::string text = fmt::format(
      "{}[item] = {};\nbarrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n", shared, variable);
  while (lanes > radix) {
    lanes /= radix;
    text += fmt::format("if (lane < {}) {{{}{}[item] = {};\n}}\nbarrier(CLK_LOCAL_MEM_FENCE);\n",
                        lanes, gather("item", radix, lanes * spacing), shared, variable);
  }
  return text + gather(fmt::format("item - lane * {}", spacing), lanes, spacing);
}

}  // namespace atidlas::ops
