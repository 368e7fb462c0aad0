#include "ops/combine_runs/combine_runs.hpp"

#include <fmt/core.h>

#include <bit>
#include <boost/container/static_vector.hpp>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "core/arithmetic.hpp"
#include "ops/descriptor.hpp"
#include "ops/put_rows/put_rows.hpp"
#include "ops/shared/operands.hpp"
#include "ops/sort/sort.hpp"

namespace atidlas::ops {
namespace {
struct combine_runs_parameters {
  int group_size = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::combine_runs_parameters, group_size);

namespace atidlas::ops {
namespace {

using core::divide_up;

constexpr int chunk_rows = 16;

/// The indices are sorted, so equal ones form runs. A work-item takes one column of a chunk of the
/// rows, and combines each run that ends there into the target. If its last run goes on, it leaves
/// that part to a next round, which has one row for each chunk. So long runs are added as a tree.
///
/// The operands are the next round's indices and values, this round's, and in the first round maybe
/// the order of the values. The number says whether it is the first. In the others, an index of -1
/// stands for nothing. The variant is the operator.
struct combine_runs_generator {
  static constexpr std::string_view name = "combine_runs";
  using parameters = combine_runs_parameters;

  static std::vector<tuning_axis> search_space() { return {{"group_size", {1, 64, 128, 256}}}; }

  static refusal why_invalid(parameters const& /*p*/) { return std::nullopt; }

  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return check_work_group(p.group_size, 1, device);
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const element_type type = detail::arithmetic_in(form.type());
    const std::vector<accessor> inputs = form.inputs();
    const auto combined = [&](std::string_view a, std::string_view b) {
      return codegen::apply_operator(static_cast<op>(variant_of(form)), type, 1, a, b);
    };
    const raw_array indices = raw_array::operand(form, 2);
    return render(
        {p, form}, R"(
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void combine_runs($arguments) {
        $prologue
        const index_t count = $rows, item = (index_t)get_group_id(0) * $group_size + get_local_id(0);
        if (item >= (count + $chunk - 1) / $chunk * n) return;
        const index_t chunk = item / n, j = item % n, first = chunk * $chunk;
        $I indices[$chunk + 1];
        $C terms[$chunk];
        #pragma unroll
        for (int s = 0; s <= $chunk; ++s) {
          const index_t e = min(first + s, count - 1);
          indices[s] = $index;
          if (s < $chunk) terms[s] = $term;
        }
        $C sum = terms[0];
        #pragma unroll
        for (int s = 0; s < $chunk; ++s) {
          const $C term = terms[s];
          if (s > 0 && indices[s] == indices[s - 1]) sum = $with_term;
          else sum = term;
          const bool ends = first + s == count - 1 || indices[s] != indices[s + 1];
          if (!ends || (indices[s] < 0 && !$is_first)) continue;
          if (!in_range(fault + numbers.record, indices[s], m)) continue;
          const index_t i = indices[s];
          const $C old = $old, result = $with_old;
          $store
        }
        const bool goes_on = first + $chunk < count && indices[$chunk] == indices[$chunk - 1];
        if (j == 0) $next_index = goes_on ? indices[$chunk] : -1;
        $leave_sum
      })",
        {{"rows", inputs[2].rows()},
         {"chunk", chunk_rows},
         {"I", codegen::type_name(indices.type())},
         {"C", codegen::type_name(type)},
         {"index", indices.at("e", "0")},
         {"term", inputs[3].as(type).load(
                      {inputs.size() > 4 ? raw_array::operand(form, 4).at("e", "0") : "e", "j"})},
         {"is_first", number_text(0)},
         {"with_term", combined("sum", "term")},
         {"old", form.target().as(type).load({"i", "j"})},
         {"with_old", combined("old", "sum")},
         {"store", form.store({"i", "j"}, codegen::convert("result", type, form.type(), 1))},
         {"next_index", raw_array::operand(form, 0).at("chunk", "0")},
         {"leave_sum", codegen::store(kernel_of(form), ir::input_slots(kernel_of(form))[1],
                                      {"chunk", "j"}, "sum")}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const std::int64_t chunks = divide_up(form.inputs()[2].size().rows, chunk_rows);
    return {.launches = {launch{name, {divide_up(chunks * form.size().n, p.group_size), 1, 1}}}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }
};

constexpr ir::composite add_by_sorting{
    .name = "add_by_sorting",
    .works = ir::composition::in_place,
    .results = put_result,
    .decompose =
        [](ir::composer& out, std::span<const view> results, std::span<const view> operands,
           ir::attributes const& /*given*/) {
          combine_by_sorting(out, op::add, results[0], operands[0], operands[1]);
        },
    .scatters = true};

}  // namespace

// An index that is out of range may be sorted into another's run. It is then still met and
// reported, and the target cannot be read.
void combine_by_sorting(ir::composer& out, op code, view const& target, view const& values,
                        view const& indices) {
  const auto column = [&](element_type type, shape size) {
    return out.temporary(type, size, layout::column_major);
  };
  // Single numbers are sorted along with their indices. Whole rows stay where they are.
  const bool are_carried = core::count(values.size) == values.size.rows && core::is_plain(values) &&
                           indices.size.batches == 1 && !core::is_complex(values.type);
  const view sorted = column(indices.type, indices.size);
  const view payload = column(are_carried ? values.type : element_type::i32, indices.size);
  const auto rows = static_cast<std::uint64_t>(target.size.rows);
  sort_columns(out, {.elements = indices,
                     .payload = are_carried ? std::optional(values) : std::nullopt,
                     .sorted_elements = sorted,
                     .sorted_payload = payload,
                     .bits = static_cast<int>(std::bit_width(rows - 1))});

  const auto for_all_matrices = [](view v) {
    if (v.size.batches == 1) v.batch_stride = 0;
    return v;
  };
  boost::container::static_vector<view, 5> arrays{
      {}, {}, for_all_matrices(sorted), are_carried ? payload : values};
  if (!are_carried) arrays.push_back(for_all_matrices(payload));
  auto const& kernels = detail::define({.name = "combine_runs",
                                        .checks_indices = true,
                                        .written_operands = 2,
                                        .variant = static_cast<int>(code)});
  for (std::int64_t is_first = 1;; is_first = 0) {
    const std::int64_t chunks = divide_up(arrays[2].size.rows, chunk_rows);
    arrays[0] = column(detail::computed_in(indices.type), {chunks, 1, target.size.batches});
    arrays[1] = out.temporary(detail::arithmetic_in(target.type),
                              {chunks, target.size.cols, target.size.batches},
                              target.size.cols > 1 ? layout::row_major : layout::column_major);
    out.update(kernels, target, {arrays.data(), arrays.size()}, {is_first});
    if (chunks == 1) return;
    arrays = {{}, {}, arrays[0], arrays[1]};
  }
}

descriptor describe_combine_runs() {
  return {.name = "combine_runs",
          .templates = {template_of<combine_runs_generator>()},
          .write_example = [](example& e) { write_scattered_sums(e, add_by_sorting); },
          .works_in = [](element_type type) { return detail::summed_in(type) == type; },
          .timed =
              [](tuning_target const& t) {
                return std::vector<timed_set>{{.forms = {{{t.room / 256, 64}, true}}}};
              },
          .selftests = {{.form = {.size = {2003, 3}}, .types = {element_type::f32}}}};
}

}  // namespace atidlas::ops
