#include "ops/shared/teams.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/prologue.hpp"
#include "core/arithmetic.hpp"
#include "ops/vocabulary.hpp"

namespace atidlas::ops {

refusal teams::why_invalid() const {
  return first_of({check_power_of_two({"group_size", group_size_}, 1024),
                   check_multiple({"group_size", group_size_}, {"lanes", lanes_})});
}

// Teams that run in step then use different banks, and each array is still aligned.
int teams::pitch(int length) const { return per_group() > 1 && length > 4 ? length + 4 : length; }

std::string teams::shared(std::string_view type, std::string_view name, int length) const {
  if (lanes_ == 1) return fmt::format("{} {}[{}];\n", type, name, length);
  return fmt::format(
      "local {0} every_{1}[{2}][{3}] __attribute__((aligned(16)));\n"
      "local {0}* const {1} = every_{1}[team];\n",
      type, name, per_group(), pitch(length));
}

std::int64_t teams::shared_bytes(std::int64_t element_bytes, int length) const {
  return lanes_ == 1 ? 0 : element_bytes * per_group() * pitch(length);
}

std::string_view teams::barrier() const {
  return lanes_ == 1 ? "" : "barrier(CLK_LOCAL_MEM_FENCE);";
}

std::string teams::kernel(kernel_form const& form, kernel_text const& text) const {
  return render(R"(
    kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
    void $name($arguments$more_arguments) {
      $prologue
      const int lane = get_local_id(0) % $lanes, team = get_local_id(0) / $lanes % $teams;
      const count_t parts = max(extra0, (index_t)1);
      count_t group = get_group_id(0);
      $declarations
      const count_t matrix = (group * $teams + team) / parts;
      const index_t part = (group * $teams + team) % parts;
      const index_t height = matrix < batches ? m : 0, width = matrix < batches ? n : 0;
      {
        $enter
        $body
      }
    })",
                {{"group_size", group_size_},
                 {"name", text.name},
                 {"arguments", form.arguments()},
                 {"more_arguments", text.more_arguments},
                 {"prologue", codegen::spanning_prologue(kernel_of(form))},
                 {"lanes", lanes_},
                 {"teams", per_group()},
                 {"declarations", text.declarations},
                 {"enter", codegen::enter_matrix(kernel_of(form), "matrix")},
                 {"body", text.body}});
}

launch_plan teams::plan(kernel_form const& form, std::string_view name, std::int64_t parts) const {
  const std::int64_t groups = core::divide_up(kernel_of(form).batches * parts, per_group());
  return {.launches = {launch{name, {groups, 1, 1}}}, .extra = {parts, 0}, .spans_batch = true};
}

std::string unrolled(std::string_view index, int count, std::string_view body) {
  return fmt::format("#pragma unroll\nfor (int {0} = 0; {0} < {1}; ++{0}) {{\n{2}\n}}\n", index,
                     count, body);
}

std::string unrolled_while(std::string_view index, int first, int count, std::string_view needed,
                           std::string_view body) {
  constexpr int at_once = 16;
  std::string text;
  for (int start = first; start < count; start = (start / at_once + 1) * at_once) {
    text += fmt::format(
        "if ({1} < {3}) {{\n#pragma unroll\nfor (int {0} = {1}; {0} < {2}; ++{0}) "
        "{{\n{4}\n}}\n}}\n",
        index, start, std::min((start / at_once + 1) * at_once, count), needed, body);
  }
  return text;
}

}  // namespace atidlas::ops
