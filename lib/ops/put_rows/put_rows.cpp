#include "ops/put_rows/put_rows.hpp"
#include "core/arithmetic.hpp"
#include "ops/descriptor.hpp"

namespace atidlas::ops {
namespace {
struct scatter_parameters {
  int group_size = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::scatter_parameters, group_size);

namespace atidlas::ops {
namespace {

/// Writes rows where their indices say, with a work-item for each element that is written.
struct scatter_generator {
  static constexpr std::string_view name = "scatter";
  using parameters = scatter_parameters;

  static std::vector<tuning_axis> search_space() { return {{"group_size", {1, 64, 256}}}; }

  static refusal why_invalid(parameters const& /*p*/) { return std::nullopt; }

  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return check_work_group(p.group_size, 1, device);
  }

  // Neighbouring work-items write neighbours in memory, where the target has any.
  static std::string source(parameters const& p, kernel_form const& form) {
    const std::vector<accessor> inputs = form.inputs();
    const bool across = form.target().runs_across();
    return render({p, form}, R"(
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void scatter($arguments) {
        $prologue
        const index_t count = extra0, item = (index_t)get_group_id(0) * $group_size + get_local_id(0);
        if (item >= count * n) return;
        const index_t row = $row, j = $column;
        const long index = $index;
        if (index < 0 || index >= m) return;
        const index_t i = index;
        $store
      })",
                  {{"row", across ? "item / n" : "item % count"},
                   {"column", across ? "item % n" : "item / count"},
                   {"index", inputs[1].as(element_type::i64).load({"row", "0"})},
                   {"store", form.store({"i", "j"}, inputs[0].load({"row", "j"}))}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const shape values = form.inputs()[0].size();
    return {.launches = {launch{name,
                                {core::divide_up(values.rows * values.cols, p.group_size), 1, 1}}},
            .extra = {values.rows}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }
};

ir::result_types result_type(element_type type, std::span<const core::per_axis> operands) {
  return {{type, operands[2]}};
}

void decompose(ir::composer& out, std::span<const view> results, std::span<const view> operands) {
  static auto const& kernels = detail::define({.name = "put_rows"});
  out.update(kernels, results[0], operands);
}

}  // namespace

constexpr ir::composite put_rows{.results = result_type, .decompose = decompose, .scatters = true};

// It is not tuned, since memory sets its pace whatever the parameters.
descriptor describe_put_rows() {
  return {.name = "put_rows", .templates = {template_of<scatter_generator>()}};
}

}  // namespace atidlas::ops
