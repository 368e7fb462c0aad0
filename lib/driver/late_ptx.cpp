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
  if (const std::size_t wish = binary.find(core::groups_per_unit_mark); wish != std::string::npos) {
    const std::size_t size = binary.rfind("\n.reqntid", wish);
    if (size == std::string::npos) throw compile_error("the driver's PTX has no .reqntid");
    binary.insert(size, std::string("\n.minnctapersm ") +
                            binary.at(wish + core::groups_per_unit_mark.size()));
  }
  return binary;
}

}  // namespace atidlas::driver
