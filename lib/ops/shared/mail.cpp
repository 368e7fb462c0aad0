#include "ops/shared/mail.hpp"

#include <fmt/core.h>

#include "core/arithmetic.hpp"
#include "ir/kernel.hpp"
#include "ops/vocabulary.hpp"

namespace atidlas::ops::mail {

std::string functions(std::string_view name, std::string_view type, int words) {
  return render(R"(
    void post_$name(volatile global ulong* to, const $type value, const int round) {
      const union { $type value; uint words[$words]; } all = {value};
      #pragma unroll
      for (int w = 0; w < $words; ++w) to[w] = upsample((uint)round + 1, all.words[w]);
    }
    $type await_$name(volatile global ulong* from, const int round) {
      union { $type value; uint words[$words]; } all;
      bool has_arrived;
      do {
        has_arrived = true;
        #pragma unroll
        for (int w = 0; w < $words; ++w) {
          const ulong word = from[w];
          has_arrived &= word >> 32 == round + 1;
          all.words[w] = (uint)word;
        }
      } while (!has_arrived);
      return all.value;
    }
    )",
                {{"name", name}, {"type", type}, {"words", words}});
}

// The counter of tickets comes first.
std::string open_box(std::string_view round, int words) {
  return fmt::format("global ulong* const box = mail + 1 + (matrix * 2 + ({}) % 2) * parts * {};\n",
                     round, words);
}

std::string clearing_kernel(kernel_form const& form, int group_size) {
  return render(R"(
    kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
    void clear_mail($arguments, global ulong* mail) {
      if (get_global_id(0) < numbers.extra1) mail[get_global_id(0)] = 0;
    }
    )",
                {{"group_size", group_size}, {"arguments", form.arguments()}});
}

launch_plan with_boxes(launch_plan plan, kernel_form const& form, int group_size, int words) {
  const std::int64_t parts = plan.extra[0];
  if (parts == 1) return plan;
  const std::int64_t all = 1 + kernel_of(form).batches * 2 * parts * words;
  plan.workspace_bytes = 8 * all;
  plan.extra[1] = all;
  plan.launches = {launch{"clear_mail", {core::divide_up(all, group_size), 1, 1}},
                   *plan.launches.begin()};
  return plan;
}

}  // namespace atidlas::ops::mail
