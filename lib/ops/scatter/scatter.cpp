#include "ops/scatter/scatter.hpp"

#include "codegen/render.hpp"
#include "core/arithmetic.hpp"
#include "ops/checks.hpp"

namespace atidlas::templates {

std::optional<std::string> scatter::why_invalid(parameters const& p) {
  return check_positive({{"group_size", p.group_size}});
}

std::optional<std::string> scatter::why_invalid(parameters const& p, kernel_form const& /*form*/,
                                                device_limits const& device) {
  return check_work_group(p.group_size, 1, device);
}

// Neighbouring work-items write neighbours in memory, where the target has any.
std::string scatter::source(parameters const& p, kernel_form const& form) {
  const std::vector<accessor> inputs = form.inputs();
  const bool across = form.target().runs_across();
  return codegen::render(R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void scatter($arguments) {
      $prologue
      const index_t count = extra0, item = (index_t)get_group_id(0) * $items + get_local_id(0);
      if (item >= count * n) return;
      const index_t row = $row, j = $column;
      const long index = $index;
      if (index < 0 || index >= m) return;
      const index_t i = index;
      $store
    })",
                         {{"items", p.group_size},
                          {"arguments", form.arguments()},
                          {"prologue", form.prologue()},
                          {"row", across ? "item / n" : "item % count"},
                          {"column", across ? "item % n" : "item / count"},
                          {"index", inputs[1].as(element_type::i64).load({"row", "0"})},
                          {"store", form.store({"i", "j"}, inputs[0].load({"row", "j"}))}});
}

launch_plan scatter::launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
  const shape values = form.inputs()[0].size();
  return {
      .launches = {launch{name, {core::divide_up(values.rows * values.cols, p.group_size), 1, 1}}},
      .extra = {values.rows}};
}

}  // namespace atidlas::templates
