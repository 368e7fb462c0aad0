#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace atidlas::ir {

/// Why this OpenCL C cannot be the body of a function in a program that it shares: it could change
/// the meaning of the text after it, or it returns nothing. Other mistakes are the compiler's.
std::optional<std::string> why_unfit_as_body(std::string_view text);

}  // namespace atidlas::ir
