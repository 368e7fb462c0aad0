#include "driver/late_ptx.hpp"

#include <atidlas/error.hpp>
#include <boost/algorithm/string/erase.hpp>

#include "core/late_ptx.hpp"

namespace atidlas::driver {

std::string with_late_instructions(std::string binary) {
  constexpr std::string_view target = "\n.target sm_90";
  const std::size_t found = binary.find(target);
  if (found == std::string::npos || binary.find(core::late_ptx_mark) == std::string::npos)
    throw compile_error("the driver's binary is not PTX text for sm_90");
  if (binary[found + target.size()] != 'a') binary.insert(found + target.size(), 1, 'a');
  boost::erase_all(binary, core::late_ptx_mark);
  // Without this the assembler does not know how many registers there are to share.
  if (const std::size_t sharing = binary.find("setmaxnreg"); sharing != std::string::npos) {
    const std::size_t size = binary.rfind("\n.reqntid", sharing);
    if (size == std::string::npos) throw compile_error("the driver's PTX has no .reqntid");
    binary.insert(size, "\n.minnctapersm 1");
  }
  return binary;
}

}  // namespace atidlas::driver
