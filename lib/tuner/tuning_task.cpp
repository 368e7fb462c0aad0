#include "tuner/tuning_task.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <cmath>

#include "core/element_types.hpp"
#include "core/text.hpp"
#include "tuner/forms.hpp"
#include "tuner/shape_list.hpp"

namespace atidlas::tuner {
namespace {

using names = std::vector<std::string_view>;

/// In the order in which the templates are listed, which has what others build on first.
names chosen_operations(std::vector<std::string> const& wanted) {
  names known;
  for (auto const* const family : templates::all_templates()) {
    if (templates::is_registered(*family) || !has_examples(family->operation, element_type::f32))
      continue;
    if (std::ranges::count(known, family->operation) == 0) known.push_back(family->operation);
  }
  for (std::string const& name : wanted) {
    if (std::ranges::count(known, core::folded(name)) > 0) continue;
    throw profile_error(fmt::format(
        R"(cannot tune "{}": the operations are {}; symm, trmm and syrk run on gemm's kernels)",
        name, fmt::join(known, ", ")));
  }
  std::erase_if(known, [&](std::string_view name) {
    return !wanted.empty() && std::ranges::count(wanted, name, core::folded) == 0;
  });
  return known;
}

std::vector<shared_workload> examples_of(tuning_task const& s,
                                         std::vector<example_form> const& forms,
                                         bool for_checking) {
  std::vector<shared_workload> all;
  all.reserve(forms.size());
  for (example_form const& form : forms)
    all.push_back(
        std::make_shared<const workload>(example(s.operation, s.type, form, for_checking)));
  return all;
}

profiles::condition where(std::initializer_list<std::pair<std::string_view, bool>> flags) {
  profiles::condition c;
  for (auto const& [name, value] : flags) {
    c.flags.at(std::ranges::find(profiles::problem_flags, name, &profiles::problem_flag::name) -
               profiles::problem_flags.begin()) = value;
  }
  return c;
}

tuning_task built_in(profiles::subject const& of, bool fused, device const& target) {
  const auto [operation, type, exactness] = of;
  tuning_task s{of};
  const std::vector<example_form> timed = timed_forms(of, fused, target);
  s.workloads = examples_of(s, timed, /*for_checking=*/false);
  s.checks = examples_of(s, checked_forms(operation, fused), /*for_checking=*/true);
  if (operation == "gemm") s.conditions = {where({{"reduced", fused}})};
  if (operation == "gemv") s.conditions = {where({{"revisited", fused}, {"structured", false}})};
  // A panel that is taller than those timed may not stay in the cache at their width.
  if (operation == "lu") s.conditions.emplace_back().m.max = timed.front().size.m;
  s.speaks_for_all =
      (operation == "gemm" && !fused) || operation == "cholesky" || operation == "lu";
  s.weight =
      (type == element_type::f32 ? 2 : 1) * std::sqrt(static_cast<double>(s.workloads.size()));
  return s;
}

/// A product with one column is a gemv, and one with one row the gemv of a transpose.
tuning_task listed(profiles::subject const& of, std::vector<product_shape> const& shapes,
                   device const& target) {
  const auto [operation, type, exactness] = of;
  tuning_task s{of, tuning_task::source::listed};
  std::vector<example_form> forms;
  for (auto const& [size, transposed_a, transposed_b, origin] : shapes) {
    if (std::max({size.m * size.n, size.m * size.k, size.k * size.n}) >
        target.limits().largest_buffer / core::info(type).bytes) {
      throw profile_error(
          fmt::format("{}: in {}, a matrix is larger than the {} bytes that {} allows", origin,
                      core::info(type).name, target.limits().largest_buffer, target.name()));
    }
    const bool has_vector = std::min(size.m, size.n) == 1;
    if (operation == "gemm" && !has_vector) forms.push_back({size, transposed_a, transposed_b});
    if (operation == "gemv" && has_vector)
      forms.push_back(
          {{std::max(size.m, size.n), size.k}, size.n == 1 ? transposed_a : !transposed_b});
  }
  s.workloads = examples_of(s, forms, /*for_checking=*/false);
  s.checks = examples_of(s, checked_forms(operation, /*fused=*/false), /*for_checking=*/true);
  s.weight = static_cast<double>(forms.size());
  return s;
}

std::vector<element_type> default_types(std::string_view operation, device_limits const& device) {
  std::vector types{element_type::f32, element_type::c64};
  if (device.has_double) types.insert(types.end(), {element_type::f64, element_type::c128});
  if (operation == "gemm" && device.ptx_target >= 80) types.push_back(element_type::f16);
  return types;
}

/// A registered template is checked on calls like the statement's, where it accepts other extents.
void add_checks(tuning_task& s, job_writer::use const& use, workload const& w, job_writer& writer) {
  if (!templates::is_registered(*use.config.family)) {
    s.checks =
        examples_of(s, checked_forms(s.operation, use.problem.reduced || use.problem.revisited),
                    /*for_checking=*/true);
    return;
  }
  const std::span kernels = writer.plan(w).kernels();
  ir::kernel const& call = *std::ranges::find(kernels, s.operation, &ir::kernel::operation);
  for (auto const& [first, step, offset] :
       {std::array{1, 0, 0}, {3, 2, 1}, {67, -6, 3}, {131, 10, 0}}) {
    if (auto resized = resized_call(call, *use.config.family, first, step, offset))
      s.checks.push_back(std::make_shared<const workload>(std::move(*resized)));
  }
}

}  // namespace

std::vector<tuning_task> tasks_of(tuning_scope const& scope, device const& target,
                                  precision allowed) {
  const std::vector<product_shape> shapes =
      scope.shapes.empty() ? std::vector<product_shape>{} : read_shapes(scope.shapes);
  std::vector<tuning_task> all;
  for (const std::string_view operation : chosen_operations(scope.operations)) {
    for (const element_type type :
         scope.types.empty() ? default_types(operation, target.limits()) : scope.types) {
      // One table serves both narrow types.
      const bool is_covered = operation == "gemm" && type == element_type::bf16 &&
                              std::ranges::count(scope.types, element_type::f16) > 0;
      if (!has_examples(operation, type) || is_covered) continue;
      const bool is_float = type == element_type::f32;
      const profiles::subject of{operation, type,
                                 operation == "gemm" && is_float ? allowed : precision::ieee};
      all.push_back(scope.shapes.empty() ? built_in(of, /*fused=*/false, target)
                                         : listed(of, shapes, target));
      if (scope.shapes.empty() && (operation == "gemm" || operation == "gemv") && is_float &&
          of.exactness == precision::ieee)
        all.push_back(built_in(of, /*fused=*/true, target));
    }
  }
  std::erase_if(all, [](tuning_task const& s) { return s.workloads.empty(); });
  if (all.empty()) {
    throw profile_error(
        "there is nothing to tune: a list of shapes is for gemm and gemv, products are of floating "
        "types, and solves of f32, f64, c64 or c128");
  }
  return all;
}

std::vector<tuning_task> tasks_of(detail::flat_statement const& s, job_writer& writer) {
  const auto copy = std::make_shared<const workload>(s);
  writer.write(*copy);
  std::vector<tuning_task> all;
  for (job_writer::use const& use : std::vector(writer.uses().begin(), writer.uses().end())) {
    profiles::subject const& of = use;
    if (std::ranges::any_of(all, [&](profiles::subject const& known) { return known == of; }))
      continue;
    tuning_task& added = all.emplace_back(tuning_task{of, tuning_task::source::statement, {copy}});
    add_checks(added, use, *copy, writer);
  }
  return all;
}

}  // namespace atidlas::tuner
