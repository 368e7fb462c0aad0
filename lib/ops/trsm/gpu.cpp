#include "core/arithmetic.hpp"
#include "ops/trsm/panel_solver.hpp"
#include "ops/trsm/templates.hpp"

namespace atidlas::ops {

std::vector<tuning_axis> trsm_generator::search_space() {
  return {{"block", {16, 32, 64}},
          {"block_cols", {2, 4, 8, 16, 32, 64}},
          {"tile_rows", {1, 2, 4, 8}},
          {"tile_cols", {1, 2, 4, 8}},
          {"lanes", {1, 2, 4}},
          {"store", {0, 1, 2}},
          {"chunk_rows", {128, 256, 512, 1024}}};
}

refusal trsm_generator::why_invalid(parameters const& p) {
  return first_of(
      {check_at_most({"block", p.block}, 256),
       check_power_of_two({"block_cols", p.block_cols}, 256),
       check_multiple({"block", p.block}, {"the rows of a substitution", 8}),
       check_multiple({"block", p.block}, {"tile_rows", p.tile_rows}),
       check_multiple({"block", p.block}, {"4 * lanes", std::int64_t{4} * p.lanes}),
       check_multiple({"block_cols", p.block_cols}, {"tile_cols", p.tile_cols}),
       check_at_most({"tile_rows * tile_cols", std::int64_t{p.tile_rows} * p.tile_cols}, 64)});
}

refusal trsm_generator::why_invalid(parameters const& p, kernel_form const& form,
                                    device_limits const& device) {
  return first_of({check_work_group(items_of(p), 1, device),
                   check_local_memory(panel_solver(p, form).local_bytes(), device)});
}

std::string trsm_generator::source(parameters const& p, kernel_form const& form,
                                   std::string_view kernel) {
  return panel_solver(p, form).source(kernel);
}

launch_plan trsm_generator::launches(parameters const& p, kernel_form const& form,
                                     device_limits const& /*device*/, std::string_view kernel) {
  const block_store store(p, form);
  const std::int64_t strips = core::divide_up(form.size().n, p.block_cols);
  launch_plan plan = store.plan();
  plan.launches.push_back({kernel, {p.by_ticket ? strips * store.system().steps() : strips, 1, 1}});
  return plan;
}

bool trsm_generator::takes_whole(parameters const& p, kernel_form const& form,
                                 device_limits const& device) {
  const block_store store(p, form);
  return store.system().is_within(p.chunk_rows) && store.plan().image[1] <= device.largest_image[1];
}

// The least image has a block and its inverse. A batch would need one for each triangle.
trsm::parameters trsm_generator::adapted(parameters p, kernel_form const& form,
                                         device_limits const& device) {
  const auto [width, height] = device.largest_image;
  if (p.store == triangle_store::image && (block_store(p, form).k_tile().pieces() > width ||
                                           height < 2 || kernel_of(form).batches > 1)) {
    p.store = triangle_store::buffer;
  }
  return p;
}

}  // namespace atidlas::ops
