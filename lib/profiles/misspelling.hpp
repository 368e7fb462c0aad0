#pragma once

#include <optional>
#include <string>

#include "profiles/profile.hpp"

namespace atidlas::profiles {

/// If an entry that waits was surely meant for this registered template, the error to report.
/// Names that differ as those of siblings do, like blur_x and blur_y, are no mistake.
std::optional<std::string> misspelling_of(ops::any_template const& family,
                                          waiting_entry const& waiting);

}  // namespace atidlas::profiles
