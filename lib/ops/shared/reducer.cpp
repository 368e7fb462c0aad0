#include "ops/shared/reducer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "codegen/prologue.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/shared/meeting.hpp"

namespace atidlas::ops {

std::string held_turns(std::string_view array, element_type type, int turns) {
  if (turns == 1) return fmt::format("{}[u]", array);
  return codegen::from_lanes(type, turns,
                             [&](int l) { return fmt::format("{}[u + {}]", array, l); });
}

reducer::reducer(kernel_form const& form, bool may_split, batch how)
    : form_(form),
      k_(&kernel_of(form)),
      splits_(may_split && k_->passes == 1),
      spans_batch_(how == batch::spanned && k_->batches > 1) {}

int reducer::whole_width(int wanted) const { return std::gcd(wanted, k_->row_multiple); }

std::int64_t reducer::line_count() const {
  const std::int64_t in_each = lines() == ir::lines::whole  ? 1
                               : lines() == ir::lines::rows ? k_->size.m
                                                            : k_->size.n;
  return in_each * (spans_batch_ ? k_->batches : 1);
}

bool reducer::has_long_lines() const {
  const std::int64_t count = line_count() * (spans_batch_ ? 1 : k_->batches);
  return core::count(k_->space()) / count > 4 * count;
}

std::string reducer::definitions(int width) const {
  std::string text;
  for (int pass = 0; pass < passes(); ++pass) text += accumulator(pass, width).definitions();
  return text;
}

std::string reducer::arguments() const {
  if (!splits_) return form_.arguments();
  return fmt::format("{}, global {}* restrict partials", form_.arguments(),
                     accumulator(last_pass(), 1).type());
}

std::string reducer::prologue() const {
  const char* const count = lines() == ir::lines::whole  ? "m > 0"
                            : lines() == ir::lines::rows ? "m"
                                                         : "n";
  return (spans_batch_ ? codegen::spanning_prologue(*k_) : form_.prologue()) +
         fmt::format("const index_t lines = {}, slices = extra0, depth = extra1;\n", count);
}

std::string reducer::enter_line(std::string_view number) const {
  if (!spans_batch_) return fmt::format("const index_t line = {};\n", number);
  return render(R"(
    const count_t number = $number, earlier = number / max((count_t)lines, (count_t)1);
    const index_t matrix = earlier < batches ? earlier : 0;
    const index_t line = earlier < batches ? number - earlier * lines : lines;
    $enter
    )",
                {{"number", number}, {"enter", codegen::enter_matrix(*k_, "matrix")}});
}

std::string reducer::partial(std::string_view line) const {
  const std::string_view earlier = spans_batch_      ? "matrix * slices + "
                                   : k_->batches > 1 ? "get_group_id(2) * slices + "
                                                     : "";
  return fmt::format("partials[({}slice) * lines + {}]", earlier, line);
}

std::string reducer::visit(int pass, position const& at, std::string_view into,
                           finished const& done, held const& values) const {
  const auto type_of = [&](int instruction) { return k_->code[instruction].result(); };
  codegen::evaluation block(*k_, at);
  block.give_loads(values.loaded);
  for (int before = 0; before < pass; ++before) {
    accumulator(before, done.width).give_results(block, done.name(before), at.width);
  }
  for (const int each : done.is_hoisted ? line_values(*k_) : std::vector<int>()) {
    block.give(
        each, codegen::splat(fmt::format("of_line{}", each), type_of(each), at.width / done.width));
  }
  for (auto const& [each, first_pass] : values.carried) {
    if (first_pass < pass)
      block.give(each, held_turns(fmt::format("carried{}", each), type_of(each), values.turns));
  }
  accumulator(pass, at.width).enter(block, into, values.has_earlier);
  const auto hold = [&](std::string const& array, std::string const& place, int spacing,
                        std::string const& value, element_type type) {
    block.append(
        fmt::format("{{\nconst {} kept = {};\n", codegen::type_name(type, at.width), value));
    for (int l = 0; l < values.turns; ++l) {
      block.append(fmt::format("{}[{}] = {}{};\n", array, codegen::plus(place, l * spacing),
                               type == element_type::boolean && values.turns > 1 ? "-" : "",
                               codegen::lane("kept", type, l, values.turns)));
    }
    block.append("}\n");
  };
  for (auto const& [each, first_pass] : values.carried) {
    if (first_pass == pass)
      hold(fmt::format("carried{}", each), "u", 1, block.value(each, type_of(each)), type_of(each));
  }
  if (pass < passes() - 1) return block.text();
  if (values.staged_at.empty()) block.store_outputs(/*reduced=*/false);
  for (ir::output const& out : k_->outputs) {
    if (!out.reduced && !values.staged_at.empty())
      hold(fmt::format("staged{}", out.slot), values.staged_at, at.spacing, block.result(out),
           k_->operands[out.slot].view.type);
  }
  return block.text();
}

