#include "ops/shared/identities.hpp"

#include <string_view>

#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::ops {
namespace {

using ir::op;

std::string real_identity(op code, element_type type) {
  const auto either = [&](std::string_view of_floats, std::string_view of_integers) {
    return std::string(core::is_floating(type) ? of_floats : of_integers);
  };
  std::string least = codegen::extreme(type, /*lowest=*/true);
  std::string most = codegen::extreme(type, /*lowest=*/false);
  switch (code) {
    case op::add: return either("-0.0f", "0");
    case op::multiply: return "1";
    case op::maximum: return least;
    case op::minimum: return most;
    case op::fmax: return either("NAN", least);
    case op::fmin: return either("NAN", most);
    case op::logaddexp: return either("-INFINITY", "");
    case op::bitwise_and: return either("", "-1");
    case op::bitwise_or:
    case op::bitwise_xor: return either("", "0");
    default: return "";
  }
}

}  // namespace

std::string identity_of(op code, element_type type) {
  std::string identity = real_identity(code, type);
  if (core::is_complex(type) && !identity.empty())
    identity += code == op::add ? ", " + identity : ", 0";
  return identity;
}

}  // namespace atidlas::ops
