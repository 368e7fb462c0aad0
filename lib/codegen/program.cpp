#include "codegen/program.hpp"

#include <fmt/core.h>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "ir/arguments.hpp"

namespace atidlas::codegen {

std::string program(ir::kernel const& k, std::string_view kernels) {
  std::string members;
  ir::for_each_number(k, {}, [&](ir::number const& member) {
    members += fmt::format("{} {}{};\n", type_name(member.type), member.name,
                           member.slot < 0 ? "" : std::to_string(member.slot));
  });
  const bool needs_double = uses_type(k, element_type::f64);
  return indented(
      render(R"(
    $extensions
    typedef $index index_t;
    typedef struct {
      $members
    } numbers_t;
    $kernels)",
             {{"extensions", needs_double ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable" : ""},
              {"index", type_name(ir::index_type(k.wide_indices))},
              {"members", members},
              {"kernels", kernels}}));
}

}  // namespace atidlas::codegen