std::string reducer::hoist(int pass, finished const& done) const {
  codegen::evaluation block(*k_, {"0", "0", done.width});
  for (int each = 0; each <= pass; ++each)
    accumulator(each, done.width).give_results(block, done.name(each), done.width);
  std::string declarations;
  for (const int each : line_values(*k_)) {
    if (stages(*k_).at(each) != pass + 1) continue;
    const element_type type = k_->code[each].result();
    declarations += fmt::format("{} of_line{};\n", codegen::type_name(type, done.width), each);
    block.append(fmt::format("of_line{} = {};\n", each, block.value(each, type)));
  }
  return declarations.empty() ? "" : declarations + block.text();
}

std::string reducer::visit_product(position const& at, std::string_view into,
                                   std::string product) const {
  codegen::evaluation block(*k_, at);
  block.give(k_->core, std::move(product));
  accumulator(0, at.width).enter(block, into);
  return block.text();
}

std::string reducer::visit_result(std::string_view into) const {
  codegen::evaluation block(*k_, {"line", "0"});
  accumulator(0, 1).give_results(block, finished().name(0), 1);
  accumulator(1, 1).enter(block, into);
  return block.text();
}

std::string reducer::finish(std::string const& line, finished const& done) const {
  codegen::evaluation block(
      *k_, lines() == ir::lines::cols ? position{"0", line} : position{line, "0", done.width});
  for (int pass = k_->is_nested ? 1 : 0; pass < passes(); ++pass) {
    accumulator(pass, done.width).give_results(block, done.name(pass), done.width);
  }
  block.store_outputs(/*reduced=*/true);
  return block.text();
}

std::string reducer::conclude(std::string const& line, finished const& done) const {
  if (!splits_) return finish(line, done);
  std::string saves;
  for (int l = 0; l < done.width; ++l) {
    saves += fmt::format("{} = {};\n", partial(codegen::plus(line, l)),
                         accumulator(last_pass(), done.width).lanes(done.name(last_pass()), l, 1));
  }
  return fmt::format("{{\nif (slices > 1) {{\n{}}} else {}\n}}", saves, finish(line, done));
}

std::string reducer::finishing_kernel(int group_lines, int lanes) const {
  if (!splits_) return "";
  const codegen::accumulator t = accumulator(last_pass(), 1);
  const std::string done = finished().name(last_pass());
  const int items = group_lines * lanes;
  return render(R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void merge_slices($arguments) {
      $shared
      $prologue
      const int item = get_local_id(0), lane = item / $group_lines;
      {
        $enter_line
        $T $done = $empty, error = $done;
        #pragma unroll 4
        for (index_t slice = lane; slice < (line < lines ? slices : 0); slice += $lanes) $absorb
        $meet
        if (lane == 0 && line < lines) $finish
      }
    })",
                {{"items", items},
                 {"arguments", arguments()},
                 {"shared", lanes > 1 ? fmt::format("local {} shared[{}];", t.type(), items) : ""},
                 {"prologue", prologue()},
                 {"enter_line", enter_line(fmt::format(
                                    "(index_t)get_group_id(0) * {0} + item % {0}", group_lines))},
                 {"group_lines", group_lines},
                 {"lanes", lanes},
                 {"T", t.type()},
                 {"done", done},
                 {"empty", t.empty()},
                 {"absorb", t.absorb(done, "error", partial("line"))},
                 {"meet", meet(t, done, "shared", {lanes, group_lines, items})},
                 {"finish", finish("line", {})}});
}

launch_plan reducer::launches(launch first, std::int64_t slices, std::int64_t depth,
                              int group_lines) const {
  launch_plan plan{.launches = {first}, .extra = {slices, depth}, .spans_batch = spans_batch_};
  if (slices == 1) return plan;
  plan.launches.push_back({"merge_slices", {core::divide_up(line_count(), group_lines), 1, 1}});
  plan.workspace_bytes = (spans_batch_ ? 1 : k_->batches) * slices * line_count() *
                         codegen::accumulator_bytes(*k_, last_pass(), 1);
  return plan;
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

}  // namespace atidlas::ops
