#pragma once

#include <atidlas/device.hpp>
#include <span>
#include <string>
#include <vector>

#include "profiles/sources.hpp"

// These copy XML, and not what it was parsed into, which would lose the comments and the entries of
// templates that are not registered. They throw `profile_error` for a bad document, or a result
// that would be too large to load.

namespace atidlas::profiles {

/// One document that means what a folder of these, in this order, means.
std::string merged(std::span<const document> documents);

/// One document with one profile, for `target` by name, that makes the choices which these sources
/// make for it. The source of the highest rank comes first.
std::string exported(std::span<const std::vector<document>> sources, device const& target);

}  // namespace atidlas::profiles
