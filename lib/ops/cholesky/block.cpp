#include <bit>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/cholesky/templates.hpp"
#include "ops/shared/panel.hpp"

namespace atidlas::ops {
namespace {

/// Of the largest square of items in a group.
int side(cholesky_block_parameters const& p) {
  return 1 << (std::countr_zero(static_cast<unsigned>(p.group_size)) / 2);
}

/// An item's rows, and its columns.
int share(cholesky_block_parameters const& p) { return (p.block + side(p) - 1) / side(p); }

/// Factors a diagonal block in registers.
struct cholesky_block_generator {
  static constexpr std::string_view name = "cholesky_block";
  using parameters = cholesky_block_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"block", {8, 16, 32, 64}}, {"group_size", {1, 64, 256, 512, 1024}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_at_most({"block", p.block}, widest_panel),
                     check_power_of_two({"group_size", p.group_size}, 1024)});
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().m == form.size().n && form.size().n <= p.block;
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    return first_of(
        {check_work_group(std::int64_t{side(p)} * side(p), 1, device),
         check_at_most({"a work-item's share of the columns", share(p)}, 64),
         check_local_memory(std::int64_t{2} * share(p) * side(p) * core::info(form.type()).bytes,
                            device)});
  }

  // The items are a square, and the block's rows and columns are dealt out to them in turn, so that
  // each keeps its share in registers and has work until the last steps. Only a step's column goes
  // through local memory. Columns alternate between its halves, so a step needs one barrier.
  // A small block goes on as the identity: PoCL compiles barriers that may be skipped very slowly.
  static std::string source(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    const element_type real = core::real_part(type);
    ir::kernel const& k = kernel_of(form);
    const auto unary = [&](ir::op code, std::string_view of) {
      return codegen::apply_operator(code, type, 1, of);
    };
    return render({p, form}, R"(
      $scaled
      kernel __attribute__((reqd_work_group_size($side * $side, 1, 1)))
      void cholesky_block($arguments) {
        local $T columns[2][$share * $side];
        $prologue
        const int item_row = get_local_id(0) % $side, item_col = get_local_id(0) / $side % $side;
        $begin
        $T a[$share][$share];
        $unroll
        for (int c = 0; c < $share; ++c) {
          $unroll
          for (int r = c; r < $share; ++r) {
            const int i = r * $side + item_row, j = c * $side + item_col;
            a[c][r] = j <= i && i < n ? $load : $identity;
          }
        }
        $unroll
        for (int own = 0; own < $share; ++own) {
          for (int step = own * $side; step < (own + 1) * $side; ++step) {
            local $T* const column = columns[step % 2];
            if (own * $side + item_col == step) {
              $unroll
              for (int r = own; r < $share; ++r) column[r * $side + item_row] = a[own][r];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            if (step < n) $check_pivot
            const $R root = $pivot > 0 ? sqrt($pivot) : NAN, inverse = 1 / root;
            $T l[$share];
            $unroll
            for (int r = own; r < $share; ++r) l[r] = scaled(column[r * $side + item_row], inverse);
            $unroll
            for (int c = own; c < $share; ++c) {
              const int j = c * $side + item_col;
              const $T negated = scaled(column[j], -inverse), image = $image;
              $unroll
              for (int r = c; r < $share; ++r) {
                if (c > own || j > step) {
                  $subtract
                } else if (j == step) {
                  a[c][r] = r * $side + item_row == step ? $root : l[r];
                }
              }
            }
          }
        }
        $unroll
        for (int c = 0; c < $share; ++c) {
          $unroll
          for (int r = c; r < $share; ++r) {
            const int i = r * $side + item_row, j = c * $side + item_col;
            if (j <= i && i < n) $store
          }
        }
        if (get_local_id(0) == 0 && n > 0) {
          $store_status
        }
      })",
                  {{"side", side(p)},
                   {"share", share(p)},
                   {"unroll", share(p) <= 8 && side(p) > 1 ? "#pragma unroll" : ""},
                   {"load", form.target().load({"i", "j"})},
                   {"identity", codegen::convert("(i == j)", element_type::boolean, type, 1)},
                   {"scaled", define_scaled(type)},
                   {"pivot", unary(ir::op::real, "column[step]")},
                   {"begin", begin_panel()},
                   {"check_pivot", check_pivot(unary(ir::op::real, "column[step]"))},
                   {"store_status", store_status(form)},
                   {"image", unary(ir::op::conj, "negated")},
                   {"subtract", codegen::multiply_add("a[c][r]", "l[r]", "image", type)},
                   {"root", codegen::convert("root", real, type, 1)},
                   {"store", codegen::store(k, k.outputs[0].slot, {"i", "j"}, "a[c][r]")}});
  }

  static launch_plan launches(parameters const& /*p*/, kernel_form const& /*form*/,
                              device_limits const& /*device*/) {
    return {.launches = {launch{name}}};
  }
};

}  // namespace

any_template cholesky_block_template() { return template_of<cholesky_block_generator>(); }

}  // namespace atidlas::ops
