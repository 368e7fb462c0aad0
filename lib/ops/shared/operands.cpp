#include "ops/shared/operands.hpp"

#include <fmt/core.h>

#include "codegen/addresses.hpp"
#include "codegen/evaluation.hpp"
#include "core/element_types.hpp"

namespace atidlas::ops {
namespace {

ir::instruction const& core_of(kernel_form const& form) {
  return kernel_of(form).code[kernel_of(form).core];
}

}  // namespace

int variant_of(kernel_form const& form) { return core_of(form).custom->variant; }

std::int64_t number_of(kernel_form const& form, int which) {
  return kernel_of(form).scalars[which].value.as<std::int64_t>();
}

std::string number_text(int which) { return fmt::format("numbers.scalar{}", which); }

raw_array raw_array::target(kernel_form const& form) {
  return {kernel_of(form), kernel_of(form).outputs[0].slot};
}

raw_array raw_array::operand(kernel_form const& form, int which) {
  return {kernel_of(form), core_of(form).slots()[which]};
}

std::string_view raw_array::type_name() const { return core::info(type()).stored; }

std::string raw_array::at(std::string_view i, std::string_view j) const {
  return codegen::raw_element(*operand_, slot_, {std::string(i), std::string(j)});
}

std::string compute_operand(kernel_form const& form, position const& at, element_type type,
                            std::string_view variable) {
  codegen::evaluation block(kernel_of(form), at);
  block.append(
      fmt::format("{} = {};\n", variable, block.value(core_of(form).values().back(), type)));
  return block.text();
}

bool mostly_runs_across(kernel_form const& form) {
  int lead = 0;
  for (ir::operand const& o : kernel_of(form).operands) {
    if (!o.has_memory() || o.strides == ir::stride_class::repeated) continue;
    // A write out of order costs more than a read.
    const int weight = o.written ? 3 : 2;
    lead += o.strides == ir::stride_class::across ? weight : -weight;
  }
  return lead > 0;
}

}  // namespace atidlas::ops
