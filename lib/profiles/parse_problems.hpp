#pragma once

#include "profiles/profile.hpp"
#include "profiles/xml_document.hpp"

// The elements of a profile that describe problems.

namespace atidlas::profiles {

condition read_condition(xml_document const& xml, pugi::xml_node when);

/// A `<shape>` in a table of this many kernels.
measurements::row read_row(xml_document const& xml, pugi::xml_node shape, std::size_t kernels);

}  // namespace atidlas::profiles
