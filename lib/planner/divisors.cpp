#include "planner/divisors.hpp"

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>

namespace atidlas::planning {

void share_divisors(ir::kernel& k) {
  using ir::op;
  constexpr int most = ir::kernel::most_instructions;
  const auto divisions = std::ranges::count(k.code, op::divide, &ir::instruction::code);
  if (k.core >= 0 || divisions == 0 || std::ssize(k.code) + divisions > most) return;

  const auto is_steady = ir::steady_values(k);
  const boost::container::static_vector<ir::instruction, most> written(k.code.begin(),
                                                                       k.code.end());
  std::array<int, most> moved_to{};
  k.code.clear();
  for (std::size_t at = 0; at < written.size(); ++at) {
    ir::instruction step = written[at];
    const bool is_real = step.type == element_type::f32 || step.type == element_type::f64;
    const bool shares =
        step.code == op::divide && is_real && is_steady[step.inputs[1]] && !is_steady[at];
    for (int& input : std::span(step.inputs).first(step.count).last(step.values().size()))
      input = moved_to.at(input);
    if (shares) {
      const ir::instruction inverse{op::inverse, step.type, 1, {step.inputs[1]}};
      step.code = op::divide_by;
      step.add(static_cast<int>(std::ranges::find(k.code, inverse) - k.code.begin()));
      if (step.inputs[2] == std::ssize(k.code)) k.code.push_back(inverse);
    }
    moved_to.at(at) = static_cast<int>(k.code.size());
    k.code.push_back(step);
  }
  for (ir::output& out : k.outputs) out.value = moved_to.at(out.value);
}

}  // namespace atidlas::planning
