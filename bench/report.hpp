#pragma once

#include <span>
#include <string>

#include "measure.hpp"

namespace bench {

std::string table_heading(ad::device const& on);
std::string table_rows(result const& r);
/// For each peer, the geometric mean and the minimum of atidlas's rate over its own.
std::string summary(std::span<const result> results);
std::string to_json(ad::device const& on, std::span<const result> results);

}  // namespace bench
