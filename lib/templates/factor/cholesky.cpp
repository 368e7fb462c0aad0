#include <algorithm>
#include <bit>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "templates/checks.hpp"
#include "templates/factor/factor.hpp"

namespace atidlas::templates {

std::vector<tuning_axis> factor_template::search_space() {
  return {{"block", {8, 16, 32, 64}}, {"group_size", {1, 64, 256, 512, 1024}}};
}

std::optional<std::string> factor_template::why_invalid(parameters const& p) {
  return first_of({check_positive({{"block", p.block}}), check_at_most({"block", p.block}, 256),
                   check_power_of_two({"group_size", p.group_size}, 1024)});
}

std::optional<std::string> cholesky_block::why_invalid(parameters const& p, kernel_form const& form,
                                                       device_limits const& device) {
  return first_of({check_work_group(p.group_size, 1, device),
                   check_local_memory(
                       std::int64_t{p.block} * p.block * core::info(form.type()).bytes, device)});
}

// The diagonal keeps the pivots until the end, so that no item writes what all are reading.
std::string cholesky_block::source(parameters const& p, kernel_form const& form) {
  const element_type type = form.type();
  const element_type real = core::real_part(type);
  ir::kernel const& k = kernel_of(form);
  const int items_down =
      std::min(p.group_size, static_cast<int>(std::bit_floor(static_cast<unsigned>(p.block))));
  const auto unary = [&](ir::op code, std::string_view of) {
    return codegen::apply_operator(code, type, 1, of);
  };
  return codegen::render(
      R"(
    $R root_of(const $T diagonal) { return $pivot > 0 ? sqrt($pivot) : NAN; }
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void cholesky_block($arguments) {
      local $T a[$block][$block];
      $prologue
      const int item = get_local_id(0) % $items, item_row = item % $items_down, item_col = item / $items_down;
      for (int j = item_col; j < n; j += $items_across) {
        for (int i = j + item_row; i < n; i += $items_down) a[j][i] = $load;
      }
      for (int step = 0; step < n; ++step) {
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = step + 1 + item; i < n; i += $items) {
          const $R root = root_of(a[step][step]);
          $scale
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = step + 1 + item_col; j < n; j += $items_across) {
          const $T image = $image, negated = $negated;
          for (int i = j + item_row; i < n; i += $items_down) {
            $subtract
          }
        }
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int j = item_col; j < n; j += $items_across) {
        for (int i = j + item_row; i < n; i += $items_down) {
          const $T value = i == j ? $root : a[j][i];
          $store
        }
      }
    })",
      {{"T", form.type_name()},
       {"R", codegen::type_name(real)},
       {"pivot", unary(ir::op::real, "diagonal")},
       {"items", p.group_size},
       {"items_down", items_down},
       {"items_across", p.group_size / items_down},
       {"block", p.block},
       {"arguments", form.arguments()},
       {"prologue", form.prologue()},
       {"load", form.target().load({"i", "j"})},
       {"scale", core::is_complex(type) ? "a[step][i].re /= root;\na[step][i].im /= root;"
                                        : "a[step][i] /= root;"},
       {"image", unary(ir::op::conj, "a[step][j]")},
       {"negated", unary(ir::op::negate, "image")},
       {"subtract", codegen::multiply_add("a[j][i]", "a[step][i]", "negated", type)},
       {"root", codegen::convert("root_of(a[j][j])", real, type, 1)},
       {"store", codegen::store(k, k.outputs[0].slot, {"i", "j"}, "value")}});
}

launch_plan cholesky_block::launches(parameters const& /*p*/, kernel_form const& /*form*/,
                                     device_limits const& /*device*/) {
  return {.launches = {launch{name}}};
}

}  // namespace atidlas::templates
